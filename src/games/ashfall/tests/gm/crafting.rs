use super::{assert_chance, assert_holds, assert_says, party};

#[test]
fn the_margin_decides_what_is_made() {
    let mut campaign = party("give Ana toolkit");
    let bonus: i32 = campaign.said("get Ana technology").parse().unwrap();
    let line = |margin: i32| format!("craft Ana machete bonus=5 @ {}", 13 + margin - bonus - 5);
    // Tier 2: DC 13, 4 hours, 25 credits.
    campaign.play(&format!("{}\n? time = 12:00\n? Ana credits = 975", line(0)));
    campaign.play(&format!(
        "{}\n? time = 14:00\n{}\n! craft Ana machete # 3 times a week",
        line(5),
        line(10)
    ));
    assert_holds(&mut campaign, "Ana", &[("machete", 2), ("balanced-machete", 1)]);
}

#[test]
fn a_setback_saves_half_and_makes_the_next_try_harder() {
    let mut campaign = party("give Ana salvage 2");
    // DC 13 at +2.
    let line = "craft Ana machete materials at=workshop";
    assert_chance(&campaign, line, "success", 0.25);
    assert_chance(&campaign, line, "fails by 5+", 0.25);
    campaign.play(&format!("{line} @ 10"));
    assert_holds(&mut campaign, "Ana", &[("machete", 0), ("salvage", 1)]);
    assert_chance(&campaign, "craft Ana machete at=workshop", "fails by 10+", 0.15);
    // The second face of the d12 is a small fire.
    campaign.play("craft Ana machete at=workshop @ 8 2 6\n? Ana hp = 54");
}

#[test]
fn training_level_tools_and_formulas_limit_it() {
    party(
        "! craft Bo machete # needs training in Technology\n! craft Ana machete # needs a toolkit or a workshop
         ! craft Ana combat-armor # can craft up to tier 2\n! craft Ana salvage # not something that is crafted
         ! craft Ana machete quality=reinforced # cannot be reinforced
         set Ana level 6\n! craft Ana plasma-grenade at=workshop # needs a Laboratory
         ! craft Ana plasma-grenade at=laboratory # needs its formula
         formula Ana buy plasma-grenade\n? Ana credits = 0\n! formula Ana buy plasma-grenade # already
         set Ana credits 250\ncraft Ana plasma-grenade at=laboratory @ 15\n? Ana credits = 0\n? day = 4",
    );
}

#[test]
fn a_medic_brews_a_stim_as_one_of_the_tier_below() {
    let mut campaign = party("");
    assert_says(&mut campaign, "craft Ana combat-stim at=workshop @ 13", "37 credits");
    campaign.play("take Ana \"Field Medic\"");
    assert_says(&mut campaign, "craft Ana combat-stim at=workshop @ 10", "vs DC 12");
    campaign.play("? Ana credits = 951\ncraft Ana adrenaline-shot at=workshop @ 11");
    assert_holds(&mut campaign, "Ana", &[("combat-stim", 2), ("adrenaline-shot", 2)]);
}

#[test]
fn a_formula_is_researched_or_reverse_engineered() {
    let mut campaign = party("give Ana tech 2\n! formula Ana reverse machete # holds no machete");
    assert_says(&mut campaign, "formula Ana research machete @ 13", "vs DC 15");
    campaign.play("? day = 3");
    assert_says(&mut campaign, "craft Ana machete at=workshop @ 10", "vs DC 12");
    // Tier 3 has DC 16, and 100 credits of materials.
    campaign.play("give Ana combat-armor\nformula Ana reverse combat-armor @ 14\n? Ana credits = 1000");
    assert_holds(&mut campaign, "Ana", &[("tech", 0), ("combat-armor", 0), ("formula-combat-armor", 1)]);
}

#[test]
fn salvaging_recovers_a_quarter_a_half_or_three_quarters() {
    party(
        "give Bo combat-armor 3\nsalvage Bo combat-armor @ 9\n? Bo credits = 25\n? time = 12:00
         salvage Bo combat-armor @ 10\n? Bo credits = 75\nsalvage Bo combat-armor @ 15\n? Bo credits = 150",
    );
}
