//! Enter's attack: the same as `a` would make, and named before it is begun.

use super::PlayScreen;
use crate::engine::command::{Meant, Role, Slot, Usage};
use crate::engine::{Action, Choice, Done, Draft, Odds, Rich};
use crate::tui::overlays::map::Aiming;
use crate::tui::overlays::{self, likely};
use crate::tui::preview::{AWAITED, Later, Previewer};

pub(super) struct NamedAttack {
    /// Its label lacks the odds, which take a run of the rule for each way that the dice can fall.
    choice: Choice,
    /// With its target and weapon.
    draft: Draft,
    /// They are asked for when it is first drawn, so keys that are typed ahead start no work.
    odds: Option<Later<Done<Option<Odds>>>>,
}

impl NamedAttack {
    fn shown(&self) -> Choice {
        let odds = match self.odds.as_ref().and_then(Later::now) {
            Some(Ok(Some(odds))) => overlays::in_columns(odds, 0),
            Some(_) => Rich::new(),
            None => Rich::new().faint(AWAITED),
        };
        Choice { label: self.choice.label.clone().then(odds), ..self.choice.clone() }
    }
}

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
        self.show_the_attack();
    }

    pub(super) fn take_in_the_odds(&mut self, previewer: &Previewer) {
        if let Some((_, Some(NamedAttack { draft, odds, .. }))) = &mut self.attack {
            odds.get_or_insert_with(|| previewer.start(self.save.campaign().odds_for_later(draft)));
        }
        self.show_the_attack();
    }

    fn show_the_attack(&mut self) {
        let choice = self.view.prompt.choices.get_mut(self.view.prompt.first);
        if let (Some((_, Some(named))), Some(choice)) = (&self.attack, choice) {
            *choice = named.shown();
        }
    }

    fn named(&self, choice: &Choice) -> Option<NamedAttack> {
        let (usage, given) = self.attack_in(choice)?;
        let (label, draft) = self.label_for(usage, &given)?;
        let choice = Choice { label, action: Action::Form(given), ..choice.clone() };
        Some(NamedAttack { choice, draft, odds: None })
    }

    /// Without its target. Nothing, if the game has its own reason for a weapon.
    fn attack_in(&self, choice: &Choice) -> Option<(&'static Usage, Draft)> {
        let Action::Form(given) = &choice.action else { return None };
        let (usage, mut given) = (self.save.campaign().usage(given)?, given.clone());
        given.clear(usage.slots.iter().position(|slot| slot.meant == Meant::Target)?);
        (!given.has(usage.slots.iter().position(is_a_weapon)?)).then_some((usage, given))
    }

    /// With the attack that it names. Nothing, if the rules would refuse that.
    fn label_for(&self, usage: &Usage, given: &Draft) -> Option<(Rich, Draft)> {
        let aimed = self.aiming(given).map(Aiming::into_aim);
        let (draft, aim) = aimed.unwrap_or_else(|| (overlays::as_it_opens(given, &self.context()), None));
        let word = |test: &dyn Fn(&Slot) -> bool| {
            Some(draft.all(usage.slots.iter().position(test)?).next()?.to_string())
        };
        let (actor, target) = (word(&|it| it.role == Role::Actor)?, word(&|it| it.meant == Meant::Target)?);
        let weapon = overlays::in_words(&aim.or(word(&is_a_weapon))?);
        let named =
            Rich::new().plain(format!("{actor} attacks ")).strong(target).plain(format!(" with {weapon}  "));
        self.save.campaign().allows(&draft).then_some((named, draft))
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
