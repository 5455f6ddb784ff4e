//! Every change to a game. Each is saved before it is answered, and can be reverted.

use serde::Deserialize;

use super::failure::Failure;
use super::games::{Open, Spot, go_to, now};
use super::setup::Setup;
use super::shelf::revision_of;
use super::trial::Attempt;
use super::{Answer, Desk, duplicate};
use crate::common::{MAX_POINTS, Move, Seat};
use crate::games::ChallengeRule;
use crate::record::{Duplicate, Game, checked_size};

/// How many edits can be reverted.
const HISTORY: usize = 50;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Edit {
    /// Before the end of the line, it starts a variation.
    Play {
        attempt: Attempt,
    },
    /// Makes several moves, as a variation unless they are the game's own.
    Explore {
        moves: Vec<String>,
    },
    /// Replaces the move of the turn in view.
    Correct {
        attempt: Attempt,
    },
    Insert {
        attempt: Attempt,
    },
    Remove {
        turn: usize,
    },
    TakeBack,
    Rack {
        turn: usize,
        rack: String,
    },
    /// With no points, the computed score counts again.
    Score {
        turn: usize,
        points: Option<i32>,
    },
    Total {
        seat: Seat,
        points: i32,
    },
    Name {
        seat: Seat,
        name: String,
    },
    Me {
        seat: Option<Seat>,
    },
    /// Replaces the notes of a turn, or with 0 those of the game.
    Note {
        turn: usize,
        text: String,
    },
    Challenge,
    Withdraw {
        turn: usize,
    },
    Bonus {
        turn: usize,
        points: u16,
    },
    Resign {
        seat: Seat,
    },
    Promote,
    Discard,
    Setup {
        setup: Setup,
    },
    /// Puts the game back as it was before the last edit.
    Revert,
}

/// A game as it was before an edit.
pub struct Earlier {
    spot: Spot,
    record: Vec<u8>,
    /// The revision that the edit made.
    led_to: String,
}

impl Desk {
    pub(super) fn edit(&mut self, spot: &Spot, edit: Edit) -> Answer {
        let mut open = self.visit_exactly(spot)?;
        // The page goes to a turn only to correct it, so undoing that returns to the end of the line.
        let is_correction = matches!(edit, Edit::Correct { .. } | Edit::Insert { .. });
        let before = Spot { turn: spot.turn.filter(|_| !is_correction), ..spot.clone() };
        match edit {
            Edit::Revert => return self.revert(&open),
            Edit::Me { seat } => self.games()?.change_card(&open.name, |card| card.me = seat)?,
            edit => match &mut open.duplicate {
                Some(game) => duplicate::apply(game, edit)?,
                None => self.apply(&mut open.game, edit)?,
            },
        }
        let record = checked_size(
            open.duplicate.as_ref().map_or_else(|| open.game.to_json(), Duplicate::to_json),
        )?;
        if record != open.record {
            self.games()?.replace(&open.name, &open.record, &record)?;
            self.history.drain(..self.history.len().saturating_sub(HISTORY - 1));
            let led_to = revision_of(&record);
            self.history.push(Earlier { spot: before, record: open.record, led_to });
        }
        let (line, turn) = (open.game.variation_in_view(), Some(open.game.turn()));
        self.show_saved(
            &Spot { game: open.name, revision: None, line, turn },
            open.game.take_remarks(),
        )
    }

    /// Shows a game that has just been saved, as any other window would read it.
    fn show_saved(&mut self, spot: &Spot, remarks: Vec<String>) -> Answer {
        let mut open = self.visit(spot)?;
        let summary = open.summary();
        // The game itself is safe by now, and a card that lags is made again for the list.
        let _ = self.games()?.change_card(&open.name, |card| {
            (card.changed, card.summary) = (now(), Some(summary.clone()));
        });
        open.game.put_remarks_first(remarks);
        self.scene(open)
    }

    /// The place in the history of the edit that made this game what it is.
    pub(super) fn last_edit_of(&self, open: &Open) -> Option<usize> {
        let last = self.history.iter().rposition(|earlier| earlier.spot.game == open.name);
        last.filter(|&last| self.history[last].led_to == revision_of(&open.record))
    }

    fn revert(&mut self, open: &Open) -> Answer {
        let last =
            self.last_edit_of(open).ok_or_else(|| Failure::new("there is nothing to undo"))?;
        self.games()?.replace(&open.name, &open.record, &self.history[last].record)?;
        let Earlier { spot, .. } = self.history.remove(last);
        self.show_saved(&spot, Vec::new())
    }

    fn apply(&mut self, game: &mut Game, edit: Edit) -> Result<(), Failure> {
        let (line, turn) = (game.variation_in_view(), game.turn());
        let checked = |points: i32| {
            let problem = || Failure::new(format!("a score is at most {MAX_POINTS} points"));
            Some(points)
                .filter(|points| points.unsigned_abs() <= MAX_POINTS as u32)
                .ok_or_else(problem)
        };
        match edit {
            Edit::Play { attempt } => game.enter(&attempt.to_move(game.position())?.0)?,
            Edit::Explore { moves } => self.explore(game, &moves)?,
            Edit::Correct { attempt } => {
                game.correct(turn, &correction(&attempt, game)?)?;
                game.go_to_end();
            }
            Edit::Insert { attempt } => {
                game.insert_turn(turn, &correction(&attempt, game)?)?;
                game.go_to_end();
            }
            Edit::Remove { turn } => game.remove_turn(turn)?,
            Edit::TakeBack => game.undo()?,
            Edit::Rack { turn, rack } => game.set_rack_of(turn, &rack)?,
            Edit::Score { turn, points } => {
                game.set_score(turn, points.map(checked).transpose()?)?
            }
            Edit::Total { seat, points } => self.set_total(game, seat, checked(points)?)?,
            Edit::Name { seat, name } => game.set_name(seat, &name)?,
            Edit::Note { turn: noted, text } => {
                game.go_to(noted.saturating_add(1))?;
                game.retain_notes(|_| false);
                Some(text.trim())
                    .filter(|text| !text.is_empty())
                    .into_iter()
                    .try_for_each(|text| game.add_note(text))?;
                go_to(game, line, Some(turn));
            }
            Edit::Challenge => _ = game.challenge(ChallengeRule::Single)?,
            Edit::Withdraw { turn } => {
                game.go_to(turn.saturating_add(1)).and_then(|()| game.withdraw())?
            }
            Edit::Bonus { turn, points } => {
                game.go_to(turn.saturating_add(1)).and_then(|()| game.award_bonus(points))?;
            }
            Edit::Resign { seat } => game.resign_for(seat)?,
            Edit::Promote => game.promote_variation()?,
            Edit::Discard => game.delete_variation()?,
            Edit::Setup { setup } => self.set_up(game, setup)?,
            Edit::Me { .. } | Edit::Revert => {}
        }
        Ok(())
    }

    /// A line that is only tried must not become the game, even from the game's last position.
    fn explore(&mut self, game: &mut Game, moves: &[String]) -> Result<(), Failure> {
        let (turn, goes_on) = (game.turn(), game.turn() > game.turns());
        for text in moves {
            game.enter(&game.position().state().read_move(text)?)?;
        }
        if goes_on && !game.is_in_variation() {
            game.branch_off(turn)?;
        }
        Ok(game.go_to(turn + usize::from(!moves.is_empty()))?)
    }

    /// A player who has not moved yet has no row to hold a slip, so their first score changes.
    fn set_total(&mut self, game: &mut Game, seat: Seat, points: i32) -> Result<(), Failure> {
        let made = game.events().filter(|event| event.action().is_some()).take(game.turn() - 1);
        if made.into_iter().any(|event| event.seat() == seat) {
            return Ok(game.set_total(seat, points)?);
        }
        self.set_up(game, Setup::Score { seat, points })
    }
}

/// A move that takes the place of another need not fit that one's rack.
fn correction(attempt: &Attempt, game: &Game) -> Result<Move, Failure> {
    let mut position = game.position().clone();
    let action = attempt.to_move(&position).or_else(|_| {
        position.set_rack("")?;
        attempt.to_move(&position)
    });
    Ok(action?.0)
}
