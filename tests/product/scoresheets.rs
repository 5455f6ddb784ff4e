//! A game as people keep it: entered from paper, corrected, branched, saved and sent on.

use serde_json::{Value, json};

use crate::client::{Conversation, Desk, Replies, ask, case, run, sample, start, text};

const PLAYERS: &str = "#player1 a Ann\n#player2 b Bob\n";
const THREE_MOVES: &str = "position startpos moves 8G.PLUM J8.MOAT 11J.TEN";

fn load(gcg: &str, then: &str) -> Replies {
    ask(format!("game load {}\n{then}", json!(gcg)))
}

fn exported(replies: &Replies) -> String {
    replies.json("export").as_str().unwrap().into()
}

/// One field of each event in the last view.
fn column(replies: &Replies, pointer: &str) -> Value {
    let events = replies.json("view")["record"]["events"].as_array().unwrap().clone();
    events.iter().map(|event| event.pointer(pointer).cloned().unwrap_or_default()).collect()
}

fn at_desk(desk: &Desk, arguments: &[&str], script: &str) -> Replies {
    let output = start(desk.program().args(arguments), script).wait_with_output().unwrap();
    Replies(text(&output.stdout).lines().map(String::from).collect())
}

#[test]
fn the_seats_stay_whatever_way_the_moves_were_given() {
    for (moves, scores, mover) in [
        ("8G.QUIZ RACK.ADEGLOW", [44, 0], 1),
        ("8G.QUIZ.IQUZ.5", [49, 0], 1),
        ("8G.QUIZ..0.1", [44, 0], 0),
        ("8G.QUIZ phony.J8.ZXT ex.3", [44, 0], 1),
    ] {
        let replies = ask(format!("position startpos moves {moves}\nshow\nview"));
        let view = replies.json("view");
        assert_eq!((&view["scores"], &view["mover"]), (&json!(scores), &json!(mover)), "{moves}");
        assert_eq!(view["position"], replies.last("info position"));
        assert_eq!(view["record"]["events"][0]["deed"]["move"], "8G.QUIZ");
    }
}

#[test]
fn a_rack_that_is_given_later_keeps_the_later_moves() {
    let script = "8g quiz\nj8 zas\nturn 1\nrack quizabc\nturn end\nsheet";
    let said = at_desk(&Desk::new(), &["repl"], script).0.join("\n");
    let sheet = said.split_once("Turn  Player").unwrap().1;
    assert!(sheet.contains("ABCIQUZ  8G QUIZ") && sheet.contains("J8 ZAS"), "{sheet}");
}

#[test]
fn a_corrected_rack_corrects_the_leave_and_one_that_does_not_fit_is_refused() {
    let replies = ask(format!(
        "{THREE_MOVES}\ngame rack 1 plumenv\ngame rack 1 plumenq\ngame rack 2 abcdefg\nview"
    ));
    assert_eq!(column(&replies, "/rack"), json!(["ELMNPQU", null, "ENQ"]));
    assert_eq!(replies.errors(), ["bad-position move 2, \"J8.MOAT\": the rack ABCDEFG lacks O"]);
}

#[test]
fn another_rack_in_mid_game_is_only_tried() {
    let replies = ask(format!(
        "{THREE_MOVES}\ngame turn 2\nrack SSSSEEE\nview\ngame move 8G.PLUMS\ngame export gcg"
    ));
    assert_eq!(replies.json("view")["is_other_line"], true);
    assert!(replies.errors().is_empty() && exported(&replies).contains("11J .EN"));
}

#[test]
fn a_paper_sheet_is_entered_with_its_slips_and_its_penalty() {
    let desk = Desk::new();
    let script = "name 1 Ann Lee\ngame name 2 Bob\n8g plum +18\ngame note added wrongly\n\
        j8 moat\ntotal 2 10\n11j tex\nwithdraw\n8g plums\nbonus 5\ngame rack 2 aeioott\n\
        penalty 1 20\npenalty 1 -10\nsave paper.gcg\ngame list";
    let said = at_desk(&desk, &["repl"], script).0.join("\n");
    assert!(!said.contains("error") && said.contains("Ann Lee 8, Bob 24"), "{said}");
    let saved = std::fs::read_to_string(desk.path("paper.gcg")).unwrap();
    insta::assert_snapshot!(saved);
    let remarks = load(&saved, "").all("info string").join("\n");
    assert!(remarks.contains("line 5: 8G.PLUM scores 16, not 18"), "{remarks}");
    assert!(remarks.contains("line 7: the total is 10, but 0 +8 is 8"), "{remarks}");
    let mended = load(&saved, "game score 1 computed\ngame score 2 computed\nview");
    assert_eq!(mended.json("view")["scores"], json!([6, 22]));
}

#[test]
fn a_corrected_move_keeps_every_later_one_that_fits() {
    let replies = ask(format!("{THREE_MOVES}\ngame correct 1 8G.SLUM\nview"));
    assert_eq!(column(&replies, "/deed/move"), json!(["8G.SLUM", "J8.MOAT", "11J.TEN"]));
    assert_eq!(column(&replies, "/total")[0], 12);

    let moves = "position startpos moves 8G.PLUM J8.MOAT G8.PIN";
    let replies = ask(format!("{moves}\ngame correct 1 8G.PLUS\nview"));
    assert_eq!(column(&replies, "/deed/move"), json!(["8G.PLUS", "J8.SOAT", "G8.PIN"]));
    assert!(replies.has("info string turn 2, J8.MOAT, is now J8.SOAT"));
}

#[test]
fn a_save_while_another_move_is_tried_keeps_the_game_and_the_variation() {
    let desk = Desk::new();
    let script =
        format!("{THREE_MOVES}\ngame turn 2\ngame move 8G.PLUMS\ngame save club\ngame export gcg");
    assert!(exported(&at_desk(&desk, &[], &script)).contains("11J .EN"));
    let opened = at_desk(&desk, &[], "game open club\nview\ngame list");
    assert_eq!(column(&opened, "/deed/move"), json!(["8G.PLUM", "J8.MOAT", "11J.TEN"]));
    assert_eq!(
        opened.json("view")["variations"],
        json!([{"number": 1, "turn": 2, "moves": ["8G.PLUMS"]}])
    );
    assert_eq!(opened.json("games")["games"][0]["name"], "club");
    let promoted =
        at_desk(&desk, &[], "game open club\ngame variation 1\ngame promote\ngame export gcg");
    assert!(exported(&promoted).contains("8G ....S") && !exported(&promoted).contains(".EN"));
}

#[test]
fn neither_a_stale_copy_nor_another_game_replaces_a_saved_one() {
    let desk = Desk::new();
    at_desk(&desk, &[], "position startpos moves 8G.PLUM\ngame save club");
    let mut stale = Conversation::of(desk.program());
    stale.ask("game open club\nisready", "readyok");
    at_desk(&desk, &[], "game open club\ngame move J8.MOAT\ngame save club");
    let refused = stale.ask("game move pass\ngame save club\nisready", "readyok");
    assert!(refused.errors()[0].contains("changed elsewhere"));

    let other = at_desk(
        &desk,
        &[],
        "position startpos moves 8G.QUIZ\ngame save club\ngame open club\nview",
    );
    assert!(other.errors()[0].contains("it holds another game"));
    assert_eq!(column(&other, "/deed/move"), json!(["8G.PLUM", "J8.MOAT"]));
}

#[test]
fn a_file_of_another_game_is_not_saved_over() {
    let desk = Desk::new();
    let two = std::fs::read(case("two.gcg")).unwrap();
    let path = desk.file("two.gcg", &two);
    let said = at_desk(&desk, &["repl"], "8g plum\nsave two.gcg");
    assert!(said.last("error:").contains("it holds another game"));
    assert_eq!(std::fs::read(path).unwrap(), two);
}

#[test]
fn an_odd_file_opens_with_a_remark_that_names_the_line() {
    for (file, scores, remark) in [
        ("misscored.gcg", [16, 9], "line 4: J8.MOAT scores 8, not 9"),
        ("misscored-as-polish.gcg", [18, 0], "line 3: 8G.PLUM scores 16, not 18"),
        ("same-player-twice.gcg", [24, 0], "line 4: Ann moves twice in a row"),
        ("early-end.gcg", [56, 0], "line 4: tiles are counted here, but"),
        ("six-passes-one-line.gcg", [-3, -10], "the game is over, so"),
        ("same-nickname.gcg", [16, 8], ""),
    ] {
        let replies = ask(format!("position gcg {}\nview", case(file)));
        let view = replies.json("view");
        assert_eq!(
            (&view["scores"], &view["record"]["tiles"]),
            (&json!(scores), &Value::Null),
            "{file}"
        );
        assert!(replies.all("info string").concat().starts_with(remark), "{replies:?}");
    }
}

#[test]
fn a_finished_game_is_settled_whichever_of_its_counts_it_has() {
    let club = std::fs::read_to_string(sample("club.gcg")).unwrap();
    let (gain, loss) = (">bob:  (Q) +10 410\n", ">ann: Q (Q) -10 488\n");
    for (gcg, scores) in [
        (club.replace(gain, ""), [488, 410]),
        (club.replace(loss, ""), [488, 410]),
        (club.replace(gain, "").replace(loss, ""), [488, 410]),
        (club.replace(loss, "").replace("+10 410", "+20 420"), [498, 420]),
        (club.replace(loss, "").replace("+10 410", "+14 414"), [498, 414]),
    ] {
        assert_eq!(load(&gcg, "view").json("view")["scores"], json!(scores));
    }
    let doubled = load(&club, "game count doubled\ngame export gcg");
    assert!(exported(&doubled).contains("(Q) +20 420\n") && !exported(&doubled).contains("-10"));
}

#[test]
fn a_guess_never_overrules_a_choice_and_gives_no_error() {
    let polish = format!("{PLAYERS}>a: AELMPRU 8G PLUM +18 18\n>b: AEIOOTT J8 .OT +9 9\n");
    let tiles = |choice: &str, gcg: &str| {
        let replies = ask(format!("{choice}\ngame load {}\nview", json!(gcg)));
        replies.json("view")["record"]["tiles"].clone()
    };
    assert_eq!(tiles("", &polish), "polish");
    assert_eq!(tiles("setoption name LetterDistribution value english", &polish), Value::Null);
    let broken =
        format!("{PLAYERS}>a: AELMPRU 8G PLUM +18 18\n>b: AEIOZZZ - +0 0\n>a: 1A AT +2 20");
    assert!(load(&broken, "").errors()[0].contains("line 4: the Z"));
}

#[test]
fn a_note_s_further_lines_stay_in_it_whatever_they_start_with() {
    let note = "Choices:\n#1 was RUMPLE\n> said Bob: no\nby far";
    let gcg = format!("{PLAYERS}>a: AELMPRU 8G PLUM +16 16\n#note {note}\n");
    for gcg in [exported(&load(&gcg, "game export gcg")), gcg] {
        assert_eq!(column(&load(&gcg, "view"), "/notes"), json!([[note]]));
    }
}

#[test]
fn text_stays_text_in_a_gcg_and_on_a_terminal() {
    let event = ">a: (time) -10 6";
    for gap in ["\r", "\n", "\r\n\u{FEFF}", "\u{85}", "\n\u{1A}"] {
        let mut record: Value =
            serde_json::from_slice(&std::fs::read(case("note-cr.json")).unwrap()).unwrap();
        let sly = format!("x{gap}{event}");
        record["events"][0]["notes"] = json!([sly]);
        record["players"][1] = json!({"nickname": sly, "name": sly});
        record["lexicon"] = json!(sly);
        record["labels"] = json!([format!("#title {sly}"), event, "#player1 z Z"]);
        let again = load(&exported(&load(&record.to_string(), "game export gcg")), "view");
        assert_eq!(column(&again, "/total"), json!([16]), "{gap:?}");
        assert_eq!(again.json("view")["record"]["players"][0]["nickname"], "a");
    }
    let desk = Desk::new();
    let said = at_desk(
        &desk,
        &["repl"],
        "name 1 \u{1B}[2JAnn\n8g plum\nnote \u{1B}[2J\nsave \u{1B}[2J.gcg\nsheet\ngames",
    );
    let reviewed = run(&["review", &desk.path("\u{1B}[2J.gcg"), "--go", "gen"], "");
    assert!(said.has("Saved") && reviewed.status.success());
    let printed = [said.0.concat().as_bytes(), &reviewed.stdout, &reviewed.stderr].concat();
    assert!(!printed.contains(&0x1B));
}

#[test]
fn our_own_games_are_written_as_other_programs_want_them() {
    let mut engine = Conversation::start();
    let unfinished =
        exported(&engine.ask("game deal\ngame move pass\ngame export gcg", "info export"));
    assert!(
        unfinished.matches("#rack").count() == 1
            && unfinished.lines().last().unwrap().starts_with("#rack2")
    );
    loop {
        let best = engine.ask("go gen", "bestmove").last("bestmove").to_owned();
        if best == "none" {
            break;
        }
        engine.ask(&format!("game move {best}\nisready"), "readyok");
    }
    let end = engine.ask("view\ngame export gcg", "info export");
    let gcg = exported(&end);
    assert!(gcg.matches(" (").count() == 1 && !gcg.contains("#rack"), "{gcg}");
    assert_eq!(load(&gcg, "view").json("view")["scores"], end.json("view")["scores"]);
    assert_eq!(exported(&load(&gcg, "game export gcg")), gcg);

    let typed = ask("position startpos moves 8G.PLUM pass J8.MOAT 11J.TEN\ngame export gcg full");
    assert!(exported(&typed).contains(">player2: EN - +0 0\n>player1: AOT J8"), "{typed:?}");
}

#[test]
fn a_game_with_a_rules_file_opens_where_that_file_is_not() {
    let desk = Desk::new();
    let rules = desk.tiles("A = [20, 3]; T = [20, 5]");
    let script =
        format!("setoption name Game value {rules}\nposition startpos moves 8G.AT\ngame export");
    let [gcg, json] = ["gcg", "json"].map(|format| exported(&ask(format!("{script} {format}"))));
    std::fs::remove_file(&rules).unwrap();
    assert!(!gcg.contains(&desk.path("")), "{gcg}");
    for file in [gcg, json] {
        let replies = load(&file, "game move 8G.ATT\nview");
        assert_eq!(replies.json("view")["scores"], json!([16, 13]), "{file}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_of_very_many_short_lines_takes_memory_in_proportion() {
    let desk = Desk::new();
    let path = desk.file("long.gcg", PLAYERS.to_owned() + &"#a\n".repeat(2_500_000));
    let mut engine = Conversation::start();
    engine.ask("isready", "readyok");
    let before = engine.memory().unwrap();
    assert!(engine.ask(&format!("position gcg {path}\nisready"), "readyok").errors().is_empty());
    assert!(engine.peak_memory().unwrap() < before + 100_000);
}

#[test]
fn a_game_that_differs_only_in_its_ending_or_its_last_rack_is_kept_too() {
    for more in ["game resign", "game total 1 50", "rack ABC"] {
        let save =
            |more: &str| format!("position startpos moves 8G.QUIZ\n{more}\ngame save club\n");
        let replies = at_desk(&Desk::new(), &[], &(save(more) + &save("")));
        assert!(replies.errors()[0].contains("it holds another game"), "{more}");
    }
}

#[test]
fn an_opening_note_is_not_taken_for_one_of_our_own_lines() {
    let replies = ask("position startpos\ngame note #resigned player1\ngame export gcg");
    assert_eq!(load(&exported(&replies), "view").json("view")["over"], false);
}

#[test]
fn a_ruling_is_added_changed_and_removed_in_mid_game() {
    let totals = |edits: &str| {
        let replies = ask(format!(
            "position startpos moves 8G.PLUM J8.MOAT G8.PIN\ngame turn 3\n{edits}\nview"
        ));
        assert_eq!(replies.json("view")["is_other_line"], false);
        column(&replies, "/total")
    };
    assert_eq!(totals("game bonus 50\ngame bonus 5"), json!([16, 8, 13, 22]));
    assert_eq!(totals("game bonus 5\ngame withdraw"), json!([16, 8, 0, 22]));
    assert_eq!(totals("game withdraw\ngame bonus 0"), json!([16, 8, 22]));
}

#[test]
fn a_skipped_turn_is_inserted_and_a_doubled_one_removed() {
    let start = "position startpos moves 8G.PLUM J8.MOAT";
    let inserted = ask(format!("{start}\ngame insert 2 ex.3\nview"));
    assert_eq!(column(&inserted, "/player"), json!([0, 1, 0]));
    assert_eq!(inserted.json("view")["scores"], json!([24, 0]));
    let removed = ask(format!("{start}\ngame insert 2 pass\ngame remove 2\nview"));
    assert_eq!(removed.json("view")["scores"], json!([16, 8]));
}

#[test]
fn a_wrong_correction_is_undone_by_the_right_one() {
    let start = "position startpos moves 8G.PLUM J8.MOAT.AEIOOTT\ngame correct 1 8H.PLUM";
    for (again, moves) in
        [("1 8G.PLUM", ["8G.PLUM", "J8.MOAT"]), ("2 K8.MOAT", ["8H.PLUM", "K8.MOAT"])]
    {
        let replies = ask(format!("{start}\ngame correct {again}\nview"));
        assert_eq!(column(&replies, "/deed/move"), json!(moves));
        assert_eq!(column(&replies, "/rack")[1], "AEIOOTT");
        assert_eq!(column(&replies, "/notes"), json!([null, null]));
    }
}

#[test]
fn a_broken_event_is_not_taken_for_part_of_a_note() {
    for line in [">b AEIOOTT J8 .OAT +8 8", ">b: AEIOOTT J8", ">bob AEIOOTT J8 .OAT +8 8"] {
        let gcg = format!("{PLAYERS}>a: AELMPRU 8G PLUM +16 16\n#note hi\n{line}");
        assert!(load(&gcg, "").errors()[0].contains("line 5"), "{line}");
    }
}

#[test]
fn racks_that_are_only_partly_known_are_not_counted_in_silence() {
    let passes = ">b: IIO - +0 0\n>a: Q - +0 16\n".repeat(3);
    let replies = load(&format!("{PLAYERS}>a: AELMPRU 8G PLUM +16 16\n{passes}"), "view");
    assert_eq!(replies.json("view")["scores"], json!([16, 0]));
    assert!(replies.has("info string the game is over, but a rack is not fully known"));

    let exchanges = ">a: AELMPRU -U +0 0\n>b: DEGIRRT -G +0 0\n".repeat(3);
    let counts = ">a: AELMPRS (AELMPRS) -11 -11\n>b: DEIRRST (DEIRRST) -8 -8";
    assert!(!load(&format!("{PLAYERS}{exchanges}{counts}"), "").has("info string"));
}
