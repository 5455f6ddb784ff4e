//! The word graphs of wolges, Macondo and MAGPIE, as KWG and KLV files hold them.
//!
//! A node is 32 bits: a tile's number, whether a word ends there, whether it is the last of its
//! siblings, and where its children start. The first node leads to the graph of whole words.

use super::MAX_WORD;
use crate::files::Damaged;

const ENDS_WORD: u32 = 1 << 23;
const IS_LAST: u32 = 1 << 22;

/// No path through a sound graph is longer.
const DEEPEST: usize = 2 * MAX_WORD;

#[derive(Clone, Copy)]
pub struct Graph<'a>(&'a [[u8; 4]]);

impl<'a> Graph<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, Damaged> {
        match bytes.as_chunks() {
            (nodes @ [_, ..], []) => Ok(Self(nodes)),
            _ => Err(Damaged),
        }
    }

    fn root(self) -> u32 {
        u32::from_le_bytes(self.0[0])
    }

    fn children(self, parent: u32, depth: usize) -> Result<impl Iterator<Item = u32>, Damaged> {
        let first = (parent % IS_LAST) as usize;
        let later =
            self.0.get(first..).ok_or(Damaged)?.iter().map(|&node| u32::from_le_bytes(node));
        let last = || later.clone().take(u8::MAX.into()).position(|node| node & IS_LAST != 0);
        let count = if first == 0 { 0 } else { 1 + last().ok_or(Damaged)? };
        // With no loop and no dead end, every step leads to a word.
        let is_dead_end = depth > 0 && count == 0 && parent & ENDS_WORD == 0;
        if depth > DEEPEST || is_dead_end { Err(Damaged) } else { Ok(later.take(count)) }
    }

    /// How many words there are, without visiting each: a few nodes can stand for very many.
    pub fn count(self) -> Result<u32, Damaged> {
        self.count_below(self.root(), 0, &mut vec![None; self.0.len()])
    }

    fn count_below(
        self,
        parent: u32,
        depth: usize,
        known: &mut [Option<u32>],
    ) -> Result<u32, Damaged> {
        let children = self.children(parent, depth)?;
        let first = (parent % IS_LAST) as usize;
        if let Some(count) = known[first] {
            return Ok(count);
        }
        let mut count = 0u32;
        for node in children {
            let below = self.count_below(node, depth + 1, known)?;
            count = count.saturating_add(below).saturating_add((node & ENDS_WORD != 0).into());
        }
        known[first] = Some(count);
        Ok(count)
    }

    /// Visits each word in order, as its tiles' numbers. A refusal from `visit` ends the walk.
    pub fn each_word<E: From<Damaged>>(self, visit: Visitor<E>) -> Result<(), E> {
        self.walk(self.root(), &mut Vec::new(), visit)
    }

    fn walk<E: From<Damaged>>(
        self,
        parent: u32,
        word: &mut Vec<u8>,
        visit: Visitor<E>,
    ) -> Result<(), E> {
        for node in self.children(parent, word.len())? {
            word.push((node >> 24) as u8);
            if node & ENDS_WORD != 0 {
                visit(word)?;
            }
            self.walk(node, word, visit)?;
            word.pop();
        }
        Ok(())
    }
}

type Visitor<'a, E> = &'a mut dyn FnMut(&[u8]) -> Result<(), E>;
