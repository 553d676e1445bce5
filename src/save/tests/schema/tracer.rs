//! Finds everything that a type will read, by probing its `Deserialize` one place at a time.

use std::marker::PhantomData;

use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::probe::{Findings, Probe, Turn, Wanted};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// What a bare variant holds.
    Nothing,
    Leaf(String),
    Optional(Box<Self>),
    List(Box<Self>),
    Map(Box<Self>, Box<Self>),
    Tuple(Vec<Self>),
    /// The name of a field that may be left out ends in `?`.
    Fields(Vec<(String, Self)>),
    Variants(Vec<(String, Self)>),
}

/// Kinds of text are told apart by which of these they accept.
const TEXTS: [(&str, &str); 8] = [
    ("empty", ""),
    ("words", "Two words"),
    ("lines", "Two\nlines"),
    ("long", "More than eighty characters, which is as many as a name or the title of anything may have"),
    ("dice", "2d6"),
    ("test", "2d6 vs 7"),
    ("time", "2026-01-01T00:00:00Z"),
    ("ability", "might"),
];

/// Tried where none of those is accepted.
const NOTATIONS: [(&str, &str); 7] = [
    ("range", "1-5,7+"),
    ("cell", "A1"),
    ("compass", "north"),
    ("edge", "A1:north"),
    ("ground", "1x1 ."),
    ("effects", "(effects:[])"),
    ("rating", "1/4"),
];

pub fn trace<T: DeserializeOwned>() -> Shape {
    Tracer { read: |probe| drop(probe.enter(PhantomData::<T>)), route: Vec::new() }.here().0
}

struct Tracer {
    read: fn(Probe<'_>),
    route: Vec<Turn>,
}

/// A shape, with a value that is accepted there.
type Traced = (Shape, Value);

impl Tracer {
    fn probe(&self, offer: Option<&Value>) -> Findings {
        let findings = Findings::default();
        (self.read)(Probe { route: &self.route, offer, findings: &findings });
        findings
    }

    fn offer(&self, value: &Value) -> Result<(), String> {
        self.probe(Some(value)).answer.take().unwrap_or_else(|| self.lost("the way here is refused"))
    }

    fn lost(&self, why: &str) -> ! {
        let names = self.route.iter().filter_map(|turn| match turn {
            Turn::Named(name) => Some(name),
            Turn::After(_) => None,
        });
        panic!("`{}` cannot be traced: {why}", names.format("."))
    }

    fn down(&mut self, turn: Turn) -> Traced {
        const DEEPEST: usize = 64;
        if self.route.len() > DEEPEST {
            self.lost("it holds itself");
        }
        self.route.push(turn);
        let traced = self.here();
        self.route.pop();
        traced
    }

    fn first(&mut self) -> Traced {
        self.down(Turn::After(Vec::new()))
    }

    fn here(&mut self) -> Traced {
        match self.probe(None).wanted.get().unwrap_or_else(|| self.lost("it does not say what it wants")) {
            Wanted::Nothing => (Shape::Nothing, Value::Null),
            Wanted::Plain(kind) => {
                (Shape::Leaf(kind.to_owned()), self.accepted([json!(null), json!(false), json!(0)]))
            }
            Wanted::Integer(kind, least, most) => self.integer(kind, least, most),
            Wanted::Text => self.text(),
            Wanted::Optional => (Shape::Optional(self.first().0.into()), Value::Null),
            Wanted::List => (Shape::List(self.first().0.into()), json!([])),
            Wanted::Map => {
                let (key, example) = self.first();
                (Shape::Map(key.into(), self.down(Turn::After(vec![example])).0.into()), json!({}))
            }
            Wanted::Newtype => {
                let (shape, example) = self.first();
                (Shape::Tuple(vec![shape]), example)
            }
            Wanted::Tuple(length) => {
                let mut items = (Vec::new(), Vec::new());
                for _ in 0..length {
                    items.extend([self.down(Turn::After(items.1.clone()))]);
                }
                (Shape::Tuple(items.0), items.1.into())
            }
            Wanted::Fields(names) => self.fields(names),
            Wanted::Variants(names) => {
                let variants = self.members(names);
                let example = variants.first().map(|(name, (_, example))| json!({ *name: example }));
                let shapes = variants.into_iter().map(|(name, (shape, _))| (name.to_owned(), shape));
                (Shape::Variants(shapes.collect()), example.unwrap_or_default())
            }
        }
    }

    /// Sorted, because a save holds names and so does not depend on their order.
    fn members(&mut self, names: &[&'static str]) -> Vec<(&'static str, Traced)> {
        names.iter().sorted().map(|name| (*name, self.down(Turn::Named(name)))).collect()
    }

    fn fields(&mut self, names: &[&'static str]) -> Traced {
        let fields = self.members(names);
        let mut needed = Map::new();
        while let Err(fault) = self.offer(&needed.clone().into()) {
            let missing = fields.iter().find(|(name, _)| fault == format!("missing field `{name}`"));
            let Some((name, (_, example))) = missing else { self.lost(&fault) };
            needed.insert((*name).to_owned(), example.clone());
        }
        let shapes = fields.into_iter().map(|(name, (shape, _))| {
            (format!("{name}{}", if needed.contains_key(name) { "" } else { "?" }), shape)
        });
        (Shape::Fields(shapes.collect()), needed.into())
    }

    fn accepted(&self, tries: impl IntoIterator<Item = Value>) -> Value {
        let found = tries.into_iter().find(|value| self.offer(value).is_ok());
        found.unwrap_or_else(|| self.lost("it accepts none of the values tried"))
    }

    fn integer(&self, kind: &str, least: i128, most: i128) -> Traced {
        let example = self.accepted((0..=1000).flat_map(|number| [json!(number), json!(-number)]));
        let accepts = |number: i128| self.offer(&json!(number)).is_ok();
        let edge = |mut outside: i128| {
            if accepts(outside) {
                return outside;
            }
            let mut inside = i128::from(example.as_i64().unwrap());
            while inside.abs_diff(outside) > 1 {
                let middle = inside.midpoint(outside);
                *(if accepts(middle) { &mut inside } else { &mut outside }) = middle;
            }
            inside
        };
        let (low, high) = (edge(least), edge(most));
        let leaf = if (low, high) == (least, most) { kind.to_owned() } else { format!("{low}..={high}") };
        (Shape::Leaf(leaf), example)
    }

    fn text(&self) -> Traced {
        let is_accepted = |(_, text): &&(&str, &str)| self.offer(&json!(text)).is_ok();
        let texts = if TEXTS.iter().any(|text| is_accepted(&text)) { &TEXTS[..] } else { &NOTATIONS };
        let example = self.accepted(texts.iter().map(|(_, text)| json!(text)));
        let kinds = texts.iter().filter(is_accepted);
        let leaf = match kinds.map(|(kind, _)| *kind).collect_vec().as_slice() {
            all if all.len() == TEXTS.len() => "text".to_owned(),
            ["words", "dice", "test", "time", "ability"] => "name".to_owned(),
            some => some.join("|"),
        };
        (Shape::Leaf(leaf), example)
    }
}
