//! What conditions, Exhaustion and lost Humanity do, from `assets/ashfall/conditions.ron`.

use std::sync::LazyLock;

use itertools::chain;
use serde::Deserialize;

use super::Ashfall;
use super::attack::Delivery;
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

pub fn effects_of(condition: &Name) -> impl Iterator<Item = &'static Effect> {
    CONDITIONS.named.iter().find(|row| row.name == *condition).into_iter().flat_map(|row| &row.effects)
}

pub fn picks() -> Vec<Pick> {
    CONDITIONS.named.iter().map(|known| Pick::new(&known.name, &known.note)).collect()
}

impl Person {
    /// Everything that bears on them, each with the name of its cause.
    pub fn effects(&self) -> impl Iterator<Item = (&'static str, &'static Effect)> {
        let sheet = &self.sheet;
        let levels = CONDITIONS.exhaustion.iter().take(sheet.exhaustion.count() as usize).flatten();
        let book_levels = if sheet.by_the_book { sheet.exhaustion.count() as usize } else { 0 };
        let levels = levels.chain(CONDITIONS.book_exhaustion.iter().take(book_levels).flatten());
        let is_out = sheet.by_the_book && matches!(sheet.status, Status::Dying | Status::Down);
        let is_down = is_out || sheet.by_the_book && self.has(UNCONSCIOUS);
        let doses = CONDITIONS.radiation.iter().take(sheet.strain.radiation.count() as usize).flatten();
        let rows = if sheet.by_the_book { &CONDITIONS.book_humanity } else { &CONDITIONS.humanity };
        let estranged = rows.iter().find(|(most, _)| sheet.humanity.get() <= *most);
        let estranged = estranged.filter(|_| sheet.species != Species::Synthetic);
        let named = if self.conditions.is_empty() && !is_out { &[][..] } else { &CONDITIONS.named };
        let named = named.iter().filter(move |known| {
            let name = known.name.as_str();
            self.has(name) && !self.ignores(name) || is_out && name == UNCONSCIOUS || is_down && name == PRONE
        });
        let is_bulky = sheet.by_the_book && sheet.armor().is_some_and(|kind| kind != Kind::Light);
        let is_laden = sheet.by_the_book && self.is_heavily_laden();
        chain!(
            CONDITIONS.bulk.iter().filter(move |_| is_bulky).map(|effect| ("armour", effect)),
            CONDITIONS.heavy_load.iter().filter(move |_| is_laden).map(|effect| ("load", effect)),
            levels.map(|effect| ("Exhaustion", effect)),
            doses.map(|effect| ("Irradiated", effect)),
            estranged.into_iter().flat_map(|(_, effects)| effects).map(|effect| ("Humanity", effect)),
            named.flat_map(|known| known.effects.iter().map(|effect| (known.name.as_str(), effect))),
        )
    }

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
