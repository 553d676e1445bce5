//! Supplies: what scrappers carry, hold and use up. All their figures are house values.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Embers;
use super::commands::{Equip, Invent, UseUp};
use super::ratings::Skill;
use super::scrapper::Sheet;
use super::scrapping::Tier;
use super::tables::TABLES;
use crate::engine::record::Whole;
use crate::engine::{
    Bounded, Carrying, Done, Inventory, Name, Play, Prose, phrase, private, refuse, rule, tell,
};

pub type Bonus = Bounded<1, 5>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Supply {
    /// The lowest tier of area that holds it.
    pub tier: Tier,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aids: Option<Aid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mends: Option<Bonus>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<Prose>,
}

impl Whole for Supply {}

/// Dice for a skill, while the thing is in hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aid {
    pub skill: Name,
    pub dice: Bonus,
}

impl Sheet {
    /// The thing in hand, for as long as it is carried.
    pub fn held(&self) -> Option<(&Name, &Supply)> {
        let mut carried = self.pack.iter().map(|(name, supply, _)| (name, supply));
        carried.find(|(name, _)| Some(*name) == self.in_hand.as_ref())
    }

    pub fn tool(&self) -> Option<(&Name, &Aid)> {
        self.held().and_then(|(name, supply)| Some((name, supply.aids.as_ref()?)))
    }
}

impl Carrying for Embers {
    type Item = Supply;

    fn catalogue(&self) -> impl Iterator<Item = (&Name, &Supply)> {
        self.supplies.iter().chain(&TABLES.supplies)
    }

    fn inventory(sheet: &Sheet) -> &Inventory<Supply> {
        &sheet.pack
    }

    fn inventory_mut(sheet: &mut Sheet) -> &mut Inventory<Supply> {
        &mut sheet.pack
    }

    fn describe(supply: &Supply) -> String {
        let aids = supply.aids.as_ref().map(|Aid { skill, dice }| format!("{skill} +{dice}"));
        let mends = supply.mends.map(|points| format!("mends {points}"));
        let about = supply.about.as_ref().map(Prose::to_string);
        [Some(format!("tier {}", supply.tier)), aids, mends, about].into_iter().flatten().join(", ")
    }
}

impl Embers {
    pub(super) fn equip(&mut self, Equip { name: who, item: typed }: &Equip, play: &mut Play<'_>) -> Done {
        let item =
            (!typed.eq_ignore_ascii_case("none")).then(|| self.item(self.roster.sheet(who.id)?, typed));
        let sheet = self.roster.sheet_mut(who.id)?;
        let Some((name, supply)) = item.transpose()? else {
            sheet.in_hand = None;
            tell!(play, who, Action, Plain, "has nothing in hand");
            return Ok(());
        };
        if sheet.pack.count(&name) == 0 {
            sheet.pack.give(&name, &supply, 1);
        }
        let figures = || private(who, phrase!(" ({about})", about = Self::describe(&supply)));
        tell!(play, who, Action, Plain, "takes {name} in hand{figures}", name, figures = figures());
        sheet.in_hand = Some(name);
        Ok(())
    }

    pub(super) fn use_up(
        &mut self,
        UseUp { name: who, item, on, stat }: &UseUp,
        play: &mut Play<'_>,
    ) -> Done {
        let (name, supply) = self.item(self.roster.sheet(who.id)?, item)?;
        self.check_able(who, play)?;
        let pack = &mut self.roster.sheet_mut(who.id)?.pack;
        let before = pack.count(&name);
        rule!(play, before > 0, "{who} carries no {name}. `scrap` for some, or `give` it.");
        pack.take(&name, 1);
        let (after, patient) = (pack.count(&name), on.as_ref().unwrap_or(who));
        tell!(play, who, Action, Plain, "uses up {name}: {before} → {after}", name, before, after);
        if name == TABLES.ration {
            self.roster.sheet_mut(patient.id)?.unfed = Default::default();
        }
        supply.mends.map_or(Ok(()), |points| self.treat(patient, points.get(), *stat, play))
    }

    pub(super) fn invent(&mut self, invent: &Invent, play: &mut Play<'_>) -> Done {
        let Invent { name, tier, skill, dice, mends, about } = invent.clone();
        self.check_new(&name)?;
        if skill.is_none() && dice.is_some() {
            refuse!("Say which skill= the dice are for.");
        }
        let aids = skill.map(|Skill(skill)| Aid { skill: skill.clone(), dice: dice.unwrap_or_default() });
        let supply = Supply { tier: tier.unwrap_or(self.tier), aids, mends, about };
        tell!(
            play,
            None,
            Bookkeeping,
            Plain,
            "New in the catalogue: {name} ({about})",
            name,
            about = Self::describe(&supply)
        );
        self.supplies.insert(name, supply);
        Ok(())
    }
}
