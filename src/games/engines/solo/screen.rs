//! What the solo mode shows: its prompts and its meter.

use itertools::Itertools;
use strum::VariantArray;

use super::commands::{Falter, ShowMap, TakeRoute};
use super::gm::NEAR;
use super::signs::Sign;
use super::tables::{HOUSE, STORY};
use super::{DEPTHS, Deeds, Direction, Fate, Setback, Solo, map};
use crate::engine::solo::{GoSolo, RunRules};
use crate::engine::text::{capital, counted};
use crate::engine::verbs::campaign::TellStory;
use crate::engine::{Choice, Gauge, Name, Ordered, Panel, Prompt, Pursuit, Rich, Tone, TrackMark, WayDown};
use crate::games::engines::Engines;
use crate::games::engines::commands::{EndDescent, PressOn, Shed, Turntable};
use crate::games::engines::descent::{Leg, Problem};
use crate::games::engines::placing::Face;
use crate::games::engines::prompt::{asking, named, review, say};
use crate::games::engines::run::Train;
use crate::games::engines::tables::TABLES;

pub fn offers() -> [Choice; 2] {
    [
        Choice::run("go solo", named("Go solo", "Firebox is the GM"), &GoSolo::<Train>::default()),
        Choice::form::<GoSolo<Train>>("go solo", named("Go solo with…", "difficulty, train or seed")),
    ]
}

pub fn short_line() -> Choice {
    Choice::run("short line", named("The short line", "five plain Problems"), &TakeRoute { side: None })
}

/// The prompts that are the solo mode's own.
pub fn prompt(game: &Engines) -> Option<Prompt> {
    let solo = game.solo.as_ref()?;
    match game.leg {
        // Between Problems the run's own prompt takes the place of this.
        Leg::Between | Leg::Downtime | Leg::Ended if solo.long_line.is_some() => {
            let give_up = Choice::run("end", named("Give up", "and end the descent"), &EndDescent {});
            let again = offers().into_iter().filter(|_| game.can_set_out().is_ok());
            Some(asking(Vec::new(), solo.fate.map_or_else(|| vec![give_up], |_| again.collect())))
        }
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

/// The short line's. On the long line only the run knows it.
pub fn depth(game: &Engines) -> Option<WayDown> {
    if game.solo.as_ref()?.long_line.is_some() {
        return Some(WayDown::default());
    }
    let passed = game.overcome.len();
    let level = passed.saturating_sub(usize::from(game.leg == Leg::Downtime)).min(DEPTHS - 1);
    Some(WayDown { name: STORY.depths[level].name.to_string(), level, stops: DEPTHS, passed })
}

pub fn pursuer(game: &Engines) -> Option<Pursuit> {
    let solo = game.solo.as_ref().filter(|solo| matches!(solo.fate, None | Some(Fate::Caught)))?;
    let lead = Gauge { now: solo.lead.get(), most: solo.longest_lead() };
    Some(Pursuit { name: solo.pursuer().name.to_string(), lead })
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
        choices.push(Choice::run("take it", label, &TakeRoute { side: Some(*side) }));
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
        self.train().map(|engine| engine.damage() - 2).sum::<i32>() >= 0
    }
}

fn ending(game: &Engines, solo: &Solo) -> Prompt {
    let tone = if solo.fate == Some(Fate::Victory) { Tone::Good } else { Tone::Bad };
    let headline = Rich::new().toned(tone, solo.headline()).pad_to(39);
    let headline = headline.strong(format!("{:>9}", counted(game.turns(), "Turn", "Turns")));
    let score = Rich::new().accent(format!("Score {}", game.points(solo).total()));
    let mark = if game.advice.has_been_given() { "Assisted by advice" } else { "" };
    let lines = [headline, score.plain(format!(" · {}", solo.terms().for_gm())), Rich::new().faint(mark)];
    let again = GoSolo::<Train> { difficulty: Some(solo.difficulty), ..GoSolo::default() };
    let mut choices = vec![
        Choice::run("story", named("Read the story", "as it would be told"), &TellStory { file: None }),
        Choice::run("again", named("Another descent", "with the same train"), &again),
        review(),
        Choice::run("map", named("Map", "the whole way down"), &ShowMap {}),
    ];
    if game.can_set_out().is_err() {
        choices.remove(1);
    }
    asking(lines.into_iter().chain(map::rows(game, solo)).chain([Rich::new()]).collect(), choices)
}

/// "d3+1 damage"
fn next_setback(game: &Engines) -> Option<String> {
    let row = TABLES.at(game.problem().ok()?.speed);
    let dice = row.damage.to_string().replace("1d", "d");
    let rules = game.rules();
    let setback = match (game.next_setback()?, rules.more_damage, dice.parse::<i32>()) {
        (Setback::Track, ..) => return Some(format!("+{}", counted(row.spaces, "space", "spaces"))),
        (Setback::Damage, _, Ok(fixed)) => return Some(format!("{} damage", rules.damage(fixed))),
        (Setback::Damage, 0, _) => dice,
        (Setback::Damage, more, _) => format!("{dice}+{more}"),
    };
    Some(rules.most_damage().map_or(format!("{setback} damage"), |most| format!("{setback}, at most {most}")))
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
    let longest = solo.longest_lead().unsigned_abs() as usize;
    let gap = (solo.lead.count() as usize * CELLS).div_ceil(longest).min(CELLS);
    let tone = match solo.lead {
        lead if lead <= NEAR => Tone::Bad,
        lead if lead.get() <= NEAR.get() * 2 => Tone::Warn,
        _ => Tone::Good,
    };
    let behind = Rich::new().bad("▒".repeat(CELLS - gap)).bad("▶").faint("·".repeat(gap));
    Rich::new().faint("Lead ").toned(tone, format!("{:>2} ", solo.lead)).then(behind).toned(tone, "■")
}

/// The pursuit, and the stocks.
pub fn gauges(game: &Engines, solo: &Solo) -> [Rich; 2] {
    let deeds = match game.problem().map(|_| game.rules().deeds).ok() {
        Some(Deeds::Free) => Rich::new().good("free"),
        _ if game.leg == Leg::Problem && game.deeds_barred().is_some() => Rich::new().faint(solo.deeds),
        _ => Rich::new().strong(solo.deeds),
    };
    let jacks = if solo.jacks.get() == 0 { Tone::Bad } else { Tone::Strong };
    let stocks =
        Rich::new().faint("Deeds   ").then(deeds).pad_to(15).faint("Jacks ").toned(jacks, solo.jacks);
    [pursuit(solo), stocks]
}

pub fn meter(game: &Engines) -> Option<Panel> {
    let solo = game.solo.as_ref()?;
    let [pursuit, stocks] = gauges(game, solo);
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
    let way = solo.long_line.is_none().then(|| Rich::new().faint("Way     ").then(map::line(game, solo)));
    Some(Panel::in_words(title, [pursuit].into_iter().chain(way).chain([stocks, last]).collect()))
}

/// Those that lie ahead of the train.
pub fn marks(game: &Engines, problem: &Problem) -> Vec<TrackMark> {
    let (rules, length) = (game.rules(), problem.length.count() as usize);
    let ahead = (problem.laid.len()..length).filter_map(|space| Some((space, rules.sign(length - space)?)));
    let mark = |(space, sign): (usize, Sign)| TrackMark {
        space,
        sign: sign.0.sign(),
        meaning: sign.to_string(),
        tone: sign.1.tone(sign.2),
    };
    ahead.map(mark).collect()
}

pub fn twists(game: &Engines) -> Vec<Rich> {
    let rules = game.layout().into_iter().flat_map(|(layout, _)| &layout.rules);
    rules.map(|rule| Rich::new().warn(rule)).collect()
}

/// How the finds change the rules, the curses first.
pub fn notes(game: &Engines) -> Vec<Rich> {
    let is_a_curse = |name: &Name| Engines::content().find(name).is_some_and(|find| find.worth < 0.0);
    let finds = game.finds().map(|(name, mut rules)| (name, rules.join("; ")));
    let finds = finds.filter(|(_, rules)| !rules.is_empty()).ordered_by(|(name, _)| !is_a_curse(name));
    let note = |(name, rules): (&Name, String)| {
        Rich::new()
            .toned(if is_a_curse(name) { Tone::Bad } else { Tone::Good }, name)
            .faint(format!(": {rules}"))
    };
    finds.map(note).collect()
}
