//! Every way of every entry is played to each of its results, and every row of every table.

use std::collections::BTreeSet;

use itertools::chain;

use super::party;
use crate::campaign::testing::TestCampaign;
use crate::games::ashfall::book::activities::{
    Activity, DOWNTIME, EXPLORATION, Favour, HAZARDS, LOOT, Need, ROLLED, Subject, TRAVEL, Yield,
};
use crate::games::ashfall::book::effect::Step;

/// Cy's d20s all show 19, and her checks add nothing.
const READY: &str = "bench Ana\nadd Cy max-hp=900 credits=9000\nset Cy hp 400
    feature Steady [Shows(\"checks\", 19), Shows(\"saves\", 19)]\ngrant Cy Steady
    give Cy salvage 20\ngive Cy influence 20\ngive Cy tech 20\ngive Cy essence 20\ngive Cy data-core
    give Cy first-aid-kit\ngive Cy smart-link\ncondition Cy Limp\ncondition Cy Unstable";

/// What the log must say if the result has happened.
fn signs(result: &Yield) -> Vec<String> {
    let sign = |text: &str| vec![text.to_owned()];
    match result {
        Yield::Gain(name, _) if name.is("capital") => sign("gains "),
        Yield::Gain(name, _) => vec![format!(" {name}")],
        Yield::Gear(..) | Yield::Consumables(..) => sign("gains "),
        Yield::Roll(table) => match &ROLLED[table][..] {
            [only] => only.iter().flat_map(signs).collect(),
            rows => vec![format!("on a d{}", rows.len())],
        },
        Yield::Check(_, dc, _) => vec![format!("vs DC {dc}")],
        Yield::Radiation(intensity) => vec![format!("vs DC {}", [12, 15, 18, 22][*intensity as usize - 1])],
        Yield::Everyone(inner) | Yield::Alone(inner) | Yield::As(_, inner) | Yield::ForEachFoe(inner) => {
            inner.iter().flat_map(signs).collect()
        }
        Yield::With(Need::Always, usual) | Yield::Unless(_, usual, _) => {
            usual.iter().flat_map(signs).collect()
        }
        Yield::Do(steps) => steps.iter().filter_map(sign_of_a_step).collect(),
        Yield::Half(..) => sign("takes "),
        Yield::Heal(_) => sign("heals "),
        Yield::Cure(_) => sign("no longer Limp"),
        Yield::Shot(..) => sign("is shot at"),
        Yield::Adventure(..) | Yield::Prepare => sign("one adventure"),
        Yield::Stress(_) => sign("Stress "),
        Yield::Delay(_) => sign("takes 1 hour"),
        Yield::Weather(name) => sign(if name.is("Clear") { "is clear" } else { name.as_str() }),
        Yield::Shelter(shelter) => vec![format!("{shelter} shelter")],
        Yield::Twilight => sign("Twilight Event"),
        Yield::Train => sign("is now trained"),
        Yield::Install => sign("equips "),
        Yield::Repair(_) => sign("repaired"),
        Yield::Build => sign(" HP, DV "),
        Yield::RunBase(_) => sign("Workshop earns"),
        Yield::BaseHp(_) => sign("base's HP"),
        Yield::Promote => sign("doubled"),
        Yield::Again(_) => sign("next try"),
        Yield::Record(text)
        | Yield::Rated(text, _)
        | Yield::Count(_, text)
        | Yield::Remind(text)
        | Yield::Note(text) => sign(text),
        _ => Vec::new(),
    }
}

fn sign_of_a_step(step: &Step) -> Option<String> {
    Some(match step {
        Step::Damage(..) => "takes ".to_owned(),
        Step::Inflict(condition, _) => format!("is {condition}"),
        Step::Exhaust(_) => "Exhaustion ".to_owned(),
        Step::Irradiate(_) => "Irradiated ".to_owned(),
        Step::Give(..) | Step::Next(..) => ": has ".to_owned(),
        Step::Reflex(_) | Step::Fortitude(_) => " save ".to_owned(),
        _ => return None,
    })
}

/// Plays a line and takes it back.
fn check(campaign: &mut TestCampaign, line: &str, results: &[Yield], faults: &mut Vec<String>) {
    let said = campaign.said(line);
    campaign.said("undo");
    let missing = results.iter().flat_map(signs).filter(|sign| !said.contains(sign));
    faults.extend(missing.map(|sign| format!("`{line}` lacks \"{sign}\": {said}")));
}

/// Each margin that has results, as the option that brings it about.
fn each_result(way: &Activity) -> Vec<(String, Vec<Yield>)> {
    let by =
        |needed: i32| if needed < 0 { format!("penalty={}", -needed) } else { format!("bonus={needed}") };
    let own = way.edges.iter().find_map(|edge| match edge {
        (Need::Always, Favour::Bonus(bonus)) => Some(*bonus),
        _ => None,
    });
    let least = way.dc.unwrap_or(10) - 19 - own.unwrap_or(0);
    match &way.does[..] {
        _ if way.spots => vec![(by(least), vec![Yield::Note("Cy: spots ".to_owned())])],
        // Her saves add 2 at most.
        [Yield::Check(_, dc, bands)] => {
            let margin = |band: i32| if band < 0 { band - 2 } else { band };
            bands.iter().map(|(band, results)| (by(dc - 19 + margin(*band)), results.clone())).collect()
        }
        _ if way.bands.is_empty() => vec![(String::new(), way.does.clone())],
        does => way
            .bands
            .iter()
            .map(|(band, results)| (by(least + band), [&results[..], does].concat()))
            .collect(),
    }
}

fn play_each(campaign: &mut TestCampaign, all: &[Activity], line: fn(&Activity, &str) -> String) {
    let mut faults = Vec::new();
    for activity in all {
        for way in activity.each_way() {
            let name = if activity.ways.is_empty() { String::new() } else { format!("\"{}\"", way.name) };
            let subject = match way.on {
                Some(Subject::Skill(_)) => "on=stealth",
                Some(Subject::Augment) => "on=smart-link",
                Some(Subject::Condition) => "on=Limp",
                Some(Subject::Another) => "for=Bo",
                Some(Subject::Amount) => "amount=4",
                None => "",
            };
            let builds = way.yields(|it| matches!(it, Yield::Build));
            let base = match (builds, way.name.is("Base")) {
                (true, true) => "none",
                (true, false) => "Base",
                _ => "Base,Workshop",
            };
            campaign.run(&format!("set base {base}")).ok();
            for (option, results) in each_result(way) {
                check(
                    campaign,
                    &format!("force {} {subject} {option}", line(activity, &name)),
                    &results,
                    &mut faults,
                );
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn activities() {
    let line = |activity: &Activity, way: &str| format!("activity Cy \"{}\" {way}", activity.name);
    play_each(&mut party(READY), &DOWNTIME, line);
    play_each(&mut party(READY), &EXPLORATION, line);
}

#[test]
fn hazards() {
    play_each(&mut party(READY), &HAZARDS, |hazard, way| format!("hazard \"{}\" {way} Cy", hazard.name));
}

#[test]
fn loot_weather_and_terrain() {
    let (mut campaign, mut faults) = (party(&format!("{READY}\nbench Bo")), Vec::new());
    for (rating, row) in &LOOT.ratings {
        check(&mut campaign, &format!("loot cr={rating}"), &row.does, &mut faults);
    }
    let places = LOOT.places.iter().map(|it| (&it.name, &it.does));
    for (name, results) in chain(places, LOOT.profiles.iter().map(|it| (&it.name, &it.does))) {
        check(&mut campaign, &format!("loot \"{name}\" cr=6"), results, &mut faults);
    }
    for it in &TRAVEL.terrains {
        let line = format!("travel \"{}\" quiet", it.name);
        let navigates = Yield::Note(format!("vs DC {}", it.dc));
        check(&mut campaign, &line, &[&[navigates][..], &it.does[..], &it.daily[..]].concat(), &mut faults);
    }
    for it in &TRAVEL.weathers {
        let line = format!("weather \"{}\"", it.name);
        check(&mut campaign, &line, &it.begins, &mut faults);
        campaign.said(&line);
        assert_eq!(
            campaign.shown().contains(&format!("{}: weather", it.name)),
            !it.all_effects().is_empty(),
            "{line}"
        );
        check(&mut campaign, "pass 1", &it.does, &mut faults);
        campaign.said("undo");
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// The line with these faces, and then a 2 for each further die.
fn filled(campaign: &mut TestCampaign, mut line: String) -> String {
    loop {
        match campaign.run(&line) {
            Ok(_) => return campaign.run("undo").map(|_| line).unwrap(),
            Err(stop) if stop.to_string().starts_with("Too few dice") => line += " 2",
            Err(stop) => panic!("`{line}`: {stop}"),
        }
    }
}

#[test]
fn tables() {
    let lines = [
        ("Daily Weather", "weather @"),
        ("Extreme Weather", "weather @ 8"),
        ("Wasteland Weather", "weather wastes @"),
        ("Fall", "hazard Unstable suffer Cy @"),
        ("Security", "hazard Automated smash Cy @"),
        ("Heat", "activity Cy Fence goods amount=9 penalty=15 @"),
        ("Forcing Goes Wrong", "activity Cy Force rubble @"),
        ("Survey Hazard", "activity Cy Ruin \"tier 1\" penalty=15 @ 1"),
        ("Mishap", "force craft Cy machete at=forge penalty=13 @"),
        ("General Salvage", "loot \"Any Ruin\" @"),
        ("Military Salvage", "loot Installation @"),
        ("Research Salvage", "loot Research @"),
        ("Wasteland Encounter", "activity Cy Random wasteland @"),
        ("Ruins Encounter", "activity Cy Random ruins @"),
        ("Wilderness Encounter", "activity Cy Random wilderness @"),
        ("Anomaly Encounter", "activity Cy Random anomaly @"),
        ("Outskirts Encounter", "activity Cy Random outskirts @"),
        ("Orbital Encounter", "activity Cy Random orbit @"),
        ("Base Event", "activity Cy \"Base Event\" usual @ 1"),
        ("Discovery", "activity Cy \"Base Event\" usual @ 1 5"),
    ];
    let (mut campaign, mut faults) = (party(&format!("{READY}\nbench Bo\nset base Base")), Vec::new());
    for (table, rows) in ROLLED.iter().filter(|(_, rows)| rows.len() > 1) {
        let (_, line) = lines.iter().find(|(name, _)| table.is(name)).unwrap_or_else(|| panic!("{table}"));
        for (face, results) in (1..).zip(rows) {
            let line = filled(&mut campaign, format!("{line} {face}"));
            check(&mut campaign, &line, results, &mut faults);
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn names_are_distinct() {
    let names: BTreeSet<_> = chain(DOWNTIME.iter(), EXPLORATION.iter()).map(|it| &it.name).collect();
    assert_eq!(names.len(), DOWNTIME.len() + EXPLORATION.len());
}
