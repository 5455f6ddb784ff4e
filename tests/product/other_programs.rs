//! Positions, records and paths as other programs and other systems write them.

use cazique::{Engine, EventKind, Game};

use crate::client::{Desk, ask, case, field, run, text};

#[test]
fn super_scrabble_is_known_by_its_tiles_or_its_variant() {
    let board = ["21"; 21].join("/");
    for opcodes in
        ["ld english_super;", "var classic_super;", "var classic_super; ld english_super;"]
    {
        let replies =
            ask(format!("position cgp {board} QUIZ/ 0/0 0 {opcodes}\ncheck 11K.QUIZ\nview"));
        assert_eq!(field::<i32>(replies.last("info check"), "score"), 44, "{opcodes}");
        assert_eq!(replies.json("view")["bag"], 186);
    }
}

#[test]
fn the_last_move_of_a_cgp_feeds_inference() {
    let infer = |position: &str| {
        let replies = ask(format!(
            "setoption name Threads value 1\nposition {position}\ngo infer iterations 200"
        ));
        assert_eq!(replies.errors(), [""; 0]);
        replies.all("info infer").join("\n")
    };
    let by_moves = infer("startpos moves 8D.WAFTED rack.AEINRST");
    let cgp = "15/15/15/15/15/15/15/3WAFTED6/15/15/15/15/15/15/15 AEINRST/ 0/34 0 lm 8D.WAFTED;";
    assert!(!by_moves.is_empty());
    assert_eq!(infer(&format!("cgp {cgp}")), by_moves);
}

#[test]
fn a_suite_may_have_a_comment_after_a_position_but_no_misspelt_opcode() {
    assert_eq!(
        text(&run(&["suite", &case("suite-comment.cgp")], "").stdout),
        "1 passed, 0 failed\n"
    );
    let desk = Desk::new();
    let misspelt =
        std::fs::read_to_string(case("suite-comment.cgp")).unwrap().replace("id two", "amm pass");
    let output = run(&["suite", &desk.file("a.cgp", misspelt)], "");
    assert!(output.status.code() == Some(1) && text(&output.stdout).contains("but found amm"));
}

#[test]
fn a_declared_encoding_is_used() {
    let replies = ask(format!("position gcg {}\ngame export gcg", case("cp1250.gcg")));
    assert!(replies.last("info export").contains("Łukasz"), "{replies:?}");
}

#[test]
fn a_path_with_a_decomposed_accent_opens() {
    let desk = Desk::new();
    let words = desk.file("liste\u{301}.txt", "zq");
    let replies =
        ask(format!("setoption name Lexicon value {words}\nposition startpos\ncheck 8G.ZQ"));
    assert!(replies.last("info check").contains(" legal "));
}

fn exported(script: &str) -> String {
    let replies = ask(format!("{script}\ngame export gcg full"));
    assert_eq!(replies.errors(), [""; 0]);
    replies.json("export").as_str().unwrap().into()
}

#[test]
fn super_scrabble_is_exported_under_the_name_that_others_know() {
    let gcg = exported("setoption name Game value superscrabble\nposition startpos moves 11K.QUIZ");
    assert!(gcg.contains("#board-layout SuperCrosswordGame\n"), "{gcg}");
    assert_eq!(Engine::new().read_game(&gcg).unwrap().position().view().bag, 182);
}

#[test]
fn every_pass_and_bonus_is_exported_with_a_rack_that_is_not_read_back() {
    let gcg = exported("position startpos moves 8G.RETAINS..5 pass N8.HA..5\ngame rack 3 HAQUVWZ");
    assert!(gcg.contains(": AHQUVWZ (challenge)") && gcg.contains(": QUVWZ (challenge)"), "{gcg}");
    let gcg = exported("position startpos moves 8G.RETAINS..5 pass");
    assert!(gcg.contains(": E (challenge) +5") && gcg.contains(": E - +0"), "{gcg}");
    let game = Engine::new().read_game(&gcg).unwrap();
    assert!(
        game.events().skip(1).all(|event| event.rack().is_empty() && event.notes().count() == 0)
    );
}

#[test]
fn names_and_notes_are_exported_so_that_no_program_misreads_them() {
    let mut engine = Engine::new();
    let mut game = Game::new(engine.start_position().unwrap());
    game.position().seats().for_each(|seat| game.set_name(seat, "Ann").unwrap());
    game.play("8G QUIZ").unwrap();
    let notes = ["see #id 12 34\n#title x", "as >a: B - +0 0", "Cazique's own lines follow."];
    notes.iter().for_each(|note| game.add_note(note).unwrap());
    let gcg = game.to_gcg().unwrap();
    assert!(gcg.contains("#player2 Ann2 Ann (2)\n"), "{gcg}");
    assert!(["#id", "#title", ">a: "].iter().all(|text| !gcg.contains(text)), "{gcg}");
    let again = engine.read_game(&gcg).unwrap();
    assert_eq!(again.events().next().unwrap().notes().collect::<Vec<_>>(), notes);
}

#[test]
fn a_board_or_tiles_that_are_unknown_get_a_remark() {
    for line in ["#board-layout Hexagon", "#tile-distribution Hexagon", "#game-type Hexagon"] {
        let mut game =
            Engine::new().read_game(&format!("{line}\n>a: QUIZ 8G QUIZ +44 44")).unwrap();
        assert!(game.take_remarks()[0].contains("\"Hexagon\" is unknown"), "{line}");
    }
}

#[test]
fn a_game_in_woogles_json_opens() {
    let game = Engine::new().read_game_file(case("woogles.json")).unwrap();
    let kinds: Vec<_> = game.events().map(|event| event.kind().clone()).collect();
    assert_eq!((&kinds[1], &kinds[3]), (&EventKind::LostTurn, &EventKind::Withdrawn));
    assert_eq!((game.position().scores(), game.players()[0].called()), (vec![16, 13], "Bob Ray"));
    assert_eq!(game.position().rack(game.position().mover()).to_string(), "AEINRST");
}

#[test]
fn words_to_check_may_have_commas_between_them() {
    let replies = ask("words check qi, zo;xq");
    assert_eq!(replies.json("words")["words"], serde_json::json!(["QI", "ZO"]));
}

#[test]
fn text_is_not_decoded_again_by_the_encoding_that_it_declares() {
    let gcg = "#character-encoding ISO-8859-1\n#player1 c César\n#player2 b Bob\n";
    assert!(exported(&format!("game load {}", serde_json::json!(gcg))).contains("César"));
}
