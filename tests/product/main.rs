//! The product as its users meet it: by the protocol, the command line and their own files.

mod cli;
mod client;
mod faults;
mod formats;
mod manual;
mod other_games;
mod refusals;
mod searching;
mod timing;
