//! Which panes the table has at each size of terminal, and where. Nothing is drawn here: a pane
//! makes the best of whatever room it is given.

mod run;
mod track;
mod turns;

use ratatui::layout::Rect;

use super::panes::map::Viewport;
use crate::engine::{Stage, View};

/// In the order that zooming goes through them.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Deserialize,
    strum::Display,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Pane {
    Map,
    Track,
    Route,
    Log,
    /// Everyone, in one list: the party roster, and in a fight the turn list.
    Roster,
    Meter,
    /// The latest roll.
    Roll,
    Choices,
    Sheet,
    Notes,
}

/// Each is designed at one size, 80x24, 120x36 and 200x55, and stretches to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Size {
    Small,
    Medium,
    Large,
}

impl Size {
    fn of(body: Rect) -> Self {
        match (body.width, body.height) {
            (160.., 40..) => Self::Large,
            (108.., 26..) => Self::Medium,
            _ => Self::Small,
        }
    }
}

#[derive(Default)]
pub struct Layout {
    pub panes: Vec<(Pane, Rect)>,
    /// A form rises from the foot of this.
    pub column: Rect,
    /// The foot of that column, which can be covered while the meter stays in view.
    pub low: Rect,
    /// Beside a map, where the editor's tools go.
    pub side: Rect,
}

impl Layout {
    /// The log takes the room of the choices, as when a form stands in their place.
    pub fn hide_choices(&mut self) {
        let Some(at) = self.panes.iter().position(|(pane, _)| *pane == Pane::Choices) else { return };
        let (_, choices) = self.panes.remove(at);
        let logs = self.panes.iter_mut().filter(|(pane, _)| *pane == Pane::Log);
        logs.for_each(|(_, log)| *log = log.union(choices));
    }

    pub fn of(body: Rect, view: &View, viewport: &Viewport) -> Self {
        let size = Size::of(body);
        match (&view.run, &view.stage, &view.map) {
            (Some(run), ..) => run::lay_out(body, size, view, run),
            (None, Stage::Track(_), _) => track::lay_out(body, size, view),
            (None, Stage::Turns(_), None) => turns::lay_out(body, size, view),
            (None, Stage::Turns(_), Some(map)) => turns::with_map(body, size, view, map, viewport),
        }
    }
}
