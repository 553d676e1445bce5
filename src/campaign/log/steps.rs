//! What the screen offers next because of the scenes and the log, of which a game knows nothing.

use itertools::Itertools;

use crate::campaign::Log;
use crate::engine::command::references::{follow, is_brought_in};
use crate::engine::event::{Known, Person};
use crate::engine::fight::Status;
use crate::engine::text::all_of;
use crate::engine::verbs::people::Reveal;
use crate::engine::{Choice, Event, EventKind, Game, Id, Mark, Rich, Stage, View, solo};

/// How many entries back an attack is looked for.
const REMEMBERED: usize = 60;

/// Who acts in it, if it is one side's deed against the other.
fn doer(event: &Event, side: Known, against: Known) -> Option<Id> {
    let Person(id, _, known) = event.who.as_ref()?;
    let is_a_deed = matches!(event.kind, EventKind::Action | EventKind::Roll) && *known == side;
    (is_a_deed && event.people.iter().any(|other| other.2 == against)).then_some(*id)
}

impl<G: Game> Log<G> {
    /// The players are told only the harm that a hidden foe does. The offer lapses when the party fights on
    /// against those whom it can see.
    pub(super) fn reveal_attackers(&self, view: &View) -> Option<Choice> {
        let (game, Stage::Turns(turns)) = (&self.state.game, &view.stage) else { return None };
        let is_asking = game.paused().is_some() || view.map.as_ref().is_some_and(|map| map.waiting.is_some());
        if is_asking || solo::under_way(&self.state.common).is_some() {
            return None;
        }
        let standing = turns.rows.iter().filter(|row| row.glance.status == Status::Up);
        let mut name =
            standing.filter_map(|row| game.roster().who(row.id).ok()).filter(|who| who.hidden).collect_vec();
        name.first()?;
        let events = self.done().rev().take(REMEMBERED).flat_map(|entry| entry.events.iter().rev());
        let lately = events
            .take_while(|it| it.mark != Some(Mark::Chapter) && doer(it, Known::Player, Known::Foe).is_none());
        let attackers = lately.filter_map(|it| doer(it, Known::Hidden, Known::Player)).collect_vec();
        name.retain(|who| attackers.contains(&who.id));
        name.first()?;
        let label = Rich::new().plain(format!("Reveal {}", all_of(&name))).faint(", who attacked unseen");
        Some(Choice::run("reveal", label, &Reveal { name }))
    }

    /// In a lull of a scenario's last scene, the choice that ends it. Scenes may have been skipped or
    /// forced, so the game's own count of them is no guide.
    pub(super) fn closing(&self, view: &View) -> Option<usize> {
        let common = &self.state.common;
        let is_last =
            common.scene_now.is_some() && common.next_scene().is_none() && !common.prepared.pitch.is_empty();
        view.prompt.choices.iter().position(|choice| is_last && view.prompt.lull && choice.brief == "end")
    }

    pub(super) fn is_only_a_scenes(&self, id: Id) -> bool {
        let (roster, prepared) = (self.state.game.roster(), &self.state.common.prepared);
        roster.get(id).is_ok_and(|one| is_brought_in::<G>(&one.name, prepared)) && {
            let (mut without, mut followed) = (roster.clone(), prepared.clone());
            without.remove(id);
            follow::<G>(roster, &without, &mut followed);
            followed.scenes == prepared.scenes
        }
    }
}
