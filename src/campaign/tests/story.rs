//! Headings, the recap and the JSON export follow from the kinds of event.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::campaign::testing::TestCampaign;
use crate::engine::Audience;
use crate::games::GameId;

impl TestCampaign {
    fn headings(&self) -> Vec<String> {
        let [markdown, html, _] = self.exports(Audience::Gm).try_into().unwrap();
        let headings =
            markdown.lines().filter(|line| line.starts_with("##")).map(str::to_owned).collect_vec();
        // The page has the same ones, but for "Where things stand".
        assert_eq!(html.matches("<h2>").count() + html.matches("<h3>").count() + 1, headings.len());
        headings
    }

    fn json(&self, audience: Audience) -> Value {
        serde_json::from_str(&self.exports(audience)[2]).unwrap()
    }

    fn previously(&mut self) -> String {
        self.said("recap").split("# Where things stand").next().unwrap().to_owned()
    }
}

#[test]
fn bookkeeping_is_no_heading_and_is_not_in_the_recap() {
    let script = "add Ana\nadd Rat npc max-hp=99\npotential fire 4\nfight\n*3 next";
    let mut campaign = TestCampaign::after(GameId::Chronicles, script);
    let (headings, recap) = (campaign.headings().join("\n"), campaign.previously());
    assert!(headings.contains("### Round 1"), "{headings}");
    for words in ["Potential", "to act"] {
        assert!(!headings.contains(words) && !recap.contains(words), "{headings}\n{recap}");
    }
}

#[test]
fn a_solo_story_has_no_chapter_for_a_switch_and_ends_in_words() {
    let campaign = TestCampaign::after(GameId::Engines, "solo\noracle Is it safe?\nadvice on");
    assert!(
        campaign.headings().iter().all(|heading| !heading.contains("Oracle") && !heading.contains("Advice"))
    );
    let markdown = &campaign.exports(Audience::Gm)[0];
    assert!(markdown.contains("> Oracle") || markdown.contains("> Is it safe"), "{markdown}");
    assert!(markdown.contains("**Score:** ") && !markdown.contains(['●', '○', '█', '░', '▆']), "{markdown}");
}

#[test]
fn ending_a_session_shows_its_recap_and_no_earlier_one() {
    let script = "add Ana\nnote Last week\nsession start\nadd Rat npc\ndamage Rat 999\n*12 say Ana Chatter";
    let told = TestCampaign::after(GameId::Ashfall, script).said("session end");
    assert!(told.starts_with("Play session 2 ends\n# Previously\nRat: "), "{told}");
    assert!(told.matches("Chatter").count() == 10 && !told.contains("Last week"), "{told}");
}

#[test]
fn the_recap_leaves_out_what_was_reversed_and_what_is_secret() {
    let script =
        "add Ana\nadd Rat npc\nadd Hush npc hidden\ndamage Rat 999\ndamage Hush 999\nnote Dawn\nreverse 4";
    assert_eq!(TestCampaign::after(GameId::Ashfall, script).previously().trim(), "# Previously\nDawn");
}

#[test]
fn the_json_export_has_typed_sheets_and_events() {
    let script = "add Ana max-hp=12\nadd Rat npc max-hp=7\ncondition Ana marked\nroll by=Ana 2d6 @ 3 4";
    let campaign = TestCampaign::after(GameId::Chronicles, script);
    let (gms, theirs) = (campaign.json(Audience::Gm), campaign.json(Audience::Players));
    let ana = &gms["sheets"][0];
    assert_eq!((&ana["name"], &ana["conditions"]), (&json!("Ana"), &json!(["marked"])));
    assert_eq!((&ana["fields"]["hp"], &ana["fields"]["hidden"]), (&json!(12), &json!(false)));
    assert_eq!(gms["sheets"][1]["fields"]["max-hp"], 7);
    assert_eq!(theirs["sheets"], json!([ana]));

    let roll = gms["events"].as_array().unwrap().last().unwrap();
    assert_eq!((&roll["kind"], &roll["who"]), (&json!("roll"), &json!("Ana")));
    assert_eq!(roll["figures"], json!([{ "name": "total", "value": 7 }]));
    assert_eq!(gms["story"][roll["passage"].as_u64().unwrap() as usize]["dice"][0]["faces"], json!([3, 4]));
}

#[test]
fn what_was_reversed_or_replaced_is_not_told_as_story() {
    let script = "add Rat npc\ndamage Rat 999\nreverse 2\nroll 1d20 # Luck @ 19\nreplace 3";
    let [markdown, html, _] =
        TestCampaign::after(GameId::Ashfall, script).exports(Audience::Players).try_into().unwrap();
    assert!(
        !markdown.contains("killed") && !markdown.contains("19") && !markdown.contains("put right"),
        "{markdown}"
    );
    assert!(markdown.contains("1d20: ") && html.contains("<del>Rat: is killed outright</del>"), "{markdown}");
}

#[test]
fn where_things_stand_can_be_read_out_in_a_hidden_foes_turn() {
    let recap = TestCampaign::after(GameId::Ashfall, "add Ana\nadd Hush npc hidden\nfight Ana Hush\nnext")
        .said("recap");
    assert!(recap.contains("Ana is to play") && !recap.contains("Hush") && !recap.contains('●'), "{recap}");
}
