//! Which effects someone has just now.

use itertools::chain;

use super::figures::Reading;
use super::scene::Scene;
use super::state::{Ends, Holds};
use crate::engine::Name;
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::{Amount, Effect, Feature, Formula, Knack};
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

#[derive(Clone)]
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
    /// Every feature that is at work. With something `in_use`, no other weapon's is.
    pub fn origins<'a>(
        &'a self,
        in_use: Option<&Name>,
    ) -> impl Iterator<Item = (&'a Name, &'a Feature, Via)> {
        self.own_origins(in_use).chain(self.conditions_as_features())
    }

    /// Apart from their conditions.
    pub(super) fn own_origins<'a>(
        &'a self,
        in_use: Option<&Name>,
    ) -> impl Iterator<Item = (&'a Name, &'a Feature, Via)> {
        let sheet = &self.sheet;
        let items = sheet.pack.iter().filter_map(move |(name, item, _)| {
            let feature = item.feature.as_ref()?;
            let is_at_work = match in_use {
                Some(in_use) if item.kind.is_weapon() => in_use == name,
                _ => !item.kind.can_be_equipped() || sheet.equipped.contains(name),
            };
            is_at_work.then_some((name, feature, Via::Item))
        });
        let lasting = sheet.live.lasting.iter().filter_map(|it| match (&it.holds, it.ends) {
            (Holds::Effects(feature), Ends::Nearby) => Some((&it.name, feature, Via::Aura)),
            (Holds::Effects(feature), _) => Some((&it.name, feature, Via::Given)),
            (Holds::Once(feature), _) => Some((&it.name, feature, Via::Once)),
            _ => None,
        });
        chain!(sheet.features.iter().map(|(name, feature)| (name, feature, Via::Own)), items, lasting)
    }

    pub fn is_featured(&self) -> bool {
        !self.sheet.live.lasting.is_empty() || self.origins(None).next().is_some()
    }

    pub(super) fn held<'a>(&'a self, scene: Scene<'_>, wanted: Wanted<'_>) -> Vec<Held<'a>> {
        let in_use = scene.hand.means.as_ref().filter(|_| scene.mine).map(|means| &means.name);
        let mut all = Vec::new();
        for (name, feature, via) in self.origins(in_use) {
            for effect in feature.effects() {
                gather(Held { one: self, name, feature, via, effect }, scene, wanted, &mut all);
            }
        }
        all
    }

    /// The feature that gives it.
    pub fn knack(&self, knack: Knack, scene: Scene<'_>) -> Option<&Name> {
        self.held(scene, &|effect| matches!(effect, Effect::Can(own) if *own == knack))
            .first()
            .map(|it| it.name)
    }

    pub fn can(&self, knack: Knack, scene: Scene<'_>) -> bool {
        self.knack(knack, scene).is_some()
    }

    /// What `Next` gave, and this would use up.
    pub(super) fn once(&self, scene: Scene<'_>, wanted: Wanted<'_>) -> Vec<Name> {
        if self.sheet.live.lasting.is_empty() {
            return Vec::new();
        }
        let held = self.held(scene, wanted).into_iter();
        held.filter(|it| it.is_once()).map(|it| it.name.clone()).collect()
    }
}

impl Ashfall {
    /// A campaign with none pays for none of this.
    pub fn has_features(&self) -> bool {
        self.roster.iter().any(Person::is_featured)
    }
}
