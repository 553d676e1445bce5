//! The solo run: an expedition of fights, camps, rations and spices. All of it is our house rules.

mod effects;
mod fights;
mod nights;

use std::sync::LazyLock;

use itertools::Itertools;

use super::Chronicles;
use super::items::{BANDAGE, Kind, RATION, WATER};
use super::sheet::Adventurer;
use super::teams::Team;
use crate::engine::bots::Ending;
use crate::engine::fight::Status;
use crate::engine::solo::{self, Content, NoOptions, Run, RunRules, Terms};
use crate::engine::text::all_of;
use crate::engine::{Bounded, Character, Done, Name, Play, Rich, Who, asset, only_if};
use effects::Own;

/// Of the foes, in hundredths of what the content lists.
pub type Scale = Bounded<0, 99_999>;

/// The ready-made party is one who has a use for spice, and two others.
const CASTERS: [&str; 2] = ["Isaude", "Odo"];
const FIGHTERS: [&str; 3] = ["Bram", "Vesna", "Wren"];

/// To careful play, beside 1 HP: a member of the party, and one of each thing that is used up.
const LIFE: f64 = 30.0;
const SPICE: f64 = 2.0;
const REMEDY: f64 = 3.0;
const MISSILE: f64 = 4.0;

impl Chronicles {
    fn travellers(&self) -> Vec<Who> {
        self.company(Team::Party).filter(|one| !one.npc).map(Character::who).collect()
    }

    fn carried(&self, is: impl Fn(&Name, &Kind) -> bool) -> i32 {
        let all = self.company(Team::Party).flat_map(|one| one.sheet.pack().iter());
        all.filter(|(name, item, _)| is(name, &item.kind)).map(|(.., count)| count).sum()
    }

    fn spice(&self) -> i32 {
        self.carried(|_, kind| matches!(kind, Kind::Spice { .. }))
    }

    /// Ready-made characters, whose food and water the expedition's stocks stand for.
    fn take_on(&mut self, from: &[&str], count: usize, terms: Terms, play: &mut Play<'_>) -> Done<Vec<Who>> {
        let (last, from) = (self.roster.last_id(), from.iter().map(Name::ours).collect_vec());
        solo::fights::bring_heroes(self, &from, count, terms, play)?;
        let new = self.travellers().into_iter().filter(|who| who.id > last).collect_vec();
        for (who, name) in new.iter().cartesian_product([RATION, WATER].map(Name::ours)) {
            let pack = self.sheet_mut(who)?.pack_mut();
            pack.take(&name, pack.count(&name));
        }
        Ok(new)
    }

    fn the_dead(&self) -> impl Iterator<Item = &Character<Adventurer>> {
        self.roster.party().filter(|one| one.sheet.dead)
    }
}

impl RunRules for Chronicles {
    type Effect = Own;
    type RunOptions = NoOptions;

    fn content() -> &'static Content<Own> {
        static CONTENT: LazyLock<Content<Own>> = LazyLock::new(|| asset::tuned!("chronicles/run.ron"));
        &CONTENT
    }

    fn can_set_out(&self) -> Done {
        solo::fights::can_set_out(self)
    }

    fn set_out(&mut self, _: &NoOptions, terms: Terms, play: &mut Play<'_>) -> Done {
        for id in self.the_dead().map(|one| one.id).collect_vec() {
            self.roster.get_mut(id)?.benched = true;
        }
        if self.travellers().is_empty() {
            self.take_on(&FIGHTERS, 2, terms, play)?;
            self.take_on(&CASTERS, 1, terms, play)?;
        }
        only_if(!self.travellers().is_empty(), "Nobody is left to set out. `add` someone first.")?;
        self.bring_round(play)?;
        self.set_the_potential(None);
        self.pause()
    }

    fn work(&mut self, effect: &Own, play: &mut Play<'_>) -> Done {
        self.work_own(effect, play)
    }

    fn foretell(&self, effect: &Own, run: &Run) -> Rich {
        self.in_a_few_words(effect, run)
    }

    fn bars(&self, effect: &Own, run: &Run) -> Option<String> {
        self.why_not(effect, run)
    }

    fn verdict(&self) -> Option<Ending> {
        solo::fights::verdict(self)
    }

    fn wind_up(&mut self, ending: Ending, play: &mut Play<'_>) -> Done {
        self.after_the_fight(ending, play)
    }

    fn downfall(&self, run: &Run) -> Option<String> {
        let is_over = self.roster.party().all(|one| one.sheet.status() != Status::Up);
        is_over.then(|| {
            run.place.as_ref().map_or("Starved on the road".to_owned(), |it| format!("Cut down: {it}"))
        })
    }

    fn worth(&self, run: &Run) -> f64 {
        let lives = self.company(Team::Party).map(|one| LIFE + f64::from(one.sheet.hp.get()));
        let remedies = self.carried(|name, kind| name.is(BANDAGE) || matches!(kind, Kind::Potion { .. }));
        let missiles = self.carried(|_, kind| matches!(kind, Kind::Missile(_)));
        // What would be left over at the end is worth little.
        let spice = f64::from(self.spice()).min(nights::left(run) + 2.0);
        lives.sum::<f64>() + SPICE * spice + REMEDY * f64::from(remedies) + MISSILE * f64::from(missiles)
            - self.hunger_ahead(run)
    }

    fn toll(&self, challenge: &Own, _: &Run) -> f64 {
        match challenge {
            Own::Fight(fight) => self.toll_of(fight),
            _ => 0.0,
        }
    }

    fn gauges(&self, _: &Run) -> Vec<Rich> {
        let all = [
            ("Spice", self.spice()),
            ("Bandages", self.stock(BANDAGE)),
            ("Comfort", self.comfort(Team::Party)),
        ];
        vec![Rich::joined(all.map(|(name, count)| Rich::new().faint(format!("{name} ")).strong(count)), "  ")]
    }

    fn epilogue(&self, run: &Run) -> Vec<String> {
        if run.ending != Some(Ending::Won) {
            return Vec::new();
        }
        let dead = all_of(self.the_dead().map(|one| &one.name));
        let shares =
            (!dead.is_empty()).then(|| format!("The pay is counted out as if {dead} had come home too."));
        let restless = self.company(Team::Party).filter(|one| !one.sheet.goal.is_empty()).collect_vec();
        let errand = run.pick("errand", &restless).map(|one| {
            format!(
                "{} is the first to leave, for an older errand: \"{}.\"",
                one.name,
                one.sheet.goal.as_str().trim_end_matches('.')
            )
        });
        shares.into_iter().chain(errand).collect()
    }

    fn points_for(&self, run: &Run) -> i32 {
        let alive =
            self.company(Team::Party).filter(|one| one.sheet.status() == Status::Up).map(|_| 25).sum::<i32>();
        if run.ending == Some(Ending::Won) { alive + 5 * run.stock("Silver") } else { 0 }
    }
}
