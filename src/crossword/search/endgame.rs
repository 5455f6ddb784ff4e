//! A crossword game with the bag empty, as the exact search sees it.

use std::cell::LazyCell;
use std::cmp::Reverse;

use ahash::AHashMap;

use super::ordering::FollowUps;
use crate::crossword::eval::Stage;
use crate::crossword::movegen::{MOST_THREATS, MoveGenerator, Singles, Threats, pair_may_score};
use crate::crossword::{
    Action, Ending, GameConfig, Lane, MAX_RACK, POINT, Play, Position, ScoredMove, State, Tile,
};
use crate::search::{Deadline, Edge, Killers, Provable, Solvable, Tree};
use crate::{bits, random};

/// Threats are chosen from so many of the best plays that go out. Many lie on the same squares.
const MOST_OUTS: usize = 1000;
/// A list of moves is put in order only this far, and the clock is read after each such part of it.
const MOST_ORDERED: usize = 8192;
/// About what a reply scores that does not go out.
const REPLY: i32 = 15;
/// What it is worth, beside the points, to keep two ways out of which only one can be blocked.
const SURE_OUT: i32 = 5;

/// A play or a pass, with its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    /// A pass has no tiles.
    play: Play,
    score: i32,
}

impl Ply {
    pub fn of(candidate: &ScoredMove) -> Self {
        Self { play: candidate.action.play().copied().unwrap_or_default(), score: candidate.score }
    }

    fn play(&self) -> Option<&Play> {
        Some(&self.play).filter(|play| !play.tiles().is_empty())
    }

    pub fn action(&self) -> Action {
        self.play().map_or(Action::Pass, |&play| Action::Play(play))
    }
}

#[derive(Clone, Copy)]
struct Frame {
    state: State,
    /// Stands for the tiles on the board.
    board_key: u64,
    gain: i32,
}

#[derive(Clone)]
pub struct Endgame<'a> {
    generator: MoveGenerator<'a>,
    deadline: Deadline,
    frames: Vec<Frame>,
    /// Working space for listing and ordering the moves of one position.
    listed: Vec<ScoredMove>,
    weighed: Vec<(i32, Edge<Ply>)>,
    threats: Threats,
    follow_ups: FollowUps,
    /// By the code of the mover's rack.
    killers: AHashMap<u64, Killers<Ply>>,
    /// How many of the moves that were listed last keep tiles that could go out.
    ways_out: usize,
}

fn tile_key(lane: Lane, place: usize, tile: Tile) -> u64 {
    let square = lane.square(place);
    random::mix((square.row << 16 | square.column << 8) as u64 | u64::from(tile.0))
}

impl<'a> Endgame<'a> {
    pub fn new(config: &'a GameConfig, position: &Position, deadline: Deadline) -> Self {
        let generator = MoveGenerator::advising(config, position, deadline.clone());
        let mut game = Self {
            generator,
            deadline,
            frames: Vec::new(),
            listed: Vec::new(),
            weighed: Vec::new(),
            threats: Threats::default(),
            follow_ups: FollowUps::default(),
            killers: AHashMap::new(),
            ways_out: 0,
        };
        game.start_after(&[], position.state);
        game
    }

    /// Starts again, with these moves made on the first board.
    pub fn start_after(&mut self, moves: &[ScoredMove], state: State) {
        self.generator.rewind();
        moves.iter().for_each(|choice| self.generator.push(choice.action.play()));
        let salt = self.generator.config().salt;
        let tiles = self.generator.grid().board().tiles();
        let keys = tiles.map(|(at, tile)| tile_key(Lane::row(at.row), at.column, tile));
        self.frames =
            vec![Frame { state, board_key: keys.fold(salt, |all, key| all ^ key), gain: 0 }];
    }

    fn frame(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    fn state_after(&self, mut state: State, ply: &Ply) -> State {
        state.racks[state.mover] = state.rack().without(ply.play.tiles());
        state.end_turn(&self.generator.config().rules, ply.play.tiles().len(), ply.score);
        state
    }

    /// Whether some play might score nothing, and so count toward a stalled game.
    fn may_play_for_nothing(&mut self, state: &State) -> bool {
        let tiles = &self.generator.config().rules.tiles;
        if state.racks.iter().flat_map(|rack| rack.iter()).all(|&tile| tiles.value(tile) > 0) {
            return false;
        }
        let grid = self.generator.grid();
        (0..grid.board().size()).map(Lane::row).any(|row| {
            let points = |at| grid.along(row, at).points + grid.cross(row, at).points;
            bits::ones(grid.anchors(row)).any(|at| points(at) == 0)
        })
    }

    /// A player who passes once would pass again, so a second pass may as well end the game.
    fn ends_at_two_passes(&mut self, state: &State) -> bool {
        self.frames.len() > 1
            && self.generator.config().rules.ending == Ending::Out
            && !self.may_play_for_nothing(state)
    }

    /// Finds the opponent's best ways to end the game next turn.
    fn find_threats(&mut self, state: &State) {
        let seat = state.waiter();
        self.listed.clear();
        self.listed.extend(match state.turns_left {
            None => self.generator.plays(state, seat, Stage::GoingOut, MOST_OUTS, 0),
            Some(2) => self.generator.plays(state, seat, Stage::LastTurn, MOST_THREATS, 0),
            Some(_) => &[],
        });
        self.threats.set(self.listed.iter(), self.generator.grid().board());
    }

    /// Each of these moves with its ceiling, likeliest first.
    pub fn order(&mut self, moves: &[ScoredMove]) -> Vec<Edge<Ply>> {
        let (state, mut edges) = (self.frame().state, Vec::new());
        self.find_threats(&state);
        self.listed = moves.to_vec();
        self.order_listed(i32::MIN, &mut edges);
        edges
    }

    /// Appends those of the listed moves whose ceiling reaches `least`, likeliest first.
    fn order_listed(&mut self, least: i32, edges: &mut Vec<Edge<Ply>>) {
        let state = self.frame().state;
        let rules = &self.generator.config().rules;
        let rack = state.rack();
        let penalty = if rules.ending == Ending::Out { 2 } else { 0 };
        let theirs = penalty * rules.tiles.total(&state.racks[state.waiter()]);
        let all_mine = penalty * rules.tiles.total(&rack);
        // What the mover gains if the game stalls with these racks.
        let at_stall = |mine: i32| (theirs - mine) / 2;
        let pass_ceiling = self.ends_at_two_passes(&state).then(|| at_stall(all_mine));
        let grid = self.generator.grid_of(state.mover);
        let (board, singles) = (grid.board(), LazyCell::new(|| Singles::new(grid, rack)));
        self.follow_ups.set(&rack, if penalty > 0 { &self.listed } else { &[] }, board);

        let mut ways_out = 0;
        let mut weigh = |candidate: &ScoredMove| {
            let choice = Ply::of(candidate);
            let (score, kept) = (candidate.score, rack.whole() & !candidate.pick);
            let mine = all_mine - penalty * rules.tiles.total(choice.play.tiles());
            if kept == 0 && penalty > 0 {
                return (score + theirs, Edge { choice, ceiling: score + theirs });
            }
            let stalls = score == 0 && state.is_about_to_stall(rules);
            if let Some(reply) = self.threats.after(choice.play(), board).filter(|_| !stalls) {
                return (score - reply - mine, Edge { choice, ceiling: score - reply - mine });
            }
            // The opponent may always pass, which bounds a move that leaves little more to do.
            let ceiling = match choice.play() {
                None => pass_ceiling,
                Some(play) if penalty > 0 && kept.is_power_of_two() => {
                    let last = singles.after(grid, play, kept.ilog2() as usize);
                    Some(score + last.map_or(at_stall(mine), |last| last + theirs))
                }
                Some(_) => None,
            };
            let edge = ceiling.map_or(Edge::unbounded(choice), |ceiling| Edge { choice, ceiling });
            let outs = self.follow_ups.after(candidate, board);
            ways_out += usize::from(outs[0].is_some() && edge.ceiling >= least);
            let later = match outs {
                [_, Some(second)] => second + theirs + SURE_OUT,
                [Some(only), None] => only * 3 / 4 + theirs / 2,
                [None, None] => -mine,
            };
            (score + later - REPLY, edge)
        };
        self.weighed.clear();
        for (number, part) in self.listed.chunks(MOST_ORDERED).enumerate() {
            if number > 0 && self.deadline.has_passed() && least > i32::MIN {
                return;
            }
            self.weighed
                .extend(part.iter().map(&mut weigh).filter(|(_, edge)| edge.ceiling >= least));
        }
        self.ways_out = ways_out;
        let ordered = self.weighed.len().min(MOST_ORDERED);
        if ordered < self.weighed.len() {
            self.weighed.select_nth_unstable_by_key(ordered, |&(promise, _)| Reverse(promise));
        }
        self.weighed[..ordered].sort_by_key(|&(promise, _)| Reverse(promise));
        edges.extend(self.weighed.iter().map(|&(_, edge)| edge));
    }
}

impl Tree for Endgame<'_> {
    type Move = Ply;

    fn play(&mut self, ply: Ply) {
        let Frame { state, mut board_key, .. } = *self.frame();
        let rules = &self.generator.config().rules;
        let mut next = self.state_after(state, &ply);
        if let Some(play) = ply.play().filter(|_| !next.over) {
            let places = bits::ones(self.generator.grid().board().places(play));
            for (place, &tile) in places.zip(play.tiles()) {
                board_key ^= tile_key(play.lane, place, tile);
            }
        } else if !next.over && self.ends_at_two_passes(&state) {
            next.bring_to_stall(rules);
        }
        let gain = -next.settled_spread(rules) - state.spread();
        self.frames.push(Frame { state: next, board_key, gain });
        self.generator.push(ply.play());
    }

    fn undo(&mut self) {
        self.frames.pop();
        self.generator.pop();
    }

    fn is_over(&self) -> bool {
        self.frame().state.over
    }
}

impl Solvable for Endgame<'_> {
    const LEAVES_OUT_MOVES: bool = true;
    const KEEPS_ESTIMATES: bool = true;

    fn key(&self) -> u64 {
        let Frame { state, board_key, .. } = self.frame();
        let counts = u64::from(
            state.stall_code(&self.generator.config().rules) << 8
                | u32::from(state.turns_left.unwrap_or(0)),
        );
        let counts = counts << 1 | u64::from(self.generator.has_more_words(state.mover));
        let parts = [state.rack().code(), state.racks[state.waiter()].code(), counts];
        parts.into_iter().fold(*board_key, |key, part| random::mix(key ^ part))
    }

    fn gain(&self) -> i32 {
        self.frame().gain
    }

    /// Both players make their best static moves to the end.
    fn estimate(&mut self) -> i32 {
        let start = self.frame().state;
        let (mut state, mut turns, mut passes) = (start, 0, 0);
        while !state.over && passes < 2 {
            let ply = Ply::of(&self.generator.best(&state));
            state = self.state_after(state, &ply);
            self.generator.push(ply.play());
            passes = if ply.play().is_none() { passes + 1 } else { 0 };
            turns += 1;
        }
        (0..turns).for_each(|_| self.generator.pop());
        let end = State { mover: start.mover, over: true, ..state };
        end.settled_spread(&self.generator.config().rules) - start.spread()
    }

    fn quick_move(&mut self) -> Option<Ply> {
        let state = self.frame().state;
        Some(Ply::of(&self.generator.best(&state)))
    }

    fn moves(&mut self, _depth: u8, least: i32, edges: &mut Vec<Edge<Ply>>) -> bool {
        let state = self.frame().state;
        let rules = &self.generator.config().rules;
        self.find_threats(&state);
        // A play for no points that ends the game meets no reply, which the finder cannot allow for.
        let is_raced = rules.ending == Ending::Out
            && !(state.is_about_to_stall(rules) && self.may_play_for_nothing(&state));
        let (seat, theirs) = (state.mover, rules.tiles.total(&state.racks[state.waiter()]));
        self.listed.clear();
        self.listed.extend(match state.turns_left {
            // On the last turn of the game only the highest score matters.
            Some(1) => self.generator.plays(&state, seat, Stage::LastTurn, 1, i32::MIN),
            _ if is_raced => {
                self.generator.surviving(&state, Stage::Settling(theirs), &self.threats, least)
            }
            _ => self.generator.plays(&state, seat, Stage::LastTurn, usize::MAX, i32::MIN),
        });
        self.order_listed(least, edges);
        true
    }

    fn pack(Ply { play, score }: Ply) -> u128 {
        let tiles = play.tiles().iter().rev().fold(0, |bits, tile| bits << 7 | u128::from(tile.0));
        (tiles << 8 | play.first() as u128) << 40 | u128::from(play.lane.0) << 32 | score as u128
    }

    fn unpack(&self, packed: u128) -> Ply {
        let mut play =
            Play::new(Lane((packed >> 32) as u8), usize::from((packed >> 40) as u8), &[]);
        let tiles = (0..MAX_RACK).map(|index| (packed >> (48 + 7 * index)) as u8 % 128);
        tiles.take_while(|&tile| tile != 0).for_each(|tile| play.push(Tile(tile)));
        Ply { play, score: packed as i32 }
    }
}

impl Provable for Endgame<'_> {
    fn finish(&mut self, least: i32) -> Option<i32> {
        let state = self.frame().state;
        let rules = &self.generator.config().rules;
        let (stage, bonus) = match state.turns_left {
            None => (Stage::GoingOut, 2 * rules.tiles.total(&state.racks[state.waiter()])),
            Some(1) => (Stage::LastTurn, 0),
            Some(_) => return None,
        };
        let floor = (least - bonus).max(0).saturating_mul(POINT);
        self.generator
            .plays(&state, state.mover, stage, 1, floor)
            .first()
            .map(|best| best.score + bonus)
    }

    fn ways_out(&self) -> usize {
        self.ways_out
    }

    fn most_plays(&self) -> [usize; 2] {
        let state = &self.frame().state;
        let most = |seat| if state.turns_left.is_none() { state.held(seat) } else { usize::MAX };
        [most(state.mover), most(state.waiter())]
    }

    fn falls_short_alone(&mut self, need: i32) -> Option<bool> {
        let state = self.frame().state;
        let (rack, tiles) = (state.rack(), &self.generator.config().rules.tiles);
        if rack.len() > 2 || state.turns_left.is_some() {
            return None;
        }
        // If the game stalls, each player loses their own tiles. To go out wins the others twice.
        let (theirs, mine) = (tiles.total(&state.racks[state.waiter()]), tiles.total(&rack));
        if theirs - mine >= need {
            return Some(false);
        }
        let grid = self.generator.grid_of(state.mover);
        let least = need - 2 * theirs;
        Some(match rack[..] {
            [one, other] => !pair_may_score(grid, [one, other], least, need - theirs),
            _ => Singles::new(grid, rack).now(0) < Some(least),
        })
    }

    fn killers(&mut self) -> &mut Killers<Ply> {
        self.killers.entry(self.frames[self.frames.len() - 1].state.rack().code()).or_default()
    }

    fn revive(&mut self, Ply { play, .. }: Ply) -> Option<Ply> {
        let state = self.frame().state;
        state.rack().pick(play.tiles()).ok()?;
        let grid = self.generator.grid_of(state.mover);
        let score = if play.tiles().is_empty() { 0 } else { grid.score(&play)? };
        Some(Ply { play, score })
    }
}
