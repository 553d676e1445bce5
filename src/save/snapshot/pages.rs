//! A save's text cut into pages, each with a digest, so that any entry can be read and checked alone.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use crate::campaign::Checksum;
use crate::save::format::{CLOSER, PREAMBLE, is_header_line};
use crate::save::untouched::{holds_nothing, is_one_entry};

/// The tests have short saves.
const ENTRIES_IN_A_PAGE: usize = if cfg!(test) { 4 } else { 256 };

/// Where each ends, and its digest. The first is the header, and the closer is in none.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Pages(Vec<(usize, u64)>);

impl Pages {
    pub const HEADER: usize = 0;

    /// These, and pages for the rest of a text that begins with them and has so many entries in all.
    /// Nothing, if its layout leaves any doubt which line is which entry.
    pub fn extended(mut self, text: &[u8], entries: usize) -> Option<Self> {
        let body = text.strip_suffix(CLOSER.as_bytes())?;
        // The last may not be full.
        self.0.pop();
        let (mut at, mut count) = (self.end(), self.last() * ENTRIES_IN_A_PAGE);
        for line in str::from_utf8(body.get(at..)?).ok()?.split_inclusive('\n') {
            at += line.len();
            let ends_a_page = match line.trim() {
                line if holds_nothing(line) => false,
                line if self.0.is_empty() && line == PREAMBLE.trim() => false,
                line if self.0.is_empty() => is_header_line(line).then_some(true)?,
                line => {
                    count += is_an_entry_alone(line).then_some(1)?;
                    count.is_multiple_of(ENTRIES_IN_A_PAGE)
                }
            };
            if ends_a_page || at == body.len() {
                self.0.push((at, xxh64(&body[self.end()..at], 0)));
            }
        }
        (count == entries).then_some(self)
    }

    pub fn last(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    /// How many bytes they cover.
    pub fn end(&self) -> usize {
        self.0.last().map_or(0, |(end, _)| *end)
    }

    pub fn span(&self, page: usize) -> Option<Range<usize>> {
        let (end, _) = self.0.get(page)?;
        Some(page.checked_sub(1).map_or(0, |before| self.0[before].0)..*end)
    }

    pub fn is(&self, page: usize, bytes: &[u8]) -> bool {
        self.0.get(page).is_some_and(|(_, digest)| *digest == xxh64(bytes, 0))
    }

    pub fn cut_from<'t>(&self, page: usize, text: &'t [u8]) -> Option<&'t [u8]> {
        text.get(self.span(page)?)
    }

    /// Whether the text begins with exactly these.
    pub fn begin(&self, text: &[u8]) -> bool {
        (0..=self.last()).all(|page| self.cut_from(page, text).is_some_and(|bytes| self.is(page, bytes)))
    }
}

/// An entry's page, and its place among those in it.
pub fn place_of(index: usize) -> (usize, usize) {
    (1 + index / ENTRIES_IN_A_PAGE, index % ENTRIES_IN_A_PAGE)
}

pub fn entries_in(page: &[u8]) -> Option<Vec<String>> {
    let lines = str::from_utf8(page).ok()?.lines().map(str::trim).filter(|line| !holds_nothing(line));
    lines.map(|line| line.strip_suffix(',').map(str::to_owned)).collect()
}

fn is_an_entry_alone(line: &str) -> bool {
    line.strip_suffix(',').and_then(Checksum::of_untouched).is_some()
        || is_one_entry(line) && !line.contains("//")
}
