//! What the solo mode shows: its prompts and its meter.

use itertools::Itertools;
use strum::VariantArray;

use super::commands::{Falter, GoSolo, ShowMap, TakeRoute};
use super::gm::NEAR;
use super::tables::{HOUSE, STORY};
use super::{Direction, Effect, Fate, Setback, Solo, map};
use crate::engine::text::{capital, counted};
use crate::engine::{Choice, Name, Panel, Prompt, Rich, Tone};
use crate::games::engines::Engines;
use crate::games::engines::commands::{PressOn, Shed, Turntable};
use crate::games::engines::descent::Leg;
use crate::games::engines::placing::Face;
use crate::games::engines::prompt::{asking, named, review, say};
use crate::games::engines::tables::TABLES;

pub fn offers() -> [Choice; 2] {
    [
        Choice::run("go solo", named("Go solo", "Firebox is the GM"), &GoSolo::default()),
        Choice::form::<GoSolo>("go solo", named("Go solo with…", "difficulty, train or seed")),
    ]
}

/// The prompts that are the solo mode's own.
pub fn prompt(game: &Engines) -> Option<Prompt> {
    let solo = game.solo.as_ref()?;
    match game.leg {
        Leg::Ended => Some(ending(game, solo)),
        _ if solo.fate.is_some() || game.rails.is_empty() => None,
        Leg::Between => Some(fork(solo)),
        Leg::Downtime => Some(downtime(game, solo)),
        Leg::Problem => None,
    }
}

/// The title of the Track's pane at a fork.
pub fn place(game: &Engines) -> Option<&'static Name> {
    game.running().map(|solo| &STORY.depths[solo.next_depth()].name)
}

fn fork(solo: &Solo) -> Prompt {
    let mut lines = vec![say("The line forks, and you can see down both."), Rich::new()];
    let mut choices = Vec::new();
    for side in Direction::VARIANTS {
        let (branch, name) = (solo.branch(*side), capital(side));
        let title = Rich::new().accent(&name).pad_to(6).strong(&branch.obstacle.title);
        lines.push(title.pad_to(39).plain(format!("{} spaces", branch.length)));
        lines.extend([Rich::new().pad_to(6).warn(branch.twist), Rich::new()]);
        let label = say(name)
            .pad_to(6)
            .plain(&branch.route.name)
            .pad_to(29)
            .good(branch.route.gift.phrase().for_gm());
        choices.push(Choice::run("take it", label, &TakeRoute { side: *side }));
    }
    asking(lines, choices)
}

fn downtime(game: &Engines, solo: &Solo) -> Prompt {
    let mut choices = vec![Choice::run("press on", named("Press on", "keep your lead"), &PressOn {})];
    let mut first = 0;
    if solo.lead.get() > HOUSE.shed_turns {
        let note = format!("+1d6 Structure, -{} lead", HOUSE.shed_turns);
        choices.push(Choice::run("shed", named("Engine Shed", note), &Shed {}));
        first = usize::from(game.needs_the_shed());
    }
    if game.rails.len() > 1 {
        choices.push(Choice::form::<Turntable>("turntable", named("Turntable", "a new order, free")));
    }
    let behind = format!("{} is {} behind.", solo.pursuer().name, counted(solo.lead, "Turn", "Turns"));
    Prompt { first, ..asking(vec![Rich::new().good("Overcome! ").plain(behind)], choices) }
}

impl Engines {
    /// A rule of thumb, which only decides what Enter does: two damage an Engine.
    pub(in crate::games::engines) fn needs_the_shed(&self) -> bool {
        let sheets = self.rails.iter().filter_map(|id| self.roster.sheet(*id).ok());
        sheets.map(|engine| engine.damage() - 2).sum::<i32>() >= 0
    }
}

fn ending(game: &Engines, solo: &Solo) -> Prompt {
    let tone = if solo.fate == Some(Fate::Victory) { Tone::Good } else { Tone::Bad };
    let headline = Rich::new().toned(tone, solo.headline()).pad_to(39);
    let headline = headline.strong(format!("{:>9}", counted(game.turns(), "Turn", "Turns")));
    let score = Rich::new().accent(format!("Score {}", game.points(solo).total()));
    let mark = if game.advice.has_been_given() { "Assisted by advice" } else { "" };
    let lines = [headline, score.plain(format!(" · {}", solo.terms().for_gm())), Rich::new().faint(mark)];
    let choices = vec![review(), Choice::run("map", named("Map", "the whole way down"), &ShowMap {})];
    asking(lines.into_iter().chain(map::rows(game, solo)).chain([Rich::new()]).collect(), choices)
}

/// "d3+1 damage"
fn next_setback(game: &Engines) -> Option<String> {
    let row = TABLES.at(game.problem().ok()?.speed);
    let dice = row.damage.to_string().replace("1d", "d");
    Some(match (game.next_setback()?, game.twist_damage(), dice.parse::<i32>()) {
        (Setback::Track, ..) => format!("+{}", counted(row.spaces, "space", "spaces")),
        (Setback::Damage, more, Ok(fixed)) => format!("{} damage", fixed + more),
        (Setback::Damage, 0, _) => format!("{dice} damage"),
        (Setback::Damage, more, _) => format!("{dice}+{more} damage"),
    })
}

pub fn setback(game: &Engines, name: &Name) -> Option<Prompt> {
    let choice = Choice::run("take it", named("Take the Setback", next_setback(game)?), &Falter {});
    let line =
        Rich::new().bad(format!("{name} falters. ")).plain(format!("No die fits at Speed {}.", game.speed()));
    Some(asking(vec![line], vec![choice]))
}

/// The pursuit closes on the train, from as far back as the lead can grow.
fn pursuit(solo: &Solo) -> Rich {
    const CELLS: usize = 15;
    let longest = HOUSE.level(solo.difficulty).longest_lead.unsigned_abs() as usize;
    let gap = (solo.lead.count() as usize * CELLS).div_ceil(longest).min(CELLS);
    let tone = match solo.lead {
        lead if lead <= NEAR => Tone::Bad,
        lead if lead.get() <= NEAR.get() * 2 => Tone::Warn,
        _ => Tone::Good,
    };
    let behind = Rich::new().bad("▒".repeat(CELLS - gap)).bad("▶").faint("·".repeat(gap));
    Rich::new().faint("Lead ").toned(tone, format!("{:>2} ", solo.lead)).then(behind).toned(tone, "■")
}

pub fn meter(game: &Engines) -> Option<Panel> {
    let solo = game.solo.as_ref()?;
    let deeds = match game.effect().filter(|_| game.leg == Leg::Problem) {
        Some(Effect::FreeDeeds) => Rich::new().good("free"),
        _ if game.leg == Leg::Problem && game.deeds_barred().is_some() => Rich::new().faint(solo.deeds),
        _ => Rich::new().strong(solo.deeds),
    };
    let jacks = if solo.jacks.get() == 0 { Tone::Bad } else { Tone::Strong };
    let stocks =
        Rich::new().faint("Deeds   ").then(deeds).pad_to(15).faint("Jacks ").toned(jacks, solo.jacks);
    let last = match next_setback(game) {
        Some(setback) => Rich::new().faint("Setback ").plain(setback),
        None => Rich::new().faint("Seed    ").plain(solo.seed),
    };
    let notch =
        |notch: i32| if notch == game.speed().get() { format!("[{notch}]") } else { notch.to_string() };
    let title = match game.leg {
        Leg::Problem => format!("Speed {}", Face::RANGE.map(notch).join(" ")),
        _ => "The descent".to_owned(),
    };
    let way = Rich::new().faint("Way     ").then(map::line(game, solo));
    Some(Panel { title, lines: vec![pursuit(solo), way, stocks, last] })
}
