//! What happens when something is used or set off.

use serde::{Deserialize, Serialize};

use super::{Effect, Formula, Harm, Stat, Test, Whom, is_default};
use crate::engine::{Name, Prose};

/// Each falls on the target, in order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    Attack(Box<Attack>),
    /// An attack with the weapon in hand.
    Strike(Box<Strike>),
    Fortitude(Box<Saving>),
    Reflex(Box<Saving>),
    Will(Box<Saving>),
    Check(Box<Check>),
    Contest(Box<Contest>),
    /// The steps happen if the dice show at least this.
    Chance(Formula, u8, Vec<Step>),

    Damage(Formula, Harm),
    Heal(Formula),
    TempHp(Formula),
    /// Lowers max HP until a long rest. With none left, they die.
    Drain(Formula),
    Inflict(Name, Lasts),
    Hold(Box<Hold>),
    /// Ends at most so many of these conditions, or of any if none is listed.
    Cure(u8, Vec<Name>),
    /// Levels of Exhaustion. A negative number removes them.
    Exhaust(i8),
    /// Levels of Irradiated. A negative number removes them.
    Irradiate(i8),
    Stabilize,
    /// The dead return with these HP.
    Revive(Formula),
    Kill,
    /// Puts their weapon away.
    Disarm,
    /// The target spends their reaction, or the steps after this pass them by.
    React,

    Give(Lasts, Vec<Effect>),
    /// As `Give`, but it ends with the first roll or blow that it bears on.
    Next(Lasts, Vec<Effect>),
    /// They resist the type of the damage in hand.
    Inure(Lasts),
    /// They can use the chosen spell once, with no slot.
    Mimic(Lasts),
    /// As a use's first step: an active choice of this feature gives way to a dormant one.
    Switch(Name),
    /// What `Switch` becomes for one pair: the feature, the active choice and the dormant one.
    #[serde(skip)]
    Exchange(Name, Name, Name),
    /// Ends what a feature of this name left on the target.
    End(Name),
    /// The area stays, and the steps fall on whoever starts a turn in it or enters it.
    Zone(Lasts, Vec<Step>),
    Summon(Box<Summon>),
    /// A creature of the bestiary joins the user's side.
    Call(Name, Lasts),
    /// The target, who is dead, rises as this creature on the user's side.
    Raise(Name),
    /// The target becomes two, each with half of its HP.
    Split,

    /// The area stays, with effects for those inside.
    Place(Box<Place>),
    /// As `Give`, but it adds to what was given before.
    Stack(Lasts, Vec<Effect>),

    /// Ends a spell of up to this level, or a higher one on a check.
    Dispel(Formula),
    /// The save that ends one of these conditions, or any, is made again with advantage.
    SaveAgain(Vec<Name>),
    LoseSlot(Slot),
    LoseTempHp(Formula),
    Hide,
    /// Sets off the moment `Tended`.
    Tend,

    Push(Formula),
    Pull(Formula),
    /// Moves them at most so many feet, to the cell that the user names.
    Carry(u16),
    /// So many feet in a random direction.
    Scatter(Formula),
    Fall(Formula),
    /// They change places with the user.
    Swap,

    /// The user moves at most so many feet, to beside the target.
    Close(u16),
    /// The same by a teleport.
    Blink(u16),
    /// The user goes through the target's space, and pushes them aside.
    Overrun,
    /// They move at most so many feet, to the best cover from the area in hand.
    TakeCover(u16),
    Compel(Duty),
    /// So many feet of movement that cost no action.
    Move(Formula),
    Teleport(u16),
    /// More actions, on this turn or the target's next.
    Actions(i8),
    /// Adds to a pool, to a feature's uses, or to `"slots"` or `"burnout"`.
    Gain(Name, Formula),
    /// The steps of another of the user's features, at no cost.
    Perform(Name),

    /// Adds to the d20 roll in hand.
    Adjust(Formula),
    Reroll,
    /// The d20 in hand counts as this.
    Replace(Formula),
    Succeed,
    Critical,
    Maximize,
    Lessen(Formula),
    Halve,
    /// The attack misses, the damage is none, or the spell fails.
    Negate,
    /// The user takes the damage in the target's place.
    Intercept,
    /// It falls on its maker.
    Reflect,
    /// It falls on someone within so many feet of the user, at random.
    Redirect(u16, Whom),
    /// They drop to 1 HP, and not to 0.
    Survive,

    Me(Vec<Step>),
    /// On the other party to a trigger's moment.
    Other(Vec<Step>),
    /// On those within so many feet of the target.
    Near(u16, Whom, Vec<Step>),
    /// The target does these, to the enemy that the user names.
    Order(Vec<Step>),
    /// As `Near`, on at most so many.
    Nearest(u8, u16, Whom, Vec<Step>),
    /// On whoever gave the user this feature.
    Giver(Vec<Step>),
    /// The target does these, to themselves.
    They(Vec<Step>),
    /// Sets `amount`.
    Roll(Formula),
    /// One of these, at random.
    OneOf(Vec<Step>),
    All(Vec<Step>),
    Times(Formula, Vec<Step>),
    If(Vec<Test>, Vec<Step>),
    /// The use is refused unless these hold by now.
    Must(Vec<Test>),
    /// The user learns these of the target.
    Reveal(Vec<Fact>),
    Remind(Prose),
    Note(Prose),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lasts {
    ThisTurn,
    /// To the start of the user's next turn.
    MyTurn,
    MyTurnEnd,
    /// To the start of the target's next turn.
    TheirTurn,
    TheirTurnEnd,
    Rounds(u16),
    /// For as many rounds as so many dice of so many sides show. One act rolls them once.
    Rolled(u8, u8),
    Minutes(u16),
    Hours(u16),
    /// The save is made again as each of the target's turns ends, for at most a minute.
    SaveEnds,
    Fight,
    /// To the next rest.
    Rest,
    LongRest,
    /// Until it is cured or ended.
    Cleared,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    #[serde(default, skip_serializing_if = "is_default")]
    pub melee: bool,
    /// A stat block's whole bonus. Left out, proficiency and the casting modifier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bonus: Option<Formula>,
    /// In feet. Beyond it, a shot has disadvantage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub normal: Option<u16>,
    pub hit: Vec<Step>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub miss: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strike {
    /// Effects for this attack alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub with: Vec<Effect>,
    /// With a second weapon.
    #[serde(default, skip_serializing_if = "is_default")]
    pub off_hand: bool,
    /// One d20 serves for every target, and only the first that is hit takes the modifier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sweep: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hit: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saving {
    /// Left out, the act's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dc: Option<Formula>,
    /// A success takes half of the damage in `fail`, and nothing else of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub half: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fail: Vec<Step>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pass: Vec<Step>,
}

/// Conditions that last until the target escapes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hold {
    pub dc: u8,
    pub conditions: Vec<Name>,
    /// What the target has while they are held.
    #[serde(default, skip_serializing_if = "is_default")]
    pub with: Vec<Effect>,
    /// As each of the target's turns starts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub each: Vec<Step>,
}

/// A check of the user's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub with: Stat,
    /// The best of these may stand in for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub or: Vec<Stat>,
    pub dc: Formula,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pass: Vec<Step>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fail: Vec<Step>,
}

/// The user's check against the best of the target's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contest {
    pub with: Stat,
    /// The best of these may stand in for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub or: Vec<Stat>,
    pub against: Vec<Stat>,
    /// In both, `amount` is the margin.
    pub win: Vec<Step>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lose: Vec<Step>,
}

/// A character who joins the user's side. Its formulas are worked out from the user's sheet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Summon {
    pub name: Name,
    pub hp: Formula,
    pub dv: Formula,
    /// Its attack bonus, and its damage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attack: Option<(Formula, Formula)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ranged: bool,
    pub lasts: Lasts,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
}

/// Each list of steps falls on someone at most once a turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub lasts: Lasts,
    #[serde(default, skip_serializing_if = "is_default")]
    pub inside: Vec<Effect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub starts: Vec<Step>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub enters: Vec<Step>,
    /// On a move into it or within it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moves: Vec<Step>,
    /// It is gone once its steps have fallen on someone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub once: bool,
}

/// What someone is made to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Duty {
    Approach,
    Flee,
    Wander,
    AttackNearest,
    AttackAnyone,
    AttackAlly,
    AttackEnemy,
    AttackGiver,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Slot {
    Lowest,
    Highest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fact {
    Hp,
    /// How hurt they are, with no figure.
    Wounds,
    Conditions,
    Dv,
    Saves,
    BestAndWorstSave,
    Defences,
}
