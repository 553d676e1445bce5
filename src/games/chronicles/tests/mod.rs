//! Expected values are worked from the rules. Tests of a ruling begin with its number.

mod characters;
mod events;
mod expedition;
mod harm;
mod magic;
mod map;
mod meter;
mod player;
mod turns;

use super::Chronicles;
use crate::campaign::testing::TestCampaign;
use crate::dice::Seed;
use crate::engine::{Common, DiceSupply, Event, Game, LiveDice, Obeys, Play, Stop};
use crate::games::GameId;

fn after(script: &str) -> TestCampaign {
    TestCampaign::after(GameId::Chronicles, script)
}

/// Ada and a Guard: default characters in light armour, each with a short sword.
const PAIR: &str = "add Ada\n add Guard npc\n equip Ada gambeson\n equip Guard gambeson
    equip Ada short-sword\n equip Guard short-sword";

fn pair(script: &str) -> TestCampaign {
    after(&format!("{PAIR}\n{script}"))
}

/// Runs lines on the bare game, for what a campaign does not show. Gives their events.
#[track_caller]
fn run(game: &mut Chronicles, script: &str) -> Vec<Event> {
    let (mut common, mut dice) = (Common::default(), LiveDice::new(Seed(1), DiceSupply::Program));
    let mut play = Play::new(&mut common, &mut dice);
    for line in script.lines().map(str::trim) {
        let done = game.obey_line(line, &mut play).and_then(|()| game.settle(&mut play));
        done.unwrap_or_else(|stop| panic!("`{line}` was refused: {stop}"));
    }
    play.finish().unwrap().events
}

#[track_caller]
fn state_after(script: &str) -> Chronicles {
    let mut game = Chronicles::default();
    run(&mut game, script);
    game
}

#[track_caller]
fn pair_state(script: &str) -> Chronicles {
    state_after(&format!("{PAIR}\n{script}"))
}

#[track_caller]
fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "\"{part}\" is not in:\n{text}");
}

/// A rule refuses the line for this reason, and gives way to the GM.
#[track_caller]
fn assert_rule(campaign: &mut TestCampaign, line: &str, reason: &str) {
    match campaign.refusal(line) {
        Stop::Rule(why) => assert_has(why, reason),
        other => panic!("`{line}` was not refused by a rule: {other:?}"),
    }
    assert_has(campaign.said(&format!("force {line}")), "GM ruling");
    campaign.play("undo");
}
