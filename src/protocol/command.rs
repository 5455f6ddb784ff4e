//! From a line of text to a command.

use super::duplicate::DuplicateCommand;
use super::game::{GameCommand, read_game, read_turn};
use super::limits::read_go;
use super::study::{Explain, read_explain, read_words};
use super::words::one_move;
use crate::engine::Go;
use crate::error::{Error, ErrorKind, quoted};
use crate::files::split_word;
use crate::tools::words::LookUp;

#[derive(Debug)]
pub enum Command {
    /// Holds the protocol's name, as the client called it.
    Hello(&'static str),
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    Position(Result<Start, Error>),
    Rack(Result<String, Error>),
    Show,
    Check(String),
    Breakdown(String),
    Explain(Box<Explain>),
    Words(LookUp, String),
    Query(Query),
    Lexicons,
    View,
    Game(GameCommand),
    Duplicate(DuplicateCommand),
    /// Holds the words that were not understood, too.
    Go(Box<Go>, Vec<String>),
    Stop,
    Quit,
    Refused(Error),
}

/// The first words of all commands.
pub const KEYWORDS: [&str; 23] = [
    "siu",
    "uci",
    "ugi",
    "isready",
    "setoption",
    "siunewgame",
    "ucinewgame",
    "uginewgame",
    "position",
    "rack",
    "show",
    "check",
    "breakdown",
    "explain",
    "words",
    "query",
    "lexicons",
    "view",
    "game",
    "duplicate",
    "go",
    "stop",
    "quit",
];

#[derive(Debug)]
pub enum Start {
    /// A new game or a position, and moves.
    Text(Option<String>, Vec<String>),
    /// A recorded game, and a turn from 1.
    File(String, Option<usize>),
}

#[derive(Clone, Copy, Debug)]
pub enum Query {
    FirstToMove,
    GameOver,
    Result,
}

/// What stands before and after a keyword, with its spacing kept.
fn split_at_word<'t>(text: &'t str, keyword: &str) -> (&'t str, Option<&'t str>) {
    let mut rest = text.trim();
    while !rest.is_empty() {
        let (word, later) = split_word(rest);
        if word.eq_ignore_ascii_case(keyword) {
            return (text.trim().strip_suffix(rest).unwrap_or_default().trim_end(), Some(later));
        }
        rest = later;
    }
    (text.trim(), None)
}

impl Command {
    /// `None` for an empty line.
    pub fn parse(line: &str) -> Option<Self> {
        let (word, rest) = split_word(line);
        let command = match word.to_ascii_lowercase().as_str() {
            "" => return None,
            "siu" => Ok(Self::Hello("siu")),
            "uci" => Ok(Self::Hello("uci")),
            "ugi" => Ok(Self::Hello("ugi")),
            "isready" => Ok(Self::IsReady),
            "setoption" => read_option(rest),
            "siunewgame" | "ucinewgame" | "uginewgame" => Ok(Self::NewGame),
            "position" => Ok(Self::Position(read_position(rest))),
            "rack" if rest.is_empty() => Ok(Self::Rack(Err(
                ErrorKind::BadPosition.because("rack needs tiles, as in rack AEINRS?")
            ))),
            "rack" => Ok(Self::Rack(Ok(rest.split_whitespace().collect()))),
            "show" => Ok(Self::Show),
            "check" => one_move("check", rest).map(Self::Check),
            "breakdown" => one_move("breakdown", rest).map(Self::Breakdown),
            "explain" => read_explain(rest).map(|explain| Self::Explain(explain.into())),
            "words" => read_words(rest).map(|(kind, text)| Self::Words(kind, text)),
            "query" => read_query(rest).map(Self::Query),
            "lexicons" => Ok(Self::Lexicons),
            "view" => Ok(Self::View),
            "game" => read_game(rest).map(Self::Game),
            "duplicate" => DuplicateCommand::read(rest).map(Self::Duplicate),
            "go" => read_go(rest).map(|(go, unknown)| Self::Go(go.into(), unknown)),
            "stop" => Ok(Self::Stop),
            "quit" => Ok(Self::Quit),
            _ => {
                Err(ErrorKind::UnknownCommand.because(format!("{} is not a command", quoted(word))))
            }
        };
        Some(command.unwrap_or_else(Self::Refused))
    }

    /// The search that it asks for, if any.
    pub fn search(&self) -> Option<&Go> {
        if let Self::Go(go, _) | Self::Game(GameCommand::Grade(_, go)) = self {
            Some(go)
        } else {
            None
        }
    }

    /// A line that cannot be read. If it was to set a position, the old one must not be searched.
    pub fn unreadable(start: &str, problem: &str) -> Self {
        match split_word(start).0.to_ascii_lowercase().as_str() {
            "position" => Self::Position(Err(ErrorKind::BadPosition.because(problem))),
            "rack" => Self::Rack(Err(ErrorKind::BadPosition.because(problem))),
            _ => Self::Refused(ErrorKind::UnknownCommand.because(problem)),
        }
    }
}

fn read_option(text: &str) -> Result<Command, Error> {
    let (keyword, rest) = split_word(text);
    let (name, value) = split_at_word(rest, "value");
    if !keyword.eq_ignore_ascii_case("name") || name.is_empty() || value.is_none() {
        return Err(ErrorKind::BadOption.because(format!(
            "{} is not of the form setoption name NAME value VALUE",
            quoted(format!("setoption {text}").trim_end())
        )));
    }
    Ok(Command::SetOption { name: name.into(), value: value.unwrap_or_default().into() })
}

fn read_position(text: &str) -> Result<Start, Error> {
    let (form, rest) = split_word(text);
    let (start, moves) = split_at_word(rest, "moves");
    let moves: Vec<_> = moves.unwrap_or_default().split_whitespace().map(String::from).collect();
    let refuse = |problem: String| Err(ErrorKind::BadPosition.because(problem));
    match form.to_ascii_lowercase().as_str() {
        "startpos" if start.is_empty() => Ok(Start::Text(None, moves)),
        "startpos" => {
            refuse(format!("{} follows startpos; put moves before any move", quoted(start)))
        }
        "cgp" | "fen" => Ok(Start::Text(Some(start.into()), moves)),
        "gcg" if rest.is_empty() => refuse("position gcg needs a file".into()),
        "gcg" if !moves.is_empty() && start.to_lowercase().contains(".gcg") => {
            refuse("position gcg takes no moves; make them with game move".into())
        }
        "gcg" => {
            // A path may hold spaces, and the word turn too.
            let (before, number) = rest.rsplit_once(char::is_whitespace).unwrap_or_default();
            match before
                .trim_end()
                .rsplit_once(char::is_whitespace)
                .filter(|(_, word)| word.eq_ignore_ascii_case("turn") && !number.contains('.'))
            {
                Some((path, _)) => Ok(Start::File(path.trim_end().into(), read_turn(number)?)),
                None => Ok(Start::File(rest.into(), None)),
            }
        }
        _ => refuse(format!(
            "position is followed by {}, not startpos, cgp, fen or gcg",
            quoted(form)
        )),
    }
}

fn read_query(text: &str) -> Result<Query, Error> {
    match text.to_ascii_lowercase().as_str() {
        "p1turn" => Ok(Query::FirstToMove),
        "gameover" => Ok(Query::GameOver),
        "result" => Ok(Query::Result),
        _ => Err(ErrorKind::UnknownCommand
            .because(format!("query takes p1turn, gameover or result, not {}", quoted(text)))),
    }
}
