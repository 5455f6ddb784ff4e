//! A position that is set as a question, and the grading of its answer.

use serde::Serialize;

use super::Verdict;
use crate::common::{Limits, Move, Tiles};
use crate::engine::Engine;
use crate::error::Error;
use crate::games::Position;
use crate::search::Stop;
use crate::tools::explain::{self, Explanation, Ranking, RatedMove};
use crate::tools::review::{self, Grade, Review, Turn, as_text};

/// A position in which there is a clear mistake to avoid, with the analysis that found it.
///
/// ```
/// use cazique::{Engine, Limits, Puzzle, Stop, Verdict};
///
/// let mut engine = Engine::new();
/// let game = engine.read_game(">ann: AEINRST 8G TEA +6 6")?;
/// let limits = Limits::iterations(200);
/// let puzzle = Puzzle::of_review("round 1", &engine.review(&game, &limits)).remove(0);
///
/// let again = puzzle.position.parse_move("8G TEA")?;
/// let answer = engine.answer_puzzle(&puzzle, Some(&again), &limits, &Stop::default())?;
/// assert_eq!(answer.verdict, Verdict::Wrong);
/// # Ok::<(), cazique::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Puzzle {
    /// What a [`Schedule`](crate::Schedule) knows it by.
    pub id: String,
    /// Where it comes from, such as a file and a turn.
    pub source: String,
    /// The position, as its mover saw it.
    #[serde(serialize_with = "as_text")]
    pub position: Position,
    /// The mover's tiles.
    pub rack: Tiles,
    /// The move that was made in the game, unless it is from self-play.
    pub played: Option<Move>,
    /// The mistake, unless that was a play that came off, and so has no value to compare.
    #[serde(skip)]
    mistake: Option<Move>,
    /// How much that cost, by which the worst can be set first.
    #[serde(skip)]
    pub(crate) cost: f64,
    #[serde(skip)]
    ranking: Ranking,
}

/// What is made of an answer to a [`Puzzle`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// How good it was.
    pub verdict: Verdict,
    /// The best move.
    pub best: RatedMove,
    /// How much of the chance of winning the answer gives up.
    pub chance_lost: f64,
    /// How much equity it gives up.
    pub equity_lost: f64,
    /// The answer beside the best move. If it is the best, or none was given, that beside the mistake.
    pub explanation: Explanation,
}

impl Puzzle {
    /// The clear mistakes of a review, in the order of the game, which is called `name`.
    pub fn of_review(name: &str, review: &Review) -> Vec<Self> {
        let puzzle = |turn: &Turn| {
            let grade = turn.grade.as_ref().filter(|grade| grade.is_clear_mistake())?;
            let position = &turn.position;
            // A lost turn was no choice. In a GCG it is a pass, which nobody chooses while tiles can be drawn.
            if turn.is_lost || turn.action == Move::Pass && position.view().bag > 0 {
                return None;
            }
            let id = review::hash(&(position.to_string(), position.lexicon().name()));
            let source = format!("{name}, turn {}", turn.turn);
            let puzzle = Self::new(format!("mistake {id}"), source, position, grade);
            let mistake = puzzle.mistake.clone().filter(|_| !turn.is_withdrawn);
            Some(Self { played: Some(turn.action.clone()), mistake, ..puzzle })
        };
        review.turns.iter().filter_map(puzzle).collect()
    }

    pub(super) fn new(id: String, source: String, position: &Position, grade: &Grade) -> Self {
        Self {
            id,
            source,
            position: position.clone(),
            rack: position.rack(position.mover()),
            played: None,
            mistake: Some(grade.played.action.clone()),
            cost: grade.cost(),
            ranking: grade.ranking.clone(),
        }
    }

    /// The best move by its analysis.
    pub fn best(&self) -> &RatedMove {
        &self.ranking.moves[self.ranking.best(None).unwrap_or(0)]
    }
}

impl Engine {
    /// Grades an answer, or with `None` gives up. The puzzle's own analysis grades any move that it
    /// has. Another is searched beside the best move within the `limits`, which are those of
    /// [`Engine::explain`]. A move that does not fit the board or the rack is refused.
    pub fn answer_puzzle(
        &mut self,
        puzzle: &Puzzle,
        answer: Option<&Move>,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Answer, Error> {
        let (position, best) = (&puzzle.position, puzzle.best().clone());
        let answer = answer.map(|answer| explain::as_reported(position, answer)).transpose()?;
        let own = answer.as_ref().filter(|&answer| *answer != best.action);
        // A puzzle that is analysed afresh may find that its mistake is none.
        let mistake = puzzle.mistake.as_ref().filter(|&mistake| *mistake != best.action);
        let moves = own.map_or((&best.action, mistake), |own| (own, Some(&best.action)));
        let known = Some(puzzle.ranking.clone());
        let explanation = explain::explain(self, position, moves, known, limits, stop)?;
        let lost = match &explanation.moves[..] {
            [own, best] if explanation.better == 1 => review::losses(&own.rated, &best.rated),
            _ => (0.0, 0.0),
        };
        let is_clear = explanation.gap.as_ref().is_some_and(|gap| gap.is_clear)
            && !explanation.basis.is_provisional(position);
        let verdict = match own {
            None if answer.is_some() => Verdict::Best,
            Some(own) if position.check(own).is_ok() && !(review::is_costly(lost) && is_clear) => {
                Verdict::Good
            }
            _ => Verdict::Wrong,
        };
        Ok(Answer { verdict, best, chance_lost: lost.0, equity_lost: lost.1, explanation })
    }
}
