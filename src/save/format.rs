//! The text of a save: a header, then one entry to a line. docs/saves.md describes it.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::{Fault, torn};
use crate::campaign::{Campaign, Entry, Header, Log};
use crate::engine::{Game, asset};
use crate::games::WithGame;

pub const VERSION: u64 = 1;
pub const CLOSER: &str = "])\n";
const OPENER: &str = "entries: [";
pub const ENTRY_START: &str = "(at:";
const ENTRY_END: &str = "),";

/// A parse that succeeds has seen a campaign, but the types cannot say so.
const NO_CAMPAIGN: Fault = Fault::Damaged { line: 1, cause: String::new() };

pub fn document(header: &Header, entries: &[String]) -> String {
    fn ron(value: &impl Serialize) -> String {
        ron::to_string(value).unwrap_or_default()
    }
    let Header { game, title, seed } = header;
    let mut text = format!(
        "#![enable(implicit_some, unwrap_variant_newtypes)]\n\
         (format: {VERSION}, game: {}, title: {}, seed: {}, {OPENER}\n",
        ron(game),
        ron(title),
        ron(seed),
    );
    text.extend(entries.iter().flat_map(|entry| [entry, ",\n"]));
    text + CLOSER
}

/// Whether the text ends exactly as we end it, so that an entry can be written over the closer.
pub fn is_appendable(text: &[u8]) -> bool {
    let body = text.strip_suffix(CLOSER.as_bytes()).and_then(|body| body.strip_suffix(b"\n"));
    let last = body.and_then(|body| body.rsplit(|byte| *byte == b'\n').next());
    let Some(Ok(line)) = last.map(str::from_utf8) else { return false };
    if line.starts_with(ENTRY_START) && line.ends_with(ENTRY_END) {
        // The comma that the next entry needs must not be part of a comment.
        !line.contains("//") || asset::dialect().from_str::<IgnoredAny>(&format!("[{line}]")).is_ok()
    } else {
        line.starts_with("(format") && line.ends_with(OPENER)
    }
}

/// Reads a save, and says whether a torn tail had to be left off.
pub fn read_recovering(text: &[u8]) -> Result<(Box<dyn Campaign>, bool), Fault> {
    match read(text) {
        Err(damage @ Fault::Damaged { .. }) => {
            let recovered = torn::whole_parts(text)
                .find_map(|whole| read(&[whole, b"\n", CLOSER.as_bytes()].concat()).ok());
            recovered.map(|campaign| (campaign, true)).ok_or(damage)
        }
        read => read.map(|campaign| (campaign, false)),
    }
}

pub fn read(text: &[u8]) -> Result<Box<dyn Campaign>, Fault> {
    let mut seen = Seen::default();
    parse(text, &mut seen)?;
    seen.campaign.ok_or(NO_CAMPAIGN)
}

/// The text of a sound save that holds every entry before the first damage.
pub fn salvage(text: &[u8]) -> Result<String, Fault> {
    let mut seen = Seen::default();
    let parsed = parse(text, &mut seen);
    // Its state may hold half of the damaged entry, so only its entries are used.
    let campaign = seen.campaign.ok_or_else(|| parsed.err().unwrap_or(NO_CAMPAIGN))?;
    Ok(document(campaign.header(), &campaign.written()?))
}

/// The header alone, from as little as the first lines of a save.
pub fn read_header(text: &[u8]) -> Result<Header, Fault> {
    let mut seen = Seen { stop_at_header: true, ..Seen::default() };
    let parsed = parse(text, &mut seen);
    seen.header.ok_or_else(|| parsed.err().unwrap_or(NO_CAMPAIGN))
}

fn parse(bytes: &[u8], seen: &mut Seen) -> Result<(), Fault> {
    const LONGEST_CAUSE: usize = 300;
    let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    // We never write a zero byte. RON allows one in a string, but it means that a block was lost.
    let text = text.split('\0').next().unwrap_or_default();
    let parsed = asset::dialect().from_str_seed(text, Document(seen));
    if let Some(version) = seen.version.filter(|version| *version > VERSION) {
        return Err(Fault::Newer(version));
    }
    if text.len() < bytes.len() {
        let line = text.split('\n').count();
        let cause = if bytes[text.len()] == 0 { "it holds zero bytes" } else { "it is not UTF-8 text" };
        return Err(Fault::Damaged { line, cause: cause.to_owned() });
    }
    parsed.map_err(|fault| Fault::Damaged {
        line: line_at_fault(text, seen.entries, fault.span.end.line),
        cause: fault.code.to_string().chars().take(LONGEST_CAUSE).collect(),
    })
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
struct Seen {
    stop_at_header: bool,
    version: Option<u64>,
    header: Option<Header>,
    campaign: Option<Box<dyn Campaign>>,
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
struct Document<'a>(&'a mut Seen);

impl<'de> DeserializeSeed<'de> for Document<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        input.deserialize_struct("Campaign", &["format", "game", "title", "seed", "entries"], self)
    }
}

impl<'de> Visitor<'de> for Document<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a campaign")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let missing = <A::Error as de::Error>::missing_field;
        let (mut game, mut title, mut seed) = (None, None, None);
        loop {
            let repeated = match map.next_key()?.ok_or_else(|| missing("entries"))? {
                Key::Format => self.0.version.replace(map.next_value()?).map(|_| "format"),
                Key::Game => game.replace(map.next_value()?).map(|_| "game"),
                Key::Title => title.replace(map.next_value()?).map(|_| "title"),
                Key::Seed => seed.replace(map.next_value()?).map(|_| "seed"),
                Key::Entries => break,
            };
            if let Some(key) = repeated {
                return Err(de::Error::duplicate_field(key));
            }
            if let Some(other) = self.0.version.filter(|version| *version != VERSION) {
                return Err(de::Error::custom(format!("there is no save format {other}")));
            }
        }
        self.0.version.ok_or_else(|| missing("format"))?;
        let header = Header {
            game: game.ok_or_else(|| missing("game"))?,
            title: title.ok_or_else(|| missing("title"))?,
            seed: seed.ok_or_else(|| missing("seed"))?,
        };
        if self.0.stop_at_header {
            self.0.header = Some(header);
            return Err(missing("entries"));
        }
        map.next_value_seed(Entries(header, self.0))?;
        match map.next_key::<Key>()? {
            Some(_) => Err(de::Error::custom("nothing may follow the entries")),
            None => Ok(()),
        }
    }
}

struct Entries<'a>(Header, &'a mut Seen);

impl<'de> DeserializeSeed<'de> for Entries<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        input.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Entries<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a list of entries")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
        self.0.game.dispatch(Replay(self, entries, PhantomData))
    }
}

struct Replay<'a, 'de, A>(Entries<'a>, A, PhantomData<&'de ()>);

impl<'de, A: SeqAccess<'de>> WithGame for Replay<'_, 'de, A> {
    type Output = Result<(), A::Error>;

    fn with<G: Game>(self) -> Self::Output {
        let Self(Entries(header, seen), mut entries, _) = self;
        let mut log = Log::<G>::new(header);
        let replayed = loop {
            match entries.next_element_seed(Onto(&mut log)) {
                Ok(Some(())) => seen.entries += 1,
                ended => break ended.map(drop),
            }
        };
        seen.campaign = Some(Box::new(log));
        replayed
    }
}

/// Applies an entry while the parser is still on its line, so that a fault names that line.
struct Onto<'a, G: Game>(&'a mut Log<G>);

impl<'de, G: Game> DeserializeSeed<'de> for Onto<'_, G> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        self.0.push(Entry::deserialize(input)?).map_err(de::Error::custom)
    }
}
