//! What lasts: given effects and timed conditions, from their start to their end.

use std::sync::Arc;

use itertools::Itertools;

use super::afflictions::has_book_rules;
use super::frame::{Usable, holds_step};
use super::scene::{Hand, Scene};
use super::standing::{Origin, Via};
use super::state::{Ends, Holds, Lasting};
use super::task::{Phase, Run, Task};
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::{Done, Id, Name, Play, Who, figures, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Ability, Save, Scope};
use crate::games::ashfall::book::effect::{Act, Effect, Feature, Lasts, Moment, Stat, Step};
use crate::games::ashfall::combat::ROUND_SECONDS;
use crate::games::ashfall::conditions;
use crate::games::ashfall::exploration::GameTime;
use crate::games::ashfall::sheet::Person;
use crate::geometry::Cell;

const DRAINED: &str = "Drained";
const MOST_STACKS: usize = 50;

/// Such effects stay at work on the dead.
fn revives(effects: &[Effect]) -> bool {
    Effect::triggers(effects).iter().any(|act| holds_step(&act.does, &|step| matches!(step, Step::Revive(_))))
}

pub type Which<'a> = &'a dyn Fn(&Lasting) -> bool;

impl Lasting {
    pub(super) fn of(name: Name, from: Id, holds: Holds, ends: Ends) -> Self {
        Self {
            name,
            label: None,
            from,
            holds,
            ends,
            by: None,
            save: None,
            escape: None,
            concentration: false,
            site: None,
        }
    }

    pub(super) fn answers_to(&self, name: &Name) -> bool {
        self.name.is(name.as_str()) || self.label.as_ref().is_some_and(|label| label.is(name.as_str()))
    }

    pub(super) fn title(&self) -> Name {
        self.label
            .as_ref()
            .map_or_else(|| self.name.clone(), |label| Name::ours(format!("{}: {label}", self.name)))
    }

    /// The same thing does not stack, and one named use takes the place of another.
    fn replaces(&self, old: &Self) -> bool {
        let is_same = match (&self.holds, &old.holds) {
            (Holds::Effects(new), Holds::Effects(old)) | (Holds::Once(new), Holds::Once(old)) => {
                new.effects() == old.effects()
            }
            (Holds::Condition(new), Holds::Condition(held)) => return new == held && self.name == old.name,
            _ => return false,
        };
        let is_another_use = self.label.is_some() && old.label.is_some() && self.label != old.label;
        self.name == old.name && old.ends != Ends::Nearby && (is_same || is_another_use)
    }
}

impl Ashfall {
    pub(super) fn lasting_for(&self, run: &Run, lasts: Lasts, holds: Holds, bearer: Id) -> Lasting {
        let (task, user) = (&run.task, run.task.user.id);
        let active = self.fight().and_then(|fight| fight.active()).unwrap_or(user);
        // A round more than it needs, in case that turn never comes.
        let rounds = |count: i32| Some((count + 1) * ROUND_SECONDS);
        let percent = self.roster.get(user).map_or(100, |one| {
            one.figure(&task.usable.origin.name, "duration", 100.into(), Scene::acting(self, None, &run.hand))
                .flat
        });
        let long = |count: i32| count.saturating_mul(percent.clamp(0, 9999)) / 100;
        let is_dead = self.roster.sheet(user).is_ok_and(|sheet| sheet.status == Status::Dead);
        let for_rounds = |count: i32| (Ends::Starts(user, count.into()), rounds(count - i32::from(is_dead)));
        let (ends, seconds) = match lasts {
            Lasts::ThisTurn => (Ends::ThisEnd(active), Some(ROUND_SECONDS)),
            Lasts::MyTurn => (Ends::Starts(user, 1.into()), rounds(1)),
            Lasts::MyTurnEnd => (Ends::NextEnd(user), rounds(1)),
            Lasts::TheirTurn => (Ends::Starts(bearer, 1.into()), rounds(1)),
            Lasts::TheirTurnEnd => (Ends::NextEnd(bearer), rounds(1)),
            Lasts::Rounds(count) => for_rounds(long(count.into())),
            Lasts::Rolled(..) => for_rounds(run.rounds.map_or(1, |(_, rolled)| rolled)),
            Lasts::Minutes(count) => (Ends::Never, Some(long(i32::from(count) * 60))),
            Lasts::Hours(count) => (Ends::Never, Some(long(count.into()).saturating_mul(3600))),
            Lasts::SaveEnds => (Ends::Never, Some(long(60))),
            Lasts::Fight => (Ends::Fight, None),
            Lasts::Rest => (Ends::Rest, None),
            Lasts::LongRest => (Ends::LongRest, None),
            Lasts::Cleared => (Ends::Never, None),
        };
        let (save, dc) = run.save.unwrap_or((Save::Will, task.dc));
        Lasting {
            label: task.usable.act.name.clone().filter(|_| task.usable.origin.via == Via::Own),
            by: seconds.map(|seconds| self.clock.get().saturating_add(seconds).into()),
            save: (lasts == Lasts::SaveEnds).then(|| (save, dc.into())),
            concentration: task.usable.act.concentration,
            ..Lasting::of(task.usable.origin.name.clone(), user, holds, ends)
        }
    }

    /// `how_long` is for the log.
    pub(super) fn leave_on(&mut self, who: &Who, new: Lasting, how_long: &str, play: &mut Play<'_>) -> Done {
        match &new.holds {
            Holds::Condition(condition) => {
                let one = self.roster.get(who.id)?;
                let is_timed = one.sheet.live.lasting.iter().any(|it| it.holds == new.holds);
                let stays_anyway = one.has(condition.as_str()) && !is_timed;
                self.inflict(who, condition.as_str(), play)?;
                if stays_anyway || !self.roster.get(who.id)?.has(condition.as_str()) {
                    return Ok(());
                }
                figures!(play, who, "{how_long}", how_long);
            }
            Holds::Zone(..) if new.site.is_some() => tell!(
                play,
                who,
                Result,
                Plain,
                "leaves {name} in place {how_long}",
                name = new.title(),
                how_long
            ),
            _ => tell!(play, who, Result, Plain, "has {name} {how_long}", name = new.title(), how_long),
        }
        let lasting = &mut self.roster.sheet_mut(who.id)?.live.lasting;
        lasting.retain(|old| !new.replaces(old));
        lasting.push(new);
        Ok(())
    }

    /// For `Give`, `Next` and `Stack`.
    pub(super) fn give(&mut self, run: &Run, step: &Step, target: &Who, play: &mut Play<'_>) -> Done {
        let (effects, lasts) = (step.effects(), step.lasts().unwrap_or(Lasts::ThisTurn));
        if self.roster.sheet(target.id)?.status == Status::Dead && !revives(effects) {
            return Ok(());
        }
        let mut feature = run.reading(self.roster.get(run.task.user.id)?).give(effects, run.task.dc);
        let skill =
            run.hand.stats.iter().find(|it| matches!(it, Stat::Scope(Scope::Ability(Ability::Skill(_)))));
        let in_hand = run.hand.kind.map(Name::ours).or(skill.map(Name::ours));
        if let Some(chosen) = in_hand.filter(|_| feature.picks().is_empty()) {
            feature = feature.with_picks(vec![chosen]);
        }
        let holds =
            if matches!(step, Step::Next(..)) { Holds::Once(feature) } else { Holds::Effects(feature) };
        let new = self.lasting_for(run, lasts, holds, target.id);
        match self.roster.get(target.id)?.stacks(&new.name) + 1 {
            _ if !matches!(step, Step::Stack(..)) => self.leave_on(target, new, &lasts.in_words(), play)?,
            count @ ..=MOST_STACKS => {
                tell!(
                    play,
                    target,
                    Result,
                    Plain,
                    "has {name} × {count} {how_long}",
                    name = new.title(),
                    count,
                    how_long = lasts.in_words()
                );
                self.roster.sheet_mut(target.id)?.live.lasting.push(new);
            }
            _ => {}
        }
        for effect in effects {
            if let Effect::Remind(Moment::Always, text) = effect {
                Self::remind(target, &run.task.usable.origin.name, text, play);
            }
        }
        self.spread_auras()?;
        self.settle_scores(play)
    }

    pub(super) fn inflict_step(
        &mut self,
        run: &Run,
        condition: &Name,
        lasts: Lasts,
        target: &Who,
        play: &mut Play<'_>,
    ) -> Done {
        let lasts = if lasts == Lasts::Cleared && condition.is(conditions::CHARMED) {
            Lasts::Hours(24)
        } else {
            lasts
        };
        let lasting = self.lasting_for(run, lasts, Holds::Condition(condition.clone()), target.id);
        if lasts == Lasts::Cleared && !lasting.concentration && !has_book_rules(condition) {
            self.inflict(target, condition.as_str(), play)?;
        } else {
            self.leave_on(target, lasting, &lasts.in_words(), play)?;
        }
        let one = self.roster.get_mut(target.id)?;
        if one.effects().any(|(cause, effect)| *effect == conditions::Effect::Afraid && condition.is(cause)) {
            one.sheet.afraid_of = Some(run.task.user.id);
        }
        Ok(())
    }

    pub(super) fn drain(&mut self, who: &Who, amount: i32, play: &mut Play<'_>) -> Done {
        let one = self.roster.get_mut(who.id)?;
        let before = one.max_hp();
        if amount >= before {
            return self.die(who, "is drained of all life", play);
        }
        let effects = [Effect::Bonus(Stat::MaxHp, (-amount).into())];
        let holds = Holds::Effects(Feature::new(&effects));
        one.sheet.live.lasting.push(Lasting::of(Name::ours(DRAINED), who.id, holds, Ends::Never));
        tell!(play, who, Result, Bad, "loses {amount} max HP until a long rest", amount);
        figures!(play, who, "{before} → {after}", before, after = before - amount);
        Ok(())
    }

    /// Before a long rest heals them.
    pub fn end_drains(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        self.end_where(who, &|it| it.name.is(DRAINED), play)
    }

    pub(super) fn end_where(&mut self, who: &Who, ends: Which<'_>, play: &mut Play<'_>) -> Done {
        if !self.roster.sheet(who.id)?.live.lasting.iter().any(ends) {
            return Ok(());
        }
        let lasting = &mut self.roster.sheet_mut(who.id)?.live.lasting;
        // A summons may be in the middle of something, so `settle` removes them.
        for summons in lasting.iter_mut().filter(|it| it.holds == Holds::Summons && ends(it)) {
            (summons.by, summons.concentration) = (Some(GameTime::MIN), false);
        }
        let ended = lasting.extract_if(.., |it| it.holds != Holds::Summons && ends(it)).collect_vec();
        ended.iter().try_for_each(|it| play.involving([who], |play| self.has_ended(who, it, play)))
    }

    pub(super) fn end_everywhere(&mut self, ends: Which<'_>, play: &mut Play<'_>) -> Done {
        let bearers = self.roster.iter().filter(|one| one.sheet.live.lasting.iter().any(ends));
        bearers.map(Person::who).collect_vec().iter().try_for_each(|who| self.end_where(who, ends, play))
    }

    fn has_ended(&mut self, who: &Who, ended: &Lasting, play: &mut Play<'_>) -> Done {
        let one = self.roster.get(who.id)?;
        if let Holds::Condition(condition) = &ended.holds {
            let stays = one.sheet.live.lasting.iter().any(|it| it.holds == ended.holds);
            return if stays { Ok(()) } else { fight::clear(self, who, condition.as_str(), play) };
        } else if one.sheet.status == Status::Dead
            && !matches!(&ended.holds, Holds::Effects(it) if revives(it.effects()))
        {
            return Ok(());
        }
        tell!(play, who, Bookkeeping, Faint, "{name} ends", name = ended.title());
        let (Holds::Effects(feature) | Holds::Once(feature)) = &ended.holds else { return Ok(()) };
        for effect in feature.effects() {
            match effect {
                Effect::On(Moment::Ends, act) => {
                    self.take_effect(who, &ended.name, feature, act, (who, None), play)?
                }
                Effect::Remind(Moment::Ends, text) => Self::remind(who, &ended.name, text, play),
                _ => {}
            }
        }
        self.moment(&Moment::Ended(ended.name.clone()), who, play)
    }

    /// Takes the steps of something that lasts.
    pub(super) fn take_effect(
        &mut self,
        user: &Who,
        name: &Name,
        feature: &Feature,
        act: &Arc<Act>,
        (target, laid): (&Who, Option<(Cell, Cell)>),
        play: &mut Play<'_>,
    ) -> Done {
        let origin = Origin { name: name.clone(), feature: feature.clone(), via: Via::Given };
        let (usable, one) =
            (Usable { origin, act: act.clone(), is_trigger: true }, self.roster.get(user.id)?);
        let mut hand = Hand { amount: usable.reading(one).amount, ..usable.hand(one) };
        let scene = Scene::acting(self, self.roster.get(target.id).ok(), &hand);
        if !one.passes(&act.only, scene, &usable.reading(one)) {
            return Ok(());
        }
        let task =
            Task { area: laid.and(act.area), laid, ..Task::of(self, one, &usable, vec![target.clone()]) };
        self.perform(task, Phase::All, &mut hand, play)
    }
}

impl Person {
    pub fn bear_for_the_fight(&mut self, name: &Name, effects: &[Effect]) {
        let holds = Holds::Effects(Feature::new(effects));
        self.sheet.live.lasting.push(Lasting::of(name.clone(), self.id, holds, Ends::Fight));
    }
}

impl Ashfall {
    /// Ends all that anyone outside the party has left on them.
    pub fn shed_foes_effects(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let party: Vec<Id> = self.roster.party().map(|one| one.id).collect();
        self.roster.sheet_mut(who.id)?.live.lasting.retain(|it| party.contains(&it.from));
        self.end_drains(who, play)
    }
}
