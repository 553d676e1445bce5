//! Each ruling has a test named for it.

mod camp;
mod checks;
mod fights;
mod log;
mod luck;
mod player;
mod run;
mod survival;

use crate::campaign::Report;
use crate::campaign::testing::TestCampaign;
use crate::games::GameId;

/// Ash rolls five dice for stamina + survival, and three to attack or to scrap.
fn with_ash(script: &str) -> TestCampaign {
    let ash = "add Ash strength=2 dexterity=2 stamina=2 survival=3 brawl=1 perception=2 scavenging=1";
    TestCampaign::after(GameId::Embers, &format!("{ash}\n{script}"))
}

/// Ash faces a Ghoul of DC 6 and three hits.
fn in_a_fight(script: &str) -> TestCampaign {
    with_ash(&format!("add Ghoul npc dc=6 hits=3\n{script}"))
}

/// What the players are told of a line.
#[track_caller]
fn overheard(campaign: &mut TestCampaign, line: &str) -> String {
    let Ok(Report::Told(events)) = campaign.run(line) else { panic!("`{line}` told nothing") };
    let heard = events.iter().filter_map(|event| event.for_players(&campaign.0.common().aliases));
    heard.map(|told| format!("{told}\n")).collect()
}
