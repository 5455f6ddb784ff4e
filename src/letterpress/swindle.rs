//! In a lost position, the move that is hardest to answer.
//!
//! Against best play every move loses, so what counts is the chance that the opponent slips. They
//! are taken to play as most people do: they see a win on the spot, and otherwise pick among the
//! words that take the most, by how many squares those would keep. They do not ask how the game ends.

use std::ops::Range;

use super::eval::{DECIDED, Evaluation, SQUARE_VALUE};
use super::tree::{Game, Ply};
use crate::search::{Clock, Deepening, Solver, Tree};

/// Once it has found a loss, the solver has until this share of the time to find a way out.
const SHARE_TO_GIVE_UP: f64 = 0.35;
/// How many moves the swindler weighs at the root, and on each later turn.
const CANDIDATES: usize = 100;
const WIDTH: usize = 2;
/// How many replies the opponent picks from, and how steeply their chances fall with their rank.
const REPLIES: usize = 6;
const FALL: f64 = 0.7;
/// How much chance a move is credited with for having been looked at little.
const CURIOSITY: f64 = 0.15;
/// The model of the opponent is too rough for a larger tree to choose better.
const MOST_NODES: usize = 60_000;
const MOST_PLIES: usize = 40;
/// The evaluation, in squares, at which the swindler wins half the games: after their own move,
/// and after the opponent's.
const EVEN: [f64; 2] = [-10.0, -40.0];

/// A solver that, if `gives_up`, ends early in a lost position to leave time for a swindle.
pub struct Resigning<'a, 'g> {
    pub solver: Solver<'a, Game<'g>>,
    gives_up: bool,
    /// The depth of the last iteration, and how many in a row have found a loss or no way out of one.
    pub depth: u32,
    losses: u32,
}

impl<'a, 'g> Resigning<'a, 'g> {
    pub fn new(solver: Solver<'a, Game<'g>>, gives_up: bool) -> Self {
        Self { solver, gives_up, depth: 0, losses: 0 }
    }

    pub fn has_given_up(&self) -> bool {
        self.gives_up && self.losses > 0
    }
}

impl Deepening for Resigning<'_, '_> {
    fn iterate(&mut self, clock: &Clock) -> Option<(u32, usize)> {
        // The iteration after a first loss looks at every move again.
        let share = if self.has_given_up() { SHARE_TO_GIVE_UP } else { 1.0 };
        let found = self.solver.iterate(&clock.until_share(share));
        let is_lost = self.solver.lines().first().is_some_and(|best| best.value < -DECIDED);
        self.losses = if is_lost { self.losses + 1 } else { 0 };
        self.depth = found.map_or(self.depth, |(depth, _)| depth);
        found
    }

    fn is_done(&self) -> bool {
        self.solver.is_done() || self.gives_up && self.losses >= 2
    }
}

/// A move in the swindler's tree.
struct Node {
    ply: Ply,
    /// How likely the opponent is to make it, beside their other moves.
    odds: f64,
    /// The swindler's chance after it, and whether more search could change that.
    chance: f64,
    is_settled: bool,
    visits: u32,
    answers: Range<usize>,
}

/// Expectimax against the greedy opponent, in a tree that grows where the likely lines are.
pub struct Swindler<'a, 'g> {
    pub game: Game<'g>,
    /// What the opponent judges moves by.
    pub counting: &'g Evaluation,
    pub clock: &'a Clock,
}

impl Swindler<'_, '_> {
    /// The most hopeful of some moves, which come likeliest first, if any has hope.
    pub fn choose(&mut self, moves: impl Iterator<Item = Ply>) -> Option<Ply> {
        let clock = self.clock;
        let moves = moves.take_while(|_| !clock.is_up());
        let hopeful = moves.map(|ply| self.leaf(ply, 1.0, true)).filter(|node| node.chance > 0.0);
        let mut nodes = Vec::from_iter(hopeful.take(CANDIDATES));
        let (roots, mut visits) = (0..nodes.len(), 1);
        while nodes.len() < MOST_NODES
            && !self.clock.is_up()
            && !outlook(&nodes[roots.clone()], true).1
        {
            visits += 1;
            self.descend(&mut nodes, roots.clone(), visits, true);
        }
        let hopeful = nodes[roots].iter().filter(|node| node.chance > 0.0);
        // A chance that has been looked at little may be a lucky guess.
        let most = hopeful.clone().map(|node| node.visits).max()?;
        let known = hopeful.filter(|node| node.is_settled || 4 * node.visits >= most.max(1));
        known.rev().max_by(|a, b| a.chance.total_cmp(&b.chance)).map(|best| best.ply)
    }

    fn leaf(&mut self, ply: Ply, odds: f64, is_own: bool) -> Node {
        self.clock.count_node();
        let (value, is_over) = self.game.outcome(ply);
        let value = if is_own { value } else { -value };
        let is_decided = value.abs() > DECIDED || is_over;
        let ahead = f64::from(value) / f64::from(SQUARE_VALUE) - EVEN[usize::from(!is_own)];
        let hope = 0.02 + 0.95 / (1.0 + (-ahead / 8.0).exp());
        let chance = if is_decided { f64::from(value > 0) } else { hope };
        let is_settled = is_decided || self.game.plies() >= MOST_PLIES;
        Node { ply, odds, chance, is_settled, visits: 0, answers: 0..0 }
    }

    /// Looks one step further after the most urgent of one player's moves.
    fn descend(&mut self, nodes: &mut Vec<Node>, moves: Range<usize>, visits: u32, is_own: bool) {
        let curiosity = CURIOSITY * f64::from(visits).ln().sqrt();
        let urgency = |&at: &usize| {
            let (Node { odds, chance, .. }, looks) = (&nodes[at], f64::from(nodes[at].visits + 1));
            if is_own { chance + curiosity / looks.sqrt() } else { odds / looks }
        };
        let open = moves.rev().filter(|&at| !nodes[at].is_settled);
        let Some(at) = open.max_by(|a, b| urgency(a).total_cmp(&urgency(b))) else { return };
        nodes[at].visits += 1;
        self.game.play(nodes[at].ply);
        if nodes[at].answers.is_empty() {
            let start = nodes.len();
            let answers = if is_own { self.replies() } else { self.game.promising(WIDTH) };
            for (rank, ply) in (1..).zip(answers) {
                nodes.push(self.leaf(ply, f64::from(rank).powf(-FALL), !is_own));
            }
            nodes[at].answers = start..nodes.len();
        } else {
            let Node { answers, visits, .. } = &nodes[at];
            let (answers, visits) = (answers.clone(), *visits);
            self.descend(nodes, answers, visits, !is_own);
        }
        self.game.undo();
        (nodes[at].chance, nodes[at].is_settled) =
            outlook(&nodes[nodes[at].answers.clone()], !is_own);
    }

    /// The opponent's likely moves, the likeliest first.
    fn replies(&mut self) -> Vec<Ply> {
        let own = std::mem::replace(&mut self.game.evaluation, self.counting);
        let replies = self.game.greedy(REPLIES);
        self.game.evaluation = own;
        if replies.is_empty() { vec![Ply::PASS] } else { replies }
    }
}

/// The swindler's chance where one player has these moves, and whether it is settled.
fn outlook(moves: &[Node], is_own: bool) -> (f64, bool) {
    let is_settled = moves.iter().all(|node| node.is_settled);
    if is_own {
        let best = moves.iter().map(|node| node.chance).fold(0.0, f64::max);
        return (best, is_settled || best >= 1.0);
    }
    let all: f64 = moves.iter().map(|node| node.odds).sum();
    (moves.iter().map(|node| node.odds * node.chance).sum::<f64>() / all, is_settled)
}
