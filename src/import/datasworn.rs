//! Datasworn's oracles, from version 0.0.10 to 0.1.

use std::collections::HashSet;

use itertools::Itertools;
use serde_json::Value;

use super::limits::clipped;
use super::{Note, NoteTable};
use crate::engine::notebook::markdown::{as_dice, cell_text};
use crate::engine::tables::{Row, Table, Totals, says_roll_again};
use crate::engine::text::{all_of, counted, printable};
use crate::engine::{Name, Prose};

const COLUMNS: [&str; 3] = ["text", "text2", "text3"];
const MOST_AUTHORS: usize = 30;
const OTHER_PARTS: [&str; 8] =
    ["assets", "atlas", "delve_sites", "moves", "npcs", "rarities", "site_domains", "truths"];

struct Oracle<'a> {
    value: &'a Value,
    /// The collection that holds it.
    parent: &'a Value,
}

/// Oracles stand in collections within collections, and in moves.
fn gather<'a>(value: &'a Value, parent: &'a Value, all: &mut Vec<Oracle<'a>>) {
    match value {
        Value::Object(_) if value["rows"].is_array() && value["name"].is_string() => {
            all.push(Oracle { value, parent })
        }
        Value::Object(fields) => fields
            .values()
            .for_each(|field| gather(field, if value["name"].is_string() { value } else { parent }, all)),
        Value::Array(items) => items.iter().for_each(|item| gather(item, parent, all)),
        _ => {}
    }
}

fn text(value: &Value) -> String {
    plain(value.as_str().unwrap_or_default())
}

fn label(value: &Value) -> String {
    plain(clipped(value.as_str().unwrap_or_default()))
}

fn plain(markdown: &str) -> String {
    printable(&cell_text(markdown)).into_owned()
}

/// An id holds what a link cannot.
fn key(id: &str) -> String {
    format!("o{:x}", crc32fast::hash(id.as_bytes()))
}

pub(super) fn read(root: &Value, note: &mut Note) {
    let mut oracles = Vec::new();
    gather(root, root, &mut oracles);
    let ids: HashSet<&str> = oracles.iter().filter_map(|oracle| oracle.value["_id"].as_str()).collect();
    let names = oracles.iter().map(|oracle| text(&oracle.value["name"])).counts();
    let mut unranged = 0;
    for Oracle { value, parent } in &oracles {
        let (name, collection) = (text(&value["name"]), label(&parent["name"]));
        // "Prefix" and "Likely" say little without their collection.
        let is_a_column = value["oracle_type"].as_str().is_some_and(|kind| kind.starts_with("column"));
        let is_qualified =
            !collection.is_empty() && collection != name && (is_a_column || names.get(&name) > Some(&1));
        let title = Name::ours(if is_qualified { format!("{collection}: {name}") } else { name });
        let all = value["rows"].as_array().map_or(&[][..], Vec::as_slice);
        let rows = all.iter().filter_map(|row| read_row(row, value, &ids)).collect_vec();
        if rows.is_empty() || rows.len() > Table::MOST_ROWS {
            note.remarks.push(format!(
                "{title} is left out: a table has 1 to {} rows with ranges.",
                Table::MOST_ROWS
            ));
            continue;
        }
        unranged += all.len() - rows.len();
        if all
            .iter()
            .flat_map(|row| row["oracle_rolls"].as_array())
            .flatten()
            .any(|roll| roll["dice"].is_string())
        {
            note.remarks.push(format!(
                "{title}: a row asks for other dice on another table, which is rolled with its own."
            ));
        }
        let mut table = Table {
            dice: value["dice"].as_str().and_then(as_dice),
            about: about(value, root),
            ..Table::default()
        };
        let labels = COLUMNS.map(|column| Prose::from(&*text(&value["column_labels"][column])));
        table.set_columns(labels.into_iter().take_while(|label| !label.is_empty()).collect());
        table.set_rows(rows);
        let id = value["_id"].as_str().unwrap_or(title.as_str());
        note.tables.push(NoteTable { key: key(id), title, qualifier: label(&root["title"]), table });
    }
    note.remarks.extend((unranged > 0).then(|| {
        format!("{} left out, with no range to be rolled on.", counted(unranged, "row is", "rows are"))
    }));
    let others =
        all_of(OTHER_PARTS.iter().filter(|part| {
            root[part].as_object().is_some_and(|part| !part.is_empty()) || root[part].is_array()
        }));
    if root["datasworn_version"].is_string() && !others.is_empty() {
        note.remarks.push(format!("Only oracles come in, and not its {}.", others.replace('_', " ")));
    }
}

/// Its summary, and the credit that its licence asks for.
fn about(oracle: &Value, root: &Value) -> Prose {
    let source = if oracle["_source"].is_object() { &oracle["_source"] } else { root };
    let authors = source["authors"].as_array().into_iter().flatten().take(MOST_AUTHORS);
    let authors = all_of(authors.map(|author| label(&author["name"])));
    let credit = [label(&source["title"]), clipped(&authors).to_owned(), label(&source["license"])]
        .into_iter()
        .filter(|part| !part.is_empty())
        .join(", ");
    let credit = if credit.is_empty() { credit } else { format!("({credit})") };
    format!("{} {credit}", text(&oracle["summary"])).as_str().into()
}

fn read_row(row: &Value, oracle: &Value, ids: &HashSet<&str>) -> Option<Row> {
    let range = if row["roll"].is_object() { &row["roll"] } else { row };
    let on = Totals::between(range["min"].as_i64()?, range["max"].as_i64()?)?;
    let link = |id: &str, times: i64| {
        let target = if ids.contains(id) {
            format!("#^{}", key(id))
        } else {
            id.rsplit('/').next().unwrap_or(id).replace('_', " ")
        };
        if times > 1 { format!("[[{times}x {target}]]") } else { format!("[[{target}]]") }
    };
    let mut cells = COLUMNS.map(|column| text(&row[column]));
    let repeats = says_roll_again(&cells[0]).is_some();
    let rolls = row["oracle_rolls"].as_array().into_iter().flatten().filter_map(|roll| {
        let own = oracle["_id"].as_str().filter(|id| !repeats && clipped(id) == *id);
        Some(link(roll["oracle"].as_str().or(own)?, roll["number_of_rolls"].as_i64().unwrap_or(1)))
    });
    let rolls = { rolls }.join("; ");
    cells[0] = match row["template"]["text"].as_str() {
        // "{{text>id}} of the {{text>id}}"
        Some(template) => {
            let part = |part: &str| match part.split_once("}}") {
                Some((field, after)) => {
                    link(field.split_once(['>', ':']).map_or(field, |(_, id)| id), 1) + after
                }
                None => part.to_owned(),
            };
            printable(&template.split("{{").map(part).join("")).into_owned()
        }
        None if rolls.is_empty() => std::mem::take(&mut cells[0]),
        None => format!("{} → {rolls}", cells[0]),
    };
    Some(Row { on, cells: cells.iter().map(|cell| cell.as_str().into()).collect() })
}
