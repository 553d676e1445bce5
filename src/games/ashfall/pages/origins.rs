//! Articles on what a character starts with: species, chassis, backgrounds, kits and builds.

use itertools::{Itertools, chain};

use super::{kind_and_chapter, labelled, named, running};
use crate::engine::book::Line;
use crate::engine::text::{all_of, capital, sentence};
use crate::engine::{Carrying, Rich};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::Ability;
use crate::games::ashfall::book::character::{
    Background, Build, Kit, SPECIES, Subtype, TREES, Trait, WEAPON_TRAINING,
};
use crate::games::ashfall::book::effect::Running;
use crate::games::ashfall::sheet::{Chassis, Sheet, Species};
use crate::games::ashfall::tables::TABLES;

fn article(
    name: impl ToString,
    kind: &str,
    chapter: &str,
    note: String,
    lines: impl Iterator<Item = Rich>,
) -> Line {
    let lead = vec![kind_and_chapter(kind, chapter)];
    Line { name: name.to_string(), note, lead, article: lines.collect(), ..Line::default() }
}

pub fn traits<'t>(all: impl Iterator<Item = &'t Trait> + Clone) -> impl Iterator<Item = Rich> {
    let whole = all.clone().map(|one| Running::of(&one.effects)).max().map(running);
    let lines = all.map(|Trait { name, level, effects }| match level.get() {
        1 => named(name, effects),
        _ => named(format!("{name}, at level {level}"), effects),
    });
    lines.chain(whole)
}

pub fn species(species: Species, subtype: Option<&Subtype>) -> Line {
    let row = TABLES.species(species);
    let own = subtype.map_or(&[][..], |subtype| &subtype.raises);
    let fixed = row.raises.iter().chain(own).map(|attribute| format!("+1 {}", attribute.short()));
    let chosen = row.chosen.iter().filter(|_| own.is_empty()).map(|amount| format!("+{amount} any"));
    let raises = fixed.chain(chosen).join(" ");
    let more = [(row.dv, "DV"), (row.cp, "CP"), (row.skills, "skill")]
        .into_iter()
        .filter(|(amount, _)| *amount != 0);
    let figures = chain([raises.clone()], more.map(|(amount, what)| format!("{amount:+} {what}"))).join(", ");
    let closed =
        TREES.iter().filter(|tree| tree.barred.contains(&species)).map(|tree| &tree.name).collect_vec();
    let closed =
        (!closed.is_empty()).then(|| Rich::new().warn(format!("Closed to them: {}", all_of(closed))));
    let shared = SPECIES.get(&species).map_or(&[][..], |heritage| &heritage.traits);
    let held = subtype.map_or(&[][..], |subtype| &subtype.traits).iter().chain(shared);
    let lines = chain!([Rich::new().plain(figures)], closed, traits(held));
    match subtype {
        Some(it) => {
            article(&it.name, &format!("{} subtype", capital(species)), "Character Creation", raises, lines)
        }
        None => article(capital(species), "species", "Character Creation", raises, lines),
    }
}

pub fn chassis(chassis: Chassis) -> Line {
    let row = TABLES.chassis(chassis);
    let lines = [
        labelled(
            "HP",
            format!("{}, and {} or a d{} a level, with Endurance", row.first_hp, row.level_hp, row.hit_die),
        ),
        labelled("Saves", all_of(row.saves.map(capital))),
        labelled("Skills", format!("{} free, then {} CP each", row.skills, row.skill_cp)),
        labelled("Armour", all_of(&row.wears)),
    ];
    let weapons = WEAPON_TRAINING.get(&chassis).map(|kinds| labelled("Weapons", kinds).warn(" (reminder)"));
    let spells = (row.spell_bonus != 0)
        .then(|| labelled("Spells", format!("{:+} to attacks and save DCs", row.spell_bonus)));
    let note = format!("{} HP, {} skills", row.first_hp, row.skills);
    article(capital(chassis), "chassis", "Chassis", note, chain!(lines, weapons, spells))
}

pub fn background(background: &Background) -> Line {
    let skill = Ability::Skill(background.skill).to_string();
    let lines = chain([labelled("Trains", &skill)], traits(background.traits.iter()));
    article(&background.name, "background", "Character Creation", skill, lines)
}

pub fn build(build: &Build) -> Line {
    const AT_LEVEL_ONE: usize = 3;
    const SHOWN: usize = 2;
    let lines = [
        Rich::new().plain(sentence(&build.pitch)),
        labelled("Chassis", capital(build.chassis)),
        labelled("Best in", all_of(build.scores.iter().map(capital))),
        labelled("Starts with", build.takes.iter().take(AT_LEVEL_ONE).join(", ")),
        labelled("Aims for", build.takes.iter().skip(AT_LEVEL_ONE).take(SHOWN).join(", ")),
        labelled("Skills", build.skills.iter().map(|skill| Ability::Skill(*skill)).join(", ")),
        Rich::new().faint("The order of its picks is ours"),
    ];
    let tree =
        build.wishes().find_map(|entry| entry.tree()).and_then(|tree| tree.name.as_str().split(['&']).next());
    article(
        &build.name,
        "recommended build",
        "Classes",
        tree.unwrap_or_default().trim().to_owned(),
        lines.into_iter(),
    )
}

pub fn kit(game: &Ashfall, kit: &Kit) -> Line {
    let items = kit.equipped.iter().map(|name| (name, &1)).chain(&kit.carried).map(|(name, count)| {
        let figures = game.item(&Sheet::default(), name.as_str()).map(|(_, item)| Ashfall::describe(&item));
        let count = if *count > 1 { format!(" ×{count}") } else { String::new() };
        Rich::new().accent(name).plain(count).plain(format!(": {}", figures.unwrap_or_default()))
    });
    let lines = items.chain([labelled("Credits", kit.credits)]);
    article(&kit.name, &format!("{} kit", capital(kit.chassis)), "Chassis", capital(kit.chassis), lines)
}
