//! Triggers and reminders, at their moments.

use itertools::Itertools;

use super::afflictions::has_book_rules;
use super::figures::Reading;
use super::frame::{Frame, Usable, holds_step};
use super::scene::{Hand, Scene};
use super::standing::{Held, may_hold};
use super::state::Stance;
use super::task::{Phase, Task};
use crate::engine::fight::{Fighting, Status};
use crate::engine::offers::{Answer, Offer};
use crate::engine::{Done, Id, Name, Play, Who, tell, the_face_matters};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::effect::{Area, Effect, EffectKind, Moment, Stat, Step, Topics, Whom};
use crate::games::ashfall::d20::D20;
use crate::games::ashfall::sheet::Person;

/// Something that has happened to, or is being done by, `subject`.
#[derive(Clone, Copy)]
struct Event<'a> {
    moment: &'a Moment,
    subject: &'a Who,
    other: Option<&'a Who>,
}

/// More of one feature's named triggers, on the hit that `task` is of.
struct Riders<'a> {
    task: Task,
    others: Vec<&'a Usable>,
    count: i32,
    /// The first was taken unasked, and so are these.
    is_standing: bool,
}

impl Moment {
    pub(super) fn is_like(&self, event: &Self) -> bool {
        match (self, event) {
            (Self::Rolls(_), Self::Rolls(_) | Self::Attacks)
            | (Self::Fails(_), Self::Fails(_))
            | (Self::Passes(_), Self::Passes(_)) => true,
            (Self::Uses(own), Self::Uses(name))
            | (Self::Gains(own), Self::Gains(name))
            | (Self::Tops(own), Self::Tops(name))
            | (Self::Ended(own), Self::Ended(name))
            | (Self::Suffers(own), Self::Suffers(name)) => own.is(name.as_str()),
            _ => self == event,
        }
    }

    /// The roll that it is of.
    pub(super) fn roll(&self) -> Option<Stat> {
        match self {
            Self::Rolls(stat) | Self::Fails(stat) | Self::Passes(stat) => Some(*stat),
            _ => None,
        }
    }

    /// It comes before something that a trigger can change, and so bears on the odds.
    fn interrupts(&self) -> bool {
        use Moment::*;
        matches!(self, Rolls(_) | Fails(_) | Attacks | Attacked | Hits | Hurt | Takes | Falls | Casts)
    }

    /// A trigger then can change a d20 that is about to be rolled, or has been.
    fn amends_a_roll(&self) -> bool {
        matches!(self, Self::Rolls(_) | Self::Fails(_) | Self::Attacked)
    }

    /// The weapon or feature in hand is its subject's.
    fn is_an_action(&self) -> bool {
        use Moment::*;
        matches!(
            self,
            Rolls(_) | Fails(_) | Attacks | Hits | Misses | Kills | Casts | Heals | Deals(_) | Uses(_)
        )
    }
}

impl Event<'_> {
    /// Whom a trigger of this bearer's falls on.
    fn falls_on(&self, bearer: &Who) -> Option<&Who> {
        if bearer.id == self.subject.id { self.other } else { Some(self.subject) }
    }

    fn scene<'a>(&self, game: &'a Ashfall, bearer: &Who, hand: &'a Hand) -> Scene<'a> {
        let other = self.falls_on(bearer).and_then(|who| game.roster.get(who.id).ok());
        Scene {
            mine: bearer.id == self.subject.id && self.moment.is_an_action(),
            ..Scene::facing(game, other, hand)
        }
    }

    fn in_words(&self, hand: &Hand) -> String {
        let (subject, other) =
            (self.subject, self.other.map(|other| format!(" ({other})")).unwrap_or_default());
        let figure = match (self.moment, hand.total) {
            (Moment::Hurt | Moment::Takes | Moment::Damaged | Moment::Falls, _) => {
                format!(", {} damage", hand.amount)
            }
            (Moment::Attacked, Some(total)) => format!(", {total} against DV {}", total + hand.short),
            (_, Some(total)) => format!(", a roll of {total}"),
            _ => String::new(),
        };
        format!("{subject}, {}{other}{figure}", self.moment.in_words())
    }
}

impl Usable {
    pub(super) fn is_an_alternative_to(&self, other: &Self) -> bool {
        self.origin.name == other.origin.name && self.act.name.is_some() && other.act.name.is_some()
    }

    /// All that it does is to lower the roll of an attack that would hit all the same.
    fn cannot_turn(&self, hand: &Hand, reading: &Reading<'_>) -> bool {
        let [Step::Adjust(amount)] = &self.act.does[..] else { return false };
        hand.natural == Some(20) || hand.short + reading.amount(amount).times(-1).most() < 1
    }
}

impl Person {
    /// A player is asked about what has a price or is one of several. Everything else just happens.
    pub(super) fn stance(&self, usable: &Usable, frame: &Frame, among: usize) -> Stance {
        let is_optional = among > 1 || frame.has_a_price() || usable.act.consumed || usable.act.asks;
        let usual = if is_optional && !self.npc { Stance::Ask } else { Stance::Always };
        self.sheet.live.stances.get(&usable.title()).copied().unwrap_or(usual)
    }

    pub fn triggers(&self) -> Vec<Name> {
        let all = self.origins().flat_map(|(name, feature, _)| {
            Effect::triggers(feature.effects()).into_iter().map(move |act| act.title(name))
        });
        all.unique().collect()
    }
}

impl Ashfall {
    /// Whether the d20 alone decides it: no dice are added, and no trigger that the odds count may step in.
    pub fn stands_as_rolled(&self, who: &Who, attacked: Option<&Who>, roll: &D20) -> bool {
        let may_step_in = |one: &Person| {
            let mut triggers = one
                .origins_about(Topics::kind(EffectKind::On), None)
                .flat_map(|(_, feature, _)| feature.effects());
            let is_asked = !one.npc && one.sheet.live.stances.values().all(|it| *it != Stance::Always);
            triggers.any(|effect| {
                may_hold(effect, &|effect| match effect {
                    Effect::On(moment, act) if moment.amends_a_roll() => {
                        let is_own = act.whom.unwrap_or(Whom::Me) == Whom::Me;
                        let subject = if *moment == Moment::Attacked { attacked } else { Some(who) };
                        subject.is_some_and(|it| !is_own || it.id == one.id) && !(is_asked && act.reaction)
                    }
                    _ => false,
                })
            })
        };
        roll.extra.is_empty() && !self.roster.iter().any(may_step_in)
    }

    /// Whether anything may be set off or ended by it. Most moments pass unheeded.
    #[inline]
    pub fn is_awaited(&self, moment: &Moment, subject: &Who) -> bool {
        let [own, others] = [true, false].map(|is_own| Topics::moment(moment, is_own));
        self.anyone_may_have(own | others) && self.awaits([own, others], subject.id)
    }

    fn awaits(&self, [own, others]: [Topics; 2], subject: Id) -> bool {
        self.roster.get(subject).is_ok_and(|one| one.may_have(own))
            || self.anyone_may_have(others)
                && self.roster.iter().any(|one| one.id != subject && one.may_have(others))
    }

    /// In the same circumstances, which its triggers cannot change.
    #[inline]
    pub fn fire_again(
        &mut self,
        moment: &Moment,
        subject: &Who,
        other: Option<&Who>,
        hand: &Hand,
        play: &mut Play<'_>,
    ) -> Done {
        if self.is_awaited(moment, subject) {
            self.fire(moment, subject, other, &mut hand.again(), play)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub fn fire(
        &mut self,
        moment: &Moment,
        subject: &Who,
        other: Option<&Who>,
        hand: &mut Hand,
        play: &mut Play<'_>,
    ) -> Done {
        if !self.is_awaited(moment, subject) || play.is_preview() && !moment.interrupts() {
            return Ok(());
        }
        self.fire_awaited(Event { moment, subject, other }, hand, play)
    }

    fn fire_awaited(&mut self, event: Event<'_>, hand: &mut Hand, play: &mut Play<'_>) -> Done {
        let Event { moment, subject, .. } = event;
        // Anyone who met the trigger of someone hidden would know of them.
        let is_seen = |one: &Person| !subject.hidden && !one.benched && !one.hidden;
        let own = self.roster.get(subject.id)?.is_featured().then_some(subject.id);
        let others = self.ids_of(|one| one.id != subject.id && is_seen(one) && one.is_featured());
        // What an attack ends still bears on that attack.
        let ending = if *moment == Moment::Attacks {
            Vec::new()
        } else {
            self.roster.get(subject.id)?.ending_at(moment, &hand.stats)
        };
        for id in own.into_iter().chain(others) {
            let one = self.roster.get(id)?;
            if one.may_have(Topics::moment(moment, id == subject.id)) {
                let who = &one.who();
                play.involving([who], |play| self.fire_for(who, event, hand, play))?;
            }
        }
        self.end_named(subject, &ending, play)
    }

    fn fire_for(&mut self, who: &Who, event: Event<'_>, hand: &mut Hand, play: &mut Play<'_>) -> Done {
        let (one, subject) = (self.roster.get(who.id)?, self.roster.get(event.subject.id)?);
        let is_due = |effect: &Effect| match effect {
            Effect::On(moment, act) => {
                moment.is_like(event.moment) && act.whom.unwrap_or(Whom::Me).admits(one, subject)
            }
            Effect::Remind(moment, _) => one.id == subject.id && moment.is_like(event.moment),
            _ => false,
        };
        let is_of_this_roll = |held: &Held<'_>| match held.effect {
            Effect::On(moment, _) | Effect::Remind(moment, _) => {
                moment.roll().is_none_or(|stat| held.bears_on(stat, &hand.stats))
            }
            _ => true,
        };
        let topics = Topics::moment(event.moment, one.id == subject.id);
        let due = one
            .held(topics, event.scene(self, who, hand), &is_due)
            .into_iter()
            .filter(is_of_this_roll)
            .collect_vec();
        for held in &due {
            if let Effect::Remind(_, text) = held.effect {
                Self::remind(who, held.name, text, play);
            }
        }
        let triggers = due.into_iter().filter_map(Usable::of).collect_vec();
        for group in triggers.chunk_by(Usable::is_an_alternative_to) {
            if hand.negated
                || hand.survives
                || hand.succeeds
                || hand.reroll
                || hand.replaced.is_some()
                || hand.interceptor.is_some()
            {
                break;
            }
            self.offer(who, group, event, hand, play)?;
        }
        Ok(())
    }

    /// The trigger's frame and its bearer's stance, if it can be taken now.
    fn open(
        &self,
        one: &Person,
        usable: &Usable,
        among: usize,
        event: Event<'_>,
        hand: &Hand,
    ) -> Option<(Frame, Stance)> {
        let (scene, subject) = (event.scene(self, &one.who(), hand), self.roster.get(event.subject.id).ok()?);
        let is_able = match one.sheet.status {
            Status::Up => true,
            _ if one.id != subject.id => false,
            Status::Dead => *event.moment == Moment::Fallen,
            _ if *event.moment == Moment::TurnStarts => has_book_rules(&usable.origin.name),
            _ => matches!(
                event.moment,
                Moment::Fallen | Moment::Rolls(_) | Moment::Fails(_) | Moment::Passes(Stat::DeathSaves)
            ),
        };
        let reading = Reading { amount: hand.amount, ..usable.reading(one) };
        let is_in_vain = *event.moment == Moment::Attacked && usable.cannot_turn(hand, &reading);
        if !is_able || is_in_vain || !one.passes(&usable.act.only, scene, &reading) {
            return None;
        }
        let frame = one.frame(usable, scene);
        let stance = one.stance(usable, &frame, among);
        // With no map, whoever is asked knows whether they are near enough.
        let is_asked =
            stance == Stance::Ask && self.places(one, subject).is_none() && self.is_fighting(subject.id);
        let is_party_to_it =
            event.other.is_some_and(|it| it.id == one.id) && self.places(one, subject).is_none();
        let is_near = is_asked && self.is_fighting(one.id)
            || is_party_to_it
            || self.is_within(one, subject, if frame.range == 0 { 999 } else { frame.range });
        let has_a_target = || match scene.other {
            _ if holds_step(&usable.act.does, &|step| matches!(step, Step::Order(_))) => {
                one.id != subject.id || self.likely_enemy(one, Some(&one.arms())).is_some()
            }
            Some(other) if usable.strikes() && *event.moment == Moment::Arrives => {
                self.can_strike(one, other, &one.arms())
            }
            Some(other) if usable.strikes() && one.id == subject.id => {
                self.can_strike(one, other, &one.arms())
            }
            _ => true,
        };
        (is_near && self.is_open(one, usable, &frame) && has_a_target()).then_some((frame, stance))
    }

    fn offer(
        &mut self,
        who: &Who,
        group: &[Usable],
        event: Event<'_>,
        hand: &mut Hand,
        play: &mut Play<'_>,
    ) -> Done {
        let one = self.roster.get(who.id)?;
        let idle = group.iter().filter(|usable| !play.is_under_way(Task::key(who.id, usable, play)));
        let open =
            idle.filter_map(|usable| Some((usable, self.open(one, usable, group.len(), event, hand)?)));
        // The odds are those of spending nothing that is a matter of choice.
        let is_a_choice =
            |(frame, stance): &(Frame, Stance)| frame.has_a_price() && *stance != Stance::Always;
        let open = open.filter(|(_, terms)| !(play.is_preview() && is_a_choice(terms))).collect_vec();
        if open.is_empty() {
            return Ok(());
        }
        let first = |wanted| open.iter().position(|(_, (_, stance))| *stance == wanted);
        let standing = match (first(Stance::Always), first(Stance::Ask)) {
            (Some(always), _) => Some(Answer::taking(always)),
            (None, Some(asked)) => play.is_preview().then(|| Answer::taking(asked)),
            (None, None) => Some(Answer::default()),
        };
        let standing_by_default = standing.is_some();
        let answer = play.choose(standing, || Offer {
            who: who.id,
            options: open.iter().map(|(usable, _)| usable.title()).collect(),
            about: event.in_words(hand).as_str().into(),
        })?;
        let Some((usable, (frame, _))) = answer.taken.and_then(|taken| open.get(taken as usize)) else {
            return Ok(());
        };

        if event.moment.amends_a_roll() {
            the_face_matters();
        }
        let riders = match event.moment {
            Moment::Hits => {
                one.figure(&usable.origin.name, "riders", 1.into(), event.scene(self, who, hand)).flat
            }
            _ => 1,
        };
        let targets = match frame.area {
            Some(Area::Around(feet)) => self.near(one, feet.into(), one, Whom::Others),
            _ => vec![event.falls_on(who).unwrap_or(who).clone()],
        };
        let slot = frame.slot.and_then(|least| one.slot_for(&"", least, None).ok());
        let task = Task::of(self, one, usable, targets);
        let task = Task {
            other: event.other.cloned(),
            enemy: answer.at.and_then(|id| self.roster.who(id).ok()),
            range: if who.id == event.subject.id { frame.range } else { 0 },
            area: frame.area,
            slot: slot.unwrap_or(task.slot),
            ..task
        };
        let uses = if one.has(usable.origin.name.as_str()) { "is" } else { "uses" };
        tell!(play, who, Action, Accent, "{uses} {name}", uses, name = usable.title());
        self.pay_frame(who, usable, frame, play)?;
        slot.map_or(Ok(()), |slot| self.spend_slot(who, slot))?;
        match event.moment {
            Moment::Hits | Moment::Falls => {
                self.perform(task.clone(), Phase::Before(*event.moment == Moment::Hits), hand, play)?;
                hand.later.push(task.clone());
                let others = open.iter().map(|(it, _)| *it).filter(|it| it.act.name != usable.act.name);
                let more = Riders {
                    task,
                    others: others.collect(),
                    count: riders - 1,
                    is_standing: standing_by_default,
                };
                if more.count > 0 {
                    self.offer_riders(more, event.in_words(hand), hand, play)?;
                }
            }
            _ => self.perform(task, Phase::All, hand, play)?,
        }
        let used = Moment::Uses(usable.origin.name.clone());
        play.unless_under_way(Task::key(who.id, usable, play), |play| {
            self.fire_again(&used, who, event.falls_on(who), hand, play)
        })
    }

    /// Each costs nothing, and has only its steps that come after the blow.
    fn offer_riders(
        &self,
        mut riders: Riders<'_>,
        about: String,
        hand: &mut Hand,
        play: &mut Play<'_>,
    ) -> Done {
        let who = &riders.task.user;
        for _ in 0..riders.others.len().min(riders.count.try_into().unwrap_or(0)) {
            let answer = play.choose(riders.is_standing.then(|| Answer::taking(0)), || Offer {
                who: who.id,
                options: riders.others.iter().map(|it| it.title()).collect(),
                about: format!("{about}, as a further rider").as_str().into(),
            })?;
            let Some(at) = answer.taken.map(|at| at as usize).filter(|at| *at < riders.others.len()) else {
                break;
            };
            let usable = riders.others.remove(at).clone();
            tell!(play, who, Action, Accent, "adds {name}", name = usable.title());
            let dc = self.roster.get(who.id)?.dc_of(&usable, self);
            hand.later.push(Task { usable, dc, ..riders.task.clone() });
        }
        Ok(())
    }
}
