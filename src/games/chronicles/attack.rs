//! Weapon actions. There is no roll to hit: an attack is its damage.

use itertools::Itertools;
use strum::VariantArray;

use super::Chronicles;
use super::advantage::cite_cover;
use super::areas::Caught;
use super::commands::Attack;
use super::generic_actions::GenericAction;
use super::harm::Blow;
use super::items::{Bonus, Hands, Strike};
use super::movement::Gait;
use super::plans::{Act, Moment, Plan};
use super::sheet::Adventurer;
use super::stats::Stat;
use super::tables::TABLES;
use crate::engine::map;
use crate::engine::text::find;
use crate::engine::{Basis, Done, Name, NoWords, Play, Sum, SumTerms, Who, refuse, rule, tell};

impl Adventurer {
    /// Their weapon actions, as plans hold them.
    pub fn strikes(&self) -> Vec<Act> {
        self.weapon_actions().map(|(_, weapon, strike)| Act::strike(weapon, strike)).collect()
    }

    /// By its whole name, as the bots give it, which needs no search.
    pub fn strike_called(&self, name: &str) -> Option<Act> {
        let called = self.weapon_actions().filter(|(arm, ..)| arm.name.as_str() == name);
        called.exactly_one().ok().map(|(_, weapon, strike)| Act::strike(weapon, strike))
    }

    pub fn preparable(&self) -> impl Iterator<Item = Act> {
        let generic_actions = GenericAction::VARIANTS
            .iter()
            .filter(|action| action.can_be_prepared())
            .copied()
            .map(Act::Generic);
        self.strikes().into_iter().chain(self.spells().keys().cloned().map(Act::Spell)).chain(generic_actions)
    }

    /// A weapon's name stands for its first action, and an action's name alone will do.
    pub fn find_strike(&self, typed: Option<&str>) -> Done<Act> {
        let short = self.weapon_actions().find(|(_, weapon, strike)| {
            typed.is_none_or(|typed| strike.name.is(typed) || weapon.is_some_and(|weapon| weapon.is(typed)))
        });
        let typed = typed.unwrap_or_default();
        match short
            .map(|(_, weapon, strike)| Act::strike(weapon, strike))
            .or_else(|| self.strike_called(typed))
        {
            Some(act) => Ok(act),
            None => find(typed, "attack of theirs", self.strikes().into_iter().map(|act| (act.name(), act))),
        }
    }

    pub fn strike_price(&self, name: Option<&Name>, strike: &Strike) -> i32 {
        self.strike_price_sum::<NoWords>(name, strike).total()
    }

    pub fn strike_price_sum<T: SumTerms>(&self, name: Option<&Name>, strike: &Strike) -> Sum<T> {
        let sum = Sum::starting(strike.ap.get(), &strike.name, Basis::House, "the weapon action's cost");
        let Some(weapon) = name.and_then(|name| self.weapon_called(name)) else { return sum };
        let switch = match weapon.hands {
            _ if self.in_hand() == name => 0,
            Hands::Natural => 0,
            Hands::One => TABLES.ap(GenericAction::SwitchOneHand),
            Hands::Two => TABLES.ap(GenericAction::SwitchTwoHand),
        };
        let sum = sum.plus(switch, "switch", Basis::Book, "the weapon is not in hand");
        // A bow is loaded as part of the shot.
        if weapon.ammo.is_some() && weapon.reload.get() == 0 { self.with_pouch(sum) } else { sum }
    }

    /// Whether they hold a weapon, and any ammunition that it takes.
    pub fn can_use(&self, name: &Name) -> bool {
        self.weapon_called(name)
            .is_some_and(|weapon| weapon.ammo.as_ref().is_none_or(|ammo| self.pack().count(ammo) > 0))
    }

    pub fn bonus(&self, strike: &Strike) -> i32 {
        match strike.bonus {
            Bonus::Melee => self.stat(Stat::Melee),
            Bonus::Ranged => self.stat(Stat::Ranged),
            Bonus::Flat => 0,
        }
    }
}

impl Chronicles {
    pub(super) fn attack(&mut self, typed: &Attack, play: &mut Play<'_>) -> Done {
        let Attack { target, action, edges, distance, intercept, pay, by } = typed;
        let who = self.actor(by.as_ref(), Some(target), play)?;
        if let Some(friend) = intercept {
            self.intercept(friend, target, &who, play)?;
        }
        let meant_for = intercept.as_ref().map(|_| target.id);
        let target = intercept.as_ref().unwrap_or(target);
        let plan =
            Plan { targets: vec![target.id], ..Plan::of(self.sheet(&who)?.find_strike(action.as_deref())?) };
        self.undertake(&who, plan, Moment { meant_for, ..Moment::new(*edges, *distance) }, *pay, play)
    }

    /// A teammate takes the blow in the target's place.
    fn intercept(&mut self, friend: &Who, target: &Who, attacker: &Who, play: &mut Play<'_>) -> Done {
        if friend == target || friend == attacker {
            refuse!("Someone else must step in front of {target}.");
        }
        rule!(
            play,
            self.team_of(friend.id)? == self.team_of(target.id)?,
            "{friend} is no teammate of {target}'s."
        );
        let is_beside = self.reaches(friend.id, target.id, TABLES.map.touch) != Some(false);
        rule!(play, is_beside, "{friend} is not beside {target}, and cannot step in.");
        self.check_free_to_move(friend, Gait::Run, true, play)?;
        self.react(friend, Some(attacker), TABLES.intercept_ap, "intercept", play)
    }

    pub(super) fn check_ammunition(&self, who: &Who, name: &Name, play: &mut Play<'_>) -> Done {
        let sheet = self.sheet(who)?;
        let Some(weapon) = sheet.weapon_called(name) else {
            refuse!("{who} no longer holds the {name}. `cancel` gives the action up.");
        };
        if let Some(ammo) = &weapon.ammo {
            rule!(play, sheet.pack().count(ammo) > 0, "{who} has no {ammo} for the {name}.");
        }
        Ok(())
    }

    pub(super) fn vet_strike(&self, who: &Who, weapon: Option<&Name>, play: &mut Play<'_>) -> Done {
        if let Some(name) = weapon {
            self.check_ammunition(who, name, play)?;
            let sheet = self.sheet(who)?;
            rule!(
                play,
                !sheet.unloaded.contains(name),
                "{who}'s {name} is empty: `reload` it for {} AP.",
                sheet.generic_price(GenericAction::Reload, weapon)
            );
        }
        Ok(())
    }

    /// Takes a weapon in hand, and if it is `fired` spends its ammunition.
    pub(super) fn ready_weapon(
        &mut self,
        who: &Who,
        name: Option<&Name>,
        fired: bool,
        play: &mut Play<'_>,
    ) -> Done {
        let sheet = self.sheet_mut(who)?;
        let Some((name, weapon)) = name.and_then(|name| Some((name, sheet.weapon_called(name)?))) else {
            return Ok(());
        };
        let (needs_loading, ammo) = (weapon.reload.get() > 0, weapon.ammo.clone());
        if sheet.in_hand() != Some(name) {
            sheet.set_in_hand(Some(name.clone()));
            tell!(play, who, Action, Faint, "takes up the {name}", name);
        }
        if fired && needs_loading && !sheet.unloaded.contains(name) {
            sheet.unloaded.push(name.clone());
        }
        ammo.filter(|_| fired).map_or(Ok(()), |ammo| self.use_up(who, &ammo, 1, play))
    }

    pub(super) fn strike(
        &mut self,
        who: &Who,
        strike: &Strike,
        target: &Who,
        moment: Moment,
        play: &mut Play<'_>,
    ) -> Done {
        rule!(play, who.id != target.id, "{who} needs someone else to attack.");
        rule!(play, !self.sheet(target)?.dead, "{target} is dead already.");
        let blocked = moment.resisted || !moment.dodged && self.is_braced_for(who, strike, target, moment)?;
        if blocked {
            self.block(target, Some(who), strike.magic, play)?;
        }
        if moment.dodged {
            self.dodge(target, Some(who), strike.magic, play)?;
        }
        let (advantage, mut who) = (self.advantage(who, strike, target, moment)?, who.clone());
        advantage.cite(play);
        self.break_cover(&mut who, play)?;
        let dice = strike.dice.plus(self.sheet(&who)?.bonus(strike));
        let thrown = play.roll(&who, "damage", &dice)?;
        play.latest(thrown.total(), None);
        tell!(play, &who, Roll, Strong, "rolls {dice}: {damage}", dice, damage = thrown);
        let explained = play.is_logging().then(|| advantage.piercing_sum(strike)).flatten();
        if let Some(pierce) = explained.filter(|pierce: &Sum| pierce.terms() > 1) {
            tell!(play, &who, Bookkeeping, Faint, "has {pierce}", pierce);
        }
        let pierce = advantage.piercing(strike);
        let blow = Blow { pierce, blocked, cover: advantage.cover, ..Blow::of(thrown.total()) };
        self.land(target, blow, play)?;
        self.face(target, &who)?;
        self.blast(strike, target, thrown.total(), play)
    }

    /// Those round the target take the same roll, with no advantage.
    fn blast(&mut self, strike: &Strike, target: &Who, amount: i32, play: &mut Play<'_>) -> Done {
        let Some(radius) = strike.blast else { return Ok(()) };
        let Some(centre) = map::footprint(self, target.id) else { return Ok(()) };
        let Caught { all: mut caught, cells, .. } = self.burst(centre, radius.get(), play)?;
        caught.retain(|other| other.id != target.id);
        map::each_caught(self, &caught, play, |game, other, play| {
            let cover = game.cover_from(Some(centre), other, Moment::default());
            cite_cover(cover, play);
            let pierce = (!strike.magic).then_some(strike.pierce.get());
            game.land(other, Blow { pierce, cover, ..Blow::of(amount) }, play)
        })?;
        self.set_off_charges(cells, play)
    }
}
