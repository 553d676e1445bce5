//! Stable sorts that share one body. The standard ones are compiled again, at length, for each
//! caller, so they are kept for the hot paths.

use std::cmp::Ordering;
use std::vec::IntoIter;

pub trait Reorder<T> {
    /// As `sort_by_key`.
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    /// As `sort_by_cached_key`.
    fn order_by_cached<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Reorder<T> for [T] {
    fn order_by<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        sort(self, &mut |one, other| key(one).cmp(&key(other)));
    }

    fn order_by_cached<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if self.len() > 1 {
            let keys: Vec<K> = self.iter().map(key).collect();
            swap_all(self, swaps(keys.len(), &mut |one, other| keys[one].cmp(&keys[other])));
        }
    }
}

pub trait Ordered: Iterator + Sized {
    /// As `sorted_by`.
    fn ordered_with(
        self,
        mut compare: impl FnMut(&Self::Item, &Self::Item) -> Ordering,
    ) -> IntoIter<Self::Item> {
        let mut all = Vec::from_iter(self);
        sort(&mut all, &mut compare);
        all.into_iter()
    }

    /// As `sorted_by_key`.
    fn ordered_by<K: Ord>(self, mut key: impl FnMut(&Self::Item) -> K) -> IntoIter<Self::Item> {
        self.ordered_with(|one, other| key(one).cmp(&key(other)))
    }

    /// As `sorted`.
    fn ordered(self) -> IntoIter<Self::Item>
    where
        Self::Item: Ord,
    {
        self.ordered_with(Ord::cmp)
    }
}

impl<I: Iterator> Ordered for I {}

fn sort<T>(all: &mut [T], compare: &mut dyn FnMut(&T, &T) -> Ordering) {
    if all.len() > 1 {
        let swaps = swaps(all.len(), &mut |one, other| compare(&all[one], &all[other]));
        swap_all(all, swaps);
    }
}

fn swap_all<T>(all: &mut [T], swaps: Vec<usize>) {
    swaps
        .into_iter()
        .enumerate()
        .filter(|(place, from)| place != from)
        .for_each(|(place, from)| all.swap(place, from));
}

/// For each place in turn, the place to swap it with.
fn swaps(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = Vec::from_iter(0..length);
    order.sort_by(|one, other| compare(*one, *other));
    for place in 0..length {
        // What stood at an earlier place has been swapped away from there.
        let mut from = order[place];
        while from < place {
            from = order[from];
        }
        order[place] = from;
    }
    order
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        for all in (0..=6).flat_map(|length| (0..length).permutations(length)) {
            let expected = all.iter().sorted_by_key(|number| *number / 2).collect_vec();
            assert_eq!(all.iter().ordered_by(|number| *number / 2).collect_vec(), expected);
        }
    }
}
