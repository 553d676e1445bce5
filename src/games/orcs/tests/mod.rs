//! Expected values are worked from the rules. Tests of a ruling begin with its number.

mod combat;
mod people;
mod player;
mod raid;
mod rounds;
mod turn_list;

use super::Orcs;
use crate::campaign::Report;
use crate::campaign::testing::TestCampaign;
use crate::dice::Seed;
use crate::engine::bots::ForecastDice;
use crate::engine::{Action, Common, Done, Game, Obeys, Play, Row, Stage, Stop, solo};
use crate::games::GameId;

fn after(script: &str) -> TestCampaign {
    TestCampaign::after(GameId::Orcs, script)
}

/// A game with no log, whose state a test can reach.
struct Table {
    game: Orcs,
    common: Common,
    dice: ForecastDice,
}

impl Table {
    fn after(script: &str) -> Self {
        let mut table =
            Self { game: Orcs::default(), common: Common::default(), dice: ForecastDice::new(Seed(0), 0) };
        table.play(script);
        table
    }

    fn run(&mut self, line: &str) -> Done {
        let play = &mut Play::new(&mut self.common, &mut self.dice);
        self.game.obey_line(line, play)?;
        self.game.settle(play)?;
        solo::settle(&mut self.game, play)
    }

    #[track_caller]
    fn play(&mut self, script: &str) {
        script.lines().for_each(|line| self.run(line).unwrap_or_else(|stop| panic!("`{line}`: {stop}")));
    }
}

#[track_caller]
fn assert_near(chance: f64, expected: f64) {
    assert!((chance - expected).abs() < 1e-9, "{chance} is not {expected}");
}

#[track_caller]
fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "\"{part}\" is not in:\n{text}");
}

/// A rule refuses the line for this reason, and gives way to the GM.
#[track_caller]
fn assert_rule(campaign: &mut TestCampaign, line: &str, reason: &str) {
    match campaign.refusal(line) {
        Stop::Rule(why) => assert_has(why, reason),
        other => panic!("`{line}` was not refused by a rule: {other:?}"),
    }
    assert_has(campaign.said(&format!("force {line}")), "GM ruling");
    campaign.play("undo");
}

fn rows(campaign: &TestCampaign) -> Vec<Row> {
    match campaign.view().stage {
        Stage::Turns(turns) => turns.rows,
        Stage::Track(_) => panic!("Cinders has no Track"),
    }
}

fn order(campaign: &TestCampaign) -> Vec<String> {
    rows(campaign).iter().map(|row| row.name.to_string()).collect()
}

/// The whole view, as plain text.
fn shown(campaign: &TestCampaign) -> String {
    campaign.view().in_words(|draft| Orcs::commands().line(draft))
}

/// The line that Enter runs, or the form that it opens.
fn enter(campaign: &TestCampaign) -> String {
    match &campaign.view().prompt.choices[0].action {
        Action::Run(draft) => Orcs::commands().line(draft),
        Action::Form(draft) => format!("{} ...", draft.verb),
    }
}

/// What the players are told of a line.
#[track_caller]
fn overheard(campaign: &mut TestCampaign, line: &str) -> String {
    let Ok(Report::Told(events)) = campaign.run(line) else { panic!("`{line}` told nothing") };
    let heard = events.iter().filter_map(|event| event.for_players(&campaign.0.common().aliases));
    heard.map(|told| format!("{told}\n")).collect()
}
