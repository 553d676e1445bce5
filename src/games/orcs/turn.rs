//! Cinders on the turn list: who goes first, and what a turn holds.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::commands::DamageOptions;
use super::conditions::Barred;
use super::items::{Jam, Piece};
use super::orc::{Attribute, Orc, Subrace};
use super::tables::TABLES;
use super::{Orcs, view};
use crate::engine::fight::{Fighting, Fights, Initiative, Side, Start, Status};
use crate::engine::glance::Brief;
use crate::engine::record::Whole;
use crate::engine::{Character, Done, Gauge, Pick, Play, Who, rule, tell};

/// What has been used since the character's turn last started. Outside a fight nothing is counted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spent {
    pub action: bool,
    /// The weapons that have attacked.
    pub struck: Vec<Piece>,
    /// The weapons whose free unjam has failed.
    pub fumbled: Vec<Piece>,
}

impl Whole for Spent {}

impl Orc {
    /// Whether the turn has an attack left for this weapon: the action, or a dual wielder's second.
    pub fn may_strike(&self, piece: &Piece) -> bool {
        match self.spent.struck.as_slice() {
            [first] => first != piece && self.hands.contains(first) && self.hands.contains(piece),
            _ => !self.spent.action,
        }
    }

    pub fn is_ready(&self, piece: &Piece) -> bool {
        self.may_strike(piece) && !self.jammed.contains(piece)
    }

    pub fn may_unjam(&self, piece: &Piece, jam: Jam) -> bool {
        self.jammed.contains(piece)
            && if jam.takes_turn { !self.spent.action } else { !self.spent.fumbled.contains(piece) }
    }
}

impl Orcs {
    pub(super) fn spend(&mut self, who: &Who, change: impl FnOnce(&mut Spent)) -> Done {
        if self.is_fighting(who.id) {
            change(self.roster.counters(who.id)?.spent);
        }
        Ok(())
    }

    pub(super) fn take_action(&mut self, who: &Who, what: impl Display, play: &mut Play<'_>) -> Done {
        self.check_able(who, Barred::Acting, play)?;
        let free = !self.is_fighting(who.id) || !self.roster.sheet(who.id)?.spent.action;
        rule!(play, free, "{what} takes a turn's one action, and {who} has used it. `next` passes the turn.");
        self.spend(who, |spent| spent.action = true)
    }

    fn refresh(&mut self, who: &Who) -> Done {
        let Spent { action, struck, fumbled } = self.roster.counters(who.id)?.spent;
        *action = false;
        struck.clear();
        fumbled.clear();
        Ok(())
    }
}

impl Fighting for Orcs {
    type FightOptions = ();
    type DamageOptions = DamageOptions;

    fn fights(&self) -> &Fights {
        &self.fights
    }

    fn fights_mut(&mut self) -> &mut Fights {
        &mut self.fights
    }

    fn hp(&self, character: &Character<Orc>) -> Gauge {
        Gauge { now: character.sheet.hp.get(), most: character.max_hp() }
    }

    fn status(&self, character: &Character<Orc>) -> Status {
        character.status()
    }

    fn initiative(&mut self, who: &Who, _: &Start<Self>, play: &mut Play<'_>) -> Done<Initiative> {
        let throw = self.throw(who, Attribute::Senses, "initiative", play)?;
        tell!(
            play,
            who,
            Bookkeeping,
            Faint,
            "initiative {score}: {throw}",
            score = throw.total(),
            throw = throw.in_words()
        );
        Ok(Initiative { score: throw.total(), tiebreak: i32::from(!who.npc) })
    }

    fn damage(&mut self, who: &Who, amount: i32, options: &DamageOptions, play: &mut Play<'_>) -> Done {
        match options.magic {
            true => self.burn(who, amount, play).map(drop),
            false => self.wound(who, amount, "damage", play).map(drop),
        }
    }

    fn heal(&mut self, who: &Who, amount: i32, play: &mut Play<'_>) -> Done {
        self.mend(who, amount, play)
    }

    fn can_act(&self, character: &Character<Orc>) -> bool {
        let orc = &character.sheet;
        !orc.spent.action || orc.weapons().any(|(piece, _)| orc.is_ready(piece))
    }

    fn brief(&self, character: &Character<Orc>) -> Brief {
        view::brief(self, character)
    }

    /// A beast fights for its rider.
    fn side(&self, one: &Character<Orc>) -> Side {
        let rider = (one.sheet.subrace == Subrace::Beast).then(|| self.rider_of(one.id)).flatten();
        if rider.unwrap_or(one).npc { Side::Foes } else { Side::Party }
    }

    fn conditions() -> Vec<Pick> {
        TABLES.conditions.iter().map(|known| Pick::new(&known.name, known.describe())).collect()
    }

    fn joins(&mut self, who: &Who, _: &Start<Self>, _: &mut Play<'_>) -> Done {
        self.refresh(who)
    }

    fn turn_starts(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let one = self.roster.get(who.id)?;
        let is_ailing = one.harm_due() > 0;
        self.refresh(who)?;
        if is_ailing {
            self.bleed(who, play)?;
            self.suffer(who, play)?;
        }
        Ok(())
    }

    fn leaves(&mut self, who: &Who, _: &mut Play<'_>) -> Done {
        self.roster.sheet_mut(who.id)?.botched_charge = false;
        self.refresh(who)
    }
}
