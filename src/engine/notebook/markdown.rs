//! What every reader and writer of Markdown here needs.

use std::fmt::Display;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, OffsetIter, Options, Parser, Tag, TagEnd};

use super::links;
use crate::dice::Dice;
use crate::engine::text::printable;

pub fn events(text: &str) -> OffsetIter<'_> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    Parser::new_ext(text, options).into_offset_iter()
}

/// The same length, with letters in place of these stretches. The parser then sees no markup in
/// them, and its offsets hold for the original.
pub fn masked(text: &str, stretches: &[Range<usize>]) -> String {
    let mut bytes = text.as_bytes().to_vec();
    stretches.iter().for_each(|stretch| bytes.get_mut(stretch.clone()).unwrap_or_default().fill(b'x'));
    String::from_utf8(bytes).unwrap_or_else(|_| text.to_owned())
}

/// Code spans and fenced blocks, in order. An indented line is not taken for code: in notes it is nesting.
pub fn code_in(text: &str) -> Vec<Range<usize>> {
    if !text.contains('`') && !text.contains("~~~") {
        return Vec::new();
    }
    let is_code = |event: &Event<'_>| {
        matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))))
    };
    events(text).filter(|(event, _)| is_code(event)).map(|(_, stretch)| stretch).collect()
}

/// The one of some ordered stretches that holds a place.
pub fn around(stretches: &[Range<usize>], at: usize) -> Option<&Range<usize>> {
    stretches
        .get(stretches.partition_point(|stretch| stretch.end <= at))
        .filter(|stretch| stretch.start <= at)
}

/// One line that Markdown will show as it is.
pub fn escaped(text: impl Display) -> String {
    escaped_as_it_is(text.to_string().trim())
}

/// The same, with the spaces at its ends.
pub fn escaped_as_it_is(text: &str) -> String {
    let text = printable(text);
    // What only means something at the start of a line, or doubled, is escaped only there.
    let start = text.find(|letter: char| !letter.is_ascii_digit());
    let mut all = String::with_capacity(text.len());
    for (at, letter) in text.char_indices() {
        match letter {
            '<' => all += "&lt;",
            '>' => all += "&gt;",
            '&' => all += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' | '$' => all.extend(['\\', letter]),
            '-' | '+' | '=' | '.' | ')' if Some(at) == start => all.extend(['\\', letter]),
            '%' | '=' if text[..at].ends_with(letter) => all.extend(['\\', letter]),
            _ => all.push(letter),
        }
    }
    all
}

/// A line of Markdown as a table's cell holds it: bare words, with our `[[...]]` and any secrets.
pub fn cell_text(source: &str) -> String {
    if !source.contains(['*', '_', '`', '[', '<', '&', '\\', '~', '\n']) {
        return source.trim().to_owned();
    }
    // The letter in front keeps it from being read as a list or a heading.
    let source = format!("x {}", source.trim().replace(['\n', '\r'], " "));
    let kept: Vec<_> = links::all(&source).map(|link| link.span).collect();
    let (parsed, mut text, mut address) = (masked(&source, &kept), String::new(), None);
    for (event, span) in events(&parsed) {
        let written = source.get(span.clone()).unwrap_or_default();
        match event {
            Event::Text(words) if parsed.get(span) == Some(&words) => text += &written.replace("\\|", "|"),
            Event::Text(words) => text += &words,
            Event::Code(_) => {
                let code = written.trim_matches('`').trim().replace("\\|", "|");
                text += &dice_roller(&code).map_or(code, |inner| format!("[[{inner}]]"));
            }
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough) => text += "~~",
            Event::Start(Tag::Link { dest_url, .. })
                if dest_url.starts_with("http") && !written.starts_with('<') =>
            {
                address = Some(dest_url)
            }
            Event::End(TagEnd::Link) => text.extend(address.take().map(|address| format!(" ({address})"))),
            Event::InlineHtml(tag) if is_line_break(&tag) => text += "; ",
            Event::InlineHtml(tag) if !is_formatting(&tag) => text += written,
            _ => {}
        }
    }
    text.strip_prefix('x').unwrap_or(&text).trim().to_owned()
}

fn tag_name(tag: &str) -> String {
    tag.trim_start_matches(['<', '/'])
        .chars()
        .take_while(char::is_ascii_alphanumeric)
        .collect::<String>()
        .to_lowercase()
}

pub fn is_line_break(tag: &str) -> bool {
    tag_name(tag) == "br"
}

/// Anything else in angle brackets, such as `<name>`, is more likely the writer's own text.
pub fn is_formatting(tag: &str) -> bool {
    ["b", "i", "u", "em", "strong", "span", "sub", "sup", "small", "mark", "font", "a", "p"]
        .contains(&&*tag_name(tag))
}

/// What Obsidian's Dice Roller would roll for a code span, as we write it between `[[` and `]]`.
pub fn dice_roller(code: &str) -> Option<String> {
    let (name, formula) = code.split_once(':')?;
    if !["dice", "dice+", "dice-", "dice-mod"].contains(&name.trim()) {
        return None;
    }
    let Some(link) = links::all(formula).next() else {
        // Flags such as `|nodice` follow.
        return formula
            .split('|')
            .next()
            .map(|formula| formula.trim().to_owned())
            .filter(|it| !it.is_empty());
    };
    let times = formula[..link.span.start].trim().trim_end_matches('d');
    let times = if times.is_empty() || times == "1" { String::new() } else { format!("{times}x ") };
    let is_flag = |word: &&str| {
        ["xy", "link", "nodice", "form", "noform", "render", "norender", "avg", "none"].contains(word)
            || word.starts_with("text(")
    };
    let column =
        formula[link.span.end..].split('|').map(str::trim).find(|word| !word.is_empty() && !is_flag(word));
    let inner =
        if link.inner.contains('#') { link.inner.to_owned() } else { link.inner.replacen('^', "#^", 1) };
    Some(format!("{times}{inner}{}", column.map(|column| format!("#{column}")).unwrap_or_default()))
}

/// Notation that throws at least one die.
pub fn as_dice(text: &str) -> Option<Dice> {
    let may_be = text.len() <= 200 && text.contains(['d', 'D']);
    may_be.then(|| text.parse::<Dice>().ok()).flatten().filter(|dice| !dice.first_dice().is_empty())
}

/// The dice in running text, such as `2d6` or `1d10 × 10`.
pub fn dice_in(text: &str) -> Vec<Range<usize>> {
    let digits = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let die = |from: usize| {
        let sides = Some(digits(from)).filter(|at| text[*at..].starts_with(['d', 'D']))? + 1;
        Some(if text[sides..].starts_with('%') { sides + 1 } else { digits(sides) })
            .filter(|end| *end > sides)
    };
    let term = |from: usize| {
        let rest = text[from..].trim_start_matches(' ').strip_prefix(['+', '-', '−', '–', '×', 'x', '*'])?;
        let at = text.len() - rest.trim_start_matches(' ').len();
        die(at).or(Some(digits(at)).filter(|end| *end > at))
    };
    let ends_a_word = |end: &usize| !text[*end..].starts_with(char::is_alphanumeric);
    let (mut found, mut before): (Vec<Range<usize>>, _) = (Vec::new(), ' ');
    for (at, letter) in text.char_indices() {
        let is_free = found.last().is_none_or(|last| last.end <= at);
        if !std::mem::replace(&mut before, letter).is_alphanumeric() && is_free {
            let ends: Vec<_> =
                std::iter::successors(die(at), |end| term(*end)).take(6).filter(ends_a_word).collect();
            found.extend(
                ends.into_iter().rev().map(|end| at..end).find(|span| as_dice(&text[span.clone()]).is_some()),
            );
        }
    }
    found
}

/// Splits at each `|` that is not escaped, and not inside code, a link, a choice or a secret.
pub fn split_at_pipes(line: &str) -> Vec<&str> {
    let (bytes, mut parts, mut from, mut at) = (line.as_bytes(), Vec::new(), 0, 0);
    // Each search stops at the next opener of its kind, so the whole takes one pass.
    let closer = |from: usize, open: u8, close: u8| {
        let next = from + bytes.get(from..)?.iter().position(|byte| *byte == open || *byte == close)?;
        (bytes[next] == close).then_some(next)
    };
    while let Some(byte) = bytes.get(at) {
        match byte {
            b'\\' => at += 1,
            b'`' => at = closer(at + 1, b'`', b'`').unwrap_or(at),
            b'%' if line[at..].starts_with("%%") => {
                at = line[at + 2..].find("%%").map_or(at + 1, |length| at + length + 3)
            }
            b'{' => at = closer(at + 1, b'{', b'}').unwrap_or(at),
            b'[' if bytes.get(at + 1) == Some(&b'[') => at = closer(at + 2, b'[', b']').unwrap_or(at),
            b'|' => parts.push(&line[std::mem::replace(&mut from, at + 1)..at]),
            _ => {}
        }
        at += 1;
    }
    parts.push(&line[from..]);
    parts
}

/// The cells of a pipe table's row.
pub fn cells_of(line: &str) -> Vec<&str> {
    let mut cells: Vec<_> = split_at_pipes(line.trim()).into_iter().map(str::trim).collect();
    cells.pop_if(|last| last.is_empty());
    cells.drain(..usize::from(line.trim().starts_with('|') && !cells.is_empty()));
    cells
}

/// The line of dashes under a pipe table's head.
pub fn is_table_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.bytes().all(|byte| b"|-: >\t\r".contains(&byte))
}

/// The name that a line such as `^loot` gives to the block above it.
pub fn block_id(line: &str) -> Option<&str> {
    let id = line.trim().strip_prefix('^')?;
    (!id.is_empty() && id.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter)))
        .then_some(id)
}
