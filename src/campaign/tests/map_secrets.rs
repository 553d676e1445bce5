//! What the players' map keeps from them: changes out of their sight, and the hidden.

use super::map::players_map;
use crate::campaign::testing::TestCampaign;
use crate::engine::Audience;
use crate::games::GameId;

/// Ana has seen the east room, and is now shut out of it.
fn shut_out() -> TestCampaign {
    let script = "add Ana\nadd Rat npc\nmap new 12 5\npaint wall E1:E5\npaint open-door E3\npaint door H3
        paint door J2:north\nfeature add trap G5 hidden=no spikes\nput Ana K3\nput Ana F3\nput Ana B3\ndoor shut E3";
    TestCampaign::after(GameId::Ashfall, script)
}

#[test]
fn what_changes_out_of_sight_is_drawn_as_it_was_last_seen() {
    let changes = [
        "door open H3",
        "door open J2:north",
        "paint wall G1:G2",
        "paint window G2:west",
        "paint height 10 G2",
        "feature add light G2",
        "feature remove G5",
    ];
    for change in changes {
        let mut campaign = shut_out();
        let before = players_map(&campaign);
        campaign.play(change);
        assert_eq!(players_map(&campaign), before, "{change}");
        campaign.play("put Ana F3\nput Ana J3");
        let mut unchanged = shut_out();
        unchanged.play("put Ana F3\nput Ana J3");
        assert_ne!(players_map(&campaign), players_map(&unchanged), "{change}");
    }
}

#[test]
fn what_is_seen_again_stays_known_and_undo_brings_back_the_memory() {
    let mut campaign = shut_out();
    let mut door_after = |lines: &str| {
        campaign.play(lines);
        players_map(&campaign).ground.terrain("H3".parse().unwrap()).name()
    };
    assert_eq!(door_after("door open H3\npaint rough H3"), "door");
    assert_eq!(door_after("map resize 10 6"), "door");
    assert_eq!(door_after("put Ana F3\nput Ana B3"), "rough");
    assert_eq!(door_after("undo\nundo"), "door");
    assert_eq!(door_after("fog reveal H3"), "rough");
    assert_eq!(door_after("undo\nfog off\nfog on"), "rough");
}

#[test]
fn a_door_on_an_edge_is_seen_from_either_side() {
    let script = "add Ana\nmap new 3 4\npaint wall A3:C3:north\npaint door B3:north\nput Ana B4\nput Ana B1
        paint water B3\npaint wall B3:north";
    let tile = players_map(&TestCampaign::after(GameId::Orcs, script)).ground.tile("B3".parse().unwrap());
    assert_eq!(tile.to_string(), ".^#");
}

#[test]
fn someone_hidden_makes_way_for_a_push() {
    let told = |lurker: &str| {
        let script = format!(
            "add Ada\nadd Guard npc\nadd Spy npc\nhide Spy\nmap new 9 3\nput Ada A2\nput Guard B2\nput Spy {lurker}
            do push at Guard by=Ada\n? Guard at = E2"
        );
        let campaign = TestCampaign::after(GameId::Chronicles, &script);
        let tokens = campaign.view().map.unwrap().tokens;
        assert!(!tokens[1].footprint.overlaps(tokens[2].footprint));
        let story = campaign.0.story(Audience::Players, None).unwrap();
        (format!("{:?}", story.passages.last()), story.view.map)
    };
    assert_eq!(told("C2"), told("I1"));
    assert_eq!(told("E2"), told("I1"));
}

#[test]
fn a_foe_in_the_fog_is_not_named_until_the_party_has_seen_it() {
    for game in [GameId::Ashfall, GameId::Chronicles, GameId::Orcs] {
        let script =
            "add Ana\nadd Lurker npc\nadd Straggler npc\nmap new 12 5\npaint wall E1:E5\npaint door E3
            put Ana B3\nput Lurker H3\nfight";
        let mut campaign = TestCampaign::after(game, script);
        let mut named_after = |lines: &str| {
            campaign.play(lines);
            let story = format!("{:?}", campaign.0.story(Audience::Players, None).unwrap());
            ["Ana", "Lurker", "Straggler"].map(|name| story.contains(name))
        };
        assert_eq!(named_after("next"), [true, false, false], "{game:?}");
        assert_eq!(named_after("door open E3"), [true, true, false], "{game:?}");
        assert_eq!(named_after("door shut E3"), [true, true, false], "{game:?}");
        assert_eq!(named_after("undo\nundo"), [true, false, false], "{game:?}");
        assert_eq!(named_after("fog off"), [true, true, true], "{game:?}");
    }
}
