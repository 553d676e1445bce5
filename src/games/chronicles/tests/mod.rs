//! Expected values are worked from the rules. Tests of a ruling begin with its number.

mod characters;
mod harm;
mod magic;
mod meter;
mod turns;

use crate::campaign::testing::TestCampaign;
use crate::engine::Stop;
use crate::games::GameId;

fn after(script: &str) -> TestCampaign {
    TestCampaign::after(GameId::Chronicles, script)
}

/// Ada and a Guard: default characters in light armour, each with a short sword.
fn pair(script: &str) -> TestCampaign {
    let mut campaign = after(
        "add Ada\n add Guard npc
         equip Ada gambeson\n equip Guard gambeson
         equip Ada short-sword\n equip Guard short-sword",
    );
    campaign.play(script);
    campaign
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
