//! Searches that the rules of ending, a huge position or a proof put to the test.

use crate::client::{Desk, EMPTY, Replies, ask, case, field, program, start, suite, text};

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

#[cfg(unix)]
#[test]
fn a_search_ends_once_nothing_reads_its_answers() {
    use std::io::{BufRead, BufReader};

    // Its one round reports nothing for an hour, so no failed write could end it.
    let search = "setoption name Narrowing value false\nsetoption name Width value 1000\n\
                  position startpos\nrack AEINRST\ngo sim depth 9 iterations 9999 movetime 3600000";
    let mut engine = start(&mut program(), search);
    let mut first = String::new();
    BufReader::new(engine.stdout.take().unwrap()).read_line(&mut first).unwrap();
    assert!(first.contains("provenance") && engine.wait().unwrap().code().is_some());
}

#[cfg(target_os = "linux")]
#[test]
fn many_threads_in_little_memory_still_answer() {
    let script =
        "setoption name Threads value 256\nposition startpos\nrack AEINRST\ngo iterations 99";
    assert!(ask(script).has("bestmove"));
    let limited = format!("ulimit -v 1500000; printf '{script}' | \"$0\"");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &limited, env!("CARGO_BIN_EXE_cazique")]);
    let output = shell.env("CAZIQUE_CACHE", env!("CARGO_TARGET_TMPDIR")).output().unwrap();
    assert!(output.status.success() && text(&output.stdout).contains("bestmove"), "{output:?}");
}

/// Runs a script of Backwords with a cache of its own, and counts the files there.
fn backwords(desk: &Desk, script: &str) -> (String, usize) {
    let mut engine = program();
    engine.env("CAZIQUE_CACHE", desk.path("cache"));
    let script = format!("setoption name Game value backwords\n{script}");
    let output = start(&mut engine, &script).wait_with_output().unwrap();
    let files = std::fs::read_dir(desk.path("cache")).into_iter().flatten().flatten();
    let tables = files.filter(|file| file.path().extension().is_some_and(|end| end == "tables"));
    (text(&output.stdout).into(), tables.count())
}

#[test]
fn backwords_learns_nothing_after_quit_and_nothing_anew_for_a_ban() {
    let desk = Desk::new();
    let words = desk.file("few.txt", "ate\neat\ntea\nstressed\ndesserts");
    let search = "position fen DEERSSSTY AGILN 0\ngo depth 1";
    let list = format!("setoption name Lexicon value {words}");
    let (said, tables) = backwords(&desk, &format!("{list}\n{search}\nquit"));
    assert!(
        said.contains("leaves=none") && said.contains("bestmove play.") && tables == 0,
        "{said}"
    );
    let ban = "setoption name Ban value stressed";
    let (said, tables) = backwords(&desk, &format!("{list}\n{search}\n{ban}\n{search}"));
    assert!(said.ends_with("bestmove play.DESSERTS\n") && tables == 1, "{said}");
}
