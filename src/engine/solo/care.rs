//! Careful play between challenges. Each choice is tried on a copy by the real rules, with every branch weighed
//! by its exact chance, and a challenge stands for its expected toll.

use super::content::{Effect, Place};
use super::describing::filled;
use super::effects::{carry_out_one, choices_at, place_of, tester};
use super::route::Stop;
use super::{Choose, Go, Run, needed, under_way};
use crate::dice::Seed;
use crate::engine::bots::ForecastDice;
use crate::engine::{Common, Done, Game, Obeys, Play, Runs, Sought, refuse};

/// What winning adds to the party's worth, and what losing takes.
const AT_STAKE: f64 = 1_000.0;
/// What a place counts for that lies beyond the next. The fork names no others.
const BEYOND: f64 = 0.7;
const MOST_SEQUELS: u32 = 3;

fn worth<G: Game>(game: &G, common: &Common) -> f64 {
    let Some(run) = under_way(common).filter(|run| game.downfall(run).is_none()) else { return -AT_STAKE };
    let (done, all) = run.progress();
    let ahead = (all.saturating_sub(done) + 1) as f64 / all.max(1) as f64;
    let stocks =
        G::content().stocks.iter().map(|stock| stock.worth * f64::from(run.stock(stock.name.as_str())));
    let finds = run.finds.iter().filter_map(|name| G::content().find(name)).map(|find| find.worth * ahead);
    game.worth(run) + stocks.chain(finds).sum::<f64>()
}

/// The worth to be expected once all of these lists have been carried out, the last one first.
fn after<G: Game>(
    mut game: G,
    mut common: Common,
    mut lists: Vec<&'static [Effect<G::Effect>]>,
    sequels: u32,
) -> f64 {
    let mut dice = ForecastDice::new(Seed(0), 0);
    while let Some(list) = lists.pop() {
        let Some((effect, rest)) = list.split_first() else { continue };
        let Some(run) = under_way(&common) else { break };
        lists.push(rest);
        let by = |branch: &'static [Effect<G::Effect>]| {
            after(game.clone(), common.clone(), lists.iter().copied().chain([branch]).collect(), sequels)
        };
        match effect {
            Effect::Test { line, pass, partial, fail, .. } => {
                let (passes, partly) = tester(&game, &common, line).map_or((0.0, 0.0), |(_, a, b)| (a, b));
                let (good, bad) = (by(pass), by(fail));
                return passes * good
                    + partly * partial.as_deref().map_or(good, by)
                    + (1.0 - passes - partly) * bad;
            }
            Effect::Luck { in_six, then, otherwise } => {
                let chance = f64::from(*in_six) / 6.0;
                return chance * by(then) + (1.0 - chance) * by(otherwise);
            }
            Effect::If { need, then, otherwise } => {
                lists.push(if run.meets(need) { then } else { otherwise })
            }
            Effect::Challenge { of, won, otherwise } => {
                let weighed = |chance: f64| chance * by(won) + (1.0 - chance) * by(otherwise);
                return game.chance_of(of, run).map_or_else(|| by(won), weighed) - game.toll(of, run);
            }
            Effect::Then(title) => {
                let sequel = G::content().place(title).filter(|_| sequels < MOST_SEQUELS);
                return sequel
                    .and_then(|it| best_at(&game, &common, it, sequels + 1))
                    .map_or(worth(&game, &common), |it| it.1);
            }
            Effect::Win(_) => return AT_STAKE + worth(&game, &common),
            Effect::Fail(_) => return -AT_STAKE,
            Effect::Say(_) | Effect::Remember(_) => {}
            _ if carry_out_one(&mut game, effect, &mut Play::new(&mut common, &mut dice)).is_ok() => {}
            _ => return -AT_STAKE,
        }
    }
    worth(&game, &common)
}

/// The number of the best choice there, and the worth that it should leave.
fn best_at<G: Game>(
    game: &G,
    common: &Common,
    place: &'static Place<G::Effect>,
    sequels: u32,
) -> Option<(usize, f64)> {
    let open = (1..).zip(choices_at(game, under_way(common)?, place)).filter(|(_, (_, bar))| bar.is_none());
    let worths = open.map(|(number, (choice, _))| {
        (number, after(game.clone(), common.clone(), vec![&choice.does], sequels))
    });
    worths.reduce(|best, next| if next.1 > best.1 { next } else { best })
}

/// What a stop should add, if it is tried on the party as it stands now.
fn gain<G: Game>(game: &G, common: &Common, way: &[u32], stop: &Stop) -> f64 {
    let mut there = common.clone();
    there.run.iter_mut().for_each(|run| run.taken.extend(way));
    let best = G::content().place(&stop.place).and_then(|place| best_at(game, &there, place, 0));
    best.map_or(0.0, |(_, after)| after - worth(game, &there))
}

/// The number of the way that is best, with the best of the stops that it leads to.
fn best_way<'r, G: Game>(game: &G, common: &Common, run: &'r Run) -> Option<(usize, &'r Stop)> {
    let ways = run.ways();
    if let [(_, only)] = ways[..] {
        return Some((1, only));
    }
    let further = (0..).zip(run.route.get(run.taken.len() + 1).into_iter().flat_map(|row| &row.stops));
    let further = further.filter(|(at, _)| ways.iter().any(|(_, way)| way.next.contains(at)));
    let further: Vec<(u32, f64)> =
        further.map(|(at, stop)| (at, gain(game, common, &[0, at], stop))).collect();
    let gains = (1..).zip(ways).map(|(number, (at, stop))| {
        let next = further.iter().filter(|(at, _)| stop.next.contains(at)).map(|it| it.1).reduce(f64::max);
        (gain(game, common, &[at], stop) + BEYOND * next.unwrap_or(0.0), number, stop)
    });
    gains
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, number, stop)| (number, stop))
}

/// The command, and the reason in a few words.
pub fn careful_choice<G: Game>(game: &G, common: &Common) -> Done<(Box<dyn Runs<G>>, String)> {
    let run = needed(common)?;
    if let Some(place) = place_of::<G>(run) {
        let best = best_at(game, common, place, 0).map_or(1, |(number, _)| number);
        let label =
            choices_at(game, run, place).get(best - 1).map(|(choice, _)| filled(game, run, &choice.label));
        let reason = format!("{}: it should leave the party best off", label.unwrap_or_default());
        return Ok((Box::new(Choose { choice: Sought::new(best) }), reason));
    }
    let Some((number, stop)) = best_way(game, common, run) else { refuse!("The route goes no further.") };
    let reason = format!("{}: with the place after it, the best way for the party as it stands", stop.place);
    Ok((Box::new(Go { place: Sought::new(number) }), reason))
}

pub fn choose_with_care<G: Game>(game: &mut G, play: &mut Play<'_>) -> Done {
    let (command, _) = careful_choice(game, play.common)?;
    game.obey(&*command, play)
}
