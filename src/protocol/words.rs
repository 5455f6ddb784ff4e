//! The single words that several commands take.

use crate::common::Seat;
use crate::error::{Error, ErrorKind, quoted};
use crate::files::split_word;

pub fn one_move(command: &str, text: &str) -> Result<String, Error> {
    match split_word(text) {
        (action, "") if !action.is_empty() => Ok(action.into()),
        _ => Err(ErrorKind::BadMove.because(format!(
            "{command} takes one move, as in {command} 8G.QUIZ, not {}",
            quoted(text)
        ))),
    }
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
