//! The command line.

use std::io::{BufRead, BufReader, Write};

use serde_json::Value;

use crate::client::{Desk, QUIZ, ask, in_project, program, run, text};

pub fn json(arguments: &[&str]) -> Value {
    let output = run(&[arguments, &["--json"]].concat(), "");
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn self_play_is_seeded_and_plays_well() {
    let play = |seed: &str, threads: &str| {
        let summary = json(&["selfplay", "--games", "200", "--seed", seed, "--threads", threads]);
        (summary["games"].as_u64(), summary["turns"].as_u64(), summary["mean_score"].as_f64())
    };
    let (games, turns, score) = play("1", "1");
    assert!(games == Some(200) && turns > Some(200 * 18) && score > Some(425.0));
    assert_eq!(play("1", "3"), (games, turns, score));
    assert_ne!(play("2", "1"), (games, turns, score));
}

#[test]
fn trained_values_can_be_loaded() {
    let desk = Desk::new();
    let rules = in_project("tests/samples/pocket-v1.toml").display().to_string();
    let trained =
        json(&["train", "leaves", "--games", "40", "--game", &rules, "--out", &desk.path("out")]);
    let [leaves, table] = ["leaves", "win_table"].map(|key| trained[key].as_str().unwrap());
    let replies = ask(format!(
        "setoption name Game value {rules}\nsetoption name Leaves value {leaves}\n\
         setoption name WinPctTable value {table}\nposition startpos\nrack ?AQT\ngo gen searchmoves ex.AQT ex.?AT"
    ));
    assert!(replies.last("info string provenance").contains("leaves=pocket-v1 winpct=pocket-v1"));
    assert_eq!(replies.last("bestmove"), "ex.AQT");
}

#[test]
fn the_bench_counts_the_same_nodes_each_time() {
    let nodes = || json(&["bench"])["nodes"].as_u64().unwrap();
    assert_eq!(nodes(), nodes());
}

#[test]
fn bad_input_exits_with_two_and_says_why() {
    for (arguments, cause) in [
        (&["selfplay", "--game", "chess"][..], "chess"),
        (&["selfplay", "--games", "none"], "none"),
        (&["selfplay", "--lexicon", "missing.txt"], "missing.txt"),
        (&["frobnicate"], "frobnicate"),
    ] {
        let output = run(arguments, "");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        assert!(String::from_utf8(output.stderr).unwrap().contains(cause));
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = program().spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "{QUIZ}\ngo movetime 900000").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_list_is_found_by_name_on_the_data_path() {
    let desk = Desk::new();
    desk.file("My List.TXT", "zzz");
    let script = "position startpos\ncheck 8G.Zzz";
    let output = run(&["--data-path", &desk.path(""), "--lexicon", "my list"], script);
    assert!(String::from_utf8(output.stdout).unwrap().contains(" legal score 20 "));
}

/// Checks the help of a command and of all below it, and returns their names.
fn helped(command: &[&str]) -> Vec<String> {
    let output = run(&[command, &["--help"]].concat(), "");
    let help = text(&output.stdout);
    let example = help.split_once("Example:").unwrap_or_default().1;
    assert!(example.contains(format!("cazique {}", command.join(" ")).trim()), "{help}");
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names =
        listed.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help");
    names
        .flat_map(|name| [vec![name.into()], helped(&[command, &[name]].concat())].concat())
        .collect()
}

#[test]
fn every_command_has_an_example_and_is_completed() {
    let names = helped(&[]);
    assert!(names.len() > 15);
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let output = run(&["completions", shell], "");
        assert!(names.iter().all(|name| text(&output.stdout).contains(name)), "{shell}");
    }
}
