//! Figures that are kept beside what they are worked out from, and that cannot go stale.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::record::{Mismatch, Recorded, Way};

/// What a sheet keeps of its character.
///
/// A roster empties the memo and shuts it whenever it lends the character out to be changed, and opens
/// it whenever it lends them out to be read, which the borrow checker allows only once the change is
/// over. A copy starts shut, so a character outside a roster keeps nothing. A loan of their
/// [counters](super::roster::Counting) alone leaves it be, so one memo can serve every run of a forecast.
#[derive(Default)]
pub struct Memo<T>(OnceLock<Arc<T>>);

impl<T: Default> Memo<T> {
    /// Nothing, while the character may change.
    #[inline]
    pub fn get(&self) -> Option<&T> {
        self.0.get().map(Arc::as_ref)
    }

    /// Only a roster may do these three.
    #[inline]
    pub fn open(&self) {
        self.0.get_or_init(Arc::default);
    }

    #[inline]
    pub fn shut(&mut self) {
        self.0.take();
    }

    pub fn share(&mut self, with: &Self) {
        self.0 = with.0.clone();
    }
}

impl<T: Default> Clone for Memo<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// It says nothing that the rest of the character does not.
impl<T> PartialEq for Memo<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Memo<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("..")
    }
}

/// A value with a memo, which is emptied whenever the value is lent out to be changed. It is saved, recorded and
/// compared as the value alone.
#[derive(Clone, Default)]
pub struct Memoised<T, M> {
    value: T,
    pub memo: M,
}

impl<T, M> Memoised<T, M> {
    /// For a change that nothing in the memo depends on.
    #[inline]
    pub fn keeping_memo(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T, M> Deref for Memoised<T, M> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T, M: Default> DerefMut for Memoised<T, M> {
    fn deref_mut(&mut self) -> &mut T {
        self.memo = M::default();
        &mut self.value
    }
}

impl<T: PartialEq, M> PartialEq for Memoised<T, M> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: fmt::Debug, M> fmt::Debug for Memoised<T, M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(out)
    }
}

impl<T: Serialize, M> Serialize for Memoised<T, M> {
    fn serialize<O: Serializer>(&self, out: O) -> Result<O::Ok, O::Error> {
        self.value.serialize(out)
    }
}

impl<'de, T: Deserialize<'de>, M: Default> Deserialize<'de> for Memoised<T, M> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        T::deserialize(input).map(|value| Self { value, memo: M::default() })
    }
}

impl<T: Recorded, M: Clone + Default + Send + Sync + 'static> Recorded for Memoised<T, M> {
    type Fact = T::Fact;

    fn facts(&self, after: &Self, out: &mut dyn FnMut(Self::Fact)) {
        self.value.facts(&after.value, out);
    }

    fn apply(&mut self, fact: &Self::Fact, way: Way) -> Result<(), Mismatch> {
        self.deref_mut().apply(fact, way)
    }

    fn carry(&mut self, fact: &Self::Fact) {
        self.deref_mut().carry(fact);
    }
}
