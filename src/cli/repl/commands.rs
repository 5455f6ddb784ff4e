//! From a typed line to what it does.

use std::io;
use std::path::Path;
use std::time::Instant;

use console::style;
use itertools::Itertools;

use super::editor::Editor;
use super::prompt::{LAST_GAME, Outcome, Repl, path, say, usage};
use super::{duplicate, help, sheet};
use crate::cli::output::Failure;
use crate::cli::{draw, interrupt};
use crate::engine::is_picture_file;
use crate::error::{Error, ErrorKind, quoted};
use crate::files::split_word;
use crate::games::Position;
use crate::protocol;
use crate::record::Game;
use crate::session::{Edit, Session};
use crate::tools::lexicons;

const SETTLED_BY_A_DEAL: [&str; 5] =
    ["Players", "Strength", "ChallengeRule", "LetterDistribution", "Seed"];

pub fn run(engine: crate::engine::Engine) -> Outcome {
    let session = Session::personal(engine, crate::files::user_folder().ok());
    say(format!("Cazique {}. Try `play`, `load FILE` or `help`.", env!("CARGO_PKG_VERSION")))?;
    let editor = Editor::new(lexicons::names(&session.engine))?;
    let mut repl = Repl { session, editor, clock: None, name: LAST_GAME.into() };
    repl.say_remarks()?;
    loop {
        let start = Instant::now();
        let Some(line) = repl.editor.read("cazique> ")? else { return Ok(()) };
        if let Some((seat, clock)) = repl.running_clock() {
            clock.charge(seat, start.elapsed());
        }
        let (line, (command, rest)) = (line.trim(), split_word(&line));
        let command = command.to_lowercase();
        repl.editor.remember(line);
        if command == "quit" || command == "exit" {
            return Ok(());
        }
        let outcome = repl.obey(&command, rest, line);
        repl.say_remarks()?;
        match outcome {
            Err(Failure::Refused(error)) => {
                say(format!("{} {}", style("error:").red(), draw::plain(&error.to_string())))?
            }
            outcome => outcome?,
        }
    }
}

impl Repl {
    fn obey(&mut self, command: &str, rest: &str, line: &str) -> Outcome {
        let is_move = rest.contains('.') || rest.eq_ignore_ascii_case("pass");
        let is_duplicate = self.session.is_duplicate();
        match (command, rest) {
            ("", _) => Ok(()),
            ("help" | "?", _) => say(help::text(&rest.to_lowercase())),
            (
                "load" | "scan" | "save" | "rack" | "move" | "turn" | "set" | "check" | "anagram"
                | "build" | "pattern" | "hooks" | "forget" | "exchange",
                "",
            ) => Err(usage(command)),
            ("new", _) => self.start(rest),
            ("play", _) => self.play_computer(rest),
            ("duplicate", _) => self.start_duplicate(rest, line),
            ("scan", _) => self.scan(&path(rest), false),
            ("load", _) if is_picture_file(&path(rest)) => self.scan(&path(rest), true),
            ("load", _) => {
                let record = self.session.engine.read_record_file(&path(rest))?;
                self.bring_in(record)
            }
            ("resume", _) => {
                let name = if rest.is_empty() { LAST_GAME } else { rest };
                self.session.resume(name)?;
                self.take_up(name, None)
            }
            ("save", _) => {
                self.open()?.write(&path(rest))?;
                say(format!("Saved {}.", draw::plain(&path(rest).display().to_string())))
            }
            ("games", "") | ("game", "list") => {
                say(sheet::saved_games(self.session.engine.saved_games()?))
            }
            ("cgp" | "fen", "") => say(draw::plain(&self.position()?.to_string())),
            ("cgp" | "fen", _) => {
                let position = self.session.engine.read_position(rest)?;
                self.bring_in(Game::new(position))
            }
            ("layout", "") if let Some(rows) = self.position()?.layout() => {
                say(rows.replace('/', "\n"))
            }
            ("rack", _) if !rest.starts_with(|c: char| c.is_ascii_digit()) => {
                self.edit(Edit::Rack { turn: None, rack: rest.replace(' ', "") })
            }
            ("board" | "b", _) => self.draw(),
            ("top", "") if is_duplicate => {
                let game = self.session.duplicate()?;
                let tops = game.tops(game.turn().max(2) - 1)?;
                say(tops.iter().map(draw::spoken).join("\n"))
            }
            ("sheet", _) if is_duplicate => say(duplicate::sheet(self.session.duplicate()?)),
            ("sheet", _) => say(sheet::scoresheet(self.open()?.game()?)),
            ("variations", "") => say(sheet::variations(self.open()?.game()?)),
            ("move", _) => self.make_move(rest),
            ("exchange" | "pass", _) => self.make_move(line),
            ("next" | "n", _) => self.step("next", rest),
            ("prev" | "p", _) => self.step("prev", rest),
            ("moves", _) => self.list_moves(rest),
            ("analyse" | "analyze" | "a", _) => self.analyse(rest),
            ("hint", _) => self.hint(),
            ("why", _) => self.explain(rest),
            ("review", _) => self.review(rest),
            ("check", _) if is_move => self.obey_protocol(line),
            _ if let Ok(kind) = command.parse() => self.look_up(kind, rest),
            ("leave", _) => self.value_leave(rest),
            ("lexicon", _) => self.choose_lexicon(rest),
            ("ban" | "allow" | "forget", _) => self.judge(command, rest),
            ("set", _) => self.set(rest),
            // In a game whose moves are bare words, a word such as SCORE is a move.
            (_, "") if self.is_word_to_play(command) => self.make_move(line),
            ("draws", _) => self.show_draws(rest),
            ("line", _) => self.follow_line(rest),
            ("infer", "") => self.infer(),
            ("add" | "drop" | "weigh", "") => Err(usage(command)),
            ("add", _) => self.add_candidates(rest),
            ("drop", _) => self.drop_candidates(rest),
            ("more", _) => {
                let limits = self.read_limits(rest)?;
                self.search_on(limits)
            }
            ("plies", "") => self.show_plies(),
            ("weigh", _) => self.weigh(rest),
            ("clock", _) => self.set_clock(rest),
            ("reveal", "") => self.edit(Edit::Reveal),
            ("game", _) => match protocol::read_edit(split_word(rest).0, split_word(rest).1)? {
                Some(edit) => self.edit(edit),
                None => {
                    self.open()?;
                    self.obey_protocol(line)
                }
            },
            _ => match self.read_edit(command, rest) {
                Ok(Some(edit)) => self.edit(edit),
                Err(error) if error.kind() == ErrorKind::UnknownCommand => Err(usage(command)),
                Err(error) => Err(error.into()),
                Ok(None) if protocol::KEYWORDS.contains(&command) => self.obey_protocol(line),
                Ok(None) => self.guess(command, line),
            },
        }
    }

    /// Follows the open game by a screenshot. One that does not fit `may_start` a game of its own.
    fn scan(&mut self, path: &Path, may_start: bool) -> Outcome {
        let scan = self.session.engine.scan_file(path, None)?;
        match self.session.is_begun().then(|| self.session.follow(&scan)) {
            Some(Ok(moves)) => {
                let added = moves.iter().map(draw::spoken).join(", ");
                say(format!("Added {}.", if moves.is_empty() { "no move" } else { &added }))?;
                return self.answer_and_draw();
            }
            Some(Err(error)) if may_start => {
                self.session.engine.remark(format!("{error}, so it starts a new one"))
            }
            Some(Err(error)) => Err(error.and("`load` starts a new game from it".into()))?,
            None => {}
        }
        let game = self.session.engine.read_picture(&scan)?;
        self.bring_in(game)
    }

    /// Goes on with a game that was played elsewhere.
    fn bring_in(&mut self, record: impl Into<crate::engine::Record>) -> Outcome {
        self.session.open(record);
        self.session.learn_words();
        self.take_up(LAST_GAME, None)
    }

    fn read_edit(&mut self, command: &str, rest: &str) -> Result<Option<Edit>, Error> {
        let Ok(game) = self.session.duplicate() else { return protocol::read_edit(command, rest) };
        let (turn, later) = split_word(rest);
        // Somebody who plays alone need not say whose answer it was.
        if command == "correct" && game.players().len() == 1 && split_word(later).0 != "1" {
            return protocol::read_duplicate_edit(command, &format!("{turn} 1 {later}"));
        }
        let edit = protocol::read_duplicate_edit(command, rest)?;
        if edit.is_some() { Ok(edit) } else { protocol::read_edit(command, rest) }
    }

    fn is_word_to_play(&mut self, word: &str) -> bool {
        let is_command = ["undo", "revert", "back", "resign", "challenge"].contains(&word)
            || protocol::KEYWORDS.contains(&word) && word != "weigh";
        let is_legal = |position: Position| {
            let readings = position.readings(word).unwrap_or_default();
            readings.iter().any(|action| action.word().is_some() && position.check(action).is_ok())
        };
        !is_command && self.position().is_ok_and(is_legal)
    }

    pub(super) fn obey_protocol(&mut self, line: &str) -> Outcome {
        protocol::obey_line(&mut self.session, line, io::stdout(), &interrupt::stop());
        Ok(())
    }

    fn set(&mut self, text: &str) -> Outcome {
        let (name, value) = text.split_once(' ').ok_or_else(|| usage("set"))?;
        self.session.set_option(name, value.trim())?;
        let is_settled = SETTLED_BY_A_DEAL.iter().any(|option| option.eq_ignore_ascii_case(name));
        if is_settled && self.session.is_dealt() {
            let remark = format!("this game keeps its own {name}; the next one changes");
            self.session.engine.remark(remark);
        }
        Ok(())
    }

    /// A line that is no command may be a move.
    fn guess(&mut self, first: &str, line: &str) -> Outcome {
        let position = self.position()?;
        let has_square = first.contains(|c: char| c.is_ascii_digit() || c == '-');
        if position.crossword().is_some() && !has_square && position.readings(line).is_err() {
            bail!(UnknownCommand, "{} is not a command or a move; try help", quoted(first));
        }
        self.make_move(line)
    }

    fn step(&mut self, command: &str, count: &str) -> Outcome {
        let count = if count.is_empty() { 1 } else { count.parse().map_err(|_| usage(command))? };
        let game = self.open()?.game()?;
        let turn = match command {
            "next" => game.turn().saturating_add(count).min(game.turns() + 1),
            _ => game.turn().saturating_sub(count).max(1),
        };
        self.edit(Edit::GoTo { turn: Some(turn) })
    }
}
