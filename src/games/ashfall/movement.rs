//! Strides, Steps and Sprints, by the foot or across the map.

use smallvec::SmallVec;
use strum::VariantArray;

use super::Ashfall;
use super::book::effect::Knack;
use super::combat::Effort;
use super::commands::{MoveTo, Stride};
use super::conditions::{Effect, PRONE};
use super::features::{Meeting, Scene};
use super::measures::{self, Feet, Size};
use super::sheet::Person;
use super::tables::{ActionEffect, TABLES};
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::map::{self, Band, Going, Mapped};
use crate::engine::text::{capital, counted};
use crate::engine::{
    Basis, Done, Id, NoWords, Play, Stop, Sum, SumTerms, Who, count, figures, refuse, rule, tell, words,
};
use crate::geometry::{Cell, Footprint, HalfCells};

words! {
    #[derive(Default, strum::IntoStaticStr)]
    pub enum Gait {
        #[default]
        Stride,
        Step,
        Sprint,
    }
}

impl Gait {
    pub fn named(word: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|gait| <&str>::from(gait) == word)
    }

    fn actions(self) -> i32 {
        TABLES
            .actions
            .iter()
            .find(|row| row.does == Some(ActionEffect::Moves(self)))
            .map_or(1, |row| row.cost)
    }

    /// How far one of them goes.
    pub fn feet(self, speed: i32) -> i32 {
        match self {
            Self::Stride => speed,
            Self::Step => speed.min(TABLES.space.step),
            Self::Sprint => speed * TABLES.space.sprint,
        }
    }

    pub fn effort(self) -> Effort {
        if self == Self::Step { Effort::Acting } else { Effort::Moving }
    }
}

fn strides_for(feet: i32, speed: i32) -> i32 {
    (feet + speed - 1) / speed
}

impl Ashfall {
    fn moves_by_the_book(&self, one: &Person) -> bool {
        self.by_the_book || self.maps.current().is_some_and(|map| map.footprint_of(self, one).is_some())
    }

    /// Feet in one Stride.
    pub(super) fn speed(&self, one: &Person) -> i32 {
        let own = if self.moves_by_the_book(one) { one.book_speed() } else { one.simple_speed() };
        self.with_any_dragged(one, Sum::<NoWords>::unexplained(own)).total()
    }

    pub(super) fn speed_sum(&self, one: &Person) -> Sum {
        let own = if self.moves_by_the_book(one) { one.book_speed_sum() } else { one.simple_speed_sum() };
        self.with_any_dragged(one, own)
    }

    fn with_any_dragged<T: SumTerms>(&self, one: &Person, speed: Sum<T>) -> Sum<T> {
        let lost = if self.is_dragging(one) { speed.total() / 2 - speed.total() } else { 0 };
        speed.plus(lost, "dragging", Basis::Book, "half speed with someone Grappled")
    }

    /// Gives the speed of someone who is about to move, and so loses their aim.
    pub(super) fn set_off(&mut self, who: &Who, play: &mut Play<'_>) -> Done<i32> {
        let one = self.roster.get(who.id)?;
        let speed = self.speed(one);
        rule!(play, speed > 0, "{who} cannot move: {}.", self.speed_sum(one));
        if one.sheet.aiming && self.moves_by_the_book(one) {
            *self.counters(who.id)?.aiming = false;
            tell!(play, who, Bookkeeping, Faint, "loses their aim");
        }
        Ok(if speed > 0 { speed } else { TABLES.speed })
    }

    /// As many Strides as the distance takes.
    pub(super) fn stride(&mut self, Stride { feet, by }: &Stride, play: &mut Play<'_>) -> Done {
        let who = fight::actor(self, by.as_ref(), None, play)?;
        let speed = self.set_off(&who, play)?;
        let free = self.roster.sheet(who.id)?.live.free_feet();
        let feet = feet.map_or(if free > 0 { free } else { speed }, Feet::get);
        let cost = feet * (1 + i32::from(self.is_on_difficult_ground(self.roster.get(who.id)?)));
        let strides = strides_for((cost - free).max(0), speed);
        self.pay_as(&who, strides, Effort::Moving, play)?;
        tell!(
            play,
            &who,
            Action,
            Plain,
            "moves {feet} ft in {strides}",
            feet,
            strides = count(strides, "Stride", "Strides")
        );
        self.has_moved(&who, feet, free, None, play)?;
        if map::footprint(self, who.id).is_none() {
            self.meet_zones(&who, Meeting::Moves, play)?;
        }
        self.has_arrived(&who, feet, play)
    }

    pub(super) fn move_to(&mut self, it: &MoveTo, play: &mut Play<'_>) -> Done {
        let (cell, gait) = (it.cell, it.gait.unwrap_or_default());
        let who = fight::actor(self, it.by.as_ref(), None, play)?;
        let (mut is_straight, mut on_the_flat, mut in_a_line, mut airborne) = (false, None, 0, false);
        let one = self.roster.get(who.id)?;
        let free = if gait == Gait::Stride { one.sheet.live.free_feet() } else { 0 };
        let is_sure_footed = one.can(Knack::IgnoreTerrain, Scene::of(self));
        let minds_the_flat = is_sure_footed || play.is_logging();
        let walk = map::route_by(self, &who, cell, play, |mover| {
            let straight = (gait == Gait::Sprint).then(|| mover.straight_to(cell)).flatten();
            is_straight = straight.is_some();
            let walk = straight.or_else(|| mover.path_to(cell))?;
            let line = mover.straight_to(cell).filter(|line| line.cost() == walk.cost());
            in_a_line = line.map_or(0, |_| measures::feet(mover.metric.distance(mover.from.at, cell)));
            airborne = mover.flies;
            mover.flies = true;
            on_the_flat =
                minds_the_flat.then(|| mover.follow(walk.cells())).flatten().map(|flat| flat.cost());
            Some(walk)
        })?;
        rule!(
            play,
            gait != Gait::Sprint || is_straight,
            "A Sprint goes in a straight line, and the one to {cell} is blocked."
        );
        self.keep_away(&who, cell, play)?;
        self.bar_to_going(self.roster.get(who.id)?, cell).map_or(Ok(()), |why| play.breach(why))?;

        let cost = on_the_flat.filter(|_| is_sure_footed).unwrap_or(walk.cost());
        let (feet, each) = (measures::feet(cost), gait.feet(self.set_off(&who, play)?));
        let times = if gait == Gait::Stride { strides_for((feet - free).max(0), each) } else { 1 };

        rule!(
            play,
            feet <= free + each * times,
            "The way to {cell} takes {feet} ft, and a {} goes {each} ft.",
            capital(gait)
        );
        self.pay_as(&who, times * gait.actions(), gait.effort(), play).map_err(|stop| match stop {
            Stop::Rule(why) => Stop::Rule(format!("The way to {cell} takes {feet} ft. {why}")),
            other => other,
        })?;

        let one = self.roster.get(who.id)?;
        tell!(
            play,
            &who,
            Action,
            Plain,
            "{moves} {feet} ft{to} in {gait}",
            moves = if one.has(PRONE) { "crawls" } else { "moves" },
            feet,
            to = map::to_cell(self, &who, cell, play),
            gait = counted(times, &capital(gait), "Strides")
        );
        if let Some(flat) = on_the_flat.filter(|flat| *flat < cost) {
            figures!(
                play,
                &who,
                "{extra} ft of it for difficult ground",
                extra = feet - measures::feet(flat)
            );
        }
        self.has_moved(&who, feet, free, Some(cell), play)?;
        map::walk(self, &who, &walk, Going { provokes: gait != Gait::Step, airborne }, play)?;
        let is_there =
            self.maps.waiting().is_none() && map::footprint(self, who.id).is_some_and(|here| here.at == cell);
        if is_there { self.has_arrived(&who, in_a_line, play) } else { Ok(()) }
    }

    /// The afraid end no move nearer to what they fear.
    fn keep_away(&self, who: &Who, cell: Cell, play: &mut Play<'_>) -> Done {
        let one = self.roster.get(who.id)?;
        let breach = || {
            let (fear, source) =
                (one.cause_of(&Effect::Afraid)?, self.roster.get(one.sheet.afraid_of?).ok()?);
            let (here, there) = (map::footprint(self, one.id)?, map::footprint(self, source.id)?);
            let is_nearer =
                self.metric().distance(here.moved_to(cell), there) < self.metric().distance(here, there);
            (is_nearer && !source.hidden && source.sheet.status != Status::Dead)
                .then(|| format!("{who} is {fear}, and cannot move nearer to {}.", source.name))
        };
        breach().map_or(Ok(()), |why| play.breach_of_the_book(self.by_the_book, why))
    }

    /// Refuses a size that has no room where they stand.
    pub(super) fn resize(&mut self, id: Id, size: Size) -> Done {
        self.roster.sheet_mut(id)?.size = size;
        let Some((map, here)) = self.maps.current().zip(map::footprint(self, id)) else { return Ok(()) };
        let is_in_the_way = |(other, there): (&Person, Footprint)| {
            other.id != id && other.sheet.status != Status::Dead && !other.hidden && there.overlaps(here)
        };
        if here.size > 1 && (!map.ground.fits(here) || map::placed(self).any(is_in_the_way)) {
            refuse!("There is no room to be {size} at {}. `put` them elsewhere first.", here.at);
        }
        Ok(())
    }

    /// How far they get for each number of actions that they have left.
    pub(super) fn reaches_of(&self, one: &Person, gait: Gait) -> SmallVec<[(i32, HalfCells); 4]> {
        let (each, cost, mut all) = (gait.feet(self.speed(one)), gait.actions(), SmallVec::new());
        if each == 0 || one.sheet.status != Status::Up {
            return all;
        }
        let (is_fighting, reach) =
            (self.is_fighting(one.id), |actions: i32, feet| (actions, Self::SCALE.length(feet)));
        let free = if gait == Gait::Stride && is_fighting { one.sheet.live.free_feet() } else { 0 };
        all.extend((free > 0).then(|| reach(0, free)));
        match (is_fighting, gait) {
            _ if self.first_bar_to_paying(one, cost, gait.effort()).is_some() => {}
            (false, Gait::Stride) => all.push((0, HalfCells::UNLIMITED)),
            (false, _) => all.push(reach(0, each)),
            (true, Gait::Stride) => all.extend(
                (1..=one.sheet.actions.get() / cost).map(|times| reach(times * cost, free + times * each)),
            ),
            (true, _) => all.push(reach(cost, each)),
        }
        all
    }

    pub(super) fn bands_of(&self, one: &Person, gait: Gait) -> Vec<Band> {
        let price = |actions: i32| {
            if actions == 0 { "free".to_owned() } else { counted(actions, "action", "actions") }
        };
        self.reaches_of(one, gait)
            .into_iter()
            .map(|(actions, up_to)| Band { price: price(actions), up_to })
            .collect()
    }
}
