//! What a line of format 1 meant. It did not say, so this goes by its tone and by the wording of the
//! release that wrote it. That wording is history: it does not follow today's.

use crate::engine::{EventKind, Mark, Tone};

type Meaning = (EventKind, Option<Mark>);

const ACTION: Meaning = (EventKind::Action, None);
const ROLL: Meaning = (EventKind::Roll, None);
const RESULT: Meaning = (EventKind::Result, None);
const BOOKKEEPING: Meaning = (EventKind::Bookkeeping, None);
const STORY: Meaning = (EventKind::Story, None);
const CHAPTER: Meaning = (EventKind::Result, Some(Mark::Chapter));
const MILESTONE: Meaning = (EventKind::Result, Some(Mark::Milestone));

/// How lines begin, with `*` for any text. The first that fits decides.
type Beginnings = &'static [(Meaning, &'static [&'static str])];

pub fn meaning(is_of_someone: bool, tone: Tone, text: &str) -> Meaning {
    let (beginnings, otherwise) = if is_of_someone { of_someone(tone) } else { of_nobody(tone) };
    let fitting = beginnings.iter().find(|(_, all)| all.iter().any(|beginning| begins(text, beginning)));
    match fitting {
        Some((meaning, _)) => *meaning,
        // Only the faces of dice were put in square brackets.
        None if otherwise == RESULT && text.contains('[') => ROLL,
        None => otherwise,
    }
}

fn begins(text: &str, beginning: &str) -> bool {
    // Most differ in their first letter.
    if !beginning.starts_with('*') && text.as_bytes().first() != beginning.as_bytes().first() {
        return false;
    }
    let mut parts = beginning.split('*');
    let rest = parts.next().and_then(|first| text.strip_prefix(first));
    rest.and_then(|rest| parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}

fn of_nobody(tone: Tone) -> (Beginnings, Meaning) {
    match tone {
        Tone::Accent => (
            &[
                (STORY, &["Oracle: "]),
                (CHAPTER, &["Problem *: ", "Solo descent: ", "* resumes in round "]),
                (MILESTONE, &["The fight ends after ", "The descent ends: ", "The clock is full: "]),
                (BOOKKEEPING, &["Advice is on", "* to act", "* Potential* → ", "* is parked in round "]),
                (RESULT, &["Ambush! ", "Day * dawns"]),
                (MILESTONE, &["*, after * Turn"]),
            ],
            CHAPTER,
        ),
        Tone::Good => (
            &[
                (MILESTONE, &["* is overcome, in ", "The base gains ", "The moon sets"]),
                (BOOKKEEPING, &["Everyone's luck is ready"]),
            ],
            RESULT,
        ),
        Tone::Bad => (&[(MILESTONE, &["The red moon rises"])], RESULT),
        Tone::Warn => (&[(BOOKKEEPING, &["Nobody is left standing", "*: lead * → "])], RESULT),
        Tone::Plain => (
            &[
                (ACTION, &["The train presses on"]),
                (RESULT, &["A pause: ", "*: * of * days", "* is abandoned"]),
            ],
            BOOKKEEPING,
        ),
        Tone::Faint => (&[(MILESTONE, &["Score * = *. Seed "])], BOOKKEEPING),
        Tone::Story => (&[], STORY),
        _ => (&[], RESULT),
    }
}

fn of_someone(tone: Tone) -> (Beginnings, Meaning) {
    match tone {
        Tone::Accent => (
            &[
                (MILESTONE, &["is killed", "is ash, ", "is now *, with ", "earns a Mythic Boon"]),
                (ACTION, &["casts ", "uses ", "releases ", "lifts ", "strikes from hiding", "is Dependable"]),
                (ROLL, &["is Tough: "]),
                (BOOKKEEPING, &["is hidden", "owes "]),
            ],
            RESULT,
        ),
        Tone::Good => (
            &[
                (MILESTONE, &["reaches level ", "earns * XP", "buys a Point", "learns ", "is slain"]),
                (MILESTONE, &["is not dead after all", "has crafted ", "has the answer to ", "finds "]),
                (RESULT, &["gains * temporary HP"]),
                (MILESTONE, &["gains "]),
                (BOOKKEEPING, &["* → * left for "]),
            ],
            RESULT,
        ),
        Tone::Bad => (
            &[(
                MILESTONE,
                &["dies", "falls", "derails", "is killed", "is overkilled", "is not dead after all"],
            )],
            RESULT,
        ),
        Tone::Warn => (
            &[
                (MILESTONE, &["is out cold", "gives back ", "finds "]),
                (ACTION, &["rests hungry"]),
                (RESULT, &["is still bleeding"]),
                (
                    BOOKKEEPING,
                    &["is still ", "still owes ", "cannot beat ", "can be challenged", "sets * aside"],
                ),
                (
                    BOOKKEEPING,
                    &["is off the array", "has a score outside", "has a species increase", "has spent "],
                ),
                (
                    BOOKKEEPING,
                    &["has * too many", "has * our house budget", "with * can never ", "starts above "],
                ),
                (BOOKKEEPING, &["is * over budget", "is overloaded by ", "has no hand free"]),
            ],
            RESULT,
        ),
        Tone::Plain => (
            &[
                (RESULT, &["finds nothing"]),
                (MILESTONE, &["gains XP", "gains *: * → ", "earns * credits", "learns ", "finds "]),
                (BOOKKEEPING, &["is put right", "is benched", "is back at the table", "leaves the campaign"]),
                (
                    BOOKKEEPING,
                    &["rolls real dice", "lets the program roll", "has initiative ", "moves * in the order"],
                ),
                (
                    BOOKKEEPING,
                    &["uses their reaction", "spends ", "pays * credits", "gives back every skill"],
                ),
                (
                    BOOKKEEPING,
                    &["stores * in the backpack", "has * in a quick slot", "keeps the * for another"],
                ),
                (
                    ACTION,
                    &[
                        "acts: ",
                        "pays * AP: ",
                        "moves * ft",
                        "attacks ",
                        "scraps for ",
                        "rests, ",
                        "uses up ",
                    ],
                ),
                (ACTION, &["starts on ", "works on ", "takes up ", "takes * in hand", "stows ", "puts on "]),
            ],
            RESULT,
        ),
        Tone::Strong => (
            &[(ACTION, &["casts fire at ", "triggers the "]), (ROLL, &["*["]), (ACTION, &["* with "])],
            RESULT,
        ),
        Tone::Faint => (&[], BOOKKEEPING),
        Tone::Story => {
            (&[(MILESTONE, &["is baptised ", "bears a new scar: "]), (ACTION, &["sets out to "])], STORY)
        }
        _ => (&[], RESULT),
    }
}
