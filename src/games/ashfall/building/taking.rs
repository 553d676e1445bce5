//! Taking an entry, giving it up, and what then comes or goes by itself.

use itertools::Itertools;

use super::choices::{answers, likeliest};
use super::{Entry, Offer, Purchase, Standing};
use crate::engine::text::all_of;
use crate::engine::{Done, Name, Play, Who, figures, phrase, refuse, rule, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::book::character::TREES;
use crate::games::ashfall::book::effect::Feature;
use crate::games::ashfall::commands::Take;
use crate::games::ashfall::sheet::Sheet;

impl Sheet {
    /// Gives the traits, milestones and features of a path that are due, and takes away those that are
    /// not. Says what was gained.
    pub fn catch_up(&mut self) -> Vec<Name> {
        let mut gained = self.catch_up_with_background();
        // A character who has taken nothing needs no tree or path to be read.
        let has_tree = self.features.values().any(|feature| feature.tree().is_some());
        let in_trees = has_tree.then(|| TREES.iter().flat_map(Entry::in_tree)).into_iter().flatten();
        let in_paths = (!self.features.is_empty()).then(Entry::masteries).into_iter().flatten();
        for entry in in_trees.chain(in_paths).filter(|entry| entry.is_earned()) {
            if !self.prerequisites(entry).is_empty() {
                self.features.remove(entry.name());
            } else if !self.features.contains_key(entry.name()) {
                let asked = entry.effects().iter().filter_map(|effect| self.options_in(entry, effect));
                let picks = likeliest(&asked.collect_vec(), &[]);
                self.features.insert(entry.name().clone(), entry.feature(picks));
                gained.push(entry.name().clone());
            }
        }
        self.catch_up_with_choices();
        gained
    }

    /// The bought entries whose prerequisites they do not meet.
    fn unsupported(&self) -> Vec<&'static Name> {
        let held =
            Entry::all().filter(|entry| !entry.is_earned() && self.features.contains_key(entry.name()));
        held.filter(|entry| !self.prerequisites(*entry).is_empty()).map(Entry::name).collect()
    }
}

fn in_brackets(picks: &[Name]) -> String {
    if picks.is_empty() { String::new() } else { format!(" ({})", picks.iter().join(", ")) }
}

impl Ashfall {
    pub(in crate::games::ashfall) fn take(&mut self, take: &Take, play: &mut Play<'_>) -> Done {
        let (who, entry) = (&take.name, Entry::find(&take.title)?);
        let (sheet, name) = (self.roster.sheet(who.id)?, entry.name());
        let questions = self.questions(sheet, entry);
        match sheet.offer(entry).standing {
            Standing::Held if take.choice.is_empty() => refuse!("{who} has {name} already."),
            Standing::Held if matches!(entry, Entry::Talent(talent) if talent.repeats) => {
                return self.take_again(who, entry, answers(name, &questions, &take.choice)?, play);
            }
            Standing::Held => {
                let picks = answers(name, &questions, &take.choice)?;
                tell!(play, who, Result, Plain, "changes {name} to {picks}", name, picks = all_of(&picks));
                let change =
                    |sheet: &mut Sheet| sheet.features.extend([(name.clone(), entry.feature(picks))]);
                return self.grow(who, change).map(drop);
            }
            Standing::Locked(why) if entry.is_earned() => refuse!("{name} {why}."),
            Standing::Locked(why) => play.breach(format!("{name} {why}."))?,
            Standing::Open | Standing::Short(_) => {}
        }
        self.acquire(who, entry, answers(name, &questions, &take.choice)?, play)
    }

    /// Each choice of a talent that repeats uses a pick.
    fn take_again(&mut self, who: &Who, entry: Entry, picks: Vec<Name>, play: &mut Play<'_>) -> Done {
        let (sheet, name) = (self.roster.sheet(who.id)?, entry.name());
        let held = sheet.features.get(name).map_or(&[][..], Feature::picks);
        if picks.iter().any(|pick| held.contains(pick)) {
            refuse!("{who} has {name}{} already.", in_brackets(&picks));
        }
        let locks = sheet.locks(entry);
        rule!(play, locks.is_empty(), "{name} {}.", all_of(&locks));
        tell!(play, who, Result(Milestone), Good, "takes {name}{picks}", name, picks = in_brackets(&picks));
        let feature = entry.feature([held, &picks].concat());
        self.grow(who, |sheet| sheet.features.extend([(name.clone(), feature)])).map(drop)
    }

    /// Pays for an entry and puts it on the sheet, whatever locks it.
    pub(super) fn acquire(&mut self, who: &Who, entry: Entry, picks: Vec<Name>, play: &mut Play<'_>) -> Done {
        let (Offer { price, .. }, name) = (self.roster.sheet(who.id)?.offer(entry), entry.name());
        let paid = self.spend_cp(who, price.total(), play)?;
        tell!(play, who, Result(Milestone), Good, "takes {name}{picks}", name, picks = in_brackets(&picks));
        let ability = match entry {
            Entry::Ability(tree, ability) => Some((tree, ability)),
            _ => None,
        };
        self.grow(who, |sheet| {
            let place = ability.map(|(tree, ability)| (tree.name.clone(), ability.tier));
            sheet.record(Purchase { name: name.clone(), paid: paid.into(), place });
            sheet.features.insert(name.clone(), entry.feature(picks));
        })?;
        let sheet = self.roster.sheet_mut(who.id)?;
        if price.total() > 0 {
            let working = (price.terms() > 1).then(|| phrase!(" ({price})", price));
            figures!(play, who, "{paid} CP{working}, {left} left", paid, working, left = sheet.cp().total());
        }
        let (before, cost) = (sheet.humanity, ability.map_or(0, |(_, ability)| sheet.humanity_cost(ability)));
        if cost > 0 {
            sheet.humanity -= cost;
            tell!(play, who, Result, Warn, "loses Humanity");
            figures!(play, who, "{before} → {after}", before, after = sheet.humanity);
        }
        for what in entry.judged() {
            tell!(play, who, Bookkeeping, Warn, "needs the GM's word for {name}: {what}", name, what);
        }
        self.give_what_is_due(who, play)
    }

    pub(in crate::games::ashfall) fn give_what_is_due(&mut self, who: &Who, play: &mut Play<'_>) -> Done {
        let mut gained = Vec::new();
        self.grow(who, |sheet| gained = sheet.catch_up())?;
        let features = &self.roster.sheet(who.id)?.features;
        for (name, feature) in gained.iter().filter_map(|name| features.iter().find(|(own, _)| *own == name))
        {
            let picks = in_brackets(feature.picks());
            tell!(play, who, Result(Milestone), Good, "gains {name}{picks}", name, picks);
        }
        Ok(())
    }

    /// Strikes a feature off, and gives back its Character Points.
    pub(in crate::games::ashfall) fn give_up(&mut self, who: &Who, name: &Name, play: &mut Play<'_>) -> Done {
        let sheet = self.roster.sheet_mut(who.id)?;
        let before = sheet.unsupported();
        let paid = sheet.refund(name);
        sheet.features.remove(name);
        if sheet.catch_up().contains(name) {
            refuse!("{name} comes by itself, with a background, a path or a tree's points.");
        }
        let resting = sheet.unsupported().into_iter().filter(|other| !before.contains(other)).collect_vec();
        if !resting.is_empty() {
            play.breach(format!("{who} needs {name} for {}.", all_of(resting)))?;
        }
        tell!(play, who, Result, Plain, "forgets {name}", name);
        if paid > 0 {
            figures!(play, who, "{paid} CP back, {left} in hand", paid, left = sheet.cp().total());
        }
        Ok(())
    }
}
