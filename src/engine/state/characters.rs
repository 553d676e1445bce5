//! How a roster holds its characters, and notes which of them have changed.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::record::{Mismatch, Recorded, Way};
use super::roster::{Character, Id};
use super::small_map::SmallMap;

/// Who may have changed. It can include some who have not.
#[derive(Clone, Copy, Debug)]
pub struct Changed(u64);

impl Changed {
    pub const EVERYONE: Self = Self(u64::MAX);
    const NOBODY: Self = Self(0);

    fn bit(id: Id) -> u64 {
        1 << (id.number() % u64::BITS)
    }

    pub fn includes(self, id: Id) -> bool {
        self.0 & Self::bit(id) != 0
    }

    pub fn is_anyone(self) -> bool {
        self.0 != 0
    }
}

type ById<S> = SmallMap<Id, Arc<Character<S>>>;

/// It is saved, recorded and compared as the map alone.
#[derive(Clone, Debug)]
pub(super) struct Characters<S: Recorded> {
    all: ById<S>,
    changed: Changed,
}

#[inline]
fn to_read<S: Recorded>(one: &Arc<Character<S>>) -> &Character<S> {
    one.sheet.open_memo();
    one
}

fn to_change<S: Recorded>(one: &mut Character<S>) -> &mut Character<S> {
    one.sheet.shut_memo();
    one
}

impl<S: Recorded> Characters<S> {
    pub fn iter(&self) -> impl Iterator<Item = &Character<S>> + Clone {
        self.all.values().map(to_read)
    }

    pub fn new(all: ById<S>) -> Self {
        Self { all, changed: Changed::EVERYONE }
    }

    pub fn all(&self) -> &ById<S> {
        &self.all
    }

    /// One who is shared is copied before the fact changes them, and a copy has an empty memo.
    fn all_for(&mut self, (id, _): &<Self as Recorded>::Fact) -> &mut ById<S> {
        if let Some(one) = self.all.get_mut(id).and_then(Arc::get_mut) {
            one.sheet.shut_memo();
        }
        self.all_mut()
    }

    /// For adding and removing.
    pub fn all_mut(&mut self) -> &mut ById<S> {
        self.changed = Changed::EVERYONE;
        &mut self.all
    }

    #[inline]
    fn place(&self, id: Id) -> Option<usize> {
        // Identities mostly follow one another, so counting from the first usually finds them.
        let all = self.all.pairs();
        let guess = id.number().wrapping_sub(all.first()?.0.number()) as usize;
        if all.get(guess).is_some_and(|(found, _)| *found == id) {
            Some(guess)
        } else {
            self.searched_place(id)
        }
    }

    #[inline(never)]
    fn searched_place(&self, id: Id) -> Option<usize> {
        self.all.place(&id)
    }

    #[inline]
    pub fn get(&self, id: Id) -> Option<&Character<S>> {
        self.all.pairs().get(self.place(id)?).map(|(_, one)| to_read(one))
    }

    pub fn note_change(&mut self, id: Id) {
        self.changed.0 |= Changed::bit(id);
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut Character<S>> {
        self.note_change(id);
        self.all.value_at_mut(self.place(id)?).map(Arc::make_mut).map(to_change)
    }

    /// If they must be copied first, the copy shares their memo.
    pub fn get_with_memo(&mut self, id: Id) -> Option<&mut Character<S>> {
        let one = self.all.value_at_mut(self.place(id)?)?;
        let shared = (Arc::strong_count(one) > 1).then(|| Arc::clone(one));
        let own = Arc::make_mut(one);
        if let Some(shared) = shared {
            own.sheet.share_memo(&shared.sheet);
        }
        Some(own)
    }

    pub fn tidy(&mut self, changed: Changed, tidy: fn(&mut Character<S>)) {
        for (_, one) in self.all.iter_mut().filter(|(id, _)| changed.includes(**id)) {
            if let Some(own) = Arc::get_mut(one) {
                tidy(to_change(own));
                continue;
            }
            // One that is still shared is quicker to compare when the facts are read off.
            let mut tidied = Character::clone(one);
            tidy(&mut tidied);
            if tidied != **one {
                *one = Arc::new(tidied);
            }
        }
    }

    pub fn take_changed(&mut self) -> Changed {
        std::mem::replace(&mut self.changed, Changed::NOBODY)
    }
}

impl<S: Recorded> PartialEq for Characters<S> {
    fn eq(&self, other: &Self) -> bool {
        self.all == other.all
    }
}

impl<S: Recorded> Serialize for Characters<S> {
    fn serialize<O: Serializer>(&self, out: O) -> Result<O::Ok, O::Error> {
        self.all.serialize(out)
    }
}

impl<'de, S: Recorded> Deserialize<'de> for Characters<S> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        SmallMap::deserialize(input).map(Self::new)
    }
}

impl<S: Recorded> Recorded for Characters<S> {
    type Fact = <ById<S> as Recorded>::Fact;

    fn facts(&self, after: &Self, out: &mut dyn FnMut(Self::Fact)) {
        self.all.facts(&after.all, out);
    }

    fn apply(&mut self, fact: &Self::Fact, way: Way) -> Result<(), Mismatch> {
        self.all_for(fact).apply(fact, way)
    }

    fn carry(&mut self, fact: &Self::Fact) {
        self.all_for(fact).carry(fact);
    }
}
