//! After a fight: medicine, the XP of the fallen, their loot, and a short rest.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Ashfall;
use super::attributes::{Ability, Skill};
use super::book::creatures::Rating;
use super::commands::{AwardXp, Stim, TakeLoot, TakeRest, Treat};
use super::conditions::BLEEDING;
use super::exploration::Rest;
use super::gear::Kind;
use super::sheet::Person;
use crate::engine::fight::{Fighting, Status};
use crate::engine::wrap_up::{AfterFight, Part, Step};
use crate::engine::{Draft, Ordered, Rollable};

pub fn steps(game: &Ashfall, after: &AfterFight<'_, Ashfall>) -> Vec<Step> {
    let rest = Draft::begun::<TakeRest>(|it| it.length = Some(Rest::Short));
    let rest = Step::new(Part::Onward, 'z', "Short rest", "8 hours", rest).once();
    [treat(game), stim(game), xp(game, after), loot(game, after), Some(rest)].into_iter().flatten().collect()
}

fn living(game: &Ashfall) -> impl Iterator<Item = &Person> {
    game.roster.party().filter(|one| one.sheet.status != Status::Dead)
}

fn treat(game: &Ashfall) -> Option<Step> {
    let needy = living(game).filter(|one| one.sheet.status == Status::Dying || one.has(BLEEDING));
    let needy = needy.ordered_by(|one| one.sheet.status != Status::Dying).map(Person::who).collect_vec();
    let medics =
        living(game).ordered_by(|one| Reverse(one.check_bonus(Ability::Skill(Skill::Medicine)).total()));
    Step::aid('m', "Medicine", &needy, |who| {
        let by = |by: &Person| {
            Draft::begun::<Treat>(|it| (it.patient, it.by) = (Some(who.clone()), Some(by.who())))
        };
        medics.map(by).collect()
    })
}

fn stim(game: &Ashfall) -> Option<Step> {
    let hurt =
        living(game).filter(|one| game.hp(one).now < game.hp(one).most && game.bar_to_a_dose(one).is_none());
    let hurt = hurt.ordered_by(|one| game.hp(one).now - game.hp(one).most).map(Person::who).collect_vec();
    let has_one = |one: &&Person| {
        one.sheet.pack.iter().any(|(_, item, _)| item.kind == Kind::Stim && item.dice.is_some())
    };
    Step::aid('b', "A stim", &hurt, |who| {
        let by = |by: &Person| {
            Draft::begun::<Stim>(|it| (it.patient, it.by) = (Some(who.clone()), Some(by.who())))
        };
        living(game).filter(has_one).ordered_by(|one| one.id != who.id).map(by).collect()
    })
}

/// It is no longer on offer once anyone has gained XP, which `loot xp` gives too.
fn xp(game: &Ashfall, after: &AfterFight<'_, Ashfall>) -> Option<Step> {
    let ended = after.ended;
    let fallen = after.fallen_foes.iter().filter_map(|id| ended.roster.sheet(*id).ok());
    let rating = fallen.map(|sheet| sheet.rating()).sum::<Rating>();
    let has_gained =
        living(game).any(|one| ended.roster.sheet(one.id).is_ok_and(|was| was.xp < one.sheet.xp));
    let each = Some(game.xp_each(rating)).filter(|each| *each > 0 && !has_gained)?;
    let award = Draft::of(&AwardXp { name: Vec::new(), amount: Rollable::Number(each.into()) });
    let amount = format!("{each} each, of {} for CR {rating}", rating.xp());
    Some(Step::new(Part::Reward, 'x', "Award XP", amount, award).once())
}

fn loot(game: &Ashfall, after: &AfterFight<'_, Ashfall>) -> Option<Step> {
    let rating =
        game.fallen().into_iter().map(|one| one.sheet.rating()).reduce(|a, b| [a, b].into_iter().sum())?;
    let roll = Draft::begun::<TakeLoot>(|it| it.to = after.finder.cloned());
    Some(
        Step::new(Part::Loot, 'l', "Roll the loot", format!("the book's table for CR {rating}"), roll).once(),
    )
}
