//! The lines of a game beside the main one: listing, showing, promoting and deleting them.

use super::game::Game;
use super::tree::{NodeId, Tree};
use crate::common::Move;
use crate::error::Error;
use crate::games::EventKind;

/// A line that branches from another.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Variation {
    /// What [`Game::go_to_variation`] knows it by until the game next changes, from 1.
    pub number: usize,
    /// The first turn in which it differs.
    pub turn: usize,
    /// Its moves from that turn on.
    pub moves: Vec<Move>,
    /// Its first event, which may be a ruling on a challenge or a resignation, and no move.
    #[serde(skip)]
    pub first: EventKind,
}

impl Game {
    /// Whether the line in view is not the main line.
    pub fn is_in_variation(&self) -> bool {
        self.tip() != self.tree.end_of_line(Tree::ROOT)
    }

    /// The number of the variation in view, or 0 for the main line.
    pub fn variation_in_view(&self) -> usize {
        self.line_through(&self.line)
    }

    /// The same for the line that has the move of a turn in view as its own.
    pub(crate) fn line_of_turn(&self, turn: usize) -> usize {
        self.line_through(&self.line[..=self.place_of(turn).unwrap_or(0)])
    }

    fn line_through(&self, nodes: &[NodeId]) -> usize {
        let Some(id) = nodes.iter().rfind(|&&id| self.tree.starts_variation(id)) else { return 0 };
        let firsts = self.tree.variations();
        firsts.iter().position(|first| first == id).map_or(0, |index| index + 1)
    }

    /// Shows the main line, at the turn where the line in view leaves it.
    pub fn go_to_main_line(&mut self) {
        if self.is_in_variation() {
            let shared =
                self.tree.onward(Tree::ROOT).zip(&self.line).take_while(|(main, id)| main == *id);
            let turn = 1 + shared.filter(|&(id, _)| self.tree[id].is_move()).count();
            self.show(self.tree.end_of_line(Tree::ROOT), Some(turn));
        }
    }

    /// A copy with the end of the main line in view.
    pub(crate) fn at_main_end(&self) -> Self {
        let mut game = self.clone();
        game.go_to_main_line();
        game.go_to_end();
        game
    }

    /// Every line but the main one.
    pub fn variations(&self) -> Vec<Variation> {
        let mut moves_up_to = ahash::AHashMap::from([(Tree::ROOT, 0)]);
        for id in self.tree.below(Tree::ROOT).into_iter().skip(1) {
            let count = moves_up_to[&self.tree.parent(id)] + usize::from(self.tree[id].is_move());
            moves_up_to.insert(id, count);
        }
        let describe = |(number, first): (usize, NodeId)| {
            let moves =
                self.tree.onward(first).filter_map(|id| self.tree.event(id).action().cloned());
            Variation {
                number,
                turn: moves_up_to[&self.tree.parent(first)] + 1,
                moves: moves.collect(),
                first: self.tree.event(first).kind.clone(),
            }
        };
        (1..).zip(self.tree.variations()).map(describe).collect()
    }

    /// Shows the end of a variation.
    pub fn go_to_variation(&mut self, number: usize) -> Result<(), Error> {
        let firsts = self.tree.variations();
        let Some(&first) = number.checked_sub(1).and_then(|index| firsts.get(index)) else {
            bail!(BadPosition, "there is no variation {number}: the game has {}", firsts.len());
        };
        self.show(self.tree.end_of_line(first), None);
        Ok(())
    }

    /// Makes the line in view the main line. The old one becomes a variation.
    pub fn promote_variation(&mut self) -> Result<(), Error> {
        self.edit(|game| {
            let (tip, racks) = (game.tip(), game.racks_after(game.tip()));
            game.line.clone().into_iter().skip(1).for_each(|id| game.tree.promote(id));
            game.tree.cut(tip);
            game.tree[tip].racks = racks;
            Ok(())
        })?;
        // Racks that were only being tried are now those at the end of the game.
        self.tried_racks.take().map_or(Ok(()), |racks| self.set_last_racks(racks))
    }

    /// Deletes the variation in view, from where it last branches, and shows the line that it left.
    pub fn delete_variation(&mut self) -> Result<(), Error> {
        let first = self.line.iter().copied().rfind(|&id| self.tree.starts_variation(id));
        let Some(first) = first else { bail!(BadMove, "no variation is in view") };
        let fork = self.tree.parent(first);
        let turn = 1 + self.tree.backward(fork).filter(|&id| self.tree[id].is_move()).count();
        self.tree.prune(first);
        self.show(self.tree.end_of_line(fork), Some(turn));
        Ok(())
    }
}
