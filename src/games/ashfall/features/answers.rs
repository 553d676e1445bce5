//! The commands that answer a trigger, now or beforehand.

use itertools::Itertools;

use super::manoeuvres::reactions;
use super::state::Stance;
use crate::engine::offers::{self, Answer, Offer};
use crate::engine::text::{either, find};
use crate::engine::{Done, Name, Play, refuse, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::commands::{SetTrigger, TakeOffer};

impl Ashfall {
    pub fn take_offer(
        &mut self,
        TakeOffer { which, target, always }: &TakeOffer,
        play: &mut Play<'_>,
    ) -> Done {
        let Offer { who, options, .. } = offers::needed(self)?.clone();
        let labels = options.iter().enumerate().flat_map(|(index, title)| {
            let label = title.as_str().rsplit_once(": ").map(|(_, label)| label);
            label.into_iter().chain([title.as_str()]).map(move |name| (name, index))
        });
        let taken = match which {
            Some(typed) => find(typed, "option", labels)?,
            None if options.len() > 1 => refuse!("Say which: {}.", either(&options)),
            None => 0,
        };
        if let Some(title) = options.get(taken).filter(|_| *always) {
            self.roster.sheet_mut(who)?.live.stances.insert(title.clone(), Stance::Always);
        }
        offers::answer(self, Answer { at: target.as_ref().map(|who| who.id), ..Answer::taking(taken) }, play)
    }

    pub fn pass_offer(&mut self, never: bool, play: &mut Play<'_>) -> Done {
        let Offer { who, options, .. } = offers::needed(self)?.clone();
        if let Ok(who) = self.roster.who(who) {
            play.secretly_if(who.npc, |play| tell!(play, &who, Bookkeeping, Faint, "lets it pass"));
            let stances = options.into_iter().filter(|_| never).map(|title| (title, Stance::Never));
            self.roster.sheet_mut(who.id)?.live.stances.extend(stances);
        }
        offers::answer(self, Answer::default(), play)
    }

    pub fn set_trigger(
        &mut self,
        SetTrigger { name: who, trigger, stance }: &SetTrigger,
        play: &mut Play<'_>,
    ) -> Done {
        let own = self.roster.get(who.id)?.triggers();
        if let Some((name, feature)) = reactions().find(|(name, _)| name.is(trigger) && !own.contains(name)) {
            self.roster.sheet_mut(who.id)?.features.get_or_insert(name.clone(), || feature.clone());
        }
        let titles = self.roster.get(who.id)?.triggers();
        let feature = |title: &Name| title.as_str().rsplit_once(": ").map(|(feature, _)| Name::ours(feature));
        let names =
            titles.iter().flat_map(|title| feature(title).into_iter().chain([title.clone()])).unique();
        let name = find(trigger, format_args!("trigger of {who}'s"), names.map(|name| (name.clone(), name)))?;
        // A feature's name stands for its named triggers, and then not for a drawback that has no name.
        let named = titles.into_iter().filter(|title| feature(title).as_ref() == Some(&name)).collect_vec();
        let set = if named.is_empty() { vec![name.clone()] } else { named }.into_iter();
        self.roster.sheet_mut(who.id)?.live.stances.extend(set.map(|title| (title, *stance)));
        play.secretly_if(who.npc, |play| {
            tell!(play, who, Bookkeeping, Plain, "{name}: {stance}", name, stance)
        });
        Ok(())
    }
}
