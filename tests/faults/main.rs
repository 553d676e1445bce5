//! The real binary, killed, starved and raced. Faults within one process are in src/save/tests.
#![cfg(test)]

mod home;
mod kills;
#[cfg(unix)]
mod limits;
mod paths;
mod samples;
mod scripts;
mod writers;
