//! Making a character.

use itertools::Itertools;
use strum::VariantArray;

use super::advancement::{Level, xp_for};
use super::attributes::{Attribute, CommaList, Rank, Score};
use super::book::character::Build;
use super::building::Origin;
use super::combat::Actions;
use super::commands::AddOptions;
use super::encounter::StatBlock;
use super::gear::{Credits, Humanity};
use super::sheet::{Sheet, Species};
use super::tables::TABLES;
use super::{Ashfall, bestiary};
use crate::engine::add::{Add, add_characters};
use crate::engine::text::{capital, counted};
use crate::engine::{Done, Ordered, Play, Who, count, refuse, tell, words};

words! {
    /// Where the six scores come from.
    pub enum Method {
        Array,
        Points,
        Dice,
    }
}

impl Ashfall {
    pub(super) fn create(&mut self, add: &Add<AddOptions>, play: &mut Play<'_>) -> Done {
        // Only a foe has a threat level.
        let add =
            &Add { npc: add.npc || add.own.threat.is_some() || add.own.creature.is_some(), ..add.clone() };
        let origin = Origin::of(&add.own, play)?;
        let typed = &with_the_builds_scores(&add.own, &origin);
        let added = add_characters(self, add, play, |play| new_sheet(typed, &origin, add.npc, play))?;
        for who in added {
            let person = self.roster.get_mut(who.id)?;
            person.sheet.hp = person.max_hp().into();
            origin.kit.into_iter().try_for_each(|kit| self.issue(&who, kit, play))?;
            origin.build.into_iter().try_for_each(|build| self.follow(&who, build, play))?;
            let person = self.roster.get(who.id)?;
            if !who.npc {
                let sheet = &person.sheet;
                tell!(
                    play,
                    &who,
                    Result,
                    Faint,
                    "{summary}: {hp} HP, DV {dv}",
                    summary = sheet.summary(),
                    hp = sheet.hp,
                    dv = person.dv()
                );
                warn_of_budgets(&who, sheet, typed, &origin, play);
            }
        }
        Ok(())
    }
}

impl Sheet {
    /// "level 3 Xylar Adept"
    pub fn summary(&self) -> String {
        match (self.threat, &self.profile) {
            (Some(threat), _) => format!("threat {threat}"),
            (None, Some(profile)) => format!("CR {}, {}", profile.cr, self.size),
            (None, None) => {
                format!("level {} {} {}", self.level, capital(self.species), capital(self.chassis))
            }
        }
    }
}

/// A build takes the array, and puts the species' increases where it most wants them.
fn with_the_builds_scores(typed: &AddOptions, origin: &Origin) -> AddOptions {
    let Some(build) = origin.build else { return typed.clone() };
    let places = places_to_raise(typed.species.unwrap_or_default(), origin).len();
    let raise = || CommaList(build.favours().into_iter().take(places).collect());
    AddOptions {
        method: typed.method.or(Some(Method::Array)),
        raise: Some(typed.raise.clone().unwrap_or_else(raise)),
        ..typed.clone()
    }
}

/// The increases that the player places, unless the subtype has placed them.
fn places_to_raise(species: Species, origin: &Origin) -> &'static [i32] {
    match origin.subtype {
        Some(subtype) if !subtype.raises.is_empty() => &[],
        _ => &TABLES.species(species).chosen,
    }
}

fn new_sheet(typed: &AddOptions, origin: &Origin, npc: bool, play: &mut Play<'_>) -> Done<Sheet> {
    let threat = typed.threat;
    let row = threat.map(|threat| TABLES.threat(threat));
    let species = typed.species.unwrap_or_default();
    let level = typed.level.or(threat.map(|threat| Level::new(threat.get()))).unwrap_or_default();
    let skills = CommaList::items(&typed.skills);
    let whole = if species == Species::Synthetic { Humanity::MIN } else { Humanity::MAX };
    let mut sheet = Sheet {
        chassis: origin.chassis,
        level,
        xp: xp_for(level),
        skills_taken: (skills.len() as i32).into(),
        skills: skills.iter().map(|skill| (*skill, Rank::Trained)).collect(),
        humanity: typed.humanity.unwrap_or(whole),
        threat,
        given_hp: typed.max_hp.or(row.map(|row| row.hp.into())),
        given_dv: typed.dv.or(row.map(|row| row.dv.into())),
        natural: row.map(|row| StatBlock::of(row, typed.ranged, typed.range)),
        size: typed.size.unwrap_or_default(),
        given_speed: typed.speed,
        given_reach: typed.reach,
        darkvision: typed.darkvision,
        reduction: typed.reduction.unwrap_or_default(),
        resists: CommaList::items(&typed.resists).to_vec(),
        vulnerable: CommaList::items(&typed.vulnerable).to_vec(),
        actions: Actions::MAX,
        ..Sheet::default()
    };
    if typed.ranged && threat.is_none() {
        refuse!("`ranged` describes a stat block's attack, so give threat= too.");
    }
    if typed.range.is_some() && !typed.ranged {
        refuse!("range= describes a stat block's shot, so give threat= and `ranged` too.");
    }
    sheet.set_species(species, origin.subtype);
    sheet.set_background(origin.background.as_deref())?;
    assign_scores(&mut sheet, typed, origin.build, play)?;
    raise_by_species(&mut sheet, typed, origin)?;
    if let Some(kind) = &typed.creature {
        bestiary::creature(kind)?.fill(&mut sheet, typed)?;
    }
    sheet.credits = match typed.credits {
        Some(credits) => credits,
        None if npc => Credits::MIN,
        None if typed.method == Some(Method::Dice) => {
            let thrown = play.roll(None, "starting credits", &TABLES.rolled_credits)?;
            tell!(play, None, Roll, Faint, "Credits {credits}", credits = thrown);
            thrown.total().into()
        }
        None => TABLES.usual_credits.into(),
    };
    sheet.credits += origin.kit.filter(|_| typed.credits.is_none()).map_or(0, |kit| kit.credits);
    Ok(sheet)
}

/// What is left of the array after the typed scores.
fn rest_of_array(typed: &AddOptions) -> Vec<i32> {
    let is_free = |score: &i32| typed.scores.values().all(|taken| taken.get() != *score);
    TABLES.array.iter().copied().filter(is_free).collect()
}

/// Typed scores stand. The method supplies the rest, the best going where the chassis favours.
fn assign_scores(sheet: &mut Sheet, typed: &AddOptions, build: Option<&Build>, play: &mut Play<'_>) -> Done {
    sheet.scores.extend(&typed.scores);
    let favours = build.map_or_else(|| TABLES.chassis(sheet.chassis).favours.to_vec(), Build::favours);
    let open = favours.into_iter().filter(|one| !sheet.scores.contains_key(one)).collect_vec();
    let mut roll = |_| {
        let thrown = play.roll(None, "a score", &TABLES.rolled_score)?;
        tell!(play, None, Roll, Faint, "Score {score}", score = thrown);
        Done::Ok(thrown.total())
    };
    let scores = match typed.method {
        Some(Method::Array) => rest_of_array(typed),
        Some(Method::Points) => vec![TABLES.point_costs.keys().copied().min().unwrap_or(0); open.len()],
        Some(Method::Dice) => open.iter().map(&mut roll).try_collect()?,
        None => vec![Sheet::USUAL_SCORE.get(); open.len()],
    };
    sheet.scores.extend(open.into_iter().zip(scores.into_iter().ordered().rev().map(Score::new)));
    Ok(())
}

fn raise_by_species(sheet: &mut Sheet, typed: &AddOptions, origin: &Origin) -> Done {
    let (row, places) = (TABLES.species(sheet.species), places_to_raise(sheet.species, origin));
    let chosen = CommaList::items(&typed.raise);
    if chosen.len() > places.len() {
        let most = counted(places.len(), "attribute", "attributes");
        refuse!("The {} species raises {most} of your choice, not {}.", capital(sheet.species), chosen.len());
    }
    let fixed = row
        .raises
        .iter()
        .chain(origin.subtype.into_iter().flat_map(|subtype| &subtype.raises))
        .map(|attribute| (*attribute, &1));
    for (attribute, amount) in fixed.chain(chosen.iter().copied().zip(places)) {
        *sheet.scores.entry(attribute).or_insert(Sheet::USUAL_SCORE) += *amount;
    }
    Ok(())
}

fn warn_of_budgets(who: &Who, sheet: &Sheet, typed: &AddOptions, origin: &Origin, play: &mut Play<'_>) {
    let (scores, method) = (&typed.scores, typed.method);
    let cost = |score: i32| TABLES.point_costs.get(&score).copied();
    let untyped = (Attribute::VARIANTS.len() - scores.len()) as i32;
    let left_at_ten =
        if method.is_none() { untyped * cost(Sheet::USUAL_SCORE.get()).unwrap_or(0) } else { 0 };
    let points =
        scores.values().map(|score| cost(score.get())).sum::<Option<i32>>().map(|sum| sum + left_at_ten);
    let (bought, budget) = (method == Some(Method::Points), TABLES.points);
    match (method, points) {
        (Some(Method::Array), _) if rest_of_array(typed).len() + scores.len() != TABLES.array.len() => {
            tell!(
                play,
                who,
                Bookkeeping,
                Warn,
                "is off the array {array}",
                array = TABLES.array.iter().join(" ")
            );
        }
        (Some(Method::Array | Method::Dice), _) => {}
        _ if !bought && sheet.level > Level::MIN => {}
        (_, None) => tell!(play, who, Bookkeeping, Warn, "has a score outside the 8 to 15 that points buy"),
        (_, Some(points)) if points > budget || bought && points < budget => {
            tell!(play, who, Bookkeeping, Warn, "has spent {points} of {budget} points", points, budget);
        }
        _ => {}
    }
    let placed = CommaList::items(&typed.raise).len();
    if (method.is_some() || typed.species.is_some()) && placed < places_to_raise(sheet.species, origin).len()
    {
        tell!(play, who, Bookkeeping, Warn, "has a species increase unplaced: see raise=");
    }
    if sheet.free_skills() < 0 {
        tell!(
            play,
            who,
            Bookkeeping,
            Warn,
            "has {skills} too many",
            skills = count(-sheet.free_skills(), "skill", "skills")
        );
    }
}
