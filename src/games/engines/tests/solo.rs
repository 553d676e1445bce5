//! The short line's rules.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::super::solo::HOUSE;
use super::{is_ruled_out, played};
use crate::campaign::begin;
use crate::campaign::testing::{TestCampaign, header};
use crate::engine::Game;
use crate::games::GameId;

const ADA: &str = "add Ada type=steam colour=red";
/// Six dice at Speed 1, of which none fits.
const FALTER: &str = "set speed 1 ; set Ada structure 6 ; act @ 6 6 6 6 6 6 ; falter";

/// Ada on a first Problem with this twist, a lead of 10, and a Track of 20.
fn twisted(twist: &str, script: &str) -> TestCampaign {
    let mut campaigns =
        (0..500).map(|seed| TestCampaign::after(GameId::Engines, &format!("{ADA}\nsolo seed={seed}\nroute")));
    let is_plain_route =
        |campaign: &TestCampaign| !campaign.view().prompt.choices[0].label.to_string().contains("1d6");
    let mut campaign = campaigns
        .find(|campaign| {
            campaign.view().prompt.lines[3].to_string().contains(twist) && is_plain_route(campaign)
        })
        .unwrap();
    campaign.play(&format!("route left\nset lead 10\nset deeds 1\nset jacks 1\nset length 20\n{script}"));
    campaign
}

fn finish(campaign: &mut TestCampaign) -> String {
    let length = campaign.said("get length");
    campaign.said(&format!("set filled {length}"))
}

/// The train and every fork, as a campaign with these dice shows them.
fn scenery(dice: u64, line: &str) -> Vec<String> {
    let mut campaign = TestCampaign(begin(header(GameId::Engines, dice)));
    let mut seen = vec![campaign.said(line) + &campaign.said("route")];
    for depth in 0..5 {
        seen.extend(campaign.view().prompt.lines.iter().skip(1).map(ToString::to_string));
        seen.push(campaign.said("route right"));
        campaign.play("act\noracle");
        finish(&mut campaign);
        campaign.play(if depth < 4 { "downtime skip" } else { "? fate = victory" });
    }
    seen.into_iter().filter(|line| !line.is_empty()).collect()
}

#[test]
fn a_seed_gives_the_same_descent_in_any_campaign() {
    assert_eq!(scenery(1, "solo engines=3 seed=77"), scenery(2, "solo engines=3 seed=77"));
    assert!(scenery(1, "solo seed=77")[0].contains("seed 77"));
}

#[test]
fn two_descents_read_differently() {
    let [one, other] = [1, 2].map(|dice| scenery(dice, "solo").into_iter().collect::<BTreeSet<_>>());
    assert_eq!(one.len(), 26, "something came twice");
    assert!(one.intersection(&other).count() < 7);
}

#[test]
fn every_fork_fits_the_smallest_screen() {
    for seed in 0..60 {
        let mut campaign = TestCampaign::after(GameId::Engines, &format!("solo seed={seed}\nroute"));
        for _ in 0..5 {
            let prompt = campaign.view().prompt;
            assert!(prompt.lines.iter().all(|line| line.width() <= 49), "{}", prompt.lines.iter().join("\n"));
            assert!(prompt.choices.iter().all(|choice| choice.label.width() <= 48));
            campaign.play("route left");
            assert!(campaign.view().meter.lines.iter().all(|line| line.width() <= 25));
            finish(&mut campaign);
            drop(campaign.run("downtime skip"));
        }
    }
}

#[test]
fn each_turn_costs_one_lead_and_at_none_the_train_is_caught() {
    let mut campaign = twisted("no deeds", "set lead 2\nact @ 1 6 6 6 6 6\n? lead = 2\nplace 1\n? lead = 1");
    campaign.play("act @ 1 6 6 6 6 6");
    assert!(campaign.said("place 1").contains("Caught by"));
    campaign.play(
        "? fate = caught\n? score = 0\n! act # No Problem is under way\n! route left # No solo descent\n\
         undo\n? fate = none",
    );
}

#[test]
fn a_problem_overcome_on_the_last_turn_escapes() {
    let mut campaign =
        twisted("no deeds", "set lead 1\nset filled 19\nact @ 1 6 6 6 6 6\nplace 1\n? fate = none");
    assert!(campaign.said("get lead").parse::<i32>().unwrap() > 2);
}

#[test]
fn the_lead_is_capped_and_the_shed_costs_two() {
    let mut campaign = twisted("no deeds", "set lead 23\nset filled 20\n? lead = 24\nset lead 2");
    assert!(is_ruled_out(&mut campaign, "downtime shed", "The Shed costs 2 lead"));
    campaign.play(
        "! route left # Downtime comes first\nset lead 5\nset Ada structure 1\ndowntime shed @ 3\n\
         ? lead = 3\n? Ada structure = 4",
    );
}

#[test]
fn a_derailing_takes_a_jack_and_with_none_it_is_a_wreck() {
    let crash = "set speed 6\nset Ada structure 2\nact @ 1 1\nfalter @ 5";
    let mut campaign = twisted("1 more damage", crash);
    campaign.play("? jacks = 0\n? Ada structure = 4\n? speed = 1\n? lead = 7\n? fate = none");
    campaign.play(&format!("{crash}\n? fate = wrecked"));
}

#[test]
fn deeds_come_from_the_stock() {
    let mut campaign = twisted(
        "Powers do not",
        "! act power # allows no Powers\nset speed 3\nact deed @ 3 1 1 1 1 1 1\nplace 3",
    );
    campaign.play("? deeds = 0\n! act deed # stock of deeds is empty");
    assert_eq!(campaign.view().prompt.choices.len(), 1);
    twisted("deeds are free", "set speed 3\nact deed\n? deeds = 1");
    twisted("no deeds", "set speed 3\n! act deed # allows no deeds");
}

#[test]
fn the_automatic_gm_picks_damage_once_ten_spaces_have_been_added() {
    let mut campaign = twisted("Setbacks add spaces", &format!("set lead 50\n*10 {FALTER}"));
    campaign.play(&format!(
        "? length = 30\n? Ada structure = 6\n*1 {FALTER}\n? length = 30\n? Ada structure = 5"
    ));
}

#[test]
fn the_meter_foretells_each_setback() {
    let mut campaign = twisted("no deeds", "");
    let foretold = (0..6).map(|_| {
        let damage = campaign.view().meter.lines[3].to_string() == "Setback 1 damage";
        campaign.play(&format!("*1 {FALTER}\n? Ada structure = {}", if damage { 5 } else { 6 }));
        damage
    });
    assert_eq!(foretold.filter(|damage| *damage).count(), 4);
}

#[test]
fn twists_do_what_they_say() {
    twisted("-1d6 on every", "act @ 1 2 3 4 5");
    twisted("+1d6 on every", "act @ 1 2 3 4 5 6 6");
    twisted("start at Speed 3", "? speed = 3");
    twisted("1 more damage", &format!("*1 {FALTER}\n? Ada structure = 4"));
    twisted("1 more lead", &format!("*1 {FALTER}\n? lead = 8"));
    twisted("takes 2 dice", "act @ 1 1 6 6 6 6\nplace 1 1\n? Ada triumph = yes");
    twisted("takes 4 dice", "act @ 1 1 1 6 6 6\nplace 1 1 1\n? Ada triumph = no");
}

#[test]
fn each_route_gives_what_it_shows() {
    let mut met = BTreeSet::new();
    for seed in 0..120 {
        let start = "set lead 5\nset deeds 0\nset jacks 0\nset Ada structure 1\nset Ada boon spent";
        let mut campaign =
            TestCampaign::after(GameId::Engines, &format!("{ADA}\nsolo seed={seed}\nroute\n{start}"));
        let label = campaign.view().prompt.choices[0].label.to_string();
        let gift = label.split("  ").last().unwrap().trim();
        let amount = gift[1..2].parse::<i32>().unwrap_or(0);
        let check = match gift.rsplit(' ').next().unwrap() {
            "lead" => format!("? lead = {}", 5 + amount),
            "deed" | "deeds" => format!("? deeds = {amount}"),
            "Structure" => format!("? Ada structure = {}", (1 + amount).min(6)),
            "jack" => "? jacks = 1".to_owned(),
            "back" => "? Ada boon = ready".to_owned(),
            "roll" => "? Ada full-speed = yes".to_owned(),
            _ => "? lead = 5".to_owned(),
        };
        campaign.play(&format!("route left\n{check}"));
        met.insert(label);
    }
    assert_eq!(met.len(), HOUSE.routes.len());
}

#[test]
fn what_a_human_gm_would_decide_is_an_override() {
    let mut campaign = twisted("no deeds", "! act dice=2 # no GM grants extra dice\nact @ 6 6 6 6 6 6");
    for line in ["setback track", "setback damage"] {
        assert!(is_ruled_out(&mut campaign, line, "Firebox picks the Setback"), "{line}");
    }
    for line in ["add Bo", "train"] {
        assert!(is_ruled_out(&mut campaign, line, "nobody joins the train"), "{line}");
    }
    campaign.play("set filled 20\ndowntime skip\n! problem # Firebox sets the Problems\nforce problem");
    TestCampaign::after(
        GameId::Engines,
        "! falter # No solo descent\n! route left # No solo descent\n! solo engines=5 # must be 1 to 4\n\
         train 5\n! solo # 5 Engines are on the rails\nproblem\n! solo # A descent is under way",
    );
}

#[test]
fn the_oracle_gives_its_odds() {
    let mut campaign = twisted("no deeds", "");
    for (odds, yes) in [("remote", 0.1), ("unlikely", 0.3), ("even", 0.5), ("likely", 0.7), ("sure", 0.9)] {
        assert!((campaign.chance(&format!("oracle odds={odds} Is it safe?"), "yes") - yes).abs() < 1e-9);
    }
    assert!(campaign.said("oracle Is it safe?").starts_with("Is it safe?\nOracle: "));
}

#[test]
fn a_victory_scores_what_is_left() {
    let mut campaign = TestCampaign::after(GameId::Engines, "solo hard");
    for _ in 0..4 {
        campaign.play("route left");
        finish(&mut campaign);
        campaign.play("downtime skip");
    }
    campaign.play("route left\n? score = 600\nset lead 4\nset deeds 2\nset jacks 1");
    assert!(finish(&mut campaign).contains("Victory"));
    // Three times 250 + 200 + 40 + 20 + 20.
    campaign.play("? score = 1590");
}

#[test]
fn advice_marks_a_run_for_good() {
    assert_eq!(played("train\nproblem").0.score(), None);
    let marks = |script| played(script).0.score().map(|score| (score.ending.is_some(), score.assisted));
    assert_eq!(marks("solo\nroute\nadvice\nadvice off"), Some((false, false)));
    assert_eq!(marks("solo\nroute\nadvice\nadvice\nadvice\nend"), Some((true, true)));
}

#[test]
fn what_is_owed_names_the_pursuit_and_spent_boons() {
    let owed = played(&format!("{ADA}\nsolo\nset lead 4\nset Ada boon spent")).0.owed().join("\n");
    assert!(owed.contains("4 Turns behind") && owed.contains("Ada has been Violent"), "{owed}");
}

#[test]
fn no_prompt_comes_twice_while_its_table_has_others() {
    let mut campaign = TestCampaign::after(GameId::Engines, &format!("{ADA}\nsolo\nroute left"));
    let mut derail = |falters: usize| {
        // Other prompts in between must not move this table on.
        campaign.play(&format!("*{falters} set lead 20 ; {FALTER}\nset lead 20\nset jacks 1"));
        campaign.said("set Ada structure 0").lines().last().unwrap().to_owned()
    };
    let prompts = [0, 1, 2, 3].map(&mut derail);
    assert!(prompts.iter().all_unique(), "{prompts:?}");
}
