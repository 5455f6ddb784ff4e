//! A position with a list of moves, as the protocol gives it. Most are only searched, so a game is
//! made of one only when that is asked for.

use crate::common::Racks;
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, Place};
use crate::games::{EventKind, Position, Step};
use crate::record::Game;

pub struct Listed {
    /// The text is kept, since other options may read it as other tiles.
    start: Option<String>,
    moves: Vec<String>,
    racks: Option<String>,

    first: Position,
    steps: Vec<Step>,
    pub position: Position,
}

impl Listed {
    pub fn new(
        engine: &mut Engine,
        start: Option<String>,
        moves: Vec<String>,
    ) -> Result<Self, Error> {
        let first = engine.loader.open(start.as_deref(), &mut engine.resources)?;
        let (mut position, mut steps, mut remarks) = (first.clone(), Vec::new(), Vec::new());
        for (number, listed) in (1..).zip(&moves) {
            let refuse = |error: Error| {
                error.of_kind(ErrorKind::BadMove).at(Place::ListedMove(number, listed.clone()))
            };
            let (said, remark) = position.play_listed(listed).map_err(refuse)?;
            steps.extend(said);
            remarks.extend(remark);
        }
        engine.resources.remarks.extend(remarks);
        Ok(Self { start, moves, racks: None, first, steps, position })
    }

    pub fn set_racks(&mut self, text: &str) -> Result<(), Error> {
        self.position.set_racks(&self.position.state().read_racks(text)?)?;
        self.racks = Some(text.into());
        Ok(())
    }

    pub fn set_up_again(&mut self, engine: &mut Engine) -> Result<(), Error> {
        let mut new = Self::new(engine, self.start.clone(), self.moves.clone())?;
        self.racks.iter().try_for_each(|racks| new.set_racks(racks)).map(|()| *self = new)
    }

    /// The game of its moves, or else one that starts at its position, if no game leads there.
    pub fn to_game(&self) -> Game {
        let mut game = Game::new(self.first.clone());
        let take = |step: &Step| match step {
            Step::Rack(rack) => {
                game.set_racks(Racks { mine: rack.clone(), ..game.position().racks() })
            }
            Step::Event(EventKind::Move(action)) => game.enter(action),
            Step::Event(EventKind::ChallengeBonus(points)) => game.award_bonus(*points as u16),
            Step::Event(EventKind::LostTurn) => game.lose_turn(),
            Step::Event(_) => game.withdraw(),
        };
        let mut outcome = self.steps.iter().try_for_each(take);
        if outcome.is_ok() && game.position().racks() != self.position.racks() {
            outcome = game.set_racks(self.position.racks());
        }
        // Its remarks were made when the moves were given.
        game.take_remarks();
        let is_same = outcome.is_ok() && game.position().to_string() == self.position.to_string();
        if is_same { game } else { Game::new(self.position.clone()) }
    }
}
