//! The meter, the sheet, and what Enter does next.

use itertools::Itertools;

use super::Orcs;
use super::commands::{Attack, Cast, Detonate, Survive, Unjam};
use super::conditions::Barred;
use super::items::{Item, Jam, Piece, Weapon};
use super::orc::{Attribute, Orc};
use super::run::RAID;
use super::tables::TABLES;
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::text::{capital, counted};
use crate::engine::{Character, Choice, Focus, Name, Panel, Rich, Sought, Tone, View};

/// Where a meter's values begin.
const COLUMN: usize = 7;

pub fn view(game: &Orcs, focus: &Focus) -> View {
    let meter = fight::subject(game, focus).map_or_else(no_meter, |character| meter(game, character));
    let mut view = fight::view(game, meter, spirit_check(game).or_else(|| next_action(game)));
    if view.status.is_empty() {
        view.status = format!("Day {}", game.day);
    }
    view
}

fn spirit_check(game: &Orcs) -> Option<Choice> {
    let dying = game.roster.party().find(|one| one.status() == Status::Dying)?;
    let label = format!("{} checks Spirit vs {} to live", dying.name, dying.sheet.spirit_rating().total());
    Some(Choice::begun::<Survive>("survive", Rich::new().bad(label), |form| form.name = Some(dying.who())))
}

/// A raid's charge, then a free unjam, then an attack, then an unjam that takes the turn.
fn next_action(game: &Orcs) -> Option<Choice> {
    let character = fight::due_to_act(game).filter(|one| one.status() == Status::Up)?;
    if game.book && character.is_barred_from(Barred::Acting) {
        return None;
    }
    let (name, orc) = (&character.name, &character.sheet);
    let say = |text: String| Rich::new().plain(format!("{name} {text}"));
    let unjam = |takes_turn: bool| {
        let craft = orc.level(game, Attribute::Craft, 0).total();
        let mut jams = orc.weapons().filter_map(|(piece, weapon)| Some((piece, weapon.jam?)));
        let (piece, jam) = jams.find(|(piece, jam)| {
            jam.takes_turn == takes_turn
                && orc.may_unjam(piece, *jam)
                && game.has_powder_for(character, &piece.name)
                && game.is_within_reach(craft, orc.unjam_rating(*jam).total())
        })?;
        let label = say(format!("unjams: {}", jam_cost(orc, jam)));
        Some(Choice::run("unjam", label, &Unjam { weapon: Some(Sought::new(&piece.name)), by: None }))
    };
    let attack = || match orc.best_weapon(|_| true) {
        Some((piece, _)) if !game.has_powder_for(character, &piece.name) => (!orc.spent.action).then(|| {
            let fists = Some(Sought::new(&TABLES.unarmed.0));
            Choice::begun::<Attack>("attack", say("has no powder, and attacks unarmed".to_owned()), |form| {
                form.weapon = fists;
            })
        }),
        Some((piece, _)) => orc
            .is_ready(&piece)
            .then(|| Choice::form::<Attack>("attack", say(format!("attacks with {piece}")))),
        None if orc.spent.action => None,
        None if orc.base(Attribute::Arcane).is_some() => {
            Some(Choice::form::<Cast>("cast", say("casts fire".to_owned())))
        }
        None => Some(Choice::form::<Attack>("attack", say("attacks unarmed".to_owned()))),
    };
    let blast = (game.raid.is_in_a_fight() && orc.charges.iter().next().is_some()).then(|| {
        Choice::form::<Detonate>(
            "detonate",
            say(format!("triggers the charge, on up to {}", RAID.blast_catches)),
        )
    });
    blast.or_else(|| unjam(false)).or_else(attack).or_else(|| unjam(true))
}

pub fn jam_cost(orc: &Orc, jam: Jam) -> String {
    format!("Craft vs {}, {}", orc.unjam_rating(jam).total(), if jam.takes_turn { "a turn" } else { "free" })
}

pub fn rank(orc: &Orc) -> Option<String> {
    orc.rank.as_ref().map(|rank| match orc.grace.get() {
        0 => rank.to_string(),
        days => format!("{rank}, with grace for {}", counted(days, "day", "days")),
    })
}

/// What is carried but not in use, with how many of each.
pub fn stowed(orc: &Orc) -> impl Iterator<Item = (&Name, &Item, i32)> {
    let in_use = |name| orc.equipped().map(|used| i32::from(used == name)).sum::<i32>();
    orc.pack
        .iter()
        .map(move |(name, item, count)| (name, item, count - in_use(name)))
        .filter(|(.., spare)| *spare > 0)
}

pub fn tags(orc: &Orc) -> (Rich, Rich) {
    let tag = |shown: bool, tone, word: &str| Rich::new().toned(tone, if shown { word } else { "" });
    let tags = [
        tag(orc.bleeding, Tone::Bad, "bleed"),
        tag(orc.hands.iter().any(|piece| orc.jammed.contains(piece)), Tone::Warn, "jam"),
        tag(orc.mount.is_some(), Tone::Accent, "riding"),
        tag(orc.armor_lost() > 0, Tone::Faint, "worn"),
    ];
    let held = orc.hands.iter().map(|piece| &piece.name).dedup_with_count();
    let held =
        held.map(|(count, name)| if count > 1 { format!("{name} ×{count}") } else { name.to_string() });
    let detail = [format!("armour {}", orc.flat_armor().total())].into_iter().chain(held).join(", ");
    (Rich::joined(tags, " "), Rich::new().faint(detail))
}

fn no_meter() -> Panel {
    Panel {
        title: "The squad".to_owned(),
        lines: vec![Rich::new().faint("Nobody has come through the portal yet")],
    }
}

fn labelled(label: &str) -> Rich {
    Rich::new().faint(label).pad_to(COLUMN)
}

fn meter(game: &Orcs, character: &Character<Orc>) -> Panel {
    let orc = &character.sheet;
    let mut lines = vec![health(game, character), armor(game, orc)];
    lines.extend(orc.weapons().map(|(piece, weapon)| {
        let name = Rich::new().strong(piece).plain(" ").pad_to(COLUMN);
        match weapon.jam {
            Some(jam) if orc.jammed.contains(piece) => {
                name.bad("jammed").plain(format!(": {}", jam_cost(orc, jam)))
            }
            _ => {
                let penetration = orc.penetration(weapon).map(|sum| sum.total().into());
                name.then(readiness(orc, piece)).plain(format!(": {}", Weapon { penetration, ..weapon }))
            }
        }
    }));
    if orc.base(Attribute::Arcane).is_some() {
        let state = if orc.spent.action { Rich::new().faint("used") } else { Rich::new().good("ready") };
        let sides = TABLES.sides(orc.level(game, Attribute::Arcane, 0).total());
        let reach = format!(": Arcane d{sides}, up to {} dmg", TABLES.fire_damage(sides));
        lines.push(Rich::new().strong(orc.flame).pad_to(COLUMN).then(state).plain(reach));
    }
    let charges: i32 = orc.charges.iter().map(|(.., count)| count).sum();
    let extras = [
        Rich::new().accent(if charges > 0 {
            counted(charges, "charge set", "charges set")
        } else {
            String::new()
        }),
        Rich::new().plain(orc.trinket.as_ref().map_or("", Name::as_str)),
    ];
    lines
        .push(Rich::joined(orc.attributes.keys().take(5).map(|attribute| level(game, orc, *attribute)), " "));
    lines.extend(Some(Rich::joined(extras, " · ")).filter(|line| !line.is_empty()));
    Panel { title: format!("{} · {}", character.full_name(), orc.subrace.title()), lines }
}

fn readiness(orc: &Orc, piece: &Piece) -> Rich {
    if orc.may_strike(piece) { Rich::new().good("ready") } else { Rich::new().faint("used") }
}

fn health(game: &Orcs, character: &Character<Orc>) -> Rich {
    let (hp, orc) = (game.hp(character), &character.sheet);
    let bar = labelled("HP").bar(hp.tone(), hp.now, hp.most, hp.most.clamp(1, 10) as usize);
    let bar = bar.strong(format!(" {}", hp.now)).faint(format!(" of {}  ", hp.most));
    match character.status() {
        Status::Up if orc.bleeding => bar.bad("bleeding"),
        Status::Up if character.npc || orc.spirit_checks.get() == 0 => bar,
        Status::Up => bar.faint(format!("next Spirit vs {}", orc.spirit_rating().total())),
        Status::Dying => bar.bad(format!("dying: Spirit vs {}", orc.spirit_rating().total())),
        status => bar.bad(status),
    }
}

fn armor(game: &Orcs, orc: &Orc) -> Rich {
    let (flat, lost) = (orc.flat_armor().total(), orc.armor_lost());
    let flat = match lost {
        0 => labelled("Armour").strong(flat),
        _ => labelled("Armour").warn(flat).faint(format!(" of {}", flat + lost)),
    };
    let sides = TABLES.sides(orc.level(game, Attribute::Agility, 0).total());
    flat.plain(format!(" + Agility d{sides}")).faint(format!("  shot at vs {}", orc.aim_rating().total()))
}

/// The level that is rolled, marked when it is not the base.
fn level(game: &Orcs, orc: &Orc, attribute: Attribute) -> Rich {
    let (level, name) = (orc.level(game, attribute, 0).total(), Rich::new().faint(capital(attribute)));
    match level.cmp(&orc.base(attribute).map_or(0, |base| base.get())) {
        std::cmp::Ordering::Less => name.warn(format!("↓{level}")),
        std::cmp::Ordering::Equal => name.plain(format!(" {level}")),
        std::cmp::Ordering::Greater => name.good(format!("↑{level}")),
    }
}

pub fn sheet_lines(character: &Character<Orc>) -> Vec<Rich> {
    let orc = &character.sheet;
    let standing = [orc.subrace.title()].into_iter().chain(rank(orc)).join(" · ");
    let mut lines = vec![Rich::new().strong(character.full_name()).plain(format!(" · {standing}"))];
    lines.extend(
        orc.equipped()
            .filter_map(|name| Some(Rich::new().strong(name).plain(format!(": {}", orc.carried(name)?)))),
    );
    let several = |(name, _, count): (&Name, &Item, i32)| {
        if count > 1 { format!("{name} ×{count}") } else { name.to_string() }
    };
    let lists = [
        ("Pack", stowed(orc).map(several).join(", ")),
        ("Set", orc.charges.iter().map(several).join(", ")),
        ("Perks", TABLES.perks(orc.subrace).iter().chain(&orc.perks).join("; ")),
        ("Scars", orc.scars.iter().join("; ")),
    ];
    for (label, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
        lines.extend(Rich::new().faint(label).hanging(COLUMN, list));
    }
    lines
}
