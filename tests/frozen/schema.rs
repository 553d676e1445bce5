//! Reads a save by its frozen schema alone, so that no type of today's is involved.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use ron::extensions::Extensions;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, VariantAccess, Visitor};

#[derive(Debug)]
enum Shape {
    Leaf,
    Optional(Box<Self>),
    List(Box<Self>),
    /// A key's shape, then its value's.
    Map(Vec<Self>),
    Tuple(Vec<Self>),
    Block(String),
}

impl Shape {
    /// Takes one shape off the front of the text.
    fn take(text: &mut &str) -> Self {
        let length = text.find([' ', ')', ']', '}']).unwrap_or(text.len());
        let (opener, word) = (text.chars().next(), &text[..length]);
        *text = &text[if word.starts_with(['?', '[', '{', '(']) { 1 } else { length }..];
        match opener {
            Some('?') => Self::Optional(Self::take(text).into()),
            Some('[') => Self::List(Self::take_items(text).remove(0).into()),
            Some('{') => Self::Map(Self::take_items(text)),
            Some('(') => Self::Tuple(Self::take_items(text)),
            Some('<') => Self::Block(word.trim_matches(['<', '>']).to_owned()),
            _ => Self::Leaf,
        }
    }

    fn take_items(text: &mut &str) -> Vec<Self> {
        let mut items = Vec::new();
        loop {
            items.push(Self::take(text));
            let after;
            (after, *text) = text.split_at(1);
            if after != " " {
                return items;
            }
        }
    }
}

#[derive(Default)]
struct Block {
    has_variants: bool,
    members: BTreeMap<String, Option<Shape>>,
}

pub struct Schema {
    blocks: BTreeMap<String, Block>,
    met: RefCell<BTreeSet<String>>,
}

impl Schema {
    pub fn read(text: &str) -> Self {
        let mut blocks: Vec<(String, Block)> = Vec::new();
        for line in text.lines().filter(|line| !line.starts_with('#') && !line.starts_with("empty ")) {
            if let Some(member) = line.strip_prefix("  ") {
                let (name, mut held) = member.split_once(' ').unwrap_or((member, ""));
                let shape = (!held.is_empty()).then(|| Shape::take(&mut held));
                blocks.last_mut().unwrap().1.members.insert(name.trim_end_matches('?').to_owned(), shape);
            } else if let Some((path, kind)) = line.split_once(": ") {
                blocks.push((path.to_owned(), Block { has_variants: kind == "one of", ..Block::default() }));
            }
        }
        Self { blocks: blocks.into_iter().collect(), met: RefCell::default() }
    }

    /// The path of every field and variant.
    pub fn members(&self) -> BTreeSet<String> {
        let blocks = self.blocks.iter();
        blocks
            .flat_map(|(path, block)| block.members.keys().map(move |name| format!("{path}.{name}")))
            .collect()
    }

    /// The fields and variants that the saves read so far hold.
    pub fn met(&self) -> BTreeSet<String> {
        self.met.borrow().clone()
    }

    pub fn meet_save(&self, text: &str) {
        let header = text.lines().find_map(|line| line.split_once("game: ")).unwrap().1;
        let game = header.split(',').next().unwrap();
        self.meet("header", &format!("(game: {})", header.split(", entries: [").next().unwrap()));
        for entry in text.lines().filter(|line| line.starts_with("(at:")) {
            self.meet(game, entry.trim_end_matches(','));
        }
    }

    fn meet(&self, block: &str, text: &str) {
        let dialect = ron::Options::default()
            .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES);
        let read = dialect.from_str_seed(text, Reader(self, &Shape::Block(block.to_owned())));
        read.unwrap_or_else(|fault| panic!("{fault} in {text}"));
    }

    fn member<E: de::Error>(&self, path: &str, Word::Any(name): Word) -> Result<Option<&Shape>, E> {
        let member = self.blocks[path].members.get(&name);
        self.met.borrow_mut().insert(format!("{path}.{name}"));
        member.map(Option::as_ref).ok_or_else(|| E::custom(format!("{path} has no {name}")))
    }
}

#[derive(serde::Deserialize)]
#[serde(field_identifier)]
enum Word {
    Any(String),
}

#[derive(Clone, Copy)]
struct Reader<'a>(&'a Schema, &'a Shape);

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        match self.1 {
            Shape::Leaf => input.deserialize_ignored_any(IgnoredAny).map(drop),
            Shape::Optional(_) => input.deserialize_option(self),
            Shape::List(_) => input.deserialize_seq(self),
            Shape::Map(_) => input.deserialize_map(self),
            Shape::Tuple(items) => input.deserialize_tuple(items.len(), self),
            Shape::Block(path) if self.0.blocks[path].has_variants => {
                input.deserialize_enum("Any", &[], self)
            }
            Shape::Block(_) => input.deserialize_struct("Any", &[], self),
        }
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}", self.1)
    }

    fn visit_none<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        let Self(schema, Shape::Optional(inner)) = self else { unreachable!() };
        Self(schema, inner).deserialize(input)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        match self.1 {
            Shape::List(item) => while seq.next_element_seed(Self(self.0, item))?.is_some() {},
            Shape::Tuple(items) => {
                for item in items {
                    seq.next_element_seed(Self(self.0, item))?;
                }
            }
            _ => unreachable!(),
        }
        Ok(())
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        match self.1 {
            Shape::Map(pair) => {
                while map.next_entry_seed(Self(self.0, &pair[0]), Self(self.0, &pair[1]))?.is_some() {}
            }
            Shape::Block(path) => {
                while let Some(name) = map.next_key()? {
                    map.next_value_seed(Self(self.0, self.0.member(path, name)?.unwrap()))?;
                }
            }
            _ => unreachable!(),
        }
        Ok(())
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, input: A) -> Result<(), A::Error> {
        let Self(schema, Shape::Block(path)) = self else { unreachable!() };
        let (name, variant) = input.variant()?;
        match schema.member(path, name)? {
            Some(held) => variant.newtype_variant_seed(Self(schema, held)),
            None => variant.unit_variant(),
        }
    }
}
