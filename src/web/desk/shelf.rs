//! A folder of saved games, each with a card for what its record does not say.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::failure::Failure;
use crate::common::Seat;
use crate::files::{self, Limit};
use crate::record::{FolderStore, Store};
use crate::session::Clock;

const VERSION: u32 = 1;
const LONGEST_TITLE: usize = 200;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    pub version: u32,
    pub title: Option<String>,
    /// The user's own seat.
    pub me: Option<Seat>,
    /// When the page first had the game and when it last changed it, in seconds since 1970.
    pub started: Option<u64>,
    pub changed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    /// The squares, such as `H8`, that a picture left in doubt and the user has not checked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub doubtful: Vec<String>,
    /// Kept so that a list of games need not replay each, or index its words.
    pub summary: Option<Summary>,
}

/// How a game stands at the end of its main line.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    /// The revision of the record that this is true of.
    pub revision: String,
    pub kind: String,
    #[serde(flatten)]
    pub standing: Standing,
    /// In a game that is dealt, the user's seat, if only one is not the computer's.
    pub person: Option<Seat>,
    pub is_duplicate: bool,
}

/// The players of a game, by seat, and how they stand.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standing {
    pub players: Vec<String>,
    pub scores: Vec<i32>,
    pub mover: usize,
    pub over: bool,
    pub winner: Option<usize>,
}

impl Standing {
    pub fn of(game: &crate::record::Game) -> Self {
        let at = game.position();
        let (mover, winner) = (at.mover().index(), at.winner().map(Seat::index));
        Self { players: game.names(), scores: at.scores(), mover, over: at.is_over(), winner }
    }
}

pub struct Shelf {
    store: FolderStore,
    cards: FolderStore,
}

impl Shelf {
    pub fn new(games: PathBuf, cards: PathBuf) -> Self {
        Self { store: FolderStore::new(games), cards: FolderStore::new(cards) }
    }

    pub fn names(&self) -> Result<Vec<String>, Failure> {
        Ok(self.store.names()?)
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>, Failure> {
        self.store.read(name)?.ok_or_else(Failure::gone)
    }

    /// Keeps a game under this name, or one like it if another game has that. Returns the name, and
    /// whether the game is new here.
    pub fn add(&self, name: &str, record: &[u8], card: &Card) -> Result<(String, bool), Failure> {
        let (name, is_new) = match self.store.replace(name, None, record)? {
            true => (name.into(), true),
            false if self.read(name)? == record => (name.into(), false),
            false => (&self.store as &dyn Store).set_aside(name, record)?,
        };
        if is_new {
            let carded = self.change_card(&name, |old| *old = card.clone());
            // A game without its card would have lost its title and the user's seat.
            carded.inspect_err(|_| _ = self.remove_copy(&name, record))?;
        }
        Ok((name, is_new))
    }

    /// A card that is missing or damaged is blank, as the game opens without it.
    pub fn card(&self, name: &str) -> Card {
        self.cards.read(name).ok().flatten().map(|bytes| parse(&bytes)).unwrap_or_default()
    }

    pub fn change_card(&self, name: &str, change: impl Fn(&mut Card)) -> Result<(), Failure> {
        loop {
            let old = self.cards.read(name)?;
            let mut card = old.as_deref().map(parse).unwrap_or_default();
            change(&mut card);
            let new = serde_json::to_vec(&Card { version: VERSION, ..card }).unwrap_or_default();
            if self.cards.replace(name, old.as_deref(), &new)? {
                return Ok(());
            }
        }
    }

    /// Changes the card of a game that must be there.
    pub fn mark(&self, name: &str, change: impl Fn(&mut Card)) -> Result<(), Failure> {
        self.read(name)?;
        self.change_card(name, change)
    }

    pub fn rename(&self, name: &str, title: &str) -> Result<(), Failure> {
        self.mark(name, |card| card.title = title_of(title))
    }

    /// Returns the game's name on the other shelf.
    pub fn move_to(&self, other: &Self, name: &str) -> Result<String, Failure> {
        let record = self.read(name)?;
        let (new, is_new) = other.add(name, &record, &self.card(name))?;
        let take_back = |_: &Failure| _ = is_new.then(|| other.remove_copy(&new, &record));
        self.remove_copy(name, &record).inspect_err(take_back).map(|()| new)
    }

    pub fn remove(&self, name: &str) -> Result<(), Failure> {
        self.remove_copy(name, &self.read(name)?)
    }

    fn remove_copy(&self, name: &str, record: &[u8]) -> Result<(), Failure> {
        self.store.remove(name, record)?.then_some(()).ok_or_else(Failure::stale)?;
        // The game is gone, and what is left of it would only take up room.
        for rest in [&self.cards, &self.store.of_histories()] {
            let _ = rest.read(name).map(|bytes| bytes.map(|bytes| rest.remove(name, &bytes)));
        }
        Ok(())
    }
}

pub fn title_of(text: &str) -> Option<String> {
    Some(text.trim().chars().take(LONGEST_TITLE).collect())
        .filter(|title: &String| !title.is_empty())
}

fn parse(bytes: &[u8]) -> Card {
    let text = files::read_all(bytes, Limit::Settings).ok().and_then(|all| files::decode(all).ok());
    text.and_then(|text| files::parse_json(&text, VERSION).ok()).unwrap_or_default()
}
