//! What a search has found, as one value that every front end presents.

use super::continuation::Continuation;
use super::{Limits, Mode, Move, Tiles};
use crate::search::Progress;

/// What a search has found.
///
/// ```
/// use cazique::{Engine, Limits};
///
/// let mut engine = Engine::new();
/// let mut position = engine.start_position()?;
/// position.play("8G QUIZ")?;
/// position.set_rack("ADEGLOW")?;
///
/// let analysis = engine.analyse(&position, &Limits::iterations(500))?;
/// for candidate in &analysis.candidates {
///     println!("{} keeps {} and wins {:?}", candidate.action, candidate.leave, candidate.chance);
/// }
/// assert_eq!(analysis.best.as_ref(), Some(&analysis.candidates[0].action));
/// # Ok::<(), cazique::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The kind of search that was run. Only Letterpress and Backwords leave it at `Auto`.
    pub mode: Mode,
    /// The data behind the figures.
    pub provenance: Provenance,
    /// How far the search has come. There is none before its first iteration has ended.
    pub progress: Option<Progress>,
    /// The moves that are reported, best first.
    pub candidates: Vec<Candidate>,
    /// Moves that would gain on the best if a doubtful word were good, the greatest gain first. They
    /// are never among the candidates. See [`Lexicon::is_doubtful`](crate::Lexicon::is_doubtful).
    pub worth_a_try: Vec<DoubtfulMove>,
    /// What the opponent probably kept, likeliest first. Only [`Mode::Infer`] fills it.
    pub inferred: Vec<InferredLeave>,
    /// The move to make. There is none if the game is over, or after [`Mode::Infer`].
    pub best: Option<Move>,
    /// Whether the values are exact.
    pub is_proven: bool,
    /// Whether an endgame's best move and its value are exact, which is known before the others are.
    pub is_best_proven: bool,
    /// What a person should know about the figures, such as that time ran out.
    pub remarks: Vec<String>,
    /// The limits that mean nothing to this kind of search, by their names in the protocol.
    pub(crate) ignored: Vec<&'static str>,
    pub(crate) continuation: Continuation,
}

/// The names of the data that a search used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Provenance {
    /// The leave values, and any network.
    pub leaves: String,
    /// The table of winning chances.
    pub win_table: String,
    /// The word list.
    pub lexicon: String,
}

/// A move with its value to the player who makes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    pub action: Move,
    /// Its place among all the moves that were searched, from 1.
    pub rank: usize,
    /// What it scores.
    pub score: i32,
    /// The tiles that it keeps.
    pub leave: Tiles,
    /// The points that the player can expect to gain on the opponent, this move's included.
    /// Letterpress counts roughly in squares, and beyond ±500 once the line ends the game.
    pub equity: f64,
    /// The standard error of `equity`, where that is a mean over samples.
    pub equity_error: Option<f64>,
    /// The chance of winning, from 0 to 1, with a tie as half a win. Only lookahead gives one.
    pub chance: Option<f64>,
    /// The standard error of `chance`, where that is a mean over samples.
    pub chance_error: Option<f64>,
    /// The lead at the end of the game, where the search gets that far. In Backwords it is the
    /// expected final score.
    pub spread: Option<f64>,
    /// How many guesses at the hidden tiles it was tried in.
    pub worlds: u64,
    /// The best moves of both players after it, as far as they are known.
    pub line: Vec<Move>,
    /// In a pre-endgame, its result after each draw.
    pub draws: Option<Draws>,
}

/// A play with a word that may or may not be accepted.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct DoubtfulMove {
    /// The move.
    #[serde(rename = "move")]
    pub action: Move,
    /// Those of its words that are doubtful.
    pub words: Vec<String>,
    /// What it scores.
    pub score: i32,
    /// The tiles that it keeps.
    pub leave: Tiles,
    /// By how many points its score and leave beat those of every sure move.
    pub gain: f64,
}

/// The draws of a pre-endgame by their likelier result. Each is the tiles that the move takes from
/// the bag, and then, unless the draws are sampled, those that it leaves there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draws {
    /// Those that win.
    pub wins: Vec<Tiles>,
    /// Those that tie, or are as likely to win as to lose.
    pub ties: Vec<Tiles>,
    /// Those that lose.
    pub losses: Vec<Tiles>,
}

/// Tiles that the opponent may have kept.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct InferredLeave {
    /// The tiles.
    pub leave: Tiles,
    /// The chance that they are the ones, from 0 to 1.
    pub chance: f64,
}

impl Candidate {
    pub(crate) fn new(action: Move, rank: usize, score: i32, leave: Tiles, equity: f64) -> Self {
        Self {
            action,
            rank,
            score,
            leave,
            equity,
            equity_error: None,
            chance: None,
            chance_error: None,
            spread: None,
            worlds: 0,
            line: Vec::new(),
            draws: None,
        }
    }

    /// The one figure that tables and reviews show: the final lead where a search has followed a
    /// single line to it, and otherwise the equity.
    pub(crate) fn headline(&self) -> f64 {
        self.spread.filter(|_| self.draws.is_none()).unwrap_or(self.equity)
    }
}

impl Analysis {
    /// One that has found nothing yet.
    pub(crate) fn new(mode: Mode, provenance: Provenance) -> Self {
        Self {
            mode,
            provenance,
            progress: None,
            candidates: Vec::new(),
            worth_a_try: Vec::new(),
            inferred: Vec::new(),
            best: None,
            is_proven: false,
            is_best_proven: false,
            remarks: Vec::new(),
            ignored: Vec::new(),
            continuation: Continuation::default(),
        }
    }

    /// Limits with which a search of the same position goes on from this one.
    ///
    /// A sampled search keeps its candidates and its worlds, and an exact one its hash table. Any
    /// `also_search_moves` join the candidates, and any `search_moves` replace them.
    ///
    /// ```
    /// use cazique::{Engine, Limits};
    ///
    /// let mut engine = Engine::new();
    /// let mut position = engine.start_position()?;
    /// position.set_rack("ADEGLOW")?;
    /// let first = engine.analyse(&position, &Limits::iterations(300))?;
    /// let second = engine.analyse(&position, &first.continued(Limits::iterations(300)))?;
    /// assert!(second.candidates[0].worlds > first.candidates[0].worlds);
    /// # Ok::<(), cazique::Error>(())
    /// ```
    pub fn continued(&self, mut limits: Limits) -> Limits {
        let earlier = self.continuation.clone();
        if limits.search_moves.is_empty() {
            limits.search_moves = earlier.search_moves;
            limits.also_search_moves.retain(|new| !earlier.also_search_moves.contains(new));
            limits.also_search_moves.extend(earlier.also_search_moves);
        }
        Limits {
            mode: if limits.mode == Mode::Auto { earlier.mode } else { limits.mode },
            use_inference: limits.use_inference || earlier.use_inference,
            is_analysis: true,
            earlier: earlier.work,
            ..limits
        }
    }

    /// What was found for a move, if it is among those reported.
    pub fn candidate(&self, action: &Move) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.action == *action)
    }
}

/// Sees the analysis when a search starts, and again after each of its iterations.
pub type Observer<'a> = &'a mut (dyn FnMut(&Analysis) + Send);

/// The analysis of a search that is running.
pub struct Report<'a> {
    pub analysis: Analysis,
    observer: Observer<'a>,
}

impl<'a> Report<'a> {
    pub fn start(analysis: Analysis, observer: Observer<'a>) -> Self {
        observer(&analysis);
        Self { analysis, observer }
    }

    /// Replaces the candidates with those of an iteration that has just ended.
    pub fn iteration(&mut self, progress: Progress, candidates: Vec<Candidate>) {
        invariant!(candidates.is_sorted_by_key(|candidate| candidate.rank));
        self.analysis.best = candidates.first().map(|best| best.action.clone());
        (self.analysis.progress, self.analysis.candidates) = (Some(progress), candidates);
        (self.observer)(&self.analysis);
    }

    pub fn finish(self, best: Option<Move>) -> Analysis {
        Analysis { best, ..self.analysis }
    }
}
