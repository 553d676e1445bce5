//! What the player knows of this game.

use std::cmp::Reverse;

use itertools::Itertools;

use super::chances::mean;
use super::commands::{Aid, Attack, Cast, Detonate, Equip, Recover, Survive, Unjam};
use super::conditions::Barred;
use super::explosives::{blast_at, explosive_in};
use super::items::Weapon;
use super::orc::{Attribute, Orc, Subrace};
use super::run::RAID;
use super::tables::TABLES;
use super::{Orcs, view};
use crate::dice::Seed;
use crate::engine::bots::{ForecastDice, Plan, Tactics, Temperament};
use crate::engine::fight::tactics::{Budget, Expected, FightTactics, Means, Menace, Working, temperament};
use crate::engine::fight::{Fighting, Status};
use crate::engine::map::{self, Mapped};
use crate::engine::verbs::gear::Charge;
use crate::engine::{Character, Common, Name, Obeys, Ordered, Play, Runs, Sought, Who};
use crate::geometry::HalfCells;

type One = Character<Orc>;

/// A point of damage to come, with its share of a kill, in the worth that an attack now is given.
const LATER: f64 = 1.6;
/// What is left of a new weapon's damage, for the turn that it takes to draw it.
const AFTER_DRAWING: f64 = 0.6;
/// To a foe who takes whoever is nearest, a blow at someone who fights from afar, beside one at the front.
const AT_THE_BACK: f64 = 0.2;
/// In turns of theirs: keeping someone from 0 HP, which for a player's orc may be death, and ending a condition.
const SAVING: f64 = 3.0;
const FREEING: f64 = 0.3;

fn means<'g, C: Runs<Orcs> + 'static>(
    name: Name,
    does: &'static str,
    working: Working<'g, Orcs>,
    command: impl Fn(Who) -> C + 'g,
) -> Means<'g, Orcs> {
    Means::new(name, does, working, Box::new(move |target| vec![Box::new(command(target.who()))]))
}

/// Whoever will fall to bleeding or fire before they act again needs no more blows.
fn harm<'g>(expect: impl Fn(&One) -> Option<Expected> + 'g) -> Working<'g, Orcs> {
    Working::Harm(Box::new(move |target, _| expect(target).filter(|_| !target.is_about_to_fall())))
}

impl One {
    fn fights_from_afar(&self) -> bool {
        self.sheet.base(Attribute::Arcane).is_some()
            || self.sheet.weapons().any(|(_, it)| it.penetration.is_some())
    }

    fn is_about_to_fall(&self) -> bool {
        self.harm_due() >= self.sheet.hp.get()
    }
}

impl Orcs {
    /// The game as it would be after a command that rolls nothing.
    pub(super) fn after(&self, command: &dyn Runs<Self>) -> Option<Self> {
        let (mut game, mut common, mut dice) =
            (self.clone(), Common::default(), ForecastDice::new(Seed(0), 0));
        game.obey(command, &mut Play::new(&mut common, &mut dice)).ok().map(|()| game)
    }

    /// The most that some measure comes to against an enemy who can be seen.
    fn at_best(&self, one: &One, measure: impl Fn(&One) -> f64) -> f64 {
        let is_enemy = |other: &&One| {
            self.is_fighting(other.id) && other.status() == Status::Up && self.side(other) != self.side(one)
        };
        self.roster.iter().filter(is_enemy).filter(|other| !other.hidden).map(measure).fold(0.0, f64::max)
    }

    fn attack_with<'g>(
        &'g self,
        one: &'g One,
        name: &'g Name,
        weapon: Weapon,
        uses: usize,
    ) -> Means<'g, Self> {
        let does = if weapon.penetration.is_some() { "shoots" } else { "attacks" };
        let attack = move |target| Attack { target, weapon: Some(Sought::new(name)), by: Some(one.who()) };
        let focus = temperament(self, one).leanings().focus;
        let blow = move |target: &One| {
            let is_far = weapon.penetration.is_none() && target.fights_from_afar();
            let blow = self.blow(one, target, weapon);
            Some(Expected { chance: blow.chance * if is_far { focus.max(AT_THE_BACK) } else { 1.0 }, ..blow })
        };
        let attack = means(name.clone(), does, harm(blow), attack);
        Means { uses: uses as i32, waste: self.worth_of_a_shot(one, name), ..attack }
    }

    /// Unjamming that takes the turn, and taking up another weapon.
    fn preparations<'g>(&'g self, one: &'g One) -> Vec<Means<'g, Self>> {
        let (orc, mut all) = (&one.sheet, Vec::new());
        let later = |damage: f64| Working::Guard(Box::new(move |_| damage * LATER));
        for (piece, weapon) in orc.weapons().filter(|(piece, weapon)| {
            weapon.jam.is_some_and(|jam| jam.takes_turn && orc.may_unjam(piece, jam))
                && self.can_use(one, &piece.name, *weapon)
        }) {
            let shot = self.at_best(one, |target| mean(self.blow(one, target, weapon)));
            let unjam = move |by| Unjam { weapon: Some(Sought::new(&piece.name)), by: Some(by) };
            let worth = later(shot * self.readiness(orc, weapon));
            all.push(means(Name::ours("unjam"), "spends the turn unjamming", worth, unjam));
        }
        for (name, ..) in view::stowed(orc).filter(|(_, item, _)| item.weapon().is_some()) {
            let equip =
                move |who| Equip { name: who, item: Sought::new(name), swap: true, cost: Some(Charge::Paid) };
            let Some(after) = self.after(&equip(one.who())) else { continue };
            let Ok(armed) = after.roster.get(one.id) else { continue };
            let rate = |one: &One| self.at_best(one, |target| self.damage_rate(one, target));
            let gain = rate(armed) * AFTER_DRAWING;
            all.extend((gain > rate(one)).then(|| means(name.clone(), "changes weapon", later(gain), equip)));
        }
        all
    }

    /// Bandages, and ending the conditions that an action ends: their own, or a friend's.
    fn help<'g>(&'g self, one: &'g One, is_own: bool) -> Vec<Means<'g, Self>> {
        let help = |ails: Box<dyn Fn(&One) -> bool + 'g>, chance: f64, harm: i32| {
            Working::Help(Box::new(move |friend: &One, _: &_| {
                let saves = friend.is_about_to_fall() && friend.harm_due() - harm < friend.sheet.hp.get();
                let besides = if saves { SAVING } else { FREEING * f64::from(harm == 0) };
                let needs_it =
                    (friend.id == one.id) == is_own && friend.status() == Status::Up && ails(friend);
                needs_it.then_some(Expected { chance, least: harm.into(), most: harm.into(), besides })
            }))
        };
        let mut all = Vec::new();
        if self.roster.iter().any(|it| it.sheet.bleeding) {
            let chance = self.chance_of(&one.sheet, Attribute::Craft, TABLES.aid_rating);
            let does = if is_own { "stops the bleeding" } else { "treats" };
            let aid = help(Box::new(|friend| friend.sheet.bleeding), chance, 1);
            all.push(means(Name::ours("a bandage"), does, aid, |name| Aid { name, by: Some(one.who()) }));
        }
        for held in self.roster.iter().flat_map(One::recoverable).unique_by(|held| &held.name) {
            let recover =
                move |name| Recover { name, condition: Some(Sought::new(&held.name)), by: Some(one.who()) };
            let ends = help(Box::new(move |friend| friend.has(held.name.as_str())), 1.0, held.harm);
            all.push(means(held.name.clone(), if is_own { "deals" } else { "helps" }, ends, recover));
        }
        all
    }

    /// A player's orc makes it in the party's turn, or at once if the fight is decided.
    fn spirit_check(&self, one: &One) -> Option<Plan<Self>> {
        let dying = self.roster.party().find(|it| it.status() == Status::Dying && self.is_fighting(it.id))?;
        let check = || Plan::new(dying.id, "checks Spirit to live").by(Survive { name: dying.who() });
        (!one.npc || self.ending().is_some()).then(check)
    }

    /// On a map it must catch an enemy and no friend. Off it, it takes those with most HP to lose.
    fn blast(&self, one: &One, seen: &[&One]) -> Option<Plan<Self>> {
        let (name, _, damage, _) = explosive_in(&one.sheet.charges)?;
        let plan = |first: &One, target, cell| {
            let detonate = Detonate { target, cell, by: Some(one.who()) };
            Plan::new(one.id, "blows up").at(first.id).with(name.clone()).by(detonate)
        };
        let placed = self.charges_on_the_map().filter(|(_, charge)| charge.owner == Some(one.id));
        let placed = placed.map(|(_, charge)| charge.cells.first()).collect_vec();
        if placed.is_empty() {
            let caught = seen.iter().ordered_by(|it| Reverse(it.sheet.hp.get().min(damage)));
            let caught = caught.take(RAID.blast_catches).collect_vec();
            return Some(plan(caught.first()?, caught.iter().map(|it| it.who()).collect(), None));
        }
        placed.into_iter().find_map(|cell| {
            let cells = blast_at(cell).cells(&self.maps.current()?.ground, self.metric());
            let is_caught = |it: &One| map::footprint(self, it.id).is_some_and(|there| cells.meets(there));
            let mut friends = self
                .roster
                .iter()
                .filter(|it| self.side(it) == self.side(one) && it.status() != Status::Dead);
            let first = seen.iter().find(|it| is_caught(it)).filter(|_| !friends.any(is_caught))?;
            Some(plan(first, Vec::new(), Some(cell)))
        })
    }

    fn free_unjam(&self, one: &One) -> Option<Plan<Self>> {
        let orc = &one.sheet;
        let (piece, _) = orc.weapons().find(|(piece, weapon)| {
            weapon.jam.is_some_and(|jam| !jam.takes_turn && orc.may_unjam(piece, jam))
                && self.readiness(orc, *weapon) > 0.0
        })?;
        let unjam = Unjam { weapon: Some(Sought::new(&piece.name)), by: Some(one.who()) };
        Some(Plan::new(one.id, format!("unjams the {}, which is free", piece.name)).by(unjam))
    }
}

impl FightTactics for Orcs {
    const TURN_SECONDS: u32 = 40;
    const TACTICS: &'static str = "Everyone picks the weapon or fire, and the target, by the chance of getting \
        through its armour. They wear armour down, clear jams, change weapons, bandage, recover, trigger charges \
        that are set, and check Spirit when dying. Foes may flee. Nobody sets a charge, mounts or moves.";
    const HAS_DISTANCE: bool = false;

    /// Two points, for the two attacks of a dual wielder. [`Self::means`] lists only what the turn has left.
    fn budget(&self, one: &One) -> Budget {
        let can_act = self.can_act(one) && !one.is_barred_from(Barred::Acting);
        Budget { points: if can_act { 2 } else { 0 }, ..Budget::default() }
    }

    fn means<'g>(&'g self, one: &'g One) -> Vec<Means<'g, Self>> {
        let orc = &one.sheet;
        let ready =
            orc.weapons().filter(|(piece, it)| orc.is_ready(piece) && self.can_use(one, &piece.name, *it));
        let ready = ready.map(|(piece, weapon)| (&piece.name, weapon)).dedup_with_count();
        let mut all =
            ready.map(|(uses, (name, weapon))| self.attack_with(one, name, weapon, uses)).collect_vec();
        if orc.spent.action {
            return all;
        }
        let (fire, cast) =
            (harm(|target| self.fire(one, target)), |target| Cast { target, by: Some(one.who()) });
        all.extend(orc.base(Attribute::Arcane).map(|_| means(Name::ours(orc.flame), "burns", fire, cast)));
        // Fists do no better than a blade or a club, and would cost a dual wielder the second blow.
        if !orc
            .weapons()
            .any(|(piece, it)| it.penetration.is_none() && all.iter().any(|by| by.name == piece.name))
        {
            all.push(self.attack_with(one, &TABLES.unarmed.0, TABLES.unarmed.1, 1));
        }
        all.extend(
            [self.preparations(one), self.help(one, true), self.help(one, false)].into_iter().flatten(),
        );
        all
    }

    fn menace(&self, of: &One, to: &One) -> Menace {
        let harm = self.damage_rate(of, to);
        Menace { harm, blow: harm, points: 2, reach: HalfCells::UNLIMITED, ..Menace::default() }
    }

    fn duties(&self, one: &One, seen: &[&One]) -> Vec<Plan<Self>> {
        let can_act = one.status() == Status::Up && !one.is_barred_from(Barred::Acting) && !seen.is_empty();
        let own = can_act.then(|| [self.blast(one, seen), self.free_unjam(one)]).into_iter().flatten();
        [self.spirit_check(one)].into_iter().chain(own).flatten().collect()
    }

    fn usual_temperament(&self, one: &One) -> Temperament {
        let (orc, spirit) = (&one.sheet, one.sheet.base(Attribute::Spirit).unwrap_or_default().get());

        match orc.subrace {
            _ if orc.rank.is_some() => Temperament::Fearless,
            Subrace::Demon => Temperament::Mindless,
            Subrace::Goblin => Temperament::Coward,
            Subrace::Elf => Temperament::Skirmisher,
            _ if one.fights_from_afar() => Temperament::Skirmisher,
            Subrace::Human if spirit <= 2 => Temperament::Coward,
            Subrace::Human if spirit >= 4 => Temperament::Fearless,
            Subrace::Human => Temperament::Steady,
            _ => Temperament::Brute,
        }
    }
}
