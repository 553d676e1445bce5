//! What released versions wrote and printed, against what this one does with it.
#![cfg(test)]

mod commands;
mod content;
mod coverage;
mod exports;
mod files;
mod schema;
mod transcripts;
mod upgrades;
