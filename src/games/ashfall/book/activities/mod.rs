//! The GM's side of the book. Nearly all of it is activities: a cost, a time, a check, and results by margin.

mod tables;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

pub use self::tables::*;
use super::book_file;
use super::effect::{Effect, Formula, Running, Step};
use crate::engine::Name;
use crate::games::ashfall::activities::{Pace, Shelter};
use crate::games::ashfall::attributes::{Scope, Skill};
use crate::games::ashfall::harm::DamageType;

pub type List = LazyLock<Vec<Activity>>;

pub static DOWNTIME: List = LazyLock::new(|| with_ways(book_file!("downtime.ron")));
pub static EXPLORATION: List = LazyLock::new(|| with_ways(book_file!("exploration.ron")));
pub static HAZARDS: List = LazyLock::new(|| with_ways(book_file!("hazards.ron")));
/// A row for each face of the table's die.
pub static ROLLED: LazyLock<BTreeMap<Name, Vec<Vec<Yield>>>> = LazyLock::new(|| book_file!("rolled.ron"));

/// Under 0 is a success, under 5 one by 5 or more, under -1 a failure, and under -5 one by 5 or more.
pub type Bands = BTreeMap<i32, Vec<Yield>>;
pub type Cost = Vec<(Name, i32)>;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Activity {
    pub name: Name,
    /// Circumstances, for the test `For`.
    #[serde(default)]
    pub tags: Vec<Name>,
    #[serde(default)]
    pub needs: Vec<Need>,
    #[serde(default)]
    pub edges: Vec<(Need, Favour)>,
    #[serde(default)]
    pub on: Option<Subject>,
    /// How often it can be done in a week of downtime. Left out, once; 0 is no limit.
    #[serde(default)]
    pub weekly: Option<usize>,
    /// The patient bears a mark of this name for so many hours, which bars doing it again.
    #[serde(default)]
    pub limit: Option<(Name, u16)>,
    /// It is for the GM's eyes alone.
    #[serde(default)]
    pub secret: bool,
    /// A secret check, whose success shows the hazard to the players.
    #[serde(default)]
    pub spots: bool,
    /// Its results come before its time has gone by.
    #[serde(default)]
    pub at_once: bool,
    /// In place of the usual boosts: a capital, what a point adds, and the most that it can add.
    #[serde(default)]
    pub boost: Option<(Name, i32, i32)>,
    #[serde(default)]
    pub days: i32,
    #[serde(default)]
    pub minutes: i32,
    #[serde(default)]
    pub cost: Vec<(Name, Formula)>,
    /// The best of these is rolled. `checks` stands for any skill.
    #[serde(default)]
    pub with: Vec<Scope>,
    /// Left out, the book goes by the total, and the margins are over 10.
    #[serde(default)]
    pub dc: Option<i32>,
    #[serde(default)]
    pub bands: Bands,
    /// Whatever the check shows.
    #[serde(default)]
    pub does: Vec<Yield>,
    /// Multiplies what is gained.
    #[serde(default)]
    pub scale: Option<Formula>,
    /// Each takes from the activity what it leaves out.
    #[serde(default)]
    pub ways: Vec<Activity>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Subject {
    /// With the most that `amount` can be.
    Skill(i32),
    Augment,
    /// One of the patient's, if it is given.
    Condition,
    /// It must be for someone else.
    Another,
    /// The formulas' `amount` must be given.
    Amount,
}

#[derive(Clone, Deserialize)]
pub enum Need {
    /// One of these backgrounds, trees, features, lasting effects, items in use, or upgrades of the base.
    Has(Vec<Name>),
    Carries(Vec<Name>),
    Trained(Vec<Skill>),
    Caster,
    Tools,
    HeavyArmor,
    Laden,
    /// An upgrade that earns.
    Income,
    Pace(Pace),
    /// The subject is this word.
    On(Name),
    Not(Box<Need>),
    All(Vec<Need>),
    /// The patient's, from one figure to another.
    Stress(i32, i32),
    Irradiated(i32, i32),
    /// A circumstance that only the table knows, and vouches for with `given`.
    Given(Name),
    Always,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Favour {
    Advantage,
    Disadvantage,
    Bonus(i32),
    Dc(i32),
    Days(i32),
    Minutes(i32),
    /// It succeeds with no roll.
    Sure,
    Immune,
}

/// One result. What is gained goes to whoever acts, and the rest falls on whom the activity is for.
#[derive(Clone, Deserialize)]
pub enum Yield {
    /// An item, `credits`, or `capital` for the type that was chosen.
    Gain(Name, Formula),
    /// So many weapons, armours, augments or tools, drawn from one tier to another.
    Gear(Formula, i32, i32),
    Consumables(Formula, i32, i32),
    /// Per cent.
    Chance(i32, Vec<Yield>),
    Roll(Name),
    /// The table is rolled again.
    Reroll,
    /// Each makes their own.
    Check(Vec<Scope>, i32, Bands),
    /// For the rest of the list.
    Edge(Need, Favour),
    /// On those who meet the need.
    With(Need, Vec<Yield>),
    /// The first list, or on those who meet the need the second.
    Unless(Need, Vec<Yield>, Vec<Yield>),
    Everyone(Vec<Yield>),
    /// On whoever acts.
    Alone(Vec<Yield>),
    /// Under another name.
    As(Name, Vec<Yield>),
    ForEachFoe(Vec<Yield>),
    Times(Formula, Vec<Yield>),

    Do(Vec<Step>),
    Half(Formula, DamageType),
    /// With the figures of whoever acts.
    Heal(Formula),
    /// Ends the subject, or else one of these conditions.
    Cure(Vec<Name>),
    /// An attack with this bonus, on the first of them.
    Shot(i32, Vec<Step>),
    /// Until the next downtime. With `true`, the first roll that they bear on ends them.
    Adventure(bool, Vec<Effect>),
    /// A save against this intensity, from 1 to 4.
    Radiation(i32),
    Stress(i32),
    /// Hours go by.
    Delay(Formula),
    Weather(Name),
    Shelter(Shelter),
    /// The table of the chapter on magic, some of whose rows are reminders.
    Twilight,

    Train,
    Prepare,
    Install,
    /// Per cent of the subject's price is paid.
    Repair(i32),
    /// The base gains the way's name.
    Build,
    /// A week's upkeep and income. With `true`, in credits where that can be.
    RunBase(bool),
    /// The base gains or loses so many HP.
    BaseHp(Formula),
    /// The base's next income is doubled.
    Promote,
    /// A bonus on the next research into an item of this kind, and of no higher tier.
    Insight(i32),
    /// A bonus on the next try at the same thing.
    Again(i32),
    /// It takes half the time.
    Quick,
    /// Per cent of what was paid comes back, or is lost besides.
    Refund(i32),
    /// Per cent of the item's materials.
    Recover(i32),
    /// With `true`, a masterwork.
    Make(bool),
    Learn,

    /// It goes into the campaign's findings, with its subject.
    Record(String),
    /// The same with a figure after it, in which `amount` is the check's total.
    Rated(String, Formula),
    /// A number for the GM to use.
    Count(Formula, String),
    Remind(String),
    Note(String),
}

fn with_ways(mut all: Vec<Activity>) -> Vec<Activity> {
    fn fill<T: Clone>(own: &mut T, is_left_out: fn(&T) -> bool, usual: &T) {
        if is_left_out(own) {
            own.clone_from(usual);
        }
    }
    for activity in &mut all {
        let mut ways = std::mem::take(&mut activity.ways);
        for way in &mut ways {
            way.tags.extend_from_slice(&activity.tags);
            way.needs.extend_from_slice(&activity.needs);
            way.edges.extend_from_slice(&activity.edges);
            way.does.extend_from_slice(&activity.does);
            (way.on, way.dc) = (way.on.or(activity.on), way.dc.or(activity.dc));
            (way.weekly, way.scale) = (way.weekly.or(activity.weekly), activity.scale.clone());
            (way.secret, way.at_once) = (way.secret || activity.secret, activity.at_once);
            fill(&mut way.limit, Option::is_none, &activity.limit);
            fill(&mut way.boost, Option::is_none, &activity.boost);
            if way.days + way.minutes == 0 {
                (way.days, way.minutes) = (activity.days, activity.minutes);
            }
            fill(&mut way.cost, Vec::is_empty, &activity.cost);
            fill(&mut way.with, Vec::is_empty, &activity.with);
            fill(&mut way.bands, Bands::is_empty, &activity.bands);
        }
        activity.ways = ways;
    }
    all
}

impl Activity {
    /// Itself, if it has no others.
    pub fn each_way(&self) -> &[Self] {
        if self.ways.is_empty() { std::slice::from_ref(self) } else { &self.ways }
    }

    pub fn yields(&self, is: fn(&Yield) -> bool) -> bool {
        self.bands.values().flatten().chain(&self.does).any(is)
    }

    pub fn running(&self) -> Running {
        let mut running = Running::Story;
        for way in self.each_way() {
            let own = if way.with.is_empty() { Running::Story } else { Running::Wholly };
            running = way.bands.values().map(|it| Yield::running(it)).fold(running.max(own), Running::max);
            running = running.max(Yield::running(&way.does));
        }
        running
    }
}

impl Yield {
    pub fn running(all: &[Self]) -> Running {
        let worst = |rows: &mut dyn Iterator<Item = &Vec<Self>>| {
            rows.map(|it| Self::running(it)).fold(Running::Wholly, Running::max)
        };
        let each = all.iter().map(|it| match it {
            Self::Note(_) => Running::Story,
            Self::Remind(_) | Self::Twilight => Running::Reminder,
            Self::Chance(_, inner)
            | Self::With(_, inner)
            | Self::Everyone(inner)
            | Self::Alone(inner)
            | Self::As(_, inner)
            | Self::Times(_, inner)
            | Self::ForEachFoe(inner) => Self::running(inner),
            Self::Unless(_, usual, other) => Self::running(usual).max(Self::running(other)),
            Self::Roll(table) => worst(&mut ROLLED.get(table).into_iter().flatten()),
            Self::Check(.., bands) => worst(&mut bands.values()),
            Self::Do(steps) | Self::Shot(_, steps) => {
                Running::of(&[Effect::Extend(Name::ours("it"), steps.clone())])
            }
            Self::Adventure(_, effects) => Running::of(effects),
            _ => Running::Wholly,
        });
        each.fold(Running::Story, Running::max)
    }
}

/// Each entry by its name, for `coverage`.
pub fn running() -> Vec<(&'static Name, Running)> {
    let mut all = Vec::new();
    for list in [&*DOWNTIME, &*EXPLORATION, &*HAZARDS, &LOOT.places, &CRAFTING.jobs, &TRAVEL.checks] {
        all.extend(list.iter().map(|it| (&it.name, it.running())));
    }
    all.extend(LOOT.ratings.iter().map(|(_, it)| (&it.name, it.running())));
    all.extend(LOOT.profiles.iter().map(|it| (&it.name, Yield::running(&it.does))));
    all.extend(TRAVEL.terrains.iter().map(|it| (&it.name, it.running())));
    all.extend(TRAVEL.weathers.iter().map(|it| (&it.name, it.running())));
    all
}
