//! Whether the chances that an engine shows come true.

use serde::{Deserialize, Serialize};

const TENTHS: usize = 10;

/// The moves whose shown chance lay in one tenth of the range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Sums {
    moves: f64,
    shown: f64,
    won: f64,
    /// The moves of one deal share their fate, so the error is worked out from whole deals: these
    /// are the sums over deals of the squares and the product of the miss and the number of moves.
    misses_squared: f64,
    moves_squared: f64,
    misses_by_moves: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Calibration([Sums; TENTHS]);

/// One row of the table, in percent.
#[derive(Debug, PartialEq, Serialize)]
pub struct Tenth {
    pub moves: u64,
    pub shown: f64,
    /// With the luck of later draws taken out.
    pub won: f64,
    /// Half of a 95% interval of the gap between the two.
    pub interval: f64,
}

impl Calibration {
    /// Adds the chances that were shown in one deal, each with the share of a win that followed.
    pub fn add_deal(&mut self, forecasts: &[(f64, f64)]) {
        let mut deal = [Sums::default(); TENTHS];
        for &(shown, won) in forecasts {
            let sums = &mut deal[((shown * TENTHS as f64) as usize).min(TENTHS - 1)];
            (sums.moves, sums.shown, sums.won) =
                (sums.moves + 1.0, sums.shown + shown, sums.won + won);
        }
        for (sums, Sums { moves, shown, won, .. }) in self.0.iter_mut().zip(deal) {
            sums.moves += moves;
            sums.shown += shown;
            sums.won += won;
            sums.misses_squared += (won - shown).powi(2);
            sums.moves_squared += moves.powi(2);
            sums.misses_by_moves += (won - shown) * moves;
        }
    }

    /// The tenths in which any chance was shown, lowest first.
    pub fn table(&self) -> Vec<Tenth> {
        let row = |sums: &Sums| {
            let miss = (sums.won - sums.shown) / sums.moves;
            let scatter = sums.misses_squared - 2.0 * miss * sums.misses_by_moves
                + miss.powi(2) * sums.moves_squared;
            let percent = 100.0 / sums.moves;
            Tenth {
                moves: sums.moves as u64,
                shown: percent * sums.shown,
                won: percent * sums.won,
                interval: percent * super::score::INTERVAL * scatter.max(0.0).sqrt(),
            }
        };
        self.0.iter().filter(|sums| sums.moves > 0.0).map(row).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_moves_of_one_deal_count_as_one_deal() {
        let table = |repeats: usize| {
            let mut calibration = Calibration::default();
            for won in [1.0, 1.0, 1.0, 0.0] {
                calibration.add_deal(&vec![(0.625, won); repeats]);
            }
            calibration.table()
        };
        let ([once], [often]) = (&table(1)[..], &table(8)[..]) else { panic!() };
        assert_eq!((once.moves, once.shown, once.won), (4, 62.5, 75.0));
        assert!((once.interval - often.interval).abs() < 1e-9 && once.interval > 40.0);
    }
}
