//! The rows of the lists, what Enter offers, and the character sheet.

use itertools::Itertools;

use super::Chronicles;
use super::coins::Coins;
use super::commands::{Attack, Cast, Continue, Reload, TakeSkill};
use super::hiding::Cover;
use super::meter::meter;
use super::plans::Act;
use super::sheet::Adventurer;
use super::skills::{self, Standing};
use super::stamina::Fatigue;
use super::stats::Stat;
use super::teams::Team;
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::glance::{Brief, Fact, Sign, Spend, Tag};
use crate::engine::map;
use crate::engine::text::{capital, counted};
use crate::engine::{Character, Choice, Focus, Obeys, Rich, Tone, View};

const SHEET_LABEL: usize = 18;

pub fn view(game: &Chronicles, focus: &Focus, next: Option<&Chronicles>) -> View {
    let is_acting = fight::due_to_act(game).is_some_and(|one| game.can_act(one));
    let choice = if game.fight().is_some() { next_action(game) } else { next_skill(game, focus) };
    let mut view = fight::view(game, meter(game, focus, next), choice);
    // The footer has room for few keys, and these are wanted in most turns.
    if let Some(choice) = view.prompt.choices.first_mut().filter(|_| is_acting) {
        choice.label = choice.label.clone().faint("   v move  o other  p prepare");
    }
    let moment = game.team_on_turn().map_or(format!("Day {}", game.day), Team::title);
    View {
        status: [view.status.as_str(), &moment].iter().filter(|part| !part.is_empty()).join(" · "),
        ..view
    }
}

/// The obvious use of the AP in hand, if there is one.
fn next_action(game: &Chronicles) -> Option<Choice> {
    let one = fight::due_to_act(game).filter(|one| one.sheet.status() == Status::Up && game.can_act(one))?;
    let (sheet, ap) = (&one.sheet, one.sheet.turn.ap.get());
    let say = |text: String| Rich::new().plain(text);
    if let Some(task) = &sheet.turn.task {
        let label = say(format!("Continue {}: {} AP owed", task.deed.title(), task.owed));
        return Some(match game.allows(&Continue::default()) {
            true => Choice::run("continue", label, &Continue::default()),
            false => Choice::form::<Continue>("continue", label),
        });
    }
    if let Some((name, _)) = sheet.weapon().filter(|_| game.allows(&Reload::default())) {
        return Some(Choice::run("reload", say(format!("Reload the {name}")), &Reload::default()));
    }
    let mut affordable = sheet.spells().values().filter(|spell| spell.ap.get() <= ap && !spell.is_summons());
    let casts = sheet.in_hand().is_none() && affordable.any(|spell| game.can_power(sheet, spell));
    let act = sheet.find_strike(None).ok()?;
    let Act::Strike { weapon, strike } = &act else { return None };
    let mut target = None;
    if map::footprint(game, one.id).is_some() {
        let range = game.spell_range(sheet).filter(|_| casts).unwrap_or(strike.reach.get());
        let prey = game.prey(one, range)?;
        if game.reaches(one.id, prey.id, range) == Some(false) {
            let (step, cost) = game.close_in(one, prey, range)?;
            let label = say(format!("Close in on {}: {} to {}, {cost} AP", prey.name, step.gait?, step.cell));
            return Some(Choice::run("move", label, &step));
        }
        target = Some(prey.who());
    }
    if casts {
        let label = say("Cast a spell".to_owned());
        return Some(Choice::begun::<Cast>("cast", label, |form| form.target = target.map(Into::into)));
    }
    let cost = sheet.strike_price(weapon.as_ref(), strike);
    let label = say(format!("Attack: {}, {cost} AP", act.name()));
    (cost <= ap).then(|| Choice::begun::<Attack>("attack", label, |form| form.target = target))
}

/// After a level-up, its points are the next thing to do.
fn next_skill(game: &Chronicles, focus: &Focus) -> Option<Choice> {
    let one = fight::subject(game, focus).filter(|one| has_points_to_spend(one))?;
    if game.roster.iter().any(|other| other.npc && other.sheet.status() == Status::Up) {
        return None;
    }
    let label = format!(
        "Spend {}'s {}",
        one.name,
        counted(one.sheet.points().total(), "skill point", "skill points")
    );
    Some(Choice::begun::<TakeSkill>("skills", Rich::new().plain(label), |form| form.name = Some(one.who())))
}

fn has_points_to_spend(one: &Character<Adventurer>) -> bool {
    let sheet = &one.sheet;
    let within_reach = |node: skills::Node| {
        sheet.standing(node) == Standing::Open && !node.is_drawback() && sheet.can_afford(node)
    };
    !one.npc && !sheet.dead && sheet.level.get() > 1 && skills::nodes().any(within_reach)
}

pub fn owed(game: &Chronicles) -> Vec<String> {
    let unspent = game.roster.party().filter(|one| has_points_to_spend(one));
    unspent
        .map(|one| format!("{} has skill points to spend: {}", one.name, one.sheet.points().total()))
        .collect()
}

pub fn brief(game: &Chronicles, one: &Character<Adventurer>) -> Brief {
    let (sheet, turn) = (&one.sheet, &one.sheet.turn);
    let tag = |holds: bool, tone, word: &str| Rich::new().toned(tone, if holds { word } else { "" });
    let timed = game.is_timed(one.id) && sheet.status() == Status::Up;
    let has_ap = timed && turn.prepared.is_none();
    let ap =
        tag(has_ap, if turn.ap.get() > 0 { Tone::Accent } else { Tone::Faint }, &format!("{}AP", turn.ap));
    let states = [
        tag(turn.prepared.is_some(), Tone::Accent, "ready"),
        tag(timed && sheet.can_block_unasked(), Tone::Accent, "braced"),
        tag(turn.task.is_some(), Tone::Warn, "busy"),
        tag(turn.cover == Cover::Unseen, Tone::Good, "hid"),
        tag(turn.fatigue == Fatigue::Tired, Tone::Warn, "tired"),
        tag(turn.fatigue == Fatigue::Exhausted, Tone::Bad, "exhausted"),
        tag(
            timed && sheet.bond.as_ref().is_some_and(|bond| bond.directed != game.round()),
            Tone::Warn,
            "wild",
        ),
        tag(game.fight().is_none() && !sheet.wounds.is_empty(), Tone::Bad, "wounded"),
        tag(!timed && has_points_to_spend(one), Tone::Good, "points"),
    ];
    let (class, weapon) = (sheet.class().map(capital), sheet.in_hand().map(ToString::to_string));
    let points = Spend { sign: Sign::Round, word: "AP", now: turn.ap.get(), most: sheet.stat(Stat::MaxAp) };
    let shot = sheet.weapon().filter(|(_, weapon)| weapon.reload.get() > 0).map(|(name, _)| {
        let is_loaded = !sheet.unloaded.contains(name);
        Spend::one(Sign::Shot, if is_loaded { "loaded" } else { "empty" }, is_loaded)
    });
    let stamina = Rich::new().plain(sheet.stamina()).faint(format!("/{}", sheet.stat(Stat::MaxStamina)));
    Brief {
        tags: [Tag::Drawn(ap)].into_iter().chain(states.map(Tag::State)).collect(),
        detail: Rich::new().faint(class.iter().chain(&weapon).format(", ")),
        spend: timed.then_some(points).into_iter().chain(shot).collect(),
        aside: Rich::new(),
        facts: vec![
            Fact::figure("Stamina", stamina),
            Fact::name("In hand", weapon.unwrap_or_default()),
            Fact::name("Class", class.unwrap_or_default()),
            Fact::figure("Armour", Rich::new().plain(sheet.stat(Stat::ArmorClass))),
        ],
    }
}

/// A label, and text wrapped beside it.
fn entry(label: Rich, text: &str) -> Vec<Rich> {
    label.hanging(SHEET_LABEL, text)
}

pub fn sheet_lines(game: &Chronicles, one: &Character<Adventurer>) -> Vec<Rich> {
    let sheet = &one.sheet;
    let faint = |label: &str| Rich::new().faint(label);
    let calling = sheet.class().map_or("No class".to_owned(), capital);
    let mut lines =
        vec![Rich::new().strong(calling).plain(format!(", level {} · {}", sheet.level, Coins(sheet.purse)))];
    if !sheet.goal.as_str().is_empty() {
        lines.extend(entry(faint("Goal"), sheet.goal.as_str()));
    }
    for act in sheet.strikes() {
        if let Act::Strike { weapon, strike } = &act {
            let tone = if weapon.as_ref() == sheet.in_hand() { Tone::Strong } else { Tone::Plain };
            let figures = strike.describe(sheet.strike_price(weapon.as_ref(), strike), sheet.bonus(strike));
            lines.extend(entry(Rich::new().toned(tone, act.name()), &figures));
        }
    }
    let described = sheet.worn_items().map(|(name, item)| (name, item.describe()));
    let spells = sheet
        .spells()
        .iter()
        .map(|(name, spell)| (name, format!("level {}, {}", spell.level, spell.describe())));
    lines.extend(
        described.chain(spells).flat_map(|(name, figures)| entry(Rich::new().accent(name), &figures)),
    );
    for pack in sheet.stowage().into_iter().filter(|pack| !one.npc || pack.used > 0) {
        let tone = if pack.used > pack.slots { Tone::Bad } else { Tone::Faint };
        let lots = pack.lots.iter().map(|(name, count)| format!("{count} {name}")).join(", ");
        lines.extend(entry(
            Rich::new().toned(tone, format!("{} {}/{}", pack.title, pack.used, pack.slots)),
            &lots,
        ));
    }
    let secrets = one.player.iter().flat_map(|player| game.secrets_of(player));
    lines.extend(secrets.flat_map(|secret| entry(faint("Secret"), secret.as_str())));
    if !one.npc && sheet.bond.is_none() || !sheet.skills().is_empty() {
        lines.extend(sheet.tree());
    }
    lines
}
