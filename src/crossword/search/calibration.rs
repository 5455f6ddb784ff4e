//! From the mean of some playouts to the chance that real games bear out.
//!
//! A few wild games swell the standard deviation of a lead, so it holds up better than that says.
//! And real players search, where those in a playout do not: whoever moves next makes more of the last tiles.

use crate::common::Seat;
use crate::crossword::{Rules, State};

/// With so many tiles in the bag, the log odds of a mean are multiplied by a slope, and then shifted.
struct Knot {
    bag: f64,
    slope: f64,
    shift: f64,
}

const fn knot(bag: f64, slope: f64, shift: f64) -> Knot {
    Knot { bag, slope, shift }
}

/// Logistic fits to the results of self-play, for each number of players. Those of three and four are to static play.
const FITS: [&[Knot]; Seat::MOST - 1] = [DUEL, THREE, FOUR];
const DUEL: &[Knot] = &[
    // The estimates of a pre-endgame already allow for the replier's search.
    knot(4.0, 1.13, -0.07),
    knot(5.0, 1.15, -0.31),
    knot(7.0, 1.2, -0.31),
    knot(10.0, 1.17, -0.09),
    knot(16.0, 1.15, -0.08),
    knot(24.0, 1.13, -0.04),
    knot(60.0, 1.1, 0.0),
];
const THREE: &[Knot] = &[
    knot(0.0, 0.95, 0.0),
    knot(1.0, 1.05, -0.3),
    knot(2.0, 1.05, -0.25),
    knot(4.0, 1.08, 0.0),
    knot(12.0, 1.05, 0.05),
    knot(40.0, 1.0, 0.04),
];
const FOUR: &[Knot] = &[
    knot(0.0, 1.0, 0.0),
    knot(1.0, 0.95, -0.2),
    knot(5.0, 1.05, -0.1),
    knot(18.0, 1.02, 0.0),
    knot(34.0, 0.87, -0.1),
    knot(60.0, 0.92, -0.07),
];

/// The mover's chance of winning, by the mean of playouts whose endings are not solved.
pub fn borne_out(mean: f64, state: &State, rules: &Rules) -> f64 {
    // A move that ends the game is simply counted, and two players' endgame has no luck left.
    if state.is_about_to_stall(rules) || state.bag == 0 && state.seats() == 2 {
        return mean;
    }
    let (knots, bag) = (FITS[state.seats() - 2], state.bag as f64);
    let above = knots.partition_point(|knot| knot.bag < bag).clamp(1, knots.len() - 1);
    let (low, high) = (&knots[above - 1], &knots[above]);
    let share = ((bag - low.bag) / (high.bag - low.bag)).clamp(0.0, 1.0);
    let between = |low: f64, high: f64| low + share * (high - low);
    let odds_against = (mean.recip() - 1.0).powf(between(low.slope, high.slope));
    (1.0 + odds_against * (-between(low.shift, high.shift)).exp()).recip()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crossword::testing;

    #[test]
    fn it_keeps_the_order_of_chances_and_leaves_certain_and_even_early_ones_alone() {
        for seats in [2, 3, 4] {
            let rules = &testing::config("scrabble").rules.with_seats(seats).unwrap();
            let shown = |mean, bag| borne_out(mean, &State { bag, ..State::new(rules) }, rules);
            for bag in 0..80 {
                let all = Vec::from_iter((0..=20).map(|step| shown(f64::from(step) / 20.0, bag)));
                assert!(all.is_sorted_by(|a, b| a < b) && [all[0], all[20]] == [0.0, 1.0]);
            }
            let even = (seats as f64).recip();
            assert!((shown(even, 70) - even).abs() < 0.01);
            if seats == 2 {
                assert!((shown(0.5, 70) - 0.5).abs() < 1e-12 && shown(0.5, 6) < 0.45);
                assert!((0.48..0.49).contains(&shown(0.5, 1)));
            } else {
                assert!(shown(even, 1) < even - 0.02);
            }
        }
    }
}
