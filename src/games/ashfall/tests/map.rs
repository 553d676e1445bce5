//! What the map shows before a roll. Its rules are played in tests/scenarios/ashfall-map.txt.

use itertools::Itertools;

use super::{after, assert_chance, assert_says};
use crate::campaign::testing::TestCampaign;
use crate::engine::{Action, Id, Odds};
use crate::games::GameId;

/// Vex is +2 with a 9mm, 45 ft from a Raider of DV 12. It is Vex's turn.
#[track_caller]
fn standoff(script: &str) -> TestCampaign {
    after(&format!(
        "add Vex\nadd Ada\nadd Raider npc dv=12 max-hp=40\nequip Vex 9mm\ngive Vex sword\nmap new 20 9
         put Vex A5\nput Ada A9\nput Raider J5\nfight Vex Ada Raider\n{script}"
    ))
}

fn id(campaign: &TestCampaign, name: &str) -> Id {
    let mut tokens = campaign.view().map.into_iter().flat_map(|map| map.tokens);
    tokens.find(|token| token.name.is(name)).unwrap().id
}

#[test]
fn the_odds_and_the_log_name_what_the_map_gives() {
    let mut campaign = standoff("paint height 10 A5\npaint partial-cover I5");
    let named = ["high ground +2", "partial cover +2 DV", "long range: disadvantage"];
    assert_eq!(campaign.odds("attack Raider").modifiers, named);
    // +4 against DV 14 needs 10 on both dice.
    assert_chance(&campaign, "attack Raider", "hit", 0.55 * 0.55);
    let said = campaign.said("attack Raider @ 9 9");
    for part in ["+ 2 high ground", "DV 14 with +2 for partial cover", "disadvantage: long range"] {
        assert!(said.contains(part), "{said}");
    }
    campaign.play("put Vex J4\nput Ada J6");
    assert_eq!(campaign.odds("attack Raider with sword").modifiers, ["flanking +2"]);
    assert_says(&mut campaign, "attack Raider with sword @ 2", "+ 2 flanking");
}

#[test]
fn the_odds_of_an_area_give_each_save_and_mark_allies() {
    let campaign = standoff(
        "learn Vex Blast effect=reflex dice=8d6 burst=10\nput Ada G4\npaint partial-cover I5
         add Lurker npc hidden\nput Lurker H6",
    );
    // Reflex +2 against DC 10.
    let odds = campaign.odds("cast Blast at H5");
    assert_eq!(odds.modifiers, ["Ada (ally): fails 35%", "Raider: fails 25%, partial cover +2"]);
    assert!((odds.spreads[0].mean() - 28.0).abs() < 1e-9);
    assert_chance(&campaign, "cast Blast at Raider", "unsaved", 0.35);
}

#[test]
fn the_odds_of_a_shove_warn_of_a_fall() {
    let campaign = standoff("put Vex I5\npaint pit K5");
    assert_chance(&campaign, "shove Raider", "win", 190.0 / 400.0);
    assert_eq!(campaign.odds("shove Raider").modifiers, ["Raider would fall 10 ft"]);
}

#[test]
fn enter_closes_in_on_a_foe_out_of_reach() {
    let script = "add Vex\nadd Rat npc\nmap new 12 1\nput Vex A1\nput Rat E1\nfight Vex Rat";
    let campaign = TestCampaign::after(GameId::Ashfall, script);
    let choice = &campaign.view().prompt.choices[0];
    let Action::Form(draft) = &choice.action else { panic!("{}", choice.label) };
    assert!(campaign.0.line(draft).starts_with("move to D1"), "{}", campaign.0.line(draft));
}

#[test]
fn the_hidden_neither_flank_nor_hinder_a_shot() {
    let mut campaign = standoff("add Lurker npc hidden\nput Lurker B5");
    assert_eq!(campaign.odds("attack Raider").modifiers, ["long range: disadvantage"]);
    campaign.play("put Vex I5\nput Ada K5\nhide Ada");
    assert!(campaign.odds("attack Raider with sword").modifiers.is_empty());
}

#[test]
fn each_action_left_is_a_band_of_reach() {
    let campaign = standoff("spend 1");
    let bands = |gait| {
        let bands = campaign.0.reachable(id(&campaign, "Vex"), Some(gait)).unwrap().bands;
        bands.into_iter().map(|(band, _)| (band.price, band.up_to.whole_cells())).collect_vec()
    };
    assert_eq!(bands("stride"), [("1 action".to_owned(), 6), ("2 actions".to_owned(), 12)]);
    assert_eq!(bands("step"), [("1 action".to_owned(), 1)]);
    assert_eq!(bands("sprint"), []);
}

#[test]
fn every_quick_chance_and_refusal_is_the_rules_own() {
    let mut campaign = standoff(
        "give Vex shotgun\ngive Vex molotov\nlearn Vex Dart effect=attack dice=1 range=30/60 uses=1
         learn Vex Gust effect=reflex cone=15\nlearn Vex Dread effect=will range=30 actions=2
         add Brute npc size=large\nput Brute C2\npaint heavy-cover I5\npaint wall B8:B9",
    );
    let vex = id(&campaign, "Vex");
    let names = campaign.0.aims(vex).into_iter().map(|aim| aim.name.to_string()).collect_vec();
    assert_eq!((names[0].as_str(), names.len()), ("9mm", 8));
    for change in [
        "",
        "put Vex B3\nput Ada E2\ncondition Brute Prone",
        "put Vex H5\npaint height 10 H5\nmap light dim\ncast Dart at Brute\nspend 1",
        "next\ncondition Raider Stunned\nput Vex J4",
    ] {
        campaign.play(change);
        for aim in campaign.0.aims(vex) {
            for prospect in campaign.0.prospects(vex, &aim, None).unwrap() {
                let draft = campaign.0.aimed_at_someone(&aim.draft, prospect.id).unwrap();
                let first = |odds: Option<Odds>| {
                    odds.map(|odds| (odds.chances[0].0, (odds.chances[0].1.value() * 1e6).round()))
                };
                let by_the_rule = campaign.0.foresee(&draft);
                assert_eq!(prospect.odds.map(first), by_the_rule.map(first), "{draft:?} after {change}");
            }
        }
    }
}
