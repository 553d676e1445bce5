//! Whether foes fight on, fall back or run.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Ashfall;
use super::attributes::Save;
use super::book::book_file;
use super::commands::TestMorale;
use super::d20::{Cause, Edge};
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::{Basis, Done, Name, Play, Sum, figures, refuse, rule, tell};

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

    /// The first who is named rolls for them all.
    pub(super) fn test_morale(&mut self, it: &TestMorale, play: &mut Play<'_>) -> Done {
        let Some(book) = MORALE.as_ref() else { refuse!("This Firebox was built without Ashfall's book.") };
        let Some(first) = it.name.first() else { refuse!("Name the foes whose nerve is tested.") };
        for who in &it.name {
            let one = self.roster.get(who.id)?;
            rule!(play, one.npc, "{who} is of the party, and only foes check their morale.");
            rule!(play, one.sheet.status == Status::Up, "{who} is {}.", one.sheet.status);
            if let Some(tag) = book.fearless.iter().find(|tag| one.is(tag)) {
                play.breach(format!("{who} never checks morale: {tag}."))?;
            }
        }
        let (one, dc) = (self.roster.get(first.id)?, self.morale_dc(book, it.leader));
        let mut roll = one.save(Save::Will).declared(it.situation, None);
        if one.has("Frightened") {
            roll.lean(Edge::Disadvantage, Cause::Plain("Frightened"));
        }
        tell!(play, first, Action, Plain, "checks morale");
        figures!(play, first, "{dc}", dc);
        let (holds, throw) = self.roll_save(first, Save::Will, &roll, dc.total(), None, play)?;
        let (mark, lifted) =
            if dc.total() - throw.total() >= book.rout { (ROUTED, RETREATING) } else { (RETREATING, ROUTED) };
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
