//! `cazique analyse`, and standard input and pipes in the place of files.

use std::io::Write;

use serde_json::{Value, json};

use crate::client::{Conversation, Desk, EMPTY, program, run, sample, suite, text};

fn analyse(input: impl AsRef<[u8]>) -> (Vec<Value>, Option<i32>) {
    let output = run(&["analyse", "-", "--json", "--go", "gen", "--moves", "2"], input);
    (text(&output.stdout).lines().map(|line| line.parse().unwrap()).collect(), output.status.code())
}

#[test]
fn each_line_gets_its_answer_in_order_and_a_bad_one_its_error() {
    let positions = suite("plays-scrabble.cgp");
    let long = "x".repeat(2 << 20);
    let (answers, status) = analyse(format!(
        "nonsense\n# a comment\n\n{EMPTY} / 0/0 0\n{long}\n{}",
        positions.join("\n")
    ));
    assert_eq!((answers.len(), status), (3 + positions.len(), Some(2)));
    let (bad, good) = answers.split_at(3);
    assert!(bad.iter().all(|answer| answer["error"].is_string() && answer["moves"].is_null()));
    assert_eq!([&bad[0]["position"], &bad[2]["place"]], ["nonsense", "standard input:5"]);
    for (answer, position) in good.iter().zip(&positions) {
        assert_eq!(
            answer["position"].as_str().unwrap().split(' ').next(),
            position.split(' ').next()
        );
        let best = &answer["moves"][0];
        assert_eq!(answer["best"], best["move"]);
        assert!(best["score"].is_i64() && best["leave"].is_string() && best["equity"].is_f64());
    }
}

#[test]
fn a_stream_is_read_however_it_was_saved() {
    let line = format!("{EMPTY} QUIZ/ 0/0 0 id é;");
    let plain = format!("{line}\n{line}\n");
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(plain.as_bytes()).unwrap();
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let expected = analyse(&plain);
    assert_eq!((&expected.0[1]["id"], expected.1), (&json!("é"), Some(0)));
    for saved in [
        format!("\u{FEFF}{line}\r\n{line}").into(),
        format!("\"{line}\"\r{line}\r").into(),
        utf16(format!("\u{FEFF}{line}\r\n{line}\r\n")),
        gzip.finish().unwrap(),
    ] {
        assert_eq!(analyse(saved), expected);
    }
    assert_eq!(analyse("").0[0]["error"], "it holds no position");
}

#[test]
fn an_answer_does_not_wait_for_the_next_line() {
    let mut command = program();
    command.args(["analyse", "-", "--json", "--go", "gen"]);
    let replies = Conversation::of(command).ask(&format!("{EMPTY} QUIZ/ 0/0 0"), "{");
    assert!(replies.0[0].contains("QUIZ\""));
}

#[test]
fn a_dash_is_standard_input() {
    let game = std::fs::read(sample("club.gcg")).unwrap();
    let reviewed = run(&["review", "-", "--go", "gen"], game);
    assert!(text(&reviewed.stdout).starts_with("standard input\n"), "{reviewed:?}");
    let refused = run(&["review", "-"], ">a: what");
    assert!(text(&refused.stderr).contains("standard input: line 1"), "{refused:?}");
    let checked = run(&["suite", "-"], format!("{EMPTY} QUIZ/ 0/0 0 best 44;"));
    assert_eq!(text(&checked.stdout).lines().last(), Some("1 passed, 0 failed"));

    let desk = Desk::new();
    let arguments = ["lexicon", "add", "-", "--name", "few", "--data-path", &desk.path("")];
    assert!(text(&run(&arguments, "at\nta\n").stdout).starts_with("Kept 2 words"));
}

#[cfg(unix)]
#[test]
fn a_pipe_is_a_file() {
    let script = format!(
        "{} suite <(echo '{EMPTY} AT/ 0/0 0 plays 2;') --lexicon <(echo at)",
        env!("CARGO_BIN_EXE_cazique")
    );
    let mut shell = std::process::Command::new("bash");
    shell.envs(program().get_envs().filter_map(|(name, value)| Some((name, value?))));
    let output = shell.args(["-c", &script]).output().unwrap();
    assert_eq!(text(&output.stdout), "1 passed, 0 failed\n", "{output:?}");
}
