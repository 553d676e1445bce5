//! Names and figures from `assets/embers/tables.ron`, and a campaign's own house rules over them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::camp::Span;
use super::check::Dc;
use super::combat::MaxHits;
use super::ratings::{Rating, RatingKind};
use super::scrapping::Tier;
use super::supplies::Supply;
use crate::engine::{Bounded, Name, Verdict, asset, recorded};

pub static TABLES: LazyLock<Tables> =
    LazyLock::new(|| asset::built_in(include_str!("../../../assets/embers/tables.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub ratings: Vec<Rating>,
    pub weapon_skills: Vec<Name>,
    pub unarmed_skill: Name,
    pub scrapping_skill: Name,
    pub fleeing_skill: Name,
    pub time: Time,
    pub house: House,
    ladder: [Rung; 5],
    pub foe_hits: MaxHits,
    areas: [Area; 3],
    pub ration: Name,
    pub supplies: BTreeMap<Name, Supply>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Time {
    pub dark: Span,
    pub night: Span,
    pub rest: Span,
    pub meal: Span,
    pub worst_hunger: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rung {
    pub taken: i32,
    pub dealt: i32,
    pub found: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    pub name: Name,
    pub dc: Dc,
    pub hours: Span,
    pub poor_find: Name,
    pub danger: String,
    pub horrors: Vec<Name>,
}

impl Tables {
    pub fn stats(&self) -> impl Iterator<Item = &Rating> {
        self.ratings.iter().filter(|rating| rating.is_stat())
    }

    pub fn skills(&self) -> impl Iterator<Item = &Rating> {
        self.ratings.iter().filter(|rating| !rating.is_stat())
    }

    pub fn rating(&self, name: &Name) -> Option<&Rating> {
        self.ratings.iter().find(|rating| rating.name == *name)
    }

    /// The stat that a skill is usually rolled with. A stat has none.
    pub fn usual_stat(&self, name: &Name) -> Option<&Name> {
        self.ratings.iter().find_map(|rating| match &rating.kind {
            RatingKind::Skill(stat) if rating.name == *name => Some(stat),
            _ => None,
        })
    }

    /// Where a rating starts: 1 for a stat and 0 for a skill.
    pub fn least(&self, name: &Name) -> i32 {
        self.usual_stat(name).is_none().into()
    }

    pub fn rung(&self, outcome: Verdict) -> &Rung {
        &self.ladder[outcome as usize]
    }

    pub fn area(&self, tier: Tier) -> &Area {
        &self.areas[tier.count() as usize - 1]
    }
}

pub type Figure = Bounded<0, 99>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct House {
    pub dc: Dc,
    pub stat_points: Figure,
    pub skill_points: Figure,
    pub starting_cap: Bounded<1, 5>,
    pub stat_price: Figure,
    pub skill_price: Figure,
    pub rest_points: Figure,
}

recorded! {
    /// What the GM has changed with `rule`. A figure that is absent is the built-in one.
    #[derive(Default)]
    pub struct HouseRules {
        pub dc: Option<Dc>,
        pub stat_points: Option<Figure>,
        pub skill_points: Option<Figure>,
        pub starting_cap: Option<Bounded<1, 5>>,
        pub stat_price: Option<Figure>,
        pub skill_price: Option<Figure>,
        pub rest_points: Option<Figure>,
        pub partial_hurts: bool,
        pub hunger: bool,
    }
}

/// The house figure in force: `house!(game, stat_price)`.
macro_rules! house {
    ($game:expr, $figure:ident) => {
        $game.house.$figure.unwrap_or($crate::games::embers::tables::TABLES.house.$figure)
    };
}
pub(super) use house;
