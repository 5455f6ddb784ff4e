//! The board branch of the network, in 16-bit integers.
//!
//! The file holds floats. Each channel gets the largest scale at which no input can overflow it, so
//! every processor computes the same integers.

use bytemuck::cast_slice_mut;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x32, i32x16};

use super::input::{PLANE_PARTS, PLANES};
use super::layer::{BLOCK, CacheLine, MOST_TAPS, Weights, is_wide};
use crate::crossword::square::MAX_SIZE;

/// This many squares are worked on at once, or half as many where vectors are too narrow for
/// their sums to fit the registers.
const MOST_ROWS: usize = 4;
/// The rows of zeros that a convolution reads before a lane, and all the rows of a lane's buffer.
const MARGIN: usize = MOST_TAPS / 2;
const PADDED: usize = MARGIN + MAX_SIZE + MOST_ROWS + MARGIN;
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
    weights: Vec<CacheLine<[i16; 2 * BLOCK]>>,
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
        let mut weights = vec![CacheLine([0; 2 * BLOCK]); blocks * window / 2];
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
                weights[(block * window + input) / 2].0[2 * at + input % 2] =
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
    fn sums<S: Simd, const ROWS: usize>(
        &self,
        simd: S,
        input: &[i32],
        first: usize,
        block: usize,
    ) -> [i32x16<S>; ROWS] {
        let (stride, window) = (self.inputs / 2, self.taps * self.inputs / 2);
        let input = &input[(MARGIN + first - self.taps / 2) * stride..];
        let mut rows = [input; ROWS];
        for (number, row) in rows.iter_mut().enumerate() {
            *row = &input[number * stride..][..window];
        }
        let weights = &self.weights[block * window..][..window];
        let mut sums = [i32x16::load_array_ref(simd, &self.biases[block]); ROWS];
        for at in 0..window {
            let weights = i16x32::load_array_ref(simd, &weights[at].0);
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

/// Working space: the input of each layer, by padded square and pair of channels.
#[derive(Clone)]
pub struct Scratch(Vec<Vec<i32>>);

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

    /// It serves lanes of one length.
    pub fn scratch(&self) -> Scratch {
        Scratch(self.layers.iter().map(|layer| vec![0; PADDED * layer.inputs / 2]).collect())
    }

    /// Fills in the outputs for one lane.
    #[inline(always)]
    pub fn read<S: Simd>(
        &self,
        simd: S,
        planes: &[[u8; PLANES]],
        scratch: &mut Scratch,
        outputs: &mut [f32],
    ) {
        match is_wide::<S>() {
            true => self.read_by::<S, MOST_ROWS>(simd, planes, scratch, outputs),
            false => self.read_by::<S, { MOST_ROWS / 2 }>(simd, planes, scratch, outputs),
        }
    }

    #[inline(always)]
    fn read_by<S: Simd, const ROWS: usize>(
        &self,
        simd: S,
        planes: &[[u8; PLANES]],
        Scratch(scratch): &mut Scratch,
        outputs: &mut [f32],
    ) {
        let inputs: &mut [i16] = cast_slice_mut(&mut scratch[0][MARGIN * PLANES / 2..]);
        for (input, square) in inputs.as_chunks_mut::<PLANES>().0.iter_mut().zip(planes) {
            for plane in 0..PLANES {
                input[plane] = i16::from(square[plane]);
            }
        }
        for (number, layer) in self.layers.iter().enumerate() {
            let (width, (inputs, later)) = (layer.outputs(), scratch.split_at_mut(number + 1));
            for block in (0..width).step_by(BLOCK) {
                let mut total = i32x16::splat(simd, 0);
                for first in (0..planes.len()).step_by(ROWS) {
                    let sums = layer.sums::<S, ROWS>(simd, &inputs[number], first, block / BLOCK);
                    // The rows past the end of the lane must stay zero.
                    for (square, sum) in (first..planes.len()).zip(sums) {
                        let Some(next) = later.first_mut() else {
                            total += sum;
                            continue;
                        };
                        let (low, high) = sum.split();
                        let next: &mut [i16] = cast_slice_mut(next);
                        low.saturating_narrow(high)
                            .store_slice(&mut next[(MARGIN + square) * width + block..][..BLOCK]);
                    }
                }
                if later.is_empty() {
                    let units = f32x16::from_slice(simd, &self.units[block..][..BLOCK]);
                    (units * total.to_float::<f32x16<S>>())
                        .store_slice(&mut outputs[block..][..BLOCK]);
                }
            }
        }
    }
}
