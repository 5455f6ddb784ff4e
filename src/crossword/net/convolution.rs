//! The board branch of the network, in 16-bit integers.
//!
//! The file holds floats. Each channel gets the largest scale at which no input can overflow it, so
//! every processor computes the same integers.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x16, i16x32, i32x16};

use super::input::{CLOSED, NetInput, PLANE_PARTS, PLANES};
use super::layer::{BLOCK, MOST_TAPS, Weights};
use crate::crossword::square::MAX_SIZE;

/// This many squares are worked on at once.
const ROWS: usize = 4;
/// The rows of zeros that a convolution reads before a lane, and all the rows of a lane's buffer.
const MARGIN: usize = MOST_TAPS / 2;
const PADDED: usize = MARGIN + MAX_SIZE + ROWS + MARGIN;
/// An output is a sum shifted down: to 15 bits for the next layer, or so that a whole lane's fit 31.
const INNER_BITS: u32 = 15;
const LAST_BITS: u32 = 26;
/// The bits of a sum. The first layer's inputs are bytes, so its weights can fill no more than these.
const SUM_BITS: u32 = 31;
const FIRST_SUM_BITS: u32 = 26;
/// The share of those that a sum may use, which leaves room for the rounding of each weight.
const HEADROOM: f64 = 0.85;

#[derive(Clone, Debug)]
struct Convolution {
    taps: usize,
    inputs: usize,
    /// By block of outputs and pair of inputs in the window: both weights of each output.
    weights: Vec<[i16; 2 * BLOCK]>,
    biases: Vec<[i32; BLOCK]>,
    shift: u32,
}

/// What one channel's integers stand for, and the largest that it can hold.
#[derive(Clone, Copy)]
struct Channel {
    unit: f64,
    most: f64,
}

impl Convolution {
    /// The layer for these inputs, and its output channels.
    fn new(
        layer: &Weights,
        inputs: &[Channel],
        sum_bits: u32,
        output_bits: u32,
    ) -> (Self, Vec<Channel>) {
        let window = layer.taps * inputs.len();
        let blocks = layer.biases.len() / BLOCK;
        let mut weights = vec![[0; 2 * BLOCK]; blocks * window / 2];
        let mut biases = vec![[0; BLOCK]; blocks];
        let mut outputs = Vec::new();
        let shift = sum_bits - output_bits;
        let (step, most_sum) = (f64::from(1 << shift), HEADROOM * f64::from(1u32 << sum_bits));
        for (output, (row, &bias)) in layer.weights.chunks(window).zip(&layer.biases).enumerate() {
            let (block, at, bias) = (output / BLOCK, output % BLOCK, f64::from(bias));
            let terms = || {
                let term =
                    |(&weight, input): (_, &Channel)| (f64::from(weight) * input.unit, input.most);
                row.iter().zip(inputs.iter().cycle()).map(term)
            };
            // No input is negative, so the extremes come from the weights of one sign.
            let highest = bias + terms().map(|(weight, most)| weight.max(0.0) * most).sum::<f64>();
            let lowest = bias + terms().map(|(weight, most)| weight.min(0.0) * most).sum::<f64>();
            let heaviest = terms().map(|(weight, _)| weight.abs()).fold(0.0, f64::max);
            let unit = (highest.max(-lowest) / most_sum).max(heaviest / f64::from(i16::MAX));
            let unit = unit.max(f64::MIN_POSITIVE);
            for (input, (weight, _)) in terms().enumerate() {
                weights[(block * window + input) / 2][2 * at + input % 2] =
                    (weight / unit).round() as i16;
            }
            biases[block][at] = (bias / unit + step / 2.0).round() as i32;
            outputs.push(Channel { unit: unit * step, most: highest.max(0.0) / unit / step + 1.0 });
        }
        (Self { taps: layer.taps, inputs: inputs.len(), weights, biases, shift }, outputs)
    }

    /// One block of outputs, on the squares from `first` on. `input` holds
    /// pairs of channels.
    #[inline(always)]
    fn sums<S: Simd>(
        &self,
        simd: S,
        input: &[i32],
        first: usize,
        block: usize,
    ) -> [i32x16<S>; ROWS] {
        let (stride, window) = (self.inputs / 2, self.taps * self.inputs / 2);
        let input = &input[(MARGIN + first - self.taps / 2) * stride..];
        let read = |row: usize| &input[row * stride..][..window];
        let rows = [read(0), read(1), read(2), read(3)];
        let weights = &self.weights[block * window..][..window];
        let mut sums = [i32x16::load_array_ref(simd, &self.biases[block]); ROWS];
        for at in 0..window {
            let weights = i16x32::load_array_ref(simd, &weights[at]);
            for row in 0..ROWS {
                let pair: i16x32<S> = i32x16::splat(simd, rows[row][at]).bitcast();
                sums[row] += weights.pairwise_dot_product(pair);
            }
        }
        for sum in &mut sums {
            *sum = (*sum).max(0) >> self.shift;
        }
        sums
    }

    fn outputs(&self) -> usize {
        self.biases.len() * BLOCK
    }
}

/// Convolutions along a lane, whose last outputs are added up over its squares.
#[derive(Clone, Debug)]
pub struct BoardBranch {
    layers: Vec<Convolution>,
    /// What an integer in each output channel stands for.
    units: Vec<f32>,
}

/// What the branch worked out for one lane.
#[derive(Clone)]
struct Reading {
    /// The input of each layer, by padded square and pair of channels.
    inputs: Vec<Vec<i32>>,
    /// The last layer's output, by square and channel.
    outputs: Vec<i32>,
}

impl BoardBranch {
    /// The first layer must read [`PLANES`] inputs, and every layer have whole blocks of outputs.
    pub fn new(layers: &[Weights]) -> Self {
        let unit = f64::from(PLANE_PARTS).recip();
        let mut channels = vec![Channel { unit, most: 255.0 }; PLANES];
        let quantize = |(number, layer): (usize, &Weights)| {
            let sum_bits = if number == 1 { FIRST_SUM_BITS } else { SUM_BITS };
            let output_bits = if number == layers.len() { LAST_BITS } else { INNER_BITS };
            let convolution;
            (convolution, channels) = Convolution::new(layer, &channels, sum_bits, output_bits);
            convolution
        };
        let layers = (1..).zip(layers).map(quantize).collect();
        Self { layers, units: channels.iter().map(|channel| channel.unit as f32).collect() }
    }

    pub fn outputs(&self) -> usize {
        self.units.len()
    }

    /// The outputs for each lane of the input, one lane after another.
    pub fn read(&self, input: &NetInput, vectors: Level) -> Vec<f32> {
        fearless_simd::dispatch!(vectors, simd => self.read_lanes(simd, input))
    }

    /// The versions of one row or column differ on few squares, so each is worked out from the first.
    #[inline(always)]
    fn read_lanes<S: Simd>(&self, simd: S, input: &NetInput) -> Vec<f32> {
        let (size, width) = (input.size, self.outputs());
        let squares: &[[u8; PLANES]] = cast_slice(&input.lanes);
        let mut sums = vec![0.0; squares.len() / size * width];
        let mut is_read = vec![false; squares.len() / size];
        let inputs = self.layers.iter().map(|layer| vec![0; PADDED * layer.inputs / 2]).collect();
        let mut first = Reading { inputs, outputs: vec![0; (size + ROWS) * width] };
        let mut other = first.clone();
        for place in 0..2 * size {
            let mut first_planes: Option<&[[u8; PLANES]]> = None;
            for &number in input.lanes_of[place..].iter().step_by(2 * size) {
                let at = usize::from(number);
                if number == CLOSED || std::mem::replace(&mut is_read[at], true) {
                    continue;
                }
                let planes = &squares[at * size..][..size];
                let (reading, changed) = match first_planes {
                    None => (&mut first, 0..size),
                    Some(first_planes) => {
                        for (to, from) in other.inputs.iter_mut().zip(&first.inputs).skip(1) {
                            let used = from.len() / PADDED * (MARGIN + size);
                            to[..used].copy_from_slice(&from[..used]);
                        }
                        (&mut other, differing(planes, first_planes))
                    }
                };
                let changed = self.convolve(simd, planes, changed, reading);
                let own = if first_planes.is_none() { &first } else { &other };
                first_planes.get_or_insert(planes);
                for block in (0..width).step_by(BLOCK) {
                    let mut sum = i32x16::splat(simd, 0);
                    for square in 0..size {
                        let is_own = square.wrapping_sub(changed.start) < changed.len();
                        let from = std::hint::select_unpredictable(is_own, own, &first);
                        sum += i32x16::from_slice(
                            simd,
                            &from.outputs[square * width + block..][..BLOCK],
                        );
                    }
                    let units = f32x16::from_slice(simd, &self.units[block..][..BLOCK]);
                    (units * sum.to_float::<f32x16<S>>())
                        .store_slice(&mut sums[at * width + block..][..BLOCK]);
                }
            }
        }
        sums
    }

    /// Works out again whatever depends on the changed squares. Returns the outputs that do.
    #[inline(always)]
    fn convolve<S: Simd>(
        &self,
        simd: S,
        planes: &[[u8; PLANES]],
        mut changed: Range<usize>,
        reading: &mut Reading,
    ) -> Range<usize> {
        let inputs: &mut [i16] = cast_slice_mut(&mut reading.inputs[0][MARGIN * PLANES / 2..]);
        for (input, square) in inputs.as_chunks_mut::<PLANES>().0.iter_mut().zip(planes) {
            for plane in 0..PLANES {
                input[plane] = i16::from(square[plane]);
            }
        }
        for (number, layer) in self.layers.iter().enumerate() {
            let (reach, width) = (layer.taps / 2, layer.outputs());
            changed = changed.start.saturating_sub(reach)..planes.len().min(changed.end + reach);
            let (inputs, later) = reading.inputs.split_at_mut(number + 1);
            for first in changed.clone().step_by(ROWS) {
                for block in 0..width / BLOCK {
                    let sums = layer.sums(simd, &inputs[number], first, block);
                    for (row, sum) in sums.into_iter().enumerate() {
                        let at = (first + row) * width + block * BLOCK;
                        let Some(next) = later.first_mut() else {
                            sum.store_slice(&mut reading.outputs[at..][..BLOCK]);
                            continue;
                        };
                        let (low, high) = sum.split();
                        let next: &mut [i16] = cast_slice_mut(next);
                        // The rows past the end of the lane must stay zero.
                        (low.saturating_narrow(high) * i16::from(first + row < planes.len()))
                            .store_slice(&mut next[MARGIN * width + at..][..BLOCK]);
                    }
                }
            }
        }
        changed
    }
}

/// The squares from the first to the last on which two lanes differ.
#[inline(always)]
fn differing(one: &[[u8; PLANES]], other: &[[u8; PLANES]]) -> Range<usize> {
    let mut squares = 0u32;
    for (place, (one, other)) in one.iter().zip(other).enumerate() {
        squares |= u32::from(one != other) << place;
    }
    squares.trailing_zeros() as usize % 32..32 - squares.leading_zeros() as usize
}
