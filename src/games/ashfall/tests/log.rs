//! What the log tells the players, and what reaches the recap.

use super::{after, assert_says};
use crate::campaign::testing::TestCampaign;
use crate::engine::Audience;

/// The players' panes, their sheets and every line of their log.
fn shown(campaign: &TestCampaign) -> String {
    let story = campaign.0.story(Audience::Players, None).unwrap();
    let lines = story.passages.iter().flat_map(|passage| &passage.lines).map(|line| format!("{line}\n"));
    format!("{:?}\n{:?}\n{}", story.view, story.sheets, lines.collect::<String>())
}

#[test]
fn a_roll_that_involves_someone_hidden_leaves_no_trace() {
    let script =
        "add Ana wisdom=14\nlearn Ana Gust effect=will dice=1d4\nadd Hush npc hidden max-hp=90\nbleed Hush";
    for line in [
        "check Ana perception vs 10 aid=Hush",
        "contest Ana perception Hush stealth",
        "contest Hush stealth Ana perception",
        "group stealth vs 10 Ana Hush",
        "attack Hush",
        "cast Gust at Hush",
        "treat Hush by=Ana",
    ] {
        let [mut plain, mut secretive] = [script; 2].map(after);
        assert!(secretive.said(line).contains("(secret)"), "{line}");
        // The public dice must not have moved either.
        [&mut plain, &mut secretive].into_iter().for_each(|campaign| campaign.play("roll 9d20"));
        assert_eq!(shown(&secretive), shown(&plain), "{line}");
    }
}

#[test]
fn a_hidden_characters_training_does_not_name_them() {
    let mut campaign = after("add Ana\nadd Hush hidden\nproject Hush train stealth cost=0");
    for line in ["downtime 3", "abandon Hush"] {
        assert_says(&mut campaign, line, "Hush's stealth");
        assert!(!shown(&campaign).contains("Hush"), "{line}");
    }
}

#[test]
fn the_players_read_no_figures_of_a_foe() {
    let mut campaign = after("add Ana\nadd Rat npc dv=17\nlearn Rat Shriek effect=will");
    for (line, figure) in [
        ("attack Rat @ 2", "DV 17"),
        ("cast Shriek at Ana by=Rat @ 2", "DC 10"),
        ("equip Rat medium-armor", "+3 DV"),
        ("level-up Rat", "+6 HP"),
    ] {
        assert_says(&mut campaign, line, figure);
        assert!(!shown(&campaign).contains(figure), "{line}");
    }
}

#[test]
fn the_players_do_not_see_how_hard_the_foes_are() {
    let campaign = after("add Vex\nadd Raider threat=1");
    assert!(campaign.view().meter.lines.iter().any(|line| line.to_string().contains("threat 1: deadly")));
    assert!(!shown(&campaign).contains("deadly"));
}

#[test]
fn the_recap_holds_kills_levels_xp_and_loot_and_no_blow_by_blow() {
    let mut campaign = after(
        "add Vex\nadd Rat threat=1 max-hp=1\nlearn Vex Zap effect=damage dice=1d4\ncast Zap at Rat @ 1
         xp 300\ngive Vex stim\ncredits Vex 50\nequip Vex arc-baton\ncredits Vex -5",
    );
    let recap = campaign.said("recap");
    let kept =
        ["Rat: dies", "gains XP", "reaches level 2", "gains stim", "earns 50 credits", "equips arc-baton"];
    for told in kept {
        assert!(recap.contains(told), "\"{told}\" is not in:\n{recap}");
    }
    for passing in ["uses Zap", "takes", "pays"] {
        assert!(!recap.contains(passing), "\"{passing}\" is in:\n{recap}");
    }
}
