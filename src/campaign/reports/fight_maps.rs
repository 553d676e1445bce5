//! Which moments of a story get a picture of the map: the start and the end of each fight.

use super::players_view::public_game;
use super::unseen::Unseen;
use crate::engine::map::MapView;
use crate::engine::{Aliases, Audience, Game, Id};

#[derive(Clone, Debug)]
pub struct FightMap {
    pub caption: &'static str,
    pub map: MapView,
}

/// Follows a game from entry to entry.
pub(super) struct FightMaps<'a, G> {
    audience: Audience,
    aliases: &'a Aliases,
    /// The game after the last entry, while a fight on a map is going on and has been drawn.
    in_fight: Option<G>,
}

impl<'a, G: Game> FightMaps<'a, G> {
    pub fn new(audience: Audience, aliases: &'a Aliases) -> Self {
        Self { audience, aliases, in_fight: None }
    }

    /// Ask it only after entries that the audience is told of.
    pub fn after(&mut self, game: &G) -> Option<FightMap> {
        let mapped = game.as_mapped()?;
        if !mapped.is_fighting() {
            let before = self.in_fight.take()?;
            let title = |game: &G| Some(game.as_mapped()?.all_maps().current()?.title.clone());
            // The entry that ends a fight may also leave for another map.
            return self
                .drawn("As the fight ends", if title(game) == title(&before) { game } else { &before });
        }
        mapped.all_maps().current()?;
        let first =
            if self.in_fight.is_none() { Some(self.drawn("As the fight begins", game)?) } else { None };
        self.in_fight = Some(game.clone());
        first
    }

    /// Nothing, if the audience sees nobody on it.
    fn drawn(&self, caption: &'static str, game: &G) -> Option<FightMap> {
        let view = |game: &G| game.as_mapped()?.map_view(self.audience);
        let mut map = match self.audience {
            Audience::Gm => view(game),
            Audience::Players => view(&public_game(game, self.aliases, &Unseen::default())),
        }?;
        // Gaps between real ids would give away that someone is missing.
        map.tokens.iter_mut().for_each(|token| token.id = Id::default());
        map.waiting = None;
        (!map.tokens.is_empty()).then_some(FightMap { caption, map })
    }
}
