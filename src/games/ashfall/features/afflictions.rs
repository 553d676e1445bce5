//! The rules of conditions that are written as effects, in the book's `conditions.ron`.

use std::sync::LazyLock;

use super::senses::HIDDEN;
use super::standing::Via;
use super::state::Holds;
use super::steps::is_beyond_the_odds;
use crate::engine::fight::{self, Status};
use crate::engine::{Done, Name, Play, Verdict, Who, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Ability, Skill};
use crate::games::ashfall::book::book_file;
use crate::games::ashfall::book::effect::{Effect, EffectKind, Feature, Topics};
use crate::games::ashfall::conditions::WOUNDED;
use crate::games::ashfall::sheet::Person;

const WOUND_DC: i32 = 15;

static RULES: LazyLock<Vec<(Name, Feature)>> = LazyLock::new(|| {
    let rows: Vec<(Name, Vec<Effect>)> = book_file!("conditions.ron");
    rows.into_iter().map(|(name, effects)| (name, Feature::new(&effects))).collect()
});

pub fn has_book_rules(condition: &Name) -> bool {
    condition.is(HIDDEN) || !book_rules(condition).is_empty()
}

pub fn book_rules(condition: &Name) -> &'static [Effect] {
    RULES.iter().find(|(name, _)| name.is(condition.as_str())).map_or(&[][..], |(_, it)| it.effects())
}

impl Person {
    /// They have it, and all of its rules hold: by the book, or because a feature gave it.
    pub fn is_bound_by(&self, condition: &str) -> bool {
        let is_it = |holds: &Holds| matches!(holds, Holds::Condition(own) if own.is(condition));
        self.has(condition)
            && (self.sheet.by_the_book || self.sheet.live.lasting.iter().any(|it| is_it(&it.holds)))
            && !self.ignores(condition)
    }

    /// Only an `Ignore` that depends on nothing counts, as a test may depend on a condition.
    pub fn ignores(&self, condition: &str) -> bool {
        let says =
            |effect: &Effect| matches!(effect, Effect::Ignore(all) if all.iter().any(|it| it.is(condition)));
        let topics = Topics::kind(EffectKind::Ignore);
        self.may_have(topics)
            && self.own_origins(topics, None).any(|(_, feature, _)| feature.effects().iter().any(says))
    }

    /// Those of the conditions that they have, whether or not they are bound by them.
    pub(super) fn rules_of_conditions(&self, topics: Topics) -> impl Iterator<Item = (&Name, &Feature, Via)> {
        let may_have =
            !self.conditions.is_empty() && (self.sheet.by_the_book || !self.sheet.live.lasting.is_empty());
        let rules = if may_have { &RULES[..] } else { &[] };
        rules
            .iter()
            .filter(move |(name, feature)| feature.topics().meets(&topics) && self.has(name.as_str()))
            .map(|(name, feature)| (name, feature, Via::Given))
    }
}

impl Ashfall {
    /// By the book, a rest ends Wounded if the best medic on their side makes the check.
    pub(super) fn dress_wounds(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let medicine = Ability::Skill(Skill::Medicine);
        if !self.by_the_book || !self.roster.get(who.id)?.has(WOUNDED) || is_beyond_the_odds(play) {
            return Ok(());
        }
        let able = self.roster.iter().filter(|one| {
            one.npc == who.npc
                && !one.benched
                && (!one.hidden || one.id == who.id)
                && one.sheet.status == Status::Up
        });
        let Some(medic) = able.min_by_key(|one| -one.check_bonus(medicine).total()) else { return Ok(()) };
        let (roll, medic) = (medic.check(medicine, false), medic.who());
        tell!(play, &medic, Action, Plain, "tends the wounds of {who}", who);
        match self.make_check(&medic, medicine, &roll, WOUND_DC, play)? >= Verdict::Success {
            true => fight::clear(self, who, WOUNDED, play),
            false => Ok(()),
        }
    }
}
