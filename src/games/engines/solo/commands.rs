//! The solo mode's commands and values.

use super::oracle::{self, Likelihood};
use super::{Direction, Lead, Solo, Stock, map, not_solo};
use crate::engine::solo::under_way;
use crate::engine::tables::{Tables, built_in};
use crate::engine::verbs::tables::picks as table_picks;
use crate::engine::{Common, Done, Play, Prose, Setting, Sought, Stop, Verb, commands, only_if};
use crate::games::engines::Engines;
use crate::games::engines::commands::{after_the_roll, line_is_clear};

pub fn verbs() -> Vec<Verb<Engines>> {
    play_verbs().into_iter().chain(story_verbs()).collect()
}

commands! {
    fn play_verbs for [Engines] in Play;

    TakeRoute("route", "Solo: take the short line, or one side of its fork", Engines::take_route)
        .when(at_a_fork)
        .needs(has_not_gone_on)
    {
        side: Option<Direction> = word("As the fork shows them"),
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
    let solo = solo(game)?;
    let map = match play.common.run.as_ref().filter(|_| solo.long_line.is_some()) {
        Some(run) => map::of_the_long_line(game, solo, run),
        None => map::in_full(game, solo),
    };
    play.answer(map);
    Ok(())
}

fn has_not_gone_on(_: &Engines, common: &Common) -> Done {
    only_if(
        under_way(common).is_none_or(|run| run.progress().0 == 0),
        "The short line branches off only at the first fork. On this one, `go` takes a way.",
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
        Setting::shown("score", "Solo: points so far", |game: &Engines| {
            let solo = solo(game)?;
            Ok(solo.long_line.as_ref().map_or_else(|| game.points(solo).total(), |line| line.points))
        }),
    ]
}
