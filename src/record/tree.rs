//! The shape of a game: each event has at most one that continues its line, and any number of
//! variations that follow it instead.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use rpds::{HashTrieSetSync, VectorSync};

use super::event::Event;
use super::replay::Knowledge;
use crate::common::Racks;
use crate::games::EventKind;

pub type NodeId = usize;

/// More than a row of a JSON file takes, apart from its notes.
const ROW_BYTES: usize = 512;

/// By seat, the racks as somebody gave them. Without that, a player holds what they last kept.
pub type GivenRacks = Vec<Option<Racks>>;

#[derive(Clone)]
pub struct Node {
    /// There is none at the root, which is the first position.
    pub event: Option<Event>,
    /// What is known once the event is made.
    pub known: Arc<Knowledge>,
    /// The racks then, for the players who have no later move in the line to say so.
    pub racks: GivenRacks,
    pub parent: Option<NodeId>,
    pub next: Option<NodeId>,
    pub variations: Vec<NodeId>,
}

impl Node {
    pub fn new(event: Option<Event>, known: Arc<Knowledge>, racks: GivenRacks) -> Self {
        Self { event, known, racks, parent: None, next: None, variations: Vec::new() }
    }

    pub fn is_move(&self) -> bool {
        self.event.as_ref().is_some_and(Event::is_move)
    }

    pub fn is_resignation(&self) -> bool {
        self.event.as_ref().is_some_and(|event| event.kind == EventKind::Resigned)
    }

    pub fn children(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        self.next.into_iter().chain(self.variations.iter().copied())
    }
}

/// Clones share their nodes, so a change can be tried on one at no cost for the rest of the game.
#[derive(Clone)]
pub struct Tree {
    nodes: VectorSync<Option<Node>>,
    events: usize,
    /// What its events are, and what they have been.
    kinds: HashTrieSetSync<EventKind>,
    /// The most bytes that its changes can have added to a file, since this was last taken.
    pub growth: usize,
}

impl Tree {
    pub const ROOT: NodeId = 0;

    pub fn new(root: Node) -> Self {
        let nodes = VectorSync::new_sync().push_back(Some(root));
        Self { nodes, events: 0, kinds: HashTrieSetSync::new_sync(), growth: 0 }
    }

    /// How many events all its lines have.
    pub fn events(&self) -> usize {
        self.events
    }

    pub fn contains(&self, id: NodeId) -> bool {
        self.nodes.get(id).is_some_and(Option::is_some)
    }

    fn add(&mut self, node: Node) -> NodeId {
        self.growth += ROW_BYTES + node.event.as_ref().map_or(0, |event| event.notes.most_bytes());
        self.events += 1;
        self.nodes.push_back_mut(Some(node));
        self.note_kind(self.nodes.len() - 1);
        self.nodes.len() - 1
    }

    /// Must follow any change to what a node's event is.
    pub fn note_kind(&mut self, id: NodeId) {
        let kind = &self.event(id).kind;
        if !self.kinds.contains(kind) {
            self.kinds.insert_mut(kind.clone());
        }
    }

    /// The children of a node whose event is this. A new move is compared with none of them.
    pub fn children_that_are(&self, id: NodeId, kind: &EventKind) -> Vec<NodeId> {
        let same = || self[id].children().filter(|&child| self.event(child).kind == *kind);
        if self.kinds.contains(kind) { same().collect() } else { Vec::new() }
    }

    fn take(&mut self, id: NodeId) -> Node {
        self.events -= 1;
        self.nodes[id].take().expect("a node is removed once")
    }

    /// The event of any node but the root.
    pub fn event(&self, id: NodeId) -> &Event {
        self[id].event.as_ref().expect("only the root has no event")
    }

    pub fn event_mut(&mut self, id: NodeId) -> &mut Event {
        self[id].event.as_mut().expect("only the root has no event")
    }

    pub fn parent(&self, id: NodeId) -> NodeId {
        self[id].parent.expect("only the root has no parent")
    }

    /// What is known before a node's event.
    pub fn before(&self, id: NodeId) -> &Knowledge {
        &self[self.parent(id)].known
    }

    /// A node, and those that continue its line.
    pub fn onward(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self[id].next)
    }

    /// A node, and those before it back to the root.
    pub fn backward(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    pub fn end_of_line(&self, id: NodeId) -> NodeId {
        self.onward(id).last().unwrap_or(id)
    }

    /// A node and all that follow it in any line, each after its parent.
    pub fn below(&self, id: NodeId) -> Vec<NodeId> {
        let (mut found, mut waiting) = (Vec::new(), vec![id]);
        while let Some(id) = waiting.pop() {
            found.push(id);
            waiting.extend(self[id].children().rev());
        }
        found
    }

    /// The first node of each variation, after that of any variation that it branches from.
    pub fn variations(&self) -> Vec<NodeId> {
        let mut firsts = Vec::new();
        let mut line = Some(Self::ROOT);
        for done in 0.. {
            let Some(first) = line else { break };
            firsts.extend(self.onward(first).flat_map(|id| self[id].variations.iter().copied()));
            line = firsts.get(done).copied();
        }
        firsts
    }

    /// Adds a node as a variation after `parent`.
    pub fn branch(&mut self, parent: NodeId, node: Node) -> NodeId {
        let id = self.add(Node { parent: Some(parent), ..node });
        self[parent].variations.push(id);
        id
    }

    /// Adds a node to the line of `parent`, ahead of whatever continued that.
    pub fn insert(&mut self, parent: NodeId, node: Node) -> NodeId {
        let next = self[parent].next;
        let id = self.add(Node { parent: Some(parent), next, ..node });
        self[parent].next = Some(id);
        next.into_iter().for_each(|next| self[next].parent = Some(id));
        id
    }

    /// Adds a node in either of those ways.
    pub fn attach(&mut self, parent: NodeId, node: Node, is_variation: bool) -> NodeId {
        if is_variation { self.branch(parent, node) } else { self.insert(parent, node) }
    }

    /// Whether a node is the first of a variation.
    pub fn starts_variation(&self, id: NodeId) -> bool {
        self[id].parent.is_some_and(|parent| self[parent].next != Some(id))
    }

    /// Makes the variations after one node follow another.
    pub fn move_variations(&mut self, from: NodeId, to: NodeId) {
        for id in std::mem::take(&mut self[from].variations) {
            self[id].parent = Some(to);
            self[to].variations.push(id);
        }
    }

    /// Ends a line at a node. What continued it becomes a variation.
    pub fn cut(&mut self, id: NodeId) {
        let node = &mut self[id];
        node.variations.extend(node.next.take());
    }

    /// Makes a node continue its parent's line. What did so becomes a variation.
    pub fn promote(&mut self, id: NodeId) {
        let parent = self.parent(id);
        if self[parent].next != Some(id) {
            self.cut(parent);
            self[parent].variations.retain(|&other| other != id);
            self[parent].next = Some(id);
        }
    }

    /// Takes one node out, and joins up what was before and after it.
    pub fn remove(&mut self, id: NodeId) {
        let parent = self.parent(id);
        self.move_variations(id, parent);
        let Node { next, racks, .. } = self.take(id);
        next.into_iter().for_each(|next| self[next].parent = Some(parent));
        let parent = &mut self[parent];
        match parent.variations.iter().position(|&other| other == id) {
            Some(place) => _ = parent.variations.splice(place..=place, next),
            None => (parent.next, parent.racks) = (next, racks),
        }
    }

    /// Takes out a variation, with all that follows it.
    pub fn prune(&mut self, first: NodeId) {
        let parent = self.parent(first);
        invariant!(self[parent].variations.contains(&first));
        self[parent].variations.retain(|&other| other != first);
        self.below(first).into_iter().for_each(|id| _ = self.take(id));
    }

    /// Whether every node is reached once from the root, names the parent that it is reached from,
    /// and has had any move noted.
    pub fn is_sound(&self) -> bool {
        let nodes = self.below(Self::ROOT);
        let is_parent =
            |&id: &NodeId| self[id].children().all(|child| self[child].parent == Some(id));
        let is_noted =
            |&id: &NodeId| !self[id].is_move() || self.kinds.contains(&self.event(id).kind);
        nodes.len() == self.events + 1
            && nodes.iter().all(is_parent)
            && nodes[1..].iter().all(is_noted)
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        self.nodes[id].as_ref().expect("no line leads to a removed node")
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        self.growth += ROW_BYTES / 2;
        self.nodes[id].as_mut().expect("no line leads to a removed node")
    }
}
