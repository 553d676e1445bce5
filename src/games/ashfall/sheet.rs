//! A character's sheet, and the standing numbers that follow from it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use super::activities::{Labour, Strain};
use super::advancement::{Boon, Level, Spent, Xp};
use super::ammunition::Gun;
use super::attributes::{Attribute, Rank, Scope, Score, Skill};
use super::bonus::Bonus;
use super::book::creatures::Profile;
use super::book::effect::{Feature, Stat, Topics};
use super::building::{Investment, Purchase};
use super::combat::{Actions, Effort, Reaction};
use super::conditions::Effect;
use super::derived::Derived;
use super::encounter::{StatBlock, Threat};
use super::exploration::{Exhaustion, GameTime};
use super::features::{DV, Live, Scene};
use super::gear::{Credits, Humanity, Item, Kind};
use super::harm::{Bleeds, DamageType, Hp, Marks};
use super::measures::{Feet, Size};
use super::powers::Power;
use super::tables::TABLES;
use crate::engine::fight::Status;
use crate::engine::text::capital;
use crate::engine::{
    Basis, Bounded, Character, Id, Inventory, Label, Memo, Name, NoWords, SmallMap, Sum, SumTerms, recorded,
    words,
};

pub type Person = Character<Sheet>;
pub type Small = Bounded<0, 99>;
pub type MaxHp = Bounded<1, 9999>;

words! {
    #[derive(Default)]
    pub enum Chassis {
        Heavy,
        Striker,
        Specialist,
        Adept,
        #[default]
        Survivor,
    }
}

words! {
    #[derive(Default)]
    pub enum Species {
        #[default]
        Human,
        AlteredHuman,
        Synthetic,
        Xylar,
        Kromath,
        NeoBestial,
        AlienHybrid,
    }
}

recorded! {
    #[derive(Default)]
    pub struct Sheet {
        pub chassis: Chassis,
        pub species: Species,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub subtype: Option<Name>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub background: Option<Name>,
        #[serde(default)]
        pub size: Size,
        pub level: Level,
        pub xp: Xp,
        pub scores: BTreeMap<Attribute, Score>,
        pub skills: BTreeMap<Skill, Rank>,
        pub boon: Option<Boon>,
        pub cp_spent: Spent,
        /// How many of the free attribute points and skills are used.
        pub raises_taken: Small,
        pub skills_taken: Small,
        /// In the order first bought into.
        pub trees: Vec<Investment>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub purchases: Vec<Purchase>,
        pub powers: SmallMap<Name, Power>,
        /// What they have from the book or a pack.
        #[serde(default, skip_serializing_if = "SmallMap::is_empty")]
        pub features: SmallMap<Name, Feature>,
        #[serde(default, skip_serializing_if = "Live::is_empty")]
        pub live: Live,
        pub casting: Option<Attribute>,
        pub humanity: Humanity,

        pub credits: Credits,
        pub pack: Inventory<Item>,
        /// What is in hand, worn or installed.
        pub equipped: Vec<Name>,
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        pub guns: BTreeMap<Name, Gun>,
        /// The campaign's `rule book`, for the figures that are worked out from a sheet alone.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub by_the_book: bool,

        /// A stat block's figures stand in for those that the rules would work out.
        pub threat: Option<Threat>,
        pub given_hp: Option<MaxHp>,
        pub given_dv: Option<Small>,
        pub natural: Option<StatBlock>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub profile: Option<Arc<Profile>>,
        #[serde(default)]
        pub given_speed: Option<Feet>,
        #[serde(default)]
        pub given_reach: Option<Feet>,
        #[serde(default)]
        pub darkvision: Option<Feet>,

        pub hp: Hp,
        pub temp_hp: Hp,
        pub status: Status,
        pub successes: Marks,
        pub failures: Marks,
        /// Wounds that bleed besides the first.
        pub more_bleeds: Bleeds,
        pub reduction: Small,
        pub resists: Vec<DamageType>,
        pub vulnerable: Vec<DamageType>,
        pub exhaustion: Exhaustion,
        pub stims: Vec<GameTime>,
        /// When the last short rest began.
        pub rested: Option<GameTime>,
        pub wakes: Option<GameTime>,
        pub project: Option<Name>,
        #[serde(default, skip_serializing_if = "Labour::is_empty")]
        pub labour: Labour,
        #[serde(default, skip_serializing_if = "Strain::is_empty")]
        pub strain: Strain,

        pub actions: Actions,
        pub reaction: Reaction,
        pub attacks_made: Small,
        pub aiming: bool,
        #[serde(default)]
        pub dodging: bool,
        /// What their actions have gone on this turn, while they are Dazed.
        #[serde(default)]
        pub effort: Option<Effort>,
        #[serde(default)]
        pub afraid_of: Option<Id>,
        /// The bonus of the latest d20 roll, for `why`.
        pub latest: Option<Bonus>,
    }
    memo derived: Memo<Derived>;
}

/// A word as the label of a term.
pub struct Capital<T>(pub T);

impl<T: Display> Label for Capital<T> {
    fn written(self) -> Cow<'static, str> {
        capital(self.0).into()
    }
}

impl Sheet {
    pub const USUAL_SCORE: Score = Score::new(10);

    pub fn score(&self, attribute: Attribute) -> Score {
        self.scores.get(&attribute).copied().unwrap_or(Self::USUAL_SCORE)
    }

    /// With what powered armour or an augment adds.
    pub fn geared_score(&self, attribute: Attribute) -> i32 {
        let gear = self.worn().filter_map(|(_, item)| item.might.map(Small::get));
        let raised = self.live.raised.get(&attribute).map_or(0, |it| it.get());
        self.score(attribute).get() + raised + if attribute == Attribute::Might { gear.sum() } else { 0 }
    }

    /// Without a Boon, which a roll counts by itself.
    pub fn mortal_modifier(&self, attribute: Attribute) -> i32 {
        (self.geared_score(attribute) - 10).div_euclid(2)
    }

    pub fn modifier(&self, attribute: Attribute) -> i32 {
        self.mortal_modifier(attribute) + i32::from(self.boon == Some(Boon::of(attribute)))
    }

    /// The first, among equals.
    pub fn best_of(&self, attributes: &[Attribute]) -> Attribute {
        attributes.iter().copied().min_by_key(|one| -self.modifier(*one)).unwrap_or(Attribute::Might)
    }

    pub fn level_proficiency(&self) -> i32 {
        2 + (self.level.get() - 1) / 4
    }

    pub fn proficiency(&self) -> i32 {
        self.proficiency_sum::<NoWords>().total()
    }

    pub fn proficiency_sum<T: SumTerms>(&self) -> Sum<T> {
        let boon = self.boon == Some(Boon::Proficiency);
        Sum::starting(self.level_proficiency(), "level", Basis::Book, "+2, and 1 more every four levels")
            .plus(boon.into(), "Boon", Basis::Book, "the Mythic Boon")
    }

    /// The bonuses of features and spells that bear on any of these.
    pub fn features(&self, scopes: &[Scope]) -> impl Iterator<Item = (&Name, i32)> {
        let bears = |power: &Power| power.to.is_some_and(|to| scopes.contains(&to));
        self.powers
            .iter()
            .filter(move |(_, power)| bears(power))
            .map(|(name, power)| (name, power.bonus.get()))
    }

    /// Adds the features and gear that bear on a number that is not a d20 roll.
    pub fn with_extras<T: SumTerms>(&self, sum: Sum<T>, scope: Scope) -> Sum<T> {
        let scopes = [scope];
        let extras = self.features(&scopes).chain(self.tools(&scopes));
        extras.fold(sum, |sum, (name, bonus)| sum.plus(bonus, name, Basis::House, "on the sheet"))
    }

    fn healthy_hp<T: SumTerms>(&self) -> Sum<T> {
        if let Some(given) = self.given_hp {
            return Sum::starting(given.get(), "given", Basis::House, "set by the GM or a stat block");
        }
        let (chassis, level) = (TABLES.chassis(self.chassis), self.level.get());
        Sum::starting(chassis.first_hp, Capital(self.chassis), Basis::Book, "the chassis at level 1")
            .plus(chassis.level_hp * (level - 1), "levels", Basis::Book, "its fixed HP for each later level")
            .plus(self.modifier(Attribute::Endurance) * level, "Endurance", Basis::Book, "for each level")
            .at_least(level, "minimum", Basis::Book, "each level gives at least 1")
    }

    fn unhindered_dv<T: SumTerms>(&self) -> Sum<T> {
        if let Some(given) = self.given_dv {
            return Sum::starting(given.get(), "given", Basis::House, "set by the GM or a stat block");
        }
        let agility = Sum::<T>::starting(10, "base", Basis::Book, "every DV starts from 10")
            .plus(self.modifier(Attribute::Agility), "Agility", Basis::Book, "its modifier")
            .at_most(10 + self.agility_in_dv(), "bulk", Basis::Book, "armour limits the Agility that counts");
        let worn = self.worn().fold(agility, |sum, (name, item)| {
            sum.plus(item.dv.get(), name, Basis::Book, "armour and a shield add their DV")
        });
        let worn = self.with_augments_capped(worn);
        let hide =
            worn.plus(TABLES.species(self.species).dv, Capital(self.species), Basis::Book, "the species");
        self.with_extras(hide, Scope::Dv)
    }

    pub fn armor(&self) -> Option<Kind> {
        self.worn().map(|(_, item)| item.kind).find(|kind| kind.is_armor())
    }

    fn agility_in_dv(&self) -> i32 {
        let limit = self.armor().and_then(|kind| TABLES.armor.get(&kind)).map_or(i32::MAX, |row| row.agility);
        self.modifier(Attribute::Agility).min(limit)
    }
}

impl Person {
    pub fn max_hp(&self) -> i32 {
        *self.kept(|it| &it.max_hp, || self.max_hp_sum::<NoWords>().total())
    }

    pub fn max_hp_sum<T: SumTerms>(&self) -> Sum<T> {
        let healthy = self.with_bonuses(self.sheet.healthy_hp::<T>(), Stat::MaxHp, Scene::default());
        let healthy = healthy.at_least(1, "minimum", Basis::Ruling, "max HP stop at 1");
        let shares = self.effects().filter_map(|(_, effect)| match effect {
            Effect::HpLost(percent) => Some(*percent),
            _ => None,
        });
        let lost = healthy.total() * shares.max().unwrap_or(0) / 100;
        let tired = healthy.plus(-lost, "Exhaustion", Basis::Book, "a quarter for each level from 3");
        let lost = tired.total() * self.sheet.strain.hp_lost() / 100;
        tired.plus(-lost, "Irradiated", Basis::Book, "10%, 25% or 50%, from level 2")
    }

    pub fn dv(&self) -> i32 {
        *self.kept(|it| &it.dv, || self.dv_sum::<NoWords>(Scene::default()).total())
    }

    pub fn dv_in(&self, scene: Scene<'_>) -> i32 {
        if self.may_have(Topics::stat(DV)) { self.dv_sum::<NoWords>(scene).total() } else { self.dv() }
    }

    pub fn dv_sum<T: SumTerms>(&self, scene: Scene<'_>) -> Sum<T> {
        let mut dv = self.dv_with_features(self.sheet.unhindered_dv::<T>(), scene);
        if let Some(cause) = self.cause_of(&Effect::NoAgility) {
            dv = dv.plus(-self.sheet.agility_in_dv().max(0), cause, Basis::Book, "no Agility in DV");
        }
        let dv = self.effects().fold(dv, |dv, (cause, effect)| match effect {
            Effect::Penalty(Scope::Dv, amount) => dv.plus(-amount, cause, Basis::Book, "a condition"),
            _ => dv,
        });
        self.dv_with_floor(dv, scene)
    }
}
