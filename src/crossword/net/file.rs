//! The network's file, which `docs/training.md` describes.

use xxhash_rust::xxh3::xxh3_64;

use super::convolution::BoardBranch;
use super::layer::{BLOCK, Layer, MOST_TAPS, Weights};
use super::{Inputs, Net, OUTPUTS, PLANES};
use crate::crossword::{Lane, Rules};
use crate::files::{self, Damaged, FormatError};

const MAGIC: &[u8; 8] = b"CZNETWRK";
/// In place of a fingerprint, marks a network that serves any rules.
const ANY_RULES: u64 = 0;
/// These keep a move's evaluation short.
const MOST_LAYERS: usize = 8;
const MOST_WIDTH: usize = 1024;

/// Equal for rules that one network can serve.
pub fn fingerprint(rules: &Rules) -> u64 {
    let squares =
        (0..rules.size).flat_map(|row| (0..rules.size).map(move |at| Lane::row(row).square(at)));
    let mut bytes: Vec<u8> =
        squares.map(|square| rules.premium(square)).flat_map(|p| [p.letter, p.word]).collect();
    bytes.extend([rules.rack as u8, rules.ending as u8]);
    bytes.extend(rules.bingo.to_le_bytes());
    bytes.extend(rules.tiles.fingerprint().to_le_bytes());
    xxh3_64(&bytes)
}

fn outputs(layers: &[Weights]) -> usize {
    layers.last().map_or(0, |layer| layer.biases.len())
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (bytes, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*bytes)
    }

    fn count(&mut self, most: usize) -> Option<usize> {
        Some(u32::from_le_bytes(self.take()?) as usize).filter(|count| (1..=most).contains(count))
    }

    fn numbers(&mut self, count: usize) -> Option<Vec<f32>> {
        (0..count)
            .map(|_| Some(f32::from_le_bytes(self.take()?)).filter(|x| x.is_finite()))
            .collect()
    }

    /// Layers that feed each other. Only those of the head end in the network's outputs.
    fn layers(&mut self, most_taps: usize, is_head: bool) -> Option<Vec<Weights>> {
        let count = self.count(MOST_LAYERS)?;
        let mut layers = Vec::new();
        for number in 1..=count {
            let taps = self.count(most_taps)?;
            let is_last = is_head && number == count;
            let inputs = self.count(2 * MOST_WIDTH)?;
            let width = self.count(MOST_WIDTH)?;
            let is_sound = taps % 2 == 1
                && (number == 1 || inputs == outputs(&layers))
                && if is_last { width == OUTPUTS } else { width % BLOCK == 0 };
            let weights = self.numbers(width * taps * inputs).filter(|_| is_sound)?;
            layers.push(Weights { taps, weights, biases: self.numbers(width)? });
        }
        Some(layers)
    }

    fn net(&mut self, name: &str, inputs: Inputs) -> Option<Net> {
        let fingerprint = u64::from_le_bytes(self.take()?);
        let board = self.layers(MOST_TAPS, false)?;
        let features = self.layers(1, false)?;
        let head = self.layers(1, true)?;
        let is_sound = self.0.is_empty()
            && board[0].inputs() == PLANES
            && head[0].inputs() == outputs(&board) + outputs(&features);
        is_sound.then(|| Net {
            name: name.into(),
            inputs,
            fingerprint: Some(fingerprint).filter(|&mark| mark != ANY_RULES),
            board: BoardBranch::new(&board),
            features: features.iter().map(|layer| Layer::new(layer, true)).collect(),
            head: (1..)
                .zip(&head)
                .map(|(nth, layer)| Layer::new(layer, nth < head.len()))
                .collect(),
        })
    }
}

impl Net {
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, FormatError> {
        let rest = files::after_header(bytes, "network", MAGIC, Inputs::LATEST.version())?;
        let inputs = Inputs::of_version(bytes[MAGIC.len()].into()).ok_or(Damaged)?;
        let (rest, sum) = rest.split_last_chunk().ok_or(Damaged)?;
        let mut crc = flate2::Crc::new();
        crc.update(&bytes[..bytes.len() - sum.len()]);
        let is_whole = crc.sum() == u32::from_le_bytes(*sum);
        is_whole.then(|| Reader(rest).net(name, inputs)).flatten().ok_or(Damaged.into())
    }

    pub fn serves(&self, rules: &Rules) -> bool {
        let former =
            || fingerprint(&Rules { tiles: rules.tiles.without_absent(), ..rules.clone() });
        self.fingerprint.is_none_or(|trained| trained == fingerprint(rules) || trained == former())
            && self.features[0].inputs() == self.inputs.feature_count(rules)
    }
}
