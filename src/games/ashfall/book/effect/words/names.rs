//! The words for figures, knacks, times and moments.

use super::time;
use crate::engine::text::{capital, counted};
use crate::games::ashfall::attributes::Scope;
use crate::games::ashfall::book::effect::{
    ANY_DISTANCE, Area, Duty, Fact, Harm, Knack, Lasts, Moment, Per, Stat, Whom,
};

impl Stat {
    pub fn in_words(self) -> String {
        stat(self)
    }
}

pub(super) fn stat(stat: Stat) -> String {
    match stat {
        Stat::Scope(Scope::Save(_)) => return format!("{} saves", capital(stat)),
        Stat::Scope(Scope::Ability(_)) => return capital(stat),
        _ => {}
    }
    match stat.to_string().as_str() {
        "dv" => "DV".to_owned(),
        "dc" => "save DCs".to_owned(),
        "max-hp" => "max HP".to_owned(),
        "chosen" => "the chosen skills".to_owned(),
        "attacks-against" => "attacks against them".to_owned(),
        "their-saves" => "saves against them".to_owned(),
        "crit-range" => "critical range".to_owned(),
        "crit-damage" => "critical multiplier".to_owned(),
        "strikes" => "attacks for each action".to_owned(),
        "spared" => "allies left out of an area".to_owned(),
        "pierce" => "reduction ignored".to_owned(),
        "per-die" => "damage for each die".to_owned(),
        "range" => "per cent range".to_owned(),
        "damage-taken" => "per cent damage taken".to_owned(),
        "healing-taken" => "per cent healing received".to_owned(),
        "least-healing" => "HP at least from any healing".to_owned(),
        "blindsight" => "ft of blindsight".to_owned(),
        "see-invisible" => "ft of seeing the invisible".to_owned(),
        "see-obscured" => "ft of seeing through smoke and gloom".to_owned(),
        "light" => "ft of light".to_owned(),
        "range-feet" => "ft of range".to_owned(),
        "soft-fall" => "ft off a fall".to_owned(),
        word => word.replace('-', " "),
    }
}

pub(super) fn damage(harm: Harm) -> String {
    match harm {
        Harm::Same => "damage".to_owned(),
        Harm::Chosen => "damage of the chosen type".to_owned(),
        _ => format!("{harm} damage"),
    }
}

impl Whom {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Me => "self",
            Self::Allies => "allies",
            Self::Party => "self and allies",
            Self::Enemies => "enemies",
            Self::Others => "others",
            Self::Anyone => "anyone",
            Self::Summons => "their summons",
            Self::Thing => "a spot or a thing",
        }
    }
}

impl Knack {
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::Evasion => "a Reflex save for half takes none, and a failed one half",
            Self::Sidestep => "a Reflex save for half against an area takes none",
            Self::GuardsReach => "entering their reach provokes an attack",
            Self::FreeReload => "reloads for no action",
            Self::FreeDraw => "draws and stows a weapon for no action",
            Self::NoJams => "never jams",
            Self::IgnoreCover => "ignores cover",
            Self::IgnoreResistance => "ignores resistance",
            Self::IgnoreTerrain => "ignores difficult ground",
            Self::NoProvoking => "provokes no attacks",
            Self::NoSurprise => "is never surprised",
            Self::NoFlanking => "is never flanked",
            Self::Immovable => "cannot be pushed or pulled",
            Self::PointBlank => "no disadvantage for a foe within 5 ft",
            Self::HalfSpeed => "half speed",
            Self::NoSpeed => "cannot move",
            Self::NoReactions => "no reactions",
            Self::NoActions => "no actions",
            Self::NoAttacks => "cannot attack",
            Self::NoSpells => "cannot cast",
            Self::NoCriticals => "takes critical hits as plain ones",
            Self::NoHealing => "cannot be healed",
            Self::Flies => "flies",
            Self::Climbs => "climbs at full speed",
            Self::Swims => "swims at full speed",
            Self::PassesCreatures => "moves through others",
            Self::PassesWalls => "moves through walls",
            Self::OnDifficultGround => "on difficult ground",
            Self::NoTeleport => "cannot teleport",
            Self::KeepsAway => "cannot move nearer to the giver",
            Self::KeepsNear => "cannot move away from the giver",
            Self::Obscured => "obscured",
            Self::Sheltered => "total cover from all but the giver",
            Self::StaysHidden => "stays Hidden on attacking",
            Self::Dominated => "fights for the other side",
            Self::FreeAmmo => "spends no ammunition",
            Self::ThroughCover => "shoots through total cover, at disadvantage",
            Self::IgnoreArmor => "ignores worn armour",
            Self::NoModifier => "no attribute modifier on damage",
            Self::TwoWeapons => "the off hand adds its modifier",
            Self::NoAdvantage => "no advantage on attacks or saves",
            Self::NoDisadvantage => "attacks on them have no disadvantage",
            Self::NoConditions => "gains no conditions",
            Self::NoCountering => "cannot be countered or dispelled",
            Self::KeepsConcentration => "damage never breaks concentration",
            Self::SeesInDimLight => "sees in dim light as in bright",
        }
    }
}

impl Fact {
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::Hp => "HP",
            Self::Wounds => "state of health",
            Self::Conditions => "conditions",
            Self::Dv => "DV",
            Self::Saves => "saves",
            Self::BestAndWorstSave => "best and worst save",
            Self::Defences => "defences",
        }
    }
}

impl Duty {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Approach => "must come nearer",
            Self::Flee => "must flee",
            Self::Wander => "must wander",
            Self::AttackNearest => "must attack whoever is nearest",
            Self::AttackAnyone => "must attack someone at random",
            Self::AttackAlly => "must attack their nearest ally",
            Self::AttackEnemy => "attacks the nearest enemy",
            Self::AttackGiver => "strikes back",
        }
    }
}

impl Per {
    /// As in "2 a short rest".
    pub fn in_words(self) -> String {
        match self {
            Self::Recharge(6) => "until a recharge on 6".to_owned(),
            Self::Recharge(least) => format!("until a recharge on {least}-6"),
            Self::Never => "in all".to_owned(),
            Self::Short | Self::Long => format!("a {self:?} rest").to_lowercase(),
            _ => format!("a {self:?}").to_lowercase(),
        }
    }
}

impl Area {
    pub fn in_words(self) -> String {
        match self {
            Self::Around(5280) => "a mile around".to_owned(),
            Self::Around(ANY_DISTANCE) => "at any distance".to_owned(),
            Self::Around(feet) => format!("{feet} ft around"),
            Self::Burst(feet) => format!("{feet} ft burst"),
            Self::Cone(feet) => format!("{feet} ft cone"),
            Self::Line(feet) => format!("{feet} ft line"),
            Self::Swath(feet, width) => format!("{feet} ft line, {width} ft wide"),
            Self::Cube(feet) => format!("{feet} ft cube"),
        }
    }
}

impl Lasts {
    pub fn in_words(self) -> String {
        match self {
            Self::ThisTurn => "this turn".to_owned(),
            Self::MyTurn => "until the user's next turn".to_owned(),
            Self::MyTurnEnd => "until the user's next turn ends".to_owned(),
            Self::TheirTurn => "until their next turn".to_owned(),
            Self::TheirTurnEnd => "until their next turn ends".to_owned(),
            Self::Rounds(count) => format!("for {}", counted(count, "round", "rounds")),
            Self::Minutes(count) => format!("for {}", time(count.into())),
            Self::Hours(count) => format!("for {}", time(60 * u32::from(count))),
            Self::Rolled(count, sides) => format!("for {count}d{sides} rounds"),
            Self::LongRest => "until a long rest".to_owned(),
            Self::SaveEnds => "until they save".to_owned(),
            Self::Fight => "for the fight".to_owned(),
            Self::Rest => "until a rest".to_owned(),
            Self::Cleared => "until ended".to_owned(),
        }
    }
}

impl Moment {
    pub fn in_words(&self) -> String {
        let words = match self {
            Self::Rolls(roll) => return format!("on rolling {}", stat(*roll)),
            Self::Fails(roll) => return format!("on failing {}", stat(*roll)),
            Self::Passes(roll) => return format!("on passing {}", stat(*roll)),
            Self::Uses(name) => return format!("on using {name}"),
            Self::Gains(name) => return format!("on gaining {name}"),
            Self::Suffers(name) => return format!("on becoming {name}"),
            Self::Targeted => "when targeted",
            Self::Healed => "on being healed",
            Self::Reacts => "on reacting",
            Self::Recovers => "on shaking something off",
            Self::Tended => "when an action is spent to Tend them",
            Self::Arrives => "as a move ends",
            Self::Crosses => "on moving through someone",
            Self::Escapes => "on trying to escape",
            Self::Deals(Harm::All) => "on dealing damage",
            Self::Deals(harm) => return format!("on dealing {}", damage(*harm)),
            Self::Tops(pool) => return format!("when one of {pool} shows its highest face"),
            Self::Ended(name) => return format!("as {name} ends"),
            Self::Takes => "when damage gets through",
            Self::FightStarts => "as a fight starts",
            Self::LairTurn => "on initiative 20",
            Self::FightEnds => "as a fight ends",
            Self::TurnStarts => "as the turn starts",
            Self::TurnEnds => "as the turn ends",
            Self::Attacks => "on attacking",
            Self::Hits => "on a hit",
            Self::Misses => "on a miss",
            Self::Kills => "on dropping someone",
            Self::Attacked => "when about to be hit",
            Self::Struck => "when hit",
            Self::Missed => "when missed",
            Self::Hurt => "when about to take damage",
            Self::Damaged => "on taking damage",
            Self::Falls => "when about to drop",
            Self::Fallen => "on dropping",
            Self::Casts => "on casting",
            Self::Heals => "on healing someone",
            Self::Moves => "on moving",
            Self::Rests => "after a rest",
            Self::Ends => "as it ends",
            Self::Always => "always",
        };
        words.to_owned()
    }
}
