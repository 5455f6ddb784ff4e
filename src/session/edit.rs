//! Everything that can be done to a game, and what each thing does.

use serde::Deserialize;

use super::attempt::Attempt;
use super::setup::Setup;
use crate::common::{MAX_POINTS, Seat, Square};
use crate::engine::Engine;
use crate::error::Error;
use crate::games::{ChallengeRule, LeftoverCount, ToMove};
use crate::record::{Duplicate, Game};
use crate::scan::Scan;

/// A change to the open game of a [`Session`](crate::Session), or to what is in view of it.
///
/// Turns count from 1, and players from 0. Where a turn may be left out, it is the one in view, or
/// for a note or a ruling the one just taken. In JSON an edit is an object such as
/// `{"do": "score", "turn": 3, "points": 42}`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(tag = "do", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant tells of its fields")]
#[rustfmt::skip]
pub enum Edit {
    /// Makes a move, with any score and total that a sheet has for it. Before the end of the line,
    /// another move than the one on record starts a variation.
    Play { attempt: Attempt, score: Option<i32>, total: Option<i32> },
    /// Adds some moves as a variation, unless they are the game's own, and shows the first made.
    Explore { moves: Vec<String> },
    /// Adds the moves that a later picture of the game shows, and the new rack.
    #[serde(skip)]
    Follow { scan: Box<Scan> },
    /// Takes back the last move, which stays as a variation.
    TakeBack,
    /// Challenges the last play, by default under the option `ChallengeRule`.
    Challenge { rule: Option<ChallengeRule> },
    /// A player gives up; by default, the person who is next to move.
    Resign { seat: Option<Seat> },

    /// Replaces the move of a turn.
    Correct { #[serde(default)] turn: usize, attempt: Attempt, score: Option<i32> },
    /// Adds a move that was left out before a turn.
    Insert { #[serde(default)] turn: usize, attempt: Attempt },
    /// Takes out a turn.
    Remove { turn: usize },
    /// Gives the rack of a turn, and after a `/` those of the next players. With no turn, a rack
    /// that would change the record is only tried.
    Rack { turn: Option<usize>, rack: String },
    /// Gives the tiles that a player holds at the end of the line, whoever is on turn.
    LastRack { seat: Seat, rack: String },
    /// Enters the score that a sheet has. With no points, the computed one counts again.
    Score { turn: usize, points: Option<i32> },
    /// Enters the total that a sheet has for a player in view.
    Total { seat: Seat, points: i32 },
    /// Enters that a play was challenged off.
    Withdraw { turn: Option<usize> },
    /// Enters that a play stood and earned these points. With 0 it has no ruling.
    Bonus { turn: Option<usize>, points: u16 },
    /// Takes points off for overtime. With 0 there is no penalty.
    Penalty { seat: Seat, points: u16 },

    /// Names a player.
    Name { seat: usize, name: String },
    /// Adds a note to the move just made, or before any move to the game.
    AddNote { text: String },
    /// Replaces the notes of a turn, or with 0 those of the game.
    Note { turn: Option<usize>, text: String },
    /// Chooses how the last tiles count.
    Count { count: LeftoverCount },
    /// Gives the game a board of its own: rows, a size such as `15x15`, or `default`.
    Layout { layout: String },
    /// Sets what squares such as `H8` multiply a letter and a word by.
    Premium { squares: Vec<String>, letter: u8, word: u8 },
    /// Changes the position that the game starts from.
    Setup { setup: Setup },
    /// Makes the line in view the main line.
    Promote,
    /// Deletes the variation in view.
    Discard,

    /// In duplicate, gives a player's answer, or replaces the one to a finished turn.
    Answer { player: usize, turn: Option<usize>, attempt: Attempt },
    /// In duplicate, finishes the turn.
    Reveal,
    /// In duplicate, chooses among the plays that share the top score.
    Top { attempt: Attempt },

    /// Shows the position before a turn, or else the end of the line.
    GoTo { turn: Option<usize> },
    /// Shows the end of a variation, or with 0 that of the main line.
    Variation { number: usize },
    /// Shows the main line where the line in view leaves it.
    Back,
    /// Puts the game back as it was before the last edit.
    Revert,
}

fn checked(points: i32) -> Result<i32, Error> {
    ensure!(
        points.unsigned_abs() <= MAX_POINTS as u32,
        BadPosition,
        "a score is at most {MAX_POINTS}"
    );
    Ok(points)
}

/// Shows the position after a turn, if one is given.
fn go_past(game: &mut Game, turn: Option<usize>) -> Result<&mut Game, Error> {
    turn.map_or(Ok(()), |turn| game.go_to(turn.saturating_add(1))).map(|()| game)
}

impl Edit {
    /// A move as a person types it.
    pub fn play(text: &str) -> Self {
        Self::of_attempt(Attempt::Typed(text.into()))
    }

    pub(crate) fn of_attempt(attempt: Attempt) -> Self {
        Self::Play { attempt, score: None, total: None }
    }

    /// Whether it only changes what is in view.
    pub(crate) fn only_looks(&self) -> bool {
        matches!(self, Self::GoTo { .. } | Self::Variation { .. } | Self::Back)
    }

    /// A refusal may leave the game half changed, so this is given a copy.
    pub(super) fn apply(self, game: &mut Game, engine: &mut Engine) -> Result<(), Error> {
        let (turn_in_view, mover) = (game.turn(), game.position().mover());
        match self {
            Self::Play { attempt, score, total } => {
                // A letter must be a blank if another player is known to hold the last such tile.
                let action = attempt.to_move(&game.position_with_racks());
                let action = action.or_else(|_| attempt.to_move(game.position()));
                action
                    .and_then(|action| game.enter(&action))
                    .map_err(|error| attempt.blame(error))?;
                if score.is_some() {
                    Self::Score { turn: turn_in_view, points: score }.apply(game, engine)?;
                }
                total.map_or(Ok(()), |total| game.set_total(mover, checked(total)?))
            }
            Self::Explore { moves } => explore(game, moves),
            Self::Follow { scan } => game.follow(&scan).map(drop),
            Self::TakeBack => game.undo(),
            Self::Challenge { rule } => {
                game.challenge(rule.unwrap_or(engine.resources.options.challenge_rule)).map(drop)
            }
            Self::Resign { seat: None } => game.resign(),
            Self::Resign { seat: Some(seat) } => game.resign_for(seat),

            Self::Correct { turn, attempt, score } => {
                game.correct(turn, &attempt)?;
                score.map_or(Ok(()), |score| game.set_score(turn, Some(checked(score)?)))
            }
            Self::Insert { turn, attempt } => game.insert_turn(turn, &attempt),
            Self::Remove { turn } => game.remove_turn(turn),
            Self::Rack { turn, rack } => {
                let racks = game.position().state().read_racks(&rack)?;
                match turn {
                    Some(turn) => game.set_racks_of(turn, racks),
                    None => game.set_racks(racks),
                }
            }
            Self::LastRack { seat, rack } => game.set_last_rack(seat, &rack),
            Self::Score { turn, points } => game.set_score(turn, points.map(checked).transpose()?),
            Self::Total { seat, points } => {
                let moves = game.events().filter(|event| event.action().is_some());
                let has_moved = moves.take(turn_in_view - 1).any(|event| event.seat() == seat);
                // A player who has not moved yet has no row to hold a slip, so their first score changes.
                match has_moved || game.players().len() <= seat.index() {
                    true => game.set_total(seat, checked(points)?),
                    false => Setup::Score { seat, points: checked(points)? }.apply(game, engine),
                }
            }
            Self::Withdraw { turn } => go_past(game, turn)?.withdraw(),
            Self::Bonus { turn, points } => go_past(game, turn)?.award_bonus(points),
            Self::Penalty { seat, points } => game.set_time_penalty(seat, points),

            Self::Name { seat, name } => game.set_name(seat.try_into()?, &name),
            Self::AddNote { text } => game.add_note(&text),
            Self::Note { turn, text } => {
                go_past(game, turn)?.retain_notes(|_| false);
                if !text.trim().is_empty() {
                    game.add_note(text.trim())?;
                }
                game.go_to(turn_in_view)
            }
            Self::Count { count } => game.set_leftover_count(count),
            Self::Layout { layout } => game.set_layout(&layout),
            Self::Premium { squares, letter, word } => game.change_board(|start| {
                let board = start.with_board()?;
                let squares = squares.iter().map(|name| board.read_square(name));
                board.set_premiums(&squares.collect::<Result<Vec<Square>, _>>()?, letter, word)
            }),
            Self::Setup { setup } => setup.apply(game, engine),
            Self::Promote => game.promote_variation(),
            Self::Discard => game.delete_variation(),

            Self::GoTo { turn } => game.go_to(turn.unwrap_or(game.turns() + 1)),
            Self::Variation { number: 0 } => {
                game.go_to_main_line();
                game.go_to(game.turns() + 1)
            }
            Self::Variation { number } => game.go_to_variation(number),
            Self::Back => (game.is_in_variation().then(|| game.go_to_main_line()))
                .ok_or_else(|| refusal!(BadMove, "no other line is being tried")),
            Self::Answer { .. } | Self::Reveal | Self::Top { .. } => {
                Err(refusal!(NoPosition, "no duplicate game is being played"))
            }
            Self::Revert => unreachable!("the session has the history"),
        }
    }

    pub(super) fn apply_to_duplicate(self, game: &mut Duplicate) -> Result<(), Error> {
        match self {
            Self::Play { attempt, .. } => {
                let player = game.waiting().unwrap_or(0);
                Self::Answer { player, turn: None, attempt }.apply_to_duplicate(game)
            }
            Self::Answer { player, turn: None, attempt } => {
                game.answer(player, &attempt).map_err(|error| attempt.blame(error))
            }
            Self::Answer { player, turn: Some(turn), attempt } => {
                game.correct(turn, player, &attempt)
            }
            Self::Reveal => game.reveal(),
            Self::Top { attempt } => game.choose_top(&attempt),
            Self::TakeBack => game.undo(),
            Self::Rack { turn, rack } if turn.is_none_or(|turn| turn == game.turn()) => {
                game.set_rack(&rack)
            }
            Self::Name { seat, name } => game.set_name(seat, &name),
            _ => Err(refusal!(Unsupported, "that is not for a duplicate game")),
        }
    }
}

/// A line that is only tried must not become the game, even from the game's last position.
fn explore(game: &mut Game, moves: Vec<String>) -> Result<(), Error> {
    let (turn, goes_on) = (game.turn(), game.turn() > game.turns());
    let shown = turn + usize::from(!moves.is_empty());
    for attempt in moves.into_iter().map(Attempt::Typed) {
        game.enter(&attempt).map_err(|error| attempt.blame(error))?;
    }
    if goes_on && shown > turn && !game.is_in_variation() {
        game.branch_off(turn)?;
    }
    game.go_to(shown)
}
