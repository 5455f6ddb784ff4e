//! The word graphs of other programs: KWG and KLV (wolges, Macondo, MAGPIE) and DAWG (Quackle).
//!
//! In each, a node has a tile's number, whether a word ends there, whether it is the last of its
//! siblings, and where its children start. The first node leads to the graph of whole words.

use super::MAX_WORD;
use crate::files::Damaged;

/// No path through a sound graph is longer.
const DEEPEST: usize = 2 * MAX_WORD;

#[derive(Clone, Copy)]
struct Node {
    /// The first letter of the alphabet is 1.
    tile: u8,
    ends_word: bool,
    is_last: bool,
    /// 0 if it has none.
    children: usize,
}

#[derive(Clone, Copy)]
enum Nodes<'a> {
    Kwg(&'a [[u8; 4]]),
    /// Quackle's first version, in which a bit marks the end of a word.
    OldDawg(&'a [[u8; 7]]),
    /// Its second, in which a word ends wherever the last three bytes are not 0.
    Dawg(&'a [[u8; 7]]),
}

#[derive(Clone, Copy)]
pub struct Graph<'a> {
    nodes: Nodes<'a>,
    /// The labels of its letters, each followed by a space, if the file has them.
    letters: &'a str,
}

/// At least one node, and no byte over.
fn whole_nodes<const SIZE: usize>(bytes: &[u8]) -> Result<&[[u8; SIZE]], Damaged> {
    match bytes.as_chunks() {
        (nodes @ [_, ..], []) => Ok(nodes),
        _ => Err(Damaged),
    }
}

impl<'a> Graph<'a> {
    pub fn of_kwg(bytes: &'a [u8]) -> Result<Self, Damaged> {
        Ok(Self { nodes: Nodes::Kwg(whole_nodes(bytes)?), letters: "" })
    }

    pub fn of_dawg(bytes: &'a [u8]) -> Result<Self, Damaged> {
        // The version is followed by a hash of 16 bytes, 3 for the count of words, and 1 for that of letters.
        let (&count, rest) = match bytes {
            [0, ..] => return Ok(Self { nodes: Nodes::OldDawg(whole_nodes(bytes)?), letters: "" }),
            [1, ..] => bytes.get(20..).and_then(<[u8]>::split_first).ok_or(Damaged)?,
            _ => return Err(Damaged),
        };
        let labels = rest.split_inclusive(|&byte| byte == b' ').take(count.into());
        let (letters, nodes) = rest.split_at(labels.map(<[u8]>::len).sum());
        let letters = str::from_utf8(letters).map_err(|_| Damaged)?;
        Ok(Self { nodes: Nodes::Dawg(whole_nodes(nodes)?), letters })
    }

    /// The labels of its letters by their numbers. There are none unless the file has them.
    pub fn labels(self) -> Vec<String> {
        // Quackle may put bars around a label, as we put brackets.
        self.letters.split_whitespace().map(|label| label.trim_matches('|').into()).collect()
    }

    fn len(self) -> usize {
        match self.nodes {
            Nodes::Kwg(nodes) => nodes.len(),
            Nodes::OldDawg(nodes) | Nodes::Dawg(nodes) => nodes.len(),
        }
    }

    fn node(self, at: usize) -> Option<Node> {
        let of_dawg = |[a, b, c, flags, ..]: [u8; 7], letter_bits: u8, ends_word| Node {
            tile: (flags & letter_bits) + 1,
            ends_word,
            is_last: flags & 64 != 0,
            children: u32::from_be_bytes([0, a, b, c]) as usize,
        };
        match self.nodes {
            Nodes::Kwg(nodes) => nodes.get(at).map(|&[a, b, flags, tile]| Node {
                tile,
                ends_word: flags & 128 != 0,
                is_last: flags & 64 != 0,
                children: u32::from_le_bytes([a, b, flags & 63, 0]) as usize,
            }),
            Nodes::OldDawg(nodes) => {
                nodes.get(at).map(|&node| of_dawg(node, 31, node[3] & 32 != 0))
            }
            Nodes::Dawg(nodes) => nodes.get(at).map(|&node| of_dawg(node, 63, node[4..] != [0; 3])),
        }
    }

    fn children(self, parent: Node, depth: usize) -> Result<impl Iterator<Item = Node>, Damaged> {
        let later = (parent.children..).map_while(move |at| self.node(at));
        let last = || later.clone().take(u8::MAX.into()).position(|node| node.is_last);
        let count = if parent.children == 0 { 0 } else { 1 + last().ok_or(Damaged)? };
        // With no loop and no dead end, every step leads to a word.
        let is_dead_end = depth > 0 && count == 0 && !parent.ends_word;
        if depth > DEEPEST || is_dead_end { Err(Damaged) } else { Ok(later.take(count)) }
    }

    /// How many words there are, without visiting each: a few nodes can stand for very many.
    pub fn count(self) -> Result<u32, Damaged> {
        self.count_below(self.node(0).ok_or(Damaged)?, 0, &mut vec![None; self.len()])
    }

    fn count_below(
        self,
        parent: Node,
        depth: usize,
        known: &mut [Option<u32>],
    ) -> Result<u32, Damaged> {
        let children = self.children(parent, depth)?;
        if let Some(count) = known[parent.children] {
            return Ok(count);
        }
        let mut count = 0u32;
        for node in children {
            let below = self.count_below(node, depth + 1, known)?;
            count = count.saturating_add(below).saturating_add(node.ends_word.into());
        }
        known[parent.children] = Some(count);
        Ok(count)
    }

    /// Visits each word in order, as its tiles' numbers. A refusal from `visit` ends the walk.
    pub fn each_word<E: From<Damaged>>(self, visit: Visitor<E>) -> Result<(), E> {
        self.walk(self.node(0).ok_or(Damaged)?, &mut Vec::new(), visit)
    }

    fn walk<E: From<Damaged>>(
        self,
        parent: Node,
        word: &mut Vec<u8>,
        visit: Visitor<E>,
    ) -> Result<(), E> {
        for node in self.children(parent, word.len())? {
            word.push(node.tile);
            if node.ends_word {
                visit(word)?;
            }
            self.walk(node, word, visit)?;
            word.pop();
        }
        Ok(())
    }
}

type Visitor<'a, E> = &'a mut dyn FnMut(&[u8]) -> Result<(), E>;
