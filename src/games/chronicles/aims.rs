//! What can be aimed on the map.

use super::Chronicles;
use super::commands::{Attack, Cast, Do, Release, Use};
use super::generic_actions::GenericAction;
use super::items::Kind;
use super::plans::Act;
use super::sheet::Adventurer;
use super::tables::TABLES;
use crate::engine::map::AimChoice;
use crate::engine::{Character, Draft, Name, Sought};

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
                matches!(&plan.act, Act::Spell(name) if sheet.spells().get(name).is_some_and(|it| it.area));
            let draft = Draft::begun::<Release>(|form| form.by.clone_from(&by));
            aim(&plan.act.name(), "prepared, with advantage".to_owned(), draft, is_area)
        });
        let (mut in_hand, mut spare) = (Vec::new(), Vec::new());
        for act in sheet.strikes() {
            let Act::Strike { weapon, strike } = &act else { continue };
            let note = strike.describe(sheet.strike_price(weapon.as_ref(), strike), sheet.bonus(strike));
            let draft = Draft::begun::<Attack>(|form| {
                (form.action, form.by) = (Some(Sought::new(act.name())), by.clone())
            });
            let list = if weapon.is_some() && weapon.as_ref() == sheet.in_hand() {
                &mut in_hand
            } else {
                &mut spare
            };
            list.push(aim(&act.name(), note, draft, false));
        }
        let spells = sheet.spells().iter().filter(|(_, spell)| !spell.is_summons()).map(|(name, spell)| {
            let spice = self.spice_needed(sheet, spell);
            let draft = Draft::begun::<Cast>(|form| {
                (form.spell, form.spice, form.by) =
                    (Some(Sought::new(name)), spice.map(Sought::new), by.clone());
            });
            let spice = spice.map(|spice| format!(", with {spice}")).unwrap_or_default();
            aim(name, format!("{}, {} m{spice}", spell.describe(), spell.range), draft, spell.area)
        });
        let missiles = sheet.pack().iter().filter_map(|(name, item, _)| {
            let Kind::Missile(strike) = &item.kind else { return None };
            let ap = sheet.generic_price(GenericAction::Throw, Some(name));
            let draft =
                Draft::begun::<Use>(|form| (form.item, form.by) = (Some(Sought::new(name)), by.clone()));
            Some(aim(name, strike.describe(ap, sheet.bonus(strike)), draft, false))
        });
        let push = GenericAction::Push;
        let note = format!("{} AP, {}", TABLES.ap(push), push.about());
        let push = aim(&push, note, Draft::of(&Do::of(push, by.clone())), false);
        prepared.chain(in_hand).chain(spells).chain(spare).chain(missiles).chain([push]).collect()
    }
}
