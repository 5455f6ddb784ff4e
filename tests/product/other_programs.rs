//! Positions, records and paths as other programs and other systems write them.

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
