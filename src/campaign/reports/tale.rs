//! The latest solo run as a story: what was narrated and what befell the party, with no dice.

use itertools::Itertools;

use crate::campaign::{Log, State};
use crate::engine::notebook::markdown::escaped;
use crate::engine::record::Way;
use crate::engine::{Aliases, Done, Event, EventKind, Game, Mark, refuse, solo};

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Title,
    Chapter,
    Place,
    Paragraph,
}

pub struct Tale(Vec<(Part, String)>);

/// It is told as the players heard it, since it is made to be handed on.
fn part(event: &Event, aliases: &Aliases) -> Option<(Part, String)> {
    let part = match (event.kind, event.mark) {
        (EventKind::Story, Some(Mark::Chapter)) => Part::Chapter,
        (EventKind::Story, Some(Mark::Round)) => Part::Place,
        (EventKind::Story, _) => Part::Paragraph,
        _ => return None,
    };
    Some((part, event.for_players(aliases)?.to_string()))
}

impl<G: Game> Log<G> {
    pub(in crate::campaign) fn tale(&self) -> Done<Tale> {
        let (mut state, mut span, mut was_under_way) = (State::<G>::default(), None, false);
        for (index, entry) in self.done().enumerate() {
            state.walk(entry, Way::Forward)?;
            let is_under_way = solo::score(&state.game, &state.common).is_some_and(|it| it.ending.is_none());
            span = match span {
                Some((first, _)) if was_under_way => Some((first, index)),
                _ if is_under_way => Some((index, index)),
                span => span,
            };
            was_under_way = is_under_way;
        }
        let Some((first, last)) = span else {
            refuse!("No solo run has been played in this campaign. `export` writes the whole log.");
        };
        let standing = self.done().enumerate().take(last + 1).skip(first);
        let standing = standing.filter(|(index, _)| !self.is_struck(index + 1));
        let told = |event: &Event| part(event, &self.state.common.aliases);
        let mut parts = standing.flat_map(|(_, entry)| &entry.events).filter_map(told).collect_vec();
        parts.iter_mut().take(1).filter(|it| it.0 == Part::Chapter).for_each(|first| first.0 = Part::Title);
        Ok(Tale(parts))
    }
}

impl Tale {
    /// As the screen's reader takes it, which has one kind of heading.
    pub fn to_read(&self) -> String {
        let parts = self.0.iter().map(|(part, text)| match part {
            Part::Title | Part::Chapter => format!("\n# {}", text.to_uppercase()),
            Part::Place => format!("\n# {text}"),
            Part::Paragraph => text.clone(),
        });
        { parts }.join("\n").trim_start().to_owned()
    }

    pub fn in_markdown(&self) -> String {
        let parts = self
            .0
            .iter()
            .map(|(part, text)| format!("{}{}", ["# ", "## ", "### ", ""][*part as usize], escaped(text)));
        { parts }.join("\n\n") + "\n"
    }
}
