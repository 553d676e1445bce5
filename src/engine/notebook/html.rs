//! The text and the tables of some HTML.

use html5gum::{Token, Tokenizer};
use itertools::Itertools;

use super::secrets;

#[derive(Debug, Default)]
pub struct HtmlTable {
    pub caption: String,
    pub rows: Vec<Vec<String>>,
}

#[derive(Debug, Default)]
pub struct Html {
    /// What stands outside the tables, on one line.
    pub text: String,
    pub tables: Vec<HtmlTable>,
}

/// A cell that spans more rows or columns than this is taken to span these.
const WIDEST_SPAN: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Text,
    Table,
    Caption,
    Cell,
}

fn tidy(text: &mut String) {
    *text = text.split_whitespace().join(" ").replace("%% %%", " ");
}

/// A table inside a cell is read as that cell's text.
pub fn read(source: &str) -> Html {
    let (mut html, mut within, mut depth, mut is_script) = (Html::default(), Within::Text, 0_usize, false);
    // Cells that reach down from earlier rows: the row, the column, and the row that they reach.
    let mut tall: Vec<(usize, usize, usize)> = Vec::new();
    // The element that Foundry marks as a secret and how many of its name are open, and the columns that the last cell also covers.
    let (mut secret, mut covered): (Option<(Vec<u8>, usize)>, usize) = (None, 0);
    for Ok(token) in Tokenizer::new(source) {
        let mut words = String::new();
        match token {
            Token::StartTag(tag) => {
                let attribute = |name: &str| {
                    let value = tag.attributes.iter().find(|(key, _)| key.as_slice() == name.as_bytes());
                    value
                        .map(|(_, value)| String::from_utf8_lossy(&value.value).into_owned())
                        .unwrap_or_default()
                };
                let span =
                    |name: &str| attribute(name).trim().parse().unwrap_or(1_usize).clamp(1, WIDEST_SPAN);
                match &mut secret {
                    Some((name, open)) => *open += usize::from(**name == *tag.name.as_slice()),
                    None if attribute("class").split(' ').any(|class| class == "secret") => {
                        secret = Some((tag.name.to_vec(), 1))
                    }
                    None => {}
                }
                match (tag.name.as_slice(), depth, html.tables.last_mut()) {
                    (b"table", 0, _) => {
                        html.tables.push(HtmlTable::default());
                        (within, depth) = (Within::Table, 1);
                        tall.clear();
                    }
                    (b"table", ..) => depth += 1,
                    (b"caption", 1, _) => within = Within::Caption,
                    (b"tr", 1, Some(table)) => {
                        table.rows.push(Vec::new());
                        covered = 0;
                        tall.retain(|(.., last)| *last + 1 >= table.rows.len());
                        within = Within::Table;
                    }
                    (b"td" | b"th", 1, Some(HtmlTable { rows, .. })) if !rows.is_empty() => {
                        let at = rows.len() - 1;
                        rows[at].extend(vec![
                            String::new();
                            std::mem::replace(&mut covered, span("colspan") - 1)
                        ]);
                        while let Some(&(row, column, _)) =
                            tall.iter().find(|it| it.0 < at && it.1 == rows[at].len())
                        {
                            let above = rows[row][column].clone();
                            rows[at].push(above);
                        }
                        let is_tall = span("rowspan") > 1 && tall.len() < WIDEST_SPAN;
                        tall.extend(is_tall.then(|| (at, rows[at].len(), at + span("rowspan") - 1)));
                        rows[at].push(String::new());
                        within = Within::Cell;
                    }
                    (b"script" | b"style", ..) => is_script = true,
                    (b"br" | b"p" | b"div" | b"li" | b"td" | b"th", ..) => words.push(' '),
                    _ => {}
                }
            }
            Token::EndTag(tag) => {
                secret
                    .iter_mut()
                    .for_each(|(name, open)| *open -= usize::from(**name == *tag.name.as_slice()));
                secret.take_if(|(_, open)| *open == 0);
                match tag.name.as_slice() {
                    b"table" => {
                        depth = depth.saturating_sub(1);
                        within = if depth == 0 { Within::Text } else { within };
                    }
                    b"td" | b"th" | b"caption" if depth == 1 => within = Within::Table,
                    b"script" | b"style" => is_script = false,
                    b"p" | b"div" | b"li" => words.push(' '),
                    _ => {}
                }
            }
            Token::String(text) if !is_script => {
                words = String::from_utf8_lossy(&text.value).into_owned();
                if secret.is_some() && !words.trim().is_empty() {
                    words = format!(" {} ", secrets::marked(&words));
                }
            }
            Token::Comment(text) => words = secrets::marked(&String::from_utf8_lossy(&text.value)),
            _ => {}
        }
        let place = match (within, html.tables.last_mut()) {
            (Within::Text, _) => Some(&mut html.text),
            (Within::Caption, Some(table)) => Some(&mut table.caption),
            (Within::Cell, Some(table)) => table.rows.last_mut().and_then(|row| row.last_mut()),
            _ => None,
        };
        place.into_iter().for_each(|place| *place += &words);
    }
    tidy(&mut html.text);
    for table in &mut html.tables {
        table.rows.iter_mut().flatten().chain([&mut table.caption]).for_each(tidy);
    }
    html
}
