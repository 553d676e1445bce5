//! After a fight. The rules have no XP, so a reward is coins or a perk, as the GM sees fit.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Orcs;
use super::commands::{Aid, Earn, GrantPerk, Repair, Rest, Survive, Wake};
use super::orc::{Attribute, Orc};
use crate::engine::fight::Status;
use crate::engine::wrap_up::{AfterFight, Part, Step};
use crate::engine::{Character, Draft, Ordered, Who};

pub fn steps(game: &Orcs, after: &AfterFight<'_, Orcs>) -> Vec<Step> {
    let those = |test: fn(&Character<Orc>) -> bool| {
        let living = game.roster.party().filter(|one| one.status() != Status::Dead);
        living.filter(|one| test(one)).map(Character::who).collect_vec()
    };
    let able = game.roster.party().filter(|one| one.status() == Status::Up);
    let by_craft =
        able.ordered_by(|one| Reverse(one.sheet.base(Attribute::Craft))).map(Character::who).collect_vec();
    let by_each = |way: &dyn Fn(Option<Who>) -> Draft| by_craft.iter().cloned().map(Some).map(way).collect();
    let aid = [
        Step::aid('v', "Spirit check", &those(|one| one.status() == Status::Dying), |who| {
            vec![Draft::of(&Survive { name: who.clone() })]
        }),
        Step::aid('b', "Stop bleeding", &those(|one| one.sheet.bleeding), |who| {
            by_each(&|by| Draft::of(&Aid { name: who.clone(), by }))
        }),
        Step::aid('w', "Wake, scarred", &those(|one| one.status() == Status::Down), |who| {
            vec![Draft::of(&Wake { name: who.clone(), scar: None })]
        }),
        Step::aid('m', "Mend armour", &those(|one| one.sheet.is_worn()), |who| {
            by_each(&|by| Draft::of(&Repair { name: who.clone(), by }))
        }),
    ];
    let coins = Draft::begun::<Earn>(|it| it.name = those(|_| true));
    let perk = Draft::begun::<GrantPerk>(|it| it.name = after.finder.cloned());
    let rest = Draft::of(&Rest { name: Vec::new() });
    let others = [
        Step::new(Part::Reward, 'g', "Coins", "your call; the rules have no XP", coins),
        Step::new(Part::Reward, 'p', "A perk", "for a deed, in your words", perk),
        Step::new(Part::Onward, 'z', "Rest", "a day, to full HP", rest).once(),
    ];
    aid.into_iter().flatten().chain(others).collect()
}
