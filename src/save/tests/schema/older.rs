//! Holds a reader of an older format to that format's frozen schema. Its types may have gained
//! variants, fields that can be left out, and wider ranges.

use std::collections::{HashMap, HashSet};

use super::tracer::Shape;

/// A schema's blocks, each with its members' names and what they hold.
struct Blocks<'a>(HashMap<&'a str, Vec<(&'a str, &'a str)>>);

impl<'a> Blocks<'a> {
    fn read(schema: &'a str) -> Self {
        let blocks = schema.split("\n\n").filter_map(|block| {
            let mut lines = block.lines();
            let (path, _) = lines.next()?.split_once(": ")?;
            let members = lines.map(str::trim).map(|line| line.split_once(' ').unwrap_or((line, "")));
            Some((path, members.collect()))
        });
        Self(blocks.collect())
    }
}

fn range(leaf: &str) -> Option<(i128, i128)> {
    let (low, high) = leaf.split_once("..=")?;
    low.parse().ok().zip(high.parse().ok())
}

struct Comparison<'a> {
    blocks: Blocks<'a>,
    compared: HashSet<(&'a str, &'a Shape)>,
    losses: Vec<String>,
}

impl<'a> Comparison<'a> {
    /// Takes one shape off the front of `was`. Gives nothing if `now` does not read all of it.
    fn shape(&mut self, was: &mut &'a str, now: &'a Shape) -> Option<()> {
        match now {
            Shape::Nothing => Some(()),
            Shape::Leaf(leaf) => {
                let word;
                (word, *was) = was.split_at(was.find([' ', ')', ']', '}']).unwrap_or(was.len()));
                let is_wider = range(word).zip(range(leaf)).is_some_and(|(a, b)| b.0 <= a.0 && a.1 <= b.1);
                (word == leaf || is_wider).then_some(())
            }
            Shape::Optional(inner) => self.items(was, "?", [&**inner], ""),
            Shape::List(item) => self.items(was, "[", [&**item], "]"),
            Shape::Map(key, value) => self.items(was, "{", [&**key, value], "}"),
            Shape::Tuple(items) => self.items(was, "(", items, ")"),
            Shape::Fields(members) | Shape::Variants(members) => {
                let path;
                (path, *was) = was.strip_prefix('<')?.split_once('>')?;
                if self.compared.insert((path, now)) {
                    self.block(path, members, matches!(now, Shape::Fields(_)));
                }
                Some(())
            }
        }
    }

    fn items(
        &mut self,
        was: &mut &'a str,
        open: &str,
        items: impl IntoIterator<Item = &'a Shape>,
        close: &str,
    ) -> Option<()> {
        *was = was.strip_prefix(open)?;
        for (index, item) in items.into_iter().enumerate() {
            *was = was.strip_prefix(if index == 0 { "" } else { " " })?;
            self.shape(was, item)?;
        }
        *was = was.strip_prefix(close)?;
        Some(())
    }

    fn block(&mut self, path: &'a str, now: &'a [(String, Shape)], are_fields: bool) {
        let was = self.blocks.0[path].clone();
        for &(name, mut held) in &was {
            let member = now.iter().find(|(new, _)| new == name || new.strip_suffix('?') == Some(name));
            if member.and_then(|(_, shape)| self.shape(&mut held, shape)).is_none() || !held.is_empty() {
                self.losses.push(format!("{path}.{name} is not read as it was"));
            }
        }
        let needed = now.iter().map(|(name, _)| name).filter(|name| are_fields && !name.ends_with('?'));
        let new = needed.filter(|name| was.iter().all(|(old, _)| old != name));
        self.losses.extend(new.map(|name| format!("{path}.{name} is now needed")));
    }
}

/// What the block called `root` could hold, and `now` does not read.
pub fn losses(schema: &str, root: &str, now: &Shape) -> Vec<String> {
    let root = format!("<{root}>");
    let mut comparison =
        Comparison { blocks: Blocks::read(schema), compared: HashSet::new(), losses: Vec::new() };
    assert!(comparison.shape(&mut root.as_str(), now).is_some(), "{root} has no fields");
    comparison.losses
}

#[test]
fn only_gains_are_no_loss() {
    let fields = |members: &[(&str, &str)]| {
        let member = |(name, leaf): &(&str, &str)| (name.to_string(), Shape::Leaf(leaf.to_string()));
        Shape::Fields(members.iter().map(member).collect())
    };
    let lost = |now| losses("orc: fields\n  hp 0..=9\n  rank? name\n", "orc", &fields(now));
    assert!(lost(&[("hp?", "0..=99"), ("rank?", "name"), ("coins?", "u32")]).is_empty());
    assert_eq!(lost(&[("hp", "1..=9"), ("rank?", "name")]), ["orc.hp is not read as it was"]);
    assert_eq!(lost(&[("hp", "0..=9")]), ["orc.rank? is not read as it was"]);
    assert_eq!(lost(&[("hp", "0..=9"), ("rank?", "name"), ("coins", "u32")]), ["orc.coins is now needed"]);
}
