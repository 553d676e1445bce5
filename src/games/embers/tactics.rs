//! How the forecast's bots fight.

use super::Embers;
use super::commands::{Attack, Extras, Hurt};
use super::scrapper::{Physical, is_alive, is_scrapping};
use crate::engine::bots::{BotNotes, Ending, Tactics, TurnState};
use crate::engine::{Done, Id, Obeys, Play, refuse};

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
            tactics: "The party takes turns to attack the foe with the fewest hits left, with what is in \
                hand, and pays for each hit with its highest physical stat. Nobody spends luck, heals or flees.",
        }
    }

    fn engage(&mut self, _: &mut Play<'_>) -> Done {
        if !self.roster.iter().any(is_scrapping) {
            refuse!("None of the party is alive, so there is no fight to forecast.");
        }
        match self.roster.iter().find(|one| is_alive(one) && !one.benched && self.has_withdrawn(one)) {
            _ if self.is_any_abroad() => Ok(()),
            Some(horror) => refuse!("{} comes out only under the moon: `moon up` first.", horror.name),
            None => refuse!("No foe is about. Add some with `foe`, or name a prepared scene."),
        }
    }

    fn cast(&self) -> Vec<Id> {
        self.roster.iter().filter(|one| is_scrapping(one) || self.is_abroad(one)).map(|one| one.id).collect()
    }

    fn play_on(&mut self, play: &mut Play<'_>) -> Done<TurnState> {
        let hit = self.roster.iter().find(|one| one.sheet.owed.get() > 0 && is_scrapping(one));
        let payment = hit.and_then(|one| {
            let stat = Physical::all().max_by_key(|stat| one.sheet.left(*stat))?;
            Some(Hurt { name: one.who(), stat })
        });
        if let Some(payment) = payment {
            return self.obey(&payment, play).map(|()| TurnState::SameTurn);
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
        let party = self.roster.iter().filter(|one| is_scrapping(one));
        match party.map(|one| one.sheet.owed.get()).max() {
            None => Some(Ending::Lost),
            Some(owed) => (owed == 0 && !self.is_any_abroad()).then_some(Ending::Won),
        }
    }
}
