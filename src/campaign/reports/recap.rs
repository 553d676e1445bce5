//! "Previously": where things stood, for those who come back to the table.

use itertools::Itertools;

use crate::campaign::Log;
use crate::engine::journal::PageKind;
use crate::engine::{Focus, Game, LogLine, Mark, Tone};

const MOST_LINES: usize = 10;

impl<G: Game> Log<G> {
    /// Headings begin with `# `.
    pub(in crate::campaign) fn recap(&self) -> String {
        let (game, journal) = (&self.state.game, &self.state.common.journal);
        let view = game.view(&Focus::default(), None);
        let to_play =
            game.active().and_then(|id| game.roster().who(id).ok()).map(|who| format!("{who} is to play."));
        let standing = [view.status.clone()]
            .into_iter()
            .chain(view.party.iter().map(ToString::to_string))
            .chain(to_play);
        let threads = journal.pages.iter().filter(|(_, page)| page.kind == PageKind::Thread && !page.closed);
        let threads = threads.map(|(title, page)| format!("{title} ({})", page.label()));
        let clocks = journal.clocks.iter().map(|(name, clock)| clock.in_words(name));
        let sections = [
            ("Previously", self.highlights()),
            ("Where things stand", standing.filter(|line| !line.is_empty()).collect()),
            ("Owed and open", game.owed().into_iter().chain(threads).chain(clocks).collect()),
        ];
        let sections = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
        let recap =
            sections.map(|(heading, lines)| format!("# {heading}\n{}", lines.join("\n"))).join("\n\n");
        if recap.is_empty() { "Nothing has happened yet.".to_owned() } else { recap }
    }

    /// The turning points and narration of the latest play session that had any, fit to read out.
    fn highlights(&self) -> Vec<String> {
        let mut told = Vec::new();
        for entry in self.done().rev() {
            let about_sessions = entry.is_marked(Mark::Session);
            if about_sessions && !told.is_empty() || told.len() >= MOST_LINES {
                break;
            }
            told.extend(
                entry
                    .log
                    .iter()
                    .rev()
                    .filter(|line| !about_sessions && is_highlight(line))
                    .map(|line| LogLine { aside: String::new(), ..line.clone() }.to_string()),
            );
        }
        told.reverse();
        told
    }
}

fn is_highlight(line: &LogLine) -> bool {
    let turning_point =
        line.tone == Tone::Accent || line.who.is_none() && matches!(line.tone, Tone::Good | Tone::Bad);
    !line.secret && (line.tone == Tone::Story || turning_point && line.mark != Some(Mark::Round))
}
