//! The battle map is scenery here: only a blast has a radius.

use super::Orcs;
use super::commands::{Attack, Cast, Move};
use super::orc::{Attribute, Orc, Size, Subrace};
use super::tables::TABLES;
use crate::engine::fight;
use crate::engine::map::{self, AimChoice, Going, Mapped, Maps, Scale};
use crate::engine::{Character, Done, Draft, Name, Play, Sought, tell};
use crate::geometry::{HalfCells, Metric};

impl Orcs {
    /// The book has no figures for movement, so any distance is free.
    pub(super) fn walk(&mut self, Move { cell, by }: &Move, play: &mut Play<'_>) -> Done {
        let who = fight::actor(self, by.as_ref(), None, play)?;
        let way = map::route(self, &who, *cell, play)?;
        let (length, to) = (Self::SCALE.written(way.cost()), map::to_cell(self, &who, *cell, play));
        tell!(play, &who, Action, Plain, "moves {length}{to}", length, to);
        map::walk(self, &who, &way, Going::ON_FOOT, play)
    }
}

impl Mapped for Orcs {
    const SCALE: Scale = Scale::FIVE_FEET;

    fn maps(&self) -> &Maps {
        &self.maps
    }

    fn maps_mut(&mut self) -> &mut Maps {
        &mut self.maps
    }

    fn metric(&self) -> Metric {
        Metric::Square
    }

    fn size(&self, one: &Character<Orc>) -> u8 {
        if one.sheet.size() == Size::Large { 2 } else { 1 }
    }

    fn dark_sight(&self, one: &Character<Orc>) -> HalfCells {
        match one.sheet.subrace {
            Subrace::Gray => Self::SCALE.length(TABLES.gray_sight),
            _ => HalfCells::cells(1),
        }
    }

    fn aims(&self, one: &Character<Orc>) -> Vec<AimChoice> {
        let aim = |name, draft| AimChoice { name, note: String::new(), draft, is_area: false };
        let attack =
            |weapon| Draft::begun::<Attack>(|attack| (attack.weapon, attack.by) = (weapon, Some(one.who())));
        let armed = one
            .sheet
            .weapons()
            .map(|(piece, _)| aim(piece.name.clone(), attack(Some(Sought::new(&piece.name)))));
        let mut all: Vec<_> = armed.collect();
        all.dedup();
        if all.is_empty() {
            all.push(aim(TABLES.unarmed.0.clone(), attack(None)));
        }
        let fire = || aim(Name::ours("fire"), Draft::begun::<Cast>(|cast| cast.by = Some(one.who())));
        all.extend(one.sheet.base(Attribute::Arcane).map(|_| fire()));
        all
    }
}
