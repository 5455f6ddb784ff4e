//! The engine's current position: one that was given as text, or the turn in view of a game.

use super::Engine;
use crate::common::Racks;
use crate::error::{Error, ErrorKind, Place};
use crate::games::{EventKind, Position, Step};
use crate::record::{Duplicate, Game};

#[derive(Default)]
pub struct Current {
    source: Option<Source>,
    /// Whether an option has changed since the source was set up.
    is_stale: bool,
    /// Whether the last racks were refused, which leaves a position that must not be searched.
    lacks_racks: bool,
}

enum Source {
    Text(Box<Setup>),
    Game(Box<Game>),
    Duplicate(Box<Duplicate>),
}

/// A position with the text that gave it, which other options may read as other tiles.
struct Setup {
    text: SetupText,
    start: Position,
    steps: Vec<Step>,
    position: Position,
}

#[derive(Clone)]
struct SetupText {
    start: Option<String>,
    moves: Vec<String>,
    racks: Option<String>,
}

impl Current {
    pub fn take_remarks(&mut self) -> Vec<String> {
        match &mut self.source {
            Some(Source::Game(game)) => game.take_remarks(),
            _ => Vec::new(),
        }
    }
}

impl Engine {
    pub(crate) fn clear_position(&mut self) {
        self.current = Current::default();
    }

    /// Has the current position set up again when it is next needed.
    pub(super) fn outdate_position(&mut self) {
        self.current.is_stale = true;
    }

    pub(super) fn set_text(
        &mut self,
        start: Option<String>,
        moves: Vec<String>,
    ) -> Result<(), Error> {
        self.clear_position();
        let setup = self.set_up(SetupText { start, moves, racks: None })?;
        self.current.source = Some(Source::Text(setup.into()));
        Ok(())
    }

    /// Makes a game's turn in view the current position.
    pub(crate) fn set_game(&mut self, game: Game) {
        self.current = Current { source: Some(Source::Game(game.into())), ..Current::default() };
    }

    /// Makes the turn that is being played in a duplicate game the current position.
    pub(crate) fn set_duplicate(&mut self, game: Duplicate) {
        self.current =
            Current { source: Some(Source::Duplicate(game.into())), ..Current::default() };
    }

    pub(crate) fn duplicate_if_any(&mut self) -> Option<&mut Duplicate> {
        if let Some(Source::Duplicate(game)) = &mut self.current.source { Some(game) } else { None }
    }

    pub(crate) fn current_duplicate(&mut self) -> Result<&mut Duplicate, Error> {
        let refusal = || ErrorKind::NoPosition.because("no duplicate game is being played");
        self.duplicate_if_any().ok_or_else(refusal)?;
        self.source()?;
        self.duplicate_if_any().ok_or_else(refusal)
    }

    fn set_up(&mut self, text: SetupText) -> Result<Setup, Error> {
        let start = self.loader.open(text.start.as_deref(), &mut self.resources)?;
        let (mut position, mut steps, mut remarks) = (start.clone(), Vec::new(), Vec::new());
        for (number, listed) in (1..).zip(&text.moves) {
            let refuse = |error: Error| {
                error.of_kind(ErrorKind::BadMove).at(Place::ListedMove(number, listed.clone()))
            };
            let (said, remark) = position.play_listed(listed).map_err(refuse)?;
            steps.extend(said);
            remarks.extend(remark);
        }
        if let Some(racks) = &text.racks {
            position.set_racks(&position.state().read_racks(racks)?)?;
        }
        self.resources.notes.extend(remarks);
        Ok(Setup { text, start, steps, position })
    }

    fn source(&mut self) -> Result<&mut Source, Error> {
        let missing = || ErrorKind::NoPosition.because("no position is set");
        if self.current.is_stale {
            let mut source = self.current.source.take().ok_or_else(missing)?;
            let outcome = match &mut source {
                Source::Text(setup) => self.set_up(setup.text.clone()).map(|new| **setup = new),
                Source::Game(game) => self.restart(game),
                Source::Duplicate(game) => self.restart_duplicate(game),
            };
            (self.current.source, self.current.is_stale) = (Some(source), outcome.is_err());
            outcome?;
        }
        self.current.source.as_mut().ok_or_else(missing)
    }

    pub(crate) fn current_position(&mut self) -> Result<&Position, Error> {
        Ok(match self.source()? {
            Source::Text(setup) => &setup.position,
            Source::Game(game) => game.position(),
            Source::Duplicate(game) => game.position(),
        })
    }

    /// The same, unless it is not the one that the client meant.
    pub(crate) fn searchable_position(&mut self) -> Result<Position, Error> {
        let position = self.current_position()?.clone();
        let refusal = || {
            ErrorKind::NoPosition.because("the last rack was refused; give another, or a position")
        };
        if self.current.lacks_racks { Err(refusal()) } else { Ok(position) }
    }

    /// The game that the current position is in, if it has one yet.
    pub(crate) fn game_if_any(&mut self) -> Option<&mut Game> {
        if let Some(Source::Game(game)) = &mut self.current.source { Some(game) } else { None }
    }

    /// The game that the current position is in. A position that was given as text starts one.
    pub(crate) fn current_game(&mut self) -> Result<&mut Game, Error> {
        let source = self.source()?;
        if let Source::Text(setup) = source {
            *source = Source::Game(setup.to_game().into());
        }
        let refusal = || ErrorKind::Unsupported.because("that is not for a duplicate game");
        if let Source::Game(game) = source { Ok(game) } else { Err(refusal()) }
    }

    /// Changes that game or its turn in view, after which no refused rack is in question.
    pub(crate) fn change_game<T>(
        &mut self,
        change: impl FnOnce(&mut Game) -> Result<T, Error>,
    ) -> Result<T, Error> {
        change(self.current_game()?).inspect(|_| self.current.lacks_racks = false)
    }

    pub(super) fn set_current_racks(&mut self, text: &str) -> Result<(), Error> {
        let is_dealt = self.duplicate_if_any().is_some()
            || self.game_if_any().is_some_and(|game| game.dealer().is_some());
        let racks = self.current_position()?.state().read_racks(text);
        let outcome = racks.and_then(|racks| match self.source()? {
            Source::Game(game) => game.set_racks(racks),
            Source::Duplicate(game) => game.set_rack(text),
            Source::Text(setup) => {
                setup.position.set_racks(&racks).map(|()| setup.text.racks = Some(text.into()))
            }
        });
        self.current.lacks_racks = outcome.is_err() && !is_dealt;
        outcome
    }

    /// Notes that the client sent racks that could not even be read.
    pub(crate) fn refuse_racks(&mut self) {
        self.current.lacks_racks = self.current.source.is_some();
    }
}

impl Setup {
    /// The game of its moves, or else one that starts at its position, if no game leads there.
    fn to_game(&self) -> Game {
        let mut game = Game::new(self.start.clone());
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
