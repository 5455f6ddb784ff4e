//! The candidates' results over the worlds seen so far.
//!
//! All live candidates meet the same worlds, so two of them are compared by their paired
//! differences, in which most of a world's luck cancels.

use super::value::Value;

/// The best of many rough means is often a lucky one: in fresh worlds it falls by about so many of
/// its standard errors.
const WINNERS_CURSE: f64 = 0.5;

/// One candidate's standing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    pub mean: Value,
    /// The standard error of each part of the mean.
    pub error: Value,
    pub worlds: u64,
}

#[derive(Clone, Default)]
struct Row {
    /// The belief before any world is seen.
    prior: Value,
    /// What an earlier search found in other worlds, for which the prior then stands.
    earlier: Estimate,
    sum: Value,
    squares: Value,
    /// The sums of this candidate's utility times each earlier one's, and its own.
    products: Vec<f64>,
    worlds: u64,
    dropped: Option<Dropped>,
}

/// A dropped candidate missed the later worlds, so it keeps its distance to one that did not.
#[derive(Clone)]
struct Dropped {
    leader: usize,
    behind: Value,
    error: Value,
}

pub(super) struct Tally {
    rows: Vec<Row>,
    live: Vec<usize>,
    /// How many worlds the prior counts for.
    prior_weight: f64,
    /// The total weight of all worlds, if they are enumerated.
    population: f64,
    weight: f64,
    worlds: usize,
    /// The candidate that an earlier search knew best.
    anchor: Option<usize>,
}

impl Tally {
    pub fn new(priors: Vec<Value>, prior_weight: f64, population: Option<usize>) -> Self {
        let row = |(index, prior)| Row { prior, products: vec![0.0; index + 1], ..Row::default() };
        let rows: Vec<Row> = priors.into_iter().enumerate().map(row).collect();
        let population = population.map_or(f64::INFINITY, |count| count as f64);
        let live = (0..rows.len()).collect();
        Self { rows, live, prior_weight, population, weight: 0.0, worlds: 0, anchor: None }
    }

    /// Starts from what an earlier search found for each candidate, if anything. Returns the one
    /// that the others are measured against, which must stay live.
    pub fn resume(&mut self, earlier: &[Option<Estimate>]) -> Option<usize> {
        let known =
            earlier.iter().enumerate().filter_map(|(index, found)| Some((index, (*found)?)));
        let (anchor, found) = known.rev().max_by_key(|(_, found)| found.worlds)?;
        let learnt = found.mean - self.rows[anchor].prior;
        for (row, earlier) in self.rows.iter_mut().zip(earlier) {
            row.prior = earlier.map_or(row.prior + learnt, |found| found.mean);
            row.earlier = earlier.unwrap_or_default();
        }
        self.anchor = Some(anchor);
        self.anchor
    }

    pub fn prior(&self, index: usize) -> Value {
        self.rows[index].prior
    }

    fn prior_weight_of(&self, index: usize) -> f64 {
        self.prior_weight * self.unseen() + self.rows[index].earlier.worlds as f64
    }

    /// How much luckier the new worlds are than the earlier ones, and than all of them together.
    /// Candidates have met different numbers of the earlier ones, and must not differ by that luck.
    fn drift(&self) -> [Value; 2] {
        let Some(anchor) = self.anchor else { return Default::default() };
        let (row, old) = (&self.rows[anchor], self.prior_weight_of(anchor));
        let new = row.worlds as f64;
        let drift = row.sum * new.recip() - row.prior;
        [drift, drift * (old / (old + new))]
    }

    pub fn live(&self) -> &[usize] {
        &self.live
    }

    pub fn worlds(&self) -> usize {
        self.worlds
    }

    /// Adds one world, with a result for each live candidate. Weights average 1.
    pub fn add(&mut self, weight: f64, results: &[Value]) {
        invariant!(results.len() == self.live.len());
        for (at, (&index, &result)) in self.live.iter().zip(results).enumerate() {
            let row = &mut self.rows[index];
            let square = Value { edge: result.edge.powi(2), gain: result.gain.powi(2) };
            row.sum = row.sum + result * weight;
            row.squares = row.squares + square * weight;
            row.worlds += 1;
            for (&other, theirs) in self.live[..=at].iter().zip(results) {
                row.products[other] += weight * result.utility() * theirs.utility();
            }
        }
        self.weight += weight;
        self.worlds += 1;
    }

    /// Begins the worlds again, with the present means as the prior.
    pub fn start_over(&mut self) {
        for at in 0..self.live.len() {
            let index = self.live[at];
            let prior = self.mean(index);
            let worlds = self.rows[index].worlds;
            self.rows[index] =
                Row { prior, worlds, products: vec![0.0; index + 1], ..Row::default() };
        }
        (self.weight, self.worlds) = (0.0, 0);
    }

    /// The share of all worlds that is still to be seen.
    fn unseen(&self) -> f64 {
        if self.worlds as f64 >= self.population {
            return 0.0;
        }
        (1.0 - self.weight / self.population).max(0.0)
    }

    fn mean(&self, index: usize) -> Value {
        let row = &self.rows[index];
        let prior_weight = self.prior_weight_of(index);
        match &row.dropped {
            Some(dropped) => self.mean(dropped.leader) + dropped.behind,
            None if self.worlds == 0 => row.prior,
            None => {
                let [since_earlier, from_all] = self.drift();
                let sum = row.sum + (row.prior + since_earlier) * prior_weight;
                sum * (self.weight + prior_weight).recip() - from_all
            }
        }
    }

    fn variance(&self, sum: f64, squares: f64) -> f64 {
        if self.worlds < 2 {
            return 0.0;
        }
        let worlds = self.worlds as f64;
        (squares / self.weight - (sum / self.weight).powi(2)).max(0.0) * worlds / (worlds - 1.0)
    }

    /// The standard error of a mean whose terms have this variance.
    fn error(&self, variance: f64) -> f64 {
        (variance * self.unseen() / self.worlds.max(1) as f64).sqrt()
    }

    pub fn estimate(&self, index: usize) -> Estimate {
        let Row { sum, squares, worlds, dropped, earlier, .. } = &self.rows[index];
        let all = worlds + earlier.worlds;
        let share = earlier.worlds as f64 / all.max(1) as f64;
        let error = |sum, squares, old: f64| {
            (self.error(self.variance(sum, squares)) * (1.0 - share)).hypot(old * share)
        };
        let error = match dropped {
            Some(dropped) => dropped.error,
            None => Value {
                edge: error(sum.edge, squares.edge, earlier.error.edge),
                gain: error(sum.gain, squares.gain, earlier.error.gain),
            },
        };
        Estimate { mean: self.mean(index), error, worlds: all }
    }

    /// Every candidate, best first. Of equals, a live one comes first, and then the earlier.
    pub fn ranking(&self) -> Vec<usize> {
        let utility: Vec<f64> = (0..self.rows.len()).map(|i| self.mean(i).utility()).collect();
        let mut order: Vec<usize> = (0..self.rows.len()).collect();
        order.sort_by_key(|&index| self.rows[index].dropped.is_some());
        order.sort_by(|&a, &b| utility[b].total_cmp(&utility[a]));
        order
    }

    /// What the leader's chance owes to its having been picked. The prior's part of it had no luck.
    pub fn winners_curse(&self) -> Value {
        let Some(&leader) = self.ranking().first() else { return Value::default() };
        let Estimate { error, worlds, .. } = self.estimate(leader);
        let sampled = worlds as f64 / (worlds as f64 + self.prior_weight).max(1.0);
        let rivals = 1.0 - (self.rows.len() as f64).recip();
        Value { edge: WINNERS_CURSE * rivals * sampled * error.edge, gain: 0.0 }
    }

    /// The live candidates, best first.
    pub fn contenders(&self) -> Vec<usize> {
        let mut order = self.ranking();
        order.retain(|&index| self.rows[index].dropped.is_none());
        order
    }

    /// The variance of the difference between two candidates in one world.
    fn variance_between(&self, one: usize, other: usize) -> f64 {
        let product = |a: usize, b: usize| self.rows[a.max(b)].products[a.min(b)];
        let squares = product(one, one) + product(other, other) - 2.0 * product(one, other);
        self.variance((self.rows[one].sum - self.rows[other].sum).utility(), squares)
    }

    fn lead(&self, leader: usize, other: usize) -> f64 {
        (self.mean(leader) - self.mean(other)).utility()
    }

    /// Whether `leader` is ahead of `other` by `sigmas` standard errors, give or take `slack`.
    pub fn beats(&self, leader: usize, other: usize, sigmas: f64, slack: f64) -> bool {
        self.lead(leader, other) + slack
            >= sigmas * self.error(self.variance_between(leader, other))
    }

    /// How far each of the others is behind, in standard deviations of what is now believed, with
    /// the prior counted. A few worlds say little about one variance, so each borrows from the rest.
    pub fn deficits(&self, leader: usize, others: &[usize]) -> Vec<f64> {
        const BORROWED: f64 = 12.0;
        // However many worlds are seen, a deeper round may shift a lead as much as so many would.
        const SURE_AT_MOST: f64 = 1000.0;
        let variances: Vec<f64> =
            others.iter().map(|&other| self.variance_between(leader, other)).collect();
        let usual = variances.iter().sum::<f64>() / others.len() as f64;
        let worlds = self.worlds as f64;
        let deficit = |(&other, own): (&usize, f64)| {
            let variance = (BORROWED * usual + worlds * own) / (BORROWED + worlds);
            let earlier = self.rows[leader].earlier.worlds.min(self.rows[other].earlier.worlds);
            let doubt =
                (worlds + earlier as f64 + self.prior_weight).recip() + SURE_AT_MOST.recip();
            self.lead(leader, other) / (variance * self.unseen() * doubt).sqrt()
        };
        others.iter().zip(variances).map(deficit).collect()
    }

    pub fn drop_behind(&mut self, leader: usize, index: usize) {
        invariant!(leader != index && self.rows[leader].dropped.is_none());
        let Estimate { mean, error, .. } = self.estimate(index);
        self.rows[index].dropped =
            Some(Dropped { leader, behind: mean - self.mean(leader), error });
        self.live.retain(|&other| other != index);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edge(edge: f64) -> Value {
        Value { edge, gain: 0.0 }
    }

    #[test]
    fn shared_luck_cancels_and_a_dropped_move_keeps_its_distance() {
        let mut tally = Tally::new(vec![edge(0.0); 2], 0.0, None);
        for luck in [-0.4, 0.4, -0.3, 0.3] {
            tally.add(1.0, &[edge(luck), edge(luck + 0.01)]);
        }
        assert!(tally.estimate(0).error.edge > 0.1);
        assert!(tally.beats(1, 0, 3.0, 0.0));

        tally.drop_behind(1, 0);
        tally.add(1.0, &[edge(-0.5)]);
        let [dropped, leader] = [0, 1].map(|index| tally.estimate(index));
        assert!((leader.mean.edge - dropped.mean.edge - 0.01).abs() < 1e-9);
        assert_eq!((dropped.worlds, leader.worlds), (4, 5));
    }

    #[test]
    fn a_resumed_tally_pools_its_worlds_and_a_newcomer_owes_nothing_to_their_luck() {
        let mut first = Tally::new(vec![edge(0.0); 2], 0.0, None);
        let mut whole = Tally::new(vec![edge(0.0); 2], 0.0, None);
        for results in [[0.1, 0.0], [0.3, 0.1], [0.2, 0.2]].map(|world| world.map(edge)) {
            first.add(1.0, &results);
            whole.add(1.0, &results);
        }
        let mut second = Tally::new(vec![edge(0.0); 3], 0.0, None);
        assert_eq!(
            second.resume(&[Some(first.estimate(0)), Some(first.estimate(1)), None]),
            Some(0)
        );
        second.add(1.0, &[-0.4, -0.3, -0.35].map(edge));
        whole.add(1.0, &[-0.4, -0.3].map(edge));
        let mean = |tally: &Tally, index| tally.estimate(index).mean.edge;
        assert!((0..2).all(|index| (mean(&second, index) - mean(&whole, index)).abs() < 1e-12));
        assert!((mean(&second, 2) - mean(&second, 0) - 0.05).abs() < 1e-12);
        assert_eq!([0, 2].map(|index| second.estimate(index).worlds), [4, 1]);
    }

    #[test]
    fn the_best_of_equal_moves_loses_most_of_its_luck_and_a_lone_move_nothing() {
        use rand::RngExt;
        let rng = &mut crate::random::stream(0, 0);
        let mut tallied = |moves: usize| {
            let mut tally = Tally::new(vec![edge(0.0); moves], 0.0, None);
            for _ in 0..20 {
                let shared = rng.random_range(-0.3..0.3);
                let result = |_| edge(shared + rng.random_range(-0.2..0.2));
                tally.add(1.0, &Vec::from_iter((0..moves).map(result)));
            }
            [tally.estimate(tally.ranking()[0]).mean.edge, tally.winners_curse().edge]
        };
        assert_eq!(tallied(1)[1], 0.0);
        let add = |[a, b]: [f64; 2], [luck, curse]: [f64; 2]| [a + luck, b + curse];
        let [luck, curse] = (0..1000).map(|_| tallied(3)).fold([0.0; 2], add);
        assert!(0.5 * luck < curse && curse < luck, "{curse} of {luck}");
    }

    #[test]
    fn the_prior_fades_out_once_every_world_is_seen() {
        let mut tally = Tally::new(vec![edge(0.5)], 10.0, Some(2));
        tally.add(0.5, &[edge(-0.4)]);
        assert!(tally.estimate(0).mean.edge > 0.3);
        tally.add(1.5, &[edge(0.0)]);
        assert_eq!((tally.estimate(0).mean, tally.estimate(0).error), (edge(-0.1), edge(0.0)));
    }
}
