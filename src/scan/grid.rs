//! Finds a crossword board by its evenly spaced lines, and reads its squares.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use super::edges::Edges;
use super::model::Reading;
use super::picture::{Picture, Rect};

pub const SIDE: usize = 15;
pub const CENTRE: usize = SIDE * SIDE / 2;
/// The smallest square that can be read, in pixels.
const LEAST_PITCH: f32 = 11.0;
/// The least share of the picture's shorter side that a board takes.
const LEAST_SHARE: f32 = 0.3;

/// The board's lines in one direction.
#[derive(Clone, Copy, Debug)]
struct Lines {
    first: f32,
    pitch: f32,
}

impl Lines {
    fn pixels(&self, size: usize) -> Range<usize> {
        self.first as usize..((self.first + SIDE as f32 * self.pitch) as usize).min(size)
    }

    fn middle(&self, square: i32) -> f32 {
        self.first + (square as f32 + 0.5) * self.pitch
    }
}

/// How much a pixel looks like part of a straight line. A faint line counts as much as bold ink.
#[inline]
fn straightness(over: u8, along: u8) -> u32 {
    over.saturating_sub(along.saturating_mul(2)).saturating_sub(1).min(8).into()
}

fn column_profile(edges: &Edges, rows: Range<usize>) -> Vec<u32> {
    let mut profile = vec![0; edges.width];
    for y in rows {
        let pixels = profile.iter_mut().zip(edges.row(y, 0..edges.width));
        pixels.for_each(|(sum, (across, down))| *sum += straightness(across, down));
    }
    profile
}

fn row_profile(edges: &Edges, columns: Range<usize>) -> Vec<u32> {
    let line = |y| edges.row(y, columns.clone()).map(|(across, down)| straightness(down, across));
    (0..edges.height).map(|y| line(y).sum()).collect()
}

/// How well each place does as the middle of the gap between two squares of about this pitch.
fn gap_scores(profile: &[u32], pitch: usize) -> Vec<f32> {
    let (half, reach) = (pitch / 2, 0.17 * pitch as f32 + 0.5);
    let bump = |at: usize| (1.0 - (at.abs_diff(half) as f32 / reach).powi(2)).max(0.0);
    let mean = (0..=2 * half).map(bump).sum::<f32>() / (2 * half + 1) as f32;
    let kernel: Vec<f32> = (0..=2 * half).map(|at| bump(at) - mean).collect();
    // The edge after pixel n is at n + 1.
    let padding = || std::iter::repeat_n(0.0, half + 1);
    let padded = padding().chain(profile.iter().map(|&sum| sum as f32)).chain(padding());
    let score = |window: &[f32]| {
        let sum: f32 = window.iter().zip(&kernel).map(|(a, b)| a * b).sum();
        // The root favours lines that are all there over a few strong ones.
        sum.abs().sqrt().copysign(sum)
    };
    padded.collect::<Vec<_>>().windows(kernel.len()).map(score).collect()
}

/// The sixteen evenly spaced lines that best fit a profile.
fn fit(profile: &[u32], pitches: RangeInclusive<f32>) -> Option<Lines> {
    let (mut best, mut most) = (None, 0.0);
    let (mut pitch, mut scores) = (*pitches.start(), (0, Vec::new()));
    while pitches.contains(&pitch) {
        if scores.0 != pitch as usize {
            scores = (pitch as usize, gap_scores(profile, pitch as usize));
        }
        // A board may hang over the picture's edge by a little.
        let overhang = (pitch / 4.0) as usize;
        let room = (profile.len() + 2 * overhang) as f32 - SIDE as f32 * pitch;
        let mut totals = vec![0.0; (room + 1.0) as usize];
        for line in 0..=SIDE {
            let weight = if line % SIDE == 0 { 0.5 } else { 1.0 };
            let at = (line as f32 * pitch).round() as usize;
            let pairs = totals.iter_mut().skip(overhang.saturating_sub(at));
            let pairs = pairs.zip(scores.1.iter().skip(at.saturating_sub(overhang)));
            pairs.for_each(|(total, score)| *total += weight * score);
        }
        for (first, &total) in totals.iter().enumerate() {
            if total > most {
                (best, most) =
                    (Some(Lines { first: first as f32 - overhang as f32, pitch }), total);
            }
        }
        pitch += 0.04;
    }
    best
}

/// The columns and the rows of the likeliest board, in the picture's pixels.
fn find_lines(edges: &Edges) -> Option<[Lines; 2]> {
    let widest = edges.width.min(edges.height) as f32 / (SIDE as f32 - 0.5);
    let pitches = (widest * LEAST_SHARE).max(LEAST_PITCH / edges.scale)..=widest;
    let similar_pitch = |lines: Lines| lines.pitch * 0.95..=lines.pitch * 1.05;
    let columns = fit(&column_profile(edges, 0..edges.height), pitches)?;
    let rows = fit(&row_profile(edges, columns.pixels(edges.width)), similar_pitch(columns))?;
    let columns = fit(&column_profile(edges, rows.pixels(edges.height)), similar_pitch(rows))?;
    let scaled =
        |Lines { first, pitch }| Lines { first: first * edges.scale, pitch: pitch * edges.scale };
    Some([columns, rows].map(scaled))
}

/// What may be a board.
pub struct Grid {
    pub frame: Rect,
    /// By row, then by column. A square that is outside the picture has no reading.
    pub squares: Vec<Option<Reading>>,
}

/// Whether a square is covered, or is no part of a board.
pub fn is_missing(square: &Option<Reading>) -> bool {
    square.as_ref().is_none_or(|reading| reading.no_square > 0.5)
}

impl Grid {
    pub fn find(picture: &Picture, edges: &Edges) -> Option<Self> {
        let [columns, rows] = find_lines(edges)?;
        let place = |column: i32, row: i32| {
            Rect::around(columns.middle(column), rows.middle(row), columns.pitch, rows.pitch)
        };
        let mut seen = BTreeMap::new();
        let mut read = |column: i32, row: i32| {
            let square = place(column, row);
            let is_shown = picture.bounds().contains(&square.grown(0.45));
            let read = || is_shown.then(|| Reading::of_square(picture, &square));
            seen.entry((column, row)).or_insert_with(read).clone()
        };
        let side = SIDE as i32;
        if (0..side).filter(|&at| is_missing(&read(at, at))).count() > SIDE * 3 / 4 {
            return None;
        }
        // The lines fit nearly as well a square or two away, where one side is off the board.
        let slip = |missing: &mut dyn FnMut(i32) -> usize| {
            let step = match [0, side - 1].map(|line| missing(line) > SIDE / 3) {
                [true, false] => 1,
                [false, true] => -1,
                _ => return 0,
            };
            let lacking = |by: &i32| (*by..by + side).map(&mut *missing).sum::<usize>();
            [0, step, 2 * step].into_iter().min_by_key(lacking).unwrap_or(0)
        };
        let top = slip(&mut |row| (0..side).filter(|&at| is_missing(&read(at, row))).count());
        let left = slip(&mut |column| {
            (top..top + side).filter(|&at| is_missing(&read(column, at))).count()
        });
        let squares = (0..side * side).map(|at| read(left + at % side, top + at / side)).collect();
        let frame = place(left, top).union(&place(left + side - 1, top + side - 1));
        Some(Self { frame, squares })
    }

    pub fn pitch(&self) -> f32 {
        self.frame.width() / SIDE as f32
    }
}

/// The squares beside one, on a board with this many squares each way.
pub fn neighbours(square: usize, side: usize) -> impl Iterator<Item = usize> {
    let (row, column) = (square / side, square % side);
    let steps = [
        (column > 0).then(|| square - 1),
        (column + 1 < side).then(|| square + 1),
        (row > 0).then(|| square - side),
        (row + 1 < side).then(|| square + side),
    ];
    steps.into_iter().flatten()
}
