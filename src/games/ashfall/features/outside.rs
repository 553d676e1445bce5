//! The vocabulary, for rules that are no feature of anyone's: hazards, weather and activities.

use std::sync::Arc;

use super::figures::Reading;
use super::frame::Usable;
use super::scene::{Hand, Scene};
use super::standing::{Origin, Via};
use super::state::{Ends, Holds, Lasting};
use super::task::{Phase, Run, Task};
use crate::engine::{Done, Name, Play, Who};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::{Act, Amount, Effect, Feature, Formula, Step};
use crate::games::ashfall::sheet::Person;

impl Person {
    pub fn work_out(&self, formula: &Formula, amount: i32) -> Amount {
        Reading { amount, ..Reading::of(self, &self.name, &Feature::default()) }.amount(formula)
    }

    /// What their features make of a figure such as travel's `speed`, in these circumstances.
    pub fn named_figure(&self, of: &str, figure: &str, base: i32, circumstances: &[Name]) -> Amount {
        let hand = Hand { against: circumstances.to_vec(), ..Hand::default() };
        self.figure(&Name::ours(of), figure, base.into(), Scene { hand: &hand, ..Scene::default() })
    }
}

impl Ashfall {
    /// Makes this the one thing that they bear under the label, in silence.
    pub fn keep_on(&mut self, who: &Who, label: &str, wanted: Option<&(Name, Vec<Effect>)>) -> Done {
        let wanted = wanted.filter(|(_, effects)| !effects.is_empty());
        let is_it = |it: &Lasting| {
            it.ends == Ends::Never && it.label.as_ref().is_some_and(|own| own.as_str() == label)
        };
        let borne = self.roster.sheet(who.id)?.live.lasting.iter().find(|it| is_it(it));
        if borne.map(|it| &it.name) != wanted.map(|(name, _)| name) {
            let lasting = &mut self.roster.sheet_mut(who.id)?.live.lasting;
            lasting.retain(|it| !is_it(it));
            lasting.extend(wanted.map(|(name, effects)| Lasting {
                label: Some(Name::ours(label)),
                ..Lasting::of(name.clone(), who.id, Holds::Effects(Feature::new(effects)), Ends::Never)
            }));
        }
        Ok(())
    }

    /// What the steps leave behind has this name and label.
    pub fn befall(
        &mut self,
        who: &Who,
        (name, label): (&Name, Option<Name>),
        steps: &[Step],
        play: &mut Play<'_>,
    ) -> Done {
        let act = Arc::new(Act { name: label, does: steps.to_vec(), ..Act::default() });
        let origin = Origin { name: name.clone(), feature: Feature::default(), via: Via::Own };
        let (usable, one) = (Usable { origin, act, is_trigger: true }, self.roster.get(who.id)?);
        let mut run =
            Run::of(Task::of(self, one, &usable, vec![who.clone()]), Phase::All, Hand::default(), one);
        // Their own bonuses to damage do not hurt them.
        run.boosted.push(who.id);
        self.take_steps(&mut run, steps, std::slice::from_ref(who), play)
    }
}
