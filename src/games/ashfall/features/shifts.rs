//! The steps that move someone. None of them provokes an attack.

use super::scene::{Hand, Scene};
use super::task::Run;
use super::zones::Meeting;
use crate::engine::map::{self, Going, Mapped};
use crate::engine::{Done, Name, Play, Who, figures, refuse, rule, tell};
use crate::games::ashfall::book::effect::{Act, Area, Effect, Knack, Lasts, Stat, Step};
use crate::games::ashfall::sheet::Person;
use crate::games::ashfall::tables::TABLES;
use crate::games::ashfall::{Ashfall, measures};
use crate::geometry::{Cell, Compass, CoverGrade, Footprint, HalfCells, Walk};

impl Ashfall {
    pub(super) fn shift_step(&mut self, run: &Run, step: &Step, target: &Who, play: &mut Play<'_>) -> Done {
        let user = &run.task.user;
        match step {
            Step::Push(feet) | Step::Pull(feet) => {
                let feet = match play.is_preview() {
                    true => self.amount_of(run, feet)?.twice_the_mean() / 2,
                    false => self.roll_formula(run, feet, play)?,
                };
                if feet > 0 {
                    self.shift(run, target, feet, matches!(step, Step::Pull(_)), play)?;
                }
                Ok(())
            }
            Step::Teleport(feet) => self.teleport(run, target, (*feet).into(), play),
            Step::Close(feet) if user != target => self.close_in(user, target, (*feet).into(), play),
            Step::Blink(feet) if user != target => self.blink(user, target, (*feet).into(), play),

            _ if play.is_preview() => Ok(()),
            Step::Carry(feet) => self.carry(run, target, (*feet).into(), play),
            Step::Scatter(feet) => {
                let feet = self.roll_formula(run, feet, play)?;
                self.scatter(run, target, feet, play)
            }
            Step::Fall(feet) => {
                let feet = self.roll_formula(run, feet, play)?;
                self.fall_from(target, feet.max(0), play)
            }
            Step::Swap if user != target => self.swap(user, target, play),
            Step::Overrun if user != target => self.overrun(user, target, play),
            Step::TakeCover(feet) => self.take_cover(run, target, *feet, play),
            _ => Ok(()),
        }
    }

    /// Away from the middle of a burst or from the user, or toward it.
    fn shift(&mut self, run: &Run, target: &Who, feet: i32, pulls: bool, play: &mut Play<'_>) -> Done {
        let there = map::footprint(self, target.id);
        let middle = run.task.area.zip(run.task.laid).and_then(|(area, (_, toward))| {
            let is_thrown = matches!(area, Area::Cube(_)) && run.task.range > 0;
            (is_thrown || matches!(area, Area::Burst(_))).then(|| Footprint::from(toward))
        });
        let is_apart = |from: &Footprint| there.is_none_or(|there| !there.overlaps(*from));
        let from = middle.filter(is_apart).or(map::footprint(self, run.task.user.id)).filter(is_apart);
        if !pulls {
            return self.push(target, from, feet, play);
        }
        let behind = from.zip(there).and_then(|(from, there)| {
            let gap = measures::feet(self.metric().distance(from, there))
                - if middle == Some(from) { 0 } else { 5 };
            Some((there.moved_to(there.at.step(from.direction_to(there)?)?), feet.min(gap)))
        });
        match behind {
            Some((_, ..=0)) => Ok(()),
            Some((behind, feet)) => self.push(target, Some(behind), feet, play),
            None => {
                tell!(play, target, Result, Plain, "is pulled {feet} ft", feet);
                Ok(())
            }
        }
    }

    fn teleport(&mut self, run: &Run, target: &Who, feet: i32, play: &mut Play<'_>) -> Done {
        if !self.can_teleport(target, play)? {
            return Ok(());
        }
        let (here, name) = (map::footprint(self, target.id), &run.task.usable.origin.name);
        let Some((here, cell)) = here.zip(run.task.cell) else {
            if here.is_some() && run.may_refuse && *target == run.task.user {
                refuse!("Say where {name} goes, with to=CELL.");
            }
            tell!(play, target, Result, Plain, "teleports up to {feet} ft", feet);
            return if here.is_some() { self.let_arrive(run, target, feet, play) } else { Ok(()) };
        };
        self.maps.needed()?.ground.check(cell)?;
        let far = measures::feet(self.metric().distance(here, here.moved_to(cell)));
        rule!(play, far <= feet, "{cell} is {far} ft away, and {name} goes {feet} ft.");
        let at = map::put_near(self, target, cell)?;
        tell!(play, target, Result, Plain, "teleports{to}", to = map::to_cell(self, target, at, play));
        Ok(())
    }

    /// Nobody could name a cell, as in a trigger, so they get a free use that takes one.
    fn let_arrive(&mut self, run: &Run, who: &Who, feet: i32, play: &mut Play<'_>) -> Done {
        let does = vec![Step::Teleport(feet.try_into().unwrap_or(u16::MAX))];
        let act = Act { name: Some(Name::ours("Arrive")), actions: Some(0), does, ..Act::default() };
        figures!(play, who, "{line}", line = "`use Arrive to=CELL` says where");
        let arrive = Step::Next(Lasts::ThisTurn, vec![Effect::Use(act.into())]);
        play.quietly(|play| self.give(run, &arrive, who, play))
    }

    /// With no cell named, it is away from the user.
    fn carry(&mut self, run: &Run, who: &Who, feet: i32, play: &mut Play<'_>) -> Done {
        let is_fixed = self.roster.get(who.id)?.can(Knack::Immovable, Scene::of(self));
        let Some((here, cell)) = map::footprint(self, who.id).zip(run.task.cell).filter(|_| !is_fixed) else {
            return self.shift(run, who, feet, false, play);
        };
        self.maps.needed()?.ground.check(cell)?;
        let far = measures::feet(self.metric().distance(here, here.moved_to(cell)));
        rule!(play, far <= feet, "{cell} is {far} ft from {who}, who can be moved {feet} ft.");
        self.land_near(who, cell, "is moved", play)
    }

    fn can_teleport(&self, who: &Who, play: &mut Play<'_>) -> Done<bool> {
        let bar = self.roster.get(who.id)?.knack(Knack::NoTeleport, Scene::of(self));
        if let Some(cause) = bar {
            tell!(play, who, Result, Warn, "cannot teleport: {cause}", cause);
        }
        Ok(bar.is_none())
    }

    /// As much of the way as so many feet cover, ending where there is room.
    pub(super) fn go(&mut self, who: &Who, way: Option<Walk>, feet: i32, play: &mut Play<'_>) -> Done {
        let (mut way, mover) = (way.unwrap_or_default(), map::mover(self, who)?);
        while way
            .steps
            .last()
            .is_some_and(|last| measures::feet(last.cost) > feet || !mover.can_stop(last.at))
        {
            way.steps.pop();
        }
        let (airborne, Some(end)) = (mover.flies, way.end()) else { return Ok(()) };
        tell!(
            play,
            who,
            Result,
            Plain,
            "moves {feet} ft{to}",
            feet = measures::feet(way.cost()),
            to = map::to_cell(self, who, end, play)
        );
        map::walk(self, who, &way, Going { provokes: false, airborne }, play)
    }

    pub(super) fn close_in(&mut self, who: &Who, target: &Who, feet: i32, play: &mut Play<'_>) -> Done {
        let (one, other) = (self.roster.get(who.id)?, self.roster.get(target.id)?);
        if self.speed(one) == 0 {
            return Ok(());
        }
        let Some((_, there)) = self.places(one, other) else {
            tell!(play, who, Result, Plain, "moves up to {feet} ft toward {target}", feet, target);
            return self.roster.sheet_mut(who.id).map(|sheet| sheet.live.engaged = Some(target.id));
        };
        let way = map::mover(self, who)?.path_within(there, HalfCells::cells(1));
        self.go(who, way, feet, play)
    }

    fn blink(&mut self, who: &Who, target: &Who, feet: i32, play: &mut Play<'_>) -> Done {
        if !self.can_teleport(who, play)? {
            return Ok(());
        }
        let Some((here, there)) = self.places(self.roster.get(who.id)?, self.roster.get(target.id)?) else {
            tell!(play, who, Result, Plain, "teleports to {target}", target);
            return self.roster.sheet_mut(who.id).map(|sheet| sheet.live.engaged = Some(target.id));
        };
        let mover = map::mover(self, who)?;
        let around = there.rectangle().grown(here.size.into(), mover.ground.bounds()).cells();
        let far = |cell: &Cell| self.metric().distance(here.at, *cell);
        let open = around.filter(|cell| {
            here.moved_to(*cell).touches(there)
                && !here.moved_to(*cell).overlaps(there)
                && mover.can_stop(*cell)
        });
        match open.min_by_key(far).filter(|cell| measures::feet(far(cell)) <= feet) {
            Some(cell) if cell != here.at => self.land_near(who, cell, "teleports", play),
            _ => Ok(()),
        }
    }

    fn land_near(&mut self, who: &Who, cell: Cell, verb: &str, play: &mut Play<'_>) -> Done {
        // With no room there, they stay where they are.
        let Ok(at) = map::put_near(self, who, cell) else { return Ok(()) };
        tell!(play, who, Result, Plain, "{verb}{to}", verb, to = map::to_cell(self, who, at, play));
        self.meet_zones(who, Meeting::Moves, play)
    }

    pub(super) fn random_direction(&self, run: &Run, play: &mut Play<'_>) -> Done<Compass> {
        Ok(Compass::ALL[self.at_random(run, Compass::ALL.len(), play)? % Compass::ALL.len()])
    }

    fn scatter(&mut self, run: &Run, who: &Who, feet: i32, play: &mut Play<'_>) -> Done {
        let Some(here) = map::footprint(self, who.id) else {
            tell!(play, who, Result, Plain, "is moved {feet} ft at random", feet);
            return self.roster.sheet_mut(who.id).map(|sheet| sheet.live.engaged = None);
        };
        let behind = here.at.step(self.random_direction(run, play)?).filter(|_| feet > 0);
        behind.map_or(Ok(()), |behind| self.push(who, Some(here.moved_to(behind)), feet, play))
    }

    fn swap(&mut self, who: &Who, other: &Who, play: &mut Play<'_>) -> Done {
        tell!(play, who, Result, Plain, "changes places with {other}", other);
        if let Some((here, there)) = self.places(self.roster.get(who.id)?, self.roster.get(other.id)?) {
            self.maps.current_mut()?.set_down(other.id, here.at);
            map::put_near(self, who, there.at)?;
            map::put_near(self, other, here.at)?;
        }
        Ok(())
    }

    fn overrun(&mut self, who: &Who, target: &Who, play: &mut Play<'_>) -> Done {
        let Some((here, there)) = self.places(self.roster.get(who.id)?, self.roster.get(target.id)?) else {
            tell!(play, who, Result, Plain, "goes through {target}, who is pushed aside", target);
            return Ok(());
        };
        let (dx, dy) = here.offset_to(there);
        let (dx, dy, size) = (dx.signum(), dy.signum(), i32::from(there.size));
        let beyond = there.at.offset(dx * size, dy * size);
        let mover = map::mover(self, target)?;
        let is_open =
            |turn: &i32| there.at.offset(-dy * turn, dx * turn).is_some_and(|cell| mover.can_stop(cell));
        let beyond = beyond.filter(|cell| {
            mover.ground.bounds().contains(*cell) && mover.ground.can_stand(here.moved_to(*cell))
        });
        if let Some(from) =
            [1, -1].into_iter().find(is_open).and_then(|turn| there.at.offset(dy * turn, -dx * turn))
        {
            self.push(target, Some(there.moved_to(from)), 5, play)?;
        }
        self.land_near(who, beyond.unwrap_or(there.at), "goes through", play)
    }

    /// To the best cover from the area in hand that can be had, if that is better than they have.
    pub(super) fn way_to_cover(&self, one: &Person, hand: &Hand, feet: u16) -> Option<Walk> {
        let (origin, mover) =
            (hand.origin?, map::mover(self, &one.who()).ok().filter(|_| self.speed(one) > 0)?);
        let cover = |cell: Cell| -> CoverGrade { mover.ground.cover(origin, mover.from.moved_to(cell)) };
        let flood = mover.flood(measures::length(feet.into()));
        let (best, _) = flood.iter().max_by_key(|(cell, cost)| (cover(*cell), std::cmp::Reverse(*cost)))?;
        mover.path_to(best).filter(|_| cover(best) > cover(mover.from.at))
    }

    /// With no map, they are taken to find partial cover.
    fn take_cover(&mut self, run: &Run, who: &Who, feet: u16, play: &mut Play<'_>) -> Done {
        if map::footprint(self, who.id).is_none() {
            let cover = vec![Effect::Bonus(Stat::Cover, TABLES.combat.cover[0].into())];
            return self.give(run, &Step::Give(Lasts::ThisTurn, cover), who, play);
        }
        let way = self.way_to_cover(self.roster.get(who.id)?, &run.hand, feet);
        self.go(who, way, feet.into(), play)
    }
}
