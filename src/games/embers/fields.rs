//! The values behind `get`, `set`, `why`, `rule` and the sheet.

use super::Embers;
use super::check::Pairing;
use super::combat::Harm;
use super::ratings::{Rating, Stat};
use super::scrapper::{Owed, Physical, Points, Sheet, UpOrDead, is_alive};
use super::tables::{TABLES, house};
use crate::engine::{Character, Done, Field, Id, Listed, Name, Setting, setting, stored};

pub fn fields() -> Vec<Field<Embers>> {
    let mut fields: Vec<_> = TABLES.stats().map(rating).collect();
    fields.extend([
        Field::shown("luck", "Once each play session", Embers::luck_of).settable(Embers::set_luck),
        Field::shown("debt", "Steps owed to the GM", Embers::debt_of).settable(Embers::set_debt),
        stored!(Sheet, "xp", "Buys Points", xp),
        Field::shown(
            "status",
            "Alive or not",
            |_, one| if is_alive(one) { UpOrDead::Up } else { UpOrDead::Dead },
        )
        .settable(set_status),
        stored!(Sheet, "owed", "Hits that no stat has paid for yet", owed),
        stored!(Sheet, "unfed", "Hours since a meal; each missed one costs a die", unfed),
        Field::derived("survivable", "Hits that they can take and live", |_, one| {
            Sheet::survivable_hits(&one.sheet)
        }),
        Field::derived("attack-pool", "Dice of their usual attack", |_, one| {
            Sheet::attack_pairing(&one.sheet).pool(&one.sheet)
        }),
        Field::derived("scrap-pool", "Dice of their usual search", |_, one| {
            Pairing::usual(&TABLES.scrapping_skill).pool(&one.sheet)
        }),
    ]);
    fields.extend(TABLES.skills().map(rating));
    fields.extend([
        unwounded("max-strength", Physical::Strength),
        unwounded("max-dexterity", Physical::Dexterity),
        unwounded("max-stamina", Physical::Stamina),
        stored!(Sheet, "stat-points", "Left from creation", stat_points),
        stored!(Sheet, "skill-points", "Left from creation", skill_points),
        Field::shown("in-hand", "The tool or weapon that adds its dice", |_, one| {
            Sheet::held(&one.sheet).map(|(name, _)| name.clone())
        }),
    ]);
    let of_a_foe = [
        Field::<Embers>::ranged(
            "hits",
            "A foe's: how many more slay it",
            Sheet::hits_left,
            |_, foe| 0..=foe.sheet.max_hits.get(),
            |sheet, left| sheet.harm = (sheet.max_hits.get() - left).into(),
        ),
        stored!(Sheet, "dc", "A foe's: what attacks must reach", dc),
        stored!(Sheet, "max-hits", "A foe's: how many slay it when unhurt", max_hits),
        stored!(Sheet, "horror", "A foe that needs the moon", horror),
    ];
    let of_a_scrapper = fields.into_iter().map(|field| field.listed(Listed::ForPlayers));
    of_a_scrapper.chain(of_a_foe.map(|field| field.listed(Listed::ForFoes))).collect()
}

fn rating(rating: &'static Rating) -> Field<Embers> {
    let (name, physical) = (&rating.name, Physical::named(&rating.name));
    let least = if physical.is_some() { 0 } else { TABLES.least(name) };
    Field::<Embers>::ranged(
        name.as_str(),
        &rating.about,
        |sheet: &Sheet| sheet.now(name),
        move |_, _| least..=Points::MAX.get(),
        move |sheet, points| match physical {
            Some(stat) => sheet.set_left(stat, points),
            None => sheet.rate(name, points.into()),
        },
    )
}

/// Wounds stay as they are, short of killing.
fn unwounded(name: &'static str, stat: Physical) -> Field<Embers> {
    let get = move |sheet: &Sheet| Stat::new(sheet.full(stat.name()));
    Field::<Embers>::stored(name, "Before wounds", get, move |sheet, full| {
        let left = if sheet.left(stat) == 0 { 0 } else { (full.get() - sheet.lost(stat)).max(1) };
        sheet.rate(stat.name(), full.get().into());
        sheet.set_left(stat, left);
    })
}

fn set_status(game: &mut Embers, id: Id, status: UpOrDead) -> Done {
    let character = game.roster.get_mut(id)?;
    let (npc, alive) = (character.npc, is_alive(character));
    let sheet = &mut character.sheet;
    match status {
        _ if alive == (status == UpOrDead::Up) => {}
        UpOrDead::Dead if npc => sheet.harm = Harm::new(sheet.max_hits.get()),
        UpOrDead::Up if npc => sheet.harm = Harm::new(sheet.max_hits.get() - 1),
        UpOrDead::Dead => sheet.set_left(Physical::Stamina, 0),
        UpOrDead::Up => {
            sheet.owed = Owed::MIN;
            Physical::all().for_each(|stat| sheet.set_left(stat, sheet.left(stat).max(1)));
        }
    }
    Ok(())
}

macro_rules! figure {
    ($name:expr, $help:expr, $figure:ident) => {
        Setting::stored(
            $name,
            $help,
            |game: &Embers| house!(game, $figure),
            |game, value| game.house.$figure = Some(value),
        )
    };
}

pub fn settings() -> Vec<Setting<Embers>> {
    vec![
        setting!(Embers, "moon", "Horrors are abroad while it is up", moon),
        setting!(Embers, "night", "How often the moon has risen", nights),
        setting!(Embers, "tier", "How rich and hard the area is", tier),
        Setting::shown("area", "Where the party is", |game: &Embers| Ok(game.area_name().clone())).settable(
            |game, (), place: Option<Name>| {
                game.place = place;
                Ok(())
            },
        ),
        Setting::shown("clock", "Hours until the moon rises or sets", |game: &Embers| {
            Ok(game.clock.as_ref().map(|clock| clock.left))
        }),
        Setting::shown("camp", "Hours from the camp", |game: &Embers| {
            Ok(game.camp.as_ref().map(|camp| camp.away))
        }),
        Setting::shown("waiting", "Who has gone longest without a roll", |game: &Embers| {
            Ok(game.waiting().next().map(Character::who))
        }),
    ]
}

pub fn house_rules() -> Vec<Setting<Embers>> {
    vec![
        figure!("default-dc", "The DC of a check that names none", dc),
        setting!(Embers, "partial-hurts", "A partial attack also takes a hit", house.partial_hurts),
        setting!(Embers, "hunger", "A rest mends only with a ration", house.hunger),
        figure!("rest-points", "Points that a rest gives back", rest_points),
        figure!("stat-budget", "Stat points at creation", stat_points),
        figure!("skill-budget", "Skill points at creation", skill_points),
        figure!("starting-cap", "The highest rating at creation", starting_cap),
        figure!("stat-price", "XP for each point of a stat's new rating", stat_price),
        figure!("skill-price", "XP for each point of a skill's new rating", skill_price),
    ]
}
