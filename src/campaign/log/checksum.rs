//! The `sum` that ends an entry: a CRC-32 of the entry as Firebox writes it, without that field.

use serde::Deserialize;

const FIELD: &str = ",sum:0x";

/// How an entry stands with its `sum`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "u32")]
pub enum Checksum {
    /// It matched, or the entry is new.
    Sound,
    /// Not known to match. It is written back as it was read, so that a rewrite hides no damage.
    Stated(u32),
    /// Whoever edited the entry has said so.
    #[default]
    Removed,
}

impl From<u32> for Checksum {
    fn from(sum: u32) -> Self {
        Self::Stated(sum)
    }
}

impl Checksum {
    pub(super) fn of(bare: &str) -> u32 {
        crc32fast::hash(bare.as_bytes())
    }

    /// Puts it into the text of an entry that has none.
    pub(super) fn added_to(self, bare: String) -> String {
        let sum = match self {
            Self::Sound => Self::of(&bare),
            Self::Stated(sum) => sum,
            Self::Removed => return bare,
        };
        format!("{}{FIELD}{sum:08x})", bare.strip_suffix(')').unwrap_or(&bare))
    }

    /// The sum of an entry's text, if that is exactly as it was written.
    pub fn of_untouched(text: &str) -> Option<u32> {
        const DIGITS: usize = 8;
        let (start, digits) =
            text.strip_suffix(')')?.split_at_checked(text.len().checked_sub(DIGITS + 1)?)?;
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(start.strip_suffix(FIELD)?.as_bytes());
        hasher.update(b")");
        u32::from_str_radix(digits, 16).ok().filter(|sum| *sum == hasher.finalize())
    }
}
