//! What someone can aim on the map, and its chance against each target without running the rule.

use itertools::Itertools;

use super::Ashfall;
use super::attack::{Arms, HIT};
use super::casting::{Casting, TAKES_HOLD};
use super::checks::WIN;
use super::combat::Effort;
use super::commands::{Attack, Cast, Manner, Position, Shove, ThrowGrenade};
use super::position::Gap;
use super::powers::Working;
use super::sheet::{Person, Sheet};
use super::shoves::{ATHLETICS, bar_to_shoving};
use super::tables::TABLES;
use crate::dice::Chance;
use crate::engine::fight::{Fighting, Status};
use crate::engine::map::{AimChoice, Bearing};
use crate::engine::text::counted;
use crate::engine::{Done, Draft, Name, Odds, Outcome, Sought, Stop};

impl Sheet {
    /// What is in hand first.
    fn all_arms(&self) -> impl Iterator<Item = Arms> {
        let carried = self.pack.iter().filter_map(|(name, item, _)| self.wielding(name, item));
        [self.arms()].into_iter().chain(carried).unique_by(|arms| arms.name.clone())
    }
}

pub fn choices(one: &Person) -> Vec<AimChoice> {
    let (sheet, by) = (&one.sheet, || Some(one.who()));
    let note = |actions: i32, parts: [Option<String>; 2]| {
        [counted(actions, "action", "actions")].into_iter().chain(parts.into_iter().flatten()).join(", ")
    };
    let attacks = sheet.all_arms().enumerate().map(|(index, arms)| AimChoice {
        note: note(1, [arms.range.map(|range| format!("{range} ft")), None]),
        draft: Draft::begun::<Attack>(|it| {
            (it.weapon, it.by) = ((index > 0).then(|| Sought::new(&arms.name)), by())
        }),
        name: arms.name,
        is_area: false,
    });
    let choice = |Casting { name, power, .. }: Casting, draft| AimChoice {
        note: note(
            power.actions.get(),
            [power.area.map(|area| area.to_string()), power.range.map(|range| format!("{range} ft"))],
        ),
        name,
        draft,
        is_area: power.area.is_some(),
    };
    let powers = sheet.powers.iter().filter(|(_, power)| !power.is_passive()).map(|(name, power)| {
        let draft = Draft::begun::<Cast>(|it| (it.spell, it.by) = (Some(Sought::new(name)), by()));
        choice(Casting::of(sheet, name, power), draft)
    });
    let grenades = sheet.pack.iter().filter_map(|(name, item, _)| {
        let draft =
            || Draft::begun::<ThrowGrenade>(|it| (it.grenade, it.by) = (Some(Sought::new(name)), by()));
        Some(choice(Casting::of_grenade(name, item)?, draft()))
    });
    let shove = AimChoice {
        name: Name::ours("shove"),
        note: note(TABLES.space.shove_actions, [Some(format!("{} ft", TABLES.space.reach)), None]),
        draft: Draft::begun::<Shove>(|it| it.by = by()),
        is_area: false,
    };
    attacks.chain(powers).chain(grenades).chain([shove]).collect()
}

fn unless(bar: Option<String>) -> Done {
    bar.map_or(Ok(()), |why| Err(Stop::Rule(why)))
}

fn odds(outcome: Outcome, chance: Chance, modifiers: Vec<String>) -> Odds {
    Odds { chances: vec![(outcome, chance)], modifiers, ..Odds::default() }
}

impl Ashfall {
    /// Nothing, where only the rule can tell: for what has no d20 to roll, and for the rarer refusals.
    pub(super) fn chance_of(
        &self,
        aim: &AimChoice,
        one: &Person,
        target: &Person,
        bearing: &Bearing,
    ) -> Done<Option<Odds>> {
        if one.sheet.status != Status::Up || self.is_fighting(target.id) && !self.is_fighting(one.id) {
            return Ok(None);
        }
        let (sheet, name) = (&one.sheet, &aim.name);
        if aim.draft.is::<Shove>() {
            unless(self.first_bar_to_paying(one, TABLES.space.shove_actions, Effort::Acting))?;
            unless(bar_to_shoving(target, Some(bearing)))?;
            let against = |(_, theirs)| one.check(ATHLETICS, false).chance_to_beat(&theirs);
            let chance = target.against_a_shove().map_or(Chance::of(1.0, 0.0), against);
            return Ok(Some(odds(WIN, chance, Vec::new())));
        }
        if aim.draft.is::<Attack>() {
            unless(self.first_bar_to_acting(one, 1))?;
            let arms = sheet.all_arms().find(|arms| arms.name == *name);
            return arms.map(|arms| self.chance_to_hit(one, target, &arms, bearing)).transpose();
        }
        let casting = match aim.draft.is::<Cast>() {
            true => sheet.powers.get(name).map(|power| Casting::of(sheet, name, power)),
            false => sheet.pack.get(name).and_then(|item| Casting::of_grenade(name, item)),
        };
        casting.map_or(Ok(None), |casting| self.chance_to_take_hold(one, target, &casting, bearing))
    }

    fn chance_to_hit(&self, one: &Person, target: &Person, arms: &Arms, bearing: &Bearing) -> Done<Odds> {
        unless(Gap::of(Position::default(), Some(bearing)).bar(
            &target.name,
            arms.name.as_str(),
            arms.range,
        ))?;
        let attempt = self.attempt_on(one, target, arms, Manner::default(), Some(bearing));
        Ok(odds(HIT, attempt.roll.chance_against(attempt.dv), attempt.named))
    }

    fn chance_to_take_hold(
        &self,
        one: &Person,
        target: &Person,
        casting: &Casting,
        bearing: &Bearing,
    ) -> Done<Option<Odds>> {
        let power = &casting.power;
        unless(casting.bars(one).next().or_else(|| self.first_bar_to_acting(one, power.actions.get())))?;
        if power.working == Some(Working::Attack) {
            return self.chance_to_hit(one, target, &casting.arms(), bearing).map(Some);
        }
        unless(self.bar_to_reaching(&target.name, casting, Gap::of(Position::default(), Some(bearing))))?;
        let Some(save) = power.save() else { return Ok(None) };
        let (roll, named) = match power.area {
            Some(extent) => {
                let area = self.area(one, extent, &target.who().into(), Position::default())?;
                self.save_inside(target, save, casting, area, None)
            }
            None => (target.save(save), Vec::new()),
        };
        Ok(Some(odds(TAKES_HOLD, roll.chance_to_fail(casting.dc), named)))
    }
}
