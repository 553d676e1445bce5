//! Writing in the journal, and ticking clocks.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use crate::engine::command::Group;
use crate::engine::journal::{Clock, PageKind, Segments, in_lines};
use crate::engine::text::find;
use crate::engine::{Args, Bounded, Done, Game, Name, Param, Pick, Play, Verb, only_if, refuse, tell};

type Ticks = Bounded<-20, 20>;

pub fn verbs<G: Game>() -> Vec<Verb<G>> {
    let verb = |name, summary, rules| Verb::new(name, summary, rules).group(Group::Story);
    let page = || {
        Param::word("title", "Which page").common_picks(|_, common, _| {
            common.journal.pages.iter().map(|(title, page)| Pick::new(title, page.label())).collect()
        })
    };
    let clock = || {
        Param::word("clock", "Which clock").common_picks(|_, common, _| {
            let pick =
                |(name, clock): (_, &Clock)| Pick::new(name, format!("{} of {}", clock.filled, clock.size));
            common.journal.clocks.iter().map(pick).collect()
        })
    };
    vec![
        verb("journal read", "Read the journal, or search it", read::<G>)
            .param(Param::text("words", "Leave it empty for every page").optional()),
        verb("journal write", "Write or change a page of the journal", write).params([
            Param::word("title", "A new page, or one to change"),
            Param::option("kind", "What the page is about").of::<PageKind>(),
            Param::option("secret", "Keep it from the players").of::<bool>(),
            Param::option("closed", "The thread has been tied up").of::<bool>(),
            Param::text("text", r"\n starts a new line").optional(),
        ]),
        verb("journal erase", "Remove a page from the journal", |_, args, play| {
            let title = key_of(&play.common.journal.pages, args.word("title")?, "page")?;
            let secret =
                Arc::make_mut(&mut play.common.journal).pages.remove(&title).is_some_and(|page| page.secret);
            play.secretly_if(secret, |play| tell!(play, None, Faint, "Journal: {title} is erased"));
            Ok(())
        })
        .param(page()),
        verb("clock start", "Start a progress clock", start_clock).params([
            Param::word("clock", "What it counts down to"),
            Param::word("size", "How many segments").of::<Segments>(),
            Param::flag("secret", "Keep it from the players"),
        ]),
        verb("clock tick", "Fill segments of a clock", tick)
            .key('#')
            .needs(|_, common| {
                only_if(!common.journal.clocks.is_empty(), "No clock is running. `clock start` starts one.")
            })
            .params([
                clock(),
                Param::word("ticks", "One if left out; fewer than none to clear").optional().of::<Ticks>(),
            ]),
        verb("clock stop", "Remove a progress clock", |_, args, play| {
            let name = key_of(&play.common.journal.clocks, args.word("clock")?, "clock")?;
            let secret = Arc::make_mut(&mut play.common.journal)
                .clocks
                .remove(&name)
                .is_some_and(|clock| clock.secret);
            play.secretly_if(secret, |play| tell!(play, None, Faint, "The clock {name} is put away"));
            Ok(())
        })
        .param(clock()),
    ]
}

fn key_of<T>(map: &BTreeMap<Name, T>, typed: &str, what: &str) -> Done<Name> {
    find(typed, what, map.keys().map(|key| (key, key.clone())))
}

fn read<G: Game>(_: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    let (journal, words) = (&play.common.journal, args.text("words"));
    let pages = journal.search(words.unwrap_or_default());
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

fn write<G: Game>(_: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    let typed: Name = args.need("title")?;
    let pages = &mut Arc::make_mut(&mut play.common.journal).pages;
    let title = pages.keys().find(|title| title.is(typed.as_str())).cloned().unwrap_or(typed);
    let page = pages.entry(title.clone()).or_default();
    page.kind = args.get("kind")?.unwrap_or(page.kind);
    page.secret = args.get("secret")?.unwrap_or(page.secret);
    page.closed = args.get("closed")?.unwrap_or(page.closed);
    if let Some(text) = args.text("text") {
        page.text = in_lines(text).as_str().into();
    }
    let (secret, label) = (page.secret, page.label());
    play.secretly_if(secret, |play| tell!(play, None, Faint, "Journal: {title} ({label})"));
    Ok(())
}

fn start_clock<G: Game>(_: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    let (name, size, secret) = (args.need::<Name>("clock")?, args.need("size")?, args.has("secret"));
    let clocks = &mut Arc::make_mut(&mut play.common.journal).clocks;
    if clocks.keys().any(|other| other.is(name.as_str())) {
        refuse!(
            "There is a clock called {name} already. `clock tick` fills it, and `clock stop` removes it."
        );
    }
    clocks.insert(name.clone(), Clock { size, secret, ..Clock::default() });
    play.secretly_if(secret, |play| tell!(play, None, Warn, "A clock starts: {name}, 0 of {size}"));
    Ok(())
}

fn tick<G: Game>(_: &mut G, args: &Args, play: &mut Play<'_>) -> Done {
    let name = key_of(&play.common.journal.clocks, args.word("clock")?, "clock")?;
    let ticks = args.get::<Ticks>("ticks")?.map_or(1, Ticks::get);
    let clock = Arc::make_mut(&mut play.common.journal).clocks.entry(name.clone()).or_default();
    let before = clock.filled;
    clock.filled = (before.get() + ticks).min(clock.size.get()).into();
    let Clock { size, filled, secret } = *clock;
    if filled == before {
        refuse!("{name} stands at {filled} of {size}, and that would not move it.");
    }
    play.secretly_if(secret, |play| match filled.get() == size.get() {
        true => tell!(play, None, Accent, "The clock is full: {name}"),
        false => tell!(play, None, Warn, "{name}: {before} → {filled} of {size}"),
    });
    Ok(())
}
