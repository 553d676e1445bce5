//! The party, the foes and who has waited longest, the meter, and what Enter does.

use itertools::Itertools;

use super::Embers;
use super::camp::Heading;
use super::check::{Attempt, Stake, hits, label};
use super::commands::{Attack, Build, Check, Hurt, PassTime, Scrap, Travel};
use super::luck::Luck;
use super::moon::Moon;
use super::ratings::RatingKind;
use super::scrapper::{Physical, Sheet, is_alive, is_scrapping, life};
use super::tables::TABLES;
use crate::engine::fight::Status;
use crate::engine::text::{capital, counted};
use crate::engine::{
    AddHero, Carrying, Character, Choice, Focus, Panel, Prompt, Rich, Row, Stage, Tone, Turns, View,
};

pub fn view(game: &Embers, focus: &Focus) -> View {
    let owing = game.owing();
    let due = owing.or(game.waiting().next().filter(|_| game.threats().next().is_some()));
    let selected = focus.selected.and_then(|id| game.roster.get(id).ok());
    let subject = selected.or(due).or(game.roster.party().next());
    View {
        status: if game.trip.is_some() { String::new() } else { game.area_name().to_string() },
        active: due.map(|one| one.id),
        party: game.roster.iter().filter(|one| !one.npc).map(|one| scrapper_row(game, one)).collect(),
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

fn row(character: &Character<Sheet>, tags: Rich, detail: Rich) -> Row {
    let status = if is_alive(character) { Status::Up } else { Status::Dead };
    Row::of(character, status, life(character), tags, detail)
}

fn scrapper_row(game: &Embers, character: &Character<Sheet>) -> Row {
    let (sheet, debt) = (&character.sheet, game.debt_of(character));
    let tags = [
        (sheet.owed.get() > 0).then(|| Rich::new().bad(hits(sheet.owed.get()))),
        (debt > 0).then(|| Rich::new().warn(format!("debt {debt}"))),
        (sheet.hunger() > 0).then(|| Rich::new().warn(format!("hungry -{}", sheet.hunger()))),
        (game.luck_of(character) == Luck::Ready).then(|| Rich::new().good("lucky")),
    ];
    let stats = Physical::all().map(|stat| {
        let tone = if sheet.lost(stat) > 0 { Tone::Bad } else { Tone::Plain };
        Rich::new().faint(format!("{:.3} ", capital(stat))).toned(tone, sheet.left(stat))
    });
    row(character, Rich::joined(tags.into_iter().flatten(), " "), Rich::joined(stats, " "))
}

/// The living foes, and then the party in the order that they have waited.
fn foes_and_waiting(game: &Embers) -> Turns {
    let foes = game.roster.iter().filter(|one| one.npc && is_alive(one)).map(|foe| {
        let dc = Rich::new().warn(format!("DC {}", foe.sheet.dc));
        row(foe, if game.has_withdrawn(foe) { Rich::new().faint("dormant") } else { dc }, Rich::new())
    });
    let waiting = game.waiting().map(|one| {
        let since = one.sheet.acted_at.map(|at| game.rolls.saturating_sub(at));
        let tags = match since {
            None => Rich::new().warn("not yet"),
            Some(0) => Rich::new().faint("just now"),
            Some(rolls) => Rich::new().plain(format!("{rolls} ago")),
        };
        Row { gauge: None, ..row(one, tags, Rich::new()) }
    });
    let mut rows = foes.collect_vec();
    let title = if rows.is_empty() { "Last rolled" } else { "Foes" }.to_owned();
    let mut heading = (!rows.is_empty()).then(|| "Last rolled".to_owned());
    rows.extend(waiting.map(|row| Row { heading: heading.take(), ..row }));
    Turns { title, rows, empty: "Nobody yet: H adds scrappers".to_owned() }
}

fn labelled(label: &str) -> Rich {
    Rich::new().faint(label).pad_to(10)
}

fn meter(game: &Embers, subject: Option<&Character<Sheet>>) -> Panel {
    let moon = match (game.moon, &game.clock) {
        (Moon::Up, Some(clock)) if game.trip.is_none() => {
            labelled("Moon").bad(format!("● sets in {}h", clock.left))
        }
        (Moon::Up, _) => labelled("Moon").bad(format!("● up, night {}", game.nights)),
        (Moon::Down, Some(clock)) => labelled("Moon").good(format!("○ rises in {}h", clock.left)),
        (Moon::Down, None) => labelled("Moon").good("○ down"),
    };
    let moon = moon.pad_to(25);
    let mut lines = match game.trip {
        Some(_) => vec![moon.faint("Camp ").plain(format!("{}h away", game.hours_from_camp()))],
        None => {
            let area = format!("tier {}, DC {}", game.tier, TABLES.area(game.tier).dc);
            [moon.faint("Area ").plain(area)].into_iter().chain(camp_line(game)).collect()
        }
    };
    match subject {
        Some(foe) if foe.npc => lines.extend(foe_lines(foe)),
        Some(one) => lines.extend(wound_lines(one).chain([luck_line(game, one), latest_line(&one.sheet)])),
        None => {}
    }
    Panel { title: subject.map_or("The dark".to_owned(), |one| one.name.to_string()), lines }
}

fn camp_line(game: &Embers) -> Option<Rich> {
    let away = game.camp.as_ref()?.away;
    let line = labelled("Camp").plain(format!("{away}h away")).pad_to(25);
    Some(match game.hours_to_spare() {
        _ if game.refuge().is_some() => labelled("Camp").good("here, and safe"),
        _ if game.is_moonlit() => line.bad("caught out"),
        Some(spare @ 0..) => line.good(format!("{spare}h to spare")),
        Some(spare) => line.bad(format!("{}h late", -spare)),
        None => line,
    })
}

fn foe_lines(foe: &Character<Sheet>) -> [Rich; 3] {
    let gauge = life(foe);
    [
        labelled("Hits")
            .pips(gauge.tone(), gauge.now, gauge.most)
            .plain(format!(" {} of {}", gauge.now, gauge.most)),
        labelled("DC").plain(foe.sheet.dc),
        labelled("Abroad").plain(if foe.sheet.horror { "only under the moon" } else { "by moon or dark" }),
    ]
}

/// The three physical stats, each beside a note on how things stand.
fn wound_lines(character: &Character<Sheet>) -> impl Iterator<Item = Rich> {
    let (sheet, tone) = (&character.sheet, life(character).tone());
    let danger = match (sheet.survivable_hits().total(), sheet.owed.get()) {
        _ if !is_alive(character) => Rich::new().bad("dead"),
        (_, owed @ 1..) => Rich::new().bad(format!("{} to pay for", hits(owed))),
        (0, _) => Rich::new().bad("the next hit kills"),
        (spare, _) => Rich::new().toned(tone, format!("survives {}", hits(spare))),
    };
    let wounds = Rich::new().plain(counted(sheet.wounds.len(), "wound", "wounds"));
    let held = Rich::new().faint(sheet.held().map(|(name, _)| format!("holds {name}")).unwrap_or_default());
    Physical::all().zip([wounds, danger, held]).map(move |(stat, note)| {
        let (left, full) = (sheet.left(stat), sheet.full(&stat.name()));
        let pips =
            labelled(&capital(stat)).pips(if left < full { Tone::Warn } else { Tone::Good }, left, full);
        pips.pad_to(16).plain(format!("{left} of {full}")).pad_to(25).then(note)
    })
}

fn luck_line(game: &Embers, character: &Character<Sheet>) -> Rich {
    let luck = match game.luck_of(character) {
        Luck::Ready => labelled("Luck").good(Luck::Ready),
        Luck::Spent => labelled("Luck").plain(Luck::Spent),
    };
    let line = luck.pad_to(25).faint("Debt ");
    match game.debts_of(character).iter().map(|(_, debt)| debt).join(" + ") {
        debts if debts.is_empty() => line.plain("none"),
        debts => line.warn(debts),
    }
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
    stats.chain(skills).chain([luck_line(game, character)]).chain(pack).collect()
}
