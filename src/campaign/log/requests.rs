//! Carrying out the commands that are about the campaign itself: undo, corrections, reports and files.

use itertools::Itertools;

use super::decide::Decision;
use super::entry::{Entry, Kind, State};
use crate::campaign::forecast::Progress;
use crate::campaign::reports::{luck, manual, search};
use crate::campaign::{Campaign, Log, Report, rules_card};
use crate::engine::command::Named;
use crate::engine::record::Way;
use crate::engine::verbs::campaign::{NextTable, Redo, Replace, Request, ShowWrapUp, TellStory, Undo};
use crate::engine::verbs::tables::{self, RollTable};
use crate::engine::{
    Audience, DiceSupply, Done, Draft, Game, LiveDice, Ordered, Play, Stop, only_if, refuse,
};

impl<G: Game> Log<G> {
    /// Why the log as it stands bars a command, if it does.
    pub(super) fn check_open(&self, verb: &str) -> Done {
        match verb {
            Undo::NAME => self.latest().map(drop),
            ShowWrapUp::NAME => {
                only_if(G::commands().wrap_up.is_some(), "This game has no fights to wrap up.")
            }
            NextTable::NAME => only_if(
                !self.state.common.prepared.scenes.is_empty(),
                "This campaign has no scenes, so there is no scenario to set again.",
            ),
            Redo::NAME => self.to_redo().map(drop),
            Replace::NAME => only_if(
                self.latest().is_ok_and(|latest| !latest.rolls.is_empty()),
                "The latest command rolled no dice, so there is no result to replace.",
            ),
            _ => Ok(()),
        }
    }

    pub(super) fn latest(&self) -> Done<&Entry<G>> {
        self.done().next_back().ok_or_else(|| Stop::Nonsense("There is nothing to undo.".to_owned()))
    }

    fn to_redo(&self) -> Done<&Entry<G>> {
        self.next_undone().ok_or_else(|| Stop::Nonsense("There is nothing to redo.".to_owned()))
    }

    pub(in crate::campaign) fn request(&self, draft: &Draft) -> Done<Request> {
        self.check_open(draft.verb)?;
        only_if(draft.faces.is_none() || draft.is::<Replace>(), "This rolls no dice, so it takes no faces.")?;
        let State { mut game, mut common } = self.state.clone();
        let mut dice = LiveDice::new(self.header.seed, DiceSupply::Program);
        let mut play = Play::new(&mut common, &mut dice);
        self.state.read(draft)?.run(&mut game, &mut play)?;
        play.take_request().ok_or_else(|| Stop::Nonsense(format!("`{}` is a move of the game.", draft.verb)))
    }

    pub(super) fn carry_out(&self, request: Request, blank: Entry<G>) -> Done<Decision<G>> {
        let answer = |text: String| Decision::Only(Report::Answer(text));
        let stepped = |kind, text| Decision::Record(Entry { kind, ..blank.clone() }, Report::Stepped(text));
        let since = |is_several| if is_several { ", and all that came of it" } else { "" };
        Ok(match request {
            Request::Undo(_) => {
                let first = self.undo_reaches()?;
                let since = since(self.done().len() > first);
                let gist = self.numbered(first).map(Entry::gist).unwrap_or_default();
                stepped(Kind::Undo, format!("Took back {gist}{since}"))
            }
            Request::Redo(_) => {
                let since = since(self.undone.last().is_some_and(|taken| taken.len() > 1));
                stepped(Kind::Redo, format!("Brought back {}{since}", self.to_redo()?.gist()))
            }
            Request::Force(force) => refuse!("`{}` cannot be forced twice.", force.line),
            Request::Replace(replace) => self.replace(&replace, blank)?,
            Request::Reverse(reverse) => self.reverse(reverse.entry.0, blank)?,
            Request::Chances(chances) => answer(self.chances(&G::commands().parse_whole(&chances.line)?)?),
            Request::AskForecast(asked) => {
                answer(self.plan_forecast(&asked)?.run(&Progress::default())?.to_string())
            }
            Request::LuckReport(_) => answer(luck::report(self)),
            Request::ReviewChoices(_) => answer(self.review()?),
            Request::PrintLog(log) => {
                answer(self.printed(log.count.map_or(10, |count| count.count() as usize)))
            }
            Request::TellStory(TellStory { file: None }) => answer(self.tale()?.to_read()),
            Request::TellStory(TellStory { file: Some(file) }) => {
                self.write_file(&file, &self.tale()?.in_markdown())?
            }
            Request::ShowWrapUp(_) => answer(self.wrapped_up(0, None)?.in_words(&|draft| self.line(draft))),
            Request::NextTable(_) => {
                refuse!("Only a campaign that has a file can set another table beside it.")
            }
            Request::ExportHandout(export) => self.write_file(&export.file, &self.handout(&export.page)?)?,
            Request::Recap(_) => answer(self.recap()),
            Request::Search(asked) => answer(search::printed(self, asked.words.as_deref())?),
            Request::Import(import) => self.import(&import, blank)?,
            Request::ExportNotebook(export) => self.export_notebook(&export)?,
            Request::Export(export) => {
                let audience = if export.players { Audience::Players } else { Audience::Gm };
                self.write_file(&export.file, &(self.tell(audience, None)?.written(export.format) + "\n"))?
            }
            Request::ExportCharacter(export) => {
                self.write_file(&export.file, &self.character_file(&export.name)?)?
            }
            Request::ExportScenario(export) => self.write_file(&export.file, &self.scenario_file()?)?,
            Request::ExportSheets(export) => {
                self.write_file(&export.file, &self.sheets_page(export.foes)?)?
            }
            Request::ExportCard(export) => self.write_file(&export.file, &rules_card(&G::ABOUT))?,
            Request::Help(help) => answer(manual::help::<G>(help.command.as_deref())?),
        })
    }

    fn chances(&self, draft: &Draft) -> Done<String> {
        if let Some(table) = draft.all(0).next().filter(|_| draft.is::<RollTable>()) {
            return tables::show(&self.contents(), table.as_str());
        }
        match self.odds(draft)? {
            Some(odds) => Ok(odds.in_full()),
            None => refuse!("That command has no odds to show. For plain dice, use `odds`."),
        }
    }

    fn review(&self) -> Done<String> {
        const SHOWN: usize = 7;
        let (mut state, mut regrets) = (State::<G>::default(), Vec::new());
        for entry in self.done() {
            let before = state.game.clone();
            state.walk(entry, Way::Forward)?;
            regrets.extend(before.regret(&state.game));
        }
        let costliest = regrets.into_iter().ordered_with(|a, b| b.cost.total_cmp(&a.cost)).take(SHOWN);
        Ok(match costliest.map(|regret| regret.told).join("\n") {
            told if told.is_empty() => "No choice so far is known to have cost anything.".to_owned(),
            told => told,
        })
    }

    fn printed(&self, count: usize) -> String {
        let numbered = self.done_after(self.done.len().saturating_sub(count));
        let lines = numbered.map(|(number, entry)| {
            let told = entry.events.iter().map(|event| format!("\n    {event}")).join("");
            format!("{number}. {}{told}", entry.said)
        });
        lines.reduce(|all, entry| all + "\n" + &entry).unwrap_or_else(|| "The log is empty.".to_owned())
    }
}
