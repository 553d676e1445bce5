//! The sheet under the builder, and the figures of it that a pick may change.

use itertools::{Itertools, chain};
use strum::VariantArray;

use crate::engine::Rich;
use crate::engine::book::Summary;
use crate::engine::text::{capital, counted};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::{Ability, Attribute, Save, Skill};
use crate::games::ashfall::sheet::{Person, Sheet};

impl Sheet {
    /// The free picks that are waiting.
    pub(super) fn due(&self) -> Vec<String> {
        let free = |count: i32, one, many| (count > 0).then(|| counted(count, one, many));
        let (skills, raises) = (self.free_skills(), self.free_raises());
        chain!(self.untaken(), free(skills, "skill", "skills"), free(raises, "score point", "score points"))
            .collect()
    }
}

impl Ashfall {
    pub(super) fn sheet_summary(&self, person: &Person) -> Summary {
        let (sheet, arms) = (&person.sheet, person.arms());
        let figure = |label: &str, value: String| (label.to_owned(), value);
        let signed = |label: &str, value: i32| figure(label, format!("{value:+}"));
        let (bonus, damage) = (person.attack_roll(&arms).bonus.total(), person.usual_damage(&arms));
        let saves = Save::VARIANTS.iter().zip(["Fort", "Ref", "Will"]);
        let main = chain!(
            [
                figure("HP", person.max_hp().to_string()),
                figure("DV", person.dv().to_string()),
                figure("Attack", format!("{bonus:+} {}", damage.added_to(&arms.dice))),
            ],
            saves.map(|(save, short)| signed(short, person.save(*save).bonus.total())),
            [figure("Speed", self.speed(person).to_string())],
        );
        let main = main.collect_vec();
        let scores = Attribute::VARIANTS.iter().map(|it| figure(&it.short(), sheet.score(*it).to_string()));
        let scores = scores.chain([signed("Initiative", person.initiative().bonus.total())]).collect_vec();
        let skills = Skill::VARIANTS.iter().map(|skill| Ability::Skill(*skill));
        let others = chain!(
            [figure("Level", sheet.level.to_string()), figure("Humanity", sheet.humanity.to_string())],
            [figure("Credits", sheet.credits.to_string())],
            Some(person.reserves().join(", ")).filter(|all| !all.is_empty()).map(|all| figure("Has", all)),
            skills.map(|skill| signed(&skill.to_string(), person.check_bonus(skill).total())),
        );
        let row = |figures: &[(String, String)]| {
            Rich::joined(
                figures.iter().map(|(label, value)| Rich::new().faint(format!("{label} ")).strong(value)),
                "  ",
            )
        };
        let to_spend = chain([format!("{} CP", sheet.cp().total())], sheet.due()).join(", ");
        let origin = sheet.subtype.iter().chain(&sheet.background).map(ToString::to_string);
        Summary {
            title: chain([person.name.to_string(), capital(sheet.summary())], origin).join(" · "),
            lines: vec![row(&main), row(&scores), Rich::new().faint("To spend ").good(to_spend)],
            figures: chain!(main, scores, others).collect(),
            held: sheet.features.keys().map(ToString::to_string).collect(),
        }
    }
}
