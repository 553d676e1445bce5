//! A creature's own attacks, where `attack` and an attack of opportunity mean one of its features.

use itertools::Itertools;

use super::frame::{Usable, find_step};
use super::task::{Phase, Task};
use crate::engine::text::matching;
use crate::engine::{Done, Play, Who};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::{EffectKind, Step, Topics};
use crate::games::ashfall::sheet::Person;
use crate::games::ashfall::weapons::Property;

impl Usable {
    pub fn is_one_blow(&self) -> bool {
        let attack = find_step(&self.act.does, &|step| matches!(step, Step::Attack(_)));
        matches!(attack, Some(Step::Attack(attack)) if attack.melee)
    }
}

impl Ashfall {
    /// The features that make an attack roll or, as a Multiattack does, perform others.
    pub fn own_attacks(&self, one: &Person) -> Vec<Usable> {
        let attacks = |step: &Step| matches!(step, Step::Attack(_) | Step::Perform(_));
        let is_one = |it: &Usable| {
            (it.spell().is_none() || it.act.spell.is_some()) && find_step(&it.act.does, &attacks).is_some()
        };
        self.usables(one).into_iter().filter(is_one).collect()
    }

    /// The feature that an attack with this, or with nothing named, is made by. A weapon that they hold
    /// comes first, and is a feature only if it covers an area.
    pub fn own_attack(&self, one: &Person, typed: Option<&str>) -> Option<Usable> {
        let sheet = &one.sheet;
        let is_armed = || sheet.weapon_in_hand().is_some_and(|(_, item)| !item.is(Property::Area));
        if !one.may_have(Topics::kind(EffectKind::Use)) || typed.is_none() && is_armed() {
            return None;
        }
        let ready = sheet.arms().name;
        let weapons = sheet.pack.iter().filter(|(_, item, _)| item.kind.is_weapon());
        let typed = typed.unwrap_or(ready.as_str());
        match &matching(typed, weapons.map(|(name, item, _)| (name, item)))[..] {
            [(name, item)] if item.is(Property::Area) => self.usable(one, name.as_str()).ok(),
            [] => {
                let all = self.own_attacks(one).into_iter().map(|it| (it.title(), it));
                matching(typed, all).into_iter().exactly_one().ok().map(|(_, it)| it)
            }
            _ => None,
        }
    }

    /// For a reaction that has been paid for.
    pub fn react_with(&mut self, who: &Who, usable: Usable, target: &Who, play: &mut Play<'_>) -> Done {
        let (one, usable) = (self.roster.get(who.id)?, Usable { is_trigger: true, ..usable });
        let (task, mut hand) = (Task::of(self, one, &usable, vec![target.clone()]), usable.hand(one));
        self.perform(task, Phase::All, &mut hand, play)
    }
}
