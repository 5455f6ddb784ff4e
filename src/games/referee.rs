//! The one place where an event changes a position.
//!
//! Play, lists of moves, replay, import, challenges and matches all come through
//! [`Position::after`]. Each family's folder has the rules that it applies.

use serde::{Deserialize, Serialize};

use super::position::{Position, State};
use crate::common::{IllegalMove, MAX_POINTS, Move, Racks, Seat, Tiles};
use crate::error::Error;

/// Something that happens to a player, and has a row on a scoresheet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// The player takes a turn.
    Move(Move),
    /// The player challenged a good play, and loses this turn for it.
    LostTurn,
    /// The player's last play is challenged off.
    Withdrawn,
    /// The player's last play stands, and earns these points for having been challenged.
    ChallengeBonus(i32),
    /// The player has gone out, and gains for these tiles, which the others have left.
    TilesGained(Tiles),
    /// The game has ended, and these tiles of the player's own count against them.
    TilesLost(Tiles),
    /// These points, which are below zero, are added for the player's overtime.
    TimePenalty(i32),
    /// The player gives up.
    Resigned,
}

/// How the other players' tiles count when one goes out. With two, the margin is the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LeftoverCount {
    /// Their holder loses their value, and the player who went out gains it, as the box says.
    #[default]
    Transferred,
    /// The player who went out gains twice their value, as in most tournaments.
    Doubled,
}

/// What it costs to challenge a good word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChallengeRule {
    /// A dealt game refuses a bad word, so there is nothing to challenge.
    #[default]
    Void,
    /// Nothing.
    Single,
    /// The challenger's turn.
    Double,
    /// The game, for whoever was wrong.
    Triple,
    /// Five points, which the other player gains.
    FivePoint,
    /// Ten points, which the other player gains.
    TenPoint,
}

impl ChallengeRule {
    pub(crate) const ALL: [Self; 6] =
        [Self::Void, Self::Single, Self::Double, Self::Triple, Self::FivePoint, Self::TenPoint];
    pub(crate) const NAMES: [&str; 6] =
        ["void", "single", "double", "triple", "five_point", "ten_point"];
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    /// For a move that is made now.
    ByTheRules,
    /// For one that was made at some table, whose house rules may have differed.
    AsRecorded,
}

/// An event that has been made.
pub struct Made {
    pub position: Position,
    /// The event, with any move as it is usually written.
    pub kind: EventKind,
    /// What it scores by the rules.
    pub computed: i32,
}

impl Position {
    /// Makes an event. It scores what the rules say, unless another score was `recorded`.
    pub(crate) fn after(
        &self,
        seat: Seat,
        kind: &EventKind,
        recorded: Option<i32>,
        strictness: Strictness,
    ) -> Result<Made, IllegalMove> {
        invariant!(self.seats().any(|own| own == seat));
        let (mut next, mut kind) = (self.clone(), kind.clone());
        let gain_factor = if self.leftover_count == LeftoverCount::Doubled { 2 } else { 1 };
        let computed = match &mut kind {
            EventKind::Move(action) => {
                *action = next.make(seat, action, strictness)?;
                next.score(seat) - self.score(seat)
            }
            EventKind::LostTurn => {
                next.make(seat, &Move::Pass, strictness)?;
                // It was no choice, so the search must read nothing of the rack into it.
                next.crossword_mut().ok_or(IllegalMove::OtherGame)?.forget_last_move();
                0
            }
            EventKind::Withdrawn => {
                next.crossword_mut().ok_or(IllegalMove::OtherGame)?.withdraw(seat)?;
                -self.last_points
            }
            EventKind::TilesGained(tiles) => gain_factor * next.end_with(tiles)?,
            EventKind::TilesLost(tiles) => -next.end_with(tiles)?,
            EventKind::ChallengeBonus(points) | EventKind::TimePenalty(points) => *points,
            EventKind::Resigned => {
                next.resigned = Some(seat);
                0
            }
        };
        let points = recorded.unwrap_or(computed);
        next.set_score(seat, i64::from(self.score(seat)) + i64::from(points))?;
        if matches!(kind, EventKind::Move(_)) {
            next.last_points = points;
        }
        Ok(Made { position: next, kind, computed })
    }

    fn make(
        &mut self,
        seat: Seat,
        action: &Move,
        strictness: Strictness,
    ) -> Result<Move, IllegalMove> {
        if self.resigned.is_some() {
            return Err(IllegalMove::GameOver);
        }
        if seat != self.mover() {
            return Err(IllegalMove::OutOfTurn);
        }
        match self.crossword_mut().filter(|_| strictness == Strictness::AsRecorded) {
            Some(crossword) => crossword.make_recorded(action),
            None => self.state_mut().make(action).map(|()| action.clone()),
        }
    }

    /// Goes on to the next player, past a recorded move that cannot be made.
    pub(crate) fn skip_turn(&mut self, seat: Seat) {
        match &mut self.state {
            State::Crossword(state) => state.skip_turn(seat),
            State::Letterpress(state) => state.skip_turn(),
            State::Backwords(_) => {}
        }
    }

    /// Ends the game with some tiles left over, and returns their value.
    fn end_with(&mut self, tiles: &Tiles) -> Result<i32, IllegalMove> {
        let crossword = self.crossword_mut().ok_or(IllegalMove::OtherGame)?;
        crossword.end_game();
        Ok(crossword.value_of(tiles))
    }

    pub(crate) fn set_score(&mut self, seat: Seat, score: i64) -> Result<(), IllegalMove> {
        if score.abs() > MAX_POINTS.into() {
            return Err(IllegalMove::TooManyPoints);
        }
        let change = score as i32 - self.score(seat);
        match self.crossword_mut() {
            Some(crossword) => crossword.add_points(seat, change),
            None => self.extra_points[seat.index()] += change,
        }
        Ok(())
    }

    /// The events that count the tiles left over, if the last move ended the game.
    pub(crate) fn leftovers(&self) -> Vec<(Seat, EventKind)> {
        let due = self.crossword().map(|crossword| crossword.leftovers()).unwrap_or_default();
        let is_gain_alone = self.leftover_count == LeftoverCount::Doubled
            && due.iter().any(|leftover| leftover.is_gain);
        let counted = due.into_iter().filter(|leftover| leftover.is_gain || !is_gain_alone);
        counted
            .map(|leftover| match leftover.is_gain {
                true => (leftover.seat, EventKind::TilesGained(leftover.tiles)),
                false => (leftover.seat, EventKind::TilesLost(leftover.tiles)),
            })
            .collect()
    }

    /// Whether the last move ended a game in which leftover tiles count.
    pub(crate) fn counts_leftovers(&self) -> bool {
        self.crossword().is_some_and(|crossword| crossword.counts_leftovers())
    }

    /// Whether enough of the racks is known for the final count.
    pub(crate) fn has_whole_racks(&self) -> bool {
        let needs_only_their_sum = self.leftover_count == LeftoverCount::Doubled;
        self.crossword().is_none_or(|crossword| {
            crossword.has_whole_racks() || needs_only_their_sum && crossword.is_played_out()
        })
    }

    /// The position once the events of `leftovers` are made.
    pub(super) fn settled(self) -> Result<Self, IllegalMove> {
        self.leftovers().iter().try_fold(self, |position, (seat, kind)| {
            Ok(position.after(*seat, kind, None, Strictness::ByTheRules)?.position)
        })
    }

    /// Says what the mover knows of the racks in a record, whose moves have settled their sizes.
    /// Only a crossword game can forget a rack, so in another an empty one changes nothing.
    pub(crate) fn know_racks(&mut self, racks: &Racks) -> Result<(), Error> {
        match self.crossword_mut() {
            Some(crossword) => crossword.know_racks(racks),
            None if racks.mine.is_empty() => Ok(()),
            None => self.set_racks(racks),
        }
    }
}
