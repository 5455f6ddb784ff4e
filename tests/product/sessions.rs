//! The open game: deals, undo, the words that a person's games teach, and a search beside commands.

use crate::client::{Conversation, Desk, QUIZ, ask, field, sample, start, text};

/// What the REPL says to some lines.
fn typed(home: &Desk, lines: &str) -> String {
    let output = start(home.program().arg("repl"), lines).wait_with_output().unwrap();
    text(&output.stdout).into()
}

#[test]
fn each_deal_is_new_unless_a_seed_is_given() {
    for (seed, repeats) in [("", false), ("setoption name Seed value 0\n", true)] {
        let replies = ask(format!("{seed}{}", "game deal\ngame export json\n".repeat(2)));
        let games = replies.all("info export");
        assert_eq!(games[0] == games[1], repeats);
    }
}

#[test]
fn a_rack_that_is_tried_is_not_saved() {
    let (home, club) = (Desk::new(), sample("club.gcg"));
    typed(&home, &format!("load {club}\nturn 3\nrack /QU\nsave tried.gcg"));
    assert_eq!(std::fs::read(home.path("tried.gcg")).unwrap(), std::fs::read(club).unwrap());
}

#[test]
fn the_last_change_is_reverted_after_a_restart() {
    let home = Desk::new();
    typed(&home, "8g quiz\nj8 zoo\ncorrect 1 8g quin\nscore 1 99");
    let said = typed(&home, "resume\nrevert\nrevert\nsheet");
    let sheet = said.rsplit("Turn  Player").next().unwrap();
    assert!(sheet.contains("8G QUIZ") && sheet.contains("+44") && !sheet.contains("99"), "{said}");
}

#[test]
fn the_computers_reply_is_reverted_with_the_move_before_it() {
    let said = typed(&Desk::new(), "play 1\npass\nrevert\nrevert");
    assert_eq!(said.matches("error: there is no change to undo").count(), 1, "{said}");
}

#[test]
fn a_new_game_at_the_prompt_moves_the_last_one_aside() {
    let said = typed(&Desk::new(), "8g quiz\nnew\nrack aeinrst\nnew\n8g plum\nresume repl-2");
    assert!(said.rsplit("kept as repl is now repl-2").next().unwrap().contains("Last: 8G QUIZ"));
}

#[test]
fn a_position_is_set_up_tile_by_tile() {
    let setup =
        "game setup tile H8 A\ngame setup tile i8 t\ngame setup score 1 2\ngame setup mover 2";
    let replies = ask(format!("position startpos\n{setup}\nshow\ngame setup tile Z99 A"));
    assert!(replies.last("info position").ends_with("/7At6/15/15/15/15/15/15/15 / 0/2 0"));
    assert_eq!(replies.errors().len(), 1);
}

#[test]
fn a_ban_holds_for_its_own_list() {
    let home = Desk::new();
    typed(&home, "new crossplay\nban quiz");
    let said = typed(&home, "check quiz\nnew crossplay\ncheck quiz");
    assert!(
        said.contains("QUIZ is in english") && said.contains("QUIZ is not in american"),
        "{said}"
    );
}

#[test]
fn a_word_on_the_board_of_a_followed_game_is_good_unless_it_was_a_slip() {
    let home = Desk::new();
    let is_good = |word: &str| {
        let said = typed(&home, &format!("new crossplay\ncheck {word}"));
        said.contains(&format!("{} is in american", word.to_uppercase()))
    };
    typed(&home, "new crossplay\nban quiz\n8g qxiz\ncorrect 1 8g quiz\nturn 1\n8g qviz");
    assert_eq!(["qxiz", "quiz", "qviz"].map(is_good), [false, true, false]);
    typed(&home, "resume\nundo");
    assert!(!is_good("quiz"));

    typed(&home, "new scrabble\n8g qxiz\nnew crossplay\n8g qviz\nban qviz\npass");
    assert!(!is_good("qviz") && typed(&home, "check qxiz").contains("is not in english"));
}

#[test]
fn look_ups_are_answered_during_a_search_which_repeats_its_standing() {
    let mut engine = Conversation::start();
    engine.ask(&format!("{QUIZ}\ngo gen infinite"), "info gen");
    let replies = engine.ask("check J8.ZA\nwords check quiz\nshow", "info position");
    assert!(replies.has("info check") && replies.has("info words") && !replies.has("bestmove"));
    assert!(!engine.ask("", "info gen").has("bestmove"));
    engine.ask("stop", "bestmove");
}

#[test]
fn a_look_up_waits_behind_a_command_that_changes_its_answer() {
    let replies = ask(format!("{QUIZ}\ngo iterations 200\nrack AEINRS?\nshow"));
    assert!(replies.0.last().unwrap().contains("?AEINRS/"), "{replies:?}");
}

#[test]
fn a_search_that_ponders_answers_only_after_the_hit_or_a_stop() {
    let mut engine = Conversation::start();
    for (limits, end) in [("movetime 1", "ponderhit"), ("iterations 20", "ponderhit"), ("", "stop")]
    {
        engine.ask(&format!("{QUIZ}\ngo ponder {limits}"), "info sim");
        assert!(!engine.ask("isready", "readyok").has("bestmove"), "{limits}");
        assert_ne!(engine.ask(end, "bestmove").last("bestmove"), "none");
    }
}

#[test]
fn a_search_is_continued_only_when_that_is_asked_for() {
    let mut engine = Conversation::start();
    assert!(
        engine
            .ask(&format!("{QUIZ}\ngo continue"), "info string error")
            .has("info string error no-position")
    );
    let mut search = |words: &str| {
        let replies = engine.ask(&format!("{QUIZ}\ngo {words} iterations 300"), "bestmove");
        let lines = replies.results("info sim");
        let worlds = lines.iter().map(|line| field::<u64>(line, "iters")).max().unwrap();
        (worlds, lines.iter().any(|line| line.contains("J8.ZA ")))
    };
    let first = search("");
    let second = search("alsosearchmoves J8.ZA continue");
    assert!(search("continue").0 > first.0 && second.1 && !first.1);
    assert_eq!(search(""), first);
}

#[test]
fn a_challenge_and_a_risk_are_weighed() {
    let weigh = |what: &str| ask(format!("{QUIZ}\nweigh {what} iterations 100"));
    assert_eq!(weigh("challenge double").json("decision")["words"][0], "QUIZ");
    let risk = weigh("J8.ZANTIERS five_point").json("decision");
    assert!(risk["advice"].as_str().unwrap().contains("ZANTIERS") && risk["rule"] == "five_point");
    assert!(weigh("challenge").errors()[0].contains("void"));
}

#[test]
fn doubtful_words_are_offered_and_marked() {
    let start = "setoption name Game value crossplay\nposition startpos\nrack BARNEYS";
    let replies = ask(format!("{start}\ncheck 8B.BARNEYS\nwords check barneys qx\ngo gen"));
    assert!(replies.last("info check").ends_with(" doubtful BARNEYS"));
    let found = replies.json("words");
    assert_eq!((&found["doubtful"][0], &found["unknown"][0]), (&"BARNEYS".into(), &"QX".into()));
    assert!(replies.has("info try move 8F.BARNEYS score 76"));
    let said = typed(&Desk::new(), "new crossplay\nrack barneys\nmoves\ncheck barneys");
    assert!(said.contains("if the app takes BARNEYS") && said.contains("BARNEYS is doubtful"));
}

#[test]
fn the_examples_of_the_help_work_on_a_table_of_moves() {
    let home = Desk::new();
    let example = |command: &str| {
        let help = typed(&home, &format!("help {command}"));
        help.lines()
            .find(|line| line.starts_with(command))
            .unwrap()
            .rsplit("  ")
            .next()
            .unwrap()
            .to_owned()
    };
    let [add, drop, plies, more, weigh] = ["add", "drop", "plies", "more", "weigh"].map(example);
    let lines = format!(
        "8g quiz\nrack aeinrst\nanalyse iterations 99\n{add}\n{drop}\n{more}\n{plies}\n{weigh}"
    );
    let said = typed(&home, &lines);
    let by_ply = said.split("1. Player 1").nth(1).unwrap().split("Each later turn").next().unwrap();
    assert!(by_ply.contains("J8 ZA ") && by_ply.trim().lines().count() == 1 + 10 + 1 - 2, "{said}");
    assert!(said.contains("You win ") && !said.contains("error"), "{said}");
}
