//! Checking entries against their sums by their lines, which is far quicker than writing each anew.

use super::format::{ENTRY_END, ENTRY_START, is_header_line};
use crate::campaign::Checksum;

/// For each entry in turn, its sum if its line is as it was written. It stops where the layout
/// leaves any doubt which line is which entry.
pub fn sums(text: &str) -> impl Iterator<Item = Option<u32>> {
    let lines = text.lines().map(str::trim).filter(|line| !holds_nothing(line));
    let mut lines = lines.skip_while(|line| line.starts_with("#!"));
    let is_plain = lines.next().is_some_and(is_header_line);
    lines.take_while(move |_| is_plain).map_while(|line| {
        let sum = line.strip_suffix(',').and_then(Checksum::of_untouched);
        (sum.is_some() || is_one_entry(line)).then_some(sum)
    })
}

pub fn holds_nothing(line: &str) -> bool {
    line.is_empty() || line.starts_with("//")
}

pub fn is_one_entry(line: &str) -> bool {
    let inside = line.strip_prefix(ENTRY_START).and_then(|rest| rest.strip_suffix(ENTRY_END));
    inside.is_some_and(|inside| !inside.contains(ENTRY_START) && !inside.contains("/*"))
}
