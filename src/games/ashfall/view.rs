//! The rows of the list, what Enter offers, and the sheet.

use itertools::Itertools;
use strum::VariantArray;

use super::attributes::{Ability, Attribute, Rank};
use super::combat::Actions;
use super::commands::{Attack, DeathSave, Downtime, Escape, Finish, Reload, Treat};
use super::conditions::Effect;
use super::measures::Size;
use super::meter::{meter, project_line, saves};
use super::sheet::Person;
use super::{Ashfall, Mode};
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::glance::{Brief, Fact, Sign, Spend, Tag};
use crate::engine::map::verbs::Lift;
use crate::engine::text::{all_of, capital, counted};
use crate::engine::verbs::book::PlanEncounter;
use crate::engine::{Action, Choice, Draft, Focus, Game, Name, Rich, Tone, View};

pub fn view(game: &Ashfall, focus: &Focus, next: Option<&Ashfall>) -> View {
    let mut choices = pressing(game).into_iter().chain(game.activity_choices());
    let mut view = fight::view(game, meter(game, focus, next), choices.next());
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
    (!draft.is::<Lift>()).then(|| Choice::of("move", label, Action::Form(draft)))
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

pub fn brief(game: &Ashfall, person: &Person) -> Brief {
    let (sheet, dv, weapon) = (&person.sheet, person.dv(), person.sheet.arms().name);
    let when = |shown: bool, tag: Rich| if shown { tag } else { Rich::new() };
    let fight = game.fight().filter(|fight| fight.includes(person.id) && sheet.status == Status::Up);
    let on_turn = fight.is_some_and(|fight| fight.is_turn_of(person.id));
    let (now, most) = (sheet.actions.get(), Actions::MAX.get());
    let tags = vec![
        Tag::State(when(sheet.status == Status::Dying, Rich::new().bad(format!("{}✗", sheet.failures)))),
        Tag::Drawn(when(on_turn, Rich::new().pips(Tone::Accent, now, most))),
        Tag::State(when(sheet.dodging, Rich::new().good("dodging"))),
        Tag::State(when(
            sheet.temp_hp.get() > 0,
            Rich::new().toned(Tone::Blue, format!("+{}", sheet.temp_hp)),
        )),
        Tag::State(when(sheet.exhaustion.get() > 0, Rich::new().warn(format!("Exh {}", sheet.exhaustion)))),
    ];
    let spend = [
        fight.map(|_| Spend::one(Sign::Round, "reaction", person.bars_to_reacting().next().is_none())),
        sheet.gun_in_words(&weapon).map(|_| {
            let is_loaded = sheet.bar_to_firing(&weapon, 1).is_none();
            Spend::one(Sign::Shot, if is_loaded { "loaded" } else { "reload" }, is_loaded)
        }),
        on_turn.then_some(Spend { sign: Sign::Diamond, word: "actions", now, most }),
    ];
    Brief {
        tags,
        detail: Rich::new().faint(format!("DV {dv} · {weapon}")),
        spend: spend.into_iter().flatten().collect(),
        aside: Rich::new(),
        facts: vec![
            Fact::figure("DV", Rich::new().plain(dv)),
            Fact::name("In hand", weapon),
            Fact::name("Kind", sheet.summary()),
        ],
    }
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
