//! Starting games, and making moves.

use console::Term;

use super::prompt::{LAST_GAME, Outcome, Repl, say, usage};
use crate::cli::draw;
use crate::cli::output::Failure;
use crate::common::{Family, Move, Seat};
use crate::engine::Setting;
use crate::files::split_word;
use crate::protocol;
use crate::record::Game;
use crate::session::{Attempt, Clock, Edit, NewGame, Way};

const PLACES: [&str; Seat::MOST] = ["first", "second", "third", "fourth"];
/// The words after `duplicate` that make it a command of the protocol.
const OF_THE_PROTOCOL: [&str; 5] = ["deal", "open", "save", "view", "export"];

impl Repl {
    fn choose_game(&mut self, game: &str) -> Outcome {
        if !game.is_empty() {
            self.session.engine.set(Setting::Game(game))?;
            // To start a game is not to say that a file which is loaded later has the same board.
            self.session.engine.resources.options.game_is_chosen = false;
        }
        Ok(())
    }

    /// The choices are any game, and then any number of players.
    fn start_as(&mut self, way: Way, choices: &str) -> Outcome {
        let (before, last) = choices.rsplit_once(' ').unwrap_or(("", choices));
        let players = last.parse().ok();
        self.choose_game(if players.is_some() { before.trim_end() } else { choices })?;
        self.session.start(NewGame { way, players, ..NewGame::default() })?;
        self.take_up(LAST_GAME, None)
    }

    pub(super) fn start(&mut self, choices: &str) -> Outcome {
        self.start_as(Way::Follow, choices)
    }

    pub(super) fn start_duplicate(&mut self, choices: &str, line: &str) -> Outcome {
        let (word, rest) = split_word(choices);
        match protocol::read_duplicate_edit(word, rest)? {
            None if !OF_THE_PROTOCOL.contains(&word) => self.start_as(Way::Duplicate, choices),
            _ => self.obey_protocol(line),
        }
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
                _ if word.parse::<i64>().is_ok() => self.session.set_option("Strength", word)?,
                _ if game.is_empty() => game = word,
                _ => return Err(usage("play")),
            }
        }
        self.choose_game(game)?;
        if are_computers.len() < 2 {
            let seats = match self.session.engine.loader.family() {
                Family::Crossword => self.session.engine.resources.options.players,
                _ => 2,
            };
            are_computers = (0..seats.max(own_seat + 1)).map(|seat| seat != own_seat).collect();
        }
        let seats = Seat::all(Seat::MOST).zip(&are_computers);
        let computers = seats.filter_map(|(seat, is)| is.then_some(seat)).collect();
        let players = Some(are_computers.len());
        self.session.start(NewGame { way: Way::Deal, players, computers, ..NewGame::default() })?;
        self.take_up(LAST_GAME, clock)
    }

    pub(super) fn set_clock(&mut self, text: &str) -> Outcome {
        if text.eq_ignore_ascii_case("off") {
            self.clock = None;
        } else if !text.is_empty() {
            let clock = Clock::read(text).ok_or_else(|| usage("clock"))?;
            if self.open()?.game()?.dealer().is_none() {
                bail!(Unsupported, "only a game that is played has a clock, as in: play clock 25");
            }
            self.clock = Some(clock);
        }
        let shown = self.running_clock().map(|(seat, clock)| clock.show(seat));
        say(shown.as_deref().unwrap_or("No clock is running."))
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
        // A letter must be a blank if another player is known to hold the last such tile.
        let scorers = self.session.game().map(Game::position_with_racks);
        let readings = scorers.and_then(|scorers| scorers.readings(text));
        let mut readings = readings.or_else(|_| position.readings(text))?;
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
        let (text, score, total) = protocol::split_figures(text)?;
        let Some(action) = self.read_move(text)? else { return Ok(()) };
        // A followed game learns such a word, and says so itself.
        if self.session.is_dealt() {
            for word in self.position()?.check(&action).unwrap_or_default().doubtful_words {
                self.session.engine.remark(format!("{word} is doubtful: an app may refuse it"));
            }
        }
        // The next player of duplicate must not read this answer off the screen.
        let players = self.session.duplicate().map_or(Vec::new(), |game| game.sheet().players);
        if players.iter().filter(|one| !one.has_answered).count() > 1 && Term::stdout().is_term() {
            Term::stdout().clear_screen()?;
        }
        self.edit(Edit::Play { attempt: Attempt::Read(action), score, total })
    }
}
