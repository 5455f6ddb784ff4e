//! The ternary search trie: flat, balanced, and with shared suffixes.
//!
//! The letters that can follow a prefix form a balanced binary search tree, stored as one run of
//! nodes. Each node's middle link leads to the tree for the longer prefix. Prefixes with the same
//! endings link to the same tree.

use std::ops::Range;

use ahash::AHashMap;
use bytemuck::{Pod, Zeroable};
use smallvec::SmallVec;

use super::{Block, Changes, Letter, LetterSet, Word, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Node {
    /// The root of the tree of next letters; 0 if no word goes on.
    middle: u32,
    letter: Letter,
    ends_word: u8,
    /// How many nodes its subtree has. That of the earlier letters comes right after it.
    size: u8,
    /// How far ahead the subtree of later letters lies; 0 if there is none.
    higher: u8,
}

impl Node {
    /// How far ahead the subtree of earlier letters lies; 0 if there is none.
    #[inline(always)]
    fn lower(self) -> u8 {
        u8::from(self.size > 1)
    }
}

/// A place in the trie: some letters that start at least one word.
pub type Prefix = Node;

impl Prefix {
    /// The prefix's last letter.
    pub fn letter(self) -> Letter {
        self.letter
    }

    pub fn is_word(self) -> bool {
        self.ends_word != 0
    }

    pub fn goes_on(self) -> bool {
        self.middle != 0
    }
}

/// A view of the nodes. The first stands for the empty prefix.
#[derive(Clone, Copy)]
pub struct Trie<'a>(pub(super) &'a [Node]);

impl Trie<'_> {
    pub fn root(self) -> Prefix {
        self.0[0]
    }

    #[inline]
    pub fn step(self, prefix: Prefix, letter: Letter) -> Option<Prefix> {
        let mut at = prefix.goes_on().then_some(prefix.middle as usize)?;
        loop {
            let node = self.0[at];
            if node.letter == letter {
                return Some(node);
            }
            match if letter < node.letter { node.lower() } else { node.higher } {
                0 => return None,
                ahead => at += ahead as usize,
            }
        }
    }

    pub fn follow(self, prefix: Prefix, letters: &[Letter]) -> Option<Prefix> {
        letters.iter().try_fold(prefix, |prefix, &letter| self.step(prefix, letter))
    }

    pub fn contains(self, word: &[Letter]) -> bool {
        self.follow(self.root(), word).is_some_and(Prefix::is_word)
    }

    /// The letters that make a word between `left` and `right`.
    pub fn between(self, left: &[Letter], among: LetterSet, right: &[Letter]) -> LetterSet {
        let Some(prefix) = self.follow(self.root(), left) else { return LetterSet::NONE };
        let is_word = |longer: &Prefix| self.follow(*longer, right).is_some_and(Prefix::is_word);
        self.branches(prefix, among).filter(is_word).map(Prefix::letter).collect()
    }

    /// Visits each word that can be spelt from so many of each letter.
    pub fn words_from(self, counts: &[u8], mut visit: impl FnMut(&[Letter])) {
        let held = (0..counts.len()).filter(|&index| counts[index] > 0).map(Letter::new).collect();
        self.spell(self.root(), &mut counts.to_vec(), held, &mut Vec::new(), &mut visit);
    }

    fn spell(
        self,
        prefix: Prefix,
        counts: &mut [u8],
        held: LetterSet,
        word: &mut Vec<Letter>,
        visit: &mut impl FnMut(&[Letter]),
    ) {
        for longer in self.branches(prefix, held) {
            let index = longer.letter.index();
            word.push(longer.letter);
            counts[index] -= 1;
            if longer.is_word() {
                visit(word);
            }
            let held = LetterSet(held.0 ^ u64::from(counts[index] == 0) << index);
            self.spell(longer, counts, held, word, visit);
            counts[index] += 1;
            word.pop();
        }
    }

    /// The numbers of all the ways to extend a prefix that goes on, for [`Self::branch`].
    #[inline(always)]
    pub fn every_branch(self, prefix: Prefix) -> Range<u32> {
        prefix.middle..prefix.middle + u32::from(self.branch(prefix.middle).size)
    }

    #[inline(always)]
    pub fn branch(self, number: u32) -> Prefix {
        self.0[number as usize]
    }

    /// Each way to extend `prefix` by one of the `wanted` letters.
    #[inline(always)]
    pub fn branches(self, prefix: Prefix, wanted: LetterSet) -> impl Iterator<Item = Prefix> {
        // A tree has at most 63 nodes, so those still to be seen fit one word.
        let tree = &self.0[prefix.middle as usize..];
        let mut pending = u64::from(prefix.goes_on());
        std::iter::from_fn(move || {
            while pending != 0 {
                let at = pending.trailing_zeros();
                let node = tree[at as usize];
                let lower = u64::from(wanted.meets(LetterSet::before(node.letter))) << at;
                let higher = u64::from(wanted.meets(LetterSet::after(node.letter))) << at;
                pending |= lower << node.lower() | higher << node.higher;
                pending &= pending - 1;
                if wanted.contains(node.letter) {
                    return Some(node);
                }
            }
            None
        })
    }
}

pub(super) fn build(words: &Words) -> Block<Node> {
    let mut builder = Builder { words, nodes: vec![Node::zeroed()], trees: AHashMap::new() };
    builder.nodes[0].middle = builder.tree(0..words.len(), 0);
    Block::from_slice(&builder.nodes)
}

struct Builder<'a> {
    words: &'a Words,
    nodes: Vec<Node>,
    /// Where each distinct tree lies, by its nodes in alphabetical order.
    trees: AHashMap<SmallVec<[Node; 2]>, u32>,
}

impl Builder<'_> {
    /// The tree for the letter at `depth` in a run of words that agree before it.
    fn tree(&mut self, mut run: Range<usize>, depth: usize) -> u32 {
        let mut siblings = SmallVec::new();
        while let Some(first) = run.next() {
            let letter = self.words.get(first)[depth];
            while !run.is_empty() && self.words.get(run.start)[depth] == letter {
                run.start += 1;
            }
            let ends_word = self.words.get(first).len() == depth + 1;
            let middle = self.tree(first + usize::from(ends_word)..run.start, depth + 1);
            siblings.push(Node { middle, letter, ends_word: ends_word.into(), size: 0, higher: 0 });
        }
        if siblings.is_empty() {
            return 0;
        }
        *self.trees.entry(siblings).or_insert_with_key(|siblings| {
            let root = self.nodes.len() as u32;
            lay_out(siblings, &mut self.nodes);
            root
        })
    }
}

/// Works in these changes. Trees are shared, so those on the way to a change are made anew.
pub(super) fn patch(nodes: &mut Block<Node>, changes: &Changes) {
    let (trie, changes, mut more) = (Trie(nodes), Vec::from_iter(changes), Vec::new());
    nodes[0].middle = patch_tree(trie, trie.root(), &changes, 0, &mut more);
    nodes.extend(&more);
}

/// The new tree of the letters after a prefix of `depth` letters, with which all `changes` start.
fn patch_tree(
    trie: Trie,
    prefix: Prefix,
    changes: &[(&Word, &bool)],
    depth: usize,
    more: &mut Vec<Node>,
) -> u32 {
    let mut siblings = Vec::new();
    trie.branches(prefix, LetterSet::ALL).for_each(|node| siblings.push(node));
    for mut run in changes.chunk_by(|a, b| a.0[depth] == b.0[depth]) {
        let letter = run[0].0[depth];
        let old = siblings.extract_if(.., |node| node.letter == letter).next();
        let mut node = old.unwrap_or(Node { letter, ..Node::zeroed() });
        if run[0].0.len() == depth + 1 {
            (node.ends_word, run) = ((*run[0].1).into(), &run[1..]);
        }
        if !run.is_empty() {
            node.middle = patch_tree(trie, node, run, depth + 1, more);
        }
        siblings.extend((node.is_word() || node.goes_on()).then_some(node));
    }
    siblings.sort_by_key(|node| node.letter);
    let root = (trie.0.len() + more.len()) as u32;
    lay_out(&siblings, more);
    if siblings.is_empty() { 0 } else { root }
}

/// Appends the median, then each half in the same way.
fn lay_out(sorted: &[Node], nodes: &mut Vec<Node>) {
    let (lower, rest) = sorted.split_at(sorted.len() / 2);
    let Some((&median, higher)) = rest.split_first() else { return };
    nodes.push(Node {
        size: sorted.len() as u8,
        higher: if higher.is_empty() { 0 } else { 1 + lower.len() as u8 },
        ..median
    });
    lay_out(lower, nodes);
    lay_out(higher, nodes);
}
