//! The real binary in a real terminal, played by keys alone.
#![cfg(test)]
#![cfg(unix)]

mod campaign;
mod config;
mod convention;
mod descent;
mod exits;
mod map;
mod pty;
mod solo;
mod typing;
