//! The circumstances of a roll or a blow, and the tests that are asked of them.

use std::borrow::Cow;
use std::sync::LazyLock;

use smallvec::SmallVec;
use strum::VariantArray;

use super::figures::{Reading, shallowly};
use super::task::Task;
use crate::engine::fight::{Fighting, Status};
use crate::engine::text::fold;
use crate::engine::{Id, Name, Value, Who, the_face_matters};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::arms::{Aim, Arms, Delivery};
use crate::games::ashfall::book::effect::{Amount, Effect, EffectKind, Feature, Harm, Stat, Test, Topics};
use crate::games::ashfall::derived::{fleeting, note_fleeting};
use crate::games::ashfall::gear::Kind;
use crate::games::ashfall::harm::DamageType;
use crate::games::ashfall::sheet::{Person, Species};
use crate::games::ashfall::weapons::Property;
use crate::geometry::{Cell, Footprint};

static NOTHING: LazyLock<Hand> = LazyLock::new(Hand::default);

const ENERGY: [DamageType; 5] =
    [DamageType::Fire, DamageType::Cold, DamageType::Electric, DamageType::Acid, DamageType::Sonic];

static UNARMED: LazyLock<[Name; 3]> = LazyLock::new(|| ["unarmed", "natural", "bludgeoning"].map(Name::ours));

/// What kind of roll something is.
pub type Stats = SmallVec<[Stat; 4]>;

/// The weapon or the feature in use.
#[derive(Clone, PartialEq)]
pub struct Means {
    pub name: Name,
    /// Besides the tags that its properties are, and those of a fist.
    pub more_tags: Vec<Name>,
    /// A bit for each.
    properties: u32,
    is_unarmed: bool,
    pub delivery: Option<Delivery>,
    pub weapon: bool,
    pub spell: bool,
}

impl Means {
    fn called(name: Name) -> Self {
        let (more_tags, properties) = Default::default();
        Self { name, more_tags, properties, is_unarmed: false, delivery: None, weapon: false, spell: false }
    }

    pub fn tags(&self) -> impl Iterator<Item = &Name> {
        let unarmed = if self.is_unarmed { &UNARMED[..] } else { &[] };
        let properties = Property::VARIANTS.iter().filter(|it| self.properties >> **it as u32 & 1 == 1);
        self.more_tags.iter().chain(properties.map(|it| it.name())).chain(unarmed)
    }
}

/// Damage of one type that has yet to be rolled.
#[derive(Clone, PartialEq)]
pub struct Part {
    pub source: Name,
    pub amount: Amount,
    pub kind: Option<DamageType>,
    pub maximized: bool,
}

/// The roll, blow or spell in hand, and what triggers have done to it.
#[derive(Clone, Default, PartialEq)]
pub struct Hand {
    pub means: Option<Means>,
    pub kind: Option<DamageType>,
    pub stats: Stats,
    pub against: Vec<Name>,
    pub critical: bool,
    pub advantaged: bool,
    pub flanking: bool,
    pub natural: Option<i32>,
    /// Between the two parties, where it is known.
    pub feet: Option<i32>,
    pub amount: i32,
    /// The d20's total, for whoever is asked about it.
    pub total: Option<i32>,
    /// By how much the save in hand was missed. It is below 1 for an attack that would hit.
    pub short: i32,
    pub area: bool,
    /// Where the area in hand spreads from.
    pub origin: Option<Footprint>,
    /// Where the move in hand is to end.
    pub bound: Option<Cell>,
    pub attacker: Option<Id>,
    /// Whom the attack fell on in the end.
    pub struck: Option<Id>,

    pub adjusted: Vec<(Name, i32)>,
    pub reroll: bool,
    pub replaced: Option<i32>,
    pub succeeds: bool,
    pub negated: bool,
    pub maximized: bool,
    pub survives: bool,
    pub interceptor: Option<Who>,
    pub joined: Vec<Part>,
    /// Triggers whose other steps wait for the damage.
    pub later: Vec<Task>,
}

impl Hand {
    pub fn of_attack(one: &Person, arms: &Arms) -> Self {
        Self::kept_of_attack(one, arms).into_owned()
    }

    pub fn kept_of_attack<'p>(one: &'p Person, arms: &Arms) -> Cow<'p, Self> {
        one.kept_for(arms, |it| &it.hand, || Self::of_attack_anew(one, arms))
    }

    fn of_attack_anew(one: &Person, arms: &Arms) -> Self {
        let spell = matches!(arms.aim, Aim::Power { spell: true, .. });
        let mut means = one.means(&arms.name, Some(arms.delivery), spell);
        means.weapon = !matches!(arms.aim, Aim::Power { .. }) && !means.spell;
        means.is_unarmed = means.weapon
            && matches!(arms.aim, Aim::Weapon(_))
            && one.is_featured()
            && one.sheet.pack.get(&arms.name).is_none();
        let mut hand = Self { means: Some(means), kind: Some(arms.kind), ..Self::default() };
        let imbued = one.held_of(EffectKind::Imbue, Scene::using(&hand));
        for held in imbued {
            if let (Effect::Imbue(tag), Some(means)) = (held.effect, &mut hand.means) {
                means.more_tags.push(tag.clone());
            }
        }
        hand
    }

    /// What no weapon or feature is in use for, such as a fall.
    pub fn of_cause(name: &str, tags: &[&str]) -> Self {
        let means =
            Means { more_tags: tags.iter().map(Name::ours).collect(), ..Means::called(Name::ours(name)) };
        Self { means: Some(means), ..Self::default() }
    }

    /// None in particular.
    pub(super) fn of_a_spell(one: &Person) -> Self {
        Self { means: Some(one.means(&Name::ours("spell"), None, true)), ..Self::default() }
    }

    pub fn of_an_area() -> Self {
        Self { area: true, ..Self::default() }
    }

    pub fn is_with(&self, tag: &str) -> bool {
        self.means.iter().flat_map(Means::tags).any(|own| own.is(tag))
    }

    fn face(&self) -> Option<i32> {
        self.natural.inspect(|_| the_face_matters())
    }

    pub fn is_melee(&self) -> bool {
        self.means.as_ref().is_some_and(|means| means.delivery == Some(Delivery::Melee))
    }

    pub fn of_amount(amount: i32) -> Self {
        Self { amount, ..Self::default() }
    }

    /// The same circumstances, with nothing done to them.
    pub fn again(&self) -> Self {
        let (means, stats, against) = (self.means.clone(), self.stats.clone(), self.against.clone());
        let (adjusted, interceptor, joined, later) = Default::default();
        let mut hand = Self { means, stats, against, adjusted, interceptor, joined, later, ..*self };
        hand.forget_changes();
        hand
    }

    /// The same in place.
    pub fn begin_again(&mut self) {
        (self.adjusted, self.interceptor, self.joined, self.later) = Default::default();
        self.forget_changes();
    }

    fn forget_changes(&mut self) {
        (self.reroll, self.replaced, self.succeeds, self.negated, self.maximized, self.survives) =
            Default::default();
    }
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub game: Option<&'a Ashfall>,
    pub other: Option<&'a Person>,
    pub hand: &'a Hand,
    /// The means in hand is the bearer's own, and not used against them.
    pub mine: bool,
}

impl Default for Scene<'_> {
    fn default() -> Self {
        Self { game: None, other: None, hand: &NOTHING, mine: false }
    }
}

impl<'a> Scene<'a> {
    pub fn of(game: &'a Ashfall) -> Self {
        Self { game: Some(game), ..Self::default() }
    }

    pub fn using(hand: &'a Hand) -> Self {
        Self { hand, mine: true, ..Self::default() }
    }

    pub fn acting(game: &'a Ashfall, other: Option<&'a Person>, hand: &'a Hand) -> Self {
        Self { game: Some(game), other, hand, mine: true }
    }

    pub fn facing(game: &'a Ashfall, other: Option<&'a Person>, hand: &'a Hand) -> Self {
        Self { game: Some(game), other, hand, mine: false }
    }
}

impl Harm {
    /// Whether a defence or a test takes in this type.
    pub fn covers(self, kind: DamageType, feature: &Feature) -> bool {
        match self {
            Self::Of(own) => own == kind,
            Self::All | Self::Same => true,
            Self::Energy => ENERGY.contains(&kind),
            Self::Chosen => feature.picks().iter().any(|pick| pick.is(&kind.show())),
            Self::Direct => false,
        }
    }

    /// The type that is dealt. Direct damage has none.
    pub fn dealt(self, feature: &Feature, hand: &Hand) -> Option<DamageType> {
        let chosen = || feature.picks().iter().find_map(|pick| DamageType::read(pick.as_str()).ok());
        match self {
            Self::Of(kind) => Some(kind),
            Self::Chosen => Some(chosen().unwrap_or_default()),
            Self::Energy => Some(DamageType::Electric),
            Self::All | Self::Same => Some(hand.kind.unwrap_or_default()),
            Self::Direct => None,
        }
    }
}

impl Test {
    /// Any test or formula within it speaks for itself.
    fn ignores_the_game(&self) -> bool {
        use Test::*;
        matches!(
            self,
            Melee
                | Ranged
                | Weapon
                | Spell
                | With(_)
                | Has(_)
                | Is(_)
                | Knows(_)
                | Armored
                | HeavyArmor
                | Shield
                | Level(_)
                | Size(_)
                | Score(..)
                | Stacks(..)
                | Wields(_)
                | FreeHand
                | AtLeast(..)
                | Not(_)
                | Any(_)
        )
    }

    /// It cannot be judged before a target is named.
    pub fn needs_the_other(&self) -> bool {
        match self {
            Self::Target(_)
            | Self::Ally
            | Self::Held
            | Self::Gave
            | Self::Sees
            | Self::Leaving
            | Self::InRange
            | Self::Larger(_)
            | Self::Within(_)
            | Self::AllyNear(_)
            | Self::Flanking
            | Self::Advantaged => true,
            Self::Not(test) => test.needs_the_other(),
            Self::Any(tests) => tests.iter().any(Self::needs_the_other),
            _ => false,
        }
    }
}

impl Person {
    /// With the tags of the item or the feature of this name.
    pub(super) fn means(&self, name: &Name, delivery: Option<Delivery>, spell: bool) -> Means {
        let (item, topics) =
            (self.sheet.pack.get(name), Topics::kind(EffectKind::Tag) | Topics::kind(EffectKind::Use));
        let mut means = Means { delivery, spell, ..Means::called(name.clone()) };
        means.properties =
            item.iter().flat_map(|item| &item.properties).fold(0, |all, it| all | 1 << *it as u32);
        if !self.may_have(topics) {
            return means;
        }
        let feature = item.and_then(|item| item.feature.as_ref()).or_else(|| self.sheet.features.get(name));
        if let Some(feature) =
            feature.or_else(|| self.origins().find(|(own, ..)| *own == name).map(|(_, it, _)| it))
        {
            let tag = |effect: &Effect| if let Effect::Tag(tag) = effect { Some(tag.clone()) } else { None };
            means.more_tags.extend(feature.effects().iter().filter_map(tag));
            means.spell |= feature.spell_called(None).is_some();
        }
        means
    }

    pub(super) fn passes(&self, tests: &[Test], scene: Scene<'_>, reading: &Reading<'_>) -> bool {
        tests.is_empty() || shallowly(|| tests.iter().all(|test| self.meets(test, scene, reading)))
    }

    pub(super) fn meets(&self, test: &Test, scene: Scene<'_>, reading: &Reading<'_>) -> bool {
        let (hand, sheet, both) = (scene.hand, &self.sheet, scene.game.zip(scene.other));
        let by = |is: &dyn Fn(&Means) -> bool| hand.means.as_ref().is_some_and(is);
        if scene.game.is_some() && !test.ignores_the_game() {
            note_fleeting();
        }
        let hp = || fleeting(sheet.hp.get());
        let fight = || scene.game.and_then(|game| game.fight()).filter(|fight| fight.includes(self.id));
        match test {
            Test::Melee => by(&|means| means.delivery == Some(Delivery::Melee)),
            Test::Ranged => by(&|means| means.delivery == Some(Delivery::Ranged)),
            Test::Weapon => by(&|means| means.weapon),
            Test::Spell => by(&|means| means.spell),
            Test::With(name) => {
                let names =
                    if name.is("chosen") { reading.feature.picks() } else { std::slice::from_ref(name) };
                let is_named = |own: &Name| names.iter().any(|name| name.is(own.as_str()));
                by(&|means| is_named(&means.name) || means.tags().any(is_named))
            }
            Test::Type(harm) => hand.kind.is_some_and(|kind| harm.covers(kind, reading.feature)),
            // So that `poison` takes in Poisoned.
            Test::Against(name) => {
                hand.against.iter().any(|it| fold(it.as_str()).starts_with(&fold(name.as_str())))
            }
            Test::For(name) => hand.against.iter().any(|it| it.is(name.as_str())),
            Test::Critical => hand.critical,
            Test::Advantaged => hand.advantaged,
            Test::Flanking => hand.flanking,
            Test::Natural(most) => hand.face().is_some_and(|natural| natural <= i32::from(*most)),
            Test::Within(feet) => match hand.feet {
                Some(known) => known <= i32::from(*feet),
                None => both.is_some_and(|(game, other)| {
                    by(&|means| means.delivery == Some(Delivery::Melee))
                        || game.is_within(self, other, (*feet).into())
                }),
            },
            Test::AllyNear(feet) => {
                both.is_some_and(|(game, other)| game.has_ally_near(self, other, (*feet).into()))
            }
            Test::Ally => scene.other.is_some_and(|other| other.is_a_foe() == self.is_a_foe()),
            Test::InFight => fight().is_some(),
            Test::FirstRound => fight().is_some_and(|fight| fight.round() == 1),
            Test::Bloodied => hp() * 2 <= self.max_hp(),
            Test::HpAtMost(most) => hp() <= reading.number(most),
            Test::Has(name) => {
                let is_it = |own: &Name| own.is(name.as_str());
                self.has(name.as_str())
                    || name.is("aim") && fleeting(sheet.aiming)
                    || sheet
                        .live
                        .lasting
                        .iter()
                        .any(|it| is_it(&it.name) || it.label.as_ref().is_some_and(is_it))
            }
            Test::Is(tag) => self.is(tag),
            Test::Knows(name) => sheet.features.contains_key(name),
            Test::Senses(Stat::Darkvision) => {
                sheet.darkvision.is_some() || self.base(Stat::Darkvision, scene).is_some()
            }
            Test::Senses(sense) => self.sense(*sense, Scene::default()) > 0,
            Test::Fresh => {
                hand.kind.is_some_and(|kind| sheet.live.inured(kind) < reading.figure("times").flat.max(1))
            }
            Test::Armored => sheet.armor().is_some(),
            Test::HeavyArmor => sheet.armor() == Some(Kind::Heavy),
            Test::Shield => sheet.shield().is_some(),
            Test::Acted => fight().is_some_and(|fight| fight.has_had_a_turn(self.id)),
            Test::Moved(feet) => sheet.live.moved() >= i32::from(*feet),
            Test::Level(level) => sheet.level.get() >= i32::from(*level),
            Test::Larger(sizes) => scene
                .other
                .is_some_and(|other| sheet.size as i32 - other.sheet.size as i32 >= i32::from(*sizes)),

            Test::AtLeast(more, less) => reading.number(more) >= reading.number(less),
            Test::Target(test) => scene.other.is_some_and(|other| {
                other.meets(test, Scene { other: Some(self), mine: !scene.mine, ..scene }, reading)
            }),
            Test::FailedBy(margin) => {
                the_face_matters();
                hand.short >= i32::from(*margin)
            }
            Test::Area => hand.area,
            Test::Trained => self.is_trained_for(scene),
            Test::Size(size) => sheet.size as i32 <= *size as i32,
            Test::Score(of, least) => {
                of.attribute().is_some_and(|it| sheet.geared_score(it) >= i32::from(*least))
            }
            Test::Stacks(name, least) => self.stacks(name) >= usize::from(*least),
            Test::Holding => {
                scene.game.is_some_and(|game| game.roster.iter().any(|it| it.is_held_by(self.id)))
            }
            Test::Wields(name) => self.wields(name),
            Test::FreeHand => self.has_a_free_hand(),
            Test::InShadow => self.is_in_shadow(scene.game),
            Test::InCover => scene.game.is_some_and(|game| game.is_in_cover(self)),
            Test::CoverNear(feet) => {
                scene.game.is_some_and(|game| game.way_to_cover(self, hand, *feet).is_some())
            }
            Test::OnMap => scene.game.is_some_and(|game| game.places(self, self).is_some()),
            Test::InRange => self.has_in_range(scene),
            Test::Dead => sheet.status == Status::Dead,
            Test::DeadFor(minutes) => self.has_been_dead_for(*minutes, scene.game),
            Test::Count(least, feet, whom, tests) => {
                self.count_near(*feet, *whom, tests, scene, reading) >= usize::from(*least)
            }
            Test::Held => scene.other.is_some_and(|other| other.is_held_by(self.id)),
            Test::Irradiated(level) => self.sheet.strain.radiation.get() >= i32::from(*level),
            Test::Gave => scene.other.is_some_and(|other| self.giver_of(reading.name) == Some(other.id)),
            Test::Sees => self.sees_the_other(scene),
            Test::Leaving => self.is_left_behind(scene),
            Test::Not(test) => !self.meets(test, scene, reading),
            Test::Any(tests) => tests.iter().any(|test| self.meets(test, scene, reading)),
        }
    }

    /// A creature is what its tags say. Anyone else is a humanoid of their species too.
    pub fn is(&self, tag: &Name) -> bool {
        let is_it = |effect: &Effect| matches!(effect, Effect::Tag(own) if own.is(tag.as_str()));
        let sheet = &self.sheet;
        let is_built =
            sheet.species != Species::Human || sheet.background.is_some() || !sheet.purchases.is_empty();
        let is_a_creature = sheet.profile.is_some() || self.npc && !sheet.features.is_empty() && !is_built;
        !is_a_creature && (tag.is(&self.sheet.species.show()) || tag.is("humanoid"))
            || !self.held(Topics::kind(EffectKind::Tag), Scene::default(), &is_it).is_empty()
    }
}
