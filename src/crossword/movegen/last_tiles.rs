//! The most that a rack's last one or two tiles can score, from the cross-sets alone.

use super::grid::{Grid, Places, mark};
use super::span::Place;
use crate::bits;
use crate::crossword::{Lane, MAX_RACK, Play, Rack, Tile};

/// What a tile does on an empty place of a lane.
struct Landing {
    /// Its value with the letter premium, and the word premium.
    value: i32,
    factor: i32,
    /// The points of the tiles beside it in the lane, and what the word across the lane scores.
    along: i32,
    across: i32,
}

impl Landing {
    #[inline(always)]
    fn new(grid: &Grid, lane: Lane, place: usize, tile: Tile) -> Self {
        let Place { letter_factor, word_factor, cross_factor, cross_points } =
            Place::new(grid, lane, place);
        let value = grid.config.rules.tiles.value(tile) * letter_factor;
        let (along, across) =
            (grid.along(lane, place).points, cross_factor * (cross_points + value));
        Self { value, factor: word_factor, along, across }
    }

    /// Its score, if the other tiles of its word along the lane are worth so much.
    #[inline(always)]
    fn score(&self, others: i32) -> i32 {
        self.factor * (others + self.value) + self.across
    }
}

/// What a tile scores by itself on an anchor, if it fits there.
#[inline(always)]
fn alone(grid: &Grid, lane: Lane, place: usize, tile: Tile) -> Option<i32> {
    let filled = grid.board().filled(lane);
    let has_neighbour = (filled << 1 | filled >> 1) >> place & 1 == 1;
    tile.letters().meets(grid.along(lane, place).word & grid.cross(lane, place).word).then(|| {
        let landing = Landing::new(grid, lane, place, tile);
        if has_neighbour { landing.score(landing.along) } else { landing.across }
    })
}

/// The best play of each tile of a rack by itself, on a board that is not empty.
pub struct Singles {
    rack: Rack,
    best: [Option<i32>; MAX_RACK],
}

impl Singles {
    pub fn new(grid: &Grid, rack: Rack) -> Self {
        let mut best = [None; MAX_RACK];
        for row in (0..grid.board().shape().0).map(Lane::row) {
            for at in bits::ones(grid.anchors(row)) {
                for (best, &tile) in best.iter_mut().zip(rack.iter()) {
                    *best = (*best).max(alone(grid, row, at, tile));
                }
            }
        }
        Self { rack, best }
    }

    /// The best score of the tile in this slot, if it has a play.
    pub fn now(&self, slot: usize) -> Option<i32> {
        self.best[slot]
    }

    /// No less than that tile can score after a play, or `None` if it surely has no place.
    pub fn after(&self, grid: &Grid, play: &Play, slot: usize) -> Option<i32> {
        let (board, tiles, tile) = (grid.board(), &grid.config.rules.tiles, self.rack[slot]);
        let mut best = self.best[slot];
        // Only the squares at the ends of the play's words are any different.
        let mut try_ends = |lane: Lane, first: usize, last: usize, new: &[Tile]| {
            let word = board.extent(lane, first).start..board.extent(lane, last).end;
            let points = tiles.total(board.run(lane, word.clone())) + tiles.total(new);
            for end in [word.start.wrapping_sub(1), word.end] {
                if end < board.length(lane) && tile.letters().meets(grid.cross(lane, end).word) {
                    let landing = Landing::new(grid, lane, end, tile);
                    best = best.max(Some(landing.score(landing.along + points)));
                }
            }
        };
        let places = board.places(play);
        try_ends(play.lane, play.first(), places.ilog2() as usize, play.tiles());
        for (place, new) in bits::ones(places).zip(play.tiles().chunks(1)) {
            try_ends(play.lane.crossing(place), play.lane.number(), play.lane.number(), new);
        }
        best
    }
}

/// Whether two tiles might score `least` between them, in one play or in two; or one of them score
/// `least_alone` more than the value of the other. The board must not be empty.
pub fn pair_may_score(grid: &Grid, pair: [Tile; 2], least: i32, least_alone: i32) -> bool {
    fearless_simd::dispatch!(grid.config.vectors, _ => try_pair(grid, pair, least, least_alone))
}

#[inline(always)]
fn try_pair(grid: &Grid, pair: [Tile; 2], least: i32, least_alone: i32) -> bool {
    let (board, letters) = (grid.board(), pair.map(Tile::letters));
    // By tile: the anchors that a play along their lane may put it on, and its best score so far.
    let (mut anchors, mut open): (Places, [Places; 2]) = ([0; 64], [[0; 64]; 2]);
    let mut best = [None; 2];
    for row in (0..board.shape().0).map(Lane::row) {
        for at in bits::ones(grid.anchors(row)) {
            mark(&mut anchors, row, at);
            for (lane, place) in [(row, at), (row.crossing(at), row.number())] {
                for (open, letters) in open.iter_mut().zip(letters) {
                    open[lane.id()] |= u32::from(letters.meets(grid.allowed(lane, place))) << place;
                }
            }
            let here = [alone(grid, row, at, pair[0]), alone(grid, row, at, pair[1])];
            for (one, other) in [(0, 1), (1, 0)] {
                if let Some(score) = here[one]
                    && (score >= least_alone + grid.config.rules.tiles.value(pair[other])
                        || best[other] >= Some(least - score))
                {
                    return true;
                }
            }
            best = [best[0].max(here[0]), best[1].max(here[1])];
        }
    }
    // The two bear on each other only on neighbouring empty squares of one lane.
    for lane in (0..board.size()).flat_map(|number| [Lane::row(number), Lane::column(number)]) {
        let (vacant, anchors) = (board.vacant(lane), anchors[lane.id()]);
        let next = |places: u32| (places << 1).wrapping_add(board.filled(lane)) & vacant;
        let fitting = |tile: usize| open[tile][lane.id()] | vacant & !anchors;
        for (one, other) in [(0, 1), (1, 0)] {
            for second in
                bits::ones(next(fitting(one)) & fitting(other) & (anchors | next(anchors)))
            {
                let first = (vacant & ((1 << second) - 1)).ilog2() as usize;
                let placed = [(first, pair[one]), (second, pair[other])];
                if joined_score(grid, lane, placed, anchors) >= least && spells(grid, lane, placed)
                {
                    return true;
                }
            }
        }
    }
    false
}

/// The most that two tiles score on neighbouring empty places, together or one after the other.
#[inline(always)]
fn joined_score(grid: &Grid, lane: Lane, placed: [(usize, Tile); 2], anchors: u32) -> i32 {
    let rules = &*grid.config.rules;
    let [(first, first_tile), (second, second_tile)] = placed;
    let (left, right) = (
        Landing::new(grid, lane, first, first_tile),
        Landing::new(grid, lane, second, second_tile),
    );
    let through =
        left.along + right.along - rules.tiles.total(grid.board().run(lane, first + 1..second));
    let bingo = if rules.rack == 2 { rules.bingo } else { 0 };
    let word = left.factor * right.factor * (through + left.value + right.value);
    let mut best = word + left.across + right.across + bingo;
    for ((place, tile), later) in [(placed[0], right), (placed[1], left)] {
        if anchors >> place & 1 == 1
            && let Some(score) = alone(grid, lane, place, tile)
        {
            best = best.max(score + later.score(through + rules.tiles.value(tile)));
        }
    }
    best
}

/// Whether two tiles make a word on neighbouring empty places.
fn spells(grid: &Grid, lane: Lane, [first, second]: [(usize, Tile); 2]) -> bool {
    let faces = |(place, tile): (usize, Tile)| {
        let letters = tile.letters() & grid.allowed(lane, place) & grid.config.lexicon.letters();
        letters.iter().map(Tile::of)
    };
    let is_legal = |tiles: [Tile; 2]| grid.score(&Play::new(lane, first.0, &tiles)).is_some();
    faces(first).any(|one| faces(second).any(|other| is_legal([one, other])))
}
