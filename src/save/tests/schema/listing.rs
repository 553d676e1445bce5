//! Shapes as text. A set of fields or variants is listed once, under the first path that leads to it.

use std::collections::HashMap;

use itertools::Itertools;

use super::tracer::Shape;

pub const LEGEND: &str = "\
# Everything that a save of this format can hold. Never edit this file: it describes released saves.
# `field?` may be left out. `?A` is an A or None, `[A]` a list, `{A B}` a map and `(A B)` a tuple.
# `<path>` is the block of that name: the first place where those fields or variants occur.
";

#[derive(Default)]
pub struct Listing {
    paths: HashMap<Shape, String>,
    blocks: Vec<String>,
}

impl Listing {
    /// Lists the blocks that are new in a shape, and gives the way to refer to it.
    pub fn add(&mut self, path: &str, shape: &Shape) -> String {
        match shape {
            Shape::Nothing => String::new(),
            Shape::Leaf(leaf) => leaf.clone(),
            Shape::Optional(inner) => format!("?{}", self.add(path, inner)),
            Shape::List(item) => format!("[{}]", self.add(path, item)),
            Shape::Map(key, value) => format!("{{{} {}}}", self.add(path, key), self.add(path, value)),
            Shape::Tuple(items) => format!("({})", items.iter().map(|item| self.add(path, item)).join(" ")),
            Shape::Fields(members) => format!("<{}>", self.block(path, shape, "fields", members)),
            Shape::Variants(members) => format!("<{}>", self.block(path, shape, "one of", members)),
        }
    }

    fn block(&mut self, path: &str, shape: &Shape, kind: &str, members: &[(String, Shape)]) -> String {
        if let Some(known) = self.paths.get(shape) {
            return known.clone();
        }
        // A map's key and its value are reached by the same names.
        let mut path = path.to_owned();
        while self.paths.values().contains(&path) {
            path.push('\'');
        }
        self.paths.insert(shape.clone(), path.clone());
        let at = self.blocks.len();
        let mut block = format!("\n{path}: {kind}\n");
        for (name, member) in members {
            let held = self.add(&format!("{path}.{}", name.trim_end_matches('?')), member);
            block += format!("  {name} {held}").trim_end();
            block.push('\n');
        }
        self.blocks.insert(at, block);
        path
    }

    pub fn text(&self) -> String {
        self.blocks.concat()
    }
}
