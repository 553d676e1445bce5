//! What a rule has to hand while it runs: dice, the log, and the GM's leave to break it.

use std::fmt::{self, Display};

use jiff::Timestamp;

use super::odds::{Cut, Depth};
use crate::dice::{Chance, Dice, Rolled, Stream};
use crate::engine::event::Person;
use crate::engine::map::Trace;
use crate::engine::offers::Tape;
use crate::engine::verbs::campaign::Request;
use crate::engine::{
    Common, Done, Event, EventKind, Id, Mark, Outcome, Phrase, Roll, Stop, Tone, Typed, Verdict, Who,
};

/// A request for dice.
pub struct Call<'a> {
    pub who: Option<&'a Who>,
    pub purpose: &'a str,
    pub dice: &'a Dice,
    pub stream: Stream,
}

/// The result of a roll. It prints its dice and arithmetic, or the bare total if that is all there is.
#[derive(Clone, Debug)]
pub struct Thrown {
    pub(in crate::engine) total: i64,
    pub(in crate::engine) rolled: Option<Rolled>,
}

impl Thrown {
    /// Held within a billion, so that rules can add to it freely.
    pub fn total(&self) -> i32 {
        self.total.clamp(-1_000_000_000, 1_000_000_000) as i32
    }

    /// The dice as they fell, without their total.
    pub fn dice(&self) -> String {
        self.working().unwrap_or_else(|| self.total.to_string())
    }

    /// Nothing, if only the total is known.
    pub fn working(&self) -> Option<String> {
        self.rolled.as_ref().map(Rolled::working)
    }

    pub fn exact_total(&self) -> i64 {
        self.total
    }
}

impl Display for Thrown {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.rolled {
            Some(rolled) => rolled.fmt(out),
            None => self.total.fmt(out),
        }
    }
}

/// Sorts hands, given as counts of each face, into the kinds that a rule can tell apart.
pub type Judge<'a> = &'a dyn Fn(&[u32]) -> u32;

/// Where results come from: the table's dice, or the odds trying each result in turn.
pub trait Dealer {
    fn total(&mut self, call: &Call<'_>, common: &mut Common) -> Done<Thrown>;

    fn hand(&mut self, call: &Call<'_>, judge: Judge<'_>, common: &mut Common) -> Done<Vec<i32>>;

    /// Whether the odds have worked through a result of this kind already, and count this one with it.
    fn has_covered(&mut self, _kind: u32) -> bool {
        false
    }

    /// Whether anyone will read the log.
    fn is_watched(&self) -> bool;

    /// Says that the command will roll just these dice, so many times.
    fn make_ready(&mut self, _dice: &Dice, _times: u32) {}

    /// Holds typed faces back, if there are no more than so many, and lets the program roll meanwhile.
    fn hold_back(&mut self, _faces: usize) {}

    /// Deals the faces that were held back, or if they are not `wanted`, forgets them.
    fn let_go(&mut self, _wanted: bool) {}

    fn set_faces_aside(&mut self) -> Vec<Typed> {
        Vec::new()
    }

    /// An action goes on after a reaction: with any faces that are left over, or else with these,
    /// and then by the program's dice.
    fn go_on_with(&mut self, _faces: Vec<Typed>) {}

    /// The rolls that were made, once the command is over.
    fn take_rolls(&mut self) -> Done<Vec<Roll>> {
        Ok(Vec::new())
    }
}

pub struct Play<'a> {
    pub common: &'a mut Common,
    /// When the command was given.
    pub now: Timestamp,
    dealer: &'a mut dyn Dealer,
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
        self.dealer.is_watched()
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

    /// Says whether something came about, so that the odds can show its chance.
    pub fn chance(&mut self, outcome: Outcome, came: bool) {
        self.chances.push((outcome, came));
    }

    pub fn wants_only_a_chance(&self) -> bool {
        self.odds_depth == Depth::FirstRoll
    }

    /// Answers [`Self::wants_only_a_chance`] ahead of the first roll, and stops the command.
    pub fn stop_with_chance(&mut self, outcome: Outcome, chance: Chance) -> Done {
        self.stop_short(Cut::Known(outcome, chance))
    }

    /// After a command's first roll: all results of this kind go on alike, so the odds follow only one.
    /// See [`crate::engine::the_face_matters`].
    pub fn goes_on_as(&mut self, kind: u32) -> Done {
        match self.odds_depth {
            Depth::FirstRoll => self.stop_short(Cut::FarEnough),
            Depth::Whole if self.dealer.has_covered(kind) => self.stop_short(Cut::Covered),
            Depth::Whole => Ok(()),
        }
    }

    fn stop_short(&mut self, cut: Cut) -> Done {
        self.cut = Some(cut);
        Err(Stop::Nonsense("The odds need no more of this.".to_owned()))
    }

    #[cfg(test)]
    pub fn came_about(&self) -> Vec<Outcome> {
        use itertools::Itertools;
        let came = self.chances.iter().filter(|(_, came)| *came).map(|(outcome, _)| *outcome);
        came.unique_by(|outcome| outcome.label).collect()
    }

    /// What is done within, such as an enemy's blow that comes first, reports nothing to the odds.
    pub fn apart_from_the_odds<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.chances.len(), self.measures.len(), self.cited.len());
        let result = work(self);
        self.chances.truncate(before.0);
        self.measures.truncate(before.1);
        self.cited.truncate(before.2);
        result
    }

    /// Names something that bears on the coming roll, such as "flanking +2", so that the odds show it.
    pub fn cite(&mut self, modifier: impl Display) {
        self.cited.push(modifier.to_string());
    }

    /// Says what the odds leave out. Unlike a modifier, it is shown if any fall of the dice comes to it.
    pub fn caveat(&mut self, caveat: &'static str) {
        self.caveat = Some(caveat);
    }

    /// Gives an amount, such as damage, so that the odds can show its range and mean. Where it is
    /// not given it counts as nothing.
    pub fn measure(&mut self, what: &'static str, amount: i32) {
        self.measures.push((what, amount));
    }
}

fn endless() -> Stop {
    Stop::Nonsense("These prepared lines call on one another without end.".to_owned())
}

/// Logs an event: `tell!(play, &who, Result, Bad, "takes {damage}", damage)`.
///
/// After whom it is told of come its [`EventKind`], with any [`Mark`] in brackets, its [`Tone`], and
/// a [`phrase!`](crate::engine::phrase). If nobody will read it, none of this is worked out.
macro_rules! tell {
    ($play:expr, $who:expr, $kind:ident $(($mark:ident))?, $tone:expr, $($says:tt)+) => {
        if $play.is_logging() {
            let tone = {
                #[allow(unused_imports)]
                use $crate::engine::Tone::*;
                $tone
            };
            let mark = None$(.or(Some($crate::engine::Mark::$mark)))?;
            let says = $crate::engine::phrase!($($says)+);
            $play.tell(Into::<Option<&$crate::engine::Who>>::into($who), $crate::engine::EventKind::$kind, mark, tone, says)
        }
    };
}
pub(crate) use tell;

/// Adds someone's figures to the event just told. A foe's are for the GM alone.
macro_rules! figures {
    ($play:expr, $who:expr, $($says:tt)+) => {
        if $play.is_logging() {
            let more = $crate::engine::phrase!(" · {more}", more = $crate::engine::phrase!($($says)+));
            $play.add_to_latest($crate::engine::private($who, more))
        }
    };
}
pub(crate) use figures;

/// Adds a remark for the GM alone to the event just told.
macro_rules! aside {
    ($play:expr, $($says:tt)+) => {
        if $play.is_logging() {
            let more = $crate::engine::phrase!(" · {more}", more = $crate::engine::phrase!($($says)+));
            $play.add_to_latest(more.aside())
        }
    };
}
pub(crate) use aside;

/// A rule that must hold unless the GM overrules it: `rule!(play, ap >= cost, "...")`.
macro_rules! rule {
    ($play:expr, $holds:expr, $($text:tt)+) => {{
        let holds: bool = $holds;
        if !holds {
            $play.breach(format!($($text)+))?;
        }
    }};
}
pub(crate) use rule;
