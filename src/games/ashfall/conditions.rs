//! What conditions, Exhaustion and lost Humanity do, from `assets/ashfall/conditions.ron`.

use std::sync::LazyLock;

use serde::Deserialize;
use smallvec::SmallVec;

use super::Ashfall;
use super::arms::Delivery;
use super::attributes::Scope;
use super::book::effect::Knack;
use super::features::{Scene, has_book_rules};
use super::gear::Kind;
use super::sheet::{Person, Species};
use crate::engine::fight::Status;
use crate::engine::{Done, Name, Pick, Who, asset};

pub const BLEEDING: &str = "Bleeding";
pub const BURNING: &str = "Burning";
pub const CHARMED: &str = "Charmed";
pub const GRAPPLED: &str = "Grappled";
pub const PRONE: &str = "Prone";
pub const SURPRISED: &str = "Surprised";
const UNCONSCIOUS: &str = "Unconscious";
pub const WOUNDED: &str = "Wounded";

static CONDITIONS: LazyLock<Conditions> =
    LazyLock::new(|| asset::built_in(include_str!("../../../assets/ashfall/conditions.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Conditions {
    named: Vec<ConditionRow>,
    exhaustion: Vec<Vec<Effect>>,
    book_exhaustion: Vec<Vec<Effect>>,
    radiation: Vec<Vec<Effect>>,
    humanity: Vec<(i32, Vec<Effect>)>,
    book_humanity: Vec<(i32, Vec<Effect>)>,
    bulk: Vec<Effect>,
    heavy_load: Vec<Effect>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ConditionRow {
    name: Name,
    #[serde(default)]
    note: String,
    #[serde(default)]
    effects: Vec<Effect>,
}

#[derive(PartialEq, Deserialize)]
pub enum Effect {
    Advantage(Scope),
    Disadvantage(Scope),
    Penalty(Scope, i32),
    Fails(Scope),
    /// Such attacks on the bearer have advantage.
    Exposed(Delivery),
    /// Such attacks on the bearer have disadvantage.
    Elusive(Delivery),
    /// Melee hits on the bearer are critical.
    Helpless,
    NoAgility,
    NoActions,
    NoReactions,
    /// The bearer helps nobody to flank. Nor does anyone who has no actions.
    NoFlanking,
    ResistsAll,
    /// The bearer does not move nearer to what they fear.
    Afraid,
    /// A turn goes on Strides or on other actions, and not on both.
    MovesOrActs,
    Slower(i32),
    HalfSpeed,
    SpeedAtMost(i32),
    /// No speed, where speed goes by the book.
    Immobile,
    /// A percentage of max HP. Only the largest counts.
    HpLost(i32),
    /// A percentage of any healing. Only the largest counts.
    HealingLost(i32),
    NoTempHp,
    NoConcentration,
    PoorDeathSaves,
}

/// Each with its note, and whether the rules apply any of it.
pub fn listed() -> impl Iterator<Item = (&'static Name, &'static str, bool)> {
    let is_run = |row: &ConditionRow| {
        !row.effects.is_empty()
            || has_book_rules(&row.name)
            || [BLEEDING, BURNING].contains(&row.name.as_str())
    };
    CONDITIONS.named.iter().map(move |row| (&row.name, row.note.as_str(), is_run(row)))
}

/// What each level of Exhaustion adds, and what it adds by the book.
pub fn exhaustion_levels() -> impl Iterator<Item = (&'static [Effect], &'static [Effect])> {
    let by_the_book = |level: usize| CONDITIONS.book_exhaustion.get(level).map_or(&[][..], Vec::as_slice);
    CONDITIONS.exhaustion.iter().enumerate().map(move |(level, effects)| (&effects[..], by_the_book(level)))
}

/// Most are spelt just as the table has them, which is quicker to compare.
fn place_of(condition: &str) -> Option<usize> {
    let names = || CONDITIONS.named.iter().map(|row| &row.name);
    names()
        .position(|name| name.as_str() == condition)
        .or_else(|| names().position(|name| name.is(condition)))
}

pub fn effects_of(condition: &Name) -> impl Iterator<Item = &'static Effect> {
    CONDITIONS.named.iter().find(|row| row.name == *condition).into_iter().flat_map(|row| &row.effects)
}

pub fn picks() -> Vec<Pick> {
    CONDITIONS.named.iter().map(|known| Pick::new(&known.name, &known.note)).collect()
}

impl Person {
    /// Everything that bears on them, each with the name of its cause.
    #[inline]
    pub fn effects(&self) -> impl Iterator<Item = (&'static str, &'static Effect)> {
        let all = self.kept(|it| &it.effects, || self.all_effects());
        (0..all.len()).map(move |place| all[place])
    }

    fn all_effects(&self) -> Vec<(&'static str, &'static Effect)> {
        let (sheet, table, mut all) = (&self.sheet, &*CONDITIONS, Vec::new());
        let mut add = |cause: &'static str, effects: &'static [Effect]| {
            all.extend(effects.iter().map(|effect| (cause, effect)))
        };
        if sheet.by_the_book && sheet.armor().is_some_and(|kind| kind != Kind::Light) {
            add("armour", &table.bulk);
        }
        if sheet.by_the_book && self.is_heavily_laden() {
            add("load", &table.heavy_load);
        }
        let levels = sheet.exhaustion.count() as usize;
        table.exhaustion.iter().take(levels).for_each(|level| add("Exhaustion", level));
        if sheet.by_the_book {
            table.book_exhaustion.iter().take(levels).for_each(|level| add("Exhaustion", level));
        }
        table
            .radiation
            .iter()
            .take(sheet.strain.radiation.count() as usize)
            .for_each(|dose| add("Irradiated", dose));
        let rows = if sheet.by_the_book { &table.book_humanity } else { &table.humanity };
        let estranged = rows.iter().find(|(most, _)| sheet.humanity.get() <= *most);
        if let Some((_, effects)) = estranged.filter(|_| sheet.species != Species::Synthetic) {
            add("Humanity", effects);
        }
        for row in self.rows_in_force().into_iter().map(|place| &table.named[place]) {
            add(row.name.as_str(), &row.effects);
        }
        all
    }

    /// Their places in the table, in order.
    fn rows_in_force(&self) -> SmallVec<[usize; 8]> {
        let is_out = self.sheet.by_the_book && matches!(self.sheet.status, Status::Dying | Status::Down);
        let is_down = is_out || self.sheet.by_the_book && self.has(UNCONSCIOUS);
        let held = self.conditions.iter().filter_map(|held| place_of(held.name.as_str()));
        let mut all: SmallVec<_> =
            held.filter(|place| !self.ignores(CONDITIONS.named[*place].name.as_str())).collect();
        all.extend(is_out.then_some(UNCONSCIOUS).and_then(place_of));
        all.extend(is_down.then_some(PRONE).and_then(place_of));
        all.sort_unstable();
        all.dedup();
        all
    }

    #[inline]
    pub fn cause_of(&self, wanted: &Effect) -> Option<&'static str> {
        let is_hindered = || match wanted {
            Effect::NoActions => self.can(Knack::NoActions, Scene::default()),
            Effect::NoReactions => self.can(Knack::NoReactions, Scene::default()),
            _ => false,
        };
        let cause = self.effects().find(|(_, effect)| *effect == wanted).map(|(cause, _)| cause);
        cause.or_else(|| is_hindered().then_some("hindered"))
    }

    /// The condition that hurts them every turn, if any does.
    pub fn wasting(&self) -> Option<&'static str> {
        [BLEEDING, BURNING].into_iter().find(|condition| self.has(condition))
    }
}

impl Ashfall {
    pub(super) fn forget_past_fear(&mut self, who: &Who) -> Done {
        let person = self.roster.get(who.id)?;
        let is_over = |source| person.cause_of(&Effect::Afraid).is_none() || self.roster.get(source).is_err();
        if person.sheet.afraid_of.is_some_and(is_over) {
            self.roster.sheet_mut(who.id)?.afraid_of = None;
        }
        Ok(())
    }
}
