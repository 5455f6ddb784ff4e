//! How a sampled search spends its effort.

/// What the user fixed. Whatever is `None` follows the schedule.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plan {
    /// Caps the horizon, or sets it if `pairs` is given too.
    pub depth: Option<u32>,
    pub width: Option<usize>,
    /// What the game asks of the rounds over sampled worlds: so many more plies, and no width if
    /// its players have no way to choose among several moves.
    pub extra_plies: u32,
    pub is_narrow: bool,
    /// Whether the best static move is so often wrong that every round must be wider.
    pub is_wide: bool,
    /// Ends the search after this many pairs of a candidate and a world.
    pub pairs: Option<u64>,
    /// Ends the search when the leader is this many standard errors ahead.
    pub certainty: Option<f64>,
    /// About how many pairs the limits leave time for, if there are any.
    pub budget: Option<f64>,
    /// Whether beaten candidates are dropped.
    pub narrowing: bool,
    /// Ends the search after this many passes over enumerated worlds.
    pub passes: Option<usize>,
    /// The results of so many sampled worlds are kept one by one.
    pub kept_worlds: usize,
}

/// One iteration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Round {
    pub depth: u32,
    pub width: usize,
    /// In how many guesses of their own the opponent searches their replies.
    pub guesses: usize,
    /// Whether close endings are worth a search of their own.
    pub searches_endings: bool,
    /// It ends after this many pairs, or when this share of the whole search is used.
    pub pairs: u64,
    pub until_share: f64,
}

const fn round(depth: u32, width: usize, pairs: u64, until_share: f64) -> Round {
    Round { depth, width, guesses: 0, searches_endings: false, pairs, until_share }
}

/// For sampled worlds. Each round trades noise for bias once the noise is small, and the last repeats.
/// Every depth is even, since the player who moves last in a line is favoured by an amount that
/// depends on the board.
const SAMPLED: &[Round] = &[
    round(2, 1, 2_500, 0.5),
    round(2, 1, 2_500, 1.0),
    Round { guesses: 2, ..round(4, 2, 5_000, 1.0) },
    Round { guesses: 4, ..round(4, 3, 8_000, 1.0) },
    Round { guesses: 8, searches_endings: true, ..round(4, 3, 24_000, 1.0) },
    Round { guesses: 8, searches_endings: true, ..round(6, 3, 12_000, 1.0) },
];

/// The depth and width of each pass over enumerated worlds. Little is hidden then, so width pays.
const ENUMERATED: &[(u32, usize)] =
    &[(2, 1), (2, 3), (3, 4), (3, 8), (4, 8), (4, 16), (5, 16), (6, 24), (8, 32), (12, 64)];

const WIDENING: usize = 3;

impl Plan {
    /// The round with this number, or `None` if enumerated worlds have had their last.
    pub(super) fn round(&self, number: usize, enumerated: bool) -> Option<Round> {
        if !enumerated {
            let usual = SAMPLED[number.min(SAMPLED.len() - 1)];
            let width = if self.is_narrow { 1 } else { usual.width };
            let depth = usual.depth + self.extra_plies;
            return Some(self.fit(Round { depth, width, ..usual }));
        }
        let pass = |&(depth, width)| self.fit(round(depth, width, u64::MAX, 1.0));
        let mut rounds: Vec<Round> =
            ENUMERATED.iter().take(self.passes.unwrap_or(usize::MAX)).map(pass).collect();
        rounds.dedup();
        rounds.get(number).copied()
    }

    /// How many standard deviations behind the leader a candidate is dropped. The smaller the
    /// budget, the less of it can go to long shots.
    pub(super) fn sigmas_to_drop(&self) -> f64 {
        (1.0 + 0.28 * (self.budget.unwrap_or(f64::INFINITY) / 100.0).ln()).clamp(1.3, 3.0)
    }

    fn fit(&self, round: Round) -> Round {
        let depth = match (self.depth, self.pairs) {
            (Some(depth), Some(_)) => depth,
            (Some(depth), None) => depth.min(round.depth),
            (None, _) => round.depth,
        };
        // Wide rounds have so few worlds that guesses would cost more than they could tell.
        let (widening, guesses) = if self.is_wide { (WIDENING, 0) } else { (1, round.guesses) };
        Round { depth, width: self.width.unwrap_or(round.width * widening), guesses, ..round }
    }
}
