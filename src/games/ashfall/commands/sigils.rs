//! The command that makes a spell, and its lists.

use super::hero;
use crate::engine::text::either;
use crate::engine::{Name, Pick, SoFar, Sought, Tone, Who, commands};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::CommaList;
use crate::games::ashfall::book::sigils::{Force, Form, Modifier, SIGILS, Shape, Tuning};

commands! {
    pub fn sigils for [Ashfall] in Characters;

    MakeSpell("sigil", "Make a spell from a cantrip, a form and metamagic", Ashfall::make_spell) {
        name: Who = hero(),
        title: Name = word("What the spell is called"),
        cantrip: Sought = word("The base cantrip, which gives the save").picks(forces),
        form: Sought = word("How it is delivered").picks(forms),
        metamagic: Vec<Sought> = words("Space picks several; Amplify can repeat").optional().picks(modifiers),
        with: Option<CommaList<Name>> = option("One or two cantrips to fuse, at a level each").picks(forces).open().first(),
        condition: Option<Sought> = option("Where the metamagic gives a choice").picks(conditions),
    }
}

fn forces(game: &Ashfall, form: &SoFar<'_>) -> Vec<Pick> {
    let sheet = form.named().and_then(|who| game.roster.sheet(who.id).ok());
    let pick = |force: &Force| {
        let does = match force.dice {
            Some((sides, _)) if force.heals => format!("d{sides} healing"),
            Some((sides, harm)) => format!("d{sides} {harm}"),
            None => "shapes matter".to_owned(),
        };
        match sheet.is_some_and(|sheet| sheet.features.contains_key(&force.name)) {
            true => Pick::toned(&force.name, Tone::Good, does),
            false => Pick::new(&force.name, format!("{does}; not known")),
        }
    };
    SIGILS.iter().flat_map(|book| &book.forces).map(pick).collect()
}

fn forms(_: &Ashfall, _: &SoFar<'_>) -> Vec<Pick> {
    let pick = |Form { name, level, range, shape }: &Form| {
        let does = match shape {
            Shape::Caster => "the caster".to_owned(),
            Shape::Touch | Shape::Ray => "an attack".to_owned(),
            Shape::Blast(area) => area.in_words(),
            Shape::Aura(feet) => format!("{feet} ft around, sustained"),
            Shape::Wall(feet) => format!("{feet} ft long, sustained"),
            Shape::Veil => "an illusion".to_owned(),
            Shape::Sight => "senses the force".to_owned(),
        };
        let range = if *range > 0 { format!(", within {range} ft") } else { String::new() };
        Pick::new(name, format!("+{level}: {does}{range}"))
    };
    SIGILS.iter().flat_map(|book| &book.forms).map(pick).collect()
}

/// Those that go with the form that was picked.
fn modifiers(_: &Ashfall, so_far: &SoFar<'_>) -> Vec<Pick> {
    let Some(book) = SIGILS.as_ref() else { return Vec::new() };
    let form =
        so_far.of::<MakeSpell>().form.and_then(|typed| book.forms.iter().find(|form| form.name.is(&typed)));
    let pick = |Modifier { name, level, does }: &Modifier| {
        let does = match does {
            Tuning::Further => "twice the range".to_owned(),
            Tuning::Wider => "twice the size".to_owned(),
            Tuning::Selective => "tells allies from enemies".to_owned(),
            Tuning::Chain(feet) => format!("a second target within {feet} ft"),
            Tuning::Sustain => "a minute of concentration".to_owned(),
            Tuning::Persist(minutes) => format!("lasts {minutes} minutes"),
            Tuning::Quicker => "takes 1 action".to_owned(),
            Tuning::Rider(conditions) => either(conditions),
            Tuning::Unseen(note) => note.to_string(),
            Tuning::Amplify { .. } => "only the level's die".to_owned(),
        };
        Pick::new(name, format!("+{level}: {does}"))
    };
    book.modifiers.iter().filter(|one| form.is_none_or(|form| form.bars(one).is_none())).map(pick).collect()
}

fn conditions(_: &Ashfall, _: &SoFar<'_>) -> Vec<Pick> {
    let each = SIGILS.iter().flat_map(|book| &book.modifiers).flat_map(|one| match &one.does {
        Tuning::Rider(conditions) if conditions.len() > 1 => {
            conditions.iter().map(|condition| Pick::new(condition, &one.name)).collect()
        }
        _ => Vec::new(),
    });
    each.collect()
}
