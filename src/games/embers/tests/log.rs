//! What the players read, and what the recap keeps.

use super::{in_a_fight, overheard, with_ash};

#[test]
fn a_foes_dc_and_hits_left_are_for_the_gm() {
    let line = "attack Ghoul @ 6 6 2";
    let said = in_a_fight("").said(line);
    assert!(said.contains("2 strength + 1 brawl vs 6") && said.contains("takes 1 hit · 3 → 2"), "{said}");
    let expected =
        "Ash: attacks Ghoul\nAsh: 2 strength + 1 brawl\nAsh: [6* 6* 2] = 2: success\nGhoul: takes 1 hit\n";
    assert_eq!(overheard(&mut in_a_fight(""), line), expected);
}

#[test]
fn the_dc_of_a_check_and_a_scrappers_wounds_are_open() {
    let mut campaign = with_ash("");
    assert!(overheard(&mut campaign, "check Ash stamina vs 7").contains("2 stamina vs 7"));
    assert!(overheard(&mut campaign, "hurt Ash stamina").contains("stamina 2 → 1"));
}

#[test]
fn an_attack_that_reveals_a_foe_is_rolled_in_the_open() {
    let open = overheard(&mut in_a_fight(""), "attack Ghoul");
    let revealing = overheard(&mut in_a_fight("hide Ghoul"), "attack Ghoul");
    assert_eq!(revealing, format!("Ghoul: is revealed\n{open}"));
}

#[test]
fn what_concerns_someone_hidden_leaves_no_trace() {
    let mut campaign = with_ash("moon up\nadd Hush stamina=2 hidden\nhurt Hush stamina\ngive Ash medkit");
    for line in ["prowl hidden", "use Ash medkit on=Hush", "scrap Hush rope", "award Hush 3"] {
        assert_eq!(overheard(&mut campaign, line), "", "{line}");
    }
    assert_eq!(overheard(&mut campaign, "moon down"), "The moon sets, and the dark is safe again\n");
}

#[test]
fn the_recap_holds_finds_kills_deaths_and_xp_and_no_bookkeeping() {
    let recap = in_a_fight(
        "add Bo
         build Bo wits
         invent Maul
         area 2 Clinic
         scrap Ash medkit @ 7 7 2
         moon up
         attack Ghoul by=Ash @ 6 6 6
         attack Ghoul by=Ash @ 6 6 2
         hurt Bo stamina
         award 8
         buy Ash survival",
    )
    .said("recap");
    let kept =
        ["reaches Clinic", "finds medkit", "moon rises", "is slain", "dies", "earns 8 XP", "survival 3 → 4"];
    for part in kept {
        assert!(recap.contains(part), "{part}: {recap}");
    }
    for part in ["to spend", "left for stats", "catalogue", "pays 2"] {
        assert!(!recap.contains(part), "{part}: {recap}");
    }
}

#[test]
fn a_kill_that_a_debt_takes_back_is_corrected_in_the_recap() {
    let mut campaign = in_a_fight("set Ghoul hits 1\nset Ash debt 2\nattack Ghoul @ 6 6 2\ncollect Ash");
    assert!(campaign.said("recap").contains("is not dead after all"));
}
