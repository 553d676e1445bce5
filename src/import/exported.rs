//! The properties by which a note from `export-notebook` comes back as it was.

use itertools::Itertools;

use super::{Note, NoteTable, Origin, lifting};
use crate::engine::journal::{Page, PageKind};
use crate::engine::notebook::front_matter::{self, Properties};
use crate::engine::notebook::markdown::is_table_rule;
use crate::engine::tables::{Row, Table, Totals};
use crate::engine::text::is_control;
use crate::engine::{Done, Name, Prose, Stop, Value};

const PREFIX: &str = "firebox-";
const TABLE: &str = "table";
const ROWS_DECIDE: &str = "from the rows";

/// What lets the campaign that wrote a note tell, when it comes back, whether it or the note has changed since.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stamp {
    pub campaign: Signature,
    /// The checksums of the note as it is read, and of the campaign's own.
    pub file: u32,
    pub ours: u32,
}

/// Tells one campaign from another, even one of the same seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature(pub u32);

impl Stamp {
    fn read(text: &str) -> Option<Self> {
        let (campaign, file, ours) =
            text.split('-').filter_map(|part| u32::from_str_radix(part, 16).ok()).collect_tuple()?;
        Some(Self { campaign: Signature(campaign), file, ours })
    }
}

/// Stamps a page or a table that is written for the GM. `ours` is the checksum of the campaign's own.
pub fn stamped(note: &str, campaign: Signature, ours: u32) -> String {
    let read = Note::read("note.md", note).ok();
    let file = read
        .and_then(|read| read.page.map(|page| page.sum()).or(read.tables.first().map(|one| one.table.sum())));
    note.replacen(
        '\n',
        &format!("\n{}", property("stamp", format!("{:x}-{:x}-{ours:x}", campaign.0, file.unwrap_or(0)))),
        1,
    )
}

/// A JSON string is also one of YAML.
fn property(key: &str, value: impl Into<serde_json::Value>) -> String {
    let value = value.into().to_string();
    let escaped = |letter: char| match is_control(letter) {
        true => format!("\\u{:04x}", u32::from(letter)),
        false => letter.to_string(),
    };
    format!("{PREFIX}{key}: {}\n", value.chars().map(escaped).join(""))
}

fn with_properties(kind: &str, title: &Name, more: &[String], text: &str) -> String {
    let (own, body) = front_matter::split(text);
    let ours = [property("kind", kind), property("title", title.as_str()), more.concat()].concat();
    format!("---\n{ours}{}---\n{body}{}", own.unwrap_or_default(), if body.is_empty() { "" } else { "\n" })
}

/// `text` is the page's, with its links pointing at files.
pub fn page(title: &Name, page: &Page, text: &str) -> String {
    let holds_tables = lifting::lift(front_matter::split(text).1, &mut Note::empty("")).is_some();
    let more = [
        Some(property("secret", page.secret)),
        page.closed.then(|| property("closed", true)),
        holds_tables.then(|| property("tables-as-text", true)),
    ];
    with_properties(&page.kind.to_string(), title, &more.into_iter().flatten().collect_vec(), text)
}

pub fn table(title: &Name, table: &Table, markdown: &str) -> String {
    let more = [
        Some(property("secret", table.secret)),
        table.dice.is_none().then(|| property("dice", ROWS_DECIDE)),
        (!table.about.is_empty()).then(|| property("about", table.about.as_str())),
        table.once.then(|| property("once", true)),
        (!table.drawn.is_empty()).then(|| property("drawn", table.drawn.iter().join(" "))),
    ];
    with_properties(TABLE, title, &more.into_iter().flatten().collect_vec(), &format!("\n{markdown}"))
}

/// A note that is only there for links to reach.
pub fn written(kind: &str, title: &Name, text: &str) -> String {
    with_properties(kind, title, &[], &format!("\n{text}"))
}

fn get<'a>(properties: &'a Properties, key: &str) -> Option<&'a str> {
    properties.get(&format!("{PREFIX}{key}"))
}

fn is_on(properties: &Properties, key: &str) -> bool {
    get(properties, key) == Some("true")
}

pub(super) fn keeps_tables_as_text(properties: &Properties) -> bool {
    is_on(properties, "tables-as-text")
}

/// Fills in a note that has our properties. For a page, gives its text without them.
pub(super) fn read(note: &mut Note, properties: &Properties, text: &str) -> Done<Option<String>> {
    let Some(kind) = get(properties, "kind") else { return Ok(None) };
    note.title = get(properties, "title").map_or(note.title.clone(), Name::ours);
    let (yaml, body) = front_matter::split(text);
    let secret = get(properties, "secret") != Some("false");
    (note.origin, note.stamp) = (Origin::Exported, get(properties, "stamp").and_then(Stamp::read));
    match PageKind::read(kind) {
        Ok(kind) => {
            note.page = Some(Page { kind, secret, closed: is_on(properties, "closed"), ..Page::default() })
        }
        Err(_) if kind == TABLE => read_table(note, properties, secret, body)?,
        Err(_) => note.origin = Origin::Written,
    }
    // Obsidian may have folded a long value of ours over several lines.
    let mut is_ours = false;
    let own = yaml.unwrap_or_default().split_inclusive('\n').filter(|line| {
        is_ours = line.starts_with(PREFIX) || is_ours && line.starts_with(' ');
        !is_ours
    });
    let own: String = own.collect();
    Ok(note
        .page
        .is_some()
        .then(|| if own.is_empty() { body.to_owned() } else { format!("---\n{own}---\n{body}") }))
}

/// Nothing is guessed or mended here, as it is in other people's tables.
fn read_table(note: &mut Note, properties: &Properties, secret: bool, body: &str) -> Done {
    let lines = body.split_inclusive('\n').collect_vec();
    let start =
        lines.iter().position(|line| is_table_rule(line.trim_end())).and_then(|rule| rule.checked_sub(1));
    let no_table = || Stop::Nonsense("Its table has gone.".to_owned());
    let (grid, _) = lifting::pipe_table(&lines[start.ok_or_else(no_table)?..].concat());
    if lines.iter().filter(|line| !line.trim().is_empty()).count() > grid.0.len() + 1 {
        note.remarks.push("The text beside its table is left out. Put that in a note of its own.".to_owned());
    }
    let (head, rows) = grid.0.split_first().ok_or_else(no_table)?;
    let cells = |row: &[String]| row.iter().skip(1).map(|cell| Prose::from(cell.as_str())).collect_vec();
    let dice = head
        .first()
        .map(|head| head.trim_start_matches("dice:").trim())
        .filter(|_| get(properties, "dice") != Some(ROWS_DECIDE));
    let mut table = Table {
        dice: dice.and_then(|dice| dice.parse().ok()),
        about: get(properties, "about").map(Prose::from).unwrap_or_default(),
        secret,
        once: is_on(properties, "once"),
        drawn: get(properties, "drawn")
            .unwrap_or_default()
            .split(' ')
            .filter_map(|totals| Totals::read(totals).ok())
            .collect(),
        ..Table::default()
    };
    let mut columns = cells(head);
    while columns.pop_if(|last| last.is_empty()).is_some() {}
    table.set_columns(columns);
    let row = |row: &Vec<String>| {
        let on = Totals::read(row.first().map_or("", String::as_str));
        on.map(|on| Row { on, cells: cells(row) })
            .map_err(|fault| Stop::Nonsense(format!("A row's range {fault}.")))
    };
    table.set_rows(rows.iter().map(row).try_collect()?);
    note.tables.push(NoteTable {
        key: String::new(),
        title: note.title.clone(),
        qualifier: String::new(),
        table,
    });
    Ok(())
}
