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
}

impl Knowledge {
    pub fn new(position: Position) -> Self {
        let kept: Vec<Tiles> = position.seats().map(|seat| position.rack(seat)).collect();
        let shown = vec![Tiles::default(); kept.len()];
        Self { position, kept, shown, played: Tiles::default() }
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
        let stated = racks.iter().cloned().chain(std::iter::repeat(Tiles::default()));
        let or_shown = |(seat, rack): (Seat, Tiles)| {
            if rack.is_empty() { self.shown[seat.index()].clone() } else { rack }
        };
        let all: Racks = position.round().zip(stated).map(or_shown).collect();
        // The racks that are stated count for more than tiles that were shown turns ago.
        (position.know_racks(&all))
            .or_else(|_| {
                position.know_racks(&Racks { mine: all.mine, theirs: racks.theirs.clone() })
            })
            .or_else(|_| position.know_racks(racks))?;
        Ok(position)
    }

    /// The racks as they are stated, or else what the player kept, if that is still possible.
    pub fn racks(&self, seat: Seat, stated: Option<&Racks>) -> Racks {
        let kept = || Racks::from(self.kept[seat.index()].clone());
        let is_possible = |racks: &Racks| self.before_move(seat, racks).is_ok();
        stated.cloned().unwrap_or_else(|| Some(kept()).filter(is_possible).unwrap_or_default())
    }

    /// Makes an event, and fills in its rack, its computed score and its total.
    pub fn make(&self, event: &mut Event) -> Result<Self, Error> {
        let seat = event.seat;
        let make = |before: &Position| {
            Ok::<_, Error>(before.after(
                seat,
                &event.kind,
                event.recorded,
                Strictness::AsRecorded,
            )?)
        };
        let (made, racks) = match &event.kind {
            EventKind::Move(_) => {
                let with = |racks: Racks| Ok((make(&self.before_move(seat, &racks)?)?, racks));
                // A leave that does not fit the move came from a wrong rack, which must not cost the move.
                with(self.racks(seat, event.stated.as_ref())).or_else(|error: Error| {
                    if event.stated.is_none() { with(Racks::default()) } else { Err(error) }
                })?
            }
            kind => {
                let made = make(&self.position)?;
                let usual = match kind {
                    EventKind::Withdrawn | EventKind::ChallengeBonus(_) => made.position.rack(seat),
                    EventKind::TilesLost(tiles) => tiles.clone(),
                    _ => Tiles::default(),
                };
                (made, event.stated.clone().unwrap_or(usual.into()))
            }
        };
        let mut next = Self { position: made.position, ..self.clone() };
        next.position
            .set_score(seat, i64::from(next.position.score(seat)) + i64::from(event.slip))?;
        next.follow_tiles(seat, &made.kind, self);
        event.recorded.take_if(|&mut recorded| recorded == made.computed);
        (event.kind, event.racks) = (made.kind, racks);
        (event.computed, event.total) = (made.computed, next.position.score(seat));
        Ok(next)
    }

    fn follow_tiles(&mut self, seat: Seat, kind: &EventKind, earlier: &Self) {
        match kind {
            EventKind::Move(action) => {
                let crossword = earlier.position.crossword();
                self.played = crossword.map(|state| state.tiles_of(action)).unwrap_or_default();
                self.shown[seat.index()] = Tiles::default();
            }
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
