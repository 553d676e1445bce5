//! Stands between RON's reader and our types, so that neither is compiled again for the other.
//!
//! Left to meet directly, each type gets its own copy of the reader, and the reader four copies of
//! each struct's visitor: a quarter of all our machine code. Through the traits here, a type sees
//! only the one reader in `types`, and RON only the one visitor in `reader`. RON is asked the same
//! things in the same order, so its faults and their places stay as they are, which `erased_serde`
//! does not give.

mod fault;
mod reader;
#[cfg(test)]
mod tests;
mod types;

use std::borrow::Cow;

use serde::de::{DeserializeSeed, Deserializer};

use fault::{Fault, Lent};
use types::Input;

/// Reads what its seed reads.
pub struct Relayed<S>(pub S);

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Relayed<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<S::Value, D::Error> {
        let mut lent = Lent::<_, D::Error>::new(Some(input));
        let read = self.0.deserialize(Input(&mut lent));
        lent.end(read)
    }
}

type Read<T = ()> = Result<T, Fault>;
type Names = &'static [&'static str];
type Then<'a, 'de> = &'a mut dyn FnMut(Found<'_, 'de>) -> Read;

#[derive(Clone, Copy)]
enum Wanted {
    Any,
    Unit,
    UnitStruct(&'static str),
    Optional,
    Newtype(&'static str),
    List,
    Tuple(usize),
    TupleStruct(&'static str, usize),
    Map,
    Struct(&'static str, Names),
    Enum(&'static str, Names),
}

enum Found<'a, 'de> {
    Unit,
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Float(f64),
    Text(&'a str),
    Bytes(&'a [u8]),
    Absent,
    Present(&'a mut dyn Source<'de>),
    Newtype(&'a mut dyn Source<'de>),
    List(&'a mut dyn Items<'de>),
    Map(&'a mut dyn Entries<'de>),
    Enum(&'a str, &'a mut dyn Payload<'de>),
}

/// A `DeserializeSeed` that keeps its value.
trait Seed<'de> {
    fn read(&mut self, source: &mut dyn Source<'de>) -> Read;
}

/// A `Deserializer`.
trait Source<'de> {
    fn bool(&mut self) -> Read<bool>;
    fn char(&mut self) -> Read<char>;
    fn i8(&mut self) -> Read<i8>;
    fn i16(&mut self) -> Read<i16>;
    fn i32(&mut self) -> Read<i32>;
    fn i64(&mut self) -> Read<i64>;
    fn u8(&mut self) -> Read<u8>;
    fn u16(&mut self) -> Read<u16>;
    fn u32(&mut self) -> Read<u32>;
    fn u64(&mut self) -> Read<u64>;
    fn f32(&mut self) -> Read<f32>;
    fn f64(&mut self) -> Read<f64>;
    fn text(&mut self) -> Read<Cow<'de, str>>;
    fn name(&mut self) -> Read<Cow<'de, str>>;
    fn skip(&mut self) -> Read;
    fn other(&mut self, wanted: Wanted, then: Then<'_, 'de>) -> Read;
}

/// A `SeqAccess`. Past the end, it leaves the seed alone.
trait Items<'de> {
    fn item(&mut self, seed: &mut dyn Seed<'de>) -> Read;
}

/// A `MapAccess`. Past the end, it leaves the seed alone.
trait Entries<'de> {
    fn field(&mut self) -> Read<Option<Cow<'de, str>>>;
    fn key(&mut self, seed: &mut dyn Seed<'de>) -> Read;
    fn value(&mut self, seed: &mut dyn Seed<'de>) -> Read;
}

/// A `VariantAccess`.
trait Payload<'de> {
    fn unit(&mut self) -> Read;
    fn newtype(&mut self, seed: &mut dyn Seed<'de>) -> Read;
    fn tuple(&mut self, length: usize, then: Then<'_, 'de>) -> Read;
    fn fields(&mut self, names: Names, then: Then<'_, 'de>) -> Read;
}
