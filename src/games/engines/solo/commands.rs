//! The solo mode's commands and values.

use super::deck::DescentSeed;
use super::oracle::{self, Likelihood};
use super::{Difficulty, Direction, Lead, Solo, SoloTrain, Stock, map, not_solo};
use crate::engine::tables::{Tables, built_in};
use crate::engine::verbs::tables::picks as table_picks;
use crate::engine::{Done, Play, Prose, Setting, Sought, Stop, Verb, commands, only_if};
use crate::games::engines::Engines;
use crate::games::engines::commands::{after_the_roll, line_is_clear};

pub fn verbs() -> Vec<Verb<Engines>> {
    play_verbs().into_iter().chain(story_verbs()).collect()
}

commands! {
    fn play_verbs for [Engines] in Play;

    #[derive(Default)]
    GoSolo("solo", "Start a solo descent, by our house rules", Engines::go_solo).when(is_new) {
        difficulty: Option<Difficulty> = word("Normal if left out"),
        engines: Option<SoloTrain> = option("How many; one if left out"),
        seed: Option<DescentSeed> = option("To play a descent that was shared"),
    }

    TakeRoute("route", "Solo: take one side of the fork", Engines::take_route).when(at_a_fork) {
        side: Direction = word("As the fork shows them"),
    }

    Falter("falter", "Solo: take the Setback that the GM picks", Engines::face_setback)
        .with_odds()
        .when(|game| game.running().ok_or_else(not_solo).and_then(|_| after_the_roll(game))) {}
}

commands! {
    fn story_verbs for [Engines] in Story;

    AskOracle("oracle", "Solo: ask a yes or no question", oracle::ask).key('y').with_odds().when(is_solo) {
        question: Option<Prose> = text("Anything that yes or no would answer"),
        odds: Option<Likelihood> = option("How likely a yes is; even if left out")
            .picks(|_, _| Likelihood::picks()),
        table: Option<Sought> = option("Draw its omen on this table").picks(|_, so_far| {
            table_picks(Tables { own: &so_far.common.prepared.tables, built_in: built_in::<Engines>() })
        }),
    }

    ShowMap("map", "Solo: show the way down", show_map).key('M').at_once().when(is_solo) {}
}

fn show_map(game: &mut Engines, _: &ShowMap, play: &mut Play<'_>) -> Done {
    play.answer(map::in_full(game, solo(game)?));
    Ok(())
}

fn is_new(game: &Engines) -> Done {
    only_if(
        game.solo.is_none() && game.problem.is_none(),
        "This campaign has had its start. Go solo in a new one.",
    )
}

fn at_a_fork(game: &Engines) -> Done {
    match game.running().ok_or_else(not_solo).and_then(|_| line_is_clear(game)) {
        // Forced out of turn, it would skip a Problem on the map.
        Err(Stop::Rule(why)) => Err(Stop::Nonsense(why)),
        clear => clear,
    }
}

fn is_solo(game: &Engines) -> Done {
    solo(game).map(drop)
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
        Setting::shown("fate", "Solo: how it ended", |game: &Engines| Ok(solo(game)?.fate)),
        Setting::shown("score", "Solo: points so far", |game: &Engines| Ok(game.points(solo(game)?).total())),
    ]
}
