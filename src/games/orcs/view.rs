//! The rows of the list, the sheet, and what Enter does next.

use itertools::Itertools;

use super::Orcs;
use super::commands::{Attack, Cast, Detonate, Survive, Unjam};
use super::conditions::Barred;
use super::items::{Item, Jam};
use super::meter::{COLUMN, meter};
use super::orc::{Attribute, Orc};
use super::run::RAID;
use super::tables::TABLES;
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::glance::{Brief, Fact, Sign, Spend, Tag};
use crate::engine::text::counted;
use crate::engine::{Character, Choice, Focus, Name, Rich, Sought, Tone, View};

pub fn view(game: &Orcs, focus: &Focus) -> View {
    let mut view = fight::view(game, meter(game, focus), spirit_check(game).or_else(|| next_action(game)));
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
        let craft = orc.level(game, Attribute::Craft, 0);
        let mut jams = orc.weapons().filter_map(|(piece, weapon)| Some((piece, weapon.jam?)));
        let (piece, jam) = jams.find(|(piece, jam)| {
            jam.takes_turn == takes_turn
                && orc.may_unjam(piece, *jam)
                && game.has_powder_for(character, &piece.name)
                && game.is_within_reach(craft, orc.unjam_rating(*jam))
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
    format!("Craft vs {}, {}", orc.unjam_rating(jam), if jam.takes_turn { "a turn" } else { "free" })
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

pub fn brief(game: &Orcs, character: &Character<Orc>) -> Brief {
    let orc = &character.sheet;
    let tag = |shown: bool, tone, word: &str| Rich::new().toned(tone, if shown { word } else { "" });
    let tags = vec![
        Tag::State(tag(orc.bleeding, Tone::Bad, "bleed")),
        Tag::Drawn(tag(orc.hands.iter().any(|piece| orc.jammed.contains(piece)), Tone::Warn, "jam")),
        Tag::State(tag(orc.mount.is_some(), Tone::Accent, "riding")),
        Tag::State(tag(orc.armor_lost() > 0, Tone::Faint, "worn")),
    ];
    let held = orc.hands.iter().map(|piece| &piece.name).dedup_with_count();
    let held = held
        .map(|(count, name)| if count > 1 { format!("{name} ×{count}") } else { name.to_string() })
        .collect_vec();
    let armor = orc.flat_armor();
    let on_turn = game.fight().is_some_and(|fight| fight.is_turn_of(character.id));
    let action = on_turn.then(|| Spend::one(Sign::Round, "action", game.can_act(character)));
    let guns = orc.weapons().filter(|(_, weapon)| weapon.jam.is_some()).map(|(piece, _)| {
        let is_loaded = !orc.jammed.contains(piece);
        Spend::one(Sign::Shot, if is_loaded { "loaded" } else { "jammed" }, is_loaded)
    });
    Brief {
        tags,
        detail: Rich::new().faint([format!("armour {armor}")].iter().chain(&held).join(", ")),
        spend: guns.chain(action).collect(),
        aside: Rich::new(),
        facts: vec![
            Fact::figure("Armour", Rich::new().plain(armor)),
            Fact::name("In hand", held.join(", ")),
            Fact::name("Kind", orc.subrace.title()),
        ],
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
