//! Declaring a command: its shape, its rules, and what its form offers.

use std::fmt::Display;

use super::{Args, Group, Prominence, Slot, Style, Usage};
use crate::engine::{Character, Common, Done, Game, Play, Rich, Stop, Tone, Value};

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

type Picks<G> = Box<dyn Fn(&G, &Common, &Args) -> Vec<Pick> + Send + Sync>;
type Start<G> = fn(&G) -> Option<String>;
pub type Rules<G> = fn(&mut G, &Args, &mut Play<'_>) -> Done;

pub struct Param<G> {
    pub slot: Slot,
    picks: Option<Picks<G>>,
    start: Option<Start<G>>,
}

impl<G> Param<G> {
    fn new(key: &'static str, help: &'static str, style: Style, required: bool) -> Self {
        let (options, hint) = Default::default();
        let slot =
            Slot { key, help, style, required, options, hint, listed: false, open: false, selected: false };
        Self { slot, picks: None, start: None }
    }

    pub fn word(key: &'static str, help: &'static str) -> Self {
        Self::new(key, help, Style::Word, true)
    }

    pub fn words(key: &'static str, help: &'static str) -> Self {
        Self::new(key, help, Style::Words, true)
    }

    pub fn option(key: &'static str, help: &'static str) -> Self {
        Self::new(key, help, Style::Option, false)
    }

    pub fn flag(key: &'static str, help: &'static str) -> Self {
        Self::new(key, help, Style::Flag, false)
    }

    pub fn after(keyword: &'static str, key: &'static str, help: &'static str) -> Self {
        Self::new(key, help, Style::After(keyword), true)
    }

    pub fn text(key: &'static str, help: &'static str) -> Self {
        Self::new(key, help, Style::Text, true)
    }

    pub fn dice(key: &'static str, help: &'static str) -> Self {
        Self::new(key, help, Style::Dice, true)
    }

    pub fn optional(mut self) -> Self {
        self.slot.required = false;
        self
    }

    /// Tells the form and the manual the options or the range of this type.
    pub fn of<T: Value>(mut self) -> Self {
        (self.slot.options, self.slot.hint) = (T::options(), T::hint());
        self
    }

    /// Offers a list, which may depend on the values given so far.
    pub fn picks(self, picks: impl Fn(&G, &Args) -> Vec<Pick> + Send + Sync + 'static) -> Self {
        self.common_picks(move |game, _, args| picks(game, args))
    }

    /// Offers a list of what is kept outside the game's own state.
    pub fn common_picks(
        mut self,
        picks: impl Fn(&G, &Common, &Args) -> Vec<Pick> + Send + Sync + 'static,
    ) -> Self {
        self.slot.listed = true;
        self.picks = Some(Box::new(picks));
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

    /// The form starts with this value.
    pub fn start(mut self, start: Start<G>) -> Self {
        self.start = Some(start);
        self
    }

    /// The shape alone, for a command whose rules are not the game's.
    pub fn usage(name: &'static str, summary: &'static str, group: Group, params: Vec<Self>) -> Usage {
        let slots = params.into_iter().map(|param| param.slot).collect();
        Usage {
            name,
            summary,
            group,
            slots,
            key: None,
            at_once: false,
            has_odds: false,
            defines: false,
            prominence: Prominence::Usual,
        }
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
}

pub struct Verb<G> {
    pub usage: Usage,
    params: Vec<Param<G>>,
    rules: Rules<G>,
    when: fn(&G) -> Done,
    needs: fn(&G, &Common) -> Done,
}

impl<G> Verb<G> {
    pub fn new(name: &'static str, summary: &'static str, rules: Rules<G>) -> Self {
        let usage = Param::<G>::usage(name, summary, Group::Play, Vec::new());
        Self { usage, params: Vec::new(), rules, when: |_| Ok(()), needs: |_, _| Ok(()) }
    }

    pub fn group(mut self, group: Group) -> Self {
        self.usage.group = group;
        self
    }

    pub fn param(mut self, param: Param<G>) -> Self {
        self.push(param);
        self
    }

    pub fn params(self, params: impl IntoIterator<Item = Param<G>>) -> Self {
        params.into_iter().fold(self, Self::param)
    }

    pub fn push(&mut self, param: Param<G>) {
        self.usage.slots.push(param.slot.clone());
        self.params.push(param);
    }

    /// Commands may share a key if they are never open at the same time.
    pub fn key(mut self, key: char) -> Self {
        self.usage.key = Some(key);
        self
    }

    /// The footer shows its key among the first.
    pub fn common(mut self) -> Self {
        self.usage.prominence = Prominence::Early;
        self
    }

    /// The footer shows its key only if room is left.
    pub fn seldom(mut self) -> Self {
        self.usage.prominence = Prominence::Late;
        self
    }

    /// The key runs it without showing the form.
    pub fn at_once(mut self) -> Self {
        self.usage.at_once = true;
        self
    }

    /// Shows its odds first. The rules report them with [`Play::chance`] and [`Play::measure`].
    pub fn with_odds(mut self) -> Self {
        self.usage.has_odds = true;
        self
    }

    /// It defines gear, a spell or a house rule, and so goes into a saved scenario.
    pub fn defines(mut self) -> Self {
        self.usage.defines = true;
        self
    }

    /// When it can be used at all. Otherwise the footer leaves it out, and its key says why.
    pub fn when(mut self, when: fn(&G) -> Done) -> Self {
        self.when = when;
        if self.usage.prominence == Prominence::Usual {
            self.usage.prominence = Prominence::Early;
        }
        self
    }

    /// The same, for what is kept outside the game's own state.
    pub fn needs(mut self, needs: fn(&G, &Common) -> Done) -> Self {
        self.needs = needs;
        self
    }

    pub fn is_open(&self, game: &G, common: &Common) -> Done {
        (self.needs)(game, common).and((self.when)(game))
    }

    fn find_param(&self, key: &str) -> Option<&Param<G>> {
        self.params.iter().find(|param| param.slot.key == key)
    }

    pub fn picks(&self, game: &G, common: &Common, key: &str, so_far: &Args) -> Vec<Pick> {
        let picks = self.find_param(key).and_then(|param| param.picks.as_ref());
        picks.map(|picks| picks(game, common, so_far)).unwrap_or_default()
    }

    pub fn start(&self, game: &G, key: &str) -> Option<String> {
        self.find_param(key)?.start?(game)
    }

    pub fn run(&self, game: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
        match self.is_open(game, play.common) {
            Err(Stop::Rule(why)) => play.breach(why)?,
            open => open?,
        }
        if self.usage.defines {
            std::sync::Arc::make_mut(&mut play.common.prepared).definitions.push(self.usage.line(args));
        }
        (self.rules)(game, args, play)
    }
}
