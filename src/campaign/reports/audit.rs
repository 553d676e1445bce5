//! Checking a campaign's rolls against its seed and its entries against their sums, and
//! listing where people stepped in.

use std::fmt;

use crate::campaign::log::entry::{Entry, Kind};
use crate::campaign::{Checksum, Log};
use crate::dice::{Generator, Seed};
use crate::engine::text::counted;
use crate::engine::{Common, Done, Game, Mark};

/// Each list names entries by their place in the file, counted from 1, undone ones included.
#[derive(Debug, Default)]
pub struct Audit {
    pub entries: usize,
    pub rolls: usize,
    pub undos: usize,
    /// Rolls that the seed would not have given.
    pub forged: Vec<String>,
    /// Entries that do not match their checksums.
    pub altered: Vec<String>,
    /// Entries whose checksums have been removed.
    pub edited: Vec<String>,
    pub typed: Vec<String>,
    pub overrides: Vec<String>,
}

impl<G: Game> Log<G> {
    pub(in crate::campaign) fn audited(&self) -> Done<Audit> {
        let mut replay = Self::new(self.header.clone());
        let mut audit = Audit::default();
        for entry in self.all() {
            audit.entries += 1;
            let place = entry.named(audit.entries);
            match entry.sum {
                Checksum::Sound => {}
                Checksum::Stated(_) => audit.altered.push(place.clone()),
                Checksum::Removed => audit.edited.push(place.clone()),
            }
            let dealt = deal_again(entry, replay.state.common.clone(), self.header.seed);
            replay.push(entry.clone())?;
            let is_step = matches!(entry.kind, Kind::Undo | Kind::Redo);
            let dealt = dealt.map(|mut dealt| {
                dealt.run.clone_from(&replay.state.common.run);
                dealt.follow_run_dice();
                dealt
            });
            if !is_step && !dealt.is_some_and(|dealt| dealt.has_streams_of(&replay.state.common)) {
                audit.forged.push(place.clone());
            }
            let typed = entry.rolls.iter().filter(|roll| roll.typed);
            audit.typed.extend(
                typed.map(|roll| format!("{place}: {} {:?} = {}", roll.dice, roll.faces, roll.total)),
            );
            audit.rolls += entry.rolls.iter().filter(|roll| !roll.typed && !roll.faces.is_empty()).count();
            audit.undos += usize::from(entry.kind == Kind::Undo);
            audit.overrides.extend(entry.is_marked(Mark::Override).then_some(place));
        }
        Ok(audit)
    }
}

/// The streams after this entry's rolls, if the seed gives exactly them.
fn deal_again<G: Game>(entry: &Entry<G>, mut common: Common, seed: Seed) -> Option<Common> {
    for roll in entry.rolls.iter().filter(|roll| !roll.typed) {
        let mut generator =
            Generator::new(common.seed_of_the_dice(seed), roll.stream, *common.position(roll.stream));
        let rolled = roll.dice.roll(&mut |die| Ok::<_, ()>(generator.throw(die))).ok()?;
        (rolled.faces() == roll.faces && rolled.total() == roll.total).then_some(())?;
        *common.position(roll.stream) = generator.position();
    }
    Some(common)
}

impl fmt::Display for Audit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (entries, undos) =
            (counted(self.entries, "entry", "entries"), counted(self.undos, "undo", "undos"));
        write!(out, "{entries}, {undos}, {} by the program.", counted(self.rolls, "roll", "rolls"))?;
        if self.forged.is_empty() {
            out.write_str(" Every one follows from the seed.")?;
        }
        for (title, list) in [
            ("Not from the seed", &self.forged),
            ("Not matching their checksums", &self.altered),
            ("Edited by hand", &self.edited),
            ("Typed dice", &self.typed),
            ("Overrides", &self.overrides),
        ] {
            if !list.is_empty() {
                write!(out, "\n{title} ({}):\n  {}", list.len(), list.join("\n  "))?;
            }
        }
        Ok(())
    }
}
