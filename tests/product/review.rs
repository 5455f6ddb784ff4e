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
    assert!(totals["by_kind"]["missed-bingo"]["mistakes"].as_u64() >= Some(1));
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

#[test]
fn a_lost_turn_is_graded_as_a_wrong_challenge() {
    let mut engine = cazique::Engine::new();
    let mut game = engine.read_game(">a: AELMPRU 8G PLUM +16 16\n#rack2 AEINRST").unwrap();
    game.challenge(cazique::ChallengeRule::Double).unwrap();
    let review = engine.review(&game, &cazique::Limits::iterations(50));
    let grade = review.turns[1].grade.as_ref().unwrap();
    assert!(grade.mistake == Some(cazique::Mistake::WrongChallenge) && grade.equity_lost > 30.0);
    assert!(cazique::Puzzle::of_review("", &review).iter().all(|one| !one.source.ends_with('2')));
}

/// The grade of a pass in an endgame with two full racks.
fn pass_in_an_endgame(limits: &cazique::Limits) -> cazique::Grade {
    let mut engine = cazique::Engine::new();
    let text = crate::client::suite("hard/long-endgames.cgp").remove(3);
    let mut game = cazique::Game::new(engine.read_position(&text).unwrap());
    game.play("pass").unwrap();
    engine.review(&game, limits).turns.remove(0).grade.unwrap()
}

#[test]
fn an_unproven_loss_is_marked_and_is_no_mistake() {
    let mut limits = cazique::Limits::default();
    limits.depth = Some(1);
    let grade = pass_in_an_endgame(&limits);
    assert!(grade.is_unproven && grade.equity_lost > 6.0 && grade.mistake.is_none());
}

#[test]
fn a_pass_is_no_mistake_of_exchanging_where_none_is_allowed() {
    let grade = pass_in_an_endgame(&cazique::Limits::mode(cazique::Mode::Gen));
    assert_eq!(grade.mistake, Some(cazique::Mistake::Score));
}

#[test]
fn a_published_game_has_its_notes_and_variations_and_every_link_leads_somewhere() {
    let mut game =
        cazique::Engine::new().read_game_file(crate::client::sample("club.gcg")).unwrap();
    game.add_note("<b>last</b>").unwrap();
    for (turn, moves) in [(3, ["pass", "pass"]), (4, ["ex.1", "pass"])] {
        game.go_to(turn).unwrap();
        moves.iter().for_each(|action| game.enter(*action).unwrap());
    }
    let page = game.to_html();
    assert!(
        page.contains("&lt;b&gt;last")
            && page.contains("(variation 2)")
            && !page.contains("<script")
    );
    let links: Vec<&str> =
        page.split("href=\"#").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(links.len() > 100 && links.iter().all(|name| page.contains(&format!("id=\"{name}\""))));
    assert!(game.to_svg().starts_with("<svg xmlns="));
}

#[test]
fn a_game_is_saved_in_the_format_that_its_name_says_and_replaces_no_other_file() {
    let desk = Desk::new();
    desk.file("mine.svg", "<svg>a drawing</svg>");
    let script = "8g quiz\nsave a.html\nsave a.svg\nj8 zoo\nsave a.html\nsave mine.svg";
    let said = crate::season::study(&desk, "repl", script).0;
    let read = |name: &str| std::fs::read_to_string(desk.path(name)).unwrap();
    assert!(read("a.html").starts_with("<!doctype html>") && read("a.html").contains("J8 ZOO"));
    assert!(read("a.svg").starts_with("<svg") && read("a.svg").contains(">QUIZ<"));
    assert!(said.contains("would be lost") && read("mine.svg").contains("a drawing"), "{said}");
}
