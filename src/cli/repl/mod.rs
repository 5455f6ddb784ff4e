//! The REPL: a board and a prompt for a person at a terminal.

mod analysis;
mod board;
mod editor;
mod help;
mod live;
mod playing;
mod words;

use std::io::{self, Write};
use std::path::PathBuf;

use console::style;

use super::{Failure, draw, interrupt};
use crate::engine::Engine;
use crate::error::{Error, ErrorKind, quoted};
use crate::files;
use crate::protocol::{self, Session};
use crate::tools::{Study, lexicons};
use editor::Editor;

/// The name under which the last game played is kept.
const LAST_GAME: &str = "repl";
const SETTLED_BY_A_DEAL: [&str; 4] = ["Strength", "ChallengeRule", "LetterDistribution", "Seed"];

type Outcome = Result<(), Failure>;

struct Repl<'a> {
    session: Session<'a>,
    editor: Editor,
    /// Whether the user chose the seed, so that deals repeat.
    is_seeded: bool,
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

/// A path as it is typed or completed.
fn path(text: &str) -> PathBuf {
    let text = text.trim_matches(['"', '\'']).replace("\\ ", " ");
    text.strip_prefix("~/")
        .and_then(|rest| Some(dirs::home_dir()?.join(rest)))
        .unwrap_or(text.into())
}

pub fn run(engine: &mut Engine, is_seeded: bool) -> Outcome {
    say(format!("Cazique {}. Try `play`, `load FILE` or `help`.", env!("CARGO_PKG_VERSION")))?;
    for note in engine.take_notes() {
        say(format!("{} {note}", style("note:").yellow()))?;
    }
    let editor = Editor::new(lexicons::names(engine))?;
    let mut repl = Repl { session: Session::new(engine), editor, is_seeded };
    while let Some(line) = repl.editor.read("cazique> ")? {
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
            ("load", _) => self.open(|engine| Study::open(engine, &path(rest))),
            ("resume", _) => self.open(|engine| Study::fetch(engine, LAST_GAME)),
            ("save", _) => self.save(path(rest)),
            ("cgp" | "fen", "") => say(self.engine()?.position()?),
            ("cgp" | "fen", _) => self.set_position(Some(rest)),
            ("rack", _) => {
                self.engine()?;
                self.session.set_racks(&rest.replace(' ', ""))?;
                self.draw()
            }
            ("board" | "b", _) => self.draw(),
            ("sheet", _) => say(board::scoresheet(&self.with_study(Study::scene)?)),
            ("move", _) => self.make_move(rest),
            ("exchange" | "pass", _) => self.make_move(line),
            ("challenge", _) => self.change(Study::challenge),
            ("resign", _) => self.change(Study::resign),
            ("undo", _) => self.change(Study::undo),
            ("back", _) => self.change(Study::back),
            ("next" | "n", _) => self.step("next", rest),
            ("prev" | "p", _) => self.step("prev", rest),
            ("turn", _) => self.step("turn", rest),
            ("moves", _) => self.list_moves(rest),
            ("analyse" | "analyze" | "a", _) => self.analyse(rest),
            ("hint", _) => self.hint(),
            ("why", _) => self.explain(rest),
            ("review", _) => self.review(rest),
            ("check", _) if !is_move => self.look_up(command, rest),
            ("anagram" | "build" | "pattern" | "hooks", _) => self.look_up(command, rest),
            ("lexicon", _) => self.choose_lexicon(rest),
            ("ban" | "allow" | "forget", _) => self.amend(command, rest),
            ("set", _) => self.set(rest),
            _ if protocol::KEYWORDS.contains(&command) => {
                self.session.obey_line(line, io::stdout(), &interrupt::stop());
                Ok(())
            }
            _ => self.guess(command, line),
        }
    }

    fn set(&mut self, text: &str) -> Outcome {
        let (name, value) = text.split_once(' ').ok_or_else(|| usage("set"))?;
        self.session.set_option(name, value.trim())?;
        self.is_seeded |= name.eq_ignore_ascii_case("Seed");
        let is_dealt =
            self.session.study.as_ref().is_some_and(|study| study.record.dealer.is_some());
        if is_dealt && SETTLED_BY_A_DEAL.iter().any(|option| option.eq_ignore_ascii_case(name)) {
            self.session
                .engine
                .note(format!("this game keeps its own {name}; the next one changes"));
        }
        Ok(())
    }

    /// A line that is no command may be a move.
    fn guess(&mut self, first: &str, line: &str) -> Outcome {
        let is_crossword = self.engine()?.game.family() == crate::games::Family::Crossword;
        if is_crossword
            && !first.contains(|c: char| c.is_ascii_digit() || c == '-')
            && self.engine()?.situation()?.readings(line).is_err()
        {
            return Err(ErrorKind::UnknownCommand
                .because(format!("{} is not a command or a move; try help", quoted(first)))
                .into());
        }
        self.make_move(line)
    }

    /// The engine, with a new game if it has no position.
    fn engine(&mut self) -> Result<&mut Engine, Error> {
        let engine = &mut *self.session.engine;
        if engine.standing().is_err_and(|error| error.kind() == ErrorKind::NoPosition) {
            engine.set_position(None, &[])?;
        }
        Ok(engine)
    }

    fn with_study<T>(
        &mut self,
        work: impl FnOnce(&mut Study, &mut Engine) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.engine()?;
        let (study, engine) = self.session.study()?;
        work(study, engine)
    }

    fn say_notes(&mut self) -> Outcome {
        self.session
            .engine
            .take_notes()
            .iter()
            .try_for_each(|note| say(format!("{} {}", style("note:").yellow(), draw::plain(note))))
    }

    fn draw(&mut self) -> Outcome {
        say(board::scene(&self.with_study(Study::scene)?))
    }

    fn set_position(&mut self, text: Option<&str>) -> Outcome {
        let record = self.session.engine.new_record(text)?;
        self.session.study = Some(Study::new(self.session.engine, record)?);
        self.draw()
    }

    fn open(&mut self, open: impl FnOnce(&mut Engine) -> Result<Study, Error>) -> Outcome {
        self.session.study = Some(open(self.session.engine)?);
        self.answer_and_draw()
    }

    fn save(&mut self, path: PathBuf) -> Outcome {
        self.with_study(|study, engine| study.save_carefully(engine, &path))?;
        say(format!("Saved {}.", path.display()))
    }

    fn step(&mut self, command: &str, count: &str) -> Outcome {
        let number = if count.is_empty() { Ok(1) } else { count.parse::<usize>() };
        match (command, number) {
            ("turn", _) if count == "end" => {
                self.with_study(|study, engine| study.show(engine, usize::MAX))?
            }
            (_, Err(_)) => {
                return Err(usage(command));
            }
            ("turn", Ok(turn)) => self.with_study(|study, engine| study.show_turn(engine, turn))?,
            ("next", Ok(count)) => self.with_study(|study, engine| {
                study.show(engine, study.turn().saturating_add(count))
            })?,
            (_, Ok(count)) => self.with_study(|study, engine| {
                study.show(engine, study.turn().saturating_sub(count))
            })?,
        }
        self.draw()
    }
}
