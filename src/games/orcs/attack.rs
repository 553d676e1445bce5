//! Blows, shots and fire, and clearing a jam.

use super::Orcs;
use super::checks::{Attempt, versus};
use super::commands::{Attack, Cast, Unjam};
use super::conditions::{BLINDED, BURNING, Barred};
use super::items::{Piece, Weapon};
use super::orc::{Attribute, Flame, Orc};
use super::tables::TABLES;
use super::wounds::change;
use crate::engine::fight::{self, Condition, Fighting, Status, Until};
use crate::engine::text::{find_named, fold, matching};
use crate::engine::{
    Carrying, Character, Done, Name, NoWords, Outcome, Phrase, Play, Sum, Tone, Verdict, Who, phrase,
    private, refuse, rule, tell,
};

const HIT: Outcome = Outcome::new("hit", Tone::Good);
const HARM: Outcome = Outcome::new("harm", Tone::Good);
const KILL: Outcome = Outcome::new("kill", Tone::Accent);
/// A player's orc at 0 HP still has a Spirit check.
const DROP: Outcome = Outcome::new("drop", Tone::Accent);

fn report_fall(target: &Who, fell: bool, play: &mut Play<'_>) {
    play.chance(if target.npc { KILL } else { DROP }, fell);
}

/// ", 7 rolled - 2 Prone = 5", where anything changed the figure.
fn changed(sum: &Sum) -> Option<Phrase> {
    (sum.terms() > 1).then(|| phrase!(", {sum} = {total}", sum, total = sum.total()))
}

impl Flame {
    /// Of a cast that would deal so much as plain fire.
    pub fn damage(self, full: i32) -> i32 {
        (full - i32::from(self != Self::Fire)).max(0)
    }
}

impl Orc {
    pub fn draws_blood(&self, weapon: Weapon) -> bool {
        weapon.bleeds || weapon.penetration.is_some() && self.charm(|trinket| trinket.shrapnel.into()).0 > 0
    }

    /// The weapon in hand that is fittest to attack with, of those that pass a test.
    pub fn best_weapon(&self, test: impl Fn(&Piece) -> bool) -> Option<(Piece, Weapon)> {
        let weapons = self.weapons().filter(|(piece, _)| test(piece));
        let best = weapons.min_by_key(|(piece, _)| (!self.may_strike(piece), self.jammed.contains(piece)));
        best.map(|(piece, weapon)| (piece.clone(), weapon))
    }
}

impl Orcs {
    fn attacker(&mut self, by: Option<&Who>, target: &Who, play: &mut Play<'_>) -> Done<Who> {
        let who = fight::actor(self, by, Some(target), play)?;
        if who == *target {
            refuse!("{who} is the attacker. Name another target, or another attacker with by=NAME.");
        }
        let status = self.roster.get(target.id)?.status();
        rule!(play, status == Status::Up, "{target} is {status} already. Choose someone who is standing.");
        Ok(who)
    }

    fn weapon_for(&mut self, who: &Who, typed: Option<&str>, play: &mut Play<'_>) -> Done<(Piece, Weapon)> {
        let (orc, (fists, unarmed)) = (self.roster.sheet(who.id)?, &TABLES.unarmed);
        let unarmed = || (Piece { name: fists.clone(), copy: 1.into() }, *unarmed);
        let Some(typed) = typed else { return Ok(orc.best_weapon(|_| true).unwrap_or_else(unarmed)) };
        if fists.is(typed) {
            return Ok(unarmed());
        }
        let (name, item) = match self.item(orc, typed) {
            Ok(found) => found,
            // "revolver 2"
            Err(why) => return orc.best_weapon(|piece| fold(&piece.to_string()) == fold(typed)).ok_or(why),
        };
        let Some(weapon) = item.weapon() else {
            refuse!("The {name} is no weapon. Attack with one, or with {fists}.");
        };
        if let Some(held) = orc.best_weapon(|piece| piece.name == name) {
            return Ok(held);
        }
        rule!(play, false, "{who} has no {name} in hand. `equip` it first.");
        Ok((self.take_in_hand(who, &name, &item, play)?, weapon))
    }

    pub(super) fn attack(&mut self, Attack { target, weapon, by }: &Attack, play: &mut Play<'_>) -> Done {
        let who = self.attacker(by.as_ref(), target, play)?;
        let (piece, weapon) = self.weapon_for(&who, weapon.as_deref(), play)?;
        let orc = self.roster.sheet(who.id)?;
        rule!(
            play,
            !self.is_fighting(who.id) || orc.may_strike(&piece),
            "{who} has acted: a turn is one action, or one attack with each of two weapons. `next` passes it."
        );
        rule!(play, !orc.jammed.contains(&piece), "{who}'s {piece} is jammed. `unjam` it first.");
        self.check_able(&who, Barred::Acting, play)?;
        if weapon.penetration.is_some() {
            self.check_able(&who, Barred::Shooting, play)?;
        }
        if weapon.hands.get() == 2 {
            self.check_able(&who, Barred::TwoHands, play)?;
        }
        self.check_powder(self.roster.get(who.id)?, &piece.name, play)?;
        self.spend(&who, |spent| {
            spent.action = true;
            spent.struck.push(piece.clone());
        })?;
        self.strike(&who, target, &piece, weapon, play)?;
        self.use_powder(who.npc, &piece.name, play);
        Ok(())
    }

    fn strike(
        &mut self,
        who: &Who,
        target: &Who,
        piece: &Piece,
        weapon: Weapon,
        play: &mut Play<'_>,
    ) -> Done {
        let orc = self.roster.sheet(who.id)?;
        let ranged = weapon.penetration.is_some();
        let bleeds = orc.draws_blood(weapon);
        let attacks = if ranged { "shoots" } else { "attacks" };
        tell!(play, who, Action, Strong, "{attacks} {target} with {piece}", attacks, target, piece);
        let hit = match orc.penetration(weapon) {
            Some(penetration) => self.shoot(who, target, penetration, play)?,
            None => self.swing(who, target, play)?,
        };
        play.chance(HIT, hit);
        let damage = if hit { weapon.damage.get() } else { 0 };
        let fell = hit && self.wound(target, damage, format_args!("from the {}", piece.name), play)?;
        report_fall(target, fell, play);
        play.measure("dmg", damage);
        if hit && bleeds {
            self.start_bleeding(target, play)?;
        }
        if !hit && weapon.wears {
            self.dent(target, play)?;
        }
        if weapon.jam.is_some() && (hit || ranged) {
            let jammed = self.roster.counters(who.id)?.jammed;
            jammed.extend((!jammed.contains(piece)).then(|| piece.clone()));
            tell!(play, who, Result, Warn, "jams the {piece}", piece);
        }
        Ok(())
    }

    fn swing(&self, who: &Who, target: &Who, play: &mut Play<'_>) -> Done<bool> {
        let brawn = self.throw(who, Attribute::Brawn, "the attack", play)?;
        let rating = self.armor_rating(target, play)?;
        let one = self.roster.get(who.id)?;
        let defender = self.roster.sheet(target.id)?;
        let blow = one.blow::<NoWords>(brawn.total(), defender);
        let hit = blow.total() > rating;
        let (verdict, result) = (Verdict::of(hit), if hit { "hit" } else { "miss" });
        tell!(
            play,
            who,
            Roll,
            verdict.tone(),
            "{brawn}{changed}{vs}: {result}",
            brawn = brawn.in_words(),
            changed = changed(&one.blow(brawn.total(), defender)),
            vs = versus(rating, Some(target)),
            result
        );
        play.latest(blow.total(), verdict);
        Ok(hit)
    }

    fn shoot(&self, who: &Who, target: &Who, penetration: i32, play: &mut Play<'_>) -> Done<bool> {
        let rating = self.roster.sheet(target.id)?.aim_rating();
        let aim = Attempt::new(Attribute::Senses, rating, "aim", [&"on target", &"wide"]);
        if !self.passes(who, &Attempt { defender: Some(target), ..aim }, play)? {
            return Ok(false);
        }
        let rating = self.armor_rating(target, play)?;
        let hit = penetration > rating;
        let (verdict, result) = (Verdict::of(hit), if hit { "hit" } else { "bounces off" });
        tell!(
            play,
            who,
            Roll,
            verdict.tone(),
            "has penetration{own}{vs}: {result}",
            own = private(who, phrase!(" {penetration}", penetration)),
            vs = versus(rating, Some(target)),
            result
        );
        play.common.outcome = Some(verdict);
        Ok(hit)
    }

    /// Flat armour and a fresh Agility check, for each attack.
    fn armor_rating(&self, who: &Who, play: &mut Play<'_>) -> Done<i32> {
        let flat = self.roster.sheet(who.id)?.flat_armor();
        let agility = self.throw(who, Attribute::Agility, "defence", play)?;
        let rating = flat + agility.total();
        let one = self.roster.get(who.id)?;
        tell!(
            play,
            who,
            Roll,
            Plain,
            "{agility}{armor}",
            agility = agility.in_words(),
            armor = private(
                who,
                phrase!(
                    " + {armor} armour = {rating}{changed}",
                    armor = flat,
                    rating,
                    changed = changed(&one.defence(rating))
                )
            )
        );
        Ok(one.defence::<NoWords>(rating).total())
    }

    pub(super) fn dent(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        if self.roster.sheet(who.id)?.protection().next().is_none() {
            return Ok(());
        }
        let orc = self.roster.sheet_mut(who.id)?;
        let lost = orc.wear_down(TABLES.wear_for_a_miss);
        if lost > 0 {
            tell!(
                play,
                who,
                Result,
                Warn,
                "has armour worn down{change}",
                change = change(who, orc.flat_armor() + lost, orc.flat_armor())
            );
        }
        Ok(())
    }

    pub(super) fn cast(&mut self, Cast { target, by }: &Cast, play: &mut Play<'_>) -> Done {
        let who = self.attacker(by.as_ref(), target, play)?;
        self.roster.sheet(who.id)?.check_has(&who, Attribute::Arcane)?;
        self.take_action(&who, "Casting", play)?;
        let arcane = self.throw(&who, Attribute::Arcane, "fire magic", play)?;
        let caster = self.roster.get(who.id)?;
        let (roll, flame) = (caster.attack_roll::<NoWords>(arcane.total()), caster.sheet.flame);
        let full = TABLES.fire_damage(roll.total());
        let fire = flame.damage(full);
        tell!(play, &who, Action, Strong, "casts {flame} at {target}", flame, target);
        tell!(
            play,
            &who,
            Roll,
            Plain,
            "{arcane}{changed} deals {damage}",
            arcane = arcane.in_words(),
            changed = changed(&caster.attack_roll(arcane.total())),
            damage = fire
        );
        let (damage, fell) = self.burn(target, fire, play)?;
        if full > 0 && !fell {
            self.leave_mark(flame, target, play)?;
        }
        play.latest(roll.total(), Verdict::of(damage > 0));
        play.chance(HARM, damage > 0);
        report_fall(target, fell, play);
        play.measure("dmg", damage);
        Ok(())
    }

    fn leave_mark(&mut self, flame: Flame, target: &Who, play: &mut Play<'_>) -> Done {
        let (name, until) = match flame {
            Flame::Fire => return Ok(()),
            Flame::Magma => return self.dent(target, play),
            Flame::Smoke => (BLINDED, Until::Rounds(1.into())),
            Flame::Cinder => (BURNING, Until::Rounds(2.into())),
        };
        fight::impose(self, target, Condition { name: Name::ours(name), until }, play)
    }

    /// Whose jam a line means: that of whoever is due, or of another who could be acting now.
    pub(super) fn jam_holder(&self, typed: Option<&str>) -> Option<&Character<Orc>> {
        let has_it = |one: &&Character<Orc>| {
            let mut names = one.sheet.jammed.iter().map(|piece| (&piece.name, ()));
            one.status() == Status::Up
                && match typed {
                    Some(typed) => !matching(typed, names).is_empty(),
                    None => names.next().is_some(),
                }
        };
        let acting =
            self.roster.iter().filter(|one| self.fight().is_none_or(|fight| fight.is_turn_of(one.id)));
        fight::due_to_act(self).into_iter().chain(acting).find(has_it)
    }

    pub(super) fn unjam(&mut self, Unjam { weapon, by }: &Unjam, play: &mut Play<'_>) -> Done {
        let typed = weapon.as_deref();
        let by = by.clone().or_else(|| self.jam_holder(typed).map(Character::who));
        let who = fight::actor(self, by.as_ref(), None, play)?;
        let orc = self.roster.sheet(who.id)?;
        let names = orc.pack.iter().map(|(name, ..)| (name, name));
        let name =
            typed.map(|typed| find_named(typed, format_args!("item of {who}'s"), names)).transpose()?;
        let jams = orc.jammed.iter().filter(|piece| name.is_none_or(|name| piece.name == *name));
        let jams = jams.filter_map(|piece| Some((piece, orc.carried(&piece.name)?.weapon()?.jam?)));
        let usefulness =
            |piece, jam| (!orc.may_unjam(piece, jam), !orc.hands.contains(piece), !orc.may_strike(piece));
        let Some((piece, jam)) = jams.min_by_key(|(piece, jam)| usefulness(piece, *jam)) else {
            refuse!("{who} has no jammed {}.", name.map_or("weapon", |name| name.as_str()));
        };
        let (piece, rating) = (piece.clone(), orc.unjam_rating(jam));
        if jam.takes_turn {
            self.take_action(&who, format_args!("Unjamming a {}", piece.name), play)?;
        } else {
            self.check_able(&who, Barred::Acting, play)?;
            let may_try = !self.is_fighting(who.id) || orc.may_unjam(&piece, jam);
            rule!(play, may_try, "{who} has failed to unjam the {piece}, and may try again next turn.");
        }
        let clear = format_args!("{piece} clear");
        if self.succeeds(
            &who,
            &Attempt::new(Attribute::Craft, rating, "unjamming", [&clear, &"still jammed"]),
            play,
        )? {
            self.roster.counters(who.id).map(|orc| orc.jammed.retain(|jammed| *jammed != piece))
        } else {
            self.spend(&who, |spent| spent.fumbled.push(piece))
        }
    }
}
