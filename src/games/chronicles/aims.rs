//! What can be aimed on the map, and the odds of a blow at each target.

use super::Chronicles;
use super::advantage::Advantage;
use super::commands::{Attack, Cast, Do, Release, Use};
use super::generic_actions::GenericAction;
use super::harm::Blow;
use super::items::Kind;
use super::magic::Effect;
use super::plans::{Act, Moment, Plan};
use super::sheet::Adventurer;
use super::tables::TABLES;
use crate::engine::map::{self, AimChoice, Bearing};
use crate::engine::{Character, Common, Done, Draft, Name, Odds, Play, Sought, explore};

type One = Character<Adventurer>;

impl Chronicles {
    /// A prepared action, the weapon in hand, spells, the other weapons, missiles, and a push. Someone
    /// with empty hands has their spells first.
    pub(super) fn all_aims(&self, one: &One) -> Vec<AimChoice> {
        let (sheet, by) = (&one.sheet, Some(one.who()));
        let aim = |name: &dyn std::fmt::Display, note, draft, is_area| AimChoice {
            name: Name::ours(name),
            note,
            draft,
            is_area,
        };
        let prepared = sheet.turn.prepared.iter().map(|plan| {
            let is_area =
                matches!(&plan.act, Act::Spell(name) if sheet.spells.get(name).is_some_and(|it| it.area));
            let draft = Draft::begun::<Release>(|form| form.by.clone_from(&by));
            aim(&plan.act.name(), "prepared, with advantage".to_owned(), draft, is_area)
        });
        let (mut in_hand, mut spare) = (Vec::new(), Vec::new());
        for act in sheet.strikes() {
            let Act::Strike { weapon, strike } = &act else { continue };
            let note =
                strike.describe(sheet.strike_price(weapon.as_ref(), strike).total(), sheet.bonus(strike));
            let draft = Draft::begun::<Attack>(|form| {
                (form.action, form.by) = (Some(Sought::new(act.name())), by.clone())
            });
            let list = if weapon.is_some() && *weapon == sheet.in_hand { &mut in_hand } else { &mut spare };
            list.push(aim(&act.name(), note, draft, false));
        }
        let spells = sheet.spells.iter().filter(|(_, spell)| !spell.is_summons()).map(|(name, spell)| {
            let is_weak = self.pool(spell.school).now < spell.minimum;
            let spice = self.spices_for(sheet, spell).first().copied().filter(|_| is_weak);
            let draft = Draft::begun::<Cast>(|form| {
                (form.spell, form.spice, form.by) =
                    (Some(Sought::new(name)), spice.map(Sought::new), by.clone());
            });
            let spice = spice.map(|spice| format!(", with {spice}")).unwrap_or_default();
            aim(name, format!("{}, {} m{spice}", spell.describe(), spell.range), draft, spell.area)
        });
        let missiles = sheet.pack.iter().filter_map(|(name, item, _)| {
            let Kind::Missile(strike) = &item.kind else { return None };
            let ap = sheet.generic_price(GenericAction::Throw, Some(name)).total();
            let draft =
                Draft::begun::<Use>(|form| (form.item, form.by) = (Some(Sought::new(name)), by.clone()));
            Some(aim(name, strike.describe(ap, sheet.bonus(strike)), draft, false))
        });
        let push = GenericAction::Push;
        let note = format!("{} AP, {}", TABLES.ap(push), push.about());
        let push = aim(&push, note, Draft::of(&Do::of(push, by.clone())), false);
        prepared.chain(in_hand).chain(spells).chain(spare).chain(missiles).chain([push]).collect()
    }

    /// For a weapon action or a harmful spell at one target, with no copy of the game for each result.
    /// Nothing for any other aim, or where a prepared attack would come first.
    pub(super) fn odds_of_a_blow(
        &self,
        aim: &AimChoice,
        one: &One,
        target: &One,
        bearing: &Bearing,
    ) -> Option<Done<Odds>> {
        let (sheet, who, other, common) = (&one.sheet, one.who(), target.who(), Common::default());
        // The map's own cover, so that its lines are not traced again.
        let moment = Moment { cover: Some(bearing.cover), ..Moment::default() };
        let act = if aim.draft.is::<Attack>() {
            sheet.find_strike(Some(aim.name.as_str())).ok()?
        } else {
            let spell = sheet.spells.get(&aim.name).filter(|_| aim.draft.is::<Cast>())?;
            let is_plain = !spell.area && !spell.ritual && self.pool(spell.school).now >= spell.minimum;
            is_plain.then(|| Act::Spell(aim.name.clone()))?
        };
        let plan = Plan { targets: vec![target.id], ..Plan::of(act) };
        let is_outside = self.is_timed(target.id) && !self.is_timed(one.id);
        if is_outside
            || sheet.turn.prepared.is_some()
            || !self.first_strikers(&who, &plan, moment).ok()?.is_empty()
        {
            return None;
        }
        let checks = |play: &mut Play<'_>| {
            self.check_up(&who, play)?;
            self.check_turn(&who, play)?;
            self.vet(&who, &plan, moment, play)?;
            self.check_ap(&who, self.price(&who, &plan)?.total(), &self.caption(&who, &plan), play)
        };
        if let Err(refusal) = explore(&common, checks) {
            return Some(Err(refusal));
        }
        let (dice, advantage, pierce) = match &plan.act {
            Act::Strike { strike, .. } => {
                let advantage = self.advantage(&who, strike, &other, moment).ok()?;
                let pierce = advantage.piercing(strike).map(|sum| sum.total());
                (strike.dice.plus(sheet.bonus(strike)), advantage, pierce)
            }
            _ => {
                let Effect::Harm(dice) = &sheet.spells.get(&aim.name)?.effect else { return None };
                let cover = self.cover_from(map::footprint(self, one.id), &other, moment);
                (dice.clone(), Advantage::of_cover(cover), None)
            }
        };
        // What is taken off a blow does not depend on its size.
        let blow = Blow { pierce, cover: advantage.cover, ..Blow::of(1) };
        let stopped = 1 - target.sheet.suffers(blow, self.over_pierce).total();
        let (step, enough) = target.sheet.next_step_down(self.is_timed(target.id));
        let mut is_first = true;
        Some(explore(&common, |play| {
            if std::mem::take(&mut is_first) {
                advantage.cite(play);
            }
            let amount = Blow::of(play.roll(None, "damage", &dice)?.total()).amount.get();
            let damage = if amount == 0 { 0 } else { (amount - stopped).max(0) };
            play.measure("damage", damage);
            play.chance(step, damage >= enough);
            Ok(())
        }))
    }
}
