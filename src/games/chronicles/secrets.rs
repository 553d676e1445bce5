//! The world's secrets, which belong to players and outlive their characters.

use itertools::Itertools;

use super::Chronicles;
use super::commands::{Discover, ListSecrets};
use crate::engine::text::find;
use crate::engine::{Done, Name, Play, Prose, refuse, tell};

pub const PARTY: &str = "party";

impl Chronicles {
    /// Everyone who plays a character or holds a secret.
    pub(super) fn players(&self) -> impl Iterator<Item = &Name> {
        self.secrets.keys().chain(self.roster.iter().filter_map(|one| one.player.as_ref())).unique()
    }

    pub(super) fn secrets_of(&self, player: &Name) -> impl Iterator<Item = &Prose> {
        self.secrets.iter().filter(|(owner, _)| owner.is(player.as_str())).flat_map(|(_, known)| known)
    }

    /// A player, by their own name or their character's.
    fn player(&self, typed: &str) -> Done<Name> {
        if let Some(player) = self.players().find(|player| player.is(typed)) {
            return Ok(player.clone());
        }
        let Ok(who) = self.roster.find(typed) else {
            return find(typed, "player", self.players().map(|player| (player, player.clone())));
        };
        match &self.roster.get(who.id)?.player {
            Some(player) => Ok(player.clone()),
            None => refuse!("A secret stays with a player, and {who} has none: `set {who} player NAME`."),
        }
    }

    pub(super) fn discover(
        &mut self,
        Discover { who: typed, secret }: &Discover,
        play: &mut Play<'_>,
    ) -> Done {
        if typed.eq_ignore_ascii_case(PARTY) {
            tell!(play, None, Story, Story, "The party learns: {secret}", secret);
            self.party_secrets.push(secret.clone());
        } else {
            let player = self.player(typed)?;
            play.secretly(|play| {
                tell!(play, None, Story, Story, "{player} learns: {secret}", player, secret)
            });
            self.secrets.entry(player).or_default().push(secret.clone());
        }
        Ok(())
    }

    pub(super) fn list_secrets(&mut self, _: &ListSecrets, play: &mut Play<'_>) -> Done {
        let own = self
            .secrets
            .iter()
            .flat_map(|(player, known)| known.iter().map(move |secret| (player.as_str(), secret)));
        let all = self.party_secrets.iter().map(|secret| ("The party", secret)).chain(own);
        let text = all.map(|(who, secret)| format!("{who}: {secret}")).join("\n");
        play.answer(if text.is_empty() { "No secret has been discovered yet." } else { &text });
        Ok(())
    }
}
