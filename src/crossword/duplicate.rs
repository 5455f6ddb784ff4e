//! The rules of duplicate, in which all play one rack: a position with one seat, and its draws.

use rand::seq::SliceRandom;

use super::game_state::Crossword;
use super::rules::{Ending, Rules};
use super::{Tile, search};
use crate::common::{Analysis, Job, Limits, Mode, Observer, Tiles};
use crate::error::Error;
use crate::random::Rng;

/// Up to this turn a rack needs two vowels and two consonants, and from then on one of each.
const LAST_TURN_OF_TWO: usize = 15;
/// So many racks are tried for one turn, in case a tile set has next to no vowels.
const MOST_DRAWS: usize = 5000;

/// A rack for a turn, and whether the leave had to go back in the bag.
pub struct Draw {
    pub rack: Tiles,
    pub is_redrawn: bool,
}

impl Crossword {
    /// An empty board for one rack, where nobody exchanges and only the score counts.
    pub fn for_duplicate(&self) -> Self {
        let alone = |config: &super::GameConfig| {
            let rules = Rules {
                seats: 1,
                exchange_needs: usize::MAX,
                ending: Ending::Out,
                ..Rules::clone(&config.rules)
            };
            std::sync::Arc::new(config.greedy().with_rules(rules))
        };
        let (usual_config, opcodes) =
            (self.usual_config.as_deref().map(alone), self.opcodes.clone());
        Self { usual_config, opcodes, ..Self::empty(alone(&self.config)) }
    }

    /// Nothing lies ahead to search, so any search lists the moves by their scores.
    pub(super) fn list_for_duplicate(
        &self,
        job: &Job,
        observer: Observer,
    ) -> Result<Analysis, Error> {
        let mode = job.limits.mode;
        if !matches!(mode, Mode::Auto | Mode::Gen) {
            bail!(
                Unsupported,
                "go {mode} needs two players, and in duplicate only the score counts"
            );
        }
        let limits = Limits { mode: Mode::Gen, ..job.limits.clone() };
        search::go(
            &self.config,
            &self.position,
            None,
            Default::default(),
            &Job { limits: &limits, ..*job },
            observer,
        )
    }

    /// Whether there are so many vowels, and as many consonants. A blank or a Y is either. Tiles in
    /// a script whose vowels are unknown always pass.
    fn is_balanced(&self, tiles: &[Tile], each: usize) -> bool {
        let set = &self.config.rules.tiles;
        let is_either = |tile: &&Tile| tile.is_blank() || set.alphabet.upper(tile.letter()) == "Y";
        let vowels = tiles.iter().filter(|&&tile| set.is_vowel(tile)).count();
        let either = tiles.iter().filter(is_either).count();
        let consonants = tiles.len() - vowels - either;
        each.saturating_sub(vowels) + each.saturating_sub(consonants) <= either
            || !set.all.tiles().any(|tile| set.is_vowel(tile))
    }

    /// The racks that a turn may have, to be taken in order: the leave filled up, and then fresh
    /// ones. There is none once the tiles that are left have no vowel or no consonant.
    pub fn duplicate_draws(&self, turn: usize, rng: &mut Rng) -> impl Iterator<Item = Draw> {
        let (rules, state) = (&self.config.rules, &self.position.state);
        let (leave, size) = (state.rack(), state.held(state.mover));
        let mut tiles: Vec<Tile> =
            leave.iter().copied().chain(self.position.unseen(rules).tiles()).collect();
        let wants_two = turn <= LAST_TURN_OF_TWO && size >= 4 && self.is_balanced(&tiles, 2);
        let draws = match tiles.len() {
            _ if size == 0 || !self.is_balanced(&tiles, 1) => 0,
            left if left == size => 1,
            _ => MOST_DRAWS,
        };
        (0..draws).filter_map(move |draw| {
            let kept = if draw == 0 { leave.len() } else { 0 };
            let (drawn, _) = tiles[kept..].partial_shuffle(rng, size - kept);
            let rack = super::Rack::from(&leave[..kept]).with(drawn);
            let is_redrawn = kept < leave.len();
            self.is_balanced(&rack, 1 + usize::from(wants_two))
                .then(|| Draw { rack: rules.tiles.named(&rack), is_redrawn })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crossword::Variant;

    #[test]
    fn a_y_is_a_vowel_or_a_consonant_as_the_rack_needs() {
        let game = Crossword::without_words(Rules::clone(&Variant::default().rules));
        for (rack, stands) in
            [("AYBCDFG", true), ("YBAEIOU", true), ("YBCDFGH", false), ("Y?BCDFG", true)]
        {
            let tiles = game.config.rules.tiles.read_rack(rack, 7).unwrap();
            assert_eq!(game.is_balanced(&tiles, 2), stands, "{rack}");
        }
    }
}
