//! The values behind `get`, `set`, `why` and the sheet.

use strum::VariantArray;

use super::Chronicles;
use super::coins::Coins;
use super::payment::Cost;
use super::potential::{Potential, School};
use super::sheet::{Adventurer, Size};
use super::skills::Points;
use super::stats::Stat;
use super::teams::Team;
use crate::engine::fight::Status;
use crate::engine::{Bounded, Done, Id, Listed, Prose, refuse, setting, stored};

type Field = crate::engine::Field<Chronicles>;
type Setting = crate::engine::Setting<Chronicles>;

const LEAST_STAMINA: i32 = -9999;

pub fn fields() -> Vec<Field> {
    let spent = [
        Field::ranged(
            "hp",
            "Unconscious at 0, dead at minus the maximum",
            |sheet| sheet.hp.get(),
            |_, one| -one.sheet.stat(Stat::MaxHp)..=one.sheet.stat(Stat::MaxHp),
            |sheet, hp| sheet.hp = hp.into(),
        ),
        Field::ranged(
            "ap",
            "Action Points in hand",
            |sheet| sheet.turn.ap.get(),
            |_, one| 0..=one.sheet.stat(Stat::MaxAp),
            |sheet, ap| (sheet.turn.ap, sheet.turn.why) = (ap.into(), "the GM set AP".into()),
        ),
        Field::ranged(
            "stamina",
            "Tired below 0, exhausted below -100%",
            Adventurer::stamina,
            |_, one| LEAST_STAMINA..=one.sheet.stat(Stat::MaxStamina),
            Adventurer::set_stamina,
        ),
        Field::shown("status", "Up, down or dead", |_, one| one.sheet.status()).settable(set_status),
        stored!(Adventurer, "cover", "Unseen gives advantage for a turn", turn.cover),
        Field::shown("owed", "AP left on a begun action", |_, one| {
            one.sheet.turn.task.as_ref().map_or(0, |task| task.owed.get())
        })
        .settable(set_owed),
        Field::shown("wounds", "Open wounds, each good for one bandage", |_, one| one.sheet.wounds.len())
            .settable(set_wounds),
        Field::stored(
            "purse",
            "Their money",
            |sheet| Coins(sheet.purse),
            |sheet, coins| sheet.purse = coins.0,
        ),
    ];
    let rest = [
        Field::derived("next-ap", "The AP that the next turn offers", |_, one| one.sheet.next_ap_sum()),
        Field::derived("jump", "Metres jumped for 1 AP", |_, one| one.sheet.jump()),
        stored!(Adventurer, "fatigue", "As found when their turn started", turn.fatigue),
        Field::stored("class", "Changes stats, and gives 2 points", Adventurer::class, Adventurer::set_class),
        stored!(Adventurer, "level", "Each gives skill points", level),
        Field::derived("points", "Skill points for any branch", |_, one| one.sheet.points())
            .settable(|game, id, points: Points| {
                let sheet = game.roster.sheet_mut(id)?;
                sheet.granted += points.get() - sheet.points().total();
                Ok(())
            })
            .listed(Listed::ForPlayers),
        Field::shown("class-points", "Points for the class's own branch", |_, one| one.sheet.class_points())
            .listed(Listed::ForPlayers),
        stored!(Adventurer, "lit-torch", "They hold a lit torch", torch),
        Field::shown("size", "Metres along a side, on the map", |_, one| one.sheet.size.get())
            .settable(set_size)
            .listed(Listed::Nowhere),
        stored!(Adventurer, "goal", "Their personal goal", goal),
        Field::shown("team", "Whose side they are on", |_, one| Team::of(one))
            .settable(|game, id, team: Team| game.roster.sheet_mut(id).map(|sheet| sheet.team = Some(team))),
    ];
    spent.into_iter().chain(Stat::VARIANTS.iter().copied().map(stat)).chain(rest).collect()
}

fn stat(stat: Stat) -> Field {
    let field = Field::derived(stat.into(), stat.help(), move |_, one| one.sheet.sum(stat)).settable(
        move |game, id, word: Prose| {
            game.roster.sheet_mut(id)?.set_stat(stat, stat.read_value(word.as_str())?)
        },
    );
    Field { range: Some(Box::new(move |_, _| Ok(stat.range()))), ..field }
}

fn set_status(game: &mut Chronicles, id: Id, status: Status) -> Done {
    let sheet = game.roster.sheet_mut(id)?;
    sheet.hp = match status {
        Status::Up => sheet.hp.max(1.into()),
        Status::Down => sheet.hp.clamp((1 - sheet.stat(Stat::MaxHp)).into(), 0.into()),
        Status::Dead => sheet.hp,
        Status::Dying => refuse!("Nobody bleeds out in this game: status must be up, down or dead."),
    };
    sheet.dead = status == Status::Dead;
    Ok(())
}

fn set_size(game: &mut Chronicles, id: Id, size: Size) -> Done {
    if let Some(map) = game.maps.iter().find(|map| map.stance(id).is_some()) {
        refuse!("They stand on the map {}. `lift` them off it before changing their size.", map.title);
    }
    game.roster.sheet_mut(id).map(|sheet| sheet.size = size)
}

fn set_owed(game: &mut Chronicles, id: Id, owed: Cost) -> Done {
    let Some(task) = &mut game.roster.sheet_mut(id)?.turn.task else {
        refuse!("No action is under way, so nothing is owed.");
    };
    (task.owed, task.cost) = (owed, task.cost.max(owed));
    Ok(())
}

/// A wound that the GM adds is as deep as all the HP that are missing.
fn set_wounds(game: &mut Chronicles, id: Id, count: Bounded<0, 99>) -> Done {
    let sheet = game.roster.sheet_mut(id)?;
    let missing = sheet.stat(Stat::MaxHp) - sheet.hp.get();
    sheet.wounds.resize(count.count() as usize, missing.max(1).into());
    Ok(())
}

pub fn settings() -> Vec<Setting> {
    let potential = |name, school: School| {
        Setting::stored(
            name,
            "The level now; `potential` sets the natural one",
            move |game| game.pool(school).now,
            move |game, level: Potential| {
                let pool = game.potential.entry(school).or_default();
                (pool.now, pool.natural) = (level, pool.natural.max(level));
            },
        )
    };
    vec![
        potential("potential.fire", School::Fire),
        potential("potential.water", School::Water),
        potential("potential.growth", School::Growth),
        potential("potential.death", School::Death),
        Setting::stored("day", "Each night in camp adds one", |game| game.day, |game, day| game.day = day),
        setting!(Chronicles, "weather", "Rain needs a tent, and puts out flames", surroundings.weather),
        setting!(Chronicles, "unlit", "It is dark, for those on no map", surroundings.dark),
        setting!(Chronicles, "fire-lit", "A camp fire: light, and Fire Potential +1", surroundings.camp_fire),
        Setting::shown("relations", "The party's standing with others", |game| {
            let all =
                game.relations.iter().map(|(name, relation)| format!("{name}: {}", relation.describe()));
            Ok(Some(itertools::join(all, "; ")).filter(|all| !all.is_empty()))
        }),
        Setting::shown("comfort", "From the party's kits", |game| Ok(game.comfort(Team::Party))),
        Setting::shown("supplies", "Days of food and water, at 1 + 1", |game| Ok(game.days_of_supplies(1))),
    ]
}

pub fn house_rules() -> Vec<Setting> {
    vec![
        Setting::stored(
            "tired-pay",
            "Stamina paid while tired: the full rate, or the AP received",
            |game| game.tired_pay,
            |game, pay| game.tired_pay = pay,
        ),
        Setting::stored(
            "over-pierce",
            "As printed, or smooth: more piercing is never worse",
            |game| game.over_pierce,
            |game, over| game.over_pierce = over,
        ),
        setting!(Chronicles, "bandage", "Capped at what the wound dealt, or its whole roll", bandaging),
        setting!(Chronicles, "spotting", "Whether the map finds the unseen, or only the GM", spotting),
        setting!(Chronicles, "fire", "Whether fire on the map spreads through fuel", fire),
        setting!(Chronicles, "book", "Enforce conditions, gear, slots and summons' own will", book),
    ]
}
