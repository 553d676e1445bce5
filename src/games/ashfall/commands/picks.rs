//! The lists that forms offer.

use itertools::Itertools;
use strum::VariantArray;

use super::{Cast, Check, SavingThrow, StartProject, Stim, UseFeature};
use crate::engine::bots::typical;
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::text::{counted, fold};
use crate::engine::{Carrying, Game, Name, Ordered, Pick, Reorder, SoFar, Value, Who};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::arms::FISTS;
use crate::games::ashfall::attributes::{Ability, Save, Skill};
use crate::games::ashfall::book::effect::described;
use crate::games::ashfall::conditions::BLEEDING;
use crate::games::ashfall::downtime::Pursuit;
use crate::games::ashfall::features::{Scene, manoeuvres};
use crate::games::ashfall::gear::{Item, Kind};
use crate::games::ashfall::sheet::Person;
use crate::games::ashfall::tables::TABLES;

fn person(game: &Ashfall, who: Option<Who>) -> Option<&Person> {
    game.roster.get(who?.id).ok()
}

fn acting<'g>(game: &'g Ashfall, form: &SoFar<'_>) -> Option<&'g Person> {
    person(game, form.actor()).or(fight::due_to_act(game)).or(game.roster.party().exactly_one().ok())
}

/// Attributes and skills, with someone's bonus in each.
pub fn abilities(whose: fn(&SoFar<'_>) -> Option<Who>) -> impl Fn(&Ashfall, &SoFar<'_>) -> Vec<Pick> {
    move |game, form| {
        let note = |person: &Person, ability| {
            let rank = match ability {
                Ability::Skill(skill) => person.sheet.skills.get(&skill).map(|rank| format!(" {rank}")),
                Ability::Attribute(_) => None,
            };
            format!("{:+}{}", person.check_bonus(ability).total(), rank.unwrap_or_default())
        };
        let person = person(game, whose(form));
        Ability::all()
            .map(|one| Pick::new(one.show(), person.map(|person| note(person, one)).unwrap_or_default()))
            .collect()
    }
}

pub fn saves(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    let bonus = |save| person(game, form.named()).map(|one| format!("{:+}", one.save(save).bonus.total()));
    Save::VARIANTS.iter().map(|save| Pick::new(save, bonus(*save).unwrap_or_default())).collect()
}

/// Those that would change the check or the save of this form.
pub fn circumstances(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    let names = match (person(game, form.named()), form.of::<Check>().ability, form.of::<SavingThrow>().save)
    {
        (Some(one), Some(ability), _) => {
            game.circumstances(one, &|one, scene| one.check_in(ability, false, scene))
        }
        (Some(one), _, Some(save)) => game.circumstances(one, &|one, scene| one.save_in(save, scene)),
        _ => Vec::new(),
    };
    names.into_iter().map(|name| Pick::new(name, "")).collect()
}

/// By name, so that a typed number is never taken for a search.
pub fn ladder(_: &Ashfall, _: &SoFar<'_>) -> Vec<Pick> {
    TABLES.ladder.iter().map(|(name, dc)| Pick::new(name, format!("DC {dc}"))).collect()
}

pub fn improvements(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    let Some(sheet) = person(game, form.named()).map(|one| &one.sheet) else { return Vec::new() };
    let pick = |ability: Ability| {
        let step = match ability {
            Ability::Attribute(attribute) => format!("to {}", sheet.score(attribute).get() + 1),
            Ability::Skill(skill) if sheet.skills.contains_key(&skill) => "expert".to_owned(),
            Ability::Skill(_) => "trained".to_owned(),
        };
        Some(match sheet.price_of(ability)? {
            0 => Pick::new(ability.show(), format!("{step}, free")),
            price => Pick::new(ability.show(), format!("{step}, {price} of {} CP", sheet.cp().total())),
        })
    };
    Ability::all().filter_map(pick).collect()
}

fn held(person: Option<&Person>, test: impl Fn(&Item) -> bool) -> Vec<Pick> {
    let held = person.into_iter().flat_map(|one| one.sheet.pack.iter()).filter(|(_, item, _)| test(item));
    held.map(Ashfall::held_pick).collect()
}

/// What is in hand first. With empty hands, the hardest hitting of what they carry comes before their fists.
pub fn weapons(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    let Some(one) = acting(game, form) else { return Vec::new() };
    let (sheet, ready) = (&one.sheet, one.sheet.arms());
    let carried =
        sheet.pack.iter().filter(|(_, item, _)| item.kind.is_weapon()).ordered_by(|(name, item, _)| {
            let mean = item.dice.as_ref().map_or(0.0, typical);
            (sheet.bar_to_firing(name, 1).is_some(), (mean * -2.0) as i32)
        });
    let own = game.own_attacks(one).into_iter().map(|it| Pick::new(it.title(), "its own"));
    let all = carried.map(Ashfall::held_pick).chain(own).chain([Pick::new(&ready.name, &ready.dice)]);
    let all = all.unique_by(|pick| fold(&pick.value));
    all.ordered_by(|pick| ready.name.is(FISTS) || !ready.name.is(&pick.value)).collect()
}

pub fn guns(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    let Some(sheet) = acting(game, form).map(|one| &one.sheet) else { return Vec::new() };
    sheet.pack.iter().filter_map(|(name, ..)| Some(Pick::new(name, sheet.gun_in_words(name)?))).collect()
}

pub fn grenades(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    held(acting(game, form), |item| item.kind == Kind::Grenade)
}

pub fn stims(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    let both = [acting(game, form), person(game, form.of::<Stim>().patient)].into_iter();
    both.flat_map(|one| held(one, |item| item.kind == Kind::Stim))
        .unique_by(|pick| pick.value.clone())
        .collect()
}

/// What they hold, and then the rest.
pub fn equipment(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    let test = |item: &Item| item.kind.can_be_equipped();
    let all = held(person(game, form.named()), test).into_iter().chain(game.offered(test));
    all.unique_by(|pick| pick.value.clone()).collect()
}

pub fn equipped(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    let worn = person(game, form.named()).into_iter().flat_map(|one| one.sheet.worn());
    worn.map(|(name, item)| Pick::new(name, Ashfall::describe(item))).collect()
}

pub fn wares(game: &Ashfall, _: &SoFar<'_>) -> Vec<Pick> {
    let pick = |(name, item): (_, &Item)| {
        let heals = if item.kind == Kind::Stim && item.dice.is_some() { "healing " } else { "" };
        Pick::new(name, format!("{} cr, {heals}{}", item.price, Ashfall::describe(item)))
    };
    game.catalogue().map(pick).collect()
}

pub fn known_powers(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    let Some(sheet) = person(game, form.named()).map(|one| &one.sheet) else { return Vec::new() };
    let known = sheet.powers.iter().map(|(name, power)| Pick::new(name, power.described()));
    known.chain(sheet.features.keys().map(|name| Pick::new(name, "from the book"))).collect()
}

pub fn usable_powers(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    let known = acting(game, form).into_iter().flat_map(|one| one.sheet.powers.iter());
    let learnt = known.filter(|(_, power)| !power.is_passive());
    learnt
        .map(|(name, power)| Pick::new(name, power.described()))
        .chain(acting(game, form).into_iter().flat_map(|one| game.usable_picks(one, Vec::new())))
        .collect()
}

pub fn usable_features(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    acting(game, form).map(|one| game.usable_picks(one, manoeuvres().to_vec())).unwrap_or_default()
}

fn plain<'a>(names: impl IntoIterator<Item = &'a Name>) -> Vec<Pick> {
    names.into_iter().map(|name| Pick::new(name, "")).collect()
}

pub fn offered(game: &Ashfall, _: &SoFar<'_>) -> Vec<Pick> {
    plain(game.paused().into_iter().flat_map(|paused| &paused.offer.options))
}

pub fn triggers(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    person(game, form.named()).map(|one| game.trigger_picks(one)).unwrap_or_default()
}

pub fn lasting(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    plain(&form.named().map(|who| game.dismissible(who.id)).unwrap_or_default())
}

pub fn own_features(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    plain(person(game, form.named()).into_iter().flat_map(|one| one.sheet.features.keys()))
}

pub fn homebrew(game: &Ashfall, _: &SoFar<'_>) -> Vec<Pick> {
    game.homebrew.iter().map(|(name, feature)| Pick::new(name, described(feature.effects()))).collect()
}

/// The side that the power is meant for comes first.
pub fn spell_targets(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    targets_of(game, form, form.of::<Cast>().spell.as_deref())
}

pub fn feature_targets(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    targets_of(game, form, form.of::<UseFeature>().feature.as_deref())
}

fn targets_of(game: &Ashfall, form: &SoFar<'_>, typed: Option<&str>) -> Vec<Pick> {
    let Some(one) = acting(game, form) else { return worst_hurt(game, false) };
    let is_hostile = |typed| match game.power(&one.who(), typed) {
        Ok((_, power)) => power.is_hostile(),
        Err(_) => game.usable(one, typed).is_ok_and(|usable| usable.is_hostile()),
    };
    let mut all = worst_hurt(game, typed.is_some_and(is_hostile) != one.npc);
    let usable = typed.and_then(|typed| game.usable(one, typed).ok());
    let first = usable.and_then(|usable| match usable.needs_a_target(&one.frame(&usable, Scene::of(game))) {
        true => game.likely_target(one, &usable).filter(|_| usable.is_hostile()),
        false => Some(one),
    });
    all.order_by(|pick| first.is_none_or(|first| !first.name.is(&pick.value)));
    all
}

pub fn actions(_: &Ashfall, _: &SoFar<'_>) -> Vec<Pick> {
    let cost = |actions| "●".repeat(usize::try_from(actions).unwrap_or(0));
    TABLES
        .actions
        .iter()
        .map(|row| Pick::new(&row.name, format!("{} {}", cost(row.cost), row.note)))
        .collect()
}

pub fn patients(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    worst_hurt(game, acting(game, form).is_some_and(|one| one.npc))
}

/// Everyone alive: one side before the other, and the worst hurt first.
fn worst_hurt(game: &Ashfall, foes_first: bool) -> Vec<Pick> {
    let living = game.roster.iter().filter(|one| one.sheet.status != Status::Dead && !one.benched);
    let gauged = living
        .map(|one| (one, game.hp(one)))
        .ordered_by(|(one, hp)| (one.npc != foes_first, hp.now * 100 / hp.most.max(1)));
    gauged.map(|(one, hp)| Pick::new(&one.name, format!("{} of {} HP", hp.now, hp.most))).collect()
}

pub fn needs_medicine(_: &Ashfall, one: &Person) -> bool {
    one.sheet.status == Status::Dying || one.sheet.status != Status::Dead && one.has(BLEEDING)
}

pub fn subjects(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    let Some(pursuit) = form.of::<StartProject>().kind else { return Vec::new() };
    let row = TABLES.project(pursuit);
    let terms = |days, cost| format!("{}, {cost} cr", counted(days, "day", "days"));
    match pursuit {
        Pursuit::Train => {
            Skill::VARIANTS.iter().map(|skill| Pick::new(skill, terms(row.days, row.cost))).collect()
        }
        Pursuit::Craft => (game.catalogue())
            .map(|(name, item)| Pick::new(name, terms(row.days * item.tier.get(), item.price.get() / 2)))
            .collect(),
        Pursuit::Research => Vec::new(),
        Pursuit::Build => (TABLES.facilities.iter())
            .filter(|(name, _)| !game.base.contains(name))
            .map(|(name, note)| Pick::new(name, format!("{} cr, {note}", row.cost)))
            .collect(),
    }
}

/// Those that are due first.
pub fn projects(game: &Ashfall, _: &SoFar<'_>) -> Vec<Pick> {
    let all = game.projects.iter().ordered_by(|(_, project)| !project.is_due());
    all.map(|(title, project)| Pick::new(title, format!("{} of {} days", project.done, project.needed)))
        .collect()
}
