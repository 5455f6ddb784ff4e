//! Game configs and positions for tests.

use std::sync::{Arc, LazyLock};

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::eval::Stage;
use super::movegen::{self, Grid, Hand};
use super::{Deal, GameConfig, Position, Rules, ScoredMove, Variant};
use crate::cache::Cache;
use crate::files::DataPath;
use crate::lexicon::{Amendments, Lexicon, WordList};
use crate::random::Rng;
use crate::search::Deadline;

pub fn config(game: &str) -> GameConfig {
    static ENGLISH: LazyLock<Arc<Lexicon>> = LazyLock::new(|| {
        let rules = Variant::default().rules;
        Lexicon::of(&(&crate::lexicon::ENGLISH).into(), &rules.tiles.alphabet).into()
    });
    let variant = Variant::find(game, &DataPath::default()).unwrap();
    GameConfig::new(variant.rules.clone(), ENGLISH.clone(), variant.evaluation(&variant.rules))
}

fn config_of(rules: &str, words: String) -> GameConfig {
    let rules = Rules::parse(rules).unwrap();
    let lexicon = Lexicon::of(&WordList::new("toy".into(), words), &rules.tiles.alphabet);
    let evaluation = Variant::default().evaluation(&rules);
    GameConfig::new(rules.into(), lexicon.into(), evaluation)
}

/// A game that is small enough to enumerate.
pub fn toy(ending: &str, scoreless_limit: u32) -> GameConfig {
    let rules = format!(
        r#"version = 1
        rack = 3
        bingo = 5
        exchange_needs = 2
        scoreless_limit = {scoreless_limit}
        ending = "{ending}"
        layout = ["D...t", ".d...", "..D..", "...d.", "T...D"]
        tiles = {{ "?" = [2, 0], A = [4, 1], B = [2, 3], T = [4, 2], Q = [1, 9] }}"#
    );
    config_of(&rules, "AB\nAT\nTA\nBAT\nTAB\nTAT\nQAT\nABBA\nBATT".into())
}

/// The same rules for a search, in which the mover lacks some words that the opponents have.
pub fn doubting(config: &GameConfig, words: &[&str]) -> GameConfig {
    let banned =
        Amendments { banned: words.iter().map(|&word| word.into()).collect(), allowed: Vec::new() };
    let list = WordList::new("sure".into(), config.lexicon.pattern("*").unwrap().join("\n"));
    let sure = Lexicon::new(&list, &config.rules.tiles.alphabet, &banned, &Cache::default());
    GameConfig {
        lexicon: sure.unwrap().into(),
        opponents: Some(config.clone().into()),
        ..config.clone()
    }
}

/// Forty letters, racks of nine, a wide board, and made-up words.
pub fn outlandish(rng: &mut Rng) -> GameConfig {
    let letters: Vec<char> = ('A'..='Z').chain('А'..='Н').collect();
    let tile = |letter| format!("\"{letter}\" = [2, {}]\n", rng.random_range(0..9));
    let tiles: String = letters.iter().map(tile).collect();
    let marks: Vec<char> = "....................ddtqD".chars().collect();
    let row = |_| (0..19).map(|_| *marks.choose(rng).unwrap()).collect::<String>();
    let layout: Vec<String> = (0..19).map(row).collect();
    let rules = format!(
        "version = 1\nrack = 9\nbingo = 30\nexchange_needs = 1\nscoreless_limit = 4\n\
         ending = \"out\"\nlayout = {layout:?}\n[tiles]\n\"?\" = [2, 0]\n{tiles}"
    );
    let word = |_| {
        let length = rng.random_range(2..8);
        (0..length).map(|_| *letters.choose(rng).unwrap()).chain(['\n']).collect::<String>()
    };
    config_of(&rules, (0..4000).map(word).collect())
}

/// Every legal move by the trie, best first.
pub fn every_move(config: &GameConfig, Position { board, state }: &Position) -> Vec<ScoredMove> {
    let mut hand = Hand::default();
    hand.hold(state.rack(), Stage::of(state, &config.rules), config);
    let grid = Grid::new(config, board);
    let exchangeable = state.exchangeable(&config.rules);
    let threads = if board.size() > 5 { 2 } else { 1 };
    movegen::list(&grid, &hand, exchangeable, usize::MAX, &Deadline::default(), threads).unwrap()
}

/// Each position of a game of fairly good moves, with both racks known, and the move made in it.
pub fn game(config: &GameConfig, rng: &mut Rng) -> Vec<(Position, ScoredMove)> {
    let mut deal = Deal::shuffled(&config.rules, rng);
    let mut turns = Vec::new();
    let mut board = Position::new(&config.rules).board;
    while !deal.state.over {
        let position = Position { board: board.clone(), state: deal.state };
        let moves = every_move(config, &position);
        let choice = moves[rng.random_range(0..moves.len().min(3))];
        deal.play(&choice, config);
        if let Some(play) = choice.action.play() {
            board.place(play);
        }
        turns.push((position, choice));
    }
    turns
}
