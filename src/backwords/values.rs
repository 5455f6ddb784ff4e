//! What a rack and a bag promise.

use std::io;

use bytemuck::{Pod, Zeroable};

use super::racks::Racks;
use super::tiles::{Kind, Rules, Tiles};
use crate::block::Block;
use crate::cache::{Cached, Reader, Writer};

/// Values of racks are stored as integers, in units of which a point has this many.
pub const PARTS_PER_POINT: f64 = 4.0;

/// About how many tiles' worth is lost at the end of a game, unplayed or played poorly.
const LEFT_OVER: f64 = 7.0;

/// What tiles would score if they were kept for later, in points.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Prices {
    /// Any vowel, and any consonant.
    pub kinds: [f64; 2],
    /// Each letter while it is in the bag, in parts of a point.
    pub letters: [i16; 32],
}

impl Prices {
    pub fn by_kind(&self, tiles: Tiles) -> f64 {
        let vowels = tiles.of_kind(Kind::Vowel).len();
        self.kinds[0] * vowels as f64 + self.kinds[1] * (tiles.len() - vowels) as f64
    }
}

/// What is learned for one word list.
pub struct Learned {
    /// For each rack that is not full, what it is worth beyond its tiles' prices.
    pub racks: Block<i16>,
    pub prices: Prices,
}

impl Cached for Learned {
    const FORMAT: &str = "backwords 1";

    fn read(from: &mut Reader) -> io::Result<Self> {
        Ok(Self {
            racks: from.block()?,
            prices: *from.block()?.first().ok_or(io::ErrorKind::InvalidData)?,
        })
    }

    fn write(&self, to: &mut Writer) -> io::Result<()> {
        to.block(&self.racks)?;
        to.block(&[self.prices])
    }
}

pub struct Values {
    pub rules: Rules,
    racks: Racks,
    learned: Learned,
    vowel_share: f64,
    /// About what any tile will score.
    pub price: f64,
}

impl Values {
    pub fn new(rules: Rules, learned: Learned) -> Self {
        let vowel_share = rules.tiles.of_kind(Kind::Vowel).len() as f64 / rules.tiles.len() as f64;
        let price = learned.prices.by_kind(rules.tiles) / rules.tiles.len() as f64;
        Self { racks: Racks::new(&rules), rules, learned, vowel_share, price }
    }

    /// What is yet to be scored from a rack that is not full, if it can be filled.
    #[inline]
    pub fn estimate(&self, rack: Tiles, bag: Tiles) -> f64 {
        let Learned { racks, prices } = &self.learned;
        let unseen: i32 = bag
            .bytes()
            .into_iter()
            .zip(prices.letters)
            .map(|(count, price)| i32::from(count) * i32::from(price))
            .sum();
        let worth =
            f64::from(i32::from(racks[self.racks.number(&rack)]) + unseen) / PARTS_PER_POINT;
        let pool = rack + bag;
        let left = (rack + bag).len() as f64;
        let surplus = pool.of_kind(Kind::Vowel).len() as f64 - self.vowel_share * left;
        // A pool with too many vowels, or too few, wastes some more.
        let lost = LEFT_OVER + surplus * surplus / left;
        (worth + prices.by_kind(rack) - self.price * lost).max(0.0)
    }
}
