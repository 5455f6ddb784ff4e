//! A dense layer of the network, in vector code.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x16, i32x16};

use crate::queue::Queue;

/// A layer's outputs come in blocks of this many, and this many rows are worked on at once.
pub const BLOCK: usize = 16;
const ROWS: usize = 4;
/// The most squares that one output of a convolution reads.
pub const MOST_TAPS: usize = 9;

/// A layer as the file has it. A dense one has one tap.
pub struct Weights {
    pub taps: usize,
    /// By output, tap and input.
    pub weights: Vec<f32>,
    pub biases: Vec<f32>,
}

impl Weights {
    pub fn inputs(&self) -> usize {
        self.weights.len() / self.biases.len() / self.taps
    }
}

/// Rows of equal width.
pub struct Rows {
    values: Vec<f32>,
    len: usize,
    width: usize,
}

impl Rows {
    pub fn new(len: usize, width: usize) -> Self {
        Self { values: vec![0.0; len * width], len, width }
    }

    pub fn of(values: &[f32], width: usize) -> Self {
        let mut all = Self::new(values.len() / width, width);
        all.values[..values.len()].copy_from_slice(values);
        all
    }

    pub fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, index: usize) -> &mut [f32] {
        &mut self.values[index * self.width..][..self.width]
    }
}

/// A vector that straddled two lines of the cache would take two loads.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct CacheLine<T>(pub T);

#[derive(Clone, Debug)]
pub struct Layer {
    inputs: usize,
    /// By block of outputs, then by input.
    weights: Vec<CacheLine<[f32; BLOCK]>>,
    biases: Vec<CacheLine<[f32; BLOCK]>>,
    is_rectified: bool,
}

impl Layer {
    /// The outputs are filled up to whole blocks.
    pub fn new(layer: &Weights, is_rectified: bool) -> Self {
        invariant!(layer.taps == 1);
        let (inputs, blocks) = (layer.inputs(), layer.biases.len().div_ceil(BLOCK));
        let gather = |values: &[f32], block: usize, stride: usize, at: usize| {
            let value = |output: usize| values.get((block * BLOCK + output) * stride + at);
            CacheLine(std::array::from_fn(|output| value(output).copied().unwrap_or(0.0)))
        };
        let block_weights =
            |block| (0..inputs).map(move |at| gather(&layer.weights, block, inputs, at));
        Self {
            inputs,
            weights: (0..blocks).flat_map(block_weights).collect(),
            biases: (0..blocks).map(|block| gather(&layer.biases, block, 1, 0)).collect(),
            is_rectified,
        }
    }

    pub fn inputs(&self) -> usize {
        self.inputs
    }

    pub fn apply(&self, input: &Rows, vectors: Level) -> Rows {
        let mut output = Rows::new(input.len, self.width());
        let (grouped, mut terms) = (input.len - input.len % ROWS, Queue::default());
        fearless_simd::dispatch!(vectors, simd => {
            for first in (0..grouped).step_by(ROWS) {
                let rows: [_; ROWS] = std::array::from_fn(|row| input.row(first + row));
                for block in 0..self.biases.len() {
                    let [sums] = self.multiply::<_, ROWS, 1>(simd, rows, 0..self.inputs, block);
                    for (row, sum) in (first..).zip(sums) {
                        sum.store_slice(&mut output.row_mut(row)[block * BLOCK..][..BLOCK]);
                    }
                }
            }
            for row in grouped..input.len {
                self.apply_to_row(simd, input.row(row), &mut terms, output.row_mut(row));
            }
        });
        output
    }

    /// How many outputs it writes.
    pub fn width(&self) -> usize {
        self.biases.len() * BLOCK
    }

    /// The same for one row. Most of its inputs are zero, so `terms` is made to list the others.
    #[inline(always)]
    pub fn apply_to_row<S: Simd>(
        &self,
        simd: S,
        row: &[f32],
        terms: &mut Queue<u16>,
        output: &mut [f32],
    ) {
        terms.clear();
        let inputs = (0..).zip(&row[..self.inputs]);
        terms.extend(self.inputs, inputs.map(|(at, input)| (at, input.to_bits() != 0)));
        let terms = || terms.items().iter().map(|&at| usize::from(at));
        let (mut first, outputs) = (0, output.as_chunks_mut::<BLOCK>().0);
        // A sum waits for its last term, so it works on as many blocks at once as fit the registers.
        macro_rules! in_groups_of {
            ($blocks:literal) => {
                for _ in 0..(self.biases.len() - first) / $blocks {
                    for [sum] in self.multiply::<_, 1, $blocks>(simd, [row], terms(), first) {
                        sum.store_slice(&mut outputs[first]);
                        first += 1;
                    }
                }
            };
        }
        if is_wide::<S>() {
            in_groups_of!(4);
            in_groups_of!(3);
        }
        in_groups_of!(2);
        in_groups_of!(1);
    }

    /// So many blocks of outputs from `first` on, for each row. Each sum runs in one order and is
    /// never fused, so every processor rounds it alike.
    #[inline(always)]
    fn multiply<S: Simd, const HEIGHT: usize, const BLOCKS: usize>(
        &self,
        simd: S,
        mut rows: [&[f32]; HEIGHT],
        terms: impl Iterator<Item = usize>,
        first: usize,
    ) -> [[f32x16<S>; HEIGHT]; BLOCKS] {
        let (count, mut weights) = (self.inputs, [&[][..]; BLOCKS]);
        let mut sums = [[f32x16::splat(simd, 0.0); HEIGHT]; BLOCKS];
        for row in &mut rows {
            *row = &row[..count];
        }
        for block in 0..BLOCKS {
            weights[block] = &self.weights[(first + block) * count..][..count];
            sums[block] = [f32x16::load_array_ref(simd, &self.biases[first + block].0); HEIGHT];
        }
        for at in terms {
            for block in 0..BLOCKS {
                let weights = f32x16::load_array_ref(simd, &weights[block][at].0);
                for row in 0..HEIGHT {
                    sums[block][row] += weights * rows[row][at];
                }
            }
        }
        for sum in sums.as_flattened_mut().iter_mut().filter(|_| self.is_rectified) {
            *sum = rectified(*sum);
        }
        sums
    }
}

/// Whether a block takes so few vectors that the sums of four fit the registers.
#[inline(always)]
pub fn is_wide<S: Simd>() -> bool {
    S::f32s::LEN >= BLOCK / 2
}

/// No less than zero. Floats have the sign of their bits as integers, which WebAssembly compares
/// several times as fast.
#[inline(always)]
pub fn rectified<S: Simd>(values: f32x16<S>) -> f32x16<S> {
    values.bitcast::<i32x16<S>>().max(0).bitcast()
}

/// The same, and no more than `most`.
#[inline(always)]
pub fn clamped<S: Simd>(values: f32x16<S>, most: f32) -> f32x16<S> {
    values.bitcast::<i32x16<S>>().max(0).min(most.to_bits() as i32).bitcast()
}
