//! Supplies: what scrappers carry, hold and use up. All their figures are house values.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Embers;
use super::scrapper::Sheet;
use super::scrapping::Tier;
use super::tables::TABLES;
use crate::engine::record::Whole;
use crate::engine::{Args, Bounded, Carrying, Done, Inventory, Name, Play, Prose, refuse, rule, tell};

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

    fn pack(sheet: &Sheet) -> &Inventory<Supply> {
        &sheet.pack
    }

    fn pack_mut(sheet: &mut Sheet) -> &mut Inventory<Supply> {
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
    pub(super) fn equip(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (who, typed) = (args.who("name", &self.roster)?, args.word("item")?);
        let item =
            (!typed.eq_ignore_ascii_case("none")).then(|| self.item(self.roster.sheet(who.id)?, typed));
        let sheet = self.roster.sheet_mut(who.id)?;
        let Some((name, supply)) = item.transpose()? else {
            sheet.in_hand = None;
            tell!(play, &who, Plain, "has nothing in hand");
            return Ok(());
        };
        if sheet.pack.count(&name) == 0 {
            sheet.pack.give(&name, &supply, 1);
        }
        tell!(play, &who, Plain, "takes {name} in hand ({})", Self::describe(&supply));
        sheet.in_hand = Some(name);
        Ok(())
    }

    pub(super) fn use_up(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let who = args.who("name", &self.roster)?;
        let patient = if args.has("on") { args.who("on", &self.roster)? } else { who.clone() };
        let (name, supply) = self.item(self.roster.sheet(who.id)?, args.word("item")?)?;
        self.check_able(&who, play)?;
        let pack = &mut self.roster.sheet_mut(who.id)?.pack;
        let before = pack.count(&name);
        rule!(play, before > 0, "{who} carries no {name}. `scrap` for some, or `give` it.");
        pack.take(&name, 1);
        tell!(play, &who, Plain, "uses up {name}: {before} → {}", pack.count(&name));
        supply.mends.map_or(Ok(()), |points| self.treat(&patient, points.get(), args, play))
    }

    pub(super) fn invent(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let name: Name = args.need("name")?;
        self.check_new(&name)?;
        let aids = match (args.text("skill"), args.get("dice")?) {
            (Some(skill), dice) => {
                Some(Aid { skill: TABLES.skill(skill)?.clone(), dice: dice.unwrap_or_default() })
            }
            (None, Some(_)) => refuse!("Say which skill= the dice are for."),
            (None, None) => None,
        };
        let tier = args.get("tier")?.unwrap_or(self.tier);
        let supply = Supply { tier, aids, mends: args.get("mends")?, about: args.get("about")? };
        tell!(play, None, Plain, "New in the catalogue: {name} ({})", Self::describe(&supply));
        self.supplies.insert(name, supply);
        Ok(())
    }
}
