//! What the battle map means in this game.

use strum::VariantArray;

use super::commands::MoveTo;
use super::measures::{self, Diagonals};
use super::movement::Gait;
use super::sheet::Person;
use super::tables::TABLES;
use super::{Ashfall, aims};
use crate::engine::fight::Status;
use crate::engine::map::{AimChoice, Band, Bearing, Feature, Mapped, Maps, Scale, Threat, Trigger};
use crate::engine::{Done, Odds, Play, Runs, Value, Who};
use crate::geometry::{Cell, HalfCells, Metric};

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
        measures::length(one.sheet.darkvision.map_or(0, |range| range.get()))
    }

    fn threat(&self, reactor: &Person, actor: &Person, trigger: Trigger) -> Option<Threat> {
        self.opportunity(reactor, actor).filter(|_| trigger != Trigger::Entering)
    }

    fn react(&mut self, reactor: &Who, actor: &Who, _: Trigger, play: &mut Play<'_>) -> Done {
        self.take_opportunity(reactor, actor, play)
    }

    fn can_go_on(&self, one: &Person) -> bool {
        one.sheet.status == Status::Up && self.speed(one).total() > 0
    }

    fn meets(&mut self, who: &Who, feature: &Feature, play: &mut Play<'_>) -> Done {
        self.suffer(who, feature, play)
    }

    fn gaits(&self, _: &Person) -> Vec<&'static str> {
        Gait::VARIANTS.iter().map(Into::into).collect()
    }

    fn move_command(&self, who: &Who, cell: Cell, gait: &str) -> Option<Box<dyn Runs<Self>>> {
        let gait = Some(Gait::read(gait).ok()?).filter(|gait| *gait != Gait::default());
        Some(Box::new(MoveTo { cell, gait, by: Some(who.clone()) }))
    }

    fn bands(&self, one: &Person, gait: &str) -> Vec<Band> {
        Gait::read(gait).map(|gait| self.bands_of(one, gait)).unwrap_or_default()
    }

    fn attack_range(&self, one: &Person) -> Option<HalfCells> {
        let range = one.sheet.arms().range;
        Some(range.map_or(HalfCells::UNLIMITED, |range| measures::length(range.normal.get())))
    }

    fn aims(&self, one: &Person) -> Vec<AimChoice> {
        aims::choices(one)
    }

    fn quick_odds(
        &self,
        aim: &AimChoice,
        one: &Person,
        target: &Person,
        bearing: &Bearing,
    ) -> Option<Done<Odds>> {
        self.chance_of(aim, one, target, bearing).transpose()
    }
}
