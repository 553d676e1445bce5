//! The commands that are about the campaign itself: undo, corrections, reports and files. They are
//! in the command table like any other, and their rule only hands them on.

use crate::dice::Seed;
use crate::engine::command::param::{text, word};
use crate::engine::command::{Group, Holds};
use crate::engine::value::{CommandLine, FilePath};
use crate::engine::{Bounded, Game, Name, Param, Pick, Sought, Value, Verb, Who, commands, words};

pub type RunCount = Bounded<1, 1_000_000>;
pub type EntryCount = Bounded<1, 99_999_999>;

/// An entry's place among those that stand, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EntryNumber(pub usize);

impl Value for EntryNumber {
    const HOLDS: Holds = Holds::Entry;

    fn read(word: &str) -> Result<Self, String> {
        EntryCount::read(word).map(|number| Self(number.count() as usize))
    }

    fn show(&self) -> String {
        self.0.to_string()
    }
}

words! {
    pub enum Format {
        Md,
        Html,
        Json,
    }
}

/// Declares the commands, and [`Request`] with a variant for each.
macro_rules! requests {
    ($($name:ident($spelling:literal, $summary:literal) $(.$method:ident($($argument:expr),*))* { $($fields:tt)* })*) => {
        pub enum Request {
            $($name($name),)*
        }

        commands! {
            fn declared for [G: Game] in Gm;
            $(
                $name($spelling, $summary, |_, command, play| play.request(Request::$name(command.clone())))
                    $(.$method($($argument),*))* { $($fields)* }
            )*
        }
    };
}

pub fn verbs<G: Game>() -> Vec<Verb<G>> {
    declared().into_iter().map(Verb::for_the_campaign).collect()
}

requests! {
    Undo("undo", "Take back the last command").key('u').always_shown() {}

    Redo("redo", "Bring back what was undone").key('U') {}

    Force("force", "Do what a rule would refuse, as a ruling") {
        line: CommandLine = any_command(),
    }

    Replace("replace", "Give the latest roll other faces").key('=').seldom() {
        face: Vec<Sought> = words("The faces instead, or =TOTAL"),
    }

    Reverse("reverse", "Correct or fix an old mistake, keeping the rest") {
        // Only the campaign can list its entries.
        entry: EntryNumber = word("Its number in the log").picks(|_, _| Vec::new()).open(),
    }

    Chances("chances", "Show a command's exact odds without rolling").group(Group::Dice) {
        line: CommandLine = any_command(),
    }

    LuckReport("luck-report", "Set each player's dice beside the average").group(Group::Dice) {}

    AskForecast("forecast", "Let bots play it out, and show the odds").group(Group::Dice).key('%').at_once() {
        scene: Option<Sought> = word("A prepared scene; what is at hand, if left out").picks(|_, so_far| {
            so_far.common.prepared.scenes.values().map(|scene| Pick::new(&scene.title, "")).collect()
        }),
        runs: Option<RunCount> = option("How often; up to 5,000 if left out"),
        seed: Option<Seed> = option("Another seed gives other dice"),
    }

    ReviewChoices("review", "List the choices that cost most").group(Group::Dice) {}

    PrintLog("log", "Print the latest entries, numbered").group(Group::Story) {
        count: Option<EntryCount> = word("How many; ten if left out"),
    }

    Recap("recap", "Tell what happened last, and what is owed").group(Group::Story) {}

    ShowWrapUp("wrap-up", "Sum up the latest fight, and offer what follows it").group(Group::Story) {}

    NextTable("next-table", "Set a fresh table of this scenario, for the next group").group(Group::Preparation) {
        title: Option<Name> = word("Numbered, if left out"),
    }

    TellStory("story", "Tell the latest solo run as a story, without its dice").group(Group::Story) {
        file: Option<FilePath> = word("A new Markdown file; it is shown, if left out"),
    }

    Search("search", "Find words in pages, tables, people, rules, commands and log").group(Group::Story).key('\\').at_once() {
        words: Option<Sought> = text("Case and accents do not matter"),
    }

    Import("import", "Bring in notes, tables, a map or a content file").group(Group::Preparation) {
        file: FilePath = word("Markdown, a vault's folder, CSV, Foundry or Datasworn JSON, a map, a pack"),
        characters: bool = flag("Each row of a CSV is a hidden character of the GM's"),
        party: bool = flag("Each row of a CSV is a player's character"),
    }

    ExportNotebook("export-notebook", "Write the campaign as a folder for Obsidian").group(Group::Preparation) {
        folder: FilePath = word("A new folder; none is overwritten"),
        players: bool = flag("Leave out every secret"),
        tables: bool = flag("Only the tables, for another campaign"),
    }

    Export("export", "Write the story to a file").group(Group::Story) {
        format: Format = word("Markdown, one web page, or JSON"),
        file: FilePath = word("A new file, such as story.md; none is overwritten"),
        players: bool = flag("Leave out every secret"),
    }

    ExportCharacter("export-character", "Write a character to a file, for `import`").group(Group::Preparation) {
        name: Who = word("Who").someone(),
        file: FilePath = new_file(),
    }

    ExportScenario("export-scenario", "Write what is prepared as a scenario").group(Group::Preparation) {
        file: FilePath = new_file(),
    }

    ExportSheets("export-sheets", "Write the party's sheets, to print").group(Group::Preparation) {
        file: FilePath = new_file(),
        foes: bool = flag("The foes' stat blocks instead, hidden ones too"),
    }

    ExportHandout("export-handout", "Write a page of the notebook, to print for the players").group(Group::Preparation) {
        page: Sought = super::journal::which_page(),
        file: FilePath = new_file(),
    }

    ExportCard("export-card", "Write the rules card, to print").group(Group::Preparation) {
        file: FilePath = new_file(),
    }

    Help("help", "List the commands, or explain one") {
        command: Option<Sought> = text("One command, or `rules`"),
    }
}

fn any_command<G>() -> Param<G> {
    text("Any command of the game")
}

fn new_file<G>() -> Param<G> {
    word("A new file; none is overwritten")
}
