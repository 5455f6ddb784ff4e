//! The commands that only look at a position, and so can be answered during a search of it.

use super::line::{Line, one_move};
use super::reply;
use crate::engine::check_text;
use crate::error::{Error, ErrorKind, Place, quoted};
use crate::files::split_word;
use crate::games::Position;
use crate::tools::words::LookUp;

pub const COMMANDS: [&str; 5] = ["show", "check", "breakdown", "words", "query"];

pub fn in_move(error: Error, text: &str) -> Error {
    error.of_kind(ErrorKind::BadMove).at(Place::Text(text.into()))
}

/// A command that cannot be read is refused for that, even if there is no `position`.
pub fn answer(line: &Line, position: Result<&Position, Error>) -> Result<Vec<String>, Error> {
    let rest = line.rest(ErrorKind::UnknownCommand)?;
    Ok(vec![match line.command.as_str() {
        "show" => format!("info position {}", position?),
        "check" => {
            let text = one_move("check", rest)?;
            reply::check(text, check_text(position?, text).as_ref().map(|(_, scoring)| scoring))
        }
        "breakdown" => return breakdown(one_move("breakdown", rest)?, position?),
        "words" if split_word(rest).0 == "leave" => {
            let position = position?;
            let leave = position.parse_rack(split_word(rest).1)?;
            let value = position.leave_value(&leave)?;
            reply::json("words", &serde_json::json!({ "value": value, "leave": leave }))
        }
        "words" => {
            let (kind, letters) = read_look_up(rest)?;
            reply::json("words", &kind.answer(letters, position?.lexicon())?)
        }
        _ => format!("response {}", query(rest, position)?),
    }])
}

fn breakdown(text: &str, position: &Position) -> Result<Vec<String>, Error> {
    let (action, scoring) = check_text(position, text).map_err(|error| in_move(error, text))?;
    let mut lines = reply::breakdown(&scoring);
    lines.extend(position.leave(&action).map(|(leave, worth)| reply::leave(&leave, worth)));
    lines.push(reply::check(text, Ok(&scoring)));
    Ok(lines)
}

fn read_look_up(text: &str) -> Result<(LookUp, &str), Error> {
    let (name, letters) = split_word(text);
    let Ok(kind) = name.parse() else {
        let name = quoted(name);
        bail!(UnknownCommand, "words takes check, anagram, build, pattern or hooks, not {name}");
    };
    if letters.is_empty() {
        bail!(UnknownCommand, "words {name} needs some letters, as in words {name} QUIZ");
    }
    Ok((kind, letters))
}

fn query(text: &str, position: Result<&Position, Error>) -> Result<String, Error> {
    Ok(match text.to_ascii_lowercase().as_str() {
        "p1turn" => (position?.mover().index() == 0).to_string(),
        "gameover" => position?.is_over().to_string(),
        "result" => match position.map(|position| (position.leader(), position.is_over()))? {
            (Some(seat), _) => format!("p{}win", seat.index() + 1),
            (None, is_over) => if is_over { "draw" } else { "none" }.into(),
        },
        _ => {
            bail!(UnknownCommand, "query takes p1turn, gameover or result, not {}", quoted(text));
        }
    })
}
