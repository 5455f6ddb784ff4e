//! Playing in other languages and scripts.

use crate::client::{Desk, Replies, ask, field};

/// The replies to a script, with some tiles and a list of words.
fn ask_with(tiles: &str, words: &str, script: &str) -> Replies {
    let desk = Desk::new();
    let words = desk.file("words.txt", words.replace(' ', "\n"));
    let replies = ask(format!(
        "setoption name LetterDistribution value {tiles}\nsetoption name Lexicon value {words}\n{script}"
    ));
    assert_eq!(replies.errors(), [""; 0]);
    replies
}

#[test]
fn a_list_is_spelt_with_the_tiles() {
    for (tiles, words, legal, phony) in [
        ("french", "été cœur", "ETE COEUR", "COUR"),
        ("german", "straße über", "STRASSE ÜBER", "UBER"),
        ("spanish", "canción año", "CANCION AÑO", "ANO"),
        ("greek", "οδός", "ΟΔΟΣ", "ΟΔΟ"),
        ("turkish", "ılık iki", "ILIK İKİ", "IKI"),
        ("hebrew", "שָׁלוֹם", "שלומ", "של"),
    ] {
        let checks: String =
            legal.split(' ').chain([phony]).map(|word| format!("\ncheck 8G.{word}")).collect();
        let replies = ask_with(tiles, words, &format!("position startpos{checks}"));
        let verdicts: Vec<_> =
            replies.all("info check").iter().map(|line| line.contains(" legal ")).collect();
        assert_eq!(
            verdicts,
            legal.split(' ').map(|_| true).chain([false]).collect::<Vec<_>>(),
            "{tiles}"
        );
    }
}

#[test]
fn respelling_is_told_of() {
    let replies = ask_with("english", "at żółw", "isready");
    assert!(
        replies
            .last("info string")
            .ends_with("respelt 1 with this game's tiles, first line 2, \"żółw\"")
    );
}

#[test]
fn a_blank_is_written_in_a_script_without_capitals() {
    for (tiles, word, rack, written) in
        [("hebrew", "שלום", "שלו?", "שלו[?מ]"), ("persian", "سلام", "سلا?", "سلا[?م]")]
    {
        let start = format!("position startpos\nrack {rack}");
        let best =
            ask_with(tiles, word, &format!("setoption name Eval value score\n{start}\ngo gen"))
                .last("bestmove")
                .to_owned();
        assert!(best.ends_with(written), "{best}");
        let replies = ask_with(
            tiles,
            word,
            &format!("{start}\ncheck {best}\nposition startpos moves {best}\nshow"),
        );
        assert!(replies.last("info check").contains(" legal "));
        let cgp = replies.last("info position");
        assert_eq!(
            ask_with(tiles, word, &format!("position cgp {cgp}\nshow")).last("info position"),
            cgp
        );
    }
}

#[test]
fn each_language_has_its_own_values() {
    for (tiles, word, score, count) in [
        ("swedish", "ÖL", 10, 100),
        ("norwegian", "ØL", 12, 100),
        ("italian", "VINO", 20, 120),
        ("portuguese", "AÇO", 10, 120),
        ("turkish", "ÇAĞ", 26, 100),
        ("wordfeud-swedish", "ÖL", 12, 104),
        ("wordfeud-spanish", "[CH]E", 12, 104),
    ] {
        let replies = ask_with(tiles, word, &format!("position startpos\ncheck 8G.{word}\nview"));
        assert_eq!(field::<i32>(replies.last("info check"), "score"), score, "{tiles}");
        assert_eq!(replies.json("view")["bag"], count - 14, "{tiles}");
    }
}

#[test]
fn racks_moves_and_boards_are_spelt_with_the_tiles() {
    for (tiles, word, rack, play, written) in [
        ("french", "cœur", "cœür", "8G.CŒUR", "8G.COEUR"),
        ("german", "straße", "straße", "8G.STRAßE", "8G.STRASSE"),
        ("german", "über", "u\u{308}ber", "8G.U\u{308}BER", "8G.ÜBER"),
        ("hebrew", "שלום", "שלום", "8G.שלום", "8G.שלומ"),
    ] {
        let script = format!(
            "position startpos\nrack {rack}\ncheck {play}\nposition startpos moves {play}\nshow"
        );
        let replies = ask_with(tiles, word, &script);
        assert!(replies.last("info check").contains(" legal "), "{replies:?}");
        let cgp = replies.last("info position");
        assert!(cgp.contains(&written[3..]), "{cgp}");
        let typed = cgp.replace(&written[3..], &play[3..]);
        assert_eq!(
            ask_with(tiles, word, &format!("position cgp {typed}\nshow")).last("info position"),
            cgp
        );
    }
}

#[test]
fn tiles_that_unicode_would_compose_stay_two() {
    let desk = Desk::new();
    let tiles = desk.file("tiles.csv", "\u{1100},20,1\n\u{1161},20,2");
    for word in ["\u{1100}\u{1161}", "가"] {
        let replies =
            ask_with(&tiles, word, &format!("position startpos\nrack {word}\ncheck 8G.{word}"));
        assert_eq!(field::<i32>(replies.last("info check"), "score"), 6);
    }
}

#[test]
fn a_game_in_a_script_without_capitals_survives_gcg() {
    let desk = Desk::new();
    let script = "position startpos\nrack שלו?\ngame move 8G.שלו[?מ]\nshow\ngame export gcg";
    let played = ask_with("hebrew", "שלום", script);
    let file = desk.file("game.gcg", played.json("export").as_str().unwrap());
    let opened = ask_with("default", "שלום at", &format!("position gcg {file}\nshow"));
    let board =
        |replies: &Replies| replies.last("info position").split(' ').next().unwrap().to_owned();
    assert!(board(&opened) == board(&played) && board(&played).contains("[?מ]"));
}
