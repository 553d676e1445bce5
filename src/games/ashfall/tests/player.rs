//! Positions in which the right move is plain from the rules.

use super::{after, assert_says, duel};

/// At +5, and +2 for the flank, a 7 hits DV 14.
#[test]
fn someone_who_must_move_anyway_takes_the_flank() {
    let mut campaign = after(
        "add Vex might=16\nadd Ally\nadd Raider npc dv=14 max-hp=40\nequip Vex sword\nmap new 9 5\n\
         put Raider E3\nput Ally F3\nput Vex B3\nfight Vex Ally Raider",
    );
    let said = campaign.said("propose");
    assert!(said.contains("flanks Raider") && said.contains("hit 70%"), "{said}");
}

#[test]
fn a_weaker_spell_is_better_than_one_that_is_resisted() {
    let mut campaign = after(
        "add Zi\nadd Imp npc max-hp=40 resists=fire\nlearn Zi Scorch spell=0 effect=attack dice=1d10 type=fire\n\
         learn Zi Chill spell=0 effect=attack dice=1d8 type=cold\nfight Zi Imp",
    );
    assert_says(&mut campaign, "propose", "with Chill");
}

#[test]
fn the_dying_get_the_stim() {
    let mut campaign = after(
        "add Vex\nadd Kit might=16\nadd Raider npc dv=18 max-hp=40\nequip Kit sword\ngive Vex stim\ndamage Kit 12\n\
         fight Vex Kit Raider\nauto",
    );
    campaign.play("? Kit status = up");
}

#[test]
fn a_burst_is_kept_off_a_friend() {
    let script = |ally: &str| {
        format!(
            "add Zi\nadd Ally\nadd Rat npc max-hp=30\nlearn Zi Blast effect=reflex dice=4d6 burst=10 range=60 actions=3\n\
             map new 14 5\nput Zi A3\nput Rat H3\nput Ally {ally}\nfight Zi Ally Rat"
        )
    };
    assert_says(&mut after(&script("A4")), "propose", "catches Rat with Blast");
    assert!(!after(&script("H4")).said("propose").contains("Blast"));
}

#[test]
fn the_prone_get_up_first() {
    assert_says(&mut duel("condition Vex prone"), "propose", "do stand");
}

#[test]
fn an_empty_gun_is_loaded_and_fired() {
    let mut campaign = after(
        "rule book yes\nadd Ana agility=18\nequip Ana hunting-rifle\nadd Post npc dv=1 max-hp=99\nfight Ana Post\n\
         attack Post\nnext\nnext",
    );
    let said = campaign.said("auto");
    assert!(said.contains("reloads hunting-rifle") && said.contains("empties hunting-rifle"), "{said}");
}

/// Against DV 18, a third attack at -1 hits one time in ten.
#[cfg(feature = "ashfall-book")]
#[test]
fn a_hopeless_third_attack_gives_way_to_a_dodge() {
    let mut campaign = after(
        "add Vex might=16\nadd Ogre threat=5 dv=18\nequip Vex sword\nfight Vex Ogre\nattack Ogre @ 2\nattack Ogre @ 2",
    );
    assert_says(&mut campaign, "propose", "dodges");
}

/// The DC is 12, with 4 for the leader and 3 for half of the band.
#[cfg(feature = "ashfall-book")]
#[test]
fn foes_check_the_books_morale_unless_they_are_of_a_fearless_kind() {
    let first_turn = |follower: &str| {
        let script = format!(
            "add Vex max-hp=99\nfoe \"{follower}\" name=It\nfoe \"Raider Veteran\" name=Boss\nfight Vex It Boss\ndamage Boss 99\nnext"
        );
        after(&script).said("auto")
    };
    let (raider, risen) = (first_turn("Raider Grunt"), first_turn("Risen"));
    assert!(raider.contains("checks morale") && raider.contains("DC 19"), "{raider}");
    assert!(!risen.contains("morale") && risen.contains("Vex"), "{risen}");
}
