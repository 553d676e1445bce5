//! Generated maps, starting places, and the scenes that use them.

use crate::campaign::testing::TestCampaign;
use crate::games::GameId;

/// Two Bandits wait in the cellar, which the scene Ambush starts on. Play is on another map.
const PREPARED: &str = "add Ana\nadd Bo\nfoe Bandit count=2\nmap new 9 5 Cellar\nput Ana A1\nput Bo A3\n\
                        put \"Bandit 1\" H1\nput \"Bandit 2\" H5\nscene add Ambush fight\nmap mark Ambush\n\
                        put Ana E5\nput \"Bandit 2\" E1\nmap new 4 4 Yard";

fn prepared() -> TestCampaign {
    TestCampaign::after(GameId::Orcs, PREPARED)
}

#[test]
fn a_scene_that_the_gm_prepares_brings_its_map_and_places_as_one_step() {
    prepared().play(
        "scene start Ambush\n? map = Cellar\n? Ana at = A1\n? Bo at = A3\n? Bandit1 at = H1\n? Bandit2 at = H5\n\
         undo\n? map = Yard",
    );
}

#[test]
fn the_map_starts_after_a_scenes_arrivals_and_only_once() {
    let mut campaign = prepared();
    campaign.play("scene add Raid foe Bandit\nscene add Raid fight\nput Ana B2\nmap mark Raid");
    campaign.play("map switch Cellar\nmap mark Raid");
    let listed = campaign.said("scene list");
    assert!(listed.ends_with(":foe Bandit\n:map start Cellar\n:fight"), "{listed}");
}

#[test]
fn a_scene_follows_its_maps_rename_and_says_when_it_has_gone() {
    let mut campaign = prepared();
    campaign.play("map rename Cellars\nmap switch Cellar\nmap rename \"Wine vault\"\nmap switch Cellars");
    campaign.play("scene start Ambush\n? map = Wine vault\nundo");
    campaign.play("map rename \"Wine vaults\"\nmap remove \"Wine vault\"");
    campaign.play("! scene start Ambush # The map Wine vault has been removed\nundo\nscene start Ambush");
}

#[test]
fn a_starting_place_follows_a_rename() {
    let boss = "add Boss npc\nmap switch Cellar\nput Boss I3\nmap mark\nput Boss B2\nput Bandit2 B4\n";
    let mut campaign = prepared();
    campaign.play(&format!("{boss}set Boss name Queen\nset Bandit2 name Snag\nadd Boss npc\nmap start"));
    campaign
        .play("? Queen at = I3\n? Bandit1 at = H1\n? Snag at = E1\n! get Boss distance.Ana # not on the map");
}

#[test]
fn more_people_than_places_gather_round_the_last() {
    prepared().play("add Cy\nmap start Cellar\n? Bo at = A3\n? Cy distance.Bo = 5");
}

#[test]
fn starting_and_marking_say_what_is_missing() {
    TestCampaign::after(GameId::Orcs, "add Ana").play(
        "! map start # no map yet\nmap new 3 3\n! map start # no starting places\n! map mark # Nobody is on",
    );
}

#[test]
fn a_generated_map_is_ready_for_a_fight_and_its_seed_makes_it_again() {
    for kind in ["ruin", "cave", "wilderness"] {
        let mut campaign = TestCampaign::after(GameId::Orcs, "add Ana\nadd Bo\nfoe Bandit count=3");
        let told = campaign.said(&format!("map generate {kind}"));
        let seed = told.rsplit("seed ").next().unwrap().trim_end_matches('.');
        let ground = |campaign: &TestCampaign| campaign.view().map.unwrap().ground;
        let first = ground(&campaign);
        campaign.play(&format!("map generate {kind} 40 24 seed={seed}\nmap start"));
        assert_eq!(ground(&campaign), first);
        assert_eq!(campaign.view().map.unwrap().tokens.len(), 5);
    }
    TestCampaign::after(GameId::Orcs, "")
        .play("! map generate cave 257 9 # 256\n! map generate swamp # wilderness");
}

#[test]
fn a_marked_place_keeps_the_way_that_someone_faces() {
    TestCampaign::after(
        GameId::Chronicles,
        "add Ada\nadd Guard npc\nmap new 9 3\nput Ada A2\nput Guard G2 facing=east",
    )
    .play("map mark\nput Guard B1 facing=north\nmap start\n? Guard at = G2\n? Guard facing = east");
}

#[test]
fn with_no_way_given_people_start_facing_the_nearest_enemy() {
    // The map is all trail. The party starts at its west end, and the foes at its east.
    TestCampaign::after(
        GameId::Chronicles,
        "add Ada\nadd Guard npc\nmap generate wilderness 3 1 seed=1\nmap start",
    )
    .play("? Ada facing = east\n? Guard facing = west");
}
