//! A crossword game with the bag empty, as the exact search sees it.

use std::cmp::Reverse;

use super::threats::{MOST_THREATS, Threats};
use crate::crossword::eval::Stage;
use crate::crossword::movegen::MoveGenerator;
use crate::crossword::{
    Action, Ending, GameConfig, Lane, MAX_RACK, Play, Position, ScoredMove, State, Tile,
};
use crate::search::{Deadline, Edge, Solvable, Tree};
use crate::{bits, random};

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
    frames: Vec<Frame>,
    listed: Vec<ScoredMove>,
}

fn tile_key(lane: Lane, place: usize, tile: Tile) -> u64 {
    let square = lane.square(place);
    random::mix((square.row << 16 | square.column << 8) as u64 | u64::from(tile.0))
}

impl<'a> Endgame<'a> {
    pub fn new(
        config: &'a GameConfig,
        Position { board, state }: &Position,
        deadline: Deadline,
    ) -> Self {
        let generator = MoveGenerator::new(config, board, deadline);
        let mut game = Self { generator, frames: Vec::new(), listed: Vec::new() };
        game.start_after(&[], *state);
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

    /// The opponent's best ways to end the game next turn.
    fn threats(&mut self, state: &State) -> Threats {
        let rack = state.racks[state.waiter()];
        let (stage, keep) = match state.turns_left {
            None => (Stage::GoingOut, MOST_THREATS),
            Some(2) => (Stage::LastTurn, MOST_THREATS),
            Some(_) => return Threats::new(&[], self.generator.grid().board()),
        };
        let mut plays = self.generator.above(rack, stage, 0, keep, 0).to_vec();
        plays.retain(|play| stage == Stage::LastTurn || play.pick == rack.whole());
        Threats::new(&plays, self.generator.grid().board())
    }

    /// Each of the mover's moves with its ceiling, likeliest first.
    pub fn order(&mut self, moves: &[ScoredMove]) -> Vec<Edge<Ply>> {
        let state = self.frame().state;
        let rules = &self.generator.config().rules;
        let rack = state.rack();
        let threats = self.threats(&state);
        let penalty = if rules.ending == Ending::Out { 2 } else { 0 };
        let theirs = penalty * rules.tiles.total(&state.racks[state.waiter()]);
        let all_mine = penalty * rules.tiles.total(&rack);

        let mut best_by_pick = [-1; 1 << MAX_RACK];
        for candidate in moves {
            let best = &mut best_by_pick[usize::from(candidate.pick)];
            *best = candidate.score.max(*best);
        }
        // What the tiles that a pick keeps could score next turn, if they can all be played.
        let mut follow_ups = [-1; 1 << MAX_RACK];
        for pick in rack.picks().filter(|&pick| penalty > 0 && best_by_pick[usize::from(pick)] >= 0)
        {
            if let Ok(rest) = rack.pick(&rack.leave(pick)) {
                follow_ups[usize::from(pick)] = best_by_pick[usize::from(rest)];
            }
        }

        let board = self.generator.grid().board();
        let weigh = |candidate: &ScoredMove| {
            let choice = Ply::of(candidate);
            let score = candidate.score;
            let mine = all_mine - penalty * rules.tiles.total(choice.play.tiles());
            if candidate.pick == rack.whole() && penalty > 0 {
                return (score + theirs, Edge { choice, ceiling: score + theirs });
            }
            let stalls = score == 0 && state.is_about_to_stall(rules);
            match threats.after(choice.play(), board).filter(|_| !stalls) {
                Some(reply) => {
                    (score - reply - mine, Edge { choice, ceiling: score - reply - mine })
                }
                None => match follow_ups[usize::from(candidate.pick)] {
                    next @ 0.. => (score + next + theirs / 2 - 15, Edge::unbounded(choice)),
                    _ => (score - mine - 15, Edge::unbounded(choice)),
                },
            }
        };
        let mut edges: Vec<_> = moves.iter().map(weigh).collect();
        edges.sort_by_key(|&(promise, _)| Reverse(promise));
        edges.into_iter().map(|(_, edge)| edge).collect()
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
        } else if !next.over
            && self.frames.len() > 1
            && rules.ending == Ending::Out
            && !self.may_play_for_nothing(&state)
        {
            // A player who passes once would pass again, so a second pass may as well end the game.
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
    fn key(&self) -> u64 {
        let Frame { state, board_key, .. } = self.frame();
        let counts = u64::from(
            state.stall_code(&self.generator.config().rules) << 8 | state.turns_left.unwrap_or(0),
        );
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

    fn moves(&mut self, _depth: u8, edges: &mut Vec<Edge<Ply>>) -> bool {
        let state = self.frame().state;
        let mut listed = std::mem::take(&mut self.listed);
        // On the last turn of the game only the highest score matters.
        let keep = if state.turns_left == Some(1) { 1 } else { usize::MAX };
        listed.clear();
        listed.extend(self.generator.above(state.rack(), Stage::LastTurn, 0, keep, i32::MIN));
        edges.extend(self.order(&listed));
        self.listed = listed;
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
