//! Making a character.

use itertools::Itertools;
use strum::VariantArray;

use super::Ashfall;
use super::advancement::{Level, xp_for};
use super::attributes::{Attribute, Rank, Score, Several, Skill};
use super::combat::Actions;
use super::encounter::{StatBlock, Threat};
use super::gear::{Credits, Humanity};
use super::sheet::{Sheet, Species};
use super::tables::TABLES;
use crate::engine::add::add_characters;
use crate::engine::text::{capital, counted};
use crate::engine::{Args, Done, Play, Who, refuse, tell, words};

words! {
    /// Where the six scores come from.
    pub enum Method {
        Array,
        Points,
        Dice,
    }
}

impl Ashfall {
    pub(super) fn add(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let added = add_characters(self, &args.need("name")?, args, play, |play| new_sheet(args, play))?;
        for who in added {
            let person = self.roster.get_mut(who.id)?;
            person.sheet.hp = person.max_hp().total().into();
            if !who.npc {
                let (sheet, dv) = (&person.sheet, person.dv().total());
                tell!(play, &who, Faint, "{}: {} HP, DV {dv}", sheet.summary(), sheet.hp);
                warn_of_budgets(&who, sheet, args, play)?;
            }
        }
        Ok(())
    }
}

impl Sheet {
    /// "level 3 Xylar Adept"
    pub fn summary(&self) -> String {
        match self.threat {
            Some(threat) => format!("threat {threat}"),
            None => format!("level {} {} {}", self.level, capital(self.species), capital(self.chassis)),
        }
    }
}

fn new_sheet(args: &Args, play: &mut Play<'_>) -> Done<Sheet> {
    let threat = args.get::<Threat>("threat")?;
    let row = threat.map(|threat| TABLES.threat(threat));
    let species = args.get("species")?.unwrap_or_default();
    let level = args.get("level")?.or(threat.map(|threat| Level::new(threat.get()))).unwrap_or_default();
    let Several(skills) = args.get::<Several<Skill>>("skills")?.unwrap_or_default();
    let whole = if species == Species::Synthetic { Humanity::MIN } else { Humanity::MAX };
    let mut sheet = Sheet {
        chassis: args.get("chassis")?.unwrap_or_default(),
        species,
        level,
        xp: xp_for(level),
        skills_taken: (skills.len() as i32).into(),
        skills: skills.into_iter().map(|skill| (skill, Rank::Trained)).collect(),
        humanity: args.get("humanity")?.unwrap_or(whole),
        threat,
        given_hp: args.get("max-hp")?.or(row.map(|row| row.hp.into())),
        given_dv: args.get("dv")?.or(row.map(|row| row.dv.into())),
        natural: row.map(|row| StatBlock::of(row, args.has("ranged"))),
        reduction: args.get("reduction")?.unwrap_or_default(),
        resists: args.get::<Several<_>>("resists")?.unwrap_or_default().0,
        vulnerable: args.get::<Several<_>>("vulnerable")?.unwrap_or_default().0,
        actions: Actions::MAX,
        ..Sheet::default()
    };
    if args.has("ranged") && threat.is_none() {
        refuse!("`ranged` describes a stat block's attack, so give threat= too.");
    }
    assign_scores(&mut sheet, args, play)?;
    raise_by_species(&mut sheet, args)?;
    sheet.credits = match args.get::<Credits>("credits")? {
        Some(credits) => credits,
        None if args.has("npc") => Credits::MIN,
        None if args.get("scores")? == Some(Method::Dice) => {
            let thrown = play.roll(None, "starting credits", &TABLES.rolled_credits)?;
            tell!(play, None, Faint, "Credits {thrown}");
            thrown.total().into()
        }
        None => TABLES.usual_credits.into(),
    };
    Ok(sheet)
}

fn typed_scores(args: &Args) -> Done<Vec<(Attribute, Score)>> {
    let typed = |attribute: &Attribute| Ok(args.get(attribute.into())?.map(|score| (*attribute, score)));
    Attribute::VARIANTS.iter().map(typed).filter_map(Result::transpose).collect()
}

/// What is left of the array after the typed scores.
fn rest_of_array(typed: &[(Attribute, Score)]) -> Vec<i32> {
    let is_free = |score: &i32| typed.iter().all(|(_, taken)| taken.get() != *score);
    TABLES.array.iter().copied().filter(is_free).collect()
}

/// Typed scores stand. The method supplies the rest, the best going where the chassis favours.
fn assign_scores(sheet: &mut Sheet, args: &Args, play: &mut Play<'_>) -> Done {
    let typed = typed_scores(args)?;
    sheet.scores.extend(typed.iter().copied());
    let favours = TABLES.chassis(sheet.chassis).favours;
    let open = favours.into_iter().filter(|one| !sheet.scores.contains_key(one)).collect_vec();
    let mut roll = |_| {
        let thrown = play.roll(None, "a score", &TABLES.rolled_score)?;
        tell!(play, None, Faint, "Score {thrown}");
        Done::Ok(thrown.total())
    };
    let scores = match args.get("scores")? {
        Some(Method::Array) => rest_of_array(&typed),
        Some(Method::Points) => vec![TABLES.point_costs.keys().copied().min().unwrap_or(0); open.len()],
        Some(Method::Dice) => open.iter().map(&mut roll).try_collect()?,
        None => vec![Sheet::USUAL_SCORE.get(); open.len()],
    };
    sheet.scores.extend(open.into_iter().zip(scores.into_iter().sorted().rev().map(Score::new)));
    Ok(())
}

fn raise_by_species(sheet: &mut Sheet, args: &Args) -> Done {
    let row = TABLES.species(sheet.species);
    let Several(chosen) = args.get::<Several<Attribute>>("raise")?.unwrap_or_default();
    if chosen.len() > row.chosen.len() {
        let most = counted(row.chosen.len(), "attribute", "attributes");
        refuse!("The {} species raises {most} of your choice, not {}.", capital(sheet.species), chosen.len());
    }
    let fixed = row.raises.iter().map(|attribute| (*attribute, &1));
    for (attribute, amount) in fixed.chain(chosen.into_iter().zip(&row.chosen)) {
        *sheet.scores.entry(attribute).or_insert(Sheet::USUAL_SCORE) += *amount;
    }
    Ok(())
}

fn warn_of_budgets(who: &Who, sheet: &Sheet, args: &Args, play: &mut Play<'_>) -> Done {
    let (typed, method) = (typed_scores(args)?, args.get::<Method>("scores")?);
    let cost = |score: i32| TABLES.point_costs.get(&score).copied();
    let untyped = (Attribute::VARIANTS.len() - typed.len()) as i32;
    let left_at_ten =
        if method.is_none() { untyped * cost(Sheet::USUAL_SCORE.get()).unwrap_or(0) } else { 0 };
    let points =
        typed.iter().map(|(_, score)| cost(score.get())).sum::<Option<i32>>().map(|sum| sum + left_at_ten);
    let (bought, budget) = (method == Some(Method::Points), TABLES.points);
    match (method, points) {
        (Some(Method::Array), _) if rest_of_array(&typed).len() + typed.len() != TABLES.array.len() => {
            tell!(play, who, Warn, "is off the array {}", TABLES.array.iter().join(" "));
        }
        (Some(Method::Array | Method::Dice), _) => {}
        _ if !bought && sheet.level > Level::MIN => {}
        (_, None) => tell!(play, who, Warn, "has a score outside the 8 to 15 that points buy"),
        (_, Some(points)) if points > budget || bought && points < budget => {
            tell!(play, who, Warn, "has spent {points} of {budget} points");
        }
        _ => {}
    }
    let placed = args.get::<Several<Attribute>>("raise")?.unwrap_or_default().0.len();
    if (method.is_some() || args.has("species")) && placed < TABLES.species(sheet.species).chosen.len() {
        tell!(play, who, Warn, "has a species increase unplaced: see raise=");
    }
    if sheet.free_skills() < 0 {
        tell!(play, who, Warn, "has {} too many", counted(-sheet.free_skills(), "skill", "skills"));
    }
    Ok(())
}
