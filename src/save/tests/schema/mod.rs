//! What a save can hold must not change within a format.

mod listing;
mod older;
mod probe;
mod tracer;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use itertools::Itertools;
use serde::Serialize;
use strum::VariantArray;

use self::listing::{LEGEND, Listing};
use self::tracer::{Shape, trace};
use crate::campaign::{Entry, Header};
use crate::engine::{Common, Game, asset};
use crate::games::{GameId, WithGame};
use crate::save::format::Format;
use crate::save::older::v1;

fn written(value: &impl Serialize) -> String {
    asset::written(value).unwrap()
}

struct EntryAndEmpty(Format);

impl WithGame for EntryAndEmpty {
    type Output = (Shape, String);

    fn with<G: Game>(self) -> Self::Output {
        let entry = match self.0 {
            Format::V1 => trace::<v1::Entry<G>>(),
            Format::V2 => trace::<Entry<G>>(),
        };
        (entry, written(&G::default()))
    }
}

/// The header is read by hand, so its fields are traced one by one.
fn header() -> Shape {
    fn field<T: serde::de::DeserializeOwned>(name: &str, _: fn(Header) -> T) -> (String, Shape) {
        (name.to_owned(), trace::<T>())
    }
    Shape::Fields(vec![
        field("game", |header| header.game),
        field("seed", |header| header.seed),
        field("title", |header| header.title),
    ])
}

fn schema(format: Format) -> String {
    let mut listing = Listing::default();
    let mut empty = format!("\nempty common = {}\n", written(&Common::default()));
    listing.add("header", &header());
    for game in GameId::VARIANTS {
        let (name, (entry, state)) = (written(game), game.dispatch(EntryAndEmpty(format)));
        listing.add(&name, &entry);
        empty += &format!("empty {name} = {state}\n");
    }
    format!("{LEGEND}{empty}{}", listing.text())
}

/// Each line with the heading of its block, so that a difference says where it is.
fn statements(schema: &str) -> BTreeSet<String> {
    let mut block = "";
    let lines = schema.lines().filter(|line| !line.starts_with('#')).map(|line| {
        if line.starts_with(' ') {
            return format!("{block}{line}");
        }
        block = line;
        line.to_owned()
    });
    lines.collect()
}

fn frozen_file(format: Format) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/frozen/format-{}/schema.txt", format as u64))
}

#[test]
fn the_schema_is_the_one_frozen_for_this_format() {
    let (path, now) = (frozen_file(Format::CURRENT), schema(Format::CURRENT));
    if !path.exists() {
        assert!(env::var_os("FREEZE").is_some(), "There is no {path:?}. Run this test with FREEZE=1.");
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, &now).unwrap();
    }
    let [was, is] = [fs::read_to_string(path).unwrap(), now].map(|schema| statements(&schema));
    assert!(
        was == is,
        "What a save holds has changed, so the format needs a new version.\nOnly frozen:\n{}\nOnly now:\n{}",
        was.difference(&is).join("\n"),
        is.difference(&was).join("\n"),
    );
}

/// A game's state as today's types write it.
struct Rewritten<'a>(&'a str);

impl WithGame for Rewritten<'_> {
    type Output = String;

    fn with<G: Game>(self) -> String {
        written(&asset::dialect().from_str::<G>(self.0).unwrap())
    }
}

/// It borrows the games' types, so this also shows that they have lost nothing.
#[test]
fn the_reader_of_format_1_reads_what_was_frozen() {
    let frozen = fs::read_to_string(frozen_file(Format::V1)).unwrap();
    let mut losses = older::losses(&frozen, "header", &header());
    for game in GameId::VARIANTS {
        let (name, (entry, empty)) = (written(game), game.dispatch(EntryAndEmpty(Format::V1)));
        losses.extend(older::losses(&frozen, &name, &entry));
        let start = format!("empty {name} = ");
        let was = frozen.lines().find_map(|line| line.strip_prefix(&start)).unwrap();
        assert_eq!(game.dispatch(Rewritten(was)), empty, "its facts start from this");
    }
    assert!(losses.is_empty(), "{}", losses.join("\n"));
}
