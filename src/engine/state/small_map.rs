//! A map for the few things that the rules look up dozens of times in every command. It is saved and
//! recorded just as a `BTreeMap` is, and is much quicker to search, walk and copy.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::record::{Mismatch, Presence, Recorded, Stored, Way};

/// In order of its keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SmallMap<K, V>(Vec<(K, V)>);

impl<K, V> Default for SmallMap<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Ord, V> SmallMap<K, V> {
    /// Where the key is, or else where it would go.
    fn search(&self, key: &K) -> Result<usize, usize> {
        self.0.binary_search_by(|(other, _)| other.cmp(key))
    }

    #[inline]
    pub(super) fn place(&self, key: &K) -> Option<usize> {
        /// Up to so many, it is quicker to ask of each whether it is the one.
        const FEW: usize = 40;
        if self.0.len() <= FEW {
            self.0.iter().position(|(other, _)| other == key)
        } else {
            self.search(key).ok()
        }
    }

    #[inline]
    pub fn get(&self, key: &K) -> Option<&V> {
        self.0.get(self.place(key)?).map(|(_, value)| value)
    }

    pub fn contains_key(&self, key: &K) -> bool {
        self.place(key).is_some()
    }

    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        self.place(key).map(|place| &mut self.0[place].1)
    }

    pub(super) fn value_at_mut(&mut self, place: usize) -> Option<&mut V> {
        self.0.get_mut(place).map(|(_, value)| value)
    }

    pub fn get_or_insert(&mut self, key: K, new: impl FnOnce() -> V) -> &mut V {
        let place = self.place(&key).unwrap_or_else(|| {
            let (Ok(place) | Err(place)) = self.search(&key);
            self.0.insert(place, (key, new()));
            place
        });
        &mut self.0[place].1
    }

    pub fn insert(&mut self, key: K, value: V) {
        match self.search(&key) {
            Ok(place) => self.0[place].1 = value,
            Err(place) => self.0.insert(place, (key, value)),
        }
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        self.place(key).map(|place| self.0.remove(place).1)
    }

    pub fn retain(&mut self, keeps: impl Fn(&K, &V) -> bool) {
        self.0.retain(|(key, value)| keeps(key, value));
    }

    pub fn pairs(&self) -> &[(K, V)] {
        &self.0
    }

    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> + Clone {
        self.0.iter().map(|(key, value)| (key, value))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&K, &mut V)> {
        self.0.iter_mut().map(|(key, value)| (&*key, value))
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> + Clone {
        self.0.iter().map(|(key, _)| key)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> + Clone {
        self.0.iter().map(|(_, value)| value)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.0.iter_mut().map(|(_, value)| value)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn alter<T>(&mut self, key: &K, change: impl FnOnce(&mut Option<V>) -> T) -> T
    where
        K: Clone,
    {
        let mut value = self.remove(key);
        let result = change(&mut value);
        self.extend(value.map(|value| (key.clone(), value)));
        result
    }
}

impl<K: Ord, V> Extend<(K, V)> for SmallMap<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, pairs: I) {
        pairs.into_iter().for_each(|(key, value)| self.insert(key, value));
    }
}

impl<K: Ord, V> FromIterator<(K, V)> for SmallMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let mut map = Self::default();
        map.extend(pairs);
        map
    }
}

impl<K: Ord + Serialize, V: Serialize> Serialize for SmallMap<K, V> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.iter())
    }
}

impl<'de, K: Ord + Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for SmallMap<K, V> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Self(BTreeMap::deserialize(input)?.into_iter().collect()))
    }
}

impl<K: Stored + Ord, V: Recorded> Recorded for SmallMap<K, V> {
    type Fact = (K, Presence<V>);

    fn facts(&self, after: &Self, out: &mut dyn FnMut(Self::Fact)) {
        for (key, value) in self.iter() {
            Presence::between(Some(value), after.get(key), &mut |fact| out((key.clone(), fact)));
        }
        for (key, value) in after.iter().filter(|(key, _)| self.get(key).is_none()) {
            out((key.clone(), Presence::Now(Box::new(value.clone()))));
        }
    }

    fn apply(&mut self, (key, fact): &Self::Fact, way: Way) -> Result<(), Mismatch> {
        self.alter(key, |value| value.apply(fact, way))
    }

    fn carry(&mut self, (key, fact): &Self::Fact) {
        self.alter(key, |value| value.carry(fact));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::engine::asset;

    fn facts<T: Recorded>(before: &T, after: &T) -> Vec<T::Fact> {
        let mut all = Vec::new();
        before.facts(after, &mut |fact| all.push(fact));
        all
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]
        #[test]
        fn it_is_saved_and_recorded_as_a_btree_map_is(
            before in prop::collection::vec((0..40u32, 0..3u32), 0..60),
            after in prop::collection::vec((0..40u32, 0..3u32), 0..60),
        ) {
            let [mut ours, our_after] = [&before, &after].map(|pairs| SmallMap::from_iter(pairs.clone()));
            let [theirs, their_after] = [before, after].map(BTreeMap::from_iter);
            prop_assert_eq!(asset::written(&ours).unwrap(), asset::written(&theirs).unwrap());
            prop_assert!((0..40).all(|key| ours.get(&key) == theirs.get(&key)));
            let changes = facts(&theirs, &their_after);
            prop_assert_eq!(format!("{:?}", facts(&ours, &our_after)), format!("{changes:?}"));
            changes.iter().for_each(|fact| ours.apply(fact, Way::Forward).unwrap());
            prop_assert_eq!(ours, our_after);
        }
    }
}
