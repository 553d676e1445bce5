//! Facts: the typed differences between two states.
//!
//! Rules change a copy of the state as plain code. What they changed is then read off as facts,
//! such as `hp(5,3)`, which is what a save holds. Applying a fact needs no rule, and taking it
//! back is the same step the other way. Field names of recorded types are therefore part of the
//! save format: never rename one, and give a new one `#[serde(default)]`.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Anything that a save can hold.
pub trait Stored: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static {}
impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static> Stored for T {}

/// Whether a fact is being applied or taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Forward,
    Back,
}

impl Way {
    fn ends<T>(self, before: T, after: T) -> (T, T) {
        match self {
            Self::Forward => (before, after),
            Self::Back => (after, before),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("this entry does not follow from the ones before it")]
pub struct Mismatch;

pub trait Recorded: Stored {
    type Fact: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static;

    fn facts(&self, after: &Self, out: &mut dyn FnMut(Self::Fact));

    fn apply(&mut self, fact: &Self::Fact, way: Way) -> Result<(), Mismatch>;

    /// Compensates for an old fact as far as later changes allow.
    fn reverse(&mut self, fact: &Self::Fact);

    /// Compensates for this having been added, and says whether later gains are left in it.
    fn outlasts(&mut self, _added: &Self) -> bool {
        false
    }
}

/// A value that is recorded in one piece, as what it was and what it became.
pub trait Whole: Stored {}
impl Whole for bool {}
impl Whole for i32 {}
impl Whole for u32 {}
impl Whole for i64 {}
impl Whole for crate::dice::Dice {}
impl Whole for crate::dice::Expression {}
impl Whole for crate::dice::Position {}

pub(in crate::engine) fn swap<T: Clone + PartialEq>(
    value: &mut T,
    fact: &(T, T),
    way: Way,
) -> Result<(), Mismatch> {
    let (from, to) = way.ends(&fact.0, &fact.1);
    if value != from {
        return Err(Mismatch);
    }
    value.clone_from(to);
    Ok(())
}

impl<T: Whole> Recorded for T {
    /// Boxed, as a list's fact is: a campaign keeps every fact, each as large as the largest kind.
    type Fact = Box<(T, T)>;

    fn facts(&self, after: &Self, out: &mut dyn FnMut(Self::Fact)) {
        if self != after {
            out(Box::new((self.clone(), after.clone())));
        }
    }

    fn apply(&mut self, fact: &Self::Fact, way: Way) -> Result<(), Mismatch> {
        swap(self, fact, way)
    }

    fn reverse(&mut self, fact: &Self::Fact) {
        let (before, after) = fact.as_ref();
        if self == after {
            self.clone_from(before);
        }
    }
}

/// Shared until written, so that copying a state for each command stays cheap.
impl<T: Recorded> Recorded for Arc<T> {
    type Fact = T::Fact;

    fn facts(&self, after: &Self, out: &mut dyn FnMut(Self::Fact)) {
        if !Arc::ptr_eq(self, after) {
            T::facts(self, after, out);
        }
    }

    fn apply(&mut self, fact: &Self::Fact, way: Way) -> Result<(), Mismatch> {
        Arc::make_mut(self).apply(fact, way)
    }

    fn reverse(&mut self, fact: &Self::Fact) {
        Arc::make_mut(self).reverse(fact);
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Presence<T: Recorded> {
    Now(Box<T>),
    Gone(Box<T>),
    In(T::Fact),
}

impl<T: Recorded> Presence<T> {
    fn between(before: Option<&T>, after: Option<&T>, out: &mut dyn FnMut(Self)) {
        match (before, after) {
            (Some(before), Some(after)) => before.facts(after, &mut |fact| out(Self::In(fact))),
            (Some(before), None) => out(Self::Gone(Box::new(before.clone()))),
            (None, Some(after)) => out(Self::Now(Box::new(after.clone()))),
            (None, None) => {}
        }
    }
}

impl<T: Recorded> Recorded for Option<T> {
    type Fact = Presence<T>;

    fn facts(&self, after: &Self, out: &mut dyn FnMut(Self::Fact)) {
        Presence::between(self.as_ref(), after.as_ref(), out);
    }

    fn apply(&mut self, fact: &Self::Fact, way: Way) -> Result<(), Mismatch> {
        match fact {
            Presence::Now(value) => swap(self, &(None, Some(T::clone(value))), way),
            Presence::Gone(value) => swap(self, &(Some(T::clone(value)), None), way),
            Presence::In(fact) => self.as_mut().ok_or(Mismatch)?.apply(fact, way),
        }
    }

    fn reverse(&mut self, fact: &Self::Fact) {
        match (fact, self.as_mut()) {
            (Presence::Now(value), Some(held)) if **value == *held => *self = None,
            (Presence::Gone(value), None) => *self = Some(T::clone(value)),
            (Presence::In(fact), Some(value)) => value.reverse(fact),
            _ => {}
        }
    }
}

impl<K: Stored + Ord, V: Recorded> Recorded for BTreeMap<K, V> {
    type Fact = (K, Presence<V>);

    fn facts(&self, after: &Self, out: &mut dyn FnMut(Self::Fact)) {
        for key in self.keys().chain(after.keys().filter(|key| !self.contains_key(key))) {
            Presence::between(self.get(key), after.get(key), &mut |fact| out((key.clone(), fact)));
        }
    }

    fn apply(&mut self, (key, fact): &Self::Fact, way: Way) -> Result<(), Mismatch> {
        let mut value = self.remove(key);
        let applied = value.apply(fact, way);
        self.extend(value.map(|value| (key.clone(), value)));
        applied
    }

    fn reverse(&mut self, (key, fact): &Self::Fact) {
        let mut value = self.remove(key);
        Recorded::reverse(&mut value, fact);
        if let Presence::Now(added) = fact {
            value.take_if(|value| !value.outlasts(added));
        }
        self.extend(value.map(|value| (key.clone(), value)));
    }
}

/// A list's fact is a splice: where, what went and what came.
impl<T: Stored> Recorded for Vec<T> {
    type Fact = Box<(usize, Vec<T>, Vec<T>)>;

    fn facts(&self, after: &Self, out: &mut dyn FnMut(Self::Fact)) {
        if self == after {
            return;
        }
        let head = self.iter().zip(after).take_while(|(a, b)| a == b).count();
        let (went, came) = (&self[head..], &after[head..]);
        let tail = went.iter().rev().zip(came.iter().rev()).take_while(|(a, b)| a == b).count();
        out(Box::new((head, went[..went.len() - tail].to_vec(), came[..came.len() - tail].to_vec())));
    }

    fn apply(&mut self, fact: &Self::Fact, way: Way) -> Result<(), Mismatch> {
        let (at, went, came) = fact.as_ref();
        let (from, to) = way.ends(went, came);
        let span = *at..at.saturating_add(from.len());
        if self.get(span.clone()) != Some(from) {
            return Err(Mismatch);
        }
        self.splice(span, to.iter().cloned());
        Ok(())
    }

    fn reverse(&mut self, fact: &Self::Fact) {
        if self.apply(fact, Way::Back).is_ok() {
            return;
        }
        // The list has changed since. Items are matched by value, and one that was altered again
        // is left alone, so that it does not come back twice.
        let (at, went, came) = fact.as_ref();
        let mut all_found = true;
        for item in came.iter().filter(|item| !went.contains(item)) {
            match self.iter().position(|held| held == item) {
                Some(index) => drop(self.remove(index)),
                None => all_found = false,
            }
        }
        if all_found {
            let at = self.len().min(*at);
            self.splice(at..at, went.iter().filter(|item| !came.contains(item)).cloned());
        }
    }

    fn outlasts(&mut self, added: &Self) -> bool {
        Recorded::reverse(self, &Box::new((0, Vec::new(), added.clone())));
        !self.is_empty()
    }
}

/// Declares a struct whose fields are recorded one by one.
///
/// A field marked `=> fleeting` belongs to a moment (whose turn it is, actions left, counters),
/// and is left alone when an old entry is reversed. A struct that can outlast its own adding names
/// the field that decides it, as `outlasts in FIELD`.
macro_rules! recorded {
    (
        $(#[$meta:meta])*
        pub struct $name:ident $(<$inner:ident>)? {
            $($(#[$field_meta:meta])* $vis:vis $field:ident $(as $saved:literal)?: $kind:ty $(=> $fleeting:ident)?,)*
        }
        $(outlasts in $lasting:ident)?
    ) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields, bound = "")]
        $(#[$meta])*
        pub struct $name $(<$inner: $crate::engine::record::Recorded>)? {
            $($(#[$field_meta])* $vis $field: $kind,)*
        }

        const _: () = {
            use $crate::engine::record::{Mismatch, Recorded, Way};

            #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
            #[serde(bound = "")]
            #[allow(non_camel_case_types, private_interfaces, clippy::large_enum_variant)]
            pub enum Fact $(<$inner: Recorded>)? {
                $($(#[serde(rename = $saved)])? $field(<$kind as Recorded>::Fact),)*
            }

            impl $(<$inner: Recorded>)? Recorded for $name $(<$inner>)? {
                type Fact = Fact $(<$inner>)?;

                fn facts(&self, after: &Self, out: &mut dyn FnMut(Self::Fact)) {
                    $(Recorded::facts(&self.$field, &after.$field, &mut |fact| out(Fact::$field(fact)));)*
                }

                fn apply(&mut self, fact: &Self::Fact, way: Way) -> Result<(), Mismatch> {
                    match fact {
                        $(Fact::$field(fact) => Recorded::apply(&mut self.$field, fact, way),)*
                    }
                }

                fn reverse(&mut self, fact: &Self::Fact) {
                    match fact {
                        $(Fact::$field(_fact) => {
                            $crate::engine::recorded!(@reverse $($fleeting)? (&mut self.$field, _fact))
                        })*
                    }
                }

                $(fn outlasts(&mut self, added: &Self) -> bool {
                    self.$lasting.outlasts(&added.$lasting)
                })?
            }
        };
    };
    (@reverse fleeting $arguments:tt) => {{}};
    (@reverse $arguments:tt) => { Recorded::reverse $arguments };
}
pub(crate) use recorded;

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::engine::Bounded;

    recorded! {
        #[derive(Default)]
        pub struct Sample {
            hp: Bounded<0, 10>,
            list: Vec<u32>,
            map: BTreeMap<u32, Option<bool>>,
            turn: u32 => fleeting,
        }
    }

    fn facts(before: &Sample, after: &Sample) -> Vec<<Sample as Recorded>::Fact> {
        let mut all = Vec::new();
        before.facts(after, &mut |fact| all.push(fact));
        all
    }

    fn sample() -> impl Strategy<Value = Sample> {
        let list = prop::collection::vec(0..3u32, 0..5);
        let map = prop::collection::btree_map(0..3u32, any::<Option<bool>>(), 0..3);
        (0..10i32, list, map, 0..3u32).prop_map(|(hp, list, map, turn)| Sample {
            hp: hp.into(),
            list,
            map,
            turn,
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn facts_lead_there_and_back(before in sample(), after in sample()) {
            let mut state = before.clone();
            let all = facts(&before, &after);
            all.iter().for_each(|fact| state.apply(fact, Way::Forward).unwrap());
            prop_assert_eq!(&state, &after);
            all.iter().rev().for_each(|fact| state.apply(fact, Way::Back).unwrap());
            prop_assert_eq!(state, before);
        }
    }

    #[test]
    fn reversing_keeps_what_came_since() {
        let before = Sample { hp: 9.into(), list: vec![1], turn: 1, ..Sample::default() };
        let after = Sample { hp: 6.into(), list: vec![1, 2], turn: 2, ..Sample::default() };
        let mut now = Sample { hp: 4.into(), list: vec![2, 3], turn: 2, ..Sample::default() };
        facts(&before, &after).iter().for_each(|fact| now.reverse(fact));
        assert_eq!(now, Sample { hp: 7.into(), list: vec![3], turn: 2, ..Sample::default() });
    }
}
