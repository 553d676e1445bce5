//! What someone means to do, whatever its kind: its price, what it needs, and carrying it out.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Chronicles;
use super::commands::{Edges, Finish};
use super::generic_actions::GenericAction;
use super::items::Strike;
use super::movement::Metres;
use crate::engine::record::Whole;
use crate::engine::{Carrying, Done, Id, Name, Play, Sum, Who, refuse};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Act {
    /// With no weapon, bare hands.
    Strike {
        weapon: Option<Name>,
        strike: Strike,
    },
    Spell(Name),
    #[serde(rename = "Chore")]
    Generic(GenericAction),
}

/// An action with its particulars, which may wait in the state until it is paid for or released.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub act: Act,
    pub targets: Vec<Id>,
    /// What is used: for a spell, the spice.
    pub item: Option<Name>,
}

impl Whole for Plan {}

/// How things stand at the moment when a plan is carried out.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub distance: Option<Metres>,
    pub advantage: bool,
    pub disadvantage: bool,
    pub prepared: bool,
    /// The target blocks the blow, or counters the push.
    pub resisted: bool,
}

impl Act {
    /// As it is typed.
    pub fn name(&self) -> String {
        match self {
            Self::Strike { weapon: Some(weapon), strike } => format!("{weapon}-{}", strike.name),
            Self::Strike { strike, .. } => strike.name.to_string(),
            Self::Spell(name) => name.to_string(),
            Self::Generic(action) => action.to_string(),
        }
    }
}

impl Plan {
    pub fn of(act: Act) -> Self {
        Self { act, targets: Vec::new(), item: None }
    }

    pub fn title(&self) -> String {
        let name = self.act.name().replace('-', " ");
        match (&self.act, &self.item) {
            (Act::Generic(_), Some(item)) => format!("{name} {item}"),
            _ => name,
        }
    }
}

impl Moment {
    pub fn new(Edges { block, advantage, disadvantage }: Edges, distance: Option<Metres>) -> Self {
        Self { distance, advantage, disadvantage, prepared: false, resisted: block }
    }
}

impl Finish {
    pub fn moment(&self) -> Moment {
        Moment { resisted: self.edges.block || self.countered, ..Moment::new(self.edges, self.distance) }
    }
}

impl Chronicles {
    /// The plan with whatever targets and item a command names.
    pub(super) fn amended<'w>(
        &self,
        who: &Who,
        mut plan: Plan,
        targets: impl IntoIterator<Item = &'w Who>,
        item: Option<&str>,
    ) -> Done<Plan> {
        let named = targets.into_iter().map(|target| target.id).unique().collect_vec();
        if !named.is_empty() {
            plan.targets = named;
        }
        if let Some(typed) = item {
            let source = plan.targets.first().filter(|_| plan.act == Act::Generic(GenericAction::PickUp));
            plan.item = Some(self.item(self.roster.sheet(*source.unwrap_or(&who.id))?, typed)?.0);
        }
        Ok(plan)
    }

    pub(super) fn target(&self, plan: &Plan) -> Done<Option<Who>> {
        plan.targets.first().map(|id| self.roster.who(*id)).transpose()
    }

    pub(super) fn price(&self, who: &Who, plan: &Plan) -> Done<Sum> {
        let sheet = self.sheet(who)?;
        Ok(match &plan.act {
            Act::Strike { weapon, strike } => sheet.strike_price(weapon.as_ref(), strike),
            Act::Spell(name) => self.known_spell(who, name)?.price(),
            Act::Generic(action) => sheet.generic_price(*action, plan.item.as_ref()),
        })
    }

    /// Everything but AP that the plan needs.
    pub(super) fn vet(&self, who: &Who, plan: &Plan, moment: Moment, play: &mut Play<'_>) -> Done {
        match &plan.act {
            Act::Strike { weapon, strike } => self.vet_strike(who, weapon.as_ref(), strike, moment, play),
            Act::Spell(name) => self.vet_spell(who, name, plan, moment, play),
            Act::Generic(action) => self.vet_generic(who, *action, plan, moment, play),
        }
    }

    pub(super) fn carry_out(&mut self, who: &Who, plan: &Plan, moment: Moment, play: &mut Play<'_>) -> Done {
        match (&plan.act, self.target(plan)?) {
            (Act::Strike { weapon, strike }, Some(target)) => {
                self.ready_weapon(who, weapon.as_ref(), true, play)?;
                self.strike(who, strike, &target, moment, play)
            }
            (Act::Strike { .. }, None) => refuse!("Say whom the {} is aimed at.", plan.title()),
            (Act::Spell(name), _) => self.work_spell(who, name, plan, moment, play),
            (Act::Generic(action), _) => self.do_generic(who, *action, plan, moment, play),
        }
    }
}
