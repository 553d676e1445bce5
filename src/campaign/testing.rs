//! A campaign in memory, for tests of the rules.

use jiff::Timestamp;

use crate::campaign::{Campaign, Header, Report, begin};
use crate::dice::Seed;
use crate::engine::{Done, Focus, Name, Odds, Stop, Supply, View};
use crate::games::GameId;

pub struct TestCampaign(pub Box<dyn Campaign>);

pub fn header(game: GameId, seed: u64) -> Header {
    Header { game, title: Name::ours("A test"), seed: Seed(seed) }
}

impl TestCampaign {
    /// A new campaign, after this script.
    pub fn after(game: GameId, script: &str) -> Self {
        let mut campaign = Self(begin(header(game, 1)));
        campaign.play(script);
        campaign
    }

    pub fn run(&mut self, line: &str) -> Done<Report> {
        self.0.run(line, Supply::Program, Timestamp::UNIX_EPOCH, &mut |_, _| Ok(()))
    }

    /// What a line prints.
    #[track_caller]
    pub fn said(&mut self, line: &str) -> String {
        match self.run(line).unwrap_or_else(|stop| panic!("`{line}` was refused: {stop}")) {
            Report::Nothing => String::new(),
            Report::Answer(text) | Report::Stepped(text) => text,
            Report::Told(lines) => lines.iter().map(|line| format!("{line}\n")).collect(),
        }
    }

    #[track_caller]
    pub fn refusal(&mut self, line: &str) -> Stop {
        self.run(line).map(|report| panic!("`{line}` was not refused: {report:?}")).unwrap_err()
    }

    #[track_caller]
    pub fn odds(&self, line: &str) -> Odds {
        self.0
            .foresee(line)
            .unwrap_or_else(|stop| panic!("`{line}` was refused: {stop}"))
            .expect("it has no odds")
    }

    /// The chance of the outcome with this label.
    #[track_caller]
    pub fn chance(&self, line: &str, label: &str) -> f64 {
        let odds = self.odds(line);
        odds.chances
            .iter()
            .find(|(outcome, _)| outcome.label == label)
            .map_or(0.0, |(_, chance)| chance.value())
    }

    pub fn view(&self) -> View {
        self.0.view(&Focus::default(), None)
    }

    /// Plays the steps of a scenario file: `LINE` must work, `! LINE` must be refused,
    /// `? FIELD = VALUE` must hold, and `*N LINE ; LINE` repeats.
    #[track_caller]
    pub fn play(&mut self, script: &str) {
        for step in script.lines().map(str::trim) {
            if let Some(line) = step.strip_prefix("! ") {
                self.refusal(line);
            } else if let Some((field, value)) =
                step.strip_prefix("? ").and_then(|check| check.split_once(" = "))
            {
                assert_eq!(self.said(&format!("get {field}")), value, "{field}");
            } else if let Some((times, lines)) =
                step.strip_prefix('*').and_then(|repeat| repeat.split_once(' '))
            {
                (0..times.parse::<u32>().unwrap()).for_each(|_| self.play(&lines.replace(" ; ", "\n")));
            } else {
                self.said(step);
            }
        }
    }
}
