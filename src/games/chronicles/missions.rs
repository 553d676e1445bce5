//! Growing by missions, and by standing with the people of the world. The figures are ours.

use itertools::Itertools;

use super::Chronicles;
use super::commands::{LevelUp, Mission, Relate};
use super::tables::TABLES;
use super::teams::Team;
use crate::engine::{Bounded, Character, Done, Play, Who, recorded, refuse, tell};

/// From sworn enemy to patron.
pub type Regard = Bounded<-3, 3>;

recorded! {
    #[derive(Default)]
    pub struct Relation {
        pub regard: Regard,
        /// A patron teaches the party once.
        pub taught: bool,
    }
}

impl Relation {
    pub fn describe(&self) -> String {
        let word = match self.regard.get() {
            ..=-3 => "sworn enemy",
            -2 => "hostile",
            -1 => "wary",
            0 => "neutral",
            1 => "friendly",
            2 => "trusting",
            3.. => "patron",
        };
        format!("{word} ({:+})", self.regard.get())
    }
}

impl Chronicles {
    fn party(&self) -> Vec<Who> {
        self.company(Team::Party).filter(|one| !one.npc).map(Character::who).collect_vec()
    }

    pub(super) fn complete_mission(&mut self, Mission { title }: &Mission, play: &mut Play<'_>) -> Done {
        let party = self.party();
        if party.is_empty() {
            refuse!("There is nobody in the party to complete a mission.");
        }
        tell!(play, None, Result(Milestone), Accent, "Mission complete: {title}", title);
        self.level_up(&LevelUp { name: party }, play)
    }

    pub(super) fn relate(&mut self, Relate { with, change }: &Relate, play: &mut Play<'_>) -> Done {
        let with = self.relations.keys().find(|known| known.is(with.as_str())).unwrap_or(with).clone();
        let relation = self.relations.entry(with.clone()).or_default();
        relation.regard += change.get();
        tell!(
            play,
            None,
            Result(Milestone),
            Story,
            "Standing with {with}: {now}",
            with,
            now = relation.describe()
        );
        if relation.regard == Regard::MAX && !std::mem::replace(&mut relation.taught, true) {
            for who in self.party() {
                self.sheet_mut(&who)?.granted += TABLES.patron_points;
                tell!(
                    play,
                    &who,
                    Result,
                    Good,
                    "learns from {with}: skill points +{points}",
                    with,
                    points = TABLES.patron_points
                );
            }
        }
        Ok(())
    }
}
