//! Threat levels and encounter budgets.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Ashfall;
use super::arms::Delivery;
use super::book::creatures::Rating;
use super::measures::Range;
use super::sheet::{Sheet, Small};
use super::tables::{TABLES, ThreatRow};
use crate::dice::Dice;
use crate::engine::fight::{Fighting, Status};
use crate::engine::record::Whole;
use crate::engine::{Bounded, Name};

pub type Threat = Bounded<1, 10>;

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
    /// The creature's feature that holds the whole of this attack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feature: Option<Name>,
}

impl Whole for StatBlock {}

impl StatBlock {
    pub fn of(row: &ThreatRow, ranged: bool, range: Option<Range>) -> Self {
        let delivery = if ranged { Delivery::Ranged } else { Delivery::Melee };
        Self { attack: row.attack.into(), damage: row.damage.clone(), delivery, range, feature: None }
    }
}

impl Sheet {
    /// One with neither a threat level nor a stat block counts its level.
    pub(super) fn rating(&self) -> Rating {
        let given = self.threat.map(|threat| Rating::of(threat.get()));
        given.or(self.profile.as_ref().map(|profile| profile.cr)).unwrap_or(Rating::of(self.level.get()))
    }
}

impl Ashfall {
    pub(super) fn party_levels(&self) -> i32 {
        let living = self.roster.party().filter(|one| one.sheet.status != Status::Dead);
        living.map(|one| one.sheet.level.get()).sum()
    }

    /// In a fight, only those who are in it.
    fn ratings(&self, standing: bool) -> impl Iterator<Item = Rating> {
        let foes = self.roster.iter().filter(|one| one.npc && !one.benched);
        let here = foes.filter(|one| self.fight().is_none_or(|fight| fight.includes(one.id)));
        here.filter(move |one| (one.sheet.status == Status::Up) == standing).map(|one| one.sheet.rating())
    }

    pub(super) fn has_foes(&self) -> bool {
        self.ratings(true).next().is_some()
    }

    /// Of the foes still standing.
    pub(super) fn threat(&self) -> Rating {
        self.ratings(true).sum()
    }

    /// In tenths. A crowd counts for more, unless half of it are minions.
    pub(super) fn multiplier(&self) -> i32 {
        let foes = self.ratings(true).count();
        let minions = self.ratings(true).filter(|rating| *rating <= Rating::of(1)).count();
        let row = TABLES.crowds.iter().rfind(|(least, _)| foes >= *least && 2 * minions < foes);
        row.map_or(10, |(_, tenths)| *tenths)
    }

    /// The hardest budget that the foes reach.
    pub(super) fn difficulty(&self) -> &'static str {
        let (fortieths, levels) = (self.threat().quarters() * self.multiplier(), self.party_levels());
        let reached = TABLES.budgets.iter().rfind(|(_, tenths)| fortieths >= 4 * tenths * levels);
        if self.has_foes() { reached.map_or("trivial", |(name, _)| name.as_str()) } else { "none" }
    }

    pub(super) fn xp_each(&self, foes: Rating) -> i32 {
        foes.xp() / i32::try_from(self.living_party().len()).unwrap_or(1).max(1)
    }

    fn worth(&self, whom: &str, standing: bool) -> Option<String> {
        let foes = self.ratings(standing).sum::<Rating>();
        let (xp, each) = (foes.xp(), self.xp_each(foes));
        (xp > 0).then(|| format!("{whom} are worth {xp} XP, which is {each} each"))
    }

    pub(super) fn budgets(&self) -> String {
        let (levels, threat) = (self.party_levels(), self.threat());
        let budgets = TABLES
            .budgets
            .iter()
            .map(|(name, tenths)| format!("{name} {}", f64::from(tenths * levels) / 10.0));
        let threats = Threat::RANGE.map(|level| {
            let ThreatRow { hp, attack, damage, dv } = TABLES.threat(level.into());
            format!("Threat {level}: {hp} HP, {attack:+} to hit, {damage}, DV {dv}")
        });
        let crowd = match self.multiplier() {
            10 => String::new(),
            tenths => format!(
                ", × {} for their number = {}",
                f64::from(tenths) / 10.0,
                f64::from(threat.quarters() * tenths) / 40.0
            ),
        };
        let head = [
            format!("The party's levels come to {levels}. Budgets: {}", budgets.format(", ")),
            format!("The foes' threat comes to {threat}{crowd}: {}", self.difficulty()),
        ];
        let xp = [self.worth("Those standing", true), self.worth("The fallen", false)];
        head.into_iter().chain(xp.into_iter().flatten()).chain(threats).join("\n")
    }
}
