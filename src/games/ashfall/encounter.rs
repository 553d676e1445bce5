//! Threat levels and encounter budgets.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Ashfall;
use super::attack::Delivery;
use super::measures::Range;
use super::sheet::Small;
use super::tables::{TABLES, ThreatRow};
use crate::dice::Dice;
use crate::engine::Bounded;
use crate::engine::fight::{Fighting, Status};
use crate::engine::record::Whole;

pub type Threat = Bounded<1, 5>;

/// A foe's own attack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatBlock {
    pub attack: Small,
    pub damage: Dice,
    #[serde(rename = "reach")]
    pub delivery: Delivery,
    /// A shot with none carries as far as can be seen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<Range>,
}

impl Whole for StatBlock {}

impl StatBlock {
    pub fn of(row: &ThreatRow, ranged: bool, range: Option<Range>) -> Self {
        let delivery = if ranged { Delivery::Ranged } else { Delivery::Melee };
        Self { attack: row.attack.into(), damage: row.damage.clone(), delivery, range }
    }
}

impl Ashfall {
    fn party_levels(&self) -> i32 {
        self.roster
            .party()
            .filter(|one| one.sheet.status != Status::Dead)
            .map(|one| one.sheet.level.get())
            .sum()
    }

    /// Of the foes still standing. One with no threat level counts its level.
    pub(super) fn threat(&self) -> i32 {
        let foes = self.roster.iter().filter(|one| one.npc && !one.benched && one.sheet.status == Status::Up);
        let here = foes.filter(|one| self.fight().is_none_or(|fight| fight.includes(one.id)));
        here.map(|one| one.sheet.threat.map_or(one.sheet.level.get(), Threat::get)).sum()
    }

    /// The hardest budget that the foes reach.
    pub(super) fn difficulty(&self) -> &'static str {
        let (threat, levels) = (self.threat(), self.party_levels());
        let reached = TABLES.budgets.iter().rfind(|(_, tenths)| threat * 10 >= tenths * levels);
        if threat == 0 { "none" } else { reached.map_or("trivial", |(name, _)| name.as_str()) }
    }

    pub(super) fn budgets(&self) -> String {
        let levels = self.party_levels();
        let budgets = TABLES
            .budgets
            .iter()
            .map(|(name, tenths)| format!("{name} {}", f64::from(tenths * levels) / 10.0));
        let threats = Threat::RANGE.map(|level| {
            let ThreatRow { hp, attack, damage, dv } = TABLES.threat(level.into());
            format!("Threat {level}: {hp} HP, {attack:+} to hit, {damage}, DV {dv}")
        });
        let head = [
            format!("The party's levels come to {levels}. Budgets: {}", budgets.format(", ")),
            format!("The foes' threat comes to {}: {}", self.threat(), self.difficulty()),
        ];
        head.into_iter().chain(threats).join("\n")
    }
}
