use super::{in_a_fight, with_ash};
use crate::engine::Stop;

#[test]
fn scrapping_gives_danger_nothing_a_poor_find_the_thing_or_extra() {
    assert!(with_ash("").said("scrap Ash rope @ 1 2 2").contains("danger"));
    for (faces, rags, rope) in
        [("1 2 2", 0, 0), ("2 2 2", 0, 0), ("6 2 2", 1, 0), ("6 6 2", 0, 1), ("6 6 6", 0, 2)]
    {
        with_ash(&format!("scrap Ash rope @ {faces}\n? Ash rags = {rags}\n? Ash rope = {rope}"));
    }
}

#[test]
fn the_areas_tier_sets_what_is_there_and_how_hard_it_is() {
    let mut campaign = with_ash("! area 4 # must be 1 to 3");
    assert!(
        matches!(campaign.refusal("scrap Ash medkit"), Stop::Rule(why) if why.contains("needs an `area`"))
    );
    campaign.play("area 2 Clinic\n? area = Clinic\nscrap Ash medkit @ 7 6 6\n? Ash candle = 1");
    campaign.play("area 3\nluck Ash success\n? Ash candle = 0\n? Ash medkit = 1");
}

#[test]
fn a_player_may_seek_anything() {
    with_ash("add Bo\nscrap Ash \"music box\" @ 6 6 2\n? Ash \"music box\" = 1\ngive Bo music");
}

#[test]
fn a_find_that_is_used_up_cannot_be_taken_back() {
    let mut campaign = with_ash("set Ash debt 2\nscrap Ash candle @ 6 6 2\nuse Ash candle");
    assert!(campaign.said("collect Ash").contains("no candle left"));
}

#[test]
fn only_the_tool_in_hand_adds_dice_and_only_to_its_skill() {
    with_ash(
        "give Ash lantern
         ? Ash scrap-pool = 3
         equip Ash lantern
         ? Ash lantern = 1
         ? Ash scrap-pool = 4
         ? Ash attack-pool = 3
         drop Ash lantern
         ? Ash in-hand = none
         invent Maul skill=melee dice=3
         ! invent maul # called Maul already
         equip Ash maul
         ? Ash attack-pool = 5
         equip Ash none
         ? Ash attack-pool = 3",
    );
}

#[test]
fn medicine_mends_and_is_not_wasted_on_the_unhurt() {
    with_ash(
        "add Bo
         give Bo medkit
         ! use Bo medkit # no wound to mend
         hurt Ash strength
         hurt Ash stamina
         use Bo medkit on=Ash
         ? Ash survivable = 3
         ? Bo medkit = 0
         ! use Bo candle # carries no candle",
    );
}

#[test]
fn a_safe_rest_gives_back_one_point_up_to_the_maximum() {
    with_ash(
        "hurt Ash strength
         hurt Ash stamina
         give Ash ration
         rest stat=strength
         ? Ash strength = 2
         ? Ash stamina = 1
         ? Ash ration = 0
         *2 rest
         ? Ash stamina = 2",
    );
    with_ash(
        "rule hunger yes\nhurt Ash stamina\nrest\n? Ash stamina = 1\ngive Ash ration\nrest\n? Ash stamina = 2",
    );
}

#[test]
fn no_rest_is_safe_under_the_moon_or_near_a_foe_without_shelter() {
    with_ash("moon up\n! rest # the moon is up\nrest sheltered");
    in_a_fight("! rest # Ghoul is about\ndamage Ghoul 3\nrest");
}

#[test]
fn horrors_come_with_the_moonlight() {
    let mut campaign = with_ash(
        "foe Stiltwalker\n! attack Stiltwalker # only under the moon\n! prowl # only under the moon\n! moon down # down already",
    );
    assert!(campaign.said("moon").contains("Stiltwalker: comes out"));
    campaign.play("? moon = up\n? night = 1\nattack Stiltwalker @ 7 7 2");
    assert!(campaign.said("prowl").contains("appears"));
    assert!(campaign.said("moon down").contains("Stiltwalker: withdraws"));
    campaign.play("rest\n? Stiltwalker hits = 3");
}

#[test]
fn current_and_maximum_stats_can_each_be_set() {
    with_ash(
        "set Ash stamina 4
         ? Ash max-stamina = 4
         set Ash stamina 2
         set Ash max-stamina 5
         ? Ash stamina = 3
         set Ash max-stamina 1
         ? Ash stamina = 1
         ! set Ash stamina 6 # must be 0 to 5",
    );
}
