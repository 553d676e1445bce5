//! What tells one table of a scenario from another.

use itertools::Itertools;
use jiff::Timestamp;

use crate::campaign::{Campaign, Log};
use crate::engine::{Focus, Game, Name};

#[derive(Clone, Debug)]
pub struct Summary {
    pub party: Vec<Name>,
    pub players: Vec<Name>,
    /// When the slot clock started, or else the campaign.
    pub started: Option<Timestamp>,
    /// The scene being played: its number, how many there are, and its title.
    pub scene: Option<(usize, usize, Name)>,
    /// How far they have got, in a few words.
    pub progress: String,
}

impl<G: Game> Log<G> {
    pub(in crate::campaign) fn summarised(&self) -> Summary {
        let (game, common) = (&self.state.game, &self.state.common);
        let party = game.roster().iter().filter(|one| !one.npc);
        let scene = common.prepared.index(common.scene_now.as_ref()).zip(common.scene_now.clone());
        let scene = scene.map(|(at, title)| (at + 1, common.prepared.scenes.len(), title));
        Summary {
            party: party.clone().map(|one| one.name.clone()).collect(),
            players: party.filter_map(|one| one.player.clone()).unique().collect(),
            started: common
                .slot
                .as_ref()
                .map(|slot| slot.started)
                .or(self.all().next().map(|entry| entry.at)),
            progress: match (&scene, self.score()) {
                (Some((at, of, title)), _) => format!("scene {at} of {of}: {title}"),
                (None, Some(score)) => score.to_string(),
                (None, None) if !common.prepared.pitch.is_empty() => "not begun".to_owned(),
                (None, None) => game.view(&Focus::default(), None).status,
            },
            scene,
        }
    }
}
