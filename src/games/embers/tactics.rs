//! The player's part in `auto` and the forecast. Nobody has a turn, so one is a roll and what follows from it.

use super::Embers;
use super::scrapper::{is_alive, is_scrapping};
#[cfg(any(test, feature = "bench"))]
use crate::engine::bots::TurnState;
use crate::engine::bots::{BotNotes, Ending, Plan, Tactics, Tried};
use crate::engine::{Done, Id, Play, refuse};

impl Embers {
    fn is_any_abroad(&self) -> bool {
        self.roster.iter().any(|one| self.is_abroad(one))
    }
}

impl Tactics for Embers {
    fn bot_notes(&self) -> BotNotes {
        BotNotes {
            encounter: "fight",
            rounds: "attacks",
            longest: 500,
            turn: "attack",
            turn_seconds: 60,
            falling: "dying",
            tactics: "Each attack is made by whoever risks least for the hits that they deal, with their best \
                carried weapon. A hit is paid with the stat that their attack needs least. They use medicine, \
                spend luck on a hit that would kill, and flee a fight that should kill one of them, which \
                counts as a stalemate. Debts are collected on killing blows, escapes and those near death. \
                Foes may break off. Nobody passes gear, scraps or tries anything but attacks.",
        }
    }

    fn engage(&mut self, _: &mut Play<'_>) -> Done {
        if !self.roster.iter().any(is_scrapping) {
            refuse!("None of the party is alive, so there is no fight to forecast.");
        }
        let abroad: Vec<Id> =
            self.roster.iter().filter(|one| self.is_abroad(one)).map(|one| one.id).collect();
        abroad.into_iter().try_for_each(|id| self.roster.get_mut(id).map(|foe| foe.hidden = false))?;
        match self.roster.iter().find(|one| is_alive(one) && !one.benched && self.has_withdrawn(one)) {
            _ if self.is_any_abroad() => Ok(()),
            Some(horror) => refuse!("{}", self.why_withdrawn(&horror.name)),
            None => refuse!("No foe is about. Add some with `foe`, or name a prepared scene."),
        }
    }

    fn cast(&self) -> Vec<Id> {
        self.roster.iter().filter(|one| is_scrapping(one) || self.is_abroad(one)).map(|one| one.id).collect()
    }

    fn on_turn(&self) -> Done<Id> {
        let is_busy = self.errand().is_some() || self.threats().next().is_some();
        match self.owing().or(self.waiting().next().filter(|_| is_busy)) {
            Some(one) => Ok(one.id),
            None if is_busy => refuse!("None of the party is left to fight."),
            None => {
                refuse!("No foe is about and no hit is waiting, so there is nothing for Firebox to play.")
            }
        }
    }

    fn plan(&self, _: &Tried) -> Done<Plan<Self>> {
        match self.aftermath() {
            Some(plan) => Ok(plan.ending_the_turn()),
            None => self.on_the_way().map_or_else(|| self.in_a_fight(), Ok),
        }
    }

    #[cfg(any(test, feature = "bench"))]
    fn play_on(&mut self, play: &mut Play<'_>) -> Done<TurnState> {
        use super::commands::{Attack, Extras, Hurt};
        use super::scrapper::Physical;
        use crate::engine::Obeys;

        let hit = self.roster.iter().find(|one| one.sheet.owed.get() > 0 && is_scrapping(one));
        let payment = hit.and_then(|one| {
            let stat = Physical::all().max_by_key(|stat| one.sheet.left(*stat))?;
            Some(Hurt { name: one.who(), stat })
        });
        if let Some(payment) = payment {
            return self.obey(&payment, play).map(|()| TurnState::SameTurn);
        }
        if let Some(command) = self.plainly_on_the_way() {
            return self.obey(&*command, play).map(|()| TurnState::TurnOver);
        }
        let foes = self.roster.iter().filter(|one| self.is_abroad(one));
        let Some(weakest) = foes.min_by_key(|foe| foe.sheet.hits_left()) else { refuse!("No foe is about.") };
        let attack =
            Attack { target: weakest.who(), by: None, stat: None, dc: None, extras: Extras::default() };
        self.obey(&attack, play).map(|()| TurnState::TurnOver)
    }

    fn has_fallen(&self, id: Id) -> bool {
        self.roster.get(id).is_ok_and(|one| !is_alive(one))
    }

    /// The last blow can cost a hit too, and that is paid first.
    fn ending(&self) -> Option<Ending> {
        if !self.roster.iter().any(is_scrapping) {
            return Some(Ending::Lost);
        }
        let is_over = !self.is_any_abroad() && self.owing().is_none();
        is_over.then(|| if self.has_got_away() { Ending::Stalemate } else { Ending::Won })
    }
}
