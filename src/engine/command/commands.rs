//! A game's command table and fields: the one list behind parsing, forms, help and the manual.

use crate::dice::Seed;
use crate::engine::ReadyMades;
use crate::engine::command::{self, Param, Verb};
use crate::engine::{
    Args, Character, Common, Done, Field, Game, LiveDice, Play, Setting, Stop, Supply, verbs,
};

/// Gives the count of a named item that a character holds, or refuses an unknown item.
pub type Holds<G> = fn(&G, &Character<<G as Game>::Sheet>, &str) -> Done<i32>;

pub struct Commands<G: Game> {
    /// In the order that the footer and the menu show them.
    pub verbs: Vec<Verb<G>>,
    pub fields: Vec<Field<G>>,
    pub settings: Vec<Setting<G>>,
    /// The switches of `rule NAME VALUE`.
    pub house_rules: Vec<Setting<G>>,
    pub holds: Option<Holds<G>>,
    pub ready_made: ReadyMades,
}

impl<G: Game> Commands<G> {
    /// The game's own commands and fields, followed by those of every game.
    pub fn new(mut verbs: Vec<Verb<G>>, mut fields: Vec<Field<G>>, settings: Vec<Setting<G>>) -> Self {
        verbs.extend(verbs::all().chain([crate::engine::content::ready_made::hero_verb()]));
        fields.extend(verbs::character_fields());
        Self {
            verbs,
            fields,
            settings,
            house_rules: Vec::new(),
            holds: None,
            ready_made: ReadyMades::default(),
        }
    }

    pub fn with_house_rules(self, house_rules: Vec<Setting<G>>) -> Self {
        Self { house_rules, ..self }
    }

    /// Gives a shared command more options, for the game's hooks to read.
    pub fn with_params(mut self, verb: &str, params: impl IntoIterator<Item = Param<G>>) -> Self {
        if let Some(verb) = self.verbs.iter_mut().find(|listed| listed.usage.name == verb) {
            params.into_iter().for_each(|param| verb.push(param));
        }
        self
    }

    pub fn read(&self, line: &str) -> Done<(&Verb<G>, Args)> {
        let (index, rest) = command::which(line, self.verbs.iter().map(|verb| &verb.usage))?;
        let verb = self.verbs.get(index).ok_or_else(|| Stop::Nonsense("No such command.".to_owned()))?;
        Ok((verb, verb.usage.parse(rest)?))
    }

    /// A line in its one proper spelling.
    pub fn written(&self, line: &str) -> Done<String> {
        self.read(line).map(|(verb, args)| verb.usage.line(&args))
    }

    /// The state that a line would leave, by dice that are not the campaign's.
    pub fn after(&self, game: &G, line: &str, seed: Seed) -> Done<G> {
        let (mut game, mut common, mut dice) =
            (game.clone(), Common::default(), LiveDice::new(seed, Supply::Program));
        let mut play = Play::new(&mut common, &mut dice);
        self.run(&mut game, line, &mut play)?;
        game.settle(&mut play)?;
        Ok(game)
    }

    pub fn allows(&self, game: &G, line: &str) -> bool {
        self.after(game, line, Seed(0)).is_ok()
    }

    /// Runs a line from within another command, without settling.
    pub fn run(&self, game: &mut G, line: &str, play: &mut Play<'_>) -> Done {
        let (verb, args) = self.read(line)?;
        if args.faces.is_some() {
            return Err(Stop::Nonsense("A prepared line cannot give faces with @.".to_owned()));
        }
        play.nested(|play| verb.run(game, &args, play))
    }
}
