//! From an event to words. This is the one place that decides what the players may read of one.

use std::fmt::{self, Display, Write};

use super::phrase::Piece;
use super::{Event, EventKind, Known, Mark, Person};
use crate::engine::state::aliases::Aliases;
use crate::engine::{Name, Tone};

const SECRET: &str = "(secret) ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Gm,
    Players,
}

/// An event as one audience reads it. It holds nothing that they may not know.
#[derive(Clone, Debug, PartialEq)]
pub struct Told {
    pub kind: EventKind,
    pub mark: Option<Mark>,
    pub tone: Tone,
    pub who: Option<Name>,
    /// Whether that is someone of the GM's.
    pub is_of_a_foe: bool,
    pub text: String,
    /// The others whom it names.
    pub people: Vec<Name>,
    pub figures: Vec<(String, i64)>,
    /// Only the GM is told of it.
    pub secret: bool,
    /// Its entry has been reversed, or its dice replaced.
    pub struck: bool,
}

impl Event {
    /// Whether the players must not hear of it at all.
    pub fn is_secret(&self) -> bool {
        self.secret || self.concerns().any(|person| person.2 == Known::Hidden) && self.in_words(None).secret
    }

    /// Whether there is more to it than the players read.
    pub fn withholds(&self) -> bool {
        self.is_secret() || self.in_words(None).text != self.in_words(Some(&Aliases::default())).text
    }

    pub fn for_gm(&self) -> Told {
        let told = self.in_words(None);
        if told.secret { Told { text: format!("{SECRET}{}", told.text), ..told } } else { told }
    }

    pub fn for_players(&self, aliases: &Aliases) -> Option<Told> {
        Some(self.in_words(Some(aliases))).filter(|told| !told.secret && !told.is_a_foes_bare_bonus())
    }

    /// With the players' names for people, it leaves out what is not for them.
    pub(super) fn in_words(&self, players: Option<&Aliases>) -> Told {
        let name =
            |Person(_, name, _): &Person| players.map_or(name, |aliases| aliases.for_players(name)).clone();
        let is_hidden = |person: &Person| person.2 == Known::Hidden;
        let mut told = Told {
            kind: self.kind,
            mark: self.mark,
            tone: self.tone,
            who: self.who.as_ref().map(name),
            is_of_a_foe: self.who.as_ref().is_some_and(|who| who.2 != Known::Player),
            text: String::new(),
            people: Vec::new(),
            figures: Vec::new(),
            struck: false,
            secret: self.secret || self.who.iter().any(is_hidden),
        };
        let (mut people, mut figures) = (self.people.iter(), self.figures.iter());
        // For each open stretch, whether the players may read it.
        let mut stretches = Vec::new();
        for piece in self.says.pieces() {
            let is_public = !stretches.contains(&false);
            let is_read = is_public || players.is_none();
            match piece {
                Piece::Words(words) if is_read => told.text += words,
                Piece::Words(_) => {}
                Piece::Figure { name, signed } => {
                    let Some(figure) = figures.next().filter(|_| is_read) else { continue };
                    // Writing to memory does not fail.
                    let _ =
                        if signed { write!(told.text, "{figure:+}") } else { write!(told.text, "{figure}") };
                    told.figures.push((name.replace('_', "-"), *figure));
                }
                Piece::Person => {
                    let Some(person) = people.next().filter(|_| is_read) else { continue };
                    told.secret |= is_public && is_hidden(person);
                    told.text += name(person).as_str();
                    told.people.push(name(person));
                }
                Piece::OpenPrivate => {
                    stretches.push(people.next().is_some_and(|owner| owner.2 == Known::Player))
                }
                Piece::OpenAside => stretches.push(false),
                Piece::Close => drop(stretches.pop()),
            }
        }
        told.secret |= people.any(is_hidden);
        told
    }
}

impl Told {
    /// "+5", which is all that is left of the working of a foe's roll.
    fn is_a_foes_bare_bonus(&self) -> bool {
        let is_working = self.is_of_a_foe && self.kind == EventKind::Roll && self.tone == Tone::Faint;
        is_working && self.text.starts_with(['+', '-']) && self.text.parse::<i64>().is_ok()
    }

    /// Its text, without the word that marks a secret.
    pub fn unmarked(&self) -> &str {
        self.text.strip_prefix(SECRET).filter(|_| self.secret).unwrap_or(&self.text)
    }
}

impl Display for Told {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.who {
            Some(who) => write!(out, "{who}: {}", self.text),
            None => out.write_str(&self.text),
        }
    }
}

/// As the GM reads it.
impl Display for Event {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.for_gm().fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Id, Phrase, Who, phrase, private};

    fn who(name: &str, npc: bool, hidden: bool) -> Who {
        Who { id: Id::of_row(1), name: Name::ours(name), npc, hidden }
    }

    fn readings(phrase: Phrase) -> (String, Option<String>) {
        let event = Event::new(EventKind::Roll, None, Tone::Plain, None, phrase);
        (event.for_gm().text, event.for_players(&Aliases::default()).map(|told| told.text))
    }

    #[test]
    fn naming_someone_hidden_makes_an_event_secret() {
        let target = who("Hush", true, true);
        assert_eq!(readings(phrase!("aims at {target}", target)), ("(secret) aims at Hush".into(), None));
    }

    #[test]
    fn a_foes_figures_are_left_out_and_a_players_are_not() {
        let versus = |target| {
            phrase!("{total}{dv}: hit", total = 17, dv = private(target, phrase!(" vs {dv}", dv = 12)))
        };
        let (rat, ana) = (who("Rat", true, false), who("Ana", false, false));
        assert_eq!(readings(versus(&rat)), ("17 vs 12: hit".into(), Some("17: hit".into())));
        assert_eq!(readings(versus(&ana)).1, Some("17 vs 12: hit".into()));
    }

    #[test]
    fn an_aside_can_name_someone_hidden() {
        let until = phrase!(" until {other} moves", other = who("Hush", true, true)).aside();
        let expected = ("is Prone until Hush moves".into(), Some("is Prone".into()));
        assert_eq!(readings(phrase!("is Prone{until}", until)), expected);
    }

    #[test]
    fn what_people_type_is_never_a_gap() {
        let text = "{@} {{x}} {)} {[} }{";
        assert_eq!(readings(phrase!("{text} {bonus:+}", text, bonus = 2)).1, Some(format!("{text} +2")));
    }
}
