//! Expected values come from the figures of the rulebook.

#[cfg(feature = "ashfall-book")]
mod audit;
#[cfg(feature = "ashfall-book")]
mod bestiary;
#[cfg(feature = "ashfall-book")]
mod book_spells;
#[cfg(feature = "ashfall-book")]
mod book_talents;
#[cfg(feature = "ashfall-book")]
mod building;
mod cases;
mod characters;
mod combat;
mod effects;
#[cfg(feature = "ashfall-book")]
mod entries;
#[cfg(feature = "ashfall-book")]
mod equipment;
#[cfg(feature = "ashfall-book")]
mod gm;
mod log;
#[cfg(feature = "ashfall-book")]
mod manoeuvres;
mod map;
mod map_zones;
mod places;
mod player;
mod rulings;
mod run;
#[cfg(feature = "ashfall-book")]
mod sigils;
mod time;
#[cfg(feature = "ashfall-book")]
mod trees;
#[cfg(feature = "ashfall-book")]
mod vocabulary;
mod words;

use crate::campaign::testing::TestCampaign;
use crate::games::GameId;

#[track_caller]
fn after(script: &str) -> TestCampaign {
    TestCampaign::after(GameId::Ashfall, script)
}

/// Vex is +5 with a sword that deals 1d10+3, and has 12 HP. It is Vex's turn.
#[track_caller]
fn duel(script: &str) -> TestCampaign {
    after(&format!(
        "add Vex might=16\nadd Raider npc dv=12 max-hp=40\nequip Vex sword\nfight Vex Raider\n{script}"
    ))
}

#[track_caller]
fn assert_chance(campaign: &TestCampaign, line: &str, outcome: &str, expected: f64) {
    let chance = campaign.chance(line, outcome);
    assert!((chance - expected).abs() < 1e-9, "`{line}`: {outcome} is {chance}, not {expected}");
}

#[track_caller]
fn assert_says(campaign: &mut TestCampaign, line: &str, expected: &str) {
    let said = campaign.said(line);
    assert!(said.contains(expected), "`{line}` said {said}");
}
