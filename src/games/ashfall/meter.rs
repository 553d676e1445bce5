//! The meter: health, a turn's actions and its next attack, and what lasts on someone or waits for them.

use itertools::Itertools;
use strum::VariantArray;

use super::arms::FISTS;
use super::attributes::Save;
use super::combat::{Actions, Reaction};
use super::conditions::Effect;
use super::downtime::{Project, WEEK};
use super::gear::Kind;
use super::harm::Marks;
use super::sheet::{Person, Sheet};
use super::tables::TABLES;
use super::{Ashfall, Mode};
use crate::engine::dial::{self, Able, Dial, Economy, Spending};
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::text::capital;
use crate::engine::{Focus, Gauge, Name, Ordered, Panel, Rich, Tone};

/// In plain words. The screen shows as many as it has room for.
const METER_LINES: usize = 7;

fn label(text: &str) -> Rich {
    Rich::new().faint(text).pad_to(9)
}

pub fn meter(game: &Ashfall, focus: &Focus, next: Option<&Ashfall>) -> Panel {
    let Some(person) = fight::subject(game, focus) else {
        return Panel::in_words("Ashfall", vec![Rich::new().faint("Nobody has crawled from the ash yet")]);
    };
    let (sheet, marks) = (&person.sheet, |now: Marks| Gauge { now: now.get(), most: Marks::MAX.get() });
    let state = match sheet.status {
        Status::Up if game.mode() == Mode::Combat => {
            let after = next.and_then(|next| next.roster.sheet(person.id).ok()).unwrap_or(sheet);
            Able::Fighting(economy(person, after))
        }
        Status::Up => Able::AtEase(Actions::MAX.get()),
        Status::Dying => Able::Dying {
            passed: marks(sheet.successes),
            failed: marks(sheet.failures),
            hint: "10 or more passes",
        },
        Status::Down | Status::Dead => Able::Not,
    };
    let (health, temporary, defence) = (game.hp(person), sheet.temp_hp.get(), person.dv());
    let dial = dial::Actions { health, temporary, defence, state };
    let mut panel = Panel::in_words(format!("{} · {}", person.name, sheet.summary()), in_words(&dial));
    panel.note(standing(game, sheet));
    panel.notes.extend(stowed(sheet));
    // The screen has the conditions already, each with its end.
    let named = person.conditions.iter().map(|held| held.name.to_string());
    panel.lines.extend(ailments(sheet, named.collect()));
    panel.notes.extend(ailments(sheet, Vec::new()));
    notes(game, person).into_iter().for_each(|note| panel.note(note));
    panel.lines.truncate(METER_LINES);
    Panel { dial: Some(Dial::Actions(dial)), ..panel }
}

/// Why they cannot act, or in a fight how their gun stands.
fn standing(game: &Ashfall, sheet: &Sheet) -> Rich {
    match sheet.status {
        Status::Down => label("Stable").plain(format!("wakes in {} hours", TABLES.combat.waking_hours)),
        Status::Dead => Rich::new().faint("Dead"),
        Status::Up if game.mode() == Mode::Combat => rounds(sheet).unwrap_or_default(),
        Status::Up | Status::Dying => Rich::new(),
    }
}

/// An attack can be made from the pack, which does not put the weapon in hand.
fn stowed(sheet: &Sheet) -> Option<Rich> {
    let mut all = sheet.all_arms();
    all.next().filter(|ready| ready.name.is(FISTS))?;
    let name = all.next()?.name.as_str().replace('-', " ");
    Some(label("Stowed").warn(name).faint(": ").accent("i").faint(" equips it"))
}

fn notes(game: &Ashfall, person: &Person) -> Vec<Rich> {
    let (sheet, mut lines) = (&person.sheet, Vec::new());
    for (title, parts) in [("Effects", game.lasting_on(person)), ("Left", person.reserves())] {
        lines.extend((!parts.is_empty()).then(|| label(title).plain(parts.join(", "))));
    }
    match game.mode() {
        Mode::Combat => lines.extend([defences(game, person), supplies(game, sheet)]),
        // A foe has no XP, points or credits.
        _ if person.npc => lines.push(defences(game, person)),
        Mode::Exploration => lines.extend([recovery(game, sheet), supplies(game, sheet), progress(sheet)]),
        Mode::Downtime => {
            let days = game.downtime.get() % WEEK;
            lines.push(
                label("Rest")
                    .pips(Tone::Good, days, WEEK)
                    .faint(format!(" long rest in {} days", WEEK - days)),
            );
            lines.push(progress(sheet));
        }
    }
    if game.has_foes() && !game.for_players {
        lines.push(
            label("Foes")
                .plain(format!("threat {}: ", game.threat()))
                .accent(game.difficulty())
                .faint(" by the budget"),
        );
    }
    if game.mode() != Mode::Combat {
        let own_first = game.projects.iter().ordered_by(|(title, _)| sheet.project.as_ref() != Some(title));
        lines.extend(own_first.map(|(title, project)| project_line(game, title, project)));
        lines.extend(game.activity_lines(person).into_iter().map(|(title, text)| label(title).plain(text)));
        let base = game.base_in_words().unwrap_or_else(|| game.base.iter().join(", "));
        lines.extend((!base.is_empty()).then(|| label("Base").plain(base)));
    }
    lines
}

/// `after` shows what the highlighted action would spend.
fn economy(person: &Person, after: &Sheet) -> Economy {
    let (sheet, arms) = (&person.sheet, person.arms());
    let (now, is_ready) = (sheet.actions.get(), |sheet: &Sheet| i32::from(sheet.reaction == Reaction::Ready));
    let reaction = Spending { now: is_ready(sheet), after: is_ready(sheet).min(is_ready(after)), most: 1 };
    let bonus = person.attack_roll(&arms).bonus.total();
    let dice = person.usual_damage(&arms).added_to(&arms.dice);
    let attack = Rich::new().strong(format!("{bonus:+}")).plain(format!(" {} {dice}", arms.name));
    let attacks_made = sheet.attacks_made.get().min(2).unsigned_abs() as usize;
    Economy {
        actions: Spending { now, after: after.actions.get().min(now), most: Actions::MAX.get() },
        barred_by: person.cause_of(&Effect::NoActions).map(|cause| cause.to_string()),
        reaction: person.cause_of(&Effect::NoReactions).is_none().then_some(reaction),
        attack: attack.good(if attacks_made == 0 && sheet.has_aimed(&arms) { " aimed" } else { "" }),
        penalties: (0..=2).map(|made| made * TABLES.combat.further_attack).collect(),
        attacks_made,
    }
}

fn in_words(dial: &dial::Actions) -> Vec<Rich> {
    let hp = dial.health;
    let bar = label("HP")
        .bar(hp.tone(), hp.now, hp.most, 10)
        .strong(format!(" {}", hp.now))
        .faint(format!(" of {}", hp.most));
    let temp = if dial.temporary > 0 { format!(" +{}", dial.temporary) } else { String::new() };
    let health = bar.toned(Tone::Blue, temp).faint("  DV ").strong(dial.defence);
    match &dial.state {
        Able::Fighting(economy) => vec![health, actions_in_words(economy), attack_in_words(economy)],
        Able::Dying { passed, failed, hint } => {
            let passes = label("Dying").faint("✓ ").pips(Tone::Good, passed.now, passed.most);
            vec![
                health,
                passes.faint("  ✗ ").pips(Tone::Bad, failed.now, failed.most).faint(format!("  {hint}")),
            ]
        }
        Able::AtEase(_) | Able::Not => vec![health],
    }
}

fn actions_in_words(economy: &Economy) -> Rich {
    let Spending { now, after: kept, most } = economy.actions;
    let actions = match &economy.barred_by {
        Some(cause) => label("Actions").bad(cause),
        None => (label("Actions").pips(Tone::Accent, kept, kept))
            .warn("◐".repeat((now - kept).unsigned_abs() as usize))
            .pips(Tone::Accent, 0, most - now)
            .faint(format!(" {now} of {most}")),
    };
    let reaction = actions.faint("   Reaction ");
    match economy.reaction {
        None => reaction.bad("barred"),
        Some(Spending { now: 0, .. }) => reaction.faint("○ spent"),
        Some(_) => reaction.good("● ready"),
    }
}

fn attack_in_words(economy: &Economy) -> Rich {
    let line = label("Attack").then(economy.attack.clone());
    match economy.penalties.get(economy.attacks_made) {
        None | Some(0) => line,
        Some(penalty) => line.warn(format!(" (-{penalty} further)")),
    }
}

fn rounds(sheet: &Sheet) -> Option<Rich> {
    let name = sheet.arms().name;
    let (state, is_ready) = (sheet.gun_in_words(&name)?, sheet.bar_to_firing(&name, 1).is_none());
    Some(label("Rounds").toned(if is_ready { Tone::Plain } else { Tone::Warn }, state))
}

fn ailments(sheet: &Sheet, conditions: Vec<String>) -> Option<Rich> {
    let (exhaustion, named) = (sheet.exhaustion.get(), conditions.into_iter().chain(sheet.strain.in_words()));
    let all =
        (exhaustion > 0).then(|| format!("Exhaustion {exhaustion}")).into_iter().chain(named).join(", ");
    (!all.is_empty()).then(|| label("State").warn(all))
}

pub fn saves(person: &Person) -> String {
    let save = |(save, short): (&Save, _)| format!("{short} {:+}", person.save(*save).bonus.total());
    Save::VARIANTS.iter().zip(["Fort", "Ref", "Will"]).map(save).join("  ")
}

fn defences(game: &Ashfall, person: &Person) -> Rich {
    label("Saves").plain(saves(person)).faint(format!("  {} ft", game.speed(person)))
}

fn supplies(game: &Ashfall, sheet: &Sheet) -> Rich {
    let held: i32 =
        sheet.pack.iter().filter(|(_, item, _)| item.kind == Kind::Stim).map(|(.., count)| count).sum();
    match (held, game.stims_today(sheet)) {
        (0, 0) => Rich::new(),
        (_, taken) => (label("Stims").plain(format!("{held} held")))
            .faint(format!(", {taken} of {} taken today", TABLES.combat.stims_a_day)),
    }
}

fn recovery(game: &Ashfall, sheet: &Sheet) -> Rich {
    match Ashfall::hours_to_rest(sheet, game.clock) {
        0 => label("Rest").good("short rest ready"),
        hours => label("Rest").plain(format!("short rest in {hours} h")),
    }
    .faint(format!(", {} HP a day", sheet.daily_healing()))
}

fn progress(sheet: &Sheet) -> Rich {
    let goal = sheet.xp_for_next_level().map(|xp| format!("/{xp}")).unwrap_or_default();
    let line = label("XP").plain(sheet.xp).faint(goal).plain(format!(
        "  {} CP  {} cr",
        sheet.cp().total(),
        sheet.credits
    ));
    match sheet.free_picks() {
        0 => line,
        free => line.good(format!("  {free} free")),
    }
}

pub fn project_line(game: &Ashfall, title: &Name, project: &Project) -> Rich {
    let (done, needed) = (project.done.get(), project.needed.get());
    let state = match game.workers(title).next() {
        None => Rich::new().warn(" idle "),
        Some(_) if project.is_due() => Rich::new().good(" due "),
        Some(_) => Rich::new().faint(format!(" {done}/{needed} ")),
    };
    label(&capital(project.pursuit())).bar(Tone::Accent, done, needed, 6).then(state).plain(title)
}
