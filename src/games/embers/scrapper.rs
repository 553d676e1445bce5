//! The sheet: a scrapper's ratings, wounds and luck, or a foe's DC and hits.

use std::sync::{Arc, LazyLock};

use strum::VariantArray;

use super::camp::Hours;
use super::check::{Dc, Latest};
use super::combat::{Harm, MaxHits};
use super::luck::{Session, Steps};
use super::points::Xp;
use super::supplies::Supply;
use super::tables::{Figure, TABLES};
use crate::engine::{Basis, Bounded, Character, Gauge, Inventory, Name, SmallMap, Sum, recorded, words};

pub type Points = Bounded<0, 5>;
pub type Owed = Bounded<0, 99>;

words! {
    /// The stats that pay for hits.
    pub enum Physical {
        Strength,
        Dexterity,
        Stamina,
    }
}

impl Physical {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::VARIANTS.iter().copied()
    }

    pub fn name(self) -> &'static Name {
        static NAMES: LazyLock<Vec<Name>> = LazyLock::new(|| Physical::all().map(Name::ours).collect());
        &NAMES[self as usize]
    }

    pub fn named(name: &Name) -> Option<Self> {
        Self::all().find(|stat| stat.name() == name)
    }
}

words! {
    /// Nobody is ever down or dying in this game.
    pub enum UpOrDead {
        Up,
        Dead,
    }
}

recorded! {
    #[derive(Default)]
    pub struct Sheet {
        /// Stats and skills, before wounds.
        pub ratings: Arc<SmallMap<Name, Points>>,
        /// One for each point lost.
        pub wounds: Vec<Physical>,
        /// Hits for which the player has yet to pick a stat.
        pub owed: Owed,
        pub latest: Latest,
        /// The campaign's count of rolls when they last made one.
        pub acted_at: Option<u32>,
        pub luck_spent_in: Option<Session>,
        /// Oldest first.
        pub debts: Vec<Steps>,
        pub xp: Xp,
        /// Left over from creation.
        pub stat_points: Figure,
        pub skill_points: Figure,
        pub pack: Inventory<Supply>,
        pub in_hand: Option<Name>,
        pub dc: Dc,
        pub max_hits: MaxHits,
        /// Every hit dealt to a foe, even past its last, so that one can be taken back exactly.
        pub harm: Harm,
        /// A foe that is abroad only under the moon.
        pub horror: bool,
        /// Since their last meal, while time is kept.
        #[serde(default, skip_serializing_if = "is_fed")]
        pub unfed: Hours,
    }
}

fn is_fed(unfed: &Hours) -> bool {
    *unfed == Hours::MIN
}

impl Sheet {
    pub fn full(&self, name: &Name) -> i32 {
        let rated = self.ratings.get(name).map(|points| points.get());
        rated.filter(|points| *points > 0).unwrap_or_else(|| TABLES.least(name))
    }

    pub fn rate(&mut self, name: &Name, points: Points) {
        Arc::make_mut(&mut self.ratings).insert(name.clone(), points);
    }

    pub fn lost(&self, stat: Physical) -> i32 {
        self.wounds.iter().filter(|wound| **wound == stat).count() as i32
    }

    pub fn left(&self, stat: Physical) -> i32 {
        (self.full(stat.name()) - self.lost(stat)).max(0)
    }

    pub fn now(&self, name: &Name) -> i32 {
        Physical::named(name).map_or_else(|| self.full(name), |stat| self.left(stat))
    }

    /// Wounds are added or taken away to suit, and the full rating rises if it must.
    pub fn set_left(&mut self, stat: Physical, left: i32) {
        let full = self.full(stat.name()).max(left);
        self.rate(stat.name(), full.into());
        self.wounds.retain(|wound| *wound != stat);
        self.wounds.extend((left..full).map(|_| stat));
    }

    /// The stats that can lose a point without killing.
    pub fn safe_stats(&self) -> impl Iterator<Item = Physical> {
        Physical::all().filter(|stat| self.left(*stat) > 1)
    }

    /// The stat that stands at 0, in someone who has died.
    pub fn fatal_stat(&self) -> Option<Physical> {
        Physical::all().find(|stat| self.wounds.contains(stat) && self.left(*stat) == 0)
    }

    pub fn survivable_hits(&self) -> Sum {
        const RULE: &str = "a hit costs a point of a physical stat";
        let left = |stat| self.left(stat);
        Sum::of(left(Physical::Strength), "strength", Basis::Book, RULE)
            .plus(left(Physical::Dexterity), "dexterity", Basis::Book, RULE)
            .plus(left(Physical::Stamina), "stamina", Basis::Book, RULE)
            .plus(-3, "kept", Basis::Ruling, "death comes only when all three are at 1")
            .at_least(0, "dead", Basis::Book, "a physical stat at 0 is death")
    }

    pub fn hits_left(&self) -> i32 {
        (self.max_hits.get() - self.harm.get()).max(0)
    }
}

pub fn is_alive(character: &Character<Sheet>) -> bool {
    if character.npc { character.sheet.hits_left() > 0 } else { character.sheet.fatal_stat().is_none() }
}

/// A living player's character who is at the table.
pub fn is_scrapping(character: &Character<Sheet>) -> bool {
    !character.npc && !character.benched && is_alive(character)
}

/// The hits that it would take to kill them, now and when unhurt.
pub fn life(character: &Character<Sheet>) -> Gauge {
    let sheet = &character.sheet;
    if character.npc {
        return Gauge { now: sheet.hits_left(), most: sheet.max_hits.get() };
    }
    let now = if is_alive(character) { sheet.survivable_hits().total() + 1 } else { 0 };
    Gauge { now, most: Physical::all().map(|stat| sheet.full(stat.name()) - 1).sum::<i32>() + 1 }
}
