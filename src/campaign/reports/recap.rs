//! "Previously": where things stood, for those who come back to the table.

use itertools::Itertools;

use super::unseen::Unseen;
use crate::campaign::{Campaign, Log};
use crate::engine::add::Add;
use crate::engine::journal::PageKind;
use crate::engine::{Event, EventKind, Game, Mark, aloud};

const MOST_MILESTONES: usize = 40;
const MOST_NARRATED: usize = 10;

/// What an event is to the recap. Each is a bit, so that the log can note which an entry has.
#[derive(Clone, Copy)]
pub(in crate::campaign) enum Highlight {
    SessionEdge = 1,
    Milestone = 2,
    Narration = 4,
}

impl Highlight {
    pub fn of(event: &Event) -> Option<Self> {
        match (event.kind, event.mark) {
            (_, Some(Mark::SessionStart | Mark::SessionEnd)) => Some(Self::SessionEdge),
            (EventKind::Bookkeeping, _) => None,
            (_, Some(Mark::Chapter | Mark::Milestone)) => Some(Self::Milestone),
            (EventKind::Story, None) => Some(Self::Narration),
            _ => None,
        }
    }

    fn bit_if(self, is_wanted: bool) -> u8 {
        if is_wanted { self as u8 } else { 0 }
    }
}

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
        let mut number = self.standing() + 1;
        'entries: loop {
            // An entry is told whole or not at all.
            let (takes_milestones, takes_narration) =
                (milestones < MOST_MILESTONES, narrated < MOST_NARRATED);
            let wanted = Highlight::SessionEdge as u8
                | Highlight::Milestone.bit_if(takes_milestones)
                | Highlight::Narration.bit_if(takes_narration);
            let Some(earlier) = self.highlight_before(number, wanted) else { break };
            number = earlier;
            let Some(entry) = self.numbered(number).filter(|_| !self.is_struck(number)) else { continue };
            // The picks that a character is made with are told as one line: that they join.
            let is_a_build = entry.is_marked(Mark::Milestone)
                && G::commands().parse_whole(&entry.said).is_ok_and(|it| it.is::<Add<G::AddOptions>>());
            let joins = entry.events.iter().position(|event| event.kind == EventKind::Result);
            for (at, event) in entry.events.iter().enumerate().rev() {
                let built = (Some(at) == joins).then_some(Highlight::Milestone);
                let highlight = if is_a_build { built } else { Highlight::of(event) };
                let count = match highlight {
                    Some(Highlight::SessionEdge) if !told.is_empty() => break 'entries,
                    Some(Highlight::Milestone) if takes_milestones => &mut milestones,
                    Some(Highlight::Narration) if takes_narration => &mut narrated,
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
