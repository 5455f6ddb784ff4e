//! Why the rules forbid a move, or a rack.

use super::{Square, Tiles};
use crate::error::{Error, ErrorKind, counted};
use crate::lexicon::Lexicon;

/// Why a move cannot be made. An [`Error`] of the kind `BadMove` often has one as its cause.
///
/// ```
/// use cazique::{Engine, IllegalMove};
///
/// let error = Engine::new().start_position()?.play("8G QUIX").unwrap_err();
/// let Some(IllegalMove::UnknownWords { words, .. }) = error.reason() else { panic!() };
/// assert_eq!(words, &["QUIX"]);
/// # Ok::<(), cazique::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// No move is left to make.
    #[error("the game is over")]
    GameOver,
    /// The move is of a kind, or has tiles, that this game lacks.
    #[error("it is a move of another game")]
    OtherGame,
    /// Another player is on turn.
    #[error("it is not a move by the player on turn")]
    OutOfTurn,
    /// Some of its words are not in the list.
    #[error("{} {} not in {lexicon}", words.join(" and "), if words.len() == 1 { "is" } else { "are" })]
    UnknownWords {
        /// Those words.
        words: Vec<String>,
        /// The name of the list.
        lexicon: String,
    },
    /// The word has fewer letters than this.
    #[error("a word needs {} letters", if *.0 == 2 { "two".into() } else { .0.to_string() })]
    TooShort(usize),
    /// The word goes past the edge.
    #[error("it runs off the board")]
    OffBoard,
    /// A square has another letter than the word needs.
    #[error("{square} holds {held}, not {wanted}")]
    Occupied {
        /// The square.
        square: Square,
        /// The tile that is there.
        held: Tiles,
        /// The tile that the word has there.
        wanted: Tiles,
    },
    /// The whole word is on the board already.
    #[error("it places no tile")]
    NothingPlaced,
    /// It needs more tiles than a rack has.
    #[error("it places {placed} tiles, but a rack holds {rack}")]
    TooManyTiles {
        /// How many it places.
        placed: usize,
        /// How many a rack holds.
        rack: usize,
    },
    /// The tile on this square touches an end of the word, and so is part of it.
    #[error("the word goes on through {0}; write all of it")]
    WordGoesOn(Square),
    /// A recorded play went through this square, and a correction has emptied it.
    #[error("it plays through {0}, which is empty")]
    Gap(Square),
    /// The word is not joined to those on the board.
    #[error("it touches no tile")]
    Detached,
    /// The first word does not cover this square.
    #[error("the first play must cover {0}")]
    MissesCentre(Square),
    /// The player's rack is known, and does not have a tile that the move needs.
    #[error("the rack {rack} lacks {}{}", if *is_repeat { "another " } else { "" }, spoken(tile))]
    NotOnRack {
        /// The rack.
        rack: Tiles,
        /// The tile.
        tile: Tiles,
        /// Whether the rack has some of that tile, but too few.
        is_repeat: bool,
    },
    /// With this tile, the player would have held more than a rack.
    #[error("the rack has no room for {}", spoken(.0))]
    NoRoom(Tiles),
    /// Every tile of this kind is on the board or on another rack.
    #[error("it needs {}, and none is left", spoken(.0))]
    NoneLeft(Tiles),
    /// An exchange of nothing.
    #[error("an exchange needs at least one tile")]
    EmptyExchange,
    /// An exchange of more tiles than a rack, which holds this many.
    #[error("a rack holds only {0}")]
    ExchangeTooLarge(usize),
    /// The bag has too few tiles for the exchange.
    #[error("this exchange needs {needed} in the bag, which holds {bag}")]
    BagTooSmall {
        /// How many it needs.
        needed: usize,
        /// How many there are.
        bag: usize,
    },
    /// The rules limit a player's exchanges, as in Polish Scrabble.
    #[error("this player has exchanged as often as the rules allow")]
    NoExchangeLeft,
    /// The tiles of the exchange must be known, and only their number is.
    #[error("the tiles that it exchanges are not named")]
    HiddenExchange,
    /// A play is taken back, but the last move was none of that player's.
    #[error("there is no play of this player's to take back")]
    NothingToWithdraw,
    /// A score would pass the limit of a hundred million points.
    #[error("a score would pass the limit of {MAX_POINTS} points")]
    TooManyPoints,
    /// In Letterpress, the word does not have a square for each letter.
    #[error("it has {} but {}", counted(*letters, "letter"), counted(*squares, "square"))]
    SquareCount {
        /// How many letters it has.
        letters: usize,
        /// How many squares it has.
        squares: usize,
    },
    /// In Letterpress, the word uses this square for two letters.
    #[error("it uses {0} twice")]
    SquareTwice(Square),
    /// In Letterpress, the word has been played, or begins one that has.
    #[error("{word}{} has been played", if word == played { String::new() } else { format!(" begins {played}, which") })]
    AlreadyPlayed {
        /// The word.
        word: Tiles,
        /// The earlier word.
        played: Tiles,
    },
    /// In Backwords, a tile is drawn to a full rack.
    #[error("the rack is full, so a word is due")]
    WordDue,
    /// In Backwords, a word is played from a rack that has only this many tiles.
    #[error("a word needs a full rack, and this one has {}", counted(*.0, "tile"))]
    RackNotFull(usize),
    /// In Backwords, the bag has no tile of the kind that is drawn.
    #[error("the bag holds no {}", if *is_vowel { "vowel" } else { "consonant" })]
    NoneToDraw {
        /// Whether that kind is a vowel.
        is_vowel: bool,
    },
}

/// The greatest size of a score, which keeps all sums of scores within 32 bits.
pub const MAX_POINTS: i32 = 100_000_000;

/// A tile in a sentence. A blank that is needed unexpectedly is often a slip of the shift key.
fn spoken(tile: &Tiles) -> String {
    if tile.blanks() > 0 { "a blank (a lowercase letter is one)".into() } else { tile.to_string() }
}

impl IllegalMove {
    /// Refuses a move that has any of these words, which are not in the list.
    pub(crate) fn unless_known(words: Vec<String>, lexicon: &Lexicon) -> Result<(), Self> {
        if words.is_empty() {
            return Ok(());
        }
        Err(Self::UnknownWords { words, lexicon: lexicon.name().into() })
    }
}

impl From<IllegalMove> for Error {
    fn from(cause: IllegalMove) -> Self {
        ErrorKind::BadMove.of(cause)
    }
}
