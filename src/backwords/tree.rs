//! Backwords as the search sees it.

use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::config::Config;
use super::position::{Action, Position};
use super::tiles::Kind;
use super::words;
use crate::search::Solitaire;

#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub config: &'a Config,
    pub position: Position,
    pub narrowing: bool,
}

impl Game<'_> {
    pub fn is_word_due(&self) -> bool {
        self.position.rack.len() == self.config.values.rules.rack
    }

    fn can_fill_rack(&self) -> bool {
        (self.position.rack + self.position.bag).len() >= self.config.values.rules.rack
    }
}

impl Solitaire for Game<'_> {
    type Move = Action;

    fn key(&self) -> u64 {
        let Position { rack, bag, .. } = self.position;
        xxh3_64_with_seed([rack.bytes(), bag.bytes()].as_flattened(), self.narrowing.into())
    }

    fn moves(&self) -> SmallVec<[Action; 2]> {
        let Position { rack, bag, .. } = self.position;
        if self.is_word_due() {
            return words::best_of_each(&self.config.lexicon, rack).map(Action::Play).collect();
        }
        let kinds = Kind::BOTH
            .into_iter()
            .filter(|&kind| self.can_fill_rack() && bag.of_kind(kind).len() > 0);
        kinds.map(Action::Draw).collect()
    }

    /// Only draws count as depth, so that every line is cut off with the same bag.
    fn terms(choice: Action) -> (f64, u8) {
        match choice {
            Action::Play(word) => (word.score().into(), 0),
            Action::Draw(_) => (0.0, 1),
        }
    }

    fn outcomes(&self, choice: Action) -> impl Iterator<Item = (Self, f64)> {
        let (played, tiles) = match choice {
            Action::Play(word) => {
                (Some((self.position.after_word(&word), 1.0)), Default::default())
            }
            Action::Draw(kind) => (None, self.position.bag.of_kind(kind)),
        };
        let game = *self;
        let each = (tiles.len() as f64).recip();
        let drawn = tiles.counts().map(move |(letter, count)| {
            (game.position.after_drawing(letter), f64::from(count) * each)
        });
        played
            .into_iter()
            .chain(drawn)
            .map(move |(position, chance)| (Self { position, ..game }, chance))
    }

    fn estimate(&self) -> Option<f64> {
        let Position { rack, bag, .. } = self.position;
        match &self.config.values {
            _ if self.is_word_due() || !self.can_fill_rack() => None,
            _ if self.config.is_greedy => Some(0.0),
            values => Some(values.estimate(rack, bag)),
        }
    }

    /// Once the search reaches the end of the bag, more depth buys more width.
    fn margin(&self, depth: u8) -> f64 {
        let spare = usize::from(depth).saturating_sub(self.position.bag.len());
        let usual = self.config.values.price.max(1.0);
        if self.narrowing && spare < 6 { usual * f64::from(1 << spare) } else { f64::INFINITY }
    }
}
