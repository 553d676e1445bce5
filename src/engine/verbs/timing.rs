//! Keeping a table to time.

use std::collections::BTreeMap;

use itertools::Itertools;
use jiff::Timestamp;

use crate::engine::command::quoted;
use crate::engine::cuts::Cut;
use crate::engine::prepared::{Minutes, TimeSlot};
use crate::engine::state::common::Seconds;
use crate::engine::text::counted;
use crate::engine::{Common, Done, Game, Name, Obeys, Ordered, Play, commands, count, refuse, tell};

commands! {
    pub fn verbs for [G: Game] in Preparation;

    StartSlot("slot-clock", "Start the slot clock now", slot) {
        minutes: Option<Minutes> = word("The time plan's, if left out; 0 stops it"),
        keep: bool = flag("Change only its length, and keep the time gone"),
    }

    OfferCuts("cuts", "Offer scenes to shorten or skip, to fit the slot", cuts) {
        take: bool = flag("Take the best set of them"),
    }

    Timer("timer", "Give each decision so many seconds", timer) {
        seconds: Seconds = word("0 switches it off"),
    }

    Spotlight("spotlight", "Show the slot clock, and count each player's turns", spotlight) {}
}

fn slot<G>(_: &mut G, StartSlot { minutes, keep }: &StartSlot, play: &mut Play<'_>) -> Done {
    let planned = Minutes::new(i32::try_from(play.common.prepared.planned(None)).unwrap_or(i32::MAX));
    let minutes = minutes.unwrap_or(planned);
    match (minutes.get(), play.common.slot.take()) {
        (0, None) => refuse!("There is no time plan, so say how long the slot is: `slot-clock 90`."),
        (0, Some(_)) => tell!(play, None, Bookkeeping, Faint, "The slot clock stops"),
        (_, Some(slot)) if *keep => {
            play.common.slot = Some(TimeSlot { minutes, ..slot });
            tell!(play, None, Bookkeeping, Faint, "The slot is now {minutes} minutes", minutes);
        }
        _ => {
            play.common.slot = Some(TimeSlot { started: play.now, minutes, scene_began: None });
            tell!(play, None, Bookkeeping, Faint, "The slot clock starts: {minutes} minutes", minutes);
        }
    }
    Ok(())
}

fn cuts<G: Game>(game: &mut G, OfferCuts { take }: &OfferCuts, play: &mut Play<'_>) -> Done {
    let best = play.common.best_cuts(play.now);
    match (take, cuts_in_words(play.common, play.now)) {
        (true, _) if !best.is_empty() => {
            return best.iter().try_for_each(|cut| game.obey(&cut.command(), play));
        }
        (_, Some(offer)) => play.answer(offer),
        _ if play.common.slot.is_none() => {
            refuse!("No slot clock is running. Start one, as in `slot-clock 60`.")
        }
        _ => play.answer("What is left of the plan fits the slot."),
    }
    Ok(())
}

/// Nothing, while the plan fits.
pub fn cuts_in_words(common: &Common, now: Timestamp) -> Option<String> {
    let over = Some(common.minutes_over(now)).filter(|over| *over > 0)?;
    let heading = format!("The plan is {} too long for the slot.", counted(over, "minute", "minutes"));
    let (best, all) = (common.best_cuts(now), common.cuts(now));
    if all.is_empty() {
        return Some(format!("{heading} Nothing before the finale is left to cut."));
    }
    let line = |cut: &Cut| {
        let typed = format!("scene cut {} {}", quoted(&cut.scene), cut.to);
        format!("  {cut}, which saves {}: {}. `{typed}`", cut.saves(), cut.advice)
    };
    let saved: i32 = best.iter().map(Cut::saves).sum();
    let (best, all) = (best.iter().join("; "), all.iter().map(line).join("\n"));
    Some(format!("{heading} `cuts take` saves {saved}: {best}. Or one at a time:\n{all}"))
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
        .map(|slot| slot.against(&common.prepared, common.scene_now.as_ref(), None, play.now).0);
    let players = turns.iter().ordered_by(|(_, turns)| **turns);
    let players = players.map(|(player, turns)| format!("{player}: {}", counted(turns, "turn", "turns")));
    let report =
        [clock.unwrap_or("No slot clock is running.".to_owned())].into_iter().chain(players).join("\n");
    play.answer(report);
    Ok(())
}
