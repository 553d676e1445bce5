//! Whether foes fight on, fall back or run.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use super::Ashfall;
use super::attributes::Save;
use super::book::book_file;
use super::commands::{Situation, TestMorale};
use super::d20::{Cause, Edge};
use super::sheet::Person;
use crate::engine::fight::tactics::{HOLDS, roll_nerve};
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::{Basis, Done, Name, Play, Sum, Who, figures, refuse, rule, tell};

const RETREATING: &str = "Retreating";
const ROUTED: &str = "Routed";

static MORALE: LazyLock<Option<Morale>> = LazyLock::new(|| book_file!("morale.ron"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Morale {
    dc: i32,
    leader: i32,
    outnumbered: i32,
    half_down: i32,
    /// A save that is missed by this much is a rout.
    rout: i32,
    /// The tags of those who never check.
    fearless: Vec<Name>,
}

impl Person {
    /// The tag for which they never check.
    pub fn fearless_as(&self) -> Option<&'static Name> {
        MORALE.as_ref()?.fearless.iter().find(|tag| self.is(tag))
    }
}

impl Ashfall {
    /// The hidden and the summoned are not counted.
    fn morale_dc(&self, book: &Morale, lost_the_leader: bool) -> Sum {
        let count = |npc: bool, is: fn(Status) -> bool| {
            let side = self.roster.iter().filter(|one| one.npc == npc && !one.hidden && !one.is_a_summons());
            side.filter(|one| self.is_fighting(one.id) && is(one.sheet.status)).count()
        };
        let (up, down) = (count(true, |it| it == Status::Up), count(true, |it| it != Status::Up));
        let terms = [
            (lost_the_leader, book.leader, "leader down"),
            (count(false, |it| it == Status::Up) > up, book.outnumbered, "outnumbered"),
            (down > 0 && down >= up, book.half_down, "half down"),
        ];
        terms.into_iter().fold(Sum::of(book.dc, "base", Basis::Book, "morale"), |sum, (holds, more, why)| {
            sum.plus(more * i32::from(holds), why, Basis::Book, "morale")
        })
    }

    /// Whether they hold, and by how much the save fell short.
    fn roll_morale(
        &mut self,
        who: &Who,
        dc: Sum,
        situation: Situation,
        play: &mut Play<'_>,
    ) -> Done<(bool, i32)> {
        let one = self.roster.get(who.id)?;
        let mut roll = one.save(Save::Will).declared(situation, None);
        if one.has("Frightened") {
            roll.lean(Edge::Disadvantage, Cause::Plain("Frightened"));
        }
        tell!(play, who, Action, Plain, "checks morale");
        figures!(play, who, "{dc}", dc);
        let (holds, throw) = self.roll_save(who, Save::Will, &roll, dc.total(), None, play)?;
        Ok((holds, dc.total() - throw.total()))
    }

    /// For a foe whom the program plays. Their leader is whoever has a higher rating than all the rest.
    pub(super) fn holds_by_morale(&mut self, who: &Who, nerve: i32, play: &mut Play<'_>) -> Done<bool> {
        let Some(book) = MORALE.as_ref() else { return roll_nerve(who, nerve, play) };
        if self.roster.get(who.id)?.fearless_as().is_some() {
            return Ok(true);
        }
        let band = self.roster.iter().filter(|one| one.npc && !one.hidden && self.is_fighting(one.id));
        let is_leaderless = matches!(band.max_set_by_key(|one| one.sheet.rating())[..], [one] if one.sheet.status != Status::Up);
        let (holds, _) =
            self.roll_morale(who, self.morale_dc(book, is_leaderless), Situation::default(), play)?;
        play.chance(HOLDS, holds);
        Ok(holds)
    }

    /// The first who is named rolls for them all.
    pub(super) fn test_morale(&mut self, it: &TestMorale, play: &mut Play<'_>) -> Done {
        let Some(book) = MORALE.as_ref() else { refuse!("This Firebox was built without Ashfall's book.") };
        let Some(first) = it.name.first() else { refuse!("Name the foes whose nerve is tested.") };
        for who in &it.name {
            let one = self.roster.get(who.id)?;
            rule!(play, one.npc, "{who} is of the party, and only foes check their morale.");
            rule!(play, one.sheet.status == Status::Up, "{who} is {}.", one.sheet.status);
            if let Some(tag) = one.fearless_as() {
                play.breach(format!("{who} never checks morale: {tag}."))?;
            }
        }
        let (holds, short) = self.roll_morale(first, self.morale_dc(book, it.leader), it.situation, play)?;
        let (mark, lifted) = if short >= book.rout { (ROUTED, RETREATING) } else { (RETREATING, ROUTED) };
        for who in &it.name {
            if holds {
                tell!(play, who, Result, Plain, "fights on");
            } else {
                fight::clear(self, who, lifted, play)?;
                self.inflict(who, mark, play)?;
            }
        }
        Ok(())
    }
}
