//! A move in any of the games, as a scoresheet has it.

use std::fmt::{self, Display};

use super::{Direction, Square, Tiles};

/// A move. It displays in the protocol's notation, such as `8G.QUIZ`, `ex.UUV` or `pass`.
///
/// ```
/// use cazique::{Direction, Engine, Move};
///
/// let position = Engine::new().start_position()?;
/// let quiz = position.parse_move("8g quiz")?;
/// assert_eq!(quiz.to_string(), "8G.QUIZ");
/// assert!(matches!(quiz, Move::Play { direction: Direction::Across, .. }));
/// # Ok::<(), cazique::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// A turn in which nothing is done.
    Pass,
    /// A word in a crossword game.
    Play {
        /// The square of the word's first letter.
        start: Square,
        /// Which way it runs.
        direction: Direction,
        /// The whole word, with the tiles that it plays through.
        word: Tiles,
    },
    /// These tiles go back in the bag, for as many others.
    Exchange(Tiles),
    /// An exchange of so many tiles, which were not seen.
    HiddenExchange(usize),
    /// A word in Letterpress.
    Claim {
        /// The word.
        word: Tiles,
        /// The square of each of its letters.
        squares: Vec<Square>,
    },
    /// A word in Backwords.
    Spell(Tiles),
    /// In Backwords, a vowel is drawn.
    DrawVowel,
    /// In Backwords, a consonant is drawn.
    DrawConsonant,
}

impl Move {
    /// The main word that it spells, if it spells one.
    pub fn word(&self) -> Option<&Tiles> {
        match self {
            Self::Play { word, .. } | Self::Claim { word, .. } | Self::Spell(word) => Some(word),
            _ => None,
        }
    }

    /// Does the work of `Display` without its indirection, which is slow in a long listing.
    pub(crate) fn write_to(&self, f: &mut impl fmt::Write) -> fmt::Result {
        match self {
            Self::Pass => f.write_str("pass"),
            Self::Play { start, direction, word } => {
                start.write_start(*direction, f)?;
                f.write_char('.').and_then(|()| word.write_to(f))
            }
            Self::Exchange(tiles) => write!(f, "ex.{tiles}"),
            Self::HiddenExchange(count) => write!(f, "ex.{count}"),
            Self::Claim { word, squares } => {
                write!(f, "{word}.")?;
                squares.iter().try_for_each(|square| write!(f, "{square}"))
            }
            Self::Spell(word) => write!(f, "play.{word}"),
            Self::DrawVowel => f.write_str("draw.vowel"),
            Self::DrawConsonant => f.write_str("draw.consonant"),
        }
    }

    /// The move as the other players see it, which hides the tiles of an exchange.
    pub fn as_seen(&self) -> Self {
        match self {
            Self::Exchange(tiles) => Self::HiddenExchange(tiles.len()),
            _ => self.clone(),
        }
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_to(f)
    }
}

impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
