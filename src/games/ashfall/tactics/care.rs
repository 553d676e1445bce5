//! Stims, Medicine, and looking after oneself.

use super::{Outlook, Price, action, hindrance};
use crate::engine::bots::typical;
use crate::engine::fight::Status;
use crate::engine::fight::tactics::{FightTactics, Means, Working};
use crate::engine::{Name, Runs, Sought};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Ability, Skill};
use crate::games::ashfall::commands::{Situation, Stim, Treat, UseFeature};
use crate::games::ashfall::conditions::{BLEEDING, BURNING};
use crate::games::ashfall::gear::Kind;
use crate::games::ashfall::measures;
use crate::games::ashfall::sheet::Person;
use crate::games::ashfall::tables::{ActionEffect, TABLES};

/// The share of the blows that disadvantage turns aside, beside how much someone minds them.
const DODGED: f64 = 0.55;
const MOST_CAUTION: f64 = 0.7;
/// In turns of the patient's.
const A_POINT_OF_TEMP_HP: f64 = 0.04;
const STABILISED: f64 = 0.5;

impl Person {
    pub fn gain_from_temp_hp(&self, points: f64) -> f64 {
        let is_up = self.sheet.status == Status::Up;
        if is_up { A_POINT_OF_TEMP_HP * (points - f64::from(self.sheet.temp_hp.get())).max(0.0) } else { 0.0 }
    }

    pub fn gain_from_stabilising(&self) -> f64 {
        if self.sheet.status == Status::Dying {
            STABILISED * f64::from(1 + self.sheet.failures.get())
        } else {
            0.0
        }
    }
}

impl Ashfall {
    pub(super) fn add_means_of_care<'g>(&'g self, one: &'g Person, all: &mut Vec<Means<'g, Self>>) {
        let (by, reach) = (move || Some(one.who()), measures::length(TABLES.space.reach));

        for (name, item, _) in one.sheet.pack.iter().filter(|(_, item, _)| item.kind == Kind::Stim) {
            let Some(heals) = item.dice.as_ref().map(typical) else { continue };
            let help = Working::Help(Box::new(move |patient: &Person, _| {
                Outlook::sure(heals, 0.0).expected().filter(|_| self.bar_to_a_dose(patient).is_none())
            }));
            let commands = Box::new(move |patient: &Person| {
                vec![Box::new(Stim { patient: patient.who(), stim: Some(Sought::new(name)), by: by() })
                    as Box<dyn Runs<Self>>]
            });
            all.push(Means {
                reach,
                waste: self.waste(one, Price::ForGood),
                ..Means::new(name.clone(), "heals", help, commands)
            });
        }

        let treatment = Working::Help(Box::new(move |patient: &Person, _| {
            let (dc, gain) = match patient.sheet.status {
                Status::Dying => (TABLES.combat.stabilise_dc, patient.gain_from_stabilising()),
                _ if patient.has(BLEEDING) => {
                    (TABLES.combat.bleeding_dc, 2.0 * hindrance(&Name::ours(BLEEDING)))
                }
                _ => return None,
            };
            let chance = one.check(Ability::Skill(Skill::Medicine), false).chance_against(dc);
            Outlook::sure(0.0, gain).if_by(chance.value()).expected()
        }));
        let commands = Box::new(move |patient: &Person| {
            vec![Box::new(Treat { patient: patient.who(), by: by(), situation: Situation::default() })
                as Box<dyn Runs<Self>>]
        });
        all.push(Means { reach, ..Means::new(Name::fixed("Medicine"), "treats", treatment, commands) });

        if let Some((smother, price)) =
            one.has(BURNING).then(|| action(one, &ActionEffect::Ends(Name::ours(BURNING)))).flatten()
        {
            let guard = Working::Guard(Box::new(|_| 1.5 * typical(&TABLES.combat.burning)));
            let commands = Box::new(move |_: &Person| vec![Box::new(smother.clone()) as Box<dyn Runs<Self>>]);
            all.push(Means {
                price,
                ..Means::new(Name::ours(BURNING), "beats out the flames", guard, commands)
            });
        }
        if let Some(dodge) = self.dodging(one) {
            let usual = || if one.npc { self.usual_temperament(one) } else { Default::default() };
            let safety = one.temperament.unwrap_or_else(usual).leanings().safety.min(MOST_CAUTION);
            // Nobody walks into danger for the sake of dodging it.
            let guard =
                Working::Guard(Box::new(
                    move |peril| if peril.is_sought { 0.0 } else { DODGED * safety * peril.harm },
                ));
            let commands = Box::new(move |_: &Person| {
                vec![Box::new(UseFeature::of(dodge, None, one.who())) as Box<dyn Runs<Self>>]
            });
            all.push(Means::new(
                Name::fixed("Dodge"),
                "dodges, so that attacks have disadvantage",
                guard,
                commands,
            ));
        }
    }
}
