//! Writing in the journal, and ticking clocks.

use itertools::Itertools;

use crate::engine::command::param::word;
use crate::engine::command::references::{before_removing, before_renaming};
use crate::engine::journal::{Clock, LONGEST_PAGE, Page, PageKind, Segments, in_lines};
use crate::engine::notebook::{Contents, links, secrets};
use crate::engine::text::some_of;
use crate::engine::{
    Bounded, Common, Done, Game, Kept, Name, Param, Pick, Play, Sought, aside, commands, count, only_if,
    refuse, tell,
};

pub type Ticks = Bounded<-20, 20>;

commands! {
    pub fn verbs for [G: Game] in Story;

    ReadJournal("journal read", "Read the journal, or search it", read) {
        words: Option<Sought> = text("Leave it empty for every page"),
    }

    WritePage("journal write", "Write or change a page of the journal", |_, it, play| write(it, play)).takes_long_text() {
        title: Name = word("A new page, or one to change"),
        kind: Option<PageKind> = option("What the page is about"),
        secret: Option<bool> = option("Keep it from the players"),
        closed: Option<bool> = option("The thread has been tied up"),
        text: Option<Sought> = text(r"\n starts a new line"),
    }

    AddToPage("journal add", "Add to the end of a page, making it if need be", |_, it, play| add(it, play)) {
        title: Name = word("Pick one, or type a new title").picks(|_, so_far| pages(so_far.common)).open(),
        text: Sought = text(r"\n starts a new line"),
    }

    RenamePage("journal rename", "Give a page another title, and mend the links to it", |game, it, play| {
        let old = renamed_page(it, play.common)?;
        let mended = before_renaming(Kept::Page, &old, &it.title, game, play.common);
        rename(&old, &it.title, mended, play);
        Ok(())
    }) {
        page: Sought = which_page(),
        title: Name = word("What to call it"),
    }

    ShowPage("journal show", "Put a page in front of the players, or put it away", |game, it, play| {
        show(it, play).map(|()| {
            let hidden = hidden_embeds(&Contents::of(game, play.common));
            warn_of(&hidden, play);
        })
    }) {
        page: Option<Sought> = which_page(),
    }

    ErasePage("journal erase", "Remove a page from the journal", erase) {
        title: Sought = which_page(),
    }

    StartClock("clock start", "Start a progress clock", start_clock) {
        clock: Name = word("What it counts down to"),
        size: Segments = word("How many segments"),
        secret: bool = flag("Keep it from the players"),
    }

    TickClock("clock tick", "Fill segments of a clock", tick).key('#').needs(|_, common| {
        only_if(!common.journal.clocks.is_empty(), "No clock is running. `clock start` starts one.")
    }) {
        clock: Sought = which_clock(),
        ticks: Option<Ticks> = word("One if left out; fewer than none to clear"),
    }

    StopClock("clock stop", "Remove a progress clock", stop_clock) {
        clock: Sought = which_clock(),
    }
}

fn pages(common: &Common) -> Vec<Pick> {
    common.journal.pages.iter().map(|(title, page)| Pick::new(title, page.label())).collect()
}

pub(super) fn which_page<G>() -> Param<G> {
    word("Which page").title_of(Kept::Page).picks(|_, so_far| pages(so_far.common))
}

fn which_clock<G>() -> Param<G> {
    word("Which clock").title_of(Kept::Clock).picks(|_, so_far| {
        let pick =
            |(name, clock): (_, &Clock)| Pick::new(name, format!("{} of {}", clock.filled, clock.size));
        so_far.common.journal.clocks.iter().map(pick).collect()
    })
}

fn read<G>(_: &mut G, ReadJournal { words }: &ReadJournal, play: &mut Play<'_>) -> Done {
    let journal = &play.common.journal;
    let pages = journal.search(words.as_deref().unwrap_or_default());
    let pages = pages.map(|(title, page)| format!("# {title} ({})\n{}", page.label(), page.text));
    let clocks = journal.clocks.iter().filter(|_| words.is_none());
    let clocks = clocks.map(|(name, clock)| format!("Clock: {}", clock.in_words(name)));
    let found = pages.chain(clocks).join("\n");
    play.answer(if found.is_empty() {
        "Nothing is written about that. `journal write` adds a page."
    } else {
        &found
    });
    Ok(())
}

/// The page of this title in any case, or a new one.
fn held(title: &Name, common: &Common) -> (Name, Page) {
    let held = common.journal.pages.titled(title.as_str());
    held.map_or((title.clone(), Page::default()), |(title, page)| (title.clone(), page.clone()))
}

fn keep(title: &Name, page: Page, remark: &str, play: &mut Play<'_>) -> Done {
    if page.text.as_str().len() > LONGEST_PAGE {
        refuse!("A page holds at most {} MB.", LONGEST_PAGE >> 20);
    }
    let (journal, secret, label) = (&mut play.common.journal, page.secret, page.label());
    journal.shown.take_if(|shown| secret && shown == title);
    journal.pages.insert(title.clone(), page);
    play.secretly_if(secret, |play| {
        tell!(play, None, Bookkeeping, Faint, "Journal: {title} ({label})", title, label);
        if !remark.is_empty() {
            aside!(play, "{remark}", remark);
        }
    });
    Ok(())
}

fn write(written: &WritePage, play: &mut Play<'_>) -> Done {
    let (title, before) = held(&written.title, play.common);
    let mut page = written.text.as_ref().map_or(before.clone(), |text| before.with_text(&in_lines(text)));
    page.kind = written.kind.unwrap_or(page.kind);
    page.secret = written.secret.unwrap_or(page.secret);
    page.closed = written.closed.unwrap_or(page.closed);
    let is_replaced = !before.text.is_empty() && before.text != page.text;
    keep(&title, page, if is_replaced { "replaced its text, which `undo` brings back" } else { "" }, play)
}

fn add(AddToPage { title, text }: &AddToPage, play: &mut Play<'_>) -> Done {
    let (title, page) = held(title, play.common);
    // Without a blank line, it would become part of a quote or a table above it.
    let last = page.text.as_str().lines().next_back().unwrap_or_default();
    let gap = if last.trim_start().starts_with(['>', '|']) { "\n\n" } else { "\n" };
    let remark = if page.text.is_empty() { "" } else { "added to its end" };
    keep(&title, page.with_text(&format!("{}{gap}{}", page.text, in_lines(text))), remark, play)
}

fn renamed_page(RenamePage { page, title }: &RenamePage, common: &Common) -> Done<Name> {
    let old = common.journal.pages.find(page, "page")?;
    match common.journal.pages.title(title.as_str()).filter(|held| **held != old || *held == title) {
        Some(held) => refuse!("There is a page called {held} already."),
        None => Ok(old),
    }
}

fn rename(old: &Name, new: &Name, mended: usize, play: &mut Play<'_>) {
    let journal = &mut play.common.journal;
    let page = journal.pages.remove(old).unwrap_or_default();
    journal.shown.iter_mut().filter(|shown| *shown == old).for_each(|shown| *shown = new.clone());
    journal.pages.insert(new.clone(), page.clone());
    play.secretly_if(page.secret, |play| {
        tell!(play, None, Bookkeeping, Faint, "Journal: {old} is now {new}", old, new);
        if mended > 0 {
            aside!(play, "links mended in {places}", places = count(mended, "place", "places"));
        }
    });
}

fn show(ShowPage { page }: &ShowPage, play: &mut Play<'_>) -> Done {
    let journal = &mut play.common.journal;
    let Some(typed) = page else {
        let Some(title) = journal.shown.take() else {
            refuse!("No page is in front of the players. Name one.")
        };
        tell!(play, None, Bookkeeping, Faint, "{title} is put away", title);
        return Ok(());
    };
    let (title, page) = held(&journal.pages.find(typed, "page")?, play.common);
    play.common.journal.pages.insert(title.clone(), Page { secret: false, ..page.clone() });
    play.common.journal.shown = Some(title.clone());
    tell!(play, None, Result, Accent, "The players are shown {title}", title);
    if page.secret {
        aside!(play, "it is no longer secret");
    }
    Ok(())
}

/// The secret tables and pages that the page in front of the players embeds.
fn hidden_embeds(contents: &Contents<'_>) -> String {
    let journal = &contents.common.journal;
    let text = journal
        .shown
        .as_ref()
        .and_then(|title| journal.pages.get(title))
        .map(|page| secrets::removed(page.text.as_str()));
    let embeds = links::all(text.as_deref().unwrap_or_default()).filter(|link| link.is_embed);
    let hidden =
        embeds.filter_map(|link| contents.follow(&link, false).1).filter(|target| !contents.is_open(target));
    some_of(5, hidden.map(|target| target.title().to_string()).collect())
}

fn warn_of(hidden: &str, play: &mut Play<'_>) {
    if !hidden.is_empty() {
        aside!(play, "they do not see {hidden} in it, which `s` in the notebook would open", hidden);
    }
}

fn erase<G: Game>(game: &mut G, ErasePage { title }: &ErasePage, play: &mut Play<'_>) -> Done {
    let title = play.common.journal.pages.find(title, "page")?;
    before_removing(Kept::Page, &title, game, play.common);
    play.common.journal.shown.take_if(|shown| *shown == title);
    let secret = play.common.journal.pages.remove(&title).is_some_and(|page| page.secret);
    play.secretly_if(secret, |play| {
        tell!(play, None, Bookkeeping, Faint, "Journal: {title} is erased", title)
    });
    Ok(())
}

fn start_clock<G>(
    _: &mut G,
    StartClock { clock: name, size, secret }: &StartClock,
    play: &mut Play<'_>,
) -> Done {
    let clocks = &mut play.common.journal.clocks;
    if clocks.title(name.as_str()).is_some() {
        refuse!(
            "There is a clock called {name} already. `clock tick` fills it, and `clock stop` removes it."
        );
    }
    clocks.insert(name.clone(), Clock { size: *size, secret: *secret, ..Clock::default() });
    play.secretly_if(*secret, |play| {
        tell!(play, None, Result, Warn, "A clock starts: {name}, 0 of {size}", name, size)
    });
    Ok(())
}

fn tick<G>(_: &mut G, TickClock { clock, ticks }: &TickClock, play: &mut Play<'_>) -> Done {
    let clocks = &mut play.common.journal.clocks;
    let name = clocks.find(clock, "clock")?;
    let Clock { size, filled: before, secret } = clocks.get(&name).cloned().unwrap_or_default();
    let filled = (before.get() + ticks.map_or(1, Ticks::get)).min(size.get()).into();
    if filled == before {
        refuse!("{name} stands at {filled} of {size}, and that would not move it.");
    }
    clocks.insert(name.clone(), Clock { size, filled, secret });
    play.secretly_if(secret, |play| match filled.get() == size.get() {
        true => tell!(play, None, Result(Milestone), Accent, "The clock is full: {name}", name),
        false => tell!(
            play,
            None,
            Result,
            Warn,
            "{name}: {before} → {filled} of {size}",
            name,
            before,
            filled,
            size
        ),
    });
    Ok(())
}

fn stop_clock<G: Game>(game: &mut G, StopClock { clock }: &StopClock, play: &mut Play<'_>) -> Done {
    let name = play.common.journal.clocks.find(clock, "clock")?;
    before_removing(Kept::Clock, &name, game, play.common);
    let secret = play.common.journal.clocks.remove(&name).is_some_and(|clock| clock.secret);
    play.secretly_if(secret, |play| {
        tell!(play, None, Bookkeeping, Faint, "The clock {name} is put away", name)
    });
    Ok(())
}
