//! Effects that can be read, and would do nothing or less than they say.

use super::{Effect, Formula, Knack, Moment, Stat, Step};
use crate::games::ashfall::attributes::Scope;
use crate::games::ashfall::book::creatures::Creature;

impl Stat {
    fn is_a_roll(self) -> bool {
        match self {
            Self::Scope(scope) => !matches!(scope, Scope::Damage | Scope::Dv),
            _ => matches!(self, Self::Chosen | Self::AttacksAgainst | Self::DeathSaves | Self::TheirSaves),
        }
    }
}

impl Effect {
    pub fn faults(effects: &[Self]) -> Vec<String> {
        let mut faults = Vec::new();
        effects.iter().for_each(|effect| effect.check(false, &mut faults));
        faults
    }

    fn check(&self, is_given: bool, faults: &mut Vec<String>) {
        let no_dice = |what: &dyn std::fmt::Display, formula: &Formula| {
            formula.has_dice().then(|| format!("{what} takes a number, and {formula} has dice"))
        };
        let fault = match self {
            Self::Bonus(Stat::Scope(Scope::Damage) | Stat::Healing, _)
            | Self::Base(Stat::Scope(Scope::Damage), _) => None,
            Self::Bonus(stat, formula) if !stat.is_a_roll() => no_dice(stat, formula),
            Self::Base(
                stat @ (Stat::Scope(Scope::Dv) | Stat::Speed | Stat::Darkvision | Stat::Score(_)),
                formula,
            ) => no_dice(stat, formula),
            Self::Floor(Stat::Scope(Scope::Dv), _) => None,
            Self::Base(stat, _) => Some(format!("{stat} has no base")),
            Self::Reduce(formula, _) => no_dice(&"Reduce", formula),
            Self::Advantage(stat)
            | Self::Disadvantage(stat)
            | Self::Floor(stat, _)
            | Self::Shows(stat, _)
                if !stat.is_a_roll() =>
            {
                Some(format!("{stat} is no d20 roll"))
            }
            Self::Shows(_, formula) => no_dice(&"Shows", formula),
            Self::Until(_) if !is_given => {
                Some("`Until` stands directly inside `Give`, `Next`, `Stack` or a hold".to_owned())
            }
            Self::Until(Moment::Always | Moment::Ends) => {
                Some("`Until` needs a moment that comes".to_owned())
            }
            Self::On(Moment::Always, _) => Some("only a reminder can be `Always`".to_owned()),
            Self::On(Moment::Ends, _) if !is_given => {
                Some("`Ends` stands directly inside `Give` or `Next`".to_owned())
            }
            _ => None,
        };
        faults.extend(fault);
        match self {
            Self::If(_, inner)
                if inner.iter().any(|it| matches!(it, Self::Ignore(_) | Self::Can(Knack::Dominated))) =>
            {
                faults.push("`Ignore` and `Dominated` cannot stand inside `If`".to_owned());
            }
            Self::If(_, inner) | Self::Aura(_, _, inner) => {
                inner.iter().for_each(|it| it.check(false, faults))
            }
            Self::Choose(_, options) => options.values().flatten().for_each(|it| it.check(false, faults)),
            Self::Use(act) => Self::check_steps(&act.does, None, faults),
            Self::On(moment, act) => Self::check_steps(&act.does, Some(moment), faults),
            _ => {}
        }
    }

    fn check_steps(steps: &[Step], moment: Option<&Moment>, faults: &mut Vec<String>) {
        use Moment::*;
        for step in steps.iter().flat_map(Step::with_all_within) {
            let fits = match step {
                Step::Adjust(_) => matches!(moment, Some(Rolls(_) | Attacks | Fails(_) | Attacked)),
                Step::Reflect | Step::Redirect(..) => matches!(moment, Some(Targeted | Attacked)),
                Step::Reroll | Step::Replace(_) => matches!(moment, Some(Fails(_) | Attacked)),
                Step::Succeed => matches!(moment, Some(Fails(_))),
                Step::Critical => matches!(moment, Some(Hits)),
                Step::Maximize => matches!(moment, None | Some(Hits | Casts)),
                Step::Lessen(_) | Step::Halve => matches!(moment, Some(Hurt | Takes)),
                Step::Inure(_) => matches!(moment, Some(Hurt | Damaged)),
                Step::Intercept => matches!(moment, Some(Targeted | Attacked | Hurt)),
                Step::TakeCover(_) => matches!(moment, Some(Targeted)),
                Step::Negate => matches!(moment, Some(Targeted | Attacked | Hurt | Casts)),
                Step::Must(_) => moment.is_none(),
                Step::Survive => matches!(moment, Some(Falls)),
                _ => true,
            };
            if !fits {
                let when = moment.map_or("in a use".to_owned(), Moment::in_words);
                faults.push(format!(
                    "{} has nothing to change {when}",
                    format!("{step:?}").split('(').next().unwrap_or("")
                ));
            }
            let is_given = matches!(step, Step::Give(..) | Step::Next(..) | Step::Stack(..) | Step::Hold(_));
            if let Step::Call(name, _) | Step::Raise(name) = step
                && !name.is("chosen")
                && Creature::called(name).is_none()
            {
                faults.push(format!("{name} is no creature of the bestiary"));
            }
            step.effects().iter().for_each(|effect| effect.check(is_given, faults));
        }
    }
}
