//! A row or a column as the convolutions read it: some planes for each square.

use std::cmp::Reverse;

use ahash::AHashMap;
use smallvec::SmallVec;

use crate::bits;
use crate::crossword::movegen::Grid;
use crate::crossword::net::odds::{self, BySpot, LONGEST, WordOdds};
use crate::crossword::net::{PLANE_PARTS, PLANES};
use crate::crossword::{GameConfig, Lane, MAX_RACK, Pool, Tile};
use crate::lexicon::{Letter, LetterSet};

/// The last planes say what the words that start on a square may score.
const THREATS: usize = 5;
/// A play of up to this many points is no threat.
const FAIR: f32 = 15.0;
/// The dearest tile that fits a square often makes no word there.
const DEAREST_USED: f32 = 0.7;

/// The tiles that the mover cannot see, as the source of the opponent's rack.
pub struct Unseen<'k> {
    pub pool: Pool,
    pub size: usize,
    pub mean_value: f32,
    odds: &'k WordOdds,
    /// The letters that are left, dearest first: each with its value, its count, and the chance
    /// that a word has it in each spot.
    letters: Vec<(Letter, f32, usize, BySpot)>,
    /// By a number of tiles, the chance that the rack holds none of them.
    lacking: Vec<f32>,
    /// By a number of tiles, in how many orders so many can be taken from the rack.
    orders: [f32; MAX_RACK + 1],
    anything: Fit,
    /// The same few sets of letters come up all over the board.
    fits: AHashMap<u64, Fit>,
}

/// What the opponent may have for a square.
#[derive(Clone, Copy, Default)]
struct Fit {
    share: f32,
    /// The chance of holding a tile that fits, and the mean value of the dearest one.
    held: f32,
    dearest: f32,
    /// What the square multiplies the chance of a word by.
    odds: BySpot,
}

impl<'k> Unseen<'k> {
    pub fn new(config: &'k GameConfig, pool: Pool, held: usize) -> Self {
        let tiles = &config.rules.tiles;
        let size = pool.len();
        let odds = config.word_odds();
        let describe = |letter: Letter| {
            let tile = Tile::of(letter);
            let supply = odds::supply(&pool, size, letter);
            let spots = odds.with_letter[letter.index()].map(|odds| odds * supply);
            (letter, tiles.value(tile) as f32, pool.count(tile), spots)
        };
        let mut letters: Vec<_> = config.lexicon.letters().iter().map(describe).collect();
        letters.sort_by_key(|&(_, value, ..)| Reverse(value as i32));
        let mut lacking = vec![1.0];
        for left in (1..=size).rev() {
            lacking.push(lacking[size - left] * left.saturating_sub(held) as f32 / left as f32);
        }
        let orders =
            std::array::from_fn(|n| (0..n).map(|i| held.saturating_sub(i) as f32).product());
        let points: f32 = letters.iter().map(|&(_, value, count, _)| value * count as f32).sum();
        let mean_value = points / size.max(1) as f32;
        let anything = Fit::default();
        let unseen = Self {
            pool,
            size,
            mean_value,
            odds,
            letters,
            lacking,
            orders,
            anything,
            fits: AHashMap::with_capacity(128),
        };
        Self { anything: Fit { odds: [1.0; 5], ..unseen.work_out(LetterSet::ALL) }, ..unseen }
    }

    fn fit(&mut self, allowed: LetterSet) -> Fit {
        self.fits.get(&allowed.0).copied().unwrap_or_else(|| {
            let fit = self.work_out(allowed);
            *self.fits.entry(allowed.0).or_insert(fit)
        })
    }

    fn work_out(&self, allowed: LetterSet) -> Fit {
        let (mut fit, mut count) = (Fit::default(), 0);
        if allowed.is_empty() {
            return fit;
        }
        for &(letter, value, copies, spots) in &self.letters {
            if allowed.contains(letter) {
                fit.dearest += value * (self.lacking[count] - self.lacking[count + copies]);
                fit.odds.iter_mut().zip(spots).for_each(|(sum, odds)| *sum += odds);
                count += copies;
            }
        }
        count += self.pool.count(Tile::BLANK);
        Fit {
            share: count as f32 / self.size.max(1) as f32,
            held: 1.0 - self.lacking[count],
            ..fit
        }
    }
}

/// An empty square on which a tile makes a word across the lane.
#[derive(Clone, Copy)]
pub struct Hook {
    pub letters: LetterSet,
    /// The chance that the opponent has no tile for it.
    pub exclusive: f32,
    /// What a tile there scores: so much, and so much for each point of its value.
    pub base: f32,
    pub factor: f32,
}

#[derive(Clone, Copy, Default)]
struct Square {
    odds: BySpot,
    word_factor: f32,
    /// What it adds to the main word, and to the words across.
    inside: f32,
    across: f32,
}

#[inline]
fn byte(input: f32) -> u8 {
    (input * PLANE_PARTS + 0.5) as u8
}

/// Fills the planes of each square, and returns the lane's hooks.
pub fn read(
    grid: &Grid,
    lane: Lane,
    unseen: &mut Unseen,
    planes: &mut [[u8; PLANES]],
) -> SmallVec<[Hook; 6]> {
    let board = grid.board();
    let rules = &*grid.config.rules;
    let anchors = grid.anchors(lane);
    let mut squares = [Square::default(); 32];
    let mut hooks = SmallVec::new();
    for (place, planes) in planes.iter_mut().enumerate() {
        if let Some(tile) = board.get(lane, place) {
            let odds = unseen.odds.with_letter[tile.letter().index()];
            let value = rules.tiles.value(tile) as f32;
            squares[place] = Square { odds, word_factor: 1.0, inside: value, across: 0.0 };
            planes[..2].copy_from_slice(&[1.0, value / 4.0].map(byte));
            continue;
        }
        let is_anchor = anchors >> place & 1 == 1;
        let allowed = grid.allowed(lane, place);
        let fit = if is_anchor { unseen.fit(allowed) } else { unseen.anything };
        let premium = rules.premium(lane.square(place));
        let letter = f32::from(premium.letter);
        let word = f32::from(premium.word);
        let crossed = (board.crossed(lane) >> place & 1) as f32;
        let base = word * grid.cross(lane, place).points as f32;
        let factor = letter * word * (1.0 + crossed);
        let played = DEAREST_USED * fit.dearest;
        squares[place] = Square {
            odds: fit.odds,
            word_factor: word,
            inside: unseen.mean_value + (letter - 1.0) * played,
            across: base + crossed * letter * word * played,
        };
        let anchor = f32::from(is_anchor);
        let hotness = (factor - 1.0) * fit.dearest / 12.0;
        let inputs = [anchor, crossed, (letter - 1.0) / 2.0, (word - 1.0) / 2.0, fit.share];
        planes[2..7].copy_from_slice(&inputs.map(byte));
        let inputs = [fit.held, fit.dearest / 5.0, hotness, base / 20.0];
        planes[7..PLANES - THREATS].copy_from_slice(&inputs.map(|input| byte(anchor * input)));
        if crossed > 0.0 && !allowed.is_empty() {
            hooks.push(Hook { letters: allowed, exclusive: 1.0 - fit.held, base, factor });
        }
    }
    let filled = board.filled(lane);
    for start in bits::ones((filled | board.vacant(lane)) & !(filled << 1)) {
        let threats = threats(
            grid,
            &squares[start..board.size()],
            (filled >> start, anchors >> start),
            unseen,
        );
        planes[start][PLANES - THREATS..].copy_from_slice(&threats.map(|sum| byte(sum.sqrt())));
    }
    hooks
}

/// For the words that start on the first square: the rough chances of a fair, a good and a great
/// score, that of a bingo, and the same weighted by its score.
fn threats(
    grid: &Grid,
    squares: &[Square],
    (filled, anchors): (u32, u32),
    unseen: &Unseen,
) -> [f32; THREATS] {
    let mut sums = [0.0; THREATS];
    let mut placed = 0;
    let (mut factor, mut inside, mut across) = (1.0, 0.0, 0.0);
    if anchors.trailing_zeros() as usize >= LONGEST {
        return sums;
    }
    for (length, square) in (1..=LONGEST).zip(squares) {
        placed += usize::from(filled >> (length - 1) & 1 == 0);
        if placed > grid.config.rules.rack || square.odds == BySpot::default() {
            break;
        }
        factor *= square.word_factor;
        inside += square.inside;
        across += square.across;
        let covered = (1 << length) - 1;
        let score = factor * inside + across;
        let is_bingo = placed == grid.config.rules.rack;
        if anchors & covered == 0 || filled >> length & 1 == 1 || !is_bingo && score <= FAIR {
            continue;
        }
        let odds = bits::ones((anchors | filled) & covered)
            .map(|at| squares[at].odds[odds::spot(at, length)]);
        let words = unseen.orders[placed] * unseen.odds.of_length[length] * odds.product::<f32>();
        if is_bingo {
            sums[3] += words;
            sums[4] += words * score / 30.0;
        } else {
            let chance = words / (words + 3.0);
            for (sum, (least, most)) in
                sums.iter_mut().zip([(FAIR, 1.0), (2.0 * FAIR, 1.0), (3.0 * FAIR, 4.0)])
            {
                *sum += chance * ((score - least) / FAIR).clamp(0.0, most);
            }
        }
    }
    sums
}
