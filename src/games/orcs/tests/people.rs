//! Creation, checks, rank and recovery.

use super::{after, assert_has, assert_near, assert_rule, enter};

#[test]
fn the_odds_reproduce_the_table_of_ratings() {
    // Whole percentages for levels 1 to 8, where 100 also stands for "over 99".
    let campaign = [
        ("routine", 0, [100, 100, 100, 100, 100, 100, 100, 100]),
        ("easy", 2, [75, 89, 94, 96, 97, 99, 100, 100]),
        ("medium", 6, [0, 0, 44, 64, 75, 91, 96, 100]),
        ("hard", 8, [0, 0, 0, 36, 56, 84, 93, 99]),
        ("very-hard", 10, [0, 0, 0, 0, 31, 75, 89, 99]),
        ("legendary", 15, [0, 0, 0, 0, 0, 44, 75, 98]),
        ("godlike", 30, [0, 0, 0, 0, 0, 0, 0, 91]),
    ];
    let game = after("add Gorm brawn=1");
    for (word, rating, row) in campaign {
        for (buff, (percent, sides)) in row.into_iter().zip([4, 6, 8, 10, 12, 20, 30, 100]).enumerate() {
            let chance = game.chance(&format!("check Gorm brawn vs {word} buff={buff}"), "success");
            assert_eq!((chance * 100.0).round(), f64::from(percent), "{word} on d{sides}");
            assert_near(chance, 1.0 - (f64::from(rating.min(sides)) / f64::from(sides)).powi(2));
        }
    }
}

#[test]
fn r01_a_tie_fails_unless_the_switch_says_otherwise() {
    let mut campaign =
        after("add Gorm brawn=1\ncheck Gorm craft vs 6 @ 6 6\n? outcome = failure\nrule ties succeed");
    campaign.play("check Gorm craft vs 6 @ 6 6\n? outcome = success");
    let bracketed = [(2, 1, 94), (2, 2, 97), (6, 2, 31), (6, 3, 61), (6, 4, 75), (6, 5, 83), (8, 3, 23)];
    let more = [(8, 4, 51), (8, 5, 66), (10, 4, 19), (10, 5, 44), (30, 7, 7)];
    for (rating, level, percent) in bracketed.into_iter().chain(more) {
        let chance = campaign.chance(&format!("check Gorm brawn vs {rating} buff={}", level - 1), "success");
        assert_eq!((chance * 100.0).round(), f64::from(percent), "{rating} at level {level}");
    }
    // The book is explicit about armour, so the switch leaves it alone.
    campaign.play("add Foe npc\nattack Foe @ 3 3 3 3\n? Foe hp = 3");
}

#[test]
fn r02_impossible_rolls_are_warned_of_and_enforced() {
    let mut campaign = after("add Foe npc");
    let told = campaign.said("add Dim senses=2 craft=2");
    assert_has(&told, "Senses 2 can never shoot a normal target");
    assert_has(&told, "Craft 2 can never unjam a rifle, unjam a blunderbuss or set an explosive");
    assert_has(campaign.said("equip Dim rifle"), "Craft 2 can never unjam a rifle\n");
    assert!(campaign.odds("attack Foe").is_hopeless());
    assert_has(campaign.said("attack Foe @ 6 6"), "cannot beat 6 on a d6");
    assert!(!campaign.said("add Keen senses=3 craft=4").contains("never"));
}

#[test]
fn r03_the_higher_die_is_kept() {
    let mut campaign = after("add Gorm brawn=4");
    assert_eq!(campaign.said("check Gorm brawn vs 6 @ 3 8"), "Gorm: Brawn d10 [(3) 8] vs 6: success\n");
    campaign
        .play("? total = 8\ncheck Gorm brawn vs 6 @ 5 5\n? outcome = failure\n! check Gorm brawn vs tricky # must be 0 to 100");
}

#[test]
fn r04_there_are_five_subraces_and_the_gm_has_three_more_peoples() {
    let mut campaign = after("");
    for subrace in ["mountain", "gray", "ogrillon", "ondon", "goblin"] {
        campaign.play(&format!("add {subrace} subrace={subrace}\n? {subrace} subrace = {subrace}"));
    }
    for people in ["human", "elf", "demon"] {
        assert_rule(&mut campaign, &format!("add {people} subrace={people}"), "Players are orcs");
        campaign.play(&format!("add {people} npc subrace={people}"));
    }
}

#[test]
fn r05_perks_are_tags_and_may_be_custom() {
    let mut campaign = after("add Gorc subrace=gray\nadd Org subrace=ogrillon\nperk Gorc Rides a dire wolf");
    assert_has(campaign.said("sheet Gorc"), "Sees well in the dark; Rides a dire wolf");
    campaign
        .play("? Org brawn-now = 3\n! perk Gorc rides a dire wolf # has that perk already\nerase Gorc Rides");
    assert!(!campaign.said("sheet Gorc").contains("wolf"));
}

#[test]
fn r06_the_range_refuses_and_the_budget_warns() {
    let mut campaign = after("! add A brawn=0 # must be 1 to 5\n! force add A brawn=6 # must be 1 to 5");
    assert!(!campaign.said("add A").contains("budget"));
    assert_has(campaign.said("add B brawn=4"), "has 16 points");
    assert_has(campaign.said("add C subrace=ondon arcane=2"), "has 17 points");
}

#[test]
fn r07_the_attributes_go_by_their_listed_names() {
    after(
        "add A\ncheck A agility vs 2\ncheck A senses vs 2\n! check A dexterity vs 2 # attribute must be\n! check A perception vs 2 # attribute must be",
    );
}

#[test]
fn r09_buffs_reach_level_8_and_give_no_hp() {
    let mut campaign = after(
        "add A brawn=5\nbuff A brawn 1\n? A max-hp = 10\ncheck A brawn vs 15 @ 20 1\n! check A brawn vs 15 @ 21 1 # A d20 has no 21",
    );
    campaign
        .play("buff A brawn 7\n? A brawn-now = 8\ncheck A brawn vs godlike @ 100 1\nrest\n? A brawn-now = 5");
    campaign.play("buff A craft -7\n? A craft-now = 1\n! buff A arcane 1 # has no Arcane");
}

#[test]
fn r22_of_the_orcs_only_the_ondon_have_arcane() {
    let mut campaign = after(
        "add Hex subrace=ondon\n? Hex arcane = 3\nadd Mage npc subrace=elf arcane=4\nadd A\n? A arcane = none",
    );
    assert_rule(&mut campaign, "add Snik npc subrace=goblin arcane=2", "only the Ondon");
    assert_rule(&mut campaign, "add Dull subrace=ondon arcane=none", "has Arcane");
    campaign.play("add Dull npc subrace=ondon arcane=none\n! force cast Mage by=A # A has no Arcane\n! check A arcane vs 2 # A has no Arcane");
}

#[test]
fn r24_others_die_at_0_and_players_check_spirit() {
    let mut campaign = after(
        "add A brawn=2\nadd Foe npc brawn=2\n? A hp = 4\n? Foe hp = 2\n! survive A # Nobody is dying\ndamage A Foe 9",
    );
    campaign.play("? A hp = 0\n? A status = dying\n? Foe status = dead");
    assert_rule(&mut campaign, "survive Foe", "Only players' orcs");
    assert_eq!(enter(&campaign), "survive ...");
    campaign.play("survive A @ 2 2\n? A status = dead\n! survive A # Nobody is dying\n! heal A 1 # past healing\n! wake A # Nobody is down\n! rest A # past resting");
}

#[test]
fn r25_each_spirit_check_is_a_rung_harder_for_life() {
    let mut campaign = after("add A spirit=5");
    for rating in [2, 6, 8, 10, 15, 30, 30] {
        campaign.play(&format!("buff A spirit 3\ndamage A 9\n? A survival = {rating}"));
        campaign
            .play(&format!("survive A @ {rating} 1\n? A status = dead\nundo\nsurvive A @ {} 1", rating + 1));
        campaign.play("? A status = down\nwake A\n? A hp = 1\n? A status = up\nrest");
    }
    campaign.play(
        "add Meek spirit=2\ndamage Meek 9\nsurvive Meek @ 3 1\nwake Meek scar=\"One tusk\"\ndamage Meek 1",
    );
    assert!(campaign.odds("survive Meek").is_hopeless());
    assert_has(campaign.said("sheet Meek"), "Scars  One tusk");
}

#[test]
fn r32_a_safe_rest_restores_all_hp() {
    let mut campaign = after(
        "add A\nadd B\ndamage A 4\nset A bleeding yes\ndamage B 6\n! rest # must pass the Spirit check\nsurvive B @ 8 8\nfight A",
    );
    assert_rule(&mut campaign, "rest", "during a fight");
    campaign.play("end\nrest\n? A hp = 6\n? A bleeding = no\n? B hp = 6\n? day = 2");
    assert_has(campaign.said("sheet B"), "Scars");
}

#[test]
fn r34_an_ash_name_is_four_letters_of_an_ancestor() {
    let mut campaign = after("add Zugorim ashes=Dushnamub\n? Zugorim ash-name = Dush");
    assert_has(campaign.said("sheet Zugorim"), "Zugorim'Dush");
    campaign.play("add Shura\nbaptise Shura Zugorim'Dush\n? Shura ash-name = Zugo\nset Shura ash-name Dul");
    assert_has(campaign.said("sheet Shura"), "Shura'Dul");
    // The first ancestor in the table is Brakhul.
    campaign.play("add Whelp ashes=roll @ 1\n? Whelp ash-name = Brak");
}

#[test]
fn a_contest_goes_to_the_higher_die_and_a_tie_to_the_second() {
    let mut campaign = after("add A brawn=1\nadd B brawn=1 agility=2");
    // The higher of 2d4 is 1 to 4 in 1, 3, 5 and 7 ways of 16, so 84 of 256 are ties.
    assert_near(campaign.chance("contest A brawn B", "win"), 86.0 / 256.0);
    campaign.play("contest A brawn B @ 4 1 4 1\n? outcome = failure\ncontest A brawn B agility @ 4 1 3 3");
    campaign.play(
        "? outcome = success\ncontest A brawn B agility @ 4 1 6 3\n? outcome = failure\n! contest A brawn A # on both sides",
    );
}

#[test]
fn the_winner_of_a_challenge_has_a_week_of_grace() {
    let mut campaign =
        after("add Boss rank=Chief\nadd Upstart\n! challenge Boss Upstart craft # holds no rank");
    campaign
        .play("challenge Upstart Boss craft @ 8 1 7 1\n? Upstart rank = Chief\n? Boss rank = none\nwait 6");
    assert_rule(&mut campaign, "challenge Boss Upstart brawn", "grace for 1 more day");
    assert_has(campaign.said("rest"), "Upstart: can be challenged again");
    campaign.play("challenge Boss Upstart brawn @ 5 1 5 1\n? Upstart rank = Chief\n? Upstart grace = 7");
}

#[test]
fn the_sheet_is_edited_in_place_and_stays_in_agreement() {
    let mut campaign = after(
        "add A brawn=4\nset A brawn 2\n? A hp = 4\n! set A hp 5 # must be 0 to 4\nset A max-hp 9\nset A hp 9\n! set A brawn none # only Arcane can be none",
    );
    campaign.play("equip A medium-armor\nset A armor 1\n? A armor = 1\n! set A armor 5 # must be 0 to 4");
    campaign.play("equip A rifle\nset A jammed rifle\n? A jammed = rifle\nset A jammed none\n! unjam rifle # No weapon is jammed");
    campaign.play(
        "set A status down\n? A hp = 0\nset A status up\n? A hp = 1\ndrop A medium-armor\n? A armor = 0",
    );
    assert_has(campaign.said("why A max-hp"), "9 = 2 Brawn + 2 Brawn again + 5 from the GM");
}

#[test]
fn the_ready_made_orcs_keep_to_the_budget_and_can_use_their_gear() {
    use crate::engine::Game;
    for hero in &super::super::Orcs::commands().ready_made.heroes {
        let mut campaign = after("");
        assert!(!campaign.said(&format!("add A {}", hero.add)).contains("budget"), "{hero:?}");
        assert!(
            hero.then.iter().all(|line| !campaign.said(&line.replace('$', "A")).contains("never")),
            "{hero:?}"
        );
    }
}

#[test]
fn a_number_before_a_foe_brings_that_many() {
    let script = "foe \"3 soldiers\"\n ? soldier3 sword = 1\n foe \"2 Boar\"\n ? boar2 npc = yes\n ! get boar3 npc # No one is called";
    crate::campaign::testing::TestCampaign::after(crate::games::GameId::Orcs, script);
}
