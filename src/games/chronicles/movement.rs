//! Metres for AP, by gait: a distance that the GM states, or a path on the map.

use std::fmt;

use itertools::Itertools;
use strum::VariantArray;

use super::Chronicles;
use super::commands::{Finish, Move, MoveTo};
use super::conditions::{ENTANGLED, LYING};
use super::hiding::Cover;
use super::payment::Caption;
use super::plans::Act;
use super::sheet::Adventurer;
use super::stamina::Fatigue;
use super::stats::Stat;
use super::tables::TABLES;
use super::teams::Team;
use crate::engine::fight::Status;
use crate::engine::map::{self, Going};
use crate::engine::{
    Basis, Character, Done, Phrase, Play, Sum, Value, Who, aside, refuse, rule, tell, words,
};
use crate::geometry::{Cell, Walk};

words! {
    #[derive(strum::IntoStaticStr)]
    pub enum Gait {
        Run,
        Walk,
        Sneak,
        Jump,
        Crawl,
    }
}

impl Gait {
    /// Those that someone could choose, the likeliest first.
    pub fn open_to(one: &Character<Adventurer>) -> impl Iterator<Item = Self> + Clone {
        let all: &[Self] = match one.sheet.turn.cover {
            _ if one.sheet.status() != Status::Up => &[],
            _ if one.has(LYING) => &[Self::Crawl],
            Cover::Unseen => &[Self::Sneak, Self::Walk, Self::Run, Self::Jump],
            Cover::Seen | Cover::Striking => &[Self::Run, Self::Walk, Self::Sneak, Self::Jump],
        };
        all.iter().copied().filter(|gait| *gait != Self::Run || one.sheet.turn.fatigue != Fatigue::Exhausted)
    }

    /// The bots give its whole name, which needs no search.
    pub fn called(word: &str) -> Option<Self> {
        Self::VARIANTS
            .iter()
            .copied()
            .find(|gait| <&str>::from(*gait) == word)
            .or_else(|| Self::read(word).ok())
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
            Gait::Crawl => Metres { halves: TABLES.crawl_halves.min(run.halves) },
            Gait::Jump => Metres::whole(self.jump().total()),
        }
    }

    pub fn move_price(&self, metres: Metres, gait: Gait) -> i32 {
        metres.halves.div_ceil(self.stride(gait).halves.max(1)).cast_signed()
    }
}

impl Chronicles {
    /// How many AP they can spend on one move now. Outside a fight there is no such limit.
    pub(super) fn strides_left(&self, one: &Character<Adventurer>, gait: Gait) -> u32 {
        let is_free = self.has_the_turn(one.id)
            && !self.follows_own_will(one.id)
            && !one.has(ENTANGLED)
            && one.sheet.turn.prepared.is_none()
            && Gait::open_to(one).contains(&gait);
        let ap = if is_free && self.is_timed(one.id) { one.sheet.turn.ap.count() } else { 0 };
        if gait == Gait::Jump { ap.min(1) } else { ap }
    }

    fn pay_for_move(
        &mut self,
        who: &Who,
        metres: Metres,
        gait: Gait,
        place: &Phrase,
        play: &mut Play<'_>,
    ) -> Done {
        let sheet = self.sheet(who)?;
        let (stride, cost) = (sheet.stride(gait), sheet.move_price(metres, gait));
        let winded = sheet.turn.fatigue == Fatigue::Exhausted;
        rule!(play, gait != Gait::Run || !winded, "{who} is exhausted, and cannot run. Walk or sneak.");
        rule!(play, gait != Gait::Jump || metres <= stride, "{who} jumps {stride} m at most.");
        let caption =
            |_: &Self| Caption { place: place.clone(), ..Caption::of(format!("{gait} {metres} m")) };
        self.pay(who, cost, &caption, play)
    }

    pub(super) fn travel_to(&mut self, MoveTo { cell, gait, by }: &MoveTo, play: &mut Play<'_>) -> Done {
        let who = self.actor(by.as_ref(), None, play)?;
        let (cell, gait) = (*cell, gait.unwrap_or(Gait::Run));
        let way = match gait {
            Gait::Jump => self.leap(&who, cell, play)?,
            _ => map::route(self, &who, cell, play)?,
        };
        self.check_free_to_move(&who, gait, true, play)?;
        let place = if play.is_logging() { map::to_cell(self, &who, cell, play) } else { Phrase::default() };
        self.pay_for_move(&who, Metres { halves: way.cost().0 }, gait, &place, play)?;
        let height = self.height_of(&who);
        let turn = &mut self.sheet_mut(&who)?.turn;
        turn.stealing = (turn.cover == Cover::Unseen).then_some(gait);
        // Prepared attacks ask nobody, so the move is over when this returns.
        map::walk(self, &who, &way, Going { airborne: gait == Gait::Jump, ..Going::ON_FOOT }, play)?;
        self.sheet_mut(&who)?.turn.stealing = None;
        match gait {
            Gait::Jump => self.fall(&who, (height - self.height_of(&who)).max(0).unsigned_abs(), play),
            Gait::Sneak => self.slip_away(&who, play),
            Gait::Run | Gait::Walk | Gait::Crawl => Ok(()),
        }
    }

    fn height_of(&self, who: &Who) -> i32 {
        self.maps.current().zip(map::footprint(self, who.id)).map_or(0, |(map, here)| map.ground.level(here))
    }

    /// A jump goes straight, over rough ground, pits, traps and fire.
    fn leap(&self, who: &Who, cell: Cell, play: &mut Play<'_>) -> Done<Walk> {
        let mut rise = 0;
        let way = map::route_by(self, who, cell, play, |mover| {
            let way;
            (way, rise) = mover.leap_to(cell)?;
            Some(way)
        })?;
        let most = TABLES.map.jump_rise;
        rule!(play, rise <= most, "A jump rises {most} m at most, and this one needs {rise}.");
        Ok(way)
    }

    pub(super) fn travel(&mut self, Move { metres, gait, into, by }: &Move, play: &mut Play<'_>) -> Done {
        let who = self.actor(by.as_ref(), None, play)?;
        let gait = gait.unwrap_or(Gait::Run);
        self.check_free_to_move(&who, gait, self.book, play)?;
        self.pay_for_move(&who, *metres, gait, &Phrase::default(), play)?;
        if let Some(here) = map::footprint(self, who.id) {
            aside!(play, "stays at {cell} on the map, where `move to` goes", cell = here.at);
        }
        if let Some(holder) = into {
            if *holder == who {
                refuse!("{who} cannot walk into their own reach.");
            }
            let prepared = self.sheet(holder)?.turn.prepared.as_ref();
            let is_a_strike = prepared.is_none_or(|plan| matches!(plan.act, Act::Strike { .. }));
            rule!(play, is_a_strike, "Only a weapon action is set off by a mover. `release` does the rest.");
            let is_an_enemy = self.team_of(holder.id)? != self.team_of(who.id)?;
            rule!(play, is_an_enemy, "{holder} is waiting for an enemy, and {who} is a teammate.");
            // The GM's word puts them in reach, wherever the map has them.
            let distance = self.sheet(holder)?.turn.prepared.as_ref().map(|plan| self.reach_of(holder, plan));
            let finish = Finish { distance: distance.transpose()?.map(Metres::whole), ..Finish::default() };
            return play.involving([&who], |play| self.spring(holder, &who.clone().into(), &finish, play));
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
