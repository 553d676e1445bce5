//! Standing effects in words, with the frames of uses and triggers.

use super::names::{damage, stat};
use super::{Words, governed, is_plain};
use crate::engine::Name;
use crate::engine::text::{all_of, counted, either};
use crate::games::ashfall::attributes::Scope;
use crate::games::ashfall::book::effect::{Act, Area, Caster, Effect, Moment, Pickable, Pool, Stat};
use itertools::Itertools;

/// What a `Figure`, a `Set` or an `Add` of this name says, if it is one that the rules read.
fn figure_of(name: &Name, value: &str) -> Option<String> {
    Some(match name.as_str() {
        "active" => format!("{value} active at once"),
        "bearers" => format!("on {value} at once"),
        "zones" | "summons" => format!("{value} at once"),
        "spread" => format!("further targets within {value} ft of the first"),
        "reach" => format!("a range of {value} ft"),
        "normal" => format!("normal range {value} ft"),
        "ritual-minutes" => format!("{value} minutes as a ritual"),
        "ritual-credits" => format!("{value} credits as a ritual"),
        _ => return None,
    })
}

fn changed(name: &Name, value: &str) -> String {
    figure_of(name, value).unwrap_or_else(|| match name.as_str() {
        "sides" | "die" if value.starts_with('+') => format!("{value} sides to its die"),
        "sides" | "die" => format!("its die is a d{value}"),
        "actions" | "cost" | "reaction" | "exhaustion" | "self-damage" if value == "0" => {
            format!("no {name}")
        }
        "duration" => format!("lasts {value}% as long"),
        "food" | "water" => format!("{value}% of the {name}"),
        "time" => format!("{value}% time"),
        "reroll" => format!("a die of {value} or less is rolled again"),
        "count" => format!("{value} at once"),
        "split" => format!("{value} share its HP"),
        "lingers" => format!("one that goes dormant works for {value} round more"),
        "share" => format!("its harm to them is divided by {value}"),
        "restored" => format!("a short rest gives back all up to level {value}"),
        "discount" => format!("{} Humanity less, but at least 1", value.trim_start_matches('+')),
        "aim" => format!("{value} attack"),
        "heavy" | "two-handed" => format!("a {name} weapon takes {value}"),
        "recovery" => format!("a short rest gives back {value} levels"),
        "cap" => format!("at most {value} × their level"),
        "heightened" | "strained" => format!("{name} from {value} Focus"),
        "strain" => format!("Focus gained while strained deals them {value}"),
        "riders" => format!("{value} riders on one hit"),
        "batches" | "times" => format!("{value} times over"),
        "finds" => format!("finds {value}"),
        "difficulty" => format!("DC {value}"),
        "terrain" => "no slower on difficult ground".to_owned(),
        "march" => format!("{value} hours more of marching"),
        "percent" => format!("{value}%"),
        "immune" => "immune".to_owned(),
        "anywhere" => format!("needs no workshop up to tier {value}"),
        "free" => "costs no Humanity".to_owned(),
        "upcast" => format!("works as with {value} slot levels"),
        "dc" | "dv" | "hp" if value.starts_with(['+', '-']) => {
            format!("{value} {}", name.as_str().to_uppercase())
        }
        "temp-hp" => format!("{value} temporary HP"),
        _ if value.starts_with(['+', '-']) => format!("{value} {name}"),
        "range" | "area" => format!("{name} {value} ft"),
        "targets" => format!("up to {value} targets"),
        "speed" => format!("{value}% faster"),
        "slot" => format!("a slot of level {value} or more"),
        _ => format!("{name} becomes {value}"),
    })
}

impl Words<'_> {
    pub fn effects(&self, effects: &[Effect]) -> String {
        effects.iter().map(|effect| self.effect(effect)).filter(|words| !words.is_empty()).join("; ")
    }

    /// Plain ones are listed with "and".
    pub(super) fn group(&self, effects: &[Effect]) -> String {
        let each = effects.iter().map(|it| self.effect(it)).filter(|words| !words.is_empty()).collect_vec();
        let has_a_test = effects.iter().any(|it| matches!(it, Effect::If(..)));
        if !has_a_test && each.iter().all(|words| is_plain(words)) { all_of(each) } else { each.join("; ") }
    }

    pub(super) fn effect(&self, effect: &Effect) -> String {
        let figure = self.0;
        match effect {
            Effect::Bonus(to, amount) => format!("{} {}", self.signed(amount), stat(*to)),
            Effect::Base(of, amount) => format!("base {} {}", stat(*of), figure(amount)),
            Effect::Advantage(on) => format!("advantage on {}", stat(*on)),
            Effect::Disadvantage(on) => format!("disadvantage on {}", stat(*on)),
            Effect::Trained(skill) => format!("trained in {}", stat(*skill)),
            Effect::Expert(skill) => format!("expert in {}", stat(*skill)),
            Effect::Floor(Stat::Scope(Scope::Dv), least) => format!("DV is never below {least}"),
            Effect::Floor(on, least) => format!("the d20 is at least {least} on {}", stat(*on)),
            Effect::Extra(amount, harm) => format!("{} {} on a hit", self.signed(amount), damage(*harm)),
            Effect::Reduce(amount, harm) => format!("{} off {}", figure(amount), damage(*harm)),
            Effect::Resist(harm) => format!("resists {}", damage(*harm)),
            Effect::Immune(harm) => format!("immune to {}", damage(*harm)),
            Effect::Vulnerable(harm) => format!("vulnerable to {}", damage(*harm)),
            Effect::Never(conditions) => format!("never {}", either(conditions)),
            Effect::Ignore(conditions) => format!("ignores being {}", either(conditions)),
            Effect::Shows(on, face) => format!("the d20 counts as {} on {}", figure(face), stat(*on)),
            Effect::Imbue(tag) => format!("attacks count as {tag}"),
            Effect::Until(moment) => format!("it ends {}", moment.in_words()),
            Effect::Can(knack) => knack.in_words().to_owned(),
            Effect::Tag(tag) => tag.to_string(),
            Effect::If(tests, inner) => match (self.when(tests), self.group(inner)) {
                (when, words) if inner.len() == 1 && is_plain(&words) => format!("{words} {when}"),
                (when, words) => governed(&when, &words),
            },
            Effect::Aura(feet, whom, inner) => {
                governed(&format!("for {} within {feet} ft", whom.in_words()), &self.group(inner))
            }
            Effect::Use(act) => self.act(None, act),
            Effect::On(moment, act) => self.act(Some(moment), act),
            Effect::Pool(Pool { name, size, per, die, empty }) => {
                let die = if *die > 0 { format!(" d{die}") } else { String::new() };
                format!(
                    "{name}: {}{}{die} {}",
                    if *empty { "up to " } else { "" },
                    figure(size),
                    per.in_words()
                )
            }
            Effect::Slots(Caster::Full, level) => format!("spell slots up to level {level}"),
            Effect::Slots(Caster::Half, level) => format!("a half caster's slots up to level {level}"),
            Effect::Figure(name, amount) => figure_of(name, &figure(amount)).unwrap_or_default(),
            Effect::Set(feature, name, amount) => format!("{feature}: {}", changed(name, &figure(amount))),
            Effect::Add(feature, name, amount) => {
                format!("{feature}: {}", changed(name, &self.signed(amount)))
            }
            Effect::Extend(feature, steps) => format!("{feature} also: {}", self.steps(steps)),
            Effect::Choose(count, options) => {
                let mut each =
                    options.iter().map(|(name, inner)| format!("{name} ({})", self.effects(inner)));
                format!("choose {count}: {}", each.join(", "))
            }
            Effect::Pick(count, Pickable::Skill) => format!("choose {}", counted(count, "skill", "skills")),
            Effect::Pick(count, Pickable::Spell(_, 0)) => {
                format!("choose {}", counted(count, "cantrip", "cantrips"))
            }
            Effect::Pick(count, Pickable::Spell(least, most)) => {
                format!("choose {} of level {least} to {most}", counted(count, "spell", "spells"))
            }
            Effect::Pick(count, Pickable::AnySpell) => {
                format!("choose {} of any tree's, to `take`", counted(count, "spell", "spells"))
            }
            Effect::Pick(count, Pickable::Beast(least)) => {
                let floor = if *least > 0 { format!(", or {least}") } else { String::new() };
                format!(
                    "choose {} of CR up to a third of their level{floor}",
                    counted(count, "beast", "beasts")
                )
            }
            Effect::Pick(count, Pickable::Weapon) => {
                format!("choose {}", counted(count, "weapon", "weapons"))
            }
            Effect::Pick(count, Pickable::DamageType) => {
                format!("choose {} of damage", counted(count, "type", "types"))
            }
            Effect::Remind(Moment::Always, text) => format!("reminder: {text}"),
            Effect::Remind(moment, text) => format!("reminder, {}: {text}", moment.in_words()),
            Effect::Note(text) => text.to_string(),
        }
    }

    fn act(&self, moment: Option<&Moment>, act: &Act) -> String {
        let actions = act.actions.unwrap_or(u8::from(moment.is_none() && !act.reaction && act.minutes == 0));
        let is_free = moment.is_none() && !act.reaction && act.minutes == 0;
        let frame = [
            act.name.as_ref().map(ToString::to_string),
            moment.map(Moment::in_words),
            match actions {
                0 => is_free.then(|| "no action".to_owned()),
                _ => Some(counted(actions, "action", "actions")),
            },
            act.reaction.then(|| "reaction".to_owned()),
            (act.minutes > 0).then(|| counted(act.minutes, "minute", "minutes")),
            act.uses.as_ref().map(|(uses, per)| format!("{} {}", self.0(uses), per.in_words())),
            act.spends.as_ref().map(|(pool, cost)| format!("{} of {pool}", self.0(cost))),
            act.slot.then(|| "a spell slot".to_owned()),
            act.consumed.then(|| "used up".to_owned()),
            act.asks.then(|| "if they wish".to_owned()),
            act.concentration.then(|| "concentration".to_owned()),
            act.targets.as_ref().map(|count| format!("up to {} targets", self.0(count))),
            act.whom.map(|whom| whom.in_words().to_owned()),
            (act.range > 0).then(|| format!("{} ft", act.range)),
            act.area.map(Area::in_words),
            (!act.only.is_empty()).then(|| match moment {
                Some(Moment::Attacked | Moment::Struck | Moment::Missed | Moment::Hurt | Moment::Damaged) => {
                    self.when(&act.only).replace("the target", "the attacker")
                }
                _ => self.when(&act.only),
            }),
            act.dc.as_ref().map(|dc| format!("DC {}", self.0(dc))),
        ];
        format!("{}: {}", frame.into_iter().flatten().join(", "), self.steps(&act.does))
    }
}
