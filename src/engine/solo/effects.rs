//! Carrying out a choice, and what follows a challenge.

use itertools::Itertools;

use super::content::{Choice, Effect, Find, Place};
use super::describing::filled;
use super::{Run, finish, needed, needed_mut, under_way};
use crate::dice::Dice;
use crate::engine::bots::Ending;
use crate::engine::command::quoted;
use crate::engine::{
    Character, Common, Done, Game, Name, Obeys, Outcome, Play, Tone, Verdict, Who, explore, tell,
};

pub(super) const PASSES: Outcome = Outcome::new("pass", Tone::Good);
pub(super) const PARTLY: Outcome = Outcome::new("partial", Tone::Warn);

type Effects<G> = [Effect<<G as super::RunRules>::Effect>];

/// What a list of effects has left the run doing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flow {
    Done,
    /// A challenge, a sequel or the end has cut it short.
    Diverted,
}

pub(super) fn place_of<G: Game>(run: &Run) -> Option<&'static Place<G::Effect>> {
    G::content().place(run.place.as_ref()?)
}

/// Those of the party who can be asked to do something.
pub(super) fn able<G: Game>(game: &G) -> impl Iterator<Item = &Character<G::Sheet>> {
    game.roster().party().filter(|one| !game.has_fallen(one.id))
}

/// The choices that are shown at a place, each with why it cannot be taken, if it cannot.
pub(super) fn choices_at<G: Game>(
    game: &G,
    run: &Run,
    place: &'static Place<G::Effect>,
) -> Vec<(&'static Choice<G::Effect>, Option<String>)> {
    let bar = |effect: &Effect<G::Effect>| match effect {
        Effect::Pay(stock, amount) if run.stock(stock.as_str()) < *amount => {
            Some(format!("It takes {amount} {stock}."))
        }
        Effect::Lose(find) if !run.has(find.as_str()) => Some(format!("It takes {find}.")),
        Effect::Own(own) | Effect::Challenge { of: own, .. } => game.bars(own, run),
        _ => None,
    };
    let shown = place.choices.iter().filter(|choice| choice.needs.iter().all(|need| run.meets(need)));
    shown.map(|choice| (choice, choice.does.iter().find_map(bar))).collect()
}

/// The numbers that `choose` would take now, each with its label.
pub fn open_choices<G: Game>(game: &G, run: &Run) -> Vec<(usize, &'static str)> {
    let all = place_of::<G>(run).map(|place| choices_at(game, run, place)).unwrap_or_default();
    let open = (1..).zip(all).filter(|(_, (_, bar))| bar.is_none());
    open.map(|(number, (choice, _))| (number, choice.label.as_str())).collect()
}

pub(super) fn drawn<G: Game>(run: &Run, pile: &Name, number: usize) -> Option<&'static Find<G::Effect>> {
    let left = G::content().finds.iter().filter(|find| find.pile == *pile && !run.has(find.name.as_str()));
    let left = left.map(|find| (run.number(find.name.as_str()), find)).collect_vec();
    let rank = |own: u64| left.iter().filter(|(other, _)| *other < own).count();
    left.iter()
        .find(|(own, _)| Some(rank(*own)) == number.saturating_sub(1).checked_rem(left.len()))
        .map(|it| it.1)
}

fn for_one(line: &str, who: &Who) -> String {
    line.replace('$', &quoted(who))
}

/// Who is best at a check, with their chances of a pass and of a partial success.
pub(super) fn tester<G: Game>(game: &G, common: &Common, line: &str) -> Option<(Who, f64, f64)> {
    let chances = able(game).filter_map(|one| {
        let draft = G::commands().parse_prepared(&for_one(line, &one.who())).ok()?;
        let command = G::commands().read(&draft, game, common).ok()?;
        let odds = explore(&Common::default(), |play| {
            command.run(&mut game.clone(), play)?;
            play.chance(PASSES, play.common.outcome >= Some(Verdict::Success));
            play.chance(PARTLY, play.common.outcome == Some(Verdict::Partial));
            Ok(())
        });
        odds.ok().map(|odds| (one.who(), odds.of(PASSES).value(), odds.of(PARTLY).value()))
    });
    chances.reduce(|best, next| if next.1 + next.2 > best.1 + best.2 + 1e-9 { next } else { best })
}

pub(super) fn say<G: Game>(game: &G, text: &str, play: &mut Play<'_>) {
    if let Some(run) = play.common.run.as_ref().filter(|_| play.is_logging() && !text.is_empty()) {
        let text = filled(game, run, text);
        tell!(play, None, Story, Story, "{text}", text);
    }
}

pub(super) fn carry_out<G: Game>(
    game: &mut G,
    effects: &'static Effects<G>,
    play: &mut Play<'_>,
) -> Done<Flow> {
    for effect in effects {
        if carry_out_one(game, effect, play)? == Flow::Diverted || under_way(play.common).is_none() {
            return Ok(Flow::Diverted);
        }
    }
    Ok(Flow::Done)
}

pub(super) fn carry_out_one<G: Game>(
    game: &mut G,
    effect: &'static Effect<G::Effect>,
    play: &mut Play<'_>,
) -> Done<Flow> {
    let run = needed(play.common)?;
    match effect {
        Effect::Own(own) => game.work(own, play)?,
        Effect::Stock(stock, amount) => change_stock::<G>(stock, *amount, play)?,
        Effect::Pay(stock, amount) => change_stock::<G>(stock, -amount, play)?,
        Effect::Say(text) => say(game, text, play),
        Effect::Remember(text) => {
            let text = filled(game, run, text).as_str().into();
            let remembered = &mut needed_mut(play.common)?.remembered;
            remembered.extend((!remembered.contains(&text)).then_some(text));
        }
        Effect::Mark(mark) if run.has(mark.as_str()) => {}
        Effect::Mark(mark) => needed_mut(play.common)?.marks.push(mark.clone()),
        Effect::Gain(name) => gain(game, G::content().find(name), play)?,
        Effect::Draw(pile, number) => gain(game, drawn::<G>(run, pile, *number), play)?,
        Effect::Lose(find) if run.has(find.as_str()) => {
            let run = needed_mut(play.common)?;
            [&mut run.finds, &mut run.marks].into_iter().for_each(|held| held.retain(|it| it != find));
            if G::content().find(find).is_some() {
                tell!(play, None, Result, Warn, "Gone: {find}", find);
            }
        }
        Effect::Lose(_) => {}
        Effect::Each(line, _) | Effect::One(line, _) => {
            let only = run.hero.filter(|_| matches!(effect, Effect::One(..)));
            for who in
                able(game).filter(|one| only.is_none_or(|id| one.id == id)).map(Character::who).collect_vec()
            {
                game.obey_line(&for_one(line, &who), play)?;
            }
        }
        Effect::Test { line, pass, partial, fail, .. } => {
            let Some((who, ..)) = tester(game, play.common, line) else { return carry_out(game, fail, play) };
            needed_mut(play.common)?.hero = Some(who.id);
            game.obey_line(&for_one(line, &who), play)?;
            let branch = match play.common.outcome {
                Some(Verdict::Partial) => partial.as_ref().unwrap_or(pass),
                outcome if outcome >= Some(Verdict::Success) => pass,
                _ => fail,
            };
            return carry_out(game, branch, play);
        }
        Effect::Luck { in_six, then, otherwise } => {
            let face = play.roll(None, "luck", &Dice::of(1, 6))?.total();
            tell!(play, None, Roll, Faint, "Luck: {face} on a d6, against {in_six} or less", face, in_six);
            return carry_out(game, if face <= *in_six { then } else { otherwise }, play);
        }
        Effect::If { need, then, otherwise } => {
            return carry_out(game, if run.meets(need) { then } else { otherwise }, play);
        }
        Effect::Challenge { of, .. } => {
            let all = place_of::<G>(run).map(Place::challenges).unwrap_or_default();
            let number = (0..).zip(all).find(|(_, other)| std::ptr::eq(*other, effect)).map_or(0, |it| it.0);
            needed_mut(play.common)?.challenge = Some(number);
            game.work(of, play)?;
            for_each_find(game, |find| &find.before, play)?;
            return Ok(Flow::Diverted);
        }
        Effect::Then(sequel) => return enter(game, sequel, play).map(|()| Flow::Diverted),
        Effect::Win(headline) => finish(game, Ending::Won, headline, play)?,
        Effect::Fail(headline) => finish(game, Ending::Lost, headline, play)?,
    }
    Ok(Flow::Done)
}

fn change_stock<G: Game>(stock: &Name, change: i32, play: &mut Play<'_>) -> Done {
    let most = G::content().stocks.iter().find(|it| it.name == *stock).map_or(0, |it| it.most);
    let held = needed_mut(play.common)?.stocks.entry(stock.clone()).or_default();
    let (before, after) = (held.get(), (held.get() + change).clamp(0, most.max(0)));
    *held = after.into();
    if before != after {
        let tone = if after > before { Tone::Good } else { Tone::Warn };
        tell!(play, None, Result, tone, "{stock} {before} → {after}", stock, before, after);
    }
    Ok(())
}

fn gain<G: Game>(game: &mut G, find: Option<&'static Find<G::Effect>>, play: &mut Play<'_>) -> Done {
    let run = needed_mut(play.common)?;
    let Some(find) = find.filter(|find| !run.has(find.name.as_str())) else { return Ok(()) };
    run.finds.push(find.name.clone());
    tell!(
        play,
        None,
        Result(Milestone),
        Good,
        "Gained: {name} ({about})",
        name = find.name,
        about = find.about
    );
    carry_out(game, &find.does, play).map(drop)
}

fn for_each_find<G: Game>(
    game: &mut G,
    effects: fn(&'static Find<G::Effect>) -> &'static Effects<G>,
    play: &mut Play<'_>,
) -> Done {
    let held = under_way(play.common).into_iter().flat_map(|run| &run.finds);
    for find in held.filter_map(|name| G::content().find(name)).collect_vec() {
        if under_way(play.common).is_some() {
            carry_out(game, effects(find), play)?;
        }
    }
    Ok(())
}

/// Tells of a place, and waits for a choice there. It rolls nothing, since a place's dice begin after it.
pub(super) fn enter<G: Game>(game: &mut G, title: &Name, play: &mut Play<'_>) -> Done {
    needed_mut(play.common)?.place = Some(title.clone());
    G::content().place(title).into_iter().for_each(|place| say(game, &place.text, play));
    Ok(())
}

pub(super) fn leave<G: Game>(game: &mut G, play: &mut Play<'_>) -> Done {
    let run = needed_mut(play.common)?;
    run.place = None;
    if game.downfall(run).is_none() && !run.ways().is_empty() {
        carry_out(game, &G::content().after_each, play)?;
    }
    Ok(())
}

/// After every command: goes on from a challenge that has ended, and ends a run that is lost.
pub fn settle<G: Game>(game: &mut G, play: &mut Play<'_>) -> Done {
    let Some(run) = under_way(play.common).filter(|_| game.paused().is_none()) else { return Ok(()) };
    if let Some(number) = run.challenge {
        let Some(ending) = game.verdict() else { return Ok(()) };
        let challenge = place_of::<G>(run).and_then(|place| place.challenges().get(number as usize).copied());
        needed_mut(play.common)?.challenge = None;
        game.wind_up(ending, play)?;
        if under_way(play.common).is_some_and(|run| game.downfall(run).is_none()) {
            let next: &Effects<G> = match challenge {
                Some(Effect::Challenge { won, .. }) if ending == Ending::Won => won,
                Some(Effect::Challenge { otherwise, .. }) => otherwise,
                _ => &[],
            };
            if ending == Ending::Won {
                for_each_find(game, |find| &find.after, play)?;
            }
            if under_way(play.common).is_some() && carry_out(game, next, play)? == Flow::Done {
                leave(game, play)?;
            }
        }
        settle_the_game(game, play)?;
        // What followed may have begun a challenge that is over already.
        if super::is_in_a_challenge(play.common) {
            return settle(game, play);
        }
    }
    // A later release may lack the place, and one's own party may be unable to do anything there.
    let is_stuck =
        |run: &Run| run.challenge.is_none() && run.place.is_some() && open_choices(game, run).is_empty();
    if under_way(play.common).is_some_and(is_stuck) {
        leave(game, play)?;
    }
    let Some(run) = under_way(play.common).filter(|run| run.challenge.is_none()) else { return Ok(()) };
    let is_at_the_end = run.place.is_none() && run.ways().is_empty();
    match game.downfall(run).or_else(|| is_at_the_end.then(|| "Turned back at the last".to_owned())) {
        Some(headline) => {
            finish(game, Ending::Lost, &headline, play).and_then(|()| settle_the_game(game, play))
        }
        None => Ok(()),
    }
}

/// Nothing is told after an epilogue.
fn settle_the_game<G: Game>(game: &mut G, play: &mut Play<'_>) -> Done {
    match under_way(play.common) {
        Some(_) => game.settle(play),
        None => play.quietly(|play| game.settle(play)),
    }
}
