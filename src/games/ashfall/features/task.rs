//! An act that has been paid for, as its steps are taken.

use std::sync::Arc;

use super::figures::Reading;
use super::frame::{Usable, holds_step};
use super::scene::{Hand, Scene};
use super::standing::Via;
use crate::engine::{Done, Id, Play, Who};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::Save;
use crate::games::ashfall::book::effect::{Area, Effect, EffectKind, Lasts, Step, Topics};
use crate::games::ashfall::commands::Manner;
use crate::games::ashfall::sheet::{Person, Small};
use crate::geometry::Cell;

#[derive(Clone, PartialEq)]
pub struct Task {
    pub user: Who,
    pub usable: Usable,
    pub targets: Vec<Who>,
    /// The other party to a trigger's moment.
    pub other: Option<Who>,
    /// The enemy that was named for an `Order`.
    pub enemy: Option<Who>,
    /// Where a teleport or a summons goes.
    pub cell: Option<Cell>,
    pub range: i32,
    pub area: Option<Area>,
    /// The area lies from one cell toward another.
    pub laid: Option<(Cell, Cell)>,
    pub dc: i32,
    pub slot: i32,
    pub manner: Manner,
}

/// Some triggers change a blow, and do the rest once it has landed.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    All,
    /// With `true`, damage joins the blow.
    Before(bool),
    After(bool),
    /// A save has halved the damage, and kept off the rest.
    Halved,
}

impl Phase {
    pub(super) fn admits(self, step: &Step) -> bool {
        let is_damage = matches!(step, Step::Damage(..));
        let changes_the_blow = |joins| {
            let changes = |step: &Step| matches!(step, Step::Critical | Step::Maximize | Step::Survive);
            joins && is_damage || holds_step(std::slice::from_ref(step), &changes)
        };
        match self {
            _ if matches!(step, Step::If(..) | Step::All(_)) => true,
            Self::All => true,
            Self::Before(joins) => changes_the_blow(joins),
            Self::After(joins) => !changes_the_blow(joins),
            Self::Halved => is_damage,
        }
    }
}

pub struct Run {
    pub task: Task,
    pub hand: Hand,
    pub phase: Phase,
    /// The formulas' `amount`.
    pub amount: i32,
    /// The save that the steps in hand follow from.
    pub save: Option<(Save, i32)>,
    /// What has been rolled once for several targets, by the step's address.
    pub shared: Option<Vec<(usize, i32)>>,
    /// Those whose damage has had the user's bonuses.
    pub boosted: Vec<Id>,
    /// The attacks before it this turn. Its own all take the same penalty.
    pub attacks_made: Small,
    /// A refusal is the user's to mend, which it no longer is once something has been rolled.
    pub may_refuse: bool,
    /// What `Lasts::Rolled` has come to.
    pub rounds: Option<(Lasts, i32)>,
    /// The d20 of a sweep, and whether it has hit anyone.
    pub swept: Option<(i32, bool)>,
}

impl Run {
    pub(super) fn of(task: Task, phase: Phase, hand: Hand, user: &Person) -> Self {
        let is_trigger = task.usable.is_trigger;
        Self {
            phase,
            amount: if is_trigger { hand.amount } else { task.usable.reading(user).amount },
            save: None,
            rounds: None,
            swept: None,
            shared: (task.targets.len() > 1).then(Vec::new),
            boosted: Vec::new(),
            attacks_made: if is_trigger { Small::MIN } else { user.sheet.attacks_made },
            may_refuse: !is_trigger && task.area.is_none(),
            hand,
            task,
        }
    }

    pub(super) fn reading<'a>(&'a self, user: &'a Person) -> Reading<'a> {
        Reading { slot: self.task.slot, amount: self.amount, ..self.task.usable.reading(user) }
    }

    /// What a step rolled for an earlier target.
    pub(super) fn rolled(&self, step: &Step) -> Option<i32> {
        let address = std::ptr::from_ref(step).addr();
        self.shared.iter().flatten().find(|(of, _)| *of == address).map(|(_, total)| *total)
    }

    pub(super) fn keep(&mut self, step: &Step, total: i32) {
        self.shared.iter_mut().for_each(|shared| shared.push((std::ptr::from_ref(step).addr(), total)));
    }
}

impl Task {
    pub(super) fn of(game: &Ashfall, one: &Person, usable: &Usable, targets: Vec<Who>) -> Self {
        Self {
            user: one.who(),
            usable: usable.clone(),
            targets,
            other: None,
            enemy: None,
            cell: None,
            range: usable.act.range.into(),
            area: None,
            laid: None,
            dc: one.dc_of(usable, game),
            slot: usable.reading(one).slot,
            manner: Manner::default(),
        }
    }

    /// Tells an act from every other, so that none sets itself off. One that repeats has a key for each time.
    pub(super) fn key(user: Id, usable: &Usable, play: &Play<'_>) -> (Id, usize) {
        const MOST_REPEATS: usize = 20;
        let key = |time: usize| (user, Arc::as_ptr(&usable.act).addr() + time);
        let times = if usable.act.repeats { MOST_REPEATS } else { 0 };
        (0..times).map(key).find(|key| !play.is_under_way(*key)).unwrap_or(key(0))
    }
}

impl Ashfall {
    /// Its own steps, and then those that other features add.
    pub(super) fn perform(&mut self, task: Task, phase: Phase, hand: &mut Hand, play: &mut Play<'_>) -> Done {
        let one = self.roster.get(task.user.id)?;
        let (usable, targets) = (task.usable.clone(), task.targets.clone());
        let extends = |effect: &Effect| {
            usable.origin.via == Via::Own
                && matches!(effect, Effect::Extend(of, _) if of.is(usable.origin.name.as_str()))
        };
        let other = targets.first().and_then(|who| self.roster.get(who.id).ok());
        let more = one
            .held(Topics::kind(EffectKind::Extend), Scene::acting(self, other, hand), &extends)
            .into_iter();
        let more: Vec<_> = more.map(|held| (held.origin(), held.effect.clone())).collect();
        let mut run = Run::of(task, phase, std::mem::take(hand), one);
        play.unless_under_way(Task::key(run.task.user.id, &usable, play), |play| {
            self.take_steps(&mut run, &usable.act.does, &targets, play)?;
            for (origin, effect) in &more {
                let Effect::Extend(_, steps) = effect else { continue };
                run.task.usable.origin = origin.clone();
                run.boosted = targets.iter().map(|who| who.id).collect();
                self.take_steps(&mut run, steps, &targets, play)?;
            }
            Ok(())
        })?;
        *hand = run.hand;
        Ok(())
    }

    /// What triggers had left for when the damage has landed.
    pub(super) fn catch_up(&mut self, hand: &mut Hand, joins: bool, play: &mut Play<'_>) -> Done {
        let later = std::mem::take(&mut hand.later).into_iter().filter(|_| !play.is_preview());
        let later: Vec<_> = later.collect();
        later
            .into_iter()
            .try_for_each(|task| self.perform(task, Phase::After(joins), &mut hand.again(), play))
    }
}
