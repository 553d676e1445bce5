//! Damage, bleeding, death, and getting over them.

use std::fmt::Display;

use super::Orcs;
use super::checks::{Attempt, Days};
use super::commands::{Aid, Rest, Survive, Wake};
use super::orc::Attribute;
use super::run::check_leisure;
use super::tables::TABLES;
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::{
    Character, Done, Name, Phrase, Play, Roster, Who, figures, phrase, private, refuse, rule, tell,
};

pub const HOURS_A_DAY: i32 = 24;

/// ": 4 → 3", which the players do not read of a foe.
pub fn change(of: &Who, before: i32, after: i32) -> Phrase {
    private(of, phrase!(": {before} → {after}", before, after))
}

impl Orcs {
    /// Takes HP, and says whether that felled them.
    pub(super) fn wound(
        &mut self,
        who: &Who,
        amount: i32,
        cause: impl Display,
        play: &mut Play<'_>,
    ) -> Done<bool> {
        let hp = self.roster.counters(who.id)?.hp;
        let before = *hp;
        *hp -= amount;
        tell!(play, who, Result, Bad, "takes {damage} {cause}", damage = amount, cause);
        figures!(play, who, "HP {before} → {after}", before, after = hp);
        if before.get() == 0 || hp.get() > 0 {
            return Ok(false);
        }
        let character = self.roster.get_mut(who.id)?;
        (character.sheet.bleeding, character.sheet.spent) = Default::default();
        match character.status() {
            Status::Dying => tell!(
                play,
                who,
                Result(Milestone),
                Bad,
                "falls, and must check Spirit vs {rating}",
                rating = character.sheet.spirit_rating().total()
            ),
            _ => tell!(play, who, Result(Milestone), Accent, "is killed"),
        }
        Ok(true)
    }

    /// Magic, less any ward. Gives the damage dealt, and whether it felled them.
    pub(super) fn burn(&mut self, who: &Who, fire: i32, play: &mut Play<'_>) -> Done<(i32, bool)> {
        let (ward, trinket) = self.roster.sheet(who.id)?.ward();
        let damage = (fire - ward).max(0);
        if let Some(trinket) = trinket.filter(|_| damage < fire) {
            tell!(
                play,
                who,
                Result,
                Plain,
                "is warded by {trinket}{change}",
                trinket,
                change = change(who, fire, damage)
            );
        }
        Ok((damage, damage > 0 && self.wound(who, damage, "from magic", play)?))
    }

    pub(super) fn mend(&mut self, who: &Who, amount: i32, play: &mut Play<'_>) -> Done {
        let character = self.roster.get_mut(who.id)?;
        rule!(play, character.status() != Status::Dead, "{who} is dead, and past healing.");
        let (before, most) = (character.sheet.hp.get(), character.max_hp());
        let after = most.min(before.saturating_add(amount));
        character.sheet.hp = after.into();
        let up = if before == 0 && after > 0 { ", and is up" } else { "" };
        tell!(play, who, Result, Good, "heals {healed}{up}", healed = after - before, up);
        figures!(play, who, "HP {before} → {after}", before, after);
        Ok(())
    }

    pub(super) fn start_bleeding(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let orc = self.roster.counters(who.id)?;
        if orc.hp.get() > 0 && !std::mem::replace(orc.bleeding, true) {
            tell!(play, who, Result, Warn, "starts bleeding");
        }
        Ok(())
    }

    /// As a turn starts: the point is lost first, and whoever outlives it checks Brawn.
    pub(super) fn bleed(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        if !self.roster.sheet(who.id)?.bleeding || self.wound(who, 1, "from bleeding", play)? {
            return Ok(());
        }
        let attempt =
            Attempt::new(Attribute::Brawn, TABLES.bleeding_rating, "bleeding", [&"it stops", &"bleeds on"]);
        let stops = self.passes(who, &attempt, play)?;
        self.roster.counters(who.id).map(|orc| *orc.bleeding = !stops)
    }

    /// By the book, bleeding goes on as time passes, until it stops or its victim falls.
    pub(super) fn bleed_unattended(&mut self, play: &mut Play<'_>) -> Done {
        let bleeding =
            self.roster.iter().filter(|one| self.book && one.sheet.bleeding && !self.is_fighting(one.id));
        for who in bleeding.map(Character::who).collect::<Vec<_>>() {
            while self.roster.sheet(who.id).is_ok_and(|orc| orc.bleeding && orc.hp.get() > 0) {
                self.bleed(&who, play)?;
            }
        }
        Ok(())
    }

    /// Survivors whose hours have run out wake by themselves.
    pub(super) fn sleep_it_off(&mut self, hours: i32, play: &mut Play<'_>) -> Done {
        let out =
            self.roster.iter().filter(|one| one.status() == Status::Down && one.sheet.hours_out.get() > 0);
        for who in out.map(Character::who).collect::<Vec<_>>() {
            let left = &mut self.roster.sheet_mut(who.id)?.hours_out;
            *left -= hours;
            if left.get() == 0 {
                self.revive(&who, None, play)?;
            }
        }
        Ok(())
    }

    pub(super) fn aid(&mut self, Aid { name: patient, by }: &Aid, play: &mut Play<'_>) -> Done {
        if !self.roster.sheet(patient.id)?.bleeding {
            refuse!("{patient} is not bleeding, which is all that medical help stops. `heal` gives HP.");
        }
        let by = by.as_ref().or(self.fight().is_none().then_some(patient));
        let medic = fight::actor(self, by, None, play)?;
        self.take_action(&medic, "Medical help", play)?;
        let attempt =
            Attempt::new(Attribute::Craft, TABLES.aid_rating, "medical help", [&"success", &"failure"]);
        if self.succeeds(&medic, &attempt, play)? {
            self.roster.sheet_mut(patient.id)?.bleeding = false;
            tell!(play, patient, Result, Good, "is bandaged, and stops bleeding");
        } else {
            tell!(play, patient, Result, Warn, "is still bleeding");
        }
        Ok(())
    }

    pub(super) fn survive(&mut self, Survive { name: who }: &Survive, play: &mut Play<'_>) -> Done {
        let character = self.roster.get(who.id)?;
        match character.status() {
            Status::Dying => {}
            Status::Up => refuse!("{who} is up. The Spirit check comes at 0 HP."),
            Status::Dead if who.npc => {
                rule!(play, false, "Only players' orcs check Spirit: {who} died at 0 HP.")
            }
            status => rule!(play, false, "{who} has had the Spirit check, and is {status}."),
        }
        let rating = character.sheet.spirit_rating().total();
        let attempt = Attempt::new(Attribute::Spirit, rating, "survival", [&"lives", &"dies"]);
        let lives = self.succeeds(who, &attempt, play)?;
        let orc = self.roster.sheet_mut(who.id)?;
        orc.spirit_checks += 1;
        orc.fate = Some(if lives { Status::Down } else { Status::Dead });
        match lives {
            true => tell!(
                play,
                who,
                Result(Milestone),
                Warn,
                "is out cold; next time it is vs {rating}",
                rating = orc.spirit_rating().total()
            ),
            false => tell!(play, who, Result(Milestone), Accent, "is ash, for another to be named by"),
        }
        if lives && self.book {
            let hours = play.roll(who, "hours out cold", &TABLES.hours_out)?;
            self.roster.sheet_mut(who.id)?.hours_out = hours.total().into();
            tell!(play, who, Result, Plain, "will wake in {hours} hours", hours);
        }
        Ok(())
    }

    pub(super) fn wake(&mut self, Wake { name: who, scar }: &Wake, play: &mut Play<'_>) -> Done {
        match self.roster.get(who.id)?.status() {
            Status::Down => {}
            Status::Up => refuse!("{who} is up already."),
            Status::Dying => rule!(play, false, "{who} must pass the Spirit check first: `survive`."),
            Status::Dead => rule!(play, false, "{who} is dead, and will not wake."),
        }
        let hours = self.roster.sheet(who.id)?.hours_out.get();
        rule!(
            play,
            hours == 0 || self.fight().is_none(),
            "{who} is out for {hours} hours, and a fight is on."
        );
        self.revive(who, scar.clone(), play)?;
        if hours >= HOURS_A_DAY {
            self.pass_days(Days::new(hours / HOURS_A_DAY), play)?;
        }
        self.sleep_it_off(hours % HOURS_A_DAY, play)
    }

    pub(super) fn revive(&mut self, who: &Who, scar: Option<Name>, play: &mut Play<'_>) -> Done {
        let orc = self.roster.sheet_mut(who.id)?;
        let maimings = TABLES.maimings.iter().map(|(scar, _)| scar);
        let mut fresh: Vec<&Name> =
            if self.book { maimings.collect() } else { TABLES.scars.iter().collect() };
        fresh.retain(|scar| !orc.scars.contains(scar));
        let scar = match scar {
            None if !fresh.is_empty() => Some(Name::clone(play.draw("a scar", &fresh)?)),
            typed => typed,
        };
        orc.hp = TABLES.waking_hp.into();
        tell!(play, who, Result, Good, "wakes");
        figures!(play, who, "HP 0 → {after}", after = orc.hp);
        scar.map_or(Ok(()), |scar| self.scar(who, scar, play))
    }

    pub(super) fn rest(&mut self, rest: &Rest, play: &mut Play<'_>) -> Done {
        check_leisure(play)?;
        let usual = self.roster.party().filter(|one| one.status() != Status::Dead);
        let resting = Roster::named_or(&rest.name, usual, "There is nobody in the party to rest.")?;
        for who in &resting {
            match self.roster.get(who.id)?.status() {
                Status::Up => {}
                Status::Down => self.revive(who, None, play)?,
                Status::Dying => rule!(play, false, "{who} must pass the Spirit check first: `survive`."),
                Status::Dead => rule!(play, false, "{who} is dead, and past resting."),
            }
            let character = self.roster.get_mut(who.id)?;
            let (before, most) = (character.sheet.hp, character.max_hp());
            let orc = &mut character.sheet;
            let buffed = std::mem::take(&mut orc.buffs).values().any(|buff| buff.get() != 0);
            (orc.hp, orc.bleeding) = (most.into(), false);
            tell!(
                play,
                who,
                Result,
                Good,
                "rests{buffs}",
                buffs = if buffed { ", and buffs end" } else { "" }
            );
            figures!(play, who, "HP {before} → {after}", before, after = most);
        }
        self.pass_days(Days::MIN, play)
    }
}
