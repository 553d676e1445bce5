//! The party, the foes and who has waited longest, and what Enter does.

use itertools::Itertools;

use super::Embers;
use super::camp::Heading;
use super::check::{Attempt, Stake, hits};
use super::commands::{Attack, Build, Check, Hurt, PassTime, Scrap, Travel};
use super::luck::Luck;
use super::meter::{abroad, foe_lines, labelled, luck, luck_line, meter};
use super::moon::Moon;
use super::ratings::RatingKind;
use super::scrapper::{Physical, Sheet, is_alive, is_scrapping, life};
use super::tables::TABLES;
use crate::engine::fight::Status;
use crate::engine::glance::{Brief, Fact, Sign, Spend, Tag, Turn};
use crate::engine::text::capital;
use crate::engine::{
    AddHero, Carrying, Character, Choice, Focus, Prompt, Rich, Row, Stage, Tone, Turns, View,
};

pub fn view(game: &Embers, focus: &Focus) -> View {
    let (owing, due) = (game.owing(), due(game));
    let selected = focus.selected.and_then(|id| game.roster.get(id).ok());
    let subject = selected.or(due).or(game.roster.party().next());
    View {
        status: if game.trip.is_some() { String::new() } else { game.area_name().to_string() },
        active: due.map(|one| one.id),
        party: game.roster.iter().filter(|one| !one.npc).map(|one| scrapper_row(game, one, due)).collect(),
        stage: Stage::Turns(foes_and_waiting(game)),
        meter: meter(game, subject),
        prompt: (game.errand_prompt()).unwrap_or_else(|| Prompt {
            choices: vec![next_choice(game, owing, subject)],
            ..Prompt::default()
        }),
        map: None,
        run: None,
    }
}

/// Whoever must pay for a hit, or in a fight whoever has waited longest.
pub fn due(game: &Embers) -> Option<&Character<Sheet>> {
    game.owing().or_else(|| game.waiting().next().filter(|_| game.threats().next().is_some()))
}

fn next_choice(
    game: &Embers,
    owing: Option<&Character<Sheet>>,
    subject: Option<&Character<Sheet>>,
) -> Choice {
    let say = |text: &str| Rich::new().plain(text);
    if let Some(one) = owing {
        let label = match one.sheet.safe_stats().next() {
            Some(_) => format!("{} picks a stat to pay for {}", one.name, hits(one.sheet.owed.get())),
            None => format!("This hit kills {}", one.name),
        };
        let attacked = matches!(one.sheet.latest.0, Some(Attempt { stake: Stake::Attack(_), .. }));
        let luck = if attacked && game.can_use_luck(one) { ", or press l for luck" } else { "" };
        return Choice::begun::<Hurt>("pay", Rich::new().bad(label).faint(luck), |form| {
            form.name = Some(one.who())
        });
    }
    let unbuilt =
        subject.filter(|one| is_scrapping(one) && one.sheet.has_points() && one.sheet.acted_at.is_none());
    match unbuilt {
        _ if game.waiting().next().is_none() => {
            Choice::form::<AddHero>("heroes", say("Pick ready-made scrappers, or press + to make your own"))
        }
        _ if game.threats().next().is_some() => Choice::form::<Attack>("attack", say("Attack, in any order")),
        Some(one) => {
            let label = say(&format!("Spend {}'s creation points", one.name));
            Choice::begun::<Build>("build", label, |form| form.name = Some(one.who()))
        }
        None if game.refuge().is_some() && game.moon == Moon::Up => {
            Choice::form::<PassTime>("pass", say("Sit out the moon in camp, or press Z to rest"))
        }
        None if game.refuge().is_some() => {
            Choice::begun::<Travel>("travel", say("Set out from camp"), |form| {
                form.heading = Some(Heading::Out)
            })
        }
        None if game.camp.is_some() && game.hours_to_spare().is_some_and(|spare| spare <= 0) => {
            Choice::begun::<Travel>("travel", say("Make for camp"), |form| form.heading = Some(Heading::Home))
        }
        None if game.moon == Moon::Down && game.clock.is_some() => {
            Choice::form::<Scrap>("scrap", say("Scrap while the dark lasts"))
        }
        None if game.moon == Moon::Up => {
            Choice::form::<Check>("check", say("Make a check, or press P for a horror or M to set the moon"))
        }
        None => {
            Choice::form::<Scrap>("scrap", say("Scrap while the dark lasts, or press M to raise the moon"))
        }
    }
}

fn row(character: &Character<Sheet>, brief: Brief) -> Row {
    let status = if is_alive(character) { Status::Up } else { Status::Dead };
    Row::of(character, status, life(character), brief)
}

fn last_rolled(game: &Embers, sheet: &Sheet) -> Rich {
    match sheet.acted_at.map(|at| game.rolls.saturating_sub(at)) {
        None => Rich::new().warn("not yet"),
        Some(0) => Rich::new().faint("just now"),
        Some(rolls) => Rich::new().plain(format!("{rolls} ago")),
    }
}

fn scrapper_row(game: &Embers, character: &Character<Sheet>, due: Option<&Character<Sheet>>) -> Row {
    let (sheet, debt) = (&character.sheet, game.debt_of(character));
    let is_lucky = game.luck_of(character) == Luck::Ready;
    let tags = [
        (sheet.owed.get() > 0).then(|| Tag::State(Rich::new().bad(hits(sheet.owed.get())))),
        (debt > 0).then(|| Tag::State(Rich::new().warn(format!("debt {debt}")))),
        (sheet.hunger() > 0).then(|| Tag::State(Rich::new().warn(format!("hungry -{}", sheet.hunger())))),
        is_lucky.then(|| Tag::Drawn(Rich::new().good("lucky"))),
    ];
    let stats = Physical::all().zip(["Str", "Dex", "Sta"]).map(|(stat, short)| {
        let tone = if sheet.lost(stat) > 0 { Tone::Bad } else { Tone::Plain };
        Fact::figure(short, Rich::new().toned(tone, sheet.left(stat)))
    });
    let mut facts = stats.collect_vec();
    let stats =
        facts.iter().map(|stat| Rich::new().faint(format!("{} ", stat.label)).then(stat.value.clone()));
    let detail = Rich::joined(stats, " ");
    facts.push(Fact::name("In hand", sheet.held().map_or("", |(name, _)| name.as_str())));
    let brief = Brief {
        tags: tags.into_iter().flatten().collect(),
        detail,
        spend: vec![Spend::one(Sign::Diamond, "luck", is_lucky)],
        aside: if is_scrapping(character) { last_rolled(game, sheet) } else { Rich::new() },
        facts,
    };
    let mut row = row(character, brief);
    // There are no turns, but an attack is offered to whoever has waited longest.
    row.glance.turn = match due.map(|due| due.id) {
        Some(due) if due == character.id => Turn::Now,
        Some(due) if game.waiting().map(|one| one.id).find(|id| *id != due) == Some(character.id) => {
            Turn::Next
        }
        _ => Turn::Out,
    };
    row
}

fn foe_row(game: &Embers, foe: &Character<Sheet>) -> Row {
    let aside = Rich::new().faint("DC ").strong(foe.sheet.dc);
    let tag = match game.has_withdrawn(foe) {
        true => Tag::State(Rich::new().faint("dormant")),
        false => Tag::Drawn(Rich::new().warn(&aside)),
    };
    let facts = vec![Fact::name("Abroad", abroad(foe))];
    row(foe, Brief { tags: vec![tag], aside, facts, ..Brief::default() })
}

/// The living foes, and then for the plain words the party in the order that they have waited.
fn foes_and_waiting(game: &Embers) -> Turns {
    let foes = game.roster.iter().filter(|one| one.npc && is_alive(one)).map(|foe| foe_row(game, foe));
    let waiting = game.waiting().map(|one| {
        let tags = vec![Tag::Drawn(last_rolled(game, &one.sheet))];
        Row { gauge: None, ..row(one, Brief { tags, ..Brief::default() }) }
    });
    let mut rows = foes.collect_vec();
    let title = if rows.is_empty() { "Last rolled" } else { "Foes" }.to_owned();
    rows.extend(waiting);
    Turns { title, rows }
}

pub fn sheet_lines(game: &Embers, character: &Character<Sheet>) -> Vec<Rich> {
    if character.npc {
        return foe_lines(character).into();
    }
    let sheet = &character.sheet;
    let categories = TABLES.stats().chunk_by(|stat| &stat.kind);
    let stats = categories.into_iter().map(|(kind, stats)| {
        let (RatingKind::Stat(category) | RatingKind::Skill(category)) = kind;
        stats.fold(labelled(&capital(category)), |line, stat| {
            let (name, end) = (&stat.name, line.width() + 19);
            line.plain(format!("{:11}", capital(name)))
                .pips(Tone::Good, sheet.now(name), sheet.full(name))
                .pad_to(end)
        })
    });
    let trained =
        TABLES.skills().map(|skill| (&skill.name, sheet.full(&skill.name))).filter(|(_, points)| *points > 0);
    let skills = trained.map(|(name, points)| format!("{name} {points}")).collect_vec();
    let skills = skills
        .chunks(4)
        .enumerate()
        .map(|(index, some)| labelled(if index == 0 { "Skills" } else { "" }).plain(some.join(", ")));
    let pack = sheet.pack.iter().map(|(name, supply, count)| {
        let place = if sheet.in_hand.as_ref() == Some(name) { "In hand" } else { "Carries" };
        labelled(place).plain(format!("{name} ×{count}  ")).faint(Embers::describe(supply))
    });
    stats.chain(skills).chain([luck_line(&luck(game, character))]).chain(pack).collect()
}
