//! Hits, the stats that pay for them, death and mending.

use super::Embers;
use super::camp::Hours;
use super::commands::{Damage, Heal, Hurt, Rest};
use super::scrapper::{Physical, is_alive, is_scrapping};
use super::tables::{TABLES, house};
use crate::engine::text::either;
use crate::engine::{Bounded, Done, Play, Roster, Who, count, figures, refuse, rule, tell};

pub type Amount = Bounded<1, 99>;

impl Embers {
    pub(super) fn damage(&mut self, Damage { name: all, amount }: &Damage, play: &mut Play<'_>) -> Done {
        let amount = amount.roll("damage", all, play)?;
        for who in all {
            self.check_alive(who)?;
            if amount == 0 {
                continue;
            }
            if who.npc { self.harm_foe(who, amount, play) } else { self.owe(who, amount, play) }?;
        }
        Ok(())
    }

    fn check_alive(&self, who: &Who) -> Done {
        if !is_alive(self.roster.get(who.id)?) {
            refuse!("{who} is dead. Setting their status to up brings them back.");
        }
        Ok(())
    }

    /// Hits wait until the player picks a stat, which also leaves time for luck.
    pub(super) fn owe(&mut self, who: &Who, taken: i32, play: &mut Play<'_>) -> Done {
        if taken > 0 {
            self.roster.sheet_mut(who.id)?.owed += taken;
            tell!(play, who, Result, Bad, "takes {hits}", hits = count(taken, "hit", "hits"));
        }
        Ok(())
    }

    /// Pays for one hit: one that is owed, or else a new one.
    pub(super) fn hurt(&mut self, &Hurt { name: ref who, stat }: &Hurt, play: &mut Play<'_>) -> Done {
        self.check_alive(who)?;
        if who.npc {
            return self.harm_foe(who, 1, play);
        }
        let sheet = self.roster.sheet_mut(who.id)?;
        let before = sheet.left(stat);
        rule!(
            play,
            before > 1 || sheet.safe_stats().next().is_none(),
            "That would kill {who}, who can still pay with {}.",
            either(sheet.safe_stats())
        );
        let blow = sheet.latest.0.as_mut().and_then(|attempt| attempt.stake.blow_mut());
        if let (1.., Some(blow)) = (sheet.owed.get(), blow) {
            blow.pay(stat);
        }
        sheet.owed -= 1;
        sheet.wounds.push(stat);
        tell!(play, who, Result, Bad, "is wounded");
        figures!(play, who, "{stat} {before} → {after}", stat, before, after = before - 1);
        if before == 1 {
            tell!(play, who, Result(Milestone), Bad, "dies");
        } else if sheet.safe_stats().next().is_none() {
            tell!(play, who, Result, Warn, "will not survive another hit");
        }
        Ok(())
    }

    /// Takes back one hit, with the wound if a stat has paid for it.
    pub(super) fn spare(&mut self, who: &Who, paid: Option<Physical>, play: &mut Play<'_>) -> Done {
        tell!(play, who, Result, Good, "is spared a hit");
        let sheet = self.roster.sheet_mut(who.id)?;
        let Some(stat) = paid else {
            sheet.owed -= 1;
            return Ok(());
        };
        let fatal = sheet.fatal_stat();
        self.mend(who, 1, Some(stat), play)?;
        let Some(fatal) = fatal else { return Ok(()) };
        // A later hit killed only for want of a choice, and now there is one.
        if self.roster.sheet(who.id)?.fatal_stat().is_some() {
            self.mend(who, 1, Some(fatal), play)?;
            self.owe(who, 1, play)?;
        }
        tell!(play, who, Result(Milestone), Good, "is not dead after all");
        Ok(())
    }

    /// Gives points back to one stat, or else each to the lowest that is wounded. Says how many.
    pub(super) fn mend(
        &mut self,
        who: &Who,
        points: i32,
        only: Option<Physical>,
        play: &mut Play<'_>,
    ) -> Done<i32> {
        let sheet = self.roster.sheet_mut(who.id)?;
        for mended in 0..points {
            let open = sheet.wounds.iter().copied().enumerate().rev();
            let open = open.filter(|(_, stat)| only.is_none_or(|only| only == *stat));
            let Some((index, stat)) = open.min_by_key(|(_, stat)| sheet.left(*stat)) else {
                return Ok(mended);
            };
            let before = sheet.left(stat);
            sheet.wounds.remove(index);
            tell!(play, who, Result, Good, "recovers");
            figures!(play, who, "{stat} {before} → {after}", stat, before, after = sheet.left(stat));
        }
        Ok(points)
    }

    /// Mends a scrapper or a foe, and refuses if there is nothing to mend.
    pub(super) fn treat(
        &mut self,
        who: &Who,
        points: i32,
        only: Option<Physical>,
        play: &mut Play<'_>,
    ) -> Done {
        self.check_alive(who)?;
        let sheet = self.roster.sheet(who.id)?;
        if who.npc && sheet.harm.get() > 0 {
            return self.harm_foe(who, -points.min(sheet.harm.get()), play);
        }
        match (self.mend(who, points, only, play)?, only) {
            (0, Some(stat)) => refuse!("{who}'s {stat} is not wounded."),
            (0, None) => refuse!("{who} has no wound to mend."),
            _ => Ok(()),
        }
    }

    pub(super) fn heal(&mut self, Heal { name: all, amount, stat }: &Heal, play: &mut Play<'_>) -> Done {
        match amount.roll("healing", all, play)? {
            0 => Ok(()),
            amount => all.iter().try_for_each(|who| self.treat(who, amount, *stat, play)),
        }
    }

    pub(super) fn rest(&mut self, rest: &Rest, play: &mut Play<'_>) -> Done {
        let usual = self.roster.iter().filter(|one| is_scrapping(one));
        let resting = Roster::named_or(&rest.name, usual, "Nobody is here to rest. Add a character first.")?;
        if let Some(peril) = self.peril().filter(|_| !rest.sheltered) {
            play.breach(format!("No rest is safe while {peril}, unless it is `sheltered`."))?;
        }
        resting.iter().try_for_each(|who| self.rest_one(who, rest.stat, play))?;
        self.linger(TABLES.time.rest.get(), rest.sheltered, play)
    }

    fn rest_one(&mut self, who: &Who, first: Option<Physical>, play: &mut Play<'_>) -> Done {
        self.check_alive(who)?;
        self.check_able(who, play)?;
        let is_fed = match self.keeps_time() {
            true => {
                tell!(play, who, Action, Plain, "rests");
                let is_fed = self.refuge().is_some() || self.eat(who, play)?;
                if !is_fed {
                    tell!(play, who, Result, Warn, "has nothing to eat, and does not mend");
                }
                is_fed
            }
            false => self.eat_at_a_rest(who, play)? || !self.house.hunger,
        };
        if is_fed {
            let points = house!(self, rest_points).get();
            let mended = self.mend(who, points, first, play)?;
            self.mend(who, points - mended, None, play)?;
        }
        Ok(())
    }

    /// Where no time is kept, each eats only their own. Says whether they had any.
    fn eat_at_a_rest(&mut self, who: &Who, play: &mut Play<'_>) -> Done<bool> {
        let pack = &mut self.roster.sheet_mut(who.id)?.pack;
        let (ration, before) = (&TABLES.ration, pack.count(&TABLES.ration));
        pack.take(ration, 1);
        let after = pack.count(ration);
        match before {
            0 => tell!(play, who, Action, Warn, "rests hungry"),
            _ => tell!(
                play,
                who,
                Action,
                Plain,
                "rests, and eats a {ration}: {before} → {after}",
                ration,
                before,
                after
            ),
        }
        if before > 0 {
            self.roster.sheet_mut(who.id)?.unfed = Hours::MIN;
        }
        Ok(before > 0)
    }
}
