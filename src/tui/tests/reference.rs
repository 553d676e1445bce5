//! docs/reference.md is written from the command table. `UPDATE_DOCS=1 cargo test reference` rewrites it.

use itertools::Itertools;
use strum::VariantArray;

use super::super::play::Own;
use super::{GameId, header};
use crate::campaign::begin;
use crate::engine::command::Usage;

const INTRODUCTION: &str = "\
# Commands and keys

Generated from the command table. `help COMMAND` explains each option, and `?` in play lists
the keys. [The command line](command-line.md) says how lines are written.

## The screen's own keys

| Key | Name | Does |
|---|---|---|
| Enter | | Takes what the screen offers next |
| `@` or digits | | The same, with real dice |
| ↑ ↓, `j` `k` | | Choose, or select a character |
| Tab, ← → | | Select another character |
| Space, Esc | | Mark several characters for one command; clear the marks |
| PgUp, PgDn | | Scroll the log |
";

fn in_code(key: char) -> String {
    if key == '`' { "`` ` ``".to_owned() } else { format!("`{key}`").replace('|', "\\|") }
}

fn table(title: &str, usages: impl Iterator<Item = &'static Usage>) -> String {
    let rows = usages.sorted_by_key(|usage| usage.group).map(|usage| {
        let key = usage.key.map(in_code).unwrap_or_default();
        format!("| {key} | `{}` | {} |\n", usage.to_string().replace('|', "\\|"), usage.summary)
    });
    format!("\n## {title}\n\n| Key | Command | Does |\n|---|---|---|\n{}", { rows }.join(""))
}

#[test]
fn the_reference_is_current() {
    let games = GameId::VARIANTS.iter().map(|game| (game, begin(header(*game, 1)).usages())).collect_vec();
    let same = |usage: &Usage| (usage.to_string(), usage.summary);
    let games_with = |usage: &Usage| {
        games.iter().filter(|(_, all)| all.iter().any(|other| same(other) == same(usage))).count()
    };
    let shared = |count: std::ops::RangeInclusive<usize>| {
        let all = games.iter().flat_map(|(_, all)| all.iter().copied()).unique_by(|usage| same(usage));
        all.filter(move |usage| count.contains(&games_with(usage)))
    };
    let mut text = INTRODUCTION.to_owned();
    text.extend(
        Own::VARIANTS
            .iter()
            .map(|own| format!("| {} | {} | {} |\n", in_code(own.usual_key()), own.name(), own.help())),
    );
    text += &table("Every game", shared(games.len()..=games.len()));
    text += &table("Games with foes, gear or a turn list", shared(3..=games.len() - 1));
    for (game, all) in &games {
        let own = all.iter().copied().filter(|usage| games_with(usage) < 3);
        text += &table(&format!("{} (`{game}`)", game.about().title), own);
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    let current = std::fs::read_to_string(path).unwrap().lines().eq(text.lines());
    assert!(current, "docs/reference.md is out of date: run `UPDATE_DOCS=1 cargo test reference`");
}
