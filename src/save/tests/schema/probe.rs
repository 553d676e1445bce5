//! A `Deserializer` that steers a type's `Deserialize` to one place within it, and stops there.

use std::cell::Cell;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, Error as _, Visitor};
use serde_json::{Error, Value};

/// What a type asks its reader for.
#[derive(Clone, Copy, Debug)]
pub enum Wanted {
    Nothing,
    Plain(&'static str),
    Integer(&'static str, i128, i128),
    Text,
    Optional,
    List,
    Map,
    Newtype,
    Tuple(usize),
    Fields(&'static [&'static str]),
    Variants(&'static [&'static str]),
}

#[derive(Clone, Debug)]
pub enum Turn {
    Named(&'static str),
    /// To the part after these, which have to be read first: a tuple's earlier items, or a map's key.
    After(Vec<Value>),
}

#[derive(Default)]
pub struct Findings {
    pub wanted: Cell<Option<Wanted>>,
    pub answer: Cell<Option<Result<(), String>>>,
}

#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub route: &'a [Turn],
    /// A value to try at the end of the route. Without one, the probe notes what is wanted there.
    pub offer: Option<&'a Value>,
    pub findings: &'a Findings,
}

fn stop<T>() -> Result<T, Error> {
    Err(Error::custom(""))
}

impl<'a> Probe<'a> {
    pub fn enter<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        self.either(seed, S::deserialize, S::deserialize)
    }

    fn either<S, T>(
        self,
        reader: S,
        offered: impl FnOnce(S, Value) -> Result<T, Error>,
        onward: impl FnOnce(S, Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Some(offer) = self.offer.filter(|_| self.route.is_empty()) else { return onward(reader, self) };
        let answer = offered(reader, offer.clone());
        self.findings.answer.set(Some(answer.map(drop).map_err(|fault| fault.to_string())));
        stop()
    }

    fn turn(self, wanted: Wanted) -> Result<Inside<'a>, Error> {
        let Some((turn, route)) = self.route.split_first() else {
            self.findings.wanted.set(Some(wanted));
            return stop();
        };
        let (name, earlier) = match turn {
            Turn::Named(name) => (Some(*name), [].iter()),
            Turn::After(earlier) => (None, earlier.iter()),
        };
        Ok(Inside { name, earlier, probe: Self { route, ..self } })
    }
}

macro_rules! leaves {
    ($($method:ident => $wanted:expr,)*) => {$(
        fn $method<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
            self.turn($wanted).and_then(|_| stop())
        }
    )*};
}

macro_rules! integer {
    ($kind:ident) => {
        Wanted::Integer(stringify!($kind), $kind::MIN.into(), $kind::MAX.into())
    };
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Error;

    leaves! {
        deserialize_unit => Wanted::Plain("unit"),
        deserialize_bool => Wanted::Plain("bool"),
        deserialize_f32 => Wanted::Plain("f32"),
        deserialize_f64 => Wanted::Plain("f64"),
        deserialize_i8 => integer!(i8),
        deserialize_i16 => integer!(i16),
        deserialize_i32 => integer!(i32),
        deserialize_i64 => integer!(i64),
        deserialize_u8 => integer!(u8),
        deserialize_u16 => integer!(u16),
        deserialize_u32 => integer!(u32),
        deserialize_u64 => integer!(u64),
        deserialize_str => Wanted::Text,
        deserialize_string => Wanted::Text,
    }

    serde::forward_to_deserialize_any! { char bytes byte_buf identifier ignored_any }

    /// Untagged and flattened types come here. They do not say what they want, so it cannot be pinned.
    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        stop()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.turn(Wanted::Optional)?.probe.either(visitor, V::visit_some, V::visit_some)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        self.turn(Wanted::Newtype)?.probe.either(visitor, V::visit_newtype_struct, V::visit_newtype_struct)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(self.turn(Wanted::List)?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(self.turn(Wanted::Tuple(length))?)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(self.turn(Wanted::Map)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_map(self.turn(Wanted::Fields(fields))?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_enum(self.turn(Wanted::Variants(variants))?)
    }
}

struct Inside<'a> {
    name: Option<&'static str>,
    earlier: std::slice::Iter<'a, Value>,
    probe: Probe<'a>,
}

impl Inside<'_> {
    fn next<'de, S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        if let Some(name) = self.name.take() {
            return seed.deserialize(StrDeserializer::new(name));
        }
        match self.earlier.next() {
            Some(value) => seed.deserialize(value.clone()),
            None => self.probe.enter(seed),
        }
    }
}

impl<'de> de::SeqAccess<'de> for Inside<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.next(seed).map(Some)
    }
}

impl<'de> de::MapAccess<'de> for Inside<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.next(seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.next(seed)
    }
}

impl<'de, 'a> de::EnumAccess<'de> for Inside<'a> {
    type Error = Error;
    type Variant = Probe<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(mut self, seed: S) -> Result<(S::Value, Probe<'a>), Error> {
        Ok((self.next(seed)?, self.probe))
    }
}

/// Our RON writes `A(x, y)` and `A((x, y))` alike, so they are not told apart.
impl<'de> de::VariantAccess<'de> for Probe<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        self.turn(Wanted::Nothing).and_then(|_| stop())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        self.enter(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.either(
            visitor,
            |visitor, offer| offer.deserialize_struct("", fields, visitor),
            |visitor, probe| probe.deserialize_struct("", fields, visitor),
        )
    }
}
