//! Equipment, crafting and money.

use super::{Param, a_hero, anyone, several, someone};
use crate::engine::command::Meant;
use crate::engine::command::param::word;
use crate::engine::fight::{Fighting, by};
use crate::engine::verbs::gear::Charge;
use crate::engine::{Done, Rollable, Sought, Who, commands};
use crate::games::chronicles::coins::Coins;
use crate::games::chronicles::crafts::Batches;
use crate::games::chronicles::{Chronicles, picks};

commands! {
    pub fn gear for [Chronicles] in Characters;

    Equip("equip", "Wield or wear an item", Chronicles::equip).key('i') {
        name: Who = someone(),
        item: Sought = word("What").picks(picks::equipment).meant(Meant::TakenUp),
        cost: Option<Charge> = Charge::param(),
    }

    Unequip("unequip", "Put away a weapon or armour", Chronicles::unequip) {
        name: Who = someone(),
        item: Sought = word("What").picks(picks::equipped),
        cost: Option<Charge> = Charge::param(),
    }

    Quick("quick", "Move an item to or from the quick slots", Chronicles::quick) {
        name: Who = someone(),
        item: Sought = word("What").picks(picks::carried),
    }

    Craft("craft", "Craft, brew, or process a spice", Chronicles::craft).key('M') {
        name: Who = a_hero(),
        item: Sought = word("What they can make comes first").picks(picks::recipes),
        batches: Option<Batches> = word("How many times; once if left out"),
    }

    Uncraft("uncraft", "Take gear apart, for half of its materials", Chronicles::uncraft).when(no_time) {
        name: Who = a_hero(),
        item: Sought = word("What").picks(picks::held_equipment),
    }

    Exchange("exchange", "Swap a weapon or armour for another", Chronicles::exchange).when(no_time) {
        name: Who = a_hero(),
        old: Sought = word("What they give up").picks(picks::held_equipment),
        new: Sought = word("What they get").picks(picks::equipment),
    }

    Repair("repair", "Mend armour that an overkill destroyed", Chronicles::repair).when(|game| {
        anyone(game, |sheet| !sheet.ruined.is_empty(), "No armour is ruined: only an overkill does that.")?;
        no_time(game)
    }) {
        name: Who = word::<Chronicles>("Whose it was").among(|_, one| !one.sheet.ruined.is_empty()).involved(),
        item: Sought = word("Which layer").picks(picks::ruined),
        by: Option<Who> = by(),
    }

    Earn("earn", "Give coins to one or many", Chronicles::earn) {
        name: Vec<Who> = several().someone().meant(Meant::Hero),
        amount: Rollable<Coins> = amount(),
    }

    PayCoins("pay", "Take coins from someone", Chronicles::pay_coins) {
        name: Who = a_hero(),
        amount: Rollable<Coins> = amount(),
        to: Option<Who> = option("Who gets them").among(|_, _| true).involved(),
    }
}

fn amount() -> Param {
    word("Copper, unless marked s or g; or dice, as in 2d6s")
}

fn no_time(game: &Chronicles) -> Done {
    game.at_peace("There is no time for that while a fight is on.")
}
