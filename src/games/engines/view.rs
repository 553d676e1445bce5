//! The roster, the Track and the meter.

use super::descent::Leg;
use super::engine::{Charge, Colour, Engine, Structure};
use super::placing::Face;
use super::tables::TABLES;
use super::{Engines, prompt, solo};
use crate::engine::text::capital;
use crate::engine::{Character, Focus, Gauge, Name, Panel, Rich, Row, Stage, Tone, Track, View};

pub fn view(game: &Engines, focus: &Focus) -> View {
    let on_rails = game.rails.iter().filter_map(|id| game.roster.get(*id).ok());
    let benched = game.roster.iter().filter(|engine| engine.benched);
    View {
        map: None,
        run: None,
        status: status(game),
        active: game.active().ok().map(|engine| engine.id),
        party: on_rails.chain(benched).map(row).collect(),
        stage: Stage::Track(track(game)),
        meter: solo::screen::meter(game).unwrap_or_else(|| meter(game, focus)),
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

fn row(character: &Character<Engine>) -> Row {
    let engine = &character.sheet;
    let extra = i32::from(engine.triumphant) + i32::from(engine.full_speed);
    let power = charge(TABLES.power(engine.kind), engine.power, Tone::Plain);
    let boon = charge(TABLES.boon(engine.colour), engine.boon, Tone::Plain);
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
    }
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
    Panel { title: format!("Speed {speed}"), lines }
}

pub fn sheet_lines(engine: &Engine) -> Vec<Rich> {
    let boon = match engine.colour {
        Colour::Green => "lay three dice without rolling",
        Colour::Red => "6 more dice at Speed 6",
        Colour::Blue => "reroll 2 dice for each damage",
    };
    vec![
        Rich::new()
            .toned(tone(engine.colour), capital(engine.colour))
            .plain(format!(" {} Engine", capital(engine.kind))),
        Rich::new().strong(TABLES.power(engine.kind)).plain(": 2 more dice, once a Problem"),
        Rich::new().strong(TABLES.boon(engine.colour)).plain(format!(": {boon}, once a game")),
        Rich::new().faint(engine.record().for_gm()),
    ]
}
