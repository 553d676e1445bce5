//! Crafting, alchemy, and the processing of spices.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use super::Chronicles;
use super::commands::{Craft, Equip, Exchange, Repair, Uncraft};
use super::items::{Item, Kind, Kit};
use super::potential::{Lift, School};
use super::stats::Stat;
use crate::engine::text::{capital, find};
use crate::engine::verbs::gear::Charge;
use crate::engine::{Bounded, Carrying, Done, Name, Play, Sought, Who, asset, refuse, rule, tell};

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
    /// What gear that has no recipe is taken to be made of.
    other_gear: BTreeMap<Name, i32>,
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
        self.check_light_to_work_by(who, play)?;
        if self.book && recipe.needs.is_some_and(|(stat, _)| stat == Stat::Crafting) {
            self.check_tools(who, play)?;
        }
        if let Some((stat, level)) = recipe.needs {
            let has = self.sheet(who)?.stat(stat);
            rule!(play, has >= level, "{makes} needs {stat} {level}, and {who} has {has}.");
        }
        if let Some(school) = recipe.soil {
            let natural = self.pool(school).natural.get();
            rule!(play, natural > 0, "{makes} grows only where there is {} Potential.", capital(school));
        }
        for (name, each) in &recipe.from {
            let (needed, held) = (each * batches, self.sheet(who)?.pack().count(name));
            rule!(play, held >= needed, "That takes {needed} {name}, and {who} has {held}.");
            self.use_up(who, name, needed, play)?;
        }
        let (name, item) = self.item(self.sheet(who)?, makes.as_str())?;
        self.sheet_mut(who)?.pack_mut().give(&name, &item, recipe.count * batches);
        tell!(play, who, Result, Good, "makes {count} {name}", count = recipe.count * batches, name);
        self.check_load(who, play)
    }

    fn check_tools(&self, who: &Who, play: &mut Play<'_>) -> Done {
        let has_tools = self.company(self.team_of(who.id)?).any(|one| one.sheet.has_kit(Kit::Crafting));
        rule!(play, has_tools, "That takes the tools of a crafting-pack, and nobody with {who} has one.");
        Ok(())
    }

    fn held_gear(&self, who: &Who, typed: &str) -> Done<(Name, Item)> {
        let held = self
            .sheet(who)?
            .pack()
            .iter()
            .filter(|(_, item, _)| item.kind.is_equipment() && !item.is_natural());
        find(
            typed,
            "weapon or armour of theirs",
            held.map(|(name, item, _)| (name, (name.clone(), item.clone()))),
        )
    }

    pub(super) fn uncraft(&mut self, Uncraft { name: who, item }: &Uncraft, play: &mut Play<'_>) -> Done {
        let (name, _) = self.held_gear(who, item)?;
        self.check_light_to_work_by(who, play)?;
        self.check_tools(who, play)?;
        self.use_up(who, &name, 1, play)?;
        for (material, count) in half_the_materials(&name) {
            let (material, item) = self.item(self.sheet(who)?, material.as_str())?;
            self.sheet_mut(who)?.pack_mut().give(&material, &item, count);
            tell!(play, who, Result, Good, "gets {count} {material} from the {name}", count, material, name);
        }
        self.check_load(who, play)
    }

    /// A weapon for a weapon, or armour for armour, with the GM's leave.
    pub(super) fn exchange(
        &mut self,
        Exchange { name: who, old, new }: &Exchange,
        play: &mut Play<'_>,
    ) -> Done {
        let ((old, given), (new, taken)) = (self.held_gear(who, old)?, self.item(self.sheet(who)?, new)?);
        if old == new || taken.is_natural() || discriminant(&given.kind) != discriminant(&taken.kind) {
            refuse!("A weapon is exchanged for another weapon, and armour for other armour.");
        }
        let sheet = self.sheet_mut(who)?;
        let was_in_use = sheet.equipped().contains(&old);
        sheet.pack_mut().take(&old, 1);
        sheet.pack_mut().give(&new, &taken, 1);
        sheet.worn_mut().retain(|worn| *worn != old);
        tell!(play, who, Result(Milestone), Plain, "exchanges the {old} for the {new}", old, new);
        let equip = Equip { name: who.clone(), item: Sought::new(&new), cost: Some(Charge::Free) };
        if was_in_use { self.equip(&equip, play) } else { Ok(()) }
    }

    /// Nothing wears out, so all that there is to mend is what an overkill destroyed.
    pub(super) fn repair(&mut self, Repair { name: owner, item, by }: &Repair, play: &mut Play<'_>) -> Done {
        let who = self.doer(by.as_ref(), None, play)?;
        let ruined = &mut self.sheet_mut(owner)?.ruined;
        let at = find(item, "ruined armour of theirs", ruined.iter().zip(0..).unique_by(|(name, _)| *name))?;
        let name = ruined.remove(at);
        self.check_light_to_work_by(&who, play)?;
        self.check_tools(&who, play)?;
        for (material, needed) in half_the_materials(&name) {
            let held = self.sheet(&who)?.pack().count(material);
            rule!(play, held >= needed, "That takes {needed} {material}, and {who} has {held}.");
            self.use_up(&who, material, needed, play)?;
        }
        let (name, item) = self.item(self.sheet(&who)?, name.as_str())?;
        self.sheet_mut(&who)?.pack_mut().give(&name, &item, 1);
        tell!(play, &who, Result, Good, "mends {owner}'s {name}, and has it", owner, name);
        self.check_load(&who, play)
    }
}

/// What comes back from a piece of gear, or goes into mending it. Halves round down.
fn half_the_materials(gear: &Name) -> Vec<(&'static Name, i32)> {
    let from =
        RECIPES.iter().find(|recipe| recipe.makes == *gear).map_or(&CRAFTS.other_gear, |recipe| &recipe.from);
    from.iter().map(|(material, count)| (material, count / 2)).filter(|(_, half)| *half > 0).collect()
}
