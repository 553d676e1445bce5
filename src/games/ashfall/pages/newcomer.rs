//! Making a character: each page changes one part of an `add` line, and the last runs it.

use itertools::{Itertools, chain};
use strum::VariantArray;

use super::{labelled, origins};
use crate::engine::add::Add;
use crate::engine::book::{Access, Does, Line, List, Page, Place, Section, Tab};
use crate::engine::text::{all_of, capital, counted};
use crate::engine::{Draft, Game, Name, Ordered, Rich, Sought, Value};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Ability, Attribute, CommaList, Save, Score, Skill};
use crate::games::ashfall::book::character::{BACKGROUNDS, BUILDS, Build, KITS, Kit, Subtype};
use crate::games::ashfall::building::subtypes;
use crate::games::ashfall::commands::AddOptions;
use crate::games::ashfall::creation::Method;
use crate::games::ashfall::sheet::{Chassis, Species};
use crate::games::ashfall::tables::TABLES;

#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr, strum::VariantArray)]
enum Step {
    Name,
    Role,
    Species,
    Chassis,
    Background,
    Scores,
    Kit,
    Finish,
}

/// At every step it is a whole and legal character.
#[derive(Clone)]
pub struct Newcomer(Add<AddOptions>);

impl Newcomer {
    pub fn new(game: &Ashfall) -> Option<Self> {
        let mut names = (1..).map(|number| {
            Name::ours(if number == 1 { "Newcomer".into() } else { format!("Newcomer {number}") })
        });
        let name = names.find(|name| game.roster.named(name).is_none());
        let blank = Draft::begun::<Add<AddOptions>>(|add| add.name = name);
        Some(Self(Ashfall::commands().read_as(&blank, game).ok()?).following(BUILDS.first()?))
    }

    fn with(&self, change: impl FnOnce(&mut AddOptions)) -> Self {
        let mut changed = self.clone();
        change(&mut changed.0.own);
        changed
    }

    pub fn following(&self, build: &Build) -> Self {
        let scores = build.favours().into_iter().zip(TABLES.array.iter().copied().map(Score::new));
        let changed = self.with(|own| {
            (own.build, own.background) =
                (Some(Sought::new(&build.name)), Some(Sought::new(&build.background)));
            (own.method, own.scores) = (Some(Method::Points), scores.collect());
        });
        changed.with_chassis(build.chassis).with_usual_raises()
    }

    pub fn with_chassis(&self, chassis: Chassis) -> Self {
        let kits = KITS.iter().filter(|kit| kit.chassis == chassis);
        let kit = kits.min_by_key(|kit| self.build().is_none_or(|build| build.kit != kit.name));
        self.with(|own| (own.chassis, own.kit) = (Some(chassis), kit.map(|kit| Sought::new(&kit.name))))
    }

    pub fn with_species(&self, species: Species, subtype: Option<&Subtype>) -> Self {
        let subtype = subtype.or(subtypes(species).first()).map(|subtype| Sought::new(&subtype.name));
        self.with(|own| (own.species, own.subtype) = (Some(species), subtype)).with_usual_raises()
    }

    pub fn with_kit(&self, kit: &Kit) -> Self {
        self.with(|own| (own.chassis, own.kit) = (Some(kit.chassis), Some(Sought::new(&kit.name))))
    }

    pub fn with_background(&self, name: &Name) -> Self {
        self.with(|own| own.background = Some(Sought::new(name)))
    }

    fn build(&self) -> Option<&'static Build> {
        BUILDS.iter().find(|build| is(&self.0.own.build, &build.name))
    }

    /// The species' increases that the player places.
    fn increases(&self) -> &'static [i32] {
        let species = self.0.own.species.unwrap_or_default();
        let is_placed =
            |subtype: &Subtype| is(&self.0.own.subtype, &subtype.name) && !subtype.raises.is_empty();
        if subtypes(species).iter().any(is_placed) { &[] } else { &TABLES.species(species).chosen }
    }

    fn with_raises(&self, wanted: impl Iterator<Item = Attribute>) -> Self {
        let raises = wanted.unique().take(self.increases().len()).collect_vec();
        self.with(|own| own.raise = (!raises.is_empty()).then_some(CommaList(raises)))
    }

    fn with_usual_raises(&self) -> Self {
        self.with_raises(self.build().into_iter().flat_map(Build::favours))
    }

    /// Nothing, if a score is not one that points buy.
    fn points_left(&self) -> Option<i32> {
        let costs = self.0.own.scores.values().map(|score| TABLES.point_costs.get(&score.get()).copied());
        costs.sum::<Option<i32>>().map(|spent| TABLES.points - spent)
    }

    /// With its Character Points and skills left to spend.
    fn unfinished(&self) -> Draft {
        Draft::of(&self.with(|own| own.build = None).0)
    }

    pub fn at_the_start(&self) -> Place {
        self.at(Step::Name)
    }

    fn at(&self, step: Step) -> Place {
        Place::new(Section::Builder, None).planning(vec![Draft::of(&self.0)]).at(step as usize)
    }

    /// Enter makes this the choice, and goes on to the next step.
    fn choice(&self, step: Step, is_chosen: bool, line: Line) -> Line {
        let next = Step::VARIANTS.get(step as usize + 1).unwrap_or(&Step::Finish);
        Line {
            access: if is_chosen { Access::Held } else { Access::Open },
            deeds: vec![Does::Go(self.at(*next)).on_enter(if is_chosen { "keep" } else { "choose" })],
            preview: vec![self.unfinished()],
            ..line
        }
    }

    fn score_lines(&self) -> Vec<Line> {
        let left = self.points_left().unwrap_or(0);
        let bought = self.0.own.scores.iter().map(|(attribute, score)| {
            let moved =
                |by: i32| self.with(|own| own.scores.extend([(*attribute, Score::new(score.get() + by))]));
            let deed = |by: i32| match moved(by).points_left() {
                None => Does::Refuse("Points buy a score from 8 to 15.".to_owned()),
                Some(after @ ..0) => {
                    let cost = counted(left - after, "point", "points");
                    Does::Refuse(format!(
                        "That costs {cost}, with {left} left. Lower another score with - first."
                    ))
                }
                Some(_) => Does::Go(moved(by).at(Step::Scores)),
            };
            Line {
                heading: format!("Bought with {} points", TABLES.points),
                note: score.to_string(),
                deeds: vec![
                    Does::Go(self.at(Step::Kit)).on_enter("go on"),
                    deed(1).on("+", "raise"),
                    deed(-1).on("-", "lower"),
                ],
                ..attribute_line(*attribute)
            }
        });
        let (increases, raised) = (self.increases(), CommaList::items(&self.0.own.raise));
        let placed = increases.first().into_iter().cartesian_product(Attribute::VARIANTS).map(
            |(amount, attribute)| {
                let next = self.with_raises(chain([*attribute], raised.iter().copied()));
                Line {
                    name: format!("{amount:+} {}", capital(attribute)),
                    heading: format!("The species raises {}", increases.len()),
                    access: if raised.contains(attribute) { Access::Held } else { Access::Open },
                    deeds: vec![Does::Go(next.at(Step::Scores)).on_enter("raise this")],
                    preview: vec![next.unfinished()],
                    ..attribute_line(*attribute)
                }
            },
        );
        bought.chain(placed).collect()
    }

    fn last_lines(&self) -> Vec<Line> {
        let (name, role) =
            (self.0.name.clone(), self.build().map(|build| build.name.to_string()).unwrap_or_default());
        let then = Place::new(Section::Builder, name).at(1);
        let line = |name: String, about: String, draft: Draft, then: Option<Place>| Line {
            name,
            access: Access::Open,
            lead: vec![Rich::new().plain(about)],
            deeds: vec![Does::Run(vec![draft], then).on_enter("make them")],
            ..Line::default()
        };
        let rolled = self.with(|own| (own.method, own.scores) = (Some(Method::Dice), Default::default()));
        let whole = format!("Makes them, and spends their points and picks along the {role} build.");
        vec![
            Line {
                preview: vec![Draft::of(&self.0)],
                ..line(format!("Finish the {role} build"), whole, Draft::of(&self.0), None)
            },
            line(
                "Pick the rest myself".to_owned(),
                "Makes them, and opens the trees, talents and skills.".to_owned(),
                self.unfinished(),
                Some(then.clone()),
            ),
            line(
                "Roll the scores, then pick".to_owned(),
                "The same, with dice for the six scores and the credits.".to_owned(),
                rolled.unfinished(),
                Some(then),
            ),
        ]
    }
}

fn is(chosen: &Option<Sought>, name: &Name) -> bool {
    chosen.as_ref().is_some_and(|chosen| name.is(chosen))
}

pub fn attribute_line(attribute: Attribute) -> Line {
    let skills = Skill::VARIANTS.iter().filter(|skill| skill.attributes().contains(&attribute));
    let saves = Save::VARIANTS.iter().filter(|it| it.attributes().contains(&attribute));
    let uses = chain(
        saves.map(|save| save.title().to_owned()),
        skills.map(|skill| Ability::Skill(*skill).to_string()),
    );
    Line {
        name: capital(attribute),
        lead: vec![Rich::new().strong(attribute.short()).faint(" · every 2 above 10 give +1")],
        article: vec![labelled("It helps", all_of(uses))],
        ..Line::default()
    }
}

impl Ashfall {
    pub(super) fn newcomer_page(&self, place: &Place) -> Option<Page> {
        let is_the_first = self.roster.party().next().is_none();
        let planned = self.planned(place).next().map(Newcomer);
        let now = planned.or_else(|| Newcomer::new(self).filter(|_| is_the_first))?;
        let (step, own) = (*Step::VARIANTS.get(place.tab)?, &now.0.own);
        let name = now.0.name.as_ref().map(Name::to_string).unwrap_or_default();
        let (hint, lines) = match step {
            Step::Name => (
                "Type a name. Enter takes each step's choice and goes on.",
                vec![self.name_line(&now, place)],
            ),
            Step::Role => {
                let line = |build: &Build| match is(&own.build, &build.name) {
                    true => now.choice(step, true, origins::build(build)),
                    false => now.following(build).choice(step, false, origins::build(build)),
                };
                (
                    "A role fills in the later steps, and any of them can be changed.",
                    BUILDS.iter().map(line).collect(),
                )
            }
            Step::Species => ("The species gives traits, and raises scores.", species_lines(&now)),
            Step::Chassis => {
                let line = |chassis: &Chassis| match own.chassis == Some(*chassis) {
                    true => now.choice(step, true, origins::chassis(*chassis)),
                    false => now.with_chassis(*chassis).choice(step, false, origins::chassis(*chassis)),
                };
                (
                    "The chassis gives HP, saves, skills and armour.",
                    Chassis::VARIANTS.iter().map(line).collect(),
                )
            }
            Step::Background => {
                let lines = BACKGROUNDS.iter().map(|it| {
                    now.with_background(&it.name).choice(
                        step,
                        is(&own.background, &it.name),
                        origins::background(it),
                    )
                });
                ("The background trains a skill, and its traits grow with the levels.", lines.collect())
            }
            Step::Scores => {
                ("Enter keeps these. Or lower one with - and raise another with +.", now.score_lines())
            }
            Step::Kit => {
                let lines = KITS.iter().filter(|kit| Some(kit.chassis) == own.chassis).map(|kit| {
                    now.with_kit(kit).choice(step, is(&own.kit, &kit.name), origins::kit(self, kit))
                });
                ("The chassis's starting gear.", lines.collect())
            }
            Step::Finish => ("Nothing is in the campaign until this step.", now.last_lines()),
        };
        let points = now.points_left().unwrap_or(0);
        let tab =
            |step: &Step| Tab { title: step.into(), due: if *step == Step::Scores { points } else { 0 } };
        let note = if step == Step::Scores {
            format!("· {} left", counted(points, "point", "points"))
        } else {
            String::new()
        };
        Some(Page {
            tabs: Step::VARIANTS.iter().map(tab).collect(),
            hint: hint.to_owned(),
            asks: (step == Step::Name).then_some(name),
            first: lines
                .iter()
                .position(|line| line.access == Access::Held && step != Step::Scores)
                .unwrap_or(0),
            lists: vec![List { note, ..List::new(<&str>::from(step), lines) }],
            supposed: vec![self.renamed(&now, place).unwrap_or(now).unfinished()],
            is_unfinished: step != Step::Name,
            tries_each_line: true,
            ..Page::default()
        })
    }

    fn renamed(&self, now: &Newcomer, place: &Place) -> Result<Newcomer, String> {
        if place.typed.is_empty() {
            return Ok(now.clone());
        }
        let name = Name::read(&place.typed).map_err(|fault| format!("The name {fault}."))?;
        self.roster.check_free(&name).map_err(|stop| stop.to_string())?;
        Ok(Newcomer(Add { name: Some(name), ..now.0.clone() }))
    }

    fn name_line(&self, now: &Newcomer, place: &Place) -> Line {
        let (name, lead, does) = match self.renamed(now, place) {
            Ok(next) => {
                let name = next.0.name.as_ref().map(Name::to_string).unwrap_or_default();
                let about = "Seven steps follow, each with a sound choice made already. The sheet below follows them.";
                (format!("Call them {name}"), Rich::new().plain(about), Does::Go(next.at(Step::Role)))
            }
            Err(why) => ("Not that name".to_owned(), Rich::new().bad(&why), Does::Refuse(why)),
        };
        Line { name, lead: vec![lead], deeds: vec![does.on_enter("go on")], ..Line::default() }
    }
}

fn species_lines(now: &Newcomer) -> Vec<Line> {
    let all = Species::VARIANTS.iter().ordered_by(|species| !subtypes(**species).is_empty());
    let lines = all.flat_map(|&species| {
        let own = subtypes(species);
        chain(own.is_empty().then_some(None), own.iter().map(Some)).map(move |subtype| {
            let is_chosen = now.0.own.species.unwrap_or_default() == species
                && subtype.is_none_or(|subtype| is(&now.0.own.subtype, &subtype.name));
            let heading = subtype.map(|_| capital(species)).unwrap_or_default();
            let next = if is_chosen { now.clone() } else { now.with_species(species, subtype) };
            next.choice(Step::Species, is_chosen, Line { heading, ..origins::species(species, subtype) })
        })
    });
    lines.collect()
}
