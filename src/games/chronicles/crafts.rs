//! Crafting, alchemy, and the processing of spices.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use super::Chronicles;
use super::commands::Craft;
use super::items::{Item, Kind, Kit};
use super::magic::{Lift, School};
use super::stats::Stat;
use crate::engine::text::{capital, find};
use crate::engine::{Bounded, Carrying, Done, Name, Play, asset, rule, tell};

pub type Batches = Bounded<1, 99>;

const SPICE_STACK: i32 = 5;

static CRAFTS: LazyLock<Crafts> =
    LazyLock::new(|| asset::built_in(include_str!("../../../assets/chronicles/crafts.ron")));

pub static RECIPES: LazyLock<Vec<Recipe>> =
    LazyLock::new(|| spice_recipes().chain(CRAFTS.recipes.iter().cloned()).collect());

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Crafts {
    spices: BTreeMap<School, Name>,
    powder: Lift,
    oil: Lift,
    recipes: Vec<Recipe>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub makes: Name,
    pub count: i32,
    pub from: BTreeMap<Name, i32>,
    pub needs: Option<(Stat, i32)>,
    /// Seeds grow only where this Potential is natural.
    pub soil: Option<School>,
}

fn spice(plant: &Name, form: &str) -> Name {
    Name::ours(format!("{plant}-{form}"))
}

pub fn spice_items() -> impl Iterator<Item = (Name, Item)> {
    let sugar = Lift { up_to: (CRAFTS.oil.up_to.get() + 1).into(), ..CRAFTS.oil };
    CRAFTS.spices.iter().flat_map(move |(&school, plant)| {
        let usable = |lift| Item::of(Kind::Spice { school, lift });
        let raw = |what: &str| Item {
            about: format!("{} spice, to be {what}", capital(school)).as_str().into(),
            ..Item::of(Kind::Goods)
        };
        let forms = [
            ("plant", raw("processed")),
            ("seeds", raw("replanted")),
            ("powder", usable(CRAFTS.powder)),
            ("oil", usable(CRAFTS.oil)),
            ("sugar", usable(sugar)),
        ];
        forms.map(|(form, item)| {
            (spice(plant, form), Item { pack: Some(Kit::Spices), stack: SPICE_STACK.into(), ..item })
        })
    })
}

fn spice_recipes() -> impl Iterator<Item = Recipe> {
    const STEPS: [(i32, &str, i32, &str); 5] = [
        (1, "plant", 2, "powder"),
        (1, "plant", 1, "oil"),
        (2, "oil", 1, "sugar"),
        (1, "plant", 2, "seeds"),
        (1, "seeds", 1, "plant"),
    ];
    CRAFTS.spices.iter().cartesian_product(STEPS).map(|((school, plant), (used, from, count, makes))| {
        Recipe {
            makes: spice(plant, makes),
            count,
            from: [(spice(plant, from), used)].into(),
            needs: None,
            soil: (from == "seeds").then_some(*school),
        }
    })
}

impl Recipe {
    pub fn describe(&self) -> String {
        let from = self.from.iter().map(|(name, count)| format!("{count} {name}")).join(", ");
        let needs = self.needs.map(|(stat, level)| format!("; {stat} {level}")).unwrap_or_default();
        format!("{} from {from}{needs}", self.count)
    }
}

impl Chronicles {
    pub(super) fn craft(&mut self, Craft { name: who, item, batches }: &Craft, play: &mut Play<'_>) -> Done {
        let recipe = find(item, "recipe", RECIPES.iter().map(|recipe| (&recipe.makes, recipe)))?;
        let (makes, batches) = (&recipe.makes, batches.unwrap_or_default().get());
        rule!(play, !self.is_timed(who.id), "There is no time to make {makes} in a fight.");
        if let Some((stat, level)) = recipe.needs {
            let has = self.sheet(who)?.stat(stat);
            rule!(play, has >= level, "{makes} needs {stat} {level}, and {who} has {has}.");
        }
        if let Some(school) = recipe.soil {
            let natural = self.pool(school).natural.get();
            rule!(play, natural > 0, "{makes} grows only where there is {} Potential.", capital(school));
        }
        for (name, each) in &recipe.from {
            let (needed, held) = (each * batches, self.sheet(who)?.pack.count(name));
            rule!(play, held >= needed, "That takes {needed} {name}, and {who} has {held}.");
            self.use_up(who, name, needed, play)?;
        }
        let (name, item) = self.item(self.sheet(who)?, makes.as_str())?;
        self.sheet_mut(who)?.pack.give(&name, &item, recipe.count * batches);
        tell!(play, who, Result, Good, "makes {count} {name}", count = recipe.count * batches, name);
        self.check_load(who, play)
    }
}
