//! What the RON reader found wrong, for someone who has never heard of RON.

use ron::Error;
use ron::error::SpannedError;

use crate::engine::text::either;

/// The same as [`in_plain_words`], but a text that stops short is not blamed for its last word.
pub fn fault_in(text: &str, fault: &SpannedError) -> String {
    if text.trim().is_empty() {
        "it is empty".to_owned()
    } else if stops_short(text, fault) {
        in_plain_words(&Error::Eof)
    } else if text
        .lines()
        .nth(fault.span.end.line.saturating_sub(1))
        .is_some_and(|line| line.contains(['“', '”']))
    {
        format!("{}. Text must stand in straight quotes: \"like this\"", in_plain_words(&fault.code))
    } else {
        in_plain_words(&fault.code)
    }
}

/// Whether the reader got to the last line, and a bracket or a quote is still open at its end.
pub fn stops_short(text: &str, fault: &SpannedError) -> bool {
    if fault.span.end.line < text.trim_end().lines().count() {
        return false;
    }
    let (mut depth, mut quoted, mut letters) = (0_i64, false, text.chars().peekable());
    while let Some(letter) = letters.next() {
        match letter {
            '"' => quoted = !quoted,
            '\\' if quoted => drop(letters.next()),
            _ if quoted => {}
            '\'' => drop(letters.nth(1)),
            '/' if letters.peek() == Some(&'/') => drop(letters.find(|letter| *letter == '\n')),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
    }
    depth > 0
}

/// As the end of a sentence.
pub fn in_plain_words(fault: &Error) -> String {
    let words = match fault {
        Error::Message(message) if is_about_a_time(message) => {
            "a time is written like \"2026-12-25T21:00:00Z\""
        }
        Error::Message(message) => return message.trim_end_matches('.').to_owned(),
        Error::NoSuchStructField { found, expected, .. }
        | Error::NoSuchEnumVariant { found, expected, .. } => {
            return unknown(found, expected);
        }
        Error::MissingStructField { field, .. } => return format!("`{field}` is missing"),
        Error::DuplicateStructField { field, .. } => return format!("`{field}` is given twice"),
        Error::ExpectedDifferentStructName { found, .. } | Error::SuggestRawIdentifier(found) => {
            return format!("`{}` does not belong here", shortened(found));
        }
        Error::UnexpectedChar(letter) => return format!("{letter:?} does not belong here"),
        Error::Eof => "it stops short: its end is cut off, or a bracket or a quote is never closed",
        Error::ExpectedArray => "a list belongs here, in square brackets",
        Error::ExpectedMap => "names and their values belong here, in curly brackets",
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) | Error::ExpectedStructName(_) => {
            "something in round brackets belongs here"
        }
        Error::ExpectedArrayEnd => "a comma or a `]` is missing",
        Error::ExpectedMapEnd => "a comma or a `}` is missing",
        Error::ExpectedStructLikeEnd | Error::ExpectedOptionEnd => "a comma or a `)` is missing",
        Error::ExpectedComma => "a comma or a closing bracket is missing",
        Error::ExpectedMapColon => "a colon is missing after a name",
        Error::ExpectedBoolean => "`true` or `false` belongs here",
        Error::ExpectedChar => "one letter belongs here, in single quotes",
        Error::ExpectedString => "text belongs here, in double quotes",
        Error::ExpectedStringEnd => "a quote is never closed",
        Error::ExpectedIdentifier | Error::InvalidIdentifier(_) => "a word belongs here, without quotes",
        Error::ExpectedInteger | Error::InvalidIntegerDigit { .. } | Error::UnderscoreAtBeginning => {
            "a whole number belongs here"
        }
        Error::ExpectedFloat | Error::FloatUnderscore => "a number belongs here",
        Error::IntegerOutOfBounds => "the number is too large or too small",
        Error::InvalidValueForType { expected, .. } if expected.contains("-bit") => {
            "the number is too large or too small"
        }
        Error::ExpectedDifferentLength { .. } => "there are too few or too many values in the brackets",
        Error::InvalidEscape(_) => "a backslash in text must be written twice",
        Error::UnclosedBlockComment => "a comment begins with `/*` and is never closed",
        Error::ExpectedAttribute | Error::ExpectedAttributeEnd | Error::NoSuchExtension(_) => {
            "the line that begins with `#` cannot be read. A comment begins with `//`"
        }
        Error::TrailingCharacters => "there is more after the last closing bracket",
        Error::ExceededRecursionLimit => "there are too many brackets within brackets",
        Error::Utf8Error(_) => "it is not UTF-8 text",
        _ => "another kind of value belongs here",
    };
    words.to_owned()
}

/// The only messages that are not our own come from the reader of times, and begin so.
fn is_about_a_time(message: &str) -> bool {
    ["failed to ", "expected ", "parsed value", "parameter "].iter().any(|start| message.starts_with(start))
}

fn unknown(found: &str, known: &[&str]) -> String {
    const MOST_LISTED: usize = 14;
    let distance =
        |word: &&&str| strsim::osa_distance(&word.to_lowercase(), &shortened(found).to_lowercase());
    let near = known.iter().min_by_key(distance).filter(|word| distance(word) <= word.len().div_ceil(4));
    let advice = match near {
        Some(word) => format!(". The nearest word is `{word}`"),
        None if known.is_empty() || known.len() > MOST_LISTED => String::new(),
        None => format!(". Use {}", either(known.iter().map(|word| format!("`{word}`")))),
    };
    format!("`{}` is not known here{advice}", shortened(found))
}

fn shortened(word: &str) -> String {
    const LONGEST: usize = 40;
    word.chars().take(LONGEST).collect()
}
