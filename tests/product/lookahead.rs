//! Searches that the rules of ending, a huge position or a proof put to the test.

use crate::client::{EMPTY, Replies, ask, case, field, suite};

const AFTER_QUIZ: &str = "15/15/15/15/15/15/15/6QUIZ5/15/15/15/15/15/15/15";

/// The last line of a search about one move.
fn line_of<'r>(replies: &'r Replies, action: &str) -> &'r str {
    replies.last(&format!("info sim move {action} "))
}

#[test]
fn a_pass_that_ends_the_game_and_wins_it_is_played_and_is_certain() {
    let search = |go: &str| ask(format!("position cgp {AFTER_QUIZ} ?AEINRS/ 44/0 5\ngo {go}"));
    assert_eq!(search("iterations 100").last("bestmove"), "pass");
    let replies = search("sim alsosearchmoves pass iterations 300");
    assert_eq!(field::<f64>(line_of(&replies, "pass"), "wp"), 100.0);
}

#[test]
fn an_exchange_that_ends_the_game_gives_up_the_dear_tiles() {
    let replies = ask(format!(
        "setoption name MultiPV value 13\nsetoption name Candidates value 11\n\
         position cgp {EMPTY} ?JSXZEA/ 0/0 5\ngo sim iterations 300"
    ));
    let [pass, exchange] =
        ["pass", "ex.JXZ"].map(|action| field::<f64>(line_of(&replies, action), "wp"));
    assert!(pass < 5.0 && exchange > 40.0);
}

#[test]
fn a_move_has_one_value_whatever_else_is_searched() {
    let value = |moves: &str| {
        let go = format!("go sim {moves} 8D.SARdINE depth 2 iterations 1500");
        let replies =
            ask(format!("setoption name Width value 1\nposition cgp {EMPTY} ?AEINRS/ 0/0 5\n{go}"));
        ["wp", "wpse"].map(|name| field::<f64>(line_of(&replies, "8D.SARdINE"), name))
    };
    let [alone, error] = value("searchmoves");
    for moves in ["searchmoves pass", "alsosearchmoves pass", "searchmoves 8G.AIR"] {
        let [beside, other_error] = value(moves);
        assert!((alone - beside).abs() < 3.0 * error.hypot(other_error), "{alone} and {beside}");
    }
}

#[test]
fn the_plays_of_four_blanks_count_toward_a_limit_on_nodes() {
    let replies = ask(std::fs::read(case("nodes.txt")).unwrap());
    // One position there takes thousands of times the usual work, so no iteration may end.
    assert!(replies.all("info endgame").is_empty() && replies.last("bestmove") != "pass");
}

#[test]
fn firstwin_proves_the_share_of_draws_that_the_best_move_wins() {
    let position = &suite("hard/pre-endgames.cgp")[13];
    let replies = ask(format!("position cgp {position}\ngo peg firstwin nodes 1000000"));
    assert!(replies.has("info string proven") && !replies.has("info string ignored"));
    let shares: Vec<f64> =
        replies.results("info peg").iter().map(|line| field(line, "wp")).collect();
    assert!(shares[0] == 68.75 && shares.is_sorted_by(|a, b| a >= b));
}
