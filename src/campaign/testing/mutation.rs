//! Small seeded changes to a real file, for fuzzing whatever reads it.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

const NUMBERS: &str = "0 1 2 3 6 7 20 99 255 257 999 9999 1000000 -1 -99 2147483647 -2147483648 4294967295 \
                       9223372036854775807 -9223372036854775808 18446744073709551615";
const PIECES: &str = "( ) [ ] [] { } , : ; | - + * # @ ! = > ^ ` ' \" \"\" \\ // /* %% <!-- [[ ]] ![[ <td> None null \
                      Now( In( \0 \t \r \n \n\n \n])\n \n---\n 🔥 é İ \\u{1b} kind:Undo, 1e999 0.5 1d6 r#\"";

/// Every longest run of such bytes.
fn runs(text: &[u8], belongs: fn(&u8) -> bool) -> Vec<Range<usize>> {
    let chunks = text.chunk_by(|a, b| belongs(a) == belongs(b));
    let spans = chunks.scan(0, |end, chunk| Some(std::mem::replace(end, *end + chunk.len())..*end));
    spans.filter(|span| belongs(&text[span.start])).collect()
}

fn any_run(text: &[u8], belongs: fn(&u8) -> bool, chance: &mut ChaCha8Rng) -> Range<usize> {
    runs(text, belongs).choose(chance).cloned().unwrap_or(0..0)
}

fn any_of(all: &str, chance: &mut ChaCha8Rng) -> Vec<u8> {
    all.split(' ').collect::<Vec<_>>().choose(chance).unwrap().as_bytes().to_vec()
}

/// One to three changes. Words and lines are borrowed from `donor`.
pub fn mutated(text: &str, donor: &str, chance: &mut ChaCha8Rng) -> Vec<u8> {
    let (mut text, donor) = (text.as_bytes().to_vec(), donor.as_bytes());
    let is_in_a_line = |byte: &u8| *byte != b'\n';
    for _ in 0..*[1, 1, 1, 2, 3].choose(chance).unwrap() {
        let item = any_run(&text, |byte| !b"[]{}\n".contains(byte), chance);
        let start = chance.random_range(0..=text.len());
        let (span, new) = match chance.random_range(0..15) {
            0..=4 => (any_run(&text, u8::is_ascii_digit, chance), any_of(NUMBERS, chance)),
            5 | 6 => (
                any_run(&text, u8::is_ascii_alphabetic, chance),
                donor[any_run(donor, u8::is_ascii_alphabetic, chance)].to_vec(),
            ),
            7 => (item, Vec::new()),
            8 => (item.clone(), vec![&text[item]; chance.random_range(2..40)].join(&b',')),
            9 => (start..text.len().min(start + chance.random_range(0..12)), any_of(PIECES, chance)),
            10 | 11 => (start..start, any_of(PIECES, chance).repeat(*[1, 1, 2, 200].choose(chance).unwrap())),
            12 => (start..text.len().min(start + 1), vec![chance.random()]),
            13 => (start..text.len(), Vec::new()),
            _ => (any_run(&text, is_in_a_line, chance), donor[any_run(donor, is_in_a_line, chance)].to_vec()),
        };
        text.splice(span, new);
    }
    text
}
