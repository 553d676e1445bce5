use super::{in_a_fight, with_ash};

#[test]
fn no_time_is_kept_until_a_camp_or_a_clock_is_set() {
    with_ash(
        "! pass 1 # No time is kept
         ! travel out # no camp to walk
         ! moon-clock 0 # no clock to stop
         ! camp gone # no camp to lose
         ! camp # how many hours away
         scrap Ash rope @ 2 2 2
         rest
         ? Ash unfed = 0
         ? clock = none
         moon-clock 3
         moon-clock 0
         ! pass 1 # No time is kept",
    );
}

#[test]
fn the_moon_rises_and_sets_by_its_clock() {
    with_ash(
        "moon-clock 3 dark=5 night=2
         pass 2 sheltered
         ? moon = down
         pass 1 sheltered
         ? moon = up
         ? night = 1
         pass 3 sheltered
         ? moon = down
         ? clock = 4
         moon up
         ? clock = 2",
    );
}

#[test]
fn a_search_takes_its_tiers_hours_and_the_party_shares_them() {
    with_ash(
        "add Bo
         moon-clock 20
         area 2
         scrap Ash rope @ 2 2 2
         scrap Bo rope @ 2
         ? clock = 18
         scrap Bo rope @ 2
         ? clock = 16
         area 3
         scrap Ash rope @ 2 2 2
         ? clock = 13
         rest
         ? clock = 9",
    );
}

#[test]
fn moonrise_stops_a_party_on_the_road_and_brings_a_horror() {
    let mut campaign = with_ash("camp 5 Haven\nmoon-clock 3");
    assert!(campaign.shown().contains("2h late"));
    let told = campaign.said("travel home");
    assert!(told.contains("caught out, 2 hours from Haven") && told.contains("appears"), "{told}");
    campaign.play("? camp = 2\n! travel home # is in the way\nflee Ash @ 9 9\n? moon = up");
}

#[test]
fn the_camp_keeps_horrors_out_and_feeds_those_in_it() {
    let mut campaign = with_ash("camp 2\nmoon-clock 2\nhurt Ash stamina\nfoe Stiltwalker");
    assert!(!campaign.said("travel home").contains("caught out"));
    campaign.play(
        "? moon = up
         ! travel home # in camp already
         ! prowl # No horror gets into
         ! attack Stiltwalker # cannot get into camp
         rest
         ? Ash stamina = 2
         ? Ash unfed = 0
         travel out
         attack Stiltwalker @ 7 7 2",
    );
}

#[test]
fn a_meal_is_due_every_eight_hours_and_each_missed_one_costs_a_die() {
    with_ash(
        "add Bo
         give Bo ration 1
         moon-clock 99
         pass 7
         ? Ash scrap-pool = 3
         pass 1
         ? Bo ration = 0
         ? Ash unfed = 0
         ? Bo unfed = 8
         pass 16
         ? Ash scrap-pool = 1
         hurt Ash stamina
         rest Ash
         ? Ash stamina = 1
         give Ash ration
         use Ash ration
         ? Ash scrap-pool = 3",
    );
}

#[test]
fn a_failed_flight_hurts_and_luck_or_a_debt_can_turn_it() {
    in_a_fight(
        "flee Ash @ 2 2
         ? Ash owed = 1
         hurt Ash stamina
         ! rest # Ghoul is about
         luck Ash partial
         ? Ash stamina = 2
         ! flee Ash # nothing to run from
         unbench Ghoul
         flee Ash @ 6 2
         collect Ash
         ? Ash owed = 1
         ! rest # Ghoul is about",
    );
}

#[test]
fn a_guard_is_easier_to_run_from() {
    // Two dice, of which three faces in ten reach DC 8 and five reach DC 6.
    let campaign = with_ash("add Ghoul npc dc=8");
    assert!((campaign.chance("flee Ash", "success") - 0.09).abs() < 1e-9);
    let campaign = with_ash("add Ghoul npc dc=8 temperament=guard");
    assert!((campaign.chance("flee Ash", "success") - 0.25).abs() < 1e-9);
}
