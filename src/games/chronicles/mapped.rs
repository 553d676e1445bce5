//! What the battle map means in this game.

use super::Chronicles;
use super::commands::MoveTo;
use super::conditions::{BURNING, ENTANGLED, LYING};
use super::movement::Gait;
use super::quick_odds::Intended;
use super::sheet::Adventurer;
use super::tables::TABLES;
use crate::engine::fight::Status;
use crate::engine::map::{
    AimChoice, Band, Course, Feature, FeatureKind, Mapped, Maps, QuickOdds, Scale, Threat, Trigger,
};
use crate::engine::{Character, Done, Play, Runs, Who};
use crate::geometry::{Cell, HalfCells, Metric};

type One = Character<Adventurer>;

/// So many metres, on the map.
pub fn length(metres: i32) -> HalfCells {
    Chronicles::SCALE.length(metres)
}

impl Mapped for Chronicles {
    const SCALE: Scale = Scale::ONE_METRE;
    const HAS_FACING: bool = true;

    fn maps(&self) -> &Maps {
        &self.maps
    }

    fn maps_mut(&mut self) -> &mut Maps {
        &mut self.maps
    }

    fn metric(&self) -> Metric {
        Metric::Straight
    }

    fn size(&self, one: &One) -> u8 {
        u8::try_from(one.sheet.size.get()).unwrap_or(1)
    }

    fn own_light(&self, one: &One) -> HalfCells {
        match one.sheet.torch {
            true => length(TABLES.map.torch_light),
            false => length(if one.has(BURNING) { TABLES.map.burning_light } else { 0 }),
        }
    }

    fn put_out_light(&mut self, who: &Who) -> Done {
        self.sheet_mut(who).map(|sheet| sheet.torch = false)
    }

    fn threat(&self, reactor: &One, actor: &One, trigger: Trigger) -> Option<Threat> {
        let (plan, strike) = self.prepared_for(reactor, actor).filter(|_| trigger == Trigger::Entering)?;
        let name = format!("prepared {}", plan.title());
        Some(Threat { name: name.into(), reach: length(strike.reach.get()), automatic: true })
    }

    fn react(&mut self, reactor: &Who, actor: &Who, _: Trigger, play: &mut Play<'_>) -> Done {
        self.set_off(reactor, actor, play)
    }

    fn can_go_on(&self, one: &One) -> bool {
        one.sheet.status() == Status::Up && !one.has(ENTANGLED)
    }

    fn is_prone(&self, one: &One) -> bool {
        one.has(LYING)
    }

    fn stepped(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        self.look_about(who, play)?;
        self.steal_a_step(who, play)
    }

    fn meets(&mut self, who: &Who, feature: &Feature, play: &mut Play<'_>) -> Done {
        match feature.kind {
            FeatureKind::Trap => self.spring_trap(who, feature, play),
            FeatureKind::Fire => self.enter_fire(who, feature, play),
            FeatureKind::Light | FeatureKind::Note | FeatureKind::Charge => Ok(()),
        }
    }

    fn gaits(&self, one: &One) -> Vec<&'static str> {
        Gait::open_to(one).map(Into::into).collect()
    }

    fn move_command(&self, who: &Who, to: Cell, gait: &str) -> Option<Box<dyn Runs<Self>>> {
        Some(Box::new(MoveTo { cell: to, gait: Some(Gait::called(gait)?), by: Some(who.clone()) }))
    }

    fn bands(&self, one: &One, gait: &str) -> Vec<Band> {
        let Some(gait) = Gait::called(gait) else { return Vec::new() };
        let stride = one.sheet.stride(gait).halves;
        let band = |ap| Band { price: format!("{ap} AP"), up_to: HalfCells(stride * ap) };
        (1..=self.strides_left(one, gait)).map(band).collect()
    }

    fn course(&self, gait: &str) -> Course {
        if Gait::called(gait) == Some(Gait::Jump) { Course::Leap(TABLES.map.jump_rise) } else { Course::Any }
    }

    fn attack_range(&self, one: &One) -> Option<HalfCells> {
        Some(length(self.spell_range(&one.sheet).unwrap_or_else(|| one.sheet.weapon_range())))
    }

    fn aims(&self, one: &One) -> Vec<AimChoice> {
        self.all_aims(one)
    }

    fn quick_odds<'g>(&'g self, aim: &'g AimChoice, one: &'g One) -> Option<QuickOdds<'g, Adventurer>> {
        let blow = Intended::of(self, aim, one)?;
        Some(Box::new(move |target, bearing| blow.odds_against(target, bearing)))
    }
}
