//! What a position promises where a search stops looking.

use std::cmp::Reverse;

use super::Endgame;
use crate::crossword::eval::{Expectation, Stage};
use crate::crossword::movegen::{MOST_THREATS, MoveGenerator, Threats};
use crate::crossword::{Action, Deal, POINT, ScoredMove, State};
use crate::search::{Solvable, Tree};

/// A greedy finish is cut off here, in case rules let players exchange for ever.
const MOST_TURNS: u32 = 64;
/// How many points each turn of a greedy finish may be off by.
const STD_DEV_PER_TURN: f64 = 4.0;
/// The player who moves first in an endgame does this much better than greedy play, blocks aside.
const FIRST_MOVERS_EDGE: f64 = 3.0;
/// A reply that scores this much is worth blocking, and a usual one scores about that much.
const BIG_REPLY: i32 = 40;
const USUAL_REPLY: i32 = 25;
/// A block is looked for among so many of the best moves, and so many are played out.
const BLOCKS_LISTED: usize = 60;
const BLOCKS_TRIED: usize = 3;
/// A finish within so many of its standard deviations of a tie may name the wrong winner.
const IN_DOUBT: f64 = 1.5;
/// The moves that each player tries in such an ending, which halves the error. A proof of who wins
/// takes some twenty times as long, and so leaves too few worlds.
const WIDTHS: [usize; 2] = [8, 4];
const UNBOUNDED: i32 = 1 << 24;

/// The final lead that the player to move can expect while the bag has tiles, by their number.
pub fn expect(generator: &MoveGenerator, deal: &Deal) -> Expectation {
    let outlook = generator.config().evaluation.winning.outlook(deal.state.bag);
    Expectation { lead: deal.lead() + outlook.tempo, std_dev: outlook.std_dev }
}

/// An endgame that has been played to its end.
struct Finish {
    /// The first mover's.
    expected: Expectation,
    first: Option<ScoredMove>,
    /// What the opponent's first move scored.
    reply: i32,
}

/// Makes the best static moves to the end, after `first` if that is given.
fn play_out(generator: &mut MoveGenerator, deal: &Deal, mut first: Option<ScoredMove>) -> Finish {
    let (config, player, mut deal) = (generator.config(), deal.state.mover, deal.clone());
    let (mut turns, mut passes, mut reply) = (0, 0, 0);
    while !deal.state.over && passes < 2 && turns < MOST_TURNS {
        let choice = match turns {
            0 => *first.get_or_insert_with(|| generator.best(&deal.state)),
            _ => generator.best(&deal.state),
        };
        deal.play(&choice, config);
        generator.push(choice.action.play());
        passes = if choice.action == Action::Pass { passes + 1 } else { 0 };
        turns += 1;
        reply = if turns == 2 { choice.score } else { reply };
    }
    (0..turns).for_each(|_| generator.pop());
    let lead = State { mover: player, over: true, ..deal.state }.settled_spread(&config.rules);
    let std_dev = STD_DEV_PER_TURN * f64::from(turns);
    Finish { expected: Expectation { lead: lead.into(), std_dev }, first, reply }
}

/// The mover's final lead if both players make their best static moves to the end. `generator` must
/// be on the deal's board.
pub fn finish_greedily(generator: &mut MoveGenerator, deal: &Deal) -> Expectation {
    play_out(generator, deal, None).expected
}

/// The same with the bag empty, where the mover sees a big reply coming and tries to block it. Greedy
/// play walks into a last bingo, which real play stops more often than not.
pub fn finish_warily(generator: &mut MoveGenerator, deal: &Deal) -> Expectation {
    let Finish { expected: mut best, first, reply } = play_out(generator, deal, None);
    for block in if reply >= BIG_REPLY { blocks(generator, &deal.state, first) } else { Vec::new() }
    {
        let Finish { expected, reply, .. } = play_out(generator, deal, Some(block));
        best = if expected.lead > best.lead { expected } else { best };
        if reply < BIG_REPLY {
            break;
        }
    }
    let is_answered = best.std_dev > STD_DEV_PER_TURN;
    Expectation { lead: best.lead + if is_answered { FIRST_MOVERS_EDGE } else { 0.0 }, ..best }
}

/// The few moves, other than the one that was `tried`, that do best against the opponent's big plays.
fn blocks(
    generator: &mut MoveGenerator,
    state: &State,
    tried: Option<ScoredMove>,
) -> Vec<ScoredMove> {
    let least = BIG_REPLY * POINT;
    let big =
        generator.plays(state, state.waiter(), Stage::LastTurn, 2 * MOST_THREATS, least).to_vec();
    let mut moves = generator.top(state, BLOCKS_LISTED).to_vec();
    let (mut threats, board) = (Threats::default(), generator.grid().board());
    threats.set(big.iter(), board);
    moves.retain(|&choice| Some(choice) != tried);
    moves.sort_by_cached_key(|choice| {
        let reply = threats.after(choice.action.play(), board).unwrap_or(USUAL_REPLY);
        Reverse(choice.equity - reply * POINT)
    });
    moves.truncate(BLOCKS_TRIED);
    moves
}

/// Searches an ending whose finish is too close to trust. It follows these moves on the first board
/// of `game`.
pub fn search_if_close(
    game: &mut Endgame,
    (moves, state): (&[ScoredMove], State),
    finish: Expectation,
) -> Expectation {
    if finish.lead.abs() >= IN_DOUBT * finish.std_dev {
        return finish;
    }
    game.start_after(moves, state);
    let gain = alpha_beta(game, &WIDTHS, -UNBOUNDED, UNBOUNDED);
    Expectation { lead: (state.spread() + gain).into(), std_dev: finish.std_dev / 2.0 }
}

/// What the mover gains if so many of the likeliest moves are tried at each ply. It keeps no hash
/// table, so its value depends on no earlier search.
fn alpha_beta(game: &mut Endgame, widths: &[usize], alpha: i32, beta: i32) -> i32 {
    let Some((&width, later)) = widths.split_first().filter(|_| !game.is_over()) else {
        return if game.is_over() { 0 } else { game.estimate() };
    };
    let (mut edges, mut best) = (Vec::new(), alpha);
    game.moves(1, -UNBOUNDED, &mut edges);
    for edge in edges.into_iter().take(width) {
        if best < beta.min(edge.ceiling) {
            game.play(edge.choice);
            let gain = game.gain();
            best = best.max(gain - alpha_beta(game, later, gain - beta, gain - best));
            game.undo();
        }
    }
    best
}
