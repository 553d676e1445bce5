//! What follows a fight. A game gives its next steps as plain data, and the campaign counts up the fight.

use itertools::Itertools;

use crate::engine::command::Named;
use crate::engine::fight::{Fighting, Side, Status};
use crate::engine::text::{so_many, some_of};
use crate::engine::verbs::campaign::Undo;
use crate::engine::verbs::gear::{self, Give, TakeSpoils};
use crate::engine::verbs::people::Remove;
use crate::engine::verbs::scenes::StartScene;
use crate::engine::verbs::tables::RollTable;
use crate::engine::{Character, Commands, Common, Draft, Game, Gauge, Id, Sought, Who};

/// The parts of a wrap-up, in the order that they are best done in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Part {
    #[strum(to_string = "First aid")]
    Aid,
    Reward,
    Loot,
    Onward,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub part: Part,
    pub key: char,
    pub title: &'static str,
    /// What it gives or costs.
    pub amount: String,
    /// Ways to do it, the best first. One that lacks a value opens its form.
    pub ways: Vec<Draft>,
    /// To do it twice for one fight would be a mistake.
    pub is_once: bool,
    /// The figures or the table are ours, and not the book's.
    pub is_house: bool,
}

impl Step {
    pub fn new(part: Part, key: char, title: &'static str, amount: impl ToString, way: Draft) -> Self {
        Self {
            part,
            key,
            title,
            amount: amount.to_string(),
            ways: vec![way],
            is_once: false,
            is_house: false,
        }
    }

    /// Care for the first of some patients, by whichever way the rules allow. Nothing, if nobody needs it.
    pub fn aid(
        key: char,
        title: &'static str,
        patients: &[Who],
        ways: impl FnOnce(&Who) -> Vec<Draft>,
    ) -> Option<Self> {
        let ways = ways(patients.first()?);
        let amount = patients.iter().join(", then ");
        Some(Self {
            ways: ways.clone(),
            ..Self::new(Part::Aid, key, title, amount, ways.into_iter().next()?)
        })
    }

    pub fn once(self) -> Self {
        Self { is_once: true, ..self }
    }

    pub fn house(self) -> Self {
        Self { is_house: true, ..self }
    }
}

/// How a fighter stands.
#[derive(Clone, Copy, Debug)]
pub struct Health {
    pub gauge: Gauge,
    pub status: Status,
    pub is_foe: bool,
}

pub struct AfterFight<'a, G> {
    /// The game as the fight left it.
    pub ended: &'a G,
    pub fallen_foes: &'a [Id],
    /// Who takes what is found.
    pub finder: Option<&'a Who>,
}

/// A game's part in a wrap-up.
pub struct WrapUpRules<G: Game> {
    /// Those who are in the fight, if one is on.
    pub fighters: fn(&G) -> Option<Vec<Id>>,
    pub parked: fn(&G) -> usize,
    pub health: fn(&G, &Character<G::Sheet>) -> Health,
    pub steps: fn(&G, &AfterFight<'_, G>) -> Vec<Step>,
}

impl<G: Fighting> WrapUpRules<G> {
    pub fn of_a_turn_list(steps: fn(&G, &AfterFight<'_, G>) -> Vec<Step>) -> Self {
        Self {
            fighters: |game| Some(game.fight()?.fighters().collect()),
            parked: |game| game.fights().parked_count(),
            health: |game, one| Health {
                gauge: game.hp(one),
                status: game.status(one),
                is_foe: game.side(one) != Side::Party,
            },
            steps,
        }
    }
}

impl<G: Game> Commands<G> {
    pub fn with_wrap_up(mut self, rules: WrapUpRules<G>) -> Self {
        self.insert(Undo::NAME, gear::spoils_verbs());
        self.wrap_up = Some(rules);
        self
    }
}

impl<G: Game> WrapUpRules<G> {
    /// The game's own steps, and those of every game.
    pub fn all_steps(&self, game: &G, common: &Common, after: &AfterFight<'_, G>) -> Vec<Step> {
        const TABLE: &str = "Loot";
        let mut steps = (self.steps)(game, after);
        let (finder, spoils) = (after.finder.cloned(), gear::spoils(game));
        if !spoils.is_empty() {
            let take = Draft::begun::<TakeSpoils>(|it| it.name = finder.clone());
            let all = spoils.iter().map(|(name, count)| so_many(name, *count)).join(", ");
            steps.push(Step::new(Part::Loot, 'f', "From the fallen", all, take));
        }
        let draw = Draft::begun::<RollTable>(|it| it.table = Some(Sought::new(TABLE)));
        let table = Step::new(Part::Loot, 't', "Loot table", "one draw, for the story", draw);
        steps.push(if common.prepared.tables.title(TABLE).is_some() { table } else { table.house() });
        let give = Draft::begun::<Give>(|it| it.name = finder);
        steps.push(Step::new(Part::Loot, 's', "Story loot", "anything, by name", give));
        let is_dead = |one: &&Character<G::Sheet>| one.npc && (self.health)(game, one).status == Status::Dead;
        let dead = game.roster().iter().filter(is_dead).map(Character::who).collect_vec();
        if !dead.is_empty() {
            let names = some_of(2, dead.iter().map(ToString::to_string).collect());
            steps.push(Step::new(
                Part::Onward,
                'c',
                "Clear the dead",
                names,
                Draft::of(&Remove { name: dead }),
            ));
        }
        if let Some(next) = common.next_scene() {
            let minutes = Some(next.allowed()).filter(|minutes| *minutes > 0);
            let minutes = minutes.map(|minutes| format!("{minutes} min"));
            let amount = [next.title.to_string()].into_iter().chain(minutes).join(", ");
            steps.push(Step::new(
                Part::Onward,
                ']',
                "Next scene",
                amount,
                Draft::of(&StartScene { scene: None }),
            ));
        }
        steps
    }
}
