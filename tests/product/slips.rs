//! A user's slip costs nothing, and does not pass in silence.

use crate::client::{Desk, EMPTY, QUIZ, ask, run, sample, start, text};

fn repl(desk: &Desk, flags: &[&str], script: &str) -> String {
    let child = start(desk.program().arg("repl").args(flags), script);
    text(&child.wait_with_output().unwrap().stdout).into()
}

#[test]
fn saving_replaces_neither_another_kind_of_file_nor_the_main_line() {
    let desk = Desk::new();
    let game = std::fs::read(sample("club.gcg")).unwrap();
    let files = [desk.file("game.gcg", &game), desk.file("words.txt", "at")];
    let script =
        "load game.gcg\nturn 3\npass\nsave game.gcg\nsave words.txt\nsave line.gcg\nsave line.gcg";
    let said = repl(&desk, &[], script);
    assert_eq!(["error:", "Saved line.gcg"].map(|words| said.matches(words).count()), [2, 2]);
    assert_eq!(files.map(|file| std::fs::read(file).unwrap()), [game, b"at".into()]);
}

#[test]
fn what_strays_behind_a_position_is_refused() {
    let grid = "CATSE/RINGL/OPDEM/UBHKY/WVEAT ...../...../...../...../.....";
    for (game, position) in [
        ("scrabble", format!("{EMPTY} QUIZ/ 0/0 0 8G.QUIZ")),
        ("scrabble", format!("{EMPTY} QUIZ/ 0/0 0 lex english; move 8G.QUIZ")),
        ("letterpress", format!("{grid} 1 0 CAR WHEY")),
        ("backwords", "DEERSSSTY AGILN 0 play.SET".into()),
    ] {
        let replies = ask(format!("setoption name Game value {game}\nposition fen {position}"));
        assert!(replies.errors()[0].contains("follows the position"), "{position}");
    }
    assert_eq!(ask(format!("position cgp {EMPTY} / 0/0 0 new thing; bb 35")).errors(), [""; 0]);
}

#[test]
fn a_misspelt_opcode_or_limit_is_named() {
    let desk = Desk::new();
    let suite = desk.file("a.cgp", format!("{EMPTY} AT/ 0/0 0 best 4; amm pass;"));
    for (arguments, cause) in [
        (&["suite", &suite][..], "a.cgp:1: the unknown opcode amm"),
        (&["suite", &suite, "--go", "infinite"], "would never end"),
        (&["match", "--their-go", "movetme 5"], "\"movetme\" is not a limit"),
        (&["match", "--option", "game=wwf"], "--game"),
    ] {
        assert!(text(&run(arguments, "").stderr).contains(cause), "{cause}");
    }
}

#[test]
fn a_resigned_game_is_over_for_every_command() {
    let replies = ask(format!(
        "{QUIZ}\ngame resign\nquery gameover\nquery result\ngo gen\ngame undo\nquery result"
    ));
    assert_eq!(replies.all("response"), ["true", "p1win", "none"]);
    assert_eq!(replies.last("bestmove"), "none");
}

#[test]
fn tiles_of_two_letters_need_no_brackets_at_the_prompt() {
    let desk = Desk::new();
    let words = desk.file("es.txt", "chorro");
    let said = repl(
        &desk,
        &["--tiles", "spanish", "--lexicon", &words],
        "8h chorro\nrack ea*\nsave a.gcg",
    );
    assert!(said.contains("8H [CH]O[RR]O +30"), "{said}");
    let saved = std::fs::read_to_string(desk.path("a.gcg")).unwrap();
    assert!(saved.contains("#lexicon es\n") && saved.ends_with("#rack2 ?AE\n"), "{saved}");
}

#[test]
fn a_review_invents_no_chance_and_shows_no_hidden_rack() {
    let output = run(&["review", &sample("club.gcg"), "--go", "gen", "--format", "gcg"], "");
    let gcg = text(&output.stdout);
    assert!(gcg.contains("is better by") && !gcg.contains('%') && !gcg.contains("Cazique:\n"));
    let said = repl(&Desk::new(), &[], "play 3\npass\nreview gen");
    let table = said.split_once("graded with").unwrap().1;
    assert!(table.contains("You") && !table.contains("Cazique"), "{table}");
}
