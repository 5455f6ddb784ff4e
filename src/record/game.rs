//! A whole game: what it holds, and how a change to it is made whole or not at all.

use std::fmt::{self, Debug};
use std::sync::Arc;

use itertools::Itertools;

use super::deal_settings::DealSettings;
use super::event::{Event, Player};
use super::replay::Knowledge;
use super::saving::Revisions;
use super::sheet::{MOST_BYTES, MOST_EVENTS, too_large};
use super::texts::Texts;
use super::tree::{GivenRacks, Node, NodeId, Tree};
use crate::common::{Racks, Seat};
use crate::error::Error;
use crate::games::{Header, LeftoverCount, Position};

/// A game of any kind: its players, its main line and its variations, with racks, scores and notes.
///
/// One turn of one line is *in view*. [`Game::position`] is the position there, and a move is made
/// there. A move that differs from the one on record starts a variation, so nothing is overwritten.
/// Turns count from 1, and a method that refuses changes nothing.
///
/// ```
/// use cazique::{Engine, Game, Seat};
///
/// let mut game = Game::new(Engine::new().start_position()?);
/// game.set_name(Seat::FIRST, "Ann")?;
/// game.play("8G QUIZ")?;
/// game.play("J8 ZAS")?;
///
/// game.go_to(2)?;
/// game.play("J8 ZOO")?;
/// assert!(game.is_in_variation());
///
/// game.go_to_main_line();
/// game.set_rack_of(1, "ABCIQUZ")?;
/// assert!(game.to_gcg()?.contains(">Ann: ABCIQUZ 8G QUIZ +44 44"));
/// # Ok::<(), cazique::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    pub(super) header: Header,
    pub(super) players: Vec<Player>,
    /// The lines of a GCG file that say nothing about the play, such as its title.
    pub(super) labels: Texts,
    pub(super) dealer: Option<DealSettings>,
    /// Whether it came from another program's GCG, whose way of writing it keeps.
    pub(super) is_imported: bool,
    pub(super) tree: Tree,

    /// The line in view, from the root. It may stop before the tree's line does.
    pub(super) line: Vec<NodeId>,
    /// The place in that line of the last event that is made. The next one, if any, is a move.
    pub(super) at: usize,
    /// Racks that are being tried in view, and that the move on record there does not fit.
    pub(super) tried_racks: Option<Racks>,
    pub(super) position: Position,

    /// How many more bytes its file is sure to have room for. It is measured only when this runs out.
    pub(super) room: usize,
    pub(crate) revisions: Revisions,
    pub(super) remarks: Vec<String>,
}

/// What a change does about an event that stood before it, and now cannot.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Misfit {
    Refuses,
    Waits,
}

impl Game {
    /// A game that starts from a position, with no moves yet.
    pub fn new(position: Position) -> Self {
        let known = |seat| match seat == position.mover() {
            true => Some(position.racks()),
            false => Some(position.rack(seat).into()),
        };
        let racks = position.seats().map(known).collect();
        let root = Node::new(None, Knowledge::new(position.clone()).into(), racks);
        Self {
            header: position.header(),
            players: position.seats().map(Player::of_seat).collect(),
            labels: Texts::default(),
            dealer: None,
            is_imported: false,
            tree: Tree::new(root),
            line: vec![Tree::ROOT],
            at: 0,
            tried_racks: None,
            position,
            room: MOST_BYTES / 2,
            revisions: Revisions::default(),
            remarks: Vec::new(),
        }
    }

    /// The position in view. It holds only what its mover could see, so it is fit to be analysed.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The players, by seat.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// What the player in a seat is called.
    pub(crate) fn called(&self, seat: Seat) -> &str {
        self.players[seat.index()].called()
    }

    /// What each player is called, by seat.
    pub(crate) fn names(&self) -> Vec<String> {
        self.players.iter().map(|player| player.called().into()).collect()
    }

    /// The scores in view, as in `Ann 44, Bob 14`.
    pub(crate) fn result(&self) -> String {
        let scores = self.players.iter().zip(self.position.scores());
        scores.map(|(player, score)| format!("{} {score}", player.called())).join(", ")
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    /// How the tiles that are left at the end count.
    pub fn leftover_count(&self) -> LeftoverCount {
        self.start().leftover_count
    }

    /// The position before any event.
    pub(crate) fn start(&self) -> &Position {
        &self.tree[Tree::ROOT].known.position
    }

    /// What a person should be told of the changes since the last call, such as a slip in a file.
    pub fn take_remarks(&mut self) -> Vec<String> {
        std::mem::take(&mut self.remarks)
    }

    pub(crate) fn put_remarks_first(&mut self, remarks: impl IntoIterator<Item = String>) {
        self.remarks.splice(..0, remarks);
    }

    /// The notes that stand before the first move.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().filter_map(|label| label.strip_prefix("#note "))
    }

    /// Does some work on the game, or else none of it.
    pub(super) fn change<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut changed = self.clone();
        let result = work(&mut changed)?;
        // The check walks the whole tree, which after each change would make a large game slow to build.
        invariant!(
            changed.tree.events() > 200
                || changed.tree.is_sound()
                    && changed.line.iter().all(|&id| changed.tree.contains(id))
        );
        changed.check_size()?;
        *self = changed;
        Ok(result)
    }

    /// Refuses a game that could not be saved and opened again.
    fn check_size(&mut self) -> Result<(), Error> {
        if self.tree.events() > MOST_EVENTS {
            bail!(BadMove, "a game has at most {MOST_EVENTS} events");
        }
        let left = self.room.checked_sub(std::mem::take(&mut self.tree.growth));
        self.room = left.or_else(|| self.measure_room()).ok_or_else(too_large)?;
        Ok(())
    }

    /// Makes sure that its file has room for a text.
    pub(super) fn reserve(&mut self, text: &str) -> Result<(), Error> {
        let bytes = serde_json::to_string(text).map_or(0, |json| json.len()) + Texts::BYTES_AROUND;
        let left = self.room.checked_sub(bytes).or_else(|| self.measure_room()?.checked_sub(bytes));
        self.room = left.ok_or_else(too_large)?;
        Ok(())
    }

    fn measure_room(&self) -> Option<usize> {
        MOST_BYTES.checked_sub(self.to_json().len())
    }

    /// A node for an event that follows `parent`, if it can.
    pub(super) fn node_after(
        &self,
        parent: NodeId,
        mut event: Event,
        racks: GivenRacks,
    ) -> Result<Node, Error> {
        let known = self.tree[parent].known.make(&mut event)?;
        Ok(Node::new(Some(event), known.into(), racks))
    }

    /// The same for an event that is on record, which waits if it cannot.
    pub(super) fn node_again(&self, parent: NodeId, mut event: Event, racks: GivenRacks) -> Node {
        let before = &self.tree[parent].known;
        let known = before.make_again(&mut event);
        let known = known.unwrap_or_else(|reason| before.skip(&mut event, &reason));
        Node::new(Some(event), known.into(), racks)
    }

    /// Works out again what follows from a node that has changed, in every line through it.
    pub(super) fn replay_from(&mut self, id: NodeId, misfit: Misfit) -> Result<(), Error> {
        for id in self.tree.below(id).into_iter().filter(|&id| id != Tree::ROOT) {
            let before = Arc::clone(&self.tree[self.tree.parent(id)].known);
            let event = self.tree.event_mut(id);
            let known = match before.make_again(event) {
                Err(reason) if misfit == Misfit::Waits || event.waiting.is_some() => {
                    before.skip(event, &reason)
                }
                known => known?,
            };
            self.tree[id].known = known.into();
            self.tree.note_kind(id);
        }
        Ok(())
    }

    /// Goes on from the same first position under other options, such as another word list.
    pub(crate) fn restart(&mut self, mut start: Position) -> Result<(), Error> {
        start.leftover_count = self.leftover_count();
        self.change(|game| {
            game.tree[Tree::ROOT].known = Knowledge::new(start).into();
            game.replay_from(Tree::ROOT, Misfit::Refuses)?;
            let tried_racks = game.tried_racks.clone();
            game.show(game.tip(), Some(game.turn()));
            tried_racks.map_or(Ok(()), |racks| game.try_racks(racks))
        })
    }

    /// The seats that the engine plays, in a game that it deals.
    pub fn computers(&self) -> Vec<Seat> {
        self.dealer.iter().flat_map(|dealer| dealer.computers.iter()).collect()
    }

    /// Whether the engine plays a seat.
    pub fn is_computer(&self, seat: Seat) -> bool {
        self.dealer.is_some_and(|dealer| dealer.computers.contains(seat))
    }

    /// The seat on turn or, while a computer is, the next that a person has, if any does.
    pub(super) fn next_person(&self) -> Seat {
        let person = self.position.round().find(|&seat| !self.is_computer(seat));
        person.unwrap_or(self.position.mover())
    }

    pub(crate) fn dealer(&self) -> Option<DealSettings> {
        self.dealer
    }

    pub(crate) fn set_lexicon_name(&mut self, name: String) {
        self.header.lexicon = Some(name);
    }
}

impl Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let events: Vec<_> = self.events().map(Event::kind).collect();
        let mut fields = f.debug_struct("Game");
        fields.field("players", &self.players).field("events", &events).finish_non_exhaustive()
    }
}
