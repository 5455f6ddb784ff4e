//! A whole game: what it holds, and moving about in it.

use std::fmt::{self, Debug};
use std::sync::Arc;

use super::event::{Event, Player};
use super::replay::Knowledge;
use super::sheet::Dealer;
use super::texts::Texts;
use super::tree::{Node, NodeId, StatedRacks, Tree};
use crate::common::{Move, Racks, Seat};
use crate::error::{Error, ErrorKind};
use crate::games::{EventKind, LeftoverCount, Origin, Position};

/// Far more than any game has, and few enough to replay at once.
pub const MOST_EVENTS: usize = 5000;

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
    pub(super) origin: Origin,
    pub(super) players: Vec<Player>,
    /// The lines of a GCG file that say nothing about the play, such as its title.
    pub(super) labels: Texts,
    pub(super) dealer: Option<Dealer>,
    /// Whether it came from another program's GCG, whose way of writing it keeps.
    pub(super) is_imported: bool,
    pub(super) tree: Tree,

    /// The line in view, from the root. It may stop before the tree's line does.
    pub(super) line: Vec<NodeId>,
    /// The place in that line of the last event that is made. The next one, if any, is a move.
    pub(super) at: usize,
    /// Racks that are being tried in view, and that the move on record there does not fit.
    pub(super) supposed: Option<Racks>,
    pub(super) position: Position,

    /// Each place that it was opened from or saved to, with a hash of what was there then.
    pub(super) copies: Vec<(String, u64)>,
    pub(super) remarks: Vec<String>,
}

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
}

pub(super) fn refusal(problem: impl fmt::Display) -> Error {
    ErrorKind::BadMove.because(problem)
}

impl Game {
    /// A game that starts from a position, with no moves yet.
    pub fn new(mut position: Position) -> Self {
        position.crossword_mut().into_iter().for_each(|crossword| crossword.forget_last_move());
        let known = |seat| match seat == position.mover() {
            true => Some(position.racks()),
            false => Some(position.rack(seat).into()),
        };
        let racks = position.seats().map(known).collect();
        let root = Node::new(None, Knowledge::new(position.clone()).into(), racks);
        Self {
            origin: position.origin(),
            players: position.seats().map(Player::of_seat).collect(),
            labels: Texts::default(),
            dealer: None,
            is_imported: false,
            tree: Tree::new(root),
            line: vec![Tree::ROOT],
            at: 0,
            supposed: None,
            position,
            copies: Vec::new(),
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

    /// The seat that the engine plays, in a game that it deals.
    pub fn computer(&self) -> Option<Seat> {
        self.dealer?.computer
    }

    pub(crate) fn dealer(&self) -> Option<Dealer> {
        self.dealer
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.origin
    }

    /// How the tiles that are left at the end count.
    pub fn leftover_count(&self) -> LeftoverCount {
        self.start().leftover_count
    }

    pub(super) fn start(&self) -> &Position {
        &self.tree[Tree::ROOT].after.position
    }

    /// What a person should be told of the changes since the last call, such as a slip in a file.
    pub fn take_remarks(&mut self) -> Vec<String> {
        std::mem::take(&mut self.remarks)
    }

    pub(crate) fn put_remarks_first(&mut self, remarks: impl IntoIterator<Item = String>) {
        self.remarks.splice(..0, remarks);
    }

    /// Every event of the line in view, the later ones too.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.line[1..].iter().map(|&id| self.tree.event(id))
    }

    /// The events of a turn of that line: its move, and then any challenge, count or penalty.
    pub fn events_of(&self, turn: usize) -> impl Iterator<Item = &Event> {
        let start = self.place_of(turn).unwrap_or(self.line.len());
        let events = self.line[start..].iter().map(|&id| self.tree.event(id)).enumerate();
        events.take_while(|(place, event)| *place == 0 || !event.is_move()).map(|(_, event)| event)
    }

    /// The notes that stand before the first move.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().filter_map(|label| label.strip_prefix("#note "))
    }

    /// How many moves the line in view has.
    pub fn turns(&self) -> usize {
        self.move_places().count()
    }

    /// The turn in view, which is about to be taken. At the end it is one more than [`Game::turns`].
    pub fn turn(&self) -> usize {
        1 + self.move_places().take_while(|&place| place <= self.at).count()
    }

    /// The places in the line in view that hold moves.
    pub(super) fn move_places(&self) -> impl DoubleEndedIterator<Item = usize> {
        (1..self.line.len()).filter(|&place| self.tree[self.line[place]].is_move())
    }

    pub(super) fn place_of(&self, turn: usize) -> Option<usize> {
        self.move_places().nth(turn.checked_sub(1)?)
    }

    /// The node of a turn's move.
    pub(super) fn node_of(&self, turn: usize) -> Result<NodeId, Error> {
        self.place_of(turn).map(|place| self.line[place]).ok_or_else(|| self.no_turn(turn))
    }

    fn no_turn(&self, turn: usize) -> Error {
        let problem = format!("there is no turn {turn}: the game has {}", self.turns());
        ErrorKind::BadPosition.because(problem)
    }

    /// The last node that is made in view.
    pub(super) fn here(&self) -> NodeId {
        self.line[self.at]
    }

    pub(super) fn tip(&self) -> NodeId {
        self.line[self.line.len() - 1]
    }

    /// Whether what is added in view goes on with a line, and starts no variation.
    pub(super) fn is_at_end(&self) -> bool {
        self.here() == self.tip() && self.tree[self.here()].next.is_none()
    }

    /// The position before each move of the line in view, as its mover saw it, and then the last.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let before = self.move_places().map(|place| self.before_move(self.line[place]));
        before.chain(std::iter::once_with(|| self.at_end(self.tip())))
    }

    pub(super) fn before_move(&self, id: NodeId) -> Position {
        let (event, before) = (self.tree.event(id), &self.tree[self.tree.parent(id)].after);
        before.before_move(event.seat, &event.racks).expect("the move was made from this position")
    }

    /// The position after a node, if its line were to end there.
    pub(super) fn at_end(&self, id: NodeId) -> Position {
        let after = &self.tree[id].after;
        let mover = after.position.mover();
        let racks = after.racks(mover, self.racks_after(id)[mover.index()].as_ref());
        let unknown = || after.at_end(&Racks::default());
        after.at_end(&racks).or_else(|_| unknown()).expect("any position allows unknown racks")
    }

    /// The stated racks after a node. Each is that of the player's next move, if they make one.
    pub(super) fn racks_after(&self, id: NodeId) -> StatedRacks {
        let later = || self.line.iter().copied().skip_while(|&other| other != id).skip(1);
        let tip = if later().next().is_some() { self.tip() } else { id };
        let later = || later().chain(self.tree.onward(tip).skip(1));
        let last = &self.tree[self.tree.end_of_line(tip)].racks;
        let of_seat = |seat: Seat| {
            let next = later()
                .map(|id| self.tree.event(id))
                .find(|event| event.seat == seat && event.is_move());
            next.map_or_else(|| last[seat.index()].clone(), |event| event.stated.clone())
        };
        self.start().seats().map(of_seat).collect()
    }

    /// Shows the line that ends at `tip`, before a turn or else at its end.
    pub(super) fn show(&mut self, tip: NodeId, turn: Option<usize>) {
        // A line never stops between a move and what belongs to it, such as a challenge.
        let rest = self.tree.onward(tip).skip(1).take_while(|&id| !self.tree[id].is_move());
        self.line = self.tree.backward(rest.last().unwrap_or(tip)).collect();
        self.line.reverse();
        let next = turn.and_then(|turn| self.place_of(turn));
        self.at = next.unwrap_or(self.line.len()) - 1;
        self.supposed = None;
        self.position = match next {
            Some(place) => self.before_move(self.line[place]),
            None => self.at_end(self.tip()),
        };
    }

    /// Shows the position before a turn of the line in view. One past its last turn is its end.
    pub fn go_to(&mut self, turn: usize) -> Result<(), Error> {
        if !(1..=self.turns() + 1).contains(&turn) {
            return Err(self.no_turn(turn));
        }
        if turn != self.turn() {
            self.show(self.tip(), Some(turn));
        }
        Ok(())
    }

    /// Shows the end of the line in view.
    pub fn go_to_end(&mut self) {
        if self.here() != self.tip() {
            self.show(self.tip(), None);
        }
    }

    /// Whether the line in view is not the main line.
    pub fn is_in_variation(&self) -> bool {
        self.tip() != self.tree.end_of_line(Tree::ROOT)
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
            }
        };
        (1..).zip(self.tree.variations()).map(describe).collect()
    }

    /// Shows the end of a variation.
    pub fn go_to_variation(&mut self, number: usize) -> Result<(), Error> {
        let firsts = self.tree.variations();
        let problem = || format!("there is no variation {number}: the game has {}", firsts.len());
        let first = number.checked_sub(1).and_then(|index| firsts.get(index));
        let first = *first.ok_or_else(|| ErrorKind::BadPosition.because(problem()))?;
        self.show(self.tree.end_of_line(first), None);
        Ok(())
    }

    /// Whether the move of a turn was challenged off.
    pub fn is_withdrawn(&self, turn: usize) -> bool {
        self.events_of(turn).any(|event| event.kind == EventKind::Withdrawn)
    }

    /// Does some work on the game, or else none of it.
    pub(super) fn change<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut changed = self.clone();
        let result = work(&mut changed)?;
        debug_assert!(
            changed.tree.is_sound() && changed.line.iter().all(|&id| changed.tree.contains(id))
        );
        changed.check_size()?;
        *self = changed;
        Ok(result)
    }

    pub(super) fn check_size(&self) -> Result<(), Error> {
        let is_too_large = self.tree.events() > MOST_EVENTS;
        if is_too_large {
            Err(refusal(format!("a game has at most {MOST_EVENTS} events")))
        } else {
            Ok(())
        }
    }

    /// A node for an event that follows `parent`, if it can.
    pub(super) fn node_after(
        &self,
        parent: NodeId,
        mut event: Event,
        racks: StatedRacks,
    ) -> Result<Node, Error> {
        let after = self.tree[parent].after.after(&mut event)?;
        Ok(Node::new(Some(event), after.into(), racks))
    }

    /// Works out again what follows from a node that has changed, in every line through it.
    pub(super) fn replay_from(&mut self, id: NodeId) -> Result<(), Error> {
        for id in self.tree.below(id).into_iter().filter(|&id| id != Tree::ROOT) {
            let before = Arc::clone(&self.tree[self.tree.parent(id)].after);
            self.tree[id].after = before.after(self.tree.event_mut(id))?.into();
        }
        Ok(())
    }

    /// Goes on from the same first position under other options, such as another word list.
    pub(crate) fn restart(&mut self, mut start: Position) -> Result<(), Error> {
        start.leftover_count = self.leftover_count();
        self.change(|game| {
            game.tree[Tree::ROOT].after = Knowledge::new(start).into();
            game.replay_from(Tree::ROOT)?;
            let supposed = game.supposed.clone();
            game.show(game.tip(), Some(game.turn()));
            supposed.map_or(Ok(()), |racks| game.suppose(racks))
        })
    }

    /// Tries other racks in view, as the start of a line that has no move yet.
    pub(super) fn suppose(&mut self, racks: Racks) -> Result<(), Error> {
        let position = self.tree[self.here()].after.before_move(self.position.mover(), &racks)?;
        self.line.truncate(self.at + 1);
        (self.position, self.supposed) = (position, Some(racks));
        Ok(())
    }

    pub(crate) fn set_lexicon_name(&mut self, name: String) {
        self.origin.lexicon = Some(name);
    }
}

impl Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let events: Vec<_> = self.events().map(Event::kind).collect();
        let mut fields = f.debug_struct("Game");
        fields.field("players", &self.players).field("events", &events).finish_non_exhaustive()
    }
}
