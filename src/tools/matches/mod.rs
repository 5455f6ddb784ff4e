//! Two engines on paired deals: each deal is played twice, with the seats swapped.

mod journal;
mod player;
mod referee;
mod score;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

pub use journal::Timing;
pub use player::Entrant;
pub use score::{Pair, Score, Sprt, Verdict};

use crate::engine::Engine;
use crate::error::Error;
use journal::Journal;

const SAVE_EVERY: Duration = Duration::from_secs(1);

/// All that decides the result of a deal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub engine: Entrant,
    pub opponent: Entrant,
    pub seed: u64,
    /// Each player's milliseconds for a game, and what each move adds.
    pub clock: Option<(u64, u64)>,
}

pub struct Match {
    pub terms: Terms,
    pub pairs: usize,
    pub sprt: Option<Sprt>,
    pub patience: Duration,
    /// Without this, the results are kept among the cache until the match ends.
    pub journal: Option<PathBuf>,
    pub is_fresh: bool,
}

#[derive(Serialize)]
pub struct Standing {
    #[serde(flatten)]
    pub score: Score,
    /// The sequential test's logarithm of its likelihood ratio, and what that decides.
    pub llr: Option<f64>,
    pub verdict: Option<Verdict>,
    pub engine: Timing,
    pub opponent: Timing,
    /// How many of the games were played before an interruption.
    pub resumed: usize,
}

impl Match {
    /// Plays as many deals at once as the referee has threads. `watch` sees how the match stands.
    pub fn play(
        &self,
        referee: &mut Engine,
        mut watch: impl FnMut(&Standing),
    ) -> Result<Standing, Error> {
        referee.loader.deal(0, &mut referee.resources)?;
        let usual =
            || Some(Journal::usual_path(&self.terms, referee.resources.cache.folder.as_ref()?));
        let path = self.journal.clone().or_else(usual);
        let mut journal =
            match path.as_ref().map(|path| Journal::open(path, &self.terms, self.is_fresh)) {
                // One among the cache that is damaged is only a lost start.
                Some(opened) if opened.is_ok() || self.journal.is_some() => opened?,
                _ => Journal::new(&self.terms),
            };
        // Only a journal that was asked for is worth stopping the match over.
        let save = |journal: &Journal| match path.iter().try_for_each(|path| journal.write(path)) {
            Err(error) if self.journal.is_some() => Err(Error::from(error)),
            _ => Ok(()),
        };
        save(&journal)?;
        let resumed = journal.pairs.len();
        let mut saved = Instant::now();
        watch(&self.standing(&journal, resumed));
        let outcome = self.play_on(referee, &mut journal, |journal| {
            watch(&self.standing(journal, resumed));
            if saved.elapsed() > SAVE_EVERY {
                save(journal)?;
                saved = Instant::now();
            }
            Ok(())
        });
        match path
            .as_ref()
            .filter(|_| self.journal.is_none() && (outcome.is_ok() || journal.pairs.is_empty()))
        {
            Some(path) => _ = std::fs::remove_file(path),
            None => save(&journal)?,
        }
        outcome.map(|()| self.standing(&journal, resumed))
    }

    fn standing(&self, Journal { pairs, timings, .. }: &Journal, resumed: usize) -> Standing {
        let (llr, verdict) = self.sprt.map(|sprt| (sprt.ratio(pairs), sprt.verdict(pairs))).unzip();
        Standing {
            score: Score::of(pairs),
            llr,
            verdict,
            engine: timings[0],
            opponent: timings[1],
            resumed: 2 * resumed,
        }
    }

    fn is_over(&self, pairs: &[Pair]) -> bool {
        pairs.len() >= self.pairs
            || self.sprt.is_some_and(|sprt| sprt.verdict(pairs) != Verdict::Undecided)
    }

    /// Results are entered in the order of their deals, or short games would be counted sooner.
    fn play_on(
        &self,
        referee: &Engine,
        journal: &mut Journal,
        mut entered: impl FnMut(&Journal) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if self.is_over(&journal.pairs) {
            return Ok(());
        }
        let next = &AtomicUsize::new(journal.pairs.len());
        let is_off = &AtomicBool::new(false);
        let (sender, results) = mpsc::channel();
        std::thread::scope(|scope| {
            for _ in 0..referee.resources.options.threads.min(self.pairs - journal.pairs.len()) {
                let (sender, referee) = (sender.clone(), referee.sibling());
                scope.spawn(move || {
                    let deals = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                        .take_while(|&deal| deal < self.pairs);
                    let outcome = self
                        .play_deals(referee, deals, is_off, |played| _ = sender.send(Ok(played)));
                    if let Err(error) = outcome {
                        let _ = sender.send(Err(error));
                    }
                });
            }
            drop(sender);
            let mut early = BTreeMap::new();
            let enter_all = || {
                for result in results {
                    let (deal, pair, timings) = result?;
                    early.insert(deal, (pair, timings));
                    while let Some((pair, timings)) = early.remove(&journal.pairs.len()) {
                        journal.pairs.push(pair);
                        journal
                            .timings
                            .iter_mut()
                            .zip(timings)
                            .for_each(|(sum, timing)| sum.add(timing));
                        entered(journal)?;
                        if self.is_over(&journal.pairs) {
                            return Ok(());
                        }
                    }
                }
                Ok(())
            };
            let outcome = enter_all();
            is_off.store(true, Relaxed);
            outcome
        })
    }
}
