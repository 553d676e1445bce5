//! Spending a character's points and picks, and giving them a level.

use itertools::{Itertools, chain};
use strum::VariantArray;

use super::newcomer::{Newcomer, attribute_line};
use super::{labelled, origins};
use crate::engine::book::{Access, Does, Line, List, Page, Place, Section, Tab};
use crate::engine::text::{capital, either};
use crate::engine::verbs::campaign::Undo;
use crate::engine::{Draft, Ordered, Rich, Sought};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Ability, Attribute, Rank, Skill};
use crate::games::ashfall::book::character::{BUILDS, Slot};
use crate::games::ashfall::commands::{FinishBuild, GrantLevel, Improve};
use crate::games::ashfall::sheet::{Person, Sheet};

#[derive(Clone, Copy, strum::IntoStaticStr, strum::VariantArray)]
enum Part {
    Party,
    Trees,
    Talents,
    Spells,
    Skills,
    Scores,
    Auto,
}

impl Part {
    fn due(self, sheet: &Sheet) -> i32 {
        let count = |count: usize| i32::try_from(count).unwrap_or(0);
        match self {
            Self::Party | Self::Auto => 0,
            Self::Trees => sheet.cp().total(),
            Self::Talents => count(Slot::VARIANTS.iter().map(|kind| sheet.free_slots(*kind)).sum()),
            Self::Spells => count(sheet.free_cantrips()),
            Self::Skills => sheet.free_skills(),
            Self::Scores => sheet.free_raises(),
        }
    }
}

/// Puts first a list of what can be had now: what their build would take, and then the lists that they
/// have most of.
fn with_open_first(sheet: &Sheet, lists: Vec<List>) -> Vec<List> {
    const SUGGESTED: usize = 4;
    let is_open = |line: &&Line| line.access == Access::Open;
    let suggested = sheet.nearest_build().into_iter().flat_map(|build| {
        let lines = build.takes.iter().filter_map(|name| {
            lists.iter().flat_map(|list| &list.lines).filter(is_open).find(|line| name.is(&line.name))
        });
        lines
            .take(SUGGESTED)
            .map(|line| Line { heading: format!("For the {} build", build.name), ..line.clone() })
    });
    let suggested = suggested.collect_vec();
    let held = |list: &List| list.lines.iter().filter(|line| line.access == Access::Held).count();
    let begun_first = lists.iter().ordered_by(|list| std::cmp::Reverse(held(list)));
    let open = begun_first.flat_map(|list| {
        let open =
            list.lines.iter().filter(is_open).filter(|line| suggested.iter().all(|it| it.name != line.name));
        open.map(|line| Line { heading: list.title.clone(), ..line.clone() })
    });
    let open = List::new("Open now", suggested.iter().cloned().chain(open));
    chain([List { note: open.lines.len().to_string(), ..open }], lists).collect()
}

fn improvement(person: &Person, ability: Ability, place: &Place, line: Line) -> Line {
    let (improve, cp) = (Improve { name: person.who(), ability }, person.sheet.cp().total());
    let (access, cost, said) = match person.sheet.price_of(ability) {
        None => (Access::Held, String::new(), Rich::new().accent("It can go no higher")),
        Some(0) => (Access::Open, "free".to_owned(), Rich::new().good("A free pick")),
        Some(price) if price <= cp => {
            (Access::Open, format!("{price} CP"), Rich::new().good(format!("{price} CP")))
        }
        Some(price) => {
            let short = format!("{price} CP: {} is {} short", person.name, price - cp);
            (Access::Dear, format!("{price} CP"), Rich::new().warn(short))
        }
    };
    Line {
        access,
        note: format!("{} {cost:>5}", line.note),
        lead: chain(line.lead, [said]).collect(),
        deeds: vec![Does::run(&improve, Some(place)).on_enter("improve")],
        preview: vec![Draft::of(&improve).forced_if(true)],
        ..line
    }
}

fn skill_line(person: &Person, skill: Skill, place: &Place) -> Line {
    let (ability, rank) = (Ability::Skill(skill), person.sheet.skills.get(&skill));
    let (standing, next) = match rank {
        None => ("Untrained", "Training adds the proficiency bonus."),
        Some(Rank::Trained) => ("Trained", "Another pick makes it an expertise."),
        Some(Rank::Expert) => ("Expert", ""),
    };
    let line = Line {
        name: ability.to_string(),
        note: format!("{:+}", person.check_bonus(ability).total()),
        lead: vec![Rich::new().strong(standing).faint(" · see Skills")],
        article: vec![
            labelled("Rolled with", either(skill.attributes().iter().map(capital))),
            Rich::new().plain(next),
        ],
        ..Line::default()
    };
    let line = improvement(person, ability, place, line);
    Line { access: if rank.is_some() { Access::Held } else { line.access }, ..line }
}

fn build_lines(person: &Person, place: &Place) -> Vec<Line> {
    let nearest = person.sheet.nearest_build().ok().map(|build| &build.name);
    let lines = BUILDS.iter().ordered_by(|build| Some(&build.name) != nearest).map(|build| {
        let finish = FinishBuild { name: person.who(), r#as: Some(Sought::new(&build.name)) };
        let is_nearest = Some(&build.name) == nearest;
        Line {
            heading: if is_nearest { "Nearest to their sheet" } else { "Others" }.to_owned(),
            deeds: vec![Does::run(&finish, Some(place)).on_enter("spend it all")],
            preview: vec![Draft::of(&finish)],
            ..origins::build(build)
        }
    });
    lines.collect()
}

impl Ashfall {
    pub(super) fn party_page(&self, place: &Place) -> Page {
        let party = self.roster.party().map(|person| {
            let (sheet, summary) = (&person.sheet, self.sheet_summary(person));
            let own = Place::new(Section::Builder, Some(person.name.clone())).at(Part::Trees as usize);
            let level = Does::run(&GrantLevel { name: vec![person.who()] }, Some(&own));
            Line {
                name: person.name.to_string(),
                note: format!("level {}, {} CP", sheet.level, sheet.cp().total()),
                lead: vec![Rich::new().strong(capital(sheet.summary()))],
                article: chain(summary.lines.last().cloned(), [labelled("Has", summary.held.join(", "))])
                    .collect(),
                deeds: vec![Does::Go(own.clone()).on_enter("build"), level.on(">", "level up")],
                ..Line::default()
            }
        });
        let new = Newcomer::new(self).map(|newcomer| Line {
            name: "A new character".to_owned(),
            lead: vec![Rich::new().plain("From a name to a legal level 1 character, in eight steps.")],
            deeds: vec![Does::Go(newcomer.at_the_start()).on_enter("begin")],
            ..Line::default()
        });
        let first = self.roster.party().position(|one| Some(&one.name) == place.who.as_ref());
        Page {
            tabs: vec![Tab::plain(Part::Party.into())],
            hint: "Whom will you build?".to_owned(),
            first: first.map_or(0, |at| at + 1),
            lists: vec![List::new("Party", chain(new, party))],
            ..Page::default()
        }
    }

    pub(super) fn growth_page(&self, place: &Place, person: &Person) -> Page {
        let sheet = &person.sheet;
        let tabs =
            Part::VARIANTS.iter().map(|part| Tab { title: part.into(), due: part.due(sheet) }).collect();
        let key = "○ open   ● held   · short of CP   × locked";
        let (hint, lists) = match Part::VARIANTS.get(place.tab).unwrap_or(&Part::Party) {
            Part::Party => return Page { tabs, ..self.party_page(place) },
            Part::Trees => (key, with_open_first(sheet, self.tree_lists(place))),
            Part::Talents => (key, with_open_first(sheet, self.talent_lists(place))),
            Part::Spells => (key, with_open_first(sheet, self.spell_lists(place))),
            Part::Skills => {
                let lines = Skill::VARIANTS.iter().map(|skill| skill_line(person, *skill, place));
                ("● trained. Free picks are used before CP.", vec![List::new("Skills", lines)])
            }
            Part::Scores => {
                let lines = Attribute::VARIANTS.iter().map(|attribute| {
                    let line =
                        Line { note: sheet.score(*attribute).to_string(), ..attribute_line(*attribute) };
                    improvement(person, Ability::Attribute(*attribute), place, line)
                });
                (
                    "Each pick raises a score by 1. Free points are used before CP.",
                    vec![List::new("Scores", lines)],
                )
            }
            Part::Auto => {
                let hint = "Spends all that is left, as one of the recommended builds would.";
                (hint, vec![List::new("Builds", build_lines(person, place))])
            }
        };
        let deeds = vec![
            Does::run(&FinishBuild { name: person.who(), r#as: None }, Some(place)).on("^", "auto"),
            Does::run(&GrantLevel { name: vec![person.who()] }, Some(place)).on(">", "level up"),
            Does::run(&Undo {}, Some(place)).on("<", "undo"),
        ];
        Page { tabs, hint: hint.to_owned(), lists, deeds, ..Page::default() }
    }
}
