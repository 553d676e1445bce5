//! `reverse`: the campaign as it would stand if one entry had never been made.
//!
//! The entries after it are played again, on the same characters and with the dice that they had.
//! One that cannot stand without it keeps its facts as nearly as it can, and is named.

use itertools::Itertools;

use super::decide::Decision;
use super::entry::{Entry, State};
use crate::campaign::Log;
use crate::engine::record::{Recorded, Way};
use crate::engine::text::fold;
use crate::engine::{
    DiceSupply, Done, Draft, Game, Id, LiveDice, Name, Phrase, Play, RecordedDice, Roll, Who, aside, figures,
    phrase, refuse, tell,
};

/// More dependent entries than this are only counted.
const MOST_NAMED: usize = 8;

type NumberedEntry<'a, G> = (usize, &'a Entry<G>);

impl<G: Game> Log<G> {
    pub(super) fn reverse(&self, number: usize, blank: Entry<G>) -> Done<Decision<G>> {
        let Some(entry) = self.numbered(number) else {
            refuse!(
                "There is no entry {number}: the log has {}. `log` shows their numbers.",
                self.done().len()
            );
        };
        if self.state.common.reversed.contains(&number) {
            refuse!("Entry {number} has been reversed already.");
        }
        if entry.facts.is_empty() {
            refuse!("Entry {number} left nothing that can be given back now. `set` can change any value.");
        }
        let Amendment { amended, dependent, .. } = self.replay_without(&self.whole_action(number)?)?;
        if let Some(twice) = amended.game.roster().iter().duplicates_by(|one| fold(one.name.as_str())).next()
        {
            refuse!("That would leave two characters called {}. Rename the present one first.", twice.name);
        }
        let mut after = self.state.clone();
        let played =
            after.play_out(&mut LiveDice::new(self.header.seed, DiceSupply::Program), |game, play| {
                tell!(play, None, Bookkeeping(Override), Warn, "GM reverses an earlier entry");
                aside!(play, "{entry}, `{said}`", entry = number, said = entry.said);
                for (who, change) in changes(game, &amended.game) {
                    tell!(play, &who, Bookkeeping, Plain, "is put right");
                    figures!(play, &who, "{change}", change);
                }
                play.secretly(|play| name_dependent(&dependent, play));
                (*game, *play.common) = (amended.game, amended.common);
                Ok(())
            })?;
        Ok(self.record(blank, &after, played))
    }

    /// `numbers` are those of one action, the earliest first.
    fn replay_without(&self, numbers: &[usize]) -> Done<Amendment<'_, G>> {
        let (present, number) = (&self.state, numbers.first().copied().unwrap_or_default());
        let (mut start, mut first, mut reversed) = (present.clone(), number, present.common.reversed.clone());
        // A reversal or a replacement on the way back leads further back, to what it corrected.
        for (index, entry) in self.done().enumerate().rev() {
            if index + 1 < first {
                break;
            }
            let after = start.common.reversed.clone();
            start.walk(entry, Way::Back)?;
            first = if entry.is_replacement() { first.min(index) } else { first };
            let before = &start.common.reversed;
            let changed =
                after.iter().chain(before).filter(|one| after.contains(one) != before.contains(one));
            for &one in changed {
                first = first.min(one);
                // To reverse a reversal brings back what it took out.
                if index + 1 == number {
                    reversed.retain(|held| *held != one);
                    reversed.extend(before.contains(&one).then_some(one));
                }
            }
        }
        reversed.extend(numbers.iter().filter(|number| !present.common.reversed.contains(number)));

        let mut replay = Amendment { amended: start.clone(), original: start, dependent: Vec::new() };
        let later = self.done_after(first.saturating_sub(1)).collect_vec();
        for rolled in later.chunk_by(|_, (_, next)| next.is_replacement()) {
            replay.follow(rolled, &reversed)?;
        }
        replay.amended.game.roster_mut().reuse_no_identity_of(present.game.roster());
        replay.amended.common.keep_dice_of(&present.common);
        replay.amended.common.aliases = present.common.aliases.clone();
        replay.amended.common.reversed = reversed;
        Ok(replay)
    }
}

/// Two campaigns side by side, going through the same entries.
struct Amendment<'a, G: Game> {
    /// As it was played.
    original: State<G>,
    /// As it would have been.
    amended: State<G>,
    dependent: Vec<NumberedEntry<'a, G>>,
}

/// What came of playing a command again.
struct Replayed<G: Game> {
    state: State<G>,
    actor: Option<Id>,
}

impl<'a, G: Game> Amendment<'a, G> {
    /// Takes one command, followed by any entries that replaced its dice.
    fn follow(&mut self, rolled: &[NumberedEntry<'a, G>], reversed: &[usize]) -> Done {
        let Some(&(number, command)) = rolled.first() else { return Ok(()) };
        let (before, mut kept) = (self.original.clone(), None);
        for (number, entry) in rolled {
            self.original.walk(entry, Way::Forward)?;
            if !reversed.contains(number) {
                kept = Some((*entry, self.original.clone()));
            }
        }
        let is_reversal = before.common.reversed != self.original.common.reversed;
        let Some((entry, after)) = kept.filter(|_| !is_reversal && !reversed.contains(&number)) else {
            return Ok(());
        };
        if before.game.roster().last_id() != after.game.roster().last_id() {
            self.amended.game.roster_mut().count_on_from(before.game.roster());
        }
        let again = |state: &State<G>, draft: &Draft| play_again(state, draft, command, &entry.rolls, &after);
        // An import, a hand edit or an older rule did what its line would not do today.
        let draft = G::commands().parse_whole(&command.said).and_then(|draft| before.read(&draft));
        let as_played = draft.ok().map(|ready| ready.draft()).and_then(|draft| {
            again(&before, &draft)
                .ok()
                .filter(|played| played.state == after)
                .map(|played| (draft, played.actor))
        });
        if let Some((draft, actor)) = as_played {
            let (turn, next_turn) = (before.game.active(), after.game.active());
            let in_step = self.amended.game.active() == turn;
            // It must not fall to another actor, and the turn must pass as it did for what follows.
            let stands = |played: &Replayed<G>| {
                let same_actor = in_step || actor.is_none() || actor != turn || played.actor == actor;
                let is_absent = |id| played.state.game.roster().get(id).is_err();
                let may_differ = turn == next_turn
                    || next_turn.is_some_and(is_absent)
                    || !in_step && self.dependent.is_empty();
                let waits_alike = played.state.is_waiting() == after.is_waiting();
                // An item whose definition has gone is still that item, and no story loot.
                let known = story_loot(&after).chain(story_loot(&self.amended)).collect_vec();
                same_actor
                    && waits_alike
                    && (may_differ || played.state.game.active() == next_turn)
                    && story_loot(&played.state).all(|name| known.contains(&name))
            };
            match again(&self.amended, &draft).ok().filter(stands) {
                Some(played) => {
                    self.amended = played.state;
                    return Ok(());
                }
                None => self.dependent.push((number, command)),
            }
        }
        let roster = self.amended.game.roster().clone();
        before.facts(&after, &mut |fact| self.amended.carry(&fact));
        // A new fight clears the fallen away, but not one who no longer fell.
        let had_fallen = |id| before.game.has_fallen(id) && after.game.roster().get(id).is_err();
        for one in
            roster.iter().filter(|one| had_fallen(one.id) && before.game.roster().get(one.id) != Ok(*one))
        {
            self.amended.game.roster_mut().bring_back(one);
        }
        Ok(())
    }
}

fn story_loot<G: Game>(state: &State<G>) -> impl Iterator<Item = &Name> {
    state.game.roster().iter().flat_map(|one| one.story_loot.keys())
}

fn play_again<G: Game>(
    state: &State<G>,
    draft: &Draft,
    command: &Entry<G>,
    rolls: &[Roll],
    as_played: &State<G>,
) -> Done<Replayed<G>> {
    let (ready, mut state) = (state.read(draft)?, state.clone());
    let played = state.play_out(&mut RecordedDice::new(rolls), |game, play| {
        play.now = command.at;
        ready.run(game, play)
    })?;
    state.common.keep_dice_of(&as_played.common);
    state.common.aliases = as_played.common.aliases.clone();
    Ok(Replayed { state, actor: played.events.iter().find_map(|event| Some(event.who.as_ref()?.0)) })
}

fn name_dependent<G: Game>(dependent: &[NumberedEntry<'_, G>], play: &mut Play<'_>) {
    for (entry, Entry { said, .. }) in dependent.iter().take(MOST_NAMED) {
        let kept = "cannot stand without it, and is kept as nearly as it can be";
        tell!(play, None, Bookkeeping, Warn, "Entry {entry}, `{said}`, {kept}", entry, said, kept);
    }
    if let Some(rest) = dependent.get(MOST_NAMED..).filter(|rest| !rest.is_empty()) {
        let numbers = rest.iter().map(|(number, _)| number).take(5 * MOST_NAMED).join(", ");
        tell!(
            play,
            None,
            Bookkeeping,
            Warn,
            "So are {more} more, from {numbers}",
            more = rest.len(),
            numbers
        );
    }
}

/// The fields that differ, for each character who is in both.
fn changes<G: Game>(before: &G, after: &G) -> Vec<(Who, Phrase)> {
    let of = |id| {
        let changed = G::commands().fields.iter().filter_map(|field| {
            let (was, is) = ((field.get)(before, id).ok()?, (field.get)(after, id).ok()?);
            (was != is).then(|| phrase!("{name} {was} → {is}", name = field.name, was, is))
        });
        Phrase::joined(changed, ", ")
    };
    after
        .roster()
        .iter()
        .map(|one| (one.who(), of(one.id)))
        .filter(|(_, change)| !change.is_empty())
        .collect()
}
