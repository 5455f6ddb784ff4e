//! The examples in `protocol.md` are what the engine says.
//!
//! `INSTA_UPDATE=always cargo test manual` rewrites both the snapshot and the manual.

use crate::client::{Conversation, in_project};

const FENCE: &str = "```siu\n";

/// Runs the `> ` lines of an example on a new engine.
fn replay(example: &str) -> String {
    let mut engine = Conversation::start();
    let mut transcript = String::new();
    engine.ask("setoption name Threads value 1\nisready", "readyok");
    for command in example.lines().filter_map(|line| line.strip_prefix("> ")) {
        // A refusal waits its turn behind a search, so it marks the end of the replies.
        let mut replies =
            engine.ask(&format!("{command}\nend"), "info string error unknown-command \"end\"").0;
        replies.pop();
        transcript += &format!("> {command}\n");
        replies.iter().for_each(|line| transcript += &format!("{line}\n"));
    }
    transcript
}

/// Blanks out what depends on the machine.
fn steady(transcript: &str) -> String {
    let steady_line = |line: &str| {
        let mut words: Vec<&str> = line.split(' ').collect();
        for at in 1..words.len() {
            let is_timing =
                line.starts_with("info depth") && matches!(words[at - 1], "time" | "nps");
            if is_timing || line.starts_with("option name Threads") && words[at - 1] == "default" {
                words[at] = "…";
            }
        }
        words.join(" ") + "\n"
    };
    transcript.lines().map(steady_line).collect()
}

#[test]
fn the_examples_in_the_manual_are_true() {
    let path = in_project("protocol.md");
    let manual = std::fs::read_to_string(&path).unwrap();
    let mut parts = manual.split(FENCE);
    let mut rewritten = parts.next().unwrap().to_owned();
    let mut examples = Vec::new();
    for (example, prose) in parts.map(|part| part.split_once("```").unwrap()) {
        let transcript = replay(example);
        let current = if steady(example) == steady(&transcript) { example } else { &transcript };
        rewritten += &format!("{FENCE}{current}```{prose}");
        examples.push(steady(&transcript));
    }
    insta::assert_snapshot!("examples", examples.join("\n"));
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        return std::fs::write(path, rewritten).unwrap();
    }
    assert!(manual == rewritten, "protocol.md differs from the snapshot of its examples");
}
