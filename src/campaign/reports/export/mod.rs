//! The story written out for others to read. People's text stays text in every format.

mod handout;
mod html;
mod json;
mod markdown;
pub mod notebook;
mod sheets;
mod svg;

pub use handout::handout;
pub use html::rules_card;
pub use sheets::{sheets, stat_blocks};

use crate::campaign::reports::story::Story;
use crate::engine::verbs::campaign::Format;
use crate::engine::{EventKind, Mark, Row, Stage, Told};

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

/// How an event is set on a page.
#[derive(Clone, Copy, PartialEq)]
enum Placement {
    Heading,
    Subheading,
    Narration,
    Line,
}

fn placement(line: &Told) -> Placement {
    match (line.kind, line.mark) {
        _ if line.struck => Placement::Line,
        (EventKind::Bookkeeping, _) => Placement::Line,
        (_, Some(Mark::Chapter | Mark::SessionStart)) if line.who.is_none() => Placement::Heading,
        (_, Some(Mark::Round)) if line.who.is_none() => Placement::Subheading,
        (EventKind::Story, _) => Placement::Narration,
        _ => Placement::Line,
    }
}

/// What goes between the name and the text: "Ana rolls", but "Ana: Senses d8".
fn link(line: &Told) -> &'static str {
    let text = line.text.trim_start_matches("(secret) ");
    if text.starts_with(char::is_lowercase) { " " } else { ": " }
}
