use itertools::iproduct;

use super::with_ash;
use crate::campaign::testing::TestCampaign;

/// Ash and Bo, in the first challenge that any route opens with whose first choice is of this kind.
fn facing(brief: &str) -> TestCampaign {
    let each = iproduct!(0..20, 1..=3, 1..=2).map(|(seed, way, choice)| {
        let mut campaign = with_ash(&format!("add Bo stamina=4\nsolo seed={seed}\ngo {way}"));
        campaign.run(&format!("choose {choice}")).ok().map(|_| campaign)
    });
    each.flatten().find(|campaign| campaign.view().prompt.choices[0].brief == brief).unwrap()
}

/// Gives a roll that has this face on every die, however many there are.
fn roll_all(campaign: &mut TestCampaign, line: &str, face: &str) {
    assert!((1..15).any(|dice| campaign.run(&format!("{line} @ {}", vec![face; dice].join(" "))).is_ok()));
}

#[test]
fn a_places_failed_roll_waits_for_luck() {
    let mut campaign = facing("try");
    campaign.play("! move-on # must `try` first\n! check Bo survival # Firebox is the GM");
    roll_all(&mut campaign, "try Bo", "2");
    assert!(campaign.shown().contains("luck Bo success"));
    campaign.play("! try Ash # The roll is made\nluck Bo success\n? Bo debt = 2\n! move-on # is waiting");
}

#[test]
fn without_luck_a_failure_stands_at_once() {
    let mut campaign = facing("try");
    campaign.play("set Bo luck spent");
    roll_all(&mut campaign, "try Bo", "2");
    assert!(!campaign.shown().contains("Let it stand"));
    campaign.play("! try Bo # is asking for a roll");
}

#[test]
fn a_debt_comes_due_on_a_places_roll() {
    let mut campaign = facing("try");
    campaign.play("set Bo debt 3");
    roll_all(&mut campaign, "try Bo", "10");
    campaign.play("? Bo debt = 0");
    assert!(campaign.said("log").contains("pays a debt of 3 steps"));
}

#[test]
fn searches_go_round_the_party_and_their_salvage_goes_to_the_stock() {
    let mut campaign = facing("scrap");
    roll_all(&mut campaign, "scrap Ash salvage", "10");
    campaign.play("! scrap Ash rope # someone else has not\n! scrap Bo rope vs 2 # sets the pool and the DC");
    // A critical success at tier 1 is twice two.
    campaign.play("? Ash salvage = 4\nmove-on\n? Ash salvage = 0\n! scrap Bo rope # nothing to search");
    assert!(campaign.shown().contains("salvage 6"), "{}", campaign.shown());
}

#[test]
fn nobody_attacks_twice_running() {
    let mut campaign = facing("attack");
    let shown = campaign.shown();
    let line = shown
        .split('`')
        .find(|line| line.starts_with("attack") && line.contains("by=Ash"))
        .unwrap()
        .to_owned();
    roll_all(&mut campaign, &line, "2");
    campaign.play(&format!("hurt Ash stamina\n! {line} # must let another attack\n! move-on # or to `flee`"));
}

#[test]
fn a_run_leaves_the_tables_camp_alone_and_takes_its_own_away() {
    with_ash(
        "camp 3
         ! solo # its own camp and clock
         camp gone
         solo seed=1
         ? camp = 13
         ! pass 1 # Firebox is the GM
         give-up
         ? camp = none
         ? clock = none",
    );
}

#[test]
fn enter_takes_luck_before_a_death() {
    use crate::campaign::testing::TestCampaign;
    use crate::engine::{Action, Prompt};

    let meets_the_case = |seed: u32| {
        let mut campaign =
            TestCampaign::after(crate::games::GameId::Embers, &format!("solo hard seed={seed}"));
        while campaign.said("get ending") == "none" {
            let Prompt { choices, first, .. } = campaign.view().prompt;
            if choices[0].label.to_string().ends_with(" dies") && choices.iter().any(|it| it.brief == "luck")
            {
                assert_eq!(choices[first].brief, "luck");
                return true;
            }
            let line = match &choices[first].action {
                Action::Run(draft) => campaign.0.line(draft),
                Action::Form(_) => "auto".to_owned(),
            };
            campaign.said(&line);
        }
        false
    };
    assert!((0..5).any(meets_the_case));
}
