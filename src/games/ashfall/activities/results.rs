//! Taking an activity's results.

use super::job::Job;
use super::stores::{CHOSEN, CREDITS, Capital};
use crate::dice::Dice;
use crate::engine::fight::Status;
use crate::engine::{Done, Name, Play, Who, refuse, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::activities::{Need, ROLLED, Yield};
use crate::games::ashfall::book::effect::{Amount, Formula};

const MOST_TIMES: i32 = 99;

pub fn roll_amount(who: &Who, purpose: &str, amount: &Amount, play: &mut Play<'_>) -> Done<i32> {
    if !amount.has_dice() {
        return Ok(amount.flat);
    }
    let thrown = play.roll(who, purpose, &amount.dice())?;
    tell!(
        play,
        who,
        Roll,
        Faint,
        "{purpose} {dice} = {total}",
        purpose,
        dice = thrown.dice(),
        total = thrown.total()
    );
    Ok(thrown.total())
}

/// The GM's die with a face for each of so many rows. Gives the row, from 0.
pub fn roll_row(purpose: &str, rows: usize, play: &mut Play<'_>) -> Done<usize> {
    if rows < 2 {
        return Ok(0);
    }
    let face = play.roll(None, purpose, &Dice::of(1, u32::try_from(rows).unwrap_or(u32::MAX)))?.total();
    Ok(usize::try_from(face - 1).unwrap_or(0))
}

impl Ashfall {
    /// Once someone is down, a hazard does no more to them.
    pub(super) fn standing(&self, people: &[Who]) -> Vec<Who> {
        let is_up = |who: &&Who| self.roster.sheet(who.id).is_ok_and(|it| it.status == Status::Up);
        people.iter().filter(is_up).cloned().collect()
    }

    pub(super) fn roll_for(
        &self,
        job: &Job,
        purpose: &str,
        formula: &Formula,
        play: &mut Play<'_>,
    ) -> Done<i32> {
        roll_amount(&job.who, purpose, &self.roster.get(job.who.id)?.work_out(formula, job.amount), play)
    }

    /// The odds follow only the first check and the first thing gained.
    pub(super) fn take_results(
        &mut self,
        job: &mut Job,
        results: &'static [Yield],
        play: &mut Play<'_>,
    ) -> Done {
        let mut has_gained = false;
        for result in results {
            match result {
                Yield::Gain(..) if play.is_preview() && std::mem::replace(&mut has_gained, true) => {}
                Yield::Gain(name, formula) => self.take_gain(job, name, formula, play)?,
                Yield::Check(with, dc, bands) => self.check_each(job, (with, *dc, bands), play)?,
                Yield::Radiation(intensity) => self.expose(job, *intensity, play)?,
                Yield::Roll(table) => self.roll_on(job, table, play)?,
                Yield::Edge(need, favour) => {
                    job.edges.push((need, *favour));
                    self.spare_the_immune(job, play)?;
                }
                _ if play.is_preview() => {}
                _ => play.apart_from_the_odds(|play| self.take_result(job, result, play))?,
            }
        }
        Ok(())
    }

    fn take_result(&mut self, job: &mut Job, result: &'static Yield, play: &mut Play<'_>) -> Done {
        let (who, title) = (job.who.clone(), job.title.clone());
        match result {
            Yield::Chance(percent, inner) => {
                let face = play.roll(None, &format!("a chance of {percent}%"), &Dice::of(1, 100))?.total();
                if face <= *percent {
                    self.take_results(job, inner, play)?;
                } else if job.way.is_some_and(|way| way.does.len() == 1) && job.profile.is_none() {
                    tell!(
                        play,
                        None,
                        Result,
                        Faint,
                        "{face} on a d100 is over {percent}: nothing",
                        face,
                        percent
                    );
                }
            }
            Yield::With(need, inner) => self.take_either(job, need, [&[][..], &inner[..]], play)?,
            Yield::Unless(need, usual, other) => {
                self.take_either(job, need, [&usual[..], &other[..]], play)?
            }
            Yield::Everyone(inner) => {
                for who in self.living_party() {
                    self.take_results(&mut job.of_one(&who), inner, play)?;
                }
            }
            Yield::Alone(inner) => self.take_results(&mut job.of_one(&who), inner, play)?,
            Yield::As(name, inner) => {
                self.take_results(&mut Job { title: name.clone(), ..job.clone() }, inner, play)?;
            }
            Yield::ForEachFoe(inner) => {
                (0..job.foes.max(1)).try_for_each(|_| self.take_results(job, inner, play))?;
            }
            Yield::Times(count, inner) => {
                let count = self.roll_for(job, "how often", count, play)?.min(MOST_TIMES);
                (0..count).try_for_each(|_| self.take_results(job, inner, play))?;
            }

            Yield::Gear(count, low, high) => self.draw_items(job, count, (*low, *high), false, play)?,
            Yield::Consumables(count, low, high) => self.draw_items(job, count, (*low, *high), true, play)?,
            Yield::Refund(percent) => {
                for (paid, count) in &job.cost {
                    self.receive(&who, paid, count * percent / 100, play)?;
                }
            }
            Yield::Recover(percent) => self.recover_materials(job, *percent, play)?,
            Yield::Make(is_a_masterwork) => self.make_the_piece(job, *is_a_masterwork, play)?,
            Yield::Learn => self.learn_the_formula(job, play)?,

            Yield::Delay(hours) => {
                let hours = self.roll_for(job, "hours", hours, play)?;
                self.go_by(hours * 60, &title, play)?;
            }
            Yield::Weather(weather) => self.begin_weather(weather, play)?,
            Yield::Shelter(shelter) => self.set_shelter(self.journey.shelter.max(*shelter), play),
            Yield::Build => job.way.iter().for_each(|way| self.add_to_the_base(&way.name, play)),
            Yield::RunBase(in_credits) => self.run_the_base(&who, *in_credits, play)?,
            Yield::BaseHp(change) => {
                let change = self.roll_for(job, "the base's HP", change, play)?;
                self.change_base_hp(change, play);
            }
            Yield::Promote => self.promote_the_base(play),

            Yield::Record(text) => self.add_finding(job, text, play),
            Yield::Rated(text, formula) => {
                let figure = self.roster.get(who.id)?.work_out(formula, job.total).flat;
                self.add_finding(job, &format!("{text} {figure}"), play);
            }
            Yield::Count(formula, text) => {
                let count = self.roll_for(job, "how many", formula, play)?;
                tell!(play, None, Result, Plain, "{count} {text}", count, text);
            }
            Yield::Remind(text) => {
                tell!(play, None, Bookkeeping, Warn, "Reminder, {title}: {text}", title, text)
            }
            Yield::Note(text) => tell!(play, None, Result, Plain, "{title}: {text}", title, text),
            _ => self.affect(job, result, play)?,
        }
        Ok(())
    }

    /// Each takes the second results if they meet the need, and otherwise the first.
    fn take_either(
        &mut self,
        job: &Job,
        need: &Need,
        results: [&'static [Yield]; 2],
        play: &mut Play<'_>,
    ) -> Done {
        for who in &job.targets {
            let meets = self.fulfils(self.roster.get(who.id)?, need, job);
            self.take_results(&mut job.of_one(who), results[usize::from(meets)], play)?;
        }
        Ok(())
    }

    fn add_finding(&mut self, job: &Job, text: &str, play: &mut Play<'_>) {
        let finding = format!("{}: {text}", job.subject.as_ref().unwrap_or(&job.title));
        tell!(play, &job.who, Result(Milestone), Good, "records {finding}", finding);
        // The log has all of one that is too long for the list.
        let kept = Name::ours(&finding);
        let cut = kept.as_str().rsplit_once(' ').filter(|_| kept.as_str() != finding);
        self.findings.push(cut.map_or_else(|| kept.clone(), |(start, _)| Name::ours(format!("{start}…"))));
    }

    /// An activity's edges do not bear on what its tables bring.
    pub(super) fn roll_on(&mut self, job: &mut Job, table: &Name, play: &mut Play<'_>) -> Done {
        let Some(rows) = ROLLED.get(table) else { refuse!("The book has no table called {table}.") };
        if rows.len() > 1 && play.is_preview() {
            return Ok(());
        }
        let results = loop {
            let row = roll_row(table.as_str(), rows.len(), play)?;
            if rows.len() > 1 {
                let (face, sides) = (row + 1, rows.len());
                tell!(play, None, Roll, Faint, "{table}: {face} on a d{sides}", table, face, sides);
            }
            match rows.get(row).map_or(&[][..], Vec::as_slice) {
                [Yield::Reroll] => {}
                results => break results,
            }
        };
        let mut own = Job { edges: Vec::new(), favours: Vec::new(), ..job.clone() };
        self.take_results(&mut own, results, play)?;
        job.has_checked = own.has_checked;
        Ok(())
    }

    fn take_gain(
        &mut self,
        job: &mut Job,
        name: &'static Name,
        formula: &Formula,
        play: &mut Play<'_>,
    ) -> Done {
        let given = match job.profile {
            _ if name.is(CHOSEN) => job.help.capital.map(Name::ours),
            Some(profile) if Capital::is_one(name) => {
                profile.capital.get(roll_row("the type of capital", profile.capital.len(), play)?).cloned()
            }
            _ => Some(name.clone()),
        };
        let Some(given) = given else { return Ok(()) };
        let one = self.roster.get(job.who.id)?;
        let scale = job.way.and_then(|way| way.scale.as_ref()).map_or(1, |it| one.work_out(it, 0).flat);
        let mut count = self.roll_for(job, given.as_str(), formula, play)? * scale;
        count += roll_amount(&job.who, given.as_str(), &std::mem::take(&mut job.more), play)?;
        if name.is(CREDITS) {
            count = job.profile.map_or(count, |profile| count * profile.credits / 100);
        }
        play.measure(name.as_str(), count.max(0));
        match name.is(CREDITS) && job.is_shared {
            _ if play.is_preview() => Ok(()),
            true => self.share_out(&job.who, count, play),
            false => self.receive(&job.who, &given, count, play),
        }
    }
}
