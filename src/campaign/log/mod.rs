//! The entries of one campaign, and the state that they add up to.

pub mod decide;
pub mod entry;
pub mod steps;

use std::cell::Cell;

use jiff::Timestamp;

use crate::campaign::forecast::{Forecast, Request};
use crate::campaign::log::decide::Decision;
use crate::campaign::log::entry::{Entry, Kind, Shared, State};
use crate::campaign::log::steps::Step;
use crate::campaign::{
    Audience, Audit, Campaign, Content, Files, Header, Report, Sheet, SheetField, Standing, Store, Story,
};
use crate::dice::Stream;
use crate::engine::command::Usage;
use crate::engine::record::{Mismatch, Recorded, Way};
use crate::engine::{
    Args, Choice, Common, Done, Field, Focus, Game, Id, Mark, Name, Odds, Pick, Rich, Roll, Score, Stop,
    Supply, Verb, View,
};

pub struct Log<G: Game> {
    pub(in crate::campaign) header: Header,
    pub(in crate::campaign) state: State<G>,
    /// Everything in the file, undos and redos included.
    entries: Vec<Entry<G>>,
    shared: Shared,
    /// Indexes of the entries that stand, oldest first.
    done: Vec<usize>,
    /// Indexes of those that `redo` would bring back, next one last.
    undone: Vec<usize>,
    pub(in crate::campaign) files: Option<Box<dyn Files>>,
    /// How many entries have been looked through for an undo or an override, and whether one was.
    assisted: Cell<(usize, bool)>,
}

impl<G: Game> Log<G> {
    pub fn new(header: Header) -> Self {
        let state = State { game: G::default(), common: Common::default() };
        Self {
            header,
            state,
            entries: Vec::new(),
            shared: Shared::default(),
            done: Vec::new(),
            undone: Vec::new(),
            files: None,
            assisted: Cell::default(),
        }
    }

    /// Applies an entry, whether it is new or read from a save. No rule is run.
    pub fn push(&mut self, mut entry: Entry<G>) -> Result<(), Mismatch> {
        match entry.kind {
            Kind::Move | Kind::Replace => {
                walk(&mut self.state, &entry, Way::Forward)?;
                self.done.push(self.entries.len());
                self.undone.clear();
            }
            Kind::Undo => {
                let index = self.done.pop().ok_or(Mismatch)?;
                walk(&mut self.state, &self.entries[index], Way::Back)?;
                self.undone.push(index);
            }
            Kind::Redo => {
                let index = self.undone.pop().ok_or(Mismatch)?;
                walk(&mut self.state, &self.entries[index], Way::Forward)?;
                self.done.push(index);
            }
        }
        self.shared.compact(&mut entry);
        self.entries.push(entry);
        Ok(())
    }

    /// The entries that stand, oldest first.
    pub(in crate::campaign) fn done(&self) -> impl DoubleEndedIterator<Item = &Entry<G>> + ExactSizeIterator {
        self.done.iter().map(|index| &self.entries[*index])
    }

    pub(in crate::campaign) fn numbered(&self, number: usize) -> Option<&Entry<G>> {
        self.entries.get(*self.done.get(number.checked_sub(1)?)?)
    }

    pub(in crate::campaign) fn next_undone(&self) -> Option<&Entry<G>> {
        self.entries.get(*self.undone.last()?)
    }

    pub(in crate::campaign) fn all(&self) -> &[Entry<G>] {
        &self.entries
    }

    /// A scenario leads its newcomers to a character each, and then into its first scene.
    fn opening(&self) -> Option<Choice> {
        let State { game, common } = &self.state;
        let first = common
            .prepared
            .scenes
            .first()
            .filter(|_| common.scene_now.is_none() && !common.prepared.pitch.is_empty())?;
        match game.roster().party().next() {
            _ if game.active().is_some() => None,
            Some(_) => Some(Choice::run(
                "begin",
                Rich::new().plain(format!("Begin: {}", first.title)),
                "scene start",
            )),
            None if common.prepared.heroes.is_empty() => None,
            None => Some(Choice::form("heroes", Rich::new().plain("Pick your characters"), "hero")),
        }
    }

    fn next_scene(&self) -> Option<Choice> {
        let next = self.state.common.next_scene()?;
        Some(Choice::run(
            "next scene",
            Rich::new().plain(format!("Next scene: {}", next.title)),
            "scene start",
        ))
    }

    fn commit(&mut self, decision: Decision<G>, store: Store<'_>) -> Done<Report> {
        match decision {
            Decision::Only(report) => Ok(report),
            Decision::Record(entry, report) => {
                // What is applied is what a later reading of the file will find. An entry that
                // would not read back is refused here, before it can spoil the save.
                let text = entry.text()?;
                let entry = Entry::read(&text)?;
                store(self, &text)?;
                self.push(entry)?;
                Ok(report)
            }
        }
    }

    fn verb(usage: &Usage) -> Option<&'static Verb<G>> {
        G::commands().verbs.iter().find(|verb| verb.usage.name == usage.name)
    }
}

pub(in crate::campaign) fn walk<G: Game>(
    state: &mut State<G>,
    entry: &Entry<G>,
    way: Way,
) -> Result<(), Mismatch> {
    match way {
        Way::Forward => entry.facts.iter().try_for_each(|fact| state.apply(fact, way)),
        Way::Back => entry.facts.iter().rev().try_for_each(|fact| state.apply(fact, way)),
    }
}

impl From<Mismatch> for Stop {
    fn from(mismatch: Mismatch) -> Self {
        Self::Nonsense(format!("The log is out of step: {mismatch}."))
    }
}

impl<G: Game> Campaign for Log<G> {
    fn header(&self) -> &Header {
        &self.header
    }

    fn common(&self) -> &Common {
        &self.state.common
    }

    fn run(&mut self, line: &str, supply: Supply, at: Timestamp, store: Store<'_>) -> Done<Report> {
        self.commit(self.decide(line, supply, at)?, store)
    }

    fn foresee(&self, line: &str) -> Done<Option<Odds>> {
        self.odds(line)
    }

    fn forecast(&self, request: &Request) -> Done<Forecast> {
        self.plan_forecast(request)
    }

    fn rolls_dice(&self, line: &str) -> bool {
        let is_thrown = |roll: &Roll| roll.stream != Stream::Scene && !roll.faces.is_empty();
        self.rehearse(line).ok().flatten().is_some_and(|(_, rolls)| rolls.iter().any(is_thrown))
    }

    fn view(&self, focus: &Focus, next: Option<&str>) -> View {
        let next = next.and_then(|line| self.rehearse(line).ok().flatten());
        let mut view = self.state.game.view(focus, next.as_ref().map(|(game, _)| game));
        let game = &self.state.game;
        let subject = focus.selected.or(view.active).and_then(|id| game.roster().get(id).ok());
        let conditions =
            subject.iter().flat_map(|one| &one.conditions).map(|held| Rich::new().warn(held.described(game)));
        view.meter.lines.extend(Some(Rich::joined(conditions, " · ")).filter(|line| !line.is_empty()));
        if let Some(opening) = self.opening().or_else(|| self.next_scene().filter(|_| view.prompt.lull)) {
            view.prompt.choices.insert(0, opening);
            view.prompt.first = 0;
        }
        view
    }

    fn sheet(&self, id: Id) -> Done<Sheet> {
        let game = &self.state.game;
        let character = game.roster().get(id)?;
        let field = |field: &'static Field<G>| {
            Ok(SheetField {
                name: field.name,
                help: field.help,
                value: (field.get)(game, id)?,
                options: &field.options,
                settable: field.set.is_some(),
                explained: field.why.is_some(),
            })
        };
        let fields = G::commands()
            .fields
            .iter()
            .filter(|field| field.is_listed_for(character))
            .map(field)
            .collect::<Done<_>>()?;
        Ok(Sheet { name: character.name.clone(), lines: game.sheet_lines(character), fields })
    }

    fn name(&self, id: Id) -> Option<Name> {
        self.state.game.roster().get(id).ok().map(|character| character.name.clone())
    }

    fn usages(&self) -> Vec<&'static Usage> {
        crate::campaign::log::decide::usages::<G>().collect()
    }

    fn is_open(&self, usage: &Usage) -> Done {
        match Self::verb(usage) {
            Some(verb) => verb.is_open(&self.state.game, &self.state.common),
            None => Step::of(usage).map_or(Ok(()), |step| self.can_step(step)),
        }
    }

    fn picks(&self, usage: &Usage, key: &str, so_far: &Args) -> Vec<Pick> {
        let State { game, common } = &self.state;
        match Self::verb(usage) {
            Some(verb) => verb.picks(game, common, key, so_far),
            None if key == "name" => game.roster().iter().map(|one| Pick::new(&one.name, "")).collect(),
            None if key == "entry" => {
                let latest = self.done().enumerate().rev().take(200);
                latest.map(|(index, entry)| Pick::new(index + 1, &entry.said)).collect()
            }
            None if key == "scene" => {
                common.prepared.scenes.iter().map(|one| Pick::new(&one.title, "")).collect()
            }
            None => Vec::new(),
        }
    }

    fn start(&self, usage: &Usage, key: &str) -> Option<String> {
        Self::verb(usage)?.start(&self.state.game, key)
    }

    fn standing(&self) -> usize {
        self.done.len()
    }

    fn entry(&self, number: usize) -> Option<Standing<'_>> {
        let reversed = self.state.common.reversed.contains(&number);
        self.numbered(number).map(|entry| Standing { said: &entry.said, log: &entry.log, reversed })
    }

    fn last_played(&self) -> Option<Timestamp> {
        self.entries.last().map(|entry| entry.at)
    }

    fn connect(&mut self, files: Box<dyn Files>) {
        self.files = Some(files);
    }

    fn adopt(&mut self, content: &Content, at: Timestamp, store: Store<'_>) -> Done<Report> {
        let blank = Entry::blank(at, &format!("import {}", crate::engine::command::quoted(&content.title)));
        self.commit(self.adopted(content, blank)?, store)
    }

    fn story(&self, audience: Audience, latest: Option<usize>) -> Done<Story> {
        self.tell(audience, latest)
    }

    fn sheets(&self) -> Done<String> {
        self.sheets_page()
    }

    fn previously(&self) -> String {
        self.recap()
    }

    fn audit(&self) -> Done<Audit> {
        self.audited()
    }

    fn score(&self) -> Option<Score> {
        let score = self.state.game.score()?;
        let (seen, assisted) = self.assisted.get();
        let assisted = assisted
            || self.entries[seen..]
                .iter()
                .any(|entry| entry.kind == Kind::Undo || entry.is_marked(Mark::Override));
        self.assisted.set((self.entries.len(), assisted));
        Some(Score { assisted: assisted || score.assisted, ..score })
    }

    fn written(&self) -> Done<Vec<String>> {
        self.entries.iter().map(Entry::text).collect()
    }
}
