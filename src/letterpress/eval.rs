//! What a position is worth to the mover, in hundredths of about a square.

use super::position::Ownership;
use super::squares::{SIDE, SQUARES, Squares, Sums};
use super::vocabulary::Vocabulary;

/// The unit of evaluation is a hundredth of this, which is about what a square is worth.
pub const SQUARE_VALUE: i32 = 100;
/// The worth of a win, less a little for each word played, so that the sooner is the better.
const WIN: i32 = 1000 * SQUARE_VALUE;
/// Every win is worth more than this, and no undecided position is.
pub const DECIDED: i32 = WIN / 2;

/// The value of a game that ended with this lead after so many words.
pub fn result(lead: i32, words: usize) -> i32 {
    lead.signum() * (WIN - SQUARE_VALUE * words.min(400) as i32) + lead
}

/// A worth on an empty grid, and on a full one. In between it is a mix of the two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::Add)]
struct Tapered(i32, i32);

/// A row for a square that is owned, one for what being defended adds, and one for its defenders
/// being defended too. Each has the worth on an empty grid and on a full one, what each side of the
/// grid that the square touches adds, and what a letter adds that every long word needs.
pub type Weights = [[i32; 4]; 3];

/// Lettercrush's: 1 for a square, and 2 if it is defended.
pub const COUNTING: Weights =
    [[SQUARE_VALUE, SQUARE_VALUE, 0, 0], [SQUARE_VALUE, SQUARE_VALUE, 0, 0], [0; 4]];

/// Tuned from those by the self-play in `training.rs`.
pub const FITTED: Weights = [[339, 100, 30, -161], [63, 244, 20, 98], [59, 5, 12, 54]];

#[derive(Clone)]
pub struct Evaluation {
    layers: [Sums<Tapered>; 3],
}

impl Evaluation {
    pub fn new(vocabulary: &Vocabulary, weights: &Weights) -> Self {
        // How often the longer words need a letter, shared among its squares, in percent.
        let long = &vocabulary.slots[..vocabulary.len().div_ceil(4)];
        let mut demand = [0; SQUARES];
        for group in &vocabulary.groups {
            let uses: usize = long.iter().map(|&slots| group.count(slots)).sum();
            let percent = 100 * uses / (long.len() * group.squares.len()).max(1);
            group.squares.iter().for_each(|square| demand[square] = percent as i32);
        }
        let layer = |[empty, full, side, demanded]: [i32; 4]| {
            let is_outer = |at: usize| i32::from(at == 0 || at == SIDE - 1);
            Sums::new(&std::array::from_fn(|square| {
                let extra = side * (is_outer(square / SIDE) + is_outer(square % SIDE))
                    + demanded * demand[square] / 100;
                Tapered(empty + extra, full + extra)
            }))
        };
        Self { layers: weights.map(layer) }
    }

    #[inline]
    fn holding(&self, owned: Squares) -> Tapered {
        let [plain, defended, deep] = &self.layers;
        let safe = owned.defended();
        plain.of(owned.0) + defended.of(safe.0) + deep.of(safe.defended().0)
    }

    #[inline]
    pub fn of(&self, ownership: Ownership) -> i32 {
        let mine = self.holding(ownership.mine);
        let theirs = self.holding(ownership.theirs);
        let open = ownership.unowned().len() as i32;
        let all = SQUARES as i32;
        ((mine.0 - theirs.0) * open + (mine.1 - theirs.1) * (all - open)) / all
    }
}

/// The weights that the option `Eval` stands for.
pub fn weights(eval: crate::common::Eval) -> &'static Weights {
    if eval == crate::common::Eval::Score { &COUNTING } else { &FITTED }
}
