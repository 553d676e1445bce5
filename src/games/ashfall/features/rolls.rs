//! What features do to a d20 roll: before it, and when it would fail.

use super::scene::{Hand, Scene};
use super::standing::{Held, Via};
use super::state::Holds;
use crate::engine::{Done, Name, Play, Who};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Rank, Scope};
use crate::games::ashfall::bonus::Source;
use crate::games::ashfall::book::effect::{Effect, EffectKind, Knack, Moment, Stat, Topics};
use crate::games::ashfall::d20::{Cause, D20, Edge, Throw};
use crate::games::ashfall::sheet::Person;

pub const ATTACKS: Stat = Stat::Scope(Scope::Attacks);

impl D20 {
    fn note(&mut self, held: Held<'_>) {
        self.once.extend(held.is_once().then(|| held.name.clone()));
    }

    /// The advantage, disadvantage and floors that someone's features give.
    #[inline]
    pub fn lean_for(&mut self, one: &Person, stats: &[Stat], scene: Scene<'_>) {
        let topics =
            Topics::stats(stats) | Topics::knack(Knack::NoAdvantage) | Topics::knack(Knack::NoDisadvantage);
        if one.may_have(topics) {
            self.lean_for_topics(one, topics, stats, scene);
        }
    }

    fn lean_for_topics(&mut self, one: &Person, topics: Topics, stats: &[Stat], scene: Scene<'_>) {
        let may_bear = |effect: &Effect| match effect {
            Effect::Advantage(stat)
            | Effect::Disadvantage(stat)
            | Effect::Floor(stat, _)
            | Effect::Shows(stat, _) => *stat == Stat::Chosen || stats.contains(stat),
            Effect::Can(Knack::NoAdvantage) => {
                stats.contains(&ATTACKS) || stats.contains(&Stat::Scope(Scope::Saves))
            }
            Effect::Can(Knack::NoDisadvantage) => stats.contains(&Stat::AttacksAgainst),
            _ => false,
        };
        for held in one.held(topics, scene, &may_bear) {
            let cause = Cause::Feature(held.name.clone());
            match held.effect {
                Effect::Advantage(stat) if held.bears_on(*stat, stats) => self.lean(Edge::Advantage, cause),
                Effect::Disadvantage(stat) if held.bears_on(*stat, stats) => {
                    self.lean(Edge::Disadvantage, cause)
                }
                Effect::Floor(stat, least) if held.bears_on(*stat, stats) => {
                    self.floor = self.floor.max(i32::from(*least).min(19));
                }
                Effect::Shows(stat, face) if held.bears_on(*stat, stats) => {
                    self.fixed = Some(held.amount(face).flat.clamp(1, 20))
                }
                Effect::Can(Knack::NoAdvantage) => self.barred.push(Edge::Advantage),
                Effect::Can(Knack::NoDisadvantage) => self.barred.push(Edge::Disadvantage),
                _ => continue,
            }
            self.note(held);
        }
    }

    /// Their bonuses. Those of gear come under the cap on equipment.
    pub fn add_for(&mut self, one: &Person, stats: &[Stat], scene: Scene<'_>) {
        for (held, amount) in one.bonuses(stats, scene) {
            self.note(held);
            let name = held.name.clone();
            match held.via {
                _ if amount.has_dice() => self.extra.push((name, amount.dice())),
                Via::Item => self.bonus.add(Source::Item(name), amount.flat),
                _ => self.bonus.add(Source::Effect(name), amount.flat),
            }
        }
    }

    /// With what the roller's own features give.
    pub fn featured(mut self, one: &Person, scene: Scene<'_>) -> Self {
        if one.may_have(Topics::stats(&self.stats) | Topics::knack(Knack::NoAdvantage)) {
            let stats = self.stats.clone();
            // So that a test can ask what is being rolled.
            let hand = Hand { stats: stats.clone(), ..scene.hand.again() };
            let scene = Scene { hand: &hand, ..scene };
            self.lean_for(one, &stats, scene);
            self.add_for(one, &stats, scene);
        }
        self.against.clone_from(&scene.hand.against);
        self
    }

    fn hand(&self) -> Hand {
        let advantaged = self.edge() == Some(Edge::Advantage);
        Hand { stats: self.stats.clone(), against: self.against.clone(), advantaged, ..Hand::default() }
    }
}

impl Person {
    /// The training that features give for a check or a save.
    pub fn rank_by_features(&self, scopes: &[Scope], scene: Scene<'_>) -> Option<Rank> {
        let topics = Topics::kind(EffectKind::Trained) | Topics::kind(EffectKind::Expert);
        let held =
            self.held(topics, scene, &|effect| matches!(effect, Effect::Trained(_) | Effect::Expert(_)));
        let bears =
            |held: Held<'_>, stat: Stat| scopes.iter().any(|it| held.bears_on(stat, &[Stat::Scope(*it)]));
        let ranks = held.into_iter().filter_map(|held| match held.effect {
            Effect::Trained(stat) if bears(held, *stat) => Some(Rank::Trained),
            Effect::Expert(stat) if bears(held, *stat) => Some(Rank::Expert),
            _ => None,
        });
        ranks.max()
    }
}

impl Ashfall {
    /// The roll as the triggers before it leave it. An attack has had its own.
    pub fn before_roll(&mut self, who: &Who, roll: &D20, play: &mut Play<'_>) -> Done<Option<D20>> {
        let Some(&stat) = roll.stats.first().filter(|stat| **stat != ATTACKS && self.has_features()) else {
            return Ok(None);
        };
        if roll.once.is_empty() && !self.is_awaited(&Moment::Rolls(stat), who) {
            return Ok(None);
        }
        let (mut roll, mut hand) = (roll.clone(), roll.hand());
        let before = self.roster.sheet(who.id)?.live.lasting.clone();
        self.fire(&Moment::Rolls(stat), who, None, &mut hand, play)?;
        let one = self.roster.get(who.id)?;
        if one.sheet.live.lasting != before {
            let mut gains = one.clone();
            (gains.sheet.features, gains.sheet.pack) = Default::default();
            gains.sheet.live.lasting.retain(|it| !before.contains(it));
            roll = roll.featured(&gains, Scene::acting(self, None, &hand));
        }
        hand.adjusted.into_iter().for_each(|(name, amount)| roll.bonus.add(Source::Effect(name), amount));
        self.use_up(who, &roll.once)?;
        Ok(Some(roll))
    }

    /// For a check or a save that would fail.
    pub fn second_chance(
        &mut self,
        who: &Who,
        roll: &D20,
        throw: Throw,
        dc: i32,
        play: &mut Play<'_>,
    ) -> Done<Throw> {
        let Some(&stat) = roll.stats.first().filter(|_| roll.doomed.is_none() && self.has_features()) else {
            return Ok(throw);
        };
        let mut hand = Hand {
            natural: Some(throw.natural()),
            total: Some(throw.total()),
            short: dc - throw.total(),
            ..roll.hand()
        };
        self.fire(&Moment::Fails(stat), who, None, &mut hand, play)?;
        self.amend(who, roll, throw, &hand, play)
    }

    /// For a check or a save that has succeeded by this `margin`.
    pub fn has_passed(
        &mut self,
        who: &Who,
        forced_by: Option<&Who>,
        roll: &D20,
        margin: i32,
        play: &mut Play<'_>,
    ) -> Done {
        let Some(&stat) = roll.stats.first().filter(|stat| self.is_awaited(&Moment::Passes(**stat), who))
        else {
            return Ok(());
        };
        self.fire(
            &Moment::Passes(stat),
            who,
            forced_by,
            &mut Hand { amount: margin.max(0), ..roll.hand() },
            play,
        )
    }

    /// Ends what `Next` gave for one augmentation.
    pub fn has_installed(&mut self, who: &Who) -> Done {
        let bears = |effect: &Effect| matches!(effect, Effect::Set(of, ..) if of.is("augments"));
        self.use_up(who, &self.roster.get(who.id)?.once(Scene::default(), &bears))
    }

    /// Ends what `Next` gave under these names.
    pub(super) fn use_up(&mut self, who: &Who, names: &[Name]) -> Done {
        if !names.is_empty() {
            let lasting = &mut self.roster.sheet_mut(who.id)?.live.lasting;
            lasting.retain(|it| !(matches!(it.holds, Holds::Once(_)) && names.contains(&it.name)));
        }
        Ok(())
    }
}
