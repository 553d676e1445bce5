//! Abilities, talents and spells as lines: their price, what locks them, and the choices that they ask for.

use itertools::{Itertools, chain};

use super::{effect_lines, kind_and_chapter, labelled, origins, running};
use crate::engine::book::{Access, Does, Line, List, Page, Place, Section, Tab};
use crate::engine::text::{capital, counted, sentence};
use crate::engine::{Draft, Name, Ordered, Rich, Sought};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::character::{SPELLS, Slot, TRAINING, TREES, Talent, Tree};
use crate::games::ashfall::book::effect::{Effect, Running, described_among};
use crate::games::ashfall::building::{Entry, Offer, Standing};
use crate::games::ashfall::commands::{Forget, Take};
use crate::games::ashfall::sheet::{Person, Sheet};

impl Entry {
    fn chapter(self) -> &'static str {
        match self {
            Self::Ability(..) | Self::Milestone(..) => "Skill Trees",
            Self::Training(_) => "Character Points",
            Self::Talent(talent) if talent.kind == Slot::Doctrine => "Progression",
            Self::Talent(talent) if talent.kind == Slot::Path => "Mastery Paths",
            Self::Mastery(..) => "Mastery Paths",
            Self::Talent(_) => "Talents",
            Self::Spell(_) => "Magic",
        }
    }

    fn running(self) -> Running {
        match self {
            Self::Ability(_, ability) if !ability.cantrips.is_empty() => Running::Wholly,
            _ => Running::of(self.effects()),
        }
    }

    /// What it stands under in its list.
    fn heading(self) -> String {
        match self {
            Self::Ability(_, ability) => capital(ability.tier.title()),
            Self::Milestone(..) => "Milestones".to_owned(),
            Self::Mastery(path, _) => path.name.to_string(),
            _ => String::new(),
        }
    }

    /// With the reader's figures. A spell keeps its formulas, which show what a higher slot adds.
    fn article(self, effects: &[Effect], reader: Option<&Person>) -> Vec<Rich> {
        let Some(person) = reader.filter(|_| !matches!(self, Self::Spell(_))) else {
            return effect_lines(effects, &|some| described_among(self.effects(), some));
        };
        let feature = self.feature(Vec::new());
        effect_lines(effects, &|effects| person.in_own_figures(self.name(), &feature, effects))
    }

    /// Its price and prerequisites for nobody in particular.
    fn terms(self) -> Vec<Rich> {
        let Offer { price, standing, .. } = Sheet::default().offer(self);
        let needs = match standing {
            Standing::Locked(why) => Some(labelled(
                "At first, it",
                why.replace(" and needs ", " and ").replace(" or needs ", " or ").replace(", needs ", ", "),
            )),
            _ => None,
        };
        chain((price.total() > 0).then(|| labelled("Price", format!("{} CP", price.total()))), needs)
            .collect()
    }
}

fn taking(person: &Person, entry: Entry, choice: Vec<Sought>) -> Take {
    Take { name: person.who(), title: Sought::new(entry.name()), choice }
}

/// The builder stays open for the next pick, and the compendium gives way to the log.
fn afterwards(place: &Place) -> Option<Place> {
    (place.section == Section::Builder).then(|| place.planning(Vec::new()))
}

impl Ashfall {
    /// A list for each tree, and one for training.
    pub(super) fn tree_lists(&self, place: &Place) -> Vec<List> {
        let list = |tree: &'static Tree| {
            let tier = |entry: &Entry| match entry {
                Entry::Ability(_, ability) => (false, Some(ability.tier)),
                _ => (true, None),
            };
            let spent = self.reader(place).map_or(0, |person| person.sheet.invested(&tree.name));
            let lines = Entry::in_tree(tree).ordered_by(tier).map(|entry| self.entry_line(place, entry));
            List {
                note: if spent > 0 { format!("{spent} CP") } else { String::new() },
                ..List::new(&tree.name, lines)
            }
        };
        let training = TRAINING.iter().map(|training| self.entry_line(place, Entry::Training(training)));
        TREES.iter().map(list).chain([List::new("Training", training)]).collect()
    }

    pub(super) fn talent_lists(&self, place: &Place) -> Vec<List> {
        let mut lists = self.lists_by_place(place, Entry::talents());
        let masteries = Entry::masteries().map(|entry| self.entry_line(place, entry));
        lists.extend((!lists.is_empty()).then(|| List::new("Path features", masteries)));
        lists
    }

    pub(super) fn spell_lists(&self, place: &Place) -> Vec<List> {
        self.lists_by_place(place, SPELLS.iter().ordered_by(|spell| spell.level).map(Entry::Spell))
    }

    fn lists_by_place(&self, place: &Place, entries: impl Iterator<Item = Entry>) -> Vec<List> {
        let entries = entries.map(|entry| (entry.place(), entry)).collect_vec();
        let list = |kind: &String| {
            let own = entries.iter().filter(|(own, _)| own == kind);
            let title = format!("{}s", capital(kind));
            List::new(title, own.map(|(_, entry)| self.entry_line(place, *entry)))
        };
        entries.iter().map(|(kind, _)| kind).unique().map(list).collect()
    }

    fn entry_line(&self, place: &Place, entry: Entry) -> Line {
        let mut line = Line {
            name: entry.name().to_string(),
            heading: entry.heading(),
            lead: vec![kind_and_chapter(entry.place(), entry.chapter()), running(entry.running())],
            article: entry.article(entry.effects(), self.reader(place)),
            ..Line::default()
        };
        if let Entry::Talent(path @ Talent { kind: Slot::Path, .. }) = entry {
            line.lead.truncate(1);
            line.article.extend(origins::traits(path.grants.iter()));
        }
        line.lead.extend(entry.judged().map(|what| labelled("The GM judges", what)));
        match self.reader(place) {
            Some(person) => self.offer_to(person, entry, place, &mut line),
            None => line.lead.extend(entry.terms()),
        }
        if place.section == Section::Compendium {
            line.note = match entry {
                Entry::Ability(_, ability) => ability.tier.title(),
                Entry::Milestone(..) => "milestone".to_owned(),
                _ => entry.place(),
            };
        }
        line
    }

    fn offer_to(&self, person: &Person, entry: Entry, place: &Place, line: &mut Line) {
        let Offer { price, standing, .. } = person.sheet.offer(entry);
        let cost = if price.total() > 0 { format!("{} CP", price.total()) } else { "free".to_owned() };
        let working = if price.terms() > 1 { format!(" ({price})") } else { String::new() };
        let priced = format!("{}{working}", capital(&cost));
        let (access, note, said) = match &standing {
            Standing::Open => (Access::Open, cost, Rich::new().good(priced)),
            Standing::Short(by) => {
                (Access::Dear, cost, Rich::new().warn(format!("{priced}: {} is {by} short", person.name)))
            }
            Standing::Locked(why) => {
                let note = match entry {
                    Entry::Milestone(_, milestone) => format!("at {} CP", milestone.at),
                    _ if price.total() > 0 => cost,
                    _ => String::new(),
                };
                let price = if price.total() > 0 { format!("{priced}. ") } else { String::new() };
                (Access::Locked, note, Rich::new().plain(price).bad(sentence(format!("Locked: it {why}"))))
            }
            Standing::Held => {
                let picks =
                    person.sheet.features.get(entry.name()).map(|held| held.picks().iter().join(", "));
                let has = chain([format!("{} has it", person.name)], picks.filter(|picks| !picks.is_empty()));
                (Access::Held, "held".to_owned(), Rich::new().accent({ has }.join(": ")))
            }
        };
        (line.access, line.note) = (access, note);
        line.lead.push(said);

        let (take, then) = (taking(person, entry, Vec::new()), afterwards(place));
        let asks =
            entry.effects().iter().any(|effect| matches!(effect, Effect::Choose(..) | Effect::Pick(..)));
        let choose = || Does::Go(place.planning(vec![Draft::of(&take)]));
        line.deeds.push(match standing {
            Standing::Held if asks => choose().on_enter("choose again"),
            Standing::Held => {
                Does::Refuse(format!("{} has {} already.", person.name, entry.name())).on_enter("")
            }
            Standing::Locked(why) if entry.is_earned() => {
                Does::Refuse(format!("{} {why}.", entry.name())).on_enter("")
            }
            _ if asks => choose().on_enter("take"),
            _ => Does::run(&take, then.as_ref()).on_enter("take"),
        });
        if access != Access::Held {
            line.preview.extend((!asks).then(|| Draft::of(&take).forced_if(true)));
        } else if !entry.is_earned() {
            let forget = Forget { name: person.who(), power: Sought::new(entry.name()) };
            line.deeds.push(Does::run(&forget, then.as_ref()).on("-", "give back"));
        }
    }

    /// The first question that `take` has not answered in full.
    pub(super) fn choices_page(&self, place: &Place, take: &Take) -> Option<Page> {
        let (person, entry) = (self.roster.get(take.name.id).ok()?, Entry::find(&take.title).ok()?);
        let questions = self.questions(&person.sheet, entry);
        let is_in = |choice: &[Sought], option: &Name| choice.iter().any(|pick| option.is(pick));
        let unanswered = |choice: &[Sought]| {
            questions.iter().find_map(|question| {
                let made = question.options.iter().filter(|option| is_in(choice, option)).count();
                Some((question, question.count.min(question.options.len()).saturating_sub(made)))
                    .filter(|(_, left)| *left > 0)
            })
        };
        let (question, left) = unanswered(&take.choice)?;
        let access = match person.sheet.offer(entry).standing {
            Standing::Locked(_) => Access::Locked,
            Standing::Short(_) => Access::Dear,
            Standing::Open | Standing::Held => Access::Open,
        };
        let line = |option: &Name| {
            let is_picked = is_in(&take.choice, option);
            let others = take.choice.iter().filter(|pick| !option.is(pick)).cloned();
            let next =
                taking(person, entry, others.chain((!is_picked).then(|| Sought::new(option))).collect());
            let is_whole = unanswered(&next.choice).is_none();
            let own = entry.effects().iter().find_map(|effect| match effect {
                Effect::Choose(_, options) => options.get(option),
                _ => None,
            });
            let effects = own.map_or(entry.effects(), Vec::as_slice);
            let deed = match is_whole {
                true => Does::run(&next, afterwards(place).as_ref()).on_enter("take"),
                false => Does::Go(place.planning(vec![Draft::of(&next)])).on_enter("pick or unpick"),
            };
            Line {
                name: option.to_string(),
                access: if is_picked { Access::Held } else { access },
                lead: vec![running(Running::of(effects))],
                article: entry.article(effects, Some(person)),
                deeds: vec![deed],
                preview: Vec::from_iter(is_whole.then(|| Draft::of(&next).forced_if(true))),
                ..Line::default()
            }
        };
        Some(Page {
            tabs: vec![Tab::plain("Choices")],
            hint: format!("{} asks for {}.", entry.name(), counted(left, "more choice", "more choices")),
            lists: vec![List::new(entry.name(), question.options.iter().map(line))],
            back: Some(place.planning(Vec::new())),
            ..Page::default()
        })
    }
}
