//! Damage, bleeding, death, and getting over them.

use std::fmt::Display;

use super::Orcs;
use super::checks::{Check, Days};
use super::orc::Attribute;
use super::tables::TABLES;
use crate::engine::fight::{Fighting, Status};
use crate::engine::{Args, Done, Name, Play, Who, refuse, rule, tell};

impl Orcs {
    /// Takes HP, and says whether that felled them.
    pub(super) fn wound(
        &mut self,
        who: &Who,
        amount: i32,
        cause: impl Display,
        play: &mut Play<'_>,
    ) -> Done<bool> {
        let character = self.roster.get_mut(who.id)?;
        let orc = &mut character.sheet;
        let before = orc.hp;
        orc.hp -= amount;
        tell!(play, who, Bad, "takes {amount} {cause}");
        play.figures(who, format_args!("HP {before} → {}", orc.hp));
        if before.get() == 0 || orc.hp.get() > 0 {
            return Ok(false);
        }
        (orc.bleeding, orc.spent) = Default::default();
        match character.status() {
            Status::Dying => tell!(
                play,
                who,
                Bad,
                "falls, and must check Spirit vs {}",
                character.sheet.spirit_rating().total()
            ),
            _ => tell!(play, who, Accent, "is killed"),
        }
        Ok(true)
    }

    /// Magic, less any ward. Gives the damage dealt, and whether it felled them.
    pub(super) fn burn(&mut self, who: &Who, fire: i32, play: &mut Play<'_>) -> Done<(i32, bool)> {
        let (ward, trinket) = self.roster.sheet(who.id)?.charm(|trinket| trinket.ward.get());
        let damage = (fire - ward).max(0);
        if damage < fire {
            tell!(play, who, Plain, "is warded by {trinket}: {fire} → {damage}");
        }
        Ok((damage, damage > 0 && self.wound(who, damage, "from magic", play)?))
    }

    pub(super) fn mend(&mut self, who: &Who, amount: i32, play: &mut Play<'_>) -> Done {
        let character = self.roster.get_mut(who.id)?;
        rule!(play, character.status() != Status::Dead, "{who} is dead, and past healing.");
        let (before, most) = (character.sheet.hp.get(), character.max_hp().total());
        let after = most.min(before.saturating_add(amount));
        character.sheet.hp = after.into();
        tell!(
            play,
            who,
            Good,
            "heals {}{}",
            after - before,
            if before == 0 && after > 0 { ", and is up" } else { "" }
        );
        play.figures(who, format_args!("HP {before} → {after}"));
        Ok(())
    }

    pub(super) fn start_bleeding(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let orc = self.roster.sheet_mut(who.id)?;
        if orc.hp.get() > 0 && !std::mem::replace(&mut orc.bleeding, true) {
            tell!(play, who, Warn, "starts bleeding");
        }
        Ok(())
    }

    /// As a turn starts: the point is lost first, and whoever outlives it checks Brawn.
    pub(super) fn bleed(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        if !self.roster.sheet(who.id)?.bleeding || self.wound(who, 1, "from bleeding", play)? {
            return Ok(());
        }
        let (rating, results) = (TABLES.bleeding_rating, ["it stops", "bleeds on"]);
        let stops = self.passes(
            who,
            &Check { attribute: Attribute::Brawn, rating, purpose: "bleeding", results },
            play,
        )?;
        self.roster.sheet_mut(who.id).map(|orc| orc.bleeding = !stops)
    }

    pub(super) fn aid(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let patient = args.who("name", &self.roster)?;
        if !self.roster.sheet(patient.id)?.bleeding {
            refuse!("{patient} is not bleeding, which is all that medical help stops. `heal` gives HP.");
        }
        let medic = self.actor_or(self.fight().is_none().then(|| patient.clone()), args, play)?;
        self.take_action(&medic, "Medical help", play)?;
        let (rating, results) = (TABLES.aid_rating, ["success", "failure"]);
        if self.attempt(
            &medic,
            &Check { attribute: Attribute::Craft, rating, purpose: "medical help", results },
            play,
        )? {
            self.roster.sheet_mut(patient.id)?.bleeding = false;
            tell!(play, &patient, Good, "is bandaged, and stops bleeding");
        } else {
            tell!(play, &patient, Warn, "is still bleeding");
        }
        Ok(())
    }

    pub(super) fn survive(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let who = args.who("name", &self.roster)?;
        let character = self.roster.get(who.id)?;
        match character.status() {
            Status::Dying => {}
            Status::Up => refuse!("{who} is up. The Spirit check comes at 0 HP."),
            Status::Dead if who.npc => {
                rule!(play, false, "Only players' orcs check Spirit: {who} died at 0 HP.")
            }
            status => rule!(play, false, "{who} has had the Spirit check, and is {status}."),
        }
        let (rating, results) = (character.sheet.spirit_rating().total(), ["lives", "dies"]);
        let lives = self.attempt(
            &who,
            &Check { attribute: Attribute::Spirit, rating, purpose: "survival", results },
            play,
        )?;
        let orc = self.roster.sheet_mut(who.id)?;
        orc.spirit_checks += 1;
        orc.fate = Some(if lives { Status::Down } else { Status::Dead });
        match lives {
            true => {
                tell!(play, &who, Warn, "is out cold; next time it is vs {}", orc.spirit_rating().total())
            }
            false => tell!(play, &who, Accent, "is ash, for another to be named by"),
        }
        Ok(())
    }

    pub(super) fn wake_as_typed(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let who = args.who("name", &self.roster)?;
        match self.roster.get(who.id)?.status() {
            Status::Down => {}
            Status::Up => refuse!("{who} is up already."),
            Status::Dying => rule!(play, false, "{who} must pass the Spirit check first: `survive`."),
            Status::Dead => rule!(play, false, "{who} is dead, and will not wake."),
        }
        self.wake(&who, args.get("scar")?, play)
    }

    fn wake(&mut self, who: &Who, scar: Option<Name>, play: &mut Play<'_>) -> Done {
        let orc = self.roster.sheet_mut(who.id)?;
        let fresh: Vec<&Name> = TABLES.scars.iter().filter(|scar| !orc.scars.contains(scar)).collect();
        let scar = match scar {
            None if !fresh.is_empty() => Some(Name::clone(play.draw("a scar", &fresh)?)),
            typed => typed,
        };
        orc.hp = TABLES.waking_hp.into();
        tell!(play, who, Good, "wakes");
        play.figures(who, format_args!("HP 0 → {}", orc.hp));
        if let Some(scar) = scar {
            tell!(play, who, Story, "bears a new scar: {scar}");
            orc.scars.push(scar);
        }
        Ok(())
    }

    pub(super) fn rest(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let usual = self.roster.party().filter(|one| one.status() != Status::Dead);
        let resting =
            args.everyone_or("name", &self.roster, usual, "There is nobody in the party to rest.")?;
        for who in &resting {
            match self.roster.get(who.id)?.status() {
                Status::Up => {}
                Status::Down => self.wake(who, None, play)?,
                Status::Dying => rule!(play, false, "{who} must pass the Spirit check first: `survive`."),
                Status::Dead => rule!(play, false, "{who} is dead, and past resting."),
            }
            let character = self.roster.get_mut(who.id)?;
            let (before, most) = (character.sheet.hp, character.max_hp().total());
            let orc = &mut character.sheet;
            let buffed = std::mem::take(&mut orc.buffs).values().any(|buff| buff.get() != 0);
            (orc.hp, orc.bleeding) = (most.into(), false);
            tell!(play, who, Good, "rests{}", if buffed { ", and buffs end" } else { "" });
            play.figures(who, format_args!("HP {before} → {most}"));
        }
        self.pass_days(Days::MIN, play)
    }
}
