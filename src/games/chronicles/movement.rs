//! There is no map: the GM states a distance, and it is priced here.

use std::fmt;

use super::Chronicles;
use super::commands::{Finish, Move};
use super::payment::Caption;
use super::plans::Act;
use super::sheet::Adventurer;
use super::stamina::Fatigue;
use super::stats::Stat;
use super::tables::TABLES;
use super::teams::Team;
use crate::engine::{Basis, Done, Play, Sum, Value, refuse, rule, tell, words};

words! {
    pub enum Gait {
        Run,
        Walk,
        Sneak,
        Jump,
    }
}

/// A distance, to the half metre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Metres {
    pub halves: u32,
}

impl Metres {
    pub fn whole(metres: i32) -> Self {
        Self { halves: metres.max(0).unsigned_abs() * 2 }
    }
}

impl fmt::Display for Metres {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f64::from(self.halves) / 2.0).fmt(out)
    }
}

impl Value for Metres {
    /// What lies between half metres is rounded up.
    fn read(word: &str) -> Result<Self, String> {
        match word.trim_end_matches('m').parse::<f64>() {
            Ok(metres) if metres > 0.0 && metres <= 9999.0 => {
                Ok(Self { halves: (metres * 2.0).ceil() as u32 })
            }
            _ => Err(format!("must be {}, not \"{word}\"", Self::hint())),
        }
    }

    fn show(&self) -> String {
        self.to_string()
    }

    fn hint() -> String {
        "0.5 to 9999".to_owned()
    }
}

impl Adventurer {
    pub fn jump(&self) -> Sum {
        Sum::of(self.stat(Stat::Movement), "movement", Basis::Book, "the metres run for 1 AP")
            .plus(-TABLES.jump_short_by, "jump", Basis::Book, "a jump falls short of a run")
            .at_least(0, "floor", Basis::Ruling, "it goes no lower")
    }

    /// How far 1 AP goes.
    pub fn stride(&self, gait: Gait) -> Metres {
        let run = Metres::whole(self.stat(Stat::Movement));
        match gait {
            Gait::Run => run,
            Gait::Walk | Gait::Sneak => Metres { halves: run.halves / 2 },
            Gait::Jump => Metres::whole(self.jump().total()),
        }
    }

    pub fn move_price(&self, metres: Metres, gait: Gait) -> i32 {
        metres.halves.div_ceil(self.stride(gait).halves.max(1)).cast_signed()
    }
}

impl Chronicles {
    pub(super) fn travel(&mut self, Move { metres, gait, into, by }: &Move, play: &mut Play<'_>) -> Done {
        let who = self.actor(by.as_ref(), None, play)?;
        let (metres, gait) = (*metres, gait.unwrap_or(Gait::Run));
        let sheet = self.sheet(&who)?;
        let (stride, cost) = (sheet.stride(gait), sheet.move_price(metres, gait));
        let winded = sheet.turn.fatigue == Fatigue::Exhausted;
        rule!(play, gait != Gait::Run || !winded, "{who} is exhausted, and cannot run. Walk or sneak.");
        rule!(play, gait != Gait::Jump || metres <= stride, "{who} jumps {stride} m at most.");
        self.pay(&who, cost, &Caption::of(format!("{gait} {metres} m")), play)?;
        if let Some(holder) = into {
            if *holder == who {
                refuse!("{who} cannot walk into their own reach.");
            }
            let prepared = self.sheet(holder)?.turn.prepared.as_ref();
            let is_a_strike = prepared.is_none_or(|plan| matches!(plan.act, Act::Strike { .. }));
            rule!(play, is_a_strike, "Only a weapon action is set off by a mover. `release` does the rest.");
            let is_an_enemy = self.team_of(holder.id)? != self.team_of(who.id)?;
            rule!(play, is_an_enemy, "{holder} is waiting for an enemy, and {who} is a teammate.");
            return play.involving([&who], |play| self.spring(holder, &who, &Finish::default(), play));
        }
        let team = self.team_of(who.id)?;
        for foe in self.fighters().filter(|one| Team::of(one) != team) {
            if let Some(Act::Strike { strike, .. }) = foe.sheet.turn.prepared.as_ref().map(|plan| &plan.act) {
                play.secretly(|play| {
                    tell!(
                        play,
                        &foe.who(),
                        Bookkeeping,
                        Faint,
                        "is ready to strike within {reach} m",
                        reach = strike.reach
                    )
                });
            }
        }
        Ok(())
    }
}
