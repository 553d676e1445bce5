//! The parts of one spell: which of them go together, and the level that they come to.

use itertools::{Itertools, chain};

use crate::engine::text::{either, find};
use crate::engine::{Basis, Done, Name, Sum, refuse};
use crate::games::ashfall::attributes::CommaList;
use crate::games::ashfall::book::sigils::{Force, Form, Modifier, SIGILS, Shape, Sigils, Tuning};
use crate::games::ashfall::commands::MakeSpell;

pub struct Design {
    pub(super) book: &'static Sigils,
    /// The first gives the save, and takes an odd die.
    pub(super) forces: Vec<&'static Force>,
    pub(super) form: &'static Form,
    pub(super) modifiers: Vec<&'static Modifier>,
    /// What a failed save brings.
    pub(super) conditions: Vec<&'static Name>,
}

impl Form {
    /// Why a modifier does not go with it. It completes a sentence that begins with the form's name.
    pub fn bars(&self, modifier: &Modifier) -> Option<&'static str> {
        use Shape::{Aura, Blast, Caster, Ray, Sight, Touch, Veil, Wall};
        Some(match (&modifier.does, self.shape) {
            (Tuning::Further, shape) if self.range == 0 && shape != Sight => "has no range",
            (Tuning::Wider | Tuning::Selective, Caster | Touch | Ray) => "has no area",
            (Tuning::Chain(_), Caster | Blast(_) | Aura(_) | Wall(_) | Veil) => "has no single target",
            (Tuning::Sustain, Aura(_) | Wall(_) | Veil) => "is sustained already",
            (Tuning::Rider(_), Caster | Veil | Sight) => "strikes nobody",
            _ => return None,
        })
    }
}

impl Design {
    pub fn read(typed: &MakeSpell) -> Done<Self> {
        let Some(book) = SIGILS.as_ref() else {
            refuse!("This Firebox was built without Ashfall's book, so it has no Sigil system.");
        };
        let forces = chain([&*typed.cantrip], CommaList::items(&typed.with).iter().map(Name::as_str))
            .map(|word| find(word, "base cantrip", book.forces.iter().map(|force| (&force.name, force))));
        let modifiers = (typed.metamagic.iter())
            .map(|word| find(word, "metamagic", book.modifiers.iter().map(|one| (&one.name, one))));
        let mut design = Self {
            book,
            forces: forces.try_collect()?,
            form: find(&typed.form, "form", book.forms.iter().map(|form| (&form.name, form)))?,
            modifiers: modifiers.try_collect()?,
            conditions: Vec::new(),
        };
        design.check()?;
        design.conditions = design.riders(typed.condition.as_deref())?;
        Ok(design)
    }

    fn check(&self) -> Done {
        let (form, most) = (&self.form.name, self.book.most_forces);
        let single = self.modifiers.iter().filter(|one| !matches!(one.does, Tuning::Amplify { .. }));
        if let Some(name) = chain(self.force_names(), single.map(|one| &one.name)).duplicates().next() {
            refuse!("{name} can go into a spell only once.");
        }
        if self.forces.len() > most {
            refuse!("At most {most} cantrips can be fused.");
        }
        if let Some((one, why)) = self.modifiers.iter().find_map(|one| Some((one, self.form.bars(one)?))) {
            refuse!("{form} {why}, so it takes no {}.", one.name);
        }
        if self.has(&Tuning::Sustain) && self.persists().is_some() {
            refuse!("A spell is sustained or it persists, and not both.");
        }
        let has_area = matches!(self.form.shape, Shape::Blast(_) | Shape::Aura(_) | Shape::Wall(_));
        if has_area && self.heals() && self.harms() && !self.has(&Tuning::Selective) {
            refuse!("To heal and harm in one {form}, the spell must be Selective.");
        }
        let (level, highest) = (self.levels().total(), i32::from(self.book.highest));
        if level > highest {
            refuse!("That comes to level {level} ({}), and the highest is {highest}.", self.levels());
        }
        Ok(())
    }

    fn riders(&self, typed: Option<&str>) -> Done<Vec<&'static Name>> {
        let riders = self.modifiers.iter().filter_map(|&one| match &one.does {
            Tuning::Rider(conditions) => Some((&one.name, conditions)),
            _ => None,
        });
        if typed.is_some() && riders.clone().all(|(_, conditions)| conditions.len() == 1) {
            refuse!("None of these parts has a choice of condition.");
        }
        let chosen = riders.map(|(name, conditions)| match (&conditions[..], typed) {
            ([only], _) => Ok(only),
            (_, Some(typed)) => {
                find(typed, format_args!("condition of {name}"), conditions.iter().map(|one| (one, one)))
            }
            (_, None) => refuse!("{name} asks for condition=, which is {}.", either(conditions)),
        });
        chosen.collect()
    }

    pub fn force_names(&self) -> impl Iterator<Item = &'static Name> {
        self.forces.iter().map(|&force| &force.name)
    }

    /// Each cantrip after the first costs a level.
    pub fn levels(&self) -> Sum {
        let form = Sum::of(self.form.level.into(), self.form.name.to_string(), Basis::Book, "the form");
        let fused = form.plus(self.forces.len() as i32 - 1, "fusion", Basis::Book, "each further cantrip");
        (self.modifiers.iter()).fold(fused, |sum, one| {
            sum.plus(one.level.into(), one.name.to_string(), Basis::Book, "metamagic")
        })
    }

    pub fn level(&self) -> u8 {
        self.levels().total().try_into().unwrap_or(self.book.highest)
    }

    pub(super) fn has(&self, tuning: &Tuning) -> bool {
        self.modifiers.iter().any(|one| one.does == *tuning)
    }

    /// For how many minutes.
    pub(super) fn persists(&self) -> Option<u16> {
        self.modifiers.iter().find_map(|one| match one.does {
            Tuning::Persist(minutes) => Some(minutes),
            _ => None,
        })
    }

    pub(super) fn heals(&self) -> bool {
        self.forces.iter().any(|force| force.heals)
    }

    /// Whether it harms the living.
    pub(super) fn harms(&self) -> bool {
        self.forces.iter().any(|force| force.dice.is_some() && !force.heals)
    }
}
