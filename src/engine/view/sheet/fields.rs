//! A character's fields, read once, for a game to place on its sheet.

use super::{Deed, Drawn, Figure, Item, Tie};
use crate::engine::fight::{Cure, GiveCondition};
use crate::engine::text::capital;
use crate::engine::{Character, Game, Gauge, Listed, Reading, Sum, Tone, Who};

pub struct Fields {
    who: Who,
    figures: Vec<Figure>,
}

fn figure(tie: Tie, help: &str, sum: Option<Sum>) -> Figure {
    let figure = match &tie.value {
        Reading::Nothing => Figure::new("none", help).toned(Tone::Faint),
        Reading::Flag(false) => Figure::new(&tie.value, help).toned(Tone::Faint),
        Reading::Words(words) if words.is_empty() || words == "none" => {
            Figure::new("none", help).toned(Tone::Faint)
        }
        Reading::Words(word) if !tie.options.is_empty() => Figure::new(capital(word), help),
        value => Figure::new(value, help),
    };
    Figure { sum, tie: Some(tie), ..figure }
}

impl Fields {
    /// All but those of the other kind of character.
    pub(super) fn of<G: Game>(game: &G, one: &Character<G::Sheet>) -> Self {
        let mut figures = Vec::new();
        for field in &G::commands().fields {
            if !field.is_listed_for(one) && field.listed != Listed::Nowhere {
                continue;
            }
            let sum = field.why.as_ref().and_then(|why| why(game, one.id).ok());
            let value = match &sum {
                Some(sum) => Reading::Number(sum.total().into()),
                None => (field.get)(game, one.id).unwrap_or(Reading::Nothing),
            };
            let takes = match field.range.as_ref().and_then(|range| range(game, one.id).ok()) {
                Some(range) => format!("{} to {}", range.start(), range.end()),
                None => field.hint.clone(),
            };
            let (name, options) = (field.name, field.options.as_slice());
            let tie = Tie { name, value, is_settable: field.set.is_some(), options, takes };
            figures.push(figure(tie, field.help, sum));
        }
        Self { who: one.who(), figures }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.figures.iter().filter_map(|figure| Some(figure.tie.as_ref()?.name))
    }

    fn find(&self, name: &str) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.tie.as_ref().is_some_and(|tie| tie.name == name))
    }

    /// Blank, if they have no such field.
    pub fn figure(&self, name: &str) -> Figure {
        self.find(name).cloned().unwrap_or_default()
    }

    pub fn number(&self, name: &str) -> i32 {
        match self.find(name).and_then(|figure| figure.tie.as_ref()) {
            Some(Tie { value: Reading::Number(number), .. }) => i32::try_from(*number).unwrap_or(i32::MAX),
            _ => 0,
        }
    }

    pub fn item(&self, label: impl ToString, name: &str) -> Item {
        Item::new(label).with(self.figure(name))
    }

    pub fn items(&self, labelled: &[(&str, &str)]) -> Vec<Item> {
        labelled.iter().map(|(label, name)| self.item(label, name)).collect()
    }

    /// These, and then the conditions of a game with a turn list.
    pub fn with_conditions(&self, labelled: &[(&str, &str)]) -> Vec<Item> {
        let conditions = (self.item("Conditions", "conditions"))
            .doing(Deed::form::<GiveCondition>("x", "condition", |it| it.name = vec![self.who.clone()]))
            .doing(Deed::form::<Cure>("X", "cure", |it| it.name = vec![self.who.clone()]));
        [self.items(labelled), vec![conditions]].concat()
    }

    /// Only those that are neither none, no nor 0.
    pub fn notable(&self, labelled: &[(&str, &str)]) -> Vec<Item> {
        let mut items = self.items(labelled);
        items.retain(|item| {
            item.figures
                .iter()
                .any(|figure| !["", "none", "no", "0"].contains(&figure.text.to_string().as_str()))
        });
        items
    }

    /// "7 of 10", with a bar.
    pub fn track(&self, label: &str, now: &str, most: &str) -> Item {
        let gauge = Gauge { now: self.number(now), most: self.number(most) };
        let most = self.figure(most).after("of").named(format!("{label} at most"));
        self.item(label, now).with(most).drawn(Drawn::Bar(gauge))
    }

    pub fn pips(&self, label: &str, name: &str, most: i32, tone: Tone) -> Item {
        self.item(label, name).drawn(Drawn::Pips(Gauge { now: self.number(name), most }, tone))
    }
}
