//! Two engines on paired deals: each deal is played twice, with the seats swapped.

mod journal;
mod player;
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
use crate::error::{Error, ErrorKind, quoted};
use crate::files::FileError;
use crate::games::Dealt;
use journal::Journal;
use player::Player;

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

type Played = (usize, Pair, [Timing; 2]);

impl Match {
    /// Plays as many deals at once as the referee has threads. `watch` sees how the match stands.
    pub fn play(
        &self,
        referee: &mut Engine,
        mut watch: impl FnMut(&Standing),
    ) -> Result<Standing, Error> {
        let refuse = |error: FileError| error.refusal(ErrorKind::BadOption);
        referee.game.deal(0, &mut referee.library)?;
        let usual =
            || Some(Journal::usual_path(&self.terms, referee.library.cache.folder.as_ref()?));
        let path = self.journal.clone().or_else(usual);
        let mut journal = match path.as_ref().filter(|path| path.exists() && !self.is_fresh) {
            Some(path) => Journal::read(path, &self.terms).map_err(refuse)?,
            None => Journal::new(&self.terms),
        };
        // Only a journal that was asked for is worth stopping the match over.
        let save = |journal: &Journal| match path.iter().try_for_each(|path| journal.write(path)) {
            Err(error) if self.journal.is_some() => Err(refuse(error)),
            _ => Ok(()),
        };
        save(&journal)?;
        let (resumed, mut saved) = (journal.pairs.len(), Instant::now());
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
        let (next, is_off) = (&AtomicUsize::new(journal.pairs.len()), &AtomicBool::new(false));
        let (sender, results) = mpsc::channel();
        std::thread::scope(|scope| {
            for _ in 0..referee.library.options.threads.min(self.pairs - journal.pairs.len()) {
                let (sender, referee) = (sender.clone(), referee.sibling());
                scope.spawn(move || {
                    let deals = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                        .take_while(|&deal| deal < self.pairs);
                    let outcome = self
                        .play_deals(referee, deals, is_off, |played| _ = sender.send(Ok(played)));
                    outcome.err().into_iter().for_each(|error| _ = sender.send(Err(error)));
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

    fn entrants(&self) -> [&Entrant; 2] {
        [&self.terms.engine, &self.terms.opponent]
    }

    fn foul(&self, side: usize, problem: String) -> Error {
        let command =
            self.entrants()[side].command.as_deref().map(|command| format!(" {}", quoted(command)));
        ErrorKind::BadOption.because(format!(
            "the {}{}: {problem}",
            ["engine", "opponent"][side],
            command.unwrap_or_default()
        ))
    }

    fn play_deals(
        &self,
        mut referee: Engine,
        deals: impl Iterator<Item = usize>,
        is_off: &AtomicBool,
        report: impl Fn(Played),
    ) -> Result<(), Error> {
        let start = |side: usize| {
            Player::start(self.entrants()[side], self.patience).map_err(|why| self.foul(side, why))
        };
        let players = &mut [start(0)?, start(1)?];
        for deal in deals {
            let (mut pair, mut timings) = ([0; 2], [Timing::default(); 2]);
            for (seat, margin) in pair.iter_mut().enumerate() {
                let game = referee.game.deal(deal as u64, &mut referee.library)?;
                match self.play_game(game, (players, seat), &mut timings, is_off)? {
                    Some(result) => *margin = result,
                    None => return Ok(()),
                }
            }
            report((deal, pair, timings));
        }
        Ok(())
    }

    /// The margin of the engine, which sits in `seat`, unless the match is called off.
    fn play_game(
        &self,
        mut game: Box<dyn Dealt>,
        (players, seat): (&mut [Player; 2], usize),
        timings: &mut [Timing; 2],
        is_off: &AtomicBool,
    ) -> Result<Option<i32>, Error> {
        for (side, player) in players.iter_mut().enumerate() {
            player.new_game().map_err(|why| self.foul(side, why))?;
        }
        let mut clocks = [self
            .terms
            .clock
            .map(|(time, increment)| [time, increment].map(Duration::from_millis));
            2];
        while !is_off.load(Relaxed) {
            let standing = game.standing();
            let (side, margin) =
                (standing.mover ^ seat, standing.scores[seat] - standing.scores[1 - seat]);
            if standing.is_over {
                return Ok(Some(margin));
            }
            let clock = clocks[side].map(|[left, increment]| {
                format!(" clock {} inc {}", left.as_millis(), increment.as_millis())
            });
            let (position, go) =
                (game.position(), self.entrants()[side].go.clone() + &clock.unwrap_or_default());
            let (start, foul) = (Instant::now(), |why| {
                self.foul(side, format!("{why}\n  after: position {position}"))
            });
            let action = players[side].best_move(&position, &go).map_err(foul)?;
            let time = start.elapsed();
            timings[side].add(Timing { moves: 1, seconds: time.as_secs_f64(), losses_on_time: 0 });
            if let Some([left, increment]) = &mut clocks[side] {
                let Some(rest) = left.checked_sub(time) else {
                    timings[side].losses_on_time += 1;
                    return Ok(Some(if side == 0 { margin.min(-1) } else { margin.max(1) }));
                };
                *left = rest.saturating_add(*increment);
            }
            game.play(&action)
                .map_err(|why| foul(format!("its move {} is illegal: {why}", quoted(&action))))?;
        }
        Ok(None)
    }
}
