//! Format 1's facts about what the games have in common.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::campaign::State;
use crate::dice::{Expression, Position};
use crate::engine::journal::Journal;
use crate::engine::prepared::{self, Minutes, Prepared, TimeSlot};
use crate::engine::record::{Mismatch, Presence, Recorded};
use crate::engine::tables::Table;
use crate::engine::{
    Bounded, Common, DiceSource, Game, Id, Name, Prose, ReadyMade, Sequence, Titled, Verdict,
};

type Of<T> = <T as Recorded>::Fact;

/// Where in a list, what went and what came.
type Splice<T> = (usize, Vec<T>, Vec<T>);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", bound = "")]
pub enum Fact<G: Game> {
    Game(G::Fact),
    Desk(Desk),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Desk {
    Public(Of<Position>),
    Secret(Of<Position>),
    Scene(Of<Position>),
    Total(Of<Option<i64>>),
    Outcome(Of<Option<Verdict>>),
    LastRoll(Of<Option<Expression>>),
    LastRollSecret(Of<bool>),
    LastRollBy(Of<Option<Id>>),
    NamedRolls(Of<Titled<Expression>>),
    Habits(Of<BTreeMap<Id, DiceSource>>),
    Session(Of<Bounded<1, 99_999>>),
    BetweenSessions(Of<bool>),
    Journal(Of<Journal>),
    Shelf(Shelf),
    SceneNow(Of<Option<Name>>),
    Slot(Of<Option<TimeSlot>>),
    Timer(Of<Bounded<0, 3600>>),
    Turns(Of<BTreeMap<Id, u32>>),
    Reversed(Of<Vec<usize>>),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shelf {
    Pitch(Of<Prose>),
    Scenes(Splice<Scene>),
    Heroes(Of<Vec<ReadyMade>>),
    Foes(Of<Vec<ReadyMade>>),
    Tables(Of<Titled<Vec<Prose>>>),
    Definitions(Splice<Prose>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    title: Name,
    #[serde(default)]
    minutes: Minutes,
    #[serde(default)]
    read: Prose,
    #[serde(default)]
    notes: Prose,
    #[serde(default)]
    lines: Vec<Prose>,
}

impl From<Scene> for prepared::Scene {
    fn from(Scene { title, minutes, read, notes, lines }: Scene) -> Self {
        Self { minutes, read, notes, lines: lines.into_iter().collect(), ..Self::titled(title) }
    }
}

/// `before` is what the earlier entries left.
pub fn upgraded<G: Game>(old: Vec<Fact<G>>, before: &Prepared) -> Result<Vec<Of<State<G>>>, Mismatch> {
    let (mut facts, mut spliced) = (Vec::with_capacity(old.len()), None);
    for fact in old {
        match fact {
            Fact::Game(fact) => facts.push(Of::<State<G>>::game(fact)),
            Fact::Desk(fact) => {
                facts.extend(fact.upgraded(before, &mut spliced)?.map(Of::<State<G>>::common))
            }
        }
    }
    if let Some(after) = spliced {
        before.facts(&after, &mut |fact| facts.push(Of::<State<G>>::common(Of::<Common>::prepared(fact))));
    }
    Ok(facts)
}

impl Desk {
    /// A splice has no like among today's facts. It is made on a copy, to be read off afterwards.
    fn upgraded(
        self,
        before: &Prepared,
        spliced: &mut Option<Prepared>,
    ) -> Result<Option<Of<Common>>, Mismatch> {
        type New = Of<Common>;
        Ok(Some(match self {
            Self::Public(fact) => New::public(fact),
            Self::Secret(fact) => New::secret(fact),
            Self::Scene(fact) => New::scene(fact),
            Self::Total(fact) => New::total(fact),
            Self::Outcome(fact) => New::outcome(fact),
            Self::LastRoll(fact) => New::last_roll(fact),
            Self::LastRollSecret(fact) => New::last_roll_secret(fact),
            Self::LastRollBy(fact) => New::last_roll_by(fact),
            Self::NamedRolls(fact) => New::named_rolls(fact),
            Self::Habits(fact) => New::dice_sources(fact),
            Self::Session(fact) => New::session(fact),
            Self::BetweenSessions(fact) => New::between_sessions(fact),
            Self::Journal(fact) => New::journal(fact),
            Self::SceneNow(fact) => New::scene_now(fact),
            Self::Slot(fact) => New::slot(fact),
            Self::Timer(fact) => New::timer(fact),
            Self::Turns(fact) => New::turns(fact),
            Self::Reversed(fact) => New::reversed(fact),
            Self::Shelf(Shelf::Pitch(fact)) => New::prepared(Of::<Prepared>::pitch(fact)),
            Self::Shelf(Shelf::Heroes(fact)) => New::prepared(Of::<Prepared>::heroes(fact)),
            Self::Shelf(Shelf::Foes(fact)) => New::prepared(Of::<Prepared>::foes(fact)),
            Self::Shelf(Shelf::Tables(fact)) => {
                return relist(&mut spliced.get_or_insert_with(|| before.clone()).tables, fact)
                    .map(|()| None);
            }
            Self::Shelf(Shelf::Scenes(fact)) => {
                return splice(&mut spliced.get_or_insert_with(|| before.clone()).scenes, fact)
                    .map(|()| None);
            }
            Self::Shelf(Shelf::Definitions(fact)) => {
                let definitions = &mut spliced.get_or_insert_with(|| before.clone()).definitions;
                return splice(definitions, fact).map(|()| None);
            }
        }))
    }
}

/// A table was a plain list.
fn relist(tables: &mut Titled<Table>, (title, fact): Of<Titled<Vec<Prose>>>) -> Result<(), Mismatch> {
    let list = match (fact, tables.remove(&title)) {
        (Presence::Now(list), None) => *list,
        (Presence::Gone(_), Some(_)) => return Ok(()),
        (Presence::In(splice), Some(table)) => {
            let ((at, went, came), mut list) = (*splice, table.as_list());
            let span = Some(at..at.saturating_add(went.len())).filter(|span| span.end <= list.len());
            list.splice(span.ok_or(Mismatch)?, came);
            list
        }
        _ => return Err(Mismatch),
    };
    tables.insert(title, Table::of_list(&list));
    Ok(())
}

fn splice<V: Recorded>(
    list: &mut Sequence<V>,
    (at, went, came): Splice<impl Into<V>>,
) -> Result<(), Mismatch> {
    let behind = list.len().checked_sub(at.saturating_add(went.len())).ok_or(Mismatch)?;
    // From the nearer end, so that adding to a long list does not walk through it.
    let all = list.iter().map(|(place, _)| *place);
    let mut places: Vec<_> = match at <= behind {
        true => all.skip(at).take(went.len()).collect(),
        false => all.rev().skip(behind).take(went.len()).collect(),
    };
    places.sort();
    let mut came = came.into_iter().map(Into::into);
    for (place, went) in places.into_iter().zip(went) {
        list.remove(&place).filter(|held| *held == went.into()).ok_or(Mismatch)?;
        came.next().into_iter().for_each(|item| list.insert(place, item));
    }
    // A sequence grows only at its end, so what follows an insertion moves along.
    if came.len() > 0 {
        let moved: Vec<V> = (0..behind).filter_map(|_| list.pop()).collect();
        for item in came.chain(moved.into_iter().rev()) {
            list.push(item);
        }
    }
    Ok(())
}
