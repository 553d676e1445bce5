//! A finished forecast, in words.

use std::fmt;

use itertools::Itertools;

use super::tally::{Tally, interval};
use super::trial::Subject;
use crate::engine::text::{capital, counted};
use crate::engine::{Name, Rich, Tone};

const BAR: usize = 20;
const ROWS: u32 = 5;

#[derive(Clone)]
pub struct Outlook {
    pub(super) subject: Subject,
    pub(super) tally: Tally,
}

/// The main figures of an outlook. Chances are from 0 to 1.
#[derive(Clone, Debug)]
pub struct Figures {
    pub runs: u32,
    pub won: f64,
    /// Of that chance.
    pub margin: f64,
    pub falls: Vec<(Name, f64)>,
    /// What it is to fall.
    pub falling: &'static str,
    /// "3.2 rounds", and how many minutes those take at a table. Nothing, if no run came to an end.
    pub length: Option<(String, u32)>,
}

/// Only never is 0%, and only always is 100%.
fn percent(times: u32, runs: u32) -> String {
    match 100.0 * f64::from(times) / f64::from(runs.max(1)) {
        _ if times == 0 => "0%".to_owned(),
        _ if times == runs => "100%".to_owned(),
        ..0.05 => "<0.1%".to_owned(),
        99.95.. => ">99.9%".to_owned(),
        share => format!("{share:.1}%"),
    }
}

fn row(label: Rich, width: usize, tone: Tone, times: u32, runs: u32) -> Rich {
    let count = |number| i32::try_from(number).unwrap_or(i32::MAX);
    let (low, high) = interval(times, runs);
    let (low, high) = ((low * 1000.0).floor() / 10.0, ((high * 1000.0).ceil() / 10.0).min(100.0));
    let bar =
        Rich::new().plain("  ").then(label).pad_to(width + 3).low_bar(tone, count(times), count(runs), BAR);
    bar.strong(format!(" {:>6}", percent(times, runs))).faint(format!("  {low:.1} to {high:.1}"))
}

impl Outlook {
    #[cfg(feature = "bench")]
    pub fn commands(&self) -> u64 {
        self.tally.commands
    }

    pub fn title(&self) -> String {
        let Subject { bot_notes, scene, seed, .. } = &self.subject;
        let what =
            scene.as_ref().map_or_else(|| format!("this {}", bot_notes.encounter), ToString::to_string);
        format!("Forecast of {what}: {}, seed {}", counted(self.tally.runs, "run", "runs"), seed.0)
    }

    fn minutes(&self, turns: f64) -> u32 {
        (turns * f64::from(self.subject.bot_notes.turn_seconds) / 60.0).round().max(1.0) as u32
    }

    pub fn figures(&self) -> Figures {
        let Self { subject: Subject { bot_notes, party, .. }, tally } = self;
        let share = |times: u32| f64::from(times) / f64::from(tally.runs.max(1));
        let rounds = format!("{:.1} {}", tally.rounds.mean(), bot_notes.rounds);
        Figures {
            runs: tally.runs,
            won: share(tally.won),
            margin: tally.margin(),
            falls: party.iter().cloned().zip(tally.falls.iter().copied().map(share)).collect(),
            falling: bot_notes.falling,
            length: (tally.stalemates < tally.runs).then(|| (rounds, self.minutes(tally.turns.mean()))),
        }
    }

    /// In three short lines.
    pub fn brief(&self) -> Vec<Rich> {
        let Self { subject: Subject { bot_notes, party, .. }, tally } = self;
        let share = |times: u32| match times {
            0 => "0%".to_owned(),
            _ if times == tally.runs => "100%".to_owned(),
            _ => format!("{:.0}%", (100.0 * f64::from(times) / f64::from(tally.runs)).clamp(1.0, 99.0)),
        };
        let count = |number| i32::try_from(number).unwrap_or(i32::MAX);
        let won = Rich::new().plain("Win ").low_bar(Tone::Good, count(tally.won), count(tally.runs), 10);
        let length = match tally.stalemates < tally.runs {
            true => format!("{:.1} {}", tally.rounds.mean(), bot_notes.rounds),
            false => "No end".to_owned(),
        };
        let likeliest = party.iter().zip(&tally.falls).max_by_key(|(_, falls)| **falls);
        let risk = likeliest
            .map(|(name, falls)| Rich::new().plain("Falls: ").warn(share(*falls)).plain(format!(" {name}")));
        let length = Rich::new().plain(length).faint(format!(", {} runs", tally.runs));
        [won.strong(format!(" {}", share(tally.won)))
            .faint(format!(" ±{:.0}", (100.0 * tally.margin()).ceil()))]
        .into_iter()
        .chain(risk)
        .chain([length])
        .collect()
    }

    pub fn lines(&self) -> Vec<Rich> {
        let Self { subject: Subject { bot_notes, party, stood_down, .. }, tally } = self;
        let width = party.iter().map(|name| Rich::new().plain(name).width()).fold(11, usize::max).min(30);
        let chance = |label: &str, tone, times| row(Rich::new().plain(label), width, tone, times, tally.runs);
        let mut lines = vec![chance("Win", Tone::Good, tally.won), chance("Loss", Tone::Bad, tally.lost)];
        if tally.stalemates > 0 {
            lines.push(chance("Stalemate", Tone::Warn, tally.stalemates));
            let (longest, rounds) = (bot_notes.longest, bot_notes.rounds);
            lines.push(
                Rich::new().warn(format!("In a stalemate, neither side has won after {longest} {rounds}.")),
            );
        }
        if !party.is_empty() {
            lines.push(Rich::new().accent(format!("Risk of {}", bot_notes.falling)));
        }
        lines.extend(
            party.iter().zip(&tally.falls).map(|(name, falls)| chance(name.as_str(), Tone::Warn, *falls)),
        );
        if tally.stalemates < tally.runs {
            lines.extend(self.lengths(width));
        }
        if *stood_down {
            lines.push(Rich::new().warn("What is under way now was put aside, and the party kept as it is."));
        }
        lines.push(Rich::new().accent("Tactics ").plain(bot_notes.tactics));
        lines.push(Rich::new().faint("Margins hold with 95% confidence, for these tactics."));
        lines
    }

    fn lengths(&self, width: usize) -> Vec<Rich> {
        let (bot_notes, Tally { rounds, turns, stalemates, .. }) = (&self.subject.bot_notes, &self.tally);
        let margin = rounds.margin().map(|margin| format!(" ±{margin:.2}")).unwrap_or_default();
        let ended = if *stalemates > 0 { ", stalemates aside" } else { "" };
        let heading = Rich::new().accent(capital(bot_notes.rounds)).strong(format!(" {:.2}", rounds.mean()));
        let (low, high) = (rounds.within(0.1), rounds.within(0.9));
        let mut lines =
            vec![heading.plain(format!("{margin} on average{ended}; 8 in 10 take {}", span(low, high)))];

        // The first and the last row take in the thin tails.
        let (first, last) = (rounds.within(0.02), rounds.within(0.95));
        let (step, longest) = ((last - first + 1).div_ceil(ROWS), rounds.within(1.0));
        let starts = (first..=last).step_by(step as usize).skip(1);
        let edges = [rounds.within(0.0)].into_iter().chain(starts).chain([longest + 1]);
        lines.extend(edges.tuple_windows().map(|(from, to)| {
            row(
                Rich::new().plain(span(from, to - 1)),
                width,
                Tone::Accent,
                rounds.count(from..to),
                rounds.count(..),
            )
        }));

        let minutes = |turns: f64| self.minutes(turns);
        let (low, high) = (minutes(turns.within(0.1).into()), minutes(turns.within(0.9).into()));
        let about = Rich::new().accent("Minutes").strong(format!(" about {}", minutes(turns.mean())));
        let pace = format!(", at {} s for each {} (house value)", bot_notes.turn_seconds, bot_notes.turn);
        lines.push(about.plain(format!(", mostly {}", span(low, high))).faint(pace));
        lines
    }
}

fn span(from: u32, to: u32) -> String {
    if from == to { from.to_string() } else { format!("{from} to {to}") }
}

impl fmt::Display for Outlook {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A screen reader would spell the bars out.
        let plain = |line: &Rich| {
            line.spans().map(|(_, text)| text).filter(|text| !text.starts_with(['▆', '▁'])).join("")
        };
        write!(out, "{}\n{}", self.title(), self.lines().iter().map(plain).join("\n"))
    }
}
