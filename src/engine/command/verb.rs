//! One row of the command table: a command's shape, when it is open, and how it is run.

use super::{Arguments, Draft, Given, Group, Param, Params, Pick, Prominence, Reader, Role, SoFar, Usage};
use crate::engine::{Common, Done, Game, Play, Stop, offers};

pub trait Named: Arguments {
    /// One word or two, as it is typed.
    const NAME: &'static str;
}

/// What [`super::commands!`] declares.
pub trait Command<G>: Named + Params<G> {
    fn verb() -> Verb<G>;

    /// Use [`super::Obeys::obey`], which first checks that the command is open.
    fn rules(&self, game: &mut G, play: &mut Play<'_>) -> Done;
}

/// Any command of a game.
pub trait Runs<G> {
    fn name(&self) -> &'static str;

    fn draft(&self) -> Draft;

    fn run_rules(&self, game: &mut G, play: &mut Play<'_>) -> Done;
}

impl<G, C: Command<G>> Runs<G> for C {
    fn name(&self) -> &'static str {
        C::NAME
    }

    fn draft(&self) -> Draft {
        Draft::of(self)
    }

    fn run_rules(&self, game: &mut G, play: &mut Play<'_>) -> Done {
        self.rules(game, play)
    }
}

type Read<G> = fn(&mut Reader<'_>) -> Done<Box<dyn Runs<G>>>;

pub struct Verb<G> {
    pub usage: Usage,
    params: Vec<Param<G>>,
    read: Read<G>,
    when: fn(&G) -> Done,
    needs: fn(&G, &Common) -> Done,
    meanwhile: bool,
    pub(super) in_steps: bool,
}

impl<G: Game> Verb<G> {
    pub fn of<C: Command<G>>(summary: &'static str, group: Group) -> Self {
        Self::new(Usage::new(C::NAME, summary, group), C::params(), |reader| Ok(Box::new(C::read(reader)?)))
    }

    fn new(usage: Usage, params: Vec<Param<G>>, read: Read<G>) -> Self {
        let usage = Usage { slots: params.iter().map(|param| param.slot.clone()).collect(), ..usage };
        Self {
            usage,
            params,
            read,
            when: |_| Ok(()),
            needs: |_, _| Ok(()),
            meanwhile: false,
            in_steps: false,
        }
    }

    pub fn group(mut self, group: Group) -> Self {
        self.usage.group = group;
        self
    }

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

    pub fn takes_long_text(mut self) -> Self {
        self.usage.takes_long_text = true;
        self
    }

    /// The footer always shows its key.
    pub fn always_shown(mut self) -> Self {
        self.usage.prominence = Prominence::Always;
        self
    }

    /// The campaign carries it out, and no rule of the game: it cannot be forced or prepared.
    pub fn for_the_campaign(mut self) -> Self {
        self.usage.for_the_campaign = true;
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

    /// It can be used while a reaction is waited for, as is all that is not of play, fights or the map.
    pub fn meanwhile(self) -> Self {
        Self { meanwhile: true, ..self }
    }

    /// Only a GM would give it, so in a solo run it counts as help.
    pub fn for_the_gm(mut self) -> Self {
        self.usage.is_the_gms = true;
        self
    }

    /// It gives other commands, each of which may stop to ask a question of its own.
    pub fn in_steps(self) -> Self {
        Self { in_steps: true, meanwhile: true, ..self }
    }

    pub fn is_open(&self, game: &G, common: &Common) -> Done {
        (self.needs)(game, common).and((self.when)(game))?;
        let must_wait =
            !self.meanwhile && matches!(self.usage.group, Group::Play | Group::Fights | Group::Map);
        if !must_wait {
            return Ok(());
        }
        offers::hold_up(game)?;
        game.as_mapped().map_or(Ok(()), |map| map.hold_up())
    }

    pub fn picks(&self, game: &G, common: &Common, slot: usize, draft: &Draft) -> Vec<Pick> {
        let so_far = SoFar { common, draft, usage: &self.usage, people: game.roster() };
        let picks = self.params.get(slot).and_then(|param| param.picks.as_ref());
        picks.map(|picks| picks(game, &so_far)).unwrap_or_default()
    }

    pub fn start(&self, game: &G, slot: usize) -> Option<String> {
        self.params.get(slot)?.start?(game)
    }

    /// The typed command, with each name settled as one character of this game.
    pub(super) fn read(&self, draft: &Draft, game: &G) -> Done<Box<dyn Runs<G>>> {
        self.usage.check_whole(draft)?;
        (self.read)(&mut Reader::new(draft, &self.usage.slots, game.roster()))
    }

    pub(super) fn run(&self, game: &mut G, command: &dyn Runs<G>, play: &mut Play<'_>) -> Done {
        // A forecast plays on from before the command that waits.
        if !play.is_watched() && !play.is_preview() && game.paused().is_some() {
            game.pause().map(Option::take);
        }
        let open_and_run = |game: &mut G, play: &mut Play<'_>| {
            match self.is_open(game, play.common) {
                Err(Stop::Rule(why)) => play.breach(why)?,
                open => open?,
            }
            if self.usage.defines {
                play.common.prepared.definitions.push(self.usage.line(&command.draft()).as_str().into());
            }
            command.run_rules(game, play)
        };
        if !play.is_watched() {
            return open_and_run(game, play);
        }
        let mut draft = command.draft();
        let involved = Vec::from_iter(draft.values_mut().filter_map(|(slot, given)| match given {
            Given::Person(who) if self.usage.slots.get(slot)?.role == Role::Involved => Some(who.clone()),
            _ => None,
        }));
        play.involving(&involved, |play| open_and_run(game, play))
    }
}
