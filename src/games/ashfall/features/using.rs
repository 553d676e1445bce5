//! The command `use`: finding the feature, paying for it and setting it going.

use std::borrow::Cow;

use itertools::Itertools;

use super::frame::{Frame, Usable, holds_step};
use super::manoeuvres::{MANOEUVRES, manoeuvre, manoeuvres};
use super::scene::{Hand, Scene};
use super::state::Holds;
use super::task::{Phase, Task};
use crate::engine::fight;
use crate::engine::map::{self, Target};
use crate::engine::text::{counted, find, matching};
use crate::engine::{Done, Name, Phrase, Play, Sought, Who, figures, refuse, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::arms::Delivery;
use crate::games::ashfall::book::effect::{Knack, Moment, Step};
use crate::games::ashfall::book::equipment::is_a_grenade;
use crate::games::ashfall::commands::{Cast, Extras, Manner, UseFeature};
use crate::games::ashfall::sheet::Person;

impl UseFeature {
    pub fn of(usable: &Usable, target: Option<Who>, by: Who) -> Self {
        let Manner { position, situation, .. } = Manner::default();
        let (feature, extras) = (Sought::new(usable.title()), Extras::default());
        Self { feature, target: target.map(Target::from), extras, position, situation, by: Some(by) }
    }
}

impl From<&Cast> for UseFeature {
    fn from(cast: &Cast) -> Self {
        let Cast { spell, target, extras, position, situation, by } = cast.clone();
        Self { feature: spell, target: Some(target), extras, position, situation, by }
    }
}

/// Each under its title, and a named use under that name alone too.
fn by_name(all: Vec<Usable>) -> Vec<(Name, Usable)> {
    let mut all = all.into_iter().map(|it| (it.title(), it)).collect_vec();
    let labels = all.iter().filter_map(|(_, it)| Some((it.act.name.clone()?, it.clone())));
    let labels =
        labels.filter(|(label, _)| all.iter().all(|(title, _)| !title.is(label.as_str()))).collect_vec();
    all.extend(labels);
    all
}

impl Ashfall {
    /// Everything that they have to use, whether or not they can now.
    pub fn usables(&self, one: &Person) -> Vec<Usable> {
        self.kept_usables(one).into_owned().into()
    }

    pub(super) fn kept_usables<'p>(&self, one: &'p Person) -> Cow<'p, Box<[Usable]>> {
        one.kept(|it| &it.usables, || self.usables_anew(one).into())
    }

    fn usables_anew(&self, one: &Person) -> Vec<Usable> {
        let uses = one.uses(Scene::of(self));
        let mut all: Vec<Usable> = Vec::with_capacity(uses.len());
        for it in uses {
            if !all.iter().any(|other| other.origin.name == it.origin.name && other.act.name == it.act.name) {
                all.push(it);
            }
        }
        all
    }

    /// Of those that are `wanted`, what nothing keeps them from now.
    pub fn usable_now(&self, one: &Person, wanted: &dyn Fn(&Usable) -> bool) -> Vec<(Usable, Frame)> {
        let all = self.kept_usables(one);
        let open = all.iter().filter(|usable| wanted(usable)).filter_map(|usable| {
            let frame = one.frame(usable, Scene::of(self));
            self.is_open(one, usable, &frame).then(|| (usable.clone(), frame))
        });
        open.collect()
    }

    pub fn usable(&self, one: &Person, typed: &str) -> Done<Usable> {
        let mut all = self.usables(one);
        if let Some(place) = all.iter().position(|it| it.act.is_titled(&it.origin.name, typed)) {
            return Ok(all.swap_remove(place));
        }
        let all = by_name(all);
        if let Some((name, ..)) =
            one.origins().find(|(name, ..)| name.is(typed) && MANOEUVRES.iter().all(|(own, _)| own != *name))
            && all.iter().all(|(_, it)| it.origin.name != *name)
        {
            refuse!("{name} has nothing to use now: it works by itself, or when it is set off.");
        }
        let has_none = matching(typed, all.iter().map(|(name, _)| (name, ()))).is_empty();
        if let Some(exact) = manoeuvre(typed).filter(|it| has_none && it.act.name.is_none()) {
            return Ok(exact.clone());
        }
        let general = if has_none { by_name(manoeuvres().to_vec()) } else { Vec::new() };
        find(
            typed,
            format_args!("ability, spell or manoeuvre of {}'s", one.name),
            all.into_iter().chain(general),
        )
    }

    /// Whether `cast` means a feature, and not something that `learn` entered.
    pub fn names_a_feature(&self, by: Option<&Who>, typed: &str) -> bool {
        let alone = || self.roster.party().exactly_one().ok();
        let one = by.and_then(|who| self.roster.get(who.id).ok()).or(fight::due_to_act(self)).or_else(alone);
        one.is_some_and(|one| {
            let learnt = one.sheet.powers.keys().map(|name| (name, ()));
            one.is_featured()
                && (one.sheet.powers.is_empty()
                    || one.sheet.powers.keys().all(|name| name.as_str() != typed)
                        && matching(typed, learnt).is_empty()
                        && !matching(typed, by_name(self.usables(one))).is_empty())
        })
    }

    pub fn use_feature(&mut self, it: &UseFeature, play: &mut Play<'_>) -> Done {
        self.use_in(Manner { position: it.position, situation: it.situation, ..Manner::default() }, it, play)
    }

    pub fn use_in(&mut self, manner: Manner, it: &UseFeature, play: &mut Play<'_>) -> Done {
        let named = it.target.iter().filter_map(Target::who).chain(&it.extras.also).cloned().collect_vec();
        let who = fight::actor(self, it.by.as_ref(), named.first(), play)?;
        let one = self.roster.get(who.id)?;
        let usable = self.usable(one, &it.feature)?;
        let (name, mut hand) = (usable.origin.name.clone(), usable.hand(one));
        let is_shot = hand.means.as_ref().is_some_and(|means| means.delivery == Some(Delivery::Ranged));
        if is_shot && map::provoke(self, &who, it, play)? {
            return Ok(());
        }
        let one = self.roster.get(who.id)?;
        let mut frame = one.frame(&usable, Scene::of(self));
        let ritual = self.ritual(one, &usable, &it.extras, play)?;
        frame.slot = frame.slot.filter(|_| ritual.is_none());
        self.bars(one, &usable, &frame).into_iter().try_for_each(|why| play.breach(why))?;
        let (slot, spends_it) = Self::slot_of(one, &usable, &frame, &it.extras, play)?;
        let upcast = one.figure(&name, "upcast", 0.into(), Scene::of(self)).flat.clamp(0, 9);
        let mut task =
            Task { slot: slot + upcast, manner, ..self.aim(one, &usable, &frame, it, named, play)? };

        self.pay_frame(&who, &usable, &frame, play)?;
        let casts = if usable.spell().is_some() { "casts" } else { "uses" };
        let is_secret = who.npc && usable.act.does.iter().any(super::zones_on_maps::is_a_trap);
        play.secretly_if(is_secret, |play| {
            tell!(play, &who, Action, Accent, "{casts} {name}", casts, name = usable.title())
        });
        if spends_it {
            self.spend_slot(&who, slot)?;
            figures!(play, &who, "a level {slot} slot", slot);
        }
        if let Some(uses) = &frame.uses {
            figures!(play, &who, "{left} left", left = (uses.left - 1).max(0));
        }
        if let Some(ritual) = ritual {
            if !self.hold_ritual(&who, &ritual, play)? {
                return Ok(());
            }
        } else if usable.act.minutes > 0 {
            let one = self.roster.get(who.id)?;
            let count = one
                .figure(&name, "minutes", i32::from(usable.act.minutes).into(), Scene::of(self))
                .flat
                .max(1);
            let minutes = counted(count, "minute passes", "minutes pass");
            self.elapse(count * 60, || Phrase::words(&minutes), play)?;
        }
        if it.extras.overcast && !self.overcast(&who, slot, play)? {
            return Ok(());
        }
        let first = task.targets.first().filter(|first| **first != who).cloned();
        if let Some(level) = usable.spell() {
            let mut casting = Hand { amount: slot.max(level), ..hand.again() };
            self.fire(&Moment::Casts, &who, first.as_ref(), &mut casting, play)?;
            if casting.negated
                && !self.roster.get(who.id)?.can(Knack::NoCountering, Scene::acting(self, None, &hand))
            {
                tell!(play, &who, Result, Warn, "loses {name}", name);
                return Ok(());
            }
            hand.maximized = casting.maximized;
        }
        if holds_step(&usable.act.does, &|step| matches!(step, Step::Summon(_)))
            && usable.limit(self.roster.get(who.id)?, "summons").is_none()
        {
            self.end_everywhere(
                &|it| it.holds == Holds::Summons && it.from == who.id && it.name == name,
                play,
            )?;
        }
        let only_stays =
            matches!(usable.act.does[..], [Step::Place(_)] | [Step::Place(_), Step::Me(_)]) || is_secret;
        if task.area.is_some()
            && task.targets.iter().all(|it| it.hidden)
            && usable.is_hostile()
            && !only_stays
        {
            tell!(play, &who, Result, Faint, "catches nobody in view");
        }
        self.announce_targets(&mut task, &hand, play)?;
        let targets = task.targets.clone();
        play.secretly_if(is_secret, |play| self.perform(task, Phase::All, &mut hand, play))?;
        self.keep_to_limits(&who, &usable, &targets, play)?;
        if usable.spell().is_some() && !it.extras.overcast {
            self.ease_burnout(&who, &usable, play)?;
        }
        if usable.spell().is_some() {
            self.fire_again(&Moment::Uses(Name::ours("spells")), &who, first.as_ref(), &hand, play)?;
        }
        if usable.act.consumed && is_a_grenade(&name) {
            self.fire_again(&Moment::Uses(Name::ours("grenades")), &who, first.as_ref(), &hand, play)?;
        }
        self.fire_again(&Moment::Uses(name), &who, first.as_ref(), &hand, play)
    }

    /// The level that it works at, and whether a slot pays for that.
    fn slot_of(
        one: &Person,
        usable: &Usable,
        frame: &Frame,
        typed: &Extras,
        play: &mut Play<'_>,
    ) -> Done<(i32, bool)> {
        let (name, asked) = (&usable.origin.name, typed.slot.map(|slot| slot.get()));
        let powered = asked.filter(|_| usable.spell() == Some(0)).map(|_| 1);
        let Some(least) = frame.slot.or(powered) else {
            if asked.is_some() || typed.overcast {
                refuse!("{name} takes no slot, so leave out `slot` and `overcast`.");
            }
            return Ok((usable.act.spell.map_or(usable.reading(one).slot, i32::from), false));
        };
        let level = asked.unwrap_or(least).max(least);
        let (slot, spent) = match one.slot_for(name, least, asked) {
            Ok(slot) if typed.overcast => {
                refuse!("{} has a level {slot} slot, and need not overcast.", one.name)
            }
            Ok(slot) => (slot, true),
            Err(_) if typed.overcast && one.slots(level) > 0 => (level, false),
            Err(why) => play.breach(why).map(|()| (level, false))?,
        };
        if slot > least {
            one.bar_to_casting(name, slot).map_or(Ok(()), |why| play.breach(why))?;
        }
        Ok((slot, spent))
    }
}
