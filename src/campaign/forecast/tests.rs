//! Expected figures are worked from the rules, or come from an independent solver.

use jiff::Timestamp;
use strum::VariantArray;

use super::tally::interval;
use super::*;
use crate::campaign::testing::{Player, TestCampaign, header};
use crate::campaign::{Campaign, Report};
use crate::engine::{DiceSupply, Draft};
use crate::games::{GameId, WithGame};

const ORCS: &str = "hero Gorza\nhero Snikkit\nhero Vashti\nfoe Soldier count=2\nfoe Arbalist";

fn outlook(campaign: &TestCampaign, line: &str) -> Outlook {
    campaign.0.forecast(&campaign.0.parse(line).unwrap()).unwrap().run(&Progress::default()).unwrap()
}

fn asked(runs: RunCount) -> Draft {
    Draft::of(&AskForecast { scene: None, runs: Some(runs), seed: None })
}

fn tally(game: GameId, script: &str, runs: u32) -> Tally {
    outlook(&TestCampaign::after(game, script), &format!("forecast runs={runs}")).tally
}

/// Within four standard errors.
#[track_caller]
fn assert_chance(times: u32, runs: u32, expected: f64) {
    let (found, error) =
        (f64::from(times) / f64::from(runs), (expected * (1.0 - expected) / f64::from(runs)).sqrt());
    assert!((found - expected).abs() <= 4.0 * error, "{found} is not {expected}");
}

#[test]
fn best_play_takes_the_turns_that_an_independent_solver_gives() {
    for (length, runs, expected) in [(10, 1_500, 4.586), (17, 1_600, 14.478), (25, 900, 39.812)] {
        let script = format!(
            "add Thomas\nproblem Thorns length={length}\nset Thomas power spent\nset Thomas boon spent"
        );
        let tally = tally(GameId::Engines, &script, runs);
        let (mean, margin) = (tally.rounds.mean(), tally.rounds.margin().unwrap());
        assert_eq!(tally.won, runs);
        assert!((mean - expected).abs() < 2.0 * margin && margin < 0.05 * expected, "{mean} ±{margin}");
    }
}

#[test]
fn a_solo_descent_is_lost_when_the_lead_runs_out() {
    let won_and_lost = |script| {
        let tally = tally(GameId::Engines, &format!("solo seed=7\nroute left\n{script}"), 200);
        (tally.won, tally.lost)
    };
    // No one roll fills 25 spaces, and a lead of 1 is gone after it.
    assert_eq!(won_and_lost("set length 25\nset lead 1"), (0, 200));
    assert_eq!(won_and_lost("set length 1\nset lead 99\nset jacks 9"), (200, 0));
}

/// One die against DC 6: five faces slay the foe, and on the other five the hit kills Ash.
#[test]
fn a_one_blow_fight_in_embers_is_an_even_chance() {
    let script = "add Ash strength=1 dexterity=1 stamina=1\nset Ash luck spent\nadd Ghoul npc dc=6 hits=1";
    let tally = tally(GameId::Embers, script, 2_000);
    assert_chance(tally.won, 2_000, 0.5);
    assert_eq!((tally.falls[0], tally.won + tally.lost, tally.rounds.mean()), (tally.lost, 2_000, 1.0));
}

/// Luck turns that fatal miss into the one hit that is needed.
#[test]
fn with_luck_in_hand_the_same_fight_is_always_won() {
    assert_eq!(tally(GameId::Embers, "add Ash\nadd Ghoul npc dc=6 hits=1", 50).won, 50);
}

/// Bare hands, no armour, and each can fell the other with any blow. Attacks always hit.
#[test]
fn in_chronicles_a_one_blow_duel_goes_to_the_team_that_starts() {
    let duel = |first| {
        let script = format!("add Ann max-hp=1\nadd Bandit npc max-hp=1\nfight first={first}");
        let tally = tally(GameId::Chronicles, &script, 20);
        (tally.won, tally.falls, tally.rounds.mean())
    };
    assert_eq!(duel("party"), (20, vec![0], 1.0));
    assert_eq!(duel("foes"), (0, vec![20], 1.0));
}

/// Vex is +5, then +2 and -1, against DV 12: the three blows miss 6, 9 and 12 times in 20.
#[test]
fn in_ashfall_three_blows_end_the_first_round_as_often_as_they_hit() {
    let script = "add Vex might=16\nadd Raider npc dv=12 max-hp=1\nequip Vex sword\nset Vex max-hp 500\nheal Vex 500\nfight Vex Raider";
    let tally = tally(GameId::Ashfall, script, 2_000);
    assert_eq!(tally.won, 2_000);
    assert_chance(tally.rounds.count(1..=1), 2_000, 1.0 - 0.3 * 0.45 * 0.6);
}

#[test]
fn armour_that_nothing_can_pierce_is_a_stalemate() {
    let script = "add Ann armor-class=3 reduction=50\nadd Statue npc armor-class=3 reduction=50";
    let outlook = outlook(&TestCampaign::after(GameId::Chronicles, script), "forecast runs=3");
    assert_eq!((outlook.tally.stalemates, outlook.tally.falls[0]), (3, 0));
    let text = outlook.to_string();
    assert!(text.contains("neither side has won after 50 rounds") && !text.contains("Minutes"), "{text}");
}

#[test]
fn the_answer_follows_the_seed_and_not_the_threads() {
    let forecast = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            outlook(&TestCampaign::after(GameId::Orcs, ORCS), &format!("forecast runs=60 seed={seed}")).tally
        })
    };
    assert_eq!(forecast(1, 7), forecast(5, 7));
    assert_ne!(forecast(1, 7), forecast(1, 8));
}

#[test]
fn it_writes_nothing_and_knows_nothing_of_the_campaigns_dice() {
    let answers = [1, 2].map(|seed| {
        let mut campaign = TestCampaign(crate::campaign::begin(header(GameId::Engines, seed)));
        campaign.play("add Thomas type=steam colour=red\nproblem Thorns length=10");
        let before = (campaign.0.common().clone(), campaign.view().status);
        let store = &mut |_: &dyn Campaign, entry: &str| panic!("it wrote {entry}");
        let answer = campaign
            .0
            .run(&"forecast runs=50".into(), DiceSupply::Program, Timestamp::UNIX_EPOCH, store)
            .unwrap();
        assert!(
            matches!(answer, Report::Answer(_))
                && before == (campaign.0.common().clone(), campaign.view().status)
        );
        answer
    });
    assert_eq!(answers[0], answers[1]);
}

#[test]
fn a_scene_is_started_on_a_copy_and_makes_room_for_itself() {
    let scene = "scene add Gate foe Militia\nscene add Gate fight";
    let mut campaign =
        TestCampaign::after(GameId::Orcs, &format!("hero Gorza\n{scene}\n! forecast # No foe is standing"));
    let alone = outlook(&campaign, "forecast gate runs=30");
    campaign.play("! get Militia hp # Militia\nfoe Knight count=9\nfight");
    let instead = outlook(&campaign, "forecast gate runs=30");
    assert_eq!(alone.tally, instead.tally);
    assert!(instead.to_string().contains("put aside") && !alone.to_string().contains("put aside"));
}

#[test]
fn what_is_past_a_limit_is_refused_before_any_run() {
    let mut campaign = TestCampaign::after(GameId::Orcs, ORCS);
    assert!(campaign.refusal("forecast runs=1000001").to_string().contains("1000000"));
    campaign.play("! forecast runs=0 # must be 1 to\n! forecast seed=-1 # whole number\n! forecast nowhere # No scene\n*3 foe Goblin count=20");
    assert!(campaign.refusal("forecast").to_string().contains("at most 60 characters, and 66"));
}

#[test]
fn a_cancelled_forecast_stops() {
    let request = asked(RunCount::MAX);
    let (forecast, progress) =
        (TestCampaign::after(GameId::Orcs, ORCS).0.forecast(&request).unwrap(), Progress::default());
    progress.cancel();
    assert!(
        forecast.run(&progress).is_err_and(|stop| stop.to_string().contains("cancelled"))
            && progress.percent() == 0
    );
}

/// The two roots of (times/runs - p)² = 1.96² p(1 - p)/runs.
#[test]
fn margins_are_wilsons_intervals() {
    for (times, runs, low, high) in [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611)] {
        let found = interval(times, runs);
        assert!((found.0 - low).abs() < 1e-4 && (found.1 - high).abs() < 1e-4, "{found:?}");
    }
}

#[test]
fn the_bots_can_finish_whatever_careless_play_leaves_them() {
    struct Wander(GameId);
    impl WithGame for Wander {
        type Output = usize;

        fn with<G: Game>(self) -> usize {
            let (mut log, mut player) = (Log::<G>::new(header(self.0, 3)), Player::new(3));
            let request = asked(RunCount::MIN);
            let mut finished = 0;
            for _ in 0..150 {
                let line = log.line(&player.next_move(&log));
                log.run(
                    &line.as_str().into(),
                    DiceSupply::Program,
                    Timestamp::UNIX_EPOCH,
                    &mut |_, _| Ok(()),
                )
                .unwrap();
                let Ok(forecast) = log.forecast(&request) else { continue };
                let outlook = forecast.run(&Progress::default());
                let outlook = outlook.unwrap_or_else(|stop| panic!("{} after `{line}`: {stop}", self.0));
                finished += usize::from(outlook.to_string().contains("Minutes"));
            }
            finished
        }
    }
    for game in GameId::VARIANTS {
        assert!(game.dispatch(Wander(*game)) >= 10, "{game}");
    }
}

#[test]
fn the_short_cuts_of_a_run_change_nothing() {
    struct Compare(GameId, &'static str);
    impl WithGame for Compare {
        type Output = ();

        fn with<G: Game>(self) {
            let mut log = Log::<G>::new(header(self.0, 3));
            for line in self.1.lines().filter(|line| !line.starts_with('#')) {
                log.run(&line.into(), DiceSupply::Program, Timestamp::UNIX_EPOCH, &mut |_, _| Ok(()))
                    .unwrap();
            }
            for player in [take_turn, crate::engine::bots::take_plain_turn] {
                let request = AskForecast { scene: None, runs: Some(RunCount::new(4)), seed: None };
                let quick = Forecast::played_by(player, log.state.clone(), &request).unwrap();
                let (trial, _) = Trial::new(log.state.clone(), None, Seed(1)).unwrap();
                let mut in_full = Tally::default();
                (0..4).for_each(|run| trial.play_in_full(run, player, &mut in_full).unwrap());
                assert_eq!(quick.run(&Progress::default()).unwrap().tally, in_full, "{}", self.1);
            }
        }
    }
    for (game, script) in [
        (GameId::Orcs, include_str!("../../../benches/encounters/orcs-map.txt")),
        (GameId::Embers, include_str!("../../../benches/encounters/embers.txt")),
        (GameId::Chronicles, include_str!("../../../benches/encounters/chronicles-map.txt")),
        (GameId::Ashfall, include_str!("../../../benches/encounters/ashfall-map.txt")),
    ] {
        game.dispatch(Compare(game, script));
    }
}

/// At an even chance, Wilson's interval is ±2 points from 2,398 runs.
#[test]
fn it_goes_on_until_the_chance_of_a_win_is_known_to_two_points() {
    let mut forecast = TestCampaign::after(GameId::Orcs, ORCS).0.forecast(&asked(RunCount::MIN)).unwrap();
    forecast.runs = None;
    let is_done = |runs, commands| {
        forecast.share_done(&Tally { runs, won: runs / 2, commands, ..Tally::default() }) >= 1.0
    };
    assert!(!is_done(2_396, 399_999) && is_done(2_398, 200_000) && !is_done(2_398, 199_999));
    assert!(is_done(5_000, 0) && is_done(10, 400_000));
}
