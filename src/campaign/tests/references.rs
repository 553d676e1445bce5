//! What is kept for later goes on meaning the same character.

use crate::campaign::testing::TestCampaign;
use crate::games::GameId;

const GORMS: &str = "add Gorm\nadd Gormak\nset Gorm hp 5\nset Gormak hp 5\nscene add Trap damage Gorm 2";

#[test]
fn a_scene_follows_a_rename_and_its_undo() {
    let mut campaign = TestCampaign::after(GameId::Orcs, GORMS);
    campaign.play("set Gorm name \"Old Bok\"\nscene start Trap\n? \"Old Bok\" hp = 3\n? Gormak hp = 5");
    campaign.play("undo\nundo\nscene start Trap\n? Gorm hp = 3\n? Gormak hp = 5");
}

#[test]
fn a_name_that_another_takes_over_is_not_followed() {
    TestCampaign::after(GameId::Orcs, GORMS)
        .play("set Gorm name Bok\nset Gormak name Gorm\nscene start Trap\n? Bok hp = 3\n? Gorm hp = 5");
}

#[test]
fn names_in_options_and_in_lines_within_lines_follow_too() {
    let script =
        "add Ana\nadd Bo\nscene add One scene add Two check Ana perception vs 10 aid=Bo\nset Bo name Cy";
    let listed = TestCampaign::after(GameId::Ashfall, script).said("scene list");
    assert!(listed.contains("aid=Cy") && !listed.contains("Bo"), "{listed}");
}

#[test]
fn a_scene_says_so_when_its_character_has_gone() {
    let mut campaign = TestCampaign::after(GameId::Orcs, GORMS);
    campaign.play("remove Gorm\n! scene start Trap # Gorm has left the campaign\n? Gormak hp = 5");
    campaign.play("add Gorm\nset Gorm hp 5\nscene start Trap\n? Gorm hp = 3");
}

#[test]
fn a_scene_that_brings_in_its_own_foe_does_not_follow_the_last_one() {
    let script =
        "scene add Gate foe Militia\nscene add Gate damage Militia 1\nscene start Gate\nset Militia name Tom";
    assert!(!TestCampaign::after(GameId::Orcs, script).said("scene list").contains("Tom"));
}

#[test]
fn a_name_follows_wherever_it_means_the_character_and_nowhere_else() {
    let scene =
        ["set turn Gorm", "discover Gorm A ford", "discover Go A well", "set Ana player Gorm", "note Gorm"];
    let script = scene.map(|line| format!("scene add One {line}\n")).concat();
    let mut campaign = TestCampaign::after(GameId::Chronicles, "add Gorm player=Kim\nadd Ana player=Go");
    campaign.play(&format!("{script}set Gorm name Bok"));
    let expected =
        ":set turn Bok\n:discover Bok A ford\n:discover Go A well\n:set Ana player Gorm\n:note Gorm";
    assert!(campaign.said("scene list").ends_with(expected), "{}", campaign.said("scene list"));
}

#[test]
fn a_training_project_is_called_after_its_trainee() {
    let script = "add Vex\nproject Vex train stealth days=5 cost=0\nset Vex name Nix";
    let told = TestCampaign::after(GameId::Ashfall, script).said("downtime 2");
    assert!(told.contains("Nix's stealth: 2 of 5 days"), "{told}");
}

#[test]
fn a_scene_says_so_when_a_page_a_clock_or_another_scene_has_gone() {
    let cases = [
        (
            "journal write Mill\njournal write Miller",
            "journal erase Mill",
            "journal erase Mill",
            "The page Mill",
        ),
        ("clock start Al 4\nclock start Alarm 4", "clock tick al", "clock stop Al", "The clock Al"),
        ("scene edit A\nscene edit Ab", "scene start A", "scene remove A", "The scene A"),
        ("name-roll Ax 1d6\nname-roll Axe 1d8", "forget-roll Ax", "forget-roll Ax", "The roll Ax"),
    ];
    for (made, prepared, removal, gone) in cases {
        let mut campaign =
            TestCampaign::after(GameId::Orcs, &format!("{made}\nscene add One {prepared}\n{removal}"));
        campaign.play(&format!("! scene start One # {gone} has been removed\nundo\nscene start One"));
    }
}

#[test]
fn a_scene_that_starts_again_means_the_foes_that_it_has_just_brought_in() {
    let lines = ["add Rat npc max-hp=9 count=2", "damage Rat2 1", "foe Bat name=Boss", "set Boss level 7"];
    let script = lines.map(|line| format!("scene add One {line}\n")).concat() + "*2 scene start One";
    TestCampaign::after(GameId::Chronicles, &script)
        .play("? Rat2 hp = 8\n? Rat3 hp = 9\n? Rat4 hp = 8\n? Boss1 level = 7");
}
