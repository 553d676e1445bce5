//! What the screen and the command line may ask of a log, whatever its game.

use jiff::Timestamp;

use super::decide::Decision;
use super::entry::{Entry, State};
use crate::campaign::forecast::{Forecast, SceneTrial};
use crate::campaign::wrap_up::WrapUp;
use crate::campaign::{
    Audit, Campaign, Change, Checkpoint, Content, Files, Header, Input, Log, Passage, Report, Sheet,
    Standing, Store, Story, Summary,
};
use crate::dice::Stream;
use crate::engine::bots::{Proposal, propose};
use crate::engine::command::{Holds, Named, Usage, quoted};
use crate::engine::notebook::Contents;
use crate::engine::sheet::Form;
use crate::engine::verbs::campaign::{NextTable, Request, RunCount};
use crate::engine::verbs::scenes::StartScene;
use crate::engine::{
    AddHero, Ask, Audience, Choice, Common, DiceSupply, Done, Draft, Event, Focus, Game, Id, Name, Odds,
    Pick, Rich, Roll, Score, View, Who, refuse, solo,
};

impl<G: Game> Log<G> {
    /// A scenario leads its newcomers to a character each, and then into its first scene.
    fn opening(&self) -> Option<Choice> {
        let State { game, common } = &self.state;
        let first = common.prepared.scene_after(None).filter(|_| common.is_unplayed())?;
        match game.roster().party().next() {
            _ if game.active().is_some() => None,
            Some(_) => Some(start_scene("begin", format!("Begin: {}", first.title))),
            None if common.prepared.heroes.is_empty() => None,
            None => Some(Choice::form::<AddHero>("heroes", Rich::new().plain("Pick your characters"))),
        }
    }

    fn next_scene(&self) -> Option<Choice> {
        let next = self.state.common.next_scene()?;
        Some(start_scene("next scene", format!("Next scene: {}", next.title)))
    }
}

fn start_scene(brief: &'static str, label: String) -> Choice {
    Choice::run(brief, Rich::new().plain(label), &StartScene { scene: None })
}

impl<G: Game> Campaign for Log<G> {
    fn header(&self) -> &Header {
        &self.header
    }

    fn common(&self) -> &Common {
        &self.state.common
    }

    fn contents(&self) -> Contents<'_> {
        Contents::of(&self.state.game, &self.state.common)
    }

    fn foresee_import(&self, draft: &Draft) -> Done<Option<Vec<Event>>> {
        match self.request(draft)? {
            Request::Import(asked) => self.try_import(&asked),
            _ => Ok(None),
        }
    }

    fn run(&mut self, input: &Input, supply: DiceSupply, at: Timestamp, store: Store<'_>) -> Done<Report> {
        let later = supply.for_a_later_command();
        let report = self.commit(self.sound(self.decide(input, supply, at))?, store)?;
        match report {
            Report::Told(events) if self.is_to_go_on(input) => self.play_foes(events, &later, at, store),
            report => Ok(report),
        }
    }

    fn parse(&self, line: &str) -> Done<Draft> {
        G::commands().parse_whole(line)
    }

    fn line(&self, draft: &Draft) -> String {
        G::commands().line(draft)
    }

    fn foresee(&self, draft: &Draft) -> Done<Option<Odds>> {
        self.odds(&G::commands().unwrapped(draft.clone())?)
    }

    fn odds_for_later(&self, draft: &Draft) -> crate::campaign::OddsWork {
        let (state, draft, seed) = (self.state.clone(), draft.clone(), self.header.seed);
        Box::new(move || state.odds(&G::commands().unwrapped(draft)?, seed))
    }

    fn forecast(&self, draft: &Draft) -> Done<Forecast> {
        match self.request(draft)? {
            Request::AskForecast(asked) => self.plan_forecast(&asked),
            _ => refuse!("`{}` is no forecast.", draft.verb),
        }
    }

    fn scene_trial(&self, title: &Name, runs: Option<RunCount>) -> SceneTrial {
        self.plan_scene_trial(title, runs)
    }

    fn opposition(&self) -> (&'static str, &'static str) {
        G::OPPOSITION
    }

    fn belongs_to_a_scene(&self, id: Id) -> bool {
        self.is_only_a_scenes(id)
    }

    fn is_fighting(&self) -> bool {
        self.is_in_a_fight()
    }

    fn wrap_up(&self, since: usize, finder: Option<Id>) -> Done<WrapUp> {
        self.sound(self.wrapped_up(since, finder))
    }

    fn summary_of_play(&self) -> Summary {
        self.summarised()
    }

    fn unplayed(&self) -> Done<Content> {
        self.check_open(NextTable::NAME).and_then(|()| self.sound(self.scenario_unplayed()))
    }

    fn proposal(&self) -> Done<Proposal> {
        propose(&self.state.game, &self.state.common)
    }

    fn allows(&self, draft: &Draft) -> bool {
        self.rehearse(draft).is_ok()
    }

    fn rolls_dice(&self, draft: &Draft) -> bool {
        let is_thrown = |roll: &Roll| roll.stream != Stream::Scene && !roll.faces.is_empty();
        self.rehearse(draft).is_ok_and(|(_, rolls)| rolls.iter().any(is_thrown))
    }

    fn roll_to_replace(&self) -> Option<Ask> {
        self.first_roll_of_the_latest()
    }

    fn active(&self) -> Option<Id> {
        self.state.game.active()
    }

    fn view(&self, focus: &Focus, next: Option<&Draft>) -> View {
        let next = next.and_then(|draft| self.rehearse(draft).ok());
        let mut view = self.state.game.view(focus, next.as_ref().map(|(game, _)| game));
        let game = &self.state.game;
        view = view.with_map(game, Audience::Gm).with_run(game, &self.state.common);
        let subject = focus.selected.or(view.active).and_then(|id| game.roster().get(id).ok());
        let conditions =
            subject.iter().flat_map(|one| &one.conditions).map(|held| Rich::new().warn(held.described(game)));
        view.meter.urgent_note(Rich::joined(conditions, " · "));
        view.prompt.first = self.closing(&view).unwrap_or(view.prompt.first);
        let scene = self.opening().or_else(|| self.next_scene().filter(|_| view.prompt.lull));
        if let Some(step) = scene.or_else(|| self.reveal_attackers(&view)) {
            view.prompt.choices.insert(0, step);
            view.prompt.first = 0;
        }
        view
    }

    fn sheet(&self, id: Id) -> Done<Sheet> {
        Sheet::of(&self.state.game, id)
    }

    fn sheet_form(&self, id: Id) -> Done<Form> {
        self.form_in(&self.state, id)
    }

    fn changes(&self, id: Id, field: &str) -> Vec<Change> {
        self.sound(Ok(self.changes_to(id, field))).unwrap_or_default()
    }

    fn who(&self, id: Id) -> Option<Who> {
        self.state.game.roster().who(id).ok()
    }

    fn find(&self, typed: &str) -> Done<Who> {
        self.state.game.roster().find(typed)
    }

    fn usages(&self) -> Vec<&'static Usage> {
        G::commands().usages().collect()
    }

    fn usage(&self, draft: &Draft) -> Option<&'static Usage> {
        G::commands().named(draft.verb).map(|verb| &verb.usage)
    }

    fn is_open(&self, usage: &Usage) -> Done {
        G::commands().verb(usage.name)?.is_open(&self.state.game, &self.state.common)?;
        self.check_open(usage.name)
    }

    fn picks(&self, so_far: &Draft, slot: usize) -> Vec<Pick> {
        const MOST_ENTRIES: usize = 200;
        let Ok(verb) = G::commands().verb(so_far.verb) else { return Vec::new() };
        if verb.usage.slots.get(slot).is_some_and(|slot| slot.holds == Holds::Entry) {
            let latest = self.done().enumerate().rev().take(MOST_ENTRIES);
            return latest.map(|(index, entry)| Pick::new(index + 1, &entry.said)).collect();
        }
        verb.picks(&self.state.game, &self.state.common, slot, so_far)
    }

    fn start(&self, usage: &Usage, slot: usize) -> Option<String> {
        G::commands().verb(usage.name).ok()?.start(&self.state.game, slot)
    }

    fn standing(&self) -> usize {
        self.done.len()
    }

    fn entry(&self, number: usize) -> Option<Standing<'_>> {
        let reversed = self.state.common.reversed.contains(&number);
        self.numbered(number).map(|entry| Standing {
            said: &entry.said,
            events: &entry.events,
            rolls: &entry.rolls,
            reversed,
        })
    }

    fn is_struck_out(&self, number: usize) -> bool {
        self.is_struck(number)
    }

    fn passage(&self, number: usize) -> Option<Passage> {
        self.passage_numbered(number)
    }

    fn foresee_reversal(&self, number: usize) -> Done<Vec<Event>> {
        Ok(match self.sound(self.reverse(number, Entry::blank(Timestamp::UNIX_EPOCH, "")))? {
            Decision::Record(entry, _) => entry.events,
            Decision::Only(_) => Vec::new(),
        })
    }

    fn last_played(&self) -> Option<Timestamp> {
        self.all().next_back().map(|entry| entry.at)
    }

    fn connect(&mut self, files: Box<dyn Files>) {
        self.files = Some(files);
    }

    fn adopt(&mut self, content: &Content, at: Timestamp, store: Store<'_>) -> Done<Report> {
        let blank = Entry::blank(at, &format!("import {}", quoted(&content.title)));
        self.commit(self.adopted(content, blank)?, store)
    }

    fn story(&self, audience: Audience, latest: Option<usize>) -> Done<Story> {
        self.sound(self.tell(audience, latest))
    }

    fn sheets(&self, of_foes: bool) -> Done<String> {
        self.sound(self.sheets_page(of_foes))
    }

    fn previously(&self) -> String {
        self.sound(Ok(self.recap())).unwrap_or_else(|why| why.to_string())
    }

    fn audit(&self) -> Done<Audit> {
        self.sound(self.audited())
    }

    fn score(&self) -> Option<Score> {
        let State { game, common } = &self.state;
        let score = solo::score(game, common)?;
        if common.run.is_some() {
            return Some(score);
        }
        Some(Score { assisted: self.index.is_assisted || score.assisted, ..score })
    }

    fn recorded(&self) -> usize {
        self.entries.len()
    }

    fn written(&self) -> Done<Vec<String>> {
        self.sound(self.all().map(Entry::text).collect())
    }

    fn checkpoint(&self) -> Done<Checkpoint> {
        self.sound(self.summed_up())
    }
}
