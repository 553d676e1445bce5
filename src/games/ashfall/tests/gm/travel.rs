use super::{assert_chance, assert_holds, assert_says, party, told_to_the_players};

#[test]
fn pace_and_terrain_give_the_distance() {
    let cases = [
        ("open", "18.75 miles"),
        ("dense", "12.5 miles"),
        ("road fast", "35 miles"),
        ("road cautious mounted", "22 miles"),
        ("mountains", "8.25 miles"),
    ];
    for (way, distance) in cases {
        assert_says(&mut party(""), &format!("travel {way} known quiet"), &format!("{distance} in 8 hours"));
    }
    party("travel road miles=30 known quiet\n? journey = 5 miles\n! travel road # 8 hours. `camp`");
}

#[test]
fn navigating_can_delay_stray_or_lose_the_party() {
    let mut campaign = party("");
    // Survival +2 against DC 12.
    assert_chance(&campaign, "travel open", "success", 0.55);
    assert_chance(&campaign, "travel open cautious", "success", 1.0 - 0.45 * 0.45);
    assert_chance(&campaign, "travel open fast", "success", 0.55 * 0.55);
    assert_says(&mut campaign, "travel open quiet @ 9 4", "9.37 miles");
    assert_says(&mut party(""), "travel open quiet @ 5 6", "12.75 miles");
    let lost = party("travel dense hours=4 quiet @ 2 1");
    assert_chance(&lost, "travel open", "success", 0.55 * 0.55);
}

#[test]
fn an_encounter_halts_the_party_in_secret() {
    let mut campaign = party("travel road miles=50 known @ 5 4 10\n? time = 14:00");
    assert!(
        campaign.said("log").contains("sinkhole") && !told_to_the_players(&campaign).contains("sinkhole")
    );
    campaign.play("travel road known\n? time = 16:00\n? journey = 25 miles");
}

#[test]
fn a_forced_march_gets_harder_by_the_hour() {
    // DC 11 and then 12, at +2.
    party("travel road hours=10 known quiet @ 9 8 9 10\n? Ana exhaustion = 1\n? Bo exhaustion = 1");
    party(
        "activity Ana Inspire @ 14\ntravel road hours=10 known quiet @ 10 9\n? Ana exhaustion = 0\n? Bo exhaustion = 1",
    );
}

#[test]
fn thorns_cost_an_hour_without_a_blade() {
    assert_says(&mut party(""), "travel thornwall hours=4 known quiet @ 10 10 13", "4.68 miles");
    assert_says(&mut party("give Bo machete"), "travel thornwall hours=4 known quiet @ 10 10", "6.25 miles");
}

#[test]
fn a_storm_slows_and_wounds_those_out_in_it() {
    let mut campaign = party("weather dust @ 2\n? Ana speed = 15\n! rest short # out in the Dust Storm");
    assert_says(&mut campaign, "travel road known quiet @ 1 2 3 4", "21.87 miles");
    campaign.play(
        "? Ana hp = 56\n? Bo hp = 54\n? Ana speed = 30\n? weather = Clear
         weather dust @ 4\nshelter partial\npass 2 @ 1 1\n? Ana hp = 55
         shelter wait\n? Ana hp = 55\n? time = 20:00\n! shelter wait # nothing to wait out",
    );
}

#[test]
fn travel_halts_when_someone_falls() {
    party(
        "set Bo hp 1\nweather acid @ 4 4\ntravel road known quiet @ 1 2\n? time = 09:00\n? Bo status = dying",
    );
}

#[test]
fn the_weather_bears_on_a_fight() {
    let mut campaign =
        party("add Rat npc max-hp=40\nweather rain @ 1 1 11\ndamage Rat 10 type=fire\n? Rat hp = 35");
    assert_chance(&campaign, "travel open", "success", 0.45);
    campaign.play("shelter\ndamage Rat 10 type=fire\n? Rat hp = 25");
}

#[test]
fn camp_uses_supplies_and_rolls_the_weather() {
    let mut campaign =
        party("give Ana rations\ngive Ana water 6\ncamp @ 1\n? day = 2\n? time = 08:00\ncamp hot @ 4 3");
    assert_holds(&mut campaign, "Ana", &[("rations", 0), ("day-ration", 3), ("water", 0)]);
    campaign.play("? weather = Fog for 3 h\n? Ana exhaustion = 0");
    party("*2 camp hot @ 1\n? Ana exhaustion = 3\ncamp @ 1\n? Ana exhaustion = 5");
    party(
        "give Ana water 4\ngive Ana day-ration 2\ncamp half-rations @ 10 9 1\n? Ana conditions = none\n? Bo conditions = Fatigue",
    );
}

#[test]
fn foraging_is_once_in_four_hours_and_not_at_a_fast_pace() {
    let mut campaign = party(
        "activity Ana Forage temperate @ 15 4 2\n! activity Ana Scavenge outskirts # once in 4 hours
         travel road fast hours=4 known quiet\n! activity Ana Forage temperate # no fast pace
         pass 1 minutes\nactivity Ana Forage desolate @ 18 2",
    );
    assert_holds(&mut campaign, "Ana", &[("day-ration", 8), ("water", 1)]);
}

#[test]
fn a_want_of_water_is_told_before_travel_and_camp() {
    let mut campaign = party("give Ana water");
    assert!(campaign.odds("travel road known").in_full().contains("too little water"));
    campaign.play("travel road known quiet");
    assert!(campaign.shown().contains("Make camp: no water for 1") && campaign.shown().contains("Buy water"));
    assert!(campaign.odds("camp").in_full().contains("Exhaustion"));
    assert!(!campaign.odds("camp provided").in_full().contains("Exhaustion"));
    campaign.play("buy Ana water");
    assert!(!campaign.shown().contains("no water"));
}

#[test]
fn a_halt_says_how_to_go_on() {
    let mut campaign = party("travel road known @ 5 4 10");
    assert_says(&mut campaign, "log", "The encounter halts the party");
    assert!(!told_to_the_players(&campaign).contains("halts"));
    assert!(campaign.shown().contains("Travel on: 2 hours left today"), "{}", campaign.shown());
}
