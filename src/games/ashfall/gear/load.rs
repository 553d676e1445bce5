//! What someone carries, and how much they can.

use crate::engine::{Basis, Done, NoWords, Play, Sum, SumTerms, Who, phrase, private, rule, tell};
use crate::games::ashfall::Ashfall;
use crate::games::ashfall::attributes::Attribute;
use crate::games::ashfall::sheet::{Person, Sheet};
use crate::games::ashfall::tables::TABLES;

impl Sheet {
    pub fn load(&self) -> i32 {
        self.load_sum::<NoWords>().total()
    }

    pub fn load_sum<T: SumTerms>(&self) -> Sum<T> {
        let nothing =
            Sum::<T>::starting(0, "lb", Basis::Book, "the limits are 5, 10 and 15 times the Might score");
        self.pack.iter().fold(nothing, |load, (name, item, count)| {
            load.plus(item.pounds(count), name, Basis::House, "its weight")
        })
    }
}

impl Person {
    pub fn is_heavily_laden(&self) -> bool {
        let (load, [_, heavy, _]) = (self.sheet.load(), TABLES.load);
        // This is asked for every roll, and few carry enough for their features to matter.
        load > heavy * self.sheet.geared_score(Attribute::Might) && load > self.load_limits()[1]
    }

    pub fn load_limits(&self) -> [i32; 3] {
        let might = self.rule_figure("load", "might", self.sheet.geared_score(Attribute::Might)).clamp(1, 99);
        let times = self.rule_figure("load", "times", 1).clamp(1, 99);
        let percent = self.rule_figure("load", "percent", 100).clamp(100, 999);
        let more = self.rule_figure("load", "pounds", 0).clamp(0, 9999);
        TABLES.load.map(|pounds| pounds * might * times * percent / 100 + more)
    }
}

impl Ashfall {
    pub(super) fn weigh(&self, who: &Who, play: &mut Play<'_>) -> Done {
        let one = self.roster.get(who.id)?;
        let (load, [light, heavy, most]) = (one.sheet.load(), one.load_limits());
        rule!(play, load <= most, "{who} would carry {load} lb, and can bear {most}. `drop` something.");
        if load > light {
            let (word, limit) = if load > heavy { ("heavily laden", heavy) } else { ("laden", light) };
            tell!(
                play,
                who,
                Result,
                Warn,
                "is {word}{load}",
                word,
                load = private(who, phrase!(": {load} lb is over {limit}", load, limit))
            );
        }
        Ok(())
    }
}
