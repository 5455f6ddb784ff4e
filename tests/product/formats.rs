//! A sample of each version of each of our formats, which every release must read whole.

use crate::cli::json;
use crate::client::{Desk, Replies, ask, field, sample};

fn pocket(option: &str, file: &str, script: &str) -> Replies {
    let rules = sample("pocket-v1.toml");
    ask(format!(
        "setoption name Game value {rules}\nsetoption name {option} value {file}\n{script}"
    ))
}

#[test]
fn rules_of_version_1() {
    let replies = pocket("Seed", "0", "position startpos\ncheck 4A.QATS");
    assert_eq!(replies.last("info check"), "move 4A.QATS legal score 68 words QATS:48");
}

#[test]
fn leaves_of_version_1() {
    let script = "position startpos\nrack ?AQT\ngo gen searchmoves ex.AQT ex.Q ex.?AT";
    insta::assert_snapshot!(
        pocket("Leaves", &sample("pocket-v1.leaves"), script).all("info gen").join("\n")
    );
}

#[test]
fn winning_chances_of_version_1() {
    let chance = |file: &str| {
        let script =
            "position startpos\nrack AQST\ngo sim depth 1 iterations 50 searchmoves 4A.QATS";
        field::<f64>(pocket("WinPctTable", file, script).last("info sim"), "wp")
    };
    let desk = Desk::new();
    assert!(chance(&sample("pocket-v1.winpct")) > 75.0);
    assert!(chance(&desk.file("wide.winpct", "version = 1\nby_bag = [[0, 9000]]")) < 51.0);
}

#[test]
fn damaged_leaves_and_those_of_other_tiles_are_refused() {
    let desk = Desk::new();
    let mut bytes = std::fs::read(sample("pocket-v1.leaves")).unwrap();
    let refusal =
        |bytes: &[u8]| pocket("Leaves", &desk.file("x.leaves", bytes), "isready").errors().concat();
    assert!(refusal(&bytes[..bytes.len() / 2]).ends_with("cut short or damaged"));
    bytes[40] ^= 1;
    assert!(refusal(&bytes).ends_with("cut short or damaged"));
    assert!(pocket("Leaves", "scrabble", "isready").errors().concat().contains("for other tiles"));
}

#[test]
fn records_of_version_1() {
    for name in ["crossword-v1.json", "letterpress-v1.json", "backwords-v1.json"] {
        let replies = ask(format!("position gcg {}\ngame export json", sample(name)));
        let read = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
        let mut wanted = read(&std::fs::read_to_string(sample(name)).unwrap());
        wanted["version"] = 3.into();
        assert_eq!(read(replies.json("export").as_str().unwrap()), wanted);
    }
}

#[test]
fn a_record_of_version_2() {
    let replies =
        ask(format!("position gcg {}\nview\ngame export json", sample("crossword-v2.json")));
    let file = std::fs::read_to_string(sample("crossword-v2.json")).unwrap();
    assert_eq!(replies.json("export"), file.replacen("\"version\": 2", "\"version\": 3", 1));
    assert_eq!(replies.json("view")["variations"].as_array().unwrap().len(), 2);
}

#[test]
fn a_network_of_version_1() {
    let desk = Desk::new();
    let script = "position startpos moves 4A.QATS\nrack ?AST\ngo gen";
    let replies = pocket("Net", &sample("pocket-v1.net"), script);
    assert!(replies.last("info string provenance").contains("leaves=guessed+pocket-v1.net"));
    insta::assert_snapshot!(replies.all("info gen").join("\n"));

    let mut bytes = std::fs::read(sample("pocket-v1.net")).unwrap();
    let refusal =
        |bytes: &[u8]| pocket("Net", &desk.file("x.net", bytes), "isready").errors().concat();
    assert!(refusal(&bytes[..bytes.len() / 2]).ends_with("cut short or damaged"));
    bytes[400] ^= 1;
    assert!(refusal(&bytes).ends_with("cut short or damaged"));
    bytes[8] = 3;
    assert!(refusal(&bytes).contains("format version 3"));
    assert!(pocket("Net", "scrabble", "isready").errors().concat().contains("another board"));
}

#[test]
fn a_network_of_version_2() {
    let script = "position startpos moves 4A.QATS\nrack ?AST\ngo gen";
    let replies = pocket("Net", &sample("pocket-v2.net"), script);
    assert!(replies.last("info string provenance").contains("leaves=guessed+pocket-v2.net"));
    insta::assert_snapshot!(replies.all("info gen").join("\n"));
}

/// What a match says that has no more to play than a journal holds.
fn result_of(journal: &str) -> serde_json::Value {
    let desk = Desk::new();
    let journal = desk.file("match.json", std::fs::read(sample(journal)).unwrap());
    let terms = ["--go", "gen", "--their-option", "Eval=score", "--pairs", "4"];
    json(&[&["match", "--journal", &journal], &terms[..]].concat())
}

#[test]
fn a_journal_of_version_2() {
    let result = result_of("match-v2.json");
    let fair = &result["without_luck"];
    let found = [&result["resumed"], &fair["win_percent"], &fair["margin"]];
    assert_eq!(found.map(|number| number.as_f64().unwrap()), [8.0, 62.5, 2.5]);
}

#[test]
fn a_journal_of_version_1() {
    let result = result_of("match-v1.json");
    assert_eq!(
        (result["resumed"].as_u64(), result["win_percent"].as_f64()),
        (Some(8), Some(68.75))
    );
}

#[test]
fn a_network_that_is_named_plays_in_selfplay() {
    let (game, net) = (sample("pocket-v1.toml"), sample("pocket-v2.net"));
    let play = |choice: &[&str]| {
        let flags = ["selfplay", "--games", "20", "--game", &game];
        json(&[&flags[..], choice].concat())["mean_score"].clone()
    };
    assert_eq!(play(&["--net", &net]), play(&["--net", &net, "--eval", "net"]));
    assert_ne!(play(&["--net", &net]), play(&[]));
}
