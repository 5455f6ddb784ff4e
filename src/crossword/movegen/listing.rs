//! Every play, by walking the trie.
//!
//! One walk serves many starts at once: beside the prefix goes the set of the squares on which it
//! could go on.

use fearless_simd::Simd;

use super::grid::Grid;
use super::hand::Hand;
use super::shortlist::Shortlist;
use super::speller;
use super::strip::{Squares, Strip};
use crate::crossword::Tile;
use crate::crossword::tile::KINDS;
use crate::lexicon::{Letter, LetterSet, Prefix, Trie};
use crate::search::Deadline;

/// The deadline is looked at after this many steps, which count as one node.
const PATIENCE: u32 = 1024;

/// Offers each play in a strip whose word starts with one of `initials`. Returns whether that was
/// done before the deadline.
pub fn offer_plays(
    strip: &Strip,
    initials: LetterSet,
    grid: &Grid,
    hand: &Hand,
    shortlist: &mut Shortlist,
    deadline: &Deadline,
) -> bool {
    let trie = grid.config.lexicon.trie();
    let left = hand.rack().len();
    let word = [Letter::default(); 32];
    let held = [0; KINDS];
    let letters = LetterSet::NONE;
    let mut walk = Walk {
        grid,
        hand,
        shortlist,
        deadline,
        trie,
        strip,
        word,
        length: 0,
        held,
        letters,
        steps: 0,
        is_cut: false,
    };
    hand.rack().iter().for_each(|&tile| walk.put_back(tile));
    let starts = Placings { next: strip.starts & strip.near[left], anchored: Squares::default() };
    fearless_simd::dispatch!(grid.config.vectors, simd => {
        for prefix in trie.branches(trie.root(), initials) {
            walk.try_letter(simd, prefix, &starts, LetterSet::ALL, left);
        }
    });
    !walk.is_cut
}

/// The ways in which a prefix may lie, each by the square of its next letter.
struct Placings {
    next: Squares,
    /// Those that have covered an anchor.
    anchored: Squares,
}

struct Walk<'a> {
    grid: &'a Grid<'a>,
    hand: &'a Hand,
    shortlist: &'a mut Shortlist,
    deadline: &'a Deadline,
    trie: Trie<'a>,
    strip: &'a Strip,
    word: [Letter; 32],
    length: usize,
    /// The tiles that are left, and the letters on them.
    held: [u8; KINDS],
    letters: LetterSet,
    steps: u32,
    is_cut: bool,
}

impl Walk<'_> {
    #[inline(always)]
    fn put_back(&mut self, tile: Tile) {
        self.held[tile.kind()] += 1;
        self.letters.insert(tile.letter());
    }

    #[inline(always)]
    fn take(&mut self, tile: Tile) {
        self.held[tile.kind()] -= 1;
        self.letters.0 ^= u64::from(self.held[tile.kind()] == 0) << tile.letter().index();
    }

    /// Goes on from a prefix, with `left` tiles.
    #[inline(always)]
    fn extend<S: Simd>(&mut self, simd: S, prefix: Prefix, placings: &Placings, left: usize) {
        self.steps += 1;
        self.is_cut |= self.steps.is_multiple_of(PATIENCE) && self.deadline.has_passed_after(1);
        if self.is_cut {
            return;
        }
        let strip = self.strip;
        let trie = self.trie;
        let mut on_board = LetterSet::NONE;
        (placings.next & strip.filled).each(|at| on_board.insert(strip.letters[at]));
        let in_hand = if self.held[Tile::BLANK.kind()] > 0 { LetterSet::ALL } else { self.letters };
        let wanted =
            if (placings.next & !strip.filled).any() { on_board | in_hand } else { on_board };
        for longer in trie.branches(prefix, wanted) {
            self.try_letter(simd, longer, placings, on_board, left);
        }
    }

    /// Tries the prefix's last letter through the board, if it may be there, and from the rack.
    #[inline(always)]
    fn try_letter<S: Simd>(
        &mut self,
        simd: S,
        prefix: Prefix,
        placings: &Placings,
        on_board: LetterSet,
        left: usize,
    ) {
        let (strip, letter) = (self.strip, prefix.letter());
        if on_board.contains(letter) {
            self.step(
                simd,
                prefix,
                placings.next & strip.holds[letter.index()],
                placings.anchored,
                left,
            );
        }
        // A blank stands in only for a tile that is lacking; the speller tries the other ways.
        let tile = if self.letters.contains(letter) { Tile::of(letter) } else { Tile::BLANK };
        if self.held[tile.kind()] > 0 {
            let anchored = placings.anchored | strip.anchors;
            let put = placings.next
                & strip.allows[letter.index()]
                & (anchored | strip.near[left - 1].previous());
            self.take(tile);
            self.step(simd, prefix, put, anchored, left - 1);
            self.put_back(tile);
        }
    }

    /// Takes the prefix's last letter onto `squares`.
    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        prefix: Prefix,
        squares: Squares,
        anchored: Squares,
        left: usize,
    ) {
        let next = squares.next();
        let anchored = (squares & anchored).next();
        self.word[self.length % 32] = prefix.letter();
        self.length += 1;
        let ends = anchored & !self.strip.filled;
        if prefix.is_word() & ends.any() {
            ends.each(|end| self.offer(end));
        }
        let next = if left == 0 { next & self.strip.filled } else { next };
        if prefix.goes_on() & next.any() {
            self.go_on(simd, prefix, &Placings { next, anchored: anchored & next }, left);
        }
        self.length -= 1;
    }

    /// A call of its own ends the inlining, and has to ask for the vector instructions again.
    fn go_on<S: Simd>(&mut self, simd: S, prefix: Prefix, placings: &Placings, left: usize) {
        simd.vectorize(
            #[inline(always)]
            || self.extend(simd, prefix, placings, left),
        );
    }

    #[inline(never)]
    fn offer(&mut self, end: usize) {
        let (lane, end) = self.strip.places[end];
        let whole = self.hand.rack().whole();
        let start = (lane, usize::from(end) - self.length);
        let word = &self.word[..self.length];
        speller::offer_word(self.grid, self.hand, self.shortlist, start, word, whole);
    }
}
