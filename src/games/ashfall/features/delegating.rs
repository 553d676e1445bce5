//! The steps that hand over to another feature, or to another doer.

use super::frame::{Usable, holds_step};
use super::manoeuvres::{manoeuvre, manoeuvres};
use super::scene::Scene;
use super::task::{Run, Task};
use crate::engine::fight::{Fighting, Status};
use crate::engine::{Done, Name, Play, Who, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::{Area, Step};
use crate::games::ashfall::sheet::Person;

impl Ashfall {
    /// The use of theirs, or else the manoeuvre, that `Perform` means by this name.
    pub(super) fn performed(&self, one: &Person, name: &Name) -> Option<Usable> {
        let is_it = |it: &Usable| {
            it.origin.name.is(name.as_str()) || it.act.name.is_some() && it.title().is(name.as_str())
        };
        one.uses(Scene::of(self))
            .into_iter()
            .find(is_it)
            .or_else(|| manoeuvres().iter().find(|it| is_it(it)).cloned())
    }

    /// By the book, `do dodge` is the whole manoeuvre. It says whether it was.
    pub fn dodge_by_the_book(&mut self, who: &Who, play: &mut Play<'_>) -> Done<bool> {
        match manoeuvre("Dodge").filter(|_| self.by_the_book) {
            Some(dodge) => self.react_with(who, dodge.clone(), who, play).map(|()| true),
            None => Ok(false),
        }
    }

    /// Gives those who had a reaction to spend.
    pub(super) fn make_react(&mut self, mut targets: Vec<Who>, play: &mut Play<'_>) -> Done<Vec<Who>> {
        targets
            .retain(|who| self.roster.get(who.id).is_ok_and(|one| one.bars_to_reacting().next().is_none()));
        for who in &targets {
            if self.is_fighting(who.id) {
                self.use_reaction(who, play)?;
            }
        }
        Ok(targets)
    }

    pub(super) fn perform_another(
        &mut self,
        run: &mut Run,
        name: &Name,
        target: &Who,
        play: &mut Play<'_>,
    ) -> Done {
        let one = self.roster.get(run.task.user.id)?;
        let Some(usable) = self.performed(one, name) else { return Ok(()) };
        let (frame, mut hand) = (one.frame(&usable, Scene::of(self)), usable.hand(one));
        let targets = match frame.area {
            Some(Area::Around(feet)) => self.near(one, feet.into(), one, usable.whom(&frame)),
            _ if usable.needs_a_target(&frame) => vec![target.clone()],
            _ => vec![one.who()],
        };
        let task =
            Task { range: frame.range, manner: run.task.manner, ..Task::of(self, one, &usable, targets) };
        let outer = std::mem::replace(&mut run.task, task);
        std::mem::swap(&mut run.hand, &mut hand);
        let shared = std::mem::replace(&mut run.shared, frame.area.map(|_| Vec::new()));
        // Its attacks count, or do not, as those of what performs it.
        run.task.usable.is_trigger = outer.usable.is_trigger;
        (run.may_refuse, run.boosted) = (false, Vec::new());
        play.unless_under_way(Task::key(outer.user.id, &usable, play), |play| {
            self.take_steps(run, &usable.act.does, &run.task.targets.clone(), play)
        })?;
        (run.task, run.hand, run.shared) = (outer, hand, shared);
        Ok(())
    }

    pub(super) fn have_them_do(
        &mut self,
        run: &mut Run,
        steps: &[Step],
        doer: &Who,
        play: &mut Play<'_>,
    ) -> Done {
        let task = Task { user: doer.clone(), other: Some(run.task.user.clone()), ..run.task.clone() };
        let outer = std::mem::replace(&mut run.task, task);
        run.may_refuse = false;
        self.take_steps(run, steps, std::slice::from_ref(doer), play)?;
        run.task = outer;
        Ok(())
    }

    /// The enemy that was named, or else the nearest in reach.
    pub(super) fn order(&mut self, run: &mut Run, steps: &[Step], doer: &Who, play: &mut Play<'_>) -> Done {
        let one = self.roster.get(doer.id)?;
        let arms = holds_step(steps, &|step| matches!(step, Step::Strike(_))).then(|| one.arms());
        let enemy = run.task.enemy.clone().or_else(|| self.likely_enemy(one, arms.as_ref()).map(Person::who));
        let Some(enemy) = enemy.filter(|_| one.sheet.status == Status::Up) else {
            tell!(play, doer, Result, Faint, "has no enemy in reach");
            return Ok(());
        };
        let usable = Usable { is_trigger: true, ..run.task.usable.clone() };
        let task =
            Task { user: doer.clone(), usable, range: 0, manner: Default::default(), ..run.task.clone() };
        let outer = (std::mem::replace(&mut run.task, task), std::mem::take(&mut run.attacks_made));
        run.may_refuse = false;
        self.take_steps(run, steps, &[enemy], play)?;
        (run.task, run.attacks_made) = outer;
        Ok(())
    }
}
