//! What `?` and the palette list, written from the live bindings.

use itertools::Itertools;
use strum::VariantArray;

use super::bindings::{Binding, KeyAction, bindings};
use super::likely::likeliest_first;
use super::{Own, PlayScreen};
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
        (binding.name(), Rich::new().toned(tone, &binding.help))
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
    let is_solo = screen.save.campaign().score().is_some();
    let rules = if is_solo { solo_first(about.rules) } else { about.rules.to_owned() };
    let rules = format!("{rules}\n# Credit\n{}: {}. This summary is ours.", about.title, about.credit);
    let map =
        screen.can_have_a_map().then(|| ("Map".to_owned(), overlays::map::help_page(screen.config.ascii)));
    Reader::with_pages([("Rules".to_owned(), rules)].into_iter().chain(map).collect()).after_keys(groups)
}

/// In a solo run its own rules overrule the rest.
fn solo_first(rules: &str) -> String {
    let rules = format!("\n{rules}");
    let sections = rules.split("\n# ").skip(1).ordered_by(|section| !section.starts_with("Solo"));
    sections.map(|section| format!("# {section}")).join("\n")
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
    let own = Own::VARIANTS.iter().filter_map(|&own| match own {
        Own::Menu | Own::Zoom => None,
        Own::Overrule if screen.refused.is_none() => None,
        Own::MapEditor if !screen.can_have_a_map() => None,
        _ => {
            let also: &[&str] =
                if own == Own::Edit { &["hp", "hit points", "health", "correct", "fix"] } else { &[] };
            let key = screen.config.key_of(own);
            Some(Offer { key, also, ..offer(own.name().to_owned(), own.help(), own.action()) })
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
