//! The network's shortcuts against plain versions.

use fearless_simd::Level;
use rand::RngExt;

use super::convolution::BoardBranch;
use super::layer::{Layer, Rows, Weights};
use super::{Accumulator, Net, OUTPUTS, PLANE_PARTS, PLANES};
use crate::random::{self, Rng};

fn random_layer(rng: &mut Rng, taps: usize, inputs: usize, outputs: usize) -> Weights {
    let mut numbers = |count| Vec::from_iter((0..count).map(|_| rng.random_range(-1.0..1.0f32)));
    Weights { taps, weights: numbers(outputs * taps * inputs), biases: numbers(outputs) }
}

/// A rectified convolution over rows, with zeros beyond both ends.
fn plain(layer: &Weights, values: &[f32]) -> Vec<f32> {
    let inputs = layer.inputs();
    let output = |row: usize, (weights, &bias): (&[f32], &f32)| {
        let input =
            |at: usize| values.get((row * inputs + at).checked_sub(layer.taps / 2 * inputs)?);
        let add = |sum: f32, (at, weight): (usize, &f32)| sum + weight * input(at).unwrap_or(&0.0);
        weights.iter().enumerate().fold(bias, add).max(0.0)
    };
    let outputs = || layer.weights.chunks(layer.taps * inputs).zip(&layer.biases);
    (0..values.len() / inputs).flat_map(|row| outputs().map(move |one| output(row, one))).collect()
}

#[test]
fn a_dense_layer_is_a_plain_one_to_the_last_bit() {
    for seed in 0..40 {
        let rng = &mut random::stream(seed, 0);
        let [inputs, outputs, len] = [20, 130, 18].map(|most| rng.random_range(1..most));
        let layer = random_layer(rng, 1, inputs, outputs);
        let values = random_layer(rng, 1, inputs, len).weights;
        for level in [Level::new(), Level::fallback()] {
            let found = Layer::new(&layer, true).apply(&Rows::of(&values, inputs), level);
            let found = Vec::from_iter((0..len).flat_map(|row| found.row(row)[..outputs].to_vec()));
            assert_eq!(found, plain(&layer, &values));
        }
    }
}

#[test]
fn the_board_branch_in_integers_is_close_to_plain_floats_and_the_same_on_any_processor() {
    for seed in 0..40 {
        let rng = &mut random::stream(seed, 0);
        let mut widths = vec![PLANES];
        widths.extend((0..=seed % 3).map(|_| 16 * rng.random_range(1..4)));
        let layer = |pair: &[usize]| {
            let taps = [1, 3, 3, 9][rng.random_range(0..4)];
            random_layer(rng, taps, pair[0], pair[1])
        };
        let layers: Vec<_> = widths.windows(2).map(layer).collect();

        // The scratch space is used again for each lane.
        let (size, branch) = (rng.random_range(2..32), BoardBranch::new(&layers));
        let scratch = &mut branch.scratch();
        for _ in 0..6 {
            let lane: Vec<u8> = (0..size * PLANES).map(|_| rng.random()).collect();
            let [found, plainly] = [Level::new(), Level::fallback()].map(|level| {
                let (planes, mut found) = (lane.as_chunks().0, vec![0.0; branch.outputs()]);
                fearless_simd::dispatch!(level, simd => branch.read(simd, planes, scratch, &mut found));
                found
            });
            assert_eq!(found, plainly);
            let planes = lane.iter().map(|&byte| f32::from(byte) / PLANE_PARTS).collect();
            let outputs =
                layers.iter().fold(planes, |values: Vec<f32>, layer| plain(layer, &values));
            let sum = |channel| outputs.iter().skip(channel).step_by(found.len()).sum::<f32>();
            let largest = (0..found.len()).map(sum).fold(0.0, f32::max);
            for (channel, found) in found.iter().enumerate() {
                assert!((found - sum(channel)).abs() < 0.02 * largest, "seed {seed}");
            }
        }
    }
}

/// `tests/training/test_network.py` checks that the sample's outputs are PyTorch's.
#[test]
fn every_output_is_that_of_pytorch() {
    ["v1", "v2"].into_iter().for_each(compare_with_pytorch);
}

fn compare_with_pytorch(version: &str) {
    let sample = |name: String| {
        std::fs::read(format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let net = Net::read("pocket", &sample(format!("pocket-{version}.net"))).unwrap();
    let wanted: Vec<[f32; OUTPUTS]> =
        serde_json::from_slice(&sample(format!("pocket-{version}.outputs.json"))).unwrap();

    let shard = sample(format!("run-{version}/shards/00000.shard"));
    let mut rest = &shard[20..];
    let mut take = |bytes: usize| rest.split_off(..bytes).unwrap();
    let counts = |bytes: &[u8]| {
        Vec::from_iter(bytes.as_chunks().0.iter().map(|&n| u32::from_le_bytes(n) as usize))
    };
    let [size, _, feature_count, labels, positions] = counts(take(20))[..] else { panic!() };
    let counts = counts(take(8 * positions));
    let moves: usize = counts.iter().skip(1).step_by(2).sum();
    let [mut features, _, mut lanes_of] =
        [4 * feature_count, 4 * labels, 4 * size].map(|each| take(each * moves));

    let mut found = Vec::new();
    for &[lanes, moves] in counts.as_chunks().0 {
        let features = features.split_off(..4 * feature_count * moves).unwrap().as_chunks().0;
        let lanes_of = lanes_of.split_off(..4 * size * moves).unwrap().as_chunks().0;
        let features = Vec::from_iter(features.iter().map(|&bytes| f32::from_le_bytes(bytes)));
        let lanes_of = Vec::from_iter(lanes_of.iter().map(|&bytes| u16::from_le_bytes(bytes)));
        let (lanes, mut accumulator) =
            (take(lanes * size * PLANES), Accumulator::new(&net, Level::new()));
        for (numbers, features) in lanes_of.chunks(2 * size).zip(features.chunks(feature_count)) {
            found.extend_from_slice(&accumulator.raw_outputs(lanes, numbers, features)[..OUTPUTS]);
        }
    }
    assert_eq!(found.len(), wanted.len() * OUTPUTS);
    for (found, wanted) in found.iter().zip(wanted.as_flattened()) {
        assert!((found - wanted).abs() < 0.001, "{found} against {wanted}");
    }
}
