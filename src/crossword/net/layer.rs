//! A dense layer of the network, in vector code.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x16};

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

#[derive(Clone, Debug)]
pub struct Layer {
    inputs: usize,
    /// By block of outputs, then by input.
    weights: Vec<[f32; BLOCK]>,
    biases: Vec<[f32; BLOCK]>,
    /// No output falls below this.
    floor: f32,
}

impl Layer {
    /// The outputs are filled up to whole blocks.
    pub fn new(layer: &Weights, is_rectified: bool) -> Self {
        invariant!(layer.taps == 1);
        let (inputs, blocks) = (layer.inputs(), layer.biases.len().div_ceil(BLOCK));
        let gather = |values: &[f32], block: usize, stride: usize, at: usize| {
            let value = |output: usize| values.get((block * BLOCK + output) * stride + at);
            std::array::from_fn(|output| value(output).copied().unwrap_or(0.0))
        };
        let block_weights =
            |block| (0..inputs).map(move |at| gather(&layer.weights, block, inputs, at));
        Self {
            inputs,
            weights: (0..blocks).flat_map(block_weights).collect(),
            biases: (0..blocks).map(|block| gather(&layer.biases, block, 1, 0)).collect(),
            floor: if is_rectified { 0.0 } else { f32::MIN },
        }
    }

    pub fn inputs(&self) -> usize {
        self.inputs
    }

    pub fn apply(&self, input: &Rows, vectors: Level) -> Rows {
        let mut output = Rows::new(input.len, self.biases.len() * BLOCK);
        let grouped = input.len - input.len % ROWS;
        let blocks = self.biases.len();
        fearless_simd::dispatch!(vectors, simd => {
            for first in (0..grouped).step_by(ROWS) {
                for block in 0..blocks {
                    self.multiply::<_, ROWS, 1>(simd, input, (first, block), &mut output);
                }
            }
            // A sum waits for its last term, so a lone row works on several blocks at once.
            for row in grouped..input.len {
                let mut block = 0;
                while block < blocks {
                    let at = (row, block);
                    block += match blocks - block {
                        4.. => self.multiply::<_, 1, 4>(simd, input, at, &mut output),
                        2.. => self.multiply::<_, 1, 2>(simd, input, at, &mut output),
                        _ => self.multiply::<_, 1, 1>(simd, input, at, &mut output),
                    };
                }
            }
        });
        output
    }

    /// Works out so many rows and blocks from the first of each, and returns how many blocks. Each
    /// sum runs in one order and is never fused, so every processor rounds it alike.
    #[inline(always)]
    fn multiply<S: Simd, const HEIGHT: usize, const BLOCKS: usize>(
        &self,
        simd: S,
        input: &Rows,
        (first_row, first_block): (usize, usize),
        output: &mut Rows,
    ) -> usize {
        let count = self.inputs;
        let (mut rows, mut weights) = ([&[][..]; HEIGHT], [&[][..]; BLOCKS]);
        let mut sums = [[f32x16::splat(simd, 0.0); HEIGHT]; BLOCKS];
        for (number, row) in (first_row..).zip(&mut rows) {
            *row = &input.row(number)[..count];
        }
        for block in 0..BLOCKS {
            weights[block] = &self.weights[(first_block + block) * count..][..count];
            sums[block] = [f32x16::load_array_ref(simd, &self.biases[first_block + block]); HEIGHT];
        }
        for at in 0..count {
            for block in 0..BLOCKS {
                let weights = f32x16::load_array_ref(simd, &weights[block][at]);
                for row in 0..HEIGHT {
                    sums[block][row] += weights * rows[row][at];
                }
            }
        }
        for (block, sums) in (first_block..).zip(sums) {
            for (row, sum) in (first_row..).zip(sums) {
                sum.max(self.floor).store_slice(&mut output.row_mut(row)[block * BLOCK..][..BLOCK]);
            }
        }
        BLOCKS
    }
}
