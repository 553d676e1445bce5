//! How the type of a command's field decides what its slot takes.
//!
//! `T` is needed, `Option<T>` may be left out, `Vec<T>` takes several, a `bool` is a flag, and a
//! map has one option for each variant of its key.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};

use strum::VariantArray;

use super::{Draft, Given, Holds, Param, Slot, Style, Writer};
use crate::engine::state::roster::People;
use crate::engine::{Done, Stop, Value, Who, refuse};

/// One value of a command.
pub trait Argument: Clone + Debug + PartialEq + 'static {
    fn describe(slot: &mut Slot);

    fn read(given: &Given, slot: &Slot, people: &dyn People) -> Done<Self>;

    fn given(&self) -> Given;

    fn if_left_out() -> Option<Self> {
        None
    }
}

impl<T: Value + Clone + Debug + PartialEq + 'static> Argument for T {
    fn describe(slot: &mut Slot) {
        (slot.holds, slot.spread) = (T::HOLDS, T::SPREAD);
        if slot.style != Style::Flag {
            (slot.options, slot.hint) = (T::options(), T::hint());
            slot.members = T::members();
        }
    }

    fn read(given: &Given, slot: &Slot, _: &dyn People) -> Done<Self> {
        T::read(given.as_str()).map_err(|fault| Stop::Nonsense(format!("The {} {fault}.", slot.key)))
    }

    fn given(&self) -> Given {
        Given::Word(self.show())
    }

    fn if_left_out() -> Option<Self> {
        T::LEFT_OUT
    }
}

impl Argument for Who {
    fn describe(slot: &mut Slot) {
        slot.holds = Holds::Person;
    }

    fn read(given: &Given, _: &Slot, people: &dyn People) -> Done<Self> {
        match given {
            Given::Word(typed) => people.called(typed),
            Given::Person(who) => {
                people.known_by(who.id).map_err(|_| Stop::Nonsense(format!("{who} is not in the campaign.")))
            }
        }
    }

    fn given(&self) -> Given {
        Given::Person(self.clone())
    }
}

/// Reads a draft's slots, one after another.
pub struct Reader<'a> {
    draft: &'a Draft,
    slots: &'a [Slot],
    people: &'a dyn People,
    at: usize,
}

impl<'a> Reader<'a> {
    pub fn new(draft: &'a Draft, slots: &'a [Slot], people: &'a dyn People) -> Self {
        Self { draft, slots, people, at: 0 }
    }

    /// Not generic, so that no iterator is compiled for each type of value.
    fn next(&mut self) -> impl Iterator<Item = (&'a Given, &'a Slot)> + use<'a> {
        let (slot, values) = (self.slots.get(self.at), self.draft.all(self.at));
        self.at += 1;
        values.filter_map(move |given| Some((given, slot?)))
    }

    fn missing(&self) -> Stop {
        let slot = self.at.checked_sub(1).and_then(|at| self.slots.get(at));
        Stop::Nonsense(format!("The {} is missing.", slot.map_or("value", |slot| &slot.key)))
    }
}

/// A field of a command, a group of fields, or a whole command.
pub trait Arguments: Clone + 'static {
    /// The same while a form is open: what is missing or makes no sense is left out.
    type Partial: Default;

    fn read(reader: &mut Reader<'_>) -> Done<Self>;

    fn read_partial(reader: &mut Reader<'_>) -> Self::Partial;

    fn write(&self, writer: &mut Writer);

    fn write_partial(partial: &Self::Partial, writer: &mut Writer);
}

/// A field that is declared with a [`Param`].
pub trait Declared {
    fn params<G>(field: &str, param: Param<G>) -> Vec<Param<G>>;
}

/// A group of fields, or a whole command.
pub trait Params<G>: Arguments {
    fn params() -> Vec<Param<G>>;
}

/// The parameters of each field in turn.
pub fn joined<G>(fields: &mut [Vec<Param<G>>]) -> Vec<Param<G>> {
    fields.iter_mut().flat_map(std::mem::take).collect()
}

fn declared<T: Argument, G>(field: &str, mut param: Param<G>, may_be_left_out: bool) -> Param<G> {
    let slot = &mut param.slot;
    if slot.key.is_empty() {
        slot.key = field.trim_start_matches("r#").replace('_', "-");
    }
    slot.required &= (param.needed || !may_be_left_out) && slot.style != Style::Flag;
    T::describe(slot);
    param
}

impl<T: Argument> Arguments for T {
    type Partial = Option<T>;

    fn read(reader: &mut Reader<'_>) -> Done<Self> {
        <Option<T>>::read(reader)?.or_else(T::if_left_out).ok_or_else(|| reader.missing())
    }

    fn read_partial(reader: &mut Reader<'_>) -> Option<T> {
        for (given, slot) in reader.next() {
            if let Ok(value) = T::read(given, slot, reader.people) {
                return Some(value);
            }
        }
        None
    }

    fn write(&self, writer: &mut Writer) {
        writer.next(std::slice::from_ref(self));
    }

    fn write_partial(partial: &Option<T>, writer: &mut Writer) {
        partial.write(writer);
    }
}

impl<T: Argument> Declared for T {
    fn params<G>(field: &str, param: Param<G>) -> Vec<Param<G>> {
        vec![declared::<T, G>(field, param, false)]
    }
}

impl<T: Argument> Arguments for Option<T> {
    type Partial = Self;

    fn read(reader: &mut Reader<'_>) -> Done<Self> {
        let Some((given, slot)) = reader.next().next() else { return Ok(None) };
        Ok(Some(T::read(given, slot, reader.people)?))
    }

    fn read_partial(reader: &mut Reader<'_>) -> Self {
        T::read_partial(reader)
    }

    fn write(&self, writer: &mut Writer) {
        writer.next(self.as_slice());
    }

    fn write_partial(partial: &Self, writer: &mut Writer) {
        partial.write(writer);
    }
}

impl<T: Argument> Declared for Option<T> {
    fn params<G>(field: &str, param: Param<G>) -> Vec<Param<G>> {
        vec![declared::<T, G>(field, param, true)]
    }
}

impl<T: Argument> Arguments for Vec<T> {
    type Partial = Self;

    fn read(reader: &mut Reader<'_>) -> Done<Self> {
        let of_people = reader.slots.get(reader.at).is_some_and(|slot| slot.holds == Holds::Person);
        let mut all = Self::new();
        for (given, slot) in reader.next() {
            let value = T::read(given, slot, reader.people)?;
            if of_people && all.contains(&value) {
                refuse!("{} is named twice.", value.given());
            }
            all.push(value);
        }
        Ok(all)
    }

    fn read_partial(reader: &mut Reader<'_>) -> Self {
        reader.next().filter_map(|(given, slot)| T::read(given, slot, reader.people).ok()).collect()
    }

    fn write(&self, writer: &mut Writer) {
        writer.next(self.as_slice());
    }

    fn write_partial(partial: &Self, writer: &mut Writer) {
        partial.write(writer);
    }
}

impl<T: Argument> Declared for Vec<T> {
    fn params<G>(field: &str, param: Param<G>) -> Vec<Param<G>> {
        T::params(field, param)
    }
}

impl<K: VariantArray + Ord + Copy + Debug, T: Argument> Arguments for BTreeMap<K, T> {
    type Partial = Self;

    fn read(reader: &mut Reader<'_>) -> Done<Self> {
        let mut all = Self::new();
        for key in K::VARIANTS {
            if let Some(value) = <Option<T>>::read(reader)? {
                all.insert(*key, value);
            }
        }
        Ok(all)
    }

    fn read_partial(reader: &mut Reader<'_>) -> Self {
        K::VARIANTS.iter().filter_map(|key| Some((*key, T::read_partial(reader)?))).collect()
    }

    fn write(&self, writer: &mut Writer) {
        K::VARIANTS.iter().for_each(|key| writer.next(self.get(key).cloned().as_slice()));
    }

    fn write_partial(partial: &Self, writer: &mut Writer) {
        partial.write(writer);
    }
}

impl<K: VariantArray + Display, T: Argument> Declared for BTreeMap<K, T> {
    fn params<G>(_: &str, param: Param<G>) -> Vec<Param<G>> {
        K::VARIANTS.iter().map(|key| declared::<T, G>(&key.to_string(), param.clone(), true)).collect()
    }
}

/// For a game that adds nothing to a shared command.
impl Arguments for () {
    type Partial = ();

    fn read(_: &mut Reader<'_>) -> Done {
        Ok(())
    }

    fn read_partial(_: &mut Reader<'_>) {}

    fn write(&self, _: &mut Writer) {}

    fn write_partial((): &(), _: &mut Writer) {}
}

impl<G> Params<G> for () {
    fn params() -> Vec<Param<G>> {
        Vec::new()
    }
}
