//! Saving games in a store, so that no game in it is ever lost.

use super::sheet::{MOST_BYTES, Sheet, last_total, too_large};
use super::store::{LONGEST_NAME, Store, check_name};
use crate::common::Seat;
use crate::error::{Error, ErrorKind, Place};
use crate::files;
use serde::Serialize;
use std::io;
use xxhash_rust::xxh3::xxh3_64;

/// How often a save starts again because another program wrote between its read and its write.
const MOST_TRIES: usize = 20;

/// The cause of a refused save: the saved game has changed since this copy of it was opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "it has been changed elsewhere since this copy was opened; open it again, or save this one under another name"
)]
#[non_exhaustive]
pub struct StaleCopy;

/// The cause of a refused save: another game has that name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it holds another game, which would be lost; choose another name")]
#[non_exhaustive]
pub struct NameTaken;

/// A game in a list of saved games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SavedGame {
    /// What it is kept under.
    pub name: String,
    /// Which game it is, such as `scrabble`.
    pub game: String,
    /// What its players are called.
    pub players: Vec<String>,
    /// The last total that each of them wrote down.
    pub scores: Vec<i32>,
    /// How many moves its main line has.
    pub turns: usize,
    /// Whether it is a [`Duplicate`](crate::Duplicate) game.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub duplicate: bool,
    /// Why it cannot be read, if so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl SavedGame {
    fn of(name: String, Sheet { game, players, events, duplicate, .. }: Sheet) -> Self {
        let (scores, turns) = match &duplicate {
            Some(file) => (file.totals(players.len()), file.turns.len()),
            None => {
                let seats = Seat::all(players.len().min(Seat::MOST));
                let moves = events.iter().filter(|row| row.is_move()).count();
                (seats.map(|seat| last_total(&events, seat)).collect(), moves)
            }
        };
        let (game, duplicate) = (files::short_name(game.as_ref()), duplicate.is_some());
        let players = players.iter().map(|player| player.called().into()).collect();
        Self { name, game, scores, players, turns, duplicate, error: None }
    }
}

fn failure(error: io::Error) -> Error {
    ErrorKind::BadOption.because(error)
}

impl dyn Store + '_ {
    pub(crate) fn list(&self) -> Result<Vec<SavedGame>, Error> {
        let mut names = self.names().map_err(failure)?;
        names.sort();
        let describe = |name: String| match self
            .fetch(&name)
            .and_then(|bytes| Sheet::from_bytes(&bytes))
        {
            Ok(sheet) => SavedGame::of(name, sheet),
            Err(error) => SavedGame { name, error: Some(error.to_string()), ..Default::default() },
        };
        Ok(names.into_iter().map(describe).collect())
    }

    pub(crate) fn fetch(&self, name: &str) -> Result<Vec<u8>, Error> {
        check_name(name)?;
        let missing = || refusal!(NoPosition, "no game is kept as {name}");
        self.read(name)
            .map_err(|error| failure(error).of_kind(ErrorKind::BadPosition))?
            .ok_or_else(missing)
    }

    /// Keeps bytes under the next free name of the form `NAME-2`, `NAME-3`, unless the last of those
    /// has them already. Returns the name, and whether it is new.
    pub(crate) fn set_aside(&self, name: &str, bytes: &[u8]) -> Result<(String, bool), Error> {
        let stem = format!("{}-", &name[..name.len().min(LONGEST_NAME - 7)]);
        let numbered = |number: u32| format!("{stem}{number}");
        let taken: ahash::AHashSet<String> = self.names().map_err(failure)?.into_iter().collect();
        let last =
            (2..).take_while(|&number| taken.contains(&numbered(number))).last().unwrap_or(1);
        if last > 1 && self.read(&numbered(last)).is_ok_and(|kept| kept.as_deref() == Some(bytes)) {
            return Ok((numbered(last), false));
        }
        for name in (last + 1..).map(numbered).take(MOST_TRIES) {
            if self.replace(&name, None, bytes).map_err(failure)? {
                return Ok((name, true));
            }
        }
        Err(refusal!(BadOption, "no name like {} is free", numbered(2)))
    }
}

/// Each place that a game was opened from or saved to, with a hash of what was there then.
#[derive(Clone, Debug, Default)]
pub struct Revisions(Vec<(String, u64)>);

impl Revisions {
    /// Saves a game under a name, unless that would lose what is there. Returns the text.
    pub fn save(&mut self, sheet: &Sheet, store: &dyn Store, name: &str) -> Result<String, Error> {
        check_name(name)?;
        let (place, text) = (store.place(name), sheet.to_json());
        let new = checked_size(text.clone())?;
        for _ in 0..MOST_TRIES {
            let old = store.read(name).map_err(failure)?;
            if let Some(old) = old.as_deref().filter(|&old| old != new && !old.is_empty())
                && !self.has(&place, old)?
            {
                // A board that was only set up is no game, and clients save each change to one.
                let is_kept = |old: Sheet| old.is_within(sheet) || old.is_blank();
                if !Sheet::from_bytes(old).is_ok_and(is_kept) {
                    return Err(ErrorKind::BadOption.of(NameTaken).at(Place::File(place)));
                }
            }
            if old.as_deref() == Some(&new)
                || store.replace(name, old.as_deref(), &new).map_err(failure)?
            {
                self.remember(place, &new);
                return Ok(text);
            }
        }
        Err(ErrorKind::BadOption.of(StaleCopy).at(Place::File(place)))
    }

    /// Notes what a place holds, now that this game has been opened from it or saved to it.
    pub fn remember(&mut self, place: String, bytes: &[u8]) {
        self.0.retain(|(other, _)| *other != place);
        self.0.push((place, xxh3_64(bytes)));
    }

    /// Whether a place holds an earlier state of this game. It is refused if it did, but has changed.
    pub fn has(&self, place: &str, bytes: &[u8]) -> Result<bool, Error> {
        match self.0.iter().find(|(other, _)| other == place) {
            Some((_, hash)) if *hash != xxh3_64(bytes) => {
                Err(ErrorKind::BadOption.of(StaleCopy).at(Place::File(place.into())))
            }
            known => Ok(known.is_some()),
        }
    }
}

impl Sheet {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let text = files::decode_western(bytes.into())
            .map_err(|fault| ErrorKind::BadPosition.of(fault))?;
        Self::from_json(&text)
    }

    /// Whether nobody has moved, written anything, or laid out a board.
    fn is_blank(&self) -> bool {
        self.duplicate.as_ref().is_none_or(|file| file.turns.is_empty())
            && self.events.is_empty()
            && self.variations.is_empty()
            && self.labels.is_empty()
            && self.layout.is_none()
    }
}

/// Refuses to write a file that could not be opened again.
pub fn checked_size(text: String) -> Result<Vec<u8>, Error> {
    if text.len() > MOST_BYTES { Err(too_large()) } else { Ok(text.into()) }
}
