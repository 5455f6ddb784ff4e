//! How games end by passes and scoreless turns, which differs by game and by language.

use crate::client::{Desk, EMPTY, ask, field, sample};

/// Whether these moves, which must all be legal, end a game with these options.
#[track_caller]
fn ends(game: &str, tiles: &str, moves: &str) -> bool {
    let desk = Desk::new();
    let options = format!(
        "setoption name Game value {game}\nsetoption name LetterDistribution value {tiles}\nsetoption name Lexicon value {}",
        desk.file("words.txt", "as\nat")
    );
    let replies = ask(format!("{options}\nposition startpos moves {moves}\nshow\nview"));
    assert_eq!(replies.errors(), [""; 0]);
    let is_over = replies.json("view")["over"].as_bool().unwrap();
    // Its CGP must say as much as its moves did.
    let cgp = replies.last("info position");
    let again = ask(format!("{options}\nposition cgp {cgp}\nshow\nview"));
    assert_eq!((again.last("info position"), &again.json("view")["over"]), (cgp, &is_over.into()));
    is_over
}

#[test]
fn words_with_friends_does_not_end_at_0_to_0() {
    assert!(!ends("wwf", "default", "ex.3 ex.4 ex.2 pass"));
    assert!(ends("wwf", "default", "8G.AS ex.3 ex.4 ex.2"));
}

#[test]
fn in_wordfeud_an_exchange_starts_the_count_of_passes_again() {
    assert!(!ends("wordfeud", "default", "8G.AS pass pass ex.1 pass pass"));
    assert!(ends("wordfeud", "default", "8G.AS ex.1 pass pass pass"));
}

#[test]
fn scrabble_ends_as_it_does_in_its_language() {
    let exchanges = |count| format!("8G.AS{}", " ex.1".repeat(count));
    for (tiles, most) in [("french", 5), ("polish", 5), ("spanish", 11)] {
        assert!(
            !ends("scrabble", tiles, &exchanges(most))
                && ends("scrabble", tiles, &exchanges(most + 1)),
            "{tiles}"
        );
    }
    assert!(!ends("scrabble", "german", &exchanges(20)));
    assert!(!ends("scrabble", "spanish", &"ex.1 ".repeat(13)));
    for (tiles, is_over) in
        [("german", true), ("polish", true), ("spanish", true), ("french", false)]
    {
        assert_eq!(ends("scrabble", tiles, "8G.AS pass pass pass pass"), is_over, "{tiles}");
    }
    assert!(!ends("superscrabble", "german", "11K.AS pass pass pass pass"));
}

#[test]
fn a_spanish_exchange_needs_one_tile_in_the_bag() {
    let desk = Desk::new();
    let rows = "AAAAAAAAAAAABBC/CCCDDDDDEEEEEEE/EEEEEFGGHHIIIII/IJLLLLMMNNNNNOO/OOOOOOOPPQRRRRR/SSSSSSTTTT5";
    let board = format!("{rows}{}", "/15".repeat(9));
    let words = desk.file("words.txt", "as");
    let replies = ask(format!(
        "setoption name Lexicon value {words}\nposition cgp {board} UUUUUVX/ 9/9 0 ld spanish;\ncheck ex.X\ncheck ex.VX"
    ));
    assert_eq!(
        replies.all("info check").iter().map(|line| line.contains(" legal ")).collect::<Vec<_>>(),
        [true, false]
    );
}

#[test]
fn a_rules_file_of_version_2_has_a_limit_on_passes() {
    let game = sample("pocket-v2.toml");
    assert!(
        ends(&game, "default", "pass pass") && !ends(&game, "default", &"pass ex.1 ".repeat(5))
    );
}

#[test]
fn the_search_sees_that_a_third_pass_ends_wordfeud() {
    let error_of_pass = |passes| {
        let position = format!("{EMPTY} ?AEINRS/ 90/0 2 passes {passes}; game wordfeud;");
        let replies =
            ask(format!("position cgp {position}\ngo sim iterations 100 alsosearchmoves pass"));
        field::<f64>(replies.last("info sim move pass"), "wpse")
    };
    assert!(error_of_pass(2) == 0.0 && error_of_pass(0) > 0.0);
}
