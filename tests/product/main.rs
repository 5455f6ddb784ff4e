//! The product as its users meet it: by the protocol, the command line and their own files.

mod batches;
mod cli;
mod client;
mod corrections;
mod drill;
mod edits;
mod endings;
mod explain;
mod faults;
mod formats;
mod going_on;
mod grids;
mod growth;
mod hidden_tiles;
mod kept_lists;
mod known_bag;
mod languages;
mod layers;
mod limits;
mod lookahead;
mod manual;
mod matches;
#[cfg(target_os = "linux")]
mod mishaps;
mod network;
mod other_games;
mod other_programs;
mod pictures;
mod records;
mod refusals;
#[cfg(unix)]
mod repl;
mod review;
mod scoresheets;
mod searching;
mod season;
mod selfplay;
mod sessions;
mod slips;
mod soak;
mod suites;
mod table;
mod timing;
mod why;
mod word_files;
mod word_lists;
