//! A line of input, and the single words that several commands take.

use crate::common::Seat;
use crate::error::{Error, ErrorKind, quoted};
use crate::files::split_word;
use crate::games::ChallengeRule;

/// The first words of all commands.
#[rustfmt::skip]
pub const KEYWORDS: [&str; 25] = [
    "siu", "uci", "ugi", "isready", "setoption", "siunewgame", "ucinewgame", "uginewgame",
    "position", "rack", "show", "check", "breakdown", "explain", "words", "query", "lexicons",
    "weigh", "view", "game", "duplicate", "go", "ponderhit", "stop", "quit",
];

pub struct Line {
    /// The first word, in lower case.
    pub command: String,
    pub text: String,
    /// Why the line cannot be read, if so.
    pub fault: Option<String>,
}

impl Line {
    /// An empty line is none.
    pub fn new(text: &str, fault: Option<String>) -> Option<Self> {
        let text = text.trim_start_matches('\u{FEFF}');
        let command = split_word(text).0.to_ascii_lowercase();
        (!command.is_empty() || fault.is_some()).then(|| Self { command, text: text.into(), fault })
    }

    /// Whether it is one of these commands, and can be read.
    pub fn is(&self, commands: &[&str]) -> bool {
        self.fault.is_none() && commands.contains(&self.command.as_str())
    }

    /// What follows the command, or else a refusal of this kind.
    pub fn rest(&self, kind: ErrorKind) -> Result<&str, Error> {
        self.fault.as_ref().map_or(Ok(split_word(&self.text).1), |fault| Err(kind.because(fault)))
    }
}

pub fn no_command(line: &str) -> Error {
    refusal!(UnknownCommand, "{} is not a command", quoted(line.trim_end()))
}

/// What stands before and after a keyword, with its spacing kept.
pub fn split_at_word<'t>(text: &'t str, keyword: &str) -> (&'t str, Option<&'t str>) {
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

pub fn one_move<'t>(command: &str, text: &'t str) -> Result<&'t str, Error> {
    let (action, more) = split_word(text);
    if action.is_empty() || !more.is_empty() {
        bail!(BadMove, "{command} takes one move, as in {command} 8G.QUIZ, not {}", quoted(text));
    }
    Ok(action)
}

/// A number that `is_allowed`, or else a refusal that says what the `thing` should have been.
pub fn read_number<T: std::str::FromStr>(
    thing: &str,
    text: &str,
    wanted: &str,
    is_allowed: impl Fn(&T) -> bool,
) -> Result<T, Error> {
    let problem = || format!("the {thing} is {}, not {wanted}", quoted(text));
    text.parse().ok().filter(is_allowed).ok_or_else(|| ErrorKind::BadPosition.because(problem()))
}

/// The number of something that is counted from 1.
pub fn read_count(thing: &str, text: &str) -> Result<usize, Error> {
    read_number(thing, text, "a number from 1 up", |&number| number > 0)
}

pub fn read_seat(text: &str) -> Result<Seat, Error> {
    let is_seat = |number: &usize| (1..=Seat::MOST).contains(number);
    read_number("player", text, "the number of a seat, such as 1", is_seat)
        .map(|number| Seat::of(number - 1))
}

/// Splits any challenge rule from the start of a text.
pub fn split_rule(text: &str) -> (Option<ChallengeRule>, &str) {
    let (word, rest) = split_word(text);
    let place = ChallengeRule::NAMES.iter().position(|name| name.eq_ignore_ascii_case(word));
    place.map_or((None, text), |place| (Some(ChallengeRule::ALL[place]), rest))
}

/// From 1, or else the end.
pub fn read_turn(text: &str) -> Result<Option<usize>, Error> {
    (!text.eq_ignore_ascii_case("end")).then(|| read_count("turn", text)).transpose()
}
