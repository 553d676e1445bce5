//! What someone means to do, whatever its kind: its price, what it needs, and carrying it out.

use serde::{Deserialize, Serialize};

use super::Chronicles;
use super::commands::{Edges, Finish};
use super::generic_actions::GenericAction;
use super::items::Strike;
use super::movement::Metres;
use super::sheet::Adventurer;
use super::spells::Spell;
use crate::engine::map::{self, Target};
use crate::engine::record::Whole;
use crate::engine::{Basis, Carrying, Done, Id, Name, NoWords, Play, Sum, SumTerms, Who, refuse};
use crate::geometry::{Cell, CoverGrade};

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
    /// Where on the map it is aimed, if not at someone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<Cell>,
}

impl Whole for Plan {}

/// How things stand at the moment when a plan is carried out.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub distance: Option<Metres>,
    pub cover: Option<CoverGrade>,
    /// Whom the target has stepped in front of.
    pub meant_for: Option<Id>,
    pub advantage: bool,
    pub disadvantage: bool,
    pub prepared: bool,
    /// The target blocks the blow, or counters the push.
    pub resisted: bool,
    pub dodged: bool,
}

impl Act {
    pub fn strike(weapon: Option<&Name>, strike: &Strike) -> Self {
        Self::Strike { weapon: weapon.cloned(), strike: strike.clone() }
    }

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
        Self { act, targets: Vec::new(), item: None, cell: None }
    }

    /// With no target, it keeps the aim that it has.
    pub fn aimed(self, target: Option<&Target>) -> Self {
        match target {
            Some(Target::Someone(who)) => Self { targets: vec![who.id], cell: None, ..self },
            Some(Target::Cell(cell)) => Self { targets: Vec::new(), cell: Some(*cell), ..self },
            None => self,
        }
    }

    pub fn title(&self) -> String {
        let name = self.act.name().replace('-', " ");
        match (&self.act, &self.item) {
            (Act::Generic(_), Some(item)) => format!("{name} {item}"),
            _ => name,
        }
    }
}

impl Adventurer {
    pub fn is_hostile(&self, act: &Act) -> bool {
        match act {
            Act::Strike { .. } => true,
            Act::Spell(name) => self.spells().get(name).is_some_and(Spell::is_hostile),
            Act::Generic(action) => matches!(action, GenericAction::Throw | GenericAction::Push),
        }
    }
}

impl Moment {
    pub fn new(
        Edges { block, dodge, advantage, disadvantage, cover }: Edges,
        distance: Option<Metres>,
    ) -> Self {
        let cover = cover.map(Into::into);
        Self { distance, cover, advantage, disadvantage, resisted: block, dodged: dodge, ..Self::default() }
    }
}

impl Finish {
    pub fn moment(&self) -> Moment {
        Moment { resisted: self.edges.block || self.countered, ..Moment::new(self.edges, self.distance) }
    }
}

impl Chronicles {
    /// The plan with whatever target and item a command names.
    pub(super) fn amended(
        &self,
        who: &Who,
        plan: Plan,
        target: Option<&Target>,
        item: Option<&str>,
    ) -> Done<Plan> {
        let mut plan = plan.aimed(target);
        if let Some(typed) = item {
            let source = plan.targets.first().filter(|_| plan.act == Act::Generic(GenericAction::PickUp));
            plan.item = Some(self.item(self.roster.sheet(*source.unwrap_or(&who.id))?, typed)?.0);
        }
        Ok(plan)
    }

    pub(super) fn target(&self, plan: &Plan) -> Done<Option<Who>> {
        plan.targets.first().map(|id| self.roster.who(*id)).transpose()
    }

    pub(super) fn price(&self, who: &Who, plan: &Plan) -> Done<i32> {
        Ok(self.price_sum::<NoWords>(who, plan)?.total())
    }

    pub(super) fn price_sum<T: SumTerms>(&self, who: &Who, plan: &Plan) -> Done<Sum<T>> {
        let sheet = self.sheet(who)?;
        Ok(match &plan.act {
            Act::Strike { weapon, strike } => sheet.strike_price_sum(weapon.as_ref(), strike),
            Act::Spell(name) => Sum::starting(
                self.known_spell(who, name)?.ap.get(),
                "spell",
                Basis::House,
                "the spell's cost in AP",
            ),
            Act::Generic(action) => sheet.generic_price_sum(*action, plan.item.as_ref()),
        })
    }

    /// Everything but AP that the plan needs.
    pub(super) fn vet(&self, who: &Who, plan: &Plan, moment: Moment, play: &mut Play<'_>) -> Done {
        match &plan.act {
            Act::Strike { .. } if plan.cell.is_some() => {
                refuse!("A weapon is aimed at someone, not at a cell.")
            }
            Act::Strike { weapon, .. } => self.vet_strike(who, weapon.as_ref(), play)?,
            Act::Spell(name) => self.vet_spell(who, name, plan, play)?,
            Act::Generic(action) => self.vet_generic(who, *action, plan, moment, play)?,
        }
        self.check_reach(who, plan, moment, play)
    }

    pub(super) fn carry_out(&mut self, who: &Who, plan: &Plan, moment: Moment, play: &mut Play<'_>) -> Done {
        if !self.face_first_strikes(who, plan, moment, play)? {
            return Ok(());
        }
        if let Some(place) = self.place_of(plan)? {
            map::turn_toward(self, who.id, place)?;
        }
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
