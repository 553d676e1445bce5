//! The solo mode's commands and values.

use super::deck::DescentSeed;
use super::oracle::{self, Likelihood};
use super::{Difficulty, Lead, Side, Solo, SoloTrain, Stock, map, not_solo};
use crate::engine::command::Group;
use crate::engine::{Done, Param, Setting, Stop, Value, Verb, refuse};
use crate::games::engines::Engines;
use crate::games::engines::commands::{after_the_roll, line_is_clear};

pub fn verbs() -> Vec<Verb<Engines>> {
    vec![
        Verb::new("solo", "Start a solo descent, by our house rules", Engines::go_solo)
            .when(|game| match game.solo.is_some() || game.problem.is_some() {
                true => refuse!("This campaign has had its start. Go solo in a new one."),
                false => Ok(()),
            })
            .params([
                Param::word("difficulty", "Normal if left out").optional().of::<Difficulty>(),
                Param::option("engines", "How many; one if left out").of::<SoloTrain>(),
                Param::option("seed", "To play a descent that was shared").of::<DescentSeed>(),
            ]),
        Verb::new("route", "Solo: take one side of the fork", |game: &mut Engines, args, play| {
            game.take_route(args.need("side")?, play)
        })
        .when(|game| match game.running().ok_or_else(not_solo).and_then(|_| line_is_clear(game)) {
            // Forced out of turn, it would skip a Problem on the map.
            Err(Stop::Rule(why)) => Err(Stop::Nonsense(why)),
            clear => clear,
        })
        .param(Param::word("side", "As the fork shows them").of::<Side>()),
        Verb::new("falter", "Solo: take the Setback that the GM picks", Engines::face_setback)
            .with_odds()
            .when(|game| game.running().ok_or_else(not_solo).and_then(|_| after_the_roll(game))),
        Verb::new("oracle", "Solo: ask a yes or no question", oracle::ask)
            .group(Group::Story)
            .key('y')
            .with_odds()
            .when(|game| solo(game).map(drop))
            .params([
                Param::text("question", "Anything that yes or no would answer").optional(),
                Param::option("odds", "How likely a yes is; even if left out")
                    .picks(|_, _| Likelihood::picks()),
            ]),
        Verb::new("map", "Solo: show the way down", |game: &mut Engines, _, play| {
            play.answer(map::in_full(game, solo(game)?));
            Ok(())
        })
        .group(Group::Story)
        .key('M')
        .at_once()
        .when(|game| solo(game).map(drop)),
    ]
}

fn solo(game: &Engines) -> Done<&Solo> {
    game.solo.as_ref().ok_or_else(not_solo)
}

/// For what a human GM would decide, and so is an override in a solo descent.
pub fn outside_solo(game: &Engines, instead: &str) -> Done {
    match game.running() {
        Some(_) => Err(Stop::Rule(format!("In a solo descent {instead}."))),
        None => Ok(()),
    }
}

pub fn settings() -> Vec<Setting<Engines>> {
    fn change(game: &mut Engines, change: impl FnOnce(&mut Solo)) -> Done {
        game.running_mut().map(change).ok_or_else(not_solo)
    }
    vec![
        Setting::shown("lead", "Solo: Turns until you are caught", |game: &Engines| Ok(solo(game)?.lead))
            .settable(|game, (), lead: Lead| change(game, |solo| solo.lead = lead)),
        Setting::shown("deeds", "Solo: the stock of deeds", |game: &Engines| Ok(solo(game)?.deeds))
            .settable(|game, (), deeds: Stock| change(game, |solo| solo.deeds = deeds)),
        Setting::shown("jacks", "Solo: derailings left to survive", |game: &Engines| Ok(solo(game)?.jacks))
            .settable(|game, (), jacks: Stock| change(game, |solo| solo.jacks = jacks)),
        Setting::shown("seed", "Solo: the seed to share", |game: &Engines| Ok(solo(game)?.seed)),
        Setting::shown("fate", "Solo: how it ended", |game: &Engines| Ok(solo(game)?.fate.show())),
        Setting::shown("score", "Solo: points so far", |game: &Engines| Ok(game.points(solo(game)?).total())),
    ]
}
