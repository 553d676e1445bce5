use super::{assert_chance, assert_holds, assert_says, party};

#[test]
fn earning_goes_by_the_total_and_grows_with_level() {
    let mut campaign = party("");
    // With +2, faces 8 to 12 make 10 to 14, and 18 to 20 make 20 to 24.
    assert_chance(&campaign, "activity Ana Earn salvage", "10 to 14", 0.25);
    assert_chance(&campaign, "activity Ana Earn salvage", "20 to 24", 0.15);
    campaign.play("activity Ana Earn salvage @ 7\nactivity Ana Earn tech @ 13\nactivity Bo Work @ 19\n? Bo credits = 40");
    assert_holds(&mut campaign, "Ana", &[("salvage", 0), ("tech", 2)]);
    campaign
        .play("set Bo level 11\nactivity Bo Work @ 10\n? Bo credits = 120\nactivity Bo Earn essence @ 15");
    assert_holds(&mut campaign, "Bo", &[("essence", 6)]);
}

#[test]
fn people_work_side_by_side_for_five_days_in_seven() {
    let mut campaign = party(
        "damage Bo 30\n*5 activity Ana Work @ 2\n? day = 6\n? mode = downtime
         activity Bo Caravan @ 2\n? day = 6\n! activity Bo Caravan # 1 time a week",
    );
    assert!(campaign.shown().contains("Bo: 4 days free"), "{}", campaign.shown());
    campaign.play("activity Ana Work @ 2\n? day = 9\n? Bo hp = 60\nundo\n? day = 6");
}

#[test]
fn capital_and_aid_help_a_check() {
    let mut campaign = party("give Ana salvage 9\ngive Bo influence 9");
    campaign.play(
        "! activity Ana Vehicle aid=Bo # not trained in Technology
         ! activity Bo Cultivate new boost=3 # at most +4
         ! activity Bo Spiritual clarity boost=1 # No capital boosts Insight
         ! activity Ana Forage temperate boost=1 # only the checks of downtime",
    );
    assert_chance(&campaign, "activity Bo Cultivate new boost=2", "success", 0.65);
    assert_chance(&campaign, "activity Bo Therapy aid=Ana", "success", 1.0 - 0.7 * 0.7);
    assert_says(&mut campaign, "activity Ana Earn salvage boost=5 @ 13", "20 to 24");
    assert_holds(&mut campaign, "Ana", &[("salvage", 7)]);
}

#[test]
fn capital_is_traded_and_sold() {
    let mut campaign = party("give Ana salvage 3\ngive Ana tech 5\nactivity Ana Trade tech @ 15");
    assert_holds(&mut campaign, "Ana", &[("salvage", 1), ("tech", 7)]);
    campaign.play(
        "activity Ana Sell tech amount=2\n? Ana credits = 1100\n! activity Ana Sell tech # needs amount=
         ! activity Ana Sell essence amount=1 # takes 1 essence, and Ana has 0
         activity Bo Fence goods amount=200 @ 15\n? Bo credits = 150",
    );
}

#[test]
fn a_skill_is_trained_or_prepared() {
    party(
        "give Bo tech 4\n! activity Bo Train self-study # Say which skill
         ! activity Ana Train self-study on=science # trained in Science already
         ! activity Bo Train # teacher or self-study
         activity Bo Train self-study on=stealth @ 15\n? Bo stealth = 2\n? day = 6
         ! activity Bo Prepare on=stealth amount=4 # at most 3
         activity Bo Prepare on=stealth amount=3\n? Bo stealth = 2\ncheck Bo stealth vs 10 for=as-prepared @ 5\n? total = 10
         check Bo stealth vs 10 for=as-prepared @ 5\n? total = 7",
    );
}

#[test]
fn a_base_grows_earns_and_needs_its_upkeep() {
    let mut campaign = party(
        "give Ana salvage 40\ngive Ana influence 9\ngive Ana tech 9\n! activity Ana Construct Workshop # needs Base
         activity Ana Establish\n? home-hp = 50\n! activity Ana Construct Forge # needs Workshop
         activity Ana Construct Workshop @ 10\n! activity Ana Construct Workshop # has that already
         activity Ana Construct Market @ 10\nactivity Ana Construct Perimeter hands=2 @ 10\n? home-hp = 100",
    );
    assert!(campaign.shown().contains("Established, 100 of 100 HP, DV 14"), "{}", campaign.shown());
    assert_holds(&mut campaign, "Ana", &[("salvage", 12)]);
    // 25 credits of upkeep. Doubled: 20 from the stall, and 30 for the workshop's 12 + 3.
    campaign.play(
        "activity Ana Promote @ 15\nactivity Ana Upkeep credits @ 12\n? Ana credits = 1075
         activity Ana \"Base Event\" usual @ 20 8 3 4\n? home-hp = 93\nactivity Ana Repair @ 11\n? home-hp = 100",
    );
    assert_says(&mut campaign, "activity Bo Upkeep capital @ 2", "Workshop stops until upkeep is paid");
    campaign.play("! craft Ana machete # needs a toolkit or a workshop");
}

#[test]
fn an_augment_is_installed_or_damaged() {
    party(
        "give Ana tech 4\n! activity Ana Install on=smart-link for=Bo # must `buy` smart-link
         give Ana toxin-filters\nactivity Ana Install on=toxin-filters @ 12 3 4\n? Ana hp = 53\n? Ana credits = 750
         activity Ana Install on=toxin-filters @ 13\n? Ana humanity = 8",
    );
}

#[test]
fn stress_is_gained_and_eased() {
    party(
        "set Bo trauma 4\nhazard Stress \"a broken oath\" Bo @ 13\n? Bo conditions = Traumatized
         rest long\n? Bo trauma = 5\nactivity Bo Seeking\n? Bo trauma = 3\n? Bo conditions = none
         rest long\n? Bo trauma = 1\n! activity Bo Seeking # needs Stress 3 to 5",
    );
}

#[test]
fn care_ends_the_condition_that_is_named() {
    party(
        "condition Bo Limp\n! activity Ana Intensive light for=Bo on=Scar # No condition of Bo's
         activity Ana Intensive light for=Bo on=Limp @ 13\n? Bo conditions = none\n? Ana credits = 950",
    );
}

#[test]
fn two_leads_help_two_checks() {
    let mut campaign = party("learn Ana Gust spell=1\ngive Ana essence 9\nactivity Ana Study minor @ 18");
    let line = "force activity Ana Develop \"level 1\"";
    campaign.play(&format!("{line} @ 12 12\n{line} @ 12 12\n{line} @ 12"));
    assert_holds(&mut campaign, "Ana", &[("essence", 7)]);
}

#[test]
fn the_psions_activities_change_their_powers() {
    party(
        "! activity Ana Psychic for=Bo # needs Psionic Disciplines
         take Ana \"Psionic Awakening\" Telekinesis Telepathy\n! activity Ana Psychic # Say who else
         add Cy\nactivity Ana Psychic for=Bo @ 13\n? Ana initiative = 3\n? Bo initiative = 3\n? Cy initiative = 2
         pass 1\ndowntime 1\n? Bo initiative = 2",
    );
}

#[test]
fn a_cache_is_as_hard_to_find_as_the_check_was_good() {
    let mut campaign = party("");
    assert_says(&mut campaign, "activity Ana Wilderness hide @ 10", "found at DC 15");
    assert_says(&mut campaign, "force activity Ana Wilderness hide @ 17", "found at DC 22");
}

#[test]
fn a_fight_leaves_no_time() {
    party(
        "add Rat npc\nfight\n! activity Ana Work # A fight is on\n! travel road # A fight is on\n! loot # A fight is on",
    );
}
