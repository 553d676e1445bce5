//! Scores that features raise or drain. The change is kept on the sheet, as every figure reads it.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::scene::Scene;
use crate::engine::fight::Status;
use crate::engine::{Bounded, Done, Play};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::Attribute;
use crate::games::ashfall::book::effect::{Effect, Stat, Topics};
use crate::games::ashfall::sheet::Person;

/// All six share one topic.
fn scores() -> Topics {
    Topics::stat(Stat::Score(Attribute::Might))
}

impl Ashfall {
    fn raised_scores(&self, one: &Person) -> BTreeMap<Attribute, Bounded<-40, 40>> {
        let (mut raised, scene) = (BTreeMap::new(), Scene::of(self));
        if one
            .held(scores(), scene, &|effect| {
                matches!(effect, Effect::Bonus(Stat::Score(_), _) | Effect::Base(Stat::Score(_), _))
            })
            .is_empty()
        {
            return raised;
        }
        for attribute in Attribute::VARIANTS {
            let stat = Stat::Score(*attribute);
            let to_base = one
                .base(stat, scene)
                .map_or(0, |(_, base)| (base.flat - one.sheet.score(*attribute).get()).max(0));
            let change = to_base + one.bonus(stat, scene);
            raised.extend((change != 0).then(|| (*attribute, change.into())));
        }
        raised
    }

    pub(super) fn settle_scores(&mut self, play: &mut Play<'_>) -> Done {
        if !self.anyone_may_have(scores()) && !self.traits().has_raised_scores {
            return Ok(());
        }
        let concerned =
            self.roster.iter().filter(|one| one.may_have(scores()) || !one.sheet.live.raised.is_empty());
        let due = concerned.filter_map(|one| {
            let raised = self.raised_scores(one);
            (raised != one.sheet.live.raised).then(|| (one.who(), raised))
        });
        for (who, raised) in due.collect::<Vec<_>>() {
            let sheet = self.roster.sheet_mut(who.id)?;
            sheet.live.raised = raised;
            if sheet.status != Status::Dead && sheet.live.raised.keys().any(|it| sheet.geared_score(*it) <= 0)
            {
                self.die(&who, "dies, with a score drained to 0", play)?;
            }
        }
        Ok(())
    }
}
