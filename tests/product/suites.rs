//! `cazique suite`.

use crate::client::{Desk, EMPTY, in_project, run, text};

#[test]
fn the_suites_that_ship_pass() {
    let files = ["plays-crossplay.cgp", "endgames.cgp", "letterpress.fen", "backwords.fen"]
        .map(|name| in_project("positions").join(name).display().to_string());
    let output =
        run(&[&["suite", "--depth", "30"][..], &files.each_ref().map(String::as_str)].concat(), "");
    assert!(
        output.status.success() && text(&output.stdout).ends_with(" passed, 0 failed\n"),
        "{output:?}"
    );
}

#[test]
fn a_failure_shows_what_was_expected_and_what_came() {
    let desk = Desk::new();
    let suite = desk.file("suite.cgp", format!("{EMPTY} QUIZ/ 0/0 0 id right; best 44; am pass;\n{EMPTY} QUIZ/ 0/0 0 id wrong; best 45; bm 8g.QI;"));
    let output = run(&["suite", &suite, "--eval", "score", "--go", "gen"], "");
    assert_eq!(output.status.code(), Some(1));
    insta::assert_snapshot!(text(&output.stdout).replace(&suite, "suite.cgp"));
}

#[test]
fn a_case_that_is_itself_wrong_is_bad_input() {
    let desk = Desk::new();
    for (case, cause) in [
        ("QUIZ/ 0/0 0 bm 8G.ZIQU;", "ZIQU is not in"),
        ("QUIZ/ 0/0 0 id x;", "expects nothing"),
        ("QUIZZ/ 0/0 0 best 1;", "one too many"),
    ] {
        let output = run(
            &["suite", &desk.file("suite.cgp", format!("# title\n{EMPTY} {case}")), "--go", "gen"],
            "",
        );
        assert_eq!(output.status.code(), Some(2));
        assert!(
            text(&output.stderr).contains("suite.cgp:2: ") && text(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}

#[test]
fn a_played_word_is_not_taken_for_an_opcode() {
    let desk = Desk::new();
    for word in ["GAME", "BEST", "AM"] {
        let grid = "CATSE/RINGL/OPDEM/UBHKY/WVEAT 11.../1..../...../....2/...22";
        let suite = desk.file("suite.fen", format!("{grid} 1 0 {word} game letterpress; am pass;"));
        let output = run(&["suite", &suite, "--depth", "1"], "");
        assert_eq!(text(&output.stdout), "1 passed, 0 failed\n", "{output:?}");
    }
}
