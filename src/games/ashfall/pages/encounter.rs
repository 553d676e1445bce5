//! Putting an encounter together from the bestiary. The plan is a `foe` line for each kind.

use std::ops::RangeInclusive;

use itertools::{Itertools, chain};

use super::{kind_and_chapter, labelled, named, running};
use crate::engine::add::{Count, Crowd};
use crate::engine::book::{Access, Does, Line, List, Page, Place, Summary, Tab};
use crate::engine::fight::Status;
use crate::engine::text::capital;
use crate::engine::value::CommandLine;
use crate::engine::verbs::scenes::AddToScene;
use crate::engine::{AddFoe, Draft, Game, Name, Ordered, Rich, Tone, Value};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::creatures::{CREATURES, Creature};
use crate::games::ashfall::book::effect::Running;
use crate::games::ashfall::tables::TABLES;

const FITTING: &str = "Fitting";
const FINISH: &str = "Finish";
/// The tabs between those two, with their ratings in quarters.
const BANDS: [(&str, RangeInclusive<i32>); 5] = [
    ("To CR 1", 0..=4),
    ("CR 2-4", 5..=16),
    ("CR 5-9", 17..=36),
    ("CR 10+", 37..=i32::MAX),
    ("All", 0..=i32::MAX),
];

pub fn creature_line(creature: &Creature) -> Line {
    let kind = format!("CR {} {} {}", creature.profile.cr, creature.size, creature.tags.iter().join(" "));
    let features = creature.features.iter().map(|(name, effects)| (name.as_str(), effects));
    let parts =
        chain([("Defences", &creature.defences)], features).filter(|(_, effects)| !effects.is_empty());
    let whole = parts.clone().map(|(_, effects)| Running::of(effects)).max().map(running);
    let lists = creature.profile.lists().into_iter();
    let article = chain!(
        creature.figures().map(|line| Rich::new().plain(line)),
        lists.map(|(title, text)| labelled(title, text)),
        parts.map(|(name, effects)| named(name, effects)),
        [labelled("Among the", &creature.group)]
    );
    Line {
        name: creature.name.to_string(),
        note: format!("CR {}", creature.profile.cr),
        lead: chain([kind_and_chapter(kind, "Bestiary")], whole).collect(),
        article: article.collect(),
        ..Line::default()
    }
}

/// A list for each part of the bestiary.
pub fn creature_lists(passes: impl Fn(&Creature) -> bool, line: impl Fn(&Creature) -> Line) -> Vec<List> {
    let list = |group: &Name| {
        let own = CREATURES.iter().filter(|it| it.group == *group && passes(it));
        List::new(capital(group), own.ordered_by(|it| it.profile.cr).map(&line))
    };
    CREATURES.iter().map(|it| &it.group).unique().map(list).filter(|list| !list.lines.is_empty()).collect()
}

pub fn adding(kind: &Name, count: i32, hidden: bool) -> Draft {
    let crowd = Crowd { count: (count > 1).then(|| Count::new(count)), hidden, ..Crowd::default() };
    Draft::of(&AddFoe { kind: kind.clone(), crowd, name: None })
}

struct Picked(Vec<(Name, i32)>);

impl Picked {
    fn count(&self, kind: &Name) -> i32 {
        self.0.iter().find(|(held, _)| held == kind).map_or(0, |(_, count)| *count)
    }

    fn drafts(&self, hidden: bool) -> Vec<Draft> {
        self.0.iter().map(|(kind, count)| adding(kind, *count, hidden)).collect()
    }

    fn with(&self, kind: &Name, by: i32) -> Vec<Draft> {
        let mut all = self.0.clone();
        match all.iter_mut().find(|(held, _)| held == kind) {
            Some((_, count)) => *count += by,
            None => all.push((kind.clone(), by)),
        }
        all.retain(|(_, count)| *count > 0);
        Self(all).drafts(false)
    }

    fn line(&self, creature: &Creature, place: &Place) -> Line {
        let (line, count, more) =
            (creature_line(creature), self.count(&creature.name), self.with(&creature.name, 1));
        let fewer =
            (count > 0).then(|| Does::Go(place.planning(self.with(&creature.name, -1))).on("-", "one fewer"));
        Line {
            access: if count > 0 { Access::Held } else { Access::Plain },
            note: if count > 0 { format!("×{count}  {}", line.note) } else { line.note.clone() },
            deeds: chain([Does::Go(place.planning(more.clone())).on_enter("one more")], fewer).collect(),
            preview: more,
            caption: "+1:",
            ..line
        }
    }

    fn last_lines(&self, place: &Place) -> Vec<Line> {
        let line = |name: &str, about: &str, does: Does| Line {
            name: name.to_owned(),
            lead: vec![Rich::new().plain(about)],
            deeds: vec![
                if self.0.is_empty() { Does::Refuse("Pick some foes first.".to_owned()) } else { does }
                    .on_enter("do it"),
            ],
            ..Line::default()
        };
        let title = match place.typed.as_str() {
            "" => Ok(self.0.first().map_or(Name::ours("Encounter"), |(kind, _)| kind.clone())),
            typed => Name::read(typed).map_err(|fault| format!("The title {fault}.")),
        };
        let prepare = |scene: Name| {
            let lines = self
                .drafts(false)
                .into_iter()
                .map(|draft| CommandLine::new(Ashfall::commands().line(&draft)));
            Does::Run(
                lines.map(|line| Draft::of(&AddToScene { scene: scene.clone(), line, at: None })).collect(),
                None,
            )
        };
        let keep = line(
            "Keep them for a scene",
            "Adds them to the scene of this title, and leaves the live game alone.",
            title.map_or_else(Does::Refuse, prepare),
        );
        let now = [
            line("Bring them on", "Adds them to the game now.", Does::Run(self.drafts(false), None)),
            line(
                "Bring them on, hidden",
                "The players cannot see them yet.",
                Does::Run(self.drafts(true), None),
            ),
        ];
        if place.typed.is_empty() { chain(now, [keep]).collect() } else { vec![keep] }
    }
}

impl Ashfall {
    pub(super) fn encounter_page(&self, place: &Place) -> Page {
        let picked =
            self.planned::<AddFoe>(place).map(|foe| (foe.kind, foe.crowd.count.map_or(1, Count::get)));
        let picked = Picked(picked.collect());
        let tabs = chain([FITTING], BANDS.map(|(title, _)| title)).map(Tab::plain);
        let page = Page {
            tabs: chain(tabs, [Tab { title: FINISH, due: picked.0.iter().map(|(_, count)| count).sum() }])
                .collect(),
            supposed: place.plan.clone(),
            has_forecast: true,
            is_unfinished: !picked.0.is_empty(),
            ..Page::default()
        };
        let (hint, band) = match place.tab.checked_sub(1).map(|at| BANDS.get(at)) {
            // A deadly budget is the party's levels.
            None => ("None of these is over the deadly budget alone.", 0..=4 * self.party_levels().max(1)),
            Some(Some((_, band))) => {
                ("Search by name, or for such words as undead, huge, fly or poison.", band.clone())
            }
            Some(None) => {
                let (hint, asks) =
                    ("Nothing is in the campaign until this step.", "a scene's title, to keep them");
                let lists = vec![List::new(FINISH, picked.last_lines(place))];
                return Page { hint: hint.to_owned(), asks: Some(asks.to_owned()), lists, ..page };
            }
        };
        let (passes, line) = (
            |it: &Creature| band.contains(&it.profile.cr.quarters()),
            |it: &Creature| picked.line(it, place),
        );
        let all = CREATURES.iter().filter(|it| passes(it)).ordered_by(|it| it.profile.cr).map(line);
        let own = CREATURES.iter().filter(|it| picked.count(&it.name) > 0).map(line);
        let lists =
            chain([List::new("By rating", all), List::new("Picked", own)], creature_lists(passes, line));
        Page { hint: hint.to_owned(), lists: lists.collect(), ..page }
    }

    pub(super) fn encounter_summary(&self) -> Summary {
        let (levels, difficulty) = (self.party_levels(), self.difficulty());
        let foes = self.roster.iter().filter(|one| one.npc && !one.benched && one.sheet.status == Status::Up);
        let kinds = foes.map(|one| one.name.kind());
        let foes = kinds.dedup_with_count().map(|(count, kind)| format!("{count} {kind}")).join(", ");
        let threat = f64::from(self.threat().quarters() * self.multiplier()) / 40.0;
        let working = match self.multiplier() {
            10 => String::new(),
            tenths => format!(" ({} × {})", self.threat(), f64::from(tenths) / 10.0),
        };
        let xp = self.xp_each(self.threat());
        let budgets = TABLES.budgets.iter().map(|(name, tenths)| {
            let tone = if name.is(difficulty) { Tone::Chosen } else { Tone::Faint };
            Rich::new().toned(tone, format!("{name} {}", f64::from(tenths * levels) / 10.0))
        });
        let lines = vec![
            if foes.is_empty() { Rich::new().faint("No foes yet") } else { Rich::new().plain(foes) },
            Rich::new().faint("Threat ").strong(threat).faint(working).plain(format!("  {xp} XP each")),
            if levels > 0 { Rich::joined(budgets, "  ") } else { Rich::new().warn("A budget needs a party") },
        ];
        let verdict = (levels > 0).then(|| ("Budget".to_owned(), difficulty.to_owned()));
        Summary {
            title: if levels > 0 && self.has_foes() {
                format!("Budget: {difficulty}, by levels alone")
            } else {
                "Budget".to_owned()
            },
            lines,
            figures: chain([("Threat".to_owned(), threat.to_string())], verdict).collect(),
            held: Vec::new(),
        }
    }
}
