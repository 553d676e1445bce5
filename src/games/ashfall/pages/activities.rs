//! The compendium's lists of the GM's side: activities, hazards, travel, loot and tables.

use itertools::chain;

use super::{kind_and_chapter, running};
use crate::engine::book::{Does, Line, List};
use crate::engine::text::sentence;
use crate::engine::{Draft, Name, Rich, Sought};
use crate::games::ashfall::activities::results_in_words;
use crate::games::ashfall::book::activities::{
    Activity, CRAFTING, DOWNTIME, EXPLORATION, HAZARDS, LOOT, ROLLED, TRAVEL, Yield,
};
use crate::games::ashfall::book::effect::Running;
use crate::games::ashfall::commands::{ChangeWeather, MeetHazard, TakeLoot, Travel, Undertake};

/// The word for one entry, and its chapter.
type Kind = (&'static str, &'static str);

fn line(name: &Name, (kind, chapter): Kind, runs: Running, article: Vec<Rich>, form: Option<Draft>) -> Line {
    Line {
        name: name.to_string(),
        note: kind.to_owned(),
        lead: vec![kind_and_chapter(kind, chapter), running(runs)],
        article,
        deeds: form.map(|form| Does::Form(form).on_enter("fill in its form")).into_iter().collect(),
        ..Line::default()
    }
}

fn said(words: String) -> Vec<Rich> {
    vec![Rich::new().plain(sentence(words))]
}

fn lines(
    all: &mut dyn Iterator<Item = &Activity>,
    kind: Kind,
    form: fn(Sought) -> Option<Draft>,
) -> Vec<Line> {
    let each = all.map(|activity| {
        let mut article = Vec::new();
        for way in activity.each_way() {
            let name = if activity.ways.is_empty() { String::new() } else { format!("{} ", way.name) };
            article.extend(Some(Rich::new().accent(name).strong(way.terms())).filter(|it| !it.is_empty()));
            article.extend(way.details().into_iter().flat_map(said));
        }
        line(&activity.name, kind, activity.running(), article, form(Sought::new(&activity.name)))
    });
    each.collect()
}

pub(super) fn lists() -> Vec<List> {
    let activity = |name| Some(Draft::begun::<Undertake>(|form| form.activity = Some(name)));
    let hazard = |name| Some(Draft::begun::<MeetHazard>(|form| form.hazard = Some(name)));
    let loot = |name| Some(Draft::begun::<TakeLoot>(|form| form.source = Some(name)));
    let (found, travel) = (("loot", "Game Mastering"), ("travel", "Exploration"));
    let profiles = LOOT.profiles.iter().map(|it| {
        line(&it.name, found, Yield::running(&it.does), said(it.in_words()), loot(Sought::new(&it.name)))
    });
    let terrains = TRAVEL.terrains.iter().map(|it| {
        let form = Draft::begun::<Travel>(|form| form.terrain = Some(Sought::new(&it.name)));
        line(&it.name, ("terrain", "Exploration"), it.running(), said(it.in_words()), Some(form))
    });
    let weathers = TRAVEL.weathers.iter().map(|it| {
        let form = Draft::begun::<ChangeWeather>(|form| form.weather = Some(Sought::new(&it.name)));
        let words = format!("for {} hours: {}", it.hours, it.in_words());
        line(&it.name, ("weather", "Exploration"), it.running(), said(words), Some(form))
    });
    let tables = ROLLED.iter().filter(|(_, rows)| rows.len() > 1).map(|(name, rows)| {
        let row = |(face, row): (i32, &Vec<Yield>)| {
            Rich::new().accent(format!("{face} ")).plain(results_in_words(row))
        };
        let runs = Yield::running(&[Yield::Roll(name.clone())]);
        line(name, ("table", "the GM's chapters"), runs, (1..).zip(rows).map(row).collect(), None)
    });
    let ratings = lines(&mut LOOT.ratings.iter().map(|(_, row)| row), found, |_| None);
    let checks = lines(&mut TRAVEL.checks.iter().chain(&TRAVEL.radiation), travel, |_| None);
    vec![
        List::new("Downtime", lines(&mut DOWNTIME.iter(), ("downtime", "Downtime"), activity)),
        List::new("Exploration", lines(&mut EXPLORATION.iter(), ("exploration", "Exploration"), activity)),
        List::new("Hazards", lines(&mut HAZARDS.iter(), ("hazard", "Exploration"), hazard)),
        List::new("Travel", chain!(terrains, weathers, checks)),
        List::new("Loot", chain!(ratings, profiles, lines(&mut LOOT.places.iter(), found, loot))),
        List::new("Crafting", lines(&mut CRAFTING.jobs.iter(), ("crafting", "Crafting"), |_| None)),
        List::new("Tables", tables),
    ]
}
