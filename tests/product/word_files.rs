//! Word lists, tiles and leaves as people, and other programs, keep them.

use std::io::Write;

use crate::client::{Desk, ask, case, field, text};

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
    assert_eq!(text(&run("lexicon list").stdout), "english\namerican\nClub\n");
    assert!(run("selfplay --games 1 --lexicon club").status.success());
}

#[test]
fn only_the_column_of_words_gives_words() {
    for (file, words, others) in [
        ("words-ranked.csv", &["THE", "OF", "AND"][..], ["RANK", "WORD"]),
        ("words-wrapped.txt", &["AT", "CAT", "DOG"], ["STH", "ESP"]),
        ("words-marks.txt", &["AT", "CH", "OK", "QI"], ["HC", "KO"]),
    ] {
        let setup = format!("setoption name Lexicon value {}", case(file));
        assert_eq!(verdicts(&setup, words), vec![true; words.len()], "{file}");
        assert_eq!(verdicts(&setup, &others), [false; 2], "{file}");
    }
}

/// The points of an opening play, with a file as the value of an option.
fn score_with(option: &str, file: &str, play: &str) -> i32 {
    let replies =
        ask(format!("setoption name {option} value {file}\nposition startpos\ncheck {play}"));
    assert_eq!(replies.errors(), [""; 0]);
    field(replies.last("info check"), "score")
}

#[test]
fn a_row_called_blank_is_the_blank() {
    let tiles = case("tiles-blank-word.csv");
    let replies = ask(format!(
        "setoption name LetterDistribution value {tiles}\nposition startpos\nrack ??\nview"
    ));
    assert_eq!((replies.errors().len(), &replies.json("view")["bag"]), (0, &86.into()));
}

#[test]
fn a_table_of_leaves_is_read_by_its_heading_and_loses_no_row() {
    let desk = Desk::new();
    let choose = |file: &str| {
        ask(format!(
            "setoption name Leaves value {file}\nposition startpos\nrack ERSTQ\ngo gen searchmoves ex.Q"
        ))
    };
    for file in [
        case("leaves-first-row.csv"),
        case("leaves-quoted.csv"),
        desk.file("a.csv", "games,equity,leave\n900,30.5,ERST\n800,8,S"),
        desk.file("b.csv", "Club leaves, 2026\n\n30.5\terst\n8\ts"),
    ] {
        assert_eq!(field::<f64>(choose(&file).last("info gen"), "eq"), 30.5, "{file}");
    }
    for (table, cause) in [
        ("ERST,30,5\nS,8,0", "line 1: it is not clear which column is which"),
        ("leave,value\nERST,30,5", "line 2 is \"ERST,30,5\""),
        ("leave,value\nE RST,30\nS,8", "line 2: "),
        ("leave,value\nERST,30\nS,8\nTotal,38", "line 4, \"Total,38\", may be a row of totals"),
        ("ERST,high\nS,8", "line 1 is \"ERST,high\""),
    ] {
        let replies = choose(&desk.file("c.csv", table));
        assert!(replies.errors()[0].contains(cause), "{replies:?}");
    }
}

#[test]
fn a_dawg_of_quackles_is_read_with_its_own_letters() {
    let node =
        |children: u8, flags: u8, playability: u8| [0, 0, children, flags, 0, 0, playability];
    let header = [&[1][..], &[0; 16], &[0, 0, 2, 3], "T A |Ö| ".as_bytes()].concat();
    let nodes = [node(1, 64, 0), node(3, 1, 0), node(3, 64 + 2, 0), node(0, 128 + 64, 1)];
    let old_nodes = [node(1, 64, 0), node(2, 64, 0), node(0, 64 + 32 + 19, 0)];
    let desk = Desk::new();
    let choose = |bytes: Vec<u8>| {
        let list = desk.file("list.dawg", bytes);
        format!(
            "setoption name LetterDistribution value finnish\nsetoption name Lexicon value {list}"
        )
    };
    let whole = [header, nodes.concat()].concat();
    assert_eq!(verdicts(&choose(whole.clone()), &["AT", "ÖT", "TA"]), [true, true, false]);
    // The first version has no letters of its own. Finnish has no Q, so its twentieth letter is U.
    assert_eq!(verdicts(&choose(old_nodes.concat()), &["AU", "AT"]), [true, false]);
    assert!(ask(choose(whole[..whole.len() - 1].into())).errors()[0].ends_with("damaged"));
}

#[test]
fn the_tile_tables_of_quackle_wolges_and_macondo_load() {
    let desk = Desk::new();
    for (name, table) in [
        ("own.quackle_alphabet", "# Ours\nA\ta\t2\t9\t1\nT\tt\t5\t9\t0\nblank\t0\t2"),
        ("own.txt", "? ? 2 0 0 0 0\nA a 9 2 1 0 0\nT t 9 5 0 0 0"),
        ("own", "?,2,0,0\nA,9,2,1\nT,9,5,0"),
    ] {
        assert_eq!(
            score_with("LetterDistribution", &desk.file(name, table), "8G.AT"),
            14,
            "{name}"
        );
    }
}

#[test]
fn a_board_of_magpies_is_a_game() {
    let desk = Desk::new();
    let board = |start: &str, row: &str| {
        desk.file("board.txt", format!("{start}\n=   =\n     \n{row}\n     \n=   =\n"))
    };
    assert_eq!(score_with("Game", &board("2, 2", " ^~  "), "3B.AT"), 20);
    for (start, row, cause) in
        [("0, 0", "     ", "line 1 puts the start off"), ("2, 2", "#    ", "line 4 has a blocked")]
    {
        assert!(
            ask(format!("setoption name Game value {}", board(start, row))).errors()[0]
                .contains(cause)
        );
    }
}

#[test]
fn a_known_format_that_is_not_read_is_named() {
    let desk = Desk::new();
    for (name, what) in [
        ("CSW24.kad", "a graph of anagrams"),
        ("OSPS.kbwg", "a big word graph"),
        ("OWL.dwg", "Zyzzyva"),
    ] {
        let replies =
            ask(format!("setoption name Lexicon value {}", desk.file(name, [0xFF, 0, 0x40, 0])));
        assert!(replies.errors()[0].contains(what), "{replies:?}");
    }
}
