//! Guesses which moves of an endgame are best, by whether their leave can go out next turn.

use crate::crossword::{Board, Play, Rack, RackMask, ScoredMove};

/// How many different places are kept in which a leave can go out.
const OUTS: usize = 3;

/// The rows and the columns of a play's new tiles.
#[derive(Clone, Copy, Default)]
struct Footprint {
    rows: u32,
    columns: u32,
}

impl Footprint {
    fn of(play: &Play, board: &Board) -> Self {
        let (lane, places) = (1 << play.lane.number(), board.places(play));
        let (rows, columns) = if play.lane.is_down() { (places, lane) } else { (lane, places) };
        Self { rows, columns }
    }

    /// Whether one play is likely to spoil the other.
    fn is_near(self, other: Self) -> bool {
        let wider = |bits: u32| bits | bits << 1 | bits >> 1;
        wider(self.rows) & other.rows != 0 && self.columns & other.columns != 0
            || self.rows & other.rows != 0 && wider(self.columns) & other.columns != 0
    }
}

/// The best plays of some tiles that lie apart from each other, highest first. A gap scores 0.
type Outs = [(i32, Footprint); OUTS];

/// For each choice of tiles from a rack, where it can be played on the present board.
#[derive(Clone, Default)]
pub struct FollowUps {
    by_pick: Vec<Outs>,
    /// For each pick, the pick of the tiles that it keeps.
    kept: Vec<RackMask>,
}

impl FollowUps {
    pub fn set(&mut self, rack: &Rack, moves: &[ScoredMove], board: &Board) {
        self.by_pick.clear();
        self.by_pick.resize(1 << rack.len(), Outs::default());
        for choice in moves {
            let outs = &mut self.by_pick[usize::from(choice.pick)];
            let Some(play) = choice.action.play().filter(|_| choice.score > outs[OUTS - 1].0)
            else {
                continue;
            };
            let footprint = Footprint::of(play, board);
            let rival = outs.iter().position(|out| out.1.is_near(footprint)).unwrap_or(OUTS - 1);
            if choice.score > outs[rival].0 {
                outs[rival] = (choice.score, footprint);
                outs.sort_by_key(|out| -out.0);
            }
        }
        // Of equal tiles a pick takes the lowest slots, so those that are kept move down.
        let repeats = rack.repeats();
        let lowered = |mut slots: RackMask| loop {
            let movable = slots & repeats & !(slots << 1);
            if movable == 0 {
                break slots;
            }
            slots ^= movable | movable >> 1;
        };
        self.kept.clear();
        self.kept.extend((0..=rack.whole()).map(|pick| lowered(rack.whole() & !pick)));
    }

    /// What the tiles that a move keeps could score by going out: in the best place that the move
    /// leaves alone, and in the next best.
    pub fn after(&self, choice: &ScoredMove, board: &Board) -> [Option<i32>; 2] {
        let outs = &self.by_pick[usize::from(self.kept[usize::from(choice.pick)])];
        if outs[0].0 == 0 {
            return [None; 2];
        }
        let own =
            choice.action.play().map_or(Footprint::default(), |play| Footprint::of(play, board));
        let mut scores =
            outs.iter().filter(|out| out.0 > 0 && !out.1.is_near(own)).map(|out| out.0);
        [scores.next(), scores.next()]
    }
}
