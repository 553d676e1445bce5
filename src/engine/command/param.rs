//! One slot of a command, with what its form offers.

use std::fmt::Display;
use std::sync::Arc;

use super::{Arguments, Asked, Draft, Holds, Meant, Named, Reader, Role, Slot, Style, Usage};
use crate::engine::state::roster::People;
use crate::engine::{Character, Common, Game, Kept, Rich, Tone, Who};

/// One entry of a form's list.
#[derive(Clone, Debug, PartialEq)]
pub struct Pick {
    pub value: String,
    /// Shown beside it: a cost, figures, a few words.
    pub note: Rich,
}

impl Pick {
    pub fn new(value: impl Display, note: impl Display) -> Self {
        Self::toned(value, Tone::Faint, note)
    }

    pub fn toned(value: impl Display, tone: Tone, note: impl Display) -> Self {
        Self { value: value.to_string(), note: Rich::new().toned(tone, note) }
    }
}

/// What a form holds so far, on which its lists may depend.
pub struct SoFar<'a> {
    pub common: &'a Common,
    pub(super) draft: &'a Draft,
    pub(super) usage: &'a Usage,
    pub(super) people: &'a dyn People,
}

impl SoFar<'_> {
    /// Its values, if it is this command's form.
    pub fn of<C: Named>(&self) -> <C as Arguments>::Partial {
        let mut reader = Reader::new(self.draft, &self.usage.slots, self.people);
        if self.draft.is::<C>() { C::read_partial(&mut reader) } else { Default::default() }
    }

    /// Who is named as acting, with `by=`.
    pub fn actor(&self) -> Option<Who> {
        self.first(Role::Actor)
    }

    /// Whom the command is about: the first character named who is neither actor nor involved.
    pub fn named(&self) -> Option<Who> {
        self.first(Role::Plain)
    }

    fn first(&self, role: Role) -> Option<Who> {
        let at = self.usage.slots.iter().position(|slot| slot.holds == Holds::Person && slot.role == role)?;
        self.people.called(self.draft.all(at).next()?.as_str()).ok()
    }
}

type Picks<G> = Arc<dyn Fn(&G, &SoFar<'_>) -> Vec<Pick> + Send + Sync>;

pub struct Param<G> {
    pub(in crate::engine) slot: Slot,
    pub(super) needed: bool,
    pub(super) picks: Option<Picks<G>>,
    pub(super) start: Option<fn(&G) -> Option<String>>,
}

impl<G> Clone for Param<G> {
    fn clone(&self) -> Self {
        Self { slot: self.slot.clone(), picks: self.picks.clone(), ..*self }
    }
}

fn styled<G>(style: Style, help: &'static str) -> Param<G> {
    Param { slot: Slot::new(style, help), needed: false, picks: None, start: None }
}

pub fn word<G>(help: &'static str) -> Param<G> {
    styled(Style::Word, help)
}

pub fn words<G>(help: &'static str) -> Param<G> {
    styled(Style::Words, help)
}

pub fn option<G>(help: &'static str) -> Param<G> {
    styled(Style::Option, help)
}

pub fn flag<G>(help: &'static str) -> Param<G> {
    styled(Style::Flag, help)
}

pub fn after<G>(keyword: &'static str, help: &'static str) -> Param<G> {
    styled(Style::After(keyword), help)
}

pub fn text<G>(help: &'static str) -> Param<G> {
    styled(Style::Text, help)
}

pub fn dice<G>(help: &'static str) -> Param<G> {
    styled(Style::Dice, help)
}

impl<G> Param<G> {
    /// Gives it another key than its field's name.
    pub fn called(mut self, key: &str) -> Self {
        key.clone_into(&mut self.slot.key);
        self
    }

    /// For a list that may be empty.
    pub fn optional(mut self) -> Self {
        self.slot.required = false;
        self
    }

    /// For an `Option` of a shared command that only some games can do without.
    pub fn needed_unless(self, may_be_left_out: bool) -> Self {
        Self { needed: !may_be_left_out, ..self }
    }

    /// Offers a list, which may depend on the values given so far.
    pub fn picks(mut self, picks: impl Fn(&G, &SoFar<'_>) -> Vec<Pick> + Send + Sync + 'static) -> Self {
        self.slot.listed = true;
        self.picks = Some(Arc::new(picks));
        self
    }

    /// For a keyed slot that this game seldom needs.
    pub fn shown_last_if(mut self, shown_last: bool) -> Self {
        self.slot.shown_last = shown_last;
        self
    }

    /// Allows what is not on the list.
    pub fn open(mut self) -> Self {
        self.slot.open = true;
        self
    }

    /// The form starts with the selected or marked characters, if they are on the list.
    pub fn selected(mut self) -> Self {
        self.slot.selected = true;
        self
    }

    /// What the form starts with, or highlights on its list.
    pub fn meant(mut self, meant: Meant) -> Self {
        self.slot.meant = meant;
        self
    }

    /// Where a long form puts it, for a hero and for a foe.
    pub fn asked(mut self, of_a_hero: Asked, of_a_foe: Asked) -> Self {
        self.slot.asked = [of_a_hero, of_a_foe];
        self
    }

    /// A long form does not put it behind "More".
    pub fn first(self) -> Self {
        self.asked(Asked::First, Asked::First)
    }

    /// A foe's form leaves it out.
    pub fn of_heroes(self, asked: Asked) -> Self {
        self.asked(asked, Asked::Never)
    }

    /// A hero's form leaves it out.
    pub fn of_foes(self, asked: Asked) -> Self {
        self.asked(Asked::Never, asked)
    }

    /// The form starts with this value.
    pub fn start(self, start: fn(&G) -> Option<String>) -> Self {
        Self { start: Some(start), ..self }
    }

    /// It names who acts.
    pub fn actor(mut self) -> Self {
        self.slot.role = Role::Actor;
        self
    }

    /// It names a target, a rival or a helper, whom all that the command does concerns.
    pub fn involved(mut self) -> Self {
        self.slot.role = Role::Involved;
        self
    }

    /// For a [`crate::engine::Sought`] that may be a character, so that a scene follows their renaming.
    pub fn names_someone_if(mut self, test: fn(&Draft) -> bool) -> Self {
        self.slot.names_someone = test;
        self
    }

    /// It names a scene, a page or the like, whose removal a prepared line must not miss.
    pub fn title_of(mut self, kept: Kept) -> Self {
        self.slot.role = Role::Title(kept);
        self
    }

    /// It names someone whom the command brings into the campaign.
    pub fn newcomer(mut self) -> Self {
        self.slot.role = Role::Newcomer;
        self
    }
}

impl<G: Game> Param<G> {
    /// Offers the characters who pass a test.
    pub fn among(self, test: fn(&G, &Character<G::Sheet>) -> bool) -> Self {
        self.picks(move |game, _| {
            let listed = game.roster().iter().filter(|character| test(game, character));
            listed.map(|character| Pick::new(&character.name, "")).collect()
        })
    }

    /// Offers everyone, and starts with the selected character.
    pub fn someone(self) -> Self {
        self.among(|_, _| true).selected()
    }

    /// Offers everyone, and starts with one of the party.
    pub fn a_hero(self) -> Self {
        self.someone().meant(Meant::Hero)
    }
}
