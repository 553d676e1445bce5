//! Weapons and armour that are found on a contract. They come from the catalogue, by the run's seed.

use crate::engine::fight::Status;
use crate::engine::solo::Run;
use crate::engine::{Carrying, Done, Name, Play, Rich, Sought, Who};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::commands::Equip;
use crate::games::ashfall::gear::{Item, Kind};
use crate::games::ashfall::sheet::Person;
use crate::games::ashfall::tactics::Routine;
use crate::games::ashfall::weapons::Property;

/// What would not serve in place of an ordinary weapon.
const AWKWARD: [Property; 4] = [Property::Area, Property::Heavy, Property::Thrown, Property::Overheat];

pub struct Upgrade {
    who: Who,
    name: Name,
    figure: String,
    old: Name,
}

pub fn described(upgrade: Option<Upgrade>) -> Rich {
    match upgrade {
        Some(Upgrade { who, name, figure, .. }) => Rich::new().good(format!("{name} ({figure}) for {who}")),
        None => Rich::new().faint("no gear better than yours"),
    }
}

/// The item that it would replace, and how much better it is.
type Gain<'a> = &'a dyn Fn(&Person, &Item) -> Option<(Name, f64)>;

impl Ashfall {
    /// The seed weighs each item, so that the best is not always the one found.
    fn upgrade(
        &self,
        tier: i32,
        run: &Run,
        is_stocked: fn(&Item) -> bool,
        gain: Gain<'_>,
    ) -> Option<Upgrade> {
        let mut best = (0.0, None);
        for (name, item) in self.catalogue().filter(|(_, item)| item.tier.get() <= tier && is_stocked(item)) {
            let luck = 1.0 + (run.number(name.as_str()) % 100) as f64 / 100.0;
            for one in self.crew().filter(|one| one.sheet.status == Status::Up) {
                let Some((old, gain)) = gain(one, item).filter(|(_, gain)| gain * luck > best.0) else {
                    continue;
                };
                let figure =
                    item.dice.as_ref().map_or_else(|| format!("+{} DV", item.dv), ToString::to_string);
                best = (gain * luck, Some(Upgrade { who: one.who(), name: name.clone(), figure, old }));
            }
        }
        best.1
    }

    /// Of the kind that they hold, for someone who fights with it.
    pub(super) fn better_weapon(&self, tier: i32, run: &Run) -> Option<Upgrade> {
        let armed: Vec<_> =
            self.crew().filter(|one| one.best_routine().is_a_weapon).map(|one| one.id).collect();
        let is_stocked = |item: &Item| item.kind.is_weapon() && !AWKWARD.iter().any(|it| item.is(*it));
        self.upgrade(tier, run, is_stocked, &|one, item| {
            let (name, old) =
                one.sheet.worn().find(|(_, old)| old.kind == item.kind && armed.contains(&one.id))?;
            let fits =
                (item.is(Property::Finesse) || !old.is(Property::Finesse)) && !item.is(Property::Agile);
            let [new, old] = [item, old].map(|it| Routine::of_an_item(it).map_or(0.0, Routine::usual_harm));
            let is_better = fits && new > old && one.bar_to_holding(item).is_none();
            is_better.then(|| (name.clone(), new / old.max(1.0) - 1.0))
        })
    }

    /// Of the weight that they wear.
    pub(super) fn better_armor(&self, tier: i32, run: &Run) -> Option<Upgrade> {
        self.upgrade(tier, run, |item| item.kind.is_armor() || item.kind == Kind::Shield, &|one, item| {
            let (name, old) = one.sheet.worn().find(|(_, old)| old.kind == item.kind)?;
            Some((name.clone(), f64::from(item.dv.get() - old.dv.get())))
        })
    }

    /// What it replaces is left behind, so that nobody is weighed down.
    pub(super) fn hand_over(&mut self, upgrade: Option<Upgrade>, play: &mut Play<'_>) -> Done {
        let Some(Upgrade { who, name, old, .. }) = upgrade else { return Ok(()) };
        self.roster.sheet_mut(who.id)?.pack.take(&old, 1);
        self.put_away_lost_gear(&who)?;
        self.equip(&Equip { name: who, item: Sought::new(name) }, play)
    }
}
