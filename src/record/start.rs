//! Correcting the position that a game starts from, and what else a board on a screen needs.

use super::correcting::read_in;
use super::game::Game;
use super::replay::Knowledge;
use super::tree::{NodeId, Tree};
use crate::common::{IllegalMove, Seat, Tiles, View};
use crate::error::Error;
use crate::games::{EventKind, Origin, Position};

impl Game {
    /// The position before any event.
    pub(crate) fn first_position(&self) -> &Position {
        self.start()
    }

    /// Puts another position at the start, and scores every move again on it. It is refused if a
    /// move no longer fits.
    pub(crate) fn set_start(&mut self, origin: Origin, mut start: Position) -> Result<(), Error> {
        self.check_not_dealt()?;
        start.leftover_count = self.leftover_count();
        let plays = self.dotted_plays();
        self.edit(|game| {
            game.origin = origin;
            match game.tree.events() {
                0 => game.tree = Self::new(start).tree,
                _ => game.tree[Tree::ROOT].known = Knowledge::new(start).into(),
            }
            for (id, dotted) in plays {
                // A play keeps the tiles that it put down, whatever it now goes through.
                if let Some(text) = dotted
                    && let Ok(action) = read_in(&game.rackless_before(id)?, text.as_str())
                {
                    game.tree.event_mut(id).kind = EventKind::Move(action);
                }
                let before = game.tree[game.tree.parent(id)].known.clone();
                game.tree[id].known = before.make(game.tree.event_mut(id))?.into();
            }
            Ok(())
        })
    }

    /// Each event, after those that it follows. A play comes with a dot for each tile that it goes through.
    fn dotted_plays(&self) -> Vec<(NodeId, Option<String>)> {
        let dotted = |id: NodeId| {
            let action = self.tree.event(id).action()?;
            self.before_move(id).crossword()?.write_dotted(action)
        };
        let events = self.tree.below(Tree::ROOT).into_iter().filter(|&id| id != Tree::ROOT);
        events.map(|id| (id, dotted(id))).collect()
    }

    /// Ends the main line before a turn, and keeps the rest of it in view as a variation.
    pub(crate) fn branch_off(&mut self, turn: usize) -> Result<(), Error> {
        let (fork, tip) = (self.tree.parent(self.node_of(turn)?), self.tip());
        self.change(|game| {
            game.tree[fork].racks = game.racks_after(fork);
            game.tree.cut(fork);
            game.show(tip, Some(turn));
            Ok(())
        })
    }

    /// A player gives up, whoever is on turn.
    pub(crate) fn resign_for(&mut self, seat: Seat) -> Result<(), Error> {
        self.check_seat(seat)?;
        if self.position.is_over() {
            return Err(IllegalMove::GameOver.into());
        }
        self.change(|game| game.add_resignation(seat))
    }

    /// The position in view as its mover sees it, with the squares that the last move changed marked.
    pub(crate) fn plain_view(&self) -> View {
        View { board: self.view().board, ..self.position.view() }
    }

    /// The tiles that a player is known to hold in view. At the end of a line, those that they kept.
    pub(crate) fn known_rack(&self, seat: Seat) -> Tiles {
        let stated = &self.racks_after(self.here())[seat.index()];
        self.tree[self.here()].known.racks(seat, stated.as_ref()).mine
    }
}
