//! A design in the vocabulary of effects, as any other spell is written.

use std::sync::Arc;

use itertools::{Itertools, chain};

use super::Design;
use crate::engine::text::all_of;
use crate::engine::{Done, Name, Prose, refuse};
use crate::games::ashfall::attributes::Save;
use crate::games::ashfall::book::effect::{
    Act, Area, Attack, Effect, Formula, Harm, Lasts, Moment, Saving, Step, Test, Whom,
};
use crate::games::ashfall::book::sigils::{Force, Shape, Tuning};

const SUSTAINED_MINUTES: u16 = 1;
const LINE_WIDTH: u16 = 5;

fn formula(text: &str) -> Done<Formula> {
    match text.parse() {
        Ok(formula) => Ok(formula),
        Err(fault) => refuse!("These parts make no spell: {fault}."),
    }
}

fn prose(text: impl AsRef<str>) -> Prose {
    text.as_ref().into()
}

fn unless(test: Test) -> Test {
    Test::Not(test.into())
}

/// The row of a table that starts at level 1, and whose last row holds for higher levels.
fn row<T>(table: &[T], level: u8) -> Option<&T> {
    table.iter().take(level.into()).next_back()
}

impl Design {
    pub fn effects(&self) -> Done<Vec<Effect>> {
        let names = chain!(self.force_names(), [&self.form.name], self.modifiers.iter().map(|one| &one.name));
        let unseen = self.modifiers.iter().filter_map(|one| match &one.does {
            Tuning::Unseen(note) => Some(Effect::Note(note.clone())),
            _ => None,
        });
        let parts = Effect::Note(prose(format!("made of {}", all_of(names))));
        let jump = self.jump().filter(|_| self.form.shape != Shape::Sight);
        let spread = jump.map(|feet| Effect::Figure(Name::ours("spread"), i32::from(feet).into()));
        Ok(chain!([Effect::Use(Arc::new(self.act()?))], spread, unseen, [parts]).collect())
    }

    /// How far Chain goes.
    fn jump(&self) -> Option<u16> {
        self.modifiers.iter().find_map(|one| match one.does {
            Tuning::Chain(feet) => Some(feet),
            _ => None,
        })
    }

    fn act(&self) -> Done<Act> {
        let actions = if self.level() == 0 || self.has(&Tuning::Quicker) { 1 } else { 2 };
        let range = self.doubled(&Tuning::Further, self.form.range);
        let frame = Act { actions: Some(actions), range, ..Act::default() };
        let mut act = match self.form.shape {
            Shape::Veil => return Ok(self.veil(frame)),
            Shape::Sight => return Ok(self.sight(frame)),
            Shape::Caster => self.lingering(Act { does: self.healing()?, ..frame }),
            Shape::Touch | Shape::Ray => self.lingering(self.aimed(frame)?),
            Shape::Blast(area) => self.lingering(self.blast(area, frame)?),
            Shape::Aura(feet) => self.aura(feet, frame)?,
            Shape::Wall(feet) => self.wall(feet, frame)?,
        };
        if self.forces.iter().any(|force| force.dice.is_none()) {
            let shaping = self.book.shaping.get(usize::from(self.level())).cloned();
            act.does.extend(shaping.map(if self.level() == 0 { Step::Note } else { Step::Remind }));
        }
        if act.does.is_empty() {
            act.does.push(Step::Note(prose("the caster holds the force, unharmed")));
        }
        Ok(act)
    }

    fn doubled(&self, by: &Tuning, feet: u16) -> u16 {
        if self.has(by) { 2 * feet } else { feet }
    }

    /// It takes concentration for `minutes`, unless it persists.
    fn lasting(&self, minutes: u16, frame: Act, does: impl FnOnce(Lasts) -> Vec<Step>) -> Act {
        let lasts = Lasts::Minutes(self.persists().unwrap_or(minutes));
        Act { concentration: self.persists().is_none(), does: does(lasts), ..frame }
    }

    /// Sustain or Persist on a form whose dice are rolled once.
    fn lingering(&self, mut act: Act) -> Act {
        let mut does = std::mem::take(&mut act.does);
        let rest = match (self.persists(), act.area) {
            (None, _) if !self.has(&Tuning::Sustain) => return Act { does, ..act },
            (Some(minutes), Some(_)) => Step::Zone(Lasts::Minutes(minutes), does.clone()),
            (minutes, _) => {
                let note = Effect::Note(prose("the force lingers, and its dice are not rolled again"));
                Step::Me(vec![Step::Give(Lasts::Minutes(minutes.unwrap_or(SUSTAINED_MINUTES)), vec![note])])
            }
        };
        does.push(rest);
        Act { concentration: self.persists().is_none(), does, ..act }
    }

    fn aimed(&self, frame: Act) -> Done<Act> {
        let melee = self.form.shape == Shape::Touch;
        let does = self.on_each(|damage| {
            let rider = (!self.conditions.is_empty()).then(|| self.save(Vec::new()));
            let hit = damage.into_iter().chain(rider).collect();
            Step::Attack(Attack { melee, hit, ..Attack::default() }.into())
        })?;
        let targets = self.jump().map(|_| 2.into());
        Ok(Act { targets, whom: self.heals().then_some(Whom::Anyone), does, ..frame })
    }

    fn blast(&self, area: Area, frame: Act) -> Done<Act> {
        let wide = |feet| self.doubled(&Tuning::Wider, feet);
        let area = match area.resized(&wide) {
            Area::Line(feet) if self.has(&Tuning::Wider) => Area::Swath(feet, wide(LINE_WIDTH)),
            area => area,
        };
        Ok(Act { area: Some(area), whom: Some(self.whom(Whom::Anyone)), does: self.in_area()?, ..frame })
    }

    fn aura(&self, feet: u16, frame: Act) -> Done<Act> {
        let whom = Some(self.whom(if self.heals() { Whom::Anyone } else { Whom::Others }));
        let each =
            Act { range: self.doubled(&Tuning::Wider, feet), whom, does: self.in_area()?, ..Act::default() };
        let each = (!each.does.is_empty()).then(|| Effect::On(Moment::TurnStarts, Arc::new(each)));
        Ok(self
            .lasting(SUSTAINED_MINUTES, frame, |lasts| vec![Step::Give(lasts, each.into_iter().collect())]))
    }

    fn wall(&self, feet: u16, frame: Act) -> Done<Act> {
        let (area, each) = (Area::Line(self.doubled(&Tuning::Wider, feet)), self.in_area()?);
        let frame = Act { area: Some(area), whom: Some(self.whom(Whom::Anyone)), ..frame };
        let blocks = Step::Remind(prose("the wall blocks sight and passage"));
        Ok(self.lasting(SUSTAINED_MINUTES, frame, |lasts| vec![Step::Zone(lasts, each), blocks]))
    }

    fn veil(&self, frame: Act) -> Act {
        let Some(veil) = row(&self.book.veils, self.level()) else { return frame };
        let amplified = self.modifiers.iter().map(|one| match one.does {
            Tuning::Amplify { veil_dc } => veil_dc,
            _ => 0,
        });
        let bonus: i32 = amplified.chain(self.forces.iter().map(|force| force.veil_dc)).sum();
        let [seen, touched] = [bonus, bonus + veil.touch_dc].map(|dc| dc.min(self.book.most_veil_dc));
        let text = format!(
            "an illusion in a {} ft cube within {} ft fools {}; a Will save knows it at once, and so does \
             Investigation against the spell DC{}{}",
            self.doubled(&Tuning::Wider, veil.cube),
            frame.range,
            veil.fools,
            if seen > 0 { format!(" +{seen}") } else { String::new() },
            if touched > seen { format!(" (+{touched} by touch)") } else { String::new() },
        );
        let spared = self.forces.iter().filter_map(|force| force.veil_spares.as_ref());
        let limits = chain(
            spared.map(|whom| format!("it does not fool {whom}")),
            self.has(&Tuning::Selective).then(|| "only those whom the caster chooses perceive it".to_owned()),
        );
        let reminders =
            chain([text], limits).map(|text| Effect::Remind(Moment::TurnStarts, prose(text))).collect();
        self.lasting(veil.minutes, Act { range: 0, ..frame }, |lasts| vec![Step::Give(lasts, reminders)])
    }

    fn sight(&self, frame: Act) -> Act {
        let Some(sight) = row(&self.book.sights, self.level()) else { return frame };
        let (sensed, feet) = (self.forces.iter().map(|force| &force.senses), sight.feet);
        let feet = self.doubled(&Tuning::Wider, self.doubled(&Tuning::Further, feet));
        let amplified = self.modifiers.iter().filter(|one| matches!(one.does, Tuning::Amplify { .. }));
        let depth =
            row(&self.book.sights, amplified.fold(self.level(), |level, _| level + 1)).unwrap_or(sight);
        let second = self.jump().map(|_| prose("one more kind of thing, which the caster names"));
        let sensed = all_of(chain(sensed, &second));
        let only =
            if self.has(&Tuning::Selective) { ", and only the kinds that the caster chooses" } else { "" };
        let text = prose(format!("senses {sensed} within {feet} ft{only}: {}", depth.shows));
        match sight.minutes {
            0 => Act { does: vec![Step::Remind(text)], ..frame },
            minutes => self.lasting(minutes, frame, |lasts| {
                vec![Step::Give(lasts, vec![Effect::Remind(Moment::Always, text)])]
            }),
        }
    }

    fn whom(&self, otherwise: Whom) -> Whom {
        if self.has(&Tuning::Selective) && !self.heals() { Whom::Enemies } else { otherwise }
    }

    fn in_area(&self) -> Done<Vec<Step>> {
        self.on_each(|damage| self.save(damage))
    }

    fn save(&self, damage: Vec<Step>) -> Step {
        let half = !damage.is_empty();
        let riders = self.conditions.iter().map(|&name| Step::Inflict(name.clone(), Lasts::TheirTurnEnd));
        let saving = Saving { dc: None, half, fail: chain(damage, riders).collect(), pass: Vec::new() };
        match self.forces.first().map(|force| force.save) {
            Some(Save::Fortitude) => Step::Fortitude(saving.into()),
            Some(Save::Will) => Step::Will(saving.into()),
            Some(Save::Reflex) | None => Step::Reflex(saving.into()),
        }
    }

    /// What befalls one target. `deliver` puts the attack or the save around the damage.
    fn on_each(&self, deliver: impl FnOnce(Vec<Step>) -> Step) -> Done<Vec<Step>> {
        let damage = self.damage()?;
        if damage.is_empty() && self.conditions.is_empty() {
            return Ok(Vec::new());
        }
        if !self.heals() {
            return Ok(vec![deliver(damage)]);
        }
        let undead = Test::Target(Test::Is(Name::ours("undead")).into());
        let (healed, harmed) = match (self.harms(), self.has(&Tuning::Selective)) {
            (true, _) => (Test::Ally, vec![unless(Test::Ally)]),
            (false, true) => (Test::Ally, vec![unless(Test::Ally), undead]),
            (false, false) => (unless(undead.clone()), vec![undead]),
        };
        Ok(vec![Step::If(vec![healed], self.healing()?), Step::If(harmed, vec![deliver(damage)])])
    }

    /// Each force's share of the dice, which are one more than the slot's level, and of the smallest size.
    fn shares(&self) -> Vec<(&'static Force, Harm, String)> {
        let rolled = self.forces.iter().filter_map(|&force| Some((force, force.dice?))).collect_vec();
        let sides = rolled.iter().map(|(_, (sides, _))| *sides).min().unwrap_or_default();
        let (ways, dice) = (rolled.len(), usize::from(self.level()) + 1);
        let share = |place: usize| match (self.level(), ways) {
            (0, _) => format!("(steps(5,11,17)+slot)d{sides}"),
            (_, 1) => format!("({dice}+upcast)d{sides}"),
            _ => format!("(({}+upcast)/{ways})d{sides}", dice + ways - 1 - place),
        };
        rolled.iter().enumerate().map(|(place, &(force, (_, harm)))| (force, harm, share(place))).collect()
    }

    fn damage(&self) -> Done<Vec<Step>> {
        let harmful = self.shares().into_iter().filter(|(force, ..)| !force.heals || !self.harms());
        let steps = harmful.enumerate().map(|(place, (_, harm, dice))| {
            Ok(Step::Damage(formula(&if place == 0 { dice + "+cast" } else { dice })?, harm))
        });
        steps.collect()
    }

    /// A cantrip's healing grows neither with levels nor with a slot.
    fn healing(&self) -> Done<Vec<Step>> {
        let steps = self.shares().into_iter().filter(|(force, ..)| force.heals).map(|(force, _, dice)| {
            let single = force.dice.filter(|_| self.level() == 0).map(|(sides, _)| format!("1d{sides}"));
            Ok(Step::Heal(formula(&format!("{}+cast", single.unwrap_or(dice)))?))
        });
        steps.collect()
    }
}
