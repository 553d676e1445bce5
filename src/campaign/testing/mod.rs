//! A campaign in memory, for tests of the rules.

mod mutation;
mod player;
mod script;

use jiff::Timestamp;

pub use mutation::mutated;
pub use player::Player;

use crate::campaign::{Campaign, Header, Report, begin};
use crate::dice::Seed;
use crate::engine::{DiceSupply, Done, Event, Focus, Name, Odds, Stop, View};
use crate::games::GameId;

pub struct TestCampaign(pub Box<dyn Campaign>);

/// The seeds that a property test tries. `MORE_SEEDS=5 cargo test` tries five times as many.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("MORE_SEEDS").map_or(1, |times| times.parse().unwrap())
}

pub fn header(game: GameId, seed: u64) -> Header {
    Header { game, title: Name::ours("A test"), seed: Seed(seed) }
}

fn printed(report: Report) -> String {
    let lines = |events: Vec<Event>| events.iter().map(|event| format!("{event}\n")).collect::<String>();
    match report {
        Report::Nothing => String::new(),
        Report::Answer(text) | Report::Stepped(text) => text,
        Report::Told(events) => lines(events),
        Report::Ended(events, recap) => lines(events) + &recap,
    }
}

impl TestCampaign {
    /// A new campaign, after this script.
    pub fn after(game: GameId, script: &str) -> Self {
        let mut campaign = Self(begin(header(game, 1)));
        campaign.play(script);
        campaign
    }

    pub fn run(&mut self, line: &str) -> Done<Report> {
        self.0.run(&line.into(), DiceSupply::Program, Timestamp::UNIX_EPOCH, &mut |_, _| Ok(()))
    }

    /// What a line prints.
    #[track_caller]
    pub fn said(&mut self, line: &str) -> String {
        printed(self.run(line).unwrap_or_else(|stop| panic!("`{line}` was refused: {stop}")))
    }

    #[track_caller]
    pub fn refusal(&mut self, line: &str) -> Stop {
        self.run(line).map(|report| panic!("`{line}` was not refused: {report:?}")).unwrap_err()
    }

    #[track_caller]
    pub fn odds(&self, line: &str) -> Odds {
        self.0
            .parse(line)
            .and_then(|draft| self.0.foresee(&draft))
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

    /// The view as `show` prints it.
    pub fn shown(&self) -> String {
        self.view().in_words(|draft| self.0.line(draft))
    }

    /// Plays steps of the [`script`] language.
    #[track_caller]
    pub fn play(&mut self, steps: &str) {
        let run = &mut |line: &str| self.run(line).map(printed).map_err(|stop| stop.to_string());
        if let Err(fault) = steps.lines().try_for_each(|step| script::step(step, run)) {
            panic!("{fault}");
        }
    }
}
