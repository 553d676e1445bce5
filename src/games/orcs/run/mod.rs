//! The solo run, a warband's raid. All of it is our house rules.

mod effects;
mod fights;
mod figures;
mod powder;

use std::sync::LazyLock;

use itertools::Itertools;

use effects::Own;
pub use figures::RAID;
use figures::Rank;
use powder::{POWDER, Powder};

use super::Orcs;
use super::commands::{Rest, Survive};
use super::orc::{Attribute, Orc};
use crate::engine::bots::Ending;
use crate::engine::fight::Status;
use crate::engine::solo::{self, Content, NoOptions, Run, RunRules, Terms};
use crate::engine::text::{all_of, counted};
use crate::engine::{Bounded, Character, Done, Id, Inventory, Play, Rich, Who, asset, recorded, rule, tell};

const RANK: &str = "Rank";
const GLORY: &str = "Glory";

recorded! {
    /// What the game keeps of the latest raid.
    #[derive(Default)]
    pub struct Raid {
        /// The party's as it set out, in percent of the usual.
        strength: Bounded<10, 400>,
        powder: Option<Powder>,
        /// The dead, and those who were baptised with their ashes, in the same order.
        urns: Vec<Id>,
        heirs: Vec<Id>,
    }
}

impl Raid {
    pub fn is_in_a_fight(&self) -> bool {
        self.powder.is_some()
    }
}

/// For what would cost nothing but time, which a raid does not count.
pub fn check_leisure(play: &mut Play<'_>) -> Done {
    rule!(
        play,
        solo::under_way(play.common).is_none(),
        "A raid has time for that only where a place offers it."
    );
    Ok(())
}

/// Tells one of these, with the name for `$`.
fn narrate(all: &[String], name: &str, play: &mut Play<'_>) -> Done {
    let words = solo::needed(play.common)?.pick(name, all).map(|words| words.replace('$', name));
    words.into_iter().for_each(|words| tell!(play, None, Story, Story, "{words}", words));
    Ok(())
}

fn rank_after(run: &Run, more: i32) -> Option<&'static Rank> {
    RAID.ranks.get(usize::try_from(run.stock(RANK) - 1 + more).ok()?)
}

impl Orcs {
    fn those_who_are(&self, status: Status) -> Vec<Who> {
        self.roster.party().filter(|one| one.status() == status).map(Character::who).collect()
    }

    fn settle_fates(&mut self, play: &mut Play<'_>) -> Done {
        self.those_who_are(Status::Dying)
            .into_iter()
            .try_for_each(|name| self.survive(&Survive { name }, play))
    }

    /// Whoever holds the band's rank, or else whoever would take it up.
    fn boss(&self, run: &Run) -> Option<&Character<Orc>> {
        let title = rank_after(run, 0).map(|rank| &rank.title);
        let claim = |one: &&Character<Orc>| {
            (one.status() == Status::Dead, one.sheet.rank.as_ref() != title, one.sheet.rank.is_none())
        };
        self.roster.party().min_by_key(claim)
    }

    fn burn_the_dead(&mut self, play: &mut Play<'_>) -> Done {
        for who in self.those_who_are(Status::Dead) {
            if !self.raid.urns.contains(&who.id) {
                narrate(&RAID.deaths, who.name.as_str(), play)?;
                self.raid.urns.push(who.id);
            }
        }
        Ok(())
    }

    fn of_the_dead(&self) -> Option<String> {
        let urns = self.raid.urns.iter().enumerate().filter_map(|(at, id)| {
            let heir = self.raid.heirs.get(at).and_then(|id| self.roster.get(*id).ok());
            Some((self.roster.get(*id).ok()?, heir))
        });
        let (named, waiting): (Vec<_>, Vec<_>) = urns.partition(|(_, heir)| heir.is_some());
        let named = named
            .iter()
            .filter_map(|(dead, heir)| Some(format!("{} went on as {}.", dead.name, (*heir)?.full_name())));
        let waiting = (!waiting.is_empty()).then(|| {
            let names = all_of(waiting.iter().map(|(dead, _)| dead.full_name()));
            format!("The next to be born will be baptised with the ashes of {names}.")
        });
        Some(named.chain(waiting).join(" ")).filter(|words| !words.is_empty())
    }
}

impl RunRules for Orcs {
    type Effect = Own;
    type RunOptions = NoOptions;

    fn content() -> &'static Content<Own> {
        static CONTENT: LazyLock<Content<Own>> = LazyLock::new(|| asset::tuned!("orcs/run.ron"));
        &CONTENT
    }

    fn can_set_out(&self) -> Done {
        solo::fights::can_set_out(self)
    }

    fn set_out(&mut self, _: &NoOptions, terms: Terms, play: &mut Play<'_>) -> Done {
        let last = std::mem::take(&mut self.raid);
        for (dead, heir) in last.urns.into_iter().zip(last.heirs) {
            // The heirs of a ready-made party go with it.
            if self.roster.get(dead).is_err() {
                self.roster.remove(heir);
            }
        }
        self.settle_fates(play)?;
        for who in self.those_who_are(Status::Dead) {
            self.roster.get_mut(who.id)?.benched = true;
        }
        if self.roster.party().next().is_none() {
            solo::fights::bring_heroes(self, &RAID.heroes, RAID.party, terms, play)?;
        } else {
            self.rest(&Rest { name: Vec::new() }, play)?;
        }
        self.raid.strength = (self.strength().round() as i32).into();
        Ok(())
    }

    fn work(&mut self, effect: &Own, play: &mut Play<'_>) -> Done {
        self.carry_out(effect, play)
    }

    fn foretell(&self, effect: &Own, run: &Run) -> Rich {
        self.in_a_few_words(effect, run)
    }

    fn bars(&self, effect: &Own, run: &Run) -> Option<String> {
        self.check_open(effect, run).err().map(|why| why.to_string())
    }

    fn verdict(&self) -> Option<Ending> {
        solo::fights::verdict(self)
    }

    fn wind_up(&mut self, ending: Ending, play: &mut Play<'_>) -> Done {
        self.settle_fates(play)?;
        solo::fights::clear_the_field(self, ending, play)?;
        self.dark = false;
        if ending == Ending::Lost {
            return narrate(&RAID.defeats, "", play);
        }
        if ending == Ending::Stalemate {
            narrate(&RAID.retreats, "", play)?;
            for who in self.those_who_are(Status::Up) {
                self.hurt(&who, (self.roster.sheet(who.id)?.hp.get() + 1) / 2, play)?;
            }
        }
        self.burn_the_dead(play)?;
        for who in self.those_who_are(Status::Down) {
            narrate(&RAID.wakings, who.name.as_str(), play)?;
            self.revive(&who, None, play)?;
        }
        self.change_party(&|orc| {
            (orc.bleeding, orc.charges) = (false, Inventory::default());
            orc.jammed.clear();
            orc.buffs = Default::default();
        })?;
        self.heal_party(if ending == Ending::Won { RAID.breather } else { 0 }, play)
    }

    fn downfall(&self, _: &Run) -> Option<String> {
        self.standing().next().is_none().then(|| "The warband has fallen".to_owned())
    }

    /// The last HP and the last powder count for most, and a life for less the likelier its next fall is to end it.
    fn worth(&self, run: &Run) -> f64 {
        let of = |one: &Character<Orc>| {
            let (orc, care) = (&one.sheet, &RAID.care);
            let lives = self.chance_of(orc, Attribute::Spirit, orc.spirit_rating().total());
            let levels: i32 = orc.buffs.values().map(|buff| buff.get()).sum();
            let (deals, lasts) = self.prowess(one);
            1.5 * f64::from(orc.hp.get() * one.max_hp()).sqrt()
                + care.life * (2.0 + lives) / 3.0
                + care.level * f64::from(levels)
                + care.gear * (deals * lasts).ln()
        };
        self.standing().map(of).sum::<f64>() + RAID.care.keg * f64::from(run.stock(POWDER)).sqrt()
    }

    fn toll(&self, challenge: &Own, run: &Run) -> f64 {
        if let Own::Fight(battle) = challenge { self.cost_of(battle, run).1 } else { 0.0 }
    }

    fn gauges(&self, run: &Run) -> Vec<Rich> {
        let rank = rank_after(run, 0).map(|it| Rich::new().accent(&it.title).faint(format!("  {}", it.due)));
        let fallen = self.standing().filter(|one| one.sheet.spirit_checks.get() > 0).map(|one| {
            Rich::new()
                .warn(&one.name)
                .faint(format!("  next Spirit check vs {}", one.sheet.spirit_rating().total()))
        });
        rank.into_iter().chain(fallen).collect()
    }

    fn word(&self, key: &str, run: &Run) -> Option<String> {
        match key {
            "rank" => rank_after(run, 0).map(|rank| rank.title.to_string()),
            "next" => rank_after(run, 1).or(rank_after(run, 0)).map(|rank| rank.title.to_string()),
            "boss" => self.boss(run).map(|one| one.name.to_string()),
            _ => None,
        }
    }

    fn epilogue(&self, run: &Run) -> Vec<String> {
        let is_won = run.ending == Some(Ending::Won);
        let rank = rank_after(run, 0).zip(self.boss(run)).map(|(rank, boss)| {
            (if is_won { &rank.won } else { &rank.lost }).replace('$', &boss.full_name())
        });
        let powder = is_won.then(|| match run.stock(POWDER) {
            0 => "There was not a grain of powder left for a salute.".to_owned(),
            left => format!("The last {} went up in a salute.", counted(left, "shot", "shots")),
        });
        [rank, self.of_the_dead(), powder].into_iter().flatten().collect()
    }

    fn points_for(&self, run: &Run) -> i32 {
        (run.stock(RANK) - 1) * RAID.points_for_rank + run.stock(GLORY) * RAID.points_for_glory
    }
}
