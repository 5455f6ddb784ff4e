//! Two engines on paired deals: each deal is played twice, with the seats swapped.

mod calibration;
mod choices;
mod journal;
mod openings;
mod player;
mod referee;
mod reference;
mod score;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

pub use calibration::Tenth;
pub use choices::Loss;
pub use journal::Timing;
pub use player::Entrant;
pub use score::{Pair, Score, Sprt, Verdict};

use crate::engine::Engine;
use crate::error::{Error, ErrorKind};
use crate::files;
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
    /// Games start from close positions with this many tiles in the bag.
    pub bag: Option<usize>,
}

pub struct Match {
    pub terms: Terms,
    pub pairs: usize,
    pub sprt: Option<Sprt>,
    pub patience: Duration,
    /// Without this, the results are kept among the cache until the match ends.
    pub journal: Option<PathBuf>,
    pub is_fresh: bool,
    /// How many other draws each draw is compared with, to measure its luck.
    pub luck_samples: usize,
    /// Where the games are saved.
    pub save: Option<PathBuf>,
}

#[derive(Serialize)]
pub struct Standing {
    #[serde(flatten)]
    pub score: Score,
    /// The same with the luck of the draws taken out, in a game that has draws.
    pub without_luck: Option<Score>,
    /// The chances that the engine showed, beside what then happened.
    pub chances: Vec<Tenth>,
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
        self.check(referee)?;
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

    /// Refuses at once what would otherwise fail at the first game, or after it.
    fn check(&self, referee: &mut Engine) -> Result<(), Error> {
        let game = referee.loader.deal(0, &mut referee.resources)?;
        if game.position().seats().count() != 2 {
            return Err(ErrorKind::Unsupported.because("a match is for two players"));
        }
        Ok(self.save.as_deref().map_or(Ok(()), files::check_writable)?)
    }

    fn standing(&self, journal: &Journal, resumed: usize) -> Standing {
        let fair = &journal.outcomes();
        let (llr, verdict) = self.sprt.map(|sprt| (sprt.ratio(fair), sprt.verdict(fair))).unzip();
        Standing {
            score: Score::of(&journal.pairs),
            without_luck: journal.has_luck().then(|| Score::of_outcomes(fair)),
            chances: journal.calibration.table(),
            llr,
            verdict,
            engine: journal.timings[0],
            opponent: journal.timings[1],
            resumed: 2 * resumed,
        }
    }

    fn is_over(&self, journal: &Journal) -> bool {
        journal.pairs.len() >= self.pairs
            || self.sprt.is_some_and(|sprt| sprt.verdict(&journal.outcomes()) != Verdict::Undecided)
    }

    /// Results are entered in the order of their deals, or short games would be counted sooner.
    fn play_on(
        &self,
        referee: &Engine,
        journal: &mut Journal,
        mut entered: impl FnMut(&Journal) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if self.is_over(journal) {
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
                    let (deal, played) = result?;
                    early.insert(deal, played);
                    while let Some(played) = early.remove(&journal.pairs.len()) {
                        journal.enter(played);
                        entered(journal)?;
                        if self.is_over(journal) {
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
