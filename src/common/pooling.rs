//! Several searches of one position as one, where threads can share no memory.

use serde::{Deserialize, Serialize};

use super::{Analysis, Candidate};
use crate::search::Value;

/// The searches' luck and the moves' values are worked out from each other by turns, so many times.
const SWEEPS: usize = 12;

/// What a search over sampled worlds has to add to another with a different seed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Contribution {
    nodes: u64,
    means: Vec<Mean>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Mean {
    action: String,
    chance: f64,
    equity: f64,
    worlds: u64,
}

/// A value, and the number of worlds behind it.
type Weighted = (Value, f64);

fn mean(values: impl Iterator<Item = Weighted>) -> Value {
    let add = |(sum, total): Weighted, (value, worlds)| (sum + value * worlds, total + worlds);
    let (sum, total) = values.fold(Weighted::default(), add);
    sum * total.max(1.0).recip()
}

/// The value of each move, from a row of them for each search. A search's worlds are lucky for all of
/// its moves alike, and it drops each at another time, so plain means would rank them by that luck.
fn pooled(searches: &[Vec<Weighted>]) -> Vec<Value> {
    let (mut lucks, mut values) = (vec![Value::default(); searches.len()], Vec::new());
    for _ in 0..SWEEPS {
        let of_move = |at: usize| {
            mean(searches.iter().zip(&lucks).map(|(row, &luck)| (row[at].0 - luck, row[at].1)))
        };
        values = (0..searches[0].len()).map(of_move).collect();
        let of_search = |row: &Vec<Weighted>| {
            let gaps = row.iter().zip(&values).map(|(&(own, worlds), &all)| (own - all, worlds));
            (mean(gaps), row.iter().map(|own| own.1).fold(0.0, f64::max))
        };
        let gaps = Vec::from_iter(searches.iter().map(of_search));
        let usual = mean(gaps.iter().copied());
        lucks = gaps.iter().map(|&(gap, _)| gap - usual).collect();
    }
    values
}

impl Contribution {
    fn weighted(&self, candidate: &Candidate) -> Weighted {
        let action = candidate.action.to_string();
        let found = self.means.iter().find(|mean| mean.action == action);
        found.map_or_else(Weighted::default, |mean| {
            (Value::new(mean.chance, mean.equity), mean.worlds as f64)
        })
    }
}

impl Analysis {
    pub(crate) fn contribution(&self) -> Contribution {
        let mean = |found: &Candidate| {
            let &Candidate { chance, equity, worlds, .. } = found;
            Some(Mean { action: found.action.to_string(), chance: chance?, equity, worlds })
        };
        Contribution {
            nodes: self.progress.map_or(0, |progress| progress.nodes),
            means: self.candidates.iter().filter_map(mean).collect(),
        }
    }

    /// Adds what other searches have found for its candidates, and ranks those anew.
    pub(crate) fn pool(&mut self, others: &[Contribution]) {
        let own = self.contribution();
        let row = |search: &Contribution| {
            Vec::from_iter(self.candidates.iter().map(|found| search.weighted(found)))
        };
        let searches = Vec::from_iter([&own].into_iter().chain(others).map(row));
        for (at, (found, value)) in self.candidates.iter_mut().zip(pooled(&searches)).enumerate() {
            let worlds: f64 = searches.iter().map(|row| row[at].1).sum();
            if worlds > 0.0 {
                let errors = [&mut found.chance_error, &mut found.equity_error];
                let shrinking = (found.worlds as f64 / worlds).sqrt();
                errors.into_iter().flatten().for_each(|error| *error *= shrinking);
                (found.chance, found.equity) = (Some(value.winning_chance()), value.gain);
                found.worlds = worlds as u64;
            }
        }
        let utility = |one: &Candidate| Value::new(one.chance.unwrap_or(0.0), one.equity).utility();
        self.candidates.sort_by(|a, b| utility(b).total_cmp(&utility(a)));
        (1..).zip(&mut self.candidates).for_each(|(rank, found)| found.rank = rank);
        self.best = self.candidates.first().map(|best| best.action.clone());
        if let Some(progress) = &mut self.progress {
            let nodes = others.iter().map(|other| other.nodes);
            progress.nodes = nodes.fold(progress.nodes, u64::saturating_add);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_owes_nothing_to_the_luck_of_the_search_that_tried_it_most() {
        let gain = |gain, worlds| (Value { edge: 0.0, gain }, worlds);
        let lucky = vec![gain(30.0, 100.0), gain(29.0, 100.0), gain(31.0, 4.0)];
        let unlucky = vec![gain(10.0, 300.0), gain(9.0, 4.0), gain(11.0, 300.0)];
        let values = pooled(&[lucky, unlucky]);
        for (value, expected) in values.iter().zip([15.0, 14.0, 16.0]) {
            assert!((value.gain - expected).abs() < 0.1, "{values:?}");
        }
    }
}
