//! The built-in scenarios, played through by a table that only ever presses Enter.

use itertools::Itertools;
use jiff::Timestamp;
use strum::VariantArray;

use crate::campaign::testing::TestCampaign;
use crate::campaign::{Content, Header, begin};
use crate::dice::Seed;
use crate::engine::command::quoted;
use crate::engine::{Action, Choice, Row, Stage};
use crate::games::GameId;

const PLAYERS: usize = 4;
const MOST_STEPS: usize = 600;

fn seated(game: GameId, seed: Option<u64>) -> TestCampaign {
    let scenario = Content::read(game.scenario()).unwrap_or_else(|flaw| panic!("{game}: {flaw}"));
    let own = scenario.header();
    let mut campaign = TestCampaign(begin(Header { seed: seed.map_or(own.seed, Seed), ..own }));
    campaign.0.adopt(&scenario, Timestamp::UNIX_EPOCH, &mut |_, _| Ok(())).unwrap();
    campaign.said(&format!("hero {}", campaign.offered("hero").iter().take(PLAYERS).map(quoted).join(" ")));
    campaign
}

/// The line of a choice, with the first value on offer in each blank of its form.
fn line_of(campaign: &TestCampaign, choice: &Choice) -> String {
    let (Action::Run(mut draft) | Action::Form(mut draft)) = choice.action.clone();
    for (at, slot) in campaign.0.usage(&draft).unwrap().slots.iter().enumerate() {
        if slot.required && !draft.has(at) {
            let picks = campaign.0.picks(&draft, at).into_iter().map(|pick| pick.value);
            draft.push(at, picks.chain(slot.options.clone()).next().unwrap_or_default());
        }
    }
    campaign.0.line(&draft)
}

fn has_fallen(row: &Row) -> bool {
    row.gauge.is_some_and(|health| health.now <= 0)
}

/// Plays until nothing stands in the party's way. Says whether that came about.
fn play_scene(campaign: &mut TestCampaign) -> bool {
    campaign.offered("reveal").iter().for_each(|foe| drop(campaign.said(&format!("reveal {}", quoted(foe)))));
    for _ in 0..MOST_STEPS {
        let view = campaign.view();
        let choice = &view.prompt.choices[view.prompt.first];
        if view.party.iter().all(has_fallen) && matches!(view.stage, Stage::Turns(_)) {
            return false;
        }
        let is_over = match &view.stage {
            Stage::Track(_) => campaign.said("get phase") == "idle" || line_of(campaign, choice) == "end",
            Stage::Turns(turns) => match choice.brief {
                // Beaten foes may still be alive.
                "fight" => turns.rows.iter().all(has_fallen),
                brief => matches!(brief, "foes" | "next scene" | "scrap" | "check"),
            },
        };
        if is_over {
            return true;
        }
        if campaign.run(&line_of(campaign, choice)).is_err() {
            campaign.said("next");
        }
    }
    false
}

/// Nobody rests, heals, talks or uses luck, so real players should do better.
fn is_won(mut campaign: TestCampaign) -> bool {
    campaign.0.common().prepared.scenes.clone().values().all(|scene| {
        let told = campaign.said("scene start");
        assert!(told.contains(scene.read.as_str()) && told.contains(&format!("(secret) {}", scene.notes)));
        assert_eq!(campaign.0.common().scene_now.as_ref(), Some(&scene.title));
        let is_through = play_scene(&mut campaign);
        if !is_through {
            println!("Lost in {}: {}", scene.title, campaign.shown());
        }
        is_through
    })
}

#[test]
fn each_scenario_fills_a_short_slot() {
    for game in GameId::VARIANTS {
        let campaign = seated(*game, None);
        let prepared = &campaign.0.common().prepared;
        assert_eq!(campaign.0.header().game, *game);
        assert!((60..=90).contains(&prepared.planned(None)) && prepared.heroes.len() >= PLAYERS, "{game}");
        assert!(
            prepared.scenes.values().all(|scene| !scene.read.is_empty() && !scene.notes.is_empty()),
            "{game}"
        );
        assert_eq!(line_of(&campaign, &campaign.view().prompt.choices[0]), "scene start", "{game}");
    }
}

#[test]
fn each_scenario_plays_in_order_and_is_won_with_its_own_seed() {
    GameId::VARIANTS.iter().for_each(|game| assert!(is_won(seated(*game, None)), "{game}"));
}

#[test]
#[ignore = "long: for when a scenario or a bot changes"]
fn each_scenario_is_won_more_often_than_not() {
    const TABLES: u64 = 8;
    let results = GameId::VARIANTS.iter().map(|game| {
        let wins = (0..TABLES).filter(|seed| is_won(seated(*game, Some(*seed)))).count() as u64;
        (game, wins)
    });
    let results = results.collect_vec();
    assert!(results.iter().all(|(_, wins)| wins * 2 > TABLES), "{results:?}");
}

#[test]
fn after_a_scenes_fight_enter_offers_the_next_scene() {
    let script = "add Ana\n scene add One foe Militia\n scene add Two note Dawn\n scene start";
    let mut campaign = TestCampaign::after(GameId::Orcs, script);
    assert_eq!(campaign.view().prompt.choices[0].label.to_string(), "Start the fight");
    campaign.play("damage Militia 99");
    assert_eq!(campaign.view().prompt.choices[0].label.to_string(), "Next scene: Two");
}
