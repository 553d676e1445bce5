//! The home screen: continue, open, start and look after campaigns.

mod lists;
mod preview;
mod solo;
mod standing;
mod view;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use strum::VariantArray;

use self::solo::SoloTerms;
use self::standing::Standings;
use super::input::{Key, TextLine};
use super::motion::FRAME;
use super::paths::Completions;
use super::play::{Course, Tutorial};
use crate::campaign::{Content, Header};
use crate::dice::Seed;
use crate::engine::{DiceSupply, Name, Rich, Tone, Value};
use crate::games::GameId;
use crate::save::{self, Fault, Folder, Save, SaveError, Snapshots};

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
    /// The tutorial of whichever game is chosen.
    Learn,
    Course(&'static Course),
    Restore {
        backup: PathBuf,
        of: PathBuf,
    },
    Recover(PathBuf),
    Explain(String),
}

#[derive(Clone)]
enum Question {
    Title { game: GameId, by_the_book: bool },
    Rename(PathBuf),
    Path,
}

struct Entry {
    item: Item,
    label: String,
    /// It stands beside the label, where there is room.
    note: Rich,
    /// For the preview.
    about: String,
    game: Option<GameId>,
}

impl Entry {
    fn path(&self) -> Option<&Path> {
        if let Item::Open(path) = &self.item { Some(path) } else { None }
    }

    fn is_about_a_game(&self) -> bool {
        self.game.is_some() || matches!(self.item, Item::Learn | Item::List(_))
    }
}

struct List {
    title: String,
    entries: Vec<Entry>,
    at: usize,
    /// How many campaigns it begins with. Only the first list has any.
    campaigns: Option<usize>,
}

impl List {
    fn is_first(&self) -> bool {
        self.campaigns.is_some()
    }
}

pub struct Home {
    folder: Folder,
    list: List,
    /// That of the highlighted entry, if it has one.
    game: GameId,
    standings: Standings,
    /// When the fire was lit, while it still moves.
    lit: Option<Instant>,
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
        let list = lists::first(&folder);
        Self {
            game: list.entries.first().and_then(|entry| entry.game).unwrap_or(GameId::VARIANTS[0]),
            list,
            standings: Standings::default(),
            lit: None,
            folder,
            asking: None,
            completions: Completions::default(),
            message: fault.map(|fault| (Tone::Bad, fault)),
        }
    }

    pub fn light_the_fire(&mut self) {
        self.lit = Some(Instant::now());
    }

    /// Nothing, once the fire has caught and the campaigns in view have been read.
    pub fn next_tick(&self) -> Option<Duration> {
        (self.lit.is_some() || self.standings.are_awaited()).then_some(FRAME)
    }

    pub fn press(&mut self, key: &Key) -> Option<Exit> {
        (self.message, self.lit) = (None, None);
        let tried = self.try_key(key);
        self.game = self.list.entries.get(self.list.at).and_then(|entry| entry.game).unwrap_or(self.game);
        tried.map_err(|fault| self.message = Some((Tone::Bad, fault.to_string()))).ok()?
    }

    /// Opens a list at the game that is chosen.
    fn show(&mut self, list: List) {
        let at =
            list.entries.iter().position(|entry| entry.game == Some(self.game) && entry.path().is_none());
        self.list = List { at: at.unwrap_or(0), ..list };
    }

    /// The game that an arrow or a digit chooses.
    fn game_for(&self, key: &Key) -> Option<GameId> {
        let (all, now) = (GameId::VARIANTS, GameId::VARIANTS.iter().position(|it| *it == self.game)?);
        let at = match key {
            Key::Left => Key::Up.moved(now, all.len())?,
            Key::Right => Key::Down.moved(now, all.len())?,
            Key::Char(digit) => digit.to_digit(10)?.checked_sub(1)? as usize,
            _ => return None,
        };
        all.get(at).copied()
    }

    /// A campaign has its own game, so from one the highlight goes to what can be started.
    fn choose_game(&mut self, game: GameId) {
        let List { entries, at, campaigns, .. } = &mut self.list;
        let of_game = entries.iter().position(|entry| entry.game == Some(game));
        *at = campaigns.map(|first| first.max(*at)).or(of_game).unwrap_or(*at);
        self.game = game;
    }

    fn highlighted(&self) -> Option<&Item> {
        self.list.entries.get(self.list.at).map(|entry| &entry.item)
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
        let is_first = self.list.is_first();
        match (key.or_vim(), self.highlighted().cloned()) {
            (Key::Enter, Some(item)) => return self.choose(item),
            (Key::Char('q'), _) if is_first => return Ok(Some(Exit::Quit)),
            (Key::Esc | Key::Char('q'), _) => self.list = lists::first(&self.folder),
            (Key::Char('n'), _) if is_first => self.show(lists::games(&self.folder)),
            (Key::Char('s'), _) if is_first => self.show(lists::solo(SoloTerms::USUAL)),
            (Key::Tab | Key::BackTab, _) if is_first => {
                self.list.at = self.list.campaigns.filter(|first| self.list.at < *first).unwrap_or(0);
            }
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
                let to = self.folder.archive(Save::resume(&path, &Snapshots::usual())?)?;
                self.done(format!("Moved to {}", to.display()));
            }
            // A file that is dropped on the window arrives as a paste.
            (Key::Paste(text), _) if save::typed_path(text).is_file() => {
                self.choose(Item::Ask(Question::Path))?;
                return self.try_key(key);
            }
            (Key::Char('b'), Some(Item::Open(path))) => self.list = lists::backups(&path, false),
            (key, _) => match self.game_for(key) {
                Some(game) => self.choose_game(game),
                None => {
                    self.list.at = key.moved(self.list.at, self.list.entries.len()).unwrap_or(self.list.at)
                }
            },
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
            Item::List(list) => self.show(list(&self.folder)),
            Item::Learn => return Course::of(self.game).map_or(Ok(None), |it| self.choose(Item::Course(it))),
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
            Item::Course(course) => {
                let (save, tutorial) = course.begin(&self.folder)?;
                return Ok(Some(Exit::Learn(save, tutorial)));
            }
        }
        Ok(None)
    }

    fn for_solo(&self, game: GameId) -> Tried<Save> {
        let title = Name::ours(format!("Solo, {}", jiff::ZonedDateTime::now().strftime("%-d %B %Y")));
        let title = self.folder.unused_title(&title, "run");
        let mut save = self.folder.create(&Header { game, title, seed: Seed::random() })?;
        save.lock()?;
        Ok(save)
    }

    fn open(&mut self, path: &Path) -> Tried<Option<Exit>> {
        let opened = Save::resume_at_once(path, &Snapshots::usual());
        if let Err(SaveError { fault: Fault::Damaged { .. }, .. }) = opened {
            (self.list, self.asking) = (lists::backups(path, true), None);
        }
        play(opened)
    }

    /// Always in a new file, so the last group's game is kept.
    fn set_table(&self, scenario: &Content) -> Tried<Option<Exit>> {
        play(self.folder.set_table(scenario))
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
