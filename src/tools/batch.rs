//! Analyses any number of positions on all cores, in their order and in constant memory.

use std::io;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use serde::Serialize;

use super::explain::{Basis, RatedMove};
use super::suite::Case;
use crate::common::{DoubtfulMove, Limits, Move};
use crate::engine::{Engine, Go};
use crate::error::Error;

/// Each thread may be so many positions ahead of the one whose answer is awaited.
const AHEAD: usize = 64;

/// The answer to one line.
#[derive(Serialize)]
pub struct Analysed {
    /// The line's file and number.
    pub place: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// As the engine writes it, or after an error as the line has it.
    pub position: String,
    #[serde(flatten)]
    pub outcome: Outcome,
    /// What loading the position's data brought up.
    #[serde(skip)]
    pub remarks: Vec<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Outcome {
    /// There is no best move if the game is over.
    Ranked {
        best: Option<Move>,
        basis: Basis,
        moves: Vec<RatedMove>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        worth_a_try: Vec<DoubtfulMove>,
    },
    Refused {
        error: String,
    },
}

/// A position, or a place where none could be read.
pub type Job = Result<Case, (String, Error)>;

/// What each position is searched with.
#[derive(Clone)]
pub struct Batch {
    /// The engine's `Game`, for a position that names none.
    pub game: String,
    pub go: Go,
    pub lines: Option<usize>,
}

impl Batch {
    fn rank(&self, engine: &mut Engine, case: &Case) -> Result<(String, Outcome), Error> {
        let position = case.position(engine, &self.game)?;
        let limits = self.go.limits(&position)?;
        let threads = limits.threads.or(Some(1));
        let limits = Limits { lines: self.lines, threads, is_analysis: true, ..limits };
        let analysis = engine.analyse(&position, &limits)?;
        let moves = analysis.candidates.iter().map(RatedMove::of_legal).collect();
        let basis = Basis::of(&analysis);
        let (best, worth_a_try) = (analysis.best, analysis.worth_a_try);
        Ok((position.to_string(), Outcome::Ranked { best, basis, moves, worth_a_try }))
    }

    fn answer(&self, engine: &mut Engine, job: Job) -> Analysed {
        let refused = |error: Error| Outcome::Refused { error: error.to_string() };
        let (place, id, (position, outcome)) = match job {
            Ok(case) => {
                let found = self.rank(engine, &case);
                let id = case.opcode("id").map(String::from);
                (case.place, id, found.unwrap_or_else(|error| (case.text, refused(error))))
            }
            Err((place, error)) => (place, None, (String::new(), refused(error))),
        };
        Analysed { place, id, position, outcome, remarks: engine.take_notes() }
    }

    /// Starts the work, and gives each answer as soon as those before it are there.
    ///
    /// `read` runs on a thread of its own, so an answer never waits for later input. It hands each
    /// job to its argument, which says whether more are wanted.
    pub fn run(
        &self,
        engine: &Engine,
        read: impl FnOnce(&mut dyn FnMut(Job) -> bool) + Send + 'static,
    ) -> Result<impl Iterator<Item = Analysed>, Error> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = engine.resources.options.threads.min(cores);
        let (jobs, queue) = sync_channel::<(Job, SyncSender<Analysed>)>(threads);
        let (order, answers) = sync_channel::<Receiver<Analysed>>(AHEAD * threads);
        let queue = Arc::new(Mutex::new(queue));
        let start_worker = |_| {
            let (batch, mut engine, queue) = (self.clone(), engine.sibling(), queue.clone());
            let next = move || queue.lock().unwrap_or_else(PoisonError::into_inner).recv();
            thread::Builder::new().spawn(move || {
                while let Ok((job, answer)) = next() {
                    let _ = answer.send(batch.answer(&mut engine, job));
                }
            })
        };
        let reader = thread::Builder::new().spawn(move || {
            read(&mut |job| {
                let (answer, awaited) = sync_channel(1);
                order.send(awaited).is_ok() && jobs.send((job, answer)).is_ok()
            })
        });
        // If the system has few threads to give, one worker will do.
        let workers: Vec<io::Result<_>> = (0..threads).map(start_worker).collect();
        let refuse = |error| refusal!(Unsupported, "no thread starts: {error}");
        workers
            .into_iter()
            .fold(Err(io::ErrorKind::Other.into()), Result::or)
            .and(reader)
            .map_err(refuse)?;
        Ok(answers.into_iter().map(|awaited| awaited.recv().expect("each job is answered")))
    }
}
