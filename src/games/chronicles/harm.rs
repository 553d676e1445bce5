//! Damage through armour, and what comes of it: wounds, unconsciousness, death and overkill.

use itertools::Itertools;

use super::Chronicles;
use super::advantage::{piercing, stopped_by};
use super::commands::{DamageOptions, Edges};
use super::items::BANDAGE;
use super::movement::Gait;
use super::sheet::Adventurer;
use super::stats::Stat;
use super::tables::TABLES;
use crate::dice::Dice;
use crate::engine::fight::{Amount, Status};
use crate::engine::text::all_of;
use crate::engine::{
    Basis, Done, Name, NoWords, Outcome, Phrase, Play, Sum, SumTerms, Tone, Who, figures, phrase, private,
    refuse, rule, tell, words,
};
use crate::geometry::CoverGrade;

const FELLS: Outcome = Outcome::new("fells", Tone::Accent);
const KILLS: Outcome = Outcome::new("kills", Tone::Bad);

words! {
    /// What is left of a reduction when piercing exceeds the armour class.
    #[derive(Default)]
    pub enum OverPierce {
        /// The class, even where equal piercing would leave less.
        #[default]
        Printed,
        /// The class, or half if that is less.
        Smooth,
    }
}

words! {
    /// What a bandage gives back.
    #[derive(Default)]
    pub enum Bandaging {
        /// No more than the wound dealt.
        #[default]
        Capped,
        /// Its whole roll.
        Printed,
    }
}

#[derive(Clone, Copy)]
pub struct Blow {
    pub amount: Amount,
    /// Magic has none.
    pub pierce: Option<i32>,
    pub blocked: bool,
    pub cover: CoverGrade,
}

impl Blow {
    /// Of magic, in the open.
    pub fn of(amount: i32) -> Self {
        Self { amount: amount.into(), pierce: None, blocked: false, cover: CoverGrade::None }
    }
}

impl Adventurer {
    /// What their armour stops of a blow with this piercing.
    pub fn stops(&self, pierce: i32, over: OverPierce) -> i32 {
        let (class, reduction) = (self.stat(Stat::ArmorClass), self.stat(Stat::Reduction));
        let half = (reduction + 1) / 2;
        match over {
            _ if pierce < class => reduction,
            _ if pierce == class => half,
            OverPierce::Printed => reduction.min(class),
            OverPierce::Smooth => half.min(class),
        }
    }

    /// What is left of a blow after a block, cover and armour.
    fn suffers<T: SumTerms>(&self, blow: Blow, over: OverPierce) -> Sum<T> {
        let amount = blow.amount.get();
        let halved = if blow.blocked { amount / 2 - amount } else { 0 };
        let sum = Sum::starting(amount, "hit", Basis::Book, "attacks always hit");
        let sum = sum.plus(halved, "block", Basis::House, "a block halves the damage, before armour");
        if sum.total() == 0 {
            return sum;
        }
        let (cover, stops) = stopped_by(blow.cover);
        let sum = sum.plus(-stops, cover, Basis::House, "cover stops this much of any attack");
        let Some(pierce) = blow.pierce else {
            return match self.stat(Stat::MagicReduction) {
                ward @ 0.. => sum.plus(-ward, "ward", Basis::Book, "magic reduction always applies in full"),
                weak => sum.plus(-weak, "weakness", Basis::Ruling, "a negative reduction adds damage"),
            };
        };
        sum.plus(-self.stops(pierce, over), "armour", Basis::Book, "what piercing leaves of the reduction")
    }

    /// Unconsciousness, or for someone already there, death; and the least damage that brings it.
    pub fn next_step_down(&self, timed: bool) -> (Outcome, i32) {
        let (hp, most) = (self.hp.get(), self.stat(Stat::MaxHp));
        let overkill = most - if timed { self.turn.battered.get() } else { 0 };
        match self.status() {
            Status::Up => (FELLS, hp.min(overkill).max(1)),
            Status::Dead => (KILLS, i32::MAX),
            Status::Down | Status::Dying => (KILLS, (hp + most).min(overkill).max(1)),
        }
    }

    /// What is taken off a blow that is not blocked, which does not depend on its size.
    pub fn takes_off(&self, pierce: Option<i32>, cover: CoverGrade, over: OverPierce) -> i32 {
        1 - self.suffers::<NoWords>(Blow { pierce, cover, ..Blow::of(1) }, over).total()
    }

    pub fn can_bandage_self(&self) -> bool {
        !self.wounds.is_empty() && self.holds(BANDAGE)
    }
}

impl Chronicles {
    /// The GM's `damage`.
    pub(super) fn deal(
        &mut self,
        who: &Who,
        amount: i32,
        options: &DamageOptions,
        play: &mut Play<'_>,
    ) -> Done {
        let DamageOptions {
            pierce,
            magic,
            edges: Edges { block: blocked, dodge, advantage, disadvantage, cover },
        } = *options;
        let pierce = piercing::<NoWords>(
            pierce.unwrap_or_default(),
            &[advantage.then_some("advantage")],
            &[disadvantage.then_some("disadvantage"), dodge.then_some("dodge")],
        );
        if dodge {
            self.dodge(who, None, magic, play)?;
        }
        if blocked {
            self.block(who, None, magic, play)?;
        }
        let (pierce, cover) = ((!magic).then_some(pierce.total()), cover.map(Into::into).unwrap_or_default());
        rule!(play, cover != CoverGrade::Total, "{who} has total cover.");
        self.land(who, Blow { pierce, blocked, cover, ..Blow::of(amount) }, play)
    }

    pub(super) fn block(
        &mut self,
        who: &Who,
        attacker: Option<&Who>,
        magic: bool,
        play: &mut Play<'_>,
    ) -> Done {
        rule!(play, !magic, "Magic cannot be blocked.");
        self.react(who, attacker, TABLES.block_ap, "block", play)
    }

    pub(super) fn dodge(
        &mut self,
        who: &Who,
        attacker: Option<&Who>,
        magic: bool,
        play: &mut Play<'_>,
    ) -> Done {
        rule!(play, !magic, "Magic cannot be dodged.");
        self.check_free_to_move(who, Gait::Run, true, play)?;
        self.react(who, attacker, TABLES.dodge_ap, "dodge", play)
    }

    pub(super) fn land(&mut self, who: &Who, blow: Blow, play: &mut Play<'_>) -> Done {
        let sheet = self.sheet(who)?;
        let lands = blow.amount.get() > i32::from(blow.blocked);
        if let Some(pierce) = blow.pierce.filter(|_| lands && play.is_logging()) {
            let (stops, whole) = (sheet.stops(pierce, self.over_pierce), sheet.stat(Stat::Reduction));
            if whole > 0 {
                let class = sheet.stat(Stat::ArmorClass);
                tell!(play, who, Bookkeeping, Faint, "faces pierce {pierce}", pierce);
                figures!(
                    play,
                    who,
                    "class {class} stops {stops} of {reduction}",
                    class,
                    stops,
                    reduction = whole
                );
            }
        }
        let sum = match play.is_logging() {
            true => sheet.suffers(blow, self.over_pierce),
            false => Sum::unexplained(sheet.suffers::<NoWords>(blow, self.over_pierce).total()),
        };
        self.hurt(who, &sum, blow.pierce.is_some(), "", play)
    }

    /// Takes what is left of a blow after armour. A physical one leaves a wound.
    pub(super) fn hurt(
        &mut self,
        who: &Who,
        sum: &Sum,
        physical: bool,
        cause: &str,
        play: &mut Play<'_>,
    ) -> Done {
        let sheet = self.sheet(who)?;
        let (damage, before) = (sum.total().max(0), sheet.hp);
        let (was, step) = (sheet.status(), if sheet.status() == Status::Up { FELLS } else { KILLS });
        play.measure("damage", damage);
        let working =
            |link: &str| (sum.terms() > 1).then(|| private(who, phrase!("{link} {sum}", link, sum)));
        if damage == 0 {
            tell!(play, who, Result, Plain, "is unharmed{working}", working = working(":"));
            play.chance(step, false);
            return Ok(());
        }
        let (timed, sheet) = (self.is_timed(who.id), self.sheet_mut(who)?);
        sheet.hp -= damage;
        sheet.wounds.extend((physical && !sheet.dead).then(|| Amount::new(damage)));
        let battered = damage + if timed { sheet.turn.battered.get() } else { 0 };
        if timed {
            sheet.turn.battered = battered.into();
        }
        tell!(
            play,
            who,
            Result,
            Bad,
            "takes {damage}{cause}{working}",
            damage,
            cause,
            working = working(" =")
        );
        figures!(play, who, "{before} → {after}", before, after = sheet.hp);
        if was != Status::Dead && battered >= sheet.stat(Stat::MaxHp) {
            self.overkill(who, battered, play)?;
        } else {
            self.note_fall(who, was, play)?;
        }
        play.chance(step, self.sheet(who)?.status() != was);
        Ok(())
    }

    fn overkill(&mut self, who: &Who, battered: i32, play: &mut Play<'_>) -> Done {
        let sheet = self.sheet_mut(who)?;
        sheet.dead = true;
        tell!(
            play,
            who,
            Result(Milestone),
            Bad,
            "is overkilled: {damage} damage in one turn",
            damage = battered
        );
        let armour = sheet.layers().map(|(name, _)| name.clone()).collect_vec();
        armour.iter().for_each(|name| sheet.pack_mut().take(name, 1));
        sheet.worn_mut().retain(|name| !armour.contains(name));
        sheet.ruined.extend(armour.iter().cloned());
        if !armour.is_empty() {
            tell!(play, who, Result, Bad, "has their {armour} destroyed", armour = all_of(armour));
        }
        Ok(())
    }

    /// After a loss of HP.
    pub(super) fn note_fall(&mut self, who: &Who, was: Status, play: &mut Play<'_>) -> Done {
        let sheet = self.sheet_mut(who)?;
        sheet.dead |= sheet.is_past_saving();
        match sheet.status() {
            now if now == was => return Ok(()),
            Status::Dead => tell!(play, who, Result(Milestone), Bad, "dies at -100% HP"),
            _ => tell!(play, who, Result(Milestone), Bad, "falls unconscious"),
        }
        self.lose_task(who, play)?;
        self.give_up_prepared(who, play)
    }

    pub(super) fn check_alive(&self, who: &Who, play: &mut Play<'_>) -> Done {
        rule!(play, !self.sheet(who)?.dead, "{who} is dead, and death cannot be reversed.");
        Ok(())
    }

    /// Only an overruled healing reaches the dead, and it brings them back.
    pub(super) fn restore(
        &mut self,
        who: &Who,
        amount: i32,
        cause: impl FnOnce() -> Phrase,
        play: &mut Play<'_>,
    ) -> Done {
        let sheet = self.sheet_mut(who)?;
        let (before, was, most) = (sheet.hp.get(), sheet.status(), sheet.stat(Stat::MaxHp));
        let gain = amount.min(most - before).max(0);
        sheet.hp += gain;
        sheet.dead &= sheet.hp.get() <= -most;
        if sheet.hp.get() == most {
            sheet.wounds.clear();
        }
        play.measure("HP", gain);
        tell!(play, who, Result, Good, "regains {healed} HP ({cause})", healed = gain, cause = cause());
        figures!(play, who, "{before} → {after}", before, after = sheet.hp);
        if was != Status::Up && sheet.status() == Status::Up {
            tell!(play, who, Result, Good, "comes round");
        }
        Ok(())
    }

    pub(super) fn check_wounded(&self, patient: &Who, play: &mut Play<'_>) -> Done {
        self.check_alive(patient, play)?;
        if self.sheet(patient)?.wounds.is_empty() {
            refuse!("{patient} has no open wound. Other harm heals with sleep.");
        }
        Ok(())
    }

    /// The bandage is the helper's, or failing that the patient's.
    pub(super) fn bandage_owner<'w>(&self, who: &'w Who, patient: &'w Who) -> Option<&'w Who> {
        [who, patient].into_iter().find(|one| self.sheet(one).is_ok_and(|sheet| sheet.holds(BANDAGE)))
    }

    pub(super) fn vet_first_aid(&self, who: &Who, patient: &Who, play: &mut Play<'_>) -> Done {
        self.check_wounded(patient, play)?;
        rule!(play, self.bandage_owner(who, patient).is_some(), "{who} has no bandage.");
        Ok(())
    }

    pub(super) fn bandage(&mut self, who: &Who, patient: &Who, play: &mut Play<'_>) -> Done {
        self.use_up(self.bandage_owner(who, patient).unwrap_or(who), &Name::ours(BANDAGE), 1, play)?;
        self.close_wound(who, patient, &TABLES.bandage, self.bandaging, play)
    }

    /// Closes the worst wound.
    pub(super) fn close_wound(
        &mut self,
        who: &Who,
        patient: &Who,
        dice: &Dice,
        gives: Bandaging,
        play: &mut Play<'_>,
    ) -> Done {
        let wounds = &mut self.sheet_mut(patient)?.wounds;
        let Some(worst) = wounds.iter().position_max() else { return Ok(()) };
        let wound = wounds.remove(worst).get();
        let thrown = play.roll(who, "closing a wound", dice)?;
        let cause = || phrase!("{roll}, wound of {wound}", roll = thrown, wound);
        let healed = if gives == Bandaging::Capped { thrown.total().min(wound) } else { thrown.total() };
        self.restore(patient, healed, cause, play)
    }
}
