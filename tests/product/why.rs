//! What the REPL shows of what the engine knows.

use crate::client::{Desk, start, suite, text};

const ENDGAME: &str = "ARbORIOS7/7HOM5/7OBI5/7TEN5/1LURDANE1I5/8EM5/2V5R6/ULEX3DUNGY2O/2G5C2O2A/\
    1KA2NERTZ1WAQF/JoNESES1A1GIP2/ARIA4T1EEL2/B1C4FE1T1I2/O6L1HAUTE1/T6Y3PEDS DIIINOV/W 436/448 0";

fn repl(script: &str) -> String {
    let child = start(Desk::new().program().args(["repl", "--seed", "7"]), script);
    text(&child.wait_with_output().unwrap().stdout).into()
}

#[track_caller]
fn assert_says(said: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(said.contains(part), "no {part:?} in:\n{said}"));
}

/// The move, the chance and the equity in a row of the first table.
fn row(said: &str, number: usize) -> (String, f64, f64) {
    let line = said.lines().skip_while(|line| !line.contains("Equity")).nth(number).unwrap();
    let words: Vec<&str> = line.split_whitespace().collect();
    let figure = |back: usize| words[words.len() - back].trim_end_matches('%').parse().unwrap();
    (words[1..3].join(" "), figure(2), figure(1))
}

#[test]
fn why_agrees_with_the_analysis_on_show_and_a_row_can_be_played() {
    let said = repl("8g quiz\nrack adeglow\nanalyse iterations 600\nwhy 4\nwhy 1\n4\n4");
    let ((best, best_chance, _), (fourth, chance, equity)) = (row(&said, 1), row(&said, 4));
    let verdict =
        said.lines().find(|line| line.contains("it ranks 4, and gives up ")).expect(&said);
    assert!(verdict.ends_with(&format!("against {best}.")), "{verdict}");
    let lost: f64 =
        verdict.split_once("gives up ").unwrap().1.split_once('%').unwrap().0.parse().unwrap();
    assert!((lost - (best_chance - chance)).abs() < 0.11, "{said}");
    let figures = said.lines().find(|line| line.starts_with("Equity")).unwrap();
    assert!(figures.contains(&format!("{equity:+.1}")), "{said}");
    let best = format!("it is the best move, with {best_chance:.1}% to win");
    assert_says(&said, &[&best, "░░", &format!("Last: {fourth}"), "this position has had neither"]);
}

#[test]
fn a_phony_is_ranked_only_as_if_it_stood() {
    let said = repl("8g quiz\nrack aeinrsx\nanalyse gen\nwhy k4 xnreias");
    assert_says(&said, &["is not legal", "If it stood"]);
    assert!(!said.contains("the best move") && !said.contains("it ranks"), "{said}");
}

#[test]
fn an_endgame_is_stepped_through_and_branched_from_without_being_played() {
    let said = repl(&format!(
        "cgp {ENDGAME}\nanalyse depth 4\nline\nnext\nnext\nprev\npass\nvariations\nback\nsheet"
    ));
    assert_says(&said, &["2H HOMINOID, F5 AW\n", "Last: F5 AW", "Game over", "Last: pass"]);
    assert!(said.trim_end().ends_with("Total") && !said.contains("error"), "{said}");
}

#[test]
fn the_draws_of_a_pre_endgame_and_the_odds_of_tiles_are_shown() {
    let position = &suite("hard/pre-endgames.cgp")[0];
    let said = repl(&format!("cgp {position}\nanalyse depth 2 iterations 200\ndraws 2"));
    assert_eq!(said.matches("by what the bag holds:").count(), 2, "{said}");
    assert_says(&said, &["wins with ", "loses with "]);
    let said = repl("infer\n8d wafted\ninfer\ndraws\nline");
    assert_says(
        &said,
        &["no last move", "They kept", "Usually", "only a pre-endgame", "bag is empty"],
    );
}

#[test]
fn overtime_costs_points_at_the_end() {
    let said = repl("clock 5\nplay 1 clock 25\nclock 0\npass\nresign\nsheet\nclock");
    assert_says(&said, &["only a game that is played", "Clock: 25:00 left", "No clock is running"]);
    assert!(said.lines().any(|line| line.contains("overtime") && line.contains("-10")), "{said}");
}

#[test]
fn a_move_in_duplicate_has_no_opponent_and_one_for_three_has_two() {
    let said = repl("duplicate\nmoves 3\nwhy 2");
    assert!(said.contains("It ranks 2") && !said.contains("opponent"), "{said}");
    let said = repl("new 3\n8g quiz\nrack adeeitx\nanalyse iterations 100\nwhy 2");
    assert_says(&said, &["1. Player 3", "2. Player 1", "3. You"]);
}
