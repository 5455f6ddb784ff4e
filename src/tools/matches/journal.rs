//! The results so far, on disk, so that a match can go on after an interruption.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::calibration::Calibration;
use super::referee::Played;
use super::score::Outcome;
use super::{Pair, Terms};
use crate::crossword::Luck;
use crate::files::{self, FileError, Limit};

const VERSION: u32 = 2;

/// One player's use of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    pub moves: u64,
    pub seconds: f64,
    pub losses_on_time: u64,
}

impl Timing {
    pub fn add(&mut self, other: Self) {
        self.moves = self.moves.saturating_add(other.moves);
        self.seconds += other.seconds;
        self.losses_on_time = self.losses_on_time.saturating_add(other.losses_on_time);
    }
}

#[derive(Serialize, Deserialize)]
pub struct Journal {
    version: u32,
    terms: Terms,
    pub timings: [Timing; 2],
    /// Those of the first deals, in order.
    pub pairs: Vec<Pair>,
    /// The engine's luck in each of those. Version 1 measured none.
    #[serde(default)]
    luck: Vec<Luck>,
    #[serde(default)]
    pub calibration: Calibration,
}

impl Journal {
    /// Where a match with these terms is kept if the user names no file.
    pub fn usual_path(terms: &Terms, folder: &Path) -> PathBuf {
        folder.join(format!(
            "match-{:016x}.json",
            xxh3_64(&serde_json::to_vec(terms).unwrap_or_default())
        ))
    }

    pub fn new(terms: &Terms) -> Self {
        Self {
            version: VERSION,
            terms: terms.clone(),
            timings: Default::default(),
            pairs: Vec::new(),
            luck: Vec::new(),
            calibration: Calibration::default(),
        }
    }

    pub fn enter(&mut self, Played { pair, luck, timings, forecasts }: Played) {
        self.pairs.push(pair);
        self.luck.push(luck);
        self.timings.iter_mut().zip(timings).for_each(|(sum, timing)| sum.add(timing));
        self.calibration.add_deal(&forecasts);
    }

    /// The result of each deal, with its luck taken out.
    pub fn outcomes(&self) -> Vec<Outcome> {
        self.pairs.iter().zip(&self.luck).map(|(pair, &luck)| Outcome::of(pair, luck)).collect()
    }

    pub fn has_luck(&self) -> bool {
        self.luck.iter().any(|&luck| luck != Luck::default())
    }

    /// A file that is no journal is refused even for a fresh start, which would replace it.
    pub fn open(path: &Path, terms: &Terms, is_fresh: bool) -> Result<Self, FileError> {
        if !path.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(Self::new(terms));
        }
        let refuse = |problem: String| FileError::new(path.display(), problem);
        let mut journal: Self =
            files::parse_json(&files::read_text(path, Limit::Collection)?, VERSION)
                .map_err(|problem| refuse(format!("it is no journal of a match ({problem})")))?;
        if is_fresh {
            return Ok(Self::new(terms));
        }
        files::check_same(&journal.terms, terms).map_err(|problem| {
            refuse(format!("it is of a match {problem}"))
                .and("name another journal, or start again with --fresh")
        })?;
        journal.luck.resize(journal.pairs.len(), Luck::default());
        Ok(Self { version: VERSION, ..journal })
    }

    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        files::write_atomically(path, |out| Ok(serde_json::to_writer(out, self)?))
    }
}
