//! A run's text with its names filled in, and what a choice would do in a few words.

use itertools::Itertools;

use super::Run;
use super::content::{Effect, Find};
use super::effects::{able, drawn, tester};
use crate::dice::Chance;
use crate::engine::text::all_of;
use crate::engine::{Common, Game, Rich, Tone};

pub(super) fn filled<G: Game>(game: &G, run: &Run, text: &str) -> String {
    let word = |key: &str| match key {
        "hero" => {
            let hero = run.hero.and_then(|id| game.roster().get(id).ok()).or(game.roster().party().next());
            Some(hero.filter(|one| !one.hidden).map_or("someone".to_owned(), |one| one.name.to_string()))
        }
        "party" if able(game).next().is_some() => Some(all_of(able(game).map(|one| &one.name))),
        "party" => Some(all_of(game.roster().party().map(|one| &one.name))),
        _ => game.word(key, run),
    };
    let mut parts = text.split('{');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |all, part| {
        match part.split_once('}').and_then(|(key, rest)| Some((word(key)?, rest))) {
            Some((word, rest)) => all + &word + rest,
            None => all + "{" + part,
        }
    })
}

fn of_a_find<E>(find: &Find<E>) -> Rich {
    Rich::new().toned(find.tone(), &find.name).faint(format!(" ({})", find.about))
}

/// A line for what is certain, and one more for each thing that may follow.
pub(super) fn described<G: Game>(
    game: &G,
    common: &Common,
    run: &Run,
    effects: &[Effect<G::Effect>],
) -> Vec<Rich> {
    let (mut certain, mut later) = (Vec::new(), Vec::new());
    let branch = |label: Rich, effects: &[Effect<G::Effect>]| {
        let mut lines = described(game, common, run, effects).into_iter();
        let first = label.plain(" ").then(lines.next().unwrap_or_else(|| Rich::new().faint("nothing more")));
        [first].into_iter().chain(lines.map(|line| Rich::new().plain("  ").then(line))).collect_vec()
    };
    let chance = |share: f64| Chance::of(share.max(0.0), (1.0 - share).max(0.0)).to_string();
    for effect in effects {
        match effect {
            Effect::Own(own) => certain.push(game.foretell(own, run)),
            Effect::Stock(stock, amount) => {
                certain.push(
                    Rich::new().toned(
                        if *amount > 0 { Tone::Good } else { Tone::Warn },
                        format!("{amount:+} {stock}"),
                    ),
                );
            }
            Effect::Pay(stock, amount) => certain.push(Rich::new().warn(format!("-{amount} {stock}"))),
            Effect::Gain(name) => certain.extend(G::content().find(name).map(of_a_find)),
            Effect::Draw(pile, number) => certain.extend(drawn::<G>(run, pile, *number).map(of_a_find)),
            Effect::Lose(name) => {
                certain.extend(G::content().find(name).map(|_| Rich::new().warn(format!("part with {name}"))))
            }
            Effect::Each(_, words) | Effect::One(_, words) => {
                certain.push(Rich::new().plain(filled(game, run, words)))
            }
            Effect::Test { line, of, pass, partial, fail } => {
                let Some((who, passes, partly)) = tester(game, common, line) else { continue };
                certain.push(Rich::new().plain(format!("{who} tries {of}")));
                let good = if partial.is_some() { passes } else { passes + partly };
                later.extend(branch(Rich::new().good(chance(good)), pass));
                later.extend(
                    partial.iter().flat_map(|partial| branch(Rich::new().warn(chance(partly)), partial)),
                );
                later.extend(branch(Rich::new().bad(chance(1.0 - passes - partly)), fail));
            }
            Effect::Luck { in_six, then, otherwise } => {
                later.extend(branch(Rich::new().accent(format!("{in_six} in 6:")), then));
                later.extend(branch(Rich::new().accent(format!("{} in 6:", 6 - in_six)), otherwise));
            }
            Effect::If { need, then, otherwise } => {
                let mut lines =
                    described(game, common, run, if run.meets(need) { then } else { otherwise }).into_iter();
                certain.extend(lines.next());
                later.extend(lines);
            }
            Effect::Challenge { of, won, otherwise } => {
                certain.push(game.foretell(of, run));
                if let Some(share) = game.chance_of(of, run) {
                    later.extend(branch(Rich::new().good(chance(share)), won));
                    later.extend(branch(Rich::new().bad(chance(1.0 - share)), otherwise));
                } else if !described(game, common, run, won).is_empty() {
                    later.extend(branch(Rich::new().faint("Then"), won));
                }
            }
            Effect::Then(sequel) => {
                let hint = G::content().place(sequel).map(|place| filled(game, run, &place.hint));
                certain.extend(hint.map(|hint| Rich::new().plain(hint)));
            }
            Effect::Win(_) => certain.push(Rich::new().good("the run is won")),
            Effect::Fail(_) => certain.push(Rich::new().bad("the run is lost")),
            Effect::Say(_) | Effect::Remember(_) | Effect::Mark(_) => {}
        }
    }
    [Rich::joined(certain, " · ")].into_iter().chain(later).filter(|line| !line.is_empty()).collect()
}
