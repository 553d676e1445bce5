//! Abilities, spells, items and manoeuvres, as the player's means.

use super::figures::Reading;
use super::frame::{Frame, Usable, find_step, holds_step};
use super::manoeuvres::manoeuvre;
use super::outlook::Case;
use super::rolls::ATTACKS;
use super::scene::Scene;
use super::standing::may_hold;
use crate::engine::fight::Status;
use crate::engine::fight::tactics::{Means, Working};
use crate::engine::map::Mapped;
use crate::engine::{Name, Runs};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::arms::Delivery;
use crate::games::ashfall::book::effect::{
    Act, Area, Effect, EffectKind, Lasts, Per, Step, Test, Topics, Whom,
};
use crate::games::ashfall::commands::UseFeature;
use crate::games::ashfall::measures::{self, Range};
use crate::games::ashfall::sheet::Person;
use crate::games::ashfall::tactics::{FURTHER_ATTACK, Outlook, Price, Routine, remembering};
use crate::geometry::{CellSet, Footprint, HalfCells};

/// Whether a creature is in its lair is the GM's to say.
pub(super) const LAIR: &str = "Lair Actions";
/// A house value: another body on their side, in HP.
const REINFORCEMENT: f64 = 12.0;

fn reinforces(step: &Step) -> bool {
    matches!(step, Step::Call(..)) || matches!(step, Step::Summon(it) if it.attack.is_some())
}

fn heals(step: &Step) -> bool {
    matches!(step, Step::Heal(_))
}

/// With no regard to any target.
fn mean_damage(steps: &[Step], reading: &Reading<'_>) -> f64 {
    let each = steps.iter().map(|step| match step {
        Step::Damage(amount, _) => f64::from(reading.amount(amount).twice_the_mean()) / 2.0,
        Step::Attack(attack) => mean_damage(&attack.hit, reading),
        Step::If(_, steps) => mean_damage(steps, reading) / 2.0,
        _ => step.saving().map_or(0.0, |(_, it)| mean_damage(&it.fail, reading)),
    });
    each.sum()
}

fn reach_of(area: Option<Area>, range: i32) -> HalfCells {
    measures::length(match area {
        Some(Area::Burst(_) | Area::Cube(_)) | None if range > 0 => range,
        Some(
            Area::Around(feet)
            | Area::Burst(feet)
            | Area::Cone(feet)
            | Area::Line(feet)
            | Area::Swath(feet, _)
            | Area::Cube(feet),
        ) => feet.into(),
        None => 0,
    })
}

impl Usable {
    fn price(&self, frame: &Frame) -> Price {
        match (frame.slot, &frame.uses) {
            _ if self.act.consumed => Price::ForGood,
            (Some(level), _) => Price::Slot(level),
            (None, Some(uses)) if uses.per > Per::Fight => Price::UntilARest,
            _ => Price::Nothing,
        }
    }

    /// Whether it has a step that the player can put a worth on. It spares working out the frames of the rest.
    fn may_matter(&self) -> bool {
        let helps = |step: &Step| match step {
            Step::Give(lasts, _) | Step::Next(lasts, _) => *lasts != Lasts::ThisTurn,
            Step::Heal(_) | Step::TempHp(_) | Step::Stabilize | Step::Cure(..) | Step::Actions(_) => true,
            _ => reinforces(step),
        };
        let act = &self.act;
        let is_for_a_turn = !act.reaction && act.minutes == 0 && act.whom != Some(Whom::Thing);
        is_for_a_turn && (self.is_hostile() || holds_step(&act.does, &helps))
    }
}

impl Person {
    pub fn routines_of_features(&self) -> Vec<Routine> {
        let mut all = Vec::new();
        for (name, feature, _) in self
            .origins_about(Topics::kind(EffectKind::Use), None)
            .filter(|(_, it, _)| it.spell().unwrap_or(0) == 0)
        {
            for effect in feature.effects() {
                let Effect::Use(act) = effect else { continue };
                let is_at_will =
                    act.uses.is_none() && act.spends.is_none() && act.only.is_empty() && !act.consumed;
                if is_at_will && !act.slot && act.actions != Some(0) {
                    let normal = act
                        .does
                        .iter()
                        .find_map(|step| if let Step::Attack(it) = step { it.normal } else { None });
                    all.push(Routine {
                        damage: mean_damage(&act.does, &Reading::of(self, name, feature)),
                        actions: act.actions.map_or(1, i32::from),
                        reach: reach_of(act.area, normal.unwrap_or(act.range).into()),
                        is_a_weapon: self.sheet.profile.is_some(),
                    });
                }
            }
        }
        all.retain(|it| it.damage > 0.0);
        all
    }

    /// Of these titles, the one that deals most, or else the first.
    pub fn strongest_trigger(&self, titles: &[Name]) -> usize {
        let damage = |title: &Name| {
            let each = self.origins().flat_map(|(name, feature, _)| {
                let own = Effect::triggers(feature.effects())
                    .into_iter()
                    .filter(move |act| act.title(name) == *title);
                own.map(move |act: &Act| mean_damage(&act.does, &Reading::of(self, name, feature)))
            });
            each.fold(0.0, f64::max)
        };
        let all = titles.iter().map(damage).enumerate();
        all.reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(0, |(at, _)| at)
    }
}

impl Ashfall {
    /// The cells of an area that is aimed from one place at another. A cube that is not thrown lies beside its maker.
    pub fn covering(
        &self,
        area: Area,
        is_thrown: bool,
    ) -> Box<dyn Fn(Footprint, Footprint) -> Option<CellSet> + '_> {
        Box::new(move |from, to| {
            let ground = &self.maps.current()?.ground;
            let toward = to.cells().min_by_key(|cell| self.metric().distance(from, *cell))?;
            let toward = match area {
                Area::Cube(feet) if !is_thrown => super::aiming::centre_of_cube(ground, from, toward, feet),
                _ => toward,
            };
            Some(area.template(from, toward).cells(ground, self.metric()))
        })
    }

    /// The book's Dodge, unless they are dodging already.
    pub fn dodging(&self, one: &Person) -> Option<&'static Usable> {
        manoeuvre("Dodge").filter(|it| one.sheet.live.lasting.iter().all(|held| held.name != it.origin.name))
    }

    /// One action of theirs that gives advantage on the next shot of this turn.
    pub fn steadying(&self, one: &Person) -> Option<UseFeature> {
        let steadies = |effect: &Effect| {
            let Effect::Use(act) = effect else { return false };
            let [Step::Next(Lasts::ThisTurn, effects)] = &act.does[..] else { return false };
            act.range == 0 && effects.iter().any(|it| may_hold(it, &|it| *it == Effect::Advantage(ATTACKS)))
        };
        let is_open = |usable: &Usable| {
            let frame = one.frame(usable, Scene::of(self));
            frame.actions == 1 && self.is_open(one, usable, &frame)
        };
        let usable = one
            .held(Topics::kind(EffectKind::Use), Scene::of(self), &steadies)
            .into_iter()
            .filter_map(Usable::of)
            .find(is_open)?;
        Some(UseFeature::of(&usable, None, one.who()))
    }

    pub fn add_means_of_features<'g>(&'g self, one: &'g Person, all: &mut Vec<Means<'g, Self>>) {
        let trips =
            one.sheet.profile.is_none() && one.sheet.natural.is_none() && one.kept_arms().reach().is_some();
        let own = self.kept_usables(one);
        let usables = own.iter().chain(trips.then(|| manoeuvre("Trip")).flatten());
        let open = usables.filter(|usable| usable.may_matter()).filter_map(|usable| {
            let frame = one.frame(usable, Scene::of(self));
            // What costs nothing at all could be used without end.
            let is_bounded = frame.actions > 0 || frame.uses.is_some() || frame.cost.is_some();
            let is_of_a_lair = frame.cost.as_ref().is_some_and(|(pool, _)| pool.is(LAIR));
            let is_distracting = usable.act.concentration && self.concentration(one.id).is_some();
            let is_open = is_bounded && !is_of_a_lair && !is_distracting && self.is_open(one, usable, &frame);
            is_open.then(|| self.using(one, usable.clone(), &frame))
        });
        all.extend(open);
    }

    fn using<'g>(&'g self, one: &'g Person, usable: Usable, frame: &Frame) -> Means<'g, Self> {
        let (run, whom, price) =
            (self.rehearsal(one, &usable, frame), usable.whom(frame), usable.price(frame));
        let (is_hostile, is_aimed, steps) =
            (usable.is_hostile(), usable.needs_a_target(frame), &usable.act.does);
        let rolls =
            find_step(steps, &|step| matches!(step, Step::Attack(_) | Step::Strike(_) | Step::Perform(_)));
        let range = match rolls {
            Some(Step::Attack(attack)) => self.arms_of(&run, attack).ok().map(|arms| arms.range),
            Some(Step::Strike(_)) if frame.range == 0 => Some(one.arms().range),
            other => other.map(|_| Some(Range::of(frame.range))),
        };
        let feet = range.flatten().filter(|_| frame.range == 0).map_or(frame.range, |range| range.long.get());
        let provokes = run.hand.means.as_ref().is_some_and(|means| means.delivery == Some(Delivery::Ranged));
        let repeats = is_hostile && is_unlimited(frame) && !usable.act.consumed;
        let uses = if repeats && mean_damage(steps, &run.reading(one)) > 0.0 { 3 } else { 1 };

        let tests: Vec<Test> = usable.act.only.iter().filter(|it| it.needs_the_other()).cloned().collect();
        let expect = remembering(
            range,
            Box::new(move |target, angle| {
                let is_open = whom.admits(one, target)
                    && target.sheet.status != Status::Dead
                    && (!is_hostile || one.bar_to_harming(target).is_none())
                    && one.passes(&tests, Scene::acting(self, Some(target), &run.hand), &run.reading(one));
                let outlook = if is_open {
                    self.outlook_of(Case { run: &run, one, target, angle })
                } else {
                    Outlook::default()
                };
                outlook.times(if is_hostile { 1.0 } else { -1.0 })
            }),
        );
        let calls = holds_step(steps, &reinforces);
        let (does, working) = match frame.area {
            _ if calls => {
                let has_called =
                    self.roster.iter().any(|it| it.is_summoned_by(one.id) && it.sheet.status == Status::Up);
                // A call with no limit would fill the map.
                let worth = if has_called || is_unlimited(frame) { 0.0 } else { REINFORCEMENT };
                ("calls for help", Working::Guard(Box::new(move |_| worth)))
            }
            _ if !is_hostile => {
                (if holds_step(steps, &heals) { "heals" } else { "strengthens" }, Working::Help(expect))
            }
            Some(area) => ("catches", Working::Area(expect, self.covering(area, frame.range > 0))),
            None => {
                (if uses > 1 || range.is_some() { "attacks" } else { "strikes at" }, Working::Harm(expect))
            }
        };
        let does = match does {
            "heals" if whom == Whom::Me => "recovers",
            "strengthens" if whom == Whom::Me => "makes ready",
            other => other,
        };
        let name = usable.title();
        let commands = Box::new(move |target: &Person| {
            let at = (is_aimed && !calls).then(|| target.who());
            vec![Box::new(UseFeature::of(&usable, at, one.who())) as Box<dyn Runs<Self>>]
        });
        Means {
            price: frame.actions,
            uses,
            falloff: if range.is_some() { FURTHER_ATTACK } else { 0.0 },
            reach: reach_of(frame.area, feet),
            waste: self.waste(one, price),
            provokes,
            ..Means::new(name, does, working, commands)
        }
    }
}

fn is_unlimited(frame: &Frame) -> bool {
    frame.slot.is_none() && frame.cost.is_none() && frame.uses.is_none()
}
