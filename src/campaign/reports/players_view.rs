//! The panes as the players may see them. What they read of the log is decided by each event.

use itertools::Itertools;

use super::story::Passage;
use super::unseen::Unseen;
use crate::campaign::Log;
use crate::engine::glance::Glance;
use crate::engine::record::Way;
use crate::engine::{
    Aliases, Audience, Done, Focus, Game, Gauge, Id, Prompt, Rich, Row, Stage, Tone, Turns, View,
};

/// What one audience is shown of the present.
pub(super) struct Present<G> {
    pub view: View,
    /// The sheets are read from this.
    pub game: G,
    /// The indexes of entries that are not told yet.
    pub withheld: Vec<usize>,
}

impl<G: Game> Log<G> {
    /// While a hidden foe has the turn, the panes stay as the players last saw them, and the entries
    /// that passed the turn on are withheld.
    pub(super) fn players_view(&self, unseen: &Unseen) -> Done<Present<G>> {
        let aliases = &self.state.common.aliases;
        let (mut seen, mut withheld, mut stirred) = (self.state.clone(), Vec::new(), false);
        for (index, entry) in self.done().enumerate().rev() {
            if !is_hidden_turn(&seen.game) {
                break;
            }
            let holder = seen.game.active();
            seen.walk(entry, Way::Back)?;
            if seen.game.active() == holder {
                stirred |= Passage::of(entry, Audience::Players, aliases, unseen).is_some();
            } else {
                withheld.push(index);
            }
        }
        for one in self.state.game.roster().iter().filter(|one| one.hidden) {
            seen.game.roster_mut().get_mut(one.id).into_iter().for_each(|then| then.hidden = true);
        }
        let active = seen.game.active();
        let game = public_game(&seen.game, aliases, unseen);
        let seen = public_view(&game, active);
        if !stirred {
            return Ok(Present { view: seen, game, withheld });
        }
        // Something has happened in the open since, so only the round and the turn stand still.
        let game = public_game(&self.state.game, aliases, unseen);
        let now = public_view(&game, active);
        let stage = match (seen.stage, now.stage) {
            (Stage::Turns(seen), Stage::Turns(now)) => Stage::Turns(stood_still(now, seen)),
            (_, now) => now,
        };
        Ok(Present { view: View { status: seen.status, active: seen.active, stage, ..now }, game, withheld })
    }
}

/// The list as it is now, but with the round and everyone's turn as they were last seen.
fn stood_still(mut now: Turns, seen: Turns) -> Turns {
    for row in &mut now.rows {
        let then = seen.rows.iter().find(|then| then.id == row.id);
        row.glance.turn = then.map_or(row.glance.turn, |then| then.glance.turn);
    }
    Turns { title: seen.title, ..now }
}

pub(super) fn is_hidden_turn<G: Game>(game: &G) -> bool {
    let mut hidden = game.roster().iter().filter(|one| one.hidden).peekable();
    hidden.peek().is_some() && game.active().is_some_and(|id| hidden.any(|one| one.id == id))
}

/// The game with its hidden and unseen characters gone, and the others under the names that the players know.
pub(super) fn public_game<G: Game>(game: &G, aliases: &Aliases, unseen: &Unseen) -> G {
    let mut public = game.clone();
    for one in game.roster().iter() {
        let alias = aliases.for_players(&one.name);
        if one.hidden || unseen.includes(one.id) {
            public.roster_mut().remove(one.id);
        } else if *alias != one.name {
            public.roster_mut().get_mut(one.id).into_iter().for_each(|one| one.name = alias.clone());
        }
    }
    public.drop_secrets();
    public
}

/// The game's own view of that, with the foes' figures covered.
fn public_view<G: Game>(public: &G, active: Option<Id>) -> View {
    let party = || public.roster().party().map(|one| one.id);
    let subject = party().find(|id| Some(*id) == active).or(party().next());
    let mut view = public
        .view(&Focus { selected: subject, ..Focus::default() }, None)
        .with_map(public, Audience::Players);
    if subject.is_none() {
        view.meter = Default::default();
    }
    if let Stage::Track(track) = &mut view.stage {
        track
            .train
            .iter_mut()
            .filter(|one| party().all(|id| id != one.id))
            .for_each(|one| one.figures = None);
    }
    for row in rows_mut(&mut view) {
        if let Some(foe) = public.roster().get(row.id).ok().filter(|one| one.npc) {
            let states = foe.conditions.iter().map(|held| Rich::new().warn(&held.name)).collect_vec();
            let looks = row.gauge.take().map(in_words).unwrap_or_default();
            row.tags = Rich::joined([looks.clone()].into_iter().chain(states.clone()), " ");
            row.detail = Rich::new();
            // Only what is named here gets through.
            let Glance { side, status, turn, .. } = row.glance;
            row.glance = Glance { side, status, turn, looks, states, ..Glance::default() };
        }
    }
    view
}

fn in_words(health: Gauge) -> Rich {
    match health {
        Gauge { now: ..=0, .. } => Rich::new().faint("fallen"),
        Gauge { now, most } if now >= most => Rich::new().good("unhurt"),
        _ if health.tone() == Tone::Bad => Rich::new().bad("badly hurt"),
        _ => Rich::new().warn("hurt"),
    }
}

fn rows_mut(view: &mut View) -> impl Iterator<Item = &mut Row> {
    let listed = match &mut view.stage {
        Stage::Turns(turns) => turns.rows.as_mut_slice(),
        Stage::Track(_) => &mut [],
    };
    view.party.iter_mut().chain(listed)
}

/// Gaps between real ids would give away that someone is missing.
pub(super) fn anonymous(mut view: View) -> View {
    let tokens = view.map.iter().flat_map(|map| &map.tokens).map(|token| token.id).collect_vec();
    let ids = rows_mut(&mut view).map(|row| row.id).chain(tokens).unique().collect_vec();
    let numbered = |id: Id| ids.iter().position(|listed| *listed == id).map(Id::of_row);
    rows_mut(&mut view).for_each(|row| row.id = numbered(row.id).unwrap_or_default());
    if let Some(map) = &mut view.map {
        map.tokens.iter_mut().for_each(|token| token.id = numbered(token.id).unwrap_or_default());
        map.waiting = map.waiting.and_then(|(reactor, actor)| numbered(reactor).zip(numbered(actor)));
    }
    View { active: view.active.and_then(numbered), prompt: Prompt::default(), ..view }
}
