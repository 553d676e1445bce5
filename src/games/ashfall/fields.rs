//! The values behind `get`, `set`, `why` and `rule`.

use itertools::Itertools;
use strum::VariantArray;

use super::Ashfall;
use super::activities::BaseHp;
use super::arms::Delivery;
use super::attributes::{Ability, Attribute, CommaList, Rank, Save, Score, Skill};
use super::conditions::Effect;
use super::encounter::StatBlock;
use super::exploration::TimeOfDay;
use super::features::Scene;
use super::features::slot_fields;
use super::measures::{Feet, Range};
use super::sheet::{MaxHp, Person, Sheet, Small};
use super::tables::TABLES;
use crate::dice::Dice;
use crate::engine::{
    Basis, Bounded, Done, Field, Id, Listed, Name, Prose, Setting, Sought, Sum, Value, refuse, setting,
    stored,
};

type Fields = Vec<Field<Ashfall>>;

pub fn fields() -> Fields {
    [vitals(), build(), defences(), rolls(), on_the_map(), slot_fields()].into_iter().flatten().collect()
}

fn derived(
    name: &'static str,
    help: &'static str,
    sum: impl Fn(&Person) -> Sum + Clone + Send + Sync + 'static,
) -> Field<Ashfall> {
    Field::derived(name, help, move |_, person| sum(person))
}

/// Turns a change to the sheet into a field's setter.
fn on_sheet<T>(change: fn(&mut Sheet, T)) -> impl Fn(&mut Ashfall, Id, T) -> Done {
    move |game, id, value| game.roster.sheet_mut(id).map(|sheet| change(sheet, value))
}

fn vitals() -> Fields {
    vec![
        Field::ranged(
            "hp",
            "Hit points",
            |sheet: &Sheet| sheet.hp.get(),
            |_, person: &Person| 0..=person.max_hp(),
            |sheet: &mut Sheet, hp| sheet.hp = hp.into(),
        ),
        derived("max-hp", "From the chassis, unless set", Person::max_hp_sum)
            .settable(on_sheet(|sheet, given: Option<MaxHp>| sheet.given_hp = given)),
        stored!(Sheet, "temp-hp", "Lost first; they do not stack", temp_hp),
        Field::stored("status", "Down means stable at 0 HP", |sheet: &Sheet| sheet.status, Sheet::set_status),
        derived("dv", "Defense Value; `none` undoes a set one", |one| one.dv_sum(Scene::default()))
            .settable(on_sheet(|sheet, given: Option<Small>| sheet.given_dv = given)),
        derived("roll", "The latest d20's bonus and caps", |one| one.sheet.latest_bonus()),
        stored!(Sheet, "actions", "Left this turn", actions),
        stored!(Sheet, "reaction", "Comes back as their turn starts", reaction),
        stored!(Sheet, "attacks-made", "This turn; each costs the next one 3", attacks_made),
        stored!(Sheet, "exhaustion", "Level 6 kills", exhaustion),
        Field::shown("loaded", "Rounds in the weapon in hand", |_, one: &Person| {
            one.sheet.rounds_loaded().map(Small::new)
        })
        .settable(|game: &mut Ashfall, id, rounds: Small| {
            game.roster.sheet_mut(id)?.set_rounds_loaded(rounds)
        })
        .listed(Listed::Nowhere),
        stored!(Sheet, "burnout", "From overcasting; 3 hinders spells", live.burnout).listed(Listed::Nowhere),
        stored!(Sheet, "radiation", "The level of Irradiated", strain.radiation).listed(Listed::Nowhere),
        stored!(Sheet, "trauma", "Points of Stress; 5 is Traumatized", strain.stress).listed(Listed::Nowhere),
        stored!(Sheet, "unfed", "Days on end without food", strain.unfed).listed(Listed::Nowhere),
        stored!(Sheet, "credits", "Money in hand", credits),
    ]
}

fn build() -> Fields {
    let score = |&attribute: &Attribute| {
        let set = move |sheet: &mut Sheet, score: Score| sheet.scores.extend([(attribute, score)]);
        Field::stored(
            attribute.into(),
            "The score, 1 to 20",
            move |sheet: &Sheet| sheet.score(attribute),
            set,
        )
    };
    let mut fields = vec![
        Field::stored(
            "level",
            "Mythic from 21",
            |sheet: &Sheet| sheet.level,
            |sheet: &mut Sheet, level| {
                sheet.level = level;
                sheet.catch_up();
            },
        ),
        stored!(Sheet, "xp", "`xp` awards it, with any new level", xp),
        derived("cp", "Character Points in hand", |one| one.sheet.cp())
            .settable(on_sheet(|sheet, cp: Bounded<0, 999>| sheet.cp_spent += sheet.cp().total() - cp.get())),
    ];
    fields.extend(Attribute::VARIANTS.iter().map(score));
    fields.extend([
        ranked("skills", "Trained skills, with commas between", Rank::Trained),
        ranked("expertise", "Skills with double proficiency", Rank::Expert),
        stored!(Sheet, "chassis", "Gives HP, saves and armour", chassis),
        Field::stored(
            "species",
            "Changing it leaves the scores alone",
            |sheet: &Sheet| sheet.species,
            |sheet: &mut Sheet, species| sheet.set_species(species, None),
        ),
        Field::shown("subtype", "The species' animal, trait or element", |_, one: &Person| {
            one.sheet.subtype.clone()
        })
        .settable(|game: &mut Ashfall, id, typed: Option<Sought>| {
            game.roster.sheet_mut(id)?.set_subtype(typed.as_deref())
        }),
        Field::shown("background", "Gives a skill, traits and skill picks", |_, one: &Person| {
            one.sheet.background.clone()
        })
        .settable(|game: &mut Ashfall, id, typed: Option<Sought>| {
            game.roster.sheet_mut(id)?.set_background(typed.as_deref())
        }),
        derived("free-skills", "Skills that `improve` trains for nothing", |one| {
            Sum::of(
                one.sheet.free_skills(),
                "left",
                Basis::Book,
                "from chassis, species, background and level",
            )
        }),
        stored!(Sheet, "humanity", "Spent on augments; limits spells", humanity),
        stored!(Sheet, "casting", "With none, the best mental attribute", casting),
        stored!(Sheet, "boon", "The one Mythic Boon", boon),
    ]);
    fields
}

fn ranked(name: &'static str, help: &'static str, rank: Rank) -> Field<Ashfall> {
    Field::stored(
        name,
        help,
        move |sheet: &Sheet| {
            CommaList(
                sheet.skills.iter().filter(|(_, held)| **held == rank).map(|(skill, _)| *skill).collect(),
            )
        },
        move |sheet: &mut Sheet, CommaList(skills): CommaList<Skill>| {
            sheet.skills.retain(|_, held| *held != rank);
            sheet.skills.extend(skills.into_iter().map(|skill| (skill, rank)));
        },
    )
}

fn stat_block(sheet: &mut Sheet) -> &mut StatBlock {
    let fists = || StatBlock {
        attack: Small::MIN,
        damage: TABLES.combat.unarmed.clone(),
        delivery: Delivery::Melee,
        range: None,
        feature: None,
    };
    let block = sheet.natural.get_or_insert_with(fists);
    // What the GM sets is no longer the creature's feature.
    block.feature = None;
    block
}

fn defences() -> Fields {
    vec![
        stored!(Sheet, "reduction", "Comes off each blow", reduction),
        Field::stored(
            "resists",
            "Types of damage that are halved",
            |sheet: &Sheet| CommaList(sheet.resists.clone()),
            |sheet: &mut Sheet, CommaList(types)| sheet.resists = types,
        ),
        Field::stored(
            "vulnerable",
            "Types of damage that are doubled",
            |sheet: &Sheet| CommaList(sheet.vulnerable.clone()),
            |sheet: &mut Sheet, CommaList(types)| sheet.vulnerable = types,
        ),
        stored!(Sheet, "death-successes", "Three stabilise", successes),
        stored!(Sheet, "death-failures", "Three kill", failures),
        Field::shown("stims", "Taken in the last 24 hours", |game: &Ashfall, one| {
            game.stims_today(&one.sheet)
        })
        .settable(|game, id, count: Bounded<0, 9>| {
            let now = game.clock;
            game.roster.sheet_mut(id).map(|sheet| sheet.stims = vec![now; count.count() as usize])
        }),
        stored!(Sheet, "threat", "What a foe costs of the budget", threat),
        Field::stored(
            "own-attack",
            "A stat block's bonus, with no weapon",
            |sheet: &Sheet| sheet.natural.as_ref().map(|block| block.attack),
            |sheet: &mut Sheet, attack: Option<Small>| match attack {
                Some(attack) => stat_block(sheet).attack = attack,
                None => sheet.natural = None,
            },
        ),
        Field::stored(
            "own-damage",
            "A stat block's dice, with no weapon",
            |sheet: &Sheet| sheet.natural.as_ref().map(|block| block.damage.clone()),
            |sheet: &mut Sheet, damage: Option<Dice>| match damage {
                Some(damage) => stat_block(sheet).damage = damage,
                None => sheet.natural = None,
            },
        ),
    ]
}

fn rolls() -> Fields {
    let mut fields = vec![
        derived("attack", "Their next attack's bonus", |one| one.attack_roll(&one.arms()).bonus.sum()),
        derived("proficiency", "Added when trained", |one| one.sheet.proficiency_sum()),
        derived("ceiling", "The most that a roll can add", |one| one.sheet.ceiling()),
        derived("initiative", "Its bonus", |one| one.initiative().bonus.sum()),
        Field::derived("speed", "Feet in one Stride; set it before armour", Ashfall::speed_sum)
            .settable(on_sheet(|sheet, given: Option<Feet>| sheet.given_speed = given)),
        derived("load", "Pounds carried", |one| one.sheet.load_sum()),
        derived("spell-dc", "What a target must save against", Person::spell_dc),
        derived("spell-level", "The highest that Humanity allows", Person::highest_spell),
    ];
    let save = |&save: &Save| derived(save.into(), "The save's bonus", move |one| one.save(save).bonus.sum());
    let skill = |&skill: &Skill| {
        derived(skill.into(), "The skill's bonus", move |one| one.check_bonus(Ability::Skill(skill)))
    };
    fields.extend(Save::VARIANTS.iter().map(save).chain(Skill::VARIANTS.iter().map(skill)));
    fields
}

/// A sheet tells of these only where they are unusual.
fn on_the_map() -> Fields {
    let own_range = |game: &mut Ashfall, id, range: Option<Range>| {
        match game.roster.sheet_mut(id)?.natural.as_mut().filter(|it| it.delivery == Delivery::Ranged) {
            Some(block) => block.range = range,
            None if range.is_none() => {}
            None => refuse!("Only a stat block's shot has a range of its own: see `ranged` in `help add`."),
        }
        Ok(())
    };
    let feared = |game: &Ashfall, one: &Person| game.roster.who(one.sheet.afraid_of?).ok();
    let fear = |game: &mut Ashfall, id, name: Option<Sought>| {
        let source = name.map(|name| game.roster.find(&name)).transpose()?;
        let one = game.roster.get_mut(id)?;
        if source.is_some() && one.cause_of(&Effect::Afraid).is_none() {
            refuse!("{} is neither Frightened nor Shaken.", one.name);
        }
        one.sheet.afraid_of = source.map(|who| who.id);
        Ok(())
    };
    let fields = [
        Field::shown("size", "Large takes 2x2 squares, huge 3x3", |_, one: &Person| one.sheet.size)
            .settable(Ashfall::resize),
        stored!(Sheet, "darkvision", "Feet that they see in poor light", darkvision),
        stored!(Sheet, "own-reach", "Feet, with no long weapon; else 5", given_reach),
        Field::shown("own-range", "Of a stat block's shot", |_, one: &Person| {
            one.sheet.natural.as_ref()?.range
        })
        .settable(own_range),
        Field::shown("afraid-of", "Whom they cannot move nearer to", feared).settable(fear).naming_someone(),
    ];
    fields.map(|field| field.listed(Listed::Nowhere)).into()
}

pub fn settings() -> Vec<Setting<Ashfall>> {
    let listed =
        |names: &[Name]| Ok(if names.is_empty() { "none".to_owned() } else { names.iter().join(", ") });
    vec![
        Setting::shown("mode", "Combat, exploration or downtime", |game: &Ashfall| Ok(game.mode())),
        Setting::shown("day", "Of the campaign", |game: &Ashfall| Ok(game.day()))
            .settable(|game, (), day: Bounded<1, 20_000>| game.set_clock(day.get(), game.time())),
        Setting::shown("time", "Of day, such as 14:05", |game: &Ashfall| Ok(game.time().show()))
            .settable(|game, (), time: TimeOfDay| game.set_clock(game.day(), time)),
        Setting::shown("difficulty", "The foes against the budget", |game: &Ashfall| Ok(game.difficulty())),
        Setting::shown("base", "What has been built, with commas between", move |game: &Ashfall| {
            listed(&game.base)
        })
        .settable(|game, (), names: Option<Prose>| {
            let names = names.iter().flat_map(|names| names.as_str().split(','));
            game.base = names.filter(|name| !name.trim().is_empty()).map(Name::ours).collect();
            Ok(())
        }),
        Setting::shown("home-hp", "Of a base that was established by the book", |game: &Ashfall| {
            game.base_hp()
                .map_or_else(|| refuse!("The party has no base: see Establish Base."), |it| Ok(it.0))
        })
        .settable(|game, (), hp: BaseHp| {
            game.set_base_hp(hp.get());
            Ok(())
        }),
        Setting::shown("weather", "With the hours that it has left", |game: &Ashfall| {
            Ok(game.weather_in_words())
        }),
        Setting::shown("journey", "Miles to its end", |game: &Ashfall| Ok(game.journey.miles_left()))
            .settable(|game, (), miles: Bounded<0, 9999>| {
                game.journey.left = (miles.get() * 100).into();
                Ok(())
            }),
        Setting::shown("findings", "What research and activities have found", move |game: &Ashfall| {
            listed(&game.findings)
        }),
    ]
}

pub fn house_rules() -> Vec<Setting<Ashfall>> {
    vec![
        setting!(Ashfall, "lethality", "Low helps death saves, high hinders them", lethality),
        setting!(Ashfall, "critical", "Double the total, or only the dice", critical),
        setting!(Ashfall, "foe-death-saves", "Foes at 0 HP are dying, not dead", foes_make_death_saves),
        setting!(Ashfall, "diagonals", "5 ft each, or 5 and 10 in turn", diagonals),
        setting!(Ashfall, "book", "Enforce load, fear, Dazed and Buried", by_the_book),
    ]
}
