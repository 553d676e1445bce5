//! "Previously": where things stood, for those who come back to the table.

use itertools::Itertools;

use super::unseen::Unseen;
use crate::campaign::Log;
use crate::engine::journal::PageKind;
use crate::engine::{EventKind, Game, Mark, aloud};

const MOST_MILESTONES: usize = 40;
const MOST_NARRATED: usize = 10;

impl<G: Game> Log<G> {
    /// Headings begin with `# `.
    pub(in crate::campaign) fn recap(&self) -> String {
        let (game, journal) = (&self.state.game, &self.state.common.journal);
        let unseen = self.unseen().unwrap_or_default();
        let standing = self.players_view(&unseen).map(|present| {
            let (view, roster) = (present.view, present.game.roster());
            let to_play =
                view.active.and_then(|id| roster.who(id).ok()).map(|who| format!("{who} is to play."));
            [view.status]
                .into_iter()
                .chain(view.party.iter().map(|row| aloud(&row.to_string())))
                .chain(to_play)
                .collect_vec()
        });
        let standing = standing.into_iter().flatten();
        let threads = journal.pages.iter().filter(|(_, page)| page.kind == PageKind::Thread && !page.closed);
        let threads = threads.map(|(title, page)| format!("{title} ({})", page.label()));
        let clocks = journal.clocks.iter().map(|(name, clock)| clock.in_words(name));
        let sections = [
            ("Previously", self.highlights(&unseen)),
            ("Where things stand", standing.filter(|line| !line.is_empty()).collect()),
            ("Owed and open", game.owed().into_iter().chain(threads).chain(clocks).collect()),
        ];
        let sections = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
        let recap =
            sections.map(|(heading, lines)| format!("# {heading}\n{}", lines.join("\n"))).join("\n\n");
        if recap.is_empty() { "Nothing has happened yet.".to_owned() } else { recap }
    }

    /// The chapters, milestones and narration of the latest play session that had any, fit to read
    /// out. Talk never crowds out a deed, since each has its own limit.
    fn highlights(&self, unseen: &Unseen) -> Vec<String> {
        let common = &self.state.common;
        let (mut told, mut milestones, mut narrated) = (Vec::new(), 0, 0);
        'entries: for (_, entry) in
            self.done().enumerate().rev().filter(|(index, _)| !self.is_struck(index + 1))
        {
            // An entry is told whole or not at all.
            let (takes_milestones, takes_narration) =
                (milestones < MOST_MILESTONES, narrated < MOST_NARRATED);
            for event in entry.events.iter().rev() {
                let count = match (event.kind, event.mark) {
                    (_, Some(Mark::SessionStart | Mark::SessionEnd)) if told.is_empty() => continue,
                    (_, Some(Mark::SessionStart | Mark::SessionEnd)) => break 'entries,
                    (EventKind::Bookkeeping, _) => continue,
                    (_, Some(Mark::Chapter | Mark::Milestone)) if takes_milestones => &mut milestones,
                    (EventKind::Story, None) if takes_narration => &mut narrated,
                    _ => continue,
                };
                if let Some(line) = unseen.hidden_in(event).for_players(&common.aliases) {
                    told.push(line.to_string());
                    *count += 1;
                }
            }
        }
        told.reverse();
        told
    }
}
