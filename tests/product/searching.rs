//! What the searches promise.

use crate::client::{EMPTY, QUIZ, ask, field, suite};

#[test]
fn a_search_deepens() {
    let replies = ask(format!("{QUIZ}\ngo nodes 100000"));
    let rounds = replies.all("info depth");
    let depth = |line: &str| line.split(' ').next().unwrap().parse::<u32>().unwrap();
    assert!(depth(rounds[0]) < depth(replies.last("info depth")));
    assert_eq!(field::<String>(replies.results("info sim")[0], "move"), replies.last("bestmove"));
}

#[test]
fn alpha_beta_cuts_off_where_little_is_hidden() {
    let two_in_the_bag = &suite("hard/pre-endgames.cgp")[24];
    let replies = ask(format!(
        "setoption name Width value 3\nposition cgp {two_in_the_bag}\ngo sim nodes 20000"
    ));
    assert_eq!(field::<u32>(replies.last("info depth"), "width"), 3);
    assert!(field::<u32>(replies.last("info depth"), "cutoffs") > 0);
}

#[test]
fn a_seed_gives_the_same_results_at_any_thread_count() {
    let results = |seed: u32, threads: u32| {
        let replies = ask(format!(
            "setoption name Seed value {seed}\n{QUIZ}\ngo sim iterations 1500 threads {threads}"
        ));
        replies.all("info sim").join("\n")
    };
    assert_eq!(results(1, 1), results(1, 3));
    assert_ne!(results(1, 1), results(2, 1));
}

#[test]
fn iterations_count_pairs_of_a_candidate_and_a_world() {
    let options = "setoption name Candidates value 5\nsetoption name Narrowing value false";
    let replies = ask(format!("{options}\n{QUIZ}\ngo sim depth 2 iterations 200"));
    let worlds: Vec<u32> =
        replies.results("info sim").iter().map(|line| field(line, "iters")).collect();
    assert_eq!(worlds, [40; 5]);
}

#[test]
fn named_moves_are_searched_and_reported() {
    let moves = |go: &str| -> Vec<String> {
        let replies =
            ask(format!("setoption name MultiPV value 2\n{QUIZ}\ngo sim iterations 300 {go}"));
        replies.results("info sim").iter().map(|line| field(line, "move")).collect()
    };
    assert_eq!(moves("searchmoves pass J8.ZA"), ["J8.ZA", "pass"]);
    assert_eq!(moves("alsosearchmoves ex.A")[2..], ["ex.A"]);
}

#[test]
fn known_tiles_of_the_opponent_change_the_outlook() {
    let chance = |theirs: &str| {
        let replies =
            ask(format!("position cgp {EMPTY} ACEFHLO/{theirs} 0/0 0\ngo sim iterations 600"));
        field::<f64>(replies.results("info sim")[0], "wp")
    };
    assert!(chance("??ERST") + 15.0 < chance("QUUVVW"));
}

#[test]
fn the_suite_of_endgames_is_solved_alike_on_any_threads() {
    for (position, threads) in
        suite("endgames.cgp").iter().step_by(5).zip([1, 3].into_iter().cycle())
    {
        let replies = ask(format!(
            "setoption name MultiPV value 1\nposition cgp {position}\ngo endgame threads {threads}"
        ));
        let spread: i32 = field(&position.replace(';', ""), "spread");
        assert_eq!(field::<i32>(replies.last("info endgame"), "spread"), spread, "{position}");
        assert_eq!(replies.all("info string proven").len(), 1);
    }
}

#[test]
fn every_game_has_its_own_trained_values() {
    let english = ["scrabble", "superscrabble", "crossplay", "wwf", "wordfeud"];
    for name in english.into_iter().chain(["crossplay-american", "wwf-american"]) {
        let (game, list) = name.split_once('-').unwrap_or((name, "english"));
        let script = format!(
            "setoption name Game value {game}\nsetoption name Lexicon value {list}\nsetoption name Eval value leaves\nposition startpos\nrack ?QSUVVW"
        );
        let replies = ask(script + "\ngo gen searchmoves ex.QUVVW ex.?QS");
        assert!(
            replies
                .last("info string provenance")
                .contains(&format!("leaves={name} winpct={name} "))
        );
        let equities: Vec<f64> =
            replies.all("info gen").iter().map(|line| field(line, "eq")).collect();
        let most = if list == "english" { -15.0 } else { -12.0 };
        assert!(equities[0] > 15.0 && equities[1] < most, "{name}: {equities:?}");
    }
}

#[test]
fn a_limit_that_cannot_be_honoured_is_reported() {
    let replies = ask(format!("{QUIZ}\ngo gen depth 3 mate"));
    assert_eq!(replies.all("info string ignored"), ["mate", "depth"]);
}

#[test]
fn no_time_at_all_still_gives_a_legal_move() {
    let endgame = format!("position cgp {}", suite("hard/endgames.cgp")[0]);
    for position in [QUIZ, &endgame, "position startpos moves 8G.QUIZ\nrack ??AERST"] {
        for limit in ["movetime 0", "clock 0", "nodes 1"] {
            let best = ask(format!("{position}\ngo {limit}")).last("bestmove").to_owned();
            assert!(
                ask(format!("{position}\ncheck {best}")).last("info check").contains(" legal ")
            );
        }
    }
}
