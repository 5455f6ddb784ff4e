//! Who wins a pre-endgame once both racks are open, whatever the margin.

use super::endgame::Endgame;
use super::horizon;
use crate::crossword::movegen::MoveGenerator;
use crate::crossword::pool::every_draw;
use crate::crossword::{Action, Deal, GameConfig, Position, Rack, ScoredMove, State};
use crate::search::{self, Clock, Score, TranspositionTable};

/// While tiles remain, so many moves are ordered by a greedy finish, and tried before the rest are listed.
const FAVOURITES: usize = 16;
/// With fewer turns to go, the rest are tried only if the favourites fail for certain.
const TURNS_TO_TRY_ALL: u8 = 3;
/// Shares that differ by less are the same but for rounding.
pub const TINY: f64 = 1e-9;

/// A player's share of the wins, with a tie as half of one. Outside a search's window it is a bound.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub won: f64,
    pub is_proven: bool,
}

impl Share {
    pub fn of_lead(lead: i32, is_proven: bool) -> Self {
        Self { won: 0.5 + 0.5 * f64::from(lead.signum()), is_proven }
    }

    fn opposite(self) -> Self {
        Self { won: 1.0 - self.won, ..self }
    }
}

#[derive(Clone)]
pub struct WinSearch<'a> {
    config: &'a GameConfig,
    /// Both start from the board of the root. The generator follows `line`.
    generator: MoveGenerator<'a>,
    endgame: Endgame<'a>,
    line: Vec<ScoredMove>,
    table: &'a TranspositionTable,
    /// The most plies of an endgame, which may be exceeded only by what is known already.
    plies: u8,
}

/// A deal after a move and its draw.
pub fn deal_after(deal: &Deal, choice: &ScoredMove, drawn: &Rack, config: &GameConfig) -> Deal {
    let mut next = deal.clone();
    next.stack(drawn);
    next.play(choice, config);
    next
}

/// What a move may draw from a deal's bag, with each draw's chance.
pub fn draws_of(deal: &Deal, choice: &ScoredMove) -> Vec<(Rack, f64)> {
    every_draw(&Rack::from(&deal.bag[..]), deal.draw_size(&choice.action))
}

impl<'a> WinSearch<'a> {
    pub fn new(
        config: &'a GameConfig,
        position: &Position,
        table: &'a TranspositionTable,
        clock: &Clock,
    ) -> Self {
        Self {
            config,
            generator: MoveGenerator::advising(config, position, clock.deadline()),
            endgame: Endgame::new(config, position, clock.deadline()),
            line: Vec::new(),
            table,
            plies: 0,
        }
    }

    pub fn push(&mut self, choice: &ScoredMove) {
        self.generator.push(choice.action.play());
        self.line.push(*choice);
    }

    pub fn pop(&mut self) {
        self.generator.pop();
        self.line.pop();
    }

    /// The final lead of the player who has just moved, if both play greedily from this deal on.
    pub fn greedy_lead(&mut self, deal: Deal) -> i32 {
        -horizon::finish_greedily(&mut self.generator, &deal).lead as i32
    }

    /// The share of the player who has just moved, whose final lead is guessed to be `guess`, by a
    /// search of up to `plies`. There is none if the clock runs out.
    pub fn share(&mut self, deal: &Deal, guess: i32, plies: u8, clock: &Clock) -> Option<Share> {
        self.plies = plies;
        self.best(deal, -guess, plies / 2, (0.0, 1.0), clock).map(Share::opposite)
    }

    /// The mover's share, by a search of up to `turns` while tiles remain.
    fn best(
        &mut self,
        deal: &Deal,
        guess: i32,
        turns: u8,
        (alpha, beta): (f64, f64),
        clock: &Clock,
    ) -> Option<Share> {
        let state = deal.state;
        if state.over {
            return Some(Share::of_lead(state.settled_spread(&self.config.rules), true));
        }
        if state.bag == 0 {
            return self.solve_endgame(state, guess, (alpha, beta), clock);
        }
        clock.count_node();
        if turns == 0 {
            return Some(Share::of_lead(guess, false));
        }
        let mut best = Share { won: 0.0, is_proven: true };
        let mut tried = 0;
        for keep in [FAVOURITES, usize::MAX] {
            if tried > 0 && !best.is_proven && turns < TURNS_TO_TRY_ALL {
                break;
            }
            let listed = self.generator.top(&state, keep);
            let mut moves: Vec<_> =
                listed.iter().skip(tried).map(|&choice| (choice, None)).collect();
            let is_last = listed.len() < keep;
            // A pass that ends the game is worth far more or less than its static value.
            if state.is_about_to_stall(&self.config.rules) && !is_last {
                moves.push((
                    ScoredMove { equity: 0, score: 0, action: Action::Pass, pick: 0 },
                    None,
                ));
            }
            if keep == FAVOURITES {
                moves
                    .iter_mut()
                    .for_each(|(choice, guess)| *guess = Some(self.guess_after(deal, choice)));
                moves.sort_by_key(|&(_, guess)| std::cmp::Reverse(guess));
            }
            for (choice, guess) in moves {
                if clock.is_up() {
                    return None;
                }
                let guess = guess.unwrap_or_else(|| self.guess_after(deal, &choice));
                self.push(&choice);
                let share = self.mean(deal, guess, turns - 1, (alpha.max(best.won), beta), clock);
                self.pop();
                let share = share?;
                if share.won >= beta.min(1.0) - TINY {
                    return Some(share);
                }
                best = Share {
                    won: best.won.max(share.won),
                    is_proven: best.is_proven && share.is_proven,
                };
            }
            if is_last {
                break;
            }
            tried = keep;
        }
        Some(best)
    }

    fn guess_after(&mut self, deal: &Deal, choice: &ScoredMove) -> i32 {
        let mut next = deal.clone();
        next.play(choice, self.config);
        self.push(choice);
        let lead = self.greedy_lead(next);
        self.pop();
        lead
    }

    /// The share of the last move of the line, over its draws from `deal`. Each draw gets the window
    /// in which it can still matter.
    fn mean(
        &mut self,
        deal: &Deal,
        guess: i32,
        turns: u8,
        (alpha, beta): (f64, f64),
        clock: &Clock,
    ) -> Option<Share> {
        let choice = self.line[self.line.len() - 1];
        let (mut sum, mut rest) = (Share { won: 0.0, is_proven: true }, 1.0);
        for (drawn, chance) in draws_of(deal, &choice) {
            if sum.won + rest <= alpha + TINY {
                return Some(Share { won: sum.won + rest, ..sum });
            }
            if sum.won >= beta - TINY {
                break;
            }
            rest -= chance;
            let (low, high) = ((alpha - sum.won - rest) / chance, (beta - sum.won) / chance);
            let next = deal_after(deal, &choice, &drawn, self.config);
            let share = self.best(&next, -guess, turns, (1.0 - high, 1.0 - low), clock)?.opposite();
            sum = Share {
                won: sum.won + chance * share.won,
                is_proven: sum.is_proven && share.is_proven,
            };
        }
        Some(sum)
    }

    /// Asks whether the mover wins, and whether they at least tie, as far as the window needs.
    fn solve_endgame(
        &mut self,
        state: State,
        guess: i32,
        (alpha, beta): (f64, f64),
        clock: &Clock,
    ) -> Option<Share> {
        self.endgame.start_after(&self.line, state);
        let mut reaches = |lead: i32| {
            let question = (lead - state.spread(), guess >= lead);
            let Score { value, proven } =
                search::prove(&mut self.endgame, self.table, question, self.plies, clock)?;
            Some((state.spread() + value, proven))
        };
        let (tie_fails, tie_suffices) = (alpha >= 0.5 - TINY, beta <= 0.5 + TINY);
        let first = i32::from(tie_fails || !tie_suffices && guess > 0);
        let (lead, is_proven) = reaches(first)?;
        if lead != 0 || tie_fails || tie_suffices {
            return Some(Share::of_lead(lead, is_proven));
        }
        let (lead, is_also_proven) = reaches(1 - first)?;
        Some(Share::of_lead(lead, is_also_proven && (is_proven || lead != 0)))
    }
}
