//! Crafting, formulas and salvaging. The item's recipe gives each job its DC, time and cost.

use super::job::{DOWNTIME, Job, WORKDAY};
use super::pieces::{Piece, Quality};
use super::results::roll_amount;
use super::stores::Capital;
use crate::engine::text::find;
use crate::engine::{Carrying, Done, Name, Play, Sought, Stop, Who, refuse, rule, words};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Ability, Scope};
use crate::games::ashfall::book::activities::{CRAFTING, Facility, Favour, Need};
use crate::games::ashfall::commands::{Craft, Dismantle, GetFormula, Help, Workplace};
use crate::games::ashfall::gear::{Item, Kind};
use crate::games::ashfall::sheet::Person;

/// With it, the party shares its formulas.
const ARCHIVE: &str = "Archive";
/// The highest tier that a toolkit can make, and that can be made with none.
const PORTABLE_TIER: i32 = 2;
const TOOLLESS_TIER: i32 = 1;
const LEAST_MINUTES_TO_SALVAGE: i32 = 30;

words! {
    /// Of a formula.
    pub enum Source {
        Research,
        Reverse,
        Buy,
    }
}

impl Ashfall {
    pub(super) fn piece(&self, who: &Who, typed: &Sought, in_capital: bool) -> Done<Piece> {
        let (name, item) = self.item(self.roster.sheet(who.id)?, typed)?;
        let Some(recipe) = item.recipe(&name) else { refuse!("{name} is not something that is crafted.") };
        let usual = [Quality::Balanced, Quality::Reinforced, Quality::Efficient];
        let quality = usual.into_iter().find(|it| it.suits(&item)).unwrap_or(Quality::Elegant);
        Ok(Piece { name, item, recipe, quality, in_capital })
    }

    /// With the recipe's skill, DC and time, where the job has none of its own.
    pub(super) fn job_on(&self, title: &str, who: &Who, piece: Piece, help: &Help) -> Done<Job> {
        let way = find(title, "crafting job", CRAFTING.jobs.iter().map(|it| (&it.name, it)))?;
        let mut job = Job::of(&way.name, way, who, DOWNTIME);
        let kind = [Name::ours(piece.item.kind), Name::ours(format!("tier-{}", piece.item.tier))];
        job.tags.extend(kind.into_iter().chain(piece.recipe.tags.iter().cloned()));
        if job.with.is_empty() {
            job.with.extend(piece.recipe.skills.first().map(|skill| Scope::Ability(Ability::Skill(*skill))));
        }
        job.dc = job.dc.or(Some(piece.recipe.dc));
        if job.minutes == 0 {
            job.minutes = piece.recipe.minutes;
        }
        (job.subject, job.amount, job.help) = (Some(piece.name.clone()), piece.item.tier.get(), help.clone());
        job.piece = Some(piece);
        Ok(job)
    }

    /// The one that was named, or else the best of the base's that serves.
    pub(super) fn facility(&self, place: &Workplace, piece: &Piece) -> Done<Option<&'static Facility>> {
        let all = CRAFTING.facilities.iter();
        if let Some(typed) = &place.at {
            return find(typed, "facility", all.map(|it| (&it.name, it))).map(Some);
        }
        let serving = all.filter(|it| it.serves(piece) && self.has_upgrade(it.name.as_str()));
        Ok(serving.max_by_key(|it| it.helps.is_some_and(|(skill, _)| piece.recipe.skills.contains(&skill))))
    }

    /// What the crafter's training, level and facility, and any helpers, mean for the job.
    pub(super) fn set_up(&self, job: &mut Job, one: &Person, place: &Workplace, play: &mut Play<'_>) -> Done {
        let Some(piece) = job.piece.clone() else { return Ok(()) };
        let (who, name) = (&one.name, job.name());
        for skill in piece.recipe.skills.iter().map(|skill| Ability::Skill(*skill)) {
            rule!(play, one.is_trained_in(skill), "{name} needs training in {skill}, and {who} has none.");
        }
        let row = CRAFTING.levels.iter().rfind(|(least, ..)| one.sheet.level.get() >= *least);
        job.favours.extend(row.map(|(.., bonus)| (Name::ours("crafter level"), Favour::Bonus(*bonus))));
        if let Some(facility) = self.facility(place, &piece)?.filter(|it| self.has_upgrade(it.name.as_str()))
        {
            let helps = facility.helps.filter(|(skill, _)| piece.recipe.skills.first() == Some(skill));
            let bonus = helps.map_or(0, |(_, bonus)| bonus) + self.power_penalty(&facility.name);
            job.favours.push((facility.name.clone(), Favour::Bonus(bonus)));
        }
        job.minutes -= job.minutes * place.helpers.map_or(0, |it| it.get()) / 4;
        job.cost = piece.materials();
        Ok(())
    }

    /// What a Technician or a Medic makes of the recipe. Gives how many tiers more they can reach.
    fn apply_specialties(&self, one: &Person, piece: &mut Piece) -> i32 {
        let (recipe, is_a_technician) = (&mut piece.recipe, self.has_any(one, &CRAFTING.technicians));
        let [is_ammunition, is_a_serum] =
            ["ammunition", "serum"].map(|tag| recipe.tags.iter().any(|it| it.is(tag)));
        if is_a_technician && is_ammunition {
            recipe.credits = (recipe.credits + 1) / 2;
        }
        let below = (piece.item.tier.count() as usize).checked_sub(2).and_then(|it| CRAFTING.stims.get(it));
        match below.and_then(|it| CRAFTING.recipes.get(it)).filter(|_| piece.item.kind == Kind::Stim) {
            _ if !self.has_any(one, &CRAFTING.pharmacists) => {}
            Some(lower) => {
                (recipe.dc, recipe.credits, recipe.capital) =
                    (lower.dc, lower.credits, lower.capital.clone());
                return 1 + i32::from(is_a_technician);
            }
            None if is_a_serum => {
                (recipe.dc, recipe.makes) = (recipe.dc - 2, Some(recipe.makes.unwrap_or(1) + 1))
            }
            None => {}
        }
        is_a_technician.into()
    }

    pub fn craft(&mut self, it: &Craft, play: &mut Play<'_>) -> Done {
        let (who, one) = (&it.name, self.roster.get(it.name.id)?);
        let mut piece = self.piece(who, &it.item, it.place.materials)?;
        let (name, item, tier) = (piece.name.clone(), piece.item.clone(), piece.item.tier.get());
        if !self.catalogue().any(|(listed, _)| *listed == name) {
            refuse!("{name} is one of a kind. Craft the item that it was made from.");
        }
        if let Some(quality) = it.quality {
            if !quality.suits(&item) {
                refuse!("{name} cannot be {quality}. Leave quality= out for one that suits it.");
            }
            piece.quality = quality;
        }
        let is_armor = item.kind.is_armor() || item.kind == Kind::Shield;
        rule!(
            play,
            !is_armor || one.sheet.can_wear(item.kind),
            "{who} cannot craft armour that they cannot wear."
        );
        let higher = self.apply_specialties(one, &mut piece);
        let mut job = self.job_on("Craft", who, piece.clone(), &it.help)?;
        self.set_up(&mut job, one, &it.place, play)?;
        let row = CRAFTING.levels.iter().rfind(|(least, ..)| one.sheet.level.get() >= *least);
        let highest = row.map_or(0, |(_, tier, _)| *tier) + higher + job.figure(one, "tier").flat;
        rule!(play, tier <= highest, "{name} is of tier {tier}, and {who} can craft up to tier {highest}.");

        let portable = if self.fulfils(one, &Need::Tools, &job) { PORTABLE_TIER } else { 0 };
        let has_a_place = self.facility(&it.place, &piece)?.is_some_and(|it| it.serves(&piece));
        if !has_a_place && tier > portable.max(job.figure(one, "anywhere").flat) {
            let needed = CRAFTING.facilities.iter().find(|it| it.serves(&piece)).map(|it| it.name.as_str());
            let needed = if tier > PORTABLE_TIER { needed } else { Some("toolkit or a workshop") };
            let needed = needed.unwrap_or_default();
            rule!(play, tier <= TOOLLESS_TIER, "{name} needs a {needed}. at= names a settlement's.");
            job.favours.push((Name::ours("no tools"), Favour::Disadvantage));
        }
        let holds_it = |it: &Person| it.sheet.pack.count(&piece.formula()) > 0;
        let has_formula = holds_it(one) || self.has_upgrade(ARCHIVE) && self.roster.party().any(holds_it);
        match (piece.formula_terms().1, has_formula) {
            (Some(less), true) => job.favours.push((piece.formula(), Favour::Dc(-less))),
            (None, false) => play.breach(format!("{name} needs its formula. `formula` gets one."))?,
            _ => {}
        }
        self.undertake(job, play).map(drop)
    }

    pub fn get_formula(&mut self, it: &GetFormula, play: &mut Play<'_>) -> Done {
        let (who, piece) = (&it.name, self.piece(&it.name, &it.item, false)?);
        if self.roster.sheet(who.id)?.pack.count(&piece.formula()) > 0 {
            refuse!("{who} has the formula for {} already.", piece.name);
        }
        let (tier, price) = (piece.item.tier.get(), piece.formula_terms().0);
        let capital = if piece.is_magical() { Capital::Essence } else { Capital::Tech };
        let title = if it.source == Source::Reverse { "Reverse Engineer" } else { "Research" };
        let mut job = self.job_on(title, who, piece, &it.help)?;
        match it.source {
            Source::Buy => {
                return self.charge(who, price, play).and_then(|()| self.learn_the_formula(&job, play));
            }
            Source::Research => {
                (job.dc, job.minutes) = (job.dc.map(|dc| dc + 2), tier * WORKDAY);
                job.cost = vec![(Name::ours(capital), tier)];
            }
            Source::Reverse => {
                job.minutes /= 2;
                self.take_apart(&job, play)?;
            }
        }
        self.undertake(job, play).map(drop)
    }

    pub fn dismantle(&mut self, it: &Dismantle, play: &mut Play<'_>) -> Done {
        let piece = self.piece(&it.name, &it.item, it.materials)?;
        let mut job = self.job_on("Salvage", &it.name, piece, &it.help)?;
        job.minutes = (job.minutes / 2).max(LEAST_MINUTES_TO_SALVAGE);
        self.take_apart(&job, play)?;
        self.undertake(job, play).map(drop)
    }

    pub(super) fn must_hold(&self, who: &Who, name: &Name) -> Done {
        match self.roster.sheet(who.id)?.pack.count(name) {
            0 => Err(Stop::Nonsense(format!("{who} holds no {name}."))),
            _ => Ok(()),
        }
    }

    fn take_apart(&mut self, job: &Job, play: &mut Play<'_>) -> Done {
        let Some(Piece { name, item, .. }) = &job.piece else { return Ok(()) };
        self.must_hold(&job.who, name)?;
        let sheet = self.roster.sheet(job.who.id)?;
        let is_installed =
            item.kind == Kind::Augment && sheet.equipped.contains(name) && sheet.pack.count(name) == 1;
        rule!(play, !is_installed, "{name} is installed in {}. `unequip` it first.", job.who);
        self.receive(&job.who, name, -1, play)
    }

    pub(super) fn recover_materials(&mut self, job: &Job, percent: i32, play: &mut Play<'_>) -> Done {
        let Some(piece) = &job.piece else { return Ok(()) };
        for (name, count) in piece.materials() {
            self.receive(&job.who, &name, count * percent / 100 / piece.recipe.makes.unwrap_or(1), play)?;
        }
        Ok(())
    }

    /// A masterwork of what is used up is one more in the batch.
    pub(super) fn make_the_piece(&mut self, job: &Job, is_a_masterwork: bool, play: &mut Play<'_>) -> Done {
        let Some(Piece { name, item, recipe, quality, .. }) = &job.piece else { return Ok(()) };
        let count = recipe.makes.unwrap_or(1) + roll_amount(&job.who, name.as_str(), &job.more, play)?;
        if is_a_masterwork && !item.is_used_up() {
            let name = Name::ours(format!("{quality}-{name}"));
            return self.stow(&job.who, &name, &quality.improve(item.clone()), count, play);
        }
        self.stow(&job.who, name, item, count + i32::from(is_a_masterwork), play)
    }

    pub(super) fn learn_the_formula(&mut self, job: &Job, play: &mut Play<'_>) -> Done {
        let Some(piece) = &job.piece else { return Ok(()) };
        let item = Item { tier: piece.item.tier, price: piece.formula_terms().0.into(), ..Item::default() };
        self.stow(&job.who, &piece.formula(), &item, 1, play)
    }
}
