//! Paying, earning and buying.

use super::Credits;
use crate::engine::{Carrying, Done, Play, Who, figures, refuse, rule, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::commands::Buy;

impl Ashfall {
    /// Pays credits, or with a negative price earns them.
    pub fn charge(&mut self, who: &Who, price: i32, play: &mut Play<'_>) -> Done {
        let credits = &mut self.roster.sheet_mut(who.id)?.credits;
        let before = *credits;
        rule!(play, before.get() >= price, "That costs {price} credits, and {who} has {before}.");
        if before.get() - price > Credits::MAX.get() {
            refuse!("Nobody can hold more than {} credits.", Credits::MAX);
        }
        *credits -= price;
        let amount = (before.get() - credits.get()).abs();
        match price {
            ..0 => tell!(play, who, Result(Milestone), Plain, "earns {credits} credits", credits = amount),
            _ => tell!(play, who, Bookkeeping, Plain, "pays {credits} credits", credits = amount),
        }
        figures!(play, who, "{before} → {after}", before, after = credits);
        Ok(())
    }

    pub fn buy(&mut self, Buy { name: who, item, count, price }: &Buy, play: &mut Play<'_>) -> Done {
        let (name, item) = self.item(self.roster.sheet(who.id)?, item)?;
        if let Some((faction, least)) = &item.standing {
            let why = format!("{name} needs standing +{least} with {faction}, on the GM's word.");
            play.breach_of_the_book(self.by_the_book, why)?;
        }
        let count = count.unwrap_or_default().get();
        let price = price.unwrap_or(item.price).get() * count;
        self.roster.sheet_mut(who.id)?.pack.give(&name, &item, count);
        tell!(play, who, Result, Plain, "buys {count} {name}", count, name);
        self.charge(who, price, play)?;
        self.check_load(who, play)
    }
}
