//! What the step `Reveal` tells of someone.

use itertools::Itertools;
use strum::VariantArray;

use super::scene::Scene;
use crate::engine::text::all_of;
use crate::engine::{Play, Who, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::Save;
use crate::games::ashfall::book::effect::{Effect, Fact, Topics, described};
use crate::games::ashfall::sheet::Person;

fn or_none(what: &str, all: &[String]) -> String {
    if all.is_empty() { format!("no {what}") } else { all.join(", ") }
}

impl Person {
    /// With what each depends on.
    fn defences(&self) -> Vec<String> {
        let mut all = Vec::new();
        all.extend(self.sheet.resists.iter().map(|kind| format!("resists {kind} damage")));
        all.extend(self.sheet.vulnerable.iter().map(|kind| format!("vulnerable to {kind} damage")));
        let is_one =
            |it: &Effect| matches!(it, Effect::Resist(_) | Effect::Immune(_) | Effect::Vulnerable(_));
        for effect in self.origins().flat_map(|(_, feature, _)| feature.effects()) {
            if matches!(effect, Effect::If(_, inner) if inner.iter().all(is_one)) {
                all.push(described(std::slice::from_ref(effect)));
            }
        }
        for held in self.held(Topics::ANY, Scene::default(), &is_one) {
            let words = described(std::slice::from_ref(held.effect));
            if !all.iter().any(|it| it.contains(&words)) {
                all.push(words);
            }
        }
        all
    }

    fn fact(&self, fact: Fact) -> String {
        let (hp, most) = (self.sheet.hp.get(), self.max_hp());
        let bonus = |save: &Save| self.save(*save).bonus.total();
        let saves_of =
            |total| all_of(Save::VARIANTS.iter().filter(|it| Some(bonus(it)) == total).map(|it| it.title()));
        match fact {
            Fact::Hp => format!("{hp} of {most} HP"),
            Fact::Wounds if hp * 4 <= most => "near death".to_owned(),
            Fact::Wounds if hp * 2 <= most => "bloodied".to_owned(),
            Fact::Wounds => if hp < most { "hurt" } else { "unhurt" }.to_owned(),
            Fact::Conditions => {
                or_none("conditions", &self.conditions.iter().map(|it| it.name.to_string()).collect_vec())
            }
            Fact::Dv => format!("DV {}", self.dv()),
            Fact::Saves => {
                Save::VARIANTS.iter().map(|it| format!("{} {:+}", it.title(), bonus(it))).join(", ")
            }
            Fact::BestAndWorstSave => {
                let all = Save::VARIANTS.iter().map(bonus);
                format!("best at {}, worst at {}", saves_of(all.clone().max()), saves_of(all.min()))
            }
            Fact::Defences => or_none("resistances or weaknesses", &self.defences()),
        }
    }
}

impl Ashfall {
    /// What a foe learns is for the GM.
    pub(super) fn reveal_facts(who: &Who, one: &Person, facts: &[Fact], play: &mut Play<'_>) {
        let (target, facts) = (one.who(), facts.iter().map(|fact| one.fact(*fact)).join("; "));
        play.secretly_if(who.npc, |play| {
            tell!(play, who, Result, Good, "learns of {target}: {facts}", target, facts)
        });
    }
}
