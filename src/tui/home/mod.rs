//! The home screen: continue, open, start and look after campaigns.

mod lists;
mod solo;
mod view;

use std::path::{Path, PathBuf};

use self::solo::SoloTerms;
use super::input::{Key, TextLine};
use super::paths::Completions;
use super::play::Tutorial;
use crate::campaign::{Content, Header};
use crate::dice::Seed;
use crate::engine::{DiceSupply, Name, Rich, Tone, Value};
use crate::games::GameId;
use crate::save::{self, Fault, Folder, Save, SaveError};

pub enum Exit {
    Play(Save),
    Learn(Save, Tutorial),
    /// An empty campaign, for a solo player who wants characters of their own.
    MakeAParty(Save),
    Quit,
}

/// What Enter does on a line of a list.
#[derive(Clone)]
enum Item {
    Open(PathBuf),
    List(fn(&Folder) -> List),
    Ask(Question),
    Rules(GameId, &'static str),
    Sample(GameId),
    Solo(GameId, SoloTerms),
    Scenario(Box<Content>),
    Tutorial(Tutorial),
    Restore { backup: PathBuf, of: PathBuf },
    Recover(PathBuf),
    Explain(String),
}

#[derive(Clone)]
enum Question {
    Title { game: GameId, by_the_book: bool },
    Rename(PathBuf),
    Path,
}

struct List {
    title: String,
    /// Each item with its lines. All items of a list have as many.
    items: Vec<(Item, Vec<Rich>)>,
    at: usize,
    is_first: bool,
}

pub struct Home {
    folder: Folder,
    list: List,
    asking: Option<(Question, TextLine)>,
    /// While a path is asked for.
    completions: Completions,
    message: Option<(Tone, String)>,
}

/// What went wrong, in words.
type Tried<T> = Result<T, Box<dyn std::error::Error>>;

fn play(opened: Result<Save, SaveError>) -> Tried<Option<Exit>> {
    let mut save = opened?;
    save.lock()?;
    Ok(Some(Exit::Play(save)))
}

fn default_title() -> String {
    format!("Begun {}", jiff::ZonedDateTime::now().strftime("%-d %B %Y"))
}

impl Home {
    pub fn new(folder: Folder, fault: Option<String>) -> Self {
        Self {
            list: lists::first(&folder),
            folder,
            asking: None,
            completions: Completions::default(),
            message: fault.map(|fault| (Tone::Bad, fault)),
        }
    }

    pub fn press(&mut self, key: &Key) -> Option<Exit> {
        self.message = None;
        self.try_key(key).map_err(|fault| self.message = Some((Tone::Bad, fault.to_string()))).ok()?
    }

    fn highlighted(&self) -> Option<&Item> {
        self.list.items.get(self.list.at).map(|(item, _)| item)
    }

    fn try_key(&mut self, key: &Key) -> Tried<Option<Exit>> {
        if let Some((question, line)) = &mut self.asking {
            match key {
                Key::Esc => self.asking = None,
                Key::Enter => {
                    let (question, typed) = (question.clone(), line.text().trim().to_owned());
                    return self.answer(&question, &typed);
                }
                _ if matches!(question, Question::Path) => self.completions.press(key, line),
                _ => drop(line.press(key)),
            }
            return Ok(None);
        }
        let is_first = self.list.is_first;
        match (key.or_vim(), self.highlighted().cloned()) {
            (Key::Enter, Some(item)) => return self.choose(item),
            (Key::Char('q'), _) if is_first => return Ok(Some(Exit::Quit)),
            (Key::Esc | Key::Char('q'), _) => self.list = lists::first(&self.folder),
            (Key::Char('n'), _) if is_first => self.list = lists::games(&self.folder),
            (Key::Char('s'), _) if is_first => self.list = lists::solo(SoloTerms::USUAL),
            (Key::Char('o'), Some(Item::Solo(game, _))) => {
                return Ok(Some(Exit::MakeAParty(self.for_solo(game)?)));
            }
            (key, Some(Item::Solo(_, terms))) if terms.after(key).is_some() => {
                self.list = List { at: self.list.at, ..lists::solo(terms.after(key).unwrap_or(terms)) };
            }
            (Key::Char('r'), Some(Item::Open(path))) => {
                return self.choose(Item::Ask(Question::Rename(path)));
            }
            (Key::Char('c'), Some(Item::Open(path))) => self.copy(&path)?,
            (Key::Char('a'), Some(Item::Open(path))) => {
                let to = self.folder.archive(Save::open(&path)?)?;
                self.done(format!("Moved to {}", to.display()));
            }
            // A file that is dropped on the window arrives as a paste.
            (Key::Paste(text), _) if save::typed_path(text).is_file() => {
                self.choose(Item::Ask(Question::Path))?;
                return self.try_key(key);
            }
            (Key::Char('b'), Some(Item::Open(path))) => self.list = lists::backups(&path, false),
            (key, _) => self.list.at = key.moved(self.list.at, self.list.items.len()).unwrap_or(self.list.at),
        }
        Ok(None)
    }

    fn done(&mut self, message: String) {
        *self = Self { message: Some((Tone::Good, message)), ..Self::new(self.folder.clone(), None) };
    }

    fn choose(&mut self, item: Item) -> Tried<Option<Exit>> {
        let beside = |path: &Path, what: &str| {
            self.folder
                .path_for(&Name::ours(format!("{} {what}", path.file_stem().unwrap_or_default().display())))
        };
        match item {
            Item::List(list) => self.list = list(&self.folder),
            Item::Rules(game, limits) => self.list = lists::rules(game, limits),
            Item::Ask(question) => {
                if matches!(question, Question::Path) {
                    self.completions = Completions::of(&TextLine::default());
                }
                self.asking = Some((question, TextLine::default()));
            }
            Item::Explain(why) => return Err(why.into()),
            Item::Open(path) => return self.open(&path),
            Item::Sample(game) => return play(self.folder.sample(game)),
            Item::Solo(game, terms) => {
                let mut save = self.for_solo(game)?;
                save.run(terms.line().as_str(), DiceSupply::Program).map_err(|stop| stop.to_string())?;
                return Ok(Some(Exit::Play(save)));
            }
            Item::Scenario(scenario) => return self.set_table(&scenario),
            Item::Restore { backup, of } => return play(Save::restore(&backup, &beside(&of, "restored"))),
            Item::Recover(path) => return play(Save::recover(&path, &beside(&path, "recovered"))),
            Item::Tutorial(tutorial) => {
                return Ok(Some(Exit::Learn(tutorial.table(&self.folder)?, tutorial)));
            }
        }
        Ok(None)
    }

    fn for_solo(&self, game: GameId) -> Tried<Save> {
        let title = Name::ours(format!("Solo, {}", jiff::ZonedDateTime::now().strftime("%-d %B %Y")));
        let mut save = self.folder.create(&Header { game, title, seed: Seed::random() })?;
        save.lock()?;
        Ok(save)
    }

    fn open(&mut self, path: &Path) -> Tried<Option<Exit>> {
        let opened = Save::open(path);
        if let Err(SaveError { fault: Fault::Damaged { .. }, .. }) = opened {
            (self.list, self.asking) = (lists::backups(path, true), None);
        }
        play(opened)
    }

    /// Always in a new file, so the last group's game is kept.
    fn set_table(&self, scenario: &Content) -> Tried<Option<Exit>> {
        play(Save::create_for(&self.folder.path_for(&scenario.title), scenario, scenario.header()))
    }

    fn copy(&mut self, path: &Path) -> Tried<()> {
        let mut save = Save::open(path)?;
        let title = Name::ours(format!("Copy of {}", save.campaign().header().title));
        save.move_to(&self.folder.path_for(&title))?;
        save.rename(title)?;
        self.done(format!("Copied to {}", save.path().display()));
        Ok(())
    }

    fn answer(&mut self, question: &Question, typed: &str) -> Tried<Option<Exit>> {
        let title = |typed: &str| Name::read(typed).map_err(|fault| format!("The title {fault}."));
        let path = &save::typed_path(typed);
        match question {
            Question::Title { game, by_the_book } => {
                let title = if typed.is_empty() { Name::ours(default_title()) } else { title(typed)? };
                let mut save = self.folder.create(&Header { game: *game, title, seed: Seed::random() })?;
                if *by_the_book {
                    save.run("rule book yes", DiceSupply::Program).map_err(|stop| stop.to_string())?;
                }
                play(Ok(save))
            }
            Question::Rename(path) => {
                let mut save = Save::open(path)?;
                save.rename(title(typed)?)?;
                let notice = save.notice().map(|notice| format!(". {notice}")).unwrap_or_default();
                self.done(format!("It is now called {typed}{notice}"));
                Ok(None)
            }
            Question::Path if save::is_a_save(path) => self.open(path),
            Question::Path => self.set_table(&save::read_content(path)?),
        }
    }
}
