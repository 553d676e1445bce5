//! Who has been seen, and who knows of an enemy.

use itertools::Itertools;

use super::Chronicles;
use super::sheet::{Adventurer, Turn};
use super::teams::Team;
use crate::engine::{Character, Done, Id, Play, Who, refuse, tell, words};

words! {
    #[derive(Default)]
    pub enum Cover {
        #[default]
        Seen,
        /// The enemy does not know where they are.
        Unseen,
        /// They have left hiding in this turn, and keep advantage until it ends.
        Striking,
    }
}

impl Turn {
    /// An ambusher's opening AP stand in for their first refill.
    pub fn has_opening_ap(&self) -> bool {
        self.primed && self.refilled.get() == 0 && self.ap.get() > 0
    }
}

impl Character<Adventurer> {
    pub fn is_unknown(&self) -> bool {
        self.hidden || self.sheet.turn.cover == Cover::Unseen
    }
}

impl Chronicles {
    /// The game has no checks, so off the map this is the GM's call.
    pub(super) fn set_cover(&mut self, all: &[Who], cover: Cover, play: &mut Play<'_>) -> Done {
        for who in all {
            if std::mem::replace(&mut self.sheet_mut(who)?.turn.cover, cover) == cover {
                refuse!("{who} is {cover} already.");
            }
            let change = if cover == Cover::Seen { "is spotted" } else { "slips out of sight" };
            tell!(play, who, Result, Plain, "{change}", change);
        }
        Ok(())
    }

    pub(super) fn is_unknown(&self, id: Id) -> bool {
        self.roster.get(id).is_ok_and(Character::<Adventurer>::is_unknown)
    }

    /// A hostile act gives them away.
    pub(super) fn break_cover(&mut self, who: &mut Who, play: &mut Play<'_>) -> Done {
        if !self.is_unknown(who.id) {
            return Ok(());
        }
        let cover = if self.is_timed(who.id) { Cover::Striking } else { Cover::Seen };
        let character = self.roster.get_mut(who.id)?;
        (character.hidden, who.hidden, character.sheet.turn.cover) = (false, false, cover);
        tell!(play, &*who, Action, Accent, "strikes from hiding");
        Ok(())
    }

    pub(super) fn enemies(&self, of: Team) -> impl Iterator<Item = &Character<Adventurer>> {
        self.fighters().filter(move |other| Team::of(other) != of)
    }

    /// They have enemies and have noticed none. One who lies in wait expects them.
    pub(super) fn is_unaware(&self, one: &Character<Adventurer>) -> bool {
        let mut unnoticed = self.enemies(Team::of(one)).map(|enemy| enemy.sheet.turn.primed);
        !one.sheet.turn.primed && unnoticed.next() == Some(true) && unnoticed.all(|is_unnoticed| is_unnoticed)
    }

    /// Between two teams' turns: nobody keeps AP until they know of an enemy.
    pub(super) fn stand_idle(&mut self, play: &mut Play<'_>) -> Done {
        let idle = self.fighters().filter(|one| one.sheet.turn.ap.get() > 0 && self.is_unaware(one));
        for (who, team) in idle.map(|one| (one.who(), Team::of(one))).collect_vec() {
            // Telling the players of it would give hidden enemies away.
            let enemy = self.enemies(team).min_by_key(|enemy| enemy.hidden).map(Character::who);
            play.involving(&enemy, |play| self.void_ap(&who, play))?;
        }
        Ok(())
    }
}
