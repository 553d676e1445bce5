//! Facts: the typed differences between two states.
//!
//! Rules change a copy of the state as plain code. What they changed is then read off as facts,
//! such as `hp(5,3)`, which is what a save holds. Applying a fact needs no rule, and taking it
//! back is the same step the other way. Field names of recorded types are therefore part of the
//! save format, and a test fails if they change without a new version of it.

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
    pub(super) fn ends<T>(self, before: T, after: T) -> (T, T) {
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

    /// Applies a fact as nearly as it can be, to a state that it was not read from.
    fn carry(&mut self, fact: &Self::Fact);

    /// For the roster, of a sheet that has a [`crate::engine::Memo`].
    fn open_memo(&self) {}

    fn shut_memo(&mut self) {}

    fn share_memo(&mut self, _with: &Self) {}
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

    fn carry(&mut self, fact: &Self::Fact) {
        self.clone_from(&fact.1);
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

    fn carry(&mut self, fact: &Self::Fact) {
        Arc::make_mut(self).carry(fact);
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
    pub(super) fn between(before: Option<&T>, after: Option<&T>, out: &mut dyn FnMut(Self)) {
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

    fn carry(&mut self, fact: &Self::Fact) {
        match fact {
            Presence::Now(value) => *self = Some(T::clone(value)),
            Presence::Gone(_) => *self = None,
            Presence::In(fact) => self.iter_mut().for_each(|value| value.carry(fact)),
        }
    }
}

impl<K: Stored + Ord, V: Recorded> Recorded for BTreeMap<K, V> {
    type Fact = (K, Presence<V>);

    fn facts(&self, after: &Self, out: &mut dyn FnMut(Self::Fact)) {
        for (key, value) in self {
            Presence::between(Some(value), after.get(key), &mut |fact| out((key.clone(), fact)));
        }
        for (key, value) in after {
            if !self.contains_key(key) {
                out((key.clone(), Presence::Now(Box::new(value.clone()))));
            }
        }
    }

    fn apply(&mut self, (key, fact): &Self::Fact, way: Way) -> Result<(), Mismatch> {
        let mut value = self.remove(key);
        let applied = value.apply(fact, way);
        if let Some(value) = value {
            self.insert(key.clone(), value);
        }
        applied
    }

    fn carry(&mut self, (key, fact): &Self::Fact) {
        let mut value = self.remove(key);
        value.carry(fact);
        if let Some(value) = value {
            self.insert(key.clone(), value);
        }
    }
}

/// Declares a struct whose fields are recorded one by one. `unrecorded NAME: TYPE;` after it adds a private
/// field for what is worked out from the others, which every fact puts back to its default.
/// `memo NAME: TYPE;` gives a sheet a [`crate::engine::Memo`].
macro_rules! recorded {
    (
        $(#[$meta:meta])*
        pub struct $name:ident $(<$inner:ident>)? {
            $($(#[$field_meta:meta])* $vis:vis $field:ident: $kind:ty,)*
        }
        $(unrecorded $derived:ident: $derived_kind:ty;)?
        $(memo $memo:ident: $memo_kind:ty;)?
    ) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields, bound = "")]
        $(#[$meta])*
        pub struct $name $(<$inner: $crate::engine::record::Recorded>)? {
            $($(#[$field_meta])* $vis $field: $kind,)*
            $(#[serde(skip)] $derived: $derived_kind,)?
            $(#[serde(skip)] pub $memo: $memo_kind,)?
        }

        const _: () = {
            use $crate::engine::record::{Mismatch, Recorded, Way};

            #[derive(Clone, Debug, serde::Serialize)]
            #[serde(bound = "")]
            #[allow(non_camel_case_types, private_interfaces, clippy::large_enum_variant)]
            pub enum Fact $(<$inner: Recorded>)? {
                $($field(<$kind as Recorded>::Fact),)*
            }

            impl<'de $(, $inner: Recorded)?> serde::Deserialize<'de> for Fact $(<$inner>)? {
                fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                    $crate::engine::variants::read(input, "Fact", &[$(stringify!($field)),*])
                }
            }

            impl $(<$inner: Recorded>)? $crate::engine::variants::Variants for Fact $(<$inner>)? {
                fn holding<'de, A: serde::de::VariantAccess<'de>>(index: usize, data: A) -> Result<Self, A::Error> {
                    #[allow(non_camel_case_types, clippy::enum_variant_names)]
                    enum Field {
                        $($field,)*
                    }
                    const FIELDS: &[Field] = &[$(Field::$field),*];
                    match FIELDS[index] {
                        $(Field::$field => data.newtype_variant().map(Self::$field),)*
                    }
                }
            }

            impl $(<$inner: Recorded>)? Recorded for $name $(<$inner>)? {
                type Fact = Fact $(<$inner>)?;

                fn facts(&self, after: &Self, out: &mut dyn FnMut(Self::Fact)) {
                    $(Recorded::facts(&self.$field, &after.$field, &mut |fact| out(Fact::$field(fact)));)*
                }

                fn apply(&mut self, fact: &Self::Fact, way: Way) -> Result<(), Mismatch> {
                    $(self.$derived = Default::default();)?
                    match fact {
                        $(Fact::$field(fact) => Recorded::apply(&mut self.$field, fact, way),)*
                    }
                }

                fn carry(&mut self, fact: &Self::Fact) {
                    $(self.$derived = Default::default();)?
                    match fact {
                        $(Fact::$field(fact) => Recorded::carry(&mut self.$field, fact),)*
                    }
                }

                $(
                    #[inline]
                    fn open_memo(&self) {
                        self.$memo.open();
                    }

                    #[inline]
                    fn shut_memo(&mut self) {
                        self.$memo.shut();
                    }

                    fn share_memo(&mut self, with: &Self) {
                        self.$memo.share(&with.$memo);
                    }
                )?
            }
        };
    };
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
            turn: u32,
        }
    }

    fn facts(before: &Sample, after: &Sample) -> Vec<<Sample as Recorded>::Fact> {
        let mut all = Vec::new();
        before.facts(after, &mut |fact| all.push(fact));
        all
    }

    fn sample() -> impl Strategy<Value = Sample> {
        let list = prop::collection::vec(0..3u32, 0..30);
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
    fn a_fact_is_carried_onto_another_state() {
        let before = Sample { hp: 9.into(), list: vec![1, 5], turn: 1, ..Sample::default() };
        let after = Sample { hp: 6.into(), list: vec![1, 2], turn: 2, ..Sample::default() };
        let mut other = Sample { hp: 4.into(), list: vec![5], turn: 7, ..Sample::default() };
        facts(&before, &after).iter().for_each(|fact| other.carry(fact));
        assert_eq!(other, Sample { hp: 1.into(), list: vec![2], turn: 2, ..Sample::default() });
    }

    #[test]
    fn a_list_that_changes_at_both_ends_records_only_its_ends() {
        let (before, after): (Vec<u32>, Vec<u32>) = ((0..100).collect(), (1..101).collect());
        let mut splices = Vec::new();
        before.facts(&after, &mut |splice| splices.push(*splice));
        assert_eq!(splices, [(0, vec![0], vec![]), (99, vec![], vec![100])]);
    }
}
