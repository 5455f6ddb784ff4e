//! One turn of a review.

use serde::{Serialize, Serializer};

use super::grade::{Grade, Mistake};
use super::grader::hash;
use crate::common::{Family, Move, Seat, Tiles, View};
use crate::error::Error;
use crate::games::{ChallengeRule, EventKind, Position};
use crate::record::{Event, Game};

/// A part of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stage {
    /// The first four turns.
    Opening,
    /// Any turn that is in no other stage.
    Middle,
    /// The bag holds two racks or fewer.
    PreEndgame,
    /// The bag is empty.
    Endgame,
}

impl Stage {
    fn of(turn: usize, game: &Game, before: &View) -> Self {
        match before.bag {
            _ if turn <= 4 && game.header().start.is_none() => Self::Opening,
            _ if before.family == Family::Letterpress => Self::Middle,
            0 => Self::Endgame,
            bag if bag <= 2 * before.rack_size => Self::PreEndgame,
            _ => Self::Middle,
        }
    }
}

/// A turn of a game, with its grade.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Turn {
    /// Its number, from 1.
    pub turn: usize,
    /// Whose turn it is.
    pub player: Seat,
    /// The position before it, as its player saw it.
    #[serde(serialize_with = "as_text")]
    pub position: Position,
    /// The player's tiles, as far as they are known.
    pub rack: Tiles,
    /// The move.
    #[serde(rename = "move")]
    pub action: Move,
    /// The score on the sheet.
    pub score: i32,
    /// Whether it was a bingo that stayed on the board.
    #[serde(rename = "bingo")]
    pub is_bingo: bool,
    /// Whether it was challenged off.
    #[serde(rename = "withdrawn")]
    pub is_withdrawn: bool,
    /// Whether the turn was lost by a wrong challenge. Its move is then a pass.
    #[serde(rename = "lost", skip_serializing_if = "std::ops::Not::not")]
    pub is_lost: bool,
    /// Its words that are not in the list, unless it was challenged and ruled good, or stood in a
    /// game whose own list is not installed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub phonies: Vec<String>,
    /// The part of the game that it is in.
    pub stage: Stage,
    /// By how many points the best move of this rack beats that of an average draw to the same
    /// leave. It needs this rack and the player's last.
    pub luck: Option<f64>,
    /// How it compares with the best move.
    pub grade: Option<Grade>,
    /// Why there is no grade.
    pub ungraded: Option<Ungraded>,
}

pub fn as_text<S: Serializer>(thing: &impl ToString, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&thing.to_string())
}

/// Why a turn has no grade.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Ungraded {
    /// The move came after the end of the game.
    #[error("the game was over")]
    GameOver,
    /// The move does not fit the board since a correction.
    #[error("the move does not fit, and waits")]
    Waiting,
    /// The record lacks some of the player's tiles.
    #[error("the rack is not fully known")]
    PartialRack,
    /// The search did not get to the move.
    #[error("the search was too short")]
    TooShort,
    /// The review was stopped, or was to use only stored grades.
    #[error("it has not been graded yet")]
    NotYet,
    /// The search refused the position or the move.
    #[error(transparent)]
    Refused(#[from] Error),
}

impl Serialize for Ungraded {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A play with a word that is not in the list, which nobody challenged.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MissedChallenge {
    /// The turn of the play.
    pub turn: usize,
    /// Who let it stand: the next player to move.
    pub player: Seat,
    /// The play.
    #[serde(rename = "move")]
    pub action: Move,
    /// Its words that are not in the list.
    pub words: Vec<String>,
    /// The points that a challenge would have taken off.
    pub score: i32,
}

/// A turn that has no grade yet, with what its grading needs.
pub(super) struct Pending {
    pub turn: Turn,
    /// Stands for all that its search and its luck depend on.
    pub key: String,
    /// The tiles that its player had kept, where its luck can be measured.
    pub kept: Option<Tiles>,
}

impl Turn {
    /// A player's chance of winning after this turn, where the grade tells it.
    pub fn chance_of(&self, seat: Seat) -> Option<f64> {
        let chance = self.grade.as_ref()?.played.rating.chance?;
        let is_duel = self.position.seats().count() == 2;
        if seat == self.player { Some(chance) } else { is_duel.then_some(1.0 - chance) }
    }

    /// The kind of mistake that it is. A phony and a lost turn are mistakes whatever a search finds.
    pub fn mistake(&self) -> Option<Mistake> {
        let is_phony = self.is_withdrawn || !self.phonies.is_empty();
        let evident =
            is_phony.then_some(Mistake::Phony).or(self.is_lost.then_some(Mistake::WrongChallenge));
        evident.or(self.grade.as_ref().and_then(|grade| grade.mistake))
    }

    /// The move that is graded. A play that was challenged off is as bad as a pass.
    pub(super) fn graded_move(&self) -> &Move {
        if self.is_withdrawn { &Move::Pass } else { &self.action }
    }

    pub(super) fn missed_challenge(&self, game: &Game) -> Option<MissedChallenge> {
        let seats = self.position.seats().count();
        let is_void =
            game.dealer().is_some_and(|dealer| dealer.challenge_rule == ChallengeRule::Void);
        let may_challenge = self.position.crossword().is_some() && seats > 1 && !is_void;
        (may_challenge && !self.phonies.is_empty() && !self.is_withdrawn).then(|| MissedChallenge {
            turn: self.turn,
            player: self.player.next(seats),
            action: self.action.clone(),
            words: self.phonies.clone(),
            score: self.score,
        })
    }

    fn new(
        turn: usize,
        position: Position,
        events: &[&Event],
        game: &Game,
        has_stand_in: bool,
    ) -> Option<Self> {
        let (event, view) = (events[0], position.view());
        let (action, player) = (event.action()?.clone(), event.seat());
        let is_withdrawn = events.iter().any(|event| *event.kind() == EventKind::Withdrawn);
        let is_upheld =
            events.iter().any(|event| matches!(event.kind(), EventKind::ChallengeBonus(_)));
        let is_trusted = is_upheld || has_stand_in && !is_withdrawn;
        let ruling = position.judge(&action).ok().filter(|_| event.waiting().is_none());
        let ungraded = match view.racks[player.index()].len() < view.held[player.index()] {
            _ if event.waiting().is_some() => Ungraded::Waiting,
            _ if position.is_over() => Ungraded::GameOver,
            true => Ungraded::PartialRack,
            false => Ungraded::NotYet,
        };
        Some(Self {
            turn,
            player,
            position,
            rack: event.rack().clone(),
            action,
            score: event.score(),
            is_bingo: !is_withdrawn
                && ruling.as_ref().is_some_and(|ruling| ruling.scoring.bonus > 0),
            is_withdrawn,
            is_lost: *event.kind() == EventKind::LostTurn,
            phonies: ruling
                .filter(|_| !is_trusted)
                .map(|one| one.unknown_words)
                .unwrap_or_default(),
            stage: Stage::of(turn, game, &view),
            luck: None,
            grade: None,
            ungraded: Some(ungraded),
        })
    }

    /// Whether it can be searched, and has not been.
    pub(crate) fn awaits_search(&self) -> bool {
        matches!(self.ungraded, Some(Ungraded::NotYet))
    }
}

/// Every turn of the line in view.
pub(super) fn turns_of(game: &Game, has_stand_in: bool) -> Vec<Pending> {
    let events: Vec<&Event> = game.events().collect();
    let by_turn = events.chunk_by(|_, next| next.action().is_none());
    let by_turn = by_turn.filter(|events| events[0].action().is_some());
    let is_new_game = game.header().start.is_none();
    let mut leaves = vec![is_new_game.then(Tiles::default); game.players().len()];
    // The search infers from the last move, which a position's text does not hold.
    let mut last_move = None;
    let mut turns = Vec::new();
    for ((number, events), position) in (1..).zip(by_turn).zip(game.positions()) {
        let Some(turn) = Turn::new(number, position, events, game, has_stand_in) else { continue };
        let is_known = turn.awaits_search();
        let leave = turn.position.leave(turn.graded_move()).filter(|_| is_known);
        let kept = std::mem::replace(&mut leaves[turn.player.index()], leave.map(|leave| leave.0));
        let kept = kept.filter(|_| is_known);
        let action = turn.graded_move().to_string();
        let key = hash(&(turn.position.to_string(), &action, last_move.take(), &kept));
        last_move = (!turn.is_lost).then(|| turn.action.as_seen().to_string());
        turns.push(Pending { turn, key, kept });
    }
    turns
}
