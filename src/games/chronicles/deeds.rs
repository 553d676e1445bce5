//! Paying for actions: at once, across turns, in advance, or as a reaction.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Chronicles;
use super::chores::Chore;
use super::items::Strike;
use super::movement::Metres;
use super::sheet::{Adventurer, Ap};
use super::teams::Team;
use crate::engine::command::quoted;
use crate::engine::fight::Status;
use crate::engine::record::Whole;
use crate::engine::text::{all_of, capital, either, find};
use crate::engine::{
    Args, Bounded, Carrying, Character, Done, Id, Name, Play, Sum, Who, recorded, refuse, rule, tell,
};

pub type Cost = Bounded<1, 999>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Act {
    /// With no weapon, bare hands.
    Strike {
        weapon: Option<Name>,
        strike: Strike,
    },
    Spell(Name),
    Chore(Chore),
}

/// An action with its particulars, which may wait in the state until it is paid for or released.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deed {
    pub act: Act,
    pub targets: Vec<Id>,
    /// What is used: for a spell, the spice.
    pub item: Option<Name>,
}

impl Whole for Deed {}

/// How things stand at the moment when a deed is done.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub distance: Option<Metres>,
    pub advantage: bool,
    pub disadvantage: bool,
    pub prepared: bool,
    /// The target blocks the blow, or counters the push.
    pub resisted: bool,
}

recorded! {
    /// An action that is being paid across turns.
    pub struct Task {
        pub deed: Deed,
        pub cost: Cost,
        pub owed: Cost,
    }
}

impl Act {
    /// As it is typed.
    pub fn name(&self) -> String {
        match self {
            Self::Strike { weapon: Some(weapon), strike } => format!("{weapon}-{}", strike.name),
            Self::Strike { strike, .. } => strike.name.to_string(),
            Self::Spell(name) => name.to_string(),
            Self::Chore(chore) => chore.to_string(),
        }
    }
}

impl Deed {
    pub fn title(&self) -> String {
        let name = self.act.name().replace('-', " ");
        match (&self.act, &self.item) {
            (Act::Chore(_), Some(item)) => format!("{name} {item}"),
            _ => name,
        }
    }
}

impl Adventurer {
    pub fn is_busy(&self) -> bool {
        self.turn.task.is_some() || self.turn.prepared.is_some()
    }
}

impl Moment {
    pub fn read(args: &Args) -> Done<Self> {
        Ok(Self {
            distance: args.get("distance")?,
            advantage: args.has("advantage"),
            disadvantage: args.has("disadvantage"),
            prepared: false,
            resisted: args.has("block") || args.has("countered"),
        })
    }
}

impl Chronicles {
    /// The deed with whatever target and item the line names.
    fn amended(&self, who: &Who, mut deed: Deed, args: &Args) -> Done<Deed> {
        let named = [args.everyone("target", &self.roster)?, args.everyone("also", &self.roster)?].concat();
        if !named.is_empty() {
            deed.targets = named.iter().map(|target| target.id).unique().collect();
        }
        if let Some(typed) = args.text("item").or(args.text("spice")) {
            let source = deed.targets.first().filter(|_| deed.act == Act::Chore(Chore::PickUp));
            deed.item = Some(self.item(self.roster.sheet(*source.unwrap_or(&who.id))?, typed)?.0);
        }
        Ok(deed)
    }

    pub(super) fn deed(&self, who: &Who, act: Act, args: &Args) -> Done<Deed> {
        self.amended(who, Deed { act, targets: Vec::new(), item: None }, args)
    }

    pub(super) fn target(&self, deed: &Deed) -> Done<Option<Who>> {
        deed.targets.first().map(|id| self.roster.who(*id)).transpose()
    }

    pub(super) fn price(&self, who: &Who, deed: &Deed) -> Done<Sum> {
        let sheet = self.sheet(who)?;
        Ok(match &deed.act {
            Act::Strike { weapon, strike } => sheet.strike_price(weapon.as_ref(), strike),
            Act::Spell(name) => self.known_spell(who, name)?.price(),
            Act::Chore(chore) => sheet.chore_price(*chore, deed.item.as_ref()),
        })
    }

    /// Everything but AP that the deed needs.
    fn vet(&self, who: &Who, deed: &Deed, moment: Moment, play: &mut Play<'_>) -> Done {
        match &deed.act {
            Act::Strike { weapon, strike } => self.vet_strike(who, weapon.as_ref(), strike, moment, play),
            Act::Spell(name) => self.vet_spell(who, name, deed, moment, play),
            Act::Chore(chore) => self.vet_chore(who, *chore, deed, moment, play),
        }
    }

    fn resolve(&mut self, who: &Who, deed: &Deed, moment: Moment, play: &mut Play<'_>) -> Done {
        match (&deed.act, self.target(deed)?) {
            (Act::Strike { weapon, strike }, Some(target)) => {
                self.ready_weapon(who, weapon.as_ref(), true, play)?;
                self.strike(who, strike, &target, moment, play)
            }
            (Act::Strike { .. }, None) => refuse!("Say whom the {} is aimed at.", deed.title()),
            (Act::Spell(name), _) => self.work_spell(who, name, deed, moment, play),
            (Act::Chore(chore), _) => self.do_chore(who, *chore, deed, moment, play),
        }
    }

    fn caption(&self, deed: &Deed) -> String {
        let link = if deed.act == Act::Chore(Chore::FirstAid) { "for" } else { "at" };
        // The players read this, in the log and on the meter.
        let seen = deed.targets.iter().filter_map(|id| self.roster.who(*id).ok()).filter(|who| !who.hidden);
        match all_of(seen) {
            nobody if nobody.is_empty() => deed.title(),
            targets => format!("{} {link} {targets}", deed.title()),
        }
    }

    /// Pays in full for something new. Outside a fight, time does not matter and nothing is paid.
    pub(super) fn pay(&mut self, who: &Who, cost: i32, what: &str, play: &mut Play<'_>) -> Done {
        if let Some(prepared) = &self.sheet(who)?.turn.prepared {
            play.breach(format!(
                "{who} holds a prepared {}. `release` it, or `cancel` it.",
                prepared.title()
            ))?;
            self.give_up_prepared(who, play)?;
        }
        if !self.is_timed(who.id) {
            tell!(play, who, Plain, "acts: {what}");
            return Ok(());
        }
        let ap = self.sheet(who)?.turn.ap.get();
        rule!(
            play,
            cost <= ap,
            "{} costs {cost} AP, and {who} has {ap}: {} short.",
            capital(what),
            cost - ap
        );
        self.lose_task(who, play)?;
        let turn = &mut self.sheet_mut(who)?.turn;
        turn.ap -= cost;
        turn.why = format!("{:+} AP: {what}", turn.ap.get() - ap).as_str().into();
        tell!(play, who, Plain, "pays {} AP: {what}", ap - turn.ap.get());
        play.figures(who, format_args!("{} left", turn.ap));
        Ok(())
    }

    /// Does a deed, or begins it. A listed action or a ritual takes what AP there are; anything else
    /// is spread over turns only when `pay=` says so.
    pub(super) fn undertake(&mut self, who: &Who, deed: Deed, args: &Args, play: &mut Play<'_>) -> Done {
        let (moment, price) = (Moment::read(args)?, self.price(who, &deed)?);
        let (cost, ap) = (price.total(), self.sheet(who)?.turn.ap.get());
        let spreads = match &deed.act {
            Act::Strike { .. } => false,
            Act::Spell(name) => self.known_spell(who, name)?.ritual,
            Act::Chore(_) => true,
        };
        let now = match args.get::<Cost>("pay")? {
            _ if !self.is_timed(who.id) => cost,
            Some(offered) => cost.min(offered.get()),
            None if spreads && ap > 0 => cost.min(ap),
            None => cost,
        };
        self.vet(who, &deed, moment, play)?;
        let what = self.caption(&deed);
        self.pay(who, now, &if now < cost { format!("begin {what}") } else { what }, play)?;
        if price.terms() > 1 && self.is_timed(who.id) {
            tell!(play, who, Faint, "needs {cost} AP = {price}");
        }
        if now == cost {
            return self.resolve(who, &deed, moment, play);
        }
        tell!(play, who, Warn, "still owes {} of {cost} AP", cost - now);
        self.sheet_mut(who)?.turn.task = Some(Task { deed, cost: cost.into(), owed: (cost - now).into() });
        Ok(())
    }

    /// `continue`
    pub(super) fn pay_on(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let who = self.actor(args, play)?;
        let turn = &mut self.sheet_mut(&who)?.turn;
        let (ap, Some(task)) = (turn.ap.get(), turn.task.take()) else {
            refuse!("{who} has no action under way.");
        };
        let deed = self.amended(&who, task.deed, args)?;
        let offered =
            args.get::<Cost>("pay")?.map(Cost::get).or((ap > 0 && self.is_timed(who.id)).then_some(ap));
        let owed = task.owed.get();
        let now = offered.map_or(owed, |offered| offered.min(owed));
        if now < owed {
            self.pay(&who, now, &format!("continue {}", self.caption(&deed)), play)?;
            tell!(play, &who, Warn, "still owes {} of {} AP", owed - now, task.cost);
            self.sheet_mut(&who)?.turn.task = Some(Task { deed, cost: task.cost, owed: (owed - now).into() });
            return Ok(());
        }
        let moment = Moment::read(args)?;
        self.vet(&who, &deed, moment, play)?;
        self.pay(&who, now, &format!("finish {}", self.caption(&deed)), play)?;
        self.resolve(&who, &deed, moment, play)
    }

    /// In another team's turn, this is a reaction of the GM's own devising.
    pub(super) fn spend(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let (who, cost) = (self.doer(args, play)?, args.need::<Ap>("ap")?);
        if !self.is_timed(who.id) {
            refuse!("{who} is not in a fight, and AP count only there.");
        }
        let what = args.get::<Name>("on")?.map_or("an action".to_owned(), String::from);
        self.pay(&who, cost.get(), &what, play)
    }

    pub(super) fn prepare(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let who = self.actor(args, play)?;
        let acts = self.sheet(&who)?.preparable().map(|act| (act.name(), act));
        let deed = self.deed(&who, find(args.word("action")?, "action of theirs", acts)?, args)?;
        self.vet(&who, &deed, Moment::default(), play)?;
        self.pay(&who, self.price(&who, &deed)?.total(), &format!("prepare {}", deed.title()), play)?;
        if let Act::Strike { weapon, .. } = &deed.act {
            self.ready_weapon(&who, weapon.as_ref(), false, play)?;
        }
        let timed = self.is_timed(who.id);
        let turn = &mut self.sheet_mut(&who)?.turn;
        (turn.prepared, turn.just_prepared) = (Some(deed), timed);
        Ok(())
    }

    /// Those who hold a prepared action. A team that waits comes first, since that is when they are used.
    pub(super) fn holders(&self) -> impl Iterator<Item = &Character<Adventurer>> {
        let holders = self.roster.iter().filter(|one| one.sheet.turn.prepared.is_some());
        holders.sorted_by_key(|one| Some(Team::of(one)) == self.team_on_turn())
    }

    pub(super) fn release(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let who = match self.holders().exactly_one() {
            _ if args.has("by") => args.who("by", &self.roster)?,
            Ok(only) => only.who(),
            Err(all) => refuse!(
                "Say whose action it is: {}.",
                either(all.map(|one| format!("by={}", quoted(&one.name))))
            ),
        };
        self.spring(&who, args, play)
    }

    pub(super) fn spring(&mut self, who: &Who, args: &Args, play: &mut Play<'_>) -> Done {
        let Some(deed) = self.sheet_mut(who)?.turn.prepared.take() else {
            refuse!("{who} has nothing prepared.");
        };
        let waited = !self.sheet(who)?.turn.just_prepared;
        rule!(
            play,
            waited,
            "{who} prepared that in this very turn. It waits for another team's, or `cancel` it."
        );
        let deed = self.amended(who, deed, args)?;
        let moment = Moment { prepared: true, ..Moment::read(args)? };
        self.vet(who, &deed, moment, play)?;
        tell!(play, who, Accent, "releases {}", self.caption(&deed));
        self.resolve(who, &deed, moment, play)
    }

    pub(super) fn cancel(&mut self, args: &Args, play: &mut Play<'_>) -> Done {
        let who = args.who("name", &self.roster)?;
        if !self.sheet(&who)?.is_busy() {
            refuse!("{who} has nothing prepared or under way.");
        }
        self.lose_task(&who, play)?;
        self.give_up_prepared(&who, play)
    }

    pub(super) fn lose_task(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let turn = &mut self.sheet_mut(who)?.turn;
        if let Some(Task { deed, cost, owed }) = turn.task.take() {
            turn.dropped += 1;
            tell!(play, who, Warn, "breaks off {}: {} AP lost", deed.title(), cost.get() - owed.get());
        }
        Ok(())
    }

    pub(super) fn give_up_prepared(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        if let Some(deed) = self.sheet_mut(who)?.turn.prepared.take() {
            tell!(play, who, Warn, "gives up the prepared {}", deed.title());
        }
        Ok(())
    }

    /// Paid from kept AP, and only against a known enemy. It costs any prepared action too.
    pub(super) fn react(
        &mut self,
        who: &Who,
        to: Option<&Who>,
        cost: i32,
        what: &str,
        play: &mut Play<'_>,
    ) -> Done {
        let status = self.sheet(who)?.status();
        rule!(play, status == Status::Up, "{who} is {status}, and cannot react.");
        if let Some(enemy) = to {
            rule!(play, !self.is_unknown(enemy.id), "{who} is not aware of {enemy}, and cannot react.");
        }
        self.give_up_prepared(who, play)?;
        self.pay(who, cost, what, play)
    }
}
