//! What an act costs and how far it reaches, on one sheet.

use std::sync::Arc;

use itertools::chain;

use super::counts::Reserve;
use super::figures::Reading;
use super::scene::{Hand, Scene};
use super::standing::{Held, Origin, Via};
use super::state::Holds;
use crate::engine::fight::Fighting;
use crate::engine::{Done, Name, NoWords, Play, Sum, Who};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::ammunition::ROUNDS;
use crate::games::ashfall::arms::Delivery;
use crate::games::ashfall::book::effect::{
    Act, Area, Effect, EffectKind, Knack, Per, Stat, Step, Topics, Whom, Words,
};
use crate::games::ashfall::book::equipment::CONSUMABLES;
use crate::games::ashfall::gear::Kind;
use crate::games::ashfall::paying::Unpaid;
use crate::games::ashfall::sheet::Person;

/// A use or a trigger that someone has.
#[derive(Clone, PartialEq)]
pub struct Usable {
    pub origin: Origin,
    pub act: Arc<Act>,
    pub is_trigger: bool,
}

pub struct Frame {
    pub actions: i32,
    pub reaction: bool,
    pub uses: Option<Reserve>,
    pub cost: Option<(Name, i32)>,
    /// The lowest slot that it takes.
    pub slot: Option<i32>,
    pub range: i32,
    pub area: Option<Area>,
    pub targets: i32,
}

impl Frame {
    /// It spends something that is missed later.
    pub fn has_a_price(&self) -> bool {
        self.actions > 0
            || self.reaction
            || self.slot.is_some()
            || self.cost.as_ref().is_some_and(|(_, cost)| *cost > 0)
            || self.uses.as_ref().is_some_and(|uses| uses.per > Per::Round)
    }
}

/// Depth first, and not among those that fall on the user or that an order passes on.
pub(super) fn find_step<'s>(steps: &'s [Step], is: &dyn Fn(&Step) -> bool) -> Option<&'s Step> {
    steps.iter().find_map(|step| match step {
        _ if is(step) => Some(step),
        Step::Me(_) | Step::Order(_) | Step::They(_) | Step::Giver(_) => None,
        _ => step.branches().into_iter().find_map(|inner| find_step(inner, is)),
    })
}

pub(super) fn holds_step(steps: &[Step], is: &dyn Fn(&Step) -> bool) -> bool {
    steps.iter().any(|step| is(step) || step.branches().into_iter().any(|inner| holds_step(inner, is)))
}

pub(super) fn harms(step: &Step) -> bool {
    step.saving().is_some()
        || matches!(
            step,
            Step::Attack(_)
                | Step::Strike(_)
                | Step::Damage(..)
                | Step::Contest(_)
                | Step::Perform(_)
                | Step::Hold(_)
                | Step::Kill
                | Step::Push(_)
                | Step::Scatter(_)
                | Step::Fall(_)
                | Step::LoseSlot(_)
        )
}

impl Usable {
    pub(super) fn of(held: Held<'_>) -> Option<Self> {
        let (Effect::Use(act) | Effect::On(_, act)) = held.effect else { return None };
        Some(Self {
            origin: held.origin(),
            act: act.clone(),
            is_trigger: matches!(held.effect, Effect::On(..)),
        })
    }

    pub fn title(&self) -> Name {
        self.act.title(&self.origin.name)
    }

    /// What a spell leaves behind is no spell to cast.
    pub fn spell(&self) -> Option<i32> {
        self.act.spell.or(self.origin.feature.spell().filter(|_| self.origin.via == Via::Own)).map(i32::from)
    }

    fn is_a_stim(&self, one: &Person) -> bool {
        self.act.consumed && one.sheet.pack.get(&self.origin.name).is_some_and(|item| item.kind == Kind::Stim)
    }

    pub(super) fn strikes(&self) -> bool {
        find_step(&self.act.does, &|step| matches!(step, Step::Strike(_))).is_some()
    }

    pub fn is_hostile(&self) -> bool {
        match self.act.whom {
            Some(Whom::Me | Whom::Allies | Whom::Party | Whom::Summons | Whom::Thing) => false,
            whom => whom == Some(Whom::Enemies) || find_step(&self.act.does, &harms).is_some(),
        }
    }

    pub(super) fn whom(&self, frame: &Frame) -> Whom {
        self.act.whom.unwrap_or(match frame.area {
            Some(Area::Around(_)) => Whom::Others,
            None if frame.range == 0 && !self.strikes() => Whom::Me,
            _ => Whom::Anyone,
        })
    }

    pub fn needs_a_target(&self, frame: &Frame) -> bool {
        !matches!(self.whom(frame), Whom::Me | Whom::Thing) && !matches!(frame.area, Some(Area::Around(_)))
    }

    pub(super) fn reading<'a>(&'a self, one: &'a Person) -> Reading<'a> {
        Reading::of(one, &self.origin.name, &self.origin.feature)
    }

    /// The circumstances of using it: with the weapon, if it strikes with one.
    pub(super) fn hand(&self, one: &Person) -> Hand {
        if self.strikes() {
            return Hand::of_attack(one, &one.arms());
        }
        let delivery = match find_step(&self.act.does, &|step| matches!(step, Step::Attack(_))) {
            Some(Step::Attack(attack)) => Some(if attack.melee { Delivery::Melee } else { Delivery::Ranged }),
            _ => None,
        };
        let kind = match find_step(&self.act.does, &|step| matches!(step, Step::Damage(..))) {
            Some(Step::Damage(_, harm)) => harm.dealt(&self.origin.feature, &Hand::default()),
            _ => None,
        };
        let mut means = one.means(&self.origin.name, delivery, self.origin.feature.spell().is_some());
        means.more_tags.extend(self.act.name.clone());
        Hand { means: Some(means), kind, area: self.act.area.is_some(), ..Hand::default() }
    }

    /// The weapon whose rounds it spends: itself, or else the one in hand.
    fn gun(&self, one: &Person) -> Name {
        if self.origin.via == Via::Item { self.origin.name.clone() } else { one.sheet.arms().name }
    }
}

impl Person {
    /// Their uses and their triggers.
    pub(super) fn acts(&self, scene: Scene<'_>) -> Vec<Usable> {
        let topics = Topics::kind(EffectKind::Use) | Topics::kind(EffectKind::On);
        self.ways_to_use(
            self.held(topics, scene, &|effect| matches!(effect, Effect::Use(_) | Effect::On(..))),
        )
    }

    pub(super) fn uses(&self, scene: Scene<'_>) -> Vec<Usable> {
        self.ways_to_use(self.held_of(EffectKind::Use, scene))
    }

    pub(super) fn uses_of(&self, usable: &Usable, scene: Scene<'_>) -> Option<Reserve> {
        let ((uses, per), name) = (usable.act.uses.as_ref()?, &usable.origin.name);
        let own = usable.reading(self).number(uses).max(1);
        Some(Reserve::of(
            self,
            name,
            *per,
            self.figure(name, "uses", own.into(), scene).flat.clamp(1, 999),
            false,
        ))
    }

    pub fn frame(&self, usable: &Usable, scene: Scene<'_>) -> Frame {
        let (act, reading) = (&usable.act, usable.reading(self));
        let figure =
            |name, base: i32| self.figure(&usable.origin.name, name, base.into(), scene).flat.clamp(0, 999);
        let actions =
            act.actions.map_or(i32::from(!usable.is_trigger && !act.reaction && act.minutes == 0), i32::from);
        let is_innate = || act.uses.is_some() && self.slots(1) == 0;
        let level = usable
            .spell()
            .filter(|level| *level > 0 && act.spell.is_none() && !is_innate() && !usable.is_only_a_ritual())
            .or(act.slot.then_some(1));
        let is_at_reach = |effect: &Effect| matches!(effect, Effect::Tag(tag) if tag.is("weapon-reach"));
        let reach =
            usable.origin.feature.effects().iter().any(is_at_reach).then(|| self.arms().reach()).flatten();
        let range = self
            .figure(
                &usable.origin.name,
                "range",
                reach.map_or(act.range.into(), |feet| feet.get()).into(),
                scene,
            )
            .flat
            .clamp(0, 9999);
        let wider = |feet: u16| u16::try_from(figure("area", feet.into())).unwrap_or(feet);
        Frame {
            actions: if usable.is_trigger && actions == 0 { 0 } else { figure("actions", actions) },
            reaction: act.reaction && figure("reaction", 1) > 0,
            uses: self.uses_of(usable, scene),
            cost: act
                .spends
                .as_ref()
                .map(|(pool, cost)| (pool.clone(), figure("cost", reading.number(cost)))),
            slot: level
                .filter(|_| act.spends.is_some() || figure("cost", 1) > 0)
                .map(|level| figure("slot", level).max(1)),
            range: match act.name {
                Some(_) if self.may_have(Topics::figure("range")) => {
                    self.figure(&usable.title(), "range", range.into(), scene).flat.clamp(0, 9999)
                }
                _ => range,
            },
            area: act.area.map(|area| area.resized(&wider)),
            targets: figure("targets", act.targets.as_ref().map_or(1, |count| reading.number(count))).max(1),
        }
    }

    pub(super) fn dc_of(&self, usable: &Usable, game: &Ashfall) -> i32 {
        let (sheet, origin) = (&self.sheet, &usable.origin);
        let own = match (&usable.act.dc, origin.feature.giver()) {
            (Some(dc), _) => usable.reading(self).number(dc),
            (None, Some(giver)) => return giver.dc.clamp(0, 99),
            (None, None) if usable.spell().is_some() => sheet.spell_dc(),
            (None, None) => sheet.feature_dc(),
        };
        let changed = self.may_have(Topics::figure("dc") | Topics::stat(Stat::Dc)).then(|| {
            let hand = usable.hand(self);
            let scene = Scene::acting(game, None, &hand);
            self.figure(&origin.name, "dc", own.into(), scene).flat + self.bonus(Stat::Dc, scene)
        });
        let dc = Sum::<NoWords>::unexplained(changed.unwrap_or(own));
        if usable.spell().is_some() { sheet.burnt_out(dc) } else { dc }.total()
    }
}

impl Ashfall {
    /// What stands against it, apart from its actions, its slot and its targets.
    pub(super) fn bars(&self, one: &Person, usable: &Usable, frame: &Frame) -> Vec<String> {
        let (who, name, act) = (&one.name, &usable.origin.name, &usable.act);
        let used_up = frame.uses.as_ref().filter(|uses| uses.left == 0);
        let used_up = used_up
            .map(|uses| format!("{who} has no use of {name} left: {} {}.", uses.size, uses.per.in_words()));
        let short = frame.cost.as_ref().and_then(|(pool, cost)| {
            if pool.is(ROUNDS) {
                return one.sheet.bar_to_firing(&usable.gun(one), *cost);
            }
            let left = one.reserve(pool.as_str()).map_or(0, |pool| pool.left);
            (left < *cost).then(|| format!("{name} takes {cost} of {pool}, and {who} has {left}."))
        });
        let spell = usable.spell().and_then(|level| {
            let barred = one.knack(Knack::NoSpells, Scene::of(self));
            barred
                .map(|cause| format!("{who} cannot cast: {cause}."))
                .or_else(|| one.bar_to_casting(name, level))
        });
        let slow = (act.minutes > 0 && self.is_fighting(one.id))
            .then(|| format!("{name} takes {} minutes, which a fight does not give.", act.minutes));
        let reading = usable.reading(one);
        let own_tests = act.only.iter().filter(|test| !usable.is_trigger && !test.needs_the_other());
        let failed = own_tests
            .map(std::slice::from_ref)
            .find(|test| !one.passes(test, Scene::acting(self, None, &usable.hand(one)), &reading))
            .map(|test| format!("{name} works only if {}.", Words(&ToString::to_string).tests(test)));
        let dosed = usable.is_a_stim(one).then(|| self.bar_to_a_dose(one)).flatten();
        chain!(used_up, short, dosed, spell, slow, failed).collect()
    }

    /// What takes no action can be done out of turn.
    fn bar_to_time<'p>(&self, one: &'p Person, frame: &Frame) -> Option<Unpaid<'p>> {
        match frame.actions {
            _ if frame.reaction => one.bars_to_reacting().next(),
            0 => None,
            actions => self.first_bar_to_acting(one, actions),
        }
    }

    /// The first thing that keeps them from it now, whatever the target.
    pub fn first_bar(&self, one: &Person, usable: &Usable, frame: &Frame) -> Option<String> {
        let slot = || frame.slot.and_then(|least| one.slot_for(&usable.origin.name, least, None).err());
        self.bar_to_time(one, frame)
            .map(|why| why.to_string())
            .or_else(|| self.bars(one, usable, frame).into_iter().next())
            .or_else(slot)
            .or_else(|| one.bar_to_the_off_hand(usable))
    }

    /// Want of time is the usual bar, and is found with no words.
    pub(super) fn is_open(&self, one: &Person, usable: &Usable, frame: &Frame) -> bool {
        self.bar_to_time(one, frame).is_none() && self.first_bar(one, usable, frame).is_none()
    }

    /// Everything but the slot.
    pub(super) fn pay_frame(
        &mut self,
        who: &Who,
        usable: &Usable,
        frame: &Frame,
        play: &mut Play<'_>,
    ) -> Done {
        match frame.actions {
            _ if frame.reaction && self.is_fighting(who.id) => self.use_reaction(who, play)?,
            0 => {}
            actions => self.pay_or_react(who, actions, play)?,
        }
        if let Some((_, rounds)) = frame.cost.as_ref().filter(|(pool, _)| pool.is(ROUNDS)) {
            self.spend_rounds(who, &usable.gun(self.roster.get(who.id)?), *rounds, play)?;
        }
        if usable.is_a_stim(self.roster.get(who.id)?) {
            self.take_dose(who)?;
            let is_a_stim =
                |name: &Name| CONSUMABLES.iter().any(|(it, item)| it == name && item.kind == Kind::Stim);
            self.end_where(who, &|it| is_a_stim(&it.name), play)?;
        }
        let one = self.roster.get_mut(who.id)?;
        let pool = frame.cost.as_ref().and_then(|(pool, cost)| Some((one.reserve(pool.as_str())?, *cost)));
        let (sheet, name) = (&mut one.sheet, &usable.origin.name);
        for (reserve, cost) in
            chain!(frame.uses.as_ref().map(|it| (it, 1)), pool.as_ref().map(|(it, n)| (it, *n)))
        {
            reserve.change(&mut sheet.live, -cost);
        }
        if usable.act.consumed && usable.origin.via == Via::Item {
            sheet.pack.take(name, 1);
        }
        if usable.origin.via == Via::Once {
            sheet.live.lasting.retain(|it| !(it.name == *name && matches!(it.holds, Holds::Once(_))));
        }
        if usable.act.concentration {
            self.stop_concentrating(who, play)?;
        }
        pool.map_or(Ok(()), |(pool, cost)| self.roll_spent(who, &pool, cost, play))
    }
}
