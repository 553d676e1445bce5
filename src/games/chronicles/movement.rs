//! There is no map: the GM states a distance, and it is priced here.

use std::fmt;

use super::Chronicles;
use super::deeds::Act;
use super::sheet::Adventurer;
use super::stamina::Fatigue;
use super::stats::Stat;
use super::tables::TABLES;
use super::teams::Team;
use crate::engine::{Args, Basis, Done, Play, Sum, Value, refuse, rule, tell, words};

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
    pub(super) fn travel(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let who = self.actor(args, play)?;
        let (metres, gait) = (args.need::<Metres>("metres")?, args.get("gait")?.unwrap_or(Gait::Run));
        let sheet = self.sheet(&who)?;
        let (stride, cost) = (sheet.stride(gait), sheet.move_price(metres, gait));
        let winded = sheet.turn.fatigue == Fatigue::Exhausted;
        rule!(play, gait != Gait::Run || !winded, "{who} is exhausted, and cannot run. Walk or sneak.");
        rule!(play, gait != Gait::Jump || metres <= stride, "{who} jumps {stride} m at most.");
        self.pay(&who, cost, &format!("{gait} {metres} m"), play)?;
        if args.has("into") {
            let holder = args.who("into", &self.roster)?;
            if holder == who {
                refuse!("{who} cannot walk into their own reach.");
            }
            let prepared = self.sheet(&holder)?.turn.prepared.as_ref();
            let is_a_strike = prepared.is_none_or(|deed| matches!(deed.act, Act::Strike { .. }));
            rule!(play, is_a_strike, "Only a weapon action is set off by a mover. `release` does the rest.");
            let is_an_enemy = self.team_of(holder.id)? != self.team_of(who.id)?;
            rule!(play, is_an_enemy, "{holder} is waiting for an enemy, and {who} is a teammate.");
            let mut aimed = Args::default();
            aimed.push("target", who.name.as_str());
            return self.spring(&holder, &aimed, play);
        }
        let team = self.team_of(who.id)?;
        for foe in self.fighters().filter(|one| Team::of(one) != team) {
            if let Some(Act::Strike { strike, .. }) = foe.sheet.turn.prepared.as_ref().map(|deed| &deed.act) {
                play.secretly(|play| {
                    tell!(play, &foe.who(), Faint, "is ready to strike within {} m", strike.reach)
                });
            }
        }
        Ok(())
    }
}
