//! The values behind `get`, `set` and `rule`.

use super::descent::Length;
use super::engine::Engine;
use super::placing::Face;
use super::{Engines, advisor, solo};
use crate::engine::{Bounded, Character, Done, Field, Name, Setting, refuse, setting, stored};

pub fn house_rules() -> Vec<Setting<Engines>> {
    vec![
        setting!(Engines, "problems", "How many Problems a descent has (house value: 5)", planned),
        setting!(Engines, "advice-deeds", "The advisor counts on a deed at every roll", counts_on_deeds),
    ]
}

pub fn fields() -> Vec<Field<Engines>> {
    vec![
        stored!(Engine, "structure", "Each point lost is a die lost", structure),
        Field::derived("pool", "Its next roll, before optional dice", |game: &Engines, engine| {
            // The first release left the short line's twist out of this value, and scripts may count on that.
            if game.long_line().is_some() { game.pool_of(engine) } else { engine.sheet.pool() }
        }),
        stored!(Engine, "power", "Once a Problem", power),
        stored!(Engine, "boon", "Once a game", boon),
        stored!(Engine, "type", "Gives the Power", kind),
        stored!(Engine, "colour", "Gives the Boon", colour),
        stored!(Engine, "triumph", "An extra die from its last Turn", triumphant),
        stored!(Engine, "full-speed", "An extra die from a finish at Speed 6", full_speed),
    ]
}

pub fn settings() -> Vec<Setting<Engines>> {
    let filled = |game: &Engines| Ok(game.problem.as_ref().map_or(0, |problem| problem.laid.len()));
    let length = |game: &Engines| Ok(game.problem.as_ref().map_or(0, |problem| problem.length.get()));
    let own = [
        Setting::shown("phase", "What the table is waiting for", |game: &Engines| Ok(game.phase())),
        Setting::shown("speed", "The last die laid", |game: &Engines| Ok(game.speed()))
            .settable(|game, (), speed: Face| game.problem_mut().map(|problem| problem.speed = speed)),
        Setting::shown("filled", "Dice on the Track", filled).settable(set_filled),
        Setting::shown("length", "Spaces on the Track", length).settable(set_length),
        Setting::shown("turn", "Whose Turn it is", |game: &Engines| {
            Ok(game.active().ok().map(Character::who))
        })
        .naming_someone()
        .settable(set_turn),
        Setting::shown("title", "The Problem", |game: &Engines| {
            Ok(game.problem.as_ref().map(|problem| problem.title.clone()))
        })
        .settable(|game, (), title: Name| game.problem_mut().map(|problem| problem.title = title)),
    ];
    own.into_iter().chain(solo::settings()).chain([advisor::setting()]).collect()
}

/// Dice are taken off the end, or added at the present Speed.
fn set_filled(game: &mut Engines, (): (), filled: Bounded<0, 999>) -> Done {
    let problem = game.problem_mut()?;
    if filled.get() > problem.length.get() {
        refuse!("filled must be 0 to {}, not {filled}.", problem.length);
    }
    problem.laid.resize(filled.count() as usize, problem.speed);
    problem.speed = problem.laid.last().copied().unwrap_or(Face::MIN);
    Ok(())
}

fn set_length(game: &mut Engines, (): (), length: Length) -> Done {
    let problem = game.problem_mut()?;
    if (length.count() as usize) < problem.laid.len() {
        refuse!("length must be {} to {}, not {length}.", problem.laid.len(), Length::MAX);
    }
    problem.length = length;
    Ok(())
}

fn set_turn(game: &mut Engines, (): (), name: Name) -> Done {
    let who = game.roster.find(name.as_str())?;
    if !game.rails.contains(&who.id) {
        refuse!("{who} is benched.");
    }
    let problem = game.problem_mut()?;
    if problem.turn.replace(who.id) != Some(who.id) {
        problem.hand.clear();
    }
    Ok(())
}
