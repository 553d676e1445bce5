//! Steps in words.

use super::names::{damage, stat};
use super::{AMOUNT, Words, governed, is_plain, within};
use crate::engine::text::{all_of, counted, either};
use crate::games::ashfall::book::effect::{Attack, Effect, Lasts, Saving, Slot, Step, Summon, Whom};
use itertools::{Itertools, chain};

fn near_the_target(whom: Whom, feet: u16) -> String {
    match within(feet) {
        anywhere if anywhere.is_empty() => whom.in_words().to_owned(),
        near => format!("{}{near} of the target", whom.in_words()),
    }
}

impl Words<'_> {
    pub fn steps(&self, steps: &[Step]) -> String {
        let (mut all, mut was_plain) = (String::new(), true);
        let mut each = steps.iter().map(|step| (step, self.step(step))).collect_vec();
        // Dice that only the next step reads are said there.
        for at in (1..each.len()).rev() {
            let readers = each[at..].iter().map(|(_, words)| words.matches(AMOUNT).count());
            if let (Step::Roll(dice), 1, true) =
                (each[at - 1].0, readers.sum::<usize>(), each[at].1.contains(AMOUNT))
            {
                each[at].1 = each[at].1.replace(AMOUNT, &self.0(dice));
                each.remove(at - 1);
            }
        }
        for (step, words) in each {
            all += match step {
                _ if all.is_empty() => "",
                Step::Remind(_) | Step::Note(_) => "; ",
                _ if !was_plain => "; then ",
                _ if is_plain(&words) => ", ",
                _ => ", and ",
            };
            all += &words.replace("that amount damage", "as much damage");
            was_plain = is_plain(&words);
        }
        all
    }

    fn under(&self, head: &str, steps: &[Step]) -> String {
        governed(head, &self.steps(steps))
    }

    /// What falls on the user.
    fn own_steps(&self, steps: &[Step]) -> String {
        match steps {
            [Step::Near(feet, whom, steps)] => {
                self.under(&format!("for {}{}", whom.in_words(), within(*feet)), steps)
            }
            [Step::Order(steps)] => format!("{} on an enemy", self.steps(steps)),
            [Step::Gain(..) | Step::End(_)] => self.steps(steps),
            [Step::Heal(_) | Step::Teleport(_)] => format!("the user {}", self.steps(steps)),
            [Step::Damage(..)] | [Step::Roll(_), Step::Damage(..)] => {
                format!("the user takes {}", self.steps(steps))
            }
            [Step::TempHp(_) | Step::Exhaust(1..) | Step::Move(_)] => {
                format!("the user gets {}", self.steps(steps))
            }
            [Step::Inflict(..)] => format!("the user is {}", self.steps(steps)),
            _ => self.under("for the user", steps),
        }
    }

    fn given(&self, effects: &[Effect], time: &str) -> String {
        match self.group(effects) {
            words if is_plain(&words) => format!("{words} {time}"),
            words => governed(time, &words),
        }
    }

    /// `Will save (fail: Prone; pass: …)`
    fn roll<const N: usize>(&self, name: String, branches: [(&str, &[Step]); N]) -> String {
        let taken = branches.iter().filter(|(_, steps)| !steps.is_empty());
        match taken.map(|(label, steps)| format!("{label}: {}", self.steps(steps))).join("; ") {
            results if results.is_empty() => name,
            results => format!("{name} ({results})"),
        }
    }

    fn save(&self, name: &str, Saving { dc, half, fail, pass }: &Saving) -> String {
        let dc = dc.as_ref().map(|dc| format!(" DC {}", self.0(dc))).unwrap_or_default();
        let save = format!("{name} save{dc}{}", if *half { " for half" } else { "" });
        match (&fail[..], &pass[..]) {
            ([harm @ Step::Damage(..)], []) if *half => format!("{}, {save}", self.step(harm)),
            ([harm @ Step::Inflict(..)], []) if !*half => format!("{save} or be {}", self.step(harm)),
            _ => self.roll(save, [("fail", fail), ("pass", pass)]),
        }
    }

    fn summons(&self, summon: &Summon) -> String {
        let attack = summon.attack.as_ref();
        let parts = [
            Some(format!("{} HP, DV {}", self.0(&summon.hp), self.0(&summon.dv))),
            attack.map(|(bonus, damage)| format!("{} for {}", self.signed(bonus), self.0(damage))),
            (!summon.effects.is_empty()).then(|| self.effects(&summon.effects)),
        ];
        format!(
            "summons {} ({}) {}",
            summon.name,
            parts.into_iter().flatten().join(", "),
            summon.lasts.in_words()
        )
    }

    fn step(&self, step: &Step) -> String {
        let figure = self.0;
        match step {
            Step::Attack(attack) => {
                let Attack { melee, bonus, hit, miss, .. } = &**attack;
                let bonus =
                    bonus.as_ref().map(|bonus| format!(" {}", self.signed(bonus))).unwrap_or_default();
                let normal =
                    attack.normal.map(|feet| format!(", normal range {feet} ft")).unwrap_or_default();
                let name = format!("{} attack{bonus}{normal}", if *melee { "melee" } else { "ranged" });
                self.roll(name, [("hit", hit), ("miss", miss)])
            }
            Step::Strike(strike) => {
                let with = if strike.with.is_empty() { "" } else { " with " };
                let kind = match (strike.off_hand, strike.sweep) {
                    (true, _) => "an off-hand attack",
                    (_, true) => "one attack roll against them all",
                    _ => "a weapon attack",
                };
                let name = format!("{kind}{with}{}", self.group(&strike.with).replace("; ", " and "));
                self.roll(name, [("hit", &strike.hit), ("miss", &[])])
            }
            Step::Fortitude(save) => self.save("Fortitude", save),
            Step::Reflex(save) => self.save("Reflex", save),
            Step::Will(save) => self.save("Will", save),
            Step::Check(check) => self.roll(
                format!(
                    "{} check DC {}",
                    either(chain!([&check.with], &check.or).map(|it| stat(*it))),
                    figure(&check.dc)
                ),
                [("pass", &check.pass), ("fail", &check.fail)],
            ),
            Step::Contest(contest) => self.roll(
                format!(
                    "{} against {}",
                    either(chain!([&contest.with], &contest.or).map(|it| stat(*it))),
                    either(contest.against.iter().map(|it| stat(*it)))
                ),
                [("win", &contest.win), ("lose", &contest.lose)],
            ),
            Step::Chance(dice, least, steps) => {
                self.under(&format!("if {} shows {least} or more", figure(dice)), steps)
            }
            Step::Damage(amount, harm) => match figure(amount).split_once(" (a die more") {
                Some((dice, growth)) => format!("{dice} {} (a die more{growth}", damage(*harm)),
                None => format!("{} {}", figure(amount), damage(*harm)),
            },
            Step::Heal(amount) if amount.constant().is_some_and(|hp| hp >= 999) => "heals fully".to_owned(),
            Step::Heal(amount) => format!("heals {}", figure(amount)),
            Step::Drain(amount) => format!("{} off max HP until a long rest", figure(amount)),
            Step::TempHp(amount) => format!("{} temporary HP", figure(amount)),
            Step::Inflict(condition, Lasts::Cleared) => condition.to_string(),
            Step::Inflict(condition, lasts) => format!("{condition} {}", lasts.in_words()),
            Step::Hold(hold) => self.roll(
                format!(
                    "{}, escape DC {}",
                    all_of(chain!(
                        hold.conditions.iter().map(ToString::to_string),
                        hold.with.iter().map(|it| self.effect(it))
                    )),
                    hold.dc
                ),
                [("each turn", &hold.each)],
            ),
            Step::Cure(99.., any) if any.is_empty() => "ends every condition".to_owned(),
            Step::Cure(count, any) if any.is_empty() => {
                format!("ends up to {}", counted(count, "condition", "conditions"))
            }
            Step::Cure(count, all) if usize::from(*count) >= all.len() => format!("ends {}", all_of(all)),
            Step::Cure(count, some) => format!("ends {count} of {}", all_of(some)),
            Step::Irradiate(levels) => format!("{levels:+} Irradiated"),
            Step::Exhaust(levels) => format!("{levels:+} Exhaustion"),
            Step::Stabilize => "stabilizes".to_owned(),
            Step::Revive(hp) => format!("revives with {} HP", figure(hp)),
            Step::Kill => "kills".to_owned(),
            Step::Disarm => "disarms".to_owned(),
            Step::React => "they spend their reaction".to_owned(),
            Step::Give(lasts, effects) => self.given(effects, &lasts.in_words()),
            Step::Next(Lasts::Cleared, effects) => self.given(effects, "the next time"),
            Step::Next(Lasts::Fight, effects) => self.given(effects, "once in this fight"),
            Step::Next(lasts, effects) => self.given(effects, &format!("once {}", lasts.in_words())),
            Step::End(name) => format!("ends {name}"),
            Step::Inure(lasts) => format!("resists that type of damage {}", lasts.in_words()),
            Step::Mimic(lasts) => format!("the chosen spell once, with no slot, {}", lasts.in_words()),
            Step::Switch(of) => format!("one of {of} goes dormant, and a dormant one is active"),
            Step::Exchange(_, old, new) => format!("{old} goes dormant, and {new} is active"),
            Step::Carry(feet) => format!("moves them up to {feet} ft"),
            Step::Zone(lasts, steps) => self.under(&format!("in a zone {}", lasts.in_words()), steps),
            Step::Call(name, Lasts::Cleared) => format!("calls {name}"),
            Step::Call(name, lasts) => format!("calls {name} {}", lasts.in_words()),
            Step::Raise(name) => format!("raises them as {name}"),
            Step::Split => "splits in two, each with half its HP".to_owned(),
            Step::Summon(summon) => self.summons(summon),
            Step::Place(place) => self.roll(
                format!(
                    "{} {}{}{}",
                    if place.once { "a trap" } else { "a zone" },
                    place.lasts.in_words(),
                    if place.inside.is_empty() { "" } else { ", inside: " },
                    self.group(&place.inside)
                ),
                [
                    ("starting a turn there", &place.starts),
                    ("entering", &place.enters),
                    ("moving there", &place.moves),
                ],
            ),
            Step::Stack(lasts, effects) => self.given(effects, &format!("stacking {}", lasts.in_words())),
            Step::Must(tests) => format!("only if then {}", self.tests(tests)),
            Step::Reveal(facts) => format!("learns their {}", all_of(facts.iter().map(|it| it.in_words()))),
            Step::Dispel(level) => {
                format!("ends a spell of up to level {}, or a higher one on a check", figure(level))
            }
            Step::SaveAgain(any) if any.is_empty() => "saves again with advantage".to_owned(),
            Step::SaveAgain(some) => format!("saves again with advantage against being {}", either(some)),
            Step::LoseSlot(Slot::Lowest) => "takes their lowest spell slot".to_owned(),
            Step::LoseSlot(Slot::Highest) => "takes their highest spell slot".to_owned(),
            Step::LoseTempHp(amount) => format!("takes away {} temporary HP", figure(amount)),
            Step::Hide => "Stealth against passive Perception, to be Hidden".to_owned(),
            Step::Tend => "ends what an action can end".to_owned(),
            Step::Push(feet) => format!("pushes {} ft", figure(feet)),
            Step::Pull(feet) => format!("pulls {} ft", figure(feet)),
            Step::Scatter(feet) => format!("moves them {} ft at random", figure(feet)),
            Step::Fall(feet) => format!("a fall of {} ft", figure(feet)),
            Step::Swap => "changes places".to_owned(),

            Step::Close(feet) => format!("moves up to {feet} ft to them"),
            Step::Blink(feet) => format!("teleports up to {feet} ft to them"),
            Step::Overrun => "goes through, and pushes them aside".to_owned(),
            Step::TakeCover(feet) => format!("moves up to {feet} ft into cover"),
            Step::Compel(duty) => duty.in_words().to_owned(),
            Step::Replace(face) => format!("the d20 counts as {}", figure(face)),
            Step::Reflect => "turns it on its maker".to_owned(),
            Step::Redirect(feet, Whom::Others | Whom::Anyone) => {
                format!("turns it on someone else{}", within(*feet))
            }
            Step::Redirect(feet, whom) => {
                format!("turns it on one of their {}{}", whom.in_words(), within(*feet))
            }
            Step::Nearest(most, feet, whom, steps) => {
                self.under(&format!("for the nearest {most} of {}", near_the_target(*whom, *feet)), steps)
            }
            Step::Giver(steps) => self.under("for the giver", steps),
            Step::They(steps) => self.under("on the target's part", steps),
            Step::Roll(dice) => format!("takes {} as the amount", figure(dice)),
            Step::OneOf(steps) => governed("at random", &steps.iter().map(|it| self.step(it)).join(" / ")),
            Step::All(steps) if steps.is_empty() => "nothing".to_owned(),
            Step::All(steps) => self.steps(steps),
            Step::Times(count, steps) => match &steps[..] {
                [Step::Summon(summon)] => {
                    self.summons(summon).replacen("summons", &format!("summons {} ×", figure(count)), 1)
                }
                [only] => format!("{} × {}", figure(count), self.step(only)),
                _ => self.under(&format!("{} times", figure(count)), steps),
            },
            Step::Move(feet) => match figure(feet).as_str() {
                "speed" => "a free move at full speed".to_owned(),
                "half speed" => "a free move at half speed".to_owned(),
                feet => format!("{feet} ft of free movement"),
            },
            Step::Teleport(feet) => format!("teleports {feet} ft"),
            Step::Actions(count) => {
                format!("{count:+} {}", if matches!(count, 1 | -1) { "action" } else { "actions" })
            }
            Step::Gain(name, amount) if amount.constant() == Some(99) => format!("all {name} back"),
            Step::Gain(name, amount) if amount.constant() == Some(-99) => format!("{name} goes to 0"),
            Step::Gain(name, amount) if name.is("slot") => {
                format!("a slot of up to level {} back", figure(amount))
            }
            Step::Gain(name, amount) => match self.signed(amount).split_at_checked(1) {
                Some(("-", loss)) if name.is(loss) => format!("spends {name}"),
                Some(("-", loss)) => format!("loses {loss} {name}"),
                gain => format!("gains {} {name}", gain.map_or("", |(_, gain)| gain)),
            },
            Step::Perform(name) => name.to_string(),
            Step::Adjust(amount) => format!("{} to the roll", self.signed(amount)),
            Step::Reroll => "rerolls".to_owned(),
            Step::Succeed => "succeeds".to_owned(),
            Step::Critical => "it is critical".to_owned(),
            Step::Maximize => "the dice deal their most".to_owned(),
            Step::Lessen(amount) => format!("{} less damage", figure(amount)),
            Step::Halve => "halves it".to_owned(),
            Step::Negate => "negates it".to_owned(),
            Step::Intercept => "takes it in their place".to_owned(),
            Step::Survive => "stays at 1 HP".to_owned(),
            Step::Me(steps) => self.own_steps(steps),
            Step::Other(steps) => self.under("for the other party", steps),
            Step::Near(feet, whom, steps) => {
                self.under(&format!("for {}", near_the_target(*whom, *feet)), steps)
            }
            Step::Order(steps) => self.under("at an enemy", steps),
            Step::If(tests, steps) => self.under(&format!("if {}", self.tests(tests)), steps),
            Step::Remind(text) => format!("reminder: {text}"),
            Step::Note(text) => text.to_string(),
        }
    }
}
