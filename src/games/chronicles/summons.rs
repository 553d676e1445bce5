//! Summoned creatures: calling them up, directing them, and their fading.

use super::Chronicles;
use super::commands::Control;
use super::items::{Bonus, Hands, Item, Kind, Strike, Weapon};
use super::payment::Caption;
use super::sheet::{Adventurer, Round};
use super::spells::SummonHp;
use super::stats::{Class, Stat};
use super::tables::TABLES;
use crate::dice::Dice;
use crate::engine::fight::Status;
use crate::engine::fight::tactics::PlainTactic;
use crate::engine::map;
use crate::engine::text::capital;
use crate::engine::{Character, Done, Id, Name, Obeys, Play, Runs, Who, recorded, refuse, rule, tell};
use crate::geometry::Cell;

recorded! {
    pub struct Bond {
        pub summoner: Id,
        /// The last round in which it was directed.
        pub directed: Round,
        /// It goes once the command is over.
        pub faded: bool,
    }
}

impl Bond {
    /// How many more rounds it stays without direction.
    pub fn rounds_left(&self, round: Round) -> i32 {
        self.directed.get() + TABLES.undirected_rounds - round.get()
    }
}

impl Adventurer {
    pub fn may_summon(&self) -> bool {
        self.class() != Some(Class::Soldier)
    }

    pub fn fade(&mut self) {
        self.bond.iter_mut().for_each(|bond| bond.faded = true);
    }

    pub fn has_faded(&self) -> bool {
        self.bond.as_ref().is_some_and(|bond| bond.faded || self.status() != Status::Up)
    }
}

impl Chronicles {
    /// The creature fights for its summoner's team, and its attack is magical.
    pub(super) fn call_up(
        &mut self,
        who: &Who,
        kind: &Name,
        hp: SummonHp,
        attack: &Dice,
        near: Option<Cell>,
        play: &mut Play<'_>,
    ) -> Done {
        let strike = Strike {
            name: Name::ours("attack"),
            dice: attack.clone(),
            bonus: Bonus::Flat,
            magic: true,
            ..TABLES.fists.clone()
        };
        let body =
            Weapon { hands: Hands::Natural, ammo: None, reload: 0.into(), actions: vec![strike].into() };
        let mut sheet = Adventurer::new(None, [(Stat::MaxHp, hp.get())]);
        sheet.team = self.sheet(who)?.team;
        sheet.bond = Some(Bond { summoner: who.id, directed: self.round(), faded: false });
        sheet.set_in_hand(Some(kind.clone()));
        sheet.set_stat(Stat::ApPerTurn, Stat::ApPerTurn.among(&TABLES.base))?;
        sheet.pack_mut().give(kind, &Item::of(Kind::Weapon(body)), 1);
        let name = self.roster.next_label(&Name::ours(capital(kind)))?;
        let creature = self.roster.add(name, sheet)?;
        (creature.npc, creature.hidden) = (who.npc, who.hidden);
        let creature = creature.who();
        tell!(play, &creature, Result, Accent, "answers {who}'s call", who);
        near.map_or(Ok(()), |cell| map::put_near(self, &creature, cell).map(drop))
    }

    pub(super) fn control(&mut self, Control { name: creatures }: &Control, play: &mut Play<'_>) -> Done {
        let round = self.round();
        for creature in creatures {
            let timed = self.is_timed(creature.id);
            let Some(bond) = &mut self.sheet_mut(creature)?.bond else {
                refuse!("{creature} is not a summoned creature.");
            };
            let fresh = std::mem::replace(&mut bond.directed, round) != round;
            rule!(play, fresh || !timed, "{creature} has its orders for this turn already.");
            let summoner = bond.summoner;
            let summoner = self.actor(Some(&self.roster.who(summoner)?), None, play)?;
            let caption =
                |_: &Self| Caption { link: " ", targets: vec![creature.clone()], ..Caption::of("control") };
            self.pay(&summoner, TABLES.control_ap, &caption, play)?;
        }
        Ok(())
    }

    /// By the book, a creature that has no orders this round is not its player's to move.
    pub(super) fn follows_own_will(&self, id: Id) -> bool {
        let bond = || self.roster.sheet(id).ok().and_then(|sheet| sheet.bond.as_ref());
        self.book && self.is_timed(id) && bond().is_some_and(|bond| bond.directed != self.round())
    }

    /// It goes for the nearest enemy that it knows of.
    pub(super) fn act_at_will(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let round = self.round();
        if !self.follows_own_will(who.id) {
            return Ok(());
        }
        tell!(play, who, Action, Accent, "follows its own will");
        // For these moments it counts as directed, so that the rules let it act.
        let bond = self.sheet(who)?.bond.clone();
        self.sheet_mut(who)?.bond.iter_mut().for_each(|bond| bond.directed = round);
        for _ in 0..self.sheet(who)?.turn.ap.get() {
            let one = self.roster.get(who.id)?;
            let Some(prey) = self.prey(one, one.sheet.weapon_range()) else { break };
            let closing = self.close_in(one, prey, one.sheet.weapon_range());
            let closing = closing.map(|(step, _)| -> Box<dyn Runs<Self>> { Box::new(step) });
            let Some(idea) =
                self.ideas(one, prey).into_iter().chain(closing).find(|idea| self.allows(&**idea))
            else {
                break;
            };
            self.obey(&*idea, play)?;
        }
        self.sheet_mut(who).map(|sheet| sheet.bond = bond)
    }

    /// Says whether any went.
    pub(super) fn dismiss_summons(&mut self, play: &mut Play<'_>) -> bool {
        let faded = |game: &Self| game.roster.iter().find(|one| one.sheet.has_faded()).map(Character::who);
        let mut any_went = false;
        while let Some(who) = faded(self) {
            self.roster.remove(who.id);
            tell!(play, &who, Result, Faint, "fades away");
            any_went = true;
        }
        any_went
    }
}
