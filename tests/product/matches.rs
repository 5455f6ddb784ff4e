//! `cazique match`.

use serde_json::Value;

use crate::cli::json;
use crate::client::{Desk, program, run, text};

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
