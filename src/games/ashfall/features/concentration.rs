//! Concentration, and ending something at will.

use itertools::Itertools;

use super::scene::{Hand, Scene};
use super::state::Ends;
use crate::engine::fight::Status;
use crate::engine::text::find;
use crate::engine::{Done, Id, Name, Play, Who, refuse, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::Save;
use crate::games::ashfall::book::effect::Knack;
use crate::games::ashfall::commands::Dismiss;

impl Ashfall {
    pub(super) fn concentration(&self, id: Id) -> Option<&Name> {
        let mut all = self.roster.iter().flat_map(|one| &one.sheet.live.lasting);
        all.find(|it| it.concentration && it.from == id).map(|it| &it.name)
    }

    pub(super) fn stop_concentrating(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        if let Some(name) = self.concentration(who.id) {
            tell!(play, who, Result, Warn, "stops concentrating on {name}", name);
        }
        self.end_everywhere(&|it| it.concentration && it.from == who.id, play)
    }

    /// A Will save against 10, or half the damage if that is more.
    pub(super) fn test_concentration(&mut self, who: &Who, damage: i32, play: &mut Play<'_>) -> Done {
        let one = self.roster.get(who.id)?;
        let is_steady =
            || one.sheet.status == Status::Up && one.can(Knack::KeepsConcentration, Scene::of(self));
        if self.concentration(who.id).is_none() || play.is_preview() || is_steady() {
            return Ok(());
        }
        let hand = Hand { against: vec![Name::ours("concentration")], ..Hand::default() };
        let roll = one.save_in(Save::Will, Scene::facing(self, None, &hand));
        let holds = one.sheet.status == Status::Up
            && self.make_save(who, Save::Will, &roll, (damage / 2).max(10), None, play)?;
        if holds { Ok(()) } else { self.stop_concentrating(who, play) }
    }

    /// What they bear, and what they have left on others.
    pub fn dismissible(&self, id: Id) -> Vec<Name> {
        let all =
            self.roster.iter().flat_map(|one| one.sheet.live.lasting.iter().map(move |it| (one.id, it)));
        let own = all.filter(|(bearer, it)| it.ends != Ends::Nearby && (*bearer == id || it.from == id));
        own.map(|(_, it)| it.name.clone()).unique().collect()
    }

    pub fn dismiss(&mut self, Dismiss { name: who, effect }: &Dismiss, play: &mut Play<'_>) -> Done {
        let Some(typed) = effect else {
            if self.concentration(who.id).is_none() {
                refuse!("{who} is not concentrating. Name the effect to end.");
            }
            return self.stop_concentrating(who, play);
        };
        let all = self.dismissible(who.id).into_iter().map(|name| (name.clone(), name));
        let name = find(typed, format_args!("lasting effect of {who}'s"), all)?;
        tell!(play, who, Bookkeeping, Plain, "ends {name}", name);
        self.end_where(who, &|it| it.name == name && it.ends != Ends::Nearby, play)?;
        self.end_everywhere(&|it| it.name == name && it.from == who.id && it.ends != Ends::Nearby, play)
    }
}
