//! From a game to its sheet.

use super::event::{Event, Player};
use super::game::Game;
use super::sheet::{Line, Row, RowKind, Sheet, Waiting};
use super::tree::{NodeId, Tree};
use crate::common::{Racks, Seat};
use crate::crossword::Placement;
use crate::games::{EventKind, LeftoverCount};

/// A sheet has two players at least, even for a game for one.
const LEAST_SEATS: usize = 2;

impl Game {
    /// The whole game, variations and all, in our own format. [`Engine::read_game`](crate::Engine::read_game) reads it.
    pub fn to_json(&self) -> String {
        self.sheet().to_json()
    }

    pub(crate) fn sheet(&self) -> Sheet {
        let mut lines: Vec<Vec<NodeId>> = vec![self.tree.onward(Tree::ROOT).skip(1).collect()];
        lines.extend(self.tree.variations().into_iter().map(|id| self.tree.onward(id).collect()));
        // For each node, its line and how many events of that line it completes.
        let mut places = ahash::AHashMap::from([(Tree::ROOT, (0, 0))]);
        for (number, line) in lines.iter().enumerate() {
            places.extend((1..).zip(line).map(|(count, &id)| (id, (number, count))));
        }
        let variation = |nodes: &Vec<NodeId>| {
            let (from, after) = places[&self.tree.parent(nodes[0])];
            Line { from, after, ..self.whole_line(nodes) }
        };
        let variations = lines[1..].iter().map(variation).collect();
        Sheet { variations, ..self.heading().with_line(self.whole_line(&lines[0])) }
    }

    /// The sheet of a game that has only the line in view.
    pub(crate) fn sheet_in_view(&self) -> Sheet {
        let mut racks = self.racks_after(self.tip());
        if let Some(tried_racks) = &self.tried_racks {
            racks[self.position.mover().index()] = Some(tried_racks.clone());
        }
        self.heading().with_line(self.line_of(&self.line[1..], &racks))
    }

    fn heading(&self) -> Sheet {
        let mut players = self.players.clone();
        players.extend(Seat::all(LEAST_SEATS).skip(players.len()).map(Player::of_seat));
        let count = Some(self.leftover_count());
        Sheet {
            players,
            labels: self.labels.clone(),
            leftovers: count.filter(|&count| count != LeftoverCount::default() || self.is_imported),
            imported: self.is_imported,
            dealer: self.dealer,
            ..Sheet::of_header(self.header.clone())
        }
    }

    fn whole_line(&self, nodes: &[NodeId]) -> Line {
        self.line_of(nodes, &self.tree[nodes.last().copied().unwrap_or(Tree::ROOT)].racks)
    }

    fn line_of(&self, nodes: &[NodeId], racks: &[Option<Racks>]) -> Line {
        let known = &self.tree[nodes.last().copied().unwrap_or(Tree::ROOT)].known;
        let events = nodes.iter().map(|&id| self.tree.event(id));
        let seats = self.start().seats().zip(racks);
        let mut written: Vec<String> = seats
            .clone()
            .map(|(seat, given)| known.racks(seat, given.as_ref()).to_string())
            .collect();
        written.resize(written.len().max(LEAST_SEATS), String::new());
        Line {
            events: nodes.iter().filter_map(|&id| self.row(id)).collect(),
            racks: written,
            kept: seats.filter(|(_, given)| given.is_none()).map(|(seat, _)| seat).collect(),
            resigned: events.rev().find(|event| event.kind == EventKind::Resigned).map(Event::seat),
            ..Line::default()
        }
    }

    /// A resignation has no row, since nothing can follow it.
    fn row(&self, id: NodeId) -> Option<Row> {
        let event = self.tree.event(id);
        let board = self.tree.before(id).position.crossword().filter(|_| event.waiting.is_none());
        let shown = board.zip(event.action()).and_then(|(board, play)| board.placement(play));
        let placed = event.placement.as_ref().filter(|&own| Some(own) != shown.as_ref());
        let kind = match &event.kind {
            EventKind::Move(action) => RowKind::Move(action.to_string()),
            EventKind::LostTurn => RowKind::LostTurn,
            EventKind::Withdrawn => RowKind::Withdrawn,
            EventKind::ChallengeBonus(_) => RowKind::Bonus,
            EventKind::TilesGained(tiles) | EventKind::TilesLost(tiles) => {
                RowKind::Leftover(event.spell(tiles))
            }
            EventKind::TimePenalty(_) => RowKind::Time,
            EventKind::Resigned => return None,
        };
        Some(Row {
            is_kept: event.given.is_none() && event.is_move(),
            computed: event.recorded.filter(|_| event.waiting.is_none()).map(|_| event.computed),
            placed: placed.map(Placement::to_string),
            set_aside: event.set_aside.as_ref().map(|racks| event.spell(racks)),
            waiting: event.waiting.clone().map(|reason| Waiting {
                reason,
                score: event.recorded.unwrap_or(event.computed),
                recorded: event.recorded.is_some(),
                slip: event.slip,
            }),
            notes: event.notes.clone(),
            ..Row::new(event.seat, event.spell(&event.racks), kind, event.score(), event.total)
        })
    }
}
