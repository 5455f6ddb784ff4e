//! Which commands wait their turn, and which act on a search at once.

use crate::client::{Conversation, QUIZ, ask, suite};

#[test]
fn commands_wait_behind_a_bounded_search() {
    let replies = ask(format!("{QUIZ}\ngo iterations 200\nposition startpos\nshow"));
    let [.., best, shown] = &replies.0[..] else { panic!() };
    assert!(best.starts_with("bestmove") && shown.starts_with("info position 15/"));
}

#[test]
fn isready_is_answered_during_a_search_and_stop_ends_it() {
    let mut engine = Conversation::start();
    engine.ask(&format!("{QUIZ}\ngo infinite"), "info string provenance");
    assert!(engine.ask("isready", "readyok").all("bestmove").is_empty());
    assert_ne!(engine.ask("stop", "bestmove").last("bestmove"), "none");
    assert_eq!(engine.ask("stop\nisready", "readyok").0, ["readyok"]);
}

#[test]
fn an_infinite_search_outlasts_its_proof() {
    let mut engine = Conversation::start();
    engine.ask(
        &format!("position cgp {}\ngo infinite", suite("endgames.cgp")[0]),
        "info string proven",
    );
    assert_eq!(engine.ask("isready", "readyok").0, ["readyok"]);
    assert_eq!(engine.ask("stop", "bestmove").0.len(), 1);
}

#[test]
fn a_new_position_or_the_end_of_input_stops_an_infinite_search() {
    assert_eq!(ask(format!("{QUIZ}\ngo infinite\n{QUIZ}\ngo infinite")).all("bestmove").len(), 2);
}

#[test]
fn stop_and_quit_end_every_search_asked_for_before_them() {
    for command in ["stop", "quit"] {
        let replies = ask(format!("{QUIZ}\n{}{command}", "go movetime 900000\n".repeat(3)));
        assert_eq!(replies.all("bestmove").len(), 3);
        assert!(replies.all("bestmove").iter().all(|&best| best != "none" && best != "pass"));
    }
}

#[test]
fn stop_leaves_a_later_search_alone() {
    let replies = ask(format!(
        "{QUIZ}\ngo infinite\nstop\nsetoption name MultiPV value 1\nsetoption name Candidates value 1\ngo sim iterations 50"
    ));
    assert!(replies.last("info sim").contains(" iters 50 "));
}
