//! Collections that can grow large. Copying one, changing one item and reading off the fact all
//! take about the same time however many items there are.

use imbl::OrdMap;
use imbl::ordmap::DiffItem;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::record::{Mismatch, Presence, Recorded, Stored, Way};
use crate::engine::Name;
use crate::engine::text::fold;

fn differences<K: Stored + Ord, V: Recorded>(
    before: &OrdMap<K, V>,
    after: &OrdMap<K, V>,
    out: &mut dyn FnMut((K, Presence<V>)),
) {
    if before.ptr_eq(after) {
        return;
    }
    for difference in before.diff(after) {
        let (key, was, is) = match difference {
            DiffItem::Add(key, is) => (key, None, Some(is)),
            DiffItem::Update { old: (key, was), new: (_, is) } => (key, Some(was), Some(is)),
            DiffItem::Remove(key, was) => (key, Some(was), None),
        };
        Presence::between(was, is, &mut |fact| out((key.clone(), fact)));
    }
}

/// Gives a collection with `insert` and `remove` the facts of a map.
macro_rules! recorded_by_key {
    ($collection:ident, $key:ty) => {
        impl<V: Recorded> Recorded for $collection<V> {
            type Fact = ($key, Presence<V>);

            fn facts(&self, after: &Self, out: &mut dyn FnMut(Self::Fact)) {
                differences(&self.items, &after.items, out);
            }

            fn apply(&mut self, (key, fact): &Self::Fact, way: Way) -> Result<(), Mismatch> {
                let mut value = self.remove(key);
                let applied = value.apply(fact, way);
                value.into_iter().for_each(|value| self.insert(key.to_owned(), value));
                applied
            }

            fn carry(&mut self, (key, fact): &Self::Fact) {
                let mut value = self.remove(key);
                value.carry(fact);
                value.into_iter().for_each(|value| self.insert(key.to_owned(), value));
            }
        }

        impl<V: Recorded> PartialEq for $collection<V> {
            fn eq(&self, other: &Self) -> bool {
                self.items.ptr_eq(&other.items) || self.items.diff(&other.items).next().is_none()
            }
        }

        impl<V: Recorded> Serialize for $collection<V> {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_map(&self.items)
            }
        }

        impl<'de, V: Recorded> Deserialize<'de> for $collection<V> {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let mut all = Self::default();
                let items = std::collections::BTreeMap::<$key, V>::deserialize(input)?;
                items.into_iter().for_each(|(key, value)| all.insert(key, value));
                Ok(all)
            }
        }

        impl<V: Recorded> $collection<V> {
            pub fn len(&self) -> usize {
                self.items.len()
            }

            pub fn is_empty(&self) -> bool {
                self.items.is_empty()
            }

            pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&$key, &V)> + Clone {
                self.items.iter()
            }
        }
    };
}

/// Things by their titles, in the order of those.
#[derive(Clone, Debug)]
pub struct Titled<V: Recorded> {
    items: OrdMap<Name, V>,
    by_folded_title: OrdMap<String, Name>,
}

recorded_by_key!(Titled, Name);

impl<V: Recorded> Default for Titled<V> {
    fn default() -> Self {
        Self { items: OrdMap::new(), by_folded_title: OrdMap::new() }
    }
}

impl<V: Recorded> Titled<V> {
    pub fn get(&self, title: &Name) -> Option<&V> {
        self.items.get(title)
    }

    /// The title that is this one, whatever its case.
    pub fn title(&self, typed: &str) -> Option<&Name> {
        self.by_folded_title.get(&fold(typed))
    }

    /// In the order of the alphabet, whatever their case.
    pub fn by_title(&self) -> impl Iterator<Item = (&Name, &V)> {
        self.by_folded_title.values().filter_map(|title| self.items.get_key_value(title))
    }

    /// The one of this title in any case, with what it holds.
    pub fn titled(&self, typed: &str) -> Option<(&Name, &V)> {
        self.items.get_key_value(self.title(typed)?)
    }

    /// The one title that a typed word means, or a refusal that says what would work.
    pub fn find(&self, typed: &str, what: &str) -> crate::engine::Done<Name> {
        let by_beginning = || crate::engine::text::find(typed, what, self.items.keys().map(|key| (key, key)));
        self.title(typed).map_or_else(by_beginning, Ok).cloned()
    }

    pub fn insert(&mut self, title: Name, value: V) {
        self.by_folded_title.insert(fold(title.as_str()), title.clone());
        self.items.insert(title, value);
    }

    /// Takes the place of whatever has this title in another case.
    pub fn replace(&mut self, title: Name, value: V) {
        self.title(title.as_str()).cloned().and_then(|old| self.remove(&old));
        self.insert(title, value);
    }

    pub fn remove(&mut self, title: &Name) -> Option<V> {
        if self.title(title.as_str()) == Some(title) {
            self.by_folded_title.remove(&fold(title.as_str()));
        }
        self.items.remove(title)
    }
}

/// An item's place in a [`Sequence`], which it keeps when others are removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Ordinal(u32);

/// Things in the order that they were added.
#[derive(Clone, Debug)]
pub struct Sequence<V: Recorded> {
    items: OrdMap<Ordinal, V>,
}

recorded_by_key!(Sequence, Ordinal);

impl<V: Recorded> Default for Sequence<V> {
    fn default() -> Self {
        Self { items: OrdMap::new() }
    }
}

impl<V: Recorded> Sequence<V> {
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &V> + Clone {
        self.iter().map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, ordinal: &Ordinal) -> Option<&mut V> {
        self.items.get_mut(ordinal)
    }

    pub fn insert(&mut self, ordinal: Ordinal, value: V) {
        self.items.insert(ordinal, value);
    }

    pub fn remove(&mut self, ordinal: &Ordinal) -> Option<V> {
        self.items.remove(ordinal)
    }

    pub fn push(&mut self, value: V) -> Ordinal {
        let ordinal = Ordinal(self.items.get_max().map_or(0, |(last, _)| last.0).saturating_add(1));
        self.insert(ordinal, value);
        ordinal
    }

    pub fn pop(&mut self) -> Option<V> {
        self.remove(&self.items.get_max()?.0.to_owned())
    }
}

impl<V: Recorded> FromIterator<V> for Sequence<V> {
    fn from_iter<I: IntoIterator<Item = V>>(values: I) -> Self {
        Self { items: (1..).map(Ordinal).zip(values).collect() }
    }
}
