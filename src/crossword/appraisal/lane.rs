//! A row or a column as the convolutions read it: some planes for each square.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16};

use super::unseen::{Ranked, Unseen};
use crate::bits;
use crate::crossword::Lane;
use crate::crossword::movegen::Grid;
use crate::crossword::net::layer::{clamped, rectified};
use crate::crossword::net::odds::{BySpot, LONGEST};
use crate::crossword::net::{PLANE_PARTS, PLANES};

/// The last planes say what the words that start on a square may score.
pub const THREATS: usize = 5;
/// A play of up to this many points is no threat.
pub const FAIR: f32 = 15.0;
/// The dearest tile that fits a square often makes no word there.
const DEAREST_USED: f32 = 0.7;
/// Room for the longest lane, and for a vector that starts in its last word.
const ROOM: usize = 48;

/// An empty square on which a tile makes a word across the lane.
#[derive(Clone, Copy, Zeroable)]
pub struct Hook {
    pub letters: Ranked,
    /// The chance that the opponent has no tile for it.
    pub exclusive: f32,
    /// What a tile there scores: so much, and so much for each point of its value.
    pub base: f32,
    pub factor: f32,
}

/// All that is known of a lane, by square. After a play, only some squares need reading again.
#[derive(Clone, Copy, Zeroable)]
pub struct LaneReading {
    pub planes: [[u8; PLANES]; 32],
    /// By spot in a word, what the square multiplies the chance of the word by.
    pub odds: [[f32; ROOM]; 5],
    pub word_factor: [f32; ROOM],
    /// What the square adds to the main word, and to the word across.
    pub inside: [f32; ROOM],
    pub across: [f32; ROOM],
    hooks: [Hook; 32],
    /// The squares that are hooks, and those that some word may cover.
    hooked: u32,
    pub passable: u32,
}

#[inline(always)]
pub fn byte(input: f32) -> u8 {
    (input * PLANE_PARTS + 0.5) as u8
}

impl LaneReading {
    pub fn hooks(&self) -> impl Iterator<Item = Hook> {
        bits::ones(self.hooked).map(|place| self.hooks[place % 32])
    }

    /// Reads these places of a lane anew, and works out the threats from all its squares.
    pub fn update(&mut self, grid: &Grid, lane: Lane, places: u32, unseen: &mut Unseen) {
        fearless_simd::dispatch!(grid.config.vectors, simd => {
            let anchors = grid.anchors(lane);
            for place in bits::ones(places) {
                self.read_square(grid, lane, place % 32, anchors >> place & 1 == 1, unseen);
            }
            for first in (0..grid.board().size()).step_by(16) {
                self.add_threats(simd, grid, lane, first, unseen);
            }
        });
    }

    #[inline(always)]
    fn set_square(
        &mut self,
        place: usize,
        odds: BySpot,
        word_factor: f32,
        [inside, across]: [f32; 2],
    ) {
        for (column, odds) in self.odds.iter_mut().zip(odds) {
            column[place] = odds;
        }
        self.word_factor[place] = word_factor;
        (self.inside[place], self.across[place]) = (inside, across);
        self.passable =
            self.passable & !(1 << place) | u32::from(odds != BySpot::default()) << place;
    }

    #[inline(always)]
    fn read_square(
        &mut self,
        grid: &Grid,
        lane: Lane,
        place: usize,
        is_anchor: bool,
        unseen: &mut Unseen,
    ) {
        let (board, rules) = (grid.board(), &*grid.config.rules);
        self.hooked &= !(1 << place);
        if let Some(tile) = board.get(lane, place) {
            let value = rules.tiles.value(tile) as f32;
            self.set_square(
                place,
                unseen.odds.with_letter[tile.letter().index()],
                1.0,
                [value, 0.0],
            );
            self.planes[place] = [0; PLANES];
            (self.planes[place][0], self.planes[place][1]) = (byte(1.0), byte(value / 4.0));
            return;
        }
        let fit = if is_anchor { unseen.fit(grid.allowed(lane, place)) } else { unseen.anything };
        let premium = rules.premium(lane.square(place));
        let (letter, word) = (f32::from(premium.letter), f32::from(premium.word));
        let is_crossed = board.crossed(lane) >> place & 1;
        let crossed = is_crossed as f32;
        let base = word * grid.cross(lane, place).points as f32;
        let factor = letter * word * (1.0 + crossed);
        let played = DEAREST_USED * fit.dearest;
        let inside = unseen.mean_value + (letter - 1.0) * played;
        self.set_square(place, fit.odds, word, [inside, base + crossed * letter * word * played]);
        self.hooks[place] = Hook { letters: fit.letters, exclusive: 1.0 - fit.held, base, factor };
        self.hooked |= (is_crossed & u32::from(fit.letters != 0)) << place;

        let anchor = f32::from(is_anchor);
        let hotness = (factor - 1.0) * fit.dearest / 12.0;
        let inputs = [
            anchor,
            crossed,
            (letter - 1.0) / 2.0,
            (word - 1.0) / 2.0,
            fit.share,
            anchor * fit.held,
            anchor * (fit.dearest / 5.0),
            anchor * hotness,
            anchor * (base / 20.0),
        ];
        self.planes[place] = [0; PLANES];
        for (plane, input) in self.planes[place][2..].iter_mut().zip(inputs) {
            *plane = byte(input);
        }
    }

    /// For the words that start on each of 16 squares: the rough chances of a fair, a good and a
    /// great score, that of a bingo, and the same weighted by its score.
    #[inline(always)]
    fn add_threats<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        lane: Lane,
        first: usize,
        unseen: &Unseen,
    ) {
        let (board, rack) = (grid.board(), grid.config.rules.rack as f32);
        let [filled, anchors, passable] =
            [board.filled(lane), grid.anchors(lane), self.passable].map(u64::from);
        let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
        let mut sums = [zero; THREATS];
        let (mut factor, mut inside, mut across, mut placed) = (one, zero, zero, zero);
        // In how many orders the new tiles can come off the rack, and the odds of all squares but
        // the last two.
        let (mut orders, mut stem) = (one, one);
        // The starts from which a word may still go on, and has covered an anchor.
        let (mut open, mut anchored) = (!(filled << 1), 0);
        for at in 0..LONGEST {
            let here = first + at;
            let is_filled = mask32x16::from_bitmask(simd, filled >> here);
            orders *= is_filled.select(one, rectified(-placed + unseen.held as f32));
            placed += is_filled.select(zero, one);
            factor *= load(simd, &self.word_factor, here);
            inside += load(simd, &self.inside, here);
            across += load(simd, &self.across, here);
            open &= passable >> at;
            anchored |= anchors >> at;
            if at >= 2 {
                stem *= load(simd, &self.odds[(at - 2).min(2)], here - 2);
            }
            let odds = match at {
                0 => load(simd, &self.odds[0], here),
                _ => {
                    let spot = if at < 3 { at - 1 } else { 3 };
                    stem * load(simd, &self.odds[spot], here - 1) * load(simd, &self.odds[4], here)
                }
            };
            let ends =
                mask32x16::from_bitmask(simd, (open & anchored & !(filled >> (at + 1))) >> first);
            let words = ends.select(orders * unseen.odds.of_length[at + 1] * odds, zero);
            let score = factor * inside + across;
            let bingos = placed.simd_eq(rack).select(words, zero);
            let chance = placed.simd_lt(rack).select(words / (words + 3.0), zero);
            let excess = score * FAIR.recip();
            sums[0] += chance * clamped(excess - 1.0, 1.0);
            sums[1] += chance * clamped(excess - 2.0, 1.0);
            sums[2] += chance * clamped(excess - 3.0, 4.0);
            sums[3] += bingos;
            sums[4] += bingos * excess * 0.5;
        }
        let mut bytes = [i32x16::splat(simd, 0); THREATS];
        for threat in 0..THREATS {
            bytes[threat] = clamped(sums[threat].sqrt() * PLANE_PARTS + 0.5, 255.0).to_int();
        }
        let rest = (bytes[1] | bytes[2] << 8 | bytes[3] << 16 | bytes[4] << 24).to_array();
        for (start, planes) in self.planes[first..][..16].iter_mut().enumerate() {
            planes[PLANES - THREATS] = bytes[0].as_array()[start] as u8;
            planes[PLANES - 4..].copy_from_slice(&rest[start].to_le_bytes());
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &[f32; ROOM], at: usize) -> f32x16<S> {
    f32x16::from_slice(simd, &column[at..at + 16])
}
