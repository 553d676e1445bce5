//! Finding the random tables of a note, and giving each a title.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use itertools::Itertools;
use pulldown_cmark::{Event, Tag};

use super::limits::clipped;
use super::{Note, NoteTable};
use crate::engine::Name;
use crate::engine::notebook::markdown::{
    as_dice, block_id, cell_text, cells_of, dice_in, events, is_table_rule,
};
use crate::engine::notebook::{html, secrets};
use crate::engine::tables::{Grid, Head, Reading, is_roll_heading};
use crate::engine::text::counted;

/// Some rows of cells, with what stands around them.
#[derive(Default)]
struct Found {
    span: Range<usize>,
    grid: Grid,
    block_id: Option<String>,
    caption: Option<String>,
    /// The heading above it, and where that stands.
    heading: Option<(String, usize)>,
}

/// The cells of each row, as far as they are a table's, with any block id under them and how much of the text all that is.
pub(super) fn pipe_table(text: &str) -> (Grid, usize) {
    let (mut grid, mut length) = (Grid::default(), 0);
    for (number, line) in text.split_inclusive('\n').enumerate() {
        let row = line.trim_start_matches(['>', ' ', '\t']);
        if !row.contains('|') {
            break;
        }
        grid.0.extend((number != 1).then(|| cells_of(row).into_iter().map(cell_text).collect()));
        length += line.len();
    }
    (grid, text[..length].trim_end().len())
}

/// Takes in the `^id` that may follow a block.
fn with_block_id(body: &str, mut found: Found) -> Found {
    let rest = &body[found.span.end..];
    let line = rest.trim_start_matches(['\n', '>', ' ']);
    let line_end = body.len() - line.len() + line.find('\n').unwrap_or(line.len());
    if let Some(id) = block_id(&body[body.len() - line.len()..line_end]) {
        (found.block_id, found.span.end) = (Some(id.to_owned()), line_end);
    }
    found
}

/// A plain list is a table if a block id follows it, or its heading names a die of as many sides.
fn list(body: &str, span: Range<usize>, above: Option<&str>) -> Option<Found> {
    let lines =
        body[span.clone()].split_inclusive('\n').take_while(|line| block_id(line).is_none()).collect_vec();
    let item = |line: &&str| {
        let text = line
            .trim_start_matches(|letter: char| letter.is_ascii_digit())
            .strip_prefix(['-', '*', '+', '.', ')'])?;
        Some(vec![cell_text(text)]).filter(|_| text.starts_with(' '))
    };
    let rows: Vec<_> =
        lines.iter().filter(|line| !line.trim().is_empty()).map(item).collect::<Option<_>>()?;
    let dice = above.and_then(|above| as_dice(&above[dice_in(above).into_iter().next()?]));
    let is_named = dice == u32::try_from(rows.len()).ok().map(|sides| crate::dice::Dice::of(1, sides));
    let head = vec![format!("d{}", rows.len()), String::new()];
    let rows = (1..).zip(rows).map(|(number, row): (usize, _)| [vec![number.to_string()], row].concat());
    let span = span.start..span.start + lines.concat().trim_end().len();
    let found = with_block_id(
        body,
        Found { span, grid: Grid([head].into_iter().chain(rows).collect()), ..Found::default() },
    );
    (is_named || found.block_id.is_some()).then_some(found)
}

fn find(body: &str) -> Vec<Found> {
    let (mut all, mut heading, mut caption): (Vec<Found>, Option<(String, usize)>, Option<String>) =
        Default::default();
    let lower = body.to_ascii_lowercase();
    let last_end = lower.rfind("</table>");
    for (event, span) in events(body) {
        let (Event::Start(tag), written) = (event, body[span.clone()].trim()) else { continue };
        let found = match tag {
            _ if all.last().is_some_and(|last| span.start < last.span.end) => continue,
            Tag::Heading { .. } => {
                heading = Some((
                    cell_text(clipped(written.lines().next().unwrap_or_default()).trim_matches(['#', ' '])),
                    span.start,
                ));
                caption = None;
                continue;
            }
            Tag::Paragraph => {
                let is_bold = ["**", "__"]
                    .iter()
                    .any(|mark| written.starts_with(mark) && written.trim_end_matches(':').ends_with(mark));
                caption = ((is_bold || written.starts_with("Table")) && written.len() <= Name::LONGEST)
                    .then(|| cell_text(written));
                continue;
            }
            Tag::Table(_) => {
                let (grid, length) = pipe_table(&body[span.clone()]);
                Some(with_block_id(
                    body,
                    Found { span: span.start..span.start + length, grid, ..Found::default() },
                ))
            }
            Tag::HtmlBlock if !written.starts_with("<!--") => {
                lower[span.clone()].find("<table").and_then(|at| {
                    let start = span.start + at;
                    let end = last_end
                        .filter(|last| start < *last)
                        .and_then(|_| lower[start..].find("</table>"))
                        .map_or(span.end, |end| start + end + "</table>".len());
                    let table = html::read(&body[start..end]).tables.into_iter().next()?;
                    let caption = Some(table.caption).filter(|caption| !caption.is_empty());
                    Some(with_block_id(
                        body,
                        Found { span: start..end, grid: Grid(table.rows), caption, ..Found::default() },
                    ))
                })
            }
            Tag::List(_) => {
                list(body, span, caption.as_deref().or(heading.as_ref().map(|(heading, _)| heading.as_str())))
            }
            _ => continue,
        };
        let caption = caption.take();
        all.extend(found.map(|found| Found {
            caption: found.caption.clone().or(caption),
            heading: heading.clone(),
            ..found
        }));
    }
    all
}

/// "Table 3: Rumours (d6)" is "Rumours".
fn tidy(title: &str) -> String {
    let numbered = title
        .strip_prefix("Table")
        .map(|rest| rest.trim_start_matches(|it: char| it.is_ascii_digit() || " .".contains(it)));
    let title = numbered.and_then(|rest| rest.strip_prefix(['-', ':', '–', '—'])).unwrap_or(title);
    let words = title.split_whitespace().filter(|word| as_dice(word.trim_matches(['(', ')', ':'])).is_none());
    { words }.join(" ").trim_matches([':', '-', ' ']).to_owned()
}

/// The note's text with an embed in place of each random table, if it has any.
pub(super) fn lift(body: &str, note: &mut Note) -> Option<String> {
    let may_hold_one = body.contains("<table")
        || body.contains("<TABLE")
        || body.lines().any(|line| {
            let is_a_title =
                line.starts_with(['#', '*', '_']) && line.len() < 200 && !dice_in(line).is_empty();
            is_table_rule(line) || line.starts_with('^') || is_a_title
        });
    let (mut read, mut plain): (Vec<(Found, Vec<Reading>)>, usize) = (Vec::new(), 0);
    let (all, secrets) = may_hold_one.then(|| (find(body), secrets::stretches(body)))?;
    for mut found in all {
        // Taking out a part of a secret would open the rest.
        let Range { start, end } = found.span;
        let near =
            secrets[secrets.partition_point(|it| it.end <= start)..].iter().take_while(|it| it.start < end);
        if { near }.any(|it| (start <= it.start || it.end < end) && body[it.clone()].contains('\n')) {
            note.remarks
                .push("A table stays text in its page, since a secret runs over its rows.".to_owned());
            continue;
        }
        let grid = std::mem::take(&mut found.grid).tidied();
        let head = Head::Unless(|first| {
            first.first().is_some_and(|cell| {
                !is_roll_heading(cell) && cell.starts_with(|it: char| it.is_ascii_digit())
            })
        });
        match grid.apart().into_iter().map(|grid| grid.read(head)).try_collect::<_, Vec<_>, _>() {
            Ok(all)
                if all
                    .iter()
                    .all(|it| !it.table.rows.is_empty() && (it.is_rolled || found.block_id.is_some())) =>
            {
                read.push((found, all))
            }
            Ok(_) => plain += 1,
            Err(why) => note.remarks.push(format!("A table stays text in its page. {why}")),
        }
    }
    note.remarks.extend(
        (plain > 0).then(|| {
            format!("Left as text in the page: {} with no dice.", counted(plain, "table", "tables"))
        }),
    );
    let under = read.iter().flat_map(|(found, all)| all.iter().map(|_| found.heading.clone())).counts();
    let (mut text, mut from, mut titles, mut keys) = (String::new(), 0, HashMap::new(), HashSet::new());
    for (found, readings) in read {
        text += &body[from..found.span.start];
        from = found.span.end;
        for (at, Reading { table, subject, remarks, other_lines, .. }) in readings.into_iter().enumerate() {
            let heading = found.heading.as_ref().map(|(heading, _)| heading.clone());
            let alone = heading.clone().filter(|_| under.get(&found.heading) == Some(&1));
            let id = found.block_id.clone().filter(|_| at == 0);
            let names = [found.caption.clone().filter(|_| at == 0), alone, subject, id.clone(), heading];
            let title = names
                .into_iter()
                .flatten()
                .map(|name| tidy(&name))
                .find(|name| !name.is_empty())
                .unwrap_or(note.title.to_string());
            let seen = *titles.entry(title.to_lowercase()).and_modify(|seen| *seen += 1).or_insert(1);
            let title = match &id {
                _ if seen == 1 => title,
                // Obsidian's own ids are random, and hold digits.
                Some(id) if !id.contains(char::is_numeric) => id.replace(['-', '_'], " "),
                _ => format!("{title} {seen}"),
            };
            let key = id.filter(|id| !keys.contains(id));
            let key = key
                .unwrap_or_else(|| format!("t{:x}", crc32fast::hash(format!("{title} {seen}").as_bytes())));
            keys.insert(key.clone());
            note.remarks.extend(remarks.into_iter().map(|remark| format!("{title}: {remark}")));
            text += &format!("{}![[#^{key}]]", if at == 0 { "" } else { "\n" });
            text.extend(other_lines.iter().map(|line| format!("\n{line}")));
            note.tables.push(NoteTable {
                key,
                title: Name::ours(title),
                qualifier: note.title.to_string(),
                table,
            });
        }
    }
    (from > 0).then(|| text + &body[from..])
}
