//! Standing effects in words, with the frames of uses and triggers.

use std::mem::discriminant;

use super::names::{damage, stat};
use super::{AMOUNT, Words, governed, is_plain, listed, time, within};
use crate::engine::Name;
use crate::engine::text::{capital, counted, either};
use crate::games::ashfall::attributes::Scope;
use crate::games::ashfall::book::effect::{
    ANY_DISTANCE, Act, Area, Caster, Effect, Formula, Moment, Per, Pickable, Pool, Stat,
};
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
        "augments" | "other_augments" => format!("this counts as {value} toward the augments' cap on DV"),
        "size" if value.starts_with('+') => format!("holds {} more", value.trim_start_matches('+')),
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
        let are_alike = |a: &Effect, b: &Effect| match (a, b) {
            (Effect::On(_, one), Effect::On(_, other)) => one == other,
            (Effect::Tag(_) | Effect::Resist(_) | Effect::Immune(_) | Effect::Advantage(_), _) => {
                discriminant(a) == discriminant(b)
            }
            _ => false,
        };
        let each = effects.chunk_by(are_alike).map(|alike| match alike {
            [first @ Effect::On(moment, _), _, ..] => {
                let moments = alike.iter().filter_map(|it| {
                    if let Effect::On(moment, _) = it { Some(moment.in_words()) } else { None }
                });
                self.effect(first).replacen(&moment.in_words(), &either(moments), 1)
            }
            _ => listed(alike.iter().map(|it| self.effect(it)).collect()),
        });
        each.filter(|words| !words.is_empty()).join("; ")
    }

    /// Plain ones are listed with "and".
    pub(super) fn group(&self, effects: &[Effect]) -> String {
        let each = effects.iter().map(|it| self.effect(it)).filter(|words| !words.is_empty()).collect_vec();
        let has_a_test = effects.iter().any(|it| matches!(it, Effect::If(..)));
        if !has_a_test && each.iter().all(|words| is_plain(words)) { listed(each) } else { each.join("; ") }
    }

    fn bonus(&self, to: Stat, amount: &Formula) -> String {
        let (signed, plain) = (self.signed(amount), self.0(amount));
        let reach = || {
            if plain == ANY_DISTANCE.to_string() {
                "at any distance".to_owned()
            } else {
                format!("within {plain} ft")
            }
        };
        match to {
            Stat::Blindsight => format!("blindsight {}", reach()),
            Stat::SeeInvisible => format!("sees the invisible {}", reach()),
            Stat::SeeObscured => format!("sees through smoke and gloom {}", reach()),
            Stat::Light => format!("sheds light for {plain} ft"),
            Stat::SoftFall => format!("a fall counts as {plain} ft shorter"),
            Stat::LeastHealing => format!("any healing gives at least {plain} HP"),
            Stat::Pierce => format!("ignores {plain} of damage reduction"),
            Stat::Spared => format!("an area spares up to {plain} of their allies"),
            Stat::Strikes if plain == "1" => "one more attack for each action".to_owned(),
            Stat::Speed | Stat::Reach | Stat::Darkvision => format!("{signed} ft of {}", stat(to)),
            Stat::Range | Stat::DamageTaken | Stat::HealingTaken => {
                format!("{signed}%{}", stat(to).trim_start_matches("per cent"))
            }
            Stat::Score(attribute) => format!("{signed} {}", capital(attribute)),
            Stat::Scope(Scope::Attacks | Scope::Saves | Scope::Checks | Scope::Save(_))
            | Stat::AttacksAgainst
            | Stat::TheirSaves
            | Stat::DeathSaves
            | Stat::Dc
            | Stat::Chosen => format!("{signed} to {}", stat(to)),
            _ => format!("{signed} {}", stat(to)),
        }
    }

    /// `twice a short rest`
    fn often(&self, uses: &Formula, per: Per) -> String {
        match (self.0(uses).as_str(), per) {
            ("1", Per::Recharge(6)) => "recharges on a 6".to_owned(),
            ("1", Per::Recharge(least)) => format!("recharges on {least}-6"),
            ("1", _) => format!("once {}", per.in_words()),
            ("2", _) => format!("twice {}", per.in_words()),
            (count, _) => format!("{count} times {}", per.in_words()),
        }
    }

    pub(super) fn effect(&self, effect: &Effect) -> String {
        let figure = self.0;
        match effect {
            Effect::Bonus(to, amount) => self.bonus(*to, amount),
            Effect::Base(Stat::Darkvision, feet) => format!("darkvision {} ft", figure(feet)),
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
            Effect::Tag(tag) if tag.is("weapon-reach") => "it reaches as far as the weapon".to_owned(),
            Effect::Tag(tag) => format!("counts as {}", tag.as_str().replace('-', " ")),
            Effect::If(tests, inner) => match (self.when(tests), self.group(inner)) {
                (when, words) if inner.len() == 1 && is_plain(&words) => format!("{words} {when}"),
                (when, words) => governed(&when, &words),
            },
            Effect::Aura(feet, whom, inner) => {
                governed(&format!("for {}{}", whom.in_words(), within(*feet)), &self.group(inner))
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
                let mut each = options.iter().map(|(name, inner)| {
                    let words = self.effects(inner);
                    format!("{name} ({})", words.strip_prefix(&format!("{name}, ")).unwrap_or(&words))
                });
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

    pub fn doing(&self, act: &Act) -> String {
        act.says.as_ref().map_or_else(|| self.steps(&act.does), ToString::to_string)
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
            (act.minutes > 0).then(|| time(act.minutes.into())),
            act.uses.as_ref().map(|(uses, per)| self.often(uses, *per)),
            act.spends.as_ref().map(|(pool, cost)| match self.0(cost) {
                one if one == "1" && pool.as_str().ends_with('s') => format!("spends 1 of their {pool}"),
                cost => format!("spends {cost} {pool}"),
            }),
            act.spell.map(
                |level| if level == 0 { "a cantrip".to_owned() } else { format!("a level {level} spell") },
            ),
            act.slot.then(|| "a spell slot".to_owned()),
            act.consumed.then(|| "used up".to_owned()),
            act.asks.then(|| "if they wish".to_owned()),
            act.concentration.then(|| "concentration".to_owned()),
            act.targets.as_ref().map(|count| format!("up to {} targets", self.0(count))),
            act.whom.map(|whom| whom.in_words().to_owned()),
            match act.range {
                0 => None,
                ANY_DISTANCE => Some("any range".to_owned()),
                5280 => Some("a mile".to_owned()),
                feet => Some(format!("{feet} ft")),
            },
            act.area.map(Area::in_words),
            (!act.only.is_empty() && act.says.is_none()).then(|| match moment {
                Some(Moment::Attacked | Moment::Struck | Moment::Missed | Moment::Hurt | Moment::Damaged) => {
                    self.when(&act.only).replace("the target", "the attacker").replace(AMOUNT, "the damage")
                }
                Some(Moment::Casts | Moment::Targeted) => self.when(&act.only).replace(AMOUNT, "its level"),
                Some(Moment::Passes(_)) => self.when(&act.only).replace(AMOUNT, "the margin"),
                Some(Moment::Arrives) => self.when(&act.only).replace(AMOUNT, "the straight distance"),
                _ => self.when(&act.only),
            }),
            act.dc.as_ref().map(|dc| format!("DC {}", self.0(dc))),
        ];
        let again = if act.repeats { ", and again each time" } else { "" };
        format!("{}: {}{again}", frame.into_iter().flatten().join(", "), self.doing(act))
    }
}
