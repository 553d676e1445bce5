//! The latest fight, counted up from the log, and what is left to do after it.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;

use crate::campaign::log::entry::{Entry, State};
use crate::campaign::{Campaign, Log};
use crate::engine::bots::Ending;
use crate::engine::command::Named;
use crate::engine::fight::Status;
use crate::engine::record::Way;
use crate::engine::text::counted;
use crate::engine::verbs::campaign::Reverse;
use crate::engine::wrap_up::{AfterFight, Health, Step, WrapUpRules};
use crate::engine::{Action, Done, Draft, EventKind, Game, Id, Mark, Name, Ordered, Rich, Stop, Who, refuse};

#[derive(Clone, Debug)]
pub struct WrapUp {
    /// The number of the entry that ended it.
    pub last: usize,
    pub scene: Option<Name>,
    pub ending: Ending,
    /// "3 rounds"
    pub length: String,
    /// The party first.
    pub fighters: Vec<Fighter>,
    /// The health of the party and of their foes, at the start and after each change.
    pub course: Vec<[i32; 2]>,
    pub hardest_blow: Option<Blow>,
    pub finder: Option<Who>,
    pub tasks: Vec<Task>,
}

#[derive(Clone, Debug)]
pub struct Fighter {
    pub who: Who,
    /// As it is now, or as it last was for someone who has been removed.
    pub health: Health,
    pub conditions: Vec<Name>,
    /// They were out of the fight before it ended, on their feet.
    pub has_left: bool,
    pub dealt: i32,
    pub taken: i32,
    pub felled: u32,
}

#[derive(Clone, Debug)]
pub struct Blow {
    pub by: Name,
    pub to: Name,
    pub amount: i32,
}

#[derive(Clone, Debug)]
pub struct Task {
    pub step: Step,
    /// What its key does, or why it does nothing. Nothing, once it is finished.
    pub action: Option<Result<Action, String>>,
    pub odds: Rich,
    /// What came of it, the latest time that it was done.
    pub outcome: Vec<String>,
}

/// A fight, as the log has it.
struct Fought<G: Game> {
    /// The number of the entry that ended it.
    last: usize,
    ended: State<G>,
    rounds: Option<i32>,
    rolls: usize,
    fighters: BTreeMap<Id, Fighter>,
    course: Vec<[i32; 2]>,
    hardest_blow: Option<Blow>,
}

impl<G: Game> Fought<G> {
    /// Takes in one command, latest first.
    fn count(&mut self, rules: &WrapUpRules<G>, entry: &Entry<G>, before: &G, after: &G, stands: bool) {
        for id in (rules.fighters)(before).unwrap_or_default() {
            let Ok(one) =
                self.ended.game.roster().get(id).or(after.roster().get(id)).or(before.roster().get(id))
            else {
                continue;
            };
            let (health, is_late) = ((rules.health)(after, one), !self.course.is_empty());
            let has_left = health.status == Status::Up && (is_late || one.benched);
            let (who, conditions) = (one.who(), Vec::new());
            let fighter = Fighter { who, health, conditions, has_left, dealt: 0, taken: 0, felled: 0 };
            self.fighters.entry(id).or_insert(fighter);
        }
        let health = |game: &G, id: Id| game.roster().get(id).ok().map(|one| (rules.health)(game, one));
        let mut sums = [[0; 2]; 2];
        for id in self.fighters.keys().copied().collect_vec() {
            let Some((was, is)) = health(before, id).zip(health(after, id)) else { continue };
            let (had, has) = (was.gauge.now.max(0), is.gauge.now.max(0));
            sums[0][usize::from(was.is_foe)] += has;
            sums[1][usize::from(was.is_foe)] += had;
            // A value that the GM has set by hand is a correction, and no blow.
            if has < had && stands && !(entry.is_marked(Mark::Override) && entry.rolls.is_empty()) {
                let fell = was.status == Status::Up && is.status != Status::Up;
                self.note_harm(id, had - has, fell, self.cause(entry, before, id, was.is_foe));
            }
        }
        self.course.extend(sums);
        self.rolls += usize::from(stands && !entry.rolls.is_empty());
    }

    /// The one of the other side who acts in an entry. The GM's `damage` goes to whoever has the turn.
    fn cause(&self, entry: &Entry<G>, before: &G, victim: Id, is_foe: bool) -> Option<Id> {
        let is_opposed = |id: &Id| self.fighters.get(id).is_some_and(|one| one.health.is_foe != is_foe);
        let deeds =
            entry.events.iter().filter(|event| matches!(event.kind, EventKind::Action | EventKind::Roll));
        let deeds = deeds.ordered_by(|event| event.people.iter().all(|person| person.0 != victim));
        let on_turn = || before.round_now().and(before.active()).filter(|_| entry.said.starts_with("damage"));
        deeds
            .filter_map(|event| Some(event.who.as_ref()?.0))
            .find(is_opposed)
            .or_else(|| on_turn().filter(is_opposed))
    }

    fn note_harm(&mut self, victim: Id, amount: i32, fell: bool, by: Option<Id>) {
        let Some(victim) = self.fighters.get_mut(&victim) else { return };
        victim.taken = victim.taken.saturating_add(amount);
        let to = victim.who.name.clone();
        let Some(dealer) = by.and_then(|by| self.fighters.get_mut(&by)) else { return };
        (dealer.dealt, dealer.felled) =
            (dealer.dealt.saturating_add(amount), dealer.felled + u32::from(fell));
        if self.hardest_blow.as_ref().is_none_or(|blow| blow.amount <= amount) {
            self.hardest_blow = Some(Blow { by: dealer.who.name.clone(), to, amount });
        }
    }

    /// Without a turn list, foes that came and went with no harm done made no fight.
    fn is_a_fight(&self) -> bool {
        let all = || self.fighters.values();
        self.rounds.is_some() || all().any(|one| one.health.is_foe) && all().any(|one| one.taken > 0)
    }
}

impl<G: Game> Log<G> {
    pub(in crate::campaign) fn is_in_a_fight(&self) -> bool {
        G::commands().wrap_up.as_ref().is_some_and(|rules| (rules.fighters)(&self.state.game).is_some())
    }

    /// The latest that ended after the entry of this number.
    fn latest_fight(&self, rules: &WrapUpRules<G>, since: usize) -> Done<Option<Fought<G>>> {
        let (mut state, mut found) = (self.state.clone(), None::<Fought<G>>);
        let mut after = state.clone();
        for (index, entry) in self.done().enumerate().rev() {
            if found.is_none() && index < since {
                break;
            }
            state.walk(entry, Way::Back)?;
            // New dice are counted with the command that they belong to.
            if entry.is_replacement() {
                continue;
            }
            let (was_on, parked) = ((rules.fighters)(&state.game).is_some(), (rules.parked)(&state.game));
            let is_over = (rules.fighters)(&after.game).is_none() && (rules.parked)(&after.game) == parked;
            if found.is_none() && was_on && is_over {
                let (fighters, course, hardest_blow, rolls) = Default::default();
                let (last, ended, rounds) = (index + 1, after.clone(), state.game.round_now());
                found = Some(Fought { last, ended, rounds, rolls, fighters, course, hardest_blow });
            }
            // While it is parked, what happens is no part of it.
            if let Some(fought) = found.as_mut().filter(|it| (rules.parked)(&it.ended.game) == parked) {
                let stands = !self.state.common.reversed.contains(&(index + 1))
                    && !entry.said.starts_with(Reverse::NAME);
                match was_on {
                    true => fought.count(rules, entry, &state.game, &after.game, stands),
                    false if fought.is_a_fight() => break,
                    false => found = None,
                }
            }
            after = state.clone();
        }
        Ok(found.filter(Fought::is_a_fight))
    }

    pub(in crate::campaign) fn wrapped_up(&self, since: usize, finder: Option<Id>) -> Done<WrapUp> {
        let Some(rules) = &G::commands().wrap_up else { refuse!("{} has no fights.", G::ABOUT.title) };
        if self.is_in_a_fight() {
            refuse!("The fight is still on. Its wrap-up comes when it has ended.");
        }
        let Some(fought) = self.latest_fight(rules, since)? else { refuse!("No fight has ended yet.") };
        let at_the_end =
            |is_foe: bool| fought.fighters.values().filter(move |one| one.health.is_foe == is_foe);
        let holds = |is_foe| at_the_end(is_foe).any(|one| one.health.status == Status::Up && !one.has_left);
        let ending = match (holds(false), holds(true)) {
            (true, false) if at_the_end(true).next().is_some() => Ending::Won,
            (false, _) if at_the_end(false).any(|one| one.health.status != Status::Up) => Ending::Lost,
            _ => Ending::Stalemate,
        };
        let State { game, common } = &self.state;
        let able = || game.roster().party().filter(|one| !game.has_fallen(one.id));
        let finder = able().find(|one| Some(one.id) == finder).or(able().next()).map(|one| one.who());
        let fallen = at_the_end(true).filter(|one| one.health.status != Status::Up).map(|one| one.who.id);
        let after = AfterFight {
            ended: &fought.ended.game,
            fallen_foes: &fallen.collect_vec(),
            finder: finder.as_ref(),
        };
        let at_first = rules.all_steps(&fought.ended.game, &fought.ended.common, &after);
        let tasks = self.tasks(at_first, rules.all_steps(game, common, &after), fought.last);
        let as_now = |fighter: Fighter| match game.roster().get(fighter.who.id) {
            Ok(one) => Fighter {
                health: (rules.health)(game, one),
                conditions: one.conditions.iter().map(|held| held.name.clone()).collect(),
                ..fighter
            },
            Err(_) => fighter,
        };
        Ok(WrapUp {
            last: fought.last,
            scene: fought.ended.common.scene_now.clone(),
            ending,
            length: fought
                .rounds
                .map_or(counted(fought.rolls, "roll", "rolls"), |it| counted(it, "round", "rounds")),
            fighters: fought.fighters.into_values().map(as_now).ordered_by(|one| one.health.is_foe).collect(),
            course: fought.course.into_iter().rev().dedup().collect(),
            hardest_blow: fought.hardest_blow,
            finder,
            tasks,
        })
    }

    /// A step that was on offer as the fight ended, and is no longer, has been seen to.
    fn tasks(&self, at_first: Vec<Step>, now: Vec<Step>, last: usize) -> Vec<Task> {
        let since = (last + 1..=self.standing()).filter(|number| !self.is_struck(*number));
        let since = since.filter_map(|number| self.numbered(number));
        let since = since.filter_map(|entry| Some((self.parse(&entry.said).ok()?.verb, entry))).collect_vec();
        let all = at_first.iter().chain(&now).unique_by(|step| step.key).ordered_by(|step| step.part);
        let task = |first: &Step| {
            let open = now.iter().find(|step| step.key == first.key);
            let verb = first.ways.first().map(|way| way.verb);
            let latest = since.iter().rfind(|(said, _)| Some(*said) == verb);
            let told = latest.into_iter().flat_map(|(_, entry)| &entry.events).map(ToString::to_string);
            let way =
                open.filter(|step| !step.is_once || latest.is_none()).map(|step| self.best_way(&step.ways));
            Task {
                step: open.unwrap_or(first).clone(),
                odds: way.iter().flatten().next().map(|(_, odds)| odds.clone()).unwrap_or_default(),
                action: way.map(|way| way.map(|(action, _)| action).map_err(|why| why.to_string())),
                outcome: told.collect(),
            }
        };
        all.map(task).collect()
    }

    fn best_way(&self, ways: &[Draft]) -> Done<(Action, Rich)> {
        let mut refusal = None;
        for way in ways {
            if G::commands().verb(way.verb)?.usage.check_whole(way).is_err() {
                return Ok((Action::Form(way.clone()), Rich::new()));
            }
            match self.foresee(way) {
                Ok(odds) => {
                    return Ok((Action::Run(way.clone()), odds.map(|it| it.in_brief()).unwrap_or_default()));
                }
                Err(why) => refusal = refusal.or(Some(why)),
            }
        }
        Err(refusal.unwrap_or(Stop::Nonsense("Nobody can do that now.".to_owned())))
    }
}

impl Fighter {
    /// "dead", "fled", "hurt" and the like.
    pub fn state(&self) -> String {
        let Health { gauge, status, .. } = self.health;
        match status {
            Status::Up if self.has_left => "got away".to_owned(),
            Status::Up if gauge.now < gauge.most => "hurt".to_owned(),
            Status::Up => "unhurt".to_owned(),
            fallen => fallen.to_string(),
        }
    }
}

impl WrapUp {
    pub fn verdict(&self) -> &'static str {
        match self.ending {
            Ending::Won => "Victory",
            Ending::Lost => "Defeat",
            Ending::Stalemate => "Broken off",
        }
    }

    /// With the line to type for each step.
    pub(in crate::campaign) fn in_words(&self, line: &dyn Fn(&Draft) -> String) -> String {
        let task = |Task { step, action, .. }: &Task| {
            let house = if step.is_house { " (house value)" } else { "" };
            let next = match action {
                None => "done".to_owned(),
                Some(Ok(Action::Run(draft))) => format!("`{}`", line(draft)),
                Some(Ok(Action::Form(draft))) => format!("`{} ...`", line(draft)),
                Some(Err(why)) => why.clone(),
            };
            format!("  {}: {}{house}. {next}", step.title, step.amount)
        };
        let (fighters, tasks) = (self.fighters.iter().join("\n  "), self.tasks.iter().map(task).join("\n"));
        format!("{} after {}\n  {fighters}\nNext\n{tasks}", self.verdict(), self.length)
    }
}

impl fmt::Display for Fighter {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { who, health: Health { gauge, .. }, dealt, taken, .. } = self;
        write!(out, "{who}: {}, {} of {}, dealt {dealt}, took {taken}", self.state(), gauge.now, gauge.most)
    }
}
