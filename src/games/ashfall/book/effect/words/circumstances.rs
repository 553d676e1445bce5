//! Tests in words.

use itertools::{Itertools, chain};

use super::names::{damage, stat};
use super::{Words, listed, time, within};
use crate::engine::text::{all_of, counted, either};
use crate::engine::{Name, Value};
use crate::games::ashfall::book::effect::Test;
use crate::games::ashfall::conditions;
use crate::games::ashfall::weapons::Property;

const TARGET: &str = "the target";

/// What a test says, before it has a subject or is denied.
enum Claim {
    /// Of the roll in hand, and it can follow a noun: "for tracking".
    Roll(String),
    /// What the roll or the blow in hand is.
    It(String),
    /// Of the bearer, unless it stands inside `Target`.
    Is(String),
    Has(String),
    CountsAs(String),
    /// Of the other party, always.
    Other(String),
    /// As it holds, and as it does not.
    Whole(String, String),
}

fn spaced(name: &Name) -> String {
    name.as_str().replace('-', " ")
}

/// A condition or a mark is something that they are, and a feature's gift something that they have.
fn borne(name: &Name) -> Claim {
    let first = name.as_str().split(' ').next().unwrap_or("");
    let is_a_state = ["ed", "ing", "ful", "lit"].iter().any(|end| first.ends_with(end))
        || [
            "In", "On", "By", "At", "Near", "Far", "Under", "Honest", "Ironclad", "Open", "Out", "Indoors",
            "Outdoors", "Wet", "Hungry", "Hidden",
        ]
        .contains(&first)
        || conditions::listed().any(|(own, ..)| own.is(name.as_str()));
    match name.as_str() {
        "opportunity" => Claim::Is("making an attack of opportunity".to_owned()),
        "readied" => Claim::Is("taking a readied action".to_owned()),
        "aim" => Claim::Is("aiming".to_owned()),
        "Object" | "Structure" | "Rider" | "Carrier" | "Quarry" => Claim::Is(format!("marked {name}")),
        _ if is_a_state => Claim::Is(name.to_string()),
        _ => Claim::Has(name.to_string()),
    }
}

/// A tag is an adjective, and needs a noun.
fn means(name: &Name) -> String {
    let is_a_tag = ["magical", "psionic", "natural", "ranged", "off-hand"].contains(&name.as_str())
        || Property::read(name.as_str()).is_ok_and(|it| name.is(&it.show()));
    match name.as_str() {
        "unarmed" => "bare hands".to_owned(),
        "injects" => "an injector".to_owned(),
        _ if is_a_tag => format!("something {name}"),
        _ => name.to_string(),
    }
}

impl Claim {
    fn said(self, of_target: bool, holds: bool) -> String {
        let is = if holds { "is" } else { "is not" };
        match (self, of_target, holds) {
            (Self::Roll(what) | Self::It(what), ..) => format!("it {is} {what}"),
            (Self::Is(what), true, _) | (Self::Other(what), ..) => format!("{TARGET} {is} {what}"),
            (Self::Is(what), false, true) => format!("they are {what}"),
            (Self::Is(what), false, false) => format!("they are not {what}"),
            (Self::Has(what), true, true) => format!("{TARGET} has {what}"),
            (Self::Has(what), true, false) => format!("{TARGET} does not have {what}"),
            (Self::Has(what), false, true) => format!("they have {what}"),
            (Self::Has(what), false, false) => format!("they do not have {what}"),
            (Self::CountsAs(what), true, true) => format!("{TARGET} counts as {what}"),
            (Self::CountsAs(what), true, false) => format!("{TARGET} does not count as {what}"),
            (Self::CountsAs(what), false, true) => format!("they count as {what}"),
            (Self::CountsAs(what), false, false) => format!("they do not count as {what}"),
            (Self::Whole(yes, _), _, true) => yes,
            (Self::Whole(_, no), _, false) => no,
        }
    }
}

impl Words<'_> {
    /// It can follow "if".
    pub fn tests(&self, tests: &[Test]) -> String {
        listed(tests.iter().map(|test| self.clause(test, false, true)).collect())
    }

    /// It can follow an effect: "in melee if they are Prone".
    pub(super) fn when(&self, tests: &[Test]) -> String {
        let (phrases, clauses): (Vec<_>, Vec<_>) = (tests.iter())
            .map(|test| match self.claim(test) {
                Claim::Roll(phrase) => Ok(phrase),
                claim => Err(claim.said(false, true)),
            })
            .partition_result();
        chain(phrases, (!clauses.is_empty()).then(|| format!("if {}", listed(clauses)))).join(" ")
    }

    fn clause(&self, test: &Test, of_target: bool, holds: bool) -> String {
        match test {
            Test::Target(test) => self.clause(test, true, holds),
            Test::Level(level) if !holds => Claim::Is(format!("below level {level}")).said(of_target, true),
            Test::HpAtMost(hp) if !holds => {
                Claim::Is(format!("above {} HP", self.0(hp))).said(of_target, true)
            }
            Test::Count(1, ..) if !holds => {
                self.claim(test).said(of_target, true).replacen("1 or more", "no", 1)
            }
            Test::Not(test) => self.clause(test, of_target, !holds),
            Test::Any(tests) if self.merged(tests).is_none() => {
                let each = tests.iter().map(|test| self.clause(test, of_target, holds));
                if holds { format!("either {}", either(each)) } else { all_of(each) }
            }
            _ => self.claim(test).said(of_target, holds),
        }
    }

    /// Alternatives of one kind share their subject.
    fn merged(&self, tests: &[Test]) -> Option<Claim> {
        let (mut rolls, mut kinds, mut states) = (Vec::new(), Vec::new(), Vec::new());
        let tags = tests.iter().map(|test| if let Test::Is(tag) = test { Some(spaced(tag)) } else { None });
        if let Some(tags) = tags.collect::<Option<Vec<_>>>() {
            return Some(Claim::CountsAs(either(tags)));
        }
        for test in tests {
            match self.claim(test) {
                Claim::Roll(what) => rolls.push(what),
                Claim::It(what) => kinds.push(what),
                Claim::Is(what) => states.push(what),
                _ => return None,
            }
        }
        match (rolls.is_empty(), kinds.is_empty(), states.is_empty()) {
            (_, true, true) => Some(Claim::Roll(either(rolls))),
            (_, _, true) => Some(Claim::It(either(chain(rolls, kinds)))),
            (true, true, _) => Some(Claim::Is(either(states))),
            _ => None,
        }
    }

    fn claim(&self, test: &Test) -> Claim {
        use Claim::{Has, Is, It, Other, Roll, Whole};
        let both = |yes: &str, no: &str| Whole(yes.to_owned(), no.to_owned());
        let compound = || Whole(self.clause(test, false, true), self.clause(test, false, false));
        match test {
            Test::Melee => Roll("in melee".to_owned()),
            Test::Ranged => Roll("at range".to_owned()),
            Test::Weapon => Roll("with a weapon".to_owned()),
            Test::With(name) if name.is("chosen") => Roll("with the chosen one".to_owned()),
            Test::With(name) if name.is("fall") => Roll("from a fall".to_owned()),
            Test::With(name) => Roll(format!("with {}", means(name))),
            Test::Against(name) if name.is("moved") => Roll("against being moved".to_owned()),
            Test::Against(name) => Roll(format!("against {name}")),
            Test::For(name) => Roll(format!("for {}", spaced(name))),
            Test::Spell => It("a spell".to_owned()),
            Test::Type(harm) => It(damage(*harm)),
            Test::Critical => It("critical".to_owned()),
            Test::Natural(most) => It(format!("a natural {most} or less")),
            Test::Area => It("an area".to_owned()),
            Test::FailedBy(margin) => It(format!("failed by {margin} or more")),
            Test::FirstRound => It("round one".to_owned()),
            Test::Advantaged => Has("advantage".to_owned()),
            Test::Knows(name) => Has(name.to_string()),
            Test::Senses(sense) => {
                Has(stat(*sense).trim_start_matches("ft of ").replace("seeing", "a way of seeing"))
            }
            Test::Shield => Has("a shield".to_owned()),
            Test::FreeHand => Has("a free hand".to_owned()),
            Test::Moved(..=5) => both("they have moved this turn", "they have not moved this turn"),
            Test::Moved(feet) => Whole(
                format!("they have moved {feet} ft or more this turn"),
                format!("they have moved under {feet} ft this turn"),
            ),
            Test::Score(of, least) => Has(format!("{} {least} or more", stat(*of))),
            Test::Stacks(name, count) => Has(format!("{count} or more of {name}")),
            Test::CoverNear(feet) => Has(format!("cover within {feet} ft")),
            Test::Count(least, feet, whom, tests) => {
                let which = self.tests(tests).replace("they ", "");
                let which = if tests.is_empty() { which } else { format!(" who {which}") };
                let which = which.replace("who the target is moving away", "and is leaving one");
                Has(format!("{least} or more {}{}{which}", whom.in_words(), within(*feet)))
            }
            Test::Flanking => Is("flanking".to_owned()),
            Test::InFight => Is("in a fight".to_owned()),
            Test::Bloodied => Is("at half HP or less".to_owned()),
            Test::HpAtMost(hp) => Is(format!("at {} HP or less", self.0(hp))),
            Test::Has(name) => borne(name),
            Test::Is(tag) => Claim::CountsAs(spaced(tag)),
            Test::Armored => Is("in armour".to_owned()),
            Test::HeavyArmor => Is("in heavy armour".to_owned()),
            Test::Acted => Is("past their first turn".to_owned()),
            Test::Level(level) => Is(format!("level {level} or more")),
            Test::Larger(sizes) => Is(format!("at least {} larger", counted(sizes, "size", "sizes"))),

            Test::Size(size) => Is(format!("{size} or smaller")),
            Test::Wields(name) => Is(format!("wielding {}", means(name))),
            Test::DeadFor(minutes) => Is(format!("dead for at most {}", time(*minutes))),
            Test::Trained => Is("trained in the skill".to_owned()),
            Test::Holding => Is("holding someone".to_owned()),
            Test::InShadow => Is("in shadow".to_owned()),
            Test::InCover => Is("in cover".to_owned()),
            Test::OnMap => Is("on a map".to_owned()),
            Test::Dead => Is("dead".to_owned()),
            Test::Irradiated(level) => Is(format!("Irradiated {level} or worse")),
            Test::Ally => Other("an ally".to_owned()),
            Test::InRange => Other("within normal range".to_owned()),
            Test::Held => Other("held by them".to_owned()),
            Test::Gave => Other("the giver".to_owned()),
            Test::Sees => Other("in their sight".to_owned()),
            Test::Leaving => Other("moving away".to_owned()),
            Test::Within(feet) => {
                Whole(format!("{TARGET} is within {feet} ft"), format!("{TARGET} is beyond {feet} ft"))
            }
            Test::AllyNear(feet) => Whole(
                format!("an ally is within {feet} ft of {TARGET}"),
                format!("no ally is within {feet} ft of {TARGET}"),
            ),
            Test::Fresh => both("the type is new in this fight", "the type is not new in this fight"),
            Test::AtLeast(most, figure) if most.constant().is_some() => {
                let (most, figure) = (self.0(most), self.0(figure));
                Whole(format!("{figure} is at most {most}"), format!("{figure} is over {most}"))
            }
            Test::AtLeast(more, less) => {
                let (more, less) = (self.0(more), self.0(less));
                Whole(format!("{more} is at least {less}"), format!("{more} is under {less}"))
            }
            Test::Any(tests) => self.merged(tests).unwrap_or_else(compound),
            Test::Target(_) | Test::Not(_) => compound(),
        }
    }
}
