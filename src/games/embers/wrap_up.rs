//! After a fight, which in this game lasts while a foe is faced or a hit is unpaid.

use itertools::Itertools;

use super::Embers;
use super::commands::{AwardXp, Rest, UseUp};
use super::scrapper::{is_alive, is_scrapping, life};
use crate::engine::fight::Status;
use crate::engine::wrap_up::{AfterFight, Health, Part, Step, WrapUpRules};
use crate::engine::{Character, Draft, Id, Ordered, Sought};

pub fn rules() -> WrapUpRules<Embers> {
    WrapUpRules {
        fighters,
        parked: |_| 0,
        health: |_, one| Health {
            gauge: life(one),
            status: if is_alive(one) { Status::Up } else { Status::Dead },
            is_foe: one.npc,
        },
        steps,
    }
}

fn fighters(game: &Embers) -> Option<Vec<Id>> {
    let party = game.roster.iter().filter(|one| is_scrapping(one)).map(|one| one.id).collect_vec();
    let foes = game.threats().map(|one| one.id).collect_vec();
    (!party.is_empty() && (!foes.is_empty() || game.owing().is_some())).then(|| [party, foes].concat())
}

fn steps(game: &Embers, _: &AfterFight<'_, Embers>) -> Vec<Step> {
    let party = game.roster.iter().filter(|one| is_scrapping(one));
    let hurt = party.clone().filter(|one| !one.sheet.wounds.is_empty()).ordered_by(|one| life(one).now);
    let medicine = Step::aid('b', "Use medicine", &hurt.map(Character::who).collect_vec(), |patient| {
        let held =
            party.flat_map(|one| one.sheet.pack.iter().map(move |(name, supply, _)| (one, name, supply)));
        let mending =
            held.filter(|(.., supply)| supply.mends.is_some()).ordered_by(|(.., supply)| supply.mends);
        let on = Some(patient.clone());
        mending
            .map(|(one, name, _)| {
                Draft::of(&UseUp { name: one.who(), item: Sought::new(name), on: on.clone(), stat: None })
            })
            .collect()
    });
    let (award, rest) = (Draft::begun::<AwardXp>(|_| {}), Draft::begun::<Rest>(|_| {}));
    let others = [
        Step::new(Part::Reward, 'x', "Award XP", "your call; the book sets none", award).once(),
        Step::new(Part::Onward, 'z', "Rest", "a ration each, to mend", rest).once().house(),
    ];
    medicine.map(Step::house).into_iter().chain(others).collect()
}
