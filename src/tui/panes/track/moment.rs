//! What has just happened on the Track, read from how it stood before the latest command.

use std::time::Duration;

use ratatui::style::Color;

use super::picture::Paint;
use crate::engine::{EngineFigures, Going, Id, Locomotive, Tone, Track};
use crate::tui::motion::Motion;

const MOVE: Duration = Duration::from_millis(450);
const MOMENT: Duration = Duration::from_millis(900);

/// Words across the sky.
#[derive(Clone, Copy)]
pub struct Banner {
    pub text: &'static str,
    pub tone: Tone,
}

impl Banner {
    pub fn paint(self) -> Paint {
        match self.tone {
            Tone::Good => Paint::new([113, 28, 64], Color::LightGreen, '#'),
            Tone::Bad => Paint::new([203, 160, 167], Color::LightRed, '#'),
            _ => Paint::GOLD,
        }
    }
}

#[derive(Default)]
pub struct Moment {
    /// The dice that the train has run over. It catches up with those that are laid.
    pub travelled: f32,
    /// Counts up while anything moves, and is 0 at rest.
    pub frame: i32,
    /// From 0 to 1, while an Engine triumphs or is hurt.
    pub burst: Option<(Id, Tone, f32)>,
    /// How far a Problem that is overcome has fallen, from 0 to 1.
    pub fallen: f32,
    pub banner: Option<Banner>,
}

impl Moment {
    pub fn of(track: &Track, before: Option<&Track>, motion: &mut Motion) -> Self {
        let banner = |text, tone| Some(Banner { text, tone });
        let mut moment = Self {
            travelled: track.laid.len() as f32,
            fallen: f32::from(track.going == Going::Overcome),
            banner: match track.going {
                Going::Faltering => banner("SETBACK", Tone::Bad),
                Going::Overcome => banner("OVERCOME", Tone::Good),
                Going::Arrived => banner("VICTORY", Tone::Accent),
                Going::Stopped => banner("THE END", Tone::Bad),
                Going::Waiting | Going::Running => None,
            },
            ..Self::default()
        };
        let Some(before) = before.filter(|before| before.title == track.title) else { return moment };
        let changed = |has: fn(&EngineFigures, &EngineFigures) -> bool| {
            let was = |now: &Locomotive| before.train.iter().find(|it| it.id == now.id)?.figures.as_ref();
            let is_it = |now: &&Locomotive| {
                was(now).zip(now.figures.as_ref()).is_some_and(|(was, now)| has(was, now))
            };
            track.train.iter().find(is_it).map(|engine| engine.id)
        };
        let triumph = changed(|was, now| now.triumphs > was.triumphs).map(|id| (id, Tone::Accent));
        let harm = changed(|was, now| now.setbacks > was.setbacks || now.structure.now < was.structure.now);
        let (burst, is_won) =
            (triumph.or(harm.map(|id| (id, Tone::Bad))), before.going != track.going && moment.fallen > 0.0);
        if track.laid.len() > before.laid.len()
            && let Some(progress) = motion.progress(MOVE)
        {
            moment.travelled -= (track.laid.len() - before.laid.len()) as f32 * (1.0 - progress).powi(2);
            moment.frame = 1 + (progress * 6.0) as i32;
        }
        if (burst.is_some() || is_won)
            && let Some(progress) = motion.progress(MOMENT)
        {
            moment.frame = 1 + (progress * 12.0) as i32;
            moment.burst = burst.map(|(id, tone)| (id, tone, progress));
            moment.fallen *= if is_won { progress } else { 1.0 };
            moment.banner = moment.banner.or(triumph.and(banner("TRIUMPH", Tone::Accent)));
        }
        moment
    }
}
