//! The party and the turn list, as the screen shows them.

use super::{EndFight, Fight, Fighting, Next, Side, Start, Status, due_to_act, order};
use crate::engine::glance::{Tag, Turn};
use crate::engine::{
    AddFoe, AddHero, Character, Choice, Focus, Id, Panel, Prompt, Rich, Row, Stage, Turns, View,
};

/// Whom the meter is about: the selected character, or else whoever is due to act.
pub fn subject<'g, G: Fighting>(game: &'g G, focus: &Focus) -> Option<&'g Character<G::Sheet>> {
    let selected = focus.selected.and_then(|id| game.roster().get(id).ok());
    selected.or(due_to_act(game)).or(game.roster().party().next())
}

/// The whole view around a game's meter. `action` is what Enter should do, if the game has
/// something more pressing than the turn list's own next step.
pub fn view<G: Fighting>(game: &G, meter: Panel, action: Option<Choice>) -> View {
    let party = game.roster().iter().filter(|one| !one.npc).map(|one| row(game, one)).collect();
    let parked = order::parked(game).map(|(title, _)| format!("{title} parked"));
    let round = game.fight().map(|fight| format!("Round {}", fight.round));
    let lull = action.is_none() && game.fight().is_none() && !foes_wait(game);
    let choice = action.filter(|_| verdict(game).is_none()).unwrap_or_else(|| next_step(game));
    View {
        status: round.into_iter().chain(parked).collect::<Vec<_>>().join(" · "),
        active: due_to_act(game).map(|one| one.id),
        party,
        stage: Stage::Turns(game.fight().map_or_else(|| waiting_foes(game), |fight| turn_list(game, fight))),
        meter,
        prompt: Prompt { choices: vec![choice], lull, ..Prompt::default() },
        map: None,
        run: None,
    }
}

/// Why the fight is over, if a side has fallen and no player's fate hangs on a roll.
fn verdict<G: Fighting>(game: &G) -> Option<&'static str> {
    let fight = game.fight()?;
    let side = |foes| {
        let side = fight.fighters().filter_map(|id| game.roster().get(id).ok());
        side.filter(move |one| (game.side(one) != Side::Party) == foes).map(|one| game.status(one))
    };
    let has_fallen = |foes| side(foes).next().is_some() && side(foes).all(|status| status != Status::Up);
    match (has_fallen(true), has_fallen(false)) {
        _ if side(false).any(|status| status == Status::Dying) => None,
        (true, _) => Some("No foe is left standing"),
        (_, true) => Some("The party has fallen"),
        _ => None,
    }
}

fn foes_wait<G: Fighting>(game: &G) -> bool {
    let mut foes = game.roster().iter().filter(|one| game.side(one) != Side::Party);
    foes.any(|one| game.status(one) == Status::Up && order::is_available(game, one))
}

fn next_step<G: Fighting>(game: &G) -> Choice {
    let say = |text: &str| Rich::new().plain(text);
    match game.fight() {
        Some(fight) if fight.active.is_none() => {
            Choice::run("end", say("Nobody is left standing: end the fight"), &EndFight {})
        }
        Some(_) => match verdict(game) {
            Some(why) => Choice::run("end", say(why).plain(": end the fight"), &EndFight {}),
            None => Choice::run("next", say("Pass the turn"), &Next {}),
        },
        None if game.roster().party().next().is_none() => {
            let key = if game.as_book().is_some() { '&' } else { '+' };
            let label = format!("Pick ready-made characters, or press {key} to make your own");
            Choice::form::<AddHero>("heroes", say(&label))
        }
        None if foes_wait(game) => Choice::run("fight", say("Start the fight"), &Start::<G>::default()),
        None => Choice::form::<AddFoe>("foes", say("Bring on some foes")),
    }
}

fn row<G: Fighting>(game: &G, character: &Character<G::Sheet>) -> Row {
    let mut brief = game.brief(character);
    let conditions = character.conditions.iter().map(|held| Tag::State(Rich::new().warn(&held.name)));
    brief.tags.splice(..0, conditions);
    let player = character.player.as_ref().map(|name| Rich::new().faint(format!("({name})")));
    brief.detail = Rich::joined([brief.detail].into_iter().chain(player), " ");
    let mut row = Row::of(character, game.status(character), game.hp(character), brief);
    row.glance.side = game.side(character);
    row
}

/// Who would have the turn if it were passed now. It may be the first of the next round.
fn next_to_act<G: Fighting>(game: &G, fight: &Fight) -> Option<Id> {
    let all = || fight.fighters().filter_map(|id| game.roster().get(id).ok());
    let waiting =
        all().find(|one| !fight.done.contains(&one.id) && !fight.is_turn_of(one.id) && game.takes_turns(one));
    // Surprise is over by then.
    let first = || all().find(|one| game.takes_turns(one) || game.status(one) == Status::Up);
    waiting.or_else(first).map(|one| one.id)
}

fn turn_list<G: Fighting>(game: &G, fight: &Fight) -> Turns {
    let (mut last_team, next) = (None, next_to_act(game, fight));
    let rows = fight.order.iter().filter_map(|place| {
        let character = game.roster().get(place.id).ok()?;
        let team = game.team(character);
        let score =
            place.initiative.filter(|_| team.is_none()).map(|initiative| initiative.score.to_string());
        let heading = team.clone().filter(|_| team != last_team);
        last_team = team;
        let mut row = Row { heading, lead: score.unwrap_or_default(), ..row(game, character) };
        row.glance.turn = match place.id {
            id if fight.is_turn_of(id) => Turn::Now,
            id if Some(id) == next => Turn::Next,
            id if fight.done.contains(&id) => Turn::Done,
            _ => Turn::Later,
        };
        Some(row)
    });
    Turns { rows: rows.collect(), title: format!("Turns · round {}", fight.round) }
}

fn waiting_foes<G: Fighting>(game: &G) -> Turns {
    let foes = game.roster().iter().filter(|one| one.npc && game.status(one) != Status::Dead);
    let rows = foes.filter(|one| !order::is_parked(game, one.id)).map(|one| row(game, one)).collect();
    Turns { title: "Foes · no fight on".to_owned(), rows }
}
