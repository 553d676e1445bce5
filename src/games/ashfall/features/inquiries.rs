//! The tests of a bearer that take more than a line to answer.

use super::figures::Reading;
use super::scene::{Hand, Scene};
use super::state::Holds;
use crate::engine::fight::Status;
use crate::engine::map::Mapped;
use crate::engine::{Id, Name};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::arms::Delivery;
use crate::games::ashfall::attributes::{Ability, Scope};
use crate::games::ashfall::book::effect::{Effect, Knack, Stat, Test, Topics, Whom};
use crate::games::ashfall::gear::Kind;
use crate::games::ashfall::sheet::Person;
use crate::games::ashfall::weapons::Property;

impl Person {
    /// The side that they fight on just now.
    #[inline]
    pub fn is_a_foe(&self) -> bool {
        let turns = |holds: &Holds| matches!(holds, Holds::Effects(it) if it.effects().contains(&Effect::Can(Knack::Dominated)));
        let is_dominated = self.may_have(Topics::knack(Knack::Dominated))
            && self.sheet.live.lasting.iter().any(|it| turns(&it.holds));
        self.npc != is_dominated
    }

    /// Who left the feature or the condition of this name on them.
    pub fn giver_of(&self, name: &Name) -> Option<Id> {
        let is_it = |holds: &Holds| matches!(holds, Holds::Condition(own) if own.is(name.as_str()));
        self.sheet.live.lasting.iter().rfind(|it| it.name == *name || is_it(&it.holds)).map(|it| it.from)
    }

    pub fn is_a_summons(&self) -> bool {
        self.sheet.live.lasting.iter().any(|it| it.holds == Holds::Summons)
    }

    pub(super) fn is_summoned_by(&self, id: Id) -> bool {
        self.sheet.live.lasting.iter().any(|it| it.holds == Holds::Summons && it.from == id)
    }

    pub(super) fn stacks(&self, name: &Name) -> usize {
        let lasting = self.sheet.live.lasting.iter();
        lasting.filter(|it| it.answers_to(name) && matches!(it.holds, Holds::Effects(_))).count()
    }

    pub(super) fn is_trained_for(&self, scene: Scene<'_>) -> bool {
        scene.hand.stats.iter().any(|stat| match stat {
            Stat::Scope(scope @ Scope::Ability(Ability::Skill(skill))) => {
                self.sheet.skills.contains_key(skill)
                    || self.rank_by_features(&[*scope], Scene::default()).is_some()
            }
            _ => false,
        })
    }

    pub(super) fn wields(&self, name: &Name) -> bool {
        let arms = self.sheet.arms();
        if name.is("reach") && arms.reach().is_some_and(|feet| feet.get() > 5)
            || name.is("ranged") && arms.delivery == Delivery::Ranged
        {
            return true;
        }
        let means = Hand::of_attack(self, &arms).means;
        means.is_some_and(|it| it.name.is(name.as_str()) || it.tags().any(|tag| tag.is(name.as_str())))
    }

    pub(super) fn has_a_free_hand(&self) -> bool {
        let hands = self.sheet.worn().map(|(_, item)| match item.kind {
            kind if kind.is_weapon() => 1 + usize::from(item.is(Property::TwoHanded)),
            kind => usize::from(kind == Kind::Shield),
        });
        hands.sum::<usize>() < 2
    }

    /// The attacker, or else the other party.
    pub(super) fn opponent<'a>(&self, scene: Scene<'a>) -> Option<&'a Person> {
        let attacker = scene.hand.attacker.filter(|id| *id != self.id);
        attacker.and_then(|id| scene.game?.roster.get(id).ok()).or(scene.other)
    }

    pub(super) fn has_in_range(&self, scene: Scene<'_>) -> bool {
        scene.game.zip(self.opponent(scene)).is_some_and(|(game, other)| {
            self.arms().range.is_none_or(|range| game.is_within(self, other, range.normal.get()))
        })
    }

    pub(super) fn is_left_behind(&self, scene: Scene<'_>) -> bool {
        let Some((game, mover)) = scene.game.zip(scene.other) else { return false };
        game.places(self, mover).zip(scene.hand.bound).is_none_or(|((here, there), end)| {
            game.metric().distance(here, there.moved_to(end)) > game.metric().distance(here, there)
        })
    }

    /// The living pass, and so does a death whose time is not known.
    pub(super) fn has_been_dead_for(&self, most_minutes: u32, game: Option<&Ashfall>) -> bool {
        let since = self.sheet.live.died.zip(game).map(|(died, game)| game.clock.get() - died.get());
        since.is_none_or(|seconds| i64::from(seconds) <= 60 * i64::from(most_minutes))
    }

    pub(super) fn count_near(
        &self,
        feet: u16,
        whom: Whom,
        tests: &[Test],
        scene: Scene<'_>,
        reading: &Reading<'_>,
    ) -> usize {
        let Some(game) = scene.game else { return 0 };
        let counts = |other: &&Person| {
            other.id != self.id
                && other.sheet.status == Status::Up
                && !other.hidden
                && whom.admits(self, other)
                && game.is_within(self, other, feet.into())
                && other.passes(tests, Scene { other: Some(self), mine: false, ..scene }, reading)
        };
        game.roster.iter().filter(counts).count()
    }
}
