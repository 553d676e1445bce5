//! `auto`, in positions where the right move is plain.

use itertools::Itertools;

use super::long_line::{OFFENCE, on_the_track};
use super::{played, train};
use crate::campaign::testing::TestCampaign;
use crate::games::GameId;

#[test]
fn it_gives_up_a_die_to_stop_on_a_mark_and_keeps_an_even_die_off_another() {
    on_the_track(OFFENCE, "act @ 1 1 2 2 2 6\nauto\n? filled = 4\n? lead = 10\n? Ada structure = 6");
}

#[test]
fn in_the_printed_game_it_takes_damage_repairs_it_and_leaves_the_problems_to_the_gm() {
    let mut campaign = train(10, "act @ 6 6 6 6 6 6\nauto\n? Ada structure = 5\n? length = 10\n? turn = Bo");
    campaign.play("set filled 10\nauto\n? Ada structure = 6\n! auto # for the GM to set the next Problem");
}

#[test]
fn it_plays_the_short_line_through_forks_and_downtime_and_marks_it() {
    let mut campaign =
        TestCampaign::after(GameId::Engines, "solo easy seed=5\nroute\nset lead 99\nset jacks 9");
    for depth in 0..5 {
        campaign.play("auto\n? phase = ready\nset length 3");
        while campaign.said("get phase").trim() == "ready" {
            campaign.play("auto");
        }
        campaign.play(if depth < 4 { "? phase = downtime\nauto" } else { "? fate = victory" });
    }
    assert!(campaign.shown().contains("Assisted") && campaign.shown().contains("`story`"));
    campaign.play("solo\ngo 1");
}

#[test]
fn no_two_names_of_a_rolled_train_begin_or_end_alike() {
    let campaign = TestCampaign::after(GameId::Engines, "train 3 @ 6 4 1 1 6 1 1 1 6 5 1 1");
    let names = campaign.view().party.iter().map(|row| row.name.to_string()).collect_vec();
    assert_eq!(names, ["Perdon", "Thomas", "Edes"]);
    assert!(played("train 6").0.roster.iter().map(|one| one.name.as_str()[..2].to_owned()).all_unique());
}
