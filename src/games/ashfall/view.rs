//! The meter, the tags in the lists, and the sheet.

use itertools::Itertools;
use strum::VariantArray;

use super::attributes::{Ability, Attribute, Rank, Save};
use super::combat::{Actions, Reaction};
use super::commands::{Attack, DeathSave, Downtime, Escape, Finish, Reload, Treat};
use super::conditions::Effect;
use super::downtime::{Project, WEEK};
use super::gear::Kind;
use super::harm::Marks;
use super::measures::Size;
use super::sheet::{Person, Sheet};
use super::tables::TABLES;
use super::{Ashfall, Mode};
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::map::verbs::Lift;
use crate::engine::text::{all_of, capital, counted};
use crate::engine::verbs::book::PlanEncounter;
use crate::engine::{Action, Choice, Draft, Focus, Game, Name, Ordered, Panel, Rich, Tone, View};

const METER_LINES: usize = 7;

pub fn view(game: &Ashfall, focus: &Focus, next: Option<&Ashfall>) -> View {
    let meter = match fight::subject(game, focus) {
        Some(person) => meter(game, person, next),
        None => Panel {
            title: "Ashfall".to_owned(),
            lines: vec![Rich::new().faint("Nobody has crawled from the ash yet")],
        },
    };
    let mut choices = pressing(game).into_iter().chain(game.activity_choices());
    let mut view = fight::view(game, meter, choices.next());
    view.prompt.choices.extend(choices);
    if game.by_the_book && game.as_book().is_some() {
        for choice in view.prompt.choices.iter_mut().filter(|it| it.brief == "foes") {
            choice.action = Action::Run(Draft::of(&PlanEncounter {}));
        }
    }
    match game.offer_prompt() {
        Some(prompt) => view.prompt = prompt,
        None => view.prompt.choices.extend(game.feature_choices().into_iter().chain(escape(game))),
    }
    let when = match game.mode() {
        Mode::Combat => String::new(),
        mode => format!("{} · {}", capital(mode), game.date()),
    };
    View { status: [&when, &view.status].into_iter().filter(|part| !part.is_empty()).join(" · "), ..view }
}

fn escape(game: &Ashfall) -> Option<Choice> {
    fight::due_to_act(game).filter(|one| one.is_held() && game.can_act(one))?;
    Some(Choice::form::<Escape>("escape", Rich::new().accent("Escape").faint("  1 action")))
}

/// A move toward the nearest enemy, if there is a way.
fn closing_in(game: &Ashfall, person: &Person) -> Option<Choice> {
    let enemy = game.likely_enemy(person, None)?;
    let draft = crate::engine::map::bots::approach(game, person.id, enemy.id)?.draft();
    let label = Rich::new().plain(format!("Close in on {}, or n to pass", enemy.name));
    (!draft.is::<Lift>()).then(|| Choice {
        brief: "move",
        label,
        action: Action::Form(draft),
        lays: Vec::new(),
    })
}

/// What Enter should do, where the turn list's own step is not the likeliest.
fn pressing(game: &Ashfall) -> Option<Choice> {
    let say = |text: String| Rich::new().plain(text);
    if game.fight().is_some() {
        let able =
            |one: &&Person| one.sheet.status == Status::Up && one.cause_of(&Effect::NoActions).is_none();
        let person = fight::due_to_act(game).filter(able).filter(|one| game.can_act(one))?;
        if !game.has_foes() {
            let dying = game.roster.party().find(|one| one.sheet.status == Status::Dying)?;
            let label = say(format!("Stabilise {}, or Y for a stim", dying.name));
            return Some(Choice::begun::<Treat>("treat", label, |form| form.patient = Some(dying.who())));
        }
        if person.sheet.bar_to_firing(&person.sheet.arms().name, 1).is_some() {
            let reload = Reload { weapon: None, by: Some(person.who()) };
            return Some(Choice::run("reload", say("Reload, or n to pass".to_owned()), &reload));
        }
        let left = counted(person.sheet.actions, "action", "actions");
        let (odds, target) = game.chooser().and_then(|one| game.attack_prospect(one)).unzip();
        if let Some(closer) = target.is_none().then(|| closing_in(game, person)).flatten() {
            return Some(closer);
        }
        let label = match odds {
            Some(odds) => say(format!("Attack  {odds}")),
            None => say(format!("Attack ({left} left), or n to pass")),
        };
        return Some(Choice::begun::<Attack>("attack", label, |form| form.target = target));
    }
    if let Some(dying) = game.roster.party().find(|one| one.sheet.status == Status::Dying) {
        let label = say(format!("{} is dying: a death save, or M to treat", dying.name));
        return Some(Choice::run("death save", label, &DeathSave { name: dying.who() }));
    }
    let mut in_hand = game.projects.iter().filter(|(title, _)| game.workers(title).next().is_some());
    match in_hand.clone().find(|(_, project)| project.is_due()) {
        _ if game.has_foes() => None,
        Some((title, _)) => Some(Choice::form::<Finish>("finish", say(format!("Finish {title}")))),
        None => (in_hand.next().is_some() && game.mode() == Mode::Downtime)
            .then(|| Choice::form::<Downtime>("downtime", say("Spend more days on the projects".to_owned()))),
    }
}

fn label(text: &str) -> Rich {
    Rich::new().faint(text).pad_to(9)
}

fn meter(game: &Ashfall, person: &Person, next: Option<&Ashfall>) -> Panel {
    let sheet = &person.sheet;
    let mut lines = vec![health(game, person)];
    match sheet.status {
        Status::Dying => lines.push(label("Dying").then(death_saves(sheet)).faint("  10 or more passes")),
        Status::Down => {
            lines.push(label("Stable").plain(format!("wakes in {} hours", TABLES.combat.waking_hours)))
        }
        Status::Dead => lines.push(Rich::new().faint("Dead")),
        Status::Up if game.mode() == Mode::Combat => {
            let after = next.and_then(|next| next.roster.sheet(person.id).ok()).unwrap_or(sheet);
            lines.extend([economy(person, after), next_attack(person)]);
            lines.extend(rounds(&person.sheet));
        }
        Status::Up => {}
    }
    lines.extend(ailments(person));
    for (title, parts) in [("Effects", game.lasting_on(person)), ("Left", person.reserves())] {
        lines.extend((!parts.is_empty()).then(|| label(title).plain(parts.join(", "))));
    }
    match game.mode() {
        Mode::Combat => lines.extend([defences(game, person), supplies(game, sheet)]),
        // A creature has no XP, points or credits.
        _ if sheet.profile.is_some() => lines.push(defences(game, person)),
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
    lines.retain(|line| !line.is_empty());
    lines.truncate(METER_LINES);
    Panel { title: format!("{} · {}", person.name, sheet.summary()), lines }
}

fn health(game: &Ashfall, person: &Person) -> Rich {
    let (hp, temp) = (game.hp(person), person.sheet.temp_hp.get());
    let bar = label("HP")
        .bar(hp.tone(), hp.now, hp.most, 10)
        .strong(format!(" {}", hp.now))
        .faint(format!(" of {}", hp.most));
    let temp = if temp > 0 { format!(" +{temp}") } else { String::new() };
    bar.toned(Tone::Blue, temp).faint("  DV ").strong(person.dv().total())
}

fn death_saves(sheet: &Sheet) -> Rich {
    let passed = Rich::new().faint("✓ ").pips(Tone::Good, sheet.successes.get(), Marks::MAX.get());
    passed.faint("  ✗ ").pips(Tone::Bad, sheet.failures.get(), Marks::MAX.get())
}

/// `after` shows what the highlighted action would spend.
fn economy(person: &Person, after: &Sheet) -> Rich {
    let (now, most) = (person.sheet.actions.get(), Actions::MAX.get());
    let kept = after.actions.get().min(now);
    let actions = match person.cause_of(&Effect::NoActions) {
        Some(cause) => label("Actions").bad(cause),
        None => (label("Actions").pips(Tone::Accent, kept, kept))
            .warn("◐".repeat((now - kept).unsigned_abs() as usize))
            .pips(Tone::Accent, 0, most - now)
            .faint(format!(" {now} of {most}")),
    };
    let reaction = actions.faint("   Reaction ");
    match (person.cause_of(&Effect::NoReactions), person.sheet.reaction) {
        (Some(_), _) => reaction.bad("barred"),
        (None, Reaction::Ready) => reaction.good("● ready"),
        (None, Reaction::Spent) => reaction.faint("○ spent"),
    }
}

fn next_attack(person: &Person) -> Rich {
    let (sheet, arms) = (&person.sheet, person.arms());
    let bonus = person.attack_roll(&arms).bonus.sum().total();
    let dice = person.usual_damage(&arms).added_to(&arms.dice);
    let line = label("Attack").strong(format!("{bonus:+}")).plain(format!(" {} {dice}", arms.name));
    match sheet.attacks_made.get().min(2) * TABLES.combat.further_attack {
        0 if sheet.has_aimed(&arms) => line.good(" aimed"),
        0 => line,
        penalty => line.warn(format!(" (-{penalty} further)")),
    }
}

fn rounds(sheet: &Sheet) -> Option<Rich> {
    let name = sheet.arms().name;
    let (state, is_ready) = (sheet.gun_in_words(&name)?, sheet.bar_to_firing(&name, 1).is_none());
    Some(label("Rounds").toned(if is_ready { Tone::Plain } else { Tone::Warn }, state))
}

fn ailments(person: &Person) -> Option<Rich> {
    let exhaustion = person.sheet.exhaustion.get();
    let named =
        person.conditions.iter().map(|held| held.name.to_string()).chain(person.sheet.strain.in_words());
    let all =
        (exhaustion > 0).then(|| format!("Exhaustion {exhaustion}")).into_iter().chain(named).join(", ");
    (!all.is_empty()).then(|| label("State").warn(all))
}

fn saves(person: &Person) -> String {
    let save = |(save, short): (&Save, _)| format!("{short} {:+}", person.save(*save).bonus.sum().total());
    Save::VARIANTS.iter().zip(["Fort", "Ref", "Will"]).map(save).join("  ")
}

fn defences(game: &Ashfall, person: &Person) -> Rich {
    label("Saves").plain(saves(person)).faint(format!("  {} ft", game.speed(person).total()))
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

fn project_line(game: &Ashfall, title: &Name, project: &Project) -> Rich {
    let (done, needed) = (project.done.get(), project.needed.get());
    let state = match game.workers(title).next() {
        None => Rich::new().warn(" idle "),
        Some(_) if project.is_due() => Rich::new().good(" due "),
        Some(_) => Rich::new().faint(format!(" {done}/{needed} ")),
    };
    label(&capital(project.pursuit())).bar(Tone::Accent, done, needed, 6).then(state).plain(title)
}

pub fn tags(game: &Ashfall, person: &Person) -> (Rich, Rich) {
    let sheet = &person.sheet;
    let when = |shown: bool, tag: Rich| if shown { tag } else { Rich::new() };
    let on_turn = game.fight().is_some_and(|fight| fight.is_turn_of(person.id)) && sheet.status == Status::Up;
    let tags = [
        when(sheet.status == Status::Dying, Rich::new().bad(format!("{}✗", sheet.failures))),
        when(on_turn, Rich::new().pips(Tone::Accent, sheet.actions.get(), Actions::MAX.get())),
        when(sheet.dodging, Rich::new().good("dodging")),
        when(sheet.temp_hp.get() > 0, Rich::new().toned(Tone::Blue, format!("+{}", sheet.temp_hp))),
        when(sheet.exhaustion.get() > 0, Rich::new().warn(format!("Exh {}", sheet.exhaustion))),
    ];
    (
        Rich::joined(tags, " "),
        Rich::new().faint(format!("DV {} · {}", person.dv().total(), sheet.arms().name)),
    )
}

pub fn owed(game: &Ashfall) -> Vec<String> {
    let projects = game.projects.iter();
    let projects =
        projects.map(|(title, project)| format!("{title}: {} of {} days", project.done, project.needed));
    let picks = game.roster.party().filter(|one| one.sheet.free_picks() > 0).map(|one| {
        format!(
            "{} has {} to `improve` with",
            one.name,
            counted(one.sheet.free_picks(), "free pick", "free picks")
        )
    });
    let untaken =
        game.roster.party().map(|one| (one, one.sheet.untaken())).filter(|(_, all)| !all.is_empty());
    let untaken = untaken.map(|(one, all)| format!("{} has {} to `take`", one.name, all_of(all)));
    projects.chain(picks).chain(untaken).collect()
}

/// A labelled list, over as many lines as it needs.
fn listed(title: &str, items: impl Iterator<Item = String>) -> Vec<Rich> {
    let text = items.format(", ").to_string();
    if text.is_empty() { Vec::new() } else { Rich::new().faint(title).hanging(9, &text) }
}

/// The words go under the name, unless they fit beside it.
fn described(name: &Name, words: &str) -> Vec<Rich> {
    const ROOM: usize = 68;
    let name = Rich::new().accent(name);
    if name.width() + words.chars().count() <= ROOM {
        return vec![name.plain(format!(": {words}"))];
    }
    [vec![name], Rich::new().hanging(2, words)].concat()
}

pub fn sheet_lines(game: &Ashfall, person: &Person) -> Vec<Rich> {
    let sheet = &person.sheet;
    let scores = Attribute::VARIANTS.iter().map(|attribute| {
        Rich::new()
            .faint(attribute.short())
            .plain(format!(" {}", sheet.score(*attribute)))
            .strong(format!(" {:+}", sheet.modifier(*attribute)))
    });
    let skills = sheet.skills.iter().map(|(skill, rank)| {
        let (skill, mark) = (Ability::Skill(*skill), if *rank == Rank::Expert { " (expert)" } else { "" });
        format!("{skill} {:+}{mark}", person.check_bonus(skill).total())
    });
    let worn = sheet.worn().map(|(name, item)| {
        format!("{name} ({})", [item.figures()].into_iter().chain(sheet.gun_in_words(name)).join("; "))
    });
    let carried = sheet.pack.iter().filter(|(name, _, count)| *count > 1 || !sheet.equipped.contains(name));
    let carried =
        carried.map(|(name, _, count)| if count > 1 { format!("{name} ×{count}") } else { name.to_string() });
    let powers = sheet
        .powers
        .iter()
        .map(|(name, power)| Rich::new().accent(name).plain(format!(": {}", power.described())));
    let project =
        sheet.project.as_ref().and_then(|title| Some(project_line(game, title, game.projects.get(title)?)));

    let shot = sheet.natural.as_ref().and_then(|block| block.range);
    let on_a_map = [
        (sheet.size != Size::default()).then(|| sheet.size.to_string()),
        sheet.given_reach.map(|feet| format!("reach {feet} ft")),
        shot.map(|range| format!("range {range} ft")),
        person.darkvision().map(|feet| match feet.get() {
            999.. => "darkvision at any distance".to_owned(),
            _ => format!("darkvision {feet} ft"),
        }),
        sheet.afraid_of.and_then(|id| game.roster.who(id).ok()).map(|who| format!("afraid of {who}")),
    ];

    let mut lines = vec![
        Rich::new().strong(capital(sheet.summary())).faint("  ").plain(saves(person)),
        Rich::joined(scores, "  "),
    ];
    let origin = sheet.subtype.iter().chain(&sheet.background).map(Name::to_string);
    let trees = sheet.trees.iter().map(|tree| format!("{} {} CP", tree.name, tree.spent));
    lines.extend(
        [listed("Origin", origin), listed("Trees", trees), listed("To take", sheet.untaken().into_iter())]
            .concat(),
    );
    lines.extend(sheet.profile.iter().flat_map(|profile| profile.sheet_lines()));
    lines.extend([listed("Skills", skills), listed("Equipped", worn), listed("Pack", carried)].concat());
    lines.extend(listed("Map", on_a_map.into_iter().flatten()));
    lines.extend(listed("Left", person.reserves().into_iter()));
    lines.extend(listed("Effects", game.lasting_on(person).into_iter()));
    let features = game.features_in_words(person).into_iter();
    lines.extend(features.flat_map(|(name, words)| described(&name, &words)));
    lines.extend(powers.chain(project));
    lines
}
