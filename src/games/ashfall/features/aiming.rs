//! Whom a use falls on, and where its area lies.

use itertools::Itertools;

use super::frame::{Frame, Usable, holds_step};
use super::scene::Scene;
use super::task::Task;
use crate::engine::fight::{Fighting, Status};
use crate::engine::map::{self, Mapped, Target};
use crate::engine::text::counted;
use crate::engine::{Done, Name, Ordered, Play, Who, refuse, rule};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::{Area, Stat, Step, Whom, Words};
use crate::games::ashfall::commands::{Position, UseFeature};
use crate::games::ashfall::measures::{self, Range};
use crate::games::ashfall::position::Gap;
use crate::games::ashfall::sheet::Person;
use crate::geometry::{Cell, Footprint, Ground};

impl Ashfall {
    pub(super) fn aim(
        &self,
        one: &Person,
        usable: &Usable,
        frame: &Frame,
        it: &UseFeature,
        mut named: Vec<Who>,
        play: &mut Play<'_>,
    ) -> Done<Task> {
        let (name, whom, hand) = (&usable.origin.name, usable.whom(frame), usable.hand(one));
        let cell = it.target.as_ref().and_then(|target| match target {
            Target::Cell(cell) => Some(*cell),
            Target::Someone(_) => None,
        });
        let mut task = Task {
            cell: it.extras.to.or(cell),
            range: frame.range,
            area: frame.area,
            ..Task::of(self, one, usable, Vec::new())
        };
        named = named.into_iter().unique_by(|who| who.id).collect();
        if holds_step(&usable.act.does, &|step| matches!(step, Step::Order(_))) {
            task.enemy = named.iter().position(|who| who.npc != one.npc).map(|at| named.remove(at));
        }
        let tests = usable.act.only.iter().filter(|test| test.needs_the_other()).cloned().collect_vec();
        let suits = |other: &Person| {
            one.passes(&tests, Scene::acting(self, Some(other), &hand), &usable.reading(one))
        };

        if let Some(area) = frame.area {
            let aimed_at = it.target.clone().or(named.first().cloned().map(Target::from));
            task.laid = self.lay(one, usable, frame, aimed_at.as_ref(), it.position, play)?;
            let mut from = map::footprint(self, one.id);
            if let Some(wall) = self.lay_wall(usable, frame, task.laid, it, play)? {
                (task.laid, from) = (Some(wall), Some(wall.0.into()));
            }
            let caught = match (task.laid.zip(from), area) {
                (Some(((_, toward), from)), _) => map::catch(self, area.template(from, toward), play)?,
                (None, Area::Around(feet)) if named.iter().all(|who| who.id == one.id) => {
                    self.near(one, feet.into(), one, whom)
                }
                (None, _) if named.is_empty() => {
                    refuse!("Name those whom {name} catches: there is no map to tell.")
                }
                (None, _) => named.clone(),
            };
            let is_from_the_user = matches!(area, Area::Cube(_)) && frame.range == 0;
            let is_caught = |who: &Who| {
                !(is_from_the_user && who.id == one.id)
                    && self.roster.get(who.id).is_ok_and(|other| {
                        whom.admits(one, other) && suits(other) && !one.is_cut_off_from(other)
                    })
            };
            let most = if usable.act.targets.is_some() { frame.targets as usize } else { usize::MAX };
            let caught = caught.into_iter().filter(is_caught).ordered_by(|who| !named.contains(who));
            let mut spared = one.bonus(Stat::Spared, Scene::acting(self, None, &hand));
            let caught = caught.filter(|who| {
                let is_spared = spared > 0 && who.npc == one.npc && usable.is_hostile();
                spared -= i32::from(is_spared);
                !is_spared
            });
            return Ok(Task { targets: caught.take(most).collect(), ..task });
        }

        if whom == Whom::Thing {
            self.reach_thing(one, name, frame, it, play)?;
            return Ok(Task { targets: vec![one.who()], ..task });
        }
        let goes_somewhere =
            holds_step(&usable.act.does, &|step| matches!(step, Step::Teleport(_) | Step::Summon(_)));
        match cell {
            Some(cell) if !goes_somewhere => {
                refuse!("{name} covers no area, so name someone and not {cell}.")
            }
            _ if !named.is_empty() => {}
            _ if whom == Whom::Me || whom.admits(one, one) && !usable.is_hostile() => named.push(one.who()),
            _ => refuse!("Say whom {name} is used on, with `at`."),
        }
        let rays = usable.act.does.iter().filter_map(|step| match step {
            Step::Times(count, _) => Some(usable.reading(one).amount(count).most()),
            _ => None,
        });
        let most = rays.fold(frame.targets, i32::max);
        rule!(
            play,
            named.len() <= most as usize,
            "{name} takes at most {}.",
            counted(most, "target", "targets")
        );
        let revives = usable.act.is_for_the_dead()
            || holds_step(&usable.act.does, &|step| matches!(step, Step::Revive(_) | Step::Raise(_)));
        for who in &named {
            let other = self.roster.get(who.id)?;
            rule!(play, whom.admits(one, other), "{name} is for {}, and not for {who}.", whom.in_words());
            rule!(play, revives || other.sheet.status != Status::Dead, "{who} is dead already.");
            rule!(play, suits(other), "{name} works only if {}.", Words(&ToString::to_string).tests(&tests));
            let bar =
                if usable.is_hostile() { one.bar_to_harming(other) } else { one.bar_to_reaching(other) };
            bar.map_or(Ok(()), |why| play.breach(why))?;
            // Outside a fight, whoever is to be helped is taken to come near.
            if who.id != one.id && frame.range > 0 && (self.fight().is_some() || usable.is_hostile()) {
                let gap = Gap::of(it.position, map::bearing(self, one.id, who.id).as_ref());
                gap.bar(who, name.as_str(), Some(Range::of(frame.range)))
                    .map_or(Ok(()), |why| play.breach(why))?;
            }
        }
        self.check_strikes(one, usable, &named, play)?;
        self.check_spread(one, usable, &named, play)?;
        Ok(Task { targets: named, ..task })
    }

    /// Walls do not matter. With no map, only a typed distance is known.
    fn reach_thing(
        &self,
        one: &Person,
        name: &Name,
        frame: &Frame,
        it: &UseFeature,
        play: &mut Play<'_>,
    ) -> Done {
        let there = it.target.as_ref().map(|target| target.place(self)).transpose()?.flatten();
        let feet = match (it.position.distance, map::footprint(self, one.id), there) {
            (Some(typed), ..) => typed.get(),
            (None, Some(here), Some(there)) => measures::feet(self.metric().distance(here, there)),
            (None, Some(_), None) => refuse!("Say where {name} is aimed, with `at` or distance=."),
            (None, None, _) => 0,
        };
        rule!(play, feet <= frame.range, "That is {feet} ft away, and {name} reaches {} ft.", frame.range);
        Ok(())
    }

    /// A line with a range can start where it is aimed, and run toward `to`.
    fn lay_wall(
        &self,
        usable: &Usable,
        frame: &Frame,
        laid: Option<(Cell, Cell)>,
        it: &UseFeature,
        play: &mut Play<'_>,
    ) -> Done<Option<(Cell, Cell)>> {
        let (Some(Area::Line(_)), 1.., Some((here, start)), Some(end)) =
            (frame.area, frame.range, laid, it.extras.to)
        else {
            return Ok(None);
        };
        let (name, ground) = (&usable.origin.name, &self.maps.needed()?.ground);
        ground.check(end)?;
        let (here, there) = (Footprint::from(here), Footprint::from(start));
        let gap = Gap::measured(
            it.position,
            Some((self.metric().distance(here, there), ground.cover(here, there))),
        );
        gap.bar(&start, name.as_str(), Some(Range::of(frame.range)))
            .map_or(Ok(()), |why| play.breach(why))?;
        let Some(back) = Footprint::from(end).direction_to(there) else {
            refuse!("{name} starts at {start}, so `to` must be another cell.");
        };
        // A line leaves out the cell that it comes from.
        let is_open = |cell: &Cell| ground.check(*cell).is_ok() && !ground.terrain(*cell).is_solid();
        Ok(Some((start.step(back).filter(is_open).unwrap_or(start), end)))
    }

    /// From which cell toward which the area lies, if it is on the map.
    fn lay(
        &self,
        one: &Person,
        usable: &Usable,
        frame: &Frame,
        target: Option<&Target>,
        typed: Position,
        play: &mut Play<'_>,
    ) -> Done<Option<(Cell, Cell)>> {
        let (name, to) = (&usable.origin.name, target.map(|it| it.place(self)).transpose()?.flatten());
        let Some((map, from)) = self.maps.current().zip(map::footprint(self, one.id)) else {
            return Ok(None);
        };
        let to = match (frame.area, to) {
            (Some(Area::Around(_)), _) => return Ok(Some((from.at, from.at))),
            (_, Some(to)) => to,
            _ if target.is_some() => return Ok(None),
            _ => refuse!("Say where {name} is aimed, with `at`."),
        };
        let mut toward = to.cells().min_by_key(|cell| self.metric().distance(from, *cell)).unwrap_or(to.at);
        match frame.area {
            Some(Area::Burst(_) | Area::Cube(_)) if frame.range > 0 => {
                if map.ground.terrain(toward).is_solid() {
                    refuse!("{name} needs open ground, and {toward} is solid.");
                }
                let gap = Gap::measured(
                    typed,
                    Some((self.metric().distance(from, to), map.ground.cover(from, to))),
                );
                gap.bar(&toward, name.as_str(), Some(Range::of(frame.range)))
                    .map_or(Ok(()), |why| play.breach(why))?;
            }
            Some(Area::Burst(_)) => {}
            _ if from.contains(toward) => {
                refuse!("{name} starts from {}, so aim it somewhere else.", one.name)
            }
            Some(Area::Cube(feet)) => toward = centre_of_cube(&map.ground, from, toward, feet),
            _ => {}
        }
        Ok(Some((from.at, toward)))
    }
}

/// Of one that lies beside its maker.
pub(super) fn centre_of_cube(ground: &Ground, from: Footprint, toward: Cell, feet: u16) -> Cell {
    let direction = from.direction_to(Footprint::from(toward));
    let steps = std::iter::successors(Some(from.at), |cell| cell.step(direction?));
    steps.take(usize::from(feet / 10) + 2).filter(|cell| ground.check(*cell).is_ok()).last().unwrap_or(toward)
}
