//! The game's commands and fields.

use super::descent::{BandNumber, Leg, Length};
use super::engine::{Colour, Engine, TrainLength, Type};
use super::placing::Face;
use super::tables::TABLES;
use super::turn::{ExtraDice, faces};
use super::{Engines, Phase, advisor, solo};
use crate::engine::command::Group;
use crate::engine::{
    Bounded, Commands, Done, Field, Name, Param, Pick, Setting, Stop, Value, Verb, add, refuse, stored,
};

pub fn commands() -> Commands<Engines> {
    let verbs =
        [turns(), descent(), solo::verbs(), vec![advisor::verb()], train()].into_iter().flatten().collect();
    let planned = Setting::stored(
        "problems",
        "How many Problems a descent has (house value: 5)",
        |game: &Engines| game.planned,
        |game, planned| game.planned = planned,
    );
    let deeds = Setting::stored(
        "advice-deeds",
        "The advisor counts on a deed at every roll",
        |game: &Engines| game.counts_on_deeds,
        |game, counts| game.counts_on_deeds = counts,
    );
    let settings = settings().into_iter().chain(solo::settings()).chain([advisor::setting()]).collect();
    Commands::new(verbs, fields(), settings).with_house_rules(vec![planned, deeds])
}

fn turns() -> Vec<Verb<Engines>> {
    vec![
        Verb::new("act", "Roll for the Engine whose Turn it is", Engines::act_as_typed)
            .with_odds()
            .when(before_the_roll)
            .params([
                Param::flag("power", "Spend the Power for 2 dice"),
                Param::flag("deed", "Claim this Speed's deed"),
                Param::flag("boon", "Red's 6 dice, or Green's three with no roll"),
                Param::option("dice", "More or fewer dice, by the GM's leave").of::<ExtraDice>(),
                Param::option("as", "The deed, by name").picks(|game: &Engines, _| {
                    TABLES.at(game.speed()).deeds.iter().map(|deed| Pick::new(deed, "")).collect()
                }),
            ]),
        Verb::new("place", "Lay dice on the Track, and pass the Turn", |game: &mut Engines, args, play| {
            let most = args.all("face").all(|word| word.eq_ignore_ascii_case("max"));
            game.place(&if most { game.longest_run() } else { faces(args)? }, play)
        })
        .when(after_the_roll)
        .param(Param::words("face", "In the order laid, or max for the most")),
        Verb::new("reroll", "Blue's Boon: throw some dice again", |game: &mut Engines, args, play| {
            game.tough(&faces(args)?, play)
        })
        .with_odds()
        .when(after_the_roll)
        .param(Param::words("face", "The faces to throw again")),
        Verb::new("setback damage", "Falter, and lose Structure", Engines::setback_damage)
            .with_odds()
            .when(gm_picks_the_setback),
        Verb::new("setback track", "Falter, and lengthen the Track", Engines::setback_track)
            .when(gm_picks_the_setback),
    ]
}

fn descent() -> Vec<Verb<Engines>> {
    vec![
        Verb::new("problem", "Set the next Problem; what is left out is drawn", Engines::set_problem)
            .when(|game| {
                line_is_clear(game)?;
                solo::outside_solo(game, "Firebox sets the Problems: take `route left` or `route right`")
            })
            .params([
                Param::word("title", "What stands in the way").optional(),
                Param::option("length", "Spaces on the Track, 10 to 25"),
                Param::option("band", "The band to draw from").of::<BandNumber>(),
            ]),
        Verb::new("downtime shed", "Each Engine regains 1d6 Structure", Engines::engine_shed)
            .when(in_downtime),
        Verb::new("downtime turntable", "Change the order on the rails", Engines::turntable)
            .when(in_downtime)
            .param(order()),
        Verb::new("downtime skip", "Press on without a stop", Engines::skip_downtime).when(in_downtime),
        Verb::new("end", "End the descent, and sum it up", Engines::end_descent).when(|game| {
            match game.leg {
                Leg::Ended => refuse!("The descent has ended already."),
                _ if game.running().is_some() => Ok(()),
                _ if game.problem.is_none() => refuse!("The descent has not begun."),
                Leg::Problem => Err(Stop::Rule("A Problem is still in the way.".to_owned())),
                Leg::Between | Leg::Downtime => Ok(()),
            }
        }),
    ]
}

fn train() -> Vec<Verb<Engines>> {
    let verb = |name, summary, rules| Verb::new(name, summary, rules).group(Group::Characters);
    vec![
        verb("add", "Make an Engine; what is left out is rolled", Engines::add)
            .key('+')
            .when(train_is_open)
            .params([
                Param::word("name", "Leave it empty to roll one").optional(),
                Param::option("type", "Gives the Power; rolled if left out").of::<Type>(),
                Param::option("colour", "Gives the Boon; rolled if left out").of::<Colour>(),
            ])
            .params(add::standing())
            .param(add::npc()),
        verb("train", "Roll a whole train", Engines::train)
            .when(train_is_open)
            .param(Param::word("engines", "How many; three if left out").optional().of::<TrainLength>()),
        verb("rails", "Set the order on the rails, before the first Problem", Engines::reorder)
            .when(|game| match game.problem {
                Some(_) => {
                    Err(Stop::Rule("Once under way, the order changes only on the Turntable.".to_owned()))
                }
                None => Ok(()),
            })
            .param(order()),
    ]
}

fn order() -> Param<Engines> {
    Param::words("name", "Every Engine, front first: Space picks each").among(|_, engine| !engine.benched)
}

fn before_the_roll(game: &Engines) -> Done {
    let who = &game.active()?.name;
    match game.phase() {
        Phase::Placing => Err(Stop::Rule(format!("{who} has rolled, and must now `place` dice."))),
        Phase::Setback => Err(Stop::Rule(format!("{who} has faltered: take {}.", game.setback_commands()))),
        _ => Ok(()),
    }
}

fn gm_picks_the_setback(game: &Engines) -> Done {
    after_the_roll(game)?;
    solo::outside_solo(game, "Firebox picks the Setback: take it with `falter`")
}

fn train_is_open(game: &Engines) -> Done {
    solo::outside_solo(game, "nobody joins the train on the way")
}

pub fn after_the_roll(game: &Engines) -> Done {
    match (game.active()?, game.phase()) {
        (engine, Phase::Ready) => refuse!("{} has not rolled yet: `act` first.", engine.name),
        _ => Ok(()),
    }
}

pub fn line_is_clear(game: &Engines) -> Done {
    let why = match game.leg {
        _ if game.rails.is_empty() => {
            refuse!("There is no Engine on the rails. Make one with `add` or `train`.")
        }
        Leg::Between => return Ok(()),
        Leg::Problem => "The last Problem is not overcome yet.",
        Leg::Downtime => "Downtime comes first: `downtime shed`, `downtime turntable` or `downtime skip`.",
        Leg::Ended => "The descent has ended.",
    };
    Err(Stop::Rule(why.to_owned()))
}

fn in_downtime(game: &Engines) -> Done {
    match game.leg {
        Leg::Downtime => Ok(()),
        _ => Err(Stop::Rule("Downtime comes once, after a Problem is overcome.".to_owned())),
    }
}

fn fields() -> Vec<Field<Engines>> {
    vec![
        stored!(Engine, "structure", "Each point lost is a die lost", structure),
        Field::derived("pool", "Its next roll, before optional dice", |_, engine| {
            Engine::pool(&engine.sheet)
        }),
        stored!(Engine, "power", "Once a Problem", power),
        stored!(Engine, "boon", "Once a game", boon),
        stored!(Engine, "type", "Gives the Power", kind),
        stored!(Engine, "colour", "Gives the Boon", colour),
        stored!(Engine, "triumph", "An extra die from its last Turn", triumphant),
        stored!(Engine, "full-speed", "An extra die from a finish at Speed 6", full_speed),
    ]
}

fn settings() -> Vec<Setting<Engines>> {
    let filled = |game: &Engines| Ok(game.problem.as_ref().map_or(0, |problem| problem.laid.len()));
    let length = |game: &Engines| Ok(game.problem.as_ref().map_or(0, |problem| problem.length.get()));
    vec![
        Setting::shown("phase", "What the table is waiting for", |game: &Engines| Ok(game.phase())),
        Setting::shown("speed", "The last die laid", |game: &Engines| Ok(game.speed()))
            .settable(|game, (), speed: Face| game.problem_mut().map(|problem| problem.speed = speed)),
        Setting::shown("filled", "Dice on the Track", filled).settable(set_filled),
        Setting::shown("length", "Spaces on the Track", length).settable(set_length),
        Setting::shown("turn", "Whose Turn it is", |game: &Engines| {
            Ok(game.active().ok().map(|engine| engine.name.clone()).show())
        })
        .settable(set_turn),
        Setting::shown("title", "The Problem", |game: &Engines| {
            Ok(game.problem.as_ref().map(|problem| problem.title.clone()).show())
        })
        .settable(|game, (), title: Name| game.problem_mut().map(|problem| problem.title = title)),
    ]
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
