//! What `?` and the palette list, written from the live bindings.

use itertools::Itertools;

use super::PlayScreen;
use super::bindings::{Binding, KeyAction, OWN_KEYS, bindings};
use super::likely::likeliest_first;
use crate::engine::command::Named;
use crate::engine::verbs::book::{LookUp, OpenBuilder, PlanEncounter};
use crate::engine::{Ordered, Rich, Tone};
use crate::tui::overlays::{self, KeyGroup, Menu, Offer, Reader};

pub fn help(screen: &PlayScreen) -> Reader {
    let about = screen.save.campaign().header().game.about();
    let group = |binding: &Binding| match binding.usage {
        Some(usage) if [LookUp::NAME, OpenBuilder::NAME, PlanEncounter::NAME].contains(&usage.name) => {
            (0, "The book".to_owned())
        }
        Some(usage) => (2 + usage.group as usize, usage.group.to_string()),
        None => (1, "The screen".to_owned()),
    };
    let line = |binding: &Binding| {
        let tone = if binding.action.is_ok() { Tone::Plain } else { Tone::Faint };
        (binding.name.clone(), Rich::new().toned(tone, &binding.help))
    };
    let all = bindings(screen);
    let groups = all.iter().ordered_by(|binding| group(binding).0).chunk_by(|binding| group(binding).1);
    let mut groups = groups
        .into_iter()
        .map(|(title, keys)| KeyGroup { title, keys: keys.map(line).collect() })
        .collect_vec();
    let in_a_form = [
        ("Tab", "Move between values"),
        ("letters", "Search a list"),
        ("Space", "Pick several"),
        ("⏎", "Do it. At a dice prompt, let the program roll"),
        ("@", "Do it with real dice"),
    ];
    let keys = in_a_form.map(|(key, does)| (key.to_owned(), Rich::new().plain(does))).into();
    groups.push(KeyGroup { title: "In a form".to_owned(), keys });
    let rules =
        format!("{}\n# Credit\n{}: {}. This summary is ours.", about.rules, about.title, about.credit);
    let map =
        screen.can_have_a_map().then(|| ("Map".to_owned(), overlays::map::help_page(screen.config.ascii)));
    Reader::with_pages([("Rules".to_owned(), rules)].into_iter().chain(map).collect()).after_keys(groups)
}

/// Every command, and all that the screen itself can do.
pub fn palette(screen: &PlayScreen) -> Menu {
    let offer = |name: String, help: &str, action| Offer {
        key: None,
        name,
        help: help.to_owned(),
        also: &[],
        action,
    };
    let own = OWN_KEYS.iter().filter_map(|own| match own.action {
        KeyAction::Palette | KeyAction::Zoom(_) => None,
        KeyAction::Overrule if screen.refused.is_none() => None,
        _ if own.name == super::EDITOR && !screen.can_have_a_map() => None,
        _ => {
            let key = screen.config.key_for(own.name, Some(own.key));
            let also: &[&str] =
                if own.name == "edit" { &["hp", "hit points", "health", "correct", "fix"] } else { &[] };
            Some(Offer { key, also, ..offer(own.name.to_owned(), own.help, own.action.clone()) })
        }
    });
    let zooms = screen.zoomable().into_iter().map(|pane| {
        let zoom =
            offer(format!("zoom {pane}"), "Give this pane the whole screen", KeyAction::Zoom(Some(pane)));
        Offer { also: &["full screen", "fullscreen", "maximise", "maximize", "enlarge"], ..zoom }
    });
    let looks = screen.config.looks().others().into_iter();
    let looks = looks.map(|(name, help, looks)| offer(name.to_owned(), help, KeyAction::Looks(looks)));
    let people = screen.selectable().into_iter().filter_map(|id| {
        Some(offer(screen.save.campaign().name(id)?.to_string(), "Open their sheet", KeyAction::Sheet(id)))
    });
    let likely = likeliest_first(screen).into_iter().filter_map(|binding| binding.usage);
    Menu::with(
        own.chain(zooms).chain(looks).chain(people).collect(),
        likely.map(|usage| usage.name).take(6).collect(),
    )
}
