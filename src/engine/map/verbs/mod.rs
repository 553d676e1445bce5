//! The commands and fields of every game with a map.

pub mod features;
pub mod fog;
pub mod maps;
pub mod painting;
pub mod placing;
mod preparing;

pub use features::{AddFeature, HideFeature, RemoveFeature, RevealFeature};
pub use fog::{CoverCells, RevealCells};
pub use maps::{NewMap, RemoveMap};
pub use painting::{DoorSetting, Paint, PaintHeight, PaintRoom, SetDoor};
pub use placing::{Face, Lift, Put};
pub use preparing::{GenerateMap, StartMap};

use super::{Mapped, footprint, waiting};
use crate::engine::{Commands, Field, Listed, Setting, commands};

commands! {
    fn reactions for [G: Mapped] in Map;

    Accept("accept", "Make the reaction that an action waits for", |game, _, play| waiting::answer(game, true, play))
        .when(|game| waiting::needed(game).map(drop))
        .with_odds()
        .meanwhile() {}

    Decline("decline", "Let the action go on without it", |game, _, play| waiting::answer(game, false, play))
        .when(|game| waiting::needed(game).map(drop))
        .meanwhile() {}
}

impl<G: Mapped> Commands<G> {
    pub fn with_map(mut self) -> Self {
        let verbs = [
            reactions(),
            maps::verbs(),
            preparing::verbs(),
            painting::verbs(),
            placing::verbs(),
            features::verbs(),
            fog::verbs(),
        ];
        self.insert("roll", verbs.into_iter().flatten().collect());
        let at = |game: &G, one: &crate::engine::Character<G::Sheet>| {
            footprint(game, one.id).map(|there| there.at)
        };
        self.fields.push(Field::shown("at", "Their cell on the map", at).listed(Listed::Nowhere));
        if G::HAS_FACING {
            let facing = Field::shown("facing", "Which way they face on the map", |game: &G, one| {
                Some(game.maps().current()?.stance(one.id)?.facing)
            });
            self.fields.push(facing.listed(Listed::Nowhere));
        }
        self.settings.extend([
            Setting::shown("map", "The map in use", |game: &G| {
                Ok(game.maps().current().map(|map| map.title.clone()))
            }),
            Setting::shown("map-width", "In cells", |game: &G| {
                Ok(game.maps().current().map_or(0, |map| i32::from(map.ground.width())))
            }),
            Setting::shown("map-height", "In cells", |game: &G| {
                Ok(game.maps().current().map_or(0, |map| i32::from(map.ground.height())))
            }),
            Setting::shown("waiting", "Who may react", |game: &G| {
                let reactor =
                    game.maps().waiting().map(|waiting| game.roster().who(waiting.reactor)).transpose()?;
                Ok(reactor.map_or_else(|| "nobody".to_owned(), |who| who.to_string()))
            }),
        ]);
        self
    }
}
