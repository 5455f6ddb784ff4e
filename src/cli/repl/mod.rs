//! The REPL: a board and a prompt for a person at a terminal.

mod analysis;
mod board;
mod clock;
mod duplicate;
mod editor;
mod explaining;
mod foresight;
mod help;
mod live;
mod playing;
mod sheet;
mod words;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use console::style;

use super::{Failure, draw, interrupt};
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, quoted};
use crate::files;
use crate::games::Position;
use crate::protocol::{self, Edit};
use crate::record::{Game, IsDuplicate};
use crate::tools::lexicons;
use crate::tools::words::LookUp;
use editor::Editor;

/// The name under which the last game played or entered is kept.
const LAST_GAME: &str = "repl";
const SETTLED_BY_A_DEAL: [&str; 5] =
    ["Players", "Strength", "ChallengeRule", "LetterDistribution", "Seed"];

type Outcome = Result<(), Failure>;

struct Repl<'a> {
    engine: &'a mut Engine,
    /// The name under which the game is kept after each change, and whether it has been yet.
    name: String,
    is_kept: bool,
    editor: Editor,
    /// Whether the user chose the seed, so that deals repeat.
    is_seeded: bool,
    shown: analysis::Shown,
    clock: Option<clock::Clock>,
}

fn say(text: impl std::fmt::Display) -> Outcome {
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn usage(command: &str) -> Failure {
    let entry = help::ENTRIES.iter().find(|entry| entry.name() == command);
    ErrorKind::UnknownCommand
        .because(format!("the form is: {}", entry.map_or(command, |entry| entry.usage)))
        .into()
}

/// A path as it is typed, or as Tab completes it: in quotes, or with a backslash before each space
/// or bracket. On Windows a backslash escapes nothing.
fn path(typed: &str) -> PathBuf {
    let bare = typed.trim_matches(['"', '\'']);
    let is_literal =
        cfg!(windows) || typed.starts_with('\'') || std::path::Path::new(bare).exists();
    let escape = (!is_literal).then_some('\\');
    let text = rustyline::completion::unescape(bare, escape).into_owned();
    text.strip_prefix("~/")
        .and_then(|rest| Some(dirs::home_dir()?.join(rest)))
        .unwrap_or(text.into())
}

pub fn run(engine: &mut Engine, is_seeded: bool) -> Outcome {
    say(format!("Cazique {}. Try `play`, `load FILE` or `help`.", env!("CARGO_PKG_VERSION")))?;
    for note in engine.take_notes() {
        say(format!("{} {}", style("note:").yellow(), draw::plain(&note)))?;
    }
    let editor = Editor::new(lexicons::names(engine))?;
    let (name, shown) = (LAST_GAME.into(), analysis::Shown::default());
    let mut repl = Repl { engine, name, is_kept: false, editor, is_seeded, shown, clock: None };
    loop {
        let start = Instant::now();
        let Some(line) = repl.editor.read("cazique> ")? else { break };
        repl.charge(start.elapsed());
        let line = line.trim();
        let (command, rest) = files::split_word(line);
        let command = command.to_lowercase();
        repl.editor.remember(line);
        if command == "quit" || command == "exit" {
            break;
        }
        let outcome = repl.obey(&command, rest, line);
        repl.say_notes()?;
        match outcome {
            Err(Failure::Refused(error)) => {
                say(format!("{} {}", style("error:").red(), draw::plain(&error.to_string())))?
            }
            outcome => outcome?,
        }
    }
    Ok(())
}

impl Repl<'_> {
    fn obey(&mut self, command: &str, rest: &str, line: &str) -> Outcome {
        if let Some(outcome) = self.obey_in_duplicate(command, rest) {
            return outcome;
        }
        let is_move = rest.contains('.') || rest.eq_ignore_ascii_case("pass");
        match (command, rest) {
            ("", _) => Ok(()),
            ("help" | "?", _) => say(help::text(&rest.to_lowercase())),
            (
                "load" | "save" | "rack" | "move" | "turn" | "set" | "check" | "anagram" | "build"
                | "pattern" | "hooks" | "forget" | "exchange",
                "",
            ) => Err(usage(command)),
            ("new", _) => self.start(rest),
            ("play", _) => self.play_computer(rest),
            ("duplicate", _) => self.start_duplicate(rest, line),
            ("reveal", "") if !self.is_word_to_play(command) => {
                self.engine.current_duplicate().map(drop).map_err(Failure::from)
            }
            ("layout", "") if let Some(rows) = self.position()?.layout() => {
                say(rows.replace('/', "\n"))
            }
            ("load", _) => self.load(path(rest)),
            ("resume", _) => self.resume(if rest.is_empty() { LAST_GAME } else { rest }),
            ("save", _) => self.save(path(rest)),
            ("games", "") => say(sheet::saved_games(self.engine.saved_games()?)),
            ("cgp" | "fen", "") => say(draw::plain(&self.position()?.to_string())),
            ("cgp" | "fen", _) => {
                let position = self.engine.read_position(rest)?;
                self.open(Game::new(position), LAST_GAME)
            }
            ("rack", _) if !rest.starts_with(|c: char| c.is_ascii_digit()) => {
                self.game()?;
                self.engine.set_racks(&rest.replace(' ', ""))?;
                self.answer_and_draw()
            }
            ("board" | "b", _) => self.draw(),
            ("sheet", _) => say(sheet::scoresheet(self.game()?)),
            ("variations", "") => say(sheet::variations(self.game()?)),
            ("move", _) => self.make_move(rest),
            ("exchange" | "pass", _) => self.make_move(line),
            ("challenge", _) => {
                let rule = self.engine.resources.options.challenge_rule;
                self.change(|game| game.challenge(rule).map(drop))
            }
            ("game", _) => self.obey_game(rest, line),
            ("next" | "n", _) => self.step("next", rest),
            ("prev" | "p", _) => self.step("prev", rest),
            ("turn", _) => self.step("turn", rest),
            ("moves", _) => self.list_moves(rest),
            ("analyse" | "analyze" | "a", _) => self.analyse(rest),
            ("hint", _) => self.hint(),
            ("why", _) => self.explain(rest),
            ("draws", _) if !self.is_word_to_play(line) => self.show_draws(rest),
            ("line", _) if !self.is_word_to_play(line) => self.follow_line(rest),
            ("infer", "") if !self.is_word_to_play(line) => self.infer(),
            ("clock", _) if !self.is_word_to_play(line) => self.set_clock(rest),
            ("review", _) => self.review(rest),
            ("check", _) if is_move => self.obey_protocol(line),
            _ if let Some(kind) = LookUp::named(command) => self.look_up(kind, rest),
            ("lexicon", _) => self.choose_lexicon(rest),
            ("ban" | "allow" | "forget", _) => self.amend(command, rest),
            ("set", _) => self.set(rest),
            // In a game whose moves are bare words, a word such as SCORE is a move.
            (_, "") if self.is_word_to_play(command) => self.make_move(line),
            _ => match protocol::read_edit(command, rest) {
                Ok(Some(edit)) => self.edit(edit),
                Err(error) if error.kind() == ErrorKind::UnknownCommand => Err(usage(command)),
                Err(error) => Err(error.into()),
                Ok(None) if protocol::KEYWORDS.contains(&command) => self.obey_protocol(line),
                Ok(None) => self.guess(command, line),
            },
        }
    }

    fn is_word_to_play(&mut self, word: &str) -> bool {
        let is_command =
            ["undo", "back", "resign"].contains(&word) || protocol::KEYWORDS.contains(&word);
        let is_legal = |position: Position| {
            let readings = position.readings(word).unwrap_or_default();
            readings.iter().any(|action| action.word().is_some() && position.check(action).is_ok())
        };
        !is_command && self.position().is_ok_and(is_legal)
    }

    fn obey_protocol(&mut self, line: &str) -> Outcome {
        protocol::obey_line(self.engine, line, io::stdout(), &interrupt::stop());
        Ok(())
    }

    /// The protocol's `game` commands. Those that only change the game show the board again.
    fn obey_game(&mut self, text: &str, line: &str) -> Outcome {
        let (word, rest) = files::split_word(text);
        match protocol::read_edit(word, rest)? {
            Some(edit) => self.edit(edit),
            None if text.eq_ignore_ascii_case("list") => self.obey("games", "", "games"),
            None => self
                .engine()
                .map_err(Failure::from)
                .map(drop)
                .and_then(|()| self.obey_protocol(line)),
        }
    }

    fn edit(&mut self, edit: Edit) -> Outcome {
        self.change(|game| edit.apply(game))
    }

    fn set(&mut self, text: &str) -> Outcome {
        let (name, value) = text.split_once(' ').ok_or_else(|| usage("set"))?;
        self.engine.set_option(name, value.trim())?;
        self.is_seeded |= name.eq_ignore_ascii_case("Seed");
        let is_dealt = self.engine.game_if_any().is_some_and(|game| game.dealer().is_some());
        if is_dealt && SETTLED_BY_A_DEAL.iter().any(|option| option.eq_ignore_ascii_case(name)) {
            self.engine.note(format!("this game keeps its own {name}; the next one changes"));
        }
        Ok(())
    }

    /// A line that is no command may be a move.
    fn guess(&mut self, first: &str, line: &str) -> Outcome {
        let position = self.position()?;
        if position.crossword().is_some()
            && !first.contains(|c: char| c.is_ascii_digit() || c == '-')
            && position.readings(line).is_err()
        {
            return Err(ErrorKind::UnknownCommand
                .because(format!("{} is not a command or a move; try help", quoted(first)))
                .into());
        }
        self.make_move(line)
    }

    /// The engine, with a new game if it has no position.
    fn engine(&mut self) -> Result<&mut Engine, Error> {
        if self.engine.standing().is_err_and(|error| error.kind() == ErrorKind::NoPosition) {
            self.engine.set_position(None, &[])?;
        }
        Ok(self.engine)
    }

    fn position(&mut self) -> Result<Position, Error> {
        self.engine()?.current_position().cloned()
    }

    fn game(&mut self) -> Result<&mut Game, Error> {
        self.engine()?.current_game()
    }

    fn say_notes(&mut self) -> Outcome {
        let say_note =
            |note: &String| say(format!("{} {}", style("note:").yellow(), draw::plain(note)));
        self.engine.take_notes().iter().try_for_each(say_note)
    }

    fn draw(&mut self) -> Outcome {
        say(board::scene(self.game()?))?;
        self.say_clock()
    }

    /// Goes on with another game, which is kept under this name.
    fn open(&mut self, game: Game, name: &str) -> Outcome {
        self.open_with(game, name, None)
    }

    fn open_with(&mut self, game: Game, name: &str, clock: Option<clock::Clock>) -> Outcome {
        let is_to_be_played = game.dealer().is_some();
        self.engine.take_up(game);
        (self.name, self.is_kept, self.clock) = (name.into(), false, clock);
        if is_to_be_played { self.answer_and_draw() } else { self.draw() }
    }

    fn load(&mut self, path: PathBuf) -> Outcome {
        match self.engine.read_game_file(&path) {
            Err(error) if error.reason::<IsDuplicate>().is_some() => {
                let game = self.engine.read_duplicate_file(&path)?;
                self.open_duplicate(game, LAST_GAME)
            }
            game => self.open(game?, LAST_GAME),
        }
    }

    fn resume(&mut self, name: &str) -> Outcome {
        match self.engine.open_game(name) {
            Err(error) if error.reason::<IsDuplicate>().is_some() => {
                let game = self.engine.open_duplicate(name)?;
                self.open_duplicate(game, name)
            }
            game => self.open(game?, name),
        }
    }

    fn save(&mut self, path: PathBuf) -> Outcome {
        let mut game = self.game()?.clone();
        self.engine.write_game_file(&mut game, &path)?;
        *self.game()? = game;
        say(format!("Saved {}.", draw::plain(&path.display().to_string())))
    }

    fn step(&mut self, command: &str, count: &str) -> Outcome {
        let game = self.game()?;
        let (turn, end) = (game.turn(), game.turns() + 1);
        let number = if count.is_empty() { Ok(1) } else { count.parse::<usize>() };
        let wanted = match (command, number) {
            ("turn", _) if count == "end" => end,
            (_, Err(_)) => return Err(usage(command)),
            ("turn", Ok(turn)) => turn,
            ("next", Ok(count)) => turn.saturating_add(count).min(end),
            (_, Ok(count)) => turn.saturating_sub(count).max(1),
        };
        self.engine.change_game(|game| game.go_to(wanted))?;
        self.draw()
    }
}
