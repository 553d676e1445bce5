//! The numbers by which the players know foes.
//!
//! If Goblin 2 is hidden, a "Goblin 3" would give it away. So the players know numbered characters
//! in the order that they saw them: the GM's Goblin 3 is their Goblin 2, and the other way round.

use std::collections::BTreeMap;

use crate::engine::record::Recorded;
use crate::engine::text::fold;
use crate::engine::{Name, Roster, recorded};

recorded! {
    #[derive(Default)]
    pub struct Aliases {
        /// The numbered names that came in hidden, and have never been seen.
        unseen: Vec<Name>,
        /// The players' name for each of the GM's, where they differ.
        of: BTreeMap<Name, Name>,
    }
}

fn numbered(name: &Name) -> Option<(String, u32)> {
    let (stem, number) = name.as_str().rsplit_once(' ')?;
    Some((fold(stem), number.parse().ok()?))
}

impl Aliases {
    pub fn for_players<'a>(&'a self, name: &'a Name) -> &'a Name {
        self.of.get(name).unwrap_or(name)
    }

    /// Takes note of who has come in hidden, and who has come into sight.
    pub fn follow<S: Recorded>(&mut self, before: &Roster<S>, after: &Roster<S>) {
        for one in after.iter().filter(|one| one.npc) {
            match (before.get(one.id).ok().map(|then| then.hidden), one.hidden) {
                (None, true) if numbered(&one.name).is_some() && !self.unseen.contains(&one.name) => {
                    self.unseen.push(one.name.clone());
                }
                (None, false) => self.show(&one.name),
                (Some(true), false) if self.unseen.contains(&one.name) => self.show(&one.name),
                _ => {}
            }
        }
    }

    /// It trades numbers with the unseen one of its kind that has the lowest.
    fn show(&mut self, name: &Name) {
        self.unseen.retain(|unseen| unseen != name);
        let Some((stem, number)) = numbered(self.for_players(name)) else { return };
        let lower = self.unseen.iter().filter_map(|other| {
            let (kind, theirs) = numbered(self.for_players(other))?;
            (kind == stem && theirs < number).then_some((theirs, other))
        });
        let Some((_, other)) = lower.min() else { return };
        let traded =
            [(name, other), (other, name)].map(|(one, gets)| (one.clone(), self.for_players(gets).clone()));
        self.of.extend(traded);
        self.of.retain(|name, alias| name != alias);
    }
}
