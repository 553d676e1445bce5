//! What the games share of the battle map. tests/scenarios/map.txt has its commands and refusals.

use itertools::Itertools;

use crate::campaign::testing::TestCampaign;
use crate::engine::map::MapView;
use crate::engine::{Audience, aloud};
use crate::games::GameId;

/// Vex stands between two raiders, and it is her turn.
fn beset() -> TestCampaign {
    let script = "add Vex dv=10 max-hp=30\nadd Raider npc might=10\nadd Thug npc might=10\n\
        equip Raider sword\nequip Thug sword\nmap new 10 10\nput Vex C3\nput Raider B3\nput Thug B2\n\
        fight Vex Raider Thug";
    TestCampaign::after(GameId::Ashfall, script)
}

pub(super) fn players_map(campaign: &TestCampaign) -> MapView {
    campaign.0.story(Audience::Players, Some(0)).unwrap().view.map.unwrap()
}

fn names(map: &MapView) -> String {
    map.tokens.iter().map(|token| &token.name).join(" ")
}

fn knows(map: &MapView, cell: &str) -> bool {
    map.known.as_ref().unwrap().contains(cell.parse().unwrap())
}

#[test]
fn one_undo_takes_back_a_move_with_its_reactions() {
    let mut campaign = beset();
    campaign.play("move to G3\naccept @ 15 4\n? waiting = Thug\nnote Ouch\nundo\n? waiting = Thug\ndecline");
    assert!(campaign.said("undo").starts_with("Took back `move to G3`"));
    campaign.play(
        "? Vex at = C3\n? Vex hp = 30\n? Vex actions = 3\n? Raider reaction = ready\n? waiting = nobody",
    );
    campaign.play("redo\n? Vex at = G3\n? Vex hp = 26\n? waiting = nobody\n! redo # nothing to redo");
}

#[test]
fn reversing_any_part_reverses_the_whole_action() {
    for part in 1..=3 {
        let mut campaign = beset();
        let before = campaign.0.standing();
        campaign.play("move to G3\naccept @ 15 4\ndecline\ndamage Vex 1");
        assert!(!campaign.said(&format!("reverse {}", before + part)).contains("cannot stand"));
        campaign.play("? Vex at = C3\n? Vex hp = 29\n? waiting = nobody\n? Raider reaction = ready");
        campaign.play(&format!("reverse {}\n? Vex at = G3\n? Vex hp = 25", before + 5));
    }
}

#[test]
fn what_was_done_meanwhile_is_reversed_alone() {
    let mut campaign = beset();
    let before = campaign.0.standing();
    campaign.play("move to G3\ndamage Vex 2\ndecline\ndecline");
    campaign.play(&format!("reverse {}\n? Vex hp = 30\n? Vex at = G3", before + 2));
}

#[test]
fn a_reaction_can_be_rolled_again() {
    let mut campaign = beset();
    campaign.play("lift Thug\nmove to G3\naccept @ 15 4\nreplace 2\n? Vex hp = 30\n? Vex at = G3");
}

#[test]
fn other_actions_wait_and_the_prompt_gives_the_odds() {
    let mut campaign = beset();
    campaign.play("move to G3\n! next # Raider may react\n! put Vex A1 # Raider may react\nroll 1d6");
    let choices = campaign.view().prompt.choices;
    assert_eq!(choices.iter().map(|choice| choice.brief).collect_vec(), ["accept", "decline"]);
    // +2 against DV 10 hits on 8 or more.
    assert!((campaign.chance("accept", "hit") - 0.65).abs() < 1e-9);
    assert!(choices[0].label.to_string().contains("hit 65"), "{}", choices[0].label);
}

#[test]
fn a_reaction_that_can_no_longer_be_made_is_passed_over() {
    beset().play(
        "move to G3\nremove Raider\n? waiting = Thug\ndamage Thug 99\n? waiting = nobody\n? Vex at = G3",
    );
    beset().play("move to G3\nbench Vex\n? waiting = nobody\nunbench Vex\n? Vex at = C3");
    beset().play("set Vex hp 1\nmove to G3\naccept @ 15 4\n? waiting = nobody\n? Vex at = C3");
}

#[test]
fn whoever_is_held_during_a_move_stops_unless_it_is_forced() {
    for held in ["Grappled", "Restrained", "Stunned"] {
        beset().play(&format!("lift Thug\nmove to G3\ncondition Vex {held}\ndecline\n? Vex at = C3"));
    }
    beset().play("lift Thug\nmove to G3\ncondition Vex Grappled\nforce decline\n? Vex at = G3");
    beset().play("lift Thug Raider\ncondition Vex Grappled\nforce move to G3\n? Vex at = G3");
    let entangled = "add Ada\nmap new 9 3\nput Ada A2\ncondition Ada Entangled\nforce move to E2 by=Ada";
    TestCampaign::after(GameId::Chronicles, entangled).play("? Ada at = E2");
}

#[test]
fn whoever_is_knocked_down_during_a_move_stops_but_a_crawl_goes_on() {
    beset().play("lift Thug\nmove to G3\ncondition Vex Prone\ndecline\n? Vex at = C3");
    beset().play("lift Thug\nmove to G3\ncondition Vex Prone\nforce decline\n? Vex at = G3");
    beset().play("lift Thug\ncondition Vex Prone\nmove to E3\ndecline\n? Vex at = E3");
}

#[test]
fn a_push_says_what_stopped_it_and_springs_a_trap_on_the_way() {
    let pushed = |ground: &str| {
        let script = format!("add Ada\nadd Guard npc\nmap new 9 3\nput Ada A2\nput Guard B2\n{ground}");
        TestCampaign::after(GameId::Chronicles, &script).said("do push at Guard by=Ada")
    };
    for (ground, told) in [
        ("paint wall D2", "is pushed 1 m to C2 against a wall"),
        ("paint secret-door D2", "is pushed 1 m to C2 against a wall"),
        ("paint locked-door C2:east", "is pushed 1 m to C2 against a door"),
        ("paint height 2 C2", "is pushed against a ledge, and does not move"),
        ("add Bo\nput Bo E2", "is pushed 2 m to D2 against Bo"),
        ("feature add trap C2 damage=1d4", "is pushed 1 m to C2\nGuard: springs the trap at C2"),
        ("feature add fire C2", "is pushed 3 m to E2\nGuard: enters the fire at C2"),
    ] {
        assert!(pushed(ground).contains(told), "{ground}: {}", pushed(ground));
    }
}

#[test]
fn a_latecomer_is_pointed_out_until_they_are_on_the_map() {
    let mut campaign = beset();
    assert!(campaign.said("add Scout npc").contains("off the map until `put`"));
    assert!(campaign.said("show").contains("Not on the map: Scout."));
    assert_eq!(campaign.view().prompt.choices.last().unwrap().label.to_string(), "Put Scout on the map");
    assert!(players_map(&campaign).absent.is_empty());
    campaign.play("put Scout J10");
    assert!(!campaign.said("show").contains("on the map"));
}

#[test]
fn a_refusal_agrees_with_a_plural_weapon() {
    beset().play("put Raider A3\n! attack Raider # 10 ft away, and fists reach 5 ft");
}

#[test]
fn a_sword_does_not_reach_up_a_cliff() {
    let mut campaign = beset();
    campaign.play("lift Thug\nequip Vex sword\npaint height 30 C1:J10\n? Vex distance.Raider = 30");
    campaign.play("! attack Raider # 30 ft away\n! shove Raider # 30 ft away");
    campaign.play("move to G3\n? waiting = nobody\n? Vex at = G3\nundo");
    campaign.play("paint height 5 C1:J10\n? Vex distance.Raider = 5\nmove to G3\n? waiting = Raider\nundo");
    // A Large creature is 10 ft tall.
    campaign.play("paint height 10 C1:J10\nput Raider A3\nset Raider size large\n? Vex distance.Raider = 5");
}

#[test]
fn nobody_flanks_or_hinders_a_shot_from_the_foot_of_a_cliff() {
    let mut campaign = beset();
    campaign.play("add Ada\nput Ada A3\nequip Vex sword");
    assert_eq!(campaign.odds("attack Raider").modifiers, ["flanking +2"]);
    campaign.play("paint height -30 A3");
    assert!(campaign.odds("attack Raider").modifiers.is_empty());
    campaign.play("equip Vex 9mm\npaint height 30 C3");
    assert_eq!(campaign.odds("attack Raider with 9mm").modifiers, ["high ground +2"]);
}

#[test]
fn a_reach_in_metres_spans_the_height_too() {
    let script = "add Ada\nadd Guard npc\nmap new 9 3\nput Ada B2\nput Guard C2\npaint height 3 C1:I3";
    TestCampaign::after(GameId::Chronicles, script).play(
        "! attack Guard by=Ada # 3 m away\n! do push at Guard by=Ada # 3 m away\n\
        equip Ada spear\nattack Guard with spear-jab by=Ada @ 4",
    );
}

#[test]
fn a_prepared_attack_goes_off_when_the_turn_is_handed_back() {
    let script = "add Ada\nadd Guard npc\nequip Guard spear\nmap new 9 3\nput Ada A2\nput Guard H2\nfight\n\
        turn Guard\nprepare spear-jab\n! release Ada by=Guard # in this very turn\nturn Ada";
    assert!(TestCampaign::after(GameId::Chronicles, script).said("move to G2").contains("spear jab"));
}

#[test]
fn the_players_see_no_fire_on_ground_that_they_only_remember() {
    let script = "add Ana\nmap new 9 3\nput Ana B2\npaint wall E1:E3\npaint door E2\nfeature add fire H2";
    let mut campaign = TestCampaign::after(GameId::Ashfall, script);
    assert!(knows(&players_map(&campaign), "H2") && players_map(&campaign).features.is_empty());
    campaign.play("door open E2");
    assert_eq!(players_map(&campaign).features.len(), 1);
}

#[test]
fn an_action_that_stops_keeps_the_faces_typed_for_it() {
    let mut campaign = beset();
    campaign
        .play("lift Thug\nequip Vex 9mm\nset Raider max-hp 40\nheal Raider 40\nattack Raider with 9mm @ 1 1");
    campaign.play("? waiting = Raider\n? Vex actions = 3\naccept @ 15 4\n? Vex hp = 26\n? Vex actions = 2");
    campaign.play("? outcome = critical-failure");
}

#[test]
fn a_trace_gives_the_path_and_what_it_provokes() {
    let campaign = beset();
    let trace = campaign.0.trace(&campaign.0.parse("move to F3").unwrap());
    assert_eq!(format!("{:?} {}", trace.path, trace.cost.0), "[D3, E3, F3] 6");
    let reactors = trace.provoked.iter().map(|it| campaign.0.name(it.reactor).unwrap()).join(" ");
    assert_eq!(reactors, "Raider Thug");
    assert!(trace.provoked.iter().all(|it| it.odds.is_some() && it.at.to_string() == "C3"));
}

#[test]
fn the_party_remembers_a_room_but_not_who_is_in_it() {
    let script = "add Ana\nadd Rat npc\nmap new 9 3\npaint wall E1:E3\npaint door E2\nput Rat H2\nput Ana B2";
    let mut campaign = TestCampaign::after(GameId::Orcs, script);
    let mut after = |line: &str| {
        campaign.play(line);
        let map = players_map(&campaign);
        (names(&map), knows(&map, "H2"))
    };
    assert_eq!(after(""), ("Ana".into(), false));
    assert_eq!(after("door open E2"), ("Ana Rat".into(), true));
    assert_eq!(after("fog cover F1:I3"), ("Ana".into(), false));
    assert_eq!(after("undo\ndoor shut E2"), ("Ana".into(), true));
    assert_eq!(after("fog reveal H2"), ("Ana Rat".into(), true));
    assert_eq!(after("fog reset"), ("Ana".into(), false));
    campaign.play("fog off");
    assert_eq!((names(&players_map(&campaign)), players_map(&campaign).known), ("Ana Rat".into(), None));
}

#[test]
fn in_the_dark_the_party_sees_what_is_lit() {
    let script = "add Ana\nadd Rat npc\nmap new 30 1\nmap light dark\nput Rat Z1\nput Ana A1";
    let mut campaign = TestCampaign::after(GameId::Orcs, script);
    assert!(knows(&players_map(&campaign), "B1") && !knows(&players_map(&campaign), "C1"));
    // Bright to 10 ft, and dim to 20.
    campaign.play("torch Ana 10");
    assert!(knows(&players_map(&campaign), "E1") && !knows(&players_map(&campaign), "F1"));
    campaign.play("feature add light Y1 radius=5");
    assert_eq!(names(&players_map(&campaign)), "Ana Rat");
}

#[test]
fn a_position_reads_aloud() {
    let script = "add Ana\nadd Rat npc\nmap new 8 4 Cellar\npaint wall F1:F4\npaint door F2\npaint rough A2\n\
        paint heavy-cover C2\nput Ana A2\nput Rat D2\nfeature add trap A4 spikes";
    let mut campaign = TestCampaign::after(GameId::Orcs, script);
    let round_ana = "Cellar: 8 by 4 cells of 5 feet.\nAna is at A2, on rough ground.\n\
        The way is barred to the west.\nRat, an enemy, is 15 feet to the east, at D2, in heavy cover.\n\
        A hidden trap, \"spikes\", is 10 feet to the south, at A4.\nA shut door is 25 feet to the east, at F2.";
    assert_eq!(campaign.said("map Ana"), round_ana);
    assert!(campaign.said("show").contains(round_ana));
    let whole = campaign.said("map");
    assert!(whole.contains("  2 An .  O  Ra .  +  .  ."), "{whole}");
    assert!(aloud(&whole).starts_with("Cellar: 8 by 4 cells of 5 feet.\nWall: F1 and F3 to F4."), "{whole}");
}

#[test]
fn no_two_tokens_share_a_label() {
    let script =
        "add Gorm\nadd Gorza\nadd Zoë\nadd 影\nfoe Goblin count=12\nadd Guard npc count=3\nmap new 9 9";
    let mut campaign = TestCampaign::after(GameId::Orcs, script);
    for name in campaign.offered("put") {
        campaign.play(&format!("put \"{name}\" A1:I9"));
    }
    let labels = campaign.view().map.unwrap().tokens.into_iter().map(|token| token.label).join(" ");
    assert_eq!(labels, "Go Gr Zo Xa G1 G2 G3 G4 G5 G6 G7 G8 G9 10 11 12 U1 U2 U3");
}

#[test]
fn bots_finish_fights_across_a_map_and_through_doors_but_not_through_a_wall() {
    let grounds = ["paint rough J1:J9", "paint wall J1:J9\npaint locked-door J8", "paint wall J1:J9"];
    for (game, ground) in [GameId::Chronicles, GameId::Ashfall].into_iter().cartesian_product(grounds) {
        let script = format!(
            "add Ana\nadd Bo\nadd Rat npc count=2\nmap new 20 9\n{ground}\nput Ana Bo B2\nput rat1 rat2 S2"
        );
        let report = TestCampaign::after(game, &script).said("forecast runs=2");
        // Only a fight that has ended has a length.
        assert_eq!(report.contains("Minutes"), ground != grounds[2], "{game}, {ground}: {report}");
    }
}

#[test]
fn bots_climb_a_cliff_to_fight() {
    for (game, height) in [(GameId::Chronicles, 4), (GameId::Ashfall, 25)] {
        let script =
            format!("add Ana\nadd Rat npc\nmap new 6 3\npaint height {height} D1:F3\nput Ana C2\nput Rat D2");
        let report = TestCampaign::after(game, &script).said("forecast runs=10");
        assert!(!report.to_lowercase().contains("stalemate"), "{game}: {report}");
    }
}
