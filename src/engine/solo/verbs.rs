//! The commands of a run.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use itertools::Itertools;
use jiff::tz::TimeZone;

use super::content::Content;
use super::describing::filled;
use super::effects::{Flow, able, carry_out, choices_at, enter, leave, place_of, say};
use super::route::lay_out;
use super::{Difficulty, Run, RunSeed, Terms, finish, needed, needed_mut, open_choices, under_way};
use crate::engine::bots::Ending;
use crate::engine::text::{capital, find};
use crate::engine::{
    Common, Done, Game, Id, Name, Pick, Play, Sought, arguments, commands, only_if, refuse, tell,
};

arguments! {
    #[derive(Default)]
    pub struct NoOptions for [G: Game] {}
}

commands! {
    pub fn verbs for [G: Game] in Play;

    #[derive(Default)]
    GoSolo<O = G::RunOptions>("solo", "Start a solo run, with Firebox as the GM", go_solo).needs(can_start) {
        difficulty: Option<Difficulty> = word("Normal if left out"),
        own: O,
        seed: Option<RunSeed> = option("The same seed gives the same route and the same dice"),
        today: bool = flag("Play the seed of the day, which is the same everywhere"),
    }

    Go("go", "Solo: go on to a place", go).needs(at_a_fork) {
        place: Sought = word("Its number at the fork, or its name").picks(|_, so_far| {
            let ways = under_way(so_far.common).map(Run::ways).unwrap_or_default();
            ways.into_iter().map(|(_, stop)| Pick::new(&stop.place, stop.kind)).collect()
        }),
    }

    Choose("choose", "Solo: make a choice at this place", choose).needs(at_a_place) {
        choice: Sought = word("Its number, or its first words").picks(|game: &G, so_far| {
            let open = under_way(so_far.common).map(|run| open_choices(game, run)).unwrap_or_default();
            open.into_iter().map(|(number, label)| Pick::new(number, label)).collect()
        }),
    }

    GiveUp("give-up", "Solo: end the run as lost", give_up).needs(|_, common| needed(common).map(drop)).meanwhile() {}

    ListRuns("runs", "Solo: list this campaign's past runs", list_runs)
        .needs(|_, common| only_if(!common.past_runs.is_empty(), "No solo run has ended in this campaign yet."))
        .meanwhile() {}
}

fn can_start<G: Game>(game: &G, common: &Common) -> Done {
    only_if(under_way(common).is_none(), "A run is under way. Play it out, or end it with `give-up`.")?;
    game.can_set_out()
}

fn at_a_fork<G>(_: &G, common: &Common) -> Done {
    match &needed(common)?.place {
        Some(place) => refuse!("{place} is not behind you yet."),
        None => Ok(()),
    }
}

fn at_a_place<G>(_: &G, common: &Common) -> Done {
    let run = needed(common)?;
    only_if(run.challenge.is_none(), "The choice here is made, and must now be played out.")?;
    only_if(run.place.is_some(), "You are at a fork: `go` on to a place first.")
}

fn seed_for(asked: Option<RunSeed>, today: bool, play: &mut Play<'_>) -> Done<RunSeed> {
    match (asked, today) {
        (Some(_), true) => refuse!("Give a seed or `today`, and not both."),
        (Some(seed), false) => Ok(seed),
        (None, true) => {
            let day = TimeZone::UTC.to_datetime(play.now);
            Ok(RunSeed::new(
                i32::from(day.year() % 100) * 10_000 + i32::from(day.month()) * 100 + i32::from(day.day()),
            ))
        }
        (None, false) => {
            let thousand: Vec<i32> = (0..1000).collect();
            let mut half = || play.draw("the run's seed", &thousand).copied();
            Ok(RunSeed::new(half()? * 1000 + half()?))
        }
    }
}

fn new_run<E>(content: &Content<E>, premise: &Name, terms: Terms, brought: Vec<Id>, known: Id) -> Run {
    let mut stocks = BTreeMap::new();
    for stock in &content.stocks {
        stocks.insert(stock.name.clone(), terms.difficulty.of(stock.start).into());
    }
    let (taken, place, challenge, hero, finds, marks, remembered, assisted, ending) = Default::default();
    let (route, premise) = (Arc::new(lay_out(content, premise, terms)), premise.clone());
    Run {
        terms,
        premise,
        route,
        taken,
        place,
        challenge,
        hero,
        stocks,
        finds,
        marks,
        remembered,
        brought,
        known,
        assisted,
        ending,
    }
}

fn go_solo<G: Game>(game: &mut G, asked: &GoSolo<G::RunOptions>, play: &mut Play<'_>) -> Done {
    let seed = seed_for(asked.seed, asked.today, play)?;
    let (content, terms) =
        (G::content(), Terms { difficulty: asked.difficulty.unwrap_or(Difficulty::Normal), seed });
    let Some(premise) = terms.pick("premise", &content.premises) else {
        refuse!("This game has no solo run.")
    };
    for id in play.common.run.take().into_iter().flat_map(|run| run.brought) {
        game.roster_mut().remove(id);
    }
    game.settle(play)?;
    let (called, difficulty, title) = (capital(&content.called), terms.difficulty, &premise.title);
    tell!(play, None, Story(Chapter), Accent, "{title}", title);
    tell!(play, None, Bookkeeping, Faint, "{called}: {difficulty}, seed {seed}", called, difficulty, seed);
    let last = game.roster().last_id();
    game.set_out(&asked.own, terms, play)?;
    game.settle(play)?;
    let brought = game.roster().iter().map(|one| one.id).filter(|id| *id > last).collect();
    play.common.run = Some(new_run(content, &premise.title, terms, brought, last));
    say(game, &premise.opening, play);
    carry_out(game, &premise.does, play).map(drop)
}

/// By its number from 1, or by its first words.
fn among<T>(typed: &str, what: &str, all: Vec<(impl Display, T)>) -> Done<T> {
    let count = all.len();
    match typed.trim().parse::<usize>() {
        Ok(number) => match number.checked_sub(1).and_then(|at| all.into_iter().nth(at)) {
            Some((_, found)) => Ok(found),
            None => refuse!("There is no {what} {number}: give 1 to {count}."),
        },
        Err(_) => find(typed, what, all),
    }
}

fn go<G: Game>(game: &mut G, Go { place: typed }: &Go, play: &mut Play<'_>) -> Done {
    let run = needed_mut(play.common)?;
    let ways = run.ways().into_iter().map(|(at, stop)| (stop.place.clone(), (at, stop.place.clone())));
    let (at, title) = among(typed, "way", ways.collect())?;
    let stage_at = |depth: Option<usize>| Some(run.route.get(depth?)?.stage.clone());
    let depth = run.taken.len();
    let new_stage =
        stage_at(Some(depth)).filter(|stage| Some(stage) != stage_at(depth.checked_sub(1)).as_ref());
    run.taken.push(at);
    run.hero = run.pick("hero", &able(game).map(|one| one.id).collect_vec()).copied();
    let stage = G::content().stages.iter().find(|stage| Some(&stage.name) == new_stage.as_ref());
    if let Some((stage, text)) =
        stage.map(|stage| (&stage.name, run.terms.pick(stage.name.as_str(), &stage.texts)))
    {
        tell!(play, None, Story(Chapter), Accent, "{stage}", stage);
        text.into_iter().for_each(|text| say(game, text, play));
    }
    tell!(play, None, Story(Round), Accent, "{title}", title);
    enter(game, &title, play)
}

fn choose<G: Game>(game: &mut G, Choose { choice: typed }: &Choose, play: &mut Play<'_>) -> Done {
    let run = needed(play.common)?;
    let Some(place) = place_of::<G>(run) else { return leave(game, play) };
    let all = choices_at(game, run, place).into_iter().map(|it| (filled(game, run, &it.0.label), it));
    let (choice, bar) = among(typed, "choice", all.collect())?;
    bar.map_or(Ok(()), |why| refuse!("{why}"))?;
    let label = filled(game, run, &choice.label);
    tell!(play, None, Action, Strong, "{label}", label);
    if carry_out(game, &choice.does, play)? == Flow::Done {
        leave(game, play)?;
    }
    Ok(())
}

fn give_up<G: Game>(game: &mut G, _: &GiveUp, play: &mut Play<'_>) -> Done {
    game.pause().map(Option::take);
    if needed_mut(play.common)?.challenge.take().is_some() {
        game.wind_up(Ending::Stalemate, play)?;
    }
    if under_way(play.common).is_some() { finish(game, Ending::Lost, "Given up", play) } else { Ok(()) }
}

fn list_runs<G>(_: &mut G, _: &ListRuns, play: &mut Play<'_>) -> Done {
    let runs = (1..).zip(play.common.past_runs.iter());
    let lines = runs.map(|(number, run): (u32, _)| {
        format!("{number}. {}: {}\n   {}", run.premise, run.headline, run.score())
    });
    let text = { lines }.join("\n");
    play.answer(text);
    Ok(())
}
