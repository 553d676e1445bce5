//! The commands that build a character from the book, and their lists.

use itertools::Itertools;

use super::{AddOptions, hero};
use crate::engine::add::Add;
use crate::engine::text::capital;
use crate::engine::{Ordered, Pick, SoFar, Sought, Tone, Who, commands};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::Ability;
use crate::games::ashfall::book::character::{BACKGROUNDS, BUILDS, Build, KITS};
use crate::games::ashfall::building::{self, Entry, Offer, Standing};
use crate::games::ashfall::sheet::Sheet;

commands! {
    pub fn building for [Ashfall] in Characters;

    Take("take", "Take something of the book's, at its price", Ashfall::take).key('*') {
        name: Who = hero(),
        title: Sought = word("An ability, training, talent, doctrine, path or spell").picks(offers),
        choice: Vec<Sought> = words("Where it asks for any; Space picks several").optional().picks(choices),
    }

    FinishBuild("build", "Spend free picks and CP as a recommended build would", Ashfall::finish_build).key('^') {
        name: Who = hero(),
        r#as: Option<Sought> = option("The nearest to their sheet, if left out").picks(builds),
    }
}

fn named<'g>(game: &'g Ashfall, form: &SoFar<'_>) -> Option<&'g Sheet> {
    game.roster.sheet(form.named()?.id).ok()
}

/// What can be had now comes first, and in that the trees that they have gone furthest in.
fn offers(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    let Some(sheet) = named(game, form) else { return Vec::new() };
    let depth = |offer: &Offer| offer.entry.tree().map_or(0, |tree| sheet.invested(&tree.name));
    let rank = |offer: &Offer| match offer.standing {
        Standing::Open => 0,
        Standing::Short(_) => 1,
        Standing::Locked(_) => 2,
        Standing::Held => 3,
    };
    let pick = |Offer { entry, price, standing }: Offer| {
        let (name, place, price) = (entry.name(), entry.place(), price.total());
        Some(match standing {
            Standing::Open if price == 0 => Pick::toned(name, Tone::Good, format!("free, {place}")),
            Standing::Open => Pick::toned(name, Tone::Good, format!("{price} CP, {place}")),
            Standing::Short(by) => Pick::toned(name, Tone::Warn, format!("{price} CP, {by} short, {place}")),
            Standing::Locked(why) => Pick::new(name, why),
            Standing::Held if matches!(entry, Entry::Talent(talent) if talent.repeats) => {
                Pick::new(name, "held; a further pick adds a choice")
            }
            Standing::Held if game.questions(sheet, entry).is_empty() => return None,
            Standing::Held => Pick::new(name, "held; choose again"),
        })
    };
    sheet.offers().ordered_by(|offer| (rank(offer), -depth(offer))).filter_map(pick).collect()
}

fn choices(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    let entry = form.of::<Take>().title.and_then(|title| Entry::find(&title).ok());
    let questions =
        named(game, form).zip(entry).into_iter().flat_map(|(sheet, entry)| game.questions(sheet, entry));
    questions.flat_map(|question| question.options).map(|option| Pick::new(option, "")).collect()
}

pub(super) fn builds(_: &Ashfall, _: &SoFar<'_>) -> Vec<Pick> {
    let note =
        |build: &Build| format!("{}: {}", capital(build.chassis), build.takes.iter().take(3).join(", "));
    BUILDS.iter().map(|build| Pick::new(&build.name, note(build))).collect()
}

pub(super) fn backgrounds(_: &Ashfall, _: &SoFar<'_>) -> Vec<Pick> {
    BACKGROUNDS
        .iter()
        .map(|one| Pick::new(&one.name, format!("{} +2, trained", Ability::Skill(one.skill))))
        .collect()
}

pub(super) fn subtypes(_: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    let all = building::subtypes(form.of::<Add<AddOptions>>().own.species.unwrap_or_default()).iter();
    all.map(|one| Pick::new(&one.name, one.traits.iter().map(|held| &held.name).join(", "))).collect()
}

pub(super) fn kits(_: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    let chassis = form.of::<Add<AddOptions>>().own.chassis;
    let own = KITS.iter().filter(|kit| chassis.is_none_or(|chassis| chassis == kit.chassis));
    own.map(|kit| {
        Pick::new(&kit.name, format!("{}: {}", capital(kit.chassis), kit.equipped.iter().join(", ")))
    })
    .collect()
}
