//! Commands about the log itself: undo, redo, corrections and reports.

use std::sync::LazyLock;

use itertools::Itertools;

use crate::campaign::forecast::{self, Progress, Request};
use crate::campaign::log::decide::{Command, Decision, play_out};
use crate::campaign::log::entry::{Entry, Kind};
use crate::campaign::log::walk;
use crate::campaign::reports::{luck, manual};
use crate::campaign::{Format, Log, Report, rules_card};
use crate::engine::command::{Group, Prominence, Usage};
use crate::engine::record::{Recorded, Way};
use crate::engine::text::fold;
use crate::engine::{Args, Bounded, Done, Game, LiveDice, Param, Stop, Supply, Typed, refuse, tell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::campaign) enum Step {
    Undo,
    Redo,
    Force,
    Replace,
    Reverse,
    Chances,
    Forecast,
    Luck,
    Review,
    Log,
    Help,
    Recap,
    Import,
    Export,
    ExportCharacter,
    ExportScenario,
    ExportSheets,
    ExportCard,
}

type Number = Bounded<1, 99_999_999>;

impl Step {
    pub fn all() -> &'static [(Self, Usage)] {
        static ALL: LazyLock<[(Step, Usage); 18]> = LazyLock::new(|| {
            let usage = Param::<()>::usage;
            let keyed = |key, prominence, usage| Usage { key: Some(key), prominence, ..usage };
            let file = || Param::word("file", "A new file; none is overwritten");
            let format = Param::word("format", "Markdown, one web page, or JSON").of::<Format>();
            let story = vec![
                format,
                Param::word("file", "A new file, such as story.md; none is overwritten"),
                Param::flag("players", "Leave out every secret"),
            ];
            let character = vec![Param::word("name", "Who").picks(|_, _| Vec::new()).selected(), file()];
            let pack = vec![Param::word("file", "A pack, a scenario or a character")];
            let prepared = Group::Preparation;
            let line = || vec![Param::text("line", "Any command of the game")];
            let faces = vec![Param::words("face", "The faces instead, or =TOTAL")];
            let number = vec![Param::word("entry", "Its number in the log").picks(|_, _| Vec::new()).open()];
            let count = vec![Param::word("count", "How many; ten if left out").optional()];
            let topic = vec![Param::text("command", "One command, or `rules`").optional()];
            [
                (
                    Step::Undo,
                    keyed(
                        'u',
                        Prominence::Always,
                        usage("undo", "Take back the last command", Group::Gm, vec![]),
                    ),
                ),
                (
                    Step::Redo,
                    keyed(
                        'U',
                        Prominence::Usual,
                        usage("redo", "Bring back what was undone", Group::Gm, vec![]),
                    ),
                ),
                (Step::Force, usage("force", "Do what a rule would refuse, as a ruling", Group::Gm, line())),
                (
                    Step::Replace,
                    keyed(
                        '=',
                        Prominence::Late,
                        usage("replace", "Give the latest roll other faces", Group::Gm, faces),
                    ),
                ),
                (
                    Step::Reverse,
                    usage("reverse", "Correct or fix an old mistake, keeping the rest", Group::Gm, number),
                ),
                (
                    Step::Chances,
                    usage("chances", "Show a command's exact odds without rolling", Group::Dice, line()),
                ),
                (
                    Step::Luck,
                    usage("luck-report", "Set each player's dice beside the average", Group::Dice, vec![]),
                ),
                (Step::Forecast, forecast::usage()),
                (Step::Review, usage("review", "List the choices that cost most", Group::Dice, vec![])),
                (Step::Log, usage("log", "Print the latest entries, numbered", Group::Story, count)),
                (
                    Step::Recap,
                    usage("recap", "Tell what happened last, and what is owed", Group::Story, vec![]),
                ),
                (Step::Import, usage("import", "Bring in a content file", prepared, pack)),
                (Step::Export, usage("export", "Write the story to a file", Group::Story, story)),
                (
                    Step::ExportCharacter,
                    usage(
                        "export-character",
                        "Write a character to a file, for `import`",
                        prepared,
                        character,
                    ),
                ),
                (
                    Step::ExportScenario,
                    usage("export-scenario", "Write what is prepared as a scenario", prepared, vec![file()]),
                ),
                (
                    Step::ExportSheets,
                    usage("export-sheets", "Write the party's sheets, to print", prepared, vec![file()]),
                ),
                (
                    Step::ExportCard,
                    usage("export-card", "Write the rules card, to print", prepared, vec![file()]),
                ),
                (Step::Help, usage("help", "List the commands, or explain one", Group::Gm, topic)),
            ]
        });
        &*ALL
    }

    pub fn of(usage: &Usage) -> Option<Self> {
        Self::all().iter().find(|(_, listed)| listed.name == usage.name).map(|(step, _)| *step)
    }
}

impl<G: Game> Log<G> {
    pub(in crate::campaign) fn can_step(&self, step: Step) -> Done {
        match step {
            Step::Undo => self.to_undo().map(drop),
            Step::Redo => self.to_redo().map(drop),
            Step::Replace if self.done().next_back().is_none_or(|latest| latest.rolls.is_empty()) => {
                refuse!("The latest command rolled no dice, so there is no result to replace.")
            }
            _ => Ok(()),
        }
    }

    fn to_undo(&self) -> Done<&Entry<G>> {
        self.done().next_back().ok_or_else(|| Stop::Nonsense("There is nothing to undo.".to_owned()))
    }

    fn to_redo(&self) -> Done<&Entry<G>> {
        self.next_undone().ok_or_else(|| Stop::Nonsense("There is nothing to redo.".to_owned()))
    }

    pub(in crate::campaign) fn step(&self, step: Step, args: &Args, blank: Entry<G>) -> Done<Decision<G>> {
        self.can_step(step)?;
        if args.faces.is_some() && step != Step::Replace {
            refuse!("This rolls no dice, so it takes no faces.");
        }
        let answer = |text: String| Decision::Only(Report::Answer(text));
        let stepped = |kind, text| Decision::Record(Entry { kind, ..blank.clone() }, Report::Stepped(text));
        Ok(match step {
            Step::Undo => stepped(Kind::Undo, format!("Took back {}", self.to_undo()?.gist())),
            Step::Redo => stepped(Kind::Redo, format!("Brought back {}", self.to_redo()?.gist())),
            Step::Force => refuse!("Say what to force."),
            Step::Replace => self.replace(args, blank)?,
            Step::Reverse => self.reverse(args.need::<Number>("entry")?.count() as usize, blank)?,
            Step::Chances => answer(match self.odds(args.word("line")?)? {
                Some(odds) => odds.in_full(),
                None => refuse!("That command has no odds to show. For plain dice, use `odds`."),
            }),
            Step::Forecast => {
                answer(self.plan_forecast(&Request::read(args)?)?.run(&Progress::default())?.to_string())
            }
            Step::Luck => answer(luck::report(self)),
            Step::Review => answer(self.review()?),
            Step::Log => answer(self.latest(args.get("count")?.unwrap_or(Number::new(10)).count() as usize)),
            Step::Recap => answer(self.recap()),
            Step::Import => self.import(args, blank)?,
            Step::Export => self.write_file(args, &self.story_file(args)?)?,
            Step::ExportCharacter => {
                self.write_file(args, &self.character_file(&args.who("name", self.state.game.roster())?)?)?
            }
            Step::ExportScenario => self.write_file(args, &self.scenario_file()?)?,
            Step::ExportSheets => self.write_file(args, &self.sheets_page()?)?,
            Step::ExportCard => self.write_file(args, &rules_card(&G::ABOUT))?,
            Step::Help => answer(manual::help::<G>(args.text("command"))?),
        })
    }

    /// Runs the latest command again from the state before it, so that all its consequences follow.
    fn replace(&self, args: &Args, blank: Entry<G>) -> Done<Decision<G>> {
        let faces = Typed::read_all(&args.all("face").join(" "))?;
        let mut after = self.state.clone();
        let mut original = self.to_undo()?;
        for entry in self.done().rev() {
            walk(&mut after, entry, Way::Back)?;
            original = entry;
            if entry.kind != Kind::Replace {
                break;
            }
        }
        after.common.keep_streams_of(&self.state.common);
        let Command::Move(command) = Command::<G>::read(&original.said)? else {
            refuse!("The latest command cannot be rolled again.");
        };
        let dice = LiveDice::new(self.header.seed, Supply::Opening(faces.into()));
        let secret = original.log.iter().any(|line| line.secret);
        let mut played = play_out(&mut after, dice, |game, play| {
            play.now = original.at;
            play.tell_override(format_args!("GM replaces the latest result"));
            command.run(game, play)
        })?;
        played.log.iter_mut().take(1).for_each(|notice| notice.secret = secret);
        Ok(self.record(Entry { kind: Kind::Replace, ..blank }, &after, played))
    }

    fn reverse(&self, number: usize, blank: Entry<G>) -> Done<Decision<G>> {
        let Some(entry) = self.numbered(number) else {
            refuse!(
                "There is no entry {number}: the log has {}. `log` shows their numbers.",
                self.done().len()
            );
        };
        if self.state.common.reversed.contains(&number) {
            refuse!("Entry {number} has been reversed already.");
        }
        let mut after = self.state.clone();
        entry.facts.iter().rev().for_each(|fact| after.reverse(fact));
        if after == self.state {
            refuse!("Entry {number} left nothing that can be given back now. `set` can change any value.");
        }
        if let Some(twice) = after.game.roster().iter().duplicates_by(|one| fold(one.name.as_str())).next() {
            refuse!("That would leave two characters called {}. Rename the present one first.", twice.name);
        }
        after.common.reversed.push(number);
        let changes = changes(&self.state.game, &after.game);
        let played = play_out(&mut after, LiveDice::new(self.header.seed, Supply::Program), |_, play| {
            play.tell_override(format_args!("GM reverses an earlier entry"));
            play.aside(format_args!("{number}, `{}`", entry.said));
            for (who, change) in &changes {
                tell!(play, who, Plain, "is put right");
                play.figures(who, format_args!("{change}"));
            }
            Ok(())
        })?;
        Ok(self.record(blank, &after, played))
    }

    fn review(&self) -> Done<String> {
        const SHOWN: usize = 7;
        let mut state = Self::new(self.header.clone()).state;
        let mut regrets = Vec::new();
        for entry in self.done() {
            let before = state.game.clone();
            walk(&mut state, entry, Way::Forward)?;
            regrets.extend(before.regret(&state.game));
        }
        let costliest = regrets.into_iter().sorted_by(|a, b| b.cost.total_cmp(&a.cost)).take(SHOWN);
        Ok(match costliest.map(|regret| regret.told).join("\n") {
            told if told.is_empty() => "No choice so far is known to have cost anything.".to_owned(),
            told => told,
        })
    }

    fn latest(&self, count: usize) -> String {
        let numbered = self.done().enumerate().skip(self.done().len().saturating_sub(count));
        let lines = numbered.map(|(index, entry)| {
            let told = entry.log.iter().map(|line| format!("\n    {line}")).join("");
            format!("{}. {}{told}", index + 1, entry.said)
        });
        lines.reduce(|all, entry| all + "\n" + &entry).unwrap_or_else(|| "The log is empty.".to_owned())
    }
}

/// The fields that differ, for each character who is in both.
fn changes<G: Game>(before: &G, after: &G) -> Vec<(crate::engine::Who, String)> {
    let of = |id| {
        let changed = G::commands().fields.iter().filter_map(|field| {
            let (was, is) = ((field.get)(before, id).ok()?, (field.get)(after, id).ok()?);
            (was != is).then(|| format!("{} {was} → {is}", field.name))
        });
        changed.collect_vec().join(", ")
    };
    after
        .roster()
        .iter()
        .map(|one| (one.who(), of(one.id)))
        .filter(|(_, change)| !change.is_empty())
        .collect()
}
