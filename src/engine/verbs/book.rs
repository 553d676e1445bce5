//! The commands that open a game's rulebook. On the full screen they open its pages; typed anywhere
//! else, they print them.

use itertools::{Itertools, chain};

use super::campaign::Undo;
use crate::engine::book::{Access, Book, Line, Page, Place, Section};
use crate::engine::command::Named;
use crate::engine::text::{counted, find};
use crate::engine::{Commands, Common, Done, Game, Play, Prose, Stop, Who, commands, refuse};

const MOST_LISTED: usize = 30;

commands! {
    fn verbs for [G: Game] in Characters;

    LookUp("lookup", "Find anything of the book's in the compendium", look_up).key(';').at_once().needs(is_there) {
        words: Option<Prose> = text("Some of its name, its kind or its description"),
    }

    OpenBuilder("builder", "Make a character from the book, or level one up", builder).key('&').at_once().needs(is_there) {
        name: Option<Who> = word("Who; a new character, if left out").among(|_, one| !one.npc),
    }

    PlanEncounter("encounter-builder", "Pick foes, with the budget and the forecast in view", encounter)
        .key('(')
        .at_once()
        .needs(is_there)
        .seldom()
    {}
}

impl<G: Game> Commands<G> {
    pub fn with_book(mut self) -> Self {
        self.insert(Undo::NAME, verbs());
        self
    }
}

pub fn book_of<G: Game>(game: &G) -> Done<&dyn Book> {
    game.as_book().ok_or_else(|| Stop::Nonsense("This Firebox was built without the game's book.".to_owned()))
}

fn is_there<G: Game>(game: &G, _: &Common) -> Done {
    book_of(game).map(drop)
}

fn brief(line: &Line) -> String {
    if line.note.is_empty() { line.name.clone() } else { format!("{} ({})", line.name, line.note) }
}

fn in_full(line: &Line) -> String {
    chain([format!("# {}", line.name)], line.lead.iter().chain(&line.article).map(ToString::to_string))
        .join("\n")
}

fn look_up<G: Game>(game: &mut G, LookUp { words }: &LookUp, play: &mut Play<'_>) -> Done {
    let page = book_of(game)?.page(&Place::new(Section::Compendium, None));
    let Some(words) = words.as_ref().map(Prose::as_str) else {
        let count = page.lines().len();
        play.answer(format!("The book has {count} entries. Give some of a name, a kind or a description."));
        return Ok(());
    };
    let found = page.found(words).into_iter().map(|(_, line)| line).collect_vec();
    if found.is_empty() {
        let named = page.lines().into_iter().map(|(_, line)| (&line.name, line));
        play.answer(in_full(find(words, "entry of the book", named)?));
        return Ok(());
    }
    let is_alone = found.iter().filter(|line| line.begins_with(words)).count() == 1;
    let is_meant =
        |line: &&Line| found.len() == 1 || line.is_called(words) || is_alone && line.begins_with(words);
    let (meant, mut others): (Vec<_>, Vec<_>) = found.iter().copied().partition(is_meant);
    // Beside the entry that was meant, whatever merely mentions it is noise.
    others.retain(|line| meant.is_empty() || line.begins_with(words));
    let heading = (!meant.is_empty() && !others.is_empty()).then(|| "# See also".to_owned());
    let more = (others.len() > MOST_LISTED).then(|| format!("and {} more", others.len() - MOST_LISTED));
    let others = others.into_iter().take(MOST_LISTED).map(brief);
    play.answer(chain!(meant.into_iter().map(in_full), heading, others, more).join("\n"));
    Ok(())
}

fn open_lines(page: &Page) -> impl Iterator<Item = String> {
    page.lines().into_iter().filter(|(_, line)| line.access == Access::Open).map(|(_, line)| brief(line))
}

fn builder<G: Game>(game: &mut G, OpenBuilder { name }: &OpenBuilder, play: &mut Play<'_>) -> Done {
    let Some(who) = name else {
        refuse!("Say whose picks to list. Off the full screen, `add` makes a character: see `help add`.");
    };
    let (book, place) = (book_of(game)?, Place::new(Section::Builder, Some(who.name.clone())));
    let tabs = book.page(&place).tabs.into_iter().enumerate().filter_map(|(at, tab)| {
        let open = open_lines(&book.page(&place.at(at))).collect_vec();
        let count = counted(open.len(), "pick", "picks");
        (!open.is_empty()).then(|| format!("# {}: {count} open\n{}", tab.title, open.join(", ")))
    });
    let summary = book.summary(&place);
    play.answer(chain!([summary.title], summary.lines.iter().map(ToString::to_string), tabs).join("\n"));
    Ok(())
}

fn encounter<G: Game>(game: &mut G, _: &PlanEncounter, play: &mut Play<'_>) -> Done {
    let (book, place) = (book_of(game)?, Place::new(Section::Encounter, None));
    let (page, summary) = (book.page(&place), book.summary(&place));
    let head = chain([summary.title], summary.lines.iter().map(ToString::to_string));
    let foes = page.lines().into_iter().map(|(_, line)| brief(line));
    play.answer(chain!(head, ["# For `foe`".to_owned()], foes).join("\n"));
    Ok(())
}
