//! A chronicle written out for others to read. People's text stays text in every format.

mod html;
mod json;
mod markdown;

pub use html::{rules_card, sheets};

use crate::campaign::reports::story::{Story, Told};
use crate::engine::{Row, Stage, words};

words! {
    pub enum Format {
        Md,
        Html,
        Json,
    }
}

impl Story {
    pub fn written(&self, format: Format) -> String {
        match format {
            Format::Md => markdown::story(self),
            Format::Html => html::story(self),
            Format::Json => json::story(self),
        }
    }

    /// Those on the stage who are not of the party.
    fn others(&self) -> impl Iterator<Item = &Row> {
        let listed = match &self.view.stage {
            Stage::Turns(turns) => turns.rows.as_slice(),
            Stage::Track(_) => &[],
        };
        listed.iter().filter(|row| self.view.party.iter().all(|member| member.id != row.id))
    }
}

impl Told {
    /// What goes between the name and the text: "Ana rolls", but "Ana: Senses d8".
    fn link(&self) -> &'static str {
        let text = self.text.trim_start_matches("(secret) ");
        if text.starts_with(char::is_lowercase) { " " } else { ": " }
    }
}
