//! The roster, the Track and the meter.

use super::descent::Leg;
use super::engine::{Charge, Colour, Engine, Structure, Type};
use super::placing::Face;
use super::tables::TABLES;
use super::{Engines, Phase, obstacle, prompt, solo};
use crate::engine::glance::{Glance, Turn};
use crate::engine::text::capital;
use crate::engine::{
    Ability, Character, EngineFigures, Focus, Gauge, Going, Locomotive, Name, Panel, Rich, Row, SpeedFigures,
    Speedometer, Stage, Tone, Track, Traction, View, WayDown,
};

pub fn view(game: &Engines, focus: &Focus) -> View {
    let on_rails = game.rails.iter().filter_map(|id| game.roster.get(*id).ok());
    let engines: Vec<_> = on_rails.chain(game.roster.iter().filter(|engine| engine.benched)).collect();
    let meter = solo::screen::meter(game).unwrap_or_else(|| meter(game, focus));
    let track = Track {
        train: engines.iter().copied().map(|engine| locomotive(game, engine)).collect(),
        going: going(game),
        speed: speedometer(game, &meter),
        depth: solo::screen::depth(game).unwrap_or_else(|| depth(game)),
        pursuit: solo::screen::pursuer(game),
        ..track(game)
    };
    View {
        map: None,
        run: None,
        status: status(game),
        active: game.active().ok().map(|engine| engine.id),
        party: engines.into_iter().map(|engine| row(game, engine)).collect(),
        stage: Stage::Track(track),
        meter,
        prompt: prompt::prompt(game, focus),
    }
}

fn status(game: &Engines) -> String {
    let (done, planned) = (game.overcome.len(), game.planned);
    match game.leg {
        Leg::Between if game.problem.is_none() => "At the mouth of Hell".to_owned(),
        Leg::Problem if game.long_line().is_some() => String::new(),
        Leg::Problem if game.is_at_the_bottom() => format!("Problem {}", done + 1),
        Leg::Problem => format!("Problem {} of {planned}", done + 1),
        Leg::Between | Leg::Downtime => format!("{done} of {planned} overcome"),
        Leg::Ended => "Journey's end".to_owned(),
    }
}

fn tone(colour: Colour) -> Tone {
    match colour {
        Colour::Green => Tone::Green,
        Colour::Red => Tone::Red,
        Colour::Blue => Tone::Blue,
    }
}

/// A spent Power or Boon leaves dots where its name stood.
fn charge(name: &Name, charge: Charge, tone: Tone) -> Rich {
    match charge {
        Charge::Ready => Rich::new().toned(tone, name),
        Charge::Spent => Rich::new().faint("·".repeat(name.as_str().len().min(5))),
    }
}

fn row(game: &Engines, character: &Character<Engine>) -> Row {
    let engine = &character.sheet;
    let extra = i32::from(engine.triumphant) + i32::from(engine.full_speed);
    let power = charge(TABLES.power(engine.kind), engine.power, Tone::Plain);
    let boon = charge(TABLES.boon(engine.colour), engine.boon, Tone::Plain);
    let is_next = game.next_engine().is_some_and(|next| next.id == character.id);
    let turn = if is_next { Turn::Next } else { Turn::Out };
    Row {
        id: character.id,
        name: character.name.clone(),
        tone: if character.benched { Tone::Faint } else { tone(engine.colour) },
        heading: None,
        lead: String::new(),
        gauge: Some(Gauge { now: engine.structure.get(), most: Structure::MAX.get() }),
        tags: match extra {
            _ if character.benched => Rich::new().faint("benched"),
            0 => Rich::new(),
            _ => Rich::new().good(format!("+{extra}d")),
        },
        detail: power.pad_to(6).then(boon).pad_to(17).faint(capital(engine.colour)),
        glance: Glance { player: character.player.clone(), turn, ..Glance::default() },
    }
}

fn locomotive(game: &Engines, character: &Character<Engine>) -> Locomotive {
    let engine = &character.sheet;
    let ability = |name: &Name, about: String, charge| Ability {
        name: name.clone(),
        about,
        is_ready: charge == Charge::Ready,
    };
    let figures = EngineFigures {
        structure: Gauge { now: engine.structure.get(), most: Structure::MAX.get() },
        pool: game.pool_of(character).total(),
        earned: i32::from(engine.triumphant) + i32::from(engine.full_speed),
        abilities: [
            ability(TABLES.power(engine.kind), POWER.to_owned(), engine.power),
            ability(TABLES.boon(engine.colour), boon(engine.colour).to_owned(), engine.boon),
        ],
        dice_laid: engine.dice_laid.get(),
        triumphs: engine.triumphs.get(),
        setbacks: engine.setbacks.get(),
    };
    Locomotive {
        id: character.id,
        name: character.name.clone(),
        player: character.player.clone(),
        tone: tone(engine.colour),
        traction: match engine.kind {
            Type::Steam => Traction::Steam,
            Type::Diesel => Traction::Diesel,
            Type::Electric => Traction::Electric,
        },
        kind: format!("{} {}", capital(engine.colour), capital(engine.kind)),
        benched: character.benched,
        conditions: Rich::joined(character.conditions.iter().map(|held| Rich::new().warn(&held.name)), " "),
        figures: Some(figures),
    }
}

fn going(game: &Engines) -> Going {
    let has_won = |solo: &solo::Solo| solo.fate == Some(solo::Fate::Victory);
    match game.phase() {
        Phase::Ready | Phase::Placing => Going::Running,
        Phase::Setback => Going::Faltering,
        Phase::Downtime => Going::Overcome,
        Phase::Idle if game.leg != Leg::Ended => Going::Waiting,
        Phase::Idle if game.solo.as_ref().map_or(game.is_at_the_bottom(), has_won) => Going::Arrived,
        Phase::Idle => Going::Stopped,
    }
}

/// The planned Problems are spread over nine circles, which bear on no rule.
fn depth(game: &Engines) -> WayDown {
    const CIRCLES: [&str; 9] =
        ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth"];
    let (passed, stops) = (game.overcome.len(), game.planned.count() as usize);
    let at = passed.saturating_sub(usize::from(matches!(game.leg, Leg::Downtime | Leg::Ended)));
    let circle =
        (at * (CIRCLES.len() - 1)).checked_div(stops - 1).unwrap_or(usize::MAX).min(CIRCLES.len() - 1);
    WayDown { name: format!("The {} Circle", CIRCLES[circle]), level: circle / 2, stops, passed }
}

/// A solo descent's meter has its next Setback, which twists may change.
fn speedometer(game: &Engines, meter: &Panel) -> Speedometer {
    let row = |label, tone, figure: &dyn Fn(Face) -> String| SpeedFigures {
        label,
        tone,
        figures: Face::RANGE.map(Face::new).map(figure).collect(),
    };
    let (rules, more) =
        (game.rules(), |count: i32| if count > 0 { format!("+{count}") } else { String::new() });
    let mut rows = vec![row(["Deed", "Dice for a deed"], Tone::Good, &|speed| more(rules.deed_dice(speed)))];
    if game.solo.is_none() {
        rows.extend([
            row(["Damage", "Setback: damage"], Tone::Bad, &|speed| {
                TABLES.at(speed).damage.to_string().replace("1d", "d")
            }),
            row(["Track", "or more spaces"], Tone::Warn, &|speed| more(TABLES.at(speed).spaces)),
        ]);
    }
    let now = game.problem().map_or(Face::MIN, |problem| problem.speed).get();
    Speedometer { now, rows, replaces: if game.solo.is_none() { meter.lines.len() } else { 0 } }
}

fn track(game: &Engines) -> Track {
    let faces = |dice: &[Face]| dice.iter().map(|die| die.get()).collect();
    match (&game.problem, game.leg) {
        (Some(problem), Leg::Problem | Leg::Downtime) => Track {
            title: problem.title.to_string(),
            length: problem.length.count() as usize,
            laid: faces(&problem.laid),
            hand: faces(&problem.hand),
            marks: solo::screen::marks(game, problem),
            twists: solo::screen::twists(game),
            notes: solo::screen::notes(game),
            obstacle: obstacle::of(problem.title.as_str()),
            ..Track::default()
        },
        (_, Leg::Ended) => Track { title: "The way down".to_owned(), ..Track::default() },
        _ => {
            let title = solo::screen::place(game).map_or("The line ahead", Name::as_str);
            Track { title: title.to_owned(), ..Track::default() }
        }
    }
}

fn meter(game: &Engines, focus: &Focus) -> Panel {
    let speed = game.problem().map_or(Face::MIN, |problem| problem.speed);
    let row = TABLES.at(speed);
    let heat = |notch: i32| [Tone::Good, Tone::Warn, Tone::Bad][(notch as usize - 1) / 2];
    let notches = Face::RANGE.map(|notch| match notch.cmp(&speed.get()) {
        std::cmp::Ordering::Less => Rich::new().toned(heat(notch), format!(" {notch} ")),
        std::cmp::Ordering::Equal => Rich::new().toned(Tone::Chosen, format!("[{notch}]")),
        std::cmp::Ordering::Greater => Rich::new().faint(format!(" {notch} ")),
    });
    let deed = match row.deed_dice {
        0 => Rich::new().faint("from Speed 3"),
        dice => Rich::new().good(format!("+{dice}d6")),
    };
    let mut lines = vec![
        Rich::joined(notches, " "),
        Rich::new().faint("Deed    ").then(deed),
        Rich::new().faint("Setback ").plain(format!(
            "{} damage or +{}",
            row.damage.to_string().replace("1d", "d"),
            row.spaces
        )),
    ];
    let shown = focus.selected.and_then(|id| game.roster.get(id).ok()).or(game.active().ok());
    if let Some(engine) = shown.map(|character| &character.sheet) {
        let gauge = Gauge { now: engine.structure.get(), most: Structure::MAX.get() };
        let pips = Rich::new().faint("Structure ").pips(gauge.tone(), gauge.now, gauge.most);
        lines.push(pips.faint(" → ").strong(format!("{}d6", engine.pool().total())));
    }
    Panel::in_words(format!("Speed {speed}"), lines)
}

const POWER: &str = "2 more dice";

fn boon(colour: Colour) -> &'static str {
    match colour {
        Colour::Green => "lay three dice without rolling",
        Colour::Red => "6 more dice at Speed 6",
        Colour::Blue => "reroll 2 dice for each damage",
    }
}

pub fn sheet_lines(engine: &Engine) -> Vec<Rich> {
    let boon = boon(engine.colour);
    vec![
        Rich::new()
            .toned(tone(engine.colour), capital(engine.colour))
            .plain(format!(" {} Engine", capital(engine.kind))),
        Rich::new().strong(TABLES.power(engine.kind)).plain(format!(": {POWER}, once a Problem")),
        Rich::new().strong(TABLES.boon(engine.colour)).plain(format!(": {boon}, once a game")),
        Rich::new().faint(engine.record().for_gm()),
    ]
}
