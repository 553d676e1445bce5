//! Who is in a campaign and where it stands. That takes reading the whole save, so it is done on
//! another thread, for those in view, and the screen never waits for it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};

use itertools::Itertools;

use crate::campaign::{Campaign, Summary};
use crate::engine::{Focus, Rich, Row};
use crate::save::{Save, Snapshots};

/// About 6,000 entries, or a fifth of a second. A longer campaign is known by its snapshot, or else
/// by its header alone.
const LARGEST: u64 = 4 << 20;

pub struct Standing {
    pub party: Vec<Row>,
    pub summary: Summary,
}

impl Standing {
    fn of(campaign: &dyn Campaign) -> Self {
        Self { party: campaign.view(&Focus::default(), None).party, summary: campaign.summary_of_play() }
    }

    /// What tells two tables of one scenario apart: the players, or failing them their characters.
    /// It has as many whole names as fit, and counts the rest.
    pub fn people(&self, width: usize) -> Rich {
        let Summary { players, party, .. } = &self.summary;
        let all = if players.is_empty() { party } else { players };
        let mut ways = (1..=all.len()).rev().map(|count| {
            let names = Rich::new().faint(all[..count].iter().join(", "));
            if count < all.len() { names.faint(format!(" +{}", all.len() - count)) } else { names }
        });
        ways.find(|way| way.width() <= width).unwrap_or_default()
    }
}

type Read = (PathBuf, Option<Standing>);

#[derive(Default)]
pub struct Standings {
    reader: Option<(Sender<PathBuf>, Receiver<Read>)>,
    known: HashMap<PathBuf, Option<Standing>>,
    /// Their reading begins at the next frame, so that it cannot hold this one up.
    wanted: Vec<PathBuf>,
    awaited: usize,
}

impl Standings {
    pub fn get(&self, path: &Path) -> Option<&Standing> {
        self.known.get(path)?.as_ref()
    }

    pub fn are_awaited(&self) -> bool {
        self.awaited > 0 || !self.wanted.is_empty()
    }

    pub fn ask_for(&mut self, path: &Path) {
        if !self.known.contains_key(path) {
            self.known.insert(path.to_owned(), None);
            self.wanted.push(path.to_owned());
        }
    }

    /// Takes in those that have been read. The tests wait for all of them.
    pub fn collect(&mut self) {
        for path in self.wanted.drain(..) {
            let (asks, _) = self.reader.get_or_insert_with(start_reading);
            self.awaited += usize::from(asks.send(path).is_ok());
        }
        let Some((_, answers)) = &self.reader else { return };
        let next = || if cfg!(test) { answers.recv().ok() } else { answers.try_recv().ok() };
        for (path, standing) in std::iter::from_fn(next).take(self.awaited) {
            self.known.insert(path, standing);
            self.awaited -= 1;
        }
    }
}

/// The thread ends when the home screen does.
fn start_reading() -> (Sender<PathBuf>, Receiver<Read>) {
    let ((asks, asked), (answer, answers)) = (mpsc::channel::<PathBuf>(), mpsc::channel());
    std::thread::spawn(move || {
        asked.iter().try_for_each(|path| {
            let is_short = path.metadata().is_ok_and(|file| file.len() <= LARGEST);
            let standing = match is_short {
                true => Save::open(&path).ok().map(|save| Standing::of(save.campaign())),
                false => Snapshots::usual().glance(&path).map(|campaign| Standing::of(campaign.as_ref())),
            };
            answer.send((path, standing)).ok()
        })
    });
    (asks, answers)
}
