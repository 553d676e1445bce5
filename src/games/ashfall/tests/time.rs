//! Exploration and downtime.

use super::{after, assert_chance, duel};

#[test]
fn a_round_is_six_seconds() {
    duel(
        "*17 next\n? time = 08:00\nnext\n? round = 10\n? time = 08:01\n! pass 1 # A fight is on\nend\n? mode = exploration",
    );
}

#[test]
fn each_day_heals_the_endurance_modifier_and_at_least_1() {
    after(
        "add Vex endurance=14\nadd Ash endurance=6\ndamage Vex Ash 8\npass 15 hours\n? Vex hp = 6
         pass 60 minutes\n? day = 2\n? Vex hp = 8\npass 2 days\n? Vex hp = 12\n? Ash hp = 5",
    );
}

#[test]
fn a_short_rest_rolls_half_the_level_in_hit_dice_once_a_day() {
    after(
        "add Vex level=5 endurance=14\nset Vex hp 1\nrest short @ 10 3\n? Vex hp = 18\n? time = 16:00
         ! rest short # one short rest in 24 hours\npass 15 hours\n! rest short # one short rest in 24 hours\npass 1 hours\nrest short",
    );
}

#[test]
fn the_stable_wake_and_the_dying_cannot_wait() {
    after(
        "add Vex\ndamage Vex 12\n! pass 1 # Vex is dying\n*3 death-save Vex @ 10\npass 1 @ 3\npass 1\n? Vex status = down
         pass 1\n? Vex hp = 1\n? Vex conditions = Wounded\nrest long\n? Vex hp = 12\n? Vex conditions = none\n? day = 8",
    );
}

#[test]
fn exhaustion_piles_up() {
    after(
        "add Vex max-hp=40\nadd Ash npc\nexhaust Vex\n? Vex speed = 25\ncheck Vex might vs 5 @ 9 8\nattack Ash @ 2
         exhaust Vex\nattack Ash @ 2 19\nsave Vex will vs 5 @ 9
         exhaust Vex\nsave Vex will vs 5 @ 9 8\n? Vex hp = 30
         exhaust Vex\n? Vex max-hp = 20\n? Vex speed = 12\nexhaust Vex\n? Vex max-hp = 10\n? Vex speed = 5
         exhaust Vex\n? Vex status = dead",
    );
}

#[test]
fn rests_ease_exhaustion() {
    after(
        "add Vex\nadd Ash\nexhaust Vex levels=2\nexhaust Ash levels=5\nrest short\n? Vex exhaustion = 1\n? Ash exhaustion = 5
         rest long\n? Vex exhaustion = 0\n? Ash exhaustion = 3\nrest long\n? Ash exhaustion = 0\n? Ash hp = 12",
    );
}

#[test]
fn seven_days_of_downtime_on_end_are_a_long_rest() {
    after(
        "add Vex max-hp=40\nset Vex hp 1\ndowntime 6\n? Vex hp = 7\n? mode = downtime\npass 1\ndowntime 4\n? Vex hp = 11
         set base infirmary\ndowntime 2\n? Vex hp = 15\ndowntime 1\n? Vex hp = 40",
    );
}

#[test]
fn training_ends_by_itself() {
    after(
        "add Vex\nadd Ash\n! project Vex train stealth # costs 100 credits\ncredits Vex 30\nproject Vex train stealth\n? Vex credits = 0
         ! work Ash Vex's # cannot do another's training\ndowntime 27\n? Vex skills = none\ndowntime 1\n? Vex skills = stealth",
    );
}

#[test]
fn crafting_ends_with_a_check_and_a_failure_loses_half() {
    after(
        "add Vex\nproject Vex craft 9mm\n? Vex credits = 10\ndowntime 1 weeks\n! finish 9mm # needs 7 more days\ndowntime 1 weeks
         finish 9mm @ 13\ndowntime 6\n! finish 9mm # needs 1 more day\ndowntime 1\nfinish 9mm @ 14\n? Vex 9mm = 1",
    );
}

#[test]
fn the_base_is_built_together_and_helps_research() {
    let mut campaign = after(
        "add Vex credits=250\nadd Ash skills=engineering\nproject Vex build archive\nwork Ash archive\ndowntime 2 weeks
         finish archive @ 10\n? base = archive\nproject Vex research \"The signal\"\ndowntime 14",
    );
    assert_chance(&campaign, "finish the", "success", 1.0 - 0.7 * 0.7);
    campaign.play("finish the @ 2 15\n? findings = The signal");
}

#[cfg(not(feature = "ashfall-book"))]
#[test]
fn the_books_activities_are_refused_without_it() {
    for line in
        ["travel road", "camp", "weather", "shelter", "loot", "activity Vex Forage", "craft Vex sword"]
    {
        after(&format!("add Vex\n! {line} # built without Ashfall's book"));
    }
}
