//! A night's sleep, in camp or at an inn.

use itertools::Itertools;
use serde::Deserialize;

use super::Chronicles;
use super::coins::Coins;
use super::commands::{Camp, Lodging, Sleep};
use super::items::{Kit, RATION, WATER};
use super::sheet::Adventurer;
use super::surroundings::Weather;
use super::tables::TABLES;
use super::teams::Team;
use crate::dice::Dice;
use crate::engine::text::all_of;
use crate::engine::{
    Bounded, Character, Done, Name, Ordered, Play, Who, count, figures, phrase, refuse, rule, tell,
};

pub type Helpings = Bounded<0, 99>;
pub type Comfort = Bounded<0, 9>;

/// The most food, water and comfort that the sleep table rewards.
pub const BEST: i32 = 3;

/// A row of the sleep table. Its figures are the least that it asks for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Night {
    meals: i32,
    comfort: i32,
    hp: Dice,
    #[serde(default)]
    lost: bool,
}

/// What may find sleepers in the wilds who have no tent.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Animals {
    dice: Dice,
    come_on_at_most: i32,
    /// A camp fire makes them less likely by this much.
    fire: i32,
}

impl Night {
    pub fn after(meals: i32, comfort: i32) -> &'static Self {
        let [worst, ..] = &TABLES.nights;
        TABLES.nights.iter().rfind(|row| meals >= row.meals && comfort >= row.comfort).unwrap_or(worst)
    }

    pub fn describe(&self) -> String {
        format!("{}{} HP", if self.lost { '-' } else { '+' }, self.hp)
    }
}

impl Chronicles {
    /// The living who travel and eat together.
    pub(super) fn company(&self, team: Team) -> impl Iterator<Item = &Character<Adventurer>> {
        let eats = |one: &&Character<Adventurer>| !one.benched && !one.sheet.dead && one.sheet.bond.is_none();
        self.roster.iter().filter(eats).filter(move |one| Team::of(one) == team)
    }

    /// Each kind of kit counts once, whoever carries it.
    pub(super) fn comforts(&self, team: Team) -> Vec<Kit> {
        let kits = self.company(team).flat_map(|one| one.sheet.kits());
        kits.filter(|kit| kit.gives_comfort()).ordered().dedup().collect()
    }

    pub(super) fn comfort(&self, team: Team) -> i32 {
        if self.is_soaked(team) { 0 } else { self.comforts(team).iter().map(|_| 1).sum() }
    }

    fn is_soaked(&self, team: Team) -> bool {
        self.surroundings.weather == Weather::Rain && !self.has_tent(team)
    }

    fn watch_for_animals(&self, team: Team, play: &mut Play<'_>) -> Done {
        if self.has_tent(team) {
            tell!(play, None, Bookkeeping, Faint, "The tent hides the sleepers from animals");
            return Ok(());
        }
        let Animals { dice, come_on_at_most, fire } = &TABLES.animals;
        let roll = play.roll(None, "wild animals", dice)?;
        match roll.total() + if self.fires() > 0 { *fire } else { 0 } <= *come_on_at_most {
            true => tell!(play, None, Roll, Bad, "Wild animals find the camp by dawn: {roll}", roll),
            false => tell!(play, None, Roll, Plain, "No animal comes: {roll}", roll),
        }
        Ok(())
    }

    pub(super) fn stock(&self, of: &str) -> i32 {
        self.company(Team::Party).map(|one| one.sheet.pack().count(&Name::ours(of))).sum()
    }

    /// How many nights the party's stock lasts, at so many helpings of each a head.
    pub(super) fn days_of_supplies(&self, helpings: i32) -> i32 {
        let nightly = self.company(Team::Party).map(|_| helpings).sum();
        self.stock(RATION).min(self.stock(WATER)).checked_div(nightly).unwrap_or(0)
    }

    pub(super) fn sleep(
        &mut self,
        Sleep { name: who, rations, lodging }: &Sleep,
        play: &mut Play<'_>,
    ) -> Done {
        self.check_alive(who, play)?;
        self.night(std::slice::from_ref(who), self.team_of(who.id)?, *rations, lodging, play)
    }

    pub(super) fn camp(&mut self, Camp { rations, lodging }: &Camp, play: &mut Play<'_>) -> Done {
        let sleepers = self.company(Team::Party).map(Character::who).collect_vec();
        if sleepers.is_empty() {
            refuse!("There is nobody in the party to make camp.");
        }
        let place = if lodging.inn { "at an inn" } else { "in camp" };
        tell!(play, None, Result(Chapter), Accent, "Night {day}, {place}", day = self.day, place);
        self.night(&sleepers, Team::Party, *rations, lodging, play)?;
        self.day += 1;
        let (day, supplies) = (self.day, count(self.days_of_supplies(1), "day", "days"));
        tell!(play, None, Result, Accent, "Day {day} dawns, with supplies for {supplies}", day, supplies);
        Ok(())
    }

    pub(super) fn night(
        &mut self,
        sleepers: &[Who],
        team: Team,
        rations: Option<Helpings>,
        lodging: &Lodging,
        play: &mut Play<'_>,
    ) -> Done {
        let Lodging { water, inn, price, .. } = *lodging;
        let own = if inn { BEST } else { self.comfort(team) };
        if self.is_soaked(team) && !inn {
            tell!(play, None, Result, Warn, "It rains all night, and there is no tent");
        }
        let comfort = lodging.comfort.map_or(own, Comfort::get);
        // One without the other does no good, so either stands for both.
        let (rations, water) = (rations.or(water).map(Helpings::get), water.or(rations).map(Helpings::get));
        let (eaten, drunk) = if inn {
            let price = price.unwrap_or(Coins(TABLES.inn_copper.into()));
            sleepers.iter().try_for_each(|who| self.charge(who, price, play).map(drop))?;
            (vec![rations.unwrap_or(BEST); sleepers.len()], vec![water.unwrap_or(BEST); sleepers.len()])
        } else {
            let unasked = self.share_out(sleepers);
            let each = |asked: Option<i32>| asked.map_or(unasked.clone(), |each| vec![each; sleepers.len()]);
            let (eaten, drunk) = (each(rations), each(water));
            self.serve(sleepers, RATION, &eaten, play)?;
            self.serve(sleepers, WATER, &drunk, play)?;
            (eaten, drunk)
        };
        let kits = self.comforts(team);
        let from_kits = !inn && lodging.comfort.is_none() && comfort > 0;
        let source = || from_kits.then(|| phrase!(": {kits}", kits = all_of(kits)));
        tell!(play, None, Bookkeeping, Faint, "Comfort {comfort}{source}", comfort, source = source());
        for ((who, eaten), drunk) in sleepers.iter().zip(eaten).zip(drunk) {
            self.wake(who, eaten, drunk, comfort, play)?;
        }
        if lodging.wilds && !inn {
            self.watch_for_animals(team, play)?;
        }
        (self.surroundings.camp_fire, self.surroundings.dark) = (false, false);
        self.burn_out(|fire| fire.owner.is_some())?;
        sleepers.iter().try_for_each(|who| self.sheet_mut(who).map(|sheet| sheet.torch = false))?;
        self.pause()
    }

    fn held_by(&self, sleepers: &[Who], what: &str) -> i32 {
        sleepers
            .iter()
            .filter_map(|who| self.sheet(who).ok())
            .map(|sheet| sheet.pack().count(&Name::ours(what)))
            .sum()
    }

    /// One helping of food and water each while there is both, first to those who carry their own.
    fn share_out(&self, sleepers: &[Who]) -> Vec<i32> {
        let meals = self.held_by(sleepers, RATION).min(self.held_by(sleepers, WATER)).unsigned_abs() as usize;
        let lacks = |who: &&Who| {
            [RATION, WATER].iter().filter(|what| self.held_by(std::slice::from_ref(who), what) == 0).count()
        };
        let fed = sleepers.iter().ordered_by(lacks).take(meals).collect_vec();
        sleepers.iter().map(|who| fed.contains(&who).into()).collect()
    }

    /// Each sleeper takes from their own pack, then from what the others have left.
    fn serve(&mut self, sleepers: &[Who], what: &str, helpings: &[i32], play: &mut Play<'_>) -> Done {
        let stock = self.held_by(sleepers, what);
        let needed: i32 = helpings.iter().sum();
        rule!(play, stock >= needed, "That takes {needed} {what}, and there are {stock} to hand.");
        let (name, mut wanted) = (Name::ours(what), helpings.to_vec());
        for sharing in [false, true] {
            for (who, wanted) in sleepers.iter().zip(&mut wanted) {
                for giver in sleepers.iter().filter(|giver| sharing || *giver == who) {
                    let pack = self.sheet_mut(giver)?.pack_mut();
                    let taken = pack.count(&name).min(*wanted);
                    pack.take(&name, taken);
                    *wanted -= taken;
                }
            }
        }
        if needed > 0 {
            let (used, left) = (needed.min(stock), (stock - needed).max(0));
            tell!(play, None, Bookkeeping, Faint, "Used: {used} {what} · {left} left", used, what, left);
        }
        Ok(())
    }

    /// Hunger ignores armour. A night closes every wound, bandaged or not.
    fn wake(&mut self, who: &Who, rations: i32, water: i32, comfort: i32, play: &mut Play<'_>) -> Done {
        let night = Night::after(rations.min(water), comfort);
        let thrown = play.roll(who, "the night", &night.hp)?;
        let cause = || {
            let roll = (!night.hp.first_dice().is_empty()).then(|| phrase!("; {roll}", roll = thrown));
            phrase!("fed {rations}+{water}{roll}", rations, water, roll)
        };
        let sheet = self.sheet_mut(who)?;
        sheet.wounds.clear();
        if !night.lost {
            return self.restore(who, thrown.total(), cause, play);
        }
        let (before, was) = (sheet.hp, sheet.status());
        sheet.hp -= thrown.total();
        play.measure("HP", -thrown.total());
        tell!(
            play,
            who,
            Result,
            Bad,
            "loses {damage} HP ({cause})",
            damage = thrown.total(),
            cause = cause()
        );
        figures!(play, who, "{before} → {after}", before, after = sheet.hp);
        self.note_fall(who, was, play)
    }
}
