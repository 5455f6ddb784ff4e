//! Every play, by walking the trie.
//!
//! One walk serves many starts at once: beside the prefix goes a set of the squares on which it
//! could go on, for as many lanes as fit 128 bits.

use super::{Grid, Hand, Shortlist, speller};
use crate::bits;
use crate::games::crossword::tile::KINDS;
use crate::games::crossword::{Lane, MAX_RACK, Tile};
use crate::lexicon::{Letter, LetterSet, Prefix, Trie};
use crate::search::Deadline;

/// A bit for each square of some lanes, and for one past the end of each.
type Squares = u128;

/// The deadline is looked at after this many steps.
const PATIENCE: u32 = 1024;

/// The lanes that may hold a play, in groups that are each walked at once.
pub fn strips(grid: &Grid) -> Vec<Vec<Lane>> {
    let size = grid.board().size();
    let lanes: Vec<Lane> = Lane::all(size).filter(|&lane| grid.anchors(lane) != 0).collect();
    lanes.chunks(Squares::BITS as usize / (size + 1)).map(Vec::from).collect()
}

/// Offers every play in one of those groups. Returns whether that was done before the deadline.
pub fn offer_plays(
    lanes: &[Lane],
    grid: &Grid,
    hand: &Hand,
    shortlist: &mut Shortlist,
    deadline: &Deadline,
) -> bool {
    let (strip, trie) = (&Strip::new(grid, lanes), grid.kit.lexicon.trie());
    let (word, held, letters) = (Vec::new(), [0; KINDS], LetterSet::NONE);
    let mut walk = Walk {
        grid,
        hand,
        shortlist,
        deadline,
        trie,
        strip,
        word,
        held,
        letters,
        steps: 0,
        is_cut: false,
    };
    hand.rack().iter().for_each(|&tile| walk.put_back(tile));
    let left = hand.rack().len();
    walk.extend(trie.root(), strip.starts & strip.near[left], 0, left);
    !walk.is_cut
}

/// Some lanes side by side.
struct Strip<'a> {
    lanes: &'a [Lane],
    /// By letter: where it lies, and where it may be put.
    holds: [Squares; 64],
    allows: [Squares; 64],
    /// The letter on each filled square.
    letters: [Letter; Squares::BITS as usize],
    filled: Squares,
    anchors: Squares,
    /// Where a word may start.
    starts: Squares,
    /// The squares from which so many tiles reach an anchor.
    near: [Squares; MAX_RACK + 1],
}

impl<'a> Strip<'a> {
    fn new(grid: &Grid, lanes: &'a [Lane]) -> Self {
        let (board, alphabet) = (grid.board(), grid.kit.lexicon.letters());
        let (mut holds, mut allows, mut letters) = ([0; 64], [0; 64], [Letter::default(); 128]);
        let (mut filled, mut vacant, mut anchors, mut open) = (0, 0, 0, 0);
        for (&lane, offset) in lanes.iter().zip((0..).step_by(board.size() + 1)) {
            filled |= Squares::from(board.filled(lane)) << offset;
            vacant |= Squares::from(board.vacant(lane)) << offset;
            anchors |= Squares::from(grid.anchors(lane)) << offset;
            open |= Squares::from(board.vacant(lane) & !grid.anchors(lane)) << offset;
            for place in bits::ones(board.filled(lane)) {
                letters[offset + place] = board.get(lane, place).unwrap_or_default().letter();
                holds[letters[offset + place].index()] |= 1 << (offset + place);
            }
            for place in bits::ones(grid.anchors(lane)) {
                for letter in (grid.allowed(lane, place) & alphabet).iter() {
                    allows[letter.index()] |= 1 << (offset + place);
                }
            }
        }
        allows.iter_mut().for_each(|squares| *squares |= open);
        let mut near = [0; MAX_RACK + 1];
        for tiles in 1..=MAX_RACK {
            near[tiles] = filled | anchors | near[tiles - 1] >> 1 & vacant;
        }
        let starts = (filled | vacant) & !(filled << 1);
        Self { lanes, holds, allows, letters, filled, anchors, starts, near }
    }
}

fn each(squares: Squares) -> impl Iterator<Item = usize> {
    bits::ones(squares as u64).chain(bits::ones((squares >> 64) as u64).map(|bit| bit + 64))
}

struct Walk<'a> {
    grid: &'a Grid<'a>,
    hand: &'a Hand,
    shortlist: &'a mut Shortlist,
    deadline: &'a Deadline,
    trie: Trie<'a>,
    strip: &'a Strip<'a>,
    word: Vec<Letter>,
    /// The tiles that are left, and the letters on them.
    held: [u8; KINDS],
    letters: LetterSet,
    steps: u32,
    is_cut: bool,
}

impl Walk<'_> {
    fn put_back(&mut self, tile: Tile) {
        self.held[tile.kind()] += 1;
        self.letters.insert(tile.letter());
    }

    fn take(&mut self, tile: Tile) {
        self.held[tile.kind()] -= 1;
        self.letters.0 ^= u64::from(self.held[tile.kind()] == 0) << tile.letter().index();
    }

    /// Goes on from a prefix whose next letter lies on `next`. Of those squares, `anchored` end
    /// a placing that has covered an anchor.
    fn extend(&mut self, prefix: Prefix, next: Squares, anchored: Squares, left: usize) {
        self.steps += 1;
        self.is_cut |= self.steps.is_multiple_of(PATIENCE) && self.deadline.has_passed();
        if self.is_cut {
            return;
        }
        let strip = self.strip;
        let (has_room, has_blank) = (next & !strip.filled != 0, self.held[Tile::BLANK.kind()] > 0);
        let on_board =
            || each(next & strip.filled).map(|at| strip.letters[at]).collect::<LetterSet>();
        let wanted = match (has_room, has_blank) {
            (true, true) => LetterSet::ALL,
            (true, false) => on_board() | self.letters,
            (false, _) => on_board(),
        };
        let trie = self.trie;
        trie.branches(prefix, wanted, |longer| {
            let letter = longer.letter();
            let through = next & strip.holds[letter.index()];
            if through != 0 {
                self.step(longer, through, anchored, left);
            }
            // A blank stands in only for a tile that is lacking; the speller tries the other ways.
            let tile = if self.letters.contains(letter) { Tile::of(letter) } else { Tile::BLANK };
            let anchored = anchored | strip.anchors;
            let put = next & strip.allows[letter.index()];
            if self.held[tile.kind()] > 0 && put != 0 {
                self.take(tile);
                self.step(longer, put & (anchored | strip.near[left - 1] >> 1), anchored, left - 1);
                self.put_back(tile);
            }
        });
    }

    /// Takes the prefix's last letter onto `squares`.
    #[inline]
    fn step(&mut self, prefix: Prefix, squares: Squares, anchored: Squares, left: usize) {
        let (next, anchored) = (squares << 1, (squares & anchored) << 1);
        self.word.push(prefix.letter());
        if prefix.is_word() {
            let stride = self.grid.board().size() + 1;
            for end in each(anchored & !self.strip.filled) {
                let start = (self.strip.lanes[end / stride], end % stride - self.word.len());
                let (hand, whole) = (self.hand, self.hand.rack().whole());
                speller::offer_word(self.grid, hand, self.shortlist, start, &self.word, whole);
            }
        }
        let next = if left == 0 { next & self.strip.filled } else { next };
        if prefix.goes_on() && next != 0 {
            self.extend(prefix, next, anchored & next, left);
        }
        self.word.pop();
    }
}
