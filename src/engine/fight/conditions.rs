//! Conditions, and when they end.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::verbs::{Cure, GiveCondition};
use super::{Fighting, current};
use crate::engine::text::{find, matching};
use crate::engine::{Bounded, Done, Game, Id, Name, Phrase, Play, Who, count, phrase, refuse, tell};

pub type Rounds = Bounded<1, 999>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    pub name: Name,
    pub until: Until,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Until {
    Cleared,
    /// It bites on this many more of its bearer's turns.
    Rounds(Rounds),
    /// The start of this character's next turn.
    Start(Id),
    /// The end of this character's next turn.
    End(Id),
    /// The end of the turn that this character is in.
    Ending(Id),
}

impl Condition {
    /// "Prone, for 2 rounds"
    pub fn described<G: Game>(&self, game: &G) -> String {
        self.in_words(game).for_gm()
    }

    /// That it waits on someone hidden is for the GM alone.
    fn in_words<G: Game>(&self, game: &G) -> Phrase {
        let until = |id, moment: &str| match game.roster().who(id) {
            Ok(who) => phrase!(", until {who}'s {moment}", who, moment).aside_if(who.hidden),
            Err(_) => phrase!(", until someone's {moment}", moment),
        };
        let lasting = match self.until {
            Until::Cleared => Phrase::default(),
            Until::Rounds(left) => phrase!(", for {rounds}", rounds = count(left.get(), "round", "rounds")),
            Until::Start(id) => until(id, "turn starts"),
            Until::End(id) => until(id, "next turn ends"),
            Until::Ending(id) => until(id, "turn ends"),
        };
        phrase!("{name}{lasting}", name = self.name, lasting)
    }
}

/// Gives a condition. One of the same name is replaced.
pub fn impose<G: Game>(game: &mut G, who: &Who, condition: Condition, play: &mut Play<'_>) -> Done {
    tell!(play, who, Result, Warn, "is {condition}", condition = condition.in_words(game));
    let held = &mut game.roster_mut().get_mut(who.id)?.conditions;
    held.retain(|old| !old.name.is(condition.name.as_str()));
    held.push(condition);
    Ok(())
}

/// Ends a condition, if it is held.
pub fn clear<G: Game>(game: &mut G, who: &Who, name: &str, play: &mut Play<'_>) -> Done {
    end_where(game, who, |condition| condition.name.is(name), play)
}

fn end_where<G: Game>(
    game: &mut G,
    who: &Who,
    ends: impl Fn(&Condition) -> bool,
    play: &mut Play<'_>,
) -> Done {
    if game.roster().get(who.id)?.conditions.iter().any(&ends) {
        for ended in game.roster_mut().get_mut(who.id)?.conditions.extract_if(.., |condition| ends(condition))
        {
            tell!(play, who, Result, Good, "is no longer {condition}", condition = ended.name);
        }
    }
    Ok(())
}

fn is_any_held<G: Game>(game: &G) -> bool {
    game.roster().iter().any(|one| !one.conditions.is_empty())
}

fn bearers<G: Game>(game: &G, until: Until) -> Vec<Who> {
    let bearers = game.roster().iter().filter(|one| one.conditions.iter().any(|held| held.until == until));
    bearers.map(|one| one.who()).collect()
}

fn end_all<G: Game>(game: &mut G, until: Until, play: &mut Play<'_>) -> Done {
    bearers(game, until).iter().try_for_each(|who| end_where(game, who, |held| held.until == until, play))
}

fn retime<G: Game>(game: &mut G, from: Until, to: Until) -> Done {
    for who in bearers(game, from) {
        let held = game.roster_mut().get_mut(who.id)?.conditions.iter_mut();
        held.filter(|held| held.until == from).for_each(|held| held.until = to);
    }
    Ok(())
}

/// Time passes for those who are passed over too, but only one who `plays` is reminded.
pub(super) fn turn_starts<G: Fighting>(game: &mut G, who: &Who, plays: bool, play: &mut Play<'_>) -> Done {
    if !is_any_held(game) {
        return Ok(());
    }
    end_all(game, Until::Start(who.id), play)?;
    retime(game, Until::End(who.id), Until::Ending(who.id))?;
    let mut held = game.roster().get(who.id)?.conditions.clone();
    if held.is_empty() {
        return Ok(());
    }
    for condition in &mut held {
        if plays && play.is_logging() {
            let known = G::conditions().into_iter().find(|known| condition.name.is(&known.value));
            let effect =
                known.filter(|known| !known.note.is_empty()).map(|known| format!(": {}", known.note));
            let (condition, effect) = (condition.in_words(game), effect.unwrap_or_default());
            tell!(play, who, Bookkeeping, Warn, "is still {condition}{effect}", condition, effect);
        }
        condition.until = match condition.until {
            Until::Rounds(Rounds::MIN) => Until::Ending(who.id),
            Until::Rounds(left) => Until::Rounds(Rounds::new(left.get() - 1)),
            other => other,
        };
    }
    game.roster_mut().get_mut(who.id)?.conditions = held;
    Ok(())
}

pub(super) fn turn_ends<G: Game>(game: &mut G, who: &Who, play: &mut Play<'_>) -> Done {
    if is_any_held(game) { end_all(game, Until::Ending(who.id), play) } else { Ok(()) }
}

/// The turn of someone who has gone is over, and what waited on their next lasts one more round.
pub(super) fn loses_anchor<G: Game>(game: &mut G, id: Id, play: &mut Play<'_>) -> Done {
    end_all(game, Until::Ending(id), play)?;
    let waiting = [Until::Start(id), Until::End(id)];
    waiting.into_iter().try_for_each(|until| retime(game, until, Until::Rounds(Rounds::MIN)))
}

pub(super) fn fight_ends<G: Game>(game: &mut G, who: &Who, play: &mut Play<'_>) -> Done {
    end_where(game, who, |held| held.until != Until::Cleared, play)
}

pub(super) fn give<G: Fighting>(game: &mut G, given: &GiveCondition, play: &mut Play<'_>) -> Done {
    let typed = given.condition.clone();
    let known = matching(typed.as_str(), G::conditions().into_iter().map(|known| (known.value, ())));
    let name = known.into_iter().exactly_one().map_or(typed, |(known, ())| Name::ours(known));
    G::check_condition(&name)?;
    let anchor = |who: &Who| {
        if !current(game)?.includes(who.id) {
            refuse!("{who} is not in this fight, so has no turn to wait for.");
        }
        Ok(who.id)
    };
    let until = match (given.rounds, &given.start, &given.end) {
        (None, None, None) => Until::Cleared,
        (Some(rounds), None, None) => Until::Rounds(rounds),
        (None, Some(who), None) => Until::Start(anchor(who)?),
        (None, None, Some(who)) => Until::End(anchor(who)?),
        _ => refuse!("Give only one of rounds=, start= and end=."),
    };
    given.name.iter().try_for_each(|who| {
        let is_new = !game.roster().get(who.id)?.has(name.as_str());
        impose(game, who, Condition { name: name.clone(), until }, play)?;
        if is_new { game.has_gained(who, &name, play) } else { Ok(()) }
    })
}

pub(super) fn cure<G: Game>(game: &mut G, Cure { name: all, condition }: &Cure, play: &mut Play<'_>) -> Done {
    let held = all.iter().filter_map(|who| game.roster().get(who.id).ok()).flat_map(|one| &one.conditions);
    let names = held.map(|held| held.name.clone()).unique().map(|name| (name.clone(), name));
    let name = find(condition, "condition of theirs", names)?;
    all.iter().try_for_each(|who| clear(game, who, name.as_str(), play))
}
