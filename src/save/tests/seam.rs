//! Makes chosen steps of `disk` fail, on this thread only.

use std::cell::RefCell;
use std::io;

use crate::save::disk::DiskCall;
use crate::save::volume::Feature;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The first step that fails, counted from 0.
    pub at: usize,
    /// How many fail from there on: one for a hiccup, all for a disk that has gone.
    pub count: usize,
    /// The step takes effect, and reports a failure all the same.
    pub late: bool,
}

impl Plan {
    pub const SOUND: Self = Self { at: 0, count: 0, late: false };
}

thread_local! {
    static UNDER_WAY: RefCell<Option<(Plan, Vec<DiskCall>)>> = const { RefCell::new(None) };
    static REFUSED: RefCell<Vec<(Feature, i32)>> = const { RefCell::new(Vec::new()) };
}

/// Gives the result, and the steps that were tried.
pub fn under<T>(plan: Plan, work: impl FnOnce() -> T) -> (T, Vec<DiskCall>) {
    UNDER_WAY.set(Some((plan, Vec::new())));
    let result = work();
    (result, UNDER_WAY.take().unwrap().1)
}

/// From now on, the volume answers each of these features with that code of the system.
pub fn refuse(features: &[(Feature, i32)]) {
    REFUSED.set(features.to_vec());
}

pub fn offered(feature: Feature) -> io::Result<()> {
    let refusal = REFUSED.with_borrow(|refused| refused.iter().copied().find(|(one, _)| *one == feature));
    refusal.map_or(Ok(()), |(_, code)| Err(io::Error::from_raw_os_error(code)))
}

pub fn attempt<T>(step: DiskCall, work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let failing = UNDER_WAY.with_borrow_mut(|under_way| {
        let (plan, steps) = under_way.as_mut()?;
        let index = steps.len();
        steps.push(step);
        (index.checked_sub(plan.at)? < plan.count).then_some(*plan)
    });
    let Some(plan) = failing else { return work() };
    if plan.late {
        work()?;
    }
    Err(io::ErrorKind::StorageFull.into())
}
