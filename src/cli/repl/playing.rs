//! Making moves, and playing the computer.

use super::clock::Clock;
use super::{LAST_GAME, Outcome, Repl, say, usage};
use crate::cli::{Failure, draw, interrupt};
use crate::common::{Family, Limits, Move, Seat};
use crate::engine::{Engine, Setting};
use crate::error::{Error, Place};
use crate::random;
use crate::record::{Game, StaleCopy};

const PLACES: [&str; Seat::MOST] = ["first", "second", "third", "fourth"];

/// Splits the name of a game from any number of players after it.
pub(super) fn game_and_players(text: &str) -> (&str, Option<usize>) {
    let (game, last) = text.rsplit_once(' ').unwrap_or(("", text));
    last.parse().map_or((text, None), |players| (game.trim_end(), Some(players)))
}

impl Repl<'_> {
    /// Chooses the game if one is named, and a new seed unless the user gave one.
    pub(super) fn prepare(&mut self, game: &str) -> Outcome {
        if !game.is_empty() {
            self.engine.set(Setting::Game(game))?;
            // To start a game is not to say that a file which is loaded later has the same board.
            self.engine.resources.options.game_is_chosen = false;
        }
        if !self.is_seeded {
            self.engine.set(Setting::Seed(random::fresh_seed()))?;
        }
        Ok(())
    }

    /// Sets a game up for so many players, if that is said. The option keeps its own number.
    fn for_players<T>(
        &mut self,
        players: Option<usize>,
        set_up: impl FnOnce(&mut Engine) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let usual = self.engine.resources.options.players;
        if players.is_some_and(|players| players > 2) {
            self.engine.loader.configs("a third seat")?;
        }
        self.engine.set(Setting::Players(players.unwrap_or(usual)))?;
        let outcome = set_up(self.engine);
        self.engine.set(Setting::Players(usual)).and(outcome)
    }

    pub(super) fn start(&mut self, choices: &str) -> Outcome {
        let (game, players) = game_and_players(choices);
        self.prepare(game)?;
        let start = self.for_players(players, Engine::start_position)?;
        self.open(Game::new(start), LAST_GAME)
    }

    pub(super) fn play_computer(&mut self, choices: &str) -> Outcome {
        let (mut game, mut own_seat, mut are_computers) = ("", 0, Vec::new());
        let (mut words, mut clock) = (choices.split_whitespace(), None);
        while let Some(word) = words.next() {
            match word.to_lowercase().as_str() {
                "clock" => {
                    clock = Some(words.next().and_then(Clock::read).ok_or_else(|| usage("clock"))?)
                }
                place if let Some(seat) = PLACES.iter().position(|&known| known == place) => {
                    own_seat = seat
                }
                "me" | "person" => are_computers.push(false),
                "computer" | "cpu" => are_computers.push(true),
                _ if word.parse::<i64>().is_ok() => self.engine.set_option("Strength", word)?,
                _ if game.is_empty() => game = word,
                _ => return Err(usage("play")),
            }
        }
        self.prepare(game)?;
        if are_computers.len() < 2 {
            let usual = match self.engine.loader.family() {
                Family::Crossword => self.engine.resources.options.players,
                Family::Letterpress => 2,
                Family::Backwords => 1,
            };
            let own_seat = if usual == 1 { 0 } else { own_seat };
            are_computers = (0..usual.max(own_seat + 1)).map(|seat| seat != own_seat).collect();
        }
        let computers =
            Seat::all(Seat::MOST).zip(&are_computers).filter(|(_, is)| **is).map(|(seat, _)| seat);
        let game =
            self.for_players(Some(are_computers.len().max(2)), |engine| engine.deal(computers))?;
        self.open_with(game, LAST_GAME, clock)
    }

    /// The move that the text means, which the user settles if it is in doubt. A number is a row
    /// of the last table.
    pub(super) fn read_move(&mut self, text: &str) -> Result<Option<Move>, Failure> {
        if text.starts_with(|c: char| c.is_ascii_digit())
            && let Ok(number) = text.parse()
        {
            return Ok(Some(self.row(number)?));
        }
        let position = self.position()?;
        let mut readings = position.readings(text)?;
        if readings.len() < 2 {
            return Ok(readings.pop());
        }
        for (number, reading) in (1..).zip(&readings) {
            let score = position.judge(reading).map_or(0, |ruling| ruling.scoring.score);
            say(format!("{number:>2}  {} {score:+}", draw::spoken(reading)))?;
        }
        let answer =
            self.editor.read(&format!("Which one, 1 to {}? ", readings.len()))?.unwrap_or_default();
        let number = answer.trim().parse::<usize>().ok();
        let chosen = number.and_then(|number| readings.into_iter().nth(number.checked_sub(1)?));
        chosen.map_or_else(|| say("None was chosen.").map(|()| None), |chosen| Ok(Some(chosen)))
    }

    /// Makes a move, which may end in the score and the total that a paper sheet has for it.
    pub(super) fn make_move(&mut self, text: &str) -> Outcome {
        if self.engine.duplicate_if_any().is_some() {
            return self.answer_duplicate(text);
        }
        let (text, figures) = crate::protocol::split_figures(text)?;
        let (turn, seat) = (self.game()?.turn(), self.position()?.mover());
        let Some(action) = self.read_move(text)? else { return Ok(()) };
        self.change(|game| {
            game.enter(&action).map_err(|error| error.at(Place::Text(action.to_string())))?;
            figures.first().map_or(Ok(()), |&score| game.set_score(turn, Some(score)))?;
            figures.get(1).map_or(Ok(()), |&total| game.set_total(seat, total))
        })
    }

    pub(super) fn change(
        &mut self,
        change: impl FnOnce(&mut Game) -> Result<(), Error>,
    ) -> Outcome {
        self.game()?;
        self.engine.change_game(change)?;
        self.answer_and_draw()
    }

    /// The computer's move at its level in this game. The option keeps the level of the next.
    fn choose(&mut self, strength: u8) -> Result<Option<Move>, Error> {
        let (position, usual) = (self.position()?, self.engine.resources.options.strength);
        self.engine.set(Setting::Strength(strength))?;
        let analysis =
            self.engine.analyse_with(&position, &Limits::default(), &interrupt::stop(), |_| {});
        self.engine.set(Setting::Strength(usual))?;
        Ok(analysis?.best)
    }

    /// Saves the game for `resume`, once it is being played or has a move.
    fn keep(&mut self) -> Result<(), Error> {
        let (is_kept, game) = (self.is_kept, self.game()?);
        if !is_kept && game.dealer().is_none() && game.turns() == 0 {
            return Ok(());
        }
        let outcome = self.engine.save_current_game(&self.name);
        self.after_keeping(outcome, Engine::save_current_game_beside);
        Ok(())
    }

    /// Tells of a save that failed. A game that has changed elsewhere is saved `beside` that.
    pub(super) fn after_keeping(
        &mut self,
        mut outcome: Result<(), Error>,
        beside: impl FnOnce(&mut Engine, &str) -> Result<String, Error>,
    ) {
        // Another window has gone on with this game, or with another, under the same name.
        if outcome.as_ref().is_err_and(|error| error.reason::<StaleCopy>().is_some()) {
            outcome = beside(self.engine, &self.name).map(|name| {
                self.engine.note(format!(
                    "{} has changed elsewhere, so this game is now kept as {name}",
                    self.name
                ));
                self.name = name;
            });
        }
        self.is_kept = true;
        if let Err(error) = outcome {
            self.engine.note(format!("the game is not kept for `resume`: {error}"));
        }
    }

    /// Lets the computer move for as long as it is on turn, and keeps the game.
    pub(super) fn answer_and_draw(&mut self) -> Outcome {
        loop {
            self.settle_clock()?;
            self.keep()?;
            let game = self.game()?;
            let (seat, is_at_end) = (game.position().mover(), game.turn() > game.turns());
            let name = draw::plain(game.players()[seat.index()].called());
            let dealer = game.dealer().filter(|dealer| dealer.computers.contains(seat));
            let Some(dealer) = dealer.filter(|_| is_at_end && !game.position().is_over()) else {
                break;
            };
            self.say_notes()?;
            let Some(action) = self.choose(dealer.strength)? else { break };
            let score = self.engine.change_game(|game| game.play(&action))?;
            let total = self.position()?.scores()[seat.index()];
            say(match action.as_seen() {
                Move::HiddenExchange(count) => format!("{name} exchanges {count}."),
                Move::Pass => format!("{name} passes."),
                _ => {
                    format!("{name} plays {} for {score}, and has {total}.", draw::spoken(&action))
                }
            })?;
        }
        self.draw()
    }
}
