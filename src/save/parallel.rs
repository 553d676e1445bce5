//! Parsing the entries of a long save on several cores, as far as they stand one to a line.

use std::sync::mpsc::sync_channel;
use std::thread;

use serde::de::DeserializeOwned;

use super::untouched::is_one_entry;
use crate::campaign::Checksum;
use crate::engine::asset;

/// The lines that a thread parses at a time. Threads do not pay for less than a few such.
const GROUP: usize = 128;
pub const FEWEST_LINES: usize = 4 * GROUP;
/// One thread applies every entry, and more than these would only wait for it.
const MOST_THREADS: usize = 6;
/// As much as a main thread has, since the parser is recursive.
const STACK: usize = 8 << 20;

/// The lines at the start of a list that can each be parsed alone, and all that follows them.
pub fn split(list: &[u8]) -> (Vec<&str>, &[u8]) {
    let text = str::from_utf8(list).unwrap_or_default();
    let stands_alone = |line: &&str| {
        let Some(line) = line.strip_suffix('\n') else { return false };
        untouched_sum(line).is_some() || is_one_entry(line) && !line.contains("//") && !line.contains('\0')
    };
    let lines: Vec<_> = text.split_inclusive('\n').take_while(stands_alone).collect();
    let rest = &list[lines.iter().map(|line| line.len()).sum()..];
    (lines, rest)
}

fn entry_in(line: &str) -> &str {
    line.trim_end_matches([',', '\n'])
}

fn untouched_sum(line: &str) -> Option<u32> {
    Checksum::of_untouched(line.strip_suffix(',')?)
}

/// Hands on each entry in order, with its sum if its line is as it was written. It fails at any fault, and leaves
/// naming that to a parse of the whole text.
pub fn each<E: DeserializeOwned + Send>(
    lines: &[&str],
    mut take: impl FnMut(E, Option<u32>) -> Option<()>,
) -> Option<()> {
    if lines.is_empty() {
        return Some(());
    }
    let threads = thread::available_parallelism().ok()?.get().min(MOST_THREADS);
    let parsed =
        |line: &&str| Some((asset::read(entry_in(line)).ok()?, Checksum::of_untouched(entry_in(line))));
    thread::scope(|scope| {
        let start = |first| {
            let (sender, receiver) = sync_channel::<Option<Vec<_>>>(4);
            let mut groups = lines.chunks(GROUP).skip(first).step_by(threads);
            let work = move || groups.try_for_each(|it| sender.send(it.iter().map(parsed).collect()).ok());
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work).ok().map(|_| receiver)
        };
        let parsers: Vec<_> = (0..threads).map(start).collect::<Option<_>>()?;
        for parser in parsers.iter().cycle().take(lines.len().div_ceil(GROUP)) {
            parser.recv().ok()??.into_iter().try_for_each(|(entry, sum)| take(entry, sum))?;
        }
        Some(())
    })
}
