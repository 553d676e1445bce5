//! What lying down, burning and being entangled do. The rules give only the cost of ending the
//! first two, so the other figures are ours.

use super::Chronicles;
use super::generic_actions::GenericAction;
use super::movement::Gait;
use super::surroundings::Weather;
use super::tables::TABLES;
use crate::engine::fight::{self, Condition, Status, Until};
use crate::engine::{Basis, Done, Name, Pick, Play, Sum, Who};

pub const LYING: &str = "Lying down";
pub const BURNING: &str = "Burning";
pub const ENTANGLED: &str = "Entangled";

pub fn listed() -> Vec<Pick> {
    let ap = |action| TABLES.ap(action);
    vec![
        Pick::new(
            LYING,
            format!("foes have advantage, and they crawl; {} AP to stand", ap(GenericAction::StandUp)),
        ),
        Pick::new(
            BURNING,
            format!("{} HP a turn; {} AP to put out", TABLES.burning_hp, ap(GenericAction::PutOutFire)),
        ),
        Pick::new(ENTANGLED, format!("cannot move; {} AP to cut free", ap(GenericAction::CutFree))),
    ]
}

impl Chronicles {
    pub(super) fn afflict(&mut self, who: &Who, name: &str, play: &mut Play<'_>) -> Done {
        if self.roster.get(who.id)?.has(name) {
            return Ok(());
        }
        fight::impose(self, who, Condition { name: Name::ours(name), until: Until::Cleared }, play)
    }

    /// `strict` says whether a condition refuses the move, or only reminds the GM.
    pub(super) fn check_free_to_move(
        &self,
        who: &Who,
        gait: Gait,
        strict: bool,
        play: &mut Play<'_>,
    ) -> Done {
        let one = self.roster.get(who.id)?;
        if one.has(ENTANGLED) {
            play.breach_of_the_book(strict, format!("{who} is entangled, and must `do cut-free` to move."))?;
        }
        if one.has(LYING) && gait != Gait::Crawl {
            play.breach_of_the_book(
                strict,
                format!("{who} is lying down, and must crawl or `do stand-up`."),
            )?;
        }
        Ok(())
    }

    /// As their turn starts. It needs no dice, so passing the turn asks for none.
    pub(super) fn burn(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        if self.stands_in_fire(who.id) {
            self.afflict(who, BURNING, play)?;
        }
        if !self.roster.get(who.id)?.has(BURNING) {
            return Ok(());
        }
        let flames = Sum::of(TABLES.burning_hp, "burning", Basis::House, "no armour stops it");
        self.hurt(who, &flames, false, " from burning", play)?;
        if self.surroundings.weather == Weather::Rain || self.sheet(who)?.status() != Status::Up {
            fight::clear(self, who, BURNING, play)?;
        }
        Ok(())
    }
}
