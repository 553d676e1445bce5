//! Every entry of the book is used once, by someone who always hits, on someone who never saves.
//! What its steps promise is then looked for on the sheets.

use std::sync::Arc;

use super::figures::Reading;
use super::frame::Usable;
use super::scene::{Hand, Scene};
use super::standing::{Origin, Via};
use super::state::Holds;
use super::task::{Phase, Task};
use crate::dice::Seed;
use crate::engine::bots::ForecastDice;
use crate::engine::fight::Status;
use crate::engine::{Common, Done, Game, Name, Obeys, Play, Who};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::Scope;
use crate::games::ashfall::book::coverage::Part;
use crate::games::ashfall::book::effect::{
    Act, Effect, Feature, Formula, Harm, Lasts, Stat, Step, described,
};
use crate::games::ashfall::commands::UseFeature;
use crate::games::ashfall::harm::Blow;
use crate::games::ashfall::sheet::Person;

const TABLE: &str = r#"add Hero level=20 might=16 agility=16 endurance=16 intellect=16 wisdom=16 presence=16 max-hp=4000
add Friend max-hp=4000
add Foe npc dv=0 max-hp=4000
feature Sure [Floor("attacks", 10), Can(IgnoreCover)]
feature Hapless [Bonus("saves", -99)]
grant Hero Sure
grant Foe Hapless
grant Friend Hapless
equip Hero sword
give Hero sword
damage Hero Friend Foe 2000
fight Hero Friend Foe"#;

pub(super) fn playing<T>(work: impl FnOnce(&mut Play<'_>) -> T) -> T {
    let (mut common, mut dice) = (Common::default(), ForecastDice::new(Seed(1), 0));
    work(&mut Play::new(&mut common, &mut dice))
}

pub(super) fn person<'g>(game: &'g Ashfall, name: &str) -> &'g Person {
    game.roster.named(&Name::ours(name)).unwrap()
}

/// With those inside what it gives, and whether each is a trigger.
fn acts(effects: &[Effect]) -> Vec<(Arc<Act>, bool)> {
    let within = |steps: &[Step]| {
        steps.iter().flat_map(Step::with_all_within).flat_map(|step| acts(step.effects())).collect::<Vec<_>>()
    };
    let each = effects.iter().flat_map(|effect| match effect {
        Effect::Use(act) => [vec![(act.clone(), false)], within(&act.does)].concat(),
        Effect::On(_, act) => [vec![(act.clone(), true)], within(&act.does)].concat(),
        Effect::Extend(_, steps) => vec![(Act { does: steps.clone(), ..Act::default() }.into(), true)],
        Effect::If(_, inner) | Effect::Aura(_, _, inner) => acts(inner),
        Effect::Choose(_, options) => options.values().flat_map(|inner| acts(inner)).collect(),
        _ => Vec::new(),
    });
    each.collect()
}

struct Trial<'a> {
    before: &'a Ashfall,
    after: &'a Ashfall,
    usable: &'a Usable,
    hand: &'a Hand,
}

impl Trial<'_> {
    /// The steps that were sure to happen, and have left no sign. Also how many were looked for.
    fn missing(&self, steps: &[Step], target: &Who, looked_for: &mut usize) -> Vec<String> {
        let hero = person(self.before, "Hero");
        let [was, is] = [self.before, self.after].map(|game| game.roster.get(target.id).unwrap());
        let all = self.usable.act.does.iter().flat_map(Step::with_all_within).collect::<Vec<_>>();
        let is_mixed = all.iter().any(|it| matches!(it, Step::Heal(_) | Step::TempHp(_)))
            && all.iter().any(|it| matches!(it, Step::Damage(..)))
            && target.id == hero.id;
        let reading = self.usable.reading(hero);
        let least = |formula: &Formula| reading.amount(formula).dice().odds().unwrap().min();
        let lost = i64::from(was.sheet.hp.get() - is.sheet.hp.get());
        let bears =
            |one: &Person, is: fn(&Holds) -> bool| one.sheet.live.lasting.iter().any(|it| is(&it.holds));
        let mut missing = Vec::new();
        for step in steps {
            let inner = match step {
                Step::Me(steps) => Some((steps, hero.who())),
                Step::Times(count, steps) if least(count) > 0 => Some((steps, target.clone())),
                _ if target.id == hero.id => None,
                Step::Attack(attack) => Some((&attack.hit, target.clone())),
                Step::Strike(strike) => Some((&strike.hit, target.clone())),
                _ => step.saving().map(|(_, it)| (&it.fail, target.clone())),
            };
            missing.extend(
                inner.into_iter().flat_map(|(steps, target)| self.missing(steps, &target, looked_for)),
            );
            let shows = match step {
                _ if is.sheet.status == Status::Dead => Some(all.iter().any(|it| matches!(it, Step::Kill))),
                Step::Strike(_) if target.id != hero.id => Some(lost > 0),
                Step::Damage(amount, _) if !is_mixed && target.id != hero.id => Some(lost >= least(amount)),
                Step::Heal(amount) if !is_mixed => Some(-lost >= least(amount).min(1999)),
                Step::TempHp(amount) if !is_mixed => Some(i64::from(is.sheet.temp_hp.get()) >= least(amount)),
                Step::Inflict(condition, _) => {
                    Some(is.has(condition.as_str()) || is.immunity_to(condition.as_str()).is_some())
                }
                Step::Hold(hold) => Some(hold.conditions.iter().all(|it| is.has(it.as_str()))),
                Step::Give(..) => Some(bears(is, |it| matches!(it, Holds::Effects(_)))),
                // An attack that follows may have used it up.
                Step::Next(lasts, _) if *lasts != Lasts::ThisTurn => {
                    Some(bears(is, |it| matches!(it, Holds::Once(_))))
                }
                Step::Zone(..) => Some(bears(person(self.after, "Hero"), |it| matches!(it, Holds::Zone(..)))),
                Step::Summon(_) => Some(self.after.roster.iter().count() > self.before.roster.iter().count()),
                Step::Drain(_) => Some(is.max_hp() < was.max_hp()),
                Step::Exhaust(1..) => Some(is.sheet.exhaustion > was.sheet.exhaustion),
                Step::Move(feet) => Some(i64::from(is.sheet.live.free_feet()) >= least(feet)),
                Step::Actions(_) => Some(is.sheet.live.spare_actions != was.sheet.live.spare_actions),
                Step::Adjust(_) => Some(!self.hand.adjusted.is_empty()),
                Step::Reroll => Some(self.hand.reroll),
                Step::Succeed => Some(self.hand.succeeds),
                Step::Critical => Some(self.hand.critical),
                Step::Negate => Some(self.hand.negated),
                Step::Survive => Some(self.hand.survives),
                Step::Halve | Step::Lessen(_) => Some(self.hand.amount < 10),
                _ => None,
            };
            *looked_for += usize::from(shows.is_some());
            missing.extend(
                (shows == Some(false)).then(|| format!("no sign of {step:?}").chars().take(90).collect()),
            );
        }
        missing
    }
}

/// A use that the sheet offers goes through the command, and anything else straight to its steps.
fn try_act(game: &Ashfall, usable: &Usable, looked_for: &mut usize) -> Done<Vec<String>> {
    let (hero, mut after) = (person(game, "Hero"), game.clone());
    let frame = hero.frame(usable, Scene::of(game));
    let is_offered = game.usables(hero).iter().any(|it| Arc::ptr_eq(&it.act, &usable.act));
    let named = [person(game, if usable.is_hostile() { "Foe" } else { "Friend" }), hero];
    let target = match usable.is_trigger {
        true => person(game, "Foe").who(),
        false => named.into_iter().find(|it| usable.whom(&frame).admits(hero, it)).unwrap_or(hero).who(),
    };
    let mut hand = Hand { amount: 10, ..usable.hand(hero) };
    playing(|play| {
        play.force();
        // A ritual cannot be held in a fight, and its check can fail.
        match is_offered && !usable.is_only_a_ritual() && (usable.act.only.is_empty() || frame.area.is_none())
        {
            true => after.use_feature(&UseFeature::of(usable, Some(target.clone()), hero.who()), play),
            false => {
                after.perform(Task::of(game, hero, usable, vec![target.clone()]), Phase::All, &mut hand, play)
            }
        }
    })?;
    let missing = Trial { before: game, after: &after, usable, hand: &hand }.missing(
        &usable.act.does,
        &target,
        looked_for,
    );
    playing(|play| after.settle(play)).map(|()| missing)
}

/// Whether an effect that depends on nothing has moved the figure that it names.
fn try_standing(without: &Ashfall, with: &Ashfall, effect: &Effect, amount: i32) -> Option<bool> {
    let roll = |one: &Person, stat: Stat| match stat {
        Stat::Scope(Scope::Ability(ability)) => Some(one.check(ability, false)),
        Stat::Scope(Scope::Save(save)) => Some(one.save(save)),
        Stat::Scope(Scope::Initiative) => Some(one.initiative()),
        Stat::Scope(Scope::Attacks) => Some(one.attack_roll(&one.arms())),
        _ => None,
    };
    let figure = |game: &Ashfall, stat: Stat| match (stat, person(game, "Hero")) {
        (Stat::Scope(Scope::Dv), one) => Some(one.dv()),
        (Stat::Speed, one) => Some(one.simple_speed()),
        (Stat::MaxHp, one) => Some(one.max_hp()),
        (_, one) => Some(roll(one, stat)?.bonus.total()),
    };
    let taken = |kind| {
        let (mut game, blow) = (with.clone(), Blow { amount: 40, kind: Some(kind), critical: false });
        playing(|play| game.wound(&person(with, "Hero").who(), blow, play)).unwrap()
    };
    let hero = person(with, "Hero");
    match effect {
        Effect::Bonus(stat, _) if amount != 0 => {
            Some((figure(with, *stat)? - figure(without, *stat)?).signum() == amount.signum())
        }
        Effect::Advantage(stat) | Effect::Disadvantage(stat) => Some(roll(hero, *stat)?.edge().is_some()),
        Effect::Resist(Harm::Of(kind)) => Some(taken(*kind) <= 20),
        Effect::Immune(Harm::Of(kind)) => Some(taken(*kind) == 0),
        Effect::Reduce(_, Harm::Of(kind)) => Some(taken(*kind) <= 40 - amount),
        Effect::Never(conditions) => {
            Some(conditions.iter().all(|it| hero.immunity_to(it.as_str()).is_some()))
        }
        _ => None,
    }
}

fn try_all(part: Part) {
    let mut table = Ashfall::default();
    for line in TABLE.lines() {
        playing(|play| table.obey_line(line, play).and_then(|()| table.settle(play))).unwrap();
    }
    let (hero, entries) = (person(&table, "Hero").id, part.entries());
    let (mut faults, mut looked_for) = (Vec::new(), 0);
    for (of, name, feature) in &entries {
        let mut own = Effect::faults(feature.effects());
        let mut game = table.clone();
        game.roster.sheet_mut(hero).unwrap().features.insert(name.clone(), feature.clone());
        assert_eq!(Feature::try_from(String::from(feature.clone())).as_ref(), Ok(feature));
        assert_eq!(described(feature.effects()).is_empty(), feature.effects().is_empty(), "{name}");
        for effect in feature.effects() {
            let amount = match effect {
                Effect::Bonus(_, amount) | Effect::Reduce(amount, _) => {
                    Reading::of(person(&game, "Hero"), name, feature).number(amount)
                }
                _ => 0,
            };
            let shows = try_standing(&table, &game, effect, amount);
            looked_for += usize::from(shows.is_some());
            own.extend(
                (shows == Some(false))
                    .then(|| format!("no sign of {}", described(std::slice::from_ref(effect)))),
            );
        }
        for (act, is_trigger) in acts(feature.effects()) {
            let origin = Origin { name: name.clone(), feature: feature.clone(), via: Via::Own };
            let tried = try_act(&game, &Usable { origin, act, is_trigger }, &mut looked_for);
            own.extend(tried.unwrap_or_else(|why| vec![why.to_string()]));
        }
        faults
            .extend(own.into_iter().map(|fault| format!("{} {name}: {fault}", of.map_or("", Name::as_str))));
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    println!("{part}: {} entries, {looked_for} effects found", entries.len());
    assert!(
        looked_for > entries.len() / 5,
        "only {looked_for} effects of {} entries were looked for",
        entries.len()
    );
}

#[test]
fn trees() {
    try_all(Part::Trees);
}

#[test]
fn talents() {
    try_all(Part::Talents);
}

#[test]
fn spells() {
    try_all(Part::Spells);
}

#[test]
fn origins() {
    try_all(Part::Origins);
}

#[test]
fn manoeuvres() {
    try_all(Part::Manoeuvres);
}

#[test]
fn gear() {
    try_all(Part::Gear);
}

#[test]
fn creatures() {
    try_all(Part::Creatures);
}
