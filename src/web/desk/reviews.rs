//! Grades, and what is made of them: the review of a game, the season, and drills.
//!
//! The page has turns graded one at a time, so that it can stop between any two. Everything else
//! here reads the grades that are stored.

use std::sync::Arc;

use serde::Serialize;

use super::failure::{Failure, plain};
use super::games::{Bookmark, Listed};
use super::moves::Drawn;
use super::search::time_of;
use super::summary::summary;
use super::{Answer, Desk};
use crate::common::{Family, Limits, Seat};
use crate::games::ToMove;
use crate::session::Attempt;
use crate::tools::drill::{self, Puzzle, Schedule};
use crate::tools::review::{Grades, Mistake, Review, ReviewOptions, Turn};
use crate::tools::season::{self, GameRow, SeasonTurn};

const GRADING_MS: u32 = 600;

/// A review of one seat, which holds while the game and its stored grades are the same.
pub struct OwnReview {
    revision: String,
    me: Seat,
    grades: Grades,
    review: Arc<Review>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Graded {
    turn: usize,
    seat: Seat,
    #[serde(rename = "move")]
    action: Drawn,
    /// The mover's chance of winning after it.
    chance: Option<f64>,
    /// There is none without a grade.
    best: Option<Drawn>,
    chance_lost: f64,
    equity_lost: f64,
    mistake: Option<Mistake>,
    /// Whether its figures are of an ending that the search did not prove.
    is_unproven: bool,
    phonies: Vec<String>,
    is_due: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Season {
    summary: Vec<String>,
    games: Vec<GameRow>,
    worst: Vec<NamedTurn>,
    missed_bingos: Vec<NamedTurn>,
    /// The turns that are still to be graded.
    due: Vec<DueTurn>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NamedTurn {
    name: String,
    turn: Graded,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct DueTurn {
    game: String,
    turn: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Puzzle"))]
pub struct DuePuzzle {
    game: String,
    turn: usize,
    played: Drawn,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Solved {
    verdict: drill::Verdict,
    best: Drawn,
    summary: Vec<String>,
    reasons: Vec<String>,
}

fn graded(turn: &Turn) -> Graded {
    let grade = turn.grade.as_ref();
    Graded {
        turn: turn.turn,
        seat: turn.player,
        action: Drawn::new(&turn.action, &turn.position),
        chance: grade.and_then(|grade| grade.played.rating.chance),
        best: grade.map(|grade| Drawn::new(&grade.best.action, &turn.position)),
        chance_lost: grade.map_or(0.0, |grade| grade.chance_lost),
        equity_lost: grade.map_or(0.0, |grade| grade.equity_lost),
        mistake: turn.mistake(),
        is_unproven: grade.is_some_and(|grade| grade.is_unproven),
        phonies: turn.phonies.clone(),
        is_due: turn.awaits_search(),
    }
}

/// Each puzzle of a review, with its turn.
fn puzzles_of<'r>(
    name: &str,
    review: &'r Review,
) -> impl Iterator<Item = (Puzzle, &'r Turn)> + use<'r> {
    Puzzle::of_review(name, review).into_iter().filter_map(|puzzle| {
        let position = puzzle.position.to_string();
        Some((puzzle, review.turns.iter().find(|turn| turn.position.to_string() == position)?))
    })
}

impl Desk {
    /// The stored grades of some seats of the open game. A `turn` is searched for if it has none.
    fn grades(&mut self, seats: Vec<Seat>, turn: Option<usize>) -> Result<Review, Failure> {
        let (limits, is_stored_only) = (Limits::movetime(time_of(GRADING_MS)), turn.is_none());
        let options = ReviewOptions { limits, seats, turn, is_stored_only, ..Default::default() };
        Ok(self.session.review(&options, &self.request.1, |_| {})?)
    }

    pub(super) fn review(&mut self, turn: Option<usize>) -> Answer<Vec<Graded>> {
        let seats = self.session.game()?.seats_in_sight();
        Ok(self.grades(seats, turn)?.turns.iter().map(graded).collect())
    }

    /// The user's own turns in each crossword game that has some, the oldest game first.
    fn own_reviews(&mut self) -> Result<Vec<(String, Arc<Review>, Seat)>, Failure> {
        self.follow_settings()?;
        let mut reviews = Vec::new();
        let mut listed = self.list(&self.games()?)?;
        listed.sort_by_key(|game| (game.started, game.name.clone()));
        for Listed { name, summary, me, .. } in listed {
            let Some((summary, me)) = summary.zip(me) else { continue };
            if Family::of(&summary.kind) != Family::Crossword || summary.is_duplicate {
                continue;
            }
            let holds = |own: &OwnReview| {
                (&own.revision, own.me) == (&summary.revision, me)
                    && own.grades == Grades::load(&own.review.game)
            };
            if !self.reviews.get(&name).is_some_and(holds) {
                let Ok(desk) = self.visit(&Bookmark::end_of(&name)) else { continue };
                let revision = desk.open.revision.clone();
                let grades = Grades::load(self.session.game()?);
                let review = self.grades(vec![me], None)?.into();
                self.reviews.insert(name.clone(), OwnReview { revision, me, grades, review });
            }
            let review = self.reviews[&name].review.clone();
            reviews.extend((!review.turns.is_empty()).then_some((name, review, me)));
        }
        Ok(reviews)
    }

    pub(super) fn season(&mut self) -> Answer<Season> {
        let reviews = self.own_reviews()?;
        let games: Vec<_> =
            reviews.iter().map(|(name, review, me)| (&**name, &**review, *me)).collect();
        let due = games.iter().rev().flat_map(|(name, review, _)| {
            let turns = review.turns.iter().filter(|turn| turn.awaits_search());
            turns.map(move |turn| DueTurn { game: (*name).into(), turn: turn.turn })
        });
        let season = season::Season::of(&games);
        let named =
            |one: &SeasonTurn| NamedTurn { name: one.name.clone(), turn: graded(&one.turn) };
        Ok(Season {
            worst: season.worst.iter().map(named).collect(),
            missed_bingos: season.missed_bingos.iter().map(named).collect(),
            summary: season.summary,
            games: season.games,
            due: due.collect(),
        })
    }

    /// The user's mistakes that are due to be set, in their order.
    pub(super) fn puzzles(&mut self) -> Answer<Vec<DuePuzzle>> {
        let reviews = self.own_reviews()?;
        let of_game = reviews.iter().flat_map(|(name, review, _)| {
            puzzles_of(name, review).map(move |(puzzle, turn)| (puzzle, name, turn))
        });
        let mut all: Vec<_> = of_game.collect();
        all.sort_by(|a, b| b.0.cost.total_cmp(&a.0.cost));
        let due = Schedule::load(None)?.to_ask(all, |(puzzle, ..)| &puzzle.id, drill::now());
        let describe = |(_, name, turn): (Puzzle, &String, &Turn)| DuePuzzle {
            game: name.clone(),
            turn: turn.turn,
            played: Drawn::new(&turn.action, &turn.position),
        };
        Ok(due.into_iter().map(describe).collect())
    }

    /// Grades an answer to the puzzle of a turn, and notes when that is to be set again.
    pub(super) fn solve(&mut self, attempt: Option<Attempt>) -> Answer<Solved> {
        let game = self.session.game()?.clone();
        let review = self.grades(vec![game.position().mover()], None)?;
        let puzzle =
            puzzles_of(&self.open.name, &review).find(|(_, turn)| turn.turn == game.turn());
        let (puzzle, _) = puzzle.ok_or_else(|| Failure::new("this turn is no longer a puzzle"))?;
        let action = attempt.map(|attempt| attempt.to_move(&puzzle.position)).transpose()?;
        let (engine, limits, stop) = (&mut self.session.engine, Limits::default(), &self.request.1);
        let answer = engine.answer_puzzle(&puzzle, action.as_ref(), &limits, stop)?;
        Schedule::update(None, |all| all.record(&puzzle.id, answer.verdict, drill::now()))?;
        Ok(Solved {
            verdict: answer.verdict,
            best: Drawn::new(&answer.best.action, &puzzle.position),
            summary: summary(&answer.explanation),
            reasons: answer.explanation.reasons.iter().map(|reason| plain(reason)).collect(),
        })
    }
}
