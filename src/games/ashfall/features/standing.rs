//! Which effects someone has just now.

use itertools::chain;

use super::figures::Reading;
use super::scene::Scene;
use super::state::{Ends, Holds};
use crate::engine::Name;
use crate::games::ashfall::book::effect::{
    Amount, Effect, EffectKind, Feature, Formula, Knack, Moment, Topics,
};
use crate::games::ashfall::sheet::Person;

/// How someone comes by a feature.
#[derive(Clone, Copy, PartialEq)]
pub enum Via {
    Own,
    Item,
    Given,
    Once,
    Aura,
}

#[derive(Clone, PartialEq)]
pub struct Origin {
    pub name: Name,
    pub feature: Feature,
    pub via: Via,
}

/// An effect that holds.
#[derive(Clone, Copy)]
pub struct Held<'a> {
    pub one: &'a Person,
    pub name: &'a Name,
    pub feature: &'a Feature,
    pub via: Via,
    pub effect: &'a Effect,
}

impl<'a> Held<'a> {
    pub fn origin(self) -> Origin {
        Origin { name: self.name.clone(), feature: self.feature.clone(), via: self.via }
    }

    pub fn is_once(self) -> bool {
        self.via == Via::Once
    }

    pub fn reading(self) -> Reading<'a> {
        Reading::of(self.one, self.name, self.feature)
    }

    pub fn amount(self, formula: &Formula) -> Amount {
        self.reading().amount(formula)
    }
}

pub type Wanted<'a> = &'a dyn Fn(&Effect) -> bool;

pub(super) fn may_hold(effect: &Effect, wanted: Wanted<'_>) -> bool {
    match effect {
        Effect::If(_, inner) => inner.iter().any(|effect| may_hold(effect, wanted)),
        Effect::Choose(_, options) => options.values().flatten().any(|effect| may_hold(effect, wanted)),
        _ => wanted(effect),
    }
}

fn gather<'a>(held: Held<'a>, scene: Scene<'_>, wanted: Wanted<'_>, all: &mut Vec<Held<'a>>) {
    let mut within = |inner: &'a [Effect]| {
        inner.iter().for_each(|effect| gather(Held { effect, ..held }, scene, wanted, all));
    };
    match held.effect {
        // Tests are asked only where they matter: one may depend on a figure that is being worked out.
        effect if !may_hold(effect, wanted) => {}
        Effect::If(tests, inner) => {
            if held.one.passes(tests, scene, &held.reading()) {
                within(inner);
            }
        }
        Effect::Choose(_, options) => {
            let (active, _) = held.one.picks_of(held.name, held.feature);
            let is_picked = |name: &Name| active.iter().any(|pick| pick.is(name.as_str()));
            options.iter().filter(|(name, _)| is_picked(name)).for_each(|(_, inner)| within(inner));
        }
        _ => all.push(held),
    }
}

impl Person {
    /// Whether any feature of theirs may be about one of these.
    #[inline]
    pub fn may_have(&self, topics: Topics) -> bool {
        match self.sheet.derived.get().and_then(|derived| derived.topics.get()) {
            Some(own) => own.meets(&topics),
            None => self.topics().meets(&topics),
        }
    }

    /// They take in what is not at work just now, and so depend on no test.
    pub(super) fn topics(&self) -> Topics {
        let all = || {
            let items = self.sheet.pack.iter().filter_map(|(_, item, _)| item.feature.as_ref());
            let given =
                self.given_origins().chain(self.rules_of_conditions(Topics::ANY)).map(|(_, it, _)| it);
            chain!(self.sheet.features.values(), items, given)
                .fold(Topics::default(), |all, it| all | *it.topics())
        };
        self.sheet.derived.get().map_or_else(all, |derived| *derived.topics.get_or_init(all))
    }

    /// Every feature that is at work.
    pub fn origins(&self) -> impl Iterator<Item = (&Name, &Feature, Via)> {
        self.origins_about(Topics::ANY, None)
    }

    /// With something `in_use`, no other weapon's is at work.
    pub(super) fn origins_about<'a>(
        &'a self,
        topics: Topics,
        in_use: Option<&Name>,
    ) -> impl Iterator<Item = (&'a Name, &'a Feature, Via)> {
        let conditions =
            self.rules_of_conditions(topics).filter(|(name, ..)| self.is_bound_by(name.as_str()));
        self.own_origins(topics, in_use).chain(conditions)
    }

    /// Apart from their conditions.
    pub(super) fn own_origins<'a>(
        &'a self,
        topics: Topics,
        in_use: Option<&Name>,
    ) -> impl Iterator<Item = (&'a Name, &'a Feature, Via)> {
        let sheet = &self.sheet;
        let own = sheet.features.iter().map(|(name, feature)| (name, feature, Via::Own));
        let items = sheet.pack.iter().filter_map(move |(name, item, _)| {
            let feature = item.feature.as_ref().filter(|it| it.topics().meets(&topics))?;
            let is_at_work = match in_use {
                Some(in_use) if item.kind.is_weapon() => in_use == name,
                _ => !item.kind.can_be_equipped() || sheet.equipped.contains(name),
            };
            is_at_work.then_some((name, feature, Via::Item))
        });
        let is_about = move |(_, feature, _): &(&Name, &Feature, Via)| feature.topics().meets(&topics);
        own.filter(is_about).chain(items).chain(self.given_origins().filter(is_about))
    }

    fn given_origins(&self) -> impl Iterator<Item = (&Name, &Feature, Via)> {
        self.sheet.live.lasting.iter().filter_map(|it| match (&it.holds, it.ends) {
            (Holds::Effects(feature), Ends::Nearby) => Some((&it.name, feature, Via::Aura)),
            (Holds::Effects(feature), _) => Some((&it.name, feature, Via::Given)),
            (Holds::Once(feature), _) => Some((&it.name, feature, Via::Once)),
            _ => None,
        })
    }

    #[inline]
    pub fn is_featured(&self) -> bool {
        self.has_own_features() || self.may_have(Topics::ANY) && self.origins().next().is_some()
    }

    /// Apart from those of their gear and conditions.
    #[inline]
    pub(super) fn has_own_features(&self) -> bool {
        !self.sheet.features.is_empty() || !self.sheet.live.lasting.is_empty()
    }

    /// The effects that hold and are `wanted`, of the features that are about these topics.
    #[inline]
    pub(super) fn held<'a>(&'a self, topics: Topics, scene: Scene<'_>, wanted: Wanted<'_>) -> Vec<Held<'a>> {
        if self.may_have(topics) { self.gathered(topics, scene, wanted) } else { Vec::new() }
    }

    fn gathered<'a>(&'a self, topics: Topics, scene: Scene<'_>, wanted: Wanted<'_>) -> Vec<Held<'a>> {
        let in_use = scene.hand.means.as_ref().filter(|_| scene.mine).map(|means| &means.name);
        let mut all = Vec::new();
        self.origins_about(topics, in_use).for_each(|(name, feature, via)| {
            for effect in feature.effects() {
                gather(Held { one: self, name, feature, via, effect }, scene, wanted, &mut all);
            }
        });
        all
    }

    /// Every effect of one kind that holds.
    #[inline]
    pub(super) fn held_of<'a>(&'a self, kind: EffectKind, scene: Scene<'_>) -> Vec<Held<'a>> {
        self.held(Topics::kind(kind), scene, &|effect| EffectKind::from(effect) == kind)
    }

    /// Whether they have a trigger for such a moment of their own.
    pub(super) fn minds(&self, moment: &Moment, scene: Scene<'_>) -> bool {
        let wanted = |effect: &Effect| matches!(effect, Effect::On(own, _) if own.is_like(moment));
        !self.held(Topics::moment(moment, true), scene, &wanted).is_empty()
    }

    /// The feature that gives it.
    #[inline]
    pub fn knack(&self, knack: Knack, scene: Scene<'_>) -> Option<&Name> {
        if self.may_have(Topics::knack(knack)) { self.source_of(knack, scene) } else { None }
    }

    fn source_of(&self, knack: Knack, scene: Scene<'_>) -> Option<&Name> {
        let gives = |effect: &Effect| matches!(effect, Effect::Can(own) if *own == knack);
        self.gathered(Topics::knack(knack), scene, &gives).first().map(|it| it.name)
    }

    #[inline]
    pub fn can(&self, knack: Knack, scene: Scene<'_>) -> bool {
        self.knack(knack, scene).is_some()
    }

    /// What `Next` gave, and this would use up.
    pub(super) fn once(&self, scene: Scene<'_>, wanted: Wanted<'_>) -> Vec<Name> {
        if !self.sheet.live.lasting.iter().any(|it| matches!(it.holds, Holds::Once(_))) {
            return Vec::new();
        }
        let held = self.held(Topics::ANY, scene, wanted).into_iter();
        held.filter(|it| it.is_once()).map(|it| it.name.clone()).collect()
    }
}
