//! The terms on which a solo run is started from the home screen.

use std::fmt;

use strum::VariantArray;

use crate::engine::solo::Difficulty;
use crate::tui::input::Key;

#[derive(Clone, Copy)]
pub struct SoloTerms {
    difficulty: Difficulty,
    today: bool,
}

impl SoloTerms {
    pub const USUAL: Self = Self { difficulty: Difficulty::Normal, today: false };
    pub const KEYS: [(&str, &str); 3] = [("←→", "difficulty"), ("t", "today's seed"), ("o", "own party")];

    /// Nothing, for a key that changes none of them.
    pub fn after(self, key: &Key) -> Option<Self> {
        let level = |step: isize| {
            let at = (self.difficulty as usize).saturating_add_signed(step);
            Self { difficulty: Difficulty::VARIANTS.get(at).copied().unwrap_or(self.difficulty), ..self }
        };
        match key {
            Key::Left => Some(level(-1)),
            Key::Right => Some(level(1)),
            Key::Char('t') => Some(Self { today: !self.today, ..self }),
            _ => None,
        }
    }

    pub fn line(self) -> String {
        format!("solo {}{}", self.difficulty, if self.today { " today" } else { "" })
    }
}

impl fmt::Display for SoloTerms {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "‹ {} › {}",
            self.difficulty,
            if self.today { "on the seed of the day" } else { "on a new route" }
        )
    }
}
