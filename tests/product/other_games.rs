//! Letterpress and Backwords.

use std::collections::BTreeSet;

use crate::cli::json;
use crate::client::{Conversation, ask, field, suite};

const LETTERPRESS: &str = "setoption name Game value letterpress";
const BACKWORDS: &str = "setoption name Game value backwords";
const GRID: &str = "CATSE/RINGL/OPDEM/UBHKY/WVEAT";

#[test]
fn the_suites_get_their_best_moves() {
    for (game, name) in [(LETTERPRESS, "letterpress.fen"), (BACKWORDS, "backwords.fen")] {
        let cases = suite(name);
        let script: String =
            cases.iter().map(|case| format!("position fen {case}\ngo depth 20\n")).collect();
        let replies = ask(format!("{game}\n{script}"));
        assert_eq!(replies.all("bestmove").len(), cases.len());
        for (case, best) in cases.iter().zip(replies.all("bestmove")) {
            assert!(case.split([' ', ';']).any(|word| word == best), "{best} in {case}");
        }
    }
}

#[test]
fn letterpress_lists_different_words_best_first() {
    let replies = ask(format!("{LETTERPRESS}\nposition startpos\ngo depth 3"));
    let lines = replies.results("info depth 3");
    let words: BTreeSet<String> = lines
        .iter()
        .map(|line| field::<String>(line, "pv").split('.').next().unwrap().into())
        .collect();
    assert_eq!((lines.len(), words.len()), (10, 10));
    assert!(lines.iter().map(|line| field::<f64>(line, "eq")).is_sorted_by(|a, b| a >= b));
}

#[test]
fn a_defended_square_stays_with_its_owner() {
    let replies = ask(format!(
        "{LETTERPRESS}\nposition fen {GRID} 11.../1..../...../...../..... 2 1 - moves cat.a1b1c1\nshow"
    ));
    assert_eq!(
        replies.last("info position"),
        format!("{GRID} 122../1..../...../...../..... 1 0 CAT")
    );
}

/// As cutegames runs one: the engine is the only one who knows the rules.
#[test]
fn a_game_of_letterpress_runs_by_ugi() {
    let mut engine = Conversation::start();
    let mut position = String::from("position startpos moves");
    engine.ask(&format!("ugi\n{LETTERPRESS}\nuginewgame\nisready"), "readyok");
    for turn in 0.. {
        let mut query =
            |name| engine.ask(&format!("{position}\nquery {name}"), "response").0.concat();
        assert_eq!(query("p1turn"), format!("response {}", turn % 2 == 0));
        if query("gameover") == "response true" {
            return assert!(turn > 2 && query("result").ends_with("win"));
        }
        let replies =
            engine.ask("go depth 2 p1time 900000 p2time 900000 p1inc 0 p2inc 0", "bestmove");
        position = format!("{position} {}", replies.last("bestmove"));
    }
}

#[test]
fn backwords_beats_the_greedy_player_by_far() {
    let score = |eval| {
        json(&["selfplay", "--game", "backwords", "--games", "20", "--eval", eval])["mean_score"]
            .as_f64()
            .unwrap()
    };
    assert!(score("leaves") > 1.25 * score("score"));
}

#[test]
fn bad_input_names_its_cause() {
    let open = "...../...../...../...../.....";
    let mut transcript = String::new();
    let letterpress = [
        format!("position fen CATSE {open} 1 0 -"),
        format!("position fen {GRID}S {open} 1 0 -"),
        format!("position fen {} {open} 1 0 -", GRID.replace('N', "7")),
        format!("position fen {GRID} {} 1 0 -", open.replacen('.', "3", 1)),
        format!("position fen {GRID} {open} 0 0 -"),
        format!("position fen {GRID} {open} 1 0"),
        format!("position fen {GRID} {open} 1 0 CATS moves CAT.A1B1C1"),
        format!("position fen {GRID} {open} 1 0 - moves TAT.C1B1C1"),
        format!("position fen {GRID} {open} 1 0 - moves CAT.A1B1D1"),
        format!("position fen {GRID} {open} 1 0 - moves CAT.A1B1F1"),
        format!("position fen {GRID} {open} 1 0 - moves pass pass pass"),
        format!("position fen {GRID} {open} 1 0 -\ncheck TAC.C1B1A1\ngo sim\nrack CAT"),
    ];
    let backwords = [
        "position fen ABC DEF",
        "position fen AB? DEF 0",
        "position fen ZA ZE 0",
        "position fen AAAAAEEEEE - 0",
        "position fen CAT DEFGHIJ 0 moves play.CAT",
        "position fen CAT DFGHJKL 0 moves draw.vowel",
        "position fen CATDEFGHI L 0 moves draw.consonant",
        "position fen CATDEFGHI L 0 moves play.DOG",
        "position fen CATDEFGHI L 0\ncheck play.AT\ncheck play.GHC\nrack Z",
    ];
    for (game, scripts) in
        [(LETTERPRESS, letterpress.join("\n")), (BACKWORDS, backwords.join("\n"))]
    {
        transcript += &(ask(format!("{game}\n{scripts}")).0.join("\n") + "\n");
    }
    insta::assert_snapshot!(transcript);
}
