//! The parts of a text that are for the GM alone. Where it is in doubt, more is hidden.

use std::ops::Range;

use itertools::Itertools;
use pulldown_cmark::{Event, HeadingLevel, Tag};

use super::markdown::{around, code_in, events};
use crate::engine::Ordered;

const COMMENTS: [(&str, &str); 2] = [("%%", "%%"), ("<!--", "-->")];
const CALLOUTS: [&str; 4] = ["secret", "spoiler", "gm", "dm"];
/// What may stand beside one of those in a title, as in "For the GM's eyes only".
const IN_A_TITLE: [&str; 8] = ["only", "note", "info", "information", "eye", "for", "the", ""];

#[derive(Clone, Debug, PartialEq)]
pub struct Comment {
    pub whole: Range<usize>,
    /// Without its markers.
    pub inside: Range<usize>,
}

/// One that is never closed runs to the end. In code, only one that closes there counts.
pub fn comments(text: &str) -> Vec<Comment> {
    comments_apart_from(text, &[])
}

fn comments_apart_from(text: &str, skipped: &[Range<usize>]) -> Vec<Comment> {
    if COMMENTS.iter().all(|(open, _)| !text.contains(open)) {
        return Vec::new();
    }
    let (code, mut found, mut from) = (code_in(text), Vec::<Comment>::new(), 0);
    // For each kind, the end of some code in which it is known not to close.
    let mut literal_to = [0; COMMENTS.len()];
    for (at, _) in text.match_indices(['%', '<']) {
        let Some(kind) = COMMENTS.iter().position(|(open, _)| text[at..].starts_with(open)) else { continue };
        if at < from || at < literal_to[kind] || around(skipped, at).is_some() {
            continue;
        }
        let ((open, close), start) = (COMMENTS[kind], at + COMMENTS[kind].0.len());
        // What looks like code from inside an earlier comment is none.
        let is_code = |code: &&Range<usize>| {
            let before = found.partition_point(|earlier| earlier.whole.end <= code.start);
            found.get(before).is_none_or(|earlier| code.start < earlier.whole.start)
        };
        let code_end = around(&code, at).filter(is_code).map(|code| code.end.max(at + open.len()));
        let (end, closer) = match (text[start..code_end.unwrap_or(text.len())].find(close), code_end) {
            (Some(length), _) => (start + length, close.len()),
            (None, None) => (text.len(), 0),
            (None, Some(code_end)) => {
                literal_to[kind] = code_end;
                continue;
            }
        };
        from = end + closer;
        found.push(Comment { whole: at..from, inside: start..end });
    }
    found
}

/// How many quotes a line stands in, whether it starts a list's item, and what is left of it.
fn unquoted(line: &str) -> (usize, bool, &str) {
    let (mut depth, mut is_item, mut rest) = (0, false, line.trim());
    loop {
        let bullet = rest
            .trim_start_matches(|letter: char| letter.is_ascii_digit())
            .strip_prefix(['-', '*', '+', '.', ')']);
        rest = match (rest.strip_prefix('>'), bullet.filter(|after| after.starts_with([' ', '\t']))) {
            (Some(after), _) => {
                depth += 1;
                after.trim_start()
            }
            (None, Some(after)) => {
                is_item = true;
                after.trim_start()
            }
            (None, None) => return (depth, is_item, rest),
        };
    }
}

/// The kind of callout that the first words of a quote make it, and what follows.
pub fn callout(words: &str) -> Option<(&str, &str)> {
    let (kind, title) = words.strip_prefix("[!")?.split_once(']')?;
    Some((kind.split('|').next()?.trim(), title.trim_start_matches(['-', '+'])))
}

/// "Secrets" and "GM only" are, and "The secret door" is not.
fn is_secret_title(title: &str) -> bool {
    let among = |all: &[&str], word: &str| {
        all.iter().any(|it| it.eq_ignore_ascii_case(word.trim_end_matches(['s', 'S'])))
    };
    let words = || title.split(|letter: char| !letter.is_alphanumeric());
    words().all(|word| among(&CALLOUTS, word) || among(&IN_A_TITLE, word))
        && words().any(|word| among(&CALLOUTS, word))
}

fn is_secret_callout(words: &str) -> bool {
    callout(words).is_some_and(|(kind, title)| {
        let kind = kind.to_lowercase();
        CALLOUTS.contains(&kind.split(['-', '_', ' ']).next().unwrap_or_default().trim_end_matches('s'))
            || is_secret_title(title)
    })
}

/// From a heading with a secret title to the next that is no deeper. One in a comment or a quote ends nothing.
fn sections(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    if !text.lines().any(is_secret_title) {
        return found;
    }
    let comments = comments(text).into_iter().map(|comment| comment.whole).collect_vec();
    let mut open: Option<HeadingLevel> = None;
    for (event, span) in events(text) {
        let Event::Start(Tag::Heading { level, .. }) = event else { continue };
        let may_end = text[..span.start].ends_with('\n') && around(&comments, span.start).is_none();
        if open.take_if(|own| may_end && level <= *own).is_some()
            && let Some(last) = found.last_mut()
        {
            last.end = span.start;
        }
        if open.is_none() && text[span.clone()].lines().any(is_secret_title) {
            found.push(span.start..text.len());
            open = Some(level);
        }
    }
    found
}

/// By lines, and not by the parser, so that one counts however it is indented or wherever in a quote it starts.
fn callouts(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    if !text.contains("[!") {
        return found;
    }
    // The depth of the open one, and whether its last line had words that a bare line would carry on.
    let (mut open, mut at): (Option<(usize, bool)>, _) = (None, 0);
    for line in text.split_inclusive('\n') {
        let ((depth, is_item, words), span) = (unquoted(line), at..at + line.len());
        at = span.end;
        let is_heading = words.starts_with('#') && words.trim_start_matches('#').starts_with(' ');
        let carries_on = !words.is_empty() && !is_item && !is_heading;
        match (open, found.last_mut()) {
            (Some((own, had_words)), Some(last)) if depth >= own || had_words && carries_on => {
                (last.end, open) = (span.end, Some((own, !words.is_empty())));
            }
            _ if is_secret_callout(words) => {
                found.push(span);
                open = Some((depth.max(1), true));
            }
            _ => open = None,
        }
    }
    found
}

/// Every secret stretch, in order and apart.
pub fn stretches(text: &str) -> Vec<Range<usize>> {
    let callouts = callouts(text);
    // A stray marker in a callout may open a comment or not, so both readings are hidden.
    let other_reading = if callouts.is_empty() { Vec::new() } else { comments_apart_from(text, &callouts) };
    let comments = comments(text).into_iter().chain(other_reading).map(|comment| comment.whole);
    let all = comments.chain(callouts).chain(sections(text)).ordered_by(|stretch| stretch.start);
    all.coalesce(
        |one, next| {
            if next.start <= one.end { Ok(one.start..one.end.max(next.end)) } else { Err((one, next)) }
        },
    )
    .collect()
}

/// What the players may read. It closes up, so that no gap shows where a secret stood.
pub fn removed(text: &str) -> String {
    let (mut open, mut from) = (String::new(), 0);
    for secret in stretches(text) {
        open += text.get(from..secret.start).unwrap_or_default();
        let (mut rest, took_its_line) = (&text[secret.end.max(from)..], text[..secret.end].ends_with('\n'));
        let after = rest.trim_start_matches([' ', '\t']);
        let ends_a_line = took_its_line || after.is_empty() || after.starts_with('\n');
        let line_start = ends_a_line.then(|| open.rfind('\n').map_or(0, |at| at + 1));
        if let Some(start) = line_start.filter(|start| unquoted(&format!("{} .", &open[*start..])).2 == ".") {
            open.truncate(start);
            rest = if took_its_line { rest } else { after.strip_prefix('\n').unwrap_or(after) };
            rest =
                if open.is_empty() || open.ends_with("\n\n") { rest.trim_start_matches('\n') } else { rest };
        } else if open.is_empty() || open.ends_with('\n') {
            rest = after;
        } else if ends_a_line || rest.starts_with([' ', '.', ',', ';']) {
            open.truncate(open.trim_end_matches(' ').len());
            open.extend(took_its_line.then_some('\n'));
        }
        from = text.len() - rest.len();
    }
    if from == 0 { text.to_owned() } else { (open + &text[from..]).trim_end().to_owned() }
}

/// The whole of a text as one secret.
pub fn marked(text: &str) -> String {
    let text =
        text.trim().trim_start_matches("%%").trim_end_matches("%%").replace("%%", "% %").replace("%%", "% %");
    format!("%%{text}{}%%", if text.ends_with('%') { " " } else { "" })
}
