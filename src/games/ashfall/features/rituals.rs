//! Casting a spell as a ritual: time, credits and a check in place of a slot.

use std::sync::LazyLock;

use serde::Deserialize;

use super::frame::Usable;
use super::scene::Scene;
use crate::engine::text::counted;
use crate::engine::{Done, Name, Phrase, Play, Verdict, Who, refuse, rule, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Attribute, Rank};
use crate::games::ashfall::book::book_file;
use crate::games::ashfall::book::effect::{Effect, Test};
use crate::games::ashfall::commands::Extras;
use crate::games::ashfall::exploration::out_of_combat;
use crate::games::ashfall::sheet::Person;

/// A check that is missed by this much gives Burnout.
const BADLY: i32 = 5;

static PRICES: LazyLock<Prices> = LazyLock::new(|| book_file!("rituals.ron"));

/// By the spell's level.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Prices {
    minutes: Vec<i32>,
    credits: Vec<i32>,
}

pub(super) struct Ritual {
    level: i32,
    minutes: i32,
    credits: i32,
}

impl Usable {
    fn is_marked_as_a_ritual(&self) -> bool {
        self.origin.feature.effects().iter().any(|it| matches!(it, Effect::Tag(tag) if tag.is("ritual")))
    }

    pub(super) fn is_only_a_ritual(&self) -> bool {
        self.act.minutes > 0 && self.spell().is_some() && self.is_marked_as_a_ritual()
    }
}

impl Ashfall {
    /// What it takes, if this use is a ritual.
    pub(super) fn ritual(
        &self,
        one: &Person,
        usable: &Usable,
        typed: &Extras,
        play: &mut Play<'_>,
    ) -> Done<Option<Ritual>> {
        if !typed.ritual && !usable.is_only_a_ritual() {
            return Ok(None);
        }
        let (name, reading, scene) = (&usable.origin.name, usable.reading(one), Scene::of(self));
        let Some(level) = usable.spell() else { refuse!("{name} is no spell, and so no ritual.") };
        if typed.slot.is_some() || typed.overcast {
            refuse!("A ritual takes no slot, so leave out `slot` and `overcast`.");
        }
        let listed = |list: &[i32]| list.get(usize::try_from(level).ok()?).copied();
        let Some((minutes, credits)) = listed(&PRICES.minutes).zip(listed(&PRICES.credits)) else {
            refuse!("Firebox knows no ritual of level {level}.");
        };
        out_of_combat(self)?;
        let is_able = one.passes(&[Test::Is(Name::ours("ritualist"))], scene, &reading);
        rule!(
            play,
            is_able || usable.is_marked_as_a_ritual(),
            "{} must `take` Ritual Casting first.",
            one.name
        );
        let figure = |figure: &str, usual: i32| {
            let own = usable.origin.feature.effects().iter().find_map(|effect| match effect {
                Effect::Figure(own, formula) if own.is(figure) => Some(reading.number(formula)),
                _ => None,
            });
            one.figure(name, figure, own.unwrap_or(usual).into(), scene).flat.max(0)
        };
        let minutes = if usable.act.minutes > 0 { usable.act.minutes.into() } else { minutes };
        let (minutes, credits) =
            (figure("ritual-minutes", minutes).max(1), figure("ritual-credits", credits));
        Ok(Some(Ritual { level, minutes, credits }))
    }

    /// Says whether the spell works.
    pub(super) fn hold_ritual(&mut self, who: &Who, ritual: &Ritual, play: &mut Play<'_>) -> Done<bool> {
        if ritual.credits > 0 {
            self.charge(who, ritual.credits, play)?;
        }
        let minutes = counted(ritual.minutes, "minute passes", "minutes pass");
        self.elapse(ritual.minutes * 60, || Phrase::words(&minutes), play)?;
        let (one, dc) = (self.roster.get(who.id)?, 10 + 2 * ritual.level);
        let attribute = one.sheet.best_of(&[Attribute::Intellect, Attribute::Wisdom]);
        let throw = self.throw(who, "ritual", &one.d20(attribute, Some(Rank::Trained), &[]), play)?;
        let short = dc - throw.total();
        let (tone, result) =
            (Verdict::of(short <= 0).tone(), if short <= 0 { "it works" } else { "it fails" });
        tell!(
            play,
            who,
            Roll,
            tone,
            "ritual {throw} vs DC {dc}: {result}",
            throw = throw.in_words(),
            dc,
            result
        );
        if short >= BADLY {
            self.burn_out(who, 1, play)?;
        }
        Ok(short <= 0)
    }
}
