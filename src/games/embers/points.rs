//! Point-buy at creation, and buying Points with XP afterwards.

use std::sync::Arc;

use itertools::Itertools;

use super::Embers;
use super::commands::{AddOptions, AwardXp, Build, Buy};
use super::ratings::Rating;
use super::scrapper::{Points, Sheet, is_scrapping};
use super::tables::{Figure, TABLES, house};
use crate::engine::add::{Add, add_characters};
use crate::engine::text::all_of;
use crate::engine::{Bounded, Done, Name, Play, Roster, Who, count, refuse, rule, tell};

pub type Xp = Bounded<0, 9999>;
pub type Award = Bounded<1, 999>;

impl Sheet {
    /// The creation points that are left for a rating of this kind.
    pub fn points_for(&self, rating: &Rating) -> Figure {
        if rating.is_stat() { self.stat_points } else { self.skill_points }
    }

    pub fn has_points(&self) -> bool {
        self.stat_points.get() + self.skill_points.get() > 0
    }
}

impl Embers {
    pub(super) fn create(&mut self, add: &Add<AddOptions>, play: &mut Play<'_>) -> Done {
        let (AddOptions { ratings, dc, hits, horror }, npc) = (add.own.clone(), add.npc);
        let of_a_foe = [("dc", dc.is_some()), ("hits", hits.is_some()), ("horror", horror)];
        if let Some((key, _)) = of_a_foe.into_iter().find(|(_, given)| *given && !npc) {
            refuse!("{key} is only for a foe. Add `npc` to make one.");
        }
        let mut sheet = Sheet {
            ratings: Arc::new(ratings.0.into_iter().collect()),
            dc: dc.unwrap_or(house!(self, dc)),
            max_hits: hits.unwrap_or(TABLES.foe_hits),
            horror,
            ..Sheet::default()
        };
        for Rating { name, .. } in TABLES.ratings.iter().filter(|_| !npc) {
            Arc::make_mut(&mut sheet.ratings).get_or_insert(name.clone(), || TABLES.least(name).into());
        }
        let spent = |stat: bool| -> i32 {
            let ratings = TABLES.ratings.iter().filter(|rating| rating.is_stat() == stat);
            ratings.map(|rating| sheet.full(&rating.name) - TABLES.least(&rating.name)).sum()
        };
        let left =
            [house!(self, stat_points).get() - spent(true), house!(self, skill_points).get() - spent(false)];
        if !npc {
            [sheet.stat_points, sheet.skill_points] = left.map(Figure::new);
            play.measure("stat points left", left[0]);
            play.measure("skill points left", left[1]);
        }
        let added = add_characters(self, add, play, |_| Ok(sheet.clone()))?;
        if let Some(who) = added.first().filter(|_| !npc) {
            self.warn_of_budgets(who, &sheet, left, play);
        }
        Ok(())
    }

    /// The budgets are house values, so they only warn.
    fn warn_of_budgets(&self, who: &Who, sheet: &Sheet, left: [i32; 2], play: &mut Play<'_>) {
        let units = [("stat point", "stat points"), ("skill point", "skill points")];
        for ((one, many), left) in units.into_iter().zip(left) {
            let points = count(left.abs(), one, many);
            match left {
                ..0 => tell!(play, who, Bookkeeping, Warn, "is {points} over budget", points),
                0 => {}
                1.. => tell!(play, who, Bookkeeping, Faint, "has {points} to spend", points),
            }
        }
        let cap = house!(self, starting_cap);
        let above = sheet.ratings.iter().filter(|(_, points)| points.get() > cap.get());
        let high = above.map(|(name, _)| name).collect_vec();
        if !high.is_empty() {
            tell!(play, who, Bookkeeping, Warn, "starts above {cap} in {high}", cap, high = all_of(high));
        }
    }

    /// Spends creation points, one for each rating named.
    pub(super) fn build(&mut self, Build { name: who, rating: all }: &Build, play: &mut Play<'_>) -> Done {
        let (cap, sheet) = (house!(self, starting_cap), self.roster.sheet_mut(who.id)?);
        for rating in all {
            let (name, kind) = (&rating.name, if rating.is_stat() { "stat" } else { "skill" });
            let new = next_point(sheet, who, name)?;
            rule!(
                play,
                sheet.points_for(rating).get() > 0,
                "{who} has no {kind} points left. `buy` costs XP."
            );
            rule!(play, new <= cap.get(), "Nothing starts above {cap}. `buy` the next Point with XP.");
            *(if rating.is_stat() { &mut sheet.stat_points } else { &mut sheet.skill_points }) -= 1;
            sheet.rate(name, new.into());
            let left = sheet.points_for(rating);
            tell!(
                play,
                who,
                Bookkeeping,
                Good,
                "{name} {before} → {after}, {left} left for {kind}s",
                name,
                before = new - 1,
                after = new,
                left,
                kind
            );
        }
        Ok(())
    }

    pub(super) fn award(&mut self, AwardXp { name: named, xp }: &AwardXp, play: &mut Play<'_>) -> Done {
        let usual = self.roster.iter().filter(|one| is_scrapping(one));
        let earners = Roster::named_or(named, usual, "Nobody is here to earn XP. Add a character first.")?;
        let xp = xp.roll("XP", &earners, play)?;
        if xp == 0 {
            return Ok(());
        }
        for who in &earners {
            let sheet = self.roster.sheet_mut(who.id)?;
            let before = sheet.xp;
            sheet.xp += xp;
            let after = sheet.xp;
            tell!(play, who, Result(Milestone), Good, "earns {xp} XP: {before} → {after}", xp, before, after);
        }
        Ok(())
    }

    /// What each point of the new rating costs.
    pub(super) fn rate(&self, rating: &Rating) -> i32 {
        if rating.is_stat() { house!(self, stat_price) } else { house!(self, skill_price) }.get()
    }

    pub(super) fn buy(&mut self, Buy { name: who, rating }: &Buy, play: &mut Play<'_>) -> Done {
        self.check_able(who, play)?;
        let (name, rate) = (&rating.name, self.rate(rating));
        let sheet = self.roster.sheet_mut(who.id)?;
        let (new, before) = (next_point(sheet, who, name)?, sheet.xp);
        let price = rate * new;
        rule!(play, before.get() >= price, "{name} {new} costs {price} XP, and {who} has {before}.");
        sheet.xp -= price;
        sheet.rate(name, new.into());
        tell!(
            play,
            who,
            Result(Milestone),
            Good,
            "buys a Point: {name} {old} → {new}",
            name,
            old = new - 1,
            new
        );
        let after = sheet.xp;
        tell!(
            play,
            who,
            Bookkeeping,
            Faint,
            "pays {rate} × {new} XP: {before} → {after}",
            rate,
            new,
            before,
            after
        );
        Ok(())
    }
}

fn next_point(sheet: &Sheet, who: &Who, name: &Name) -> Done<i32> {
    match sheet.full(name) {
        full if full < Points::MAX.get() => Ok(full + 1),
        full => refuse!("{who}'s {name} is {full}, and no rating goes higher."),
    }
}
