//! A campaign's or a pack's own features.

use itertools::Itertools;

use crate::engine::text::{either, find};
use crate::engine::{Done, Name, Play, Stop, asset, figures, refuse, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::{Effect, Feature, described};
use crate::games::ashfall::commands::{DefineFeature, Grant, Revoke};

impl Ashfall {
    pub fn define_feature(&mut self, it: &DefineFeature, play: &mut Play<'_>) -> Done {
        let name = &it.title;
        if self.homebrew.keys().any(|own| own.is(name.as_str())) {
            refuse!("There is a feature called {name} already.");
        }
        let effects: Vec<Effect> = asset::read(it.effects.as_str())
            .map_err(|fault| Stop::Nonsense(format!("The effects of {name} cannot be read: {fault}")))?;
        if let Some(fault) = Effect::faults(&effects).first() {
            refuse!("{name} cannot run: {fault}.");
        }
        tell!(
            play,
            None,
            Bookkeeping,
            Plain,
            "New feature {name}: {effects}",
            name,
            effects = described(&effects)
        );
        let feature = Feature::new(&effects);
        let level = it.spell.and_then(|level| u8::try_from(level.get()).ok());
        self.homebrew.insert(name.clone(), level.into_iter().fold(feature, Feature::of_level));
        Ok(())
    }

    pub fn own_feature(&self, typed: &str) -> Done<(Name, Feature)> {
        let all = self.homebrew.iter().map(|(name, feature)| (name, (name.clone(), feature.clone())));
        find(typed, "feature of this campaign", all)
    }

    pub fn grant(&mut self, Grant { name: who, title, picks }: &Grant, play: &mut Play<'_>) -> Done {
        let (name, feature) = self.own_feature(title)?;
        let mut due = 0;
        for effect in feature.effects() {
            match effect {
                Effect::Pick(count, _) => due += usize::from(*count),
                Effect::Choose(count, options) => {
                    let made =
                        options.keys().filter(|it| picks.iter().any(|pick| pick.is(it.as_str()))).count();
                    if made != usize::from(*count) {
                        refuse!("{name} needs {count} of {} after its name.", either(options.keys()));
                    }
                    due += made;
                }
                _ => {}
            }
        }
        if picks.iter().unique().count() != due {
            refuse!("{name} takes {due} picks after its name, and not {}.", picks.len());
        }
        let features = &mut self.roster.sheet_mut(who.id)?.features;
        if features.keys().any(|own| own.is(name.as_str())) {
            refuse!("{who} has {name} already.");
        }
        tell!(play, who, Result, Good, "gains {name}", name);
        figures!(play, who, "{effects}", effects = described(feature.effects()));
        features.insert(name, feature.with_picks(picks.clone()));
        Ok(())
    }

    pub fn revoke(&mut self, Revoke { name: who, title }: &Revoke, play: &mut Play<'_>) -> Done {
        let features = &mut self.roster.sheet_mut(who.id)?.features;
        let name = find(
            title,
            format_args!("feature of {who}'s"),
            features.keys().map(|name| (name, name.clone())),
        )?;
        features.remove(&name);
        tell!(play, who, Result, Plain, "loses {name}", name);
        Ok(())
    }
}
