//! XP, levels, Character Points and the Mythic Boon.

use super::Ashfall;
use super::attributes::{Ability, Attribute, Rank, Score, Skill};
use super::building::Purchase;
use super::commands::{AwardXp, GrantBoon, GrantLevel, Improve, Learn};
use super::sheet::Sheet;
use super::tables::TABLES;
use crate::engine::text::{all_of, capital};
use crate::engine::{
    Basis, Bounded, Done, Play, Sum, Who, figures, phrase, private, refuse, rule, tell, words,
};

pub type Level = Bounded<1, 30>;
pub type Xp = Bounded<0, 9_999_999>;
/// Below zero when the GM has granted more than was spent.
pub type Spent = Bounded<-9999, 9999>;

const FIRST_MYTHIC: Level = Level::new(21);

words! {
    pub enum Boon {
        Might,
        Agility,
        Endurance,
        Intellect,
        Wisdom,
        Presence,
        Proficiency,
        Equipment,
    }
}

impl Boon {
    pub fn of(attribute: Attribute) -> Self {
        match attribute {
            Attribute::Might => Self::Might,
            Attribute::Agility => Self::Agility,
            Attribute::Endurance => Self::Endurance,
            Attribute::Intellect => Self::Intellect,
            Attribute::Wisdom => Self::Wisdom,
            Attribute::Presence => Self::Presence,
        }
    }
}

words! {
    /// An ability's place in its skill tree.
    pub enum Tier {
        #[strum(serialize = "1")]
        First,
        #[strum(serialize = "2")]
        Second,
        #[strum(serialize = "3")]
        Third,
        Capstone,
        Signature,
    }
}

impl Tier {
    pub fn title(self) -> String {
        if self < Self::Capstone { format!("tier {self}") } else { self.to_string() }
    }

    pub fn list_price(self) -> Sum {
        Sum::of(TABLES.tier(self).cp, "list", Basis::Book, "the ability's tier")
    }
}

pub fn xp_for(level: Level) -> Xp {
    TABLES.xp.iter().take(level.count() as usize - 1).next_back().copied().unwrap_or(0).into()
}

impl Sheet {
    pub fn is_mythic(&self) -> bool {
        self.level >= FIRST_MYTHIC
    }

    pub fn xp_for_next_level(&self) -> Option<i32> {
        TABLES.xp.get(self.level.count() as usize - 1).copied()
    }

    pub fn cp(&self) -> Sum {
        Sum::of(TABLES.cp.first, "at level 1", Basis::Book, "everyone's start")
            .plus(TABLES.species(self.species).cp, capital(self.species), Basis::Book, "the species")
            .plus(TABLES.cp.level * (self.level.get() - 1), "levels", Basis::Book, "10 for each later level")
            .plus(-self.cp_spent.get(), "spent", Basis::Book, "on attributes, skills and abilities")
    }

    pub fn free_raises(&self) -> i32 {
        let reached = TABLES.attribute_levels.iter().filter(|level| **level <= self.level.get());
        reached.map(|_| 2).sum::<i32>() - self.raises_taken.get()
    }

    pub fn free_skills(&self) -> i32 {
        let reached = TABLES.skill_levels.iter().filter(|level| **level <= self.level.get()).count() as i32;
        let history = if self.background.is_some() { TABLES.history_skills + reached } else { 0 };
        let given = TABLES.chassis(self.chassis).skills + TABLES.species(self.species).skills;
        given + history - self.skills_taken.get()
    }

    pub fn free_picks(&self) -> i32 {
        self.free_raises().max(0) + self.free_skills().max(0)
    }

    /// The CP for the next step, if there is one. What is free is used first.
    pub fn price_of(&self, ability: Ability) -> Option<i32> {
        let unless_free = |free: i32, price| Some(if free > 0 { 0 } else { price });
        let skill_cp = TABLES.chassis(self.chassis).skill_cp;
        match ability {
            Ability::Attribute(attribute) if self.score(attribute) == Score::MAX => None,
            Ability::Attribute(_) => unless_free(self.free_raises(), TABLES.cp.attribute),
            Ability::Skill(skill) => match self.skills.get(&skill) {
                None => unless_free(self.free_skills(), skill_cp),
                Some(Rank::Trained) => Some(2 * skill_cp),
                Some(Rank::Expert) => None,
            },
        }
    }

    /// Trains a skill, or makes a trained one an expertise.
    pub fn practise(&mut self, skill: Skill) -> Rank {
        *self.skills.entry(skill).and_modify(|rank| *rank = Rank::Expert).or_insert(Rank::Trained)
    }
}

impl Ashfall {
    /// Makes a change that may raise max HP, and gives the new HP at once to someone who is up.
    pub(super) fn grow(&mut self, who: &Who, change: impl FnOnce(&mut Sheet)) -> Done<i32> {
        let person = self.roster.get_mut(who.id)?;
        let before = person.max_hp();
        change(&mut person.sheet);
        let gain = person.max_hp() - before;
        person.sheet.hp += if person.sheet.hp.get() > 0 { gain } else { 0 };
        Ok(gain)
    }

    fn level_up(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let gain = self.grow(who, |sheet| {
            sheet.level += 1;
            sheet.xp = sheet.xp.max(xp_for(sheet.level));
        })?;
        let level = self.roster.sheet(who.id)?.level;
        let more = match level {
            FIRST_MYTHIC => ", and the mythic tier",
            _ if TABLES.attribute_levels.contains(&level.get()) => ", +2 attribute points",
            _ => "",
        };
        tell!(
            play,
            who,
            Result(Milestone),
            Good,
            "reaches level {level}{gains}",
            level,
            gains =
                private(who, phrase!(": +{hp} HP, +{cp} CP{more}", hp = gain, cp = TABLES.cp.level, more))
        );
        self.give_what_is_due(who, play)
    }

    pub(super) fn award_xp(&mut self, AwardXp { name, amount }: &AwardXp, play: &mut Play<'_>) -> Done {
        let earners = self.named_or_party(name)?;
        let amount = amount.roll("XP", &earners, play)?;
        for who in earners {
            let sheet = self.roster.sheet_mut(who.id)?;
            let before = sheet.xp;
            sheet.xp += amount;
            tell!(
                play,
                &who,
                Result(Milestone),
                Plain,
                "gains XP{change}",
                change = private(&who, phrase!(": {before} → {after}", before, after = sheet.xp))
            );
            let (xp, level) = (sheet.xp.get(), sheet.level.count() as usize);
            let due = TABLES.xp.iter().skip(level - 1).take_while(|needed| **needed <= xp);
            due.into_iter().try_for_each(|_| self.level_up(&who, play))?;
        }
        Ok(())
    }

    pub(super) fn grant_level(&mut self, GrantLevel { name }: &GrantLevel, play: &mut Play<'_>) -> Done {
        for who in self.named_or_party(name)? {
            if self.roster.sheet(who.id)?.level == Level::MAX {
                refuse!("{who} is at level {}, and there is no higher.", Level::MAX);
            }
            self.level_up(&who, play)?;
        }
        Ok(())
    }

    /// Gives what was paid, which a forced purchase holds to what there was.
    pub(super) fn spend_cp(&mut self, who: &Who, price: i32, play: &mut Play<'_>) -> Done<i32> {
        let sheet = self.roster.sheet_mut(who.id)?;
        let held = sheet.cp().total().max(0);
        rule!(play, held >= price, "That costs {price} CP, and {who} has {held}. Each level brings more.");
        sheet.cp_spent += price.min(held);
        Ok(price.min(held))
    }

    pub(super) fn improve(
        &mut self,
        &Improve { name: ref who, ability }: &Improve,
        play: &mut Play<'_>,
    ) -> Done {
        let Some(price) = self.roster.sheet(who.id)?.price_of(ability) else {
            refuse!("{who}'s {ability} can go no higher: scores stop at 20, and skills at expertise.");
        };
        let paid = self.spend_cp(who, price, play)?;
        match ability {
            Ability::Attribute(attribute) => {
                let score = Score::new(self.roster.sheet(who.id)?.score(attribute).get() + 1);
                self.grow(who, |sheet| {
                    sheet.scores.insert(attribute, score);
                    sheet.raises_taken += i32::from(price == 0);
                })?;
                tell!(
                    play,
                    who,
                    Result,
                    Good,
                    "raises {ability}{to}",
                    ability,
                    to = private(who, phrase!(" to {score}", score))
                );
            }
            Ability::Skill(skill) => {
                let sheet = self.roster.sheet_mut(who.id)?;
                sheet.skills_taken += i32::from(price == 0);
                let rank = sheet.practise(skill);
                tell!(play, who, Result, Good, "is now {rank} in {ability}", rank, ability);
            }
        }
        let left = self.roster.sheet(who.id)?.cp().total();
        match price {
            0 => figures!(play, who, "a free pick"),
            _ => figures!(play, who, "{paid} CP, {left} left", paid, left),
        }
        Ok(())
    }

    /// Pays for what `learn` entered.
    pub(super) fn buy_ability(&mut self, learn: &Learn, tier: Tier, play: &mut Play<'_>) -> Done {
        let (who, title) = (&learn.name, &learn.title);
        let sheet = self.roster.sheet(who.id)?;
        let price = match &learn.tree {
            None => tier.list_price(),
            Some(tree) if self.by_the_book => {
                let locks = sheet.tier_locks(tree, tier);
                rule!(play, locks.is_empty(), "{title} {}.", all_of(&locks));
                sheet.price_in(tree, tier)
            }
            Some(tree) => sheet.lenient_price_in(tree, tier),
        };
        let paid = self.spend_cp(who, price.total(), play)?;
        let sheet = self.roster.sheet_mut(who.id)?;
        let place = learn.tree.clone().map(|tree| (tree, tier));
        sheet.record(Purchase { name: title.clone(), paid: paid.into(), place });
        tell!(
            play,
            who,
            Bookkeeping,
            Faint,
            "pays {paid} CP{left}",
            paid,
            left = private(who, phrase!(" ({price}), {left} left", price, left = sheet.cp().total()))
        );
        Ok(())
    }

    pub(super) fn grant_boon(
        &mut self,
        &GrantBoon { name: ref who, category: boon }: &GrantBoon,
        play: &mut Play<'_>,
    ) -> Done {
        let sheet = self.roster.sheet(who.id)?;
        rule!(
            play,
            sheet.is_mythic(),
            "A Boon needs level {FIRST_MYTHIC}, and {who} is level {}.",
            sheet.level
        );
        if let Some(held) = sheet.boon {
            play.breach(format!("{who} has a Boon of {held}, and nobody has more than one."))?;
        }
        self.grow(who, |sheet| sheet.boon = Some(boon))?;
        tell!(
            play,
            who,
            Result(Milestone),
            Accent,
            "earns a Mythic Boon: +1 to {category}",
            category = capital(boon)
        );
        Ok(())
    }
}
