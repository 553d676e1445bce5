//! Point-buy at creation, and buying Points with XP afterwards.

use itertools::Itertools;

use super::Embers;
use super::scrapper::{Points, Sheet};
use super::tables::{Figure, Rating, TABLES, house};
use crate::engine::add::add_characters;
use crate::engine::text::{all_of, counted};
use crate::engine::{Args, Bounded, Done, Name, Play, Who, refuse, rule, tell};

pub type Xp = Bounded<0, 9999>;
pub type Award = Bounded<1, 999>;
pub type Stat = Bounded<1, 5>;

fn kind(stat: bool) -> &'static str {
    if stat { "stat" } else { "skill" }
}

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
    pub(super) fn add(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let mut sheet = Sheet {
            dc: args.get("dc")?.unwrap_or(house!(self, dc)),
            max_hits: args.get("hits")?.unwrap_or(TABLES.foe_hits),
            horror: args.has("horror"),
            ..Sheet::default()
        };
        let npc = args.has("npc");
        if let Some(key) = ["dc", "hits", "horror"].into_iter().find(|key| args.has(key) && !npc) {
            refuse!("{key} is only for a foe. Add `npc` to make one.");
        }
        for rating in &TABLES.ratings {
            let key = rating.name.as_str();
            let given = match rating.is_stat() {
                true => args.get::<Stat>(key)?.map(|stat| Points::new(stat.get())),
                false => args.get(key)?,
            };
            let points = given.or((!npc).then(|| TABLES.least(&rating.name).into()));
            sheet.ratings.extend(points.map(|points| (rating.name.clone(), points)));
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
        let added = add_characters(self, &args.need("name")?, args, play, |_| Ok(sheet.clone()))?;
        if let Some(who) = added.first().filter(|_| !npc) {
            self.audit(who, &sheet, left, play);
        }
        Ok(())
    }

    /// The budgets are house values, so they only warn.
    fn audit(&self, who: &Who, sheet: &Sheet, left: [i32; 2], play: &mut Play<'_>) {
        for (kind, left) in [true, false].map(kind).into_iter().zip(left) {
            let points = counted(left.abs(), &format!("{kind} point"), &format!("{kind} points"));
            match left {
                ..0 => tell!(play, who, Warn, "is {points} over budget"),
                0 => {}
                1.. => tell!(play, who, Faint, "has {points} to spend"),
            }
        }
        let cap = house!(self, starting_cap);
        let high = sheet.ratings.iter().filter(|(_, points)| points.get() > cap.get()).collect_vec();
        if !high.is_empty() {
            tell!(play, who, Warn, "starts above {cap} in {}", all_of(high.iter().map(|(name, _)| name)));
        }
    }

    /// Spends creation points, one for each rating named.
    pub(super) fn build(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (who, cap) = (args.who("name", &self.roster)?, house!(self, starting_cap));
        for typed in args.all("rating") {
            let (rating, sheet) = (TABLES.rating(typed)?, self.roster.sheet_mut(who.id)?);
            let (new, kind) = (next_point(sheet, &who, &rating.name)?, kind(rating.is_stat()));
            rule!(
                play,
                sheet.points_for(rating).get() > 0,
                "{who} has no {kind} points left. `buy` costs XP."
            );
            rule!(play, new <= cap.get(), "Nothing starts above {cap}. `buy` the next Point with XP.");
            *(if rating.is_stat() { &mut sheet.stat_points } else { &mut sheet.skill_points }) -= 1;
            sheet.ratings.insert(rating.name.clone(), new.into());
            let left = sheet.points_for(rating);
            tell!(play, &who, Good, "{} {} → {new}, {left} left for {kind}s", rating.name, new - 1);
        }
        Ok(())
    }

    pub(super) fn award(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let xp = args.need::<Award>("xp")?;
        let usual = self.waiting().sorted_by_key(|one| one.id);
        let earners = args.everyone_or(
            "name",
            &self.roster,
            usual,
            "Nobody is here to earn XP. Add a character first.",
        )?;
        for who in earners {
            let sheet = self.roster.sheet_mut(who.id)?;
            let before = sheet.xp;
            sheet.xp += xp.get();
            tell!(play, &who, Good, "earns {xp} XP: {before} → {}", sheet.xp);
        }
        Ok(())
    }

    /// What each point of the new rating costs.
    pub(super) fn rate(&self, rating: &Rating) -> i32 {
        if rating.is_stat() { house!(self, stat_price) } else { house!(self, skill_price) }.get()
    }

    pub(super) fn buy(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (who, rating) = (args.who("name", &self.roster)?, TABLES.rating(args.word("rating")?)?);
        self.check_able(&who, play)?;
        let (name, rate) = (&rating.name, self.rate(rating));
        let sheet = self.roster.sheet_mut(who.id)?;
        let (new, before) = (next_point(sheet, &who, name)?, sheet.xp);
        let price = rate * new;
        rule!(play, before.get() >= price, "{name} {new} costs {price} XP, and {who} has {before}.");
        sheet.xp -= price;
        sheet.ratings.insert(name.clone(), new.into());
        tell!(play, &who, Good, "buys a Point: {name} {} → {new}", new - 1);
        tell!(play, &who, Faint, "pays {rate} × {new} XP: {before} → {}", sheet.xp);
        Ok(())
    }
}

fn next_point(sheet: &Sheet, who: &Who, name: &Name) -> Done<i32> {
    match sheet.full(name) {
        full if full < Points::MAX.get() => Ok(full + 1),
        full => refuse!("{who}'s {name} is {full}, and no rating goes higher."),
    }
}
