//! The small convolutional network that reads one crop. `training/train.py` makes its file.

use std::sync::LazyLock;

use fearless_simd::Level;

use super::picture::{CROP, Colour, Picture, Rect, distance, median};
use crate::crossword::layer::{Layer, Rows, Weights};

/// The letters that it knows. Its next output is for a tile with none.
pub const LETTERS: [&str; 37] = [
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S",
    "T", "U", "V", "W", "X", "Y", "Z", "Ä", "Å", "Æ", "Ç", "Ñ", "Ö", "Ø", "Ü", "CH", "LL", "RR",
];

/// A crop's side in squares of a board, in heights of a bare letter, and in heights of a digit.
const SQUARE_SPAN: f32 = 1.1;
const LETTER_SPAN: f32 = 2.0;
const DIGIT_SPAN: f32 = 1.8;
const INPUTS: usize = 4;

/// What the network makes of a crop. Each group of chances adds up to 1.
#[derive(Clone, Debug)]
pub struct Reading {
    pub empty: f32,
    pub tile: f32,
    /// Double and triple letter, then double and triple word.
    pub premiums: [f32; 4],
    /// It is not one whole square of a board.
    pub no_square: f32,

    pub letters: [f32; LETTERS.len()],
    pub no_letter: f32,

    /// The value that is printed on a tile.
    pub values: [f32; 11],
    pub no_value: f32,
    pub hidden_value: f32,

    /// Zero to nine, and then any other mark.
    pub digits: [f32; 11],

    /// The colour of most of the crop, and that of what is written on it.
    pub face: Colour,
    pub ink: Colour,
}

impl Reading {
    pub fn of_square(picture: &Picture, square: &Rect) -> Self {
        Self::of(&picture.crop(&square.grown(SQUARE_SPAN)))
    }

    /// Of a capital that stands alone, given the bounds of its ink.
    pub fn of_letter(picture: &Picture, ink: &Rect) -> Self {
        let side = ink.height() * LETTER_SPAN;
        Self::of(&picture.crop(&Rect::around(ink.x(), ink.y(), side, side)))
    }

    /// Of a mark in a line of text, given the bounds of its ink.
    pub fn of_digit(picture: &Picture, ink: &Rect) -> Self {
        let side = ink.height() * DIGIT_SPAN;
        Self::of(&picture.crop(&Rect::around(ink.x(), ink.y(), side, side)))
    }

    fn of(crop: &[Colour]) -> Self {
        let rows = || crop.chunks(CROP);
        let face = median(rows().step_by(2).flat_map(|row| row.iter().step_by(2)).copied());
        let outputs = outputs(crop, face);
        let mut outputs = outputs.row(0);
        let [empty, tile, premiums @ .., no_square] = chances::<7>(&mut outputs);
        let [letters @ .., no_letter] = chances::<38>(&mut outputs);
        let [values @ .., no_value, hidden_value] = chances::<13>(&mut outputs);
        let digits = chances(&mut outputs);

        let middle = || rows().skip(8).take(18).flat_map(|row| &row[7..22]).copied();
        let strongest = middle().map(|pixel| distance(pixel, face)).max().unwrap_or(0);
        let ink = median(middle().filter(|&pixel| distance(pixel, face) >= strongest / 4 * 3));
        Self {
            empty,
            tile,
            premiums,
            no_square,
            letters,
            no_letter,
            values,
            no_value,
            hidden_value,
            digits,
            face,
            ink,
        }
    }

    /// The chance that it is a tile with a letter on it.
    pub fn lettered_tile(&self) -> f32 {
        self.tile * (1.0 - self.no_letter)
    }

    pub fn premium(&self) -> f32 {
        self.premiums.iter().sum()
    }
}

/// The index of the largest.
pub fn likeliest(chances: &[f32]) -> usize {
    (0..chances.len()).max_by(|&a, &b| chances[a].total_cmp(&chances[b])).unwrap_or(0)
}

/// Takes the next outputs, as chances.
fn chances<const N: usize>(outputs: &mut &[f32]) -> [f32; N] {
    let (own, rest) = outputs.split_at(N);
    *outputs = rest;
    let most = own[likeliest(own)];
    let weights: [f32; N] = std::array::from_fn(|index| (own[index] - most).exp());
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

/// The network sees each pixel's difference from the face, and the size of that, in units of the
/// crop's own contrast. So it needs to know no theme's colours.
fn outputs(crop: &[Colour], face: Colour) -> Rows {
    let input = |pixel: &Colour| {
        let [r, g, b] = [0, 1, 2].map(|at| f32::from(pixel[at]) - f32::from(face[at]));
        [r, g, b, (r.abs() + g.abs() + b.abs()) / 3.0]
    };
    let mut inputs: Vec<[f32; INPUTS]> = crop.iter().map(input).collect();
    let contrast = inputs.iter().map(|input| input[3]).sum::<f32>() / crop.len() as f32 * 2.0 + 6.0;
    inputs.as_flattened_mut().iter_mut().for_each(|input| *input /= contrast);
    let start = (Rows::of(inputs.as_flattened(), INPUTS), CROP);
    NETWORK.iter().fold(start, |(image, side), layer| layer.apply(&image, side)).0
}

struct Convolution {
    kernel: usize,
    stride: usize,
    padding: usize,
    layer: Layer,
}

/// Each layer is stored as four bytes (its kernel's side, its stride, its padding and its outputs),
/// then a scale and a bias for each output as `f32`, and then its weights as `i8`.
static NETWORK: LazyLock<Vec<Convolution>> = LazyLock::new(|| {
    let (mut file, mut inputs) = (&include_bytes!("reader.net")[..], INPUTS);
    let mut layers = Vec::new();
    while let Some((shape, rest)) = file.split_first_chunk::<4>() {
        let [kernel, stride, padding, outputs] = shape.map(usize::from);
        let (numbers, rest) = rest.split_at(8 * outputs);
        let numbers: Vec<f32> =
            numbers.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        let each = kernel * kernel * inputs;
        let (whole, rest) = rest.split_at(each * outputs);
        let weight = |(at, &byte): (usize, &u8)| f32::from(byte as i8) * numbers[at / each * 2];
        let weights = Weights {
            taps: 1,
            weights: whole.iter().enumerate().map(weight).collect(),
            biases: numbers.iter().skip(1).step_by(2).copied().collect(),
        };
        let layer = Layer::new(&weights, !rest.is_empty());
        layers.push(Convolution { kernel, stride, padding, layer });
        (file, inputs) = (rest, outputs);
    }
    layers
});

impl Convolution {
    /// Takes a square image, with a row of channels for each pixel, and gives the next and its side.
    fn apply(&self, image: &Rows, side: usize) -> (Rows, usize) {
        let Self { kernel, stride, padding, .. } = *self;
        let (channels, next) = (image.width(), (side + 2 * padding - kernel) / stride + 1);
        let mut patches = Rows::new(next * next, self.layer.inputs());
        let source = |out: usize, tap: usize| {
            (out * stride + tap).checked_sub(padding).filter(|&at| at < side)
        };
        for y in 0..next {
            for x in 0..next {
                let patch = patches.row_mut(y * next + x);
                for (down, line) in patch.chunks_exact_mut(kernel * channels).enumerate() {
                    for (across, tap) in line.chunks_exact_mut(channels).enumerate() {
                        if let (Some(y), Some(x)) = (source(y, down), source(x, across)) {
                            tap.copy_from_slice(image.row(y * side + x));
                        }
                    }
                }
            }
        }
        (self.layer.apply(&patches, Level::new()), next)
    }
}
