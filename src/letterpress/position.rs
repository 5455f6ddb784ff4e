//! The rules of Letterpress.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::squares::{SIDE, SQUARES, Squares};
use crate::common::{IllegalMove, Move, Square, Tiles};
use crate::lexicon::Letter;
use crate::random::Rng;

pub type Grid = [Letter; SQUARES];

/// The square with this number, counted row by row.
pub fn square_at(at: usize) -> Square {
    Square { row: at / SIDE, column: at % SIDE }
}

/// Who owns what, as the mover sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ownership {
    pub mine: Squares,
    pub theirs: Squares,
}

impl Ownership {
    pub fn unowned(self) -> Squares {
        !(self.mine | self.theirs)
    }

    /// The squares that change hands if the mover uses them.
    pub fn takeable(self) -> Squares {
        !(self.mine | self.theirs.defended())
    }

    /// As the next mover sees it, once these squares are taken.
    #[inline]
    pub fn after(self, taken: Squares) -> Self {
        Self { mine: self.theirs & !taken, theirs: self.mine | taken }
    }

    pub fn lead(self) -> i32 {
        self.mine.len() as i32 - self.theirs.len() as i32
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub grid: Grid,
    pub ownership: Ownership,
    pub mover: usize,
    /// The passes in a row.
    pub passes: u8,
    pub played: Vec<Vec<Letter>>,
}

impl Position {
    /// A new game on a grid with four to seven vowels.
    pub fn deal(rng: &mut Rng) -> Self {
        let vowels = rng.random_range(4..=7);
        let mut grid: Grid = std::array::from_fn(|square| {
            let pool: &[u8] = if square < vowels {
                b"AAAEEEEIIIOOOU"
            } else {
                b"BBCCDDDFFGGHHJKLLLMMNNNPPRRRSSSTTTVWWXYYZ"
            };
            Letter::new(pool.choose(rng).map_or(0, |letter| letter - b'A').into())
        });
        grid.shuffle(rng);
        Self { grid, ownership: Ownership::default(), mover: 0, passes: 0, played: Vec::new() }
    }

    pub fn is_over(&self) -> bool {
        self.passes == 2 || self.ownership.unowned().is_empty()
    }

    /// The first player's squares, and the second's.
    pub fn owned(&self) -> [Squares; 2] {
        let Ownership { mine, theirs } = self.ownership;
        if self.mover == 0 { [mine, theirs] } else { [theirs, mine] }
    }

    pub fn spell(&self, path: &[usize]) -> Vec<Letter> {
        path.iter().map(|&square| self.grid[square]).collect()
    }

    /// Checks a move, but not that its word is one. A pass has no squares.
    pub fn check(&self, path: &[usize]) -> Result<(), IllegalMove> {
        let word = self.spell(path);
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        if let Some(at) = (0..path.len()).find(|&at| path[..at].contains(&path[at])) {
            return Err(IllegalMove::SquareTwice(square_at(path[at])));
        }
        match self.played.iter().find(|old| old.starts_with(&word)) {
            _ if path.is_empty() => Ok(()),
            _ if path.len() == 1 => Err(IllegalMove::TooShort(2)),
            Some(old) => {
                let [word, played] = [&word, old].map(|word| Tiles::plain(word));
                Err(IllegalMove::AlreadyPlayed { word, played })
            }
            None => Ok(()),
        }
    }

    /// The squares of a move that may be made here, whether or not its word is one.
    pub fn resolve(&self, action: &Move) -> Result<Vec<usize>, IllegalMove> {
        let (word, squares) = match action {
            Move::Pass => return self.check(&[]).map(|()| Vec::new()),
            Move::Claim { word, squares } if !word.is_empty() => (word, squares),
            _ => return Err(IllegalMove::OtherGame),
        };
        let word = word.plain_letters().ok_or(IllegalMove::OtherGame)?;
        if word.len() != squares.len() {
            return Err(IllegalMove::SquareCount { letters: word.len(), squares: squares.len() });
        }
        let place = |(&square, letter): (&Square, Letter)| {
            if square.row.max(square.column) >= SIDE {
                return Err(IllegalMove::OffBoard);
            }
            let at = square.row * SIDE + square.column;
            let [held, wanted] = [self.grid[at], letter].map(|letter| Tiles::plain(&[letter]));
            (held == wanted).then_some(at).ok_or(IllegalMove::Occupied { square, held, wanted })
        };
        let path: Vec<usize> = squares.iter().zip(word).map(place).collect::<Result<_, _>>()?;
        self.check(&path).map(|()| path)
    }

    pub fn taken_by(&self, path: &[usize]) -> Squares {
        path.iter().copied().collect::<Squares>() & self.ownership.takeable()
    }

    pub fn play(&mut self, path: &[usize]) {
        self.ownership = self.ownership.after(self.taken_by(path));
        self.mover = 1 - self.mover;
        self.passes = if path.is_empty() { self.passes + 1 } else { 0 };
        self.played.extend(Some(self.spell(path)).filter(|word| !word.is_empty()));
    }

    /// Squares that spell a word, and of which just these change hands.
    pub fn path(&self, word: &[Letter], taken: Squares) -> Vec<usize> {
        let mut spare: Vec<usize> =
            taken.iter().chain((!self.ownership.takeable()).iter()).collect();
        let find = |&letter: &Letter| {
            let at = spare.iter().position(|&square| self.grid[square] == letter)?;
            Some(spare.remove(at))
        };
        word.iter().filter_map(find).collect()
    }
}
