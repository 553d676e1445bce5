//! Features on the sheet and in the meter.

use itertools::{Itertools, chain};

use super::figures::Reading;
use super::state::{Ends, Holds};
use crate::engine::text::counted;
use crate::engine::{Name, Ordered};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::{Effect, Feature, Figures, Formula, Running, Variable, Words};
use crate::games::ashfall::sheet::Person;

impl Reading<'_> {
    /// With this sheet's figures, where those are known before it is used.
    pub(super) fn in_words<T>(&self, work: impl FnOnce(Words<'_>) -> T) -> T {
        let known = |variable: &Variable| match variable {
            Variable::Amount | Variable::Taken | Variable::Credits | Variable::Left(_) => None,
            Variable::Hp | Variable::TempHp => None,
            Variable::Slot if self.feature.spell().is_none() && self.feature.giver().is_none() => None,
            // They may not have the pool yet.
            Variable::Size(pool) | Variable::Die(pool) if self.one.reserve(pool).is_none() => None,
            _ => Some(self.value(variable)),
        };
        work(Words(&|formula: &Formula| formula.in_words(&known)))
    }
}

impl Person {
    /// Some of a feature's effects, with the figures that they would have on this sheet.
    pub fn in_own_figures(&self, name: &Name, feature: &Feature, effects: &[Effect]) -> String {
        Reading::of(self, name, feature).in_words(|words| words.effects(effects))
    }

    fn described(&self, name: &Name, feature: &Feature) -> String {
        let (active, dormant) = self.picks_of(name, feature);
        let is_picked = |name: &Name| active.iter().any(|pick| pick.is(name.as_str()));
        let effects = feature.effects().iter().flat_map(|effect| match effect {
            Effect::Choose(_, options) => options
                .iter()
                .filter(|(name, _)| is_picked(name))
                .flat_map(|(_, inner)| inner.clone())
                .collect(),
            Effect::Pick(..) => Vec::new(),
            _ => vec![effect.clone()],
        });
        let effects = effects.collect_vec();
        let level = feature.spell().filter(|_| feature.giver().is_none());
        let parts = chain!(
            (!active.is_empty()).then(|| active.iter().join(", ")),
            (!dormant.is_empty()).then(|| format!("dormant: {}", dormant.iter().join(", "))),
            level.map(|level| if level == 0 { "cantrip".to_owned() } else { format!("level {level}") }),
            [self.in_own_figures(name, feature, &effects)],
            (Running::of(&effects) == Running::Reminder).then(|| "not all of it runs by itself".to_owned()),
        );
        parts.filter(|part| !part.is_empty()).join("; ")
    }

    /// Slots, pools and Burnout.
    pub fn reserves(&self) -> Vec<String> {
        let slots =
            (1..=9).take_while(|level| self.slots(*level) > 0).map(|level| self.slots_left(level)).join("/");
        let burnout = self.sheet.live.burnout.get();
        chain!(
            (!slots.is_empty()).then(|| format!("slots {slots}")),
            (burnout > 0).then(|| format!("Burnout {burnout}")),
            self.pools().into_iter().map(|pool| format!("{} {} of {}", pool.name, pool.left, pool.size)),
        )
        .collect()
    }
}

impl Ashfall {
    /// What lasts on them, apart from conditions.
    pub fn lasting_on(&self, one: &Person) -> Vec<String> {
        let lasting = one.sheet.live.lasting.iter().filter(|it| !matches!(it.holds, Holds::Condition(_)));
        let lasting = lasting.map(|it| match it.by.filter(|_| it.ends == Ends::Never) {
            Some(by) => match (by.get() - self.clock.get()).max(0) {
                seconds @ ..=60 => format!("{} ({})", it.title(), counted(seconds / 6, "round", "rounds")),
                seconds @ ..7200 => format!("{} ({} min)", it.title(), seconds / 60),
                seconds => format!("{} ({} h)", it.title(), seconds / 3600),
            },
            None if it.ends == Ends::Nearby => format!("{} (aura)", it.title()),
            None => it.title().to_string(),
        });
        let (feet, spare) = (one.sheet.live.free_feet(), one.sheet.live.spare_actions.get());
        let others = chain!(
            self.concentration(one.id).map(|name| format!("concentrating on {name}")),
            (feet > 0).then(|| format!("{feet} ft free")),
            (spare != 0).then(|| format!("actions {spare:+}")),
        );
        lasting.unique().chain(others).collect()
    }

    /// A name and a description for each feature.
    pub fn features_in_words(&self, one: &Person) -> Vec<(Name, String)> {
        let spells_last = one.origins().ordered_by(|(_, feature, _)| feature.spell());
        let each = spells_last.map(|(name, feature, _)| {
            let uses = one.reserve(name.as_str()).filter(|uses| uses.left < uses.size);
            let stance = one.sheet.live.stances.get(name).map(|stance| format!("set to {stance}"));
            let parts = chain!(
                [one.described(name, feature)],
                uses.map(|uses| format!("{} left", uses.left)),
                stance
            );
            (name.clone(), parts.into_iter().join("; "))
        });
        each.collect()
    }
}
