//! Reach and range: as the GM types the distance, or as the map has it.

use std::fmt::Display;

use super::Chronicles;
use super::generic_actions::GenericAction;
use super::items::{Kind, Strike};
use super::mapped::length;
use super::movement::Metres;
use super::plans::{Act, Moment, Plan};
use super::sheet::Adventurer;
use super::tables::TABLES;
use crate::engine::map::{self, Mapped, Target};
use crate::engine::{Done, Id, Play, Who, refuse, rule};
use crate::geometry::{CoverGrade, Footprint, HalfCells};

pub fn too_far(means: &str, reach: i32, target: &dyn Display, distance: HalfCells) -> String {
    format!(
        "The {means} {} {reach} m, and {target} is {} m away.",
        map::reaches(means),
        Chronicles::SCALE.reading(distance)
    )
}

pub fn behind_total_cover(target: &dyn Display, who: &Who) -> String {
    format!("{target} has total cover from {who}.")
}

impl Adventurer {
    /// The weapon action that a plan comes to, if it is one or throws a missile.
    pub fn strike_in<'a>(&'a self, plan: &'a Plan) -> Option<&'a Strike> {
        match (&plan.act, plan.item.as_ref().and_then(|name| self.held(name)).map(|item| &item.kind)) {
            (Act::Strike { strike, .. }, _)
            | (Act::Generic(GenericAction::Throw), Some(Kind::Missile(strike))) => Some(strike),
            _ => None,
        }
    }

    /// What a plan is done with, as a refusal calls it.
    pub fn means_in(&self, plan: &Plan) -> String {
        self.strike_in(plan).map_or_else(|| plan.act.name(), |strike| strike.name.to_string())
    }
}

impl Chronicles {
    /// In metres.
    pub(super) fn reach_of(&self, who: &Who, plan: &Plan) -> Done<i32> {
        Ok(match (self.sheet(who)?.strike_in(plan), &plan.act) {
            (Some(strike), _) => strike.reach.get(),
            (None, Act::Spell(name)) => self.known_spell(who, name)?.range.get(),
            (None, Act::Generic(GenericAction::Throw)) => TABLES.map.throw,
            (None, _) => TABLES.map.touch,
        })
    }

    /// Whether the map has one within so many metres of another, with a line between them.
    pub(super) fn reaches(&self, from: Id, to: Id, metres: i32) -> Option<bool> {
        let (from, to) = (map::footprint(self, from)?, map::footprint(self, to)?);
        Some(self.maps.current()?.ground.reaches(self.metric(), from, to, length(metres)))
    }

    /// Where a plan is aimed. Nothing, if that is at nobody, or at someone who is not on the map.
    pub(super) fn place_of(&self, plan: &Plan) -> Done<Option<Footprint>> {
        let Some(cell) = plan.cell else {
            return Ok(plan.targets.first().and_then(|id| map::footprint(self, *id)));
        };
        let place = Target::Cell(cell).place(self)?;
        if self.maps.needed()?.ground.terrain(cell).is_solid() {
            refuse!("{cell} is solid. Aim at a cell beside it.");
        }
        Ok(place)
    }

    pub(super) fn check_reach(&self, who: &Who, plan: &Plan, moment: Moment, play: &mut Play<'_>) -> Done {
        let (reach, sheet) = (self.reach_of(who, plan)?, self.sheet(who)?);
        let what = || sheet.means_in(plan);
        let has_range = sheet.strike_in(plan).is_some() || matches!(plan.act, Act::Spell(_));
        if let Some(distance) = moment.distance.filter(|_| has_range) {
            rule!(
                play,
                distance <= Metres::whole(reach),
                "The {} {} {reach} m, not {distance}.",
                what(),
                map::reaches(&what())
            );
        }
        let aimed_at = moment.meant_for.or(plan.targets.first().copied());
        let name = || match (plan.cell, aimed_at.and_then(|id| self.roster.who(id).ok())) {
            (Some(cell), _) => cell.to_string(),
            (None, target) => target.map_or_else(|| "The target".to_owned(), |who| who.to_string()),
        };
        let place = moment.meant_for.and_then(|id| map::footprint(self, id)).or(self.place_of(plan)?);
        let mut in_sight = true;
        if let Some((from, to)) = map::footprint(self, who.id).zip(place).filter(|(from, to)| from != to) {
            let (ground, metric) = (&self.maps.needed()?.ground, self.metric());
            if moment.distance.is_none() && !ground.within(metric, from, to, length(reach)) {
                play.breach(too_far(&what(), reach, &name(), ground.distance(metric, from, to)))?;
            }
            in_sight = moment.cover.is_some() || ground.sees(from, to);
        }
        let is_open = moment.cover.map_or(in_sight, |cover| cover != CoverGrade::Total);
        if is_open { Ok(()) } else { play.breach(behind_total_cover(&name(), who)) }
    }
}
