//! What tells the grades of one engine and one setting from those of any other.

use std::fmt::Debug;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::common::{Limits, Mode};
use crate::engine::Engine;
use crate::games::Position;
use crate::search::Stop;

/// The work of the trial search, which takes a millisecond or two.
const TRIAL_PAIRS: u64 = 24;

/// Whoever made some grades.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grader {
    /// A hash of the engine, its options and its data.
    pub engine: String,
    /// The limits of each search, in the words that follow `go`.
    pub limits: String,
}

/// A name that is the same for things that print the same.
pub fn hash(thing: &dyn Debug) -> String {
    crate::files::fingerprint(format!("{thing:?}").as_bytes())
}

impl Grader {
    /// For a game in which `first` is the first position that can be searched.
    ///
    /// Names and version numbers miss a table that was fitted again, or a search that was changed
    /// between releases. So the engine is also known by what a tiny, repeatable search finds.
    pub fn of(engine: &Engine, first: &Position, limits: &Limits) -> Self {
        let trial = match first.crossword() {
            Some(_) => Limits { mode: Mode::Sim, ..Limits::iterations(TRIAL_PAIRS) },
            None => Limits::mode(Mode::Gen),
        };
        let trial = Limits { threads: Some(1), lines: Some(8), is_analysis: true, ..trial };
        let found = engine.sibling().analyse_with(first, &trial, &Stop::default(), |_| {});
        let found = found.map(|analysis| analysis.candidates).unwrap_or_default();
        let found: Vec<String> = found
            .iter()
            .map(|one| format!("{} {:.3} {:.4?}", one.action, one.equity, one.chance))
            .collect();
        let options = &engine.resources.options;
        // The trial meets only a few leaves, so all of them are hashed.
        let mut leaves = Vec::new();
        let table = first.crossword().and_then(|game| game.config().evaluation.leaves.as_ref());
        table.iter().for_each(|table| _ = table.write(&mut leaves));
        let data = (first.fingerprint(), xxh3_64(&leaves), &options.winning);
        let choices = (options.eval, &options.search, options.seed);
        Self {
            engine: hash(&(env!("CARGO_PKG_VERSION"), data, choices, found)),
            limits: words(limits),
        }
    }
}

fn words(limits: &Limits) -> String {
    let numbers = [
        ("movetime", limits.movetime.map(|time| time.as_millis() as u64)),
        ("depth", limits.depth.map(u64::from)),
        ("iterations", limits.iterations),
        ("nodes", limits.nodes),
        ("threads", limits.threads.map(|threads| threads as u64).filter(|&threads| threads > 1)),
    ];
    let numbers =
        numbers.into_iter().filter_map(|(name, value)| Some(format!("{name} {}", value?)));
    let mode = (limits.mode != Mode::Auto).then(|| limits.mode.to_string());
    // Any rarer limit only has to make the text differ.
    let rest = Limits {
        mode: Mode::Auto,
        movetime: None,
        depth: None,
        iterations: None,
        nodes: None,
        threads: None,
        ..limits.clone()
    };
    let rest = (rest != Limits::default()).then(|| format!("and others ({})", hash(&rest)));
    mode.into_iter().chain(numbers).chain(rest).join(" ")
}
