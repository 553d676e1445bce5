//! Keeping a table to time.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::engine::prepared::{Minutes, TimeSlot};
use crate::engine::state::common::Seconds;
use crate::engine::text::counted;
use crate::engine::{Done, Game, Name, Ordered, Play, commands, count, refuse, tell};

commands! {
    pub fn verbs for [G: Game] in Preparation;

    StartSlot("slot-clock", "Start the slot clock now", slot) {
        minutes: Option<Minutes> = word("The time plan's, if left out; 0 stops it"),
    }

    Timer("timer", "Give each decision so many seconds", timer) {
        seconds: Seconds = word("0 switches it off"),
    }

    Spotlight("spotlight", "Show the slot clock, and count each player's turns", spotlight) {}
}

fn slot<G>(_: &mut G, StartSlot { minutes }: &StartSlot, play: &mut Play<'_>) -> Done {
    let planned = Minutes::new(i32::try_from(play.common.prepared.planned(None)).unwrap_or(i32::MAX));
    let minutes = minutes.unwrap_or(planned);
    match (minutes.get(), play.common.slot.take()) {
        (0, None) => refuse!("There is no time plan, so say how long the slot is: `slot-clock 90`."),
        (0, Some(_)) => tell!(play, None, Bookkeeping, Faint, "The slot clock stops"),
        _ => {
            play.common.slot = Some(TimeSlot { started: play.now, minutes });
            tell!(play, None, Bookkeeping, Faint, "The slot clock starts: {minutes} minutes", minutes);
        }
    }
    Ok(())
}

fn timer<G>(_: &mut G, Timer { seconds }: &Timer, play: &mut Play<'_>) -> Done {
    play.common.timer = *seconds;
    match seconds.get() {
        0 => tell!(play, None, Bookkeeping, Faint, "The decision timer is off"),
        time => {
            tell!(
                play,
                None,
                Bookkeeping,
                Faint,
                "Each decision has {time}",
                time = count(time, "second", "seconds")
            )
        }
    }
    Ok(())
}

fn spotlight<G: Game>(game: &mut G, _: &Spotlight, play: &mut Play<'_>) -> Done {
    let common = &*play.common;
    let mut turns = BTreeMap::<&Name, u32>::new();
    for character in game.roster().iter().filter(|character| !character.npc) {
        let taken = common.turns.get(&character.id).copied().unwrap_or(0);
        let count = turns.entry(character.player.as_ref().unwrap_or(&character.name)).or_default();
        *count = count.saturating_add(taken);
    }
    let clock = common
        .slot
        .as_ref()
        .map(|slot| slot.against(&common.prepared, common.scene_now.as_ref(), play.now).0);
    let players = turns.iter().ordered_by(|(_, turns)| **turns);
    let players = players.map(|(player, turns)| format!("{player}: {}", counted(turns, "turn", "turns")));
    let report =
        [clock.unwrap_or("No slot clock is running.".to_owned())].into_iter().chain(players).join("\n");
    play.answer(report);
    Ok(())
}
