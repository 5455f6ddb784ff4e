//! Word lists, tiles and leaves as people, and other programs, keep them.

use std::io::Write;

use crate::client::{Desk, ask, field, text};

/// A node of a KWG or KLV graph.
fn node(tile: u32, ends_word: bool, is_last: bool, children: u32) -> [u8; 4] {
    (tile << 24 | u32::from(ends_word) << 23 | u32::from(is_last) << 22 | children).to_le_bytes()
}

fn verdicts(setup: &str, words: &[&str]) -> Vec<bool> {
    let checks: String = words.iter().map(|word| format!("\ncheck 8G.{word}")).collect();
    let replies = ask(format!("{setup}\nposition startpos{checks}"));
    assert_eq!(replies.errors(), [""; 0]);
    replies.all("info check").iter().map(|line| line.contains(" legal ")).collect()
}

#[test]
fn a_packed_list_with_a_title_and_definitions_loads() {
    let desk = Desk::new();
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(b"Club words, 2026\r\n\r\nAT\tin a place\r\nAT\r\nZO a yak\r\n").unwrap();
    let setup = format!(
        "setoption name Lexicon value {}",
        desk.file("club.txt.gz", packed.finish().unwrap())
    );
    assert_eq!(verdicts(&setup, &["AT", "ZO", "CLUB", "YAK"]), [true, true, false, false]);
}

#[test]
fn a_word_graph_is_read_in_the_order_of_its_tile_set() {
    // In German, 2 is Ä and 3 is B.
    let nodes = [
        node(0, false, true, 2),
        node(0, false, true, 0),
        node(1, false, false, 4),
        node(2, false, true, 4),
        node(3, true, true, 0),
    ];
    let desk = Desk::new();
    let setup = format!(
        "setoption name LetterDistribution value german\nsetoption name Lexicon value {}",
        desk.file("de.kwg", nodes.concat())
    );
    assert_eq!(verdicts(&setup, &["AB", "ÄB", "BC"]), [true, true, false]);

    let looped = desk.file("loop.kwg", [node(0, false, true, 1), node(1, true, true, 1)].concat());
    assert!(
        ask(format!("setoption name Lexicon value {looped}\nisready")).errors()[0]
            .ends_with("damaged")
    );
}

#[test]
fn leaves_load_from_klv_and_csv() {
    let nodes = [
        node(0, false, true, 1),
        node(0, true, false, 3),
        node(1, true, true, 0),
        node(1, true, true, 0),
    ];
    let values = [25.5f32, 20.25, -1.0].map(f32::to_le_bytes);
    let desk = Desk::new();
    let klv =
        [&4u32.to_le_bytes()[..], &nodes.concat(), &3u32.to_le_bytes(), &values.concat()].concat();
    for file in [
        desk.file("a.klv2", klv),
        desk.file("a.csv", "?,25.5\nA?,20.25\na,-1"),
        desk.file("b.csv", "leave;value\n?;25,5\n?A;20,25\nA;-1"),
    ] {
        let replies = ask(format!(
            "setoption name Leaves value {file}\nposition startpos\nrack ?AQ\ngo gen searchmoves ex.AQ ex.Q ex.?Q"
        ));
        assert_eq!(
            replies.all("info gen").iter().map(|line| field(line, "eq")).collect::<Vec<f64>>(),
            [25.5, 20.25, -1.0]
        );
    }
}

#[test]
fn tiles_load_from_both_kinds_of_table() {
    let desk = Desk::new();
    for table in ["?,?,2,0,0\nA,a,9,2,1\nT,t,9,5,0", "?,2,0,0\nA,9,2,1\nT,9.0,5,0"] {
        let replies = ask(format!(
            "setoption name LetterDistribution value {}\nposition startpos\ncheck 8G.AT",
            desk.file("tiles.csv", table)
        ));
        assert_eq!(field::<i32>(replies.last("info check"), "score"), 14);
    }
}

#[test]
fn a_row_of_totals_is_no_tile() {
    let desk = Desk::new();
    let replies = ask(format!(
        "setoption name LetterDistribution value {}",
        desk.file("tiles.csv", "A,9,2\nT,9,5\nTotal,18,7")
    ));
    assert!(replies.errors()[0].contains("line 3 is \"Total,18,7\""));
}

#[test]
fn an_empty_cell_does_not_shift_the_columns() {
    let desk = Desk::new();
    let choose = |table: &str| {
        ask(format!("setoption name LetterDistribution value {}", desk.file("tiles.csv", table)))
    };
    assert!(choose("A,a,9,2,1\nT,t,,5,0").errors()[0].contains("line 2 is \"T,t,,5,0\""));
    assert_eq!(choose(",A,,9,2,,\n,,,\n,T,,9,5,,").errors(), [""; 0]);
}

#[test]
fn each_language_has_its_number_of_tiles() {
    let desk = Desk::new();
    let words = desk.file("words.txt", "es");
    for (language, tiles) in [
        ("english", 100),
        ("french", 102),
        ("german", 102),
        ("spanish", 100),
        ("catalan", 100),
        ("polish", 100),
        ("dutch", 102),
    ] {
        let replies = ask(format!(
            "setoption name Lexicon value {words}\nsetoption name LetterDistribution value {language}\nposition startpos\nview"
        ));
        assert_eq!(replies.json("view")["bag"], tiles - 14, "{language}");
    }
}

#[test]
fn words_are_banned_and_allowed_on_top_of_a_list() {
    let desk = Desk::new();
    let setup = format!(
        "setoption name Lexicon value {}\nsetoption name Ban value at, to\nsetoption name Allow value zq",
        desk.file("words.txt", "at\nto\nzo")
    );
    assert_eq!(verdicts(&setup, &["AT", "TO", "ZO", "ZQ"]), [false, false, true, true]);
}

#[test]
fn an_added_list_is_kept_by_name_and_replaces_no_other() {
    let desk = Desk::new();
    let run = |arguments: &str| desk.program().args(arguments.split(' ')).output().unwrap();
    desk.file("words.txt", "at\nto\nit's");
    let added = run("lexicon add words.txt --name Club");
    assert!(
        text(&added.stdout).starts_with("Kept 2 words")
            && text(&added.stderr).contains("first line 3")
    );
    desk.file("words.txt", "other");
    assert_eq!(run("lexicon add words.txt --name club").status.code(), Some(2));
    assert_eq!(run("lexicon add words.txt --name ../club").status.code(), Some(2));
    assert_eq!(text(&run("lexicon list").stdout), "english\nClub\n");
    assert!(run("selfplay --games 1 --lexicon club").status.success());
}
