//! Hiding, smoke and cover that features give, and the senses that see past them.

use super::scene::{Hand, Scene};
use super::steps::is_beyond_the_odds;
use super::task::Run;
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::map::{self, Bearing, Light};
use crate::engine::{Done, Name, Play, Verdict, Who};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Ability, Skill};
use crate::games::ashfall::book::effect::{Knack, Lasts, Stat, Topics, Whom};
use crate::games::ashfall::d20::{Cause, D20, Edge};
use crate::games::ashfall::position::{Cover, Modifier, Modifiers};
use crate::games::ashfall::sheet::Person;
use crate::games::ashfall::tables::TABLES;
use crate::geometry::CoverGrade;

pub const HIDDEN: &str = "Hidden";
const INVISIBLE: &str = "Invisible";
const BLINDED: &str = "Blinded";

impl Person {
    /// In feet: the best that a feature or their stat block gives.
    pub fn sense(&self, stat: Stat, scene: Scene<'_>) -> i32 {
        let names: &[&str] = match stat {
            Stat::Blindsight => &["blindsight", "tremorsense"],
            Stat::SeeInvisible | Stat::SeeObscured => &["truesight"],
            _ => &[],
        };
        let listed = self
            .sheet
            .profile
            .iter()
            .flat_map(|it| &it.senses)
            .filter(|(name, _)| names.iter().any(|it| name.is(it)));
        let given = self.bonuses(&[stat], scene).into_iter().map(|(_, feet)| feet.flat);
        given.chain(listed.map(|(_, feet)| i32::from(*feet))).max().unwrap_or(0)
    }

    /// Whether anything of theirs may change what is perceived in an attack.
    #[inline]
    fn bears_on_senses(&self) -> bool {
        let knacks = Topics::knack(Knack::SeesInDimLight)
            | Topics::knack(Knack::Obscured)
            | Topics::knack(Knack::ThroughCover);
        self.may_have(Topics::stats(&[Stat::Blindsight, Stat::SeeInvisible, Stat::SeeObscured]) | knacks)
            || self.sheet.profile.as_ref().is_some_and(|it| !it.senses.is_empty())
            || self.has(HIDDEN)
    }

    pub(super) fn sees_the_other(&self, scene: Scene<'_>) -> bool {
        let has = |stat| self.sense(stat, Scene::default()) > 0;
        let is_unseen = self.opponent(scene).is_some_and(|it| it.has(INVISIBLE)) && !has(Stat::SeeInvisible);
        has(Stat::Blindsight) || !self.has(BLINDED) && !is_unseen
    }

    /// The better of this and what their features give.
    pub fn cover_with(&self, cover: Cover, scene: Scene<'_>) -> Cover {
        let [partial, heavy] = TABLES.combat.cover;
        match self.bonuses(&[Stat::Cover], scene).iter().map(|(_, amount)| amount.flat).max().unwrap_or(0) {
            own if own >= heavy => Cover::Heavy,
            own if own >= partial && cover == Cover::None => Cover::Partial,
            _ => cover,
        }
    }

    pub(super) fn is_in_shadow(&self, game: Option<&Ashfall>) -> bool {
        self.has("Shadowed")
            || self.can(Knack::Obscured, Scene::default())
            || game.is_some_and(|game| map::light_on(game, self.id) != Light::Bright)
    }

    fn passive_perception(&self) -> i32 {
        let dulled = [BLINDED, "Deafened"].into_iter().filter(|it| self.has(it)).count() as i32;
        let printed = self.sheet.profile.as_ref().and_then(|it| it.passive).map(|score| score.get());
        printed.unwrap_or_else(|| 10 + self.check_bonus(Ability::Skill(Skill::Perception)).total())
            - 10 * dulled
    }
}

impl Ashfall {
    /// Enemies who could notice them. The hidden shape nothing that the players see.
    fn watchers<'g>(&'g self, one: &'g Person) -> impl Iterator<Item = &'g Person> {
        self.roster.iter().filter(move |other| {
            Whom::Enemies.admits(one, other)
                && other.sheet.status == Status::Up
                && !other.hidden
                && !other.benched
                && self.is_fighting(other.id) == self.is_fighting(one.id)
        })
    }

    pub(super) fn is_in_cover(&self, one: &Person) -> bool {
        let is_covered = |other: &Person| {
            map::bearing(self, other.id, one.id).is_none_or(|it| it.cover != CoverGrade::None)
        };
        one.cover_with(Cover::None, Scene::default()) != Cover::None
            || map::footprint(self, one.id).is_some() && self.watchers(one).all(is_covered)
    }

    /// What each can perceive of the other, on an attack roll. `named` is the list for the odds.
    pub fn apply_senses(
        &self,
        roll: &mut D20,
        named: &mut Modifiers,
        [one, target]: [&Person; 2],
        hand: &Hand,
        bearing: Option<&Bearing>,
    ) {
        if !one.is_featured() && !target.is_featured() || !one.bears_on_senses() && !target.bears_on_senses()
        {
            return;
        }
        let reaches = |who: &Person, stat| {
            let other = if who.id == one.id { target } else { one };
            let feet = who.sense(stat, Scene::facing(self, Some(other), hand));
            feet > 0
                && hand.feet.map_or_else(
                    || self.is_within(one, target, feet) || hand.is_melee(),
                    |known| known <= feet,
                )
        };
        let [i_feel, they_feel] = [one, target].map(|who| reaches(who, Stat::Blindsight));
        let sees_through = i_feel || reaches(one, Stat::SeeObscured);
        let can = |knack| one.can(knack, Scene::acting(self, Some(target), hand));
        for (is_moot, cause, theirs) in [
            (i_feel || reaches(one, Stat::SeeInvisible), INVISIBLE, true),
            (they_feel || reaches(target, Stat::SeeInvisible), INVISIBLE, false),
            (i_feel, BLINDED, false),
            (they_feel, BLINDED, true),
            (sees_through || can(Knack::SeesInDimLight), "dim light", false),
            (sees_through, "darkness", false),
        ] {
            if is_moot {
                roll.forget(cause, theirs);
                named.retain(|it| !matches!(it, Modifier::Edge(_, own) if *own == cause));
            }
        }
        let is_obscured = target.can(Knack::Obscured, Scene::facing(self, Some(one), hand));
        for (holds, edge, cause) in [
            (one.is_bound_by(HIDDEN) && !they_feel, Edge::Advantage, Cause::Plain(HIDDEN)),
            (target.is_bound_by(HIDDEN) && !i_feel, Edge::Disadvantage, Cause::Target(HIDDEN)),
            (is_obscured && !sees_through, Edge::Disadvantage, Cause::Target("obscured")),
            (
                bearing.is_some_and(|it| it.cover == CoverGrade::Total) && can(Knack::ThroughCover),
                Edge::Disadvantage,
                Cause::Plain("total cover"),
            ),
        ] {
            if holds {
                roll.lean(edge, cause);
            }
        }
    }

    pub(super) fn hide(&mut self, run: &Run, who: &Who, play: &mut Play<'_>) -> Done {
        let (one, stealth) = (self.roster.get(who.id)?, Ability::Skill(Skill::Stealth));
        let dc = self.watchers(one).map(Person::passive_perception).max().unwrap_or(10);
        let hand = Hand { against: vec![Name::ours("hiding")], ..Hand::default() };
        let mut roll = one.check_in(stealth, false, Scene::facing(self, None, &hand));
        if one.is_in_shadow(Some(self)) {
            roll.lean(Edge::Advantage, Cause::Plain("obscured"));
        }
        if is_beyond_the_odds(play) || self.make_check(who, stealth, &roll, dc, play)? < Verdict::Success {
            return Ok(());
        }
        self.inflict_step(run, &Name::ours(HIDDEN), Lasts::Fight, who, play)
    }

    /// An attack gives them away.
    pub fn come_out_of_hiding(&mut self, who: &Who, target: &Who, hand: &Hand, play: &mut Play<'_>) -> Done {
        let (one, other) = (self.roster.get(who.id)?, self.roster.get(target.id)?);
        if !one.can(Knack::StaysHidden, Scene::acting(self, Some(other), hand)) {
            fight::clear(self, who, HIDDEN, play)?;
        }
        Ok(())
    }
}
