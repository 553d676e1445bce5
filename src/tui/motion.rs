//! Brief motion after an action. It only changes what is drawn, so it can never delay a key.

use std::time::Duration;

/// The time between frames while anything moves.
pub const FRAME: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    /// How long ago it began. Nothing, if motion is off or a key has cut it short.
    since: Option<Duration>,
    is_under_way: bool,
}

impl Motion {
    pub fn began(since: Option<Duration>) -> Self {
        Self { since, is_under_way: false }
    }

    /// How far a motion of this length has got, from 0 to 1, or nothing once all is at rest.
    pub fn progress(&mut self, length: Duration) -> Option<f32> {
        let since = self.since.filter(|since| *since < length)?;
        self.is_under_way = true;
        Some(since.div_duration_f32(length))
    }

    /// Whether anything that was drawn wants another frame.
    pub fn is_under_way(self) -> bool {
        self.is_under_way
    }
}
