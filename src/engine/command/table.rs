//! A game's commands and fields: the one list behind parsing, forms, help and the manual.

use std::collections::HashMap;
use std::sync::OnceLock;

use foldhash::fast::FixedState;

use super::parsing::begun;
use super::{Draft, Named, Reader, Runs, Usage, Verb, which};
use crate::dice::Seed;
use crate::engine::bots::ForecastDice;
use crate::engine::tables::Table;
use crate::engine::verbs::campaign::Force;
use crate::engine::verbs::gear::Gear;
use crate::engine::wrap_up::WrapUpRules;
use crate::engine::{
    Attempts, Common, Done, Field, Game, Play, ReadyMades, Setting, Stop, Titled, offers, refuse, solo, tell,
    verbs,
};

/// The longest line that is read, in bytes.
pub const LONGEST_LINE: usize = 20_000;

pub fn check_length(line: &str) -> Done {
    if line.len() > LONGEST_LINE {
        refuse!("A line holds at most {LONGEST_LINE} bytes.");
    }
    Ok(())
}

pub struct Commands<G: Game> {
    /// In the order that the footer and the menu show them.
    verbs: Vec<Verb<G>>,
    /// Where each is in that list. It is made at the first search.
    places: OnceLock<HashMap<&'static str, usize, FixedState>>,
    pub fields: Vec<Field<G>>,
    pub settings: Vec<Setting<G>>,
    /// The switches of `rule NAME VALUE`.
    pub house_rules: Vec<Setting<G>>,
    pub gear: Option<Gear<G>>,
    pub wrap_up: Option<WrapUpRules<G>>,
    pub ready_made: ReadyMades,
    pub(in crate::engine) tables: OnceLock<Titled<Table>>,
}

/// A command that has been read, and can be run any number of times.
pub struct Ready<G: Game> {
    verb: &'static Verb<G>,
    command: Box<dyn Runs<G>>,
    forced: bool,
}

impl<G: Game> Ready<G> {
    pub fn usage(&self) -> &'static Usage {
        &self.verb.usage
    }

    /// It holds identities where the line had names.
    pub fn draft(&self) -> Draft {
        self.command.draft().forced_if(self.forced)
    }

    pub fn run(&self, game: &mut G, play: &mut Play<'_>) -> Done {
        if self.forced {
            play.force();
        }
        solo::note_help(self.verb.usage.is_the_gms, play.common);
        let rules = |game: &mut G, play: &mut Play<'_>| self.verb.run(game, &*self.command, play);
        match self.verb.in_steps {
            true => rules(game, play)?,
            false => offers::open_to_offers(game, &|| self.draft(), play, &rules)?,
        }
        if self.forced && !play.has_overruled() {
            tell!(play, None, Bookkeeping(Override), Warn, "GM ruling");
        }
        Ok(())
    }
}

impl<G: Game> Commands<G> {
    /// The game's own commands and fields, followed by those of every game.
    pub fn new(mut verbs: Vec<Verb<G>>, mut fields: Vec<Field<G>>, settings: Vec<Setting<G>>) -> Self {
        verbs.extend(verbs::all());
        fields.extend(verbs::character_fields());
        let (places, house_rules, gear, wrap_up, ready_made, tables) = Default::default();
        Self { verbs, places, fields, settings, house_rules, gear, wrap_up, ready_made, tables }
    }

    pub fn with_house_rules(self, house_rules: Vec<Setting<G>>) -> Self {
        Self { house_rules, ..self }
    }

    /// Adds commands ahead of the one of this name.
    pub(in crate::engine) fn insert(&mut self, ahead_of: &str, verbs: Vec<Verb<G>>) {
        let at = self.usages().position(|usage| usage.name == ahead_of).unwrap_or(0);
        self.verbs.splice(at..at, verbs);
        self.places.take();
    }

    pub fn usages(&self) -> impl Iterator<Item = &Usage> + Clone {
        self.verbs.iter().map(|verb| &verb.usage)
    }

    pub fn named(&self, name: &str) -> Option<&Verb<G>> {
        let places =
            || self.verbs.iter().enumerate().rev().map(|(place, verb)| (verb.usage.name, place)).collect();
        self.verbs.get(*self.places.get_or_init(places).get(name)?)
    }

    pub fn verb(&self, name: &str) -> Done<&Verb<G>> {
        self.named(name).ok_or_else(|| Stop::Nonsense(format!("This game has no `{name}`.")))
    }

    /// The command that a line begins with, and the rest of the line.
    fn which<'l>(&self, line: &'l str) -> Done<(&Usage, &'l str)> {
        let found = begun(line, &|name| self.named(name).map(|verb| &verb.usage));
        found.map_or_else(|| which(line, self.usages()), Ok)
    }

    pub fn parse(&self, line: &str) -> Done<Draft> {
        check_length(line)?;
        let (usage, rest) = self.which(line)?;
        usage.parse(rest)
    }

    /// The same, with `force LINE` read as the line that it forces.
    pub fn parse_whole(&self, line: &str) -> Done<Draft> {
        self.unwrapped(self.parse(line)?)
    }

    /// A line that is kept for later, in a scene or a pack.
    pub fn parse_prepared(&self, line: &str) -> Done<Draft> {
        let (usage, rest) = self.which(line)?;
        if usage.for_the_campaign {
            refuse!("`{}` cannot be prepared: only what changes the game can.", usage.name);
        }
        usage.parse(rest)
    }

    /// A prepared line that is known to be one command.
    pub(in crate::engine) fn parse_as<C: Named>(&self, line: &str, game: &G) -> Done<C> {
        self.read_as(&self.parse_prepared(line)?, game)
    }

    /// A draft that is known to be one command.
    pub fn read_as<C: Named>(&self, draft: &Draft, game: &G) -> Done<C> {
        C::read(&mut Reader::new(draft, &self.verb(C::NAME)?.usage.slots, game.roster()))
    }

    /// The line that [`Self::parse`] reads back as this.
    pub fn line(&self, draft: &Draft) -> String {
        self.verb(draft.verb).map(|verb| verb.usage.line(draft)).unwrap_or_default()
    }

    /// What `force LINE` stands for. Anything else stands for itself.
    pub fn unwrapped(&self, draft: Draft) -> Done<Draft> {
        let line = draft.all(0).next().filter(|_| draft.is::<Force>() && !draft.forced);
        let Some(line) = line else { return Ok(draft) };
        Ok(self.parse(line.as_str())?.forced_if(true))
    }

    pub fn read(&'static self, draft: &Draft, game: &G, common: &Common) -> Done<Ready<G>> {
        let verb = self.verb(draft.verb)?;
        if draft.forced && verb.usage.for_the_campaign {
            refuse!("No rule of the game stands in the way of that, so it cannot be forced.");
        }
        // That a command is not open at all says more than what is wrong with its values.
        let command = verb.read(draft, game).map_err(|stop| match verb.is_open(game, common) {
            Err(closed @ Stop::Nonsense(_)) => closed,
            _ => stop,
        })?;
        Ok(Ready { verb, command, forced: draft.forced })
    }
}

/// Giving a game commands from within its own rules, its view and its bot. None of these settles.
pub trait Obeys: Game {
    fn obey(&mut self, command: &dyn Runs<Self>, play: &mut Play<'_>) -> Done {
        let verb = Self::commands().verb(command.name())?;
        play.nested(|play| verb.run(self, command, play))?;
        #[cfg(test)]
        play.obeyed.replace(command.draft());
        Ok(())
    }

    /// As if it had been typed, so that its rules may stop to ask a question.
    fn obey_openly(&mut self, command: &dyn Runs<Self>, play: &mut Play<'_>) -> Done {
        let verb = Self::commands().verb(command.name())?;
        offers::open_to_offers(self, &|| command.draft(), play, &|game, play| verb.run(game, command, play))
    }

    /// Says whether the rules allowed it. They may refuse half way, so it is given to a copy.
    fn attempt(&mut self, command: &dyn Runs<Self>, play: &mut Play<'_>) -> bool {
        if play.attempts == Attempts::OnACopy {
            let mut after = self.clone();
            return after.obey(command, play).map(|()| *self = after).is_ok();
        }
        self.obey(command, play).map_err(|_| play.attempts = Attempts::Spoilt).is_ok()
    }

    /// Whether the rules would allow it now, by dice that are not the campaign's.
    fn allows(&self, command: &dyn Runs<Self>) -> bool {
        self.allows_with(Common::default(), command)
    }

    /// The same, for a rule that may look outside the game's own state, as in a solo run.
    fn allows_with(&self, mut common: Common, command: &dyn Runs<Self>) -> bool {
        let (mut after, mut dice) = (self.clone(), ForecastDice::new(Seed(0), 0));
        let play = &mut Play::new(&mut common, &mut dice);
        after.obey(command, play).and_then(|()| after.settle(play)).is_ok()
    }

    /// Runs a line that a scene, a pack or a ready-made character keeps as text.
    fn obey_line(&mut self, line: &str, play: &mut Play<'_>) -> Done {
        let draft = Self::commands().parse_prepared(line)?;
        if draft.faces.is_some() {
            refuse!("A prepared line cannot give faces with @.");
        }
        play.count_prepared_line()?;
        let ready = Self::commands().read(&draft, self, play.common)?;
        self.obey(&*ready.command, play)
    }
}

impl<G: Game> Obeys for G {}
