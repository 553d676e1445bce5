//! The raid's powder, which the party's shots and charges use up. Outside a raid nothing is counted.

use serde::{Deserialize, Serialize};

use super::RAID;
use crate::engine::record::Whole;
use crate::engine::solo::{self, Run};
use crate::engine::{Bounded, Character, Done, Name, Play, rule, tell};
use crate::games::orcs::Orcs;
use crate::games::orcs::orc::Orc;

pub const POWDER: &str = "Powder";

/// A copy of the run's figures while one of its fights is on, since the player sees only the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Powder {
    left: Bounded<0, 9999>,
    places_ahead: Bounded<0, 99>,
}

impl Whole for Powder {}

impl Powder {
    pub fn of(run: &Run) -> Self {
        let (done, all) = run.progress();
        Self { left: run.stock(POWDER).into(), places_ahead: (all.saturating_sub(done) as i32).into() }
    }
}

pub fn powder_for(item: &Name) -> i32 {
    RAID.powder.get(item).copied().unwrap_or(0)
}

impl Orcs {
    pub(in crate::games::orcs) fn count_powder(&mut self, play: &Play<'_>) {
        self.raid.powder =
            solo::under_way(play.common).filter(|_| solo::is_in_a_challenge(play.common)).map(Powder::of);
    }

    pub(in crate::games::orcs) fn has_powder_for(&self, one: &Character<Orc>, gun: &Name) -> bool {
        one.npc || self.raid.powder.as_ref().is_none_or(|powder| powder.left.get() >= powder_for(gun))
    }

    /// In HP. It is more the less there is for the places ahead, and nothing in the last fight.
    pub(in crate::games::orcs) fn worth_of_a_shot(&self, one: &Character<Orc>, gun: &Name) -> f64 {
        let Some(Powder { left, places_ahead }) = self.raid.powder.as_ref().filter(|_| !one.npc) else {
            return 0.0;
        };
        let want = RAID.care.powder_a_place * f64::from(places_ahead.get()) / f64::from(left.get().max(1));
        RAID.care.last_shots * want.min(1.0) * f64::from(powder_for(gun))
    }

    pub(in crate::games::orcs) fn check_powder(
        &self,
        one: &Character<Orc>,
        item: &Name,
        play: &mut Play<'_>,
    ) -> Done {
        let Some(run) = solo::under_way(play.common).filter(|_| !one.npc) else { return Ok(()) };
        let (needed, left) = (powder_for(item), run.stock(POWDER));
        rule!(play, left >= needed, "The {item} takes {needed} powder, and the raid has {left}.");
        Ok(())
    }

    pub(in crate::games::orcs) fn use_powder(&mut self, is_npc: bool, item: &Name, play: &mut Play<'_>) {
        let Some(run) = solo::needed_mut(play.common).ok().filter(|_| !is_npc && powder_for(item) > 0) else {
            return;
        };
        run.spend(POWDER, powder_for(item));
        if run.stock(POWDER) == 0 {
            tell!(play, None, Result, Warn, "That was the last of the powder");
        }
        self.count_powder(play);
    }
}
