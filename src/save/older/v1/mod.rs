//! Format 1: lines of text where there are now events, scenes in a plain list, and no checksums.
//!
//! What it shares with format 2, such as the games' facts, is read with today's types. A test holds
//! the whole of [`Entry`] to tests/frozen/format-1/schema.txt.

mod facts;
mod lines;
mod wording;

use jiff::Timestamp;
use serde::Deserialize;

use crate::campaign::{self, EntryKind, Log};
use crate::engine::record::Mismatch;
use crate::engine::{Game, Roll};
use facts::Fact;
use lines::{Identities, LogLine};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub struct Entry<G: Game> {
    at: Timestamp,
    said: String,
    #[serde(default)]
    kind: EntryKind,
    #[serde(default)]
    log: Vec<LogLine>,
    #[serde(default)]
    rolls: Vec<Roll>,
    #[serde(default)]
    facts: Vec<Fact<G>>,
}

#[derive(Default)]
pub struct Reader(Identities);

impl Reader {
    pub fn push<G: Game>(&mut self, old: Entry<G>, log: &mut Log<G>) -> Result<(), Mismatch> {
        let Entry { at, said, kind, log: lines, rolls, facts } = old;
        let facts = facts::upgraded(facts, &log.state().common.prepared)?;
        // One who leaves in this entry is known only before it, and one who arrives only after.
        let before: Vec<_> =
            lines.iter().map(|line| self.0.subject(line, log.state().game.roster())).collect();
        log.push_telling(campaign::Entry::of(at, said, kind, rolls, facts), |after| {
            let told = lines.into_iter().zip(before).map(|(line, known)| {
                let subject = known.or_else(|| self.0.subject(&line, after.game.roster()));
                line.into_event(subject, after.common.scene_now.as_ref())
            });
            told.collect()
        })
    }
}
