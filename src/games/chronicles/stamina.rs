//! Drawing Action Points from Stamina, and the two tiers of tiredness.

use std::fmt;

use super::Chronicles;
use super::sheet::{Adventurer, Turn};
use super::stats::Stat;
use crate::engine::{Basis, Done, NoWords, Play, Sum, SumTerms, Who, figures, phrase, tell, words};

const TIRED_LOSS: i32 = 2;
const EXHAUSTED_AP: i32 = 2;
const STAMINA_FOR_A_VOIDED_AP: i32 = 2;

words! {
    #[derive(Default)]
    pub enum Fatigue {
        #[default]
        Fresh,
        Tired,
        Exhausted,
    }
}

words! {
    /// What a tired character pays in Stamina for a refill.
    #[derive(Default)]
    pub enum TiredPay {
        /// The unreduced AP per turn, which gives the book's turns 10 and 20.
        #[default]
        Full,
        Received,
    }
}

/// What the start of a turn does.
#[derive(Clone, Copy)]
pub struct Refill {
    pub fatigue: Fatigue,
    pub gain: i32,
    pub voided: i32,
    pub stamina: i32,
}

impl Fatigue {
    pub fn at(stamina: i32, pool: i32) -> Self {
        match stamina {
            0.. => Self::Fresh,
            _ if stamina >= -pool => Self::Tired,
            _ => Self::Exhausted,
        }
    }

    fn slow<T: SumTerms>(self, rate: Sum<T>) -> Sum<T> {
        let least = rate.total().min(EXHAUSTED_AP);
        match self {
            Self::Fresh => rate,
            Self::Tired => rate.plus(-TIRED_LOSS, "tired", Basis::Book, "Stamina is below zero").at_least(
                least,
                "floor",
                Basis::Ruling,
                "being tired is never worse than being exhausted",
            ),
            Self::Exhausted => rate.at_most(least, "exhausted", Basis::Book, "Stamina is below -100%"),
        }
    }
}

impl Turn {
    /// Notes why AP or Stamina moved. Only the meter reads that, and a forecast's run has none.
    pub fn explain(&mut self, why: fmt::Arguments<'_>, play: &Play<'_>) {
        if !play.is_a_trial() {
            self.why = why.to_string().as_str().into();
        }
    }
}

impl Adventurer {
    pub fn stamina(&self) -> i32 {
        self.stat(Stat::MaxStamina) - self.turn.drained.get()
    }

    /// The GM's word takes effect at once, without waiting for a turn to start.
    pub fn set_stamina(&mut self, stamina: i32) {
        self.turn.drained = (self.stat(Stat::MaxStamina) - stamina).into();
        self.turn.fatigue = self.fatigue_due();
        self.turn.why = "the GM set Stamina".into();
    }

    fn fatigue_due(&self) -> Fatigue {
        Fatigue::at(self.stamina(), self.stat(Stat::MaxStamina))
    }

    /// The AP that the next turn offers, whether or not they fit.
    pub fn next_ap(&self) -> i32 {
        self.ap_when(self.fatigue_due())
    }

    pub fn next_ap_sum(&self) -> Sum {
        self.fatigue_due().slow(self.sum(Stat::ApPerTurn))
    }

    fn ap_when(&self, fatigue: Fatigue) -> i32 {
        fatigue.slow(Sum::<NoWords>::unexplained(self.stat(Stat::ApPerTurn))).total()
    }

    pub fn next_refill(&self, pay: TiredPay) -> Refill {
        self.refill_from(self.turn.ap.get(), self.stamina(), pay)
    }

    fn refill_from(&self, ap: i32, stamina: i32, pay: TiredPay) -> Refill {
        let pool = self.stat(Stat::MaxStamina);
        let fatigue = Fatigue::at(stamina, pool);
        let rate = self.ap_when(fatigue);
        let gain = rate.min(self.stat(Stat::MaxAp) - ap).max(0);
        let voided = rate - gain;
        let paid = if voided == 0 && pay == TiredPay::Full { self.stat(Stat::ApPerTurn) } else { gain };
        Refill { fatigue, gain, voided, stamina: pool.min(stamina + STAMINA_FOR_A_VOIDED_AP * voided - paid) }
    }

    /// How many turns from now the first at this tier is, if every AP is spent. Nothing beyond 99.
    pub fn turns_until(&self, tier: Fatigue, pay: TiredPay) -> Option<i32> {
        let mut stamina = self.stamina();
        (1..=99).find(|_| {
            let refill = self.refill_from(0, stamina, pay);
            stamina = refill.stamina;
            refill.fatigue >= tier
        })
    }
}

impl Chronicles {
    pub(super) fn refill(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let pay = self.tired_pay;
        let sheet = self.sheet_mut(who)?;
        let (before, refill) = (sheet.stamina(), sheet.next_refill(pay));
        let change = refill.stamina - before;
        match (refill.gain, refill.voided) {
            (gain, 0) => sheet.turn.explain(format_args!("+{gain} AP, {change:+} Stamina"), play),
            (gain, voided) => {
                sheet.turn.explain(format_args!("+{gain} AP, {voided} voided, {change:+} Stamina"), play)
            }
        }
        sheet.turn.ap += refill.gain;
        sheet.turn.drained -= change;
        if std::mem::replace(&mut sheet.turn.fatigue, refill.fatigue) != refill.fatigue {
            match refill.fatigue {
                Fatigue::Fresh => tell!(play, who, Result, Good, "has their breath back"),
                Fatigue::Tired => tell!(play, who, Result, Warn, "is tired: Stamina is below 0"),
                Fatigue::Exhausted => tell!(play, who, Result, Bad, "is exhausted, and cannot run"),
            }
        }
        tell!(play, who, Bookkeeping, Faint, "refills");
        let voided = || (refill.voided > 0).then(|| phrase!(", {voided} voided", voided = refill.voided));
        figures!(
            play,
            who,
            "{ap:+} AP{voided}, {stamina:+} Stamina",
            ap = refill.gain,
            voided = voided(),
            stamina = change
        );
        Ok(())
    }

    /// AP that cannot be kept are voided, so that standing idle tires nobody.
    pub(super) fn void_ap(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let turn = &mut self.sheet_mut(who)?.turn;
        let (voided, drained) = (std::mem::take(&mut turn.ap).get(), turn.drained.get());
        turn.drained -= STAMINA_FOR_A_VOIDED_AP * voided;
        let stamina = drained - turn.drained.get();
        turn.explain(format_args!("{voided} AP voided, {stamina:+} Stamina"), play);
        tell!(play, who, Bookkeeping, Faint, "knows of no enemy, and keeps no AP");
        figures!(play, who, "{voided} voided, {stamina:+} Stamina", voided, stamina);
        Ok(())
    }

    /// A gain or loss of Stamina outside a refill.
    pub(super) fn shift_stamina(&mut self, who: &Who, by: i32, cause: &str, play: &mut Play<'_>) -> Done {
        let sheet = self.sheet_mut(who)?;
        let before = sheet.stamina();
        sheet.turn.drained -= by;
        let change = sheet.stamina() - before;
        sheet.turn.explain(format_args!("{change:+} Stamina: {cause}"), play);
        tell!(play, who, Result, Plain, "{moves} Stamina", moves = if by < 0 { "loses" } else { "regains" });
        figures!(play, who, "{before} → {after}", before, after = sheet.stamina());
        Ok(())
    }
}
