//! The rows of a spreadsheet as characters. Each is made by the game's own `add` and `set`.

use itertools::Itertools;

use super::spreadsheet;
use super::summary::{Change, Summary};
use crate::engine::command::{Style, Usage, quoted};
use crate::engine::text::{all_of, counted, fold};
use crate::engine::{Done, Name, Titled, Value, Who, refuse};

const MOST_ROWS: usize = 500;

/// Other games' words for what ours may have. The first of each group that the game has is taken.
const ALIKE: [&[&str]; 8] = [
    &["strength", "might", "brawn", "str", "mig"],
    &["dexterity", "agility", "dex", "agi"],
    &["endurance", "stamina", "constitution", "con", "end"],
    &["intellect", "intelligence", "int"],
    &["wisdom", "wis"],
    &["presence", "charisma", "cha", "pre"],
    &["max-hp", "hp", "hit-points", "health", "hp-max"],
    &["dv", "ac", "armor-class", "armour-class"],
];

/// The game that they are for.
pub struct Destination<'a> {
    pub add: &'a Usage,
    /// The fields that `set` takes.
    pub fields: Vec<&'static str>,
    pub people: Vec<Who>,
    /// The checksum of the row that each character last came from.
    pub rows_read: Titled<u32>,
    /// Runs a line, and keeps what it did only if told to. Says whether it changes anything.
    pub run: &'a mut dyn FnMut(&str, bool) -> Done<bool>,
}

struct Column {
    at: usize,
    heading: String,
    key: String,
    is_an_option: bool,
    /// How many of its values were refused, and why the first was.
    refused: Option<(usize, String)>,
}

impl Destination<'_> {
    fn is_an_option(&self, key: &str) -> bool {
        key != "count" && self.add.slots.iter().any(|slot| slot.style == Style::Option && slot.key == key)
    }

    fn columns(&self, head: &[String], name_at: usize) -> Vec<Column> {
        let keys = head
            .iter()
            .map(|heading| fold(heading).split([' ', '_', '-']).filter(|word| !word.is_empty()).join("-"))
            .collect_vec();
        let column = |(at, key): (usize, &String)| {
            let alike =
                ALIKE.iter().find(|group| group.contains(&key.as_str())).map_or(&[][..], |group| *group);
            let guessed = alike
                .iter()
                .copied()
                .find(|other| self.is_an_option(other) && !keys.iter().any(|key| key == other));
            let is_a_field =
                self.fields.contains(&key.as_str()) && !["name", "npc", "hidden"].contains(&key.as_str());
            let key = Some(key.as_str())
                .filter(|key| self.is_an_option(key))
                .or(guessed)
                .or(is_a_field.then_some(key.as_str()))?;
            Some(Column {
                at,
                heading: head[at].clone(),
                key: key.to_owned(),
                is_an_option: self.is_an_option(key),
                refused: None,
            })
        };
        keys.iter()
            .enumerate()
            .filter(|(at, _)| *at != name_at)
            .filter_map(column)
            .unique_by(|column| column.key.clone())
            .collect()
    }

    /// A value that the game refuses is left out, and the character still comes.
    fn bring_in(
        &mut self,
        name: &Name,
        row: &[String],
        columns: &mut [Column],
        is_party: bool,
    ) -> Done<Change> {
        let held = self.people.iter().find(|who| who.name.is(name.as_str()));
        if held.is_some_and(|who| who.npc == is_party) {
            refuse!(
                "{} has that name already.",
                if is_party { "One of the GM's characters" } else { "A player's character" }
            );
        }
        let sum = crc32fast::hash(row.join("\n").as_bytes());
        // What has happened to them in play stands, unless their row has changed.
        if held.is_some() && self.rows_read.titled(name.as_str()).is_some_and(|(_, last)| *last == sum) {
            return Ok(Change::Same);
        }
        self.rows_read.replace(name.clone(), sum);
        let mut change = if held.is_some() { Change::Same } else { Change::New };
        let value = |column: &Column| row.get(column.at).filter(|cell| !cell.is_empty()).map(quoted);
        let option = |column: &Column| {
            value(column).filter(|_| column.is_an_option).map(|value| format!(" {}={value}", column.key))
        };
        let refused = |column: &mut Column, why: String| column.refused.get_or_insert((0, why)).0 += 1;
        if change == Change::New {
            let start = format!("add {}{}", quoted(name), if is_party { "" } else { " npc hidden" });
            if (self.run)(&format!("{start}{}", columns.iter().filter_map(option).join("")), true).is_err() {
                let mut line = start;
                for column in columns.iter_mut() {
                    match option(column).map(|option| ((self.run)(&format!("{line}{option}"), false), option))
                    {
                        Some((Ok(_), option)) => line += &option,
                        Some((Err(why), _)) => refused(column, why.to_string()),
                        None => {}
                    }
                }
                (self.run)(&line, true)?;
            }
        }
        for column in
            columns.iter_mut().filter(|column| change != Change::New || !column.is_an_option).collect_vec()
        {
            match value(column)
                .map(|value| (self.run)(&format!("set {} {} {value}", quoted(name), column.key), true))
            {
                Some(Ok(true)) if change == Change::Same => change = Change::Updated,
                Some(Err(why)) => refused(column, why.to_string()),
                _ => {}
            }
        }
        Ok(change)
    }

    pub fn import(&mut self, path: &str, text: &str, is_party: bool) -> Done<Summary> {
        let (grid, _) = spreadsheet::rows(path, text)?;
        let Some((head, rows)) = grid.0.split_first().filter(|(_, rows)| !rows.is_empty()) else {
            refuse!("It has a heading, and no rows.")
        };
        let is_the_name = |heading: &String| {
            ["name", "character", "character name", "npc", "npc name"].contains(&&*fold(heading))
        };
        let Some(name_at) = head.iter().position(is_the_name) else {
            refuse!(
                "For characters, one column must be headed \"name\". Its first row has {}.",
                all_of(head.iter().take(20))
            );
        };
        if rows.len() > MOST_ROWS {
            refuse!("At most {MOST_ROWS} characters come in at once, and it has {} rows.", rows.len());
        }
        let (mut columns, mut summary) = (self.columns(head, name_at), Summary::default());
        for row in rows.iter().filter(|row| *row != head) {
            let written = row.get(name_at).map_or("", String::as_str);
            let brought = match Name::read(written) {
                Ok(name) if summary.characters.iter().any(|(other, _)| other.is(written)) => {
                    Err(format!("{name} stands in an earlier row."))
                }
                Ok(name) => self
                    .bring_in(&name, row, &mut columns, is_party)
                    .map(|change| (name, change))
                    .map_err(|why| why.to_string()),
                Err(fault) => Err(format!("A name {fault}.")),
            };
            match brought {
                Ok(one) => summary.characters.push(one),
                Err(why) => summary
                    .left_out
                    .push(format!("the row \"{}\". {why}", row.join(", ").chars().take(40).join(""))),
            }
        }
        if let Some(why) = summary.left_out.first().filter(|_| summary.characters.is_empty()) {
            refuse!("No row can be a character. Take {why}");
        }
        let read = columns.iter().map(|it| {
            if fold(&it.heading) == it.key { it.key.clone() } else { format!("{} as {}", it.heading, it.key) }
        });
        summary.remarks.extend((!columns.is_empty()).then(|| format!("Columns read: {}.", all_of(read))));
        for Column { heading, refused, .. } in &columns {
            summary.left_out.extend(
                refused
                    .iter()
                    .map(|(count, why)| format!("{} of {heading}. {why}", counted(count, "value", "values"))),
            );
        }
        let unread = head
            .iter()
            .enumerate()
            .filter(|(at, _)| *at != name_at && columns.iter().all(|column| column.at != *at));
        let unread = all_of(unread.map(|(_, heading)| heading));
        summary.left_out.extend((!unread.is_empty()).then(|| {
            format!(
                "{unread}, which this game's sheets do not have. As a table, the file keeps every column."
            )
        }));
        summary.remarks.extend(
            (!is_party && summary.characters.iter().any(|(_, change)| *change == Change::New))
                .then(|| "New characters are hidden until `reveal`.".to_owned()),
        );
        Ok(summary)
    }
}
