//! Paying for actions: at once, across turns, in advance, or as a reaction.

use itertools::Itertools;

use super::Chronicles;
use super::commands::{Cancel, Continue, Finish, Prepare, Release, Spend};
use super::generic_actions::GenericAction;
use super::plans::{Act, Moment, Plan};
use super::sheet::Adventurer;
use super::teams::Team;
use crate::engine::command::quoted;
use crate::engine::fight::Status;
use crate::engine::map::Target;
use crate::engine::text::{all_of, capital, either, find};
use crate::engine::{
    Bounded, Character, Done, Ordered, Phrase, Play, Sum, Who, figures, phrase, recorded, refuse, rule, tell,
};

pub type Cost = Bounded<1, 999>;

recorded! {
    /// An action that is being paid across turns.
    pub struct Task {
        /// Saves know the plan by this name.
        pub deed: Plan,
        pub cost: Cost,
        pub owed: Cost,
        /// Once paid for, it is held as a prepared action.
        #[serde(default)]
        pub prepares: bool,
    }
}

/// What AP are paid for: "fireball", " at ", and its targets.
pub struct Caption {
    pub title: String,
    pub link: &'static str,
    pub targets: Vec<Who>,
    /// Where on the map, as " to C4". The meter leaves it out.
    pub place: Phrase,
}

/// A caption is written only if someone will read it.
pub type Captioned<'a> = &'a dyn Fn(&Chronicles) -> Caption;

impl Caption {
    pub fn of(title: impl Into<String>) -> Self {
        Self { title: title.into(), link: "", targets: Vec::new(), place: Phrase::default() }
    }

    fn staged(self, stage: &str) -> Self {
        Self { title: format!("{stage} {}", self.title), ..self }
    }

    /// Someone hidden who is only caught in it does not make all of it a secret.
    fn in_words(&self) -> Phrase {
        let Some((first, others)) = self.targets.split_first() else {
            return phrase!("{title}{place}", title = self.title, place = self.place);
        };
        let (unseen, mut named): (Vec<_>, Vec<_>) = others.iter().cloned().partition(|who| who.hidden);
        named.insert(0, first.clone());
        let also = (!unseen.is_empty()).then(|| phrase!(", and {unseen}", unseen).aside());
        phrase!("{title}{link}{named}{also}", title = self.title, link = self.link, named, also)
    }

    /// For the meter, which the players see and which no filter of events reaches.
    fn on_the_meter(&self) -> String {
        match all_of(self.targets.iter().filter(|who| !who.hidden)) {
            nobody if nobody.is_empty() => self.title.clone(),
            seen => format!("{}{}{seen}", self.title, self.link),
        }
    }
}

impl Adventurer {
    pub fn is_busy(&self) -> bool {
        self.turn.task.is_some() || self.turn.prepared.is_some()
    }
}

impl Chronicles {
    pub(super) fn caption(&self, who: &Who, plan: &Plan) -> Caption {
        Caption {
            place: plan.cell.map(|cell| phrase!(" at {cell}", cell).aside_if(who.npc)).unwrap_or_default(),
            title: plan.title(),
            link: if plan.act == Act::Generic(GenericAction::FirstAid) { " for " } else { " at " },
            targets: plan.targets.iter().filter_map(|id| self.roster.who(*id).ok()).collect(),
        }
    }

    pub(super) fn check_ap(&self, who: &Who, cost: i32, caption: Captioned<'_>, play: &mut Play<'_>) -> Done {
        let ap = self.sheet(who)?.turn.ap.get();
        rule!(
            play,
            cost <= ap || !self.is_timed(who.id),
            "{} costs {cost} AP, and {who} has {ap}: {} short.",
            capital(caption(self).on_the_meter()),
            cost - ap
        );
        Ok(())
    }

    /// Pays in full for something new. Outside a fight, time does not matter and nothing is paid.
    pub(super) fn pay(&mut self, who: &Who, cost: i32, caption: Captioned<'_>, play: &mut Play<'_>) -> Done {
        if let Some(prepared) = &self.sheet(who)?.turn.prepared {
            play.breach(format!(
                "{who} holds a prepared {}. `release` it, or `cancel` it.",
                prepared.title()
            ))?;
            self.give_up_prepared(who, play)?;
        }
        if !self.is_timed(who.id) {
            tell!(play, who, Action, Plain, "acts: {what}", what = caption(self).in_words());
            return Ok(());
        }
        self.check_ap(who, cost, caption, play)?;
        self.lose_task(who, play)?;
        let caption = (!play.is_a_trial()).then(|| caption(self));
        let turn = &mut self.sheet_mut(who)?.turn;
        let paid = cost.min(turn.ap.get());
        turn.ap -= paid;
        let Some(caption) = caption else { return Ok(()) };
        turn.explain(format_args!("{:+} AP: {}", -paid, caption.on_the_meter()), play);
        tell!(play, who, Action, Plain, "pays {ap} AP: {what}", ap = paid, what = caption.in_words());
        figures!(play, who, "{ap_left} left", ap_left = turn.ap);
        Ok(())
    }

    /// Carries out a plan, or begins it. A generic action or a ritual takes what AP there are;
    /// anything else is spread over turns only when `pay=` offers less.
    pub(super) fn undertake(
        &mut self,
        who: &Who,
        plan: Plan,
        moment: Moment,
        offer: Option<Cost>,
        play: &mut Play<'_>,
    ) -> Done {
        let (cost, ap) = (self.price(who, &plan)?, self.sheet(who)?.turn.ap.get());
        let spreads = match &plan.act {
            Act::Strike { .. } => false,
            Act::Spell(name) => self.known_spell(who, name)?.ritual,
            Act::Generic(_) => true,
        };
        let now = match offer {
            _ if !self.is_timed(who.id) => cost,
            Some(offer) => cost.min(offer.get()),
            None if spreads && ap > 0 => cost.min(ap),
            None => cost,
        };
        self.vet(who, &plan, moment, play)?;
        let caption = |game: &Self| match game.caption(who, &plan) {
            caption if now < cost => caption.staged("begin"),
            caption => caption,
        };
        self.pay(who, now, &caption, play)?;
        if play.is_logging() && self.is_timed(who.id) {
            let price: Sum = self.price_sum(who, &plan)?;
            if price.terms() > 1 {
                tell!(play, who, Bookkeeping, Faint, "needs {cost} AP = {price}", cost, price);
            }
        }
        if now == cost {
            return self.carry_out(who, &plan, moment, play);
        }
        self.owe(
            who,
            Task { deed: plan, cost: cost.into(), owed: (cost - now).into(), prepares: false },
            play,
        )
    }

    fn owe(&mut self, who: &Who, task: Task, play: &mut Play<'_>) -> Done {
        let Task { owed, cost, .. } = task;
        tell!(play, who, Bookkeeping, Warn, "still owes {owed} of {cost} AP", owed, cost);
        self.sheet_mut(who).map(|sheet| sheet.turn.task = Some(task))
    }

    pub(super) fn pay_on(
        &mut self,
        Continue { pay, target, finish, by }: &Continue,
        play: &mut Play<'_>,
    ) -> Done {
        let who = self.actor(by.as_ref(), target.as_ref().and_then(Target::who), play)?;
        let turn = &mut self.sheet_mut(&who)?.turn;
        let (ap, Some(Task { deed, cost, owed, prepares })) = (turn.ap.get(), turn.task.take()) else {
            refuse!("{who} has no action under way.");
        };
        let (plan, owed) = (self.amended(&who, deed, target.as_ref(), finish.spice.as_deref())?, owed.get());
        let offer = pay.map(Cost::get).or((ap > 0 && self.is_timed(who.id)).then_some(ap));
        let now = offer.map_or(owed, |offer| offer.min(owed));
        // The target may have been named turns ago, and not by this command.
        play.involving(&plan.targets.iter().find_map(|id| self.roster.who(*id).ok()), |play| {
            if now < owed {
                self.pay(&who, now, &|game| game.caption(&who, &plan).staged("continue"), play)?;
                return self.owe(&who, Task { deed: plan, cost, owed: (owed - now).into(), prepares }, play);
            }
            self.vet(&who, &plan, finish.moment(), play)?;
            self.pay(&who, now, &|game| game.caption(&who, &plan).staged("finish"), play)?;
            match prepares {
                true => self.hold(&who, plan, play),
                false => self.carry_out(&who, &plan, finish.moment(), play),
            }
        })
    }

    /// In another team's turn, this is a reaction of the GM's own devising.
    pub(super) fn spend(&mut self, Spend { ap, on, by }: &Spend, play: &mut Play<'_>) -> Done {
        let who = self.doer(by.as_ref(), None, play)?;
        if !self.is_timed(who.id) {
            refuse!("{who} is not in a fight, and AP count only there.");
        }
        self.pay(&who, ap.get(), &|_| Caption::of(on.as_ref().map_or("an action", |on| on.as_str())), play)
    }

    /// What costs more than is in hand takes all of it, and is held once `continue` has paid the rest.
    pub(super) fn prepare(
        &mut self,
        Prepare { action, item, pay, by }: &Prepare,
        play: &mut Play<'_>,
    ) -> Done {
        let who = self.actor(by.as_ref(), None, play)?;
        let sheet = self.sheet(&who)?;
        let act = match sheet.strike_called(action) {
            Some(act) => act,
            None => find(action, "action of theirs", sheet.preparable().map(|act| (act.name(), act)))
                .or_else(|unknown| sheet.find_strike(Some(action)).map_err(|_| unknown))?,
        };
        let plan = self.amended(&who, Plan::of(act), None, item.as_deref())?;
        self.vet(&who, &plan, Moment::default(), play)?;
        let (cost, ap) = (self.price(&who, &plan)?, sheet.turn.ap.get());
        let offer = pay.map(Cost::get).or((ap > 0 && !play.is_forced()).then_some(ap));
        let now = offer.filter(|_| self.is_timed(who.id)).map_or(cost, |offer| offer.min(cost));
        let stage = if now < cost { "begin to prepare" } else { "prepare" };
        self.pay(&who, now, &|game| game.caption(&who, &plan).staged(stage), play)?;
        if now == cost {
            return self.hold(&who, plan, play);
        }
        self.owe(
            &who,
            Task { deed: plan, cost: cost.into(), owed: (cost - now).into(), prepares: true },
            play,
        )
    }

    fn hold(&mut self, who: &Who, plan: Plan, play: &mut Play<'_>) -> Done {
        if let Act::Strike { weapon, .. } = &plan.act {
            self.ready_weapon(who, weapon.as_ref(), false, play)?;
        }
        let timed = self.is_timed(who.id);
        let turn = &mut self.sheet_mut(who)?.turn;
        (turn.prepared, turn.just_prepared) = (Some(plan), timed);
        Ok(())
    }

    pub(super) fn is_anyone_prepared(&self) -> bool {
        self.roster.iter().any(|one| one.sheet.turn.prepared.is_some())
    }

    /// Those who hold a prepared action. A team that waits comes first, since that is when they are used.
    pub(super) fn holders(&self) -> impl Iterator<Item = &Character<Adventurer>> {
        let holders = self.roster.iter().filter(|one| one.sheet.turn.prepared.is_some());
        holders.ordered_by(|one| Some(Team::of(one)) == self.team_on_turn())
    }

    pub(super) fn release(&mut self, Release { target, finish, by }: &Release, play: &mut Play<'_>) -> Done {
        if let Some(who) = by {
            return self.spring(who, target, finish, play);
        }
        let who = match self.holders().exactly_one() {
            Ok(only) => only.who(),
            Err(all) => refuse!(
                "Say whose action it is: {}.",
                either(all.map(|one| format!("by={}", quoted(&one.name))))
            ),
        };
        self.spring(&who, target, finish, play)
    }

    pub(super) fn spring(
        &mut self,
        who: &Who,
        target: &Target,
        finish: &Finish,
        play: &mut Play<'_>,
    ) -> Done {
        let Some(plan) = self.sheet_mut(who)?.turn.prepared.take() else {
            refuse!("{who} has nothing prepared.");
        };
        let waited = !self.has_just_prepared(self.roster.get(who.id)?);
        rule!(
            play,
            waited,
            "{who} prepared that in this very turn. It waits for another team's, or `cancel` it."
        );
        let plan = self.amended(who, plan, Some(target), finish.spice.as_deref())?;
        let moment = Moment { prepared: true, ..finish.moment() };
        self.vet(who, &plan, moment, play)?;
        self.let_fly(who, &plan, moment, play)
    }

    pub(super) fn let_fly(&mut self, who: &Who, plan: &Plan, moment: Moment, play: &mut Play<'_>) -> Done {
        tell!(play, who, Action, Accent, "releases {what}", what = self.caption(who, plan).in_words());
        self.carry_out(who, plan, moment, play)
    }

    pub(super) fn cancel(&mut self, Cancel { name: who }: &Cancel, play: &mut Play<'_>) -> Done {
        if !self.sheet(who)?.is_busy() {
            refuse!("{who} has nothing prepared or under way.");
        }
        self.lose_task(who, play)?;
        self.give_up_prepared(who, play)
    }

    pub(super) fn lose_task(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let turn = &mut self.sheet_mut(who)?.turn;
        if let Some(Task { deed: plan, cost, owed, .. }) = turn.task.take() {
            turn.dropped += 1;
            let ap = cost.get() - owed.get();
            tell!(play, who, Result, Warn, "breaks off {what}: {ap} AP lost", what = plan.title(), ap);
        }
        Ok(())
    }

    pub(super) fn give_up_prepared(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        if let Some(plan) = self.sheet_mut(who)?.turn.prepared.take() {
            tell!(play, who, Result, Warn, "gives up the prepared {what}", what = plan.title());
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
        self.pay(who, cost, &|_| Caption::of(what), play)
    }
}
