//! Who is in a fight, and in what order.

use itertools::Itertools;

use super::verbs::{Join, Leave, Park, Resume, SetInitiative};
use super::{
    Fight, Fighting, Initiative, Place, Start, Status, Vacancy, conditions, current, current_mut, turns,
};
use crate::engine::text::find;
use crate::engine::{Bounded, Character, Done, Id, Name, Play, Who, count, refuse, solo, tell};

pub type Score = Bounded<-99, 999>;

pub(super) fn check_fighting<G: Fighting>(game: &G, who: &Who) -> Done {
    if !current(game)?.includes(who.id) {
        refuse!("{who} is not in this fight. `join` brings them in.");
    }
    Ok(())
}

pub(super) fn is_parked<G: Fighting>(game: &G, id: Id) -> bool {
    game.fights().parked.iter().any(|fight| fight.includes(id))
}

/// Those whom a fight takes in when nobody is named.
pub(super) fn is_available<G: Fighting>(game: &G, character: &Character<G::Sheet>) -> bool {
    !character.benched
        && game.status(character) != Status::Dead
        && !(character.npc && is_parked(game, character.id))
}

pub(super) fn start<G: Fighting>(game: &mut G, start: &Start<G>, play: &mut Play<'_>) -> Done {
    let rolled = start.name.is_empty();
    let available = game.roster().iter().filter(|one| is_available(game, one)).map(Character::who).collect();
    let fighters = if rolled { available } else { start.name.clone() };
    if fighters.is_empty() {
        refuse!("There is nobody to fight. Add characters first.");
    }
    sweep(game, &fighters);
    game.fights_mut().now = Some(Fight { rolled, known: game.roster().last_id(), ..Fight::default() });
    tell!(play, None, Result(Chapter), Accent, "A fight begins");
    for who in &fighters {
        enter(game, who, None, start, play)?;
    }
    game.fight_starts(start, play)?;
    tell!(play, None, Result(Round), Accent, "Round {round}", round = 1);
    turns::advance(game, play)
}

/// The dead of earlier fights stay to be searched until the next one starts.
fn sweep<G: Fighting>(game: &mut G, spared: &[Who]) {
    let dead = game.roster().iter().filter(|one| one.npc && game.status(one) == Status::Dead);
    let dead = dead.filter(|one| !is_parked(game, one.id) && !spared.contains(&one.who())).map(|one| one.id);
    dead.collect_vec().into_iter().for_each(|id| game.roster_mut().remove(id));
}

/// Puts someone in the order: with their band, by initiative, or last. Gives their position.
fn enter<G: Fighting>(
    game: &mut G,
    who: &Who,
    typed: Option<Score>,
    start: &Start<G>,
    play: &mut Play<'_>,
) -> Done<usize> {
    if game.roster().get(who.id)?.benched {
        refuse!("{who} is benched. `unbench` brings them back.");
    }
    let fight = current(game)?;
    let with_band = turns::band(game, who.id).last().and_then(|mate| fight.position(*mate));
    let initiative = match (with_band, typed) {
        (Some(at), _) => fight.order.get(at).and_then(|place| place.initiative),
        (None, Some(score)) => Some(Initiative { score: score.get(), tiebreak: 0 }),
        (None, None) if fight.rolled || game.team(game.roster().get(who.id)?).is_some() => {
            Some(game.initiative(who, start, play)?)
        }
        (None, None) => None,
    };
    let fight = current_mut(game)?;
    let at = with_band.map_or_else(|| fight.place_for(initiative), |at| at + 1);
    fight.order.insert(at, Place { id: who.id, initiative });
    game.joins(who, start, play)?;
    Ok(at)
}

impl Fight {
    fn place_for(&self, initiative: Option<Initiative>) -> usize {
        self.order.iter().position(|place| place.initiative < initiative).unwrap_or(self.order.len())
    }

    fn take_out(&mut self, ids: &[Id]) -> Vec<Place> {
        self.order.extract_if(.., |place| ids.contains(&place.id)).collect()
    }
}

pub(super) fn reinforce<G: Fighting>(
    game: &mut G,
    who: &Who,
    typed: Option<Score>,
    play: &mut Play<'_>,
) -> Done {
    let at = enter(game, who, typed, &Start::<G>::default(), play)?;
    admit(game, who, at, play)
}

/// Puts back those whose removal has been reversed.
pub(super) fn fill_vacancies<G: Fighting>(game: &mut G, play: &mut Play<'_>) -> Done {
    for vacancy in current(game)?.vacancies.clone().into_iter().rev() {
        let Ok(who) = game.roster().who(vacancy.place.id) else { continue };
        current_mut(game)?.vacancies.retain(|other| *other != vacancy);
        let fight = current(game)?;
        if fight.includes(who.id) {
            continue;
        }
        let spots = |id| turns::band(game, id).into_iter().filter_map(|id| fight.position(id));
        let at = spots(who.id).max().map(|last| last + 1).or_else(|| spots(vacancy.ahead_of?).min());
        let at = at.unwrap_or(fight.place_for(vacancy.place.initiative));
        current_mut(game)?.order.insert(at, vacancy.place);
        admit(game, &who, at, play)?;
    }
    Ok(())
}

/// A latecomer whose place has already gone by waits for the next round.
fn admit<G: Fighting>(game: &mut G, who: &Who, at: usize, play: &mut Play<'_>) -> Done {
    let band = turns::band(game, who.id);
    let fight = current_mut(game)?;
    // The turn may have been handed down the list, past places that are still to come.
    let reached = fight.fighters().position(|id| id != who.id && !fight.done.contains(&id));
    let gone_by = fight.active.is_some() && reached.is_some_and(|reached| at < reached);
    let waits = gone_by || band.iter().any(|id| fight.begun.contains(id) || fight.done.contains(id));
    fight.done.extend((waits && !fight.done.contains(&who.id)).then_some(who.id));
    tell!(
        play,
        who,
        Result,
        Plain,
        "joins the fight{when}",
        when = if waits { ", to act next round" } else { "" }
    );
    let map = game.as_mapped().and_then(|it| it.all_maps().current());
    if map.is_some_and(|map| map.stance(who.id).is_none()) {
        crate::engine::aside!(play, "off the map until `put` sets them down");
    }
    Ok(())
}

pub(super) fn join<G: Fighting>(
    game: &mut G,
    Join { name: all, initiative }: &Join,
    play: &mut Play<'_>,
) -> Done {
    for who in all {
        if current(game)?.includes(who.id) {
            refuse!("{who} is in the fight already.");
        }
        reinforce(game, who, *initiative, play)?;
    }
    Ok(())
}

pub(super) fn drop_out<G: Fighting>(game: &mut G, id: Id, play: &mut Play<'_>) -> Done {
    let who = game.roster().who(id).ok();
    let fight = current_mut(game)?;
    let ahead_of = fight.fighters().skip_while(|fighter| *fighter != id).nth(1);
    let places = fight.take_out(&[id]).into_iter().filter(|_| who.is_none());
    fight.vacancies.extend(places.map(|place| Vacancy { place, ahead_of }));
    if fight.begun.contains(&id) && !fight.done.contains(&id) {
        fight.done.push(id);
    }
    if let Some(who) = who {
        release(game, &who, play)?;
    }
    conditions::loses_anchor(game, id, play)
}

/// Someone who is in a parked fight too keeps their conditions, and the rest, for that one.
fn release<G: Fighting>(game: &mut G, who: &Who, play: &mut Play<'_>) -> Done {
    if is_parked(game, who.id) {
        return Ok(());
    }
    conditions::fight_ends(game, who, play)?;
    game.leaves(who, play)
}

pub(super) fn leave<G: Fighting>(game: &mut G, Leave { name: who }: &Leave, play: &mut Play<'_>) -> Done {
    check_fighting(game, who)?;
    tell!(play, who, Result, Plain, "leaves the fight");
    drop_out(game, who.id, play)
}

pub(super) fn end<G: Fighting>(game: &mut G, play: &mut Play<'_>) -> Done {
    let fight = current(game)?.clone();
    game.fights_mut().now = None;
    let rounds = count(fight.round(), "round", "rounds");
    tell!(play, None, Result(Milestone), Accent, "The fight ends after {rounds}", rounds);
    for id in fight.fighters() {
        release(game, &game.roster().who(id)?, play)?;
    }
    let freed = fight.fighters().filter(|id| !is_parked(game, *id)).collect_vec();
    freed.into_iter().try_for_each(|id| conditions::loses_anchor(game, id, play))
}

pub(super) fn set_initiative<G: Fighting>(
    game: &mut G,
    SetInitiative { name: who, score }: &SetInitiative,
    play: &mut Play<'_>,
) -> Done {
    check_fighting(game, who)?;
    let band = turns::band(game, who.id);
    let fight = current_mut(game)?;
    let old = fight.order.iter().find(|place| place.id == who.id).and_then(|place| place.initiative);
    let initiative = Some(Initiative { score: score.get(), tiebreak: old.map_or(0, |old| old.tiebreak) });
    if initiative != old {
        let moved = fight.take_out(&band).into_iter().map(|place| Place { initiative, ..place });
        let at = fight.place_for(initiative);
        fight.order.splice(at..at, moved);
    }
    tell!(play, who, Bookkeeping, Plain, "has initiative {score}", score);
    reopen(game, play)
}

/// Swaps a character, with their band, past the neighbour before or after them.
pub(super) fn shift<G: Fighting>(game: &mut G, who: &Who, earlier: bool, play: &mut Play<'_>) -> Done {
    check_fighting(game, who)?;
    let band = turns::band(game, who.id);
    let mut order = current(game)?.fighters().collect_vec();
    if earlier {
        order.reverse();
    }
    let Some(neighbour) = order.into_iter().skip_while(|id| *id != who.id).find(|id| !band.contains(id))
    else {
        refuse!("{who} is {} in the order already.", if earlier { "first" } else { "last" });
    };
    let others = turns::band(game, neighbour);
    let fight = current_mut(game)?;
    let moved = fight.take_out(&band);
    let spots = others.iter().filter_map(|id| fight.position(*id));
    let at = if earlier { spots.min() } else { spots.max().map(|last| last + 1) }.unwrap_or_default();
    fight.order.splice(at..at, moved);
    tell!(
        play,
        who,
        Bookkeeping,
        Plain,
        "moves {way} in the order",
        way = if earlier { "up" } else { "down" }
    );
    reopen(game, play)
}

/// While the order is still being settled, before anyone has acted, the turn goes to its new head.
fn reopen<G: Fighting>(game: &mut G, play: &mut Play<'_>) -> Done {
    let fight = current(game)?;
    let untouched = fight.round() == 1 && fight.acted.is_empty() && fight.done.is_empty();
    if untouched && fight.fighters().next() != fight.active { turns::advance(game, play) } else { Ok(()) }
}

pub(super) fn park<G: Fighting>(game: &mut G, Park { title }: &Park, play: &mut Play<'_>) -> Done {
    if solo::is_in_a_challenge(play.common) {
        refuse!("A solo run's fight cannot be parked. It keeps as it is when you leave the table.");
    }
    let mut fight = current(game)?.clone();
    let taken = |title: &Name| parked(game).any(|(other, _)| other.is(title.as_str()));
    let unused = (1..).map(|number| Name::ours(format!("Fight {number}"))).find(|title| !taken(title));
    let title = title.clone().or(fight.title.take()).or(unused).unwrap_or(Name::ours("Fight"));
    if taken(&title) {
        refuse!("A parked fight is called {title} already. Give this one another title.");
    }
    tell!(play, None, Bookkeeping, Accent, "{title} is parked in round {round}", title, round = fight.round);
    game.fights_mut().parked.push(Fight { title: Some(title), ..fight });
    game.fights_mut().now = None;
    Ok(())
}

pub(super) fn parked<G: Fighting>(game: &G) -> impl Iterator<Item = (&Name, &Fight)> {
    game.fights().parked.iter().filter_map(|fight| Some((fight.title.as_ref()?, fight)))
}

pub(super) fn resume<G: Fighting>(game: &mut G, Resume { title }: &Resume, play: &mut Play<'_>) -> Done {
    let latest = parked(game).last().map(|(title, _)| title.as_str());
    let typed = title.as_deref().or(latest).unwrap_or_default();
    let (title, fight) =
        find(typed, "parked fight", parked(game).map(|(title, fight)| (title, (title, fight))))?;
    tell!(
        play,
        None,
        Result(Chapter),
        Accent,
        "{title} resumes in round {round}",
        title,
        round = fight.round
    );
    let fight = Fight { known: game.roster().last_id(), ..fight.clone() };
    game.fights_mut().parked.retain(|other| other.title != fight.title);
    game.fights_mut().now = Some(fight);
    Ok(())
}
