//! The side that our types see. It is compiled again for each of them, so it matches where `?` or
//! `map` would each add a function.

use std::borrow::Cow;

use serde::de::value::StrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};

use super::{Entries, Fault, Found, Items, Names, Payload, Read, Seed, Source, Wanted};

/// Asks for something, and gives the visitor what is found.
macro_rules! visit {
    ($part:expr, $ask:ident($wanted:expr), $visitor:ident, $($found:pat => $visit:expr),+ $(,)?) => {{
        let (mut waiting, mut value) = (Some($visitor), None);
        let read = $part.$ask($wanted, &mut |found| {
            let Some($visitor) = waiting.take() else { return Err(Fault::Held) };
            let visited = match found {
                $($found => $visit,)+
                _ => return Err(Fault::Held),
            };
            keep(visited, &mut value)
        });
        kept(read, value)
    }};
}

fn keep<T>(read: Read<T>, place: &mut Option<T>) -> Read {
    match read {
        Ok(value) => {
            *place = Some(value);
            Ok(())
        }
        Err(fault) => Err(fault),
    }
}

fn kept<T>(read: Read, value: Option<T>) -> Read<T> {
    match (read, value) {
        (Ok(()), Some(value)) => Ok(value),
        (Ok(()), None) => Err(Fault::Held),
        (Err(fault), _) => Err(fault),
    }
}

struct Keeping<S, T> {
    seed: Option<S>,
    value: Option<T>,
}

impl<'de, S: DeserializeSeed<'de>> Seed<'de> for Keeping<S, S::Value> {
    fn read(&mut self, source: &mut dyn Source<'de>) -> Read {
        let Some(seed) = self.seed.take() else { return Err(Fault::Held) };
        keep(seed.deserialize(Input(source)), &mut self.value)
    }
}

pub(super) struct Input<'a, 'de>(pub &'a mut dyn Source<'de>);

macro_rules! plain {
    ($($method:ident: $kind:ident, $visit:ident;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            match self.0.$kind() {
                Ok(value) => visitor.$visit(value),
                Err(fault) => Err(fault),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Input<'_, 'de> {
    type Error = Fault;

    plain! {
        deserialize_bool: bool, visit_bool;
        deserialize_char: char, visit_char;
        deserialize_i8: i8, visit_i8;
        deserialize_i16: i16, visit_i16;
        deserialize_i32: i32, visit_i32;
        deserialize_i64: i64, visit_i64;
        deserialize_u8: u8, visit_u8;
        deserialize_u16: u16, visit_u16;
        deserialize_u32: u32, visit_u32;
        deserialize_u64: u64, visit_u64;
        deserialize_f32: f32, visit_f32;
        deserialize_f64: f64, visit_f64;
    }

    serde::forward_to_deserialize_any! { bytes byte_buf }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.0.text() {
            Ok(Cow::Borrowed(text)) => visitor.visit_borrowed_str(text),
            Ok(Cow::Owned(text)) => visitor.visit_string(text),
            Err(fault) => Err(fault),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_str(&self.0.name()?)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.0.skip()?;
        visitor.visit_unit()
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visit!(self.0, other(Wanted::Any), visitor,
            Found::Unit => visitor.visit_unit(),
            Found::Bool(flag) => visitor.visit_bool(flag),
            Found::Signed(number) => visitor.visit_i64(number),
            Found::Unsigned(number) => visitor.visit_u64(number),
            Found::Float(number) => visitor.visit_f64(number),
            Found::Text(text) => visitor.visit_str(text),
            Found::Bytes(bytes) => visitor.visit_bytes(bytes),
            Found::Absent => visitor.visit_none(),
            Found::Present(source) => visitor.visit_some(Input(source)),
            Found::List(items) => visitor.visit_seq(List(items)),
            Found::Map(entries) => visitor.visit_map(Map(entries)),
        )
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visit!(self.0, other(Wanted::Unit), visitor, Found::Unit => visitor.visit_unit())
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Read<V::Value> {
        visit!(self.0, other(Wanted::UnitStruct(name)), visitor, Found::Unit => visitor.visit_unit())
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visit!(self.0, other(Wanted::Optional), visitor,
            Found::Absent => visitor.visit_none(),
            Found::Present(source) => visitor.visit_some(Input(source)),
        )
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Read<V::Value> {
        visit!(self.0, other(Wanted::Newtype(name)), visitor,
            Found::Newtype(source) => visitor.visit_newtype_struct(Input(source)),
        )
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visit!(self.0, other(Wanted::List), visitor, Found::List(items) => visitor.visit_seq(List(items)))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Read<V::Value> {
        visit!(self.0, other(Wanted::Tuple(length)), visitor,
            Found::List(items) => visitor.visit_seq(List(items)),
        )
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        length: usize,
        visitor: V,
    ) -> Read<V::Value> {
        visit!(self.0, other(Wanted::TupleStruct(name, length)), visitor,
            Found::List(items) => visitor.visit_seq(List(items)),
        )
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        visit!(self.0, other(Wanted::Map), visitor, Found::Map(entries) => visitor.visit_map(Map(entries)))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Read<V::Value> {
        visit!(self.0, other(Wanted::Struct(name, fields)), visitor,
            Found::Map(entries) => visitor.visit_map(Fields(entries)),
        )
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: Names,
        visitor: V,
    ) -> Read<V::Value> {
        visit!(self.0, other(Wanted::Enum(name, variants)), visitor,
            Found::Enum(variant, payload) => visitor.visit_enum(Variant(variant, payload)),
        )
    }
}

struct List<'a, 'de>(&'a mut dyn Items<'de>);

impl<'de> SeqAccess<'de> for List<'_, 'de> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let mut keeping = Keeping::<S, S::Value> { seed: Some(seed), value: None };
        match self.0.item(&mut keeping) {
            Ok(()) => Ok(keeping.value),
            Err(fault) => Err(fault),
        }
    }
}

struct Map<'a, 'de>(&'a mut dyn Entries<'de>);

impl<'de> MapAccess<'de> for Map<'_, 'de> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let mut keeping = Keeping::<S, S::Value> { seed: Some(seed), value: None };
        match self.0.key(&mut keeping) {
            Ok(()) => Ok(keeping.value),
            Err(fault) => Err(fault),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        Fields(&mut *self.0).next_value_seed(seed)
    }
}

/// A map whose keys are known to be names.
struct Fields<'a, 'de>(&'a mut dyn Entries<'de>);

impl<'de> MapAccess<'de> for Fields<'_, 'de> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        match self.0.field() {
            Ok(Some(name)) => match seed.deserialize(StrDeserializer::<Fault>::new(&name)) {
                Ok(field) => Ok(Some(field)),
                Err(fault) => Err(fault),
            },
            Ok(None) => Ok(None),
            Err(fault) => Err(fault),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        let mut keeping = Keeping::<S, S::Value> { seed: Some(seed), value: None };
        kept(self.0.value(&mut keeping), keeping.value)
    }
}

struct Variant<'a, 'de>(&'a str, &'a mut dyn Payload<'de>);

impl<'de> EnumAccess<'de> for Variant<'_, 'de> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<(S::Value, Self)> {
        match seed.deserialize(StrDeserializer::<Fault>::new(self.0)) {
            Ok(variant) => Ok((variant, self)),
            Err(fault) => Err(fault),
        }
    }
}

impl<'de> VariantAccess<'de> for Variant<'_, 'de> {
    type Error = Fault;

    fn unit_variant(self) -> Read {
        self.1.unit()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        let mut keeping = Keeping::<S, S::Value> { seed: Some(seed), value: None };
        kept(self.1.newtype(&mut keeping), keeping.value)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Read<V::Value> {
        visit!(self.1, tuple(length), visitor, Found::List(items) => visitor.visit_seq(List(items)))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Read<V::Value> {
        visit!(self.1, fields(fields), visitor, Found::Map(entries) => visitor.visit_map(Fields(entries)))
    }
}
