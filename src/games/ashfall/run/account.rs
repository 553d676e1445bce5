//! A fight in one or two sentences, for the story.

use itertools::Itertools;

use crate::engine::bots::Ending;
use crate::engine::fight::{Fighting, Status};
use crate::engine::solo::Run;
use crate::engine::text::all_of;
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::sheet::Person;

/// The most rounds of a short fight.
const BRIEF: i32 = 3;

// `$` is the strongest foe, and `@` whoever of the party it is about.
const SWIFT: [&str; 5] = [
    "The $ is dead before the dust has come down.",
    "It is over so quickly that @ is still looking for another $.",
    "The $ had a plan, and you never learn what it was.",
    "There is a short, loud misunderstanding, which the $ does not survive.",
    "You kill the $, and @ asks whether that was all of it.",
];
const SLOW: [&str; 5] = [
    "The $ takes a great deal of killing, and @ bears the brunt of it.",
    "It goes round and round in the ash until the $ makes a mistake.",
    "By the time that the $ stays down, @ has run out of things to call it.",
    "Nobody fights well. The $ fights slightly worse.",
    "You wear the $ down like a step, and @ has to sit for a while.",
];
const FLED: [&str; 3] = [
    "The $ counts you again, and leaves.",
    "The last that you see of the $ is its dust.",
    "The $ runs, and @ has not the breath to follow.",
];
const FALLEN: [&str; 4] = [
    "The fight with the $ leaves @ face down in the ash, and it is a long minute before anyone coughs.",
    "You beat the $, and then go back for @.",
    "Afterwards you have to tell @ how the business with the $ came out.",
    "The $ very nearly has @, and leaves the marks to prove it.",
];
const KILLED: [&str; 3] = [
    "The $ is beaten. You call @ twice before you understand.",
    "You win, and it costs you @. The ash is easy digging.",
    "When it is over with the $, you share out what @ had been carrying.",
];
const DRAWN: &str = "Neither you nor the $ can finish it, and you go your ways with nothing gained.";
const LOST: [&str; 2] =
    ["The $ is still standing when none of you is.", "The last of you goes down, and the $ takes its time."];

impl Ashfall {
    /// It is asked before the field is cleared.
    pub(super) fn account(&self, ending: Ending, run: &Run) -> Option<String> {
        let fight = self.fight()?;
        let foes = self.roster.iter().filter(|one| one.npc && one.id > run.known);
        let leader = foes.min_by_key(|one| std::cmp::Reverse(one.sheet.rating()))?;
        let party = || self.crew().filter(|one| fight.includes(one.id));
        let named = |is: fn(Status) -> bool| party().filter(|one| is(one.sheet.status)).collect_vec();
        let (dead, fallen) = (named(|it| it == Status::Dead), named(|it| it != Status::Up));
        let worst_hurt = party().min_by_key(|one| 100 * one.sheet.hp.get() / one.max_hp());
        let (lines, about): (&[&str], Vec<&Person>) = match ending {
            Ending::Lost => (&LOST, fallen),
            Ending::Stalemate => (&[DRAWN], fallen),
            Ending::Won if !dead.is_empty() => (&KILLED, dead),
            Ending::Won if !fallen.is_empty() => (&FALLEN, fallen),
            Ending::Won if leader.sheet.status == Status::Up => (&FLED, Vec::from_iter(worst_hurt)),
            Ending::Won => (if fight.round() <= BRIEF { &SWIFT } else { &SLOW }, Vec::from_iter(worst_hurt)),
        };
        // Each fight has the next map, and takes the next line, so that they seldom repeat.
        let at =
            (run.terms.number("account") % 60) as usize + self.maps.current_number().unwrap_or(0) as usize;
        let kind = leader.name.kind();
        let line = lines.get(at % lines.len())?.replace('$', kind.trim_start_matches("The "));
        Some(line.replace('@', &all_of(about.iter().map(|one| &one.name))))
    }
}
