//! Writing in the journal, and ticking clocks.

use itertools::Itertools;

use crate::engine::command::param::word;
use crate::engine::command::references::before_removing;
use crate::engine::journal::{Clock, PageKind, Segments, in_lines};
use crate::engine::{
    Bounded, Done, Game, Kept, Name, Param, Pick, Play, Sought, commands, only_if, refuse, tell,
};

pub type Ticks = Bounded<-20, 20>;

commands! {
    pub fn verbs for [G: Game] in Story;

    ReadJournal("journal read", "Read the journal, or search it", read) {
        words: Option<Sought> = text("Leave it empty for every page"),
    }

    WritePage("journal write", "Write or change a page of the journal", write) {
        title: Name = word("A new page, or one to change"),
        kind: Option<PageKind> = option("What the page is about"),
        secret: Option<bool> = option("Keep it from the players"),
        closed: Option<bool> = option("The thread has been tied up"),
        text: Option<Sought> = text(r"\n starts a new line"),
    }

    ErasePage("journal erase", "Remove a page from the journal", erase) {
        title: Sought = word("Which page").title_of(Kept::Page).picks(|_, so_far| {
            so_far.common.journal.pages.iter().map(|(title, page)| Pick::new(title, page.label())).collect()
        }),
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

fn write<G>(_: &mut G, written: &WritePage, play: &mut Play<'_>) -> Done {
    let pages = &mut play.common.journal.pages;
    let title = pages.title(written.title.as_str()).unwrap_or(&written.title).clone();
    let mut page = pages.get(&title).cloned().unwrap_or_default();
    page.kind = written.kind.unwrap_or(page.kind);
    page.secret = written.secret.unwrap_or(page.secret);
    page.closed = written.closed.unwrap_or(page.closed);
    if let Some(text) = &written.text {
        page.text = in_lines(text).as_str().into();
    }
    let (secret, label) = (page.secret, page.label());
    pages.insert(title.clone(), page);
    play.secretly_if(secret, |play| {
        tell!(play, None, Bookkeeping, Faint, "Journal: {title} ({label})", title, label)
    });
    Ok(())
}

fn erase<G: Game>(game: &mut G, ErasePage { title }: &ErasePage, play: &mut Play<'_>) -> Done {
    let title = play.common.journal.pages.find(title, "page")?;
    before_removing(Kept::Page, &title, game, play.common);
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
