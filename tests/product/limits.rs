//! Past each limit in `docs/limits.md` comes a refusal that names it.

use std::io::Write;

use crate::client::{Desk, QUIZ, ask, run, text};

/// What the program says on standard error, once it has refused these arguments.
#[track_caller]
fn refusal(arguments: &[&str]) -> String {
    let output = run(arguments, "");
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    text(&output.stderr).into()
}

#[test]
fn each_kind_of_file_has_a_largest_size() {
    let desk = Desk::new();
    for (arguments, megabytes) in [
        (&["selfplay", "--game"][..], 1),
        (&["selfplay", "--tiles"], 1),
        (&["selfplay", "--win-table"], 1),
        (&["review"], 8),
        (&["suite"], 64),
        (&["solve"], 64),
        (&["selfplay", "--net"], 64),
        (&["selfplay", "--lexicon"], 256),
        (&["selfplay", "--leaves"], 256),
    ] {
        let path = desk.path("large");
        std::fs::File::create(&path).unwrap().set_len((megabytes << 20) + 1).unwrap();
        let error = refusal(&[arguments, &[&path]].concat());
        assert!(
            error.contains(&format!("large: larger than the limit of {megabytes} MB")),
            "{error}"
        );
    }
}

#[test]
fn a_small_file_may_not_unpack_past_the_limit() {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(&[b'#'; 600_000]).unwrap();
    let desk = Desk::new();
    let file = desk.file("rules.toml", packed.finish().unwrap().repeat(2));
    assert!(refusal(&["selfplay", "--game", &file]).contains("limit of 1 MB"));
}

#[test]
fn a_small_graph_may_not_stand_for_too_many_words() {
    // Each of 30 levels has an A and a B that lead to the next.
    let level = |at: u32| {
        let next = if at == 29 { 0 } else { 2 * at + 3 };
        [1 << 24 | 1 << 23 | next, 2 << 24 | 3 << 22 | next]
    };
    let nodes = [1 << 22 | 1].into_iter().chain((0..30).flat_map(level));
    let desk = Desk::new();
    let file = desk.file("many.kwg", nodes.flat_map(u32::to_le_bytes).collect::<Vec<_>>());
    assert!(refusal(&["selfplay", "--lexicon", &file]).contains("limit of 20000000 words"));
}

#[test]
fn suites_and_records_have_a_greatest_length() {
    let desk = Desk::new();
    assert!(
        refusal(&["suite", &desk.file("a.cgp", "/\n".repeat(500_001))])
            .contains("limit of 500000 positions")
    );
    let passes = ">a: - +0 0\n>b: - +0 0\n".repeat(2501);
    assert!(refusal(&["review", &desk.file("a.gcg", &passes)]).contains("limit of 5000 events"));
    let longest = desk.file("b.gcg", &passes[passes.len() / 2501..]);
    assert_eq!(text(&run(&["review", &longest], "").stdout).matches("ungraded").count(), 5000);
}

#[test]
fn boards_racks_alphabets_and_the_hash_table_have_a_largest_size() {
    let desk = Desk::new();
    assert!(refusal(&["solve", &desk.file("grid.txt", "32")]).contains("from 2 to 31"));
    let letters = ('A'..='Z').chain('А'..='Я').chain('Α'..='Ζ');
    let tiles: String = letters.map(|letter| format!("\"{letter}\" = [1, 1]; ")).collect();
    assert!(
        refusal(&["selfplay", "--game", &desk.tiles(&tiles)])
            .contains("64 letters, but a game has 1 to 63")
    );
    assert!(ask("setoption name EndgameHash value 65537").errors()[0].contains("1 to 65536"));
}

#[test]
fn a_flood_of_input_ends_an_infinite_search_and_loses_no_command() {
    let flood = format!("query gameover{}\nisready\n", " ".repeat(1000)).repeat(10_000);
    let replies = ask(format!("{QUIZ}\ngo infinite\n{flood}"));
    assert_eq!(
        ["bestmove", "response", "readyok"].map(|start| replies.all(start).len()),
        [1, 10_000, 10_000]
    );
}

#[test]
fn the_longest_list_of_squares_is_painted_as_a_short_one_is() {
    let painted =
        |squares: &str| ask(format!("position startpos\ngame premium 2W {squares}\nshow"));
    let long = painted(&"a1 b3 ".repeat(150_000));
    assert_eq!(long, painted("a1 b3"));
    assert!(long.all("info position")[0].contains("layout D"));
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn short_searches_use_the_same_memory_again() {
    let positions = crate::client::suite("plays-scrabble.cgp");
    for threads in [1, 2] {
        let mut engine = crate::client::Conversation::start();
        let mut faults_after_a_round = || {
            for position in &positions[..20] {
                engine
                    .ask(&format!("position cgp {position}\ngo gen threads {threads}"), "bestmove");
            }
            engine.page_faults()
        };
        let faults = [(); 6].map(|()| faults_after_a_round());
        assert!(faults[5] - faults[2] < 200, "{faults:?} on {threads} threads");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_row_or_many_rows_take_little_more_memory_than_their_text() {
    let desk = Desk::new();
    let commas = ",".repeat(20 << 20);
    for (option, table, refusal) in [
        ("lexicon", format!("word,count\n#N/A{commas}"), "a spreadsheet's error, first line 2"),
        ("leaves", format!("Q,1\nZ{commas}"), "line 2 is"),
        ("leaves", "ER,1\n".repeat(1_500_000) + "Total,9", "line 1500001"),
    ] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("ulimit -d 150000; exec \"$0\" selfplay --{option} \"$1\"")]);
        shell.args([env!("CARGO_BIN_EXE_cazique"), &desk.file("table.csv", table)]);
        shell.env("HOME", desk.path("home")).env("CAZIQUE_CACHE", desk.path("cache"));
        let output = shell.env("RAYON_NUM_THREADS", "1").output().unwrap();
        assert!(text(&output.stderr).contains(refusal), "{output:?}");
    }
}

#[test]
fn a_klv_file_has_no_more_values_than_a_table_has_rows() {
    let count = 5_000_001u32;
    let file = [&[0; 4][..], &count.to_le_bytes(), &vec![0; 4 * count as usize]].concat();
    let desk = Desk::new();
    let error = refusal(&["selfplay", "--leaves", &desk.file("many.klv2", file)]);
    assert!(error.contains("limit of 5000000 rows"), "{error}");
}
