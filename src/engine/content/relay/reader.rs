//! The side that RON sees. It is compiled once.

use std::borrow::Cow;
use std::fmt;

use serde::de::{
    self, Deserialize, DeserializeSeed, Deserializer, EnumAccess, IgnoredAny, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};

use super::{Entries, Fault, Found, Items, Lent, Names, Payload, Read, Seed, Source, Then, Wanted};

/// Uses up a part that can be read only once.
macro_rules! spend {
    ($lent:ident, |$part:ident| $read:expr) => {
        match $lent.part.take() {
            Some($part) => $lent.hold($read),
            None => Err(Fault::Held),
        }
    };
}

macro_rules! plain {
    ($($kind:ident)*) => {$(
        fn $kind(&mut self) -> Read<$kind> {
            spend!(self, |input| <$kind>::deserialize(input))
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Source<'de> for Lent<Option<D>, D::Error> {
    plain!(bool char i8 i16 i32 i64 u8 u16 u32 u64 f32 f64);

    fn text(&mut self) -> Read<Cow<'de, str>> {
        spend!(self, |input| input.deserialize_str(Text))
    }

    fn name(&mut self) -> Read<Cow<'de, str>> {
        spend!(self, |input| input.deserialize_identifier(Text))
    }

    fn skip(&mut self) -> Read {
        spend!(self, |input| IgnoredAny::deserialize(input).map(|IgnoredAny| ()))
    }

    fn other(&mut self, wanted: Wanted, then: Then<'_, 'de>) -> Read {
        let visitor = Passing(then);
        spend!(self, |input| match wanted {
            Wanted::Any => input.deserialize_any(visitor),
            Wanted::Unit => input.deserialize_unit(visitor),
            Wanted::UnitStruct(name) => input.deserialize_unit_struct(name, visitor),
            Wanted::Optional => input.deserialize_option(visitor),
            Wanted::Newtype(name) => input.deserialize_newtype_struct(name, visitor),
            Wanted::List => input.deserialize_seq(visitor),
            Wanted::Tuple(length) => input.deserialize_tuple(length, visitor),
            Wanted::TupleStruct(name, length) => input.deserialize_tuple_struct(name, length, visitor),
            Wanted::Map => input.deserialize_map(visitor),
            Wanted::Struct(name, fields) => input.deserialize_struct(name, fields, visitor),
            Wanted::Enum(name, variants) => input.deserialize_enum(name, variants, visitor),
        })
    }
}

impl<'de, A: SeqAccess<'de>> Items<'de> for Lent<A, A::Error> {
    fn item(&mut self, seed: &mut dyn Seed<'de>) -> Read {
        match self.part.next_element_seed(Seeding(seed)) {
            Ok(_) => Ok(()),
            Err(fault) => self.hold(Err(fault)),
        }
    }
}

impl<'de, A: MapAccess<'de>> Entries<'de> for Lent<A, A::Error> {
    fn field(&mut self) -> Read<Option<Cow<'de, str>>> {
        let read = self.part.next_key_seed(Identifier);
        self.hold(read)
    }

    fn key(&mut self, seed: &mut dyn Seed<'de>) -> Read {
        match self.part.next_key_seed(Seeding(seed)) {
            Ok(_) => Ok(()),
            Err(fault) => self.hold(Err(fault)),
        }
    }

    fn value(&mut self, seed: &mut dyn Seed<'de>) -> Read {
        let read = self.part.next_value_seed(Seeding(seed));
        self.hold(read)
    }
}

impl<'de, A: VariantAccess<'de>> Payload<'de> for Lent<Option<A>, A::Error> {
    fn unit(&mut self) -> Read {
        spend!(self, |variant| variant.unit_variant())
    }

    fn newtype(&mut self, seed: &mut dyn Seed<'de>) -> Read {
        spend!(self, |variant| variant.newtype_variant_seed(Seeding(seed)))
    }

    fn tuple(&mut self, length: usize, then: Then<'_, 'de>) -> Read {
        spend!(self, |variant| variant.tuple_variant(length, Passing(then)))
    }

    fn fields(&mut self, names: Names, then: Then<'_, 'de>) -> Read {
        spend!(self, |variant| variant.struct_variant(names, Passing(then)))
    }
}

struct Seeding<'a, 'de>(&'a mut dyn Seed<'de>);

impl<'de> DeserializeSeed<'de> for Seeding<'_, 'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        let mut lent = Lent::<_, D::Error>::new(Some(input));
        let read = self.0.read(&mut lent);
        lent.end(read)
    }
}

struct Identifier;

impl<'de> DeserializeSeed<'de> for Identifier {
    type Value = Cow<'de, str>;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        input.deserialize_identifier(Text)
    }
}

struct Text;

impl<'de> Visitor<'de> for Text {
    type Value = Cow<'de, str>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a string")
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<Self::Value, E> {
        Ok(Cow::Borrowed(text))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Cow::Owned(text.to_owned()))
    }

    fn visit_string<E: de::Error>(self, text: String) -> Result<Self::Value, E> {
        Ok(Cow::Owned(text))
    }
}

struct Passing<'a, 'de>(Then<'a, 'de>);

macro_rules! pass {
    ($($visit:ident($($value:ident: $kind:ty)?) as $found:ident,)*) => {$(
        fn $visit<E: de::Error>(self $(, $value: $kind)?) -> Result<(), E> {
            Lent::new(()).end(self.0(Found::$found $(($value))?))
        }
    )*};
}

impl<'de> Visitor<'de> for Passing<'_, 'de> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a value")
    }

    pass! {
        visit_unit() as Unit,
        visit_none() as Absent,
        visit_bool(flag: bool) as Bool,
        visit_i64(number: i64) as Signed,
        visit_u64(number: u64) as Unsigned,
        visit_f64(number: f64) as Float,
        visit_str(text: &str) as Text,
        visit_bytes(bytes: &[u8]) as Bytes,
    }

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        let mut lent = Lent::<_, D::Error>::new(Some(input));
        let read = self.0(Found::Present(&mut lent));
        lent.end(read)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        let mut lent = Lent::<_, D::Error>::new(Some(input));
        let read = self.0(Found::Newtype(&mut lent));
        lent.end(read)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<(), A::Error> {
        let mut lent = Lent::<_, A::Error>::new(items);
        let read = self.0(Found::List(&mut lent));
        lent.end(read)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<(), A::Error> {
        let mut lent = Lent::<_, A::Error>::new(entries);
        let read = self.0(Found::Map(&mut lent));
        lent.end(read)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<(), A::Error> {
        let (name, variant) = data.variant_seed(Identifier)?;
        let mut lent = Lent::<_, A::Error>::new(Some(variant));
        let read = self.0(Found::Enum(&name, &mut lent));
        lent.end(read)
    }
}
