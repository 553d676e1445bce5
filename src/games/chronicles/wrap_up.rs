//! After a fight. The rules have no XP: by our ruling, a level comes with a mission.

use itertools::Itertools;

use super::Chronicles;
use super::commands::{Bandage, Camp, Earn, Mission, Pause};
use crate::engine::wrap_up::{AfterFight, Part, Step};
use crate::engine::{Character, Draft, Ordered, Who};

pub fn steps(game: &Chronicles, _: &AfterFight<'_, Chronicles>) -> Vec<Step> {
    let living = game.roster.party().filter(|one| !one.sheet.dead);
    let wounded = living.clone().filter(|one| !one.sheet.wounds.is_empty()).ordered_by(|one| one.sheet.hp);
    let everyone = living.map(Character::who).collect_vec();
    let bandage = Step::aid('b', "Bandage a wound", &wounded.map(Character::who).collect_vec(), |who| {
        let by = |by: &Who| Draft::of(&Bandage { target: who.clone(), pay: None, by: Some(by.clone()) });
        everyone.iter().map(by).collect()
    });
    let coins = Draft::begun::<Earn>(|it| it.name = everyone.clone());
    let (mission, camp) = (Draft::begun::<Mission>(|_| {}), Draft::begun::<Camp>(|_| {}));
    let others = [
        Step::new(Part::Aid, 'p', "A pause", "Stamina and Potential in full", Draft::of(&Pause {})).once(),
        Step::new(Part::Reward, 'm', "Mission done", "a level each, if this ends one", mission)
            .once()
            .house(),
        Step::new(Part::Reward, 'g', "Coins", "your call; the rules have no XP", coins),
        Step::new(Part::Onward, 'z', "Camp", "a night, on rations and water", camp).once(),
    ];
    bandage.into_iter().chain(others).collect()
}
