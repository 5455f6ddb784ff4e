//! The rules of Backwords, and its notation: `RACK BAG SCORE`, `play.WORD` and `draw.vowel`.

use std::fmt::{self, Display};

use rand::RngExt;
use rand::seq::SliceRandom;

use super::tiles::{self, Kind, MAX_RACK, Rules, SHORTEST_WORD, Tiles};
use crate::common::{self, IllegalMove, MAX_POINTS, Move, opcodes};
use crate::error::{Error, ErrorKind, Place, quoted};
use crate::lexicon::{Letter, plain};
use crate::random::Rng;

/// Those of `RACK BAG SCORE`.
pub const FIELDS: usize = 3;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub rack: Tiles,
    pub bag: Tiles,
    pub score: i32,
}

/// Reads a move, whether or not it can be made.
pub fn read_move(text: &str) -> Result<Move, Error> {
    match text.to_ascii_lowercase().split_once('.') {
        Some(("draw", "vowel")) => Ok(Move::DrawVowel),
        Some(("draw", "consonant")) => Ok(Move::DrawConsonant),
        Some(("play", word)) => {
            let letters = plain::read(word).map_err(|cause| ErrorKind::BadMove.of(cause))?;
            Ok(Move::Spell(common::Tiles::plain(&letters)))
        }
        _ => {
            Err(refusal!(BadMove, "a move is written like play.WORD, draw.vowel or draw.consonant"))
        }
    }
}

/// A set of tiles, or `-`.
pub fn read_tiles(text: &str, name: &str) -> Result<Vec<Letter>, Error> {
    let letters = plain::read(if text == "-" { "" } else { text });
    letters
        .map_err(|cause| ErrorKind::BadPosition.of(cause).at(Place::Part(format!("in the {name}"))))
}

impl Position {
    pub fn deal(rules: &Rules, rng: &mut Rng) -> Self {
        let rack = Tiles::of(rules.tiles.letters().partial_shuffle(rng, rules.rack).0);
        Self { rack, bag: rules.tiles - rack, score: 0 }
    }

    pub fn read(text: &str, rules: &Rules) -> Result<Self, Error> {
        let [rack, bag, score] = text.split_whitespace().take(FIELDS).collect::<Vec<_>>()[..]
        else {
            bail!(BadPosition, "{} is not of the form RACK BAG SCORE", quoted(text));
        };
        opcodes::after(text, FIELDS)?;
        let score = (score.trim_end_matches(';').parse().ok())
            .filter(|score| (0..=MAX_POINTS).contains(score))
            .ok_or_else(|| {
                refusal!(
                    BadPosition,
                    "the score {} is not a number from 0 to {MAX_POINTS}",
                    quoted(score)
                )
            })?;
        let rack = read_tiles(rack, "rack")?;
        let bag = read_tiles(bag, "bag")?;
        let all = [rack.as_slice(), &bag].concat();
        if let Some(letter) = rules.tiles.lacking(&all) {
            let name = plain::write(&[letter]);
            let count = rules.tiles.count(letter);
            bail!(
                BadPosition,
                "the rack and the bag hold too many of {name}: the game has {count}"
            );
        }
        Self { rack: Tiles::default(), bag: Tiles::of(&all), score }.with_rack(&rack, rules)
    }

    /// The old rack goes back in the bag, and the new one comes out of it.
    pub fn with_rack(self, rack: &[Letter], rules: &Rules) -> Result<Self, Error> {
        let pool = self.rack + self.bag;
        match pool.lacking(rack) {
            _ if rack.len() > rules.rack => Err(refusal!(
                BadPosition,
                "the rack has {} tiles, but holds {}",
                rack.len(),
                rules.rack
            )),
            Some(letter) => Err(refusal!(
                BadPosition,
                "the rack has too many of {}: {} are left",
                plain::write(&[letter]),
                pool.count(letter)
            )),
            None => Ok(Self { rack: Tiles::of(rack), bag: pool - Tiles::of(rack), ..self }),
        }
    }

    /// A move that may be made here if the game is not over, whether or not its word is one.
    pub fn resolve(&self, action: &Move, rules: &Rules) -> Result<Action, IllegalMove> {
        let held = self.rack.len();
        let draw = |kind| match self.bag.of_kind(kind).len() {
            _ if held == rules.rack => Err(IllegalMove::WordDue),
            0 => Err(IllegalMove::NoneToDraw { is_vowel: kind == Kind::Vowel }),
            _ => Ok(Action::Draw(kind)),
        };
        let word = match action {
            Move::DrawVowel => return draw(Kind::Vowel),
            Move::DrawConsonant => return draw(Kind::Consonant),
            Move::Spell(word) => word.plain_letters().ok_or(IllegalMove::OtherGame)?,
            _ => return Err(IllegalMove::OtherGame),
        };
        match self.rack.lacking(&word) {
            _ if held < rules.rack => Err(IllegalMove::RackNotFull(held)),
            _ if word.len() < SHORTEST_WORD => Err(IllegalMove::TooShort(SHORTEST_WORD)),
            Some(letter) => Err(IllegalMove::NotOnRack {
                rack: common::Tiles::plain(&self.rack.letters()),
                tile: common::Tiles::plain(&[letter]),
                is_repeat: self.rack.count(letter) > 0,
            }),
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
