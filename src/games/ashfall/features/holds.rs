//! Grapples, nets and gullets: conditions that last until their victim escapes.

use std::sync::Arc;

use itertools::Itertools;

use super::scene::Hand;
use super::state::{Holds, Lasting};
use super::task::Run;
use crate::engine::fight::{self, Status};
use crate::engine::map;
use crate::engine::{Done, Id, Play, Verdict, Who, figures, refuse, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Ability, Skill};
use crate::games::ashfall::book::effect::{Act, Effect, Hold, Lasts, Moment};
use crate::games::ashfall::commands::Escape;
use crate::games::ashfall::conditions::{self, GRAPPLED};
use crate::games::ashfall::measures::Feet;
use crate::games::ashfall::sheet::Person;

impl Lasting {
    fn is_a_grapple(&self) -> bool {
        matches!(&self.holds, Holds::Condition(name) if name.is(GRAPPLED))
    }

    fn is_a_hold(&self) -> bool {
        self.escape.is_some() || self.is_a_grapple()
    }

    fn is_of_one_hold_with(&self, other: &Self) -> bool {
        self.escape.is_some() && (&self.name, self.from) == (&other.name, other.from)
    }
}

impl Person {
    /// The easiest to escape.
    fn hold(&self) -> Option<&Lasting> {
        self.sheet.live.lasting.iter().filter(|it| it.escape.is_some()).min_by_key(|it| it.escape)
    }

    pub(super) fn is_held_by(&self, id: Id) -> bool {
        self.sheet.live.lasting.iter().any(|it| it.from == id && it.is_a_hold())
    }

    /// A net holds by itself.
    fn is_dragged_by(&self, holder: &Person) -> bool {
        let drags = |it: &Lasting| {
            it.from == holder.id && it.is_a_grapple() && holder.sheet.pack.get(&it.name).is_none()
        };
        self.id != holder.id && self.sheet.status != Status::Dead && self.sheet.live.lasting.iter().any(drags)
    }

    pub fn is_held(&self) -> bool {
        self.hold().is_some()
    }
}

impl Ashfall {
    /// It takes the place of any other hold that the user has on them.
    pub(super) fn take_hold(&mut self, run: &Run, hold: &Hold, target: &Who, play: &mut Play<'_>) -> Done {
        let (user, name) = (run.task.user.id, &run.task.usable.origin.name);
        self.end_where(target, &|it| it.escape.is_some() && it.from == user && it.name != *name, play)?;
        let part = |game: &Self, holds| Lasting {
            escape: Some(i32::from(hold.dc).into()),
            ..game.lasting_for(run, Lasts::Fight, holds, target.id)
        };
        for condition in &hold.conditions {
            let lasting = part(self, Holds::Condition(condition.clone()));
            self.leave_on(target, lasting, &format!("until they `escape`, DC {}", hold.dc), play)?;
        }
        let is_held = self.roster.sheet(target.id)?.live.lasting.iter().any(|it| it.name == *name);
        if hold.each.is_empty() && hold.with.is_empty() || !is_held {
            return Ok(());
        }
        let each =
            Effect::On(Moment::TurnStarts, Arc::new(Act { does: hold.each.clone(), ..Act::default() }));
        let effects = hold.with.iter().cloned().chain((!hold.each.is_empty()).then_some(each)).collect_vec();
        let feature = run.reading(self.roster.get(user)?).give(&effects, run.task.dc);
        self.leave_on(target, part(self, Holds::Effects(feature)), "while held", play)
    }

    /// Whether they are slowed by someone whom they have Grappled.
    pub fn is_dragging(&self, one: &Person) -> bool {
        self.traits().bears_more_than_auras && self.roster.iter().any(|other| other.is_dragged_by(one))
    }

    /// After each step of a move.
    pub fn drag_along(&mut self, who: &Who) -> Done {
        let (one, Some(here)) = (self.roster.get(who.id)?, map::footprint(self, who.id)) else {
            return Ok(());
        };
        if !self.is_dragging(one) {
            return Ok(());
        }
        let dragged =
            map::placed(self).filter(|(other, there)| other.is_dragged_by(one) && !there.touches(here));
        for other in dragged.map(|(other, _)| other.who()).collect_vec() {
            // With no room beside the holder, they stay behind.
            map::put_near(self, &other, here.at).ok();
        }
        Ok(())
    }

    /// With the better of Athletics and Acrobatics.
    pub fn escape(&mut self, Escape { situation, by }: &Escape, play: &mut Play<'_>) -> Done {
        let who = fight::actor(self, by.as_ref(), None, play)?;
        let one = self.roster.get(who.id)?;
        let Some((hold, dc)) = one.hold().and_then(|it| Some((it.clone(), it.escape?.get()))) else {
            refuse!("Nothing holds {who} that has a DC to escape. `contest` or `cure` can end a grapple.");
        };
        let holder = self.roster.who(hold.from).ok();
        self.fire(&Moment::Escapes, &who, holder.as_ref(), &mut Hand::default(), play)?;
        let one = self.roster.get(who.id)?;
        let [athletics, acrobatics] = [Skill::Athletics, Skill::Acrobatics].map(Ability::Skill);
        let is_nimble = one.check_bonus(acrobatics).total() > one.check_bonus(athletics).total();
        let skill = if is_nimble { acrobatics } else { athletics };
        let roll = one.check(skill, false).declared(*situation, None);
        self.pay(&who, 1, play)?;
        if self.make_check(&who, skill, &roll, dc, play)? < Verdict::Success {
            return Ok(());
        }
        tell!(play, &who, Result, Good, "escapes");
        figures!(play, &who, "{name}", name = hold.name);
        self.end_where(&who, &|it| it.is_of_one_hold_with(&hold), play)
    }

    /// A creature that falls lets go, where a net would not. A hold whose conditions are cured does no harm.
    pub(super) fn settle_holds(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let lasting = &self.roster.sheet(who.id)?.live.lasting;
        let is_over = |it: &&Lasting| {
            let has_let_go = |holder: &Person| {
                holder.sheet.status != Status::Up && holder.sheet.features.contains_key(&it.name)
            };
            let grips =
                |other: &Lasting| matches!(other.holds, Holds::Condition(_)) && other.is_of_one_hold_with(it);
            it.escape.is_some()
                && (self.roster.get(it.from).ok().is_none_or(has_let_go) || !lasting.iter().any(grips))
        };
        let one = self.roster.get(who.id)?;
        let has_slipped = |it: &&Lasting| {
            let cannot_hold = |holder: &Person| {
                let reach = holder.arms().reach().map_or(5, Feet::get);
                holder.sheet.status != Status::Up
                    || holder.cause_of(&conditions::Effect::NoActions).is_some()
                    || it.escape.is_none()
                        && self.places(holder, one).is_some()
                        && !self.is_within(holder, one, reach)
            };
            it.is_a_grapple()
                && self
                    .roster
                    .get(it.from)
                    .is_ok_and(|holder| one.is_dragged_by(holder) && cannot_hold(holder))
        };
        let over = lasting.iter().filter(|it| is_over(it) || has_slipped(it)).cloned().collect_vec();
        self.end_where(who, &|it| over.contains(it), play)
    }
}
