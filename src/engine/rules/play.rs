//! What a rule has to hand while it runs: dice, the log, and the GM's leave to break it.

use std::fmt::Display;

use jiff::Timestamp;

use super::dealer::{Call, Dealer, Judge, Thrown};
use super::odds::{Cut, Depth};
use crate::dice::{Dice, Stream};
use crate::engine::event::Person;
use crate::engine::map::Trace;
use crate::engine::offers::Tape;
use crate::engine::verbs::campaign::Request;
use crate::engine::{
    Common, Done, Event, EventKind, Id, Mark, Outcome, Phrase, Roll, Stop, Tone, Typed, Verdict, Who,
};

/// What [`crate::engine::Obeys::attempt`] does about a command that may be refused half way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempts {
    OnACopy,
    /// Copying costs more than most commands, and a bot's are seldom refused.
    InPlace,
    /// One was refused in place, so the game is not to be trusted.
    Spoilt,
}

pub struct Play<'a> {
    pub common: &'a mut Common,
    /// When the command was given.
    pub now: Timestamp,
    pub(super) dealer: &'a mut dyn Dealer,
    watched: bool,
    trial: bool,
    pub attempts: Attempts,
    forced: bool,
    overruled: bool,
    secret: bool,
    pub(super) logging: bool,
    pub(super) depth: u32,
    pub(super) tape: Option<Tape>,
    rolls_made: u32,
    /// Content that is being worked through, and how many steps it has taken.
    under_way: Vec<(Id, usize)>,
    steps_taken: u32,
    lines_run: u32,
    pub(in crate::engine) chances: Vec<(Outcome, bool)>,
    pub(in crate::engine) measures: Vec<(&'static str, i32)>,
    pub(in crate::engine) cited: Vec<String>,
    pub(in crate::engine) caveat: Option<&'static str>,
    /// The hidden characters whom everything concerns just now.
    involved: Vec<Person>,
    events: Vec<Event>,
    answer: Option<String>,
    request: Option<Request>,
    /// Its odds or its trace are being worked out.
    pub(in crate::engine) preview: bool,
    pub(super) odds_depth: Depth,
    pub(super) cut: Option<Cut>,
    pub(in crate::engine) trace: Option<Box<Trace>>,
    /// The action at hand has stopped for its reactions already.
    pub(in crate::engine) has_provoked: bool,
    /// The latest command that was carried out, which tests ask of a bot.
    #[cfg(test)]
    pub obeyed: Option<crate::engine::Draft>,
}

/// What a finished command has to show.
pub struct Played {
    pub events: Vec<Event>,
    pub rolls: Vec<Roll>,
    pub answer: Option<String>,
}

impl<'a> Play<'a> {
    pub fn new(common: &'a mut Common, dealer: &'a mut dyn Dealer) -> Self {
        Self {
            common,
            logging: dealer.is_watched(),
            watched: dealer.is_watched(),
            trial: false,
            attempts: Attempts::OnACopy,
            dealer,
            now: Timestamp::UNIX_EPOCH,
            depth: 0,
            tape: None,
            rolls_made: 0,
            under_way: Vec::new(),
            steps_taken: 0,
            lines_run: 0,
            forced: false,
            overruled: false,
            secret: false,
            chances: Vec::new(),
            measures: Vec::new(),
            cited: Vec::new(),
            caveat: None,
            involved: Vec::new(),
            events: Vec::new(),
            answer: None,
            request: None,
            preview: false,
            odds_depth: Depth::Whole,
            cut: None,
            trace: None,
            has_provoked: false,
            #[cfg(test)]
            obeyed: None,
        }
    }

    pub fn finish(self) -> Done<Played> {
        Ok(Played { events: self.events, rolls: self.dealer.take_rolls()?, answer: self.answer })
    }

    /// From here on, rules that would refuse give way and are logged as rulings.
    pub fn force(&mut self) {
        self.forced = true;
    }

    pub fn is_forced(&self) -> bool {
        self.forced
    }

    /// A limit that holds only under `rule book yes`. Without it the GM is reminded, and play goes on.
    pub fn breach_of_the_book(&mut self, by_the_book: bool, why: String) -> Done {
        if by_the_book {
            return self.breach(why);
        }
        self.secretly(|play| {
            crate::engine::tell!(
                play,
                None,
                Bookkeeping,
                Warn,
                "{why} Only `rule book yes` enforces that.",
                why
            );
        });
        Ok(())
    }

    /// Whether this is only to show what would happen, which nothing hidden may shape.
    pub fn is_preview(&self) -> bool {
        self.preview
    }

    /// Makes this a preview that notes what the rules do on the map.
    pub fn start_trace(&mut self) {
        (self.preview, self.trace) = (true, Some(Box::default()));
    }

    pub fn take_trace(&mut self) -> Trace {
        *self.trace.take().unwrap_or_default()
    }

    /// Whether a ruling has been logged.
    pub fn has_overruled(&self) -> bool {
        self.overruled
    }

    pub fn has_told(&self, mark: Mark) -> bool {
        self.events.iter().any(|event| event.mark == Some(mark))
    }

    /// Use [`rule!`].
    pub fn breach(&mut self, why: String) -> Done {
        if !self.forced {
            return Err(Stop::Rule(why));
        }
        self.overruled |= self.logging;
        crate::engine::tell!(self, None, Bookkeeping(Override), Warn, "GM ruling");
        crate::engine::aside!(self, "overruled: {why}", why);
        Ok(())
    }

    pub fn is_logging(&self) -> bool {
        self.logging
    }

    /// For a rehearsal, whose log nobody reads.
    pub fn stop_logging(&mut self) {
        self.logging = false;
    }

    /// Takes back the faces that were typed for an action which stops before it rolls.
    pub(in crate::engine) fn set_faces_aside(&mut self) -> Vec<Typed> {
        self.dealer.set_faces_aside()
    }

    pub(in crate::engine) fn go_on_with(&mut self, faces: Vec<Typed>) {
        self.dealer.go_on_with(faces);
    }

    /// Whether this is real play, and not the odds or a forecast.
    pub fn is_watched(&self) -> bool {
        self.watched
    }

    /// Makes this a run of a forecast, of which only the state is read.
    pub fn start_trial(&mut self, attempts: Attempts) {
        (self.trial, self.attempts) = (true, attempts);
    }

    pub fn is_a_trial(&self) -> bool {
        self.trial
    }

    /// Use [`tell!`].
    pub fn tell(&mut self, who: Option<&Who>, kind: EventKind, mark: Option<Mark>, tone: Tone, says: Phrase) {
        let mut event = Event::new(kind, mark, tone, who.map(Person::from), says);
        event.people.extend_from_slice(&self.involved);
        self.events.push(Event { secret: self.secret, ..event });
    }

    /// Use [`aside!`] or [`figures!`].
    pub fn add_to_latest(&mut self, more: Phrase) {
        if let Some(event) = self.events.last_mut() {
            event.append(more);
        }
    }

    /// Everything rolled or told within concerns these characters too. A command's own targets
    /// need no call of this: see [`crate::engine::Param::involved`].
    pub fn involving<'w, T>(
        &mut self,
        people: impl IntoIterator<Item = &'w Who>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let before = self.involved.len();
        self.involved.extend(people.into_iter().filter(|who| who.hidden).map(Person::from));
        let result = work(self);
        self.involved.truncate(before);
        result
    }

    /// Everything rolled or told within is for the GM alone.
    pub fn secretly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.secretly_if(true, work)
    }

    pub fn secretly_if<T>(&mut self, secret: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.secret;
        self.secret |= secret;
        let result = work(self);
        self.secret = before;
        result
    }

    /// Nothing told within reaches the log.
    pub fn quietly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.logging, false);
        let result = work(self);
        self.logging = before;
        result
    }

    /// Runs a command within a command. Content can call on itself, so the depth is limited.
    pub(in crate::engine) fn nested(&mut self, work: impl FnOnce(&mut Self) -> Done) -> Done {
        const DEEPEST: u32 = 8;
        if self.depth >= DEEPEST {
            return Err(endless());
        }
        self.depth += 1;
        let done = work(self);
        self.depth -= 1;
        self.answer = None;
        done
    }

    /// The command at hand is playing prepared lines, whose writer could not know how things would stand.
    pub fn is_prepared(&self) -> bool {
        self.lines_run > 0
    }

    pub(in crate::engine) fn count_prepared_line(&mut self) -> Done {
        const MOST_LINES: u32 = 20_000;
        self.lines_run += 1;
        if self.lines_run > MOST_LINES { Err(endless()) } else { Ok(()) }
    }

    /// Whether this piece of someone's content is being worked through, or too much else is.
    pub fn is_under_way(&self, key: (Id, usize)) -> bool {
        const DEEPEST: usize = 8;
        self.under_way.len() >= DEEPEST || self.under_way.contains(&key)
    }

    /// For content that can set itself off.
    pub fn unless_under_way(&mut self, key: (Id, usize), work: impl FnOnce(&mut Self) -> Done) -> Done {
        if self.is_under_way(key) {
            return Ok(());
        } else if self.under_way.is_empty() {
            self.steps_taken = 0;
        }
        self.under_way.push(key);
        let done = work(self);
        self.under_way.pop();
        done
    }

    pub fn count_step(&mut self) -> Done {
        const MOST_STEPS: u32 = 5_000;
        self.steps_taken += 1;
        crate::engine::only_if(self.steps_taken <= MOST_STEPS, "These effects take too many steps.")
    }

    /// Leaves the command to the campaign.
    pub(in crate::engine) fn request(&mut self, request: Request) -> Done {
        self.request = Some(request);
        Ok(())
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    /// Counts a turn for the spotlight.
    pub fn takes_a_turn(&mut self, who: &Who) {
        if self.logging && !who.npc {
            let turns = self.common.turns.entry(who.id).or_default();
            *turns = turns.saturating_add(1);
        }
    }

    /// Makes the command a question: the text is shown, and nothing is recorded.
    pub fn answer(&mut self, text: impl Display) {
        self.answer = Some(text.to_string());
    }

    fn stream_for(&self, who: Option<&Who>) -> Stream {
        let secret = self.secret || !self.involved.is_empty() || who.is_some_and(|who| who.hidden);
        if secret { Stream::Secret } else { Stream::Public }
    }

    /// A roll of which only the total matters.
    pub fn roll<'w>(&mut self, who: impl Into<Option<&'w Who>>, purpose: &str, dice: &Dice) -> Done<Thrown> {
        let who = who.into();
        let call = Call { who, purpose, dice, stream: self.stream_for(who) };
        self.rolls_made = self.rolls_made.saturating_add(1);
        if let Some(thrown) = self.tape.as_mut().and_then(Tape::replayed) {
            return Ok(thrown);
        }
        let thrown = self.dealer.total(&call, self.common)?;
        self.tape.iter_mut().for_each(|tape| tape.note(&thrown));
        Ok(thrown)
    }

    /// For a command that rolls nothing but these dice, so many times.
    pub(in crate::engine) fn make_ready(&mut self, dice: &Dice, times: u32) {
        self.dealer.make_ready(dice, times);
    }

    pub fn rolls_made(&self) -> u32 {
        self.rolls_made
    }

    /// For rolls that come ahead of the command's `own`. A line that gives faces only for its own keeps
    /// them for that, and the program rolls these. `work` says whether the command goes on.
    pub fn ahead_of(&mut self, own: Option<&Dice>, work: impl FnOnce(&mut Self) -> Done<bool>) -> Done<bool> {
        self.dealer
            .hold_back(own.iter().flat_map(|dice| dice.first_dice()).map(|(count, _)| count as usize).sum());
        work(self).inspect(|goes_on| self.dealer.let_go(*goes_on))
    }

    /// A roll whose faces matter. For the odds, one hand of each kind that `judge` names stands
    /// for them all.
    pub fn hand(&mut self, who: &Who, purpose: &str, dice: &Dice, judge: Judge<'_>) -> Done<Vec<i32>> {
        let call = Call { who: Some(who), purpose, dice, stream: self.stream_for(Some(who)) };
        self.dealer.hand(&call, judge, self.common)
    }

    /// A roll that leaves the dice of play as they were, and that nobody is asked for.
    pub fn roll_for_scenery(&mut self, purpose: &str, dice: &Dice) -> Done<Thrown> {
        let stream = if self.is_in_the_open() { Stream::Scene } else { Stream::Secret };
        self.dealer.total(&Call { who: None, purpose, dice, stream }, self.common)
    }

    /// Whether the players hear of what is told just now.
    pub fn is_in_the_open(&self) -> bool {
        self.stream_for(None) == Stream::Public
    }

    /// Rolls on a table of scenery, such as names, with a die of as many sides as it has rows.
    pub fn draw<'t, T>(&mut self, purpose: &str, table: &'t [T]) -> Done<&'t T> {
        let dice = Dice::of(1, u32::try_from(table.len()).unwrap_or(u32::MAX).max(1));
        let row = self.roll_for_scenery(purpose, &dice)?.total() - 1;
        let drawn = usize::try_from(row).ok().and_then(|row| table.get(row));
        drawn.ok_or_else(|| Stop::Nonsense(format!("There is nothing to draw for {purpose}.")))
    }

    /// Sets what `get total` and `get outcome` give.
    pub fn latest(&mut self, total: impl Into<i64>, outcome: impl Into<Option<Verdict>>) {
        self.common.total = Some(total.into());
        self.common.outcome = outcome.into();
    }
}

fn endless() -> Stop {
    Stop::Nonsense("These prepared lines call on one another without end.".to_owned())
}
