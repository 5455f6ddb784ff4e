//! The best few moves, without listing the rest: spans are visited from the highest bound down,
//! until none can win.

use super::bounds::UNANSWERED;
use super::grid::{Grid, Places};
use super::hand::Hand;
use super::listing::Walk;
use super::lookups::MOST_BLANKS;
use super::precedent::Precedent;
use super::scan::Scan;
use super::shared::SharedPlays;
use super::shortlist::Shortlist;
use super::slots::{Column, SLOTS};
use super::strip::Strip;
use super::threats::Threats;
use crate::crossword::ScoredMove;
use crate::lexicon::LetterSet;
use crate::search::Deadline;

/// Few plays spoil so many threats, and each one costs every span a step.
const THREATS_IN_VECTORS: usize = 10;

/// Which moves are wanted: the best `keep` of those whose equity reaches `floor`, and is within any
/// `reach` of the best, when up to `exchangeable` tiles may be exchanged.
#[derive(Clone, Copy, PartialEq)]
pub struct Wanted {
    pub exchangeable: usize,
    pub keep: usize,
    pub floor: i32,
    pub reach: Option<i32>,
}

/// Working space for finding moves.
#[derive(Clone)]
pub struct BestMoveFinder {
    scan: Scan,
    shortlist: Shortlist,
    /// By slot: its marks for a scan, or which threats it spoils.
    marks: Box<Column>,
}

impl BestMoveFinder {
    /// Past the deadline, a rack with several blanks may get less than its best moves.
    pub fn new(deadline: Deadline) -> Self {
        let marks = Box::new([0; SLOTS]);
        Self { scan: Scan::new(deadline), shortlist: Shortlist::default(), marks }
    }

    pub fn deadline(&self) -> &Deadline {
        &self.scan.deadline
    }

    /// The best `keep` moves, best first, when up to `exchangeable` tiles may be exchanged.
    pub fn top(
        &mut self,
        grid: &mut Grid,
        hand: &mut Hand,
        exchangeable: usize,
        keep: usize,
    ) -> &[ScoredMove] {
        self.find(grid, hand, Wanted { exchangeable, keep, floor: i32::MIN, reach: None })
    }

    /// The wanted moves, best first.
    pub fn find(&mut self, grid: &mut Grid, hand: &mut Hand, wanted: Wanted) -> &[ScoredMove] {
        self.start(hand, wanted);
        if can_scan(grid, hand) {
            grid.refresh();
            hand.prepare_subracks(grid.config);
            self.scan.start(grid, hand, &grid.slots().marks);
            self.descend(grid, hand);
        } else {
            self.walk_trie(grid, hand);
        }
        self.finish(hand, wanted)
    }

    /// The same for the rack of `shared`, on a grid that is its board after one more play, or
    /// none. Only the plays that touch that one are looked for anew.
    pub fn find_after(
        &mut self,
        grid: &mut Grid,
        has_play: bool,
        shared: &mut SharedPlays,
        wanted: Wanted,
    ) -> &[ScoredMove] {
        if !can_scan(grid, &shared.hand) {
            return self.find(grid, &mut shared.hand, wanted);
        }
        self.start(&shared.hand, wanted);
        let disturbed = grid.disturbed(grid.plays() - usize::from(has_play)..grid.plays());
        shared.begin();
        shared.offer_known(&disturbed, &mut self.shortlist);
        if has_play {
            self.offer_around(&disturbed, grid, &shared.hand);
        }
        shared.offer_more(&disturbed, &mut self.shortlist);
        self.finish(&shared.hand, wanted)
    }

    /// The same for the hand of a precedent, on a grid that is so many plays from its first board.
    pub fn find_like(
        &mut self,
        grid: &mut Grid,
        precedent: &mut Precedent,
        plays: usize,
        wanted: Wanted,
    ) -> &[ScoredMove] {
        let differing = precedent.follow(grid, plays, wanted);
        let hand = &mut precedent.hand;
        let moves = match differing.filter(|_| can_scan(grid, hand)) {
            None => self.find(grid, hand, wanted),
            Some(differing) => {
                self.start(hand, wanted);
                let plays = precedent.moves.iter().filter(|known| known.action.play().is_some());
                plays.for_each(|&known| self.shortlist.offer(known));
                hand.prepare_subracks(grid.config);
                self.offer_around(&differing, grid, hand);
                self.finish(hand, wanted)
            }
        };
        moves.clone_into(&mut precedent.moves);
        moves
    }

    /// In no order, the pass and at least those plays whose equity, less the score of the best threat
    /// that they leave standing, reaches `least` points. No threat follows a play of the whole rack.
    pub fn find_surviving(
        &mut self,
        grid: &mut Grid,
        hand: &mut Hand,
        threats: &Threats,
        least: i32,
    ) -> &[ScoredMove] {
        let wanted = Wanted { exchangeable: 0, keep: usize::MAX, floor: i32::MIN, reach: None };
        self.start(hand, wanted);
        if !can_scan(grid, hand) {
            self.walk_trie(grid, hand);
            return self.shortlist.moves();
        }
        grid.refresh();
        hand.prepare_subracks(grid.config);
        self.scan.start(grid, hand, &grid.slots().marks);
        threats.fill_column(grid.slots(), grid.board(), &mut self.marks);
        let scores = &threats.scores()[..threats.scores().len().min(THREATS_IN_VECTORS)];
        let least = least.clamp(-15_000, i32::from(UNANSWERED) / 2) as i16;
        self.scan.sweep(least, (scores, &self.marks), grid, hand, &mut self.shortlist);
        self.shortlist.moves()
    }

    fn start(&mut self, hand: &Hand, Wanted { exchangeable, keep, floor, reach }: Wanted) {
        let sure = if keep == 1 { hand.sure_equity(exchangeable) } else { i32::MIN };
        self.shortlist.reset(keep, floor.max(sure));
        self.shortlist.set_reach(reach);
        self.shortlist.offer(hand.pass());
    }

    fn walk_trie(&mut self, grid: &Grid, hand: &Hand) {
        let (shortlist, deadline) = (&mut self.shortlist, &self.scan.deadline);
        for strip in &Strip::all(grid) {
            Walk::new(grid, hand, strip).offer_plays(LetterSet::ALL, shortlist, deadline);
        }
    }

    /// Offers the plays that fill one of these squares.
    fn offer_around(&mut self, squares: &Places, grid: &mut Grid, hand: &Hand) {
        grid.refresh_around(squares, &mut self.marks);
        self.scan.start(grid, hand, &self.marks);
        self.descend(grid, hand);
    }

    fn descend(&mut self, grid: &Grid, hand: &Hand) {
        while !self.scan.has_passed(self.shortlist.least_bound()) {
            self.scan.descend(self.shortlist.least_bound(), grid, hand, &mut self.shortlist);
        }
    }

    fn finish(&mut self, hand: &Hand, wanted: Wanted) -> &[ScoredMove] {
        hand.offer_exchanges(wanted.exchangeable, &mut self.shortlist);
        self.shortlist.ranked()
    }
}

fn can_scan(grid: &Grid, hand: &Hand) -> bool {
    grid.config.fits_vectors && hand.blanks() <= MOST_BLANKS
}
