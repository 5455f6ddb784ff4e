//! What follows `game`.

use super::edit::{Edit, read_edit};
use super::limits::read_limits;
use super::words::{one_move, read_count, read_seat};
use crate::common::Seat;
use crate::engine::Go;
use crate::error::{Error, ErrorKind, quoted};
use crate::files::split_word;
use crate::record::gcg::UnknownRacks;

#[derive(Debug)]
pub enum GameCommand {
    /// Holds the computer's seats.
    Deal(Vec<Seat>),
    Load(String),
    Open(String),
    Save(String),
    List,
    ExportJson,
    ExportGcg(UnknownRacks),
    Move(String),
    /// From 1, or else the end.
    Turn(Option<usize>),
    Challenge,
    Grade(usize, Box<Go>),
    Edit(Edit),
}

/// From 1, or else the end.
pub fn read_turn(text: &str) -> Result<Option<usize>, Error> {
    (!text.eq_ignore_ascii_case("end")).then(|| read_count("turn", text)).transpose()
}

pub fn read_game(text: &str) -> Result<GameCommand, Error> {
    let (word, rest) = split_word(text);
    let words: Vec<String> = text.split_whitespace().take(4).map(str::to_ascii_lowercase).collect();
    Ok(match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["deal"] => GameCommand::Deal(Vec::new()),
        ["deal", "computer", _, ..] => GameCommand::Deal(
            rest.split_whitespace().skip(1).map(read_seat).collect::<Result<_, _>>()?,
        ),
        ["load", ..] => GameCommand::Load(serde_json::from_str(rest).map_err(|error| {
            let problem = format!("game load takes a file's text as a JSON string: {error}");
            ErrorKind::BadPosition.because(problem)
        })?),
        ["open", ..] => GameCommand::Open(rest.into()),
        ["save", ..] => GameCommand::Save(rest.into()),
        ["list"] => GameCommand::List,
        ["export", "json"] => GameCommand::ExportJson,
        ["export", "gcg"] => GameCommand::ExportGcg(UnknownRacks::FilledAtEnd),
        ["export", "gcg", "full"] => GameCommand::ExportGcg(UnknownRacks::Filled),
        ["export", ..] => {
            let problem = format!("game export takes gcg or json, not {}", quoted(rest));
            return Err(ErrorKind::UnknownCommand.because(problem));
        }
        ["move", ..] => GameCommand::Move(one_move("game move", rest)?),
        ["turn", ..] => GameCommand::Turn(read_turn(rest)?),
        ["challenge"] => GameCommand::Challenge,
        ["grade", ..] => {
            let (turn, limits) = split_word(rest);
            GameCommand::Grade(read_count("turn", turn)?, read_limits(limits)?.into())
        }
        _ => GameCommand::Edit(read_edit(word, rest)?.ok_or_else(|| {
            let line = quoted(format!("game {word} {rest}").trim_end());
            ErrorKind::UnknownCommand.because(format!("{line} is not a command"))
        })?),
    })
}
