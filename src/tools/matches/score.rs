//! What the results of a match say.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::crossword::Luck;

/// The first player's margins on one deal, from each seat.
pub type Pair = [i32; 2];

/// Half of a 95% interval, in standard errors.
pub const INTERVAL: f64 = 1.96;
/// A sequential test is wrong at most this often, either way.
const RISK: f64 = 0.05;
/// With fewer pairs the variance is too uncertain to test by.
const LEAST_PAIRS: usize = 16;

/// The first player's mean result in the two games of a deal. They share much of their luck, so
/// the deal is what varies.
#[derive(Clone, Copy)]
pub struct Outcome {
    win_percent: f64,
    margin: f64,
}

impl Outcome {
    /// `luck` is the first player's in both games together.
    pub fn of(pair: &Pair, luck: Luck) -> Self {
        let wins = 1.0 + f64::from(pair[0].signum() + pair[1].signum()) / 2.0;
        let margins = f64::from(pair[0]) + f64::from(pair[1]);
        Self { win_percent: 50.0 * (wins - luck.wins), margin: (margins - luck.points) / 2.0 }
    }
}

fn mean_and_variance<T>(items: &[T], part: impl Fn(&T) -> f64) -> (f64, f64) {
    let count = items.len() as f64;
    let mean = items.iter().map(&part).sum::<f64>() / count.max(1.0);
    (mean, items.iter().map(|item| (part(item) - mean).powi(2)).sum::<f64>() / (count - 1.0))
}

/// A mean, and half of its 95% interval if there is more than one item.
pub fn estimate<T>(items: &[T], part: impl Fn(&T) -> f64) -> (f64, Option<f64>) {
    let (mean, variance) = mean_and_variance(items, part);
    (mean, (items.len() > 1).then(|| INTERVAL * (variance / items.len() as f64).sqrt()))
}

/// Each interval is half of a 95% one. One pair has none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub games: usize,
    /// With a tie as half a win.
    pub win_percent: f64,
    pub win_percent_interval: Option<f64>,
    pub margin: f64,
    pub margin_interval: Option<f64>,
}

impl Score {
    pub fn of(pairs: &[Pair]) -> Self {
        Self::of_outcomes(&Vec::from_iter(
            pairs.iter().map(|pair| Outcome::of(pair, Luck::default())),
        ))
    }

    pub fn of_outcomes(pairs: &[Outcome]) -> Self {
        let (win_percent, win_percent_interval) = estimate(pairs, |pair| pair.win_percent);
        let (margin, margin_interval) = estimate(pairs, |pair| pair.margin);
        Self { games: 2 * pairs.len(), win_percent, win_percent_interval, margin, margin_interval }
    }

    /// Whether the first player is the stronger, interval included.
    pub fn is_win(&self) -> bool {
        self.win_percent_interval.is_some_and(|interval| self.win_percent - interval > 50.0)
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [wins, margin] = [self.win_percent_interval, self.margin_interval].map(|interval| {
            interval.map(|interval| format!(" ± {interval:.1}")).unwrap_or_default()
        });
        write!(
            f,
            "{} games, wins {:.1}{wins}%, margin {:+.1}{margin}",
            self.games, self.win_percent, self.margin
        )
    }
}

/// Wald's sequential test between two win rates, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Passed,
    Failed,
    Undecided,
}

impl Sprt {
    /// The ratio's distance from zero at which the test ends.
    pub fn bound() -> f64 {
        ((1.0 - RISK) / RISK).ln()
    }

    /// The logarithm of how much likelier the results are at the high rate than at the low one.
    pub fn ratio(&self, pairs: &[Outcome]) -> f64 {
        if pairs.len() < LEAST_PAIRS {
            return 0.0;
        }
        // One won and one lost pair's worth is added, as equal players may split every pair.
        let (mean, variance) = mean_and_variance(pairs, |pair| pair.win_percent);
        let count = pairs.len() as f64;
        count * (self.high - self.low) * (mean - (self.high + self.low) / 2.0)
            / (variance + 2.0 * 2500.0 / count)
    }

    pub fn verdict(&self, pairs: &[Outcome]) -> Verdict {
        match self.ratio(pairs) {
            ratio if ratio >= Self::bound() => Verdict::Passed,
            ratio if ratio <= -Self::bound() => Verdict::Failed,
            _ => Verdict::Undecided,
        }
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let rate =
            |text: &str| text.trim().parse().ok().filter(|rate| (0.0..=100.0).contains(rate));
        let rates = text.split_once(',').and_then(|(low, high)| rate(low).zip(rate(high)));
        let (low, high) = rates
            .filter(|(low, high)| low < high)
            .ok_or("give two win rates, the lower first, such as 50,52")?;
        Ok(Self { low, high })
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::random;

    #[test]
    fn intervals_come_from_pairs() {
        let score = Score::of(&[[10, -10], [30, 10], [0, -20], [5, 15]]);
        assert_eq!(score.to_string(), "8 games, wins 68.8 ± 36.8%, margin +5.0 ± 12.7");
        assert_eq!(Score::of(&[[1, 2]]).to_string(), "2 games, wins 100.0%, margin +1.5");
    }

    #[test]
    fn the_sequential_test_errs_about_as_seldom_as_it_says() {
        let sprt = Sprt { low: 50.0, high: 60.0 };
        for (rate, wrong) in [(0.5, Verdict::Passed), (0.6, Verdict::Failed)] {
            let verdict = |run: u64| {
                let rng = &mut random::stream(1, run);
                let mut pairs = Vec::new();
                while sprt.verdict(&pairs) == Verdict::Undecided {
                    let pair = [(); 2].map(|()| if rng.random_bool(rate) { 1 } else { -1 });
                    pairs.push(Outcome::of(&pair, Luck::default()));
                }
                sprt.verdict(&pairs)
            };
            let errors = (0..400).filter(|&run| verdict(run) == wrong).count();
            assert!((1..=30).contains(&errors), "{errors} of 400 at {rate}");
        }
    }
}
