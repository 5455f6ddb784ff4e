//! What a game tells the engine's client.

use crate::search::{Estimate, Progress};

pub type Report<'a> = &'a mut (dyn FnMut(Info) + Send);

/// Something that a search reports. Moves are in the game's own notation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Info {
    /// The data behind the figures that follow. It opens every search.
    #[non_exhaustive]
    Provenance {
        /// The name of the leave values, and of any network.
        leaves: String,
        /// The name of the table of winning chances.
        win_table: String,
        /// The name of the word list.
        lexicon: String,
    },
    /// A parameter of `go` that cannot be honoured, by its name in the protocol.
    Ignored(&'static str),
    /// A remark for a person to read.
    Note(String),
    /// An iteration has ended. Its results follow, best first.
    Progress(Progress),
    /// A move, valued without lookahead.
    #[non_exhaustive]
    Listed {
        /// The move.
        action: String,
        /// What it scores.
        score: i32,
        /// Its score plus the worth of its leave.
        equity: f64,
        /// The tiles that it keeps.
        leave: String,
    },
    /// A move, valued over sampled racks.
    #[non_exhaustive]
    Simulated {
        /// The move.
        action: String,
        /// Its place in the ranking, from 1.
        rank: usize,
        /// The plies searched after it.
        depth: u32,
        /// The chance of winning, from 0 to 1, with a draw as half a win.
        winning_chance: f64,
        /// The standard error of that chance.
        winning_chance_error: f64,
        /// The spread that the mover can expect to gain over the rest of the game.
        equity: f64,
        /// The standard error of that spread.
        equity_error: f64,
        /// How many worlds it was tried in.
        worlds: u64,
    },
    /// A move, valued over the draws of the last few tiles. A draw is the tiles that the move takes
    /// from the bag, and then those that it leaves there.
    #[non_exhaustive]
    PreEndgame {
        /// The move.
        action: String,
        /// Its place in the ranking, from 1.
        rank: usize,
        /// The draws after which it is more likely to win than to lose.
        wins: Vec<String>,
        /// Those after which it ties, or is as likely to do either.
        ties: Vec<String>,
        /// The other draws that were tried.
        losses: Vec<String>,
        /// The chance of winning, from 0 to 1, with a tie as half a win.
        winning_chance: f64,
        /// The mover's mean final lead.
        spread: f64,
        /// How much of that is still to be gained.
        equity: f64,
    },
    /// Tiles that the opponent may have kept.
    #[non_exhaustive]
    Inferred {
        /// The tiles.
        leave: String,
        /// The chance that they are the ones, from 0 to 1.
        chance: f64,
    },
    /// A line of an exact search.
    #[non_exhaustive]
    Endgame {
        /// The plies searched.
        depth: u32,
        /// The mover's final lead.
        spread: i32,
        /// The best moves of both players.
        line: Vec<String>,
    },
    /// A line of Letterpress or Backwords.
    #[non_exhaustive]
    Variation {
        /// The plies searched; in Backwords, the draws.
        depth: u32,
        /// Its place in the ranking, from 1.
        rank: usize,
        /// What it is worth to the mover.
        equity: f64,
        /// The move, and the best play after it as far as that is certain.
        line: Vec<String>,
    },
    /// The values reported last are exact.
    Proven,
}

impl Info {
    pub(crate) fn simulated(action: String, rank: usize, depth: u32, estimate: Estimate) -> Self {
        let Estimate { mean, error, worlds } = estimate;
        Self::Simulated {
            action,
            rank,
            depth,
            winning_chance: mean.winning_chance(),
            winning_chance_error: error.edge,
            equity: mean.gain,
            equity_error: error.gain,
            worlds,
        }
    }
}

/// How a game stands. The first player is the one on turn in a crossword position before its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// 0 if the first player is on turn, and 1 if the second is.
    pub mover: usize,
    /// The first player's score and the second's, with any final adjustment.
    pub scores: [i32; 2],
    /// Whether the game has ended.
    pub is_over: bool,
    /// Who has won it, as 0 or 1. Nobody has in a tie, or while it goes on.
    pub winner: Option<usize>,
}

impl Standing {
    pub(crate) fn new(mover: usize, scores: [i32; 2], is_over: bool) -> Self {
        let winner = (0..2).find(|&seat| is_over && scores[seat] > scores[1 - seat]);
        Self { mover, scores, is_over, winner }
    }
}

/// How a legal move scores.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scoring {
    /// The total.
    pub score: i32,
    /// The main word, and then each word across it.
    pub words: Vec<WordScore>,
    /// The bonus for playing a whole rack.
    pub bonus: i32,
}

/// How one word scores.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WordScore {
    /// The word, with blanks in lowercase.
    pub word: String,
    /// Each tile with its points, letter premiums included.
    pub letters: Vec<(String, i32)>,
    /// What word premiums multiply those points by.
    pub factor: i32,
    /// The word's total.
    pub score: i32,
}
