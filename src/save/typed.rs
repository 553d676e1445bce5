//! Paths as people type them, and as terminals write a file that is dropped on them.

use std::borrow::Cow;
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use itertools::Itertools;
use percent_encoding::percent_decode_str;

use crate::campaign::Campaign;
use crate::engine::command::{Holds, Slot, Words, quoted, which};
use crate::engine::text::fold;

pub fn holds_a_path(slot: &Slot) -> bool {
    slot.holds == Holds::Path
}

/// Reads `~/a`, `my\ game`, `'my game'`, `"my game"` and `file:///my%20game`. A file that really
/// has such a name comes first.
pub fn typed_path(typed: &str) -> PathBuf {
    if Path::new(typed).exists() && typed != "~" { typed.into() } else { new_path(typed) }
}

/// The same for a file that is yet to be made.
pub fn new_path(typed: &str) -> PathBuf {
    with_home(unquoted(typed.trim()).into())
}

/// Puts the user's home folder in place of a leading `~`.
pub fn with_home(path: PathBuf) -> PathBuf {
    match path.strip_prefix("~").ok().zip(std::env::home_dir()) {
        // By its parts, so that `~/a` gets the system's own separator.
        Some((rest, home)) => home.components().chain(rest.components()).collect(),
        None => path,
    }
}

fn unquoted(typed: &str) -> String {
    // PowerShell's way to write a dropped file.
    let typed = typed.strip_prefix("& ").filter(|rest| rest.starts_with('\'')).unwrap_or(typed);
    let between = |open, close| typed.strip_prefix(open).and_then(|rest: &str| rest.strip_suffix(close));
    let bare = match (between('\'', '\''), between('"', '"').or(between('“', '”'))) {
        (Some(inner), _) => inner.replace(r"'\''", "'").replace("''", "'"),
        (_, Some(inner)) => inner.to_owned(),
        _ => unescaped(typed),
    };
    from_url(&bare).unwrap_or(bare)
}

/// A shell puts no backslash before a letter or digit, so one that stands there is part of the name.
fn unescaped(typed: &str) -> String {
    let (mut bare, mut letters) = (String::new(), typed.chars().peekable());
    while let Some(letter) = letters.next() {
        let escaped = letters.next_if(|next| is_escape(letter) && !next.is_alphanumeric());
        bare.push(escaped.unwrap_or(letter));
    }
    bare
}

fn is_escape(letter: char) -> bool {
    letter == '\\' && !is_separator(letter)
}

fn from_url(url: &str) -> Option<String> {
    let rest = url.strip_prefix("file://")?;
    let path = percent_decode_str(rest.strip_prefix("localhost").unwrap_or(rest)).decode_utf8().ok()?;
    let from_root = path.strip_prefix('/')?;
    Some(if cfg!(windows) { from_root.replace('/', r"\") } else { path.into_owned() })
}

/// If the line's command takes a path, puts our own quotes round a word that a shell's hold together.
pub fn with_paths_quoted<'l>(line: &'l str, campaign: &dyn Campaign) -> Cow<'l, str> {
    let rest = Some(line).filter(|line| line.contains(['\\', '\''])).and_then(|line| {
        let usages = campaign.usages();
        let (usage, rest) = which(line, usages.iter().copied()).ok()?;
        usage.slots.iter().any(holds_a_path).then_some(rest)
    });
    let Some(mut rest) = rest else { return line.into() };
    let mut mended = line.trim_end().strip_suffix(rest).unwrap_or_default().to_owned();
    while !rest.is_empty() && !rest.starts_with('#') {
        let (word, after) = rest.split_at(word_length(rest));
        mended += &if is_shell_word(word) { quoted(word) } else { word.to_owned() };
        rest = after.trim_start();
        mended += &after[..after.len() - rest.len()];
    }
    (mended + rest).into()
}

/// Where the last word of an unfinished line begins, by the same reading.
pub fn last_word_start(line: &str) -> usize {
    let mut rest = line.trim_start();
    while let Some(after) = rest.get(word_length(rest)..).filter(|after| !after.is_empty()) {
        rest = after.trim_start();
    }
    line.len() - rest.len()
}

fn is_shell_word(word: &str) -> bool {
    let is_quoted = word.ends_with('\'') && (word.starts_with('\'') || word.starts_with("& '"));
    is_quoted || !word.contains(['"', '“', '”']) && word.contains(is_escape)
}

/// The length of the first word, which does not start with a space.
fn word_length(text: &str) -> usize {
    let opened = ["'", "& '"].into_iter().find(|open| text.starts_with(open)).map(str::len);
    let closes = |at: &usize| text[at + 1..].chars().next().is_none_or(char::is_whitespace);
    let apostrophes = text.match_indices('\'').map(|(at, _)| at);
    if let Some(close) = apostrophes.filter(|at| opened.is_some_and(|opened| *at >= opened)).find(closes) {
        return close + 1;
    }
    let (mut letters, mut in_quotes) = (text.char_indices(), false);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '"' | '“' | '”' => in_quotes = !in_quotes,
            _ if in_quotes => {}
            _ if is_escape(letter) && text[at + 1..].starts_with(' ') => drop(letters.next()),
            _ if letter.is_whitespace() => return at,
            _ => {}
        }
    }
    text.len()
}

/// The paths that begin with this one, in any case. A folder ends in a separator.
pub fn path_completions(typed: &str) -> Vec<String> {
    /// Enough to choose from, and few enough to look for at every key.
    const MOST: usize = 200;
    let typed = match typed.trim_start() {
        "~" => format!("~{MAIN_SEPARATOR}"),
        // Quotes may still be open, or have been closed before more was typed.
        typed if typed.starts_with(['"', '“']) => [typed.to_owned(), format!("{typed}\"")]
            .iter()
            .find_map(|closed| Words::new(closed).take().ok().flatten())
            .map_or_else(String::new, |word| word.text),
        typed if typed.starts_with('\'') => typed.trim_matches('\'').to_owned(),
        typed => unquoted(typed),
    };
    let (folder, start) = typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
    let separator = folder.chars().last().unwrap_or(MAIN_SEPARATOR);
    let place = if folder.is_empty() { ".".into() } else { with_home(folder.into()) };
    let names = place.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let is_wanted = |name: &String| {
        let is_hidden = name.starts_with('.') && !start.starts_with('.');
        let is_ours = name.ends_with(".ron.lock");
        fold(name).starts_with(&fold(start)) && !is_hidden && !is_ours && !name.contains(char::is_control)
    };
    let names = names.filter_map(|name| name.into_string().ok()).filter(is_wanted);
    let written = |name: String| match place.join(&name).is_dir() {
        true => format!("{folder}{name}{separator}"),
        false => format!("{folder}{name}"),
    };
    names.sorted_by_cached_key(|name| fold(name)).take(MOST).map(written).collect()
}
