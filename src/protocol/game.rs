//! What follows `game`.

use super::command::one_move;
use super::limits::read_limits;
use crate::engine::Go;
use crate::error::{Error, ErrorKind, quoted};
use crate::files::split_word;

#[derive(Debug)]
pub enum GameCommand {
    /// Holds the computer's seat.
    Deal(Option<usize>),
    Load(String),
    Open(String),
    Save(String),
    Export {
        as_gcg: bool,
    },
    Move(String),
    /// From 1, or else the end.
    Turn(Option<usize>),
    Undo,
    Back,
    Challenge,
    Resign,
    Grade(usize, Box<Go>),
}

fn read_number(text: &str) -> Result<usize, Error> {
    let turn = text.parse().ok().filter(|&turn| turn > 0);
    turn.ok_or_else(|| {
        ErrorKind::BadPosition
            .because(format!("the turn is {}, not a number from 1 up", quoted(text)))
    })
}

/// From 1, or else the end.
pub fn read_turn(text: &str) -> Result<Option<usize>, Error> {
    (!text.eq_ignore_ascii_case("end")).then(|| read_number(text)).transpose()
}

pub fn read_game(text: &str) -> Result<GameCommand, Error> {
    let (word, rest) = split_word(text);
    let words: Vec<String> = text.split_whitespace().take(4).map(str::to_ascii_lowercase).collect();
    Ok(match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["deal"] => GameCommand::Deal(None),
        ["deal", "computer", seat @ ("1" | "2")] => {
            GameCommand::Deal(Some(usize::from(seat == "2")))
        }
        ["load", ..] => {
            let refuse = |error| {
                ErrorKind::BadPosition
                    .because(format!("game load takes a file's text as a JSON string: {error}"))
            };
            let text: String = serde_json::from_str(rest).map_err(refuse)?;
            GameCommand::Load(
                crate::files::decode(text.into())
                    .map_err(|problem| ErrorKind::BadPosition.because(problem))?,
            )
        }
        ["open", ..] => GameCommand::Open(rest.into()),
        ["save", ..] => GameCommand::Save(rest.into()),
        ["export", format @ ("gcg" | "json")] => GameCommand::Export { as_gcg: format == "gcg" },
        ["export", ..] => {
            let problem = format!("game export takes gcg or json, not {}", quoted(rest));
            return Err(ErrorKind::UnknownCommand.because(problem));
        }
        ["move", ..] => GameCommand::Move(one_move("game move", rest)?),
        ["turn", ..] => GameCommand::Turn(read_turn(rest)?),
        ["undo"] => GameCommand::Undo,
        ["back"] => GameCommand::Back,
        ["challenge"] => GameCommand::Challenge,
        ["resign"] => GameCommand::Resign,
        ["grade", ..] => GameCommand::Grade(
            read_number(split_word(rest).0)?,
            read_limits(split_word(rest).1)?.into(),
        ),
        _ => {
            return Err(ErrorKind::UnknownCommand.because(format!(
                "{} is not a command",
                quoted(format!("game {word} {rest}").trim_end())
            )));
        }
    })
}
