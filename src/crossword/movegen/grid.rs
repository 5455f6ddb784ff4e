//! A board with its cross-checks, which are updated as tiles land and put back as they lift.

use std::ops::Range;

use ahash::AHashMap;
use fearless_simd::Simd;

use super::cross_set::CrossSet;
use super::slots::{ANCHOR, Column, Slots, WANTED, WIDEST};
use super::span::{Place, Span, Values};
use crate::bits;
use crate::crossword::{Board, GameConfig, Lane, Play};
use crate::lexicon::{Hooks, LetterSet, Word};

/// After an exchange it is the reply that lies at a fork, and those have no end.
const MOST_TRIED: usize = 1024;

/// Some squares of the board, as the places in each lane, by its id.
pub type Places = [u32; 64];

/// One play on the way to the present board.
#[derive(Clone)]
struct Step {
    play: Play,
    places: u32,
    /// The length of the log before it, and the lanes whose plays it changed.
    logged: usize,
    changed: u64,
}

#[derive(Clone)]
pub struct Grid<'k> {
    pub config: &'k GameConfig,
    board: Board,
    cross_sets: Box<[[CrossSet; 32]; 64]>,
    /// The cross-sets that plays overwrote, to be put back when they lift.
    log: Vec<Update>,
    steps: Vec<Step>,
    slots: Box<Slots>,
    /// The lanes whose slots are out of date, by id, and the squares that made them so.
    stale: u64,
    stale_places: Places,
    /// So many plays are on the board from which many lines start, if there is one.
    fork: Option<usize>,
    /// For each play that has been tried there: the lanes that it changed, and its new cross-sets.
    tried: AHashMap<Play, (u64, Vec<Update>)>,
}

/// A cross-set with its lane and place.
type Update = (Lane, u8, CrossSet);

impl<'k> Grid<'k> {
    pub fn new(config: &'k GameConfig, board: &Board) -> Self {
        let mut grid = Self {
            config,
            board: board.clone(),
            cross_sets: Box::new([[CrossSet::UNCONSTRAINED; 32]; 64]),
            log: Vec::new(),
            steps: Vec::new(),
            slots: Slots::new(board.size()),
            stale: Lane::all(board.size()).fold(0, |lanes, lane| lanes | lane.bit()),
            stale_places: std::array::from_fn(|id| board.squares(Lane::of_id(id))),
            fork: None,
            tried: AHashMap::new(),
        };
        for lane in Lane::all(board.size()) {
            let filled = board.filled(lane);
            for start in bits::ones(filled & !(filled << 1)) {
                grid.update_ends(lane, start);
            }
        }
        grid.log.clear();
        grid
    }

    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What the tiles beside an empty place, in the same lane, ask of it.
    #[inline]
    pub fn along(&self, lane: Lane, place: usize) -> &CrossSet {
        &self.cross_sets[lane.id()][place % 32]
    }

    /// The word across a lane at an empty place.
    #[inline]
    pub fn cross(&self, lane: Lane, place: usize) -> &CrossSet {
        self.along(lane.crossing(place), lane.number())
    }

    /// The letters that a play in this lane may put on an empty place.
    #[inline]
    pub fn allowed(&self, lane: Lane, place: usize) -> LetterSet {
        self.along(lane, place).part & self.cross(lane, place).word
    }

    /// The empty places of which a play must cover one.
    #[inline]
    pub fn anchors(&self, lane: Lane) -> u32 {
        let filled = self.board.filled(lane);
        let rules = &self.config.rules;
        let (middle, centre) = Lane::through(rules.centre(), lane.direction());
        if lane == middle && filled == 0 && self.board.is_empty() {
            // On a symmetric board, each first play down is one across.
            return u32::from(!(lane.is_down() && rules.layout.is_symmetric())) << centre;
        }
        self.board.vacant(lane) & (self.board.crossed(lane) | filled << 1 | filled >> 1)
    }

    /// What a play scores, if it is legal here. One tile must make a word along its own lane.
    pub fn score(&self, play: &Play) -> Option<i32> {
        let (lane, rules) = (play.lane, &*self.config.rules);
        let places = self.board.places(play);
        if places.count_ones() as usize != play.tiles().len()
            || places.trailing_zeros() as usize != play.first()
            || places & self.anchors(lane) == 0
        {
            return None;
        }
        let mut values = Values::default();
        for ((place, &tile), value) in bits::ones(places).zip(play.tiles()).zip(&mut values) {
            if !self.cross(lane, place).word.contains(tile.letter()) {
                return None;
            }
            *value = rules.tiles.value(tile);
        }
        let (extent, tiles) = self.board.main_word(play);
        let word: Word = tiles[extent.clone()].iter().map(|tile| tile.letter()).collect();
        (word.len() > 1 && self.config.lexicon.hook_sets(&word).is_some())
            .then(|| Span::of_any_word(self, lane, extent).score(&values))
    }

    /// Makes it quicker to put the same plays on the present board again and again.
    pub(super) fn start_fork(&mut self) {
        self.fork = Some(self.steps.len());
        self.tried.clear();
    }

    pub(super) fn end_fork(&mut self) {
        self.fork = None;
    }

    pub fn place(&mut self, play: &Play) {
        let (lane, logged) = (play.lane, self.log.len());
        let places = self.board.place(play);
        bits::ones(places).for_each(|place| mark(&mut self.stale_places, lane, place));
        let is_at_fork = self.fork == Some(self.steps.len());
        let changed = match is_at_fork.then(|| self.tried.get(play)).flatten() {
            Some((changed, updates)) => {
                for &(lane, place, new) in updates {
                    let cross_set = &mut self.cross_sets[lane.id()][usize::from(place)];
                    self.log.push((lane, place, std::mem::replace(cross_set, new)));
                    mark(&mut self.stale_places, lane, place.into());
                }
                *changed
            }
            None => {
                let mut changed = self.update_ends(lane, play.first());
                for place in bits::ones(places) {
                    changed |= self.update_ends(lane.crossing(place), lane.number());
                }
                if is_at_fork && self.tried.len() < MOST_TRIED {
                    let new = |&(lane, at, _): &Update| (lane, at, *self.along(lane, at.into()));
                    let updates = self.log[logged..].iter().map(new).collect();
                    self.tried.insert(*play, (changed, updates));
                }
                changed
            }
        };
        self.stale |= changed;
        self.steps.push(Step { play: *play, places, logged, changed });
    }

    /// Takes back the last play.
    pub fn lift(&mut self) {
        let Some(Step { play, places, logged, changed }) = self.steps.pop() else { return };
        self.fork.take_if(|plays| *plays > self.steps.len());
        let lane = play.lane;
        for place in bits::ones(places) {
            self.board.set(lane, place, None);
            mark(&mut self.stale_places, lane, place);
        }
        for (lane, place, cross_set) in self.log.drain(logged..).rev() {
            self.cross_sets[lane.id()][usize::from(place)] = cross_set;
            mark(&mut self.stale_places, lane, place.into());
        }
        self.stale |= changed;
    }

    /// Updates the squares at both ends of the tiles through a place. Returns the lanes affected.
    fn update_ends(&mut self, lane: Lane, place: usize) -> u64 {
        let extent = self.board.extent(lane, place);
        let hooks = self.hooks(lane, extent.clone());
        let mut changed = lane.bit();
        if let Some(place) = extent.start.checked_sub(1) {
            changed |= self.update(lane, place, [None, Some(hooks)]);
        }
        if extent.end < self.board.length(lane) {
            changed |= self.update(lane, extent.end, [Some(hooks), None]);
        }
        changed
    }

    fn hooks(&self, lane: Lane, places: Range<usize>) -> Option<&'k Hooks> {
        self.config.lexicon.hook_sets(&self.board.word(lane, places))
    }

    /// `known` has the hooks of the tiles on either side, where they were already looked up.
    fn update(&mut self, lane: Lane, place: usize, known: [Option<Option<&Hooks>>; 2]) -> u64 {
        let Self { config, board, .. } = &*self;
        let extent = board.extent(lane, place);
        let left = extent.start..place;
        let right = place + 1..extent.end;
        let mut cross_set = CrossSet::UNCONSTRAINED;
        let mut is_settled = left.is_empty() || right.is_empty();
        for (is_left, side, known) in [(true, &left, known[0]), (false, &right, known[1])] {
            if side.is_empty() {
                continue;
            }
            cross_set.points += config.rules.tiles.total(board.run(lane, side.clone()));
            // Tiles that are no word have no hooks, yet they may be part of one.
            let Some(hooks) = known.unwrap_or_else(|| self.hooks(lane, side.clone())) else {
                is_settled = false;
                continue;
            };
            cross_set.word = if is_left { hooks.back } else { hooks.front };
            cross_set.part &= if is_left { hooks.after } else { hooks.before };
            cross_set.longest = cross_set.longest.min(hooks.longest as u8);
        }
        if !is_settled {
            let left = board.word(lane, left);
            let right = board.word(lane, right);
            cross_set.word = config.lexicon.trie().between(&left, cross_set.part, &right);
        }
        let old = std::mem::replace(&mut self.cross_sets[lane.id()][place], cross_set);
        mark(&mut self.stale_places, lane, place);
        self.log.push((lane, place as u8, old));
        lane.crossing(place).bit()
    }

    /// How many plays are on the first board.
    pub fn plays(&self) -> usize {
        self.steps.len()
    }

    /// The play with this number, and the places that it filled.
    pub(super) fn play(&self, number: usize) -> (Play, u32) {
        (self.steps[number].play, self.steps[number].places)
    }

    /// The squares that the plays with these numbers filled, or whose cross-sets they changed. Any
    /// play that avoids them is legal after those if it was before, and scores the same.
    pub fn disturbed(&self, plays: Range<usize>) -> Places {
        let mut disturbed = [0; 64];
        for &Step { play, places, .. } in &self.steps[plays.clone()] {
            bits::ones(places).for_each(|place| mark(&mut disturbed, play.lane, place));
        }
        let logged = |number| self.steps.get(number).map_or(self.log.len(), |s: &Step| s.logged);
        for &(lane, place, _) in &self.log[logged(plays.start)..logged(plays.end)] {
            mark(&mut disturbed, lane, place.into());
        }
        disturbed
    }

    /// Whether a play puts no tile on any of these squares.
    #[inline]
    pub(super) fn avoids(&self, play: &Play, squares: &Places) -> bool {
        self.board.places(play) & squares[play.lane.id()] == 0
    }

    /// Brings the slots up to date.
    pub(super) fn refresh(&mut self) {
        self.refresh_lanes(u64::MAX);
    }

    /// Does so only in the lanes of these squares, and marks the slots so that a scan takes only
    /// the spans that fill one of them.
    pub(super) fn refresh_around(&mut self, squares: &Places, marks: &mut Column) {
        let lanes = (0..64).fold(0, |lanes, id| lanes | u64::from(squares[id] != 0) << id);
        self.refresh_lanes(lanes);
        fearless_simd::dispatch!(self.config.vectors, _ => self.mark_slots(lanes, squares, marks));
    }

    #[inline(always)]
    fn mark_slots(&self, lanes: u64, squares: &Places, marks: &mut Column) {
        marks[..self.slots.len() + WIDEST].fill(0);
        for lane in bits::ones(lanes).map(Lane::of_id) {
            let first = self.slots.first_of(lane);
            for half in (first..first + self.slots.stride).step_by(16) {
                let anchors = &self.slots.marks[half..][..16];
                marks[half..][..16].iter_mut().zip(anchors).for_each(|(to, at)| *to = at & ANCHOR);
            }
            for place in bits::ones(squares[lane.id()] & self.board.vacant(lane)) {
                marks[self.slots.slot_at(&self.board, lane, place)] |= WANTED;
            }
        }
    }

    fn refresh_lanes(&mut self, lanes: u64) {
        let stale = self.stale & lanes;
        self.stale ^= stale;
        fearless_simd::dispatch!(self.config.vectors, simd => for id in bits::ones(stale) {
            self.refresh_lane(simd, Lane::of_id(id));
        });
    }

    #[inline(always)]
    fn refresh_lane<S: Simd>(&mut self, simd: S, lane: Lane) {
        let (rules, first) = (&*self.config.rules, self.slots.first_of(lane));
        let places = std::mem::take(&mut self.stale_places[lane.id()]);
        let vacant = self.board.vacant(lane);
        for place in bits::ones(places & !vacant) {
            let tile = self.board.run(lane, place..place + 1)[0];
            self.slots.set_filled(first + place, tile, rules.tiles.value(tile));
        }
        for place in bits::ones(places & vacant) {
            let (allowed, longest) = (self.allowed(lane, place), self.along(lane, place).longest);
            self.slots.set_empty(first + place, Place::new(self, lane, place), allowed, longest);
        }
        self.slots.gather(simd, lane, self.board.length(lane), vacant, self.anchors(lane));
    }

    #[inline]
    pub(super) fn slots(&self) -> &Slots {
        &self.slots
    }
}

/// Adds a square to a set, in both of its lanes.
#[inline]
pub(super) fn mark(squares: &mut Places, lane: Lane, place: usize) {
    squares[lane.id()] |= 1 << place;
    squares[lane.crossing(place).id()] |= 1 << lane.number();
}
