//! The lines of the dice log, as a save keeps them.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::engine::{Name, Tone};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LogLine {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub who: Option<Name>,
    pub text: String,
    /// A remark for the GM alone, such as a foe's exact HP.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub aside: String,
    #[serde(skip_serializing_if = "Tone::is_plain")]
    pub tone: Tone,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
}

/// What a line means to the recap, the exports and the audit, whatever its wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    Round,
    /// A play session begins or ends.
    Session,
    /// The GM has stepped outside the rules.
    Override,
}

impl LogLine {
    /// The text as the GM reads it.
    pub fn full_text(&self) -> String {
        let mark = if self.secret { "(secret) " } else { "" };
        let gap = if self.aside.is_empty() { "" } else { " · " };
        format!("{mark}{}{gap}{}", self.text, self.aside)
    }
}

impl Display for LogLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.who {
            Some(who) => write!(out, "{who}: {}", self.full_text()),
            None => out.write_str(&self.full_text()),
        }
    }
}
