//! The lists that the forms offer.

use std::cmp::Reverse;

use itertools::Itertools;
use strum::VariantArray;

use super::Embers;
use super::check::{Pairing, hits, label};
use super::luck::{lowered, steps, steps_between};
use super::ratings::Rating;
use super::scrapper::{Physical, Points, Sheet, is_alive};
use super::scrapping::Tier;
use super::tables::{TABLES, house};
use crate::engine::{Carrying, Character, Ordered, Pick, SoFar, Tone, Verdict};

/// The scrapper whom the form is about so far. The foe that an attack names first is not it.
fn subject<'g>(game: &'g Embers, form: &SoFar<'_>) -> Option<&'g Character<Sheet>> {
    match form.actor().or(form.named().filter(|who| !who.npc)) {
        Some(who) => game.roster.get(who.id).ok(),
        None => game.waiting().next(),
    }
}

/// Every skill with its usual stat, and every stat alone, the largest pool first.
pub fn pools(game: &Embers, form: &SoFar<'_>) -> Vec<Pick> {
    let Some(one) = subject(game, form) else { return Vec::new() };
    let pools =
        TABLES.ratings.iter().map(|rating| (&rating.name, Pairing::usual(&rating.name).pool(&one.sheet)));
    let pools = pools.ordered_by(|(_, pool)| Reverse(pool.total()));
    let pick = |(name, dice)| match TABLES.usual_stat(name) {
        Some(stat) => Pick::new(name, format!("{dice:>2}d {stat:10}")),
        None => Pick::new(name, format!("{dice:>2}d {:10}", "alone")),
    };
    pools.map(|(name, pool)| (name, pool.total())).map(pick).collect()
}

/// The same for an attack: the skill of the weapon in hand, or else of one that is carried, and then the rest.
pub fn attack_pools(game: &Embers, form: &SoFar<'_>) -> Vec<Pick> {
    let Some(Character { sheet, .. }) = subject(game, form) else { return Vec::new() };
    let carried = sheet.pack.iter().filter_map(|(_, supply, _)| supply.aids.as_ref());
    let mut skills = sheet.tool().map(|(_, aid)| aid).into_iter().chain(carried).map(|aid| &aid.skill);
    let usual = skills.find(|skill| TABLES.weapon_skills.contains(skill)).unwrap_or(&TABLES.unarmed_skill);
    let is_a_weapons = |pick: &Pick| TABLES.weapon_skills.iter().any(|skill| skill.is(&pick.value));
    pools(game, form).into_iter().ordered_by(|pick| (!usual.is(&pick.value), !is_a_weapons(pick))).collect()
}

pub fn skills(game: &Embers, form: &SoFar<'_>) -> Vec<Pick> {
    let points = |skill: &Rating| subject(game, form).map_or(0, |one| one.sheet.full(&skill.name));
    let skills = TABLES.skills().ordered_by(|skill| Reverse(points(skill)));
    skills.map(|skill| Pick::new(&skill.name, format!("+{}", points(skill)))).collect()
}

pub fn described_skills(_: &Embers, _: &SoFar<'_>) -> Vec<Pick> {
    TABLES.skills().map(|skill| Pick::new(&skill.name, &skill.about)).collect()
}

pub fn foes(game: &Embers, _: &SoFar<'_>) -> Vec<Pick> {
    let foes = game.roster.iter().filter(|one| one.npc && is_alive(one));
    let note = |sheet: &Sheet| format!("DC {}, {}", sheet.dc, hits(sheet.hits_left()));
    let foes = foes.ordered_by(|foe| (!game.is_abroad(foe), foe.hidden));
    foes.map(|foe| Pick::new(&foe.name, note(&foe.sheet))).collect()
}

/// What this area holds, the best first.
pub fn things(game: &Embers, _: &SoFar<'_>) -> Vec<Pick> {
    let tiers = (1..=game.tier.get()).rev();
    tiers.flat_map(|tier| game.offered(|supply| supply.tier.get() == tier)).collect()
}

pub fn tiers(_: &Embers, _: &SoFar<'_>) -> Vec<Pick> {
    let areas = Tier::RANGE.map(|tier| (tier, TABLES.area(tier.into())));
    areas.map(|(tier, area)| Pick::new(tier, format!("{}, DC {}", area.name, area.dc))).collect()
}

pub fn carried(game: &Embers, form: &SoFar<'_>) -> Vec<Pick> {
    let carried = subject(game, form).into_iter().flat_map(|one| one.sheet.pack.iter());
    let carried = carried.ordered_by(|(_, supply, _)| (supply.mends.is_none(), supply.aids.is_some()));
    carried.map(Embers::held_pick).collect()
}

/// Tools that are carried, then the catalogue's.
pub fn tools(game: &Embers, form: &SoFar<'_>) -> Vec<Pick> {
    let tools = game.offered(|supply| supply.aids.is_some());
    let own = carried(game, form).into_iter().filter(|own| tools.iter().any(|tool| tool.value == own.value));
    let all = own.chain([Pick::new("none", "empty hands")]).chain(tools.iter().cloned());
    all.unique_by(|pick| pick.value.clone()).collect()
}

pub fn payers(game: &Embers, form: &SoFar<'_>) -> Vec<Pick> {
    let Some(one) = subject(game, form) else { return Vec::new() };
    let stats = Physical::all().map(|stat| (stat, one.sheet.left(stat)));
    let pick = |(stat, left)| match left {
        ..=1 => Pick::toned(stat, Tone::Bad, format!("{left} → 0, death")),
        _ => Pick::toned(stat, Tone::Plain, format!("{left} → {}", left - 1)),
    };
    stats.ordered_by(|(_, left)| Reverse(*left)).map(pick).collect()
}

fn latest(one: &Character<Sheet>) -> Option<Verdict> {
    one.sheet.latest.0.as_ref().map(|attempt| attempt.outcome)
}

fn by_recency(game: &Embers) -> impl Iterator<Item = (&Character<Sheet>, Verdict)> {
    let rolled = game.roster.iter().filter_map(|one| Some((one, latest(one)?)));
    rolled.ordered_by(|(one, _)| Reverse(one.sheet.acted_at))
}

pub fn last_to_roll(game: &Embers, test: fn(&Embers, &Character<Sheet>) -> bool) -> Option<String> {
    by_recency(game).find(|(one, _)| test(game, one)).map(|(one, _)| one.name.to_string())
}

pub fn rollers(game: &Embers, _: &SoFar<'_>) -> Vec<Pick> {
    let pick = |(one, outcome): (&Character<Sheet>, _)| {
        Pick::new(&one.name, format!("{}, luck {}", label(outcome), game.luck_of(one)))
    };
    by_recency(game).map(pick).collect()
}

pub fn better_outcomes(game: &Embers, form: &SoFar<'_>) -> Vec<Pick> {
    let now = subject(game, form).and_then(latest).unwrap_or(Verdict::CriticalFailure);
    let better = Verdict::VARIANTS.iter().filter(|outcome| **outcome > now);
    better
        .map(|outcome| Pick::new(outcome, format!("owes {}", steps(steps_between(now, *outcome)))))
        .collect()
}

pub fn debtors(game: &Embers, _: &SoFar<'_>) -> Vec<Pick> {
    let pick = |(one, outcome): (&Character<Sheet>, _)| {
        let (_, debt) = *game.debts_of(one).first()?;
        Some(Pick::new(&one.name, format!("{} → {}", label(outcome), label(lowered(outcome, debt)))))
    };
    by_recency(game).filter_map(pick).collect()
}

pub fn debts(game: &Embers, form: &SoFar<'_>) -> Vec<Pick> {
    let Some((one, outcome)) = subject(game, form).and_then(|one| Some((one, latest(one)?))) else {
        return Vec::new();
    };
    let debts = game.debts_of(one).into_iter().map(|(_, debt)| debt).unique();
    debts.map(|debt| Pick::new(debt, format!("makes it a {}", label(lowered(outcome, debt))))).collect()
}

/// Each rating below a cap, with what it would become.
fn raisable(sheet: &Sheet, cap: i32) -> impl Iterator<Item = (&'static Rating, i32)> {
    let all = TABLES.ratings.iter().map(|rating| (rating, sheet.full(&rating.name) + 1));
    all.filter(move |(_, new)| *new <= cap)
}

pub fn buildable(game: &Embers, form: &SoFar<'_>) -> Vec<Pick> {
    let Some(Character { sheet, .. }) = subject(game, form) else { return Vec::new() };
    let open = raisable(sheet, house!(game, starting_cap).get());
    let open = open.filter(|(rating, _)| sheet.points_for(rating).get() > 0);
    let pick = |(rating, new): (&Rating, i32)| {
        Pick::new(&rating.name, format!("{} → {new}, {} to spend", new - 1, sheet.points_for(rating)))
    };
    open.map(pick).collect()
}

/// What they can afford comes first.
pub fn prices(game: &Embers, form: &SoFar<'_>) -> Vec<Pick> {
    let Some(Character { sheet, .. }) = subject(game, form) else { return Vec::new() };
    let priced =
        raisable(sheet, Points::MAX.get()).map(|(rating, new)| (rating, new, game.rate(rating) * new));
    let pick = |(rating, new, price): (&Rating, i32, i32)| {
        let tone = if price > sheet.xp.get() { Tone::Faint } else { Tone::Good };
        Pick::toned(&rating.name, tone, format!("{} → {new} for {price} of {} XP", new - 1, sheet.xp))
    };
    priced.ordered_by(|(.., price)| *price > sheet.xp.get()).map(pick).collect()
}
