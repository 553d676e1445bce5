//! The text of a save: a header, then one entry to a line. docs/saves.md describes it.

use std::fmt;
use std::marker::PhantomData;

use ron::error::SpannedError;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::older::v1;
use super::{Fault, parallel, torn, untouched};
use crate::campaign::{Campaign, Checkpoint, Checksum, Entry, EntryTexts, Header, Log};
use crate::engine::record::Mismatch;
use crate::engine::{Game, asset};
use crate::games::WithGame;

pub const VERSION: u64 = Format::CURRENT as u64;
pub const PREAMBLE: &str = "#![enable(implicit_some, unwrap_variant_newtypes)]\n";
pub const CLOSER: &str = "])\n";
const OPENER: &str = "entries: [";
pub const ENTRY_START: &str = "(at:";
pub const ENTRY_END: &str = "),";

/// Every format that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u64)]
pub enum Format {
    V1 = 1,
    V2 = 2,
}

impl Format {
    /// The one that is written.
    pub const CURRENT: Self = Self::V2;
}

/// A campaign, and what was learnt of its file.
pub struct Opened {
    pub campaign: Box<dyn Campaign>,
    pub format: Format,
    /// A torn tail had to be left off.
    pub torn: bool,
    /// The entries that do not match their checksums.
    pub altered: Vec<String>,
    /// An entry can be written over the end of its text.
    pub is_appendable: bool,
}

/// Entries that are left out of a text, between its header and those that it has.
pub struct Resumed<'a> {
    pub checkpoint: &'a Checkpoint,
    pub texts: Box<dyn EntryTexts>,
}

/// A parse that succeeds has seen a campaign, but the types cannot say so.
const NO_CAMPAIGN: Fault = Fault::Damaged { line: 1, cause: String::new() };

pub fn document(header: &Header, entries: &[String]) -> String {
    fn ron(value: &impl Serialize) -> String {
        ron::to_string(value).unwrap_or_default()
    }
    let Header { game, title, seed } = header;
    let mut text = format!(
        "{PREAMBLE}(format: {VERSION}, game: {}, title: {}, seed: {}, {OPENER}\n",
        ron(game),
        ron(title),
        ron(seed),
    );
    text.extend(entries.iter().flat_map(|entry| [entry, ",\n"]));
    text + CLOSER
}

/// Whether the text ends exactly as we end it, so that an entry can be written over the closer.
fn is_appendable(text: &[u8]) -> bool {
    let body = text.strip_suffix(CLOSER.as_bytes()).and_then(|body| body.strip_suffix(b"\n"));
    let last = body.and_then(|body| body.rsplit(|byte| *byte == b'\n').next());
    let Some(Ok(line)) = last.map(str::from_utf8) else { return false };
    if line.starts_with(ENTRY_START) && line.ends_with(ENTRY_END) {
        // The comma that the next entry needs must not be part of a comment.
        !line.contains("//") || asset::read::<IgnoredAny>(&format!("[{line}]")).is_ok()
    } else {
        is_header_line(line)
    }
}

pub fn is_header_line(line: &str) -> bool {
    line.starts_with("(format") && line.ends_with(OPENER)
}

/// Reads a save, without its torn tail if it has one.
pub fn read_recovering(text: &[u8]) -> Result<Opened, Fault> {
    match read(text) {
        Err(damage @ Fault::Damaged { .. }) => {
            let recovered = torn::whole_parts(text)
                .find_map(|whole| read(&[whole, b"\n", CLOSER.as_bytes()].concat()).ok());
            recovered.map(|opened| Opened { torn: true, is_appendable: false, ..opened }).ok_or(damage)
        }
        read => read,
    }
}

pub fn read(text: &[u8]) -> Result<Opened, Fault> {
    read_in_parallel(text).map_or_else(|| read_after(text, None), Ok)
}

/// Nothing, unless it is long, begins exactly as we begin it, and has no fault.
fn read_in_parallel(text: &[u8]) -> Option<Opened> {
    let length = text.split_inclusive(|byte| *byte == b'\n').take(2).map(<[u8]>::len).sum();
    let (start, list) = text.split_at(length);
    let (left_out, rest) = parallel::split(list);
    if left_out.len() < parallel::FEWEST_LINES
        || document(&read_header(start).ok()?, &[]).strip_suffix(CLOSER)?.as_bytes() != start
    {
        return None;
    }
    let mut seen = Seen { left_out: &left_out, ..Seen::default() };
    parse(&[start, rest].concat(), &mut seen).ok()?;
    Some(Opened { is_appendable: is_appendable(text), ..seen.opened? })
}

pub fn read_after(text: &[u8], resumed: Option<Resumed<'_>>) -> Result<Opened, Fault> {
    let entries = resumed.as_ref().map_or(0, |resumed| resumed.checkpoint.entries());
    let mut seen = Seen { resumed, entries, ..Seen::default() };
    parse(text, &mut seen)?;
    let opened = seen.opened.ok_or(NO_CAMPAIGN)?;
    Ok(Opened { is_appendable: opened.format == Format::CURRENT && is_appendable(text), ..opened })
}

/// The text of a sound save that holds every entry before the first damage.
pub fn salvage(text: &[u8]) -> Result<String, Fault> {
    let mut seen = Seen::default();
    let parsed = parse(text, &mut seen);
    // Its state may hold half of the damaged entry, so only its entries are used.
    let Opened { campaign, .. } = seen.opened.ok_or_else(|| parsed.err().unwrap_or(NO_CAMPAIGN))?;
    Ok(document(campaign.header(), &campaign.written()?))
}

/// The header alone, from as little as the first lines of a save.
pub fn read_header(text: &[u8]) -> Result<Header, Fault> {
    let mut seen = Seen { stop_at_header: true, ..Seen::default() };
    let parsed = parse(text, &mut seen);
    seen.header.ok_or_else(|| parsed.err().unwrap_or(NO_CAMPAIGN))
}

fn parse(bytes: &[u8], seen: &mut Seen<'_>) -> Result<(), Fault> {
    const LONGEST_CAUSE: usize = 300;
    let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    // We never write a zero byte. RON allows one in a string, but it means that a block was lost.
    let text = text.split('\0').next().unwrap_or_default();
    let parsed = asset::read_with(text, Document(text, seen));
    if let Some(version) = seen.version.filter(|version| *version > VERSION) {
        return Err(Fault::Newer(version));
    }
    let is_cut_header = seen.opened.is_none()
        && !text.is_empty()
        && parsed.as_ref().is_err_and(|fault| PREAMBLE.starts_with(text) || is_cut_header(text, fault));
    let last_line = || text.split('\n').count();
    let (line, cause) = match (parsed, bytes.get(text.len())) {
        (_, Some(0)) => (last_line(), "it holds zero bytes".to_owned()),
        // The cut may have gone through a letter of the title.
        _ if is_cut_header && bytes.len() - text.len() < size_of::<char>() => {
            (last_line(), "it is cut short inside its header, so it holds no entries".to_owned())
        }
        (_, Some(_)) => (last_line(), "it is not UTF-8 text".to_owned()),
        (Ok(()), None) => return Ok(()),
        (Err(fault), None) => {
            let cause = match seen.opened {
                None if !text.contains("format") && !text.trim().is_empty() => {
                    "it names no `format`, as every save does at its start".to_owned()
                }
                _ => asset::fault_in(text, &fault),
            };
            (line_at_fault(text, seen.entries, fault.span.end.line), cause)
        }
    };
    Err(Fault::Damaged { line, cause: cause.chars().take(LONGEST_CAUSE).collect() })
}

fn is_cut_header(text: &str, fault: &SpannedError) -> bool {
    text.starts_with(['#', '(']) && !text.contains(ENTRY_START) && asset::stops_short(text, fault)
}

/// An entry that lacks a quote or a bracket is only noticed on the line after it.
fn line_at_fault(text: &str, sound_entries: usize, noticed: usize) -> usize {
    let mut entries = (1..).zip(text.lines()).filter(|(_, line)| line.starts_with(ENTRY_START));
    entries
        .nth(sound_entries)
        .map(|(number, _)| number)
        .filter(|number| number + 1 == noticed)
        .unwrap_or(noticed)
}

/// What was learnt before the parse stopped.
#[derive(Default)]
struct Seen<'r> {
    resumed: Option<Resumed<'r>>,
    /// The lines of entries that come before those of the text.
    left_out: &'r [&'r str],
    stop_at_header: bool,
    version: Option<u64>,
    header: Option<Header>,
    opened: Option<Opened>,
    entries: usize,
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Key {
    Format,
    Game,
    Title,
    Seed,
    Entries,
}

/// Read by hand, because the header decides the type of the entries that follow it.
struct Document<'a, 'r>(&'a str, &'a mut Seen<'r>);

impl<'de> DeserializeSeed<'de> for Document<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        input.deserialize_struct("Campaign", &["format", "game", "title", "seed", "entries"], self)
    }
}

impl<'de> Visitor<'de> for Document<'_, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a campaign")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let Self(text, seen) = self;
        let missing = <A::Error as de::Error>::missing_field;
        let (mut game, mut title, mut seed) = (None, None, None);
        loop {
            let repeated = match map.next_key()?.ok_or_else(|| missing("entries"))? {
                Key::Format => seen.version.replace(map.next_value()?).map(|_| "format"),
                Key::Game => game.replace(map.next_value()?).map(|_| "game"),
                Key::Title => title.replace(map.next_value()?).map(|_| "title"),
                Key::Seed => seed.replace(map.next_value()?).map(|_| "seed"),
                Key::Entries => break,
            };
            if let Some(key) = repeated {
                return Err(de::Error::duplicate_field(key));
            }
            if let Some(other) = seen.version.filter(|version| Format::from_repr(*version).is_none()) {
                return Err(de::Error::custom(format!("there is no save format {other}")));
            }
        }
        let format = seen.version.and_then(Format::from_repr).ok_or_else(|| missing("format"))?;
        let header = Header {
            game: game.ok_or_else(|| missing("game"))?,
            title: title.ok_or_else(|| missing("title"))?,
            seed: seed.ok_or_else(|| missing("seed"))?,
        };
        if seen.stop_at_header {
            seen.header = Some(header);
            return Err(missing("entries"));
        }
        map.next_value_seed(Entries { text, format, header, seen })?;
        match map.next_key::<Key>()? {
            Some(_) => Err(de::Error::custom("nothing may follow the entries")),
            None => Ok(()),
        }
    }
}

struct Entries<'a, 'r> {
    /// Of the whole save.
    text: &'a str,
    format: Format,
    header: Header,
    seen: &'a mut Seen<'r>,
}

impl<'de> DeserializeSeed<'de> for Entries<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        input.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Entries<'_, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a list of entries")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
        self.header.game.dispatch(Replay(self, entries, PhantomData))
    }
}

struct Replay<'a, 'r, 'de, A>(Entries<'a, 'r>, A, PhantomData<&'de ()>);

impl<'de, A: SeqAccess<'de>> WithGame for Replay<'_, '_, 'de, A> {
    type Output = Result<(), A::Error>;

    fn with<G: Game>(self) -> Self::Output {
        let Self(Entries { text, format, header, seen }, entries, _) = self;
        let mut log = match seen.resumed.take() {
            Some(it) => {
                Log::<G>::resumed(header, it.checkpoint, it.texts).map_err(<A::Error as de::Error>::custom)?
            }
            None => Log::new(header),
        };
        let mut altered = Vec::new();
        let replayed = match format {
            Format::V1 => {
                let mut reader = v1::Reader::default();
                each(entries, &mut seen.entries, |_, entry| reader.push(entry, &mut log))
            }
            Format::V2 => {
                let mut take = |place, mut entry: Entry<G>, sum| {
                    if let Checksum::Stated(_) = entry.verify(sum) {
                        altered.push(entry.named(place));
                    }
                    log.push(entry)
                };
                let taken = parallel::each(seen.left_out, |entry, sum| {
                    seen.entries += 1;
                    take(seen.entries, entry, sum).ok()
                });
                taken
                    .ok_or_else(|| <A::Error as de::Error>::custom("a line that was left out has a fault"))?;
                let mut sums = untouched::sums(text).fuse();
                each(entries, &mut seen.entries, |place, entry| take(place, entry, sums.next().flatten()))
            }
        };
        seen.opened =
            Some(Opened { campaign: Box::new(log), format, torn: false, altered, is_appendable: false });
        replayed
    }
}

/// Hands on each entry with its place, and counts those that are taken.
fn each<'de, A: SeqAccess<'de>, E: Deserialize<'de>>(
    mut entries: A,
    taken: &mut usize,
    mut take: impl FnMut(usize, E) -> Result<(), Mismatch>,
) -> Result<(), A::Error> {
    while entries.next_element_seed(Taking(|entry| take(*taken + 1, entry), PhantomData))?.is_some() {
        *taken += 1;
    }
    Ok(())
}

/// Applies an entry while the parser is still on its line, so that a fault names that line.
struct Taking<F, E>(F, PhantomData<E>);

impl<'de, E: Deserialize<'de>, F: FnOnce(E) -> Result<(), Mismatch>> DeserializeSeed<'de> for Taking<F, E> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        self.0(E::deserialize(input)?).map_err(de::Error::custom)
    }
}
