//! The meter: AP, Stamina on both sides of zero, the action under way and Potential, with what
//! the highlighted action would leave of each.

use std::fmt::Display;

use strum::VariantArray;

use super::Chronicles;
use super::hiding::Cover;
use super::items::{RATION, WATER};
use super::potential::School;
use super::sheet::Adventurer;
use super::stamina::{Fatigue, TiredPay};
use super::stats::Stat;
use super::teams::Team;
use crate::engine::dial::{Dial, Potential, Spending, Stamina};
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::text::{capital, counted};
use crate::engine::{Character, Focus, Panel, Rich, Tone};

const LABEL: usize = 8;
const MOST_PIPS: i32 = 12;
/// Cells on each side of zero Stamina.
const HALF: usize = 6;

pub fn meter(game: &Chronicles, focus: &Focus, next: Option<&Chronicles>) -> Panel {
    // Passing the turn or starting a fight is no action of anyone's, and has nothing to preview.
    let moment = |game: &Chronicles| (game.round(), game.fight().map(|fight| fight.active()), game.day);
    let next = next.filter(|next| moment(next) == moment(game)).unwrap_or(game);
    let pays = |one: &&Character<Adventurer>| {
        next.roster.sheet(one.id).is_ok_and(|after| after.turn.ap < one.sheet.turn.ap)
    };
    let payer = fight::due_to_act(game).into_iter().chain(game.fighters()).find(pays);
    let Some(one) = payer.or(fight::subject(game, focus)) else {
        return Panel::in_words("Potential", vec![potential_in_words(&potentials(game, next))]);
    };
    let (sheet, after) = (&one.sheet, next.roster.sheet(one.id).unwrap_or(&one.sheet));
    let (is_timed, most) = (game.is_timed(one.id), sheet.stat(Stat::MaxAp));
    let (now, left, refill) = match is_timed {
        true => (
            sheet.turn.ap.get(),
            after.turn.ap.get(),
            refill(sheet, after, next.is_unaware(one), game.tired_pay),
        ),
        false => (sheet.stat(Stat::ApPerTurn), sheet.stat(Stat::ApPerTurn), at_rest(sheet)),
    };
    let stamina =
        Spending { now: sheet.stamina(), after: after.stamina(), most: sheet.stat(Stat::MaxStamina) };
    let dial = Stamina {
        points: Spending { now, after: left, most },
        is_timed,
        refill,
        stamina,
        tone: match Fatigue::at(stamina.now, stamina.most) {
            Fatigue::Fresh => Tone::Good,
            Fatigue::Tired => Tone::Warn,
            Fatigue::Exhausted => Tone::Bad,
        },
        outlook: outlook(sheet, after, game.tired_pay),
        potentials: potentials(game, next),
    };
    let mut panel = Panel::in_words(one.name.as_str(), vec![ap_in_words(&dial), stamina_in_words(&dial)]);
    panel.note(doing(game, one, after));
    match dial.potentials.as_slice() {
        [] => panel.note(potential_in_words(&[])),
        read => panel.lines.push(potential_in_words(read)),
    }
    panel.note(armour(sheet));
    match is_timed {
        true if left != now => panel.urgent_note(row("Would").warn(&after.turn.why)),
        true if sheet.turn.why.as_str().is_empty() => panel.note(row("Last").faint("no AP drawn yet")),
        true => panel.note(row("Last").plain(&sheet.turn.why)),
        false => panel.note(supplies(game)),
    }
    Panel { dial: Some(Dial::Stamina(dial)), ..panel }
}

fn row(label: &str) -> Rich {
    Rich::new().faint(label).pad_to(LABEL)
}

/// `4`, or `4→2` where it would change.
fn change<T: Display + PartialEq>(tone: Tone, now: T, after: T) -> Rich {
    let shown = Rich::new().toned(tone, &now);
    if now == after { shown } else { shown.warn(format!("→{after}")) }
}

fn ap_in_words(dial: &Stamina) -> Rich {
    let Spending { now, after: left, most } = dial.points;
    if !dial.is_timed {
        return row("AP").then(dial.refill.clone());
    }
    let repeat = |pip: &str, count: i32| pip.repeat(count.max(0).unsigned_abs() as usize);
    let pips = if most > MOST_PIPS {
        Rich::new().bar(Tone::Accent, left, most, 10)
    } else {
        let kept = now.min(left);
        Rich::new().accent(repeat("●", kept)).warn(repeat("◌", now - kept)).faint(repeat("○", most - now))
    };
    let line =
        row("AP").then(pips).plain(" ").then(change(Tone::Strong, now, left)).faint(format!(" of {most}"));
    Rich::joined([line, dial.refill.clone()], "  ")
}

fn refill(sheet: &Adventurer, after: &Adventurer, is_unaware: bool, pay: TiredPay) -> Rich {
    let (refill, line) = (after.next_refill(pay), Rich::new());
    match refill.voided {
        _ if sheet.status() != Status::Up => line,
        _ if after.turn.has_opening_ap() => line,
        _ if is_unaware => line.faint("none kept"),
        0 => line.plain(format!("+{}", refill.gain)).faint(" next turn"),
        voided => line.plain(format!("+{}", refill.gain)).faint(" next, ").good(format!("{voided} void")),
    }
}

fn at_rest(sheet: &Adventurer) -> Rich {
    let (rate, most) = (sheet.stat(Stat::ApPerTurn), sheet.stat(Stat::MaxAp));
    Rich::new().plain(format!("{rate} a turn, up to {most}; {} m each", sheet.stat(Stat::Movement)))
}

/// The bar grows from zero in the middle: right while there is Stamina, and left into debt.
fn stamina_in_words(dial: &Stamina) -> Rich {
    let (Spending { now, after, most: pool }, tone) = (dial.stamina, dial.tone);
    let debt = Rich::new().bar(tone, -now, pool, HALF);
    let debt = debt
        .spans()
        .collect::<Vec<_>>()
        .into_iter()
        .rfold(Rich::new(), |bar, (tone, cells)| bar.toned(tone, cells));
    let bar = debt.plain("│").bar(tone, now, pool, HALF);
    row("Stamina")
        .then(bar)
        .plain(" ")
        .then(change(Tone::Strong, now, after))
        .faint(format!("/{pool} "))
        .then(dial.outlook.clone())
}

fn outlook(sheet: &Adventurer, after: &Adventurer, pay: TiredPay) -> Rich {
    let until = |tier, word: &str| match after.turns_until(tier, pay) {
        Some(1) => format!("{word} next"),
        Some(turns) => format!("{word} in {turns}"),
        None => String::new(),
    };
    match sheet.turn.fatigue {
        Fatigue::Fresh => Rich::new().faint(until(Fatigue::Tired, "tired")),
        Fatigue::Tired => Rich::new().warn(until(Fatigue::Exhausted, "exhausted")),
        Fatigue::Exhausted => Rich::new().bad("exhausted"),
    }
}

fn doing(game: &Chronicles, one: &Character<Adventurer>, after: &Adventurer) -> Rich {
    let sheet = &one.sheet;
    let paid = |sheet: &Adventurer| sheet.turn.task.as_ref().map(|task| task.cost.get() - task.owed.get());
    if let Some(task) = after.turn.task.as_ref().or(sheet.turn.task.as_ref()) {
        let same = sheet.turn.task.as_ref().is_some_and(|old| old.deed == task.deed);
        let (cost, before) = (task.cost.get(), paid(sheet).filter(|_| same).unwrap_or(0));
        let line = row("Doing").plain(task.deed.title()).plain(" ");
        return match paid(after) {
            None if after.turn.dropped > sheet.turn.dropped => line.bad(format!("{before} AP would be lost")),
            then => {
                let line = line.bar(Tone::Accent, before, cost, 5).plain(" ");
                line.then(change(Tone::Strong, before, then.unwrap_or(cost))).faint(format!(" of {cost} AP"))
            }
        };
    }
    if let Some(plan) = &sheet.turn.prepared {
        return row("Ready").accent(plan.title()).faint(", with advantage");
    }
    if let Some(bond) = &sheet.bond {
        let left = counted(bond.rounds_left(game.round()) + 1, "round", "rounds");
        return match bond.directed == game.round() {
            true => row("Summons").good("directed this round"),
            false => row("Summons").warn("its own will").faint(format!(", fades in {left}")),
        };
    }
    let weapon = match sheet.weapon() {
        Some((name, _)) if sheet.unloaded.contains(name) => Rich::new().plain(name).bad(" empty"),
        Some((name, _)) => Rich::new().plain(name),
        None => Rich::new().faint("no weapon"),
    };
    let ammo = sheet.weapon().and_then(|(_, weapon)| weapon.ammo.as_ref());
    let ammo = ammo.map(|ammo| {
        change(Tone::Plain, sheet.pack().count(ammo), after.pack().count(ammo)).faint(format!(" {ammo}"))
    });
    let cover = match sheet.turn.cover {
        Cover::Seen => "",
        Cover::Unseen => "unseen",
        Cover::Striking => "advantage",
    };
    row("In hand").then(Rich::joined([weapon, ammo.unwrap_or_default(), Rich::new().good(cover)], " · "))
}

fn potentials(game: &Chronicles, next: &Chronicles) -> Vec<Potential> {
    if game.potential.is_empty() && !game.party_reads_potential() {
        return Vec::new();
    }
    let schools = School::VARIANTS.iter().map(|school| {
        let (pool, after) = (game.pool(*school), next.pool(*school));
        let tone = match school {
            _ if pool.natural.get() == 0 => Tone::Faint,
            School::Fire => Tone::Red,
            School::Water => Tone::Blue,
            School::Growth => Tone::Green,
            School::Death => Tone::Story,
        };
        let level = Spending { now: pool.now.get(), after: after.now.get(), most: pool.natural.get() };
        Potential { name: capital(school), tone, level }
    });
    schools.collect()
}

fn potential_in_words(potentials: &[Potential]) -> Rich {
    if potentials.is_empty() {
        return Rich::new().faint("Potential: no wizard or gauge to read it");
    }
    let schools = potentials.iter().map(|Potential { name, tone, level }| {
        let line = Rich::new().toned(*tone, format!("{name} ")).then(change(*tone, level.now, level.after));
        if level.most == 0 { line } else { line.faint(format!("/{}", level.most)) }
    });
    Rich::joined(schools, "  ")
}

fn armour(sheet: &Adventurer) -> Rich {
    let (class, stops, ward) =
        (sheet.stat(Stat::ArmorClass), sheet.stat(Stat::Reduction), sheet.stat(Stat::MagicReduction));
    let ward = if ward == 0 { String::new() } else { format!(", ward {ward}") };
    let wounds = (!sheet.wounds.is_empty()).then(|| counted(sheet.wounds.len(), "wound", "wounds"));
    let figures = Rich::new().plain(format!("class {class}, stops {stops}{ward}"));
    row("Armour").then(Rich::joined([figures, Rich::new().bad(wounds.unwrap_or_default())], " · "))
}

fn supplies(game: &Chronicles) -> Rich {
    let days = game.days_of_supplies(1);
    let stock = format!(
        " of food ({}+{}), comfort {}",
        game.stock(RATION),
        game.stock(WATER),
        game.comfort(Team::Party)
    );
    row("Party")
        .toned(if days < 2 { Tone::Warn } else { Tone::Plain }, counted(days, "day", "days"))
        .faint(stock)
}
