//! The real binary, killed, starved and raced. Faults within one process are in src/save/tests.
#![cfg(test)]

#[cfg(target_os = "linux")]
mod edges;
mod edits;
mod home;
mod imports;
mod kills;
#[cfg(unix)]
mod limits;
mod paths;
mod samples;
mod scripts;
mod writers;
