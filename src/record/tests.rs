//! Random edits to games of every kind lose nothing, in memory or through a file.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock, Mutex};

use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::event::Event;
use super::game::Game;
use super::store::MemoryStore;
use super::tree::Tree;
use crate::common::{Eval, Family, Move, Seat, Square, Tiles};
use crate::engine::{Engine, Setting};
use crate::error::Error;
use crate::games::{ChallengeRule, EventKind, LeftoverCount};

/// A short game, so that random play reaches its end and the final count of tiles.
const POCKET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/pocket-v1.toml");

/// An edit, as its kind and two numbers that choose what it does in whatever game it meets.
type Edit = (u8, usize, usize);

fn engine(game: &str) -> Engine {
    static FIRST: LazyLock<Mutex<Engine>> = LazyLock::new(|| {
        let mut engine = Engine::new();
        engine.set_store(Arc::new(MemoryStore::default()));
        engine.resources.cache = crate::cache::Cache::default();
        let words =
            include_str!("../../dictionaries/english.txt").lines().filter(|word| word.len() < 5);
        let list =
            crate::lexicon::WordList::new("short".into(), words.collect::<Vec<_>>().join("\n"));
        engine.resources.options.words = Some(list.into());
        engine.set(Setting::Eval(Eval::Score)).and_then(|()| engine.prepare()).unwrap();
        Mutex::new(engine)
    });
    let mut engine = FIRST.lock().unwrap().sibling();
    engine.set(Setting::Game(game)).unwrap();
    engine
}

/// Some of the tiles that the mover could hold, with all those that they are known to.
fn some_rack(game: &Game, number: usize) -> Result<Tiles, Error> {
    let (position, view) = (game.position(), game.position().view());
    let mut unseen: Vec<&str> =
        view.unseen.iter().flat_map(|(face, count)| vec![&*face.label; *count]).collect();
    let mut rack = position.rack(position.mover()).to_string();
    let lacking = view.held[position.mover().index()] - view.racks[position.mover().index()].len();
    for drawn in 0..lacking.min(unseen.len()) {
        rack +=
            unseen.swap_remove(crate::random::mix((number + drawn) as u64) as usize % unseen.len());
    }
    position.parse_rack(&rack)
}

/// One of the best few moves with such a rack.
fn some_move(game: &Game, number: usize) -> Move {
    let mut position = game.position().clone();
    if position.crossword().is_some() {
        let _ = some_rack(game, number).and_then(|rack| position.know_racks(&rack.into()));
    }
    let moves = position.moves().unwrap_or_default();
    moves.get(number % moves.len().clamp(1, 4)).map_or(Move::Pass, |found| found.action.clone())
}

fn apply(game: &mut Game, (kind, a, b): Edit) -> Result<(), Error> {
    let (turn, seat) = (1 + a % (game.turns() + 1), Seat::of(b % game.players().len()));
    let at_turn = |game: &Game| {
        let mut there = game.clone();
        there.go_to(turn).map(|()| there)
    };
    match kind {
        0 => game.go_to(turn),
        1 => game.undo(),
        2 => game.enter(&Move::Pass),
        3 => game.set_rack(&some_rack(game, a)?),
        4 => game.set_rack_of(turn, &some_rack(&at_turn(game)?, b)?),
        5 => game.correct(turn, &some_move(&at_turn(game)?, b)),
        6 => game.set_score(turn, (b % 3 > 0).then_some((b % 50) as i32)),
        7 => game.set_total(seat, (a % 200) as i32),
        8 => game.set_time_penalty(seat, (a % 3 * 10) as u16),
        9 => game.challenge(ChallengeRule::ALL[a % 6]).map(drop),
        10 => game.withdraw(),
        11 => game.award_bonus((a % 3 * 5) as u16),
        20 => game.insert_turn(turn, &some_move(&at_turn(game)?, b)),
        21 => game.remove_turn(turn),
        12 => game.set_name(seat, ["Ann", "Ann Lee", "Żo:\r>a"][a % 3]),
        13 => game.add_note(&format!("note {a}\n#1\r>x: - +0 0")),
        23 => game.lose_turn(),
        24 => game.set_last_rack(seat, ["A", "ST", "?"][a % 3]),
        14 => game.set_leftover_count([LeftoverCount::Doubled, LeftoverCount::Transferred][a % 2]),
        15 => game.promote_variation(),
        16 => game.go_to_variation(1 + a % game.variations().len().max(1)),
        17 if a % 4 == 0 => game.resign(),
        22 if a % 4 == 0 => game.set_premium(
            Square { row: a % 7, column: b % 7 },
            1 + (b % 5) as u8,
            1 + (a % 3) as u8,
        ),
        18 if a % 2 == 0 => game.set_rack(["A", "ST", "?"][b % 3]),
        19 => {
            game.go_to_main_line();
            game.go_to(game.turns() + 1)
        }
        _ => game.enter(&some_move(game, a)),
    }
}

/// A move with the number of its turn, as the tiles that it puts on squares; or a note, as turn 0.
type Entry = (usize, String);

/// Every move and note in any line.
fn contents(game: &Game) -> BTreeSet<Entry> {
    let events = game.tree.below(Tree::ROOT).into_iter().skip(1).flat_map(|id| {
        let turn = game.tree.backward(id).filter(|&id| game.tree[id].is_move()).count();
        let event = game.tree.event(id);
        let tiles = event.placement.as_ref().map(|placement| format!("{:?}", placement.tiles()));
        let action = tiles.or(event.action().map(Move::to_string)).map(|action| (turn, action));
        action.into_iter().chain(event.notes().map(|note| (0, note.into())))
    });
    events.collect()
}

/// A play that waits is only its own tiles, whatever it last spelt.
fn standing(event: &Event) -> String {
    match event.placement.as_ref().zip(event.waiting()) {
        Some((placement, _)) => format!("{:?} waits", placement.tiles()),
        None => format!("{:?} {}", event.kind, event.waiting().is_some()),
    }
}

/// The main line as a reader sees it, without the counts of tiles that follow from the rules.
fn main_line(game: &Game) -> Vec<String> {
    let events = game.tree.onward(Tree::ROOT).skip(1).map(|id| game.tree.event(id));
    let row = |event: &Event| format!("{} {}", standing(event), event.racks);
    events.filter(|event| !event.is_leftover()).map(row).collect()
}

/// The position at every turn of every line.
fn positions(game: &Game) -> Vec<Vec<String>> {
    let line = |number: usize| {
        let mut game = game.clone();
        if number == 0 {
            game.go_to_main_line()
        } else {
            game.go_to_variation(number).unwrap()
        }
        game.positions().map(|position| format!("{position} {:?}", position.scores())).collect()
    };
    (0..=game.variations().len()).map(line).collect()
}

/// Correcting a move back brings back all that followed it, even after a save in between.
fn check_return(engine: &mut Engine, before: &Game, after: &Game, turn: usize) {
    let old = before.events_of(turn).next().unwrap();
    let is_whole = old.waiting.is_none() && old.kind != EventKind::LostTurn;
    // The file has no seed, from which Backwords would draw a rack that is set aside.
    if is_whole && !before.is_in_variation() && before.position().family() != Family::Backwords {
        let mut again = engine.read_game(&after.to_json()).unwrap();
        again.correct(turn, old.action().unwrap()).unwrap();
        assert_eq!(main_line(&again), main_line(before));
    }
}

fn check_edits(engine: &mut Engine, mut game: Game, edits: &[Edit]) {
    for &edit in edits {
        let (json, had) = (game.to_json(), contents(&game));
        let (corrected, before) = (1 + edit.1 % (game.turns() + 1), game.clone());
        match apply(&mut game, edit) {
            Err(_) => assert_eq!(game.to_json(), json, "a refusal changed the game"),
            Ok(()) => {
                let has = contents(&game);
                let is_corrected = |entry: &&Entry| edit.0 == 5 && entry.0 == corrected;
                assert_eq!(had.difference(&has).find(|old| !is_corrected(old)), None, "{edit:?}");
                if edit.0 == 5 {
                    let invented = has.difference(&had).find(|new| !is_corrected(new));
                    assert_eq!(invented, None, "{edit:?}");
                    check_return(engine, &before, &game, corrected);
                }
            }
        }
        assert!(game.tree.is_sound());
        game.scene();
    }
    engine.save_game(&mut game, "edited").unwrap();
    let again = engine.open_game("edited").unwrap();
    assert_eq!(again.to_json(), game.to_json());
    assert_eq!((contents(&again), positions(&again)), (contents(&game), positions(&game)));

    if let Ok(gcg) = game.to_gcg() {
        let again = engine.read_game(&gcg).unwrap_or_else(|error| panic!("{error}\n{gcg}"));
        game.go_to_main_line();
        game.go_to_end();
        let moves = |game: &Game| {
            let moves = game.events().filter(|event| event.is_move());
            moves.map(standing).collect::<Vec<_>>()
        };
        assert_eq!(moves(&again), moves(&game), "{gcg}");
        // A GCG has the racks that later moves show, which may settle scores that were not final.
        game.take_remarks();
        game.settle(game.tip()).unwrap();
        if !game.take_remarks().concat().contains("not final") {
            let end =
                |end: &crate::Position| (end.mover(), end.scores(), end.is_over(), end.winner());
            assert_eq!(end(again.position()), end(game.position()), "{gcg}");
        }
    }
}

fn check_games(name: &str, players: usize, cases: u32) {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let edits = proptest::collection::vec((0..40u8, 0..1000usize, 0..1000usize), 0..60);
    let first = Mutex::new(engine(name));
    let outcome = runner.run(&(0..1000u64, 0..4u8, edits), |(seed, kind, edits)| {
        let mut engine = first.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        engine.set_store(Arc::new(MemoryStore::default()));
        let rule = Setting::ChallengeRule(ChallengeRule::ALL[seed as usize % 6]);
        engine.set(Setting::Players(players)).unwrap();
        engine.set(Setting::Seed(seed)).and_then(|()| engine.set(rule)).unwrap();
        let game =
            if kind == 0 { engine.deal(None) } else { engine.start_position().map(Game::new) };
        check_edits(&mut engine, game.unwrap(), &edits);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn random_edits_of_a_short_game_lose_nothing() {
    check_games(POCKET, 2, 400);
}

#[test]
fn random_edits_of_each_crossword_game_lose_nothing() {
    for name in ["scrabble", "superscrabble", "crossplay", "wwf", "wordfeud"] {
        check_games(name, 2, 12);
    }
}

#[test]
fn random_edits_of_letterpress_and_backwords_lose_nothing() {
    check_games("letterpress", 2, 12);
    check_games("backwords", 2, 20);
}

#[test]
fn random_edits_of_games_for_three_and_four_lose_nothing() {
    for players in [3, 4] {
        check_games(POCKET, players, 200);
        check_games("crossplay", players, 4);
    }
}
