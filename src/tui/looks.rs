//! How the screen looks. What is chosen at the table is remembered, and `config.ron` outranks it.

use std::path::Path;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::theme::Scheme;
use crate::engine::asset;
use crate::save;

/// Beside `config.ron`, which is the user's to write. It is no `.ron`, lest it be listed as content.
pub const FILE: &str = "looks.txt";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Looks {
    pub theme: Scheme,
    /// Draw frames, bars and dice with ASCII alone.
    pub ascii: bool,
    /// Dice tumble and the train moves, briefly.
    pub motion: bool,
}

impl Default for Looks {
    fn default() -> Self {
        Self { theme: Scheme::Dark, ascii: false, motion: true }
    }
}

impl Looks {
    /// Nothing of value is in the file, so one that cannot be read gives the defaults.
    pub fn remembered(path: &Path) -> Self {
        save::read_text(path).ok().and_then(|text| asset::read(&text).ok()).unwrap_or_default()
    }

    pub fn remember(self, path: &Path) -> Result<(), Box<dyn std::error::Error>> {
        path.parent().into_iter().try_for_each(std::fs::create_dir_all)?;
        Ok(std::fs::write(path, asset::written(&self)?)?)
    }

    /// Those that are one change away, each with a name and what it is.
    pub fn others(self) -> Vec<(&'static str, &'static str, Self)> {
        let themes = Scheme::VARIANTS.iter().map(|&theme| {
            let (name, help) = match theme {
                Scheme::Dark => ("theme dark", "Bright colours on black"),
                Scheme::Light => ("theme light", "Dark colours on white, for a bright hall"),
                Scheme::Ember => ("theme ember", "Mid tones on the terminal's own background"),
                Scheme::Sixteen => ("theme sixteen", "The terminal's own 16 colours"),
                Scheme::NoColour => ("theme no colour", "No colour at all"),
            };
            (name, help, Self { theme, ..self })
        });
        let (ascii, motion) = (!self.ascii, !self.motion);
        let switches = [
            (
                if ascii { "ascii on" } else { "ascii off" },
                "Frames, bars and dice in ASCII alone",
                Self { ascii, ..self },
            ),
            (
                if motion { "motion on" } else { "motion off" },
                "The animation of dice and the train",
                Self { motion, ..self },
            ),
        ];
        themes.chain(switches).collect()
    }
}
