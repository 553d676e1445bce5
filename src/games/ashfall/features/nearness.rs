//! Who is near whom, on a map and without one.

use crate::engine::fight::{Fighting, Status};
use crate::engine::map::{self, Mapped};
use crate::engine::{Reorder, Who};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::arms::Arms;
use crate::games::ashfall::book::effect::{Area, Whom};
use crate::games::ashfall::commands::Position;
use crate::games::ashfall::conditions::Effect;
use crate::games::ashfall::measures;
use crate::games::ashfall::position::Gap;
use crate::games::ashfall::sheet::Person;
use crate::geometry::{Cell, Footprint, Template};

/// With no map, those in a fight are this many feet apart unless they are in one melee.
const APART: i32 = 30;

impl Whom {
    pub(super) fn admits(self, user: &Person, other: &Person) -> bool {
        let (is_me, is_ally) = (user.id == other.id, || user.is_a_foe() == other.is_a_foe());
        match self {
            Self::Me | Self::Thing => is_me,
            Self::Allies => !is_me && is_ally(),
            Self::Party => is_ally(),
            Self::Enemies => !is_ally(),
            Self::Others => !is_me,
            Self::Anyone => true,
            Self::Summons => other.is_summoned_by(user.id),
        }
    }
}

impl Area {
    pub(super) fn template(self, from: Footprint, toward: Cell) -> Template {
        let length = |feet: u16| measures::length(feet.into());
        match self {
            Self::Around(feet) => Template::Burst { centre: from, radius: length(feet) },
            Self::Burst(feet) => Template::Burst { centre: toward.into(), radius: length(feet) },
            Self::Cone(feet) => Template::Cone { from, toward, length: length(feet) },
            Self::Line(feet) => Template::Line { from, toward, length: length(feet), width: 1 },
            Self::Swath(feet, width) => {
                Template::Line { from, toward, length: length(feet), width: (width / 5).clamp(1, 99) }
            }
            Self::Cube(feet) => Template::Cube { centre: toward, side: (feet / 5).max(1) },
        }
    }
}

impl Ashfall {
    pub(super) fn places(&self, one: &Person, other: &Person) -> Option<(Footprint, Footprint)> {
        let map = self.maps.current()?;
        Some((map.footprint_of(self, one)?, map.footprint_of(self, other)?))
    }

    pub(super) fn is_within(&self, one: &Person, other: &Person, feet: i32) -> bool {
        if let Some((here, there)) = self.places(one, other) {
            return self.metric().within(here, there, measures::length(feet));
        }
        let (mine, theirs) = (one.sheet.live.engaged, other.sheet.live.engaged);
        match (self.is_fighting(one.id), self.is_fighting(other.id)) {
            _ if one.id == other.id => true,
            (true, true) => {
                feet >= APART
                    || mine == Some(other.id)
                    || theirs == Some(one.id)
                    || mine.is_some() && mine == theirs
            }
            (false, false) => one.npc == other.npc && !one.benched && !other.benched,
            _ => false,
        }
    }

    /// The living within so many feet of `centre`.
    pub(super) fn all_near(
        &self,
        centre: &Person,
        feet: i32,
        user: &Person,
        whom: Whom,
    ) -> impl Iterator<Item = &Person> {
        self.all_open_to(user, whom).filter(move |one| self.is_within(centre, one, feet))
    }

    /// The same at any distance.
    pub(super) fn all_open_to(&self, user: &Person, whom: Whom) -> impl Iterator<Item = &Person> {
        self.roster.iter().filter(move |one| {
            one.sheet.status != Status::Dead && whom.admits(user, one) && !user.is_cut_off_from(one)
        })
    }

    /// The same, with the hidden last.
    pub(super) fn near(&self, centre: &Person, feet: i32, user: &Person, whom: Whom) -> Vec<Who> {
        let mut all: Vec<_> = self.all_near(centre, feet, user, whom).map(Person::who).collect();
        all.order_by(|who| who.hidden);
        all
    }

    pub(super) fn has_ally_near(&self, one: &Person, other: &Person, feet: i32) -> bool {
        self.roster.iter().any(|ally| {
            Whom::Allies.admits(one, ally)
                && ally.id != other.id
                && ally.sheet.status == Status::Up
                && !ally.hidden
                && ally.cause_of(&Effect::NoActions).is_none()
                && self.is_within(ally, other, feet)
        })
    }

    pub(super) fn can_strike(&self, one: &Person, target: &Person, arms: &Arms) -> bool {
        let gap = Gap::of(Position::default(), map::bearing(self, one.id, target.id).as_ref());
        one.id != target.id
            && target.sheet.status != Status::Dead
            && gap.bar(&"", "", arms.range).is_none()
            && one.bar_to_harming(target).is_none()
            && one.sheet.bar_to_firing(&arms.name, 1).is_none()
    }

    /// Whom they would attack unless told: the nearest enemy in reach, and of those the worst hurt.
    pub fn likely_enemy(&self, one: &Person, arms: Option<&Arms>) -> Option<&Person> {
        let enemies = self.roster.iter().filter(|other| {
            Whom::Enemies.admits(one, other)
                && other.sheet.status == Status::Up
                && !other.hidden
                && self.is_fighting(other.id) == self.is_fighting(one.id)
                && arms.is_none_or(|arms| self.can_strike(one, other, arms))
        });
        enemies.min_by_key(|other| {
            let distance = self.places(one, other).map(|(here, there)| self.metric().distance(here, there));
            (!self.is_within(one, other, 5), distance, other.sheet.hp)
        })
    }
}
