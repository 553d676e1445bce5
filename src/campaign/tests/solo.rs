//! What holds of a solo run in every game.

use jiff::Timestamp;
use strum::VariantArray;

use crate::campaign::testing::{TestCampaign, header};
use crate::campaign::{Report, begin};
use crate::engine::DiceSupply;
use crate::games::GameId;

fn new(game: GameId, seed: u64) -> TestCampaign {
    TestCampaign(begin(header(game, seed)))
}

/// Gives `auto` until the run is over, and so many times at most.
fn play(campaign: &mut TestCampaign, most: usize) -> Vec<String> {
    let mut told = Vec::new();
    while told.len() < most && campaign.said("get ending") == "none" {
        told.push(campaign.said("auto"));
    }
    told
}

fn is_played_to_its_end_and_then_again(game: GameId) {
    let mut campaign = new(game, 1);
    campaign.play("! go 1 # No solo run\nsolo hard seed=3\n! solo # under way\n! choose 1 # at a fork\n! go 9 # no way 9");
    let steps = play(&mut campaign, 2_000).len();
    let ending = campaign.said("get ending");
    assert!(["won", "lost"].contains(&ending.as_str()), "{game} stalled");
    assert_eq!(campaign.0.standing(), 1 + steps, "each `auto` is one entry");
    assert_eq!(campaign.0.audit().unwrap().forged, [""; 0]);

    let story = campaign.said("story");
    assert!(story.lines().count() > 10 && !story.contains("d6") && !story.contains("d20"), "{story}");
    let shown = campaign.shown();
    assert!(shown.contains("`story`") && shown.contains("`solo hard`"), "{shown}");
    campaign.play("solo easy seed=4\n? ending = none\ngo 1\ngive-up\n? ending = lost");
    let runs = campaign.said("runs");
    assert!(runs.contains("hard, seed 3 (assisted)") && runs.ends_with("easy, seed 4"), "{runs}");
}

macro_rules! whole_runs {
    ($($name:ident: $game:ident),*) => {$(
        #[test]
        fn $name() {
            is_played_to_its_end_and_then_again(GameId::$game);
        }
    )*};
}

whole_runs!(a_descent: Engines, a_raid: Orcs, an_expedition: Chronicles, a_day_of_scavenging: Embers, a_contract: Ashfall);

#[test]
fn a_shared_seed_gives_the_same_route_and_dice_in_any_campaign() {
    for game in GameId::VARIANTS {
        let told = |campaign_seed, lines: &str| {
            let mut campaign = new(*game, campaign_seed);
            campaign.play(lines);
            play(&mut campaign, 12)
        };
        let first = told(1, "solo seed=77");
        assert_eq!(first, told(2, "roll 3d6\nsolo seed=77"), "{game}");
        assert_ne!(first, told(1, "solo seed=78"), "{game}");
    }
}

#[test]
fn the_same_seed_again_in_one_campaign_has_the_same_dice() {
    let mut campaign = new(GameId::Orcs, 1);
    let mut rolled = || {
        campaign.play("solo seed=5\ngo 1");
        let rolled = campaign.said("roll 10d100");
        campaign.play("give-up");
        rolled
    };
    assert_eq!(rolled(), rolled());
}

#[test]
fn the_seed_of_the_day_is_the_date_at_greenwich() {
    let mut campaign = new(GameId::Orcs, 1);
    let at: Timestamp = "2027-03-09T23:30:00-02:00".parse().unwrap();
    let report = campaign.0.run(&"solo today".into(), DiceSupply::Program, at, &mut |_, _| Ok(())).unwrap();
    assert!(
        matches!(report, Report::Told(_)) && campaign.0.score().unwrap().summary.ends_with("seed 270310")
    );
    campaign.play("give-up\n! solo today seed=4 # not both");
}

#[test]
fn help_marks_a_run_as_assisted_and_is_warned_of_first() {
    let is_assisted = |lines: &str| {
        let mut campaign = new(GameId::Orcs, 1);
        campaign.play(&format!("solo seed=5\n{lines}"));
        campaign.0.score().unwrap().assisted
    };
    assert!(!is_assisted("propose\ngo 1\nnote Quiet so far"));
    assert!(is_assisted("auto") && is_assisted("go 1\nundo\ngo 1"));
    let warned = TestCampaign::after(GameId::Orcs, "solo seed=5").said("propose");
    assert!(warned.contains("would mark this run as assisted"), "{warned}");
}

#[test]
fn a_party_of_ones_own_is_kept() {
    for game in GameId::VARIANTS {
        let mut campaign = new(*game, 1);
        campaign.play("add Own\nsolo seed=2");
        play(&mut campaign, 6);
        campaign.run("give-up").ok();
        assert_eq!(campaign.said("get Own name"), "Own", "{game}");
    }
}

#[test]
fn the_campaigns_own_dice_go_on_after_a_run() {
    let rolled = |lines: &str| TestCampaign::after(GameId::Orcs, lines).said("roll 10d100");
    assert_eq!(rolled("roll 2d6\nsolo seed=7\ngo 1\nroll 3d6\ngive-up"), rolled("roll 2d6"));
}

#[test]
fn no_run_starts_as_assisted_and_the_gms_commands_make_it_so() {
    for game in GameId::VARIANTS {
        assert!(!TestCampaign::after(*game, "solo seed=7\ngo 1").0.score().unwrap().assisted, "{game}");
    }
    for help in ["reverse 3", "heal Own 1", "give Own axe", "remove Own", "set Own hp 1"] {
        let campaign = TestCampaign::after(GameId::Orcs, &format!("add Own\nsolo seed=7\ngo 1\n{help}"));
        assert!(campaign.0.score().unwrap().assisted, "{help}");
    }
}

#[test]
fn a_runs_fight_is_neither_ended_nor_parked() {
    let mut campaign = TestCampaign::after(GameId::Orcs, "solo seed=7");
    while campaign.said("get round") == "0" {
        campaign.said("auto");
    }
    campaign.play("! end # until it is decided\n! park # cannot be parked");
}

#[test]
fn the_story_holds_the_run_and_nothing_after_it() {
    let story =
        TestCampaign::after(GameId::Orcs, "note Before\nsolo seed=7\nnote During\ngive-up\nnote After")
            .said("story");
    assert!(
        story.contains("During")
            && !story.contains("Before")
            && !story.contains("After\n")
            && !story.ends_with("After"),
        "{story}"
    );
}
