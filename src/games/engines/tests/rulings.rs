//! One test for each ruling in docs/rules/engines.md.

use super::{GameId, TestCampaign, is_ruled_out, train};

/// Ada fills a Track of 10, ending at Speed 6.
const FINISH_AT_SIX: &str = "set filled 4\nact @ 1 2 3 4 5 6\nplace max";
const FINISH_AT_ONE: &str = "set filled 9\nact @ 1 3 3 3 3 3\nplace 1";

#[test]
fn a_track_starts_empty_at_speed_one_and_takes_a_one_or_a_two() {
    train(10, "? filled = 0\n? speed = 1\nact @ 2 4 4 4 4 4\nplace 2\n? speed = 2");
    train(10, "act @ 3 3 4 4 5 6\n? phase = setback");
    train(10, &format!("{FINISH_AT_SIX}\ndowntime skip\nproblem\n? speed = 1\n? filled = 0"));
}

#[test]
fn each_die_follows_the_one_just_laid_and_speed_never_falls_skips_or_wraps() {
    train(
        10,
        "act @ 1 2 2 3 4 6\n! place 2 1 # A 1 cannot follow Speed 2\n\
         ! place 2 4 # A 4 cannot follow Speed 2\n! place 2 3 4 6 # A 6 cannot follow Speed 4\n\
         place 2 2 3 4\n? speed = 4",
    );
    train(20, "set speed 6\nact @ 1 1 1 1 1 6\n! place 6 1 # A 1 cannot follow Speed 6\nplace 6");
}

#[test]
fn one_die_must_be_laid_if_it_fits_and_then_the_player_may_stop() {
    train(
        10,
        "act @ 1 2 3 4 5 6\n! setback damage # must be laid\n! setback track # must be laid\n\
         ! place # FACE... is missing\nplace 1\n? filled = 1",
    );
}

#[test]
fn dice_are_laid_by_their_faces_or_as_the_most() {
    train(10, "act @ 1 2 2 3 6 6\n! place 1 7 # from 1 to 6\n! place 1 max # faces or max, not both")
        .play("place 12 2,3\n? filled = 4");
}

#[test]
fn an_engine_cannot_pass() {
    train(
        10,
        "! setback damage # has not rolled yet\n! place max # has not rolled yet\nact @ 1 1 1 1 1 1\n\
         ! act # must now `place`\n? turn = Ada",
    );
}

#[test]
fn speed_is_shared_by_the_train() {
    train(
        10,
        "act @ 2 3 6 6 6 6\nplace 2 3\nact @ 1 1 2 2 4 6\n! place 2 # A 2 cannot follow Speed 3\n\
         place 4\n? speed = 4",
    );
}

#[test]
fn dice_beyond_the_last_space_count_for_neither_triumph_nor_speed() {
    train(
        10,
        "set filled 8\nact @ 1 1 2 3 4 5\n! place 1 1 2 # only 2 spaces left\nplace max\n? speed = 1\n\
         ? Ada pool = 6",
    );
}

#[test]
fn a_triumph_is_one_die_for_the_next_turn_even_in_the_next_problem() {
    train(10, "set filled 4\nact @ 1 1 1 1 1 1\nplace max\ndowntime skip\nproblem\n? Ada pool = 7")
        .play("act @ 1 6 6 6 6 6 6\nplace 1\n? Ada pool = 6");
}

#[test]
fn a_triumph_die_is_lost_on_a_turn_with_no_roll() {
    train(10, "set turn Cy\nset Cy triumph yes\nset filled 8\nact boon\n? Cy pool = 6");
}

#[test]
fn a_finish_at_speed_six_gives_every_engine_a_die_on_its_first_roll() {
    train(10, &format!("{FINISH_AT_SIX}\ndowntime skip\nproblem length=20"))
        .play("? Ada pool = 8\n? Bo pool = 7\n? Cy pool = 7");
    let mut campaign = train(10, &format!("{FINISH_AT_SIX}\ndowntime skip\nproblem length=20\nset turn Bo"));
    campaign.play("act @ 1 6 6 6 6 6 6\nplace 1\n? Bo pool = 6\nact boon\n? Cy pool = 8");
    train(10, &format!("{FINISH_AT_ONE}\n? Bo pool = 6"));
}

#[test]
fn one_setback_is_taken_from_this_speeds_row_by_the_acting_engine() {
    for (speed, spaces, faces, damage) in
        [(1, 1, "", 1), (2, 1, "", 1), (3, 2, "", 1), (4, 2, "", 1), (5, 3, "@ 2", 2), (6, 5, "@ 4", 4)]
    {
        let miss = if speed < 3 { "act @ 6 6 6 6 6 6" } else { "act @ 1 1 1 1 1 1" };
        let mut campaign = train(10, &format!("set speed {speed}\n{miss}\nsetback damage {faces}"));
        campaign.play(&format!(
            "? Ada structure = {}\n? Bo structure = 6\n? length = 10\n! setback track # Bo has not rolled yet",
            6 - damage
        ));
        campaign.play(&format!("{miss}\nsetback track\n? length = {}\n? Bo structure = 6", 10 + spaces));
    }
}

#[test]
fn a_human_gm_may_always_lengthen_the_track_even_past_25() {
    train(25, "set speed 6\n*7 act @ 1 1 1 1 1 1 ; setback track\n? length = 60");
}

#[test]
fn a_track_starts_with_10_to_25_spaces() {
    let mut campaign = TestCampaign::after(
        GameId::Engines,
        "train\n! problem X length=9 # 10 to 25 spaces\n! problem X length=26 # 10 to 25 spaces",
    );
    campaign.play("force problem X length=30\n? length = 30");
}

#[test]
fn structure_is_each_engines_own_and_at_zero_it_still_rolls() {
    train(10, "set speed 6\nset Ada structure 2\nact @ 1 1\nsetback damage @ 6\n? Ada structure = 0\n? Bo structure = 6")
        .play("set turn Ada\nact @ 6\nplace 6");
}

#[test]
fn the_minimum_of_one_die_comes_before_bonuses() {
    train(
        10,
        "set Ada structure 0\n? Ada pool = 1\nset Ada triumph yes\n? Ada pool = 2\nact power @ 1 1 1 1",
    );
}

#[test]
fn all_extra_dice_stack_up_to_nineteen() {
    let faces = ["6"; 19].join(" ");
    train(
        25,
        &format!("set speed 6\nset Ada triumph yes\nset Ada full-speed yes\nact power deed boon @ {faces}"),
    )
    .play("place max\n? filled = 19");
}

#[test]
fn a_power_is_declared_before_the_roll_once_a_problem() {
    train(
        10,
        "act power @ 1 6 6 6 6 6 6 6\nplace 1\nset turn Ada\n! act power # once a Problem\n\
         ? Ada power = spent\n? Bo power = ready",
    )
    .play(&format!("{FINISH_AT_ONE}\ndowntime skip\nproblem\n? Ada power = ready"));
}

#[test]
fn green_lays_three_dice_at_this_speed_with_no_roll_and_triumphs() {
    train(
        10,
        "set turn Cy\nset speed 4\n! act boon @ 4 4 4 # rolls no dice\n\
         ! act boon power # takes the place of the roll\nact boon\n? filled = 3\n? speed = 4",
    )
    .play("? Cy pool = 7\nset turn Cy\n! act boon # once a game");
}

#[test]
fn red_adds_six_dice_to_one_roll_at_speed_six() {
    train(
        10,
        "set speed 5\n! act boon # needs Speed 6\nset speed 6\nact boon @ 6 1 1 1 1 1 1 1 1 1 1 1\n\
         place 6\nset turn Ada\n! act boon # once a game",
    );
}

#[test]
fn blue_rerolls_two_dice_for_each_damage_after_the_roll() {
    train(
        10,
        "set turn Bo\n! act boon # comes after the roll\nact @ 3 3 4 4 5 5\n! reroll 3 # Bo has none\n\
         ? Bo boon = ready",
    );
    train(
        10,
        "set turn Bo\nset Bo structure 4\n! reroll 3 # has not rolled yet\nact @ 3 3 4 4\n\
         ! reroll 3 3 3 # more 3s than were rolled\nreroll 3 3 4 4 @ 1 1 2 6",
    )
    .play("! reroll 6 # once a game\nplace 1 1 2\n? Bo boon = spent");
    train(
        10,
        "set turn Bo\nset Bo structure 5\nact @ 3 3 4 4 5\n! reroll 3 3 4 # at most 2 dice\n\
         reroll 33 @ 5 5\n? phase = setback",
    );
}

#[test]
fn a_deed_gives_only_the_bonus_of_the_speed_before_the_roll() {
    train(10, "! act deed # no dice at Speed 1\nset speed 2\n! act deed # no dice at Speed 2");
    for (speed, dice) in [(3, 7), (4, 7), (5, 8), (6, 9)] {
        train(10, &format!("set speed {speed}\nact deed @ {}", vec!["1"; dice].join(" ")));
    }
}

#[test]
fn the_damage_at_speed_five_is_a_d3() {
    train(
        10,
        "set speed 5\nact @ 1 1 1 1 1 1\n! setback damage @ 4 # A d3 has no 4\nsetback damage @ 3\n\
         ? Ada structure = 3",
    );
}

#[test]
fn downtime_is_one_option_or_none() {
    let overcome = format!(
        "! downtime shed # after a Problem is overcome\nset Bo structure 1\nset Cy structure 5\n\
         {FINISH_AT_ONE}"
    );
    train(10, &overcome).play(
        "downtime shed @ 1 2 6\n? Bo structure = 3\n? Cy structure = 6\n\
         ! downtime turntable Cy Bo Ada # Downtime comes once",
    );
    train(10, &overcome).play(
        "! downtime turntable Cy # Missing: Ada and Bo\n\
         ! downtime turntable Cy Cy Ada # Cy is named twice\ndowntime turntable Cy Ada Bo\n\
         ! downtime shed # Downtime comes once",
    );
    train(10, &overcome)
        .play("! problem # Downtime comes first\ndowntime skip\n? phase = idle\n? Bo structure = 1");
}

#[test]
fn the_front_engine_starts_each_problem() {
    train(10, &format!("{FINISH_AT_ONE}\ndowntime skip\nproblem\n? turn = Ada"));
    train(
        10,
        &format!(
            "{FINISH_AT_ONE}\ndowntime turntable Cy Ada Bo\nproblem\n? turn = Cy\n\
         ! rails Ada Bo Cy # only on the Turntable"
        ),
    );
    TestCampaign::after(GameId::Engines, "add Ada\nadd Bo\nrails Bo Ada\nproblem\n? turn = Bo");
}

#[test]
fn a_descent_draws_one_problem_from_each_band_and_the_gm_ends_it() {
    let mut campaign = TestCampaign::after(GameId::Engines, "train 1\n! end # has not begun");
    for band in [10..=12, 13..=15, 16..=20, 21..=24, 25..=25] {
        campaign.play("problem");
        let length: i32 = campaign.said("get length").parse().unwrap();
        assert!(band.contains(&length), "{length} is not in {band:?}");
        campaign.play(&format!("set filled {length}\ndowntime skip"));
    }
    assert!(campaign.said("get title").contains("Prince"));
    assert!(campaign.said("end").contains("The descent ends: 5 Problems"));
    assert!(is_ruled_out(&mut campaign, "problem", "The descent has ended"));
}

#[test]
fn a_name_is_two_d6_and_type_and_colour_are_one_each() {
    let mut campaign = TestCampaign::after(
        GameId::Engines,
        "add @ 4 2 3 5\n? Gorward type = diesel\n? Gorward colour = blue",
    );
    campaign.play(
        "add type=steam @ 4 2 1 1 1\n? Thomas colour = green\ntrain 12\ntrain 12\ntrain 10\n\
         ! add # Every name on the table is in use",
    );
}

#[test]
fn the_turn_passes_when_its_engine_is_removed() {
    train(10, "act @ 1 1 1 1 1 1\nplace 1\nact @ 1 1 1 1 1 1\nremove Ada\n? turn = Bo\n? phase = placing")
        .play(
            "remove Bo\n? turn = Cy\n? phase = ready\nremove Cy\n! act # no Engine on the rails\nadd Di\n\
         ? turn = Di",
        );
}
