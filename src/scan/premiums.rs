//! Reads the premiums, which tell one game's board from another's.

use super::grid::{CENTRE, SIDE};
use super::model::{Reading, likeliest};
use super::picture::distance;

const PLAIN: u8 = b'.';
const COVERED: u8 = b'x';
const SIGNS: &[u8; 4] = b"dtDT";
/// Premiums whose colours are this close are of one kind.
const SAME_COLOUR: u8 = 10;

/// What the square with this sign multiplies a letter and a word by, unless it is plain.
pub fn factors(sign: u8) -> Option<(u8, u8)> {
    SIGNS.iter().position(|&own| own == sign).map(|at| [(2, 1), (3, 1), (1, 2), (1, 3)][at])
}

/// A sign for each square, as in a rules file, and `x` where a tile or anything else covers it.
pub struct Premiums {
    signs: Vec<u8>,
    /// How sure each premium is of its kind.
    pub chances: Vec<f32>,
}

impl Premiums {
    /// Takes the reading of each square that is bare.
    pub fn read(bare: &[Option<&Reading>]) -> Self {
        let is_premium = |reading: &&Reading| reading.premium() > 0.5;
        let sign = |(square, reading): (usize, &Option<&Reading>)| match reading {
            None => (COVERED, 1.0),
            Some(own) if square == CENTRE || !is_premium(own) => (PLAIN, 1.0),
            Some(own) => {
                // Colours differ by theme, but within a picture they let like squares vote.
                let alike = bare.iter().flatten().copied().filter(is_premium);
                let alike = alike.filter(|other| distance(other.face, own.face) <= SAME_COLOUR);
                let votes = [0, 1, 2, 3].map(|at| alike.clone().map(|it| it.premiums[at]).sum());
                let kind = likeliest(&votes);
                (SIGNS[kind], votes[kind] / votes.iter().sum::<f32>())
            }
        };
        let (signs, chances) = bare.iter().enumerate().map(sign).unzip();
        Self { signs, chances }
    }

    /// The bare squares that have a premium where a layout has none, or none where it has one.
    pub fn misfits(&self, layout: &[u8]) -> Vec<usize> {
        let differs = |&at: &usize| {
            self.signs[at] != COVERED && (self.signs[at] == PLAIN) != (layout[at] == PLAIN)
        };
        (0..self.signs.len()).filter(|&at| at != CENTRE).filter(differs).collect()
    }

    /// Whether it is this layout, but for a few squares.
    pub fn are(&self, layout: &[u8]) -> bool {
        self.misfits(layout).len() * 3 <= self.count()
    }

    pub fn count(&self) -> usize {
        self.signs.iter().filter(|sign| SIGNS.contains(sign)).count()
    }

    /// Whether it is its own mirror image, as no random board is.
    pub fn are_symmetric(&self) -> bool {
        let mirror = |at: usize| match self.signs[at - at % SIDE + SIDE - 1 - at % SIDE] {
            COVERED => self.signs[at],
            sign => sign,
        };
        self.are(&(0..self.signs.len()).map(mirror).collect::<Vec<_>>())
    }

    pub fn rows(&self) -> Vec<String> {
        self.signs.chunks(SIDE).map(|row| String::from_utf8_lossy(row).into()).collect()
    }
}
