//! Potential, spices, rituals and summons.

use super::{after, assert_has, assert_rule};
use crate::campaign::testing::TestCampaign;

fn wizards(script: &str) -> TestCampaign {
    let mut campaign = after(
        "add Ada spellcasting=3 summoning=2 max-hp=500\n add Bram npc spellcasting=3 max-hp=500
         equip Ada gambeson\n equip Bram gambeson\n learn Ada fireball ember last-rites cinder-imp
         learn Bram fireball\n potential fire 4",
    );
    campaign.play(script);
    campaign
}

#[test]
fn r2_30_the_wizards_duel_runs_4_2_3_1_2_3() {
    let mut campaign = wizards(
        "give Ada chili-powder\n give Ada chili-sugar\n fight\n cast fireball at Bram
         ? potential.fire = 2\n ? Ada ap = 0
         next\n ? potential.fire = 3
         cast fireball at Ada\n ? potential.fire = 1
         next\n ? potential.fire = 2",
    );
    assert_rule(&mut campaign, "cast fireball at Bram", "finds 2. spice=chili-sugar would do");
    assert_has(campaign.said("cast fireball at Bram spice=chili-sugar"), "lifts Fire 2 → 3");
    campaign.play("? potential.fire = 1\n ? Ada chili-sugar = 0");
}

#[test]
fn r2_30_a_spell_must_be_known_and_within_the_casters_level() {
    let mut campaign = wizards("cast ember at Bram\n set Ada spellcasting 2");
    assert_rule(&mut campaign, "cast fireball at Bram", "needs spellcasting 3");
    assert_rule(&mut campaign, "cast ignite at Bram", "does not know");
}

#[test]
fn r2_31_each_school_regrows_once_in_each_teams_turn_up_to_its_natural_level() {
    wizards(
        "add Cy\n potential death 1\n fight\n set potential.fire 0\n set potential.death 0\n next
         ? potential.fire = 0
         next\n ? potential.fire = 1
         next\n ? potential.fire = 2\n ? potential.death = 1\n ? potential.water = 0",
    );
}

#[test]
fn r2_32_a_spice_lifts_one_cast_and_never_the_shared_pool() {
    let mut campaign = wizards(
        "potential fire 0\n give Ada chili-sugar 2\n give Ada mint-sugar
         cast ember at Bram spice=chili-sugar\n ? potential.fire = 0
         ! cast ember at Bram spice=mint-sugar # no powder, oil or sugar of the Fire school",
    );
    assert_rule(&mut campaign, "cast fireball at Bram spice=chili-sugar", "finds 2");
}

#[test]
fn r2_33_a_plant_gives_2_powder_1_oil_or_2_seeds_and_2_oil_a_sugar() {
    let mut campaign = wizards(
        "give Ada mint-plant 4\n craft Ada mint-powder\n ? Ada mint-powder = 2
         craft Ada mint-oil 2\n ? Ada mint-oil = 2
         craft Ada mint-sugar\n ? Ada mint-sugar = 1\n ? Ada mint-oil = 0
         craft Ada mint-seeds\n ? Ada mint-seeds = 2
         ! craft Ada mint-oil # takes 1 mint-plant, and Ada has 0",
    );
    assert_rule(&mut campaign, "craft Ada mint-plant", "Water Potential");
    campaign.play("potential water 1\n craft Ada mint-plant\n ? Ada mint-plant = 1");
}

#[test]
fn r2_34_lighting_a_fire_raises_the_natural_level() {
    wizards(
        "potential fire 0\n fight\n ! cast ember at Bram # needs Fire 1, and finds 0
         potential fire 1\n cast ember at Bram
         ? potential.fire = 0
         next\n ? potential.fire = 1",
    );
}

#[test]
fn r2_35_a_summons_takes_1_ap_a_turn_and_fades_without_direction() {
    let mut campaign = wizards(
        "fight\n summon cinder-imp\n ? potential.fire = 2
         next\n ? turn = Cinder imp 1
         attack Bram @ 6\n ? Bram hp = 494
         pass\n pass\n control Cinder\n ? Ada ap = 3",
    );
    assert_rule(&mut campaign, "control Cinder", "already");
    campaign.play("*6 pass\n ? Cinder hp = 6\n pass");
    assert_has(campaign.said("pass"), "fades away");
    campaign.play("! get Cinder hp # No one is called\n set Ada class soldier");
    assert_rule(&mut campaign, "summon cinder-imp", "Soldier");
}

#[test]
fn a_ritual_takes_its_potential_with_its_last_ap() {
    wizards(
        "potential death 3\n fight\n cast last-rites at Bram\n ? Ada owed = 5
         next\n next\n continue\n ? potential.death = 3
         next\n next\n continue @ 1 2 3 4 5\n ? potential.death = 0\n ? Bram hp = 485
         ? Ada ap = 3",
    );
}

#[test]
fn an_area_spell_rolls_once_for_all_its_targets() {
    let mut campaign = wizards(
        "add Cy npc magic-reduction=2\n cast fireball Cy at Bram @ 1 1 1\n ? Bram hp = 495
         ? Cy hp = 22",
    );
    assert_rule(&mut campaign, "cast ember Cy at Bram", "single target");
}

#[test]
fn the_gm_can_make_spells_and_spices() {
    wizards(
        "new spell Hail water level=2 damage=1d4 leaves=Cold
         new item brine school=water adds=2 up-to=5\n learn Ada hail\n give Ada brine
         cast hail at Bram spice=brine @ 3\n ? Bram hp = 497\n ? Bram conditions = Cold
         ! new spell Odd fire damage=1d4 drains=3 # Give one of damage=",
    );
}

#[test]
fn reversing_the_places_potential_takes_the_present_level_down_with_it() {
    after("potential fire 4\n note Embers.\n reverse 1\n ? potential.fire = 0");
}
