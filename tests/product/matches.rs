//! `cazique match`.

use serde_json::Value;

use crate::cli::json;
use crate::client::{Desk, ask, program, run, sample, text};

const AGAINST_GREEDY: [&str; 7] =
    ["match", "--go", "gen", "--option", "Eval=leaves", "--their-option", "Eval=score"];

fn against_greedy(more: &[&str]) -> Value {
    json(&[&AGAINST_GREEDY, more].concat())
}

fn score(result: &Value) -> [Option<f64>; 5] {
    ["games", "win_percent", "win_percent_interval", "margin", "margin_interval"]
        .map(|name| result[name].as_f64())
}

#[test]
fn equal_players_split_every_deal_in_each_family_of_game() {
    for game in ["crossplay", "letterpress"] {
        let result = json(&["match", "--game", game, "--go", "gen", "--pairs", "3"]);
        assert_eq!(score(&result), [6.0, 50.0, 0.0, 0.0, 0.0].map(Some));
    }
}

#[test]
fn a_killed_match_goes_on_to_the_same_result() {
    let desk = Desk::new();
    let flags = ["--seed", "3", "--pairs"];
    let journal = desk.path("journal.json");
    let kept = [&["--journal", &journal][..], &flags].concat();
    let mut child = program().args(AGAINST_GREEDY).args(&kept).arg("100000").spawn().unwrap();
    let pairs = || {
        let saved: Value = serde_json::from_slice(&std::fs::read(&journal).ok()?).unwrap();
        Some(saved["pairs"].as_array()?.len()).filter(|&pairs| pairs > 0)
    };
    while pairs().is_none() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let _ = (child.kill(), child.wait());

    let more = (pairs().unwrap() + 3).to_string();
    let resumed = against_greedy(&[&kept[..], &[&more, "--threads", "3"]].concat());
    assert!(resumed["resumed"].as_u64() > Some(0));
    assert_eq!(
        score(&resumed),
        score(&against_greedy(&[&flags[..], &[&more, "--threads", "1", "--fresh"]].concat()))
    );

    let other = run(&["match", "--journal", &journal], "");
    assert!(
        other.status.code() == Some(2) && text(&other.stderr).contains("it is of a match with")
    );
}

#[test]
fn a_sequential_test_stops_either_way() {
    let passed = against_greedy(&["--sprt", "35,60"]);
    assert!(passed["verdict"] == "passed" && passed["games"].as_u64() < Some(400));
    let failed = run(&[&AGAINST_GREEDY[..], &["--sprt", "70,99"]].concat(), "");
    assert!(failed.status.code() == Some(1) && text(&failed.stdout).trim().ends_with("failed"));
    let open = run(&[&AGAINST_GREEDY[..], &["--sprt", "60,61", "--pairs", "2"]].concat(), "");
    assert!(open.status.code() == Some(1) && text(&open.stdout).trim().ends_with("undecided"));
}

#[test]
fn a_player_who_overruns_the_clock_loses() {
    let result =
        json(&["match", "--pairs", "1", "--clock", "1", "--go", "gen", "--game", "superscrabble"]);
    let losses =
        ["engine", "opponent"].map(|side| result[side]["losses_on_time"].as_u64().unwrap());
    assert_eq!(losses[0] + losses[1], 2);
}

#[cfg(unix)]
#[test]
fn a_broken_opponent_is_named_with_its_fault() {
    let desk = Desk::new();
    let opponent = |name: &str, on_go: &str| {
        let script = format!(
            "while read c _; do case $c in siu) echo siuok;; isready) echo readyok;; go) {on_go};; esac; done"
        );
        format!("sh '{}'", desk.file(name, script))
    };
    for (flags, cause) in [
        (["--against", &opponent("cheat", "echo bestmove 8H.ZZZZ")], "\"8H.ZZZZ\" is illegal"),
        (["--against", &opponent("quitter", "exit")], "exited before bestmove"),
        (["--against", &opponent("sleeper", ":")], "no bestmove within 3 s"),
        (["--against", &desk.path("missing")], "cannot be started"),
        (["--their-option", "Depth=3"], "there is no option \"Depth\""),
    ] {
        let output = run(
            &[&["match", "--go", "gen", "--patience", "3", "--threads", "1"], &flags[..]].concat(),
            "",
        );
        let error = text(&output.stderr);
        assert!(
            output.status.code() == Some(2)
                && error.contains("the opponent")
                && error.contains(cause),
            "{error}"
        );
    }
    assert!(text(&run(&["match", "--game", "backwords"], "").stderr).contains("one player"));
}

#[test]
fn taking_out_luck_keeps_the_result_and_narrows_its_interval() {
    let result = against_greedy(&["--pairs", "100"]);
    let [[_, wins, interval, margin, margin_interval], [_, fair, fair_interval, fair_margin, _]] =
        [&result, &result["without_luck"]].map(|result| score(result).map(Option::unwrap));
    assert!((wins - fair).abs() < interval && (margin - fair_margin).abs() < margin_interval);
    assert!(fair_interval < 0.8 * interval && fair - fair_interval > 50.0, "{result}");
    assert!(against_greedy(&["--pairs", "2", "--luck", "0"])["without_luck"].is_null());
}

#[test]
fn late_games_start_close_show_their_chances_and_are_saved_whole() {
    let desk = Desk::new();
    let folder = desk.path("games");
    std::fs::create_dir(&folder).unwrap();
    let mine = desk.file("games/deal-00001a.gcg", "my own file");
    let flags = ["--go", "nodes 60", "--their-go", "gen", "--pairs", "3", "--save", &folder];
    let result = json(&[&["match", "--bag", "12"], &flags[..]].concat());
    assert!(result["engine"]["moves"].as_u64().is_some_and(|moves| (6..40).contains(&moves)));
    let tenths = result["chances"].as_array().unwrap();
    assert!(tenths.iter().any(|tenth| (20.0..80.0).contains(&tenth["shown"].as_f64().unwrap())));

    assert_eq!(std::fs::read_to_string(mine).unwrap(), "my own file");
    let margin = |name: &str| {
        let view = ask(format!("position gcg {folder}/deal-0000{name}.gcg\nview")).json("view");
        assert_eq!(view["over"], true);
        let [first, second] = [0, 1].map(|seat| view["scores"][seat].as_f64().unwrap());
        if name.contains('a') { first - second } else { second - first }
    };
    let total: f64 = ["1a-2", "1b", "2a", "2b", "3a", "3b"].map(margin).iter().sum();
    assert!((total / 6.0 - result["margin"].as_f64().unwrap()).abs() < 1e-9);
    assert!(text(&run(&["match", "--bag", "87"], "").stderr).contains("--bag 87"));
}

#[test]
fn self_play_that_is_saved_is_the_same_self_play() {
    let desk = Desk::new();
    let plain = json(&["selfplay", "--games", "3"]);
    let saved = json(&["selfplay", "--games", "3", "--save", &desk.path("games")]);
    assert_eq!((&plain["turns"], &plain["mean_score"]), (&saved["turns"], &saved["mean_score"]));
    assert_eq!(std::fs::read_dir(desk.path("games")).unwrap().count(), 3);
}

#[test]
fn choices_are_compared_over_whole_games_and_equal_ones_lose_nothing() {
    let desk = Desk::new();
    let file = desk.file("choices.json", "");
    std::fs::remove_file(&file).unwrap();
    let flags = ["match", "--reference", &file, "--whole-games", "--pairs", "2", "--go", "gen"];
    let same = json(&flags);
    assert_eq!((&same["differing"], &same["chance"]), (&0.into(), &0.0.into()));
    let greedy = json(&[&flags[..], &["--option", "Eval=score"]].concat());
    assert!(greedy["points"].as_f64().unwrap() > 10.0 && greedy["positions"] == same["positions"]);
    let stages = greedy["stages"].as_array().unwrap();
    let sum: f64 = stages.iter().map(|stage| stage["chance"].as_f64().unwrap()).sum();
    assert!(stages.len() == 3 && (sum - greedy["chance"].as_f64().unwrap()).abs() < 1e-9);
}

#[test]
fn a_stored_reference_of_each_version_grades_greedy_play_worst() {
    ["reference-v1.json", "reference-v2.json"].into_iter().for_each(grade_by_stored_reference);
}

fn grade_by_stored_reference(name: &str) {
    let desk = Desk::new();
    let file = desk.file("long.json", std::fs::read(sample(name)).unwrap());
    let flags = ["match", "--reference", &file, "--bag", "30", "--pairs", "8"];
    let long = ["--their-go", "sim iterations 600"];
    let loss =
        |more: &[&str]| json(&[&flags[..], &long, more].concat())["points"].as_f64().unwrap();
    let greedy = loss(&["--go", "gen", "--option", "Eval=score"]);
    assert!(greedy > 1.0 && loss(&["--go", "sim iterations 600"]) < greedy / 2.0);
    assert!(text(&run(&flags, "").stderr).contains("it is of a search with"));
}
