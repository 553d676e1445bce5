//! Loot: by the challenge rating of the fallen, or by the place.

use itertools::chain;

use super::job::Job;
use super::results::{roll_amount, roll_row};
use super::stores::CREDITS;
use crate::engine::fight::Status;
use crate::engine::text::find;
use crate::engine::{Done, Name, Play, Rollable, aside, refuse, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::activities::{LOOT, Profile};
use crate::games::ashfall::book::creatures::Rating;
use crate::games::ashfall::book::effect::{Effect, Formula};
use crate::games::ashfall::book::equipment::{ARMOR, AUGMENTS, CONSUMABLES, GEAR, WEAPONS};
use crate::games::ashfall::commands::{AwardXp, TakeLoot};
use crate::games::ashfall::gear::{Grade, Item, Kind};
use crate::games::ashfall::sheet::Person;

const TITLE: &str = "loot";
/// The table by challenge rating, as it stands.
pub const PLAIN: &str = "Encounter";
/// House: a cheaper tool is no find.
const LEAST_PRICE: i32 = 50;

fn fits(one: &Person, profile: &Profile) -> bool {
    let mut effects = one.sheet.features.values().flat_map(|it| it.effects());
    effects.any(|it| matches!(it, Effect::Tag(tag) if profile.tags.contains(tag)))
        || one
            .name
            .as_str()
            .split(' ')
            .any(|word| profile.words.iter().any(|it| it.eq_ignore_ascii_case(word)))
}

impl Ashfall {
    /// The foes who have yet to be looted.
    pub fn fallen(&self) -> Vec<&Person> {
        let foes = self.roster.iter().filter(|one| one.npc && !one.benched && !one.hidden);
        foes.filter(|one| one.sheet.status != Status::Up && !one.sheet.strain.looted).collect()
    }

    /// The profile that all of the fallen fit.
    fn likely_profile(&self) -> Option<&'static Profile> {
        let fallen = self.fallen();
        LOOT.profiles.iter().find(|it| !fallen.is_empty() && fallen.iter().all(|one| fits(one, it)))
    }

    pub fn loot(&mut self, it: &TakeLoot, play: &mut Play<'_>) -> Done {
        let standing = self.standing(&self.living_party());
        let Some(finder) = it.to.as_ref().or(standing.first()) else {
            refuse!("Nobody in the party is standing. Name the finder with to=.")
        };
        let (profile, place) = match &it.source {
            None => (self.likely_profile(), None),
            Some(typed) => {
                let profiles = LOOT.profiles.iter().map(|it| (it.name.as_str(), (Some(it), None)));
                let places = LOOT.places.iter().map(|it| (it.name.as_str(), (None, Some(it))));
                find(typed, "source of loot", chain!([(PLAIN, (None, None))], profiles, places))?
            }
        };
        if it.xp && place.is_some() {
            refuse!("A place is worth no XP. Leave out xp, or give some with the `xp` command.");
        }
        let fallen = self.fallen();
        let rating = it.cr.unwrap_or_else(|| fallen.iter().map(|one| one.sheet.rating()).sum::<Rating>());
        let (whole, foes) = ((rating.quarters() + 3) / 4, fallen.len());
        let looted: Vec<_> = fallen.iter().filter(|_| place.is_none()).map(|one| one.id).collect();
        let row = LOOT.ratings.iter().rfind(|(least, _)| whole >= *least).map(|(_, row)| row);
        let Some(way) = place.or(row) else {
            refuse!("No fallen foe is left to loot. Give the rating with cr=, or name a place.")
        };
        let mut job = Job::of(profile.map_or(&way.name, |it| &it.name), way, finder, TITLE);
        (job.amount, job.foes, job.is_shared, job.profile) = (whole, foes, true, profile);
        job.help.capital = Some(it.capital.unwrap_or(super::Capital::Salvage));
        for id in looted {
            self.roster.sheet_mut(id)?.strain.looted = true;
        }
        match place {
            Some(place) => tell!(play, None, Action, Accent, "Loot, {name}", name = place.name),
            None => {
                tell!(play, None, Action, Accent, "Loot");
                aside!(play, "{name}", name = job.name());
            }
        }
        play.cite(job.name());
        if profile.is_none_or(|it| it.tags.is_empty()) {
            self.take_results(&mut job, &way.does, play)?;
        }
        job.profile = None;
        if play.is_preview() && profile.is_some_and(|it| it.tags.is_empty()) {
            return Ok(());
        }
        self.take_results(&mut job, profile.map_or(&[], |it| &it.does), play)?;
        for who in standing.iter().filter(|_| place.is_none() && !play.is_preview()).collect::<Vec<_>>() {
            for name in ["salvage", CREDITS] {
                let more = self.roster.get(who.id)?.named_figure(TITLE, name, 0, &job.tags);
                let count = roll_amount(who, name, &more, play)?;
                self.receive(who, &Name::ours(name), count, play)?;
            }
        }
        if it.xp && !play.is_preview() {
            let amount = Rollable::Number(self.xp_each(rating).into());
            self.award_xp(&AwardXp { name: Vec::new(), amount }, play)?;
        }
        Ok(())
    }

    /// Each is drawn evenly from the book's items that fit.
    pub(super) fn draw_items(
        &mut self,
        job: &Job,
        count: &Formula,
        (low, high): (i32, i32),
        consumables: bool,
        play: &mut Play<'_>,
    ) -> Done {
        let stock = job.profile.and_then(|it| if consumables { &it.consumables } else { &it.gear }.as_ref());
        let (low, high, kinds) =
            stock.map_or((low, high, &[][..]), |(low, high, kinds)| (*low, *high, kinds));
        let better = self.roster.party().map(|one| one.named_figure(TITLE, "tier", 0, &job.tags).flat).max();
        let better = better.filter(|_| !consumables).unwrap_or(0);
        let tiers = Grade::new(low + better)..=Grade::new(high + better);
        let is_stocked = |item: &Item| {
            tiers.contains(&item.tier)
                && (kinds.is_empty() || kinds.contains(&item.kind))
                && (item.kind != Kind::Tool || item.price.get() >= LEAST_PRICE)
        };
        let shelves = if consumables { &[&CONSUMABLES][..] } else { &[&WEAPONS, &ARMOR, &AUGMENTS, &GEAR] };
        let mut names: Vec<&Name> = Vec::new();
        for shelf in shelves {
            names.extend(shelf.iter().filter(|(_, item)| is_stocked(item)).map(|(name, _)| name));
        }
        let purpose = if consumables { "consumables" } else { "gear" };
        for _ in 0..self.roll_for(job, purpose, count, play)? {
            let Some(name) = names.get(roll_row(purpose, names.len(), play)?) else { continue };
            self.receive(&job.who, name, 1, play)?;
        }
        Ok(())
    }
}
