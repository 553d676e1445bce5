//! What someone can aim on the map, and its chance against each target without running the rule.

use itertools::Itertools;

use super::Ashfall;
use super::arms::Arms;
use super::attack::HIT;
use super::book::effect::Knack;
use super::casting::{Casting, TAKES_HOLD};
use super::checks::WIN;
use super::combat::Effort;
use super::commands::{Attack, Cast, Manner, Position, Shove, ThrowGrenade};
use super::features::Scene;
use super::position::{Gap, Readied};
use super::powers::Working;
use super::sheet::{Person, Sheet};
use super::shoves::{ATHLETICS, bar_to_shoving};
use super::tables::TABLES;
use crate::dice::Chance;
use crate::engine::fight::{Fighting, Status};
use crate::engine::map::{AimChoice, Bearing, QuickOdds};
use crate::engine::text::counted;
use crate::engine::{Done, Draft, Name, Odds, Outcome, Sought, Stop};

impl Sheet {
    /// What is in hand first.
    pub fn all_arms(&self) -> impl Iterator<Item = Arms> {
        let ready = self.arms();
        let in_hand = ready.name.clone();
        let spare =
            self.pack.iter().filter(move |(name, item, _)| item.kind.is_weapon() && **name != in_hand);
        std::iter::once(ready).chain(spare.filter_map(|(name, item, _)| self.wielding(name, item)))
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

fn unless(bar: Option<impl ToString>) -> Done {
    bar.map_or(Ok(()), |why| Err(Stop::Rule(why.to_string())))
}

fn odds(outcome: Outcome, chance: Chance, modifiers: Vec<String>) -> Odds {
    Odds { chances: vec![(outcome, chance)], modifiers, ..Odds::default() }
}

fn chance_to_shove(one: &Person, target: &Person, bearing: &Bearing) -> Done<Odds> {
    unless(bar_to_shoving(target, Some(bearing)))?;
    let against = |(_, theirs)| one.check(ATHLETICS, false).chance_to_beat(&theirs);
    Ok(odds(WIN, target.against_a_shove().map_or(Chance::of(1.0, 0.0), against), Vec::new()))
}

/// All of an aim that does not depend on its target.
enum Intent {
    Shove,
    Attack(Box<(Arms, Readied)>),
    Cast(Box<Casting>),
}

impl Ashfall {
    /// Nothing, where only the rule can tell: for what has no d20 to roll, and for the rarer refusals.
    pub(super) fn chances_of<'g>(&'g self, aim: &AimChoice, one: &'g Person) -> Option<QuickOdds<'g, Sheet>> {
        if one.sheet.status != Status::Up || one.can(Knack::ThroughCover, Scene::default()) {
            return None;
        }
        let (intent, is_fighting) = (self.intent(aim, one).transpose()?, self.is_fighting(one.id));
        Some(Box::new(move |target, bearing| {
            if !is_fighting && self.is_fighting(target.id) || one.bar_to_harming(target).is_some() {
                return None;
            }
            match &intent {
                Err(why) => Some(Err(why.clone())),
                Ok(Intent::Shove) => Some(chance_to_shove(one, target, bearing)),
                Ok(Intent::Attack(it)) => Some(self.chance_to_hit(one, target, &it.0, it.1.clone(), bearing)),
                Ok(Intent::Cast(casting)) => {
                    self.chance_to_take_hold(one, target, casting, bearing).transpose()
                }
            }
        }))
    }

    fn intent(&self, aim: &AimChoice, one: &Person) -> Done<Option<Intent>> {
        let (sheet, name) = (&one.sheet, &aim.name);
        if aim.draft.is::<Shove>() {
            unless(self.first_bar_to_paying(one, TABLES.space.shove_actions, Effort::Acting))?;
            return Ok(Some(Intent::Shove));
        }
        if aim.draft.is::<Attack>() {
            unless(self.first_bar_to_acting(one, 1))?;
            unless(sheet.bar_to_firing(name, 1))?;
            if self.own_attack(one, Some(name.as_str())).is_some() {
                return Ok(None);
            }
            let arms = sheet.all_arms().find(|arms| arms.name == *name);
            let arms = arms.map(|arms| one.honed(arms)).filter(|arms| one.attack_roll(arms).extra.is_empty());
            return Ok(arms.map(|arms| {
                let readied = self.readied(one, &arms);
                Intent::Attack(Box::new((arms, readied)))
            }));
        }
        let casting = match aim.draft.is::<Cast>() {
            true => sheet.powers.get(name).map(|power| Casting::of(sheet, name, power)),
            false => sheet.pack.get(name).and_then(|item| Casting::of_grenade(name, item)),
        };
        let Some(casting) = casting else { return Ok(None) };
        unless(casting.bars(one).next())?;
        unless(self.first_bar_to_acting(one, casting.power.actions.get()))?;
        Ok(Some(Intent::Cast(Box::new(casting))))
    }

    fn chance_to_hit(
        &self,
        one: &Person,
        target: &Person,
        arms: &Arms,
        mut readied: Readied,
        bearing: &Bearing,
    ) -> Done<Odds> {
        unless(Gap::of(Position::default(), Some(bearing)).bar(
            &target.name,
            arms.name.as_str(),
            arms.range,
        ))?;
        let attempt = self.attempt_with(&mut readied, one, target, arms, Manner::default(), Some(bearing));
        Ok(odds(
            HIT,
            readied.roll.chance_against(attempt.dv),
            attempt.named.iter().map(ToString::to_string).collect(),
        ))
    }

    fn chance_to_take_hold(
        &self,
        one: &Person,
        target: &Person,
        casting: &Casting,
        bearing: &Bearing,
    ) -> Done<Option<Odds>> {
        let power = &casting.power;
        if power.working == Some(Working::Attack) {
            let arms = casting.arms();
            return self.chance_to_hit(one, target, &arms, self.readied(one, &arms), bearing).map(Some);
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
