//! Bad input gets an error that names the cause and the place, and the engine carries on.

use crate::client::{Desk, EMPTY, QUIZ, ask};

/// Each command with what it is told.
fn transcript(setup: &str, commands: &[&str]) -> String {
    let answer = |command: &&str| {
        let replies = ask(format!("{setup}\n{}\nisready", command.replace("EMPTY", EMPTY)));
        assert_eq!(replies.0.last().unwrap(), "readyok");
        format!("> {command}\n{}\n", replies.0[..replies.0.len() - 1].join("\n"))
    };
    commands.iter().map(answer).collect()
}

#[test]
fn bad_commands_and_limits() {
    insta::assert_snapshot!(transcript(
        QUIZ,
        &[
            "hello",
            "setoption Threads 2",
            "setoption name Colour value red",
            "setoption name Threads value 0",
            "setoption name Narrowing value perhaps",
            "setoption name Variant value wordsmog",
            "go depth",
            "go depth 0",
            "go movetime -5",
            "go stopcondition 90",
            "go endgame",
            "go searchmoves",
            "go searchmoves J8.ZZ",
            "check",
            "query weather",
        ]
    ));
}

#[test]
fn bad_positions_racks_and_moves() {
    insta::assert_snapshot!(transcript(
        QUIZ,
        &[
            "position",
            "position cgp 15/15 / 0/0 0",
            "position cgp EMPTY1 / 0/0 0",
            "position cgp EMPTY AB 0/0 0",
            "position cgp EMPTY / zero/0 0",
            "position cgp EMPTY / 0/0",
            "position cgp EMPTY / 0/0 0 bb many;",
            "position startpos 8G.QUIZ",
            "position startpos moves 8A.QUIZ",
            "position startpos moves 8G.QUIZ 1A.AT",
            "position startpos moves 8G.QUIZ G8.AT",
            "position startpos moves 8G.QUIZ 8K.AT",
            "position startpos moves 8G.QUIZ J8.ZZZ",
            "position startpos moves 8G.QUIZ 16A.AT",
            "position startpos moves ex.8",
            "rack ABCDEFGH",
            "rack A1",
            "rack Z",
            "check J8.ZO",
            "check J8.ZT",
        ]
    ));
}

#[test]
fn a_stale_position_is_never_searched() {
    let codes = |script: &str| -> Vec<String> {
        let replies = ask(format!("{QUIZ}\n{script}"));
        let outcomes = replies
            .0
            .iter()
            .filter(|line| line.contains(" error ") || line.starts_with("bestmove"));
        outcomes.map(|line| line.split(' ').nth(3).unwrap_or("bestmove").into()).collect()
    };
    assert_eq!(
        codes("position cgp x\nrack AB\ngo gen"),
        ["bad-position", "no-position", "no-position"]
    );
    assert_eq!(
        codes("rack 1\ngo gen\nrack AB\ngo gen"),
        ["bad-position", "no-position", "bestmove"]
    );
    assert_eq!(codes("setoption name Game value /nowhere\ngo gen"), ["bad-option", "bestmove"]);
    assert_eq!(codes("siunewgame\ngo gen"), ["no-position"]);
}

#[test]
fn unreadable_lines_are_refused_by_number() {
    let replies = ask([b"caf\xE9\n".as_slice(), &vec![b'x'; 3 << 20], b"\nisready\r\n"].concat());
    assert!(replies.0[0].ends_with("line 1 is not UTF-8 text"));
    assert!(replies.0[1].contains("line 2 is longer than the limit"));
    assert_eq!(replies.0[2], "readyok");
}

#[test]
fn a_bad_rules_file_is_refused_with_its_place() {
    let desk = Desk::new();
    let scrabble = include_str!("../../src/crossword/data/scrabble.toml");
    for (right, wrong, cause) in [
        ("version = 1", "version = 9", "format version 9"),
        ("rack = 7", "rack = 70", "rack is 70"),
        ("rack = 7", "rack = seven", "line 4"),
        ("bingo = 50", "bongo = 50", "bongo"),
        ("bingo = 50", "", "rules.toml: missing field `bingo`"),
        ("T..d...T...d..T", "T..d...X...d..T", "row 1 of layout has 'X'"),
        ("T..d...T...d..T", "T..d", "row 1 of layout has 4 squares"),
        ("Z = ", "7 = ", "\"7\" is not made of letters"),
    ] {
        let rules = desk.file("rules.toml", scrabble.replacen(right, wrong, 1));
        let replies = ask(format!("setoption name Game value {rules}"));
        let error = replies.last("info string error bad-option");
        assert!(error.contains(cause) && error.contains("rules.toml"), "{error}");
        assert!(!error.contains("letterpress"), "{error}");
    }
}
