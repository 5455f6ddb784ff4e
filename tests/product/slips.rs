//! A user's slip costs nothing, and does not pass in silence.

use crate::client::{
    Conversation, Desk, EMPTY, QUIZ, Replies, ask, case, field, run, sample, start, text,
};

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
    assert_eq!(["error:", "Saved line.gcg"].map(|words| said.matches(words).count()), [1, 2]);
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
fn a_misspelt_limit_is_named() {
    let desk = Desk::new();
    let suite = desk.file("a.cgp", format!("{EMPTY} AT/ 0/0 0 best 4;"));
    for (arguments, cause) in [
        (&["suite", &suite, "--go", "infinite"][..], "would never end"),
        (&["match", "--their-go", "movetme 5"], "\"movetme\" is not a limit"),
        (&["match", "--go", "infer"], "infer gives no move"),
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
    assert!(replies.has("info string provenance"));
}

#[test]
fn isready_is_answered_during_an_infinite_search_of_a_resigned_game() {
    let mut engine = Conversation::start();
    engine.ask(&format!("{QUIZ}\ngame resign\ngo infinite\nisready"), "readyok");
    assert_eq!(engine.ask("stop", "bestmove").last("bestmove"), "none");
}

#[test]
fn an_opcode_counts_in_any_case() {
    let replies = ask(format!("position cgp {EMPTY} AEINRST/ 0/0 0 BB 100;\ncheck 8H.RETAINS"));
    assert!(replies.last("info check").contains("score 116"), "{replies:?}");
}

#[test]
fn a_saved_game_of_any_kind_opens_with_its_own_word_list() {
    let desk = Desk::new();
    let words = desk.file("few.txt", "cat\ncats\nsting");
    for game in ["scrabble", "letterpress", "backwords"] {
        let saved = ask(format!(
            "setoption name Game value {game}\nsetoption name Lexicon value {words}\n\
             position startpos\ngame export json"
        ));
        let replies = ask(format!("game load {}\nview", saved.last("info export")));
        assert_eq!(replies.json("view")["lexicon"], "few", "{game}");
    }
}

#[test]
fn a_search_remembers_nothing_from_another_word_list() {
    let desk = Desk::new();
    let words = desk.file("few.txt", "dress\ndresses\nsting");
    let backwords = "setoption name Game value backwords";
    let position = "position fen DEERSSST AGILNEDRS 0";
    let saved = ask(format!(
        "{backwords}\nsetoption name Lexicon value {words}\n{position}\ngame export json"
    ));
    let search = format!("game load {}\ngo depth 9 threads 1", saved.last("info export"));
    let fresh = ask(&search);
    let later = ask(format!("{backwords}\n{position}\ngo depth 9\n{search}"));
    let value = |replies: &Replies| field::<String>(replies.results("info depth")[0], "eq");
    assert_eq!(value(&later), value(&fresh));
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

#[test]
fn the_tiles_that_the_computer_exchanged_are_not_shown() {
    let desk = Desk::new();
    let game = desk.file(
        "game.json",
        r#"{"version": 1, "game": "scrabble", "racks": ["AEGHLOT", "AEINRST"],
            "dealer": {"seed": 1, "computer": 0, "strength": 9, "challenge_rule": "void"},
            "events": [{"player": 0, "rack": "AEGQUVW", "deed": {"move": "ex.QUVW"}, "score": 0, "total": 0}]}"#,
    );
    let said = repl(&desk, &[], &format!("load {game}\nsheet\nprev"));
    assert!(
        said.contains("Last: exchange 4 +0") && said.contains("Turn 1 of 1: exchange 4"),
        "{said}"
    );
    assert!(!said.contains("QUVW"), "{said}");
}

#[test]
fn no_result_is_written_over_a_game() {
    let desk = Desk::new();
    let game = std::fs::read(sample("crossword-v1.json")).unwrap();
    let path = desk.file("game.json", &game);
    for arguments in [
        &["match", "--go", "gen", "--pairs", "1", "--fresh", "--journal", &path][..],
        &["review", &sample("club.gcg"), "--go", "gen", "--out", &path],
    ] {
        assert_eq!(run(arguments, "").status.code(), Some(2));
        assert_eq!(std::fs::read(&path).unwrap(), game);
    }
}

#[test]
fn a_command_replaces_only_its_own_kind_of_output() {
    let desk = Desk::new();
    let one = case("one.gcg");
    let review = |out: &str| run(&["review", &one, "--go", "gen", "-o", out], "").status.code();
    let two = std::fs::read_to_string(case("two.gcg")).unwrap();
    let annotated = std::fs::read_to_string(&one).unwrap() + "#note my only copy\n";
    for (name, contents) in [
        ("two.gcg", &*two),
        ("annotated.gcg", &annotated),
        ("broken.gcg", ">a: 8G"),
        ("words.txt", "at\nta"),
        ("page.html", "<!doctype html>"),
        ("data.json", "{}"),
    ] {
        let path = desk.file(name, contents);
        assert_eq!(review(&path), Some(2), "{name}");
        let shard = run(&["train", "shard", "--number", "1", "--games", "1", "--out", &path], "");
        assert!(text(&shard.stderr).contains("it is not a shard"), "{name}");
        assert_eq!(std::fs::read_to_string(path).unwrap(), contents);
    }
    for name in ["new.gcg", "new.txt", "new.html", "new.json"] {
        assert_eq!([0, 1].map(|_| review(&desk.path(name))), [Some(0); 2], "{name}");
    }
}

#[test]
fn a_list_is_kept_on_the_data_path_that_is_given() {
    let (desk, shelf) = (Desk::new(), Desk::new());
    let flags = ["--data-path", &shelf.path("")];
    run(&[&["lexicon", "add", &desk.file("few.txt", "cat")][..], &flags].concat(), "");
    let listed = run(&[&["lexicon", "list"][..], &flags].concat(), "");
    assert_eq!(text(&listed.stdout), "english\namerican\nfew\n");
}

#[test]
fn an_option_that_a_game_has_settled_waits_for_the_next() {
    let script =
        "play 1\nset Strength 2\nset ChallengeRule double\npass\nchallenge\ngo movetime 10";
    let said = repl(&Desk::new(), &["--seed", "1"], script);
    for wanted in ["keeps its own ChallengeRule", "ChallengeRule is void", "chosen at Strength 2"] {
        assert!(said.contains(wanted), "{wanted}: {said}");
    }
}

#[test]
fn a_rack_without_a_word_is_named_as_the_end_of_backwords() {
    let said = repl(&Desk::new(), &["--game", "backwords"], "fen DFGNNRRRS AE 0");
    assert!(said.contains("Game over: 0 points. The rack holds no word."), "{said}");
}

#[test]
fn a_turn_is_read_alike_everywhere() {
    let replies = ask(format!(
        "position gcg {} turn end\nquery gameover\ngame turn 99\ngame grade 99",
        sample("club.gcg")
    ));
    assert_eq!(replies.last("response"), "true");
    assert_eq!(replies.all("info string error bad-position").len(), 2, "{replies:?}");
}
