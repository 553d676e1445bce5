//! Who is in the campaign. Everything else refers to a character by identity.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::characters::{Changed, Characters};
use super::inventory::Count;
use crate::engine::bots::Temperament;
use crate::engine::fight::Condition;
use crate::engine::record::{Recorded, Whole};
use crate::engine::{Done, Name, Play, Rich, SmallMap, Stop, Value, only_if, recorded, refuse, text};

/// Never reused within a campaign. Ids rise in the order that characters were added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(u32);

impl Whole for Id {}

impl Id {
    pub(super) fn number(self) -> u32 {
        self.0
    }

    /// `contains` is made for long lists, and those of a fight are short.
    #[inline]
    pub fn is_in(self, ids: &[Self]) -> bool {
        ids.iter().rfind(|other| **other == self).is_some()
    }

    /// A stand-in, for a list that must not give real identities away.
    pub fn of_row(row: usize) -> Self {
        Self(u32::try_from(row).unwrap_or(u32::MAX))
    }
}

recorded! {
    /// What every game knows of a character, around the game's own sheet.
    pub struct Character<S> {
        pub id: Id,
        pub name: Name,
        pub player: Option<Name>,
        pub npc: bool,
        pub hidden: bool,
        pub benched: bool,
        /// Characters of one band share a turn.
        pub band: Option<Id>,
        pub conditions: Vec<Condition>,
        /// How `auto` plays them, if the GM has said.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub temperament: Option<Temperament>,
        /// Things that have a name and no figures. An emptied count stays, as in an inventory.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        pub story_loot: BTreeMap<Name, Count>,
        pub sheet: S,
    }
}

impl<S: Recorded> Character<S> {
    pub fn who(&self) -> Who {
        Who { id: self.id, name: self.name.clone(), npc: self.npc, hidden: self.hidden }
    }

    pub fn story_loot(&self) -> impl Iterator<Item = (&Name, i32)> {
        self.story_loot.iter().map(|(name, count)| (name, count.get())).filter(|(_, count)| *count > 0)
    }

    /// For their sheet, if they hold any.
    pub fn story_loot_line(&self) -> Option<Rich> {
        let all: Vec<String> = self.story_loot().map(|(name, count)| text::so_many(name, count)).collect();
        (!all.is_empty()).then(|| Rich::new().faint("Story loot  ").plain(all.join(", ")))
    }

    #[inline]
    pub fn has(&self, condition: &str) -> bool {
        self.conditions.iter().any(|held| held.name.is(condition))
    }
}

/// Enough of a character to roll and log in their name while the state is being changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Who {
    pub id: Id,
    pub name: Name,
    pub npc: bool,
    pub hidden: bool,
}

impl fmt::Display for Who {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(out)
    }
}

/// A sheet with counters: what changes in nearly every command of a fight, such as the actions that are left.
/// Nothing in its [`crate::engine::Memo`] may depend on them.
pub trait Counting: Recorded {
    type Counters<'s>;

    fn counters(&mut self) -> Self::Counters<'_>;
}

recorded! {
    pub struct Roster<S> {
        of: Characters<S>,
        last_id: Id,
        /// The highest number given to each folded name, so that no label is used twice.
        labels: Arc<BTreeMap<Name, u32>>,
    }
}

impl<S: Recorded> Default for Roster<S> {
    fn default() -> Self {
        Self { of: Characters::new(SmallMap::default()), last_id: Id::default(), labels: Arc::default() }
    }
}

impl<S: Recorded> Roster<S> {
    pub const MOST: usize = 500;

    /// In the order added.
    pub fn iter(&self) -> impl Iterator<Item = &Character<S>> + Clone {
        self.of.iter()
    }

    /// The players' characters who are at the table.
    pub fn party(&self) -> impl Iterator<Item = &Character<S>> + Clone {
        self.iter().filter(|character| !character.npc && !character.benched)
    }

    pub fn last_id(&self) -> Id {
        self.last_id
    }

    /// For [`crate::engine::Game::settle`]: whom it must look at. Only a forecast's run leaves out those who are
    /// as they were at the last call, since nothing else that their numbers depend on changes there.
    pub fn take_changed(&mut self, play: &Play<'_>) -> Changed {
        if play.is_a_trial() { self.of.take_changed() } else { Changed::EVERYONE }
    }

    /// Puts those right who have changed, which is not itself noted as a change.
    pub fn tidy(&mut self, changed: Changed, tidy: fn(&mut Character<S>)) {
        self.of.tidy(changed, tidy);
    }

    #[inline]
    pub fn get(&self, id: Id) -> Done<&Character<S>> {
        self.of.get(id).ok_or_else(gone)
    }

    pub fn get_mut(&mut self, id: Id) -> Done<&mut Character<S>> {
        self.of.get_mut(id).ok_or_else(gone)
    }

    /// The loan leaves their memo as it is, and is not noted as a change.
    #[inline]
    pub fn counters(&mut self, id: Id) -> Done<S::Counters<'_>>
    where
        S: Counting,
    {
        Ok(self.of.get_with_memo(id).ok_or_else(gone)?.sheet.counters())
    }

    /// For a change of their counters that the game must settle.
    pub fn note_change(&mut self, id: Id) {
        self.of.note_change(id);
    }

    pub fn who(&self, id: Id) -> Done<Who> {
        self.get(id).map(Character::who)
    }

    #[inline]
    pub fn sheet(&self, id: Id) -> Done<&S> {
        Ok(&self.get(id)?.sheet)
    }

    pub fn sheet_mut(&mut self, id: Id) -> Done<&mut S> {
        Ok(&mut self.get_mut(id)?.sheet)
    }

    pub fn find(&self, typed: &str) -> Done<Who> {
        text::find_named(typed, "one", self.iter().map(|character| (&character.name, character)))
            .map(Character::who)
    }

    pub fn named(&self, name: &Name) -> Option<&Character<S>> {
        self.iter().find(|character| character.name.is(name.as_str()))
    }

    /// Adds a player's character; the caller says what else it is.
    pub fn add(&mut self, name: Name, sheet: S) -> Done<&mut Character<S>> {
        self.check_free(&name)?;
        if self.of.all().len() >= Self::MOST {
            refuse!("A campaign holds at most {} characters at once. Remove some first.", Self::MOST);
        }
        let id = Id(self.last_id.0.saturating_add(1));
        let character = Character {
            id,
            name,
            player: None,
            npc: false,
            hidden: false,
            benched: false,
            band: None,
            conditions: Vec::new(),
            temperament: None,
            story_loot: BTreeMap::new(),
            sheet,
        };
        self.last_id = id;
        self.of.all_mut().insert(id, Arc::new(character));
        self.get_mut(id)
    }

    /// Goes on counting where another roster stands, so that newcomers get the same identities and
    /// numbers as they did there.
    pub fn count_on_from(&mut self, other: &Self) {
        (self.last_id, self.labels) = (other.last_id, other.labels.clone());
    }

    pub fn reuse_no_identity_of(&mut self, other: &Self) {
        self.last_id = self.last_id.max(other.last_id);
    }

    /// Those named, or if nobody is, the usual ones. It refuses to give nobody at all.
    pub fn named_or<'r>(
        named: &[Who],
        usual: impl Iterator<Item = &'r Character<S>>,
        if_nobody: &str,
    ) -> Done<Vec<Who>> {
        let all = if named.is_empty() { usual.map(Character::who).collect() } else { named.to_vec() };
        only_if(!all.is_empty(), if_nobody).map(|()| all)
    }

    pub fn check_free(&self, name: &Name) -> Done {
        match self.named(name) {
            Some(other) => refuse!("The name {} is already in use.", other.name),
            None => Ok(()),
        }
    }

    pub fn remove(&mut self, id: Id) {
        self.of.all_mut().remove(&id);
    }

    pub fn bring_back(&mut self, character: &Character<S>) {
        self.of.all_mut().get_or_insert(character.id, || Arc::new(character.clone()));
    }

    pub fn has_labelled(&self, stem: &Name) -> bool {
        self.labels.contains_key(&Name::ours(text::fold(stem.as_str())))
    }

    /// "Goblin 4", after Goblins 1 to 3 have come and gone.
    pub fn next_label(&mut self, stem: &Name) -> Done<Name> {
        let key = Name::ours(text::fold(stem.as_str()));
        let last = self.labels.get(&key).copied().unwrap_or(0);
        for number in last.saturating_add(1)..u32::MAX {
            let label = Name::read(&format!("{stem} {number}"))
                .map_err(|fault| Stop::Nonsense(format!("With its number, the name {fault}.")))?;
            if self.named(&label).is_none() {
                Arc::make_mut(&mut self.labels).insert(key, number);
                return Ok(label);
            }
        }
        refuse!("There are no numbers left for {stem}.")
    }
}

/// A roster of any game, for reading a command's names.
pub trait People {
    fn called(&self, typed: &str) -> Done<Who>;

    fn known_by(&self, id: Id) -> Done<Who>;
}

impl<S: Recorded> People for Roster<S> {
    fn called(&self, typed: &str) -> Done<Who> {
        self.find(typed)
    }

    fn known_by(&self, id: Id) -> Done<Who> {
        self.who(id)
    }
}

#[cold]
fn gone() -> Stop {
    Stop::Nonsense("That character is no longer in the campaign.".to_owned())
}
