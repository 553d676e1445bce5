//! Enter's attack: the same as `a` would make, and named before it is begun.

use super::PlayScreen;
use crate::engine::command::{Meant, Role, Slot, Usage};
use crate::engine::{Action, Choice, Draft, Rich};
use crate::tui::overlays::{self, likely};

impl PlayScreen {
    /// The game offers an attack without knowing the selection or the log, so here it gets its target and weapon.
    pub(super) fn name_the_attack(&mut self) {
        let first = self.view.prompt.first;
        if self.overlays.is_empty() && self.attack.as_ref().is_none_or(|(focus, _)| *focus != self.focus) {
            let named = self.view.prompt.choices.get(first).and_then(|choice| self.named(choice));
            if named.is_some() && self.choice == first {
                self.choice = self.last_power_again().unwrap_or(first);
            }
            self.attack = Some((self.focus.clone(), named));
        }
        if let (Some((_, Some(named))), Some(choice)) =
            (&self.attack, self.view.prompt.choices.get_mut(first))
        {
            choice.clone_from(named);
        }
    }

    fn named(&self, choice: &Choice) -> Option<Choice> {
        let (usage, given) = self.attack_in(choice)?;
        Some(Choice { label: self.label_for(usage, &given)?, action: Action::Form(given), ..choice.clone() })
    }

    /// Without its target. Nothing, if the game has its own reason for a weapon.
    fn attack_in(&self, choice: &Choice) -> Option<(&'static Usage, Draft)> {
        let Action::Form(given) = &choice.action else { return None };
        let (usage, mut given) = (self.save.campaign().usage(given)?, given.clone());
        given.clear(usage.slots.iter().position(|slot| slot.meant == Meant::Target)?);
        (!given.has(usage.slots.iter().position(is_a_weapon)?)).then_some((usage, given))
    }

    fn label_for(&self, usage: &Usage, given: &Draft) -> Option<Rich> {
        let aimed = self.aiming(given).map(|aiming| aiming.into_aim());
        let (draft, aim) = aimed.unwrap_or_else(|| (overlays::as_it_opens(given, &self.context()), None));
        let word = |test: &dyn Fn(&Slot) -> bool| {
            Some(draft.all(usage.slots.iter().position(test)?).next()?.to_string())
        };
        let (actor, target) = (word(&|it| it.role == Role::Actor)?, word(&|it| it.meant == Meant::Target)?);
        let weapon = overlays::in_words(&aim.or(word(&is_a_weapon))?);
        let odds = self.save.campaign().foresee(&draft).ok()?.map(|odds| overlays::in_columns(&odds, 0));
        let named =
            Rich::new().plain(format!("{actor} attacks ")).strong(target).plain(format!(" with {weapon}  "));
        Some(named.then(odds.unwrap_or_default()))
    }

    /// A caster who cast last time likely casts again.
    fn last_power_again(&self) -> Option<usize> {
        let (campaign, choices) = (self.save.campaign(), &self.view.prompt.choices);
        let last = likely::last_power(self.view.active.filter(|_| choices.len() > 1)?, &self.context())?;
        choices.iter().position(|Choice { action: Action::Run(draft) | Action::Form(draft), .. }| {
            campaign.usage(draft).and_then(|usage| likely::power_of(usage, draft)).as_ref() == Some(&last)
        })
    }
}

fn is_a_weapon(slot: &Slot) -> bool {
    matches!(slot.meant, Meant::Weapon(_))
}
