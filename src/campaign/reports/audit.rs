//! Checking a campaign's rolls against its seed, its facts against the rules and its entries against
//! their sums, and listing where people stepped in.

use std::fmt;

use super::rerun::{Age, Finding};
use crate::campaign::log::entry::{Entry, Kind};
use crate::campaign::{Checksum, Log};
use crate::dice::{Generator, Seed};
use crate::engine::text::{counted, some_of};
use crate::engine::{Common, Done, Game, Mark};

/// Each list names entries by their place in the file, counted from 1, undone ones included.
#[derive(Debug, Default)]
pub struct Audit {
    pub entries: usize,
    pub rolls: usize,
    pub undos: usize,
    /// Rolls that the seed would not have given.
    pub forged: Vec<String>,
    /// Entries whose facts the rules would not have given, each with what differs.
    pub wrong: Vec<String>,
    /// The same, where a change to the rules may be the cause.
    pub doubtful: Vec<String>,
    /// Entries that cannot be run again.
    pub unchecked: Vec<String>,
    /// Entries that do not match their checksums.
    pub altered: Vec<String>,
    /// Entries whose checksums have been removed.
    pub edited: Vec<String>,
    pub typed: Vec<String>,
    pub overrides: Vec<String>,
}

impl Audit {
    /// Why the save fails, if it does.
    pub fn failure(&self) -> Option<String> {
        let dice =
            self.forged.first().map(|first| format!("the dice of {first} do not follow from the seed."));
        dice.or_else(|| {
            Some(format!("the rules do not give the facts of {}.", self.wrong.first()?.trim_end_matches('.')))
        })
    }

    pub fn unchecked_in_words(&self) -> Option<String> {
        const MOST_NAMED: usize = 5;
        let count = counted(self.unchecked.len(), "entry is", "entries are");
        let they = if self.unchecked.len() == 1 { "it" } else { "they" };
        let named = some_of(MOST_NAMED, self.unchecked.clone());
        (!self.unchecked.is_empty())
            .then(|| format!("{count} unchecked, as {they} cannot be run again: {named}."))
    }
}

impl<G: Game> Log<G> {
    pub(in crate::campaign) fn audited(&self) -> Done<Audit> {
        let mut replay = Self::new(self.header.clone());
        let mut audit = Audit::default();
        let mut age = Age::MaybeFormat1;
        for entry in self.all() {
            audit.entries += 1;
            let place = entry.named(audit.entries);
            match entry.sum {
                Checksum::Sound => {}
                Checksum::Stated(_) => audit.altered.push(place.clone()),
                Checksum::Removed => audit.edited.push(place.clone()),
            }
            let dealt = deal_again(entry, replay.state.common.clone(), self.header.seed);
            age = age.at(entry);
            let finding = replay.rerun(entry, age)?;
            replay.push(entry.clone())?;
            let is_step = matches!(entry.kind, Kind::Undo | Kind::Redo);
            let dealt = dealt.map(|mut dealt| {
                dealt.run.clone_from(&replay.state.common.run);
                dealt.follow_run_dice();
                dealt
            });
            let is_dealt = is_step || dealt.is_some_and(|dealt| dealt.has_streams_of(&replay.state.common));
            match finding {
                _ if !is_dealt => audit.forged.push(place.clone()),
                Finding::Follows => {}
                Finding::Unchecked => audit.unchecked.push(place.clone()),
                Finding::Doubtful(how) => audit.doubtful.push(format!("{place}: {how}")),
                Finding::Wrong(how) => audit.wrong.push(format!("{place}: {how}")),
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
            ("Not what the rules give", &self.wrong),
            ("Edited, or made by older rules", &self.doubtful),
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
