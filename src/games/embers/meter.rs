//! The meter: the moon and the way home, and one character's wounds, luck and debt.

use itertools::Itertools;

use super::Embers;
use super::check::{Stake, hits, label};
use super::luck::Luck;
use super::moon::Moon;
use super::scrapper::{Physical, Sheet, is_alive, life};
use super::tables::TABLES;
use crate::engine::dial::{self, Dial};
use crate::engine::text::{capital, counted};
use crate::engine::{Character, Gauge, Panel, Rich, Tone};

/// Where the second half of a line begins.
const HALF: usize = 25;

pub fn labelled(label: &str) -> Rich {
    Rich::new().faint(label).pad_to(10)
}

pub fn meter(game: &Embers, subject: Option<&Character<Sheet>>) -> Panel {
    let mut moon = moon(game);
    let sign = if moon.is_up { labelled("Moon").bad("● ") } else { labelled("Moon").good("○ ") };
    let first = sign.then(moon.caption.clone()).pad_to(HALF).then(moon.place.clone());
    let mut panel = Panel::in_words(subject.map_or("The dark", |one| one.name.as_str()), vec![first]);
    if let Some((way, spare)) = way_home(game).filter(|_| game.trip.is_none()) {
        let line = labelled("Camp").then(way);
        panel.notes.push(Rich::joined([line.clone(), spare.clone()], ", "));
        panel.lines.push(if spare.is_empty() && game.refuge().is_some() {
            line
        } else {
            line.pad_to(HALF).then(spare)
        });
    }
    match subject {
        Some(foe) if foe.npc => {
            let [hits, notes @ ..] = foe_lines(foe);
            moon.stats.push(("Hits".to_owned(), life(foe)));
            panel.lines.push(hits);
            notes.into_iter().for_each(|note| panel.note(note));
        }
        Some(one) => {
            let (sheet, luck) = (&one.sheet, luck(game, one));
            let stat = |stat: Physical| {
                (capital(stat), Gauge { now: sheet.left(stat), most: sheet.full(stat.name()) })
            };
            moon.stats.extend(Physical::all().map(stat));
            let (danger, wounds) =
                (danger(one), Rich::new().plain(counted(sheet.wounds.len(), "wound", "wounds")));
            let held = sheet.held().map(|(name, _)| name);
            let holds = Rich::new().faint(held.map(|name| format!("holds {name}")).unwrap_or_default());
            panel.lines.extend(moon.stats.iter().zip([wounds.clone(), danger.clone(), holds]).map(stat_line));
            panel.lines.push(luck_line(&luck));
            panel.note(latest_line(sheet));
            panel.notes.extend(held.map(|name| labelled("Holds").plain(name)));
            (moon.danger, moon.luck) = (vec![danger, wounds], Some(luck));
        }
        None => {}
    }
    Panel { dial: Some(Dial::Moon(moon)), ..panel }
}

/// With nobody under it.
fn moon(game: &Embers) -> dial::Moon {
    let (is_up, line) = (game.moon == Moon::Up, Rich::new());
    let caption = match (game.moon, &game.clock) {
        (Moon::Up, Some(clock)) if game.trip.is_none() => line.bad(format!("sets in {}h", clock.left)),
        (Moon::Up, _) => line.bad(format!("up, night {}", game.nights)),
        (Moon::Down, Some(clock)) => line.good(format!("rises in {}h", clock.left)),
        (Moon::Down, None) => line.good("down"),
    };
    let place = match game.trip {
        Some(_) => Rich::new().faint("Camp ").plain(format!("{}h away", game.hours_from_camp())),
        None => {
            Rich::new().faint("Area ").plain(format!("tier {}, DC {}", game.tier, TABLES.area(game.tier).dc))
        }
    };
    // On a trip, a moon that has risen never sets.
    let clock = game.clock.as_ref().filter(|_| !is_up || game.trip.is_none());
    let hours = clock.map(|clock| {
        let span = if is_up { clock.night } else { clock.dark };
        Gauge { now: clock.left.get(), most: span.max(clock.left).get() }
    });
    dial::Moon { is_up, hours, caption, place, stats: Vec::new(), danger: Vec::new(), luck: None }
}

/// How far the camp is, and whether there is time to reach it.
fn way_home(game: &Embers) -> Option<(Rich, Rich)> {
    let (away, line) = (game.camp.as_ref()?.away, Rich::new());
    let spare = match game.hours_to_spare() {
        _ if game.refuge().is_some() => return Some((Rich::new().good("here, and safe"), line)),
        _ if game.is_moonlit() => line.bad("caught out"),
        Some(spare @ 0..) => line.good(format!("{spare}h to spare")),
        Some(spare) => line.bad(format!("{}h late", -spare)),
        None => line,
    };
    Some((Rich::new().plain(format!("{away}h away")), spare))
}

pub fn abroad(foe: &Character<Sheet>) -> &'static str {
    if foe.sheet.horror { "only under the moon" } else { "by moon or dark" }
}

pub fn foe_lines(foe: &Character<Sheet>) -> [Rich; 3] {
    let gauge = life(foe);
    [
        labelled("Hits")
            .pips(gauge.tone(), gauge.now, gauge.most)
            .plain(format!(" {} of {}", gauge.now, gauge.most)),
        labelled("DC").plain(foe.sheet.dc),
        labelled("Abroad").plain(abroad(foe)),
    ]
}

fn danger(character: &Character<Sheet>) -> Rich {
    let sheet = &character.sheet;
    match (sheet.survivable_hits().total(), sheet.owed.get()) {
        _ if !is_alive(character) => Rich::new().bad("dead"),
        (_, owed @ 1..) => Rich::new().bad(format!("{} to pay for", hits(owed))),
        (0, _) => Rich::new().bad("the next hit kills"),
        (spare, _) => Rich::new().toned(life(character).tone(), format!("survives {}", hits(spare))),
    }
}

/// A physical stat, beside a note on how things stand.
fn stat_line(((name, Gauge { now, most }), note): (&(String, Gauge), Rich)) -> Rich {
    let pips = labelled(name).pips(if now < most { Tone::Warn } else { Tone::Good }, *now, *most);
    pips.pad_to(16).plain(format!("{now} of {most}")).pad_to(HALF).then(note)
}

pub fn luck(game: &Embers, character: &Character<Sheet>) -> dial::Luck {
    let debts = game.debts_of(character).iter().map(|(_, debt)| debt.get()).collect();
    dial::Luck { is_ready: game.luck_of(character) == Luck::Ready, debts }
}

pub fn luck_line(luck: &dial::Luck) -> Rich {
    let line =
        if luck.is_ready { labelled("Luck").good(Luck::Ready) } else { labelled("Luck").plain(Luck::Spent) };
    let line = line.pad_to(HALF).faint("Debt ");
    if luck.debts.is_empty() { line.plain("none") } else { line.warn(luck.debts.iter().join(" + ")) }
}

fn latest_line(sheet: &Sheet) -> Rich {
    let Some(attempt) = &sheet.latest.0 else { return labelled("Latest").faint("no roll yet") };
    let what = match attempt.stake {
        Stake::Check => "check",
        Stake::Attack(_) => "attack",
        Stake::Scrap(_) => "scrap",
        Stake::Flight(_) => "flight",
    };
    let line =
        labelled("Latest").plain(format!("{what}: ")).toned(attempt.outcome.tone(), label(attempt.outcome));
    line.faint(if attempt.altered { ", altered" } else { "" })
}
