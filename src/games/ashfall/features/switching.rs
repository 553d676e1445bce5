//! Features of which only some choices are active, such as Mutations. The active ones are picked first.

use std::sync::Arc;

use super::figures::Reading;
use super::frame::Usable;
use super::standing::Held;
use super::task::Run;
use crate::engine::{Done, Name, Play, Who, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::{Act, Effect, Feature, Lasts, Step};
use crate::games::ashfall::sheet::Person;

impl Person {
    /// Its active picks, and its dormant ones.
    pub(super) fn picks_of<'f>(&self, name: &Name, feature: &'f Feature) -> (&'f [Name], &'f [Name]) {
        let is_a_limit = |effect: &Effect| matches!(effect, Effect::Figure(figure, _) if figure.is("active"));
        let picks = feature.picks();
        if !feature.effects().iter().any(is_a_limit) {
            return (picks, &[]);
        }
        let active = Reading::of(self, name, feature).figure("active").flat;
        picks.split_at(usize::try_from(active).unwrap_or(0).min(picks.len()))
    }

    /// A use that switches stands for one use for each pair that it could exchange.
    pub(super) fn ways_to_use(&self, held: Vec<Held<'_>>) -> Vec<Usable> {
        let mut ways = Vec::with_capacity(held.len());
        for usable in held.into_iter().filter_map(Usable::of) {
            let switched = match &usable.act.does[..] {
                [Step::Switch(of), rest @ ..] => {
                    self.sheet.features.get(of).map(|feature| (of, feature, rest))
                }
                _ => None,
            };
            let Some((of, feature, rest)) = switched else {
                ways.push(usable);
                continue;
            };
            let (active, dormant) = self.picks_of(of, feature);
            for (old, new) in itertools::iproduct!(active, dormant) {
                let exchange = Step::Exchange(of.clone(), old.clone(), new.clone());
                let act = Act {
                    name: Some(Name::ours(format!("{old} to {new}"))),
                    does: [&[exchange], rest].concat(),
                    ..Act::clone(&usable.act)
                };
                ways.push(Usable { act: Arc::new(act), ..usable.clone() });
            }
        }
        ways
    }
}

impl Ashfall {
    pub(super) fn exchange(
        &mut self,
        run: &Run,
        [of, old, new]: [&Name; 3],
        who: &Who,
        play: &mut Play<'_>,
    ) -> Done {
        let one = self.roster.get(who.id)?;
        let Some(feature) = one.sheet.features.get(of).cloned() else { return Ok(()) };
        let mut picks = feature.picks().to_vec();
        let [Some(from), Some(to)] = [old, new].map(|name| picks.iter().position(|pick| pick == name)) else {
            return Ok(());
        };
        picks.swap(from, to);
        let rounds = u16::try_from(Reading::of(one, of, &feature).figure("lingers").flat).unwrap_or(0);
        let fading = feature.effects().iter().find_map(|effect| match effect {
            Effect::Choose(_, options) if rounds > 0 => options.get(old),
            _ => None,
        });
        tell!(play, who, Result, Good, "has {new} active in place of {old}", new, old);
        if let Some(effects) = fading {
            let mut kept = run.task.clone();
            (kept.usable.origin.name, kept.usable.origin.feature) = (of.clone(), feature.clone());
            let run = Run::of(kept, run.phase, run.hand.again(), one);
            self.give(&run, &Step::Give(Lasts::Rounds(rounds), effects.clone()), who, play)?;
        }
        self.roster.sheet_mut(who.id)?.features.insert(of.clone(), feature.with_picks(picks));
        Ok(())
    }
}
