//! A correction loses nothing and invents nothing.

use cazique::{ChallengeRule, Engine, EventKind, Game};

use crate::client::sample;

fn entered(engine: &mut Engine, moves: &[&str]) -> Game {
    let mut game = Game::new(engine.start_position().unwrap());
    moves.iter().for_each(|action| game.enter(*action).unwrap());
    game
}

/// The moves, with those that wait in brackets.
fn moves(game: &Game) -> String {
    let written = game.events().filter_map(|event| {
        let action = event.action()?;
        Some(event.waiting().map_or(action.to_string(), |_| format!("[{action}]")))
    });
    written.collect::<Vec<_>>().join(" ")
}

const WINDY: [&str; 4] = ["8D WINDY", "7C GAME", "E3 JAVEMIN", "F2 VOX"];

#[test]
fn a_later_play_keeps_its_tiles_and_spells_a_new_word() {
    let mut game = entered(&mut Engine::new(), &WINDY);
    game.correct(2, "7C GALE").unwrap();
    assert_eq!(moves(&game), "8D.WINDY 7C.GALE E3.JAVELIN F2.VOX");
    let right = entered(&mut Engine::new(), &["8D WINDY", "7C GALE", "E3 JAVELIN", "F2 VOX"]);
    assert_eq!(game.position().to_string(), right.position().to_string());
    assert!(game.variations().is_empty());
}

#[test]
fn a_play_that_cannot_stand_waits_in_both_formats_and_comes_back() {
    let mut engine = Engine::new();
    let mut game = entered(&mut engine, &WINDY);
    game.set_rack_of(3, "AEJNVQZ").unwrap();
    game.set_score(3, Some(99)).unwrap();
    let whole = game.to_json();
    game.correct(2, "H8 YES").unwrap();
    assert_eq!(moves(&game), "8D.WINDY H8.YES [E3.JAVEMIN] [F2.VOX]");
    assert!(game.take_remarks().concat().contains("waits: it plays through E7, which is empty"));
    assert_eq!(game.position().scores(), [32, 6]);

    for text in [game.to_gcg().unwrap(), game.to_json()] {
        let mut again = engine.read_game(&text).unwrap();
        assert_eq!(moves(&again), moves(&game), "{text}");
        again.correct(2, "7C GAME").unwrap();
        assert_eq!(moves(&again), "8D.WINDY 7C.GAME E3.JAVEMIN F2.VOX");
        assert!(!text.starts_with('{') || again.to_json() == whole);
    }
}

#[test]
fn a_ruling_and_a_rack_wait_too() {
    let mut game = entered(&mut Engine::new(), &["8G QUIZ"]);
    game.set_rack_of(1, "QUIZABC").unwrap();
    game.award_bonus(5).unwrap();
    game.correct(1, "pass").unwrap();
    assert_eq!(game.position().scores(), [0, 0]);
    game.correct(1, "8G WAX").unwrap();
    assert_eq!(game.position().scores(), [31, 0]);
    assert!(game.events().next().unwrap().rack().is_empty());
    game.correct(1, "8G QUIZ").unwrap();
    assert_eq!(game.events().next().unwrap().rack().to_string(), "ABCIQUZ");
}

#[test]
fn a_lost_turn_is_an_event_of_its_own_in_both_formats() {
    let mut engine = Engine::new();
    let mut game = entered(&mut engine, &["8G PLUM"]);
    assert!(game.challenge(ChallengeRule::Double).unwrap());
    for text in [game.to_gcg().unwrap(), game.to_json()] {
        let again = engine.read_game(&text).unwrap();
        let last = again.events().next_back().unwrap();
        assert_eq!((last.kind(), last.notes().count()), (&EventKind::LostTurn, 0), "{text}");
    }
}

#[test]
fn a_rack_that_is_tried_leaves_the_record_alone() {
    let mut game = entered(&mut Engine::new(), &["8G PLUM", "J8 MOAT"]);
    game.set_rack_of(1, "PLUMABC").unwrap();
    let record = game.to_json();
    game.go_to(1).and_then(|()| game.set_rack("PLUMXYZ")).unwrap();
    assert_eq!(game.position().rack(game.position().mover()).to_string(), "LMPUXYZ");
    assert_eq!(game.to_json(), record);
}

#[test]
fn a_letter_that_another_player_holds_is_read_as_a_blank() {
    let mut game = entered(&mut Engine::new(), &["8G PLUM"]);
    game.set_last_rack(cazique::Seat::FIRST, "ZEEIOST").unwrap();
    assert_eq!(game.position_with_racks().parse_move("G6 zap").unwrap().to_string(), "G6.zAP");
    assert!(game.position().rack(cazique::Seat::FIRST).is_empty());
}

#[test]
fn notes_are_taken_only_while_the_game_can_be_saved_and_opened() {
    let mut engine = Engine::new();
    for letter in ["x", "\u{1}"] {
        let mut game = entered(&mut engine, &["8G PLUM"]);
        let taken = (0..10).filter(|_| game.add_note(&letter.repeat(999_000)).is_ok()).count();
        assert_eq!(taken, if letter == "x" { 8 } else { 1 });
        // To insert a turn copies the notes that follow it.
        assert!(game.insert_turn(1, "pass").unwrap_err().to_string().contains("8 MB"));
        assert!(game.to_json().len() < 8 << 20);
        assert_eq!(engine.read_game(&game.to_json()).unwrap().to_json(), game.to_json());
    }
}

#[test]
fn the_sample_of_version_3_opens_whole() {
    let text = std::fs::read_to_string(sample("crossword-v3.json")).unwrap();
    let game = Engine::new().read_game(&text).unwrap();
    assert_eq!(moves(&game), "8D.WINDY pass pass H8.YES [E3.JAVEMIN]");
    assert_eq!(game.to_json(), text);
}
