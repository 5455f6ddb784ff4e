//! The network's shortcuts against plain versions.

use fearless_simd::Level;
use rand::RngExt;

use super::layer::{Layer, Rows};
use crate::random;

#[test]
fn a_layer_is_a_plain_convolution_to_the_last_bit() {
    for seed in 0..40 {
        let rng = &mut random::stream(seed, 0);
        let [taps, inputs, outputs, len] = [3, 20, 40, 18].map(|most| rng.random_range(1..most));
        let taps = 2 * taps - 1;
        let mut numbers =
            |count| Vec::from_iter((0..count).map(|_| rng.random_range(-1.0..1.0f32)));
        let weights = numbers(outputs * taps * inputs);
        let biases = numbers(outputs);
        let values = numbers(len * inputs);
        let layer = Layer::new(taps, &weights, &biases, true);
        for level in [Level::new(), Level::fallback()] {
            let found = layer.apply(&Rows::of(values.chunks(inputs), inputs), level);
            for (row, (output, weights)) in (0..len)
                .flat_map(|row| weights.chunks(taps * inputs).enumerate().map(move |w| (row, w)))
            {
                let input = |at: usize| {
                    (row * inputs + at).checked_sub(taps / 2 * inputs).and_then(|at| values.get(at))
                };
                let add = |sum: f32, (at, weight): (usize, &f32)| {
                    sum + weight * input(at).unwrap_or(&0.0)
                };
                assert_eq!(
                    found.row(row)[output],
                    weights.iter().enumerate().fold(biases[output], add).max(0.0)
                );
            }
        }
    }
}
