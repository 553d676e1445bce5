mod advisor;
mod events;
mod long_line;
mod odds;
mod player;
mod rulings;
mod simulation;
mod solo;

use super::Engines;
use crate::campaign::testing::TestCampaign;
use crate::dice::Seed;
use crate::engine::{Common, DiceSupply, Event, Game, LiveDice, Obeys, Play, Stop};
use crate::games::GameId;

/// Red Ada, Blue Bo and Green Cy, on a Track of this length, after a script.
fn train(length: u32, script: &str) -> TestCampaign {
    let start =
        "add Ada type=steam colour=red\nadd Bo type=diesel colour=blue\nadd Cy type=electric colour=green";
    TestCampaign::after(GameId::Engines, &format!("{start}\nproblem Thorns length={length}\n{script}"))
}

/// Whether a rule that the GM may overrule refuses the line, in these words.
fn is_ruled_out(campaign: &mut TestCampaign, line: &str, reason: &str) -> bool {
    matches!(campaign.refusal(line), Stop::Rule(why) if why.contains(reason))
}

/// The state and the log after some lines, on the program's dice.
fn played(script: &str) -> (Engines, Vec<Event>) {
    let (mut game, mut common) = (Engines::default(), Common::default());
    let mut dice = LiveDice::new(Seed(1), DiceSupply::Program);
    let mut play = Play::new(&mut common, &mut dice);
    for line in script.lines() {
        game.obey_line(line, &mut play).and_then(|()| game.settle(&mut play)).unwrap();
    }
    (game, play.finish().unwrap().events)
}
