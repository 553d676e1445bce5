//! The party's base: its figures, and a week's upkeep and income.

use super::results::roll_row;
use super::stores::{CREDITS, Capital};
use crate::dice::Dice;
use crate::engine::{Bounded, Done, Name, Play, Who, recorded, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Ability, Skill};
use crate::games::ashfall::book::activities::{BASE, BaseLevel, Upgrade};

const FOUNDED: &str = "Base";
const GENERATOR: &str = "Generator";
const BUSINESS: &str = "Run a Business";

pub type BaseHp = Bounded<0, 999>;

recorded! {
    #[derive(Default)]
    pub struct Home {
        pub damage: BaseHp,
        /// Its next income is doubled.
        pub promoted: bool,
        /// The upgrades that have stopped for want of upkeep.
        pub idle: Vec<Name>,
    }
}

impl Home {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Ashfall {
    /// None works in a base that is at 0 HP.
    pub(super) fn has_upgrade(&self, name: &str) -> bool {
        self.has_built(name)
            && !self.home.idle.iter().any(|it| it.is(name))
            && (name == FOUNDED || self.base_hp().is_none_or(|(now, _)| now > 0))
    }

    fn upgrades(&self) -> impl Iterator<Item = &'static Upgrade> {
        BASE.upgrades.iter().filter(|it| self.has_built(it.name.as_str()))
    }

    pub(super) fn working_upgrades(&self) -> impl Iterator<Item = &'static Upgrade> {
        self.upgrades().filter(|it| self.has_upgrade(it.name.as_str()))
    }

    /// On the checks of this upgrade.
    pub(super) fn power_penalty(&self, name: &Name) -> i32 {
        let upgrade = self.upgrades().find(|it| it.name == *name && !self.has_upgrade(GENERATOR));
        upgrade.map_or(0, |it| it.unpowered)
    }

    /// Only a base that was established by the book has one.
    fn base_level(&self) -> Option<&'static BaseLevel> {
        let count = self.has_built(FOUNDED).then(|| self.upgrades().count())?;
        BASE.levels.iter().rfind(|it| count >= it.upgrades)
    }

    /// Now, and at most.
    pub fn base_hp(&self) -> Option<(i32, i32)> {
        let most = self.base_level()?.hp + self.upgrades().map(|it| it.hp).sum::<i32>();
        Some(((most - self.home.damage.get()).max(0), most))
    }

    pub fn set_base_hp(&mut self, hp: i32) {
        self.home.damage = self.base_hp().map_or(0, |(_, most)| (most - hp).min(most)).into();
    }

    /// `Basic, 50 of 50 HP, DV 10`
    pub fn base_in_words(&self) -> Option<String> {
        let (level, (now, most)) = self.base_level().zip(self.base_hp())?;
        let dv = level.dv + self.working_upgrades().map(|it| it.dv).sum::<i32>();
        Some(format!("{}, {now} of {most} HP, DV {dv}", level.name))
    }

    pub(super) fn add_to_the_base(&mut self, name: &Name, play: &mut Play<'_>) {
        self.base.push(name.clone());
        let figures = self.base_in_words().unwrap_or_default();
        match name.is(FOUNDED) {
            true => tell!(play, None, Result(Milestone), Good, "The party has a base: {figures}", figures),
            false => {
                tell!(play, None, Result(Milestone), Good, "The base gains {name}: {figures}", name, figures)
            }
        }
    }

    pub(super) fn change_base_hp(&mut self, change: i32, play: &mut Play<'_>) {
        let Some((before, most)) = self.base_hp() else { return };
        let after = (before + change).clamp(0, most);
        self.set_base_hp(after);
        tell!(play, None, Result, Plain, "The base's HP {before} → {after}", before, after);
    }

    pub(super) fn promote_the_base(&mut self, play: &mut Play<'_>) {
        self.home.promoted = true;
        tell!(play, None, Result, Good, "The base's next income is doubled");
    }

    pub(super) fn run_the_base(&mut self, who: &Who, in_credits: bool, play: &mut Play<'_>) -> Done {
        self.pay_upkeep(who, in_credits, play)?;
        let times = if std::mem::take(&mut self.home.promoted) { 2 } else { 1 };
        let (mut skill, cash) = (self.business_bonus(), Name::ours(CREDITS));
        for upgrade in self.working_upgrades().collect::<Vec<_>>() {
            self.receive(who, &cash, upgrade.credits * times, play)?;
            let (name, Some((capital, bonus))) = (&upgrade.name, &upgrade.income) else { continue };
            let dice = Dice::of(1, 20).plus(bonus + self.power_penalty(name) + std::mem::take(&mut skill));
            let thrown = play.roll(None, &format!("the income of {name}"), &dice)?;
            let (dice, total) = (thrown.dice(), thrown.total());
            tell!(play, None, Roll, Plain, "{name} earns: {dice} = {total}", name, dice, total);
            match BASE.income.iter().rfind(|(least, ..)| total >= *least) {
                Some((_, _, Some(credits))) if in_credits => {
                    self.receive(who, &cash, credits * times, play)?
                }
                Some((_, points, _)) => self.receive(who, capital, points * times, play)?,
                None => {}
            }
        }
        Ok(())
    }

    /// The best of those who have run a business this week, for the first roll.
    fn business_bonus(&self) -> i32 {
        let traders =
            self.roster.party().filter(|one| one.sheet.labour.done.iter().any(|it| it.is(BUSINESS)));
        let skills = [Skill::Persuasion, Skill::Streetwise].map(Ability::Skill);
        traders.flat_map(|one| skills.map(|it| one.check_bonus(it).total())).max().unwrap_or(0)
    }

    /// In the other coin, if they are short of the one that they prefer.
    fn pay_upkeep(&mut self, who: &Who, in_credits: bool, play: &mut Play<'_>) -> Done {
        let Some(&BaseLevel { upkeep: (credits, salvage), .. }) = self.base_level() else { return Ok(()) };
        let salvage = (salvage - self.working_upgrades().map(|it| it.saves).sum::<i32>()).max(0);
        let (sheet, scrap) = (self.roster.sheet(who.id)?, Name::ours(Capital::Salvage));
        let cost = match (sheet.credits.get() >= credits, sheet.pack.count(&scrap) >= salvage) {
            (true, has_salvage) if in_credits || !has_salvage => (Name::ours(CREDITS), credits),
            (_, true) => (scrap, salvage),
            _ => {
                tell!(play, who, Result, Bad, "cannot pay {credits} credits of upkeep", credits);
                let working: Vec<_> = self.working_upgrades().collect();
                if let Some(Upgrade { name, .. }) = working.get(roll_row("an upgrade", working.len(), play)?)
                {
                    self.home.idle.push(name.clone());
                    tell!(play, None, Result, Bad, "{name} stops until upkeep is paid", name);
                }
                return Ok(());
            }
        };
        for name in std::mem::take(&mut self.home.idle) {
            tell!(play, None, Result, Good, "{name} works again", name);
        }
        self.pay_in_goods(who, &[cost], play)
    }
}
