//! The search and its shortcuts against plain versions, on a small set of tiles.

use std::collections::BTreeSet;

use super::config::Config;
use super::position::{Action, Position};
use super::racks::Racks;
use super::tiles::{Kind, Rules, Tiles};
use super::tree::Game;
use super::words;
use crate::cache::Cache;
use crate::common::Eval;
use crate::lexicon::{Alphabet, Lexicon, WordList, plain};
use crate::random;
use crate::search::{Clock, Deepening, Planner, Solitaire, Stop, TranspositionTable};

fn tiles(text: &str) -> Tiles {
    Tiles::of(&plain::read(text).unwrap())
}

fn small_config() -> Config {
    let words =
        "ate eat tea bat tab bet beat beta abet bay bye yet yea zee baa tat teat abate betta tatty";
    let list = WordList::new("few".into(), words.replace(' ', "\n"));
    let lexicon = std::sync::Arc::new(Lexicon::of(&list, &Alphabet::plain()));
    Config::new(
        Rules { tiles: tiles("AAABBEEETTTYZ"), rack: 5 },
        [lexicon.clone(), lexicon],
        Eval::Leaves,
        &Cache::default(),
        &Stop::default(),
    )
}

/// What is yet to be scored after a move, with every word tried and every tile.
fn expectimax(game: Game, choice: Action, depth: u32) -> f64 {
    let best = |position: Position, depth: u32| {
        let (game, rules) = (Game { position, ..game }, game.config.values.rules);
        let plays = words::all(&game.config.lexicon, position.rack).into_iter().map(Action::Play);
        let moves = plays
            .chain(Kind::BOTH.map(Action::Draw))
            .filter(|choice| position.resolve(&(*choice).into(), &rules).is_ok());
        match game.estimate() {
            _ if (position.rack + position.bag).len() < rules.rack => 0.0,
            Some(value) if depth == 0 => value,
            _ => moves.map(|choice| expectimax(game, choice, depth)).fold(0.0, f64::max),
        }
    };
    match choice {
        Action::Play(word) => {
            f64::from(word.score()) + best(game.position.after_word(&word), depth)
        }
        Action::Draw(kind) => {
            let letters = game.position.bag.of_kind(kind).letters();
            let values =
                letters.iter().map(|&letter| best(game.position.after_drawing(letter), depth - 1));
            values.sum::<f64>() / letters.len() as f64
        }
    }
}

#[test]
fn without_narrowing_the_search_equals_plain_expectimax() {
    let (config, mut proofs) = (small_config(), 0);
    for seed in 0..12 {
        let rng = &mut random::stream(seed, 0);
        let mut game = Game {
            config: &config,
            position: Position::deal(&config.values.rules, rng),
            narrowing: false,
        };
        while let Some(&first) = game.moves().first() {
            let is_late = game.position.bag.len() < 6;
            let depth = if is_late { 99 } else { 1 + seed as u32 % 4 };
            let table = TranspositionTable::new(1);
            let roots = game.moves().into_iter().map(|choice| (choice, false)).collect();
            // With few tiles left, a narrowed search widens until it is exact too.
            let searched = Game { narrowing: is_late && seed % 2 == 0, ..game };
            let mut planner =
                Planner::new(searched, roots, Some(depth), &table, 1 + seed as usize % 3);
            planner.deepen(&Clock::start(None, None, Stop::default()), |_, _| {});
            for (choice, value) in planner.ranking() {
                assert!(
                    (value - expectimax(game, choice, depth)).abs() < 1e-6,
                    "{}",
                    game.position
                );
            }
            assert!(planner.is_proven() || !is_late);
            proofs += usize::from(is_late);
            game.position = game.position.after(first, rng);
        }
    }
    assert!(proofs > 10);
}

#[test]
fn every_rack_has_a_number_of_its_own() {
    let rules = Rules { tiles: tiles("AAABBCDDDDEEZ"), rack: 9 };
    let racks = Racks::new(&rules);
    let mut sets = BTreeSet::from([Tiles::default()]);
    for size in 0..=rules.rack {
        let numbers: BTreeSet<usize> = sets.iter().map(|set| racks.number(set)).collect();
        assert!(
            numbers.len() == sets.len()
                && numbers.into_iter().eq(racks.smaller_than[size]..racks.smaller_than[size + 1])
        );
        sets = sets
            .iter()
            .flat_map(|&set| (rules.tiles - set).counts().map(move |(letter, _)| set.with(letter)))
            .collect();
    }
}

#[test]
fn words_score_as_the_rules_say() {
    let score = |word| super::tiles::points(&plain::read(word).unwrap()).sum::<i32>();
    assert_eq!(["WOW", "DESSERTS", "STRESSED"].map(score), [22, 256, 383]);
}
