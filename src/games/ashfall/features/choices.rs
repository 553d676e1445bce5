//! The lists of what someone can do now, and the question that a trigger asks.

use itertools::{Itertools, chain};

use super::frame::{Frame, Usable, holds_step};
use super::manoeuvres::{MANOEUVRES, reactions};
use super::scene::Scene;
use super::state::Holds;
use crate::engine::fight::{self, Fighting, Status};
use crate::engine::map::{self, AimChoice, Target};
use crate::engine::offers::Offer;
use crate::engine::text::counted;
use crate::engine::{Choice, Draft, Game, Name, Ordered, Pick, Prompt, Rich, Sought, Tone, Who};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::ammunition::ROUNDS;
use crate::games::ashfall::book::effect::{ANY_DISTANCE, Effect, Running, Step, Whom};
use crate::games::ashfall::commands::{Cast, PassOffer, SetTrigger, TakeOffer, UseFeature};
use crate::games::ashfall::sheet::Person;

/// A longer name than this pushes its own row's figures along, and no other's.
const NAME_COLUMN: usize = 15;
const TIME_COLUMN: usize = 4;

impl Frame {
    /// `2 actions, 3 L1 slots`
    fn price(&self, one: &Person) -> String {
        let time = match self.actions {
            _ if self.reaction => "reaction".to_owned(),
            0 => "free".to_owned(),
            actions => counted(actions, "action", "actions"),
        };
        chain([time], self.spends(one)).join(", ")
    }

    /// For a narrow pane.
    fn time_in_brief(&self) -> String {
        match self.actions {
            _ if self.reaction => "react".to_owned(),
            0 => "free".to_owned(),
            actions => "●".repeat(usize::try_from(actions).unwrap_or(0)),
        }
    }

    /// The slots are of the level that it would spend.
    fn spends(&self, one: &Person) -> Vec<String> {
        let slots = self.slot.map(|least| {
            let level = one.slot_for(&"", least, None).unwrap_or(least);
            counted(one.slots_left(level), &format!("L{level} slot"), &format!("L{level} slots"))
        });
        let uses = self.uses.as_ref().map(|uses| format!("{} of {} left", uses.left, uses.size));
        let cost = self.cost.as_ref().map(|(pool, cost)| match one.reserve(pool.as_str()) {
            None if pool.is(ROUNDS) => counted(cost, "round", "rounds"),
            reserve => format!("{cost} of {} {pool}", reserve.map_or(0, |pool| pool.left)),
        });
        chain!(slots, uses, cost).collect()
    }
}

/// In the order that a turn lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    Ready,
    /// They bear what it gives already.
    InForce,
    NoTarget,
}

/// One use in a list.
struct Listed {
    usable: Usable,
    frame: Frame,
    worth: Worth,
    odds: Option<String>,
    target: Option<Who>,
}

impl Listed {
    fn terms(&self, price: Vec<String>) -> Vec<String> {
        let is_a_reminder = Running::of(&[Effect::Use(self.usable.act.clone())]) == Running::Reminder;
        let parts = chain!(
            (self.worth == Worth::InForce).then(|| "in force".to_owned()),
            (self.worth == Worth::NoTarget).then(|| "no target".to_owned()),
            price,
            self.usable.act.concentration.then(|| "concentration".to_owned()),
            is_a_reminder.then(|| "with a reminder".to_owned()),
        );
        parts.collect()
    }
}

impl Ashfall {
    fn listed(&self, one: &Person, usable: Usable, frame: Frame) -> Listed {
        let is_hostile = usable.is_hostile() && usable.whom(&frame) != Whom::Me;
        let target = is_hostile.then(|| self.likely_target(one, &usable)).flatten();
        let is_borne = one.sheet.live.lasting.iter().any(|it| {
            it.from == one.id && matches!(it.holds, Holds::Effects(_)) && it.title() == usable.title()
        });
        let worth = match target {
            None if is_hostile => Worth::NoTarget,
            None if is_borne => Worth::InForce,
            _ => Worth::Ready,
        };
        let odds = target.and_then(|target| self.prospect([one, target], &usable));
        Listed { worth, odds, target: target.map(Person::who), usable, frame }
    }

    /// What it does, with their own figures. One that only performs another is described as that one.
    fn does(&self, one: &Person, usable: &Usable) -> String {
        let performed = match &usable.act.does[..] {
            [Step::Perform(name)] => self.performed(one, name),
            _ => None,
        };
        let usable = performed.as_ref().unwrap_or(usable);
        usable.reading(one).in_words(|words| words.doing(&usable.act))
    }

    /// What they can do now comes first, and `first` before their own features.
    pub fn usable_picks(&self, one: &Person, first: Vec<Usable>) -> Vec<Pick> {
        let own = self.usables(one);
        let first =
            first.into_iter().filter(|it| own.iter().all(|own| own.title() != it.title())).collect_vec();
        let picks = first.into_iter().chain(own).map(|usable| {
            let (title, frame) = (usable.title(), one.frame(&usable, Scene::of(self)));
            if let Some(why) = self.first_bar(one, &usable, &frame) {
                return ((true, Worth::Ready), Pick::toned(title, Tone::Faint, why));
            }
            let it = self.listed(one, usable, frame);
            let odds = it.odds.as_ref().map(|odds| format!("{odds}  ")).unwrap_or_default();
            let note = Rich::new().plain(odds).faint(format!(
                "{}: {}",
                it.terms(vec![it.frame.price(one)]).join(", "),
                self.does(one, &it.usable)
            ));
            ((false, it.worth), Pick { value: title.to_string(), note })
        });
        picks.ordered_by(|(rank, _)| *rank).map(|(_, pick)| pick).collect()
    }

    /// Their own triggers as they are set, and then the reactions that anyone can have.
    pub fn trigger_picks(&self, one: &Person) -> Vec<Pick> {
        let (titles, scene) = (one.triggers(), Scene::of(self));
        let acts = one.acts(scene).into_iter().filter(|it| it.is_trigger).collect_vec();
        let own = titles.iter().map(|title| {
            let Some(it) = acts.iter().find(|it| it.title() == *title) else { return Pick::new(title, "") };
            let among = acts.iter().filter(|other| other.is_an_alternative_to(it)).count();
            let frame = one.frame(it, scene);
            Pick::new(
                title,
                format!("{}; {}: {}", one.stance(it, &frame, among), frame.price(one), self.does(one, it)),
            )
        });
        let general = reactions().filter(|(name, _)| !titles.contains(name)).map(|(name, feature)| {
            Pick::new(name, format!("never; {}", one.in_own_figures(name, feature, feature.effects())))
        });
        own.chain(general).collect()
    }

    /// What a caster with no gun would attack with, if their casting is no worse than their arm.
    pub fn favourite_cantrip(&self, one: &Person) -> Option<Name> {
        let (sheet, arms) = (&one.sheet, one.arms());
        let casting = sheet.modifier(sheet.casting_attribute()) + sheet.proficiency();
        if arms.reach().is_none() || casting < one.attack_roll(&arms).bonus.total() {
            return None;
        }
        let is_a_bolt = |it: &Usable| {
            it.spell() == Some(0) && it.act.range > 5 && it.act.area.is_none() && it.is_hostile()
        };
        self.usables(one).into_iter().find(is_a_bolt).map(|it| it.title())
    }

    pub fn feature_aims(&self, one: &Person) -> Vec<AimChoice> {
        let all = self.usables(one).into_iter().map(|usable| (one.frame(&usable, Scene::of(self)), usable));
        let open_first = all.sorted_by_cached_key(|(frame, it)| self.first_bar(one, it, frame).is_some());
        let aims = open_first.filter_map(|(frame, usable)| {
            let name = usable.title();
            let reach = chain!(
                frame.area.map(|it| it.in_words()),
                (1..ANY_DISTANCE.into()).contains(&frame.range).then(|| format!("{} ft", frame.range))
            );
            usable.needs_a_target(&frame).then(|| AimChoice {
                note: chain!([frame.price(one)], reach).join(", "),
                draft: Draft::begun::<Cast>(|it| {
                    (it.spell, it.by) = (Some(Sought::new(&name)), Some(one.who()))
                }),
                is_area: frame.area.is_some(),
                name,
            })
        });
        aims.collect()
    }

    /// Whoever has the turn, if they have a list of actions.
    pub fn chooser(&self) -> Option<&Person> {
        let has_a_list =
            |one: &&Person| one.sheet.status == Status::Up && (one.is_featured() || self.by_the_book);
        fight::due_to_act(self).filter(|_| self.fight().is_some() && !self.for_players).filter(has_a_list)
    }

    fn choice(&self, one: &Person, it: &Listed, names: usize) -> Choice {
        let Listed { usable, frame, .. } = it;
        let name = Rich::new()
            .toned(if it.worth == Worth::Ready { Tone::Accent } else { Tone::Faint }, usable.title());
        let chance = it.odds.as_deref().and_then(|odds| odds.rsplit(' ').next()).unwrap_or("");
        // An area is aimed where it spares friends, which need not be at anyone.
        let named = it.target.clone().filter(|_| it.odds.is_some() && frame.area.is_none());
        let at = named.as_ref().map(|name| format!("at {name}"));
        let label = (name.pad_to(names).faint(format!(" {:TIME_COLUMN$} ", frame.time_in_brief())))
            .plain(if chance.is_empty() { String::new() } else { format!("{chance} ") })
            .faint(chain(it.terms(frame.spends(one)), at).join(", "));
        let (title, by) = (Some(Sought::new(usable.title())), Some(one.who()));
        let needs_a_cell = usable.act.whom == Some(Whom::Thing)
            || holds_step(&usable.act.does, &|step| matches!(step, Step::Teleport(_)));
        if usable.needs_a_target(frame) {
            Choice::begun::<Cast>("use", label, |form| {
                (form.spell, form.target, form.by) = (title, named.map(Target::from), by)
            })
        } else if needs_a_cell && map::footprint(self, one.id).is_some() {
            Choice::begun::<UseFeature>("use", label, |form| (form.feature, form.by) = (title, by))
        } else {
            Choice::run("use", label, &UseFeature::of(usable, None, one.who()))
        }
    }

    /// What whoever has the turn can use now.
    pub fn feature_choices(&self) -> Vec<Choice> {
        let Some(one) = self.chooser() else { return Vec::new() };
        let all = self
            .usable_now(one, &|_| true)
            .into_iter()
            .map(|(usable, frame)| self.listed(one, usable, frame));
        let all = all.ordered_by(|it| (it.worth, it.odds.is_none())).collect_vec();
        let widths = all.iter().map(|it| it.usable.title().as_str().chars().count());
        let names = widths.filter(|width| *width <= NAME_COLUMN).max().unwrap_or(0);
        let more = |name: &str, note: &str| Rich::new().plain(name).pad_to(names).faint(format!(" {note}"));
        let can_manoeuvre = !MANOEUVRES.is_empty() && self.first_bar_to_acting(one, 1).is_none();
        let has_triggers = !one.npc && (!MANOEUVRES.is_empty() || !one.triggers().is_empty());
        let choices = chain!(
            all.iter().map(|it| self.choice(one, it, names)),
            can_manoeuvre.then(|| {
                let label = more("Manoeuvres", "grapple, trip, dodge, hide and more");
                Choice::begun::<UseFeature>("use", label, |form| form.by = Some(one.who()))
            }),
            has_triggers.then(|| {
                let label = more("Reactions", "set to ask, always or never");
                Choice::begun::<SetTrigger>("trigger", label, |form| form.name = Some(one.who()))
            }),
        );
        choices.collect()
    }

    pub fn offer_prompt(&self) -> Option<Prompt> {
        let Offer { who, options, about } = &self.paused()?.offer;
        let one = self.roster.get(*who).ok();
        let acts = one.map(|one| one.acts(Scene::of(self))).unwrap_or_default();
        let act = |title: &Name| acts.iter().find(|it| it.is_trigger && it.title() == *title);
        // Several options are the named uses of one feature, which the heading names.
        let feature = options.first().and_then(act).filter(|_| options.len() > 1).map(|it| &it.origin.name);
        let short = |title: &Name| {
            feature.and(act(title)).and_then(|it| it.act.name.clone()).unwrap_or(title.clone())
        };
        let take = |title: &Name, always| TakeOffer {
            which: (options.len() > 1).then(|| Sought::new(title)),
            target: None,
            always,
        };
        let yes = options.iter().map(|title| {
            let terms = one.zip(act(title)).map(|(one, it)| {
                format!("  {}: {}", one.frame(it, Scene::of(self)).price(one), self.does(one, it))
            });
            Choice::run(
                "yes",
                Rich::new().accent(short(title)).faint(terms.unwrap_or_default()),
                &take(title, false),
            )
        });
        let say = |text: &str| Rich::new().plain(text);
        let always = |title: &Name| {
            Choice::run("yes", say(&format!("Always use {}", short(title))), &take(title, true))
        };
        let choices = chain!(
            yes,
            [Choice::run("no", say("Not this time"), &PassOffer { never: false })],
            options.iter().map(always),
            [Choice::run("no", say("Never ask again"), &PassOffer { never: true })],
        );
        let name = one.map_or("Someone", |one| one.name.as_str());
        let about = about.as_str().strip_prefix(&format!("{name}, ")).unwrap_or(about.as_str());
        let heading = Rich::new().strong(name).warn(feature.map(|it| format!("'s {it}")).unwrap_or_default());
        let lines = vec![heading.plain(format!(": {about}"))];
        Some(Prompt { lines, choices: choices.collect(), ..Prompt::default() })
    }
}
