use super::{assert_chance, assert_says, party, told_to_the_players};

#[test]
fn a_hazard_that_goes_unseen_stays_secret() {
    let mut campaign =
        party("hazard Live notice @ 15\nhazard Live hear passive\nactivity Ana Random ruins @ 8");
    let told = told_to_the_players(&campaign);
    assert!(!told.contains("Wiring") && !told.contains("raider den"), "{told}");
    assert_says(&mut campaign, "hazard Live hear @ 12", "Ana: spots Live Wiring");
    assert!(told_to_the_players(&campaign).contains("Live Wiring"));
    campaign.play("! hazard Live suffer passive # Only noticing\ngive Bo geiger-counter");
    assert_says(&mut campaign, "hazard \"Radiation Pocket\" scan", "Bo: spots");
}

#[test]
fn a_collapse_is_halved_by_a_save_and_buries_on_a_bad_one() {
    let mut campaign = party("");
    // Reflex +2 against DC 14.
    assert_chance(&campaign, "hazard Structural suffer", "success", 0.45);
    assert_chance(&campaign, "hazard Structural suffer", "fails by 5+", 0.35);
    campaign.play(
        "hazard Structural suffer @ 12 3 3 4 7 3 3 4\n? Ana hp = 55\n? Bo hp = 50\n? Bo conditions = Buried
         undo\n? Bo hp = 60\n! hazard Structural redirect # needs a toolkit
         ! hazard Structural shore times=2 # One check settles",
    );
}

#[test]
fn a_shock_falls_on_whoever_tried() {
    party(
        "give Ana toolkit\nhazard Live cut @ 2 3 3 10\n? Ana hp = 54\n? Ana conditions = Dazed\n? Bo hp = 60\n? time = 08:05",
    );
}

#[test]
fn gear_protects() {
    let mut campaign = party(
        "equip Ana rebreather\nuse Seal by=Ana\nequip Bo toxin-filters\nhazard Toxic suffer\n? Ana conditions = none",
    );
    campaign.play(
        "? Bo conditions = Poisoned\npass 10 minutes\n? Bo conditions = none\nequip Ana grapple-implant",
    );
    // A fall of 20 ft, which Acrobatics 15 halves.
    campaign.play("hazard Unstable suffer @ 2 15 4 4\n? Ana hp = 60\n? Bo hp = 56");
}

#[test]
fn radiation_builds_up_and_is_treated() {
    party(
        "equip Ana hazmat-suit\nhazard Radiation mild @ 9\n? Ana radiation = 0\n? Bo radiation = 1\n? time = 09:00
         hazard Radiation moderate Bo @ 3 3\n? Bo radiation = 3\n? Bo max-hp = 45
         ! activity Ana Treat heavy for=Bo # needs first-aid-kit or medkit
         give Ana first-aid-kit\n! activity Ana Treat light for=Bo # needs Irradiated 1 to 2
         activity Ana Treat heavy for=Bo @ 18\n? Bo radiation = 2\n! activity Ana Treat light for=Bo # once in 24 hours
         downtime 1\n? Bo radiation = 1\nset Bo radiation 3\npass 2 days\n? Bo exhaustion = 2",
    );
}

#[test]
fn field_surgery_heals_once_a_day() {
    party(
        "give Ana first-aid-kit\nset Ana wisdom 14\nset Bo hp 10\nactivity Ana Field for=Bo @ 15 1 2 3 4\n? Bo hp = 22
         ! activity Ana Field for=Bo # once in 24 hours",
    );
}
