//! What the battle map means in this game.

use itertools::Itertools;
use strum::VariantArray;

use super::book::effect::{Knack, Stat, Topics};
use super::commands::MoveTo;
use super::conditions::PRONE;
use super::features::{Hand, Scene};
use super::measures::{self, Diagonals};
use super::movement::Gait;
use super::sheet::{Person, Sheet};
use super::tables::TABLES;
use super::{Ashfall, aims};
use crate::engine::fight::Status;
use crate::engine::map::{
    AimChoice, Band, Course, Feature, Mapped, Maps, QuickOdds, Scale, Threat, Trigger, Zone,
};
use crate::engine::{Done, Play, Runs, Who};
use crate::geometry::{Cell, HalfCells, Metric, Passage, Rectangle};

impl Mapped for Ashfall {
    const SCALE: Scale = Scale::FIVE_FEET;

    fn maps(&self) -> &Maps {
        &self.maps
    }

    fn maps_mut(&mut self) -> &mut Maps {
        &mut self.maps
    }

    fn metric(&self) -> Metric {
        match self.diagonals {
            Diagonals::Equal => Metric::Square,
            Diagonals::Alternate => Metric::Alternating,
        }
    }

    fn size(&self, one: &Person) -> u8 {
        TABLES.side(one.sheet.size)
    }

    fn dark_sight(&self, one: &Person) -> HalfCells {
        measures::length(one.darkvision().map_or(0, |range| range.get()))
    }

    fn threat(&self, reactor: &Person, actor: &Person, trigger: Trigger) -> Option<Threat> {
        let slips_by = || {
            let hand = if trigger == Trigger::Acting {
                Hand::of_attack(actor, &actor.arms())
            } else {
                Hand::default()
            };
            actor.can(Knack::NoProvoking, Scene::acting(self, Some(reactor), &hand))
        };
        if trigger == Trigger::Entering && !reactor.can(Knack::GuardsReach, Scene::default()) {
            return None;
        }
        self.opportunity(reactor, actor)
            .filter(|_| !(actor.may_have(Topics::knack(Knack::NoProvoking)) && slips_by()))
    }

    fn stepped(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        self.has_stepped(who, play)
    }

    fn passage(&self, one: &Person) -> Passage {
        self.passage_of(one)
    }

    fn own_light(&self, one: &Person) -> HalfCells {
        Self::SCALE.length(one.sense(Stat::Light, Scene::default()))
    }

    fn react(&mut self, reactor: &Who, actor: &Who, _: Trigger, play: &mut Play<'_>) -> Done {
        self.take_opportunity(reactor, actor, play)
    }

    fn can_go_on(&self, one: &Person) -> bool {
        one.sheet.status == Status::Up && self.speed(one) > 0
    }

    fn is_prone(&self, one: &Person) -> bool {
        one.has(PRONE)
    }

    fn zones(&self, felt_by: Option<&Person>) -> Vec<Zone> {
        self.zones_on_the_map(felt_by)
    }

    fn hide_zones(&mut self, cells: Rectangle, hidden: bool) -> Done<Vec<Zone>> {
        self.hide_traps(cells, hidden)
    }

    fn meets(&mut self, who: &Who, feature: &Feature, play: &mut Play<'_>) -> Done {
        self.suffer(who, feature, play)
    }

    fn gaits(&self, _: &Person) -> Vec<&'static str> {
        Gait::VARIANTS.iter().map(Into::into).collect()
    }

    fn move_command(&self, who: &Who, cell: Cell, gait: &str) -> Option<Box<dyn Runs<Self>>> {
        let gait = Some(Gait::named(gait)?).filter(|gait| *gait != Gait::default());
        Some(Box::new(MoveTo { cell, gait, by: Some(who.clone()) }))
    }

    fn bands(&self, one: &Person, gait: &str) -> Vec<Band> {
        Gait::named(gait).map(|gait| self.bands_of(one, gait)).unwrap_or_default()
    }

    fn course(&self, gait: &str) -> Course {
        if Gait::named(gait) == Some(Gait::Sprint) { Course::Straight } else { Course::Any }
    }

    fn attack_range(&self, one: &Person) -> Option<HalfCells> {
        let range = one.kept_arms().range;
        Some(range.map_or(HalfCells::UNLIMITED, |range| measures::length(range.normal.get())))
    }

    fn aims(&self, one: &Person) -> Vec<AimChoice> {
        let (favourite, features) = (self.favourite_cantrip(one), self.feature_aims(one));
        let first = features.iter().find(|aim| Some(&aim.name) == favourite.as_ref()).cloned();
        let all = first.into_iter().chain(aims::choices(one)).chain(features);
        all.unique_by(|aim| (aim.name.clone(), aim.is_area)).collect()
    }

    fn quick_odds<'g>(&'g self, aim: &'g AimChoice, one: &'g Person) -> Option<QuickOdds<'g, Sheet>> {
        self.chances_of(aim, one)
    }
}
