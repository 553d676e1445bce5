//! Bursts, cones and lines: one roll of the dice, and a save for everyone inside.

use itertools::Itertools;

use super::Ashfall;
use super::attributes::Save;
use super::casting::{Casting, TAKES_HOLD};
use super::commands::Position;
use super::d20::{Cause, D20, Edge};
use super::features::Hand;
use super::harm::Blow;
use super::measures::{self, Extent, Pattern};
use super::position::{Cover, Gap};
use super::sheet::Person;
use crate::engine::fight::{Fighting, Status};
use crate::engine::map::{self, Mapped, Target};
use crate::engine::{Done, Play, Reorder, Who, refuse, tell};
use crate::geometry::{Cell, Footprint, Template};

/// Where an area has been laid.
#[derive(Clone, Copy)]
pub struct Area {
    /// With none, the area holds only whom it is aimed at.
    pub template: Option<Template>,
    /// From its maker to what they aim at.
    gap: Gap,
}

impl Ashfall {
    /// It is aimed at the nearest square of a creature that can be seen.
    pub(super) fn area(&self, one: &Person, extent: Extent, target: &Target, typed: Position) -> Done<Area> {
        let (from, to) = (map::footprint(self, one.id), target.place(self)?);
        let Some((map, to)) = self.maps.current().zip(to) else {
            return Ok(Area { template: None, gap: Gap::of(typed, None) });
        };
        let (ground, metric, length) = (&map.ground, self.metric(), measures::length(extent.feet.get()));
        let nearness =
            |cell: &Cell| from.map(|from| (!ground.sees(from, *cell), metric.distance(from, *cell)));
        let toward = to.cells().min_by_key(nearness).unwrap_or(to.at);
        let template = match (extent.pattern, from) {
            (Pattern::Burst, _) if from == Some(to) => Some(Template::Burst { centre: to, radius: length }),
            (Pattern::Burst, _) if target.who().is_none() && ground.terrain(toward).is_solid() => {
                refuse!("A burst needs open ground, and {toward} is solid.")
            }
            (Pattern::Burst, _) => Some(Template::Burst { centre: toward.into(), radius: length }),
            (pattern, Some(from)) if from.contains(toward) => {
                refuse!("A {pattern} starts from {}, so aim it somewhere else.", one.name)
            }
            (Pattern::Cone, Some(from)) => Some(Template::Cone { from, toward, length }),
            (Pattern::Line, Some(from)) => Some(Template::Line { from, toward, length, width: 1 }),
            (_, None) if target.who().is_some() => None,
            (pattern, None) => refuse!("A {pattern} starts from {}, who is not on the map.", one.name),
        };
        // For a cone or a line, a cell is only a direction.
        let from = from.filter(|_| extent.pattern == Pattern::Burst || target.who().is_some());
        let measured = from.map(|from| (ground.distance(metric, from, to), ground.cover(from, to)));
        Ok(Area { template, gap: Gap::measured(typed, measured) })
    }

    /// The save of someone inside, and what position adds to it, in words.
    pub(super) fn save_inside(
        &self,
        one: &Person,
        save: Save,
        casting: &Casting,
        area: Area,
        typed: Option<Cover>,
    ) -> (D20, Vec<String>) {
        let (mut roll, mut named) = (one.save(save), Vec::new());
        let on_the_map = || {
            let (ground, origin) = (&self.maps.current()?.ground, area.template?.origin());
            Some(Cover::of(ground.cover(origin, map::footprint(self, one.id)?)))
        };
        let cover = typed.or_else(|| (!casting.is_explosive).then(on_the_map).flatten());
        if let Some((source, amount)) = cover.filter(|_| save == Save::Reflex).and_then(Cover::bonus) {
            named.push(format!("{} {amount:+}", source.label()));
            roll.bonus.add(source, amount);
        }
        if casting.range().is_some_and(|range| area.gap.exceeds(range.normal)) {
            named.push(format!("long range: {}", Edge::Advantage));
            roll.lean(Edge::Advantage, Cause::Plain("long range"));
        }
        (roll, named)
    }

    /// Whom it is aimed at comes first, and is inside whatever the map says: the GM may have overruled it.
    fn caught(&self, area: Area, aimed_at: Option<&Who>, play: &mut Play<'_>) -> Done<Vec<Who>> {
        let inside = area.template.map(|template| map::catch(self, template, play)).transpose()?;
        let is_alive = |who: &&Who| self.roster.sheet(who.id).is_ok_and(|sheet| sheet.status != Status::Dead);
        let all = aimed_at.filter(is_alive).cloned().into_iter().chain(inside.into_iter().flatten());
        Ok(all.unique_by(|who| who.id).collect())
    }

    pub(super) fn cover_area(
        &mut self,
        who: &Who,
        target: &Target,
        casting: &Casting,
        extent: Extent,
        typed: Position,
        play: &mut Play<'_>,
    ) -> Done {
        let area = self.area(self.roster.get(who.id)?, extent, target, typed)?;
        let caught = self.caught(area, target.who(), play)?;
        let bar = match target {
            Target::Someone(other) => self.bar_to_reaching(other, casting, area.gap),
            Target::Cell(cell) => self.bar_to_reaching(cell, casting, area.gap),
        };
        bar.map_or(Ok(()), |why| play.breach(why))?;
        if let Some(place) = target.place(self)? {
            let to = || map::to_cell(self, who, place.at, play);
            tell!(play, who, Result, Plain, "sends the {extent}{to}", extent, to = to());
        }
        if caught.iter().all(|other| other.hidden) {
            tell!(play, who, Result, Faint, "catches nobody in view");
        }
        let amount = self.roll_power(who, casting, play)?;
        if let Some(amount) = amount.filter(|_| target.who().is_none()) {
            play.measure("rolled", amount);
        }

        let mut held = Vec::new();
        map::each_caught(self, &caught, play, |game, other, play| {
            let is_aimed_at = target.who().is_some_and(|aimed_at| aimed_at.id == other.id);
            let save = casting.power.save();
            let one = game.roster.get(other.id)?;
            let roll = save.map(|save| game.save_inside(one, save, casting, area, typed.cover));
            if play.is_preview() {
                let is_ally = game.side(one) == game.side(game.roster.get(who.id)?);
                play.cite(prospect(other, is_ally, roll.as_ref(), casting.dc));
                // Every save taken with every other would be too many ways for the dice to fall.
                if !is_aimed_at {
                    return Ok(());
                }
            }
            let saved = match save.zip(roll) {
                Some((save, (roll, _))) => {
                    let saved = game.make_save(other, save, &roll, casting.dc, Some(who), play)?;
                    is_aimed_at.then(|| play.chance(TAKES_HOLD, !saved));
                    saved
                }
                None => false,
            };
            match amount {
                Some(amount) if casting.power.is_hostile() => {
                    let blow = Blow { amount, kind: Some(casting.power.damage), critical: false };
                    let blow = blow.halved_if(saved, other, play);
                    if is_aimed_at {
                        game.land_all(other, vec![blow], None, &Hand::of_an_area(), play).map(drop)?
                    } else {
                        game.wound_by(other, vec![blow], None, &Hand::of_an_area(), play).map(drop)?
                    }
                }
                Some(amount) => game.deal_unopposed(other, &casting.power, amount, play)?,
                None => {}
            }
            held.extend((!saved).then(|| other.clone()));
            if saved { Ok(()) } else { game.afflict(who, other, &casting.power, play) }
        })?;
        self.push_outward(who, area, casting, if play.is_preview() { caught } else { held }, play)
    }

    /// The farthest go first, so that they are not in the way of the rest.
    fn push_outward(
        &mut self,
        who: &Who,
        area: Area,
        casting: &Casting,
        mut held: Vec<Who>,
        play: &mut Play<'_>,
    ) -> Done {
        let Some(feet) = casting.power.push else { return Ok(()) };
        let (origin, maker) = (area.template.map(Template::origin), map::footprint(self, who.id));
        let away_from = |game: &Self, other: &Who| -> Option<(Footprint, Footprint)> {
            let there = map::footprint(game, other.id)?;
            Some((origin.filter(|origin| !origin.overlaps(there)).or(maker)?, there))
        };
        held.retain(|other| other.id != who.id || origin != maker);
        held.order_by(|other| {
            let distance =
                origin.zip(away_from(self, other)).map(|(from, (_, to))| self.metric().distance(from, to));
            std::cmp::Reverse(distance)
        });
        map::each_caught(self, &held, play, |game, other, play| {
            let from = away_from(game, other).map(|(from, _)| from);
            game.push_the_living(other, from, feet.get(), play)
        })
    }
}

/// `Juno (ally): fails 55%, partial cover +2`
fn prospect(who: &Who, is_ally: bool, save: Option<&(D20, Vec<String>)>, dc: i32) -> String {
    let name = format!("{who}{}", if is_ally { " (ally)" } else { "" });
    let Some((roll, named)) = save else { return name };
    [format!("{name}: fails {}", roll.chance_to_fail(dc))].iter().chain(named).join(", ")
}
