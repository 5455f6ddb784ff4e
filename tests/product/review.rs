//! `cazique review`.

use serde_json::json;

use crate::cli::json;
use crate::client::{Desk, ask, run, sample, text};

const QUICK: [&str; 2] = ["--go", "iterations 150 nodes 3000"];

#[test]
fn every_turn_with_a_known_rack_is_graded() {
    let report = json(&[&["review", &sample("club.gcg")][..], &QUICK].concat());
    let turns = report["games"][0]["turns"].as_array().unwrap();
    let ungraded: Vec<_> = turns
        .iter()
        .filter(|turn| turn["grade"].is_null())
        .map(|turn| json!([turn["turn"], turn["ungraded"]]))
        .collect();
    assert_eq!(ungraded, [json!([6, "the rack is not fully known"])]);
    assert_eq!(turns[0]["grade"]["mistake"], "missed-bingo");
    assert!(turns[0]["grade"]["chance_lost"].as_f64() > Some(0.05));
    assert_eq!(turns[1]["grade"]["mistake"], "phony");
    assert_eq!(turns.last().unwrap()["stage"], "endgame");
}

#[test]
fn a_player_s_mistakes_are_totalled_and_a_bad_file_costs_no_other() {
    let desk = Desk::new();
    let club = sample("club.gcg");
    let bad = desk.file("bad.gcg", ">a: what");
    let output = run(
        &[&["review", &club, &bad, &club, "--player", "ANN", "--json"][..], &QUICK].concat(),
        "",
    );
    assert!(output.status.code() == Some(2) && text(&output.stderr).contains("bad.gcg: line 1"));
    let totals = &serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["totals"];
    let count = |by: &str| {
        totals[by]
            .as_object()
            .unwrap()
            .values()
            .map(|losses| losses["mistakes"].as_u64().unwrap())
            .sum::<u64>()
    };
    assert!(totals["by_kind"]["missed-bingo"]["mistakes"].as_u64() >= Some(2));
    assert_eq!(
        [count("by_kind"), count("by_stage")],
        [totals["all"]["mistakes"].as_u64().unwrap(); 2]
    );
}

#[test]
fn each_format_keeps_names_and_notes_as_text() {
    let desk = Desk::new();
    let game = desk.file("game.gcg", "#player1 <i> <script>\n#player2 b \u{1B}[2J\n><i>: AEINRST 8G AT +4 4\n#note </blockquote><b>");
    let written = |name: &str| {
        assert!(
            run(&[&["review", &game, "--out", &desk.path(name)][..], &QUICK].concat(), "")
                .status
                .success()
        );
        std::fs::read_to_string(desk.path(name)).unwrap()
    };
    let page = written("review.html");
    assert!(
        page.contains("&lt;script&gt;")
            && page.contains("&lt;b&gt;")
            && page.contains("<svg")
            && page.contains(r#"class="board""#)
    );
    assert!(!page.contains("<script") && !page.contains("<b>") && !page.contains("<i>"));
    assert!(written("review.txt").contains("missed bingo"));
    assert!(written("review.gcg").contains("#note </blockquote><b>\n#note Cazique: wins "));
    assert!(ask(format!("position gcg {}", desk.path("review.gcg"))).errors().is_empty());
}
