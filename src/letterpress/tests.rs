//! The search and its shortcuts against plain versions.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::eval::{self, COUNTING, DECIDED, Evaluation, FITTED};
use super::position::{Ownership, Position};
use super::search::path_of;
use super::squares::{SIDE, SQUARES, Squares};
use super::swindle::Swindler;
use super::tree::{Game, Ply};
use super::vocabulary::Vocabulary;
use crate::lexicon::{Alphabet, Letter, Lexicon, WordList, plain};
use crate::random;
use crate::search::{
    Clock, Deadline, Deepening, Edge, Goal, Solvable, Solver, Stop, TranspositionTable,
};

fn lexicon(list: &WordList) -> Lexicon {
    Lexicon::of(list, &Alphabet::plain())
}

pub fn english() -> &'static Lexicon {
    static ENGLISH: LazyLock<Lexicon> =
        LazyLock::new(|| lexicon(&(&crate::lexicon::ENGLISH).into()));
    &ENGLISH
}

/// A late position, and a few made-up words of which some begin others.
fn small_case(seed: u64) -> (Position, Vec<Vec<Letter>>, Vocabulary) {
    let rng = &mut random::stream(seed, 0);
    let mut position = Position::deal(rng);
    let unowned: Squares =
        (0..rng.random_range(1..4)).map(|_| rng.random_range(0..SQUARES)).collect();
    let mine = Squares(rng.random::<u32>() | 0x3FF) & !Squares(0x3FF << 15) & !unowned;
    position.ownership = Ownership { mine, theirs: !(mine | unowned) };
    position.passes = rng.random_range(0..2);
    let mut words = BTreeSet::new();
    for _ in 0..3 {
        let mut word: Vec<Letter> = position.grid.sample(rng, 2).copied().collect();
        word.extend(
            unowned.iter().filter(|_| rng.random_bool(0.6)).map(|square| position.grid[square]),
        );
        words.extend([word[..2].to_vec(), word]);
    }
    let text: Vec<String> = words.iter().map(|word| plain::write(word)).collect();
    let vocabulary = Vocabulary::new(
        position.grid,
        lexicon(&WordList::new("few".into(), text.join("\n"))).trie(),
    );
    (position, words.into_iter().collect(), vocabulary)
}

/// The position after each legal move, by trying every square for every letter.
fn successors(position: &Position, words: &[Vec<Letter>]) -> Vec<Position> {
    let grow = |paths: Vec<Vec<usize>>, letter: &Letter| {
        let squares = (0..SQUARES).filter(|&square| position.grid[square] == *letter);
        squares
            .flat_map(|square| paths.iter().map(move |path| [&path[..], &[square]].concat()))
            .collect()
    };
    let paths =
        words.iter().flat_map(|word| word.iter().fold(vec![Vec::new()], grow)).chain([Vec::new()]);
    let mut found = Vec::new();
    for path in paths.filter(|path| position.check(path).is_ok()) {
        let mut next = position.clone();
        next.play(&path);
        found.extend(Some(next).filter(|next| !found.contains(next)));
    }
    found
}

fn minimax(
    position: &Position,
    words: &[Vec<Letter>],
    depth: u32,
    estimate: &impl Fn(&Position) -> i32,
) -> i32 {
    match depth {
        _ if position.is_over() => eval::result(position.ownership.lead(), position.played.len()),
        0 => estimate(position),
        _ => successors(position, words)
            .iter()
            .map(|next| -minimax(next, words, depth - 1, estimate))
            .max()
            .unwrap(),
    }
}

#[test]
fn without_narrowing_each_word_gets_its_minimax_value() {
    for seed in 0..60 {
        let (position, words, vocabulary) = small_case(seed);
        let depth = 1 + seed as u32 % 3;
        let evaluation = Evaluation::new(&vocabulary, &FITTED);
        let game = |position: &Position| {
            Game::new(position, &vocabulary, &evaluation, None, Deadline::default())
        };
        let mut plain = std::collections::BTreeMap::new();
        for next in successors(&position, &words) {
            let value = -minimax(&next, &words, depth - 1, &|position| game(position).estimate());
            let best = plain.entry(next.played.last().cloned()).or_insert(value);
            *best = value.max(*best);
        }
        let mut plain: Vec<i32> = plain.into_values().collect();
        plain.sort_by_key(|value| -value);
        plain.truncate(3);

        let mut moves = Vec::new();
        assert!(game(&position).every_move(&mut moves, |ply| ply));
        let table = TranspositionTable::new(1);
        assert_eq!(moves.len(), successors(&position, &words).len());
        let roots = moves.into_iter().map(|ply| (Edge::unbounded(ply), false)).collect();
        let goal =
            Goal { lines: 3, depth: Some(depth), enough: None, narrowing: None, is_playing: false };
        let mut solver = Solver::new(game(&position), roots, goal, &table, 1);
        solver.deepen(&Clock::start(None, None, Stop::default()), |_, _| {});
        assert_eq!(
            solver.lines().iter().map(|line| line.value).collect::<Vec<_>>(),
            plain,
            "seed {seed}"
        );
    }
}

#[test]
fn narrowing_keeps_a_win_on_the_spot() {
    let mut winnable = 0;
    for seed in 0..400 {
        let (position, words, vocabulary) = small_case(seed);
        let can_win = minimax(&position, &words, 1, &|_| 0) > DECIDED;
        let evaluation = Evaluation::new(&vocabulary, &FITTED);
        let mut game = Game::new(&position, &vocabulary, &evaluation, Some(1), Deadline::default());
        assert_eq!(game.estimate() > DECIDED, can_win, "seed {seed}");
        for ply in [game.promising(1)[0], game.candidates(1)[0]] {
            assert_eq!(game.look(ply) > DECIDED, can_win, "seed {seed}");
        }
        winnable += usize::from(can_win);
    }
    assert!((50..350).contains(&winnable));
}

#[test]
fn a_square_is_defended_by_all_its_neighbours() {
    let rng = &mut random::stream(0, 0);
    let apart = |a: usize, b: usize| (a / SIDE).abs_diff(b / SIDE) + (a % SIDE).abs_diff(b % SIDE);
    for _ in 0..500 {
        let owned = Squares(rng.random::<u32>() | rng.random::<u32>()) & Squares::ALL;
        let is_defended = |&square: &usize| (!owned).iter().all(|other| apart(square, other) > 1);
        assert_eq!(owned.defended(), owned.iter().filter(is_defended).collect());
    }
}

#[test]
fn a_swindle_never_allows_a_win_on_the_spot() {
    let clock = &Clock::start(None, None, Stop::default());
    let mut avoided = 0;
    for seed in 0..200 {
        let (position, words, vocabulary) = small_case(seed);
        let loses_at_once = |ply: &Ply| {
            let mut next = position.clone();
            next.play(&path_of(*ply, &position, &vocabulary));
            minimax(&next, &words, 1, &|_| 0) > DECIDED
        };
        let evaluation = Evaluation::new(&vocabulary, &FITTED);
        let mut game = Game::new(&position, &vocabulary, &evaluation, Some(6), Deadline::default());
        let moves = game.candidates(20);
        let mut swindler = Swindler { game, counting: &evaluation, clock };
        let Some(hardest) = swindler.choose(moves.iter().copied()) else { continue };
        assert!(!loses_at_once(&hardest), "seed {seed}");
        avoided += usize::from(moves.iter().any(loses_at_once));
    }
    assert!(avoided >= 3, "{avoided}");
}

/// How many of some games the second player wins against the greedy one, by swindles or by `promising`.
fn wins_against_greed(swindles: bool) -> usize {
    let is_won = |&seed: &u64| {
        let mut position = Position::deal(&mut random::stream(seed, 0));
        let vocabulary = Vocabulary::new(position.grid, english().trie());
        let [fitted, counting] = [&FITTED, &COUNTING].map(|w| Evaluation::new(&vocabulary, w));
        while !position.is_over() && position.played.len() < 30 {
            let evaluation = [&counting, &fitted][position.mover];
            let mut game =
                Game::new(&position, &vocabulary, evaluation, Some(6), Deadline::default());
            let mut ply = game.promising(1)[0];
            if game.estimate() < DECIDED && position.mover == 0 {
                ply = game.greedy(1)[0];
            } else if game.estimate() < DECIDED && swindles {
                let clock = &Clock::start(None, Some(200), Stop::default());
                let moves = game.candidates(20).into_iter();
                ply = Swindler { game, counting: &counting, clock }.choose(moves).unwrap_or(ply);
            }
            position.play(&path_of(ply, &position, &vocabulary));
        }
        let [first, second] = position.owned();
        position.is_over() && second.len() > first.len()
    };
    (0..30).filter(is_won).count()
}

#[test]
fn swindles_beat_a_greedy_player_more_often_than_plain_moves_do() {
    let (plain, swindled) = (wins_against_greed(false), wins_against_greed(true));
    assert!(swindled >= plain + 8, "{swindled} against {plain}");
}

#[test]
fn a_swindler_without_time_leaves_the_choice_to_the_solver() {
    let position = Position::deal(&mut random::stream(0, 0));
    let vocabulary = Vocabulary::new(position.grid, english().trie());
    let evaluation = Evaluation::new(&vocabulary, &FITTED);
    let mut game = Game::new(&position, &vocabulary, &evaluation, Some(6), Deadline::default());
    let (moves, stop) = (game.candidates(20), Stop::default());
    stop.stop();
    let clock = &Clock::start(None, None, stop);
    assert_eq!(Swindler { game, counting: &evaluation, clock }.choose(moves.into_iter()), None);
}
