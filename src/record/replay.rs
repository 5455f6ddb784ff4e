//! What is known after each event, and what of it the player on turn could see.

use super::event::Event;
use crate::common::{Racks, Seat, Tiles};
use crate::error::Error;
use crate::games::{EventKind, Position, Strictness};

#[derive(Clone)]
pub struct Knowledge {
    /// Its racks are those of the last mover, so it is for the referee and never for a search.
    pub position: Position,
    /// By seat, the tiles that are left from each player's last known rack.
    pub kept: Vec<Tiles>,
    /// By seat, the tiles that everyone saw in a play that was challenged off.
    shown: Vec<Tiles>,
    /// The tiles of the last play.
    played: Tiles,
    /// Whether the last move was a play that stands, which a ruling may follow.
    follows_play: bool,
    /// Whether any move so far is waiting.
    pub lacks_a_move: bool,
}

impl Knowledge {
    pub fn new(position: Position) -> Self {
        let kept: Vec<Tiles> = position.seats().map(|seat| position.rack(seat)).collect();
        let shown = vec![Tiles::default(); kept.len()];
        Self {
            position,
            kept,
            shown,
            played: Tiles::default(),
            follows_play: false,
            lacks_a_move: false,
        }
    }

    /// The position as a player saw it before their move.
    pub fn before_move(&self, seat: Seat, racks: &Racks) -> Result<Position, Error> {
        let mut position = self.position.clone();
        position.crossword_mut().into_iter().for_each(|crossword| crossword.give_turn(seat));
        self.with_racks(position, racks)
    }

    /// The position as whoever is on turn sees it, at the end of a line.
    pub fn at_end(&self, racks: &Racks) -> Result<Position, Error> {
        self.with_racks(self.position.clone(), racks)
    }

    fn with_racks(&self, mut position: Position, racks: &Racks) -> Result<Position, Error> {
        let given = racks.iter().cloned().chain(std::iter::repeat(Tiles::default()));
        let or_shown = |(seat, rack): (Seat, Tiles)| {
            if rack.is_empty() { self.shown[seat.index()].clone() } else { rack }
        };
        let all: Racks = position.round().zip(given).map(or_shown).collect();
        // The racks that are given count for more than tiles that were shown turns ago.
        (position.know_racks(&all))
            .or_else(|_| {
                position.know_racks(&Racks { mine: all.mine, theirs: racks.theirs.clone() })
            })
            .or_else(|_| position.know_racks(racks))?;
        Ok(position)
    }

    /// The racks as they are given, or else what the player kept, if that is still possible.
    pub fn racks(&self, seat: Seat, given: Option<&Racks>) -> Racks {
        let kept = || Racks::from(self.kept[seat.index()].clone());
        let is_possible = |racks: &Racks| self.before_move(seat, racks).is_ok();
        given.cloned().unwrap_or_else(|| Some(kept()).filter(is_possible).unwrap_or_default())
    }

    /// The same where the given racks are possible here, and otherwise nothing.
    pub fn possible_racks(&self, seat: Seat, given: Option<&Racks>) -> Racks {
        let racks = self.racks(seat, given);
        if self.before_move(seat, &racks).is_ok() { racks } else { Racks::default() }
    }

    /// Makes an event that is on record, after a change to what came before it. A play keeps its
    /// own tiles, and a rack that no longer fits is set aside.
    pub fn make_again(&self, event: &mut Event) -> Result<Self, Error> {
        if event.needs_play && !self.follows_play {
            bail!(BadMove, "it follows no play that stands");
        }
        if event.is_leftover() && self.lacks_a_move && !self.position.is_over() {
            bail!(BadMove, "the game cannot end while an earlier move waits");
        }
        let mut again = Event { waiting: None, ..event.clone() };
        if let Some((placement, crossword)) =
            again.placement.as_ref().zip(self.position.crossword())
        {
            again.kind = EventKind::Move(crossword.lay_again(placement)?);
        }
        again.given = again.given.take().or(again.set_aside.take());
        let next = self.make(&mut again).or_else(|error| {
            again.set_aside = Some(again.given.take().ok_or(error)?);
            self.make(&mut again)
        })?;
        *event = again;
        Ok(next)
    }

    /// Goes past an event that cannot be made, and marks it as waiting.
    pub fn skip(&self, event: &mut Event, reason: &Error) -> Self {
        let (mut next, seat) = (self.clone(), event.seat);
        if event.is_move() {
            let given = event.given.take().or(event.set_aside.take());
            match given.as_ref().is_some_and(|racks| self.before_move(seat, racks).is_err()) {
                true => event.set_aside = given,
                false => event.given = given,
            }
            next.position.skip_turn(seat);
            (next.kept[seat.index()], next.shown[seat.index()]) = Default::default();
            (next.follows_play, next.lacks_a_move) = (false, true);
        }
        event.racks = event.given.clone().unwrap_or_default();
        (event.waiting, event.total) = (Some(reason.to_string()), self.position.score(seat));
        next
    }

    /// Makes an event, and fills in its rack, its computed score and its total.
    pub fn make(&self, event: &mut Event) -> Result<Self, Error> {
        let seat = event.seat;
        let make = |before: &Position| {
            before.after(seat, &event.kind, event.recorded, Strictness::AsRecorded)
        };
        let (made, racks) = match &event.kind {
            EventKind::Move(_) | EventKind::LostTurn => {
                let with = |racks: Racks| Ok((make(&self.before_move(seat, &racks)?)?, racks));
                // A leave that does not fit the move came from a wrong rack, which must not cost the move.
                with(self.racks(seat, event.given.as_ref())).or_else(|error: Error| {
                    if event.given.is_none() { with(Racks::default()) } else { Err(error) }
                })?
            }
            kind => {
                let made = make(&self.position)?;
                let usual = match kind {
                    EventKind::Withdrawn | EventKind::ChallengeBonus(_) => made.position.rack(seat),
                    EventKind::TilesLost(tiles) => tiles.clone(),
                    _ => Tiles::default(),
                };
                // A rack that only repeats what the play shows is to follow a correction of that play.
                let usual = Racks::from(usual);
                event.given.take_if(|given| *given == usual);
                (made, event.given.clone().unwrap_or(usual))
            }
        };
        let mut next = Self { position: made.position, ..self.clone() };
        next.position
            .set_score(seat, i64::from(next.position.score(seat)) + i64::from(event.slip))?;
        next.follow_tiles(seat, &made.kind, self);
        event.recorded.take_if(|&mut recorded| recorded == made.computed);
        (event.kind, event.racks) = (made.kind, racks);
        (event.computed, event.total) = (made.computed, next.position.score(seat));
        event.needs_play |= matches!(event.kind, EventKind::ChallengeBonus(_)) && self.follows_play;
        if let Some(action) = event.action() {
            let now = self.position.crossword().and_then(|crossword| crossword.placement(action));
            // A corrected word may now supply some of its letters. They are its own again if that goes.
            let is_covered = (event.placement.as_ref().zip(now.as_ref()))
                .is_some_and(|(old, now)| now.tile_count() < old.tile_count());
            next.follows_play = now.is_some();
            event.placement = if is_covered { event.placement.take() } else { now };
        }
        Ok(next)
    }

    fn follow_tiles(&mut self, seat: Seat, kind: &EventKind, earlier: &Self) {
        match kind {
            EventKind::Move(action) => {
                let crossword = earlier.position.crossword();
                self.played = crossword.map(|state| state.tiles_of(action)).unwrap_or_default();
                self.shown[seat.index()] = Tiles::default();
            }
            EventKind::LostTurn => {}
            EventKind::Withdrawn => self.shown[seat.index()] = self.played.clone(),
            _ => return,
        }
        // A move may tell of another player's rack too, as when it empties the bag.
        for other in self.position.seats() {
            let (rack, kept) = (self.position.rack(other), &mut self.kept[other.index()]);
            if other == seat || rack.len() > kept.len() {
                *kept = rack;
            }
        }
    }
}
