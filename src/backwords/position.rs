//! The rules of Backwords, and its notation: `RACK BAG SCORE`, `play.WORD` and `draw.vowel`.

use std::fmt::{self, Display};

use rand::RngExt;
use rand::seq::SliceRandom;

use super::tiles::{self, Kind, MAX_RACK, Rules, SHORTEST_WORD, Tiles};
use crate::common::{self, Move, opcodes};
use crate::error::{counted, quoted};
use crate::lexicon::{Letter, plain};
use crate::random::Rng;

/// Those of `RACK BAG SCORE`.
pub const FIELDS: usize = 3;

const MAX_SCORE: i32 = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    letters: [Letter; MAX_RACK],
    len: u8,
}

impl Word {
    pub fn new(word: &[Letter]) -> Self {
        let mut letters = [Letter::default(); MAX_RACK];
        letters[..word.len()].copy_from_slice(word);
        Self { letters, len: word.len() as u8 }
    }

    pub fn letters(&self) -> &[Letter] {
        &self.letters[..self.len.into()]
    }

    pub fn score(&self) -> i32 {
        tiles::points(self.letters()).sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Play(Word),
    Draw(Kind),
}

impl From<Action> for Move {
    fn from(action: Action) -> Self {
        match action {
            Action::Play(word) => Self::Spell(common::Tiles::plain(word.letters())),
            Action::Draw(Kind::Vowel) => Self::DrawVowel,
            Action::Draw(Kind::Consonant) => Self::DrawConsonant,
        }
    }
}

impl Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Move::from(*self).fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub rack: Tiles,
    pub bag: Tiles,
    pub score: i32,
}

/// A set of tiles, or `-`.
pub fn read_tiles(text: &str, name: &str) -> Result<Vec<Letter>, String> {
    let letters = plain::read(if text == "-" { "" } else { text });
    letters.map_err(|problem| format!("in the {name}, {problem}"))
}

impl Position {
    pub fn deal(rules: &Rules, rng: &mut Rng) -> Self {
        let rack = Tiles::of(rules.tiles.letters().partial_shuffle(rng, rules.rack).0);
        Self { rack, bag: rules.tiles - rack, score: 0 }
    }

    pub fn read(text: &str, rules: &Rules) -> Result<Self, String> {
        let [rack, bag, score] = text.split_whitespace().take(FIELDS).collect::<Vec<_>>()[..]
        else {
            return Err(format!("{} is not of the form RACK BAG SCORE", quoted(text)));
        };
        opcodes::after(text, FIELDS)?;
        let score = (score.trim_end_matches(';').parse().ok())
            .filter(|score| (0..=MAX_SCORE).contains(score))
            .ok_or(format!("the score {} is not a number from 0 to {MAX_SCORE}", quoted(score)))?;
        let rack = read_tiles(rack, "rack")?;
        let bag = read_tiles(bag, "bag")?;
        let all = [rack.as_slice(), &bag].concat();
        if let Some(letter) = rules.tiles.lacking(&all) {
            let name = plain::write(&[letter]);
            let count = rules.tiles.count(letter);
            return Err(format!(
                "the rack and the bag hold too many of {name}: the game has {count}"
            ));
        }
        Self { rack: Tiles::default(), bag: Tiles::of(&all), score }.with_rack(&rack, rules)
    }

    /// The old rack goes back in the bag, and the new one comes out of it.
    pub fn with_rack(self, rack: &[Letter], rules: &Rules) -> Result<Self, String> {
        let pool = self.rack + self.bag;
        match pool.lacking(rack) {
            _ if rack.len() > rules.rack => {
                Err(format!("the rack has {} tiles, but holds {}", rack.len(), rules.rack))
            }
            Some(letter) => Err(format!(
                "the rack has too many of {}: {} are left",
                plain::write(&[letter]),
                pool.count(letter)
            )),
            None => Ok(Self { rack: Tiles::of(rack), bag: pool - Tiles::of(rack), ..self }),
        }
    }

    /// A move that may be made here if the game is not over, whether or not its word is one.
    pub fn read_move(&self, text: &str, rules: &Rules) -> Result<Action, String> {
        let lower = text.to_ascii_lowercase();
        let held = self.rack.len();
        if let Some(kind) =
            Kind::BOTH.into_iter().find(|kind| lower.strip_prefix("draw.") == Some(kind.name()))
        {
            return match self.bag.of_kind(kind).len() {
                _ if held == rules.rack => Err("the rack is full, so a word is due".into()),
                0 => Err(format!("the bag holds no {}", kind.name())),
                _ => Ok(Action::Draw(kind)),
            };
        }
        let form = "a move is written like play.WORD, draw.vowel or draw.consonant";
        let word = plain::read(lower.strip_prefix("play.").ok_or(form)?)?;
        match self.rack.lacking(&word) {
            _ if held < rules.rack => {
                Err(format!("a word needs a full rack, and this one has {}", counted(held, "tile")))
            }
            _ if word.len() < SHORTEST_WORD => Err(format!("a word needs {SHORTEST_WORD} letters")),
            Some(letter) => Err(format!(
                "the rack {} lacks {}",
                plain::write(&self.rack.letters()),
                plain::write(&[letter])
            )),
            None => Ok(Action::Play(Word::new(&word))),
        }
    }

    pub fn after_word(self, word: &Word) -> Self {
        Self {
            rack: self.rack - Tiles::of(word.letters()),
            score: self.score + word.score(),
            ..self
        }
    }

    #[inline]
    pub fn after_drawing(self, letter: Letter) -> Self {
        Self { rack: self.rack.with(letter), bag: self.bag - Tiles::default().with(letter), ..self }
    }

    pub fn after(self, choice: Action, rng: &mut Rng) -> Self {
        match choice {
            Action::Play(word) => self.after_word(&word),
            Action::Draw(kind) => {
                let tiles = self.bag.of_kind(kind);
                self.after_drawing(tiles.nth(rng.random_range(0..tiles.len())))
            }
        }
    }
}

impl Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let write = |tiles: Tiles| {
            if tiles.len() == 0 { "-".into() } else { plain::write(&tiles.letters()) }
        };
        write!(f, "{} {} {}", write(self.rack), write(self.bag), self.score)
    }
}
