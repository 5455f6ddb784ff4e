//! A game that is being played or studied: its record, the turn in view, and any other line tried.

mod challenge;
mod scene;
mod storage;

pub use scene::Scene;

use crate::common::view;
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, quoted};
use crate::games::{ChallengeRule, Dealer, Family, MOST_EVENTS, Player, Record};

pub struct Study {
    pub record: Record,
    /// How many of its moves have been made in the engine's position.
    turn: usize,
    /// The game as it was before another line was tried, and where that line began.
    main_line: Option<(Record, usize)>,
}

fn refusal(problem: impl std::fmt::Display) -> Error {
    ErrorKind::BadMove.because(problem)
}

impl Study {
    /// Shows a record at its end.
    pub fn new(engine: &mut Engine, record: Record) -> Result<Self, Error> {
        engine.set_record(&record, usize::MAX)?;
        Ok(Self { turn: record.moves().count(), record, main_line: None })
    }

    /// Starts a record of the engine's position, with its moves if they can be one.
    pub fn adopt(engine: &mut Engine) -> Result<Self, Error> {
        let text = engine.position()?;
        let (start, moves) = engine.history();
        let now = engine.new_record(Some(&text))?;
        let mut by_moves = || {
            let record = engine.new_record(start.as_deref()).ok()?;
            let mut study = Self::new(engine, record).ok()?;
            moves
                .iter()
                .filter(|text| !text.starts_with("rack."))
                .try_for_each(|text| study.enter(engine, text))
                .ok()?;
            let mover = engine.standing().ok()?.mover;
            study.record.racks[mover] = now.racks[0].clone();
            study.show(engine, usize::MAX).ok()?;
            (engine.position().ok()? == text).then_some(study)
        };
        by_moves().map_or_else(|| Self::new(engine, now), Ok)
    }

    /// A new game in which the engine deals, and perhaps plays one seat.
    pub fn deal(engine: &mut Engine, computer: Option<usize>) -> Result<Self, Error> {
        let mut record = engine.new_record(None)?;
        let options = &engine.resources.options;
        record.dealer = Some(Dealer {
            seed: options.seed,
            computer,
            strength: options.strength,
            challenge_rule: options.challenge_rule,
        });
        if let Some(seat) = computer {
            let player = |name: &str| Player { nickname: name.into(), name: name.into() };
            record.players[seat] = player("Cazique");
            record.players[1 - seat] = player("You");
        }
        engine.replay(&mut record)?[0].deal(&mut record).map_err(refusal)?;
        Self::new(engine, record)
    }

    pub fn turn(&self) -> usize {
        self.turn
    }

    /// Shows the position before a move, counted from 0, or else the end.
    pub fn show(&mut self, engine: &mut Engine, turn: usize) -> Result<(), Error> {
        engine.set_record(&self.record, turn)?;
        self.turn = turn.min(self.record.moves().count());
        Ok(())
    }

    /// The same for a turn that a person gives, counted from 1. One past the last is the end.
    pub fn show_turn(&mut self, engine: &mut Engine, turn: usize) -> Result<(), Error> {
        let count = self.record.moves().count();
        if !(1..=count + 1).contains(&turn) {
            return Err(ErrorKind::BadPosition
                .because(format!("there is no turn {turn}: the game has {count}")));
        }
        self.show(engine, turn - 1)
    }

    /// Changes the game from the turn in view on. A refusal changes nothing.
    fn change(
        &mut self,
        engine: &mut Engine,
        change: impl FnOnce(&mut Engine, &mut Record) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut record = self.record.clone();
        let is_branch = self.turn < self.record.moves().count();
        if is_branch {
            record.truncate(self.turn);
        }
        change(engine, &mut record)?;
        engine.set_record(&record, usize::MAX)?;
        let old = std::mem::replace(&mut self.record, record);
        if is_branch {
            self.main_line.get_or_insert((old, self.turn));
        }
        self.turn = self.record.moves().count();
        Ok(())
    }

    fn edit(&mut self, engine: &mut Engine, edit: impl FnOnce(&mut Record)) -> Result<(), Error> {
        self.change(engine, |_, record| {
            edit(record);
            Ok(())
        })
    }

    fn enter(&mut self, engine: &mut Engine, text: &str) -> Result<(), Error> {
        self.change(engine, |engine, record| {
            let problem = match record.resigned {
                Some(_) => Err("the game is over".into()),
                None if record.events.len() + 4 > MOST_EVENTS => {
                    Err(format!("a game has at most {MOST_EVENTS} events"))
                }
                None => engine.situation()?.enter(text, record),
            };
            problem.map_err(|why| refusal(format!("{}: {why}", quoted(text))))
        })
    }

    /// Makes a move. In a dealt game a bad word is refused, or the computer challenges it off.
    pub fn play(&mut self, engine: &mut Engine, text: &str) -> Result<(), Error> {
        if self.record.moves().nth(self.turn).is_some_and(|(_, event)| event.action() == Some(text))
        {
            return self.show(engine, self.turn + 1);
        }
        let fault = engine.check(text)?.err();
        let dealer = self.record.dealer;
        let has_challenges = Family::of(&self.record.game) == Family::Crossword;
        if let (Some(why), Some(dealer)) = (&fault, dealer)
            && (!has_challenges || dealer.challenge_rule == ChallengeRule::Void)
        {
            return Err(refusal(format!("{}: {why}", quoted(text))));
        }
        self.enter(engine, text)?;
        if fault.is_some() && dealer.is_some_and(|dealer| dealer.computer.is_some()) {
            return self.challenge(engine);
        }
        engine.resources.notes.extend(fault);
        Ok(())
    }

    pub fn set_racks(&mut self, engine: &mut Engine, racks: &str) -> Result<(), Error> {
        if self.record.dealer.is_some() {
            return Err(ErrorKind::BadPosition.because("in this game the tiles are dealt"));
        }
        let mover = engine.standing()?.mover;
        engine.set_racks(racks)?;
        let situation = engine.situation()?;
        let standard = |rack: &str| view::write(&situation.faces(rack));
        let racks = racks.split('/').map(standard).collect::<Vec<_>>().join("/");
        // Moves settle how many tiles each player holds. Before any, the rack itself may.
        let is_bare = self.record.start.is_some() && self.record.events.is_empty();
        if is_bare || self.edit(engine, |record| record.racks[mover] = racks).is_err() {
            *self = Self::adopt(engine)?;
        }
        Ok(())
    }

    /// Takes back the last move in view; against the computer, the player's own last move.
    pub fn undo(&mut self, engine: &mut Engine) -> Result<(), Error> {
        let computer = self.record.computer();
        let own = self
            .record
            .moves()
            .enumerate()
            .take(self.turn)
            .filter(|(_, (_, event))| Some(event.player) != computer)
            .last();
        let turn = if self.record.resigned.is_some() {
            Some(self.turn)
        } else {
            own.map(|(turn, _)| turn)
        };
        let turn = turn.ok_or_else(|| refusal("there is no move to take back"))?;
        self.edit(engine, |record| record.truncate(turn))
    }

    /// Leaves the other line, for the game at the turn where that began.
    pub fn back(&mut self, engine: &mut Engine) -> Result<(), Error> {
        let turn;
        (self.record, turn) =
            self.main_line.take().ok_or_else(|| refusal("no other line is being tried"))?;
        self.show(engine, turn)
    }

    /// The player who is not the computer gives up, or else the one on turn.
    pub fn resign(&mut self, engine: &mut Engine) -> Result<(), Error> {
        let standing = engine.standing()?;
        let computer = self.record.computer();
        if standing.is_over {
            return Err(refusal("the game is over"));
        }
        self.edit(engine, |record| {
            record.resigned = Some(computer.map_or(standing.mover, |seat| 1 - seat))
        })
    }
}
