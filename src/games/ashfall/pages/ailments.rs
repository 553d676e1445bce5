//! A condition's page, with each effect that the rules apply.

use itertools::{Itertools, chain};

use super::{effect_lines, kind_and_chapter, running};
use crate::engine::book::{Does, Line};
use crate::engine::fight::GiveCondition;
use crate::engine::text::{counted, sentence};
use crate::engine::{Draft, Name, Rich};
use crate::games::ashfall::attributes::Scope;
use crate::games::ashfall::book::effect::{Running, Stat, described};
use crate::games::ashfall::conditions::{Effect, effects_of, exhaustion_levels};
use crate::games::ashfall::exploration::Exhaustion;
use crate::games::ashfall::features::book_rules;
use crate::games::ashfall::tables::{ActionEffect, TABLES};

fn rolls(scope: Scope) -> String {
    let words = Stat::Scope(scope).in_words();
    if matches!(scope, Scope::Ability(_)) { words + " checks" } else { words }
}

fn in_words(effect: &Effect) -> String {
    match effect {
        Effect::Advantage(on) => format!("advantage on {}", rolls(*on)),
        Effect::Disadvantage(on) => format!("disadvantage on {}", rolls(*on)),
        Effect::Penalty(on, amount) => format!("-{amount} to {}", rolls(*on)),
        Effect::Fails(on) => format!("fails {}", rolls(*on)),
        Effect::Exposed(delivery) => format!("{delivery} attacks on them have advantage"),
        Effect::Elusive(delivery) => format!("{delivery} attacks on them have disadvantage"),
        Effect::Helpless => "melee hits on them are critical".to_owned(),
        Effect::NoAgility => "no Agility in DV".to_owned(),
        Effect::NoActions => "no actions".to_owned(),
        Effect::NoReactions => "no reactions".to_owned(),
        Effect::NoFlanking => "helps nobody to flank".to_owned(),
        Effect::ResistsAll => "resists all damage".to_owned(),
        Effect::Afraid => "cannot move nearer to what they fear".to_owned(),
        Effect::MovesOrActs => "a turn goes on Strides or on other actions, and not on both".to_owned(),
        Effect::Slower(feet) => format!("-{feet} ft of speed"),
        Effect::HalfSpeed => "half speed".to_owned(),
        Effect::SpeedAtMost(0) | Effect::Immobile => "cannot move".to_owned(),
        Effect::SpeedAtMost(feet) => format!("speed of at most {feet} ft"),
        Effect::HpLost(percent) => format!("-{percent}% max HP"),
        Effect::HealingLost(percent) => format!("-{percent}% healing received"),
        Effect::NoTempHp => "no temporary HP".to_owned(),
        Effect::NoConcentration => "cannot concentrate".to_owned(),
        Effect::PoorDeathSaves => "disadvantage on death saves".to_owned(),
    }
}

pub fn condition_line((name, note, has_effects): (&Name, &str, bool)) -> Line {
    let plain = |words: String| Rich::new().plain(sentence(words));
    let (rules, ending) = (book_rules(name), Some(ActionEffect::Ends(name.clone())));
    let remedies = (TABLES.actions.iter().filter(|row| row.does == ending))
        .map(|row| format!("to {} ends it, for {}", row.name, counted(row.cost, "action", "actions")));
    let runs = match has_effects && Running::of(rules) != Running::Reminder {
        true => Rich::new().good("✓ Its figures run by themselves"),
        false => running(Running::Reminder),
    };
    let article = chain!(
        (!note.is_empty()).then(|| Rich::new().strong(sentence(note))),
        chain(effects_of(name).map(in_words).filter(|it| sentence(it) != sentence(note)), remedies)
            .map(plain),
        (!rules.is_empty()).then(|| Rich::new().faint("By the book, or from a feature:")),
        effect_lines(rules, &described),
    );
    let give = Draft::begun::<GiveCondition>(|form| form.condition = Some(name.clone()));
    Line {
        name: name.to_string(),
        note: "condition".to_owned(),
        lead: vec![kind_and_chapter("condition", "Conditions"), runs],
        article: article.collect_vec(),
        deeds: vec![Does::Form(give).on_enter("give it")],
        ..Line::default()
    }
}

pub fn exhaustion_line() -> Line {
    let mut article = vec![Rich::new().strong("It comes in levels, which add up. `exhaust` gives them.")];
    for (level, (effects, more)) in (1..Exhaustion::MAX.get()).zip(exhaustion_levels()) {
        let [effects, more] = [effects, more].map(|all| all.iter().map(in_words).join(", "));
        let more = if more.is_empty() { more } else { format!("; by the book, {more}") };
        article.push(Rich::new().accent(format!("Level {level}")).plain(format!(": {effects}{more}")));
    }
    article.push(Rich::new().accent(format!("Level {}", Exhaustion::MAX)).plain(": death"));
    Line {
        name: "Exhaustion".to_owned(),
        note: "condition".to_owned(),
        lead: vec![kind_and_chapter("condition", "Conditions"), running(Running::Wholly)],
        article,
        ..Line::default()
    }
}
