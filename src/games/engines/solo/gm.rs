//! The automatic GM: Setbacks, deeds, derailing, the pursuit, and prompts to narrate.

use super::deck::Deck;
use super::rules::Deeds;
use super::tables::{Cue, HOUSE, STORY};
use super::twist::Effect;
use super::{DEPTHS, Falter, Fate, Lead, Solo, not_solo};
use crate::engine::{Done, Name, Play, Who, phrase, private, rule, tell};
use crate::games::engines::Engines;
use crate::games::engines::descent::Leg;
use crate::games::engines::engine::Structure;
use crate::games::engines::placing::Face;
use crate::games::engines::tables::TABLES;

/// At this lead or less, the pursuit is in sight.
pub const NEAR: Lead = Lead::new(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setback {
    Damage,
    Track,
}

/// On the long line, only a Turn of so many dice, or a falter from this Speed, is narrated.
const GREAT_DICE: usize = 6;
const GREAT_SPEED: Face = Face::new(5);

impl Solo {
    /// The long line asks no questions, so it leaves off the one that ends a prompt.
    fn wording<'t>(&self, prompt: &'t str) -> &'t str {
        prompt.rfind(". ").filter(|_| self.long_line.is_some()).map_or(prompt, |stop| &prompt[..=stop])
    }

    /// Gives the next prompt from a table.
    fn ask(&mut self, cue: Cue, play: &mut Play<'_>) {
        let given = self.given.entry(cue).or_default();
        let place = (self.prompts.count() + given.count()) as usize;
        *given += 1;
        let prompt = self.wording(Deck::Prompts.card(self.seed, STORY.prompts(cue), place).as_str());
        // The long line's story is told by its places, which these remarks would interrupt.
        match self.long_line.is_some() && cue != Cue::Derailing {
            true => tell!(play, None, Action, Story, "{prompt}", prompt),
            false => tell!(play, None, Story, Story, "{prompt}", prompt),
        }
    }

    fn lose_lead(&mut self, turns: i32, cause: &str, play: &mut Play<'_>) {
        let before = self.lead;
        self.lead -= turns;
        tell!(
            play,
            None,
            Bookkeeping,
            Warn,
            "{cause}: lead {before} → {after}",
            cause,
            before,
            after = self.lead
        );
    }
}

impl Engines {
    /// What the GM will pick at the next falter.
    pub(in crate::games::engines) fn next_setback(&self) -> Option<Setback> {
        const MIX: [Setback; 3] = [Setback::Damage, Setback::Damage, Setback::Track];
        let solo = self.running()?;
        let count = solo.setbacks.count() as usize;
        Some(match self.twist().map(|twist| twist.effect) {
            // The long line's marks would move with a longer Track.
            _ if solo.long_line.is_some() || solo.added.get() >= HOUSE.most_added => Setback::Damage,
            Some(Effect::Lengthening) => Setback::Track,
            Some(Effect::Damage(_)) => Setback::Damage,
            _ => *Deck::Setbacks.card_of_pile(solo.seed, count / MIX.len(), &MIX, count),
        })
    }

    pub(super) fn face_setback(&mut self, _: &Falter, play: &mut Play<'_>) -> Done {
        let (setback, who) = (self.next_setback().ok_or_else(not_solo)?, self.active()?.who());
        let (speed, rules) = (self.speed(), self.rules());
        let (spaces, slower) = (TABLES.at(speed).spaces, Face::new(speed.get() - rules.slowing));
        let (added, cue) = match setback {
            Setback::Damage => self.setback_damage(play).map(|()| (0, Cue::Damage))?,
            Setback::Track => self.setback_track(play).map(|()| (spaces, Cue::Lengthening))?,
        };
        if slower < speed {
            self.problem_mut()?.speed = slower;
            tell!(play, &who, Result, Plain, "loses way: Speed {speed} → {slower}", speed, slower);
        }
        let derails = self.off_the_rails().is_some();
        let solo = self.running_mut().ok_or_else(not_solo)?;
        solo.added += added;
        solo.setbacks += 1;
        play.involving([&who], |play| {
            if rules.stall > 0 {
                solo.lose_lead(rules.stall, "Held up", play);
            }
            if !derails && (solo.long_line.is_none() || speed >= GREAT_SPEED) {
                solo.ask(cue, play);
            }
        });
        Ok(())
    }

    /// Why no deed can be claimed now, whatever the Speed.
    pub(in crate::games::engines) fn deeds_barred(&self) -> Option<&'static str> {
        match (self.running()?.deeds.get(), self.rules().deeds) {
            (_, Deeds::Barred) => Some("This Problem's twist allows no deeds."),
            (_, Deeds::Free) | (1.., _) => None,
            _ => Some("The stock of deeds is empty. Some routes bring more."),
        }
    }

    /// Of this Speed's deeds, the one that the GM suggests for this Turn.
    pub(in crate::games::engines) fn deed_on_offer(&self) -> Option<&'static Name> {
        let (solo, deeds) = (self.running()?, &TABLES.at(self.speed()).deeds);
        let turn = self.problem().ok()?.turns.count() as usize;
        (!deeds.is_empty() && self.deeds_barred().is_none())
            .then(|| Deck::Deeds.card_of_pile(solo.seed, solo.way.len(), deeds, turn))
    }

    pub(in crate::games::engines) fn spend_deed(&mut self, play: &mut Play<'_>) -> Done {
        let (barred, free) = (self.deeds_barred(), self.rules().deeds == Deeds::Free);
        rule!(play, barred.is_none(), "{}", barred.unwrap_or_default());
        if let Some(solo) = self.running_mut().filter(|_| !free) {
            solo.deeds -= 1;
        }
        Ok(())
    }

    pub(in crate::games::engines) fn pursue(&mut self) {
        if let Some(solo) = self.running_mut() {
            solo.lead -= 1;
        }
    }

    /// Half of all Turns are triumphs, so only the greater ones get a prompt.
    pub(in crate::games::engines) fn remark_on(&mut self, laid: usize, play: &mut Play<'_>) {
        let least = if self.long_line().is_some() { GREAT_DICE } else { TABLES.dice_for_a_triumph + 1 };
        let great = laid >= least && self.problem().is_ok_and(|one| one.spaces() > 0);
        if let Some(solo) = self.running_mut().filter(|_| great) {
            solo.ask(Cue::Triumph, play);
        }
    }

    pub(in crate::games::engines) fn pull_ahead(&mut self, play: &mut Play<'_>) {
        let Some(solo) = self.running_mut().filter(|solo| solo.way.len() < DEPTHS && solo.gain > Lead::MIN)
        else {
            return;
        };
        let (before, longest) = (solo.lead, solo.longest_lead());
        solo.lead += solo.gain.get().min(longest - before.get()).max(0);
        let most = if solo.lead.get() >= longest { ", the most" } else { "" };
        tell!(
            play,
            None,
            Result,
            Good,
            "{pursuer} falls back: lead {before} → {after}{most}",
            pursuer = solo.pursuer().name,
            before,
            after = solo.lead,
            most
        );
        if solo.long_line.is_none() {
            solo.ask(Cue::Overcome, play);
        }
    }

    pub(in crate::games::engines) fn wait_in_the_shed(&mut self, play: &mut Play<'_>) -> Done {
        let Some(solo) = self.running_mut() else { return Ok(()) };
        let (lead, turns) = (solo.lead, HOUSE.shed_turns);
        rule!(play, lead.get() > turns, "The Shed costs {turns} lead, and with {lead} you would be caught.");
        solo.lose_lead(turns, "A stop for repairs", play);
        solo.ask(Cue::Shed, play);
        Ok(())
    }

    fn off_the_rails(&self) -> Option<Who> {
        let mut engines = self.rails.iter().filter_map(|id| self.roster.get(*id).ok());
        engines.find(|engine| engine.sheet.structure == Structure::MIN).map(|engine| engine.who())
    }

    /// After every command: rerails whoever has fallen, and ends the descent if it is won or lost.
    pub(in crate::games::engines) fn judge_descent(&mut self, play: &mut Play<'_>) -> Done {
        let Some(solo) = self.running() else { return Ok(()) };
        if solo.way.len() >= DEPTHS && self.leg != Leg::Problem {
            return self.meet(Fate::Victory, play);
        }
        while let Some(who) = self.off_the_rails().filter(|_| self.leg == Leg::Problem) {
            let solo = self.running_mut().ok_or_else(not_solo)?;
            if solo.jacks.get() == 0 {
                tell!(play, &who, Result(Milestone), Bad, "derails, and there is no jack left");
                return self.meet(Fate::Wrecked, play);
            }
            solo.jacks -= 1;
            let structure = HOUSE.rerailed_structure;
            let with = || private(&who, phrase!(" with Structure {structure}", structure));
            tell!(play, &who, Result(Milestone), Bad, "derails! Back on{with}, at Speed 1", with = with());
            play.involving([&who], |play| {
                solo.lose_lead(HOUSE.derailing_turns, "A jack is spent", play);
                solo.ask(Cue::Derailing, play);
            });
            self.roster.sheet_mut(who.id)?.structure = structure.into();
            self.problem_mut()?.speed = Face::MIN;
        }
        // The finale wins no lead back, and the run has yet to hear that it is overcome.
        if self.long_line().is_some() && self.leg == Leg::Downtime {
            return Ok(());
        }
        let solo = self.running_mut().ok_or_else(not_solo)?;
        if solo.lead == Lead::MIN {
            return self.meet(Fate::Caught, play);
        }
        if solo.lead <= NEAR && !std::mem::replace(&mut solo.warned, true) {
            tell!(play, None, Story, Warn, "{near}", near = solo.wording(&solo.pursuer().near));
        }
        Ok(())
    }
}
