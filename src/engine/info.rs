//! An analysis as a stream of items with moves as text, which is how the protocol gives it.

use crate::common::{Analysis, Candidate, Draws, Family, InferredLeave, Mode, Provenance, Tiles};
use crate::search::Progress;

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

/// What `write` writes, in a string that is long enough for any usual move from the start.
fn written(write: impl FnOnce(&mut String) -> std::fmt::Result) -> String {
    let mut text = String::with_capacity(24);
    let _ = write(&mut text);
    text
}

/// How the analyses of one search become items.
#[derive(Clone, Copy)]
pub struct Narrator {
    pub family: Family,
    /// Whether just one line was asked for.
    pub is_single_line: bool,
}

impl Narrator {
    /// Tells of the start of the search, or else of the iteration that has just ended.
    pub fn tell(self, analysis: &Analysis, mut report: impl FnMut(Info)) {
        let Some(progress) = analysis.progress else {
            let Provenance { leaves, win_table, lexicon } = analysis.provenance.clone();
            report(Info::Provenance { leaves, win_table, lexicon });
            return analysis.ignored.iter().copied().map(Info::Ignored).for_each(report);
        };
        report(Info::Progress(progress));
        for InferredLeave { leave, chance } in &analysis.inferred {
            report(Info::Inferred { leave: leave.to_string(), chance: *chance });
        }
        let items =
            analysis.candidates.iter().map(|found| self.item(found, analysis.mode, progress.depth));
        // With one line of an endgame wanted, the last that is reported is the answer.
        if analysis.mode == Mode::Endgame && self.is_single_line {
            items.rev().for_each(report);
        } else {
            items.for_each(report);
        }
    }

    /// Tells what is known only once the search has ended.
    pub fn conclude(self, analysis: &Analysis, report: impl FnMut(Info)) {
        let remarks = analysis.remarks.iter().cloned().map(Info::Note);
        analysis.is_proven.then_some(Info::Proven).into_iter().chain(remarks).for_each(report);
    }

    fn item(self, found: &Candidate, mode: Mode, depth: u32) -> Info {
        let &Candidate { rank, score, equity, worlds, .. } = found;
        let action = written(|text| found.action.write_to(text));
        let line = |first| [first].into_iter().chain(found.line.iter().map(ToString::to_string));
        let winning_chance = found.chance.unwrap_or_default();
        let spread = found.spread.unwrap_or_default();
        match (mode, &found.draws) {
            _ if self.family != Family::Crossword => {
                let line = line(action).collect();
                Info::Variation { depth, rank, equity: found.headline(), line }
            }
            (_, Some(Draws { wins, ties, losses })) => {
                let write = |draws: &Vec<Tiles>| draws.iter().map(Tiles::to_string).collect();
                let [wins, ties, losses] = [wins, ties, losses].map(write);
                Info::PreEndgame {
                    action,
                    rank,
                    wins,
                    ties,
                    losses,
                    winning_chance,
                    spread,
                    equity,
                }
            }
            (Mode::Gen, _) => Info::Listed {
                action,
                score,
                equity,
                leave: written(|text| found.leave.write_to(text)),
            },
            (Mode::Endgame, _) => {
                Info::Endgame { depth, spread: spread as i32, line: line(action).collect() }
            }
            _ => Info::Simulated {
                action,
                rank,
                depth,
                winning_chance,
                winning_chance_error: found.chance_error.unwrap_or_default(),
                equity,
                equity_error: found.equity_error.unwrap_or_default(),
                worlds,
            },
        }
    }
}
