//! Buying gear and making explosives. The book gives no prices, so all of them are ours.

use super::Orcs;
use super::checks::{Attempt, Days};
use super::commands::{Buy, Earn, MakeExplosive};
use super::items::Item;
use super::orc::{Attribute, Orc, Subrace};
use super::tables::TABLES;
use crate::engine::fight;
use crate::engine::{Basis, Bounded, Carrying, Done, Name, Play, Sum, Who, figures, refuse, rule, tell};

pub type Coins = Bounded<0, 999_999>;

pub const EXPLOSIVE: &str = "explosive";

impl Orc {
    pub fn price(&self, name: &Name, item: &Item) -> Option<Sum> {
        let listed = *TABLES.prices.get(name)?;
        let refit = self.subrace == Subrace::Ogrillon && matches!(item, Item::Armor { .. });
        let sum = Sum::of(listed, name.to_string(), Basis::House, "the listed price");
        Some(sum.plus(
            if refit { listed } else { 0 },
            "refitting",
            Basis::House,
            "an Ogrillon's costs double",
        ))
    }
}

impl Orcs {
    pub(super) fn earn(&mut self, Earn { name: all, coins }: &Earn, play: &mut Play<'_>) -> Done {
        let coins = coins.roll("coins", all, play)?;
        for who in all {
            let purse = &mut self.roster.sheet_mut(who.id)?.coins;
            *purse += coins;
            tell!(play, who, Result, Good, "gains {coins} coins", coins);
            figures!(play, who, "{purse} in all", purse);
        }
        Ok(())
    }

    fn pay(&mut self, who: &Who, price: i32, what: &str, play: &mut Play<'_>) -> Done {
        let purse = &mut self.roster.sheet_mut(who.id)?.coins;
        rule!(
            play,
            purse.get() >= price,
            "That costs {price} coins, and {who} has {purse}. `earn` gives some."
        );
        *purse -= price;
        tell!(play, who, Action, Plain, "pays {price} coins for {what}", price, what);
        figures!(play, who, "{purse} left", purse);
        Ok(())
    }

    pub(super) fn buy(&mut self, Buy { name: who, item, count }: &Buy, play: &mut Play<'_>) -> Done {
        let (orc, count) = (self.roster.sheet(who.id)?, count.unwrap_or_default().get());
        let (name, item) = self.item(orc, item)?;
        let Some(price) = orc.price(&name, &item) else {
            refuse!("The {name} has no price. `give` hands it over.");
        };
        self.pay(who, price.total() * count, &format!("{count} {name}"), play)?;
        self.roster.sheet_mut(who.id).map(|orc| orc.pack.give(&name, &item, count))
    }

    /// It takes a day, and a failure wastes the powder.
    pub(super) fn make_explosive(
        &mut self,
        MakeExplosive { name }: &MakeExplosive,
        play: &mut Play<'_>,
    ) -> Done {
        let who = fight::actor(self, Some(name), None, play)?;
        self.pay(&who, TABLES.powder_price, "powder", play)?;
        let attempt =
            Attempt::new(Attribute::Craft, TABLES.making_rating, "the explosive", [&"made", &"spoiled"]);
        if self.succeeds(&who, &attempt, play)? {
            let (name, item) = self.item(self.roster.sheet(who.id)?, EXPLOSIVE)?;
            self.roster.sheet_mut(who.id)?.pack.give(&name, &item, 1);
        }
        self.pass_days(Days::MIN, play)
    }
}
