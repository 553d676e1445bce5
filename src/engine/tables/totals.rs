//! The totals that give a row, as books print them.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Row;
use crate::dice::Dice;
use crate::engine::Value;

/// The largest number that a range can hold, either side of zero.
const LARGEST: i64 = 1_000_000;
/// The ends of a range such as `12+`.
const OPEN: (i64, i64) = (i64::MIN, i64::MAX);

/// One or more ranges, each with both its ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Totals(Vec<(i64, i64)>);

impl Totals {
    pub fn one(total: i64) -> Self {
        Self(vec![(total, total)])
    }

    pub fn between(low: i64, high: i64) -> Option<Self> {
        (-LARGEST <= low && low <= high && high <= LARGEST).then(|| Self(vec![(low, high)]))
    }

    /// Ascending ranges. Those that touch become one.
    pub(super) fn of(ranges: Vec<(i64, i64)>) -> Option<Self> {
        let mut joined: Vec<(i64, i64)> = Vec::new();
        for (low, high) in ranges {
            match joined.last_mut() {
                Some(last) if last.1.checked_add(1) == Some(low) => last.1 = high,
                _ => joined.push((low, high)),
            }
        }
        (!joined.is_empty()).then_some(Self(joined))
    }

    pub(super) fn ranges(&self) -> &[(i64, i64)] {
        &self.0
    }

    pub fn contains(&self, total: i64) -> bool {
        self.0.iter().any(|(low, high)| (*low..=*high).contains(&total))
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().any(|one| other.0.iter().any(|other| one.0 <= other.1 && other.0 <= one.1))
    }

    /// The lowest number that is written in it.
    pub fn low(&self) -> i64 {
        self.0.iter().map(|&(low, high)| if low == OPEN.0 { high } else { low }).min().unwrap_or(0)
    }

    pub fn high(&self) -> i64 {
        self.0.iter().map(|&(low, high)| if high == OPEN.1 { low } else { high }).max().unwrap_or(0)
    }

    pub fn is_open(&self) -> bool {
        self.0.iter().any(|(low, high)| *low == OPEN.0 || *high == OPEN.1)
    }

    pub fn is_one(&self) -> bool {
        matches!(self.0.as_slice(), [(low, high)] if low == high)
    }

    /// Whether it starts where the other ends, on plain dice or on d66.
    pub fn follows(&self, other: &Self) -> bool {
        self.low() == other.high() + 1 || other.high() % 10 >= 4 && self.low() == other.high() / 10 * 10 + 11
    }

    /// The totals at the start of a line, and the rest of the line.
    pub fn leading(line: &str) -> Option<(Self, &str)> {
        /// "13 or more", "1 - 5" and "1, 2, 3" are the longest ways to write one.
        const MOST_WORDS: usize = 8;
        let line = line.trim();
        if !line.starts_with(|letter: char| letter.is_ascii_digit() || "<>≤≥-−".contains(letter)) {
            return None;
        }
        let ends = line
            .match_indices([' ', '\t', '|'])
            .map(|(at, _)| at)
            .chain([line.len()])
            .take(MOST_WORDS)
            .collect_vec();
        ends.into_iter().rev().find_map(|end| {
            let (totals, rest) = (Self::read(&line[..end]).ok()?, line[end..].trim_start());
            // One mark may stand between a range and its text.
            let is_marked = line[..end].trim_end().ends_with(['.', ':', ')']);
            let dashed = rest.strip_prefix(['-', '–', '—', ':']).filter(|text| text.starts_with(' '));
            let text = dashed.or(rest.strip_prefix('|')).filter(|_| !is_marked);
            (!line[..end].contains('\t')).then_some((totals, text.unwrap_or(rest).trim_start()))
        })
    }
}

/// `00` is 100.
fn number(word: &str) -> Option<i64> {
    match word.trim() {
        "00" => Some(100),
        "000" => Some(1000),
        word if word.starts_with('+') => None,
        word => word.parse().ok().filter(|number| (-LARGEST..=LARGEST).contains(number)),
    }
}

fn ranges(part: &str) -> Option<Vec<(i64, i64)>> {
    let before = |ends: &[&str]| ends.iter().find_map(|end| number(part.strip_suffix(end)?));
    let after = |starts: &[&str]| starts.iter().find_map(|start| number(part.strip_prefix(start)?));
    let at_least =
        before(&["+", "or more", "or higher", "or above", "or greater", "and up"]).or(after(&[">=", "≥"]));
    let at_most = before(&["or less", "or lower", "or below", "or fewer"]).or(after(&["<=", "≤"]));
    let open = (at_least.or(after(&[">"]).map(|it| it + 1)).map(|low| (low, OPEN.1)))
        .or(at_most.or(after(&["<"]).map(|it| it - 1)).map(|high| (OPEN.0, high)));
    if let Some(range) = open.or(number(part).map(|only| (only, only))) {
        return Some(vec![range]);
    }
    // The first dash may be a minus sign.
    let dashed = || part.get(1..)?.find('-').map(|at| (&part[..=at], &part[at + 2..]));
    let (from, to) = part.split_once(" to ").or_else(|| part.split_once("..")).or_else(dashed)?;
    Some(match (number(from)?, number(to)?) {
        // "00-09" on a d100.
        (top @ (100 | 1000), high) if from.trim().starts_with('0') && (1..top).contains(&high) => {
            vec![(1, high), (top, top)]
        }
        // "9-0" on a d10.
        (low @ 1..=9, 0) => vec![(low, 10)],
        (low, high) => vec![(low <= high).then_some((low, high))?],
    })
}

impl Value for Totals {
    fn read(word: &str) -> Result<Self, String> {
        const LONGEST: usize = 400;
        let read = || {
            (word.len() <= LONGEST).then_some(())?;
            let plain = word.to_lowercase().replace(['–', '—', '−', '‐', '‑', '‒'], "-");
            let plain = plain.trim().strip_suffix(['.', ':', ')']).unwrap_or(plain.trim());
            let mut all: Vec<(i64, i64)> = Vec::new();
            for part in plain.split(',') {
                // "1,000" is a number that we do not read, and not two.
                (all.is_empty() || !part.starts_with('0') || part.len() < 3).then_some(())?;
                all.extend(ranges(part.trim())?);
            }
            let totals = all.windows(2).all(|pair| pair[0].1 < pair[1].0).then(|| Self::of(all))??;
            (-LARGEST <= totals.low() && totals.low() <= totals.high() && totals.high() <= LARGEST)
                .then_some(totals)
        };
        read().ok_or_else(|| {
            format!(
                "must be like 6, 1-5, 91-00 or 12+, rising and within a million, not \"{}\"",
                word.chars().take(20).join("")
            )
        })
    }

    fn show(&self) -> String {
        self.to_string()
    }

    fn hint() -> String {
        "such as 6 or 1-5".to_owned()
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = |&(low, high): &(i64, i64)| match () {
            () if low == high => low.to_string(),
            () if low == OPEN.0 => format!("<={high}"),
            () if high == OPEN.1 => format!("{low}+"),
            () if low < 0 => format!("{low}..{high}"),
            () => format!("{low}-{high}"),
        };
        out.pad(&self.0.iter().map(range).join(","))
    }
}

impl TryFrom<String> for Totals {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::read(&text).map_err(|fault| format!("a range {fault}"))
    }
}

impl From<Totals> for String {
    fn from(totals: Totals) -> Self {
        totals.to_string()
    }
}

/// The dice that a book would print over these rows.
pub(super) fn dice_for(rows: &[Row]) -> Dice {
    let low = rows.iter().map(|row| row.on.low()).min().unwrap_or(1);
    let high = rows.iter().map(|row| row.on.high()).max().unwrap_or(1);
    let count = |number: i64| u32::try_from(number.clamp(1, LARGEST)).unwrap_or(1);
    let is_in_sixes = || {
        let ends = rows.iter().flat_map(|row| [row.on.low(), row.on.high()]);
        ends.flat_map(|end| end.to_string().into_bytes()).all(|digit| (b'1'..=b'6').contains(&digit))
    };
    let by_digits = match (low, high) {
        (11, 66) if is_in_sixes() => "d66".parse().ok(),
        (111, 666) if is_in_sixes() => "1d6*100+1d6*10+1d6".parse().ok(),
        _ => None,
    };
    by_digits.unwrap_or_else(|| match low {
        2..=5 if high % low == 0 && [4, 6, 8, 10, 12, 20].contains(&(high / low)) => {
            Dice::of(count(low), count(high / low))
        }
        _ => Dice::of(1, count(high - low + 1)).plus(i32::try_from(low - 1).unwrap_or(0)),
    })
}
