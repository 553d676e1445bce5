//! Scrapping: a player names a thing and rolls for it, in an area of some tier.

use serde::{Deserialize, Serialize};

use super::Embers;
use super::check::{Attempt, Pairing, Stake, Terms};
use super::commands::{Extras, GoToArea, Scrap};
use super::run::haul;
use super::supplies::Supply;
use super::tables::TABLES;
use crate::engine::text::matching;
use crate::engine::{Bounded, Carrying, Done, Name, Play, Verdict, Who, rule, tell};

pub type Tier = Bounded<1, 3>;

/// What was sought and where, and what has come of it so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Search {
    sought: Name,
    tier: Tier,
    found: Option<(Name, Bounded<1, 99>)>,
    pub danger: bool,
}

impl Embers {
    pub(super) fn area_name(&self) -> &Name {
        self.place.as_ref().unwrap_or(&TABLES.area(self.tier).name)
    }

    pub(super) fn go_to_area(&mut self, GoToArea { tier, name }: &GoToArea, play: &mut Play<'_>) -> Done {
        (self.tier, self.place) = (*tier, name.clone());
        self.searched.clear();
        let area = self.area_name();
        tell!(play, None, Result(Chapter), Accent, "The party reaches {area}, tier {tier}", area, tier);
        Ok(())
    }

    pub(super) fn scrap(&mut self, scrap: &Scrap, play: &mut Play<'_>) -> Done {
        let Scrap { name: ref who, thing: ref typed, stat, dc, extras: Extras { skill, dice } } = *scrap;
        self.check_terms(stat.is_none() && dc.is_none() && skill.is_none() && dice.is_none(), play)?;
        let (tier, dice) = (self.tier, self.take_a_search(who, play)?.or(dice));
        let sought = if matching(typed.as_str(), self.catalogue()).is_empty() {
            typed.clone()
        } else {
            let (name, Supply { tier: needed, .. }) =
                self.item(self.roster.sheet(who.id)?, typed.as_str())?;
            rule!(play, needed <= tier, "{name} needs an `area` of tier {needed}, and this is tier {tier}.");
            name
        };
        let pairing = Pairing::named_or(stat, skill, Pairing::usual(&TABLES.scrapping_skill))?;
        let dc = dc.unwrap_or(TABLES.area(tier).dc);
        tell!(play, who, Action, Plain, "scraps for {sought}", sought);
        let attempt = self.roll(who, Terms { purpose: "scrapping", pairing, dice, dc, foe: None }, play)?;
        let search = Search { sought, tier, found: None, danger: false };
        self.conclude(who, Attempt { stake: Stake::Scrap(search), ..attempt }, play)?;
        self.take_time_to_search(who, play)
    }

    /// Gives an outcome's find, in place of whatever the search has already turned up.
    pub(super) fn turn_up(
        &mut self,
        who: &Who,
        search: &mut Search,
        outcome: Verdict,
        play: &mut Play<'_>,
    ) -> Done {
        if let Some((name, count)) = search.found.take() {
            let pack = &mut self.roster.sheet_mut(who.id)?.pack;
            let before = pack.count(&name);
            pack.take(&name, count.get());
            let after = pack.count(&name);
            match before {
                0 => tell!(play, who, Result, Warn, "has no {name} left to give back", name),
                _ => tell!(
                    play,
                    who,
                    Result(Milestone),
                    Warn,
                    "gives back {name}: {before} → {after}",
                    name,
                    before,
                    after
                ),
            }
        }
        if std::mem::replace(&mut search.danger, outcome == Verdict::CriticalFailure) {
            tell!(play, who, Result, Good, "escapes the danger");
            let sheet = self.roster.sheet(who.id)?;
            if self.trip.is_some() {
                self.spare(who, sheet.wounds.last().copied().filter(|_| sheet.owed.get() == 0), play)?;
            }
        }
        let area = TABLES.area(search.tier);
        search.found = match TABLES.rung(outcome).found {
            _ if self.trip.is_some() => {
                haul(&search.sought, search.tier, outcome).map(|(name, count)| (name.clone(), count.into()))
            }
            count @ 1.. => Some((search.sought.clone(), count.into())),
            _ => (outcome == Verdict::Partial).then(|| (area.poor_find.clone(), 1.into())),
        };
        match &search.found {
            Some((name, count)) => {
                let supply = self.catalogued(name, search.tier);
                let pack = &mut self.roster.sheet_mut(who.id)?.pack;
                let before = pack.count(name);
                pack.give(name, &supply, count.get());
                let only = if outcome == Verdict::Partial { "only " } else { "" };
                let after = pack.count(name);
                tell!(
                    play,
                    who,
                    Result(Milestone),
                    outcome.tone(),
                    "finds {only}{name}: {before} → {after}",
                    only,
                    name,
                    before,
                    after
                );
            }
            None if search.danger => tell!(play, who, Result, Bad, "danger: {danger}", danger = area.danger),
            None => tell!(play, who, Result, Plain, "finds nothing"),
        }
        // A run has no GM to narrate the danger, so it is a hit.
        self.owe(who, i32::from(search.danger && self.trip.is_some()), play)
    }

    /// A thing that a player thought of joins the catalogue once found, so that it can change hands.
    fn catalogued(&mut self, name: &Name, tier: Tier) -> Supply {
        let listed = self.catalogue().find(|(listed, _)| *listed == name).map(|(_, supply)| supply.clone());
        listed.unwrap_or_else(|| {
            self.supplies.entry(name.clone()).or_insert(Supply { tier, ..Supply::default() }).clone()
        })
    }
}
