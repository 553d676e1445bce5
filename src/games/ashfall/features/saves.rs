//! The steps that call for a save, a check or a contest.

use itertools::chain;

use super::scene::{Hand, Scene};
use super::steps::is_beyond_the_odds;
use super::task::{Phase, Run, Task};
use crate::engine::map;
use crate::engine::{Done, Name, Play, Verdict, Who, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Ability, Attribute, Save, Scope};
use crate::games::ashfall::book::effect::{Check, Contest, Knack, Saving, Stat, Step};
use crate::games::ashfall::casting::TAKES_HOLD;
use crate::games::ashfall::checks::WIN;
use crate::games::ashfall::d20::{Cause, D20, Edge};
use crate::games::ashfall::position::Cover;
use crate::games::ashfall::sheet::Person;

fn ability(stat: Stat, one: &Person) -> Ability {
    match stat {
        Stat::Scope(Scope::Ability(ability)) => ability,
        Stat::Scope(Scope::Save(save)) => Ability::Attribute(one.sheet.best_of(save.attributes())),
        Stat::Scope(Scope::Attacks) if one.arms().reach().is_some() => Ability::Attribute(Attribute::Might),
        Stat::Scope(Scope::Attacks | Scope::Initiative) => Ability::Attribute(Attribute::Agility),
        _ => Ability::Attribute(one.sheet.casting_attribute()),
    }
}

/// The roll with the highest bonus.
fn best<'s>(one: &Person, stats: impl IntoIterator<Item = &'s Stat>, scene: Scene<'_>) -> (Stat, D20) {
    let roll = |stat: &Stat| match stat {
        Stat::Scope(Scope::Save(save)) => (*stat, one.save_in(*save, scene)),
        Stat::Scope(Scope::Attacks) => (*stat, one.attack_roll(&one.arms())),
        _ => (*stat, one.check_in(ability(*stat, one), false, scene)),
    };
    let best = stats.into_iter().map(roll).min_by_key(|(_, roll)| -roll.bonus.total());
    best.unwrap_or_else(|| roll(&Stat::Scope(Scope::Checks)))
}

impl Ashfall {
    /// The save that an act forces, with what the two sides' features and any cover do to it.
    pub(super) fn forced_save(
        &self,
        task: &Task,
        hand: &Hand,
        save: Save,
        it: &Saving,
        one: &Person,
    ) -> Done<D20> {
        let (user, mut hand) = (self.roster.get(task.user.id)?, hand.again());
        let threats = it.fail.iter().flat_map(Step::with_all_within).filter_map(|step| match step {
            Step::Inflict(condition, _) => Some(condition.clone()),
            Step::Hold(hold) => hold.conditions.first().cloned(),
            Step::Push(_) | Step::Pull(_) | Step::Carry(_) | Step::Scatter(_) => Some(Name::ours("moved")),
            Step::Damage(_, harm) => harm.dealt(&task.usable.origin.feature, &hand).map(Name::ours),
            _ => None,
        });
        hand.against = threats.chain([task.usable.origin.name.clone()]).collect();
        hand.against.extend(hand.means.iter().flat_map(|means| means.tags().cloned()));
        let mut roll = one.save_in(save, Scene::facing(self, Some(user), &hand));
        if user.id != one.id {
            let scene = Scene::acting(self, Some(one), &hand);
            roll.lean_for(user, &[Stat::TheirSaves], scene);
            roll.add_for(user, &[Stat::TheirSaves], scene);
        }
        if self.is_thrown_far(task, user) {
            roll.lean(Edge::Advantage, Cause::Plain("long range"));
        }
        let on_the_map = || {
            let (area, (from, toward)) = task.area.zip(task.laid)?;
            let origin = area.template(from.into(), toward).origin();
            Some(Cover::of(self.maps.current()?.ground.cover(origin, map::footprint(self, one.id)?)))
        };
        let cover = Some(one.cover_with(
            task.manner.position.cover.or_else(on_the_map).unwrap_or(Cover::None),
            Scene::facing(self, Some(user), &hand),
        ));
        if let Some((source, amount)) = cover.filter(|_| save == Save::Reflex).and_then(Cover::bonus) {
            roll.bonus.add(source, amount);
        }
        Ok(roll)
    }

    /// What raises a feature's DC raises a step's own too, unless the user makes the save.
    pub(super) fn dc_of_save(&self, run: &Run, it: &Saving, user: &Person, target: &Person) -> i32 {
        let Some(own) = it.dc.as_ref().map(|dc| run.reading(user).number(dc)) else { return run.task.dc };
        if user.id == target.id {
            return own;
        }
        let (usable, hand) = (&run.task.usable, run.task.usable.hand(user));
        let scene = Scene::acting(self, None, &hand);
        user.figure(&usable.origin.name, "dc", own.into(), scene).flat + user.bonus(Stat::Dc, scene)
    }

    pub(super) fn save_step(
        &mut self,
        run: &mut Run,
        save: Save,
        it: &Saving,
        target: &Who,
        play: &mut Play<'_>,
    ) -> Done {
        let (user, one) = (run.task.user.clone(), self.roster.get(target.id)?);
        let dc = self.dc_of_save(run, it, self.roster.get(user.id)?, one);
        let roll = self.forced_save(&run.task, &run.hand, save, it, one)?;
        if is_beyond_the_odds(play) {
            let ally = if target.npc == user.npc { " (ally)" } else { "" };
            play.cite(format!("{target}{ally}: fails {}", roll.chance_to_fail(dc)));
            return Ok(());
        }
        let dodges = |knack| save == Save::Reflex && it.half && one.can(knack, Scene::of(self));
        let is_an_area = run.task.area.is_some() || run.task.usable.act.area.is_some();
        let (evades, sidesteps) = (dodges(Knack::Evasion), is_an_area && dodges(Knack::Sidestep));
        if play.wants_only_a_chance() && self.stands_as_rolled(target, None, &roll) {
            play.stop_with_chance(TAKES_HOLD, roll.chance_to_fail(dc))?;
        }
        let (saved, throw) = self.roll_save(target, save, &roll, dc, Some(&user), play)?;
        let before = (
            run.hand.natural.replace(throw.natural()),
            std::mem::replace(&mut run.hand.short, dc - throw.total()),
        );
        let evades = evades || saved && sidesteps;
        self.use_up(&user, &roll.once)?;
        play.chance(TAKES_HOLD, !saved);
        play.goes_on_as(saved.into())?;
        run.may_refuse = false;
        let (outer, who) = (run.save.replace((save, dc)), std::slice::from_ref(target));
        if evades {
            tell!(
                play,
                target,
                Result,
                Good,
                "evades: {share} of the damage",
                share = if saved { "none" } else { "half" }
            );
        } else if saved && it.half {
            tell!(play, target, Result, Faint, "saves for half");
        }
        let phases: &[Phase] = match (saved, evades) {
            (false, false) => &[Phase::All],
            (false, true) => &[Phase::Halved, Phase::After(true)],
            (true, false) if it.half => &[Phase::Halved],
            (true, _) => &[],
        };
        for phase in phases {
            run.phase = *phase;
            self.take_steps(run, &it.fail, who, play)?;
        }
        run.phase = Phase::All;
        self.take_steps(run, if saved { &it.pass } else { &[] }, who, play)?;
        run.save = outer;
        (run.hand.natural, run.hand.short) = before;
        Ok(())
    }

    pub(super) fn check_step(
        &mut self,
        run: &mut Run,
        check: &Check,
        targets: &[Who],
        play: &mut Play<'_>,
    ) -> Done {
        if is_beyond_the_odds(play) {
            return Ok(());
        }
        let (who, dc) = (run.task.user.clone(), self.amount_of(run, &check.dc)?.flat);
        let one = self.roster.get(who.id)?;
        let (with, roll) = best(one, chain!([&check.with], &check.or), Scene::acting(self, None, &run.hand));
        let ability = ability(with, one);
        let passed = match with {
            Stat::Scope(Scope::Save(save)) => self.make_save(&who, save, &roll, dc, None, play)?,
            _ => self.make_check(&who, ability, &roll, dc, play)? >= Verdict::Success,
        };
        self.take_steps(run, if passed { &check.pass } else { &check.fail }, targets, play)
    }

    pub(super) fn contest_rolls(
        &self,
        [one, rival]: [&Person; 2],
        contest: &Contest,
        hand: &Hand,
    ) -> [(Ability, D20); 2] {
        let (with, mut own) =
            best(one, chain!([&contest.with], &contest.or), Scene::acting(self, Some(rival), hand));
        let (against, theirs) = best(rival, &contest.against, Scene::facing(self, Some(one), hand));
        own.charm(one, rival, ability(with, one));
        [(ability(with, one), own), (ability(against, rival), theirs)]
    }

    /// A tie goes to the target.
    pub(super) fn contest_step(
        &mut self,
        run: &mut Run,
        contest: &Contest,
        target: &Who,
        play: &mut Play<'_>,
    ) -> Done {
        if is_beyond_the_odds(play) {
            return Ok(());
        }
        let who = run.task.user.clone();
        let (one, rival) = (self.roster.get(who.id)?, self.roster.get(target.id)?);
        let [(with, own), (against, theirs)] = self.contest_rolls([one, rival], contest, &run.hand);
        let margin = match rival.can_resist() {
            true => self.contend(&who, with, &own, play)? - self.contend(target, against, &theirs, play)?,
            false => 1,
        };
        let won = margin > 0;
        run.amount = margin.abs();
        tell!(play, if won { &who } else { target }, Result, Strong, "wins the contest");
        play.chance(WIN, won);
        self.take_steps(
            run,
            if won { &contest.win } else { &contest.lose },
            std::slice::from_ref(target),
            play,
        )
    }
}
