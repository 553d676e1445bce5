//! Foundry's RollTables, from version 9 to 13.

use itertools::Itertools;
use serde_json::Value;

use super::{Note, NoteTable};
use crate::engine::notebook::html;
use crate::engine::notebook::markdown::{as_dice, dice_in};
use crate::engine::tables::{Row, Table, Totals};
use crate::engine::text::{capital, counted, printable};
use crate::engine::{Name, Reorder};

fn text<'a>(value: &'a Value, key: &str) -> &'a str {
    value[key].as_str().unwrap_or_default().trim()
}

pub(super) fn read(value: &Value, note: &mut Note) {
    for table in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
        let Some(results) = table["results"].as_array().filter(|_| table["name"].is_string()) else {
            continue;
        };
        let title = Name::ours(text(table, "name"));
        match read_table(table, results, &title, &mut note.remarks) {
            Ok(read) => {
                let key =
                    Some(text(table, "_id")).filter(|id| !id.is_empty()).unwrap_or(title.as_str()).to_owned();
                note.tables.push(NoteTable { key, title, qualifier: note.title.to_string(), table: read });
            }
            Err(why) => note.remarks.push(format!("{title} is left out: {why}.")),
        }
    }
}

fn read_table(
    table: &Value,
    results: &[Value],
    title: &Name,
    remarks: &mut Vec<String>,
) -> Result<Table, String> {
    if results.len() > Table::MOST_ROWS {
        return Err(format!("a table holds at most {} rows", Table::MOST_ROWS));
    }
    let (mut rows, mut drawn, mut last, mut lost) = (Vec::new(), Vec::new(), 0, 0);
    for result in results {
        // The weights may all be 1 while the ranges differ, so they count only where there is no range.
        let weighed =
            || Totals::between(last + 1, last.saturating_add(result["weight"].as_i64().unwrap_or(1)));
        let end = |at: usize| {
            result["range"][at]
                .as_f64()
                .map(|it| it as i64)
                .or_else(|| result["range"][at].as_str()?.trim().parse().ok())
        };
        let ranged = end(0).zip(end(1)).map(|(low, high)| Totals::between(low, high));
        let Some(on) = ranged.unwrap_or_else(weighed) else {
            lost += 1;
            continue;
        };
        last = on.high();
        drawn.extend((result["drawn"] == true).then(|| on.clone()));
        rows.push(Row { on, cells: vec![row_text(result).as_str().into()] });
    }
    if rows.is_empty() {
        return Err("it has no rows".to_owned());
    }
    rows.order_by(|row| row.on.low());
    let (formula, once) = (text(table, "formula"), table["replacement"] == false);
    // Foundry's d66 is one die.
    let dice =
        as_dice(&if formula.starts_with(['d', 'D']) { format!("1{formula}") } else { formula.to_owned() });
    remarks.extend(
        (lost > 0).then(|| {
            format!("{title}: {} left out, with no sound range.", counted(lost, "row is", "rows are"))
        }),
    );
    if dice.is_none() && !formula.is_empty() {
        remarks.push(format!(
            "{title}: its formula {} is not plain dice, so they follow from its rows.",
            printable(formula)
        ));
    }
    drawn.retain(|_| once);
    let mut read = Table {
        dice,
        about: plain(text(table, "description")).as_str().into(),
        once,
        drawn,
        ..Table::default()
    };
    read.set_rows(rows);
    Ok(read)
}

fn row_text(result: &Value) -> String {
    let parts = ["name", "text", "description"].map(|key| plain(text(result, key)));
    let mut parts = parts.iter().filter(|part| !part.is_empty()).dedup();
    let names_a_table = ["documentCollection", "collection", "documentUuid"].iter().any(|key| {
        let place = text(result, key);
        place.contains("RollTable") || place.ends_with(".tables") || place.ends_with("-tables")
    });
    match parts.clone().next() {
        Some(title) if names_a_table => format!("[[{title}]]"),
        _ => parts.join(": "),
    }
}

/// Without its HTML, and with Foundry's links and rolls as our own.
fn plain(source: &str) -> String {
    let text = if source.contains(['<', '&']) {
        html::read(source).text
    } else {
        source.split_whitespace().join(" ")
    };
    let text = printable(&text);
    let (mut all, mut rest) = (String::new(), &*text);
    while let Some(at) = rest.find(['@', '&', '[']) {
        let (words, after) =
            enricher(&rest[at..]).unwrap_or_else(|| (rest[at..=at].to_owned(), &rest[at + 1..]));
        all.extend([&rest[..at], &words]);
        rest = after;
    }
    all + rest
}

/// `@UUID[...]{Label}`, `&Reference[Stunned]` or `[[/r 1d10]]`, and what follows it.
fn enricher(text: &str) -> Option<(String, &str)> {
    /// No longer one is looked for, so that many stray brackets stay quick.
    const LONGEST: usize = 400;
    let until = |text: &'_ str, end: &str| {
        text.as_bytes().windows(end.len()).take(LONGEST).position(|it| it == end.as_bytes())
    };
    let labelled = |after| {
        let label =
            str::strip_prefix(after, '{').and_then(|rest: &str| Some(rest.split_at(until(rest, "}")?)));
        label.map_or((None, after), |(label, after)| (Some(label), &after[1..]))
    };
    if let Some(rest) = text.strip_prefix("[[") {
        let (inner, after) = rest.split_at(until(rest, "]]")?);
        let (label, after) = labelled(after[2..].trim_start_matches(']'));
        return Some((roll(inner, label), after));
    }
    let (kind, rest) = text.strip_prefix(['@', '&'])?.split_at(until(&text[1..], "[")?);
    (!kind.is_empty() && kind.bytes().all(|byte| byte.is_ascii_alphabetic())).then_some(())?;
    let (inner, after) = rest[1..].split_at(until(&rest[1..], "]")?);
    let (label, after) = labelled(&after[1..]);
    let named = inner.split(' ').next().unwrap_or(inner).rsplit(['.', '=']).next().unwrap_or(inner);
    let words = label.unwrap_or(if inner.contains(['.', '=']) { named } else { inner });
    Some((
        if kind == "RollTable" || inner.contains("RollTable.") {
            format!("[[{words}]]")
        } else {
            words.to_owned()
        },
        after,
    ))
}

fn roll(inner: &str, label: Option<&str>) -> String {
    let (command, rest) =
        inner.strip_prefix('/').and_then(|inner| inner.split_once(' ')).unwrap_or(("r", inner));
    let words = |text: &str| {
        text.split_whitespace()
            .map(|word| word.rsplit('=').next().unwrap_or(word).to_owned())
            .filter(|word| word != "true")
            .collect_vec()
    };
    let formula = rest.split('#').next().unwrap_or(rest).trim();
    match (command, dice_in(formula).into_iter().next()) {
        _ if as_dice(formula).is_some() => format!("[[{formula}]]"),
        ("damage" | "heal" | "healing", Some(dice)) => {
            format!("[[{}]] {}", &formula[dice.clone()], words(&formula[dice.end..]).join(" "))
        }
        ("save" | "check" | "skill", _) if label.is_none() => {
            let (numbers, others): (Vec<_>, Vec<_>) =
                words(rest).into_iter().partition(|word| word.parse::<u32>().is_ok());
            numbers.iter().map(|number| format!("DC {number}")).chain(others.iter().map(capital)).join(" ")
        }
        _ => label.unwrap_or(rest).to_owned(),
    }
}
