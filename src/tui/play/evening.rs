//! What the table offers by itself as an evening goes on: a fight's wrap-up, cuts, and the next table.

use jiff::Timestamp;

use super::PlayScreen;
use crate::engine::command::Named;
use crate::engine::prepared::TimeSlot;
use crate::engine::verbs::campaign::{NextTable, Redo, Reverse, ShowWrapUp, Undo};
use crate::engine::verbs::gear::{AS_STORY_LOOT, Give};
use crate::engine::verbs::journal::ShowPage;
use crate::engine::verbs::scenes::StartScene;
use crate::engine::verbs::timing::{OfferCuts, StartSlot};
use crate::engine::{Draft, Name, Tone, solo};
use crate::save::Save;
use crate::tui::input::Key;
use crate::tui::overlays::{self, Answer, Question, Reply, Submission};

/// A scene that starts fewer minutes late than this is not interrupted with cuts.
const LATE: i32 = 5;

/// How things stood before a command.
pub(super) struct Before {
    standing: usize,
    was_fighting: bool,
    was_solo: bool,
    slot: Option<TimeSlot>,
    scene: Option<Name>,
    shown: Option<Name>,
}

impl PlayScreen {
    pub(super) fn before_a_command(&self) -> Before {
        let (campaign, common) = (self.save.campaign(), self.save.campaign().common());
        Before {
            standing: campaign.standing(),
            was_fighting: campaign.is_fighting(),
            was_solo: solo::under_way(common).is_some(),
            slot: common.slot.clone(),
            scene: common.scene_now.clone(),
            shown: common.journal.shown.clone(),
        }
    }

    pub(super) fn offer_what_follows(&mut self, before: &Before, done: &Draft) {
        if done.is::<StartScene>() {
            self.overlays.retain(|overlay| !overlay.is_a_wrap_up());
        }
        let is_a_correction = done.is::<Undo>() || done.is::<Redo>() || done.is::<Reverse>();
        if before.was_solo || is_a_correction || self.tutorial.is_some() {
            return;
        }
        let (context, common) = (&self.context(), self.save.campaign().common());
        let slot = |slot: &Option<TimeSlot>| slot.as_ref().map(|slot| (slot.started, slot.minutes));
        let (is_new_slot, is_new_scene) =
            (slot(&common.slot) != slot(&before.slot), common.scene_now != before.scene);
        let over = overlays::minutes_over(context);
        let reply = if before.was_fighting && !context.campaign.is_fighting() && !is_new_scene {
            overlays::wrap_up(before.standing, context).ok()
        } else {
            let is_late = is_new_slot && over > 0 || is_new_scene && over >= LATE;
            let can_cut = !common.cuts(Timestamp::now()).is_empty();
            (is_late && (can_cut || is_new_slot) && self.overlays.last().is_none_or(|it| !it.offers_cuts()))
                .then(|| overlays::cuts(context))
        };
        let has_begun = !before.was_fighting && context.campaign.is_fighting();
        let question = match has_begun && common.journal.shown == before.shown {
            true => self.about_the_page_on_show(),
            false => self.about_a_purchase(done).filter(|_| self.overlays.is_empty()),
        };
        self.obey(reply.unwrap_or_else(|| Reply::open(question)));
    }

    pub(super) fn evening_screen(&self, asked: &Draft, submission: &Submission) -> Option<Reply> {
        let context = &self.context();
        let confirmed = || Submission { is_confirmed: true, ..submission.clone() };
        match asked.verb {
            ShowWrapUp::NAME => overlays::wrap_up(0, context).ok(),
            OfferCuts::NAME
                if *asked == Draft::blank(asked.verb) || *asked == Draft::of(&OfferCuts { take: false }) =>
            {
                Some(overlays::cuts(context))
            }
            NextTable::NAME
                if !submission.is_confirmed
                    && context
                        .campaign
                        .usage(asked)
                        .is_some_and(|it| context.campaign.is_open(it).is_ok()) =>
            {
                let title = asked
                    .all(0)
                    .next()
                    .map_or_else(|| self.save.next_table_title().to_string(), ToString::to_string);
                let text = format!(
                    "Go on to \"{title}\": the same scenario from its start, with nobody seated, in a new file.\n\
                     This table is kept as it is, on the home screen.\n\
                     Close any players' screen that watches this file, or it will show the new group the ending."
                );
                let answer =
                    Answer { key: Key::Enter, words: ("⏎", "set the table"), then: vec![confirmed()] };
                Some(Reply::Open(Box::new(Question { title: "The next group", text, answers: vec![answer] })))
            }
            ShowPage::NAME if !submission.is_confirmed => {
                Some(Reply::Open(Box::new(self.about_a_secret_page(asked, confirmed())?)))
            }
            StartScene::NAME if !submission.is_confirmed => {
                Some(Reply::Open(Box::new(self.about_the_last_scene(asked, confirmed())?)))
            }
            StartSlot::NAME if !submission.is_confirmed => {
                Some(Reply::Open(Box::new(self.about_the_slot(asked, confirmed())?)))
            }
            _ => None,
        }
    }

    pub(super) fn go_to_the_next_table(&mut self, asked: &Draft) {
        let locked = |mut next: Save| next.lock().map(|()| next).map_err(|fault| fault.to_string());
        match self.save.next_table(asked).map_err(|why| why.to_string()).and_then(locked) {
            Ok(next) => {
                let (old, new) = (self.save.path().display(), next.path().display());
                let kept = format!(
                    "A fresh table. The last one is kept in {old}.\nFor the players: firebox watch {new}"
                );
                *self = Self::new(next, self.folder.clone(), self.config.clone()).saying(&kept);
            }
            Err(why) => self.say(Tone::Bad, why),
        }
    }

    /// A name that is nearly a known item's is refused, and one more key makes story loot of it.
    pub(super) fn refuse(&mut self, why: String, refused: Option<Draft>) {
        let given = refused.filter(|draft| draft.is::<Give>()).zip(why.strip_suffix(AS_STORY_LOOT));
        let Some((mut draft, text)) = given else { return self.say(Tone::Bad, why) };
        let slots =
            self.save.campaign().usage(&draft).map(|usage| usage.slots.as_slice()).unwrap_or_default();
        slots
            .iter()
            .position(|slot| slot.key == "story")
            .into_iter()
            .for_each(|flag| draft.push(flag, "yes"));
        let words = ("s", "give it as story loot");
        let answers = vec![Answer { key: Key::Char('s'), words, then: vec![Submission::new(draft)] }];
        self.overlays.push(Box::new(Question {
            title: "Nearly a known name",
            text: text.to_owned(),
            answers,
        }));
    }
}
