//! Nights on the road, which the game's own sleep table decides.

use crate::engine::solo::{Run, needed_mut};
use crate::engine::{Carrying, Done, Play, tell};
use crate::games::chronicles::Chronicles;
use crate::games::chronicles::camp::Night;
use crate::games::chronicles::commands::Lodging;
use crate::games::chronicles::items::{RATION, WATER};
use crate::games::chronicles::teams::Team;

/// The run's stocks, in helpings a head, and the items that they are served as.
const STORES: [(&str, &str); 2] = [("Rations", RATION), ("Water", WATER)];
/// How much of the road ahead careful play wants stores for, and what it counts for each day short, a head.
const PROVIDED_FOR: f64 = 0.6;
const A_DAY_SHORT: f64 = 1.0;

pub fn in_store(run: &Run) -> i32 {
    STORES.iter().map(|(stock, _)| run.stock(stock)).min().unwrap_or(0)
}

pub fn left(run: &Run) -> f64 {
    let (done, all) = run.progress();
    all.saturating_sub(done) as f64
}

impl Chronicles {
    pub(super) fn night_for(&self, helpings: i32, shelter: i32) -> &'static Night {
        Night::after(helpings, self.comfort(Team::Party) + shelter)
    }

    /// When the stocks run out, they eat whatever they carry of their own.
    pub(super) fn spend_a_night(&mut self, helpings: i32, shelter: i32, play: &mut Play<'_>) -> Done {
        let run = needed_mut(play.common)?;
        let (served, sleepers) = (helpings.min(in_store(run)), self.travellers());
        for (stock, item) in STORES {
            run.spend(stock, served);
            for who in sleepers.iter().filter(|_| served > 0) {
                let (name, item) = self.item(self.sheet(who)?, item)?;
                self.sheet_mut(who)?.pack_mut().give(&name, &item, served);
            }
        }
        let comfort = Some((self.comfort(Team::Party) + shelter).into());
        let lodging = Lodging { water: None, comfort, inn: false, wilds: false, price: None };
        let rations = (served > 0).then(|| served.into());
        if served == 1 {
            let (day, gain) = (self.day, self.night_for(served, shelter).describe());
            tell!(
                play,
                None,
                Bookkeeping,
                Faint,
                "Night {day}: a day's Rations and Water, {gain} each",
                day,
                gain
            );
            play.quietly(|play| self.night(&sleepers, Team::Party, rations, &lodging, play))?;
        } else {
            tell!(play, None, Result, Accent, "Night {day}", day = self.day);
            self.night(&sleepers, Team::Party, rations, &lodging, play)?;
        }
        self.day += 1;
        Ok(())
    }

    pub(super) fn hunger_ahead(&self, run: &Run) -> f64 {
        let wanted = (left(run) * PROVIDED_FOR).max(left(run).min(2.0));
        let short = STORES.iter().map(|(stock, _)| (wanted - f64::from(run.stock(stock))).max(0.0));
        short.sum::<f64>() * A_DAY_SHORT * self.travellers().len() as f64
    }
}
