//! What gives a blow advantage or disadvantage, and the target's cover.

use std::fmt::Display;

use itertools::Itertools;

use super::Chronicles;
use super::conditions::{ENTANGLED, LYING};
use super::hiding::Cover;
use super::items::{Bonus, Pierce, Strike};
use super::mapped::length;
use super::plans::Moment;
use super::sheet::Adventurer;
use super::tables::TABLES;
use crate::engine::map::{self, Bearing};
use crate::engine::{Basis, Character, Done, NoWords, Play, Sum, SumTerms, Who, words};
use crate::geometry::CoverGrade;

words! {
    /// Cover as the GM types it.
    pub enum TypedCover {
        None,
        Partial,
        Heavy,
        Total,
    }
}

impl From<TypedCover> for CoverGrade {
    fn from(typed: TypedCover) -> Self {
        match typed {
            TypedCover::None => Self::None,
            TypedCover::Partial => Self::Partial,
            TypedCover::Heavy => Self::Heavy,
            TypedCover::Total => Self::Total,
        }
    }
}

/// The name of some cover, and the damage that it stops. Total cover is met only by the GM's ruling.
pub fn stopped_by(cover: CoverGrade) -> (&'static str, i32) {
    match cover {
        CoverGrade::None => ("", 0),
        CoverGrade::Partial => ("partial cover", TABLES.map.partial_cover),
        CoverGrade::Heavy | CoverGrade::Total => ("heavy cover", TABLES.map.heavy_cover),
    }
}

fn named_cover(cover: CoverGrade) -> Option<String> {
    let (name, stops) = stopped_by(cover);
    (stops > 0).then(|| format!("{name}: damage -{stops}"))
}

pub fn cite_cover(cover: CoverGrade, play: &mut Play<'_>) {
    named_cover(cover).into_iter().for_each(|name| play.cite(name));
}

/// The three rear eighths of the circle round someone.
pub fn is_behind(bearing: &Bearing) -> bool {
    bearing.off_facing >= 3
}

/// A cause of advantage or disadvantage, if it holds.
type Cause = Option<&'static str>;

fn listed(causes: &[Cause]) -> impl Display {
    causes.iter().flatten().format(", ")
}

/// Neither advantage nor disadvantage stacks, so each is one term, whatever its causes.
pub fn piercing<T: SumTerms>(own: Pierce, edge: &[Cause], handicap: &[Cause]) -> Sum<T> {
    let one_if_any = |causes: &[Cause]| i32::from(causes.iter().any(Option::is_some));
    Sum::starting(own.get(), "piercing", Basis::Book, "the weapon action's class")
        .plus(one_if_any(edge), format_args!("{}", listed(edge)), Basis::Book, "advantage adds one")
        .plus(
            -one_if_any(handicap),
            format_args!("{}", listed(handicap)),
            Basis::Book,
            "disadvantage takes one away",
        )
        .at_least(0, "floor", Basis::Ruling, "piercing is never negative")
}

/// All that bears on one blow.
#[derive(Default)]
pub struct Advantage {
    edge: [Cause; 7],
    handicap: [Cause; 4],
    pub cover: CoverGrade,
    is_on_the_map: bool,
}

impl Advantage {
    /// Of magic, which only cover hinders.
    pub fn of_cover(cover: CoverGrade) -> Self {
        Self { cover, ..Self::default() }
    }

    /// Magic has none.
    pub fn piercing(&self, strike: &Strike) -> Option<i32> {
        self.piercing_sum::<NoWords>(strike).map(|sum| sum.total())
    }

    pub fn piercing_sum<T: SumTerms>(&self, strike: &Strike) -> Option<Sum<T>> {
        (!strike.magic).then(|| piercing(strike.pierce, &self.edge, &self.handicap))
    }

    /// For the odds: what the GM has not had to type.
    pub fn named(&self) -> Vec<String> {
        let mut names = Vec::new();
        for (causes, change) in [(&self.edge[..], 1), (&self.handicap[..], -1)] {
            if self.is_on_the_map && causes.iter().any(Option::is_some) {
                names.push(format!("{}: piercing {change:+}", listed(causes)));
            }
        }
        names.extend(named_cover(self.cover));
        names
    }

    pub fn cite(&self, play: &mut Play<'_>) {
        if play.is_preview() {
            self.named().into_iter().for_each(|name| play.cite(name));
        }
    }
}

fn causes<const N: usize>(all: [(bool, &'static str); N]) -> [Cause; N] {
    all.map(|(holds, name)| holds.then_some(name))
}

impl Chronicles {
    /// A typed `advantage` or `disadvantage` takes the place of all that the map would give.
    pub(super) fn advantage(
        &self,
        who: &Who,
        strike: &Strike,
        target: &Who,
        moment: Moment,
    ) -> Done<Advantage> {
        let (one, other) = (self.roster.get(who.id)?, self.roster.get(target.id)?);
        Ok(self.advantage_at(one, strike, other, map::bearing(self, who.id, target.id), moment))
    }

    pub(super) fn advantage_at(
        &self,
        one: &Character<Adventurer>,
        strike: &Strike,
        other: &Character<Adventurer>,
        bearing: Option<Bearing>,
        moment: Moment,
    ) -> Advantage {
        let cover = moment.cover.or(bearing.map(|bearing| bearing.cover)).unwrap_or_default();
        if strike.magic {
            return Advantage::of_cover(cover);
        }
        let by_the_map = bearing.filter(|_| !moment.advantage && !moment.disadvantage);
        let in_melee = by_the_map.filter(|_| strike.bonus == Bonus::Melee);
        let at_range = by_the_map.filter(|_| strike.bonus != Bonus::Melee);
        let is_flanked = |bearing: Bearing| {
            map::flanker_from(self, one.id, bearing.from, other.id, |ally| melee_reach(ally).map(length))
                .is_some()
        };
        let edge = causes([
            (moment.prepared, "prepared"),
            (one.hidden || one.sheet.turn.cover != Cover::Seen, "from hiding"),
            (other.has(LYING), "target down"),
            (moment.advantage, "advantage"),
            (in_melee.is_some_and(is_flanked), "flanking"),
            (in_melee.as_ref().is_some_and(is_behind), "backstab"),
            (at_range.is_some_and(|bearing| bearing.above >= TABLES.map.high_ground), "high ground"),
        ]);
        let handicap = causes([
            (moment.disadvantage, "disadvantage"),
            (moment.dodged, "dodge"),
            (one.has(LYING), "lying down"),
            (by_the_map.is_some() == bearing.is_some() && self.is_in_the_dark(other.id), "dark"),
        ]);
        Advantage { edge, handicap, cover, is_on_the_map: bearing.is_some() }
    }
}

/// How far someone threatens, for a flank: with the melee weapon in hand, or else their fists.
fn melee_reach(one: &Character<Adventurer>) -> Option<i32> {
    let held = one.sheet.weapon().into_iter().flat_map(|(_, weapon)| weapon.actions.iter());
    let melee = held.chain([&TABLES.fists]).filter(|strike| strike.bonus == Bonus::Melee);
    melee.map(|strike| strike.reach.get()).max().filter(|_| !one.has(LYING) && !one.has(ENTANGLED))
}
