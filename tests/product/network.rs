//! The value network, and the data that it learns from.

use crate::client::{Desk, ask, field, run, sample, suite, text};

fn listing(eval: &str, lines: usize, position: &str) -> Vec<String> {
    let replies = ask(format!(
        "setoption name Eval value {eval}\nsetoption name MultiPV value {lines}\nposition cgp {position}\ngo gen"
    ));
    replies.all("info gen").into_iter().map(String::from).collect()
}

#[test]
fn it_reranks_only_the_best_hundred_moves_however_many_are_shown() {
    for name in ["plays-scrabble.cgp", "plays-crossplay.cgp"] {
        let position = &suite(name)[8];
        let by_leaves = listing("leaves", 0, position);
        let by_net = listing("net", 0, position);
        assert!(by_leaves.len() == by_net.len() && by_leaves[..10] != by_net[..10]);
        let known: std::collections::BTreeSet<_> = by_net.iter().collect();
        assert!(by_leaves[100..].iter().all(|line| known.contains(line)));
        assert!(by_net.iter().map(|line| field::<f64>(line, "eq")).is_sorted_by(|a, b| a >= b));
        assert_eq!(listing("auto", 3, position), by_net[..3]);
    }
}

#[test]
fn each_game_of_a_usual_size_has_one_by_default() {
    let after = |options: &str| ask(format!("{options}\nposition startpos\nrack AENT\ngo gen"));
    let leaves = |options: &str| {
        field::<String>(&after(options).last("info string provenance").replace('=', " "), "leaves")
    };
    assert_eq!(leaves(""), "scrabble+scrabble.net");
    assert_eq!(leaves("setoption name Game value wwf"), "wwf-american+any.net");
    assert_eq!(leaves("setoption name Leaves value scrabble"), "scrabble");
    let pocket = format!("setoption name Game value {}", sample("pocket-v1.toml"));
    assert_eq!(leaves(&pocket), "guessed");
    let refused = after(&format!("{pocket}\nsetoption name Eval value net"));
    assert!(refused.errors()[0].contains("cazique train net") && !refused.has("bestmove"));
}

#[test]
fn a_shard_depends_on_its_number_and_not_on_the_threads() {
    let desk = Desk::new();
    let rules = sample("pocket-v1.toml");
    let net = sample("pocket-v1.net");
    let shard = |number: &str, threads: &str| {
        let path = desk.path("shard");
        let flags = ["train", "shard", "--games", "5", "--game", &rules, "--net", &net];
        let output = run(
            &[&flags[..], &["--number", number, "--threads", threads, "--out", &path]].concat(),
            "",
        );
        assert!(output.status.success(), "{output:?}");
        std::fs::read(path).unwrap()
    };
    assert!(shard("1", "1") == shard("1", "3") && shard("1", "1") != shard("2", "1"));
}

#[test]
fn training_without_python_says_what_it_needs() {
    let desk = Desk::new();
    let output =
        run(&["train", "net", "--out", &desk.path("run"), "--python", &desk.path("none")], "");
    assert!(output.status.code() == Some(2) && text(&output.stderr).contains("pip install torch"));
}
