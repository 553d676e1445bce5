//! A rule that asks a question half way. The command is taken back and recorded with the dice and
//! the answers that it has had. It is then played again in silence, up to the new answer.

use serde::{Deserialize, Serialize};

use crate::engine::record::Whole;
use crate::engine::text::either;
use crate::engine::{Done, Draft, Game, Id, Name, Play, Prose, Stop, Thrown, aside, refuse, tell};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pub who: Id,
    pub options: Vec<Name>,
    /// What has set it off, for the GM.
    pub about: Prose,
}

impl Offer {
    /// Options under one heading name it once: `Stance: Guard or Press`.
    fn in_words(&self) -> String {
        let first = self.options.first().and_then(|it| it.as_str().rsplit_once(": "));
        let heading = first.map(|(heading, _)| format!("{heading}: ")).unwrap_or_default();
        let rest: Option<Vec<_>> = self.options.iter().map(|it| it.as_str().strip_prefix(&heading)).collect();
        rest.map_or_else(|| either(&self.options), |rest| format!("{heading}{}", either(rest)))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    /// Which of the options, if any.
    pub taken: Option<u32>,
    pub at: Option<Id>,
}

impl Answer {
    pub fn taking(option: usize) -> Self {
        Self { taken: option.try_into().ok(), at: None }
    }
}

/// A command that waits for an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Paused {
    pub offer: Offer,
    line: Prose,
    totals: Vec<i64>,
    answers: Vec<Answer>,
}

impl Whole for Paused {}

/// What the command in hand has rolled and been answered.
#[derive(Default)]
pub(in crate::engine) struct Tape {
    totals: Vec<i64>,
    answers: Vec<Answer>,
    totals_used: usize,
    answers_used: usize,
    asked: Option<Offer>,
}

impl Tape {
    fn is_replaying(&self) -> bool {
        self.answers_used < self.answers.len()
    }

    pub fn replayed(&mut self) -> Option<Thrown> {
        let total = *self.totals.get(self.totals_used).filter(|_| self.is_replaying())?;
        self.totals_used += 1;
        Some(Thrown { total, rolled: None })
    }

    pub fn note(&mut self, thrown: &Thrown) {
        self.totals.truncate(self.totals_used);
        self.totals.push(thrown.total);
        self.totals_used += 1;
    }
}

impl Play<'_> {
    /// Gives `standing` if there is one, and otherwise stops the command to ask. Where nobody can be
    /// asked, a forecast takes the first option and anything else takes none.
    pub fn choose(&mut self, standing: Option<Answer>, offer: impl FnOnce() -> Offer) -> Done<Answer> {
        let unasked = if self.is_watched() || self.preview { Answer::default() } else { Answer::taking(0) };
        let Some(tape) = &mut self.tape else { return Ok(standing.unwrap_or(unasked)) };
        let answer = match (tape.answers.get(tape.answers_used).copied(), standing) {
            (Some(given), _) => {
                self.logging |= tape.answers_used + 1 == tape.answers.len();
                tape.answers_used += 1;
                return Ok(given);
            }
            (None, Some(standing)) => standing,
            (None, None) if self.depth > 0 => unasked,
            (None, None) => {
                tape.asked = Some(offer());
                refuse!("An answer is needed first.");
            }
        };
        tape.answers.push(answer);
        tape.answers_used += 1;
        Ok(answer)
    }
}

/// Runs a command so that its rules may ask.
pub(in crate::engine) fn open_to_offers<G: Game>(
    game: &mut G,
    draft: &dyn Fn() -> Draft,
    play: &mut Play<'_>,
    rules: &dyn Fn(&mut G, &mut Play<'_>) -> Done,
) -> Done {
    let can_ask = play.is_logging() && play.tape.is_none() && game.pause().is_some_and(|it| it.is_none());
    if can_ask { on_tape(game, draft, Tape::default(), play, rules) } else { rules(game, play) }
}

fn on_tape<G: Game>(
    game: &mut G,
    draft: &dyn Fn() -> Draft,
    tape: Tape,
    play: &mut Play<'_>,
    rules: &dyn Fn(&mut G, &mut Play<'_>) -> Done,
) -> Done {
    let (before, was_logging) = (game.clone(), play.logging);
    play.logging &= !tape.is_replaying();
    play.tape = Some(tape);
    let done = rules(game, play);
    play.logging = was_logging;
    let tape = play.tape.take().unwrap_or_default();
    let has_strayed = tape.is_replaying();
    let Tape { totals, answers, asked: Some(offer), .. } = tape else {
        return done.map_err(|why| if has_strayed { Stop::Rule(why.to_string()) } else { why });
    };
    let who = game.roster().who(offer.who)?;
    *game = before;
    play.secretly_if(who.npc, |play| {
        tell!(play, &who, Bookkeeping, Warn, "may use {options}", options = offer.in_words());
        aside!(play, "{about}: `yes` or `no`", about = offer.about);
    });
    let mut draft = draft();
    draft.faces = Some(play.set_faces_aside()).filter(|faces| !faces.is_empty());
    let line = G::commands().line(&draft).as_str().into();
    if let Some(pause) = game.pause() {
        *pause = Some(Paused { offer, line, totals, answers });
    }
    Ok(())
}

pub fn needed<G: Game>(game: &G) -> Done<&Offer> {
    let offer = game.paused().map(|paused| &paused.offer);
    offer.ok_or_else(|| Stop::Nonsense("Nothing is waiting for an answer.".to_owned()))
}

/// Why other actions must wait.
pub(in crate::engine) fn hold_up<G: Game>(game: &G) -> Done {
    let Some(Paused { offer, .. }) = game.paused() else { return Ok(()) };
    let who = game.roster().who(offer.who).map_or_else(|_| "Someone".to_owned(), |who| who.to_string());
    Err(Stop::Rule(format!("{who} may use {} first: `yes` or `no`.", offer.in_words())))
}

/// Goes on with the command that waits.
pub fn answer<G: Game>(game: &mut G, answer: Answer, play: &mut Play<'_>) -> Done {
    let Some(Paused { line, totals, mut answers, .. }) = game.pause().and_then(Option::take) else {
        return needed(game).map(drop);
    };
    answers.push(answer);
    let read = G::commands().parse_whole(line.as_str());
    let read = read.and_then(|draft| Ok((G::commands().read(&draft, game, play.common)?, draft.faces)));
    let before = game.clone();
    let why = match read {
        Ok((command, faces)) => {
            play.go_on_with(faces.unwrap_or_default());
            let tape = Tape { totals, answers, ..Tape::default() };
            match on_tape(game, &|| command.draft(), tape, play, &|game, play| command.run(game, play)) {
                Err(why @ Stop::Rule(_)) => why,
                done => return done,
            }
        }
        Err(why) => why,
    };
    *game = before;
    tell!(play, None, Result, Warn, "The action cannot go on");
    aside!(play, "{why}", why);
    Ok(())
}
