//! The commands of activities, hazards, travel, loot and crafting.

use strum::VariantArray;

use super::{Situation, hero, names_or_party};
use crate::engine::command::param::flag;
use crate::engine::text::find;
use crate::engine::{
    Bounded, Carrying, Done, Name, Param, Pick, Reorder, SoFar, Sought, Who, arguments, commands, only_if,
};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::activities::{Capital, PLAIN, Pace, Quality, Shelter, Source, activities_by_mode};
use crate::games::ashfall::attributes::{Ability, Skill};
use crate::games::ashfall::book::activities::{Activity, CRAFTING, HAZARDS, LOOT, Subject, TRAVEL};
use crate::games::ashfall::book::creatures::Rating;
use crate::games::ashfall::checks::Dc;
use crate::games::ashfall::exploration::out_of_combat;
use crate::games::ashfall::gear::{Item, Kind};

commands! {
    pub fn activities for [Ashfall] in Play;

    Undertake("activity", "Do an activity of downtime or exploration", Ashfall::do_activity)
        .key('{')
        .with_odds()
        .when(has_time)
    {
        name: Who = hero(),
        activity: Sought = word("Which").picks(|game, _| picks(activities_by_mode(game).into_iter().map(|it| it.0))),
        way: Option<Sought> = word("Which way; naming one says that its circumstance holds")
            .picks(|game, form| picks(chosen(game, form).into_iter().flat_map(|it| &it.ways))),
        on: Option<Name> = option("A skill, an augment, a condition or a topic").picks(subjects).open().first(),
        amount: Option<Bounded<1, 99_999>> = option("Points of capital, or what the goods are worth"),
        r#for: Option<Who> = option("The patient, if it is another").among(|_, _| true).involved(),
        given: bool = flag("The place or the company that it needs is at hand"),
        hands: Option<Bounded<1, 9>> = option("Others who build; each saves a day").shown_last_if(true),
        dc: Option<Dc> = option("In place of the book's").shown_last_if(true),
        help: Help,
    }

    Travel("travel", "Travel overland, with navigation, weather and encounters", Ashfall::travel)
        .key('[')
        .with_odds()
        .when(has_time)
    {
        terrain: Sought = word("Over what").picks(terrains),
        pace: Option<Pace> = word("15, 25 or 35 miles a day; normal if left out"),
        miles: Option<Bounded<1, 9999>> = option("To the journey's end, which is remembered").first(),
        hours: Option<Bounded<1, 16>> = option("What is left of 8, if left out"),
        guide: Option<Who> = option("Who navigates; else the best").among(|_, one| !one.npc).involved(),
        mounted: bool = flag("Half as far again, and no forced march"),
        known: bool = flag("The way is known: no check"),
        mapped: bool = flag("They have a map: advantage"),
        quiet: bool = flag("No encounter checks"),
        situation: Situation,
    }

    Camp("camp", "Eat, drink and sleep until morning", Ashfall::camp).with_odds().when(has_time) {
        half_rations: bool = flag("Fortitude DC 12, or Fatigue"),
        half_water: bool = flag("Fortitude DC 14, or Exhaustion"),
        hot: bool = flag("Double water, as in a desert"),
        provided: bool = flag("Nobody uses their own supplies"),
        wastes: bool = wastes(),
    }

    ChangeWeather("weather", "Roll or choose the weather", Ashfall::change_weather).when(has_the_book) {
        weather: Option<Sought> = word("Rolled, if left out").picks(weathers),
        wastes: bool = wastes(),
    }

    TakeShelter("shelter", "Get out of the weather, or back into it", Ashfall::shelter).when(has_the_book) {
        shelter: Option<Shelter> = word("Adequate, as in any building, if left out"),
        wait: bool = flag("Stay until the weather has passed"),
    }

    MeetHazard("hazard", "Detect, avoid or suffer a hazard", Ashfall::meet_hazard).with_odds().when(has_the_book) {
        hazard: Sought = word("Which").picks(|_, _| picks(HAZARDS.iter())),
        way: Sought = word("How it is met").picks(|_, form| {
            let typed = form.of::<MeetHazard>().hazard;
            picks(typed.and_then(|typed| called(&typed, HAZARDS.iter())).into_iter().flat_map(|it| &it.ways))
        }),
        name: Vec<Who> = names_or_party(),
        times: Option<Bounded<1, 48>> = option("Of an exposure that is repeated"),
        passive: bool = flag("Notice it by the best passive score"),
        situation: Situation,
    }

    TakeLoot("loot", "Roll the loot of the fallen, or of a place", Ashfall::loot).key(')').with_odds().when(has_time) {
        source: Option<Sought> = word("A type of enemy, or a place").picks(sources),
        cr: Option<Rating> = option("That of the fallen, if left out"),
        to: Option<Who> = option("Who takes the items; credits are shared").among(|_, one| !one.npc).involved(),
        capital: Option<Capital> = option("Of an award; else salvage").shown_last_if(true),
        xp: bool = flag("Share out the XP of the fallen too"),
    }

    Craft("craft", "Craft an item by the book", Ashfall::craft).key('}').with_odds().when(has_time) {
        name: Who = hero(),
        item: Sought = word("What").picks(|game: &Ashfall, _| recipes(&mut game.catalogue())),
        quality: Option<Quality> = option("If it turns out a masterwork"),
        place: Workplace,
        help: Help,
    }

    GetFormula("formula", "Research, reverse engineer or buy a formula", Ashfall::get_formula)
        .with_odds()
        .when(has_time)
    {
        name: Who = hero(),
        source: Source = word("Reverse engineering destroys the item"),
        item: Sought = word("For what").picks(|game: &Ashfall, _| recipes(&mut game.catalogue())),
        help: Help,
    }

    Dismantle("salvage", "Take an item apart for its materials", Ashfall::dismantle).with_odds().when(has_time) {
        name: Who = hero(),
        item: Sought = word("What").picks(|game, form| recipes(&mut held(game, form).into_iter())),
        materials: bool = flag("As capital, and not as credits"),
        help: Help,
    }
}

arguments! {
    /// What may help an activity's check.
    #[derive(Default)]
    pub struct Help for [Ashfall] {
        aid: Option<Who> = option("A trained helper gives advantage").among(|_, _| true).involved(),
        boost: Option<Bounded<1, 5>> = option("Points of capital to add to the check"),
        capital: Option<Capital> = option("Which to spend; else the most held").shown_last_if(true),
        skill: Option<Ability> = option("The best that is allowed, if left out").shown_last_if(true),
        situation: Situation,
    }
}

arguments! {
    /// Where something is crafted, and from what.
    pub struct Workplace for [Ashfall] {
        materials: bool = flag("Pay in capital, and not in credits"),
        at: Option<Sought> = option("A settlement's facility; else the base's").picks(facilities),
        helpers: Option<Bounded<1, 2>> = option("Each takes a quarter off the time").shown_last_if(true),
    }
}

fn has_the_book(_: &Ashfall) -> Done {
    only_if(cfg!(feature = "ashfall-book"), "This Firebox was built without Ashfall's book.")
}

fn has_time(game: &Ashfall) -> Done {
    has_the_book(game).and_then(|()| out_of_combat(game))
}

fn wastes() -> Param<Ashfall> {
    flag("Roll the wasteland's d12, and not the daily d8")
}

fn picks(all: impl Iterator<Item = &'static Activity>) -> Vec<Pick> {
    all.map(|it| Pick::new(&it.name, it.in_brief())).collect()
}

fn called(typed: &str, all: impl Iterator<Item = &'static Activity>) -> Option<&'static Activity> {
    find(typed, "activity", all.map(|it| (&it.name, it))).ok()
}

fn chosen(game: &Ashfall, form: &SoFar<'_>) -> Option<&'static Activity> {
    called(&form.of::<Undertake>().activity?, activities_by_mode(game).into_iter().map(|it| it.0))
}

fn subjects(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    match chosen(game, form).and_then(|it| it.on) {
        Some(Subject::Skill(_)) => Skill::VARIANTS.iter().map(|skill| Pick::new(skill, "")).collect(),
        Some(Subject::Augment) => game.offered(|item| item.kind == Kind::Augment),
        _ => Vec::new(),
    }
}

fn terrains(_: &Ashfall, _: &SoFar<'_>) -> Vec<Pick> {
    TRAVEL.terrains.iter().map(|it| Pick::new(&it.name, it.in_words())).collect()
}

fn weathers(_: &Ashfall, _: &SoFar<'_>) -> Vec<Pick> {
    let all =
        TRAVEL.weathers.iter().map(|it| Pick::new(&it.name, format!("{} h; {}", it.hours, it.in_brief())));
    [Pick::new("Clear", "")].into_iter().chain(all).collect()
}

fn sources(_: &Ashfall, _: &SoFar<'_>) -> Vec<Pick> {
    let mut all = vec![Pick::new(PLAIN, "credits, capital, gear and consumables by challenge rating")];
    all.extend(LOOT.profiles.iter().map(|it| Pick::new(&it.name, it.in_words())));
    all.extend(picks(LOOT.places.iter()));
    all
}

fn facilities(_: &Ashfall, _: &SoFar<'_>) -> Vec<Pick> {
    CRAFTING.facilities.iter().map(|it| Pick::new(&it.name, format!("up to tier {}", it.tier))).collect()
}

fn held<'g>(game: &'g Ashfall, form: &SoFar<'_>) -> Vec<(&'g Name, &'g Item)> {
    let sheet = form.named().and_then(|who| game.roster.sheet(who.id).ok());
    sheet.into_iter().flat_map(|it| it.pack.iter()).map(|(name, item, _)| (name, item)).collect()
}

/// The lowest tiers first.
fn recipes(items: &mut dyn Iterator<Item = (&Name, &Item)>) -> Vec<Pick> {
    let mut all: Vec<_> =
        items.filter_map(|(name, item)| Some((name, item.tier, item.recipe(name)?))).collect();
    all.order_by(|(_, tier, _)| *tier);
    all.iter()
        .map(|(name, tier, recipe)| Pick::new(name, format!("tier {tier}, {}", recipe.in_words())))
        .collect()
}
