//! The parts of a sheet that change in nearly every command of a fight.

use super::state::Live;
use crate::engine::{Counting, Done, Id};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::bonus::Bonus;
use crate::games::ashfall::book::effect::Per;
use crate::games::ashfall::combat::{Actions, Effort, Reaction};
use crate::games::ashfall::harm::{Hp, Marks};
use crate::games::ashfall::sheet::{Sheet, Small};

/// A test or a formula that reads one calls [`crate::games::ashfall::derived::note_fleeting`].
pub struct Counters<'s> {
    pub hp: &'s mut Hp,
    pub temp_hp: &'s mut Hp,
    pub successes: &'s mut Marks,
    pub failures: &'s mut Marks,
    pub actions: &'s mut Actions,
    pub reaction: &'s mut Reaction,
    pub attacks_made: &'s mut Small,
    pub aiming: &'s mut bool,
    pub dodging: &'s mut bool,
    pub effort: &'s mut Option<Effort>,
    pub latest: &'s mut Option<Bonus>,
    live: &'s mut Live,
}

impl Counters<'_> {
    pub fn engage(&mut self, other: Option<Id>) {
        self.live.engaged = other;
    }

    pub(super) fn add(&mut self, per: Per, name: &str, amount: i32) {
        self.live.add(per, name, amount);
    }

    pub(super) fn regain(&mut self, periods: &[Per]) {
        self.live.regain(periods);
    }
}

impl Counting for Sheet {
    type Counters<'s> = Counters<'s>;

    #[inline]
    fn counters(&mut self) -> Counters<'_> {
        let Self {
            hp,
            temp_hp,
            successes,
            failures,
            actions,
            reaction,
            attacks_made,
            aiming,
            dodging,
            effort,
            latest,
            live,
            ..
        } = self;
        Counters {
            hp,
            temp_hp,
            successes,
            failures,
            actions,
            reaction,
            attacks_made,
            aiming,
            dodging,
            effort,
            latest,
            live,
        }
    }
}

impl Ashfall {
    /// Unlike a loan of the whole sheet, it leaves what is kept of them and of the company.
    #[inline]
    pub fn counters(&mut self, id: Id) -> Done<Counters<'_>> {
        self.roster.keeping_memo().counters(id)
    }

    /// The same, for HP and death saves, which `settle` must look at afterwards.
    pub fn vitals(&mut self, id: Id) -> Done<Counters<'_>> {
        self.roster.keeping_memo().note_change(id);
        self.counters(id)
    }
}
