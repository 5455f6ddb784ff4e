//! Word lists that are kept under a name, with their tiles and their leaves.

use std::fs;

use crate::client::{Desk, Replies, case, field, sample, start, text};

/// What a command prints: its output, then its notes, and its exit status.
fn run(desk: &Desk, arguments: &str) -> (String, String, i32) {
    let output = start(desk.program().args(arguments.split(' ')), "").wait_with_output().unwrap();
    (text(&output.stdout).into(), text(&output.stderr).into(), output.status.code().unwrap())
}

#[track_caller]
fn succeed(desk: &Desk, arguments: &str) -> String {
    let (output, notes, status) = run(desk, arguments);
    assert_eq!(status, 0, "{notes}");
    output
}

fn ask(desk: &Desk, flags: &str, script: &str) -> Replies {
    let output =
        start(desk.program().args(flags.split_whitespace()), script).wait_with_output().unwrap();
    Replies(text(&output.stdout).lines().map(String::from).collect())
}

/// The score of an opening play.
#[track_caller]
fn score(desk: &Desk, flags: &str, word: &str) -> i32 {
    field(
        ask(desk, flags, &format!("position startpos\ncheck 8G.{word}")).last("info check"),
        "score",
    )
}

fn leaves(desk: &Desk, flags: &str) -> String {
    let replies = ask(desk, flags, "position startpos\nrack ZEK\ngo gen");
    field(&replies.last("info string provenance").replace(['=', '+'], " "), "leaves")
}

fn kept(desk: &Desk) -> Vec<String> {
    let entries = fs::read_dir(desk.path("kept")).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// A desk with a short list, and a folder to keep lists in.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.file("mots.txt", "zek\nété\nes\nse\nte\nle\nla\nas");
    fs::create_dir(desk.path("kept")).unwrap();
    desk
}

/// A KWG of the one word whose letters have these numbers.
fn graph(numbers: &[u32]) -> Vec<u8> {
    let node = |(at, number): (u32, &u32)| {
        let is_end = at as usize == numbers.len();
        number << 24 | 1 << 22 | if is_end { 1 << 23 } else { at + 1 }
    };
    [1 << 22 | 1]
        .into_iter()
        .chain((1..).zip(numbers).map(node))
        .flat_map(u32::to_le_bytes)
        .collect()
}

#[test]
fn a_list_keeps_its_tiles_and_its_leaves_until_it_is_removed() {
    let desk = desk();
    desk.file("kept/Club.net", "the user's own");
    succeed(&desk, "--data-path kept lexicon add mots.txt --name Club --tiles french --fit 1");
    let club = "--data-path kept --lexicon club";
    assert_eq!((score(&desk, club, "ZEK"), leaves(&desk, club)), (42, "Club".into()));
    assert_eq!(score(&desk, &format!("{club} --tiles english"), "ZEK"), 32);
    assert_eq!(leaves(&desk, &format!("{club} --tiles english")), "scrabble");

    succeed(&desk, "--data-path kept lexicon remove club");
    assert_eq!(kept(&desk), ["Club.net"]);
    assert_eq!(run(&desk, "--data-path kept lexicon remove club").2, 2);
    assert_eq!(run(&desk, "--data-path kept lexicon remove ../mots.txt").2, 2);
}

#[test]
fn a_table_of_tiles_and_a_rules_file_are_kept_as_copies() {
    let desk = desk();
    let tiles = desk.file("own.csv", "Z,9,7\nE,9,1\nK,9,2");
    succeed(&desk, "lexicon add mots.txt --name a --tiles own.csv --fit 0");
    let rules = desk.tiles("Z = [9, 3]; E = [9, 1]; K = [9, 2]");
    succeed(&desk, "lexicon add mots.txt --name b --game game.toml --fit 0");
    [tiles, rules].iter().for_each(|path| fs::remove_file(path).unwrap());
    // To add a list again is not to forget them.
    ["a", "b"].iter().for_each(|name| {
        _ = succeed(&desk, &format!("lexicon add mots.txt --name {name} --fit 0"))
    });
    assert_eq!([score(&desk, "--lexicon a", "ZEK"), score(&desk, "--lexicon b", "ZEK")], [20, 12]);
}

#[test]
fn a_list_kept_as_english_has_each_games_own_tiles_whatever_its_name() {
    let desk = desk();
    succeed(&desk, "lexicon add mots.txt --name FRA1 --tiles english");
    assert_eq!(score(&desk, "--lexicon FRA1", "ZEK"), 32);
    assert_eq!(
        score(&desk, "--lexicon FRA1 --game wwf", "LE"),
        score(&desk, "--lexicon mots.txt --game wwf", "LE")
    );
}

#[test]
fn a_refused_list_changes_nothing_and_replaces_nothing() {
    let desk = desk();
    desk.file("kept/Club.leaves", "the user's own");
    for (arguments, cause) in [
        ("mots.txt --name Club --tiles french", "Club.leaves: it is not a file of this list's"),
        ("mots.txt --name Other --tiles greek", "no word can be spelt"),
    ] {
        let (_, error, status) = run(&desk, &format!("--data-path kept lexicon add {arguments}"));
        assert!(status == 2 && error.contains(cause), "{error}");
        assert_eq!(kept(&desk), ["Club.leaves"]);
    }
}

#[test]
fn a_well_known_name_gives_the_tiles_even_after_renaming() {
    let desk = desk();
    desk.file("FRA20.kwg", graph(&[26, 5, 11]));
    assert_eq!(score(&desk, "--lexicon FRA20.kwg", "ZEK"), 42);
    succeed(&desk, "lexicon add FRA20.kwg --name mine --fit 0");
    assert_eq!(score(&desk, "--lexicon mine", "ZEK"), 42);

    // In Catalan, 4 is Ç.
    desk.file("DISC2.kwg", graph(&[4, 1]));
    let script = format!("position cgp {} ÇA/ 0/0 0 lex DISC2;\ngo gen", crate::client::EMPTY);
    assert!(ask(&desk, "--data-path .", &script).last("bestmove").ends_with(".ÇA"));
}

#[test]
fn a_graph_keeps_its_letters_under_tiles_in_another_order() {
    let desk = desk();
    desk.file("RD29.kwg", graph(&[2, 3]));
    assert_eq!(score(&desk, "--lexicon RD29.kwg --tiles wordfeud-german", "ÄB"), 18);
    assert_eq!(score(&desk, "--lexicon RD29.kwg --game wordfeud", "ÄB"), 9);
}

#[test]
fn a_graph_of_unknown_alphabet_gets_a_remark() {
    let desk = desk();
    let remarks = |name: &str, flags: &str| {
        desk.file(name, graph(&[1, 2]));
        ask(&desk, &format!("--lexicon {name} {flags}"), "isready").all("info string").join("")
    };
    assert!(remarks("some.kwg", "").contains("its alphabet is unknown"));
    assert_eq!([remarks("some.kwg", "--tiles german"), remarks("CSW24.kwg", "")], ["", ""]);
}

#[test]
fn leaves_beside_a_list_are_used() {
    let desk = desk();
    desk.file("FRA20.kwg", graph(&[26, 5, 11]));
    let klv =
        [&2u32.to_le_bytes()[..], &graph(&[5]), &1u32.to_le_bytes(), &7f32.to_le_bytes()].concat();
    desk.file("FRA20.klv2", klv);
    assert_eq!(leaves(&desk, "--lexicon FRA20.kwg"), "FRA20");
    succeed(&desk, "lexicon add FRA20.kwg --name mine --fit 0");
    assert_eq!(leaves(&desk, "--lexicon mine"), "mine");

    desk.file("FRA20.klv2", "damaged");
    assert_eq!(leaves(&desk, "--lexicon FRA20.kwg"), "guessed");
}

#[test]
fn names_are_remarked_on_and_can_be_left_out() {
    let desk = desk();
    fs::copy(case("words-proper.txt"), desk.path("proper.txt")).unwrap();
    let (output, notes, _) = run(&desk, "lexicon add proper.txt --name all");
    assert!(
        output.starts_with("Kept 4 words")
            && notes.contains("mixed case: kept 2 with capitals, first line 1")
    );
    assert!(
        succeed(&desk, "lexicon add proper.txt --name few --no-names").starts_with("Kept 2 words")
    );
    assert!(
        ask(&desk, "--lexicon few", "position startpos\ncheck 8G.AARON")
            .last("info check")
            .contains("illegal")
    );
}

#[test]
fn a_list_in_an_old_encoding_is_read_once_that_is_named() {
    let desk = desk();
    desk.file("ord.txt", b"av\n\xF6l");
    let add = "lexicon add ord.txt --tiles swedish --fit 0";
    let error = run(&desk, add).1;
    assert!(error.contains("line 2 is not UTF-8") && error.contains("--encoding"), "{error}");
    succeed(&desk, &format!("{add} --encoding latin1"));
    assert_eq!(score(&desk, "--lexicon ord", "ÖL"), 10);
}

#[test]
fn a_chosen_list_serves_review_but_not_the_protocol() {
    let desk = desk();
    desk.file("club.txt", "plum\nat");
    desk.file("game.gcg", "#player1 a Ann\n#player2 b Bob\n>a: AELMPRU 8G PLUM +16 16\n");
    succeed(&desk, "lexicon add club.txt");
    let review = || succeed(&desk, "review game.gcg --go gen --json");
    let with_english = review();
    succeed(&desk, "lexicon use club");
    assert!(
        review() != with_english
            && review() == succeed(&desk, "review game.gcg --go gen --json --lexicon club")
    );
    assert_eq!(score(&desk, "", "QUIZ"), 44);
    succeed(&desk, "lexicon remove club");
    assert_eq!(run(&desk, "review game.gcg --go gen --json"), (with_english, String::new(), 0));
}

#[test]
fn a_profile_of_version_1_is_read() {
    assert_eq!(score(&desk(), &format!("--lexicon {}", sample("club-v1.txt")), "ZEK"), 42);
}

#[test]
fn an_edited_list_leaves_no_stale_index() {
    let desk = desk();
    for edit in ["at", "to", "zo"] {
        desk.file("long.txt", "quiz\n".repeat(20_000) + edit);
        let mut program = desk.program();
        program.env("CAZIQUE_CACHE", desk.path("kept")).args(["--lexicon", "long.txt"]);
        let script = format!("position startpos\ncheck 8G.{}", edit.to_uppercase());
        assert!(
            text(&start(&mut program, &script).wait_with_output().unwrap().stdout)
                .contains(" legal ")
        );
    }
    assert_eq!(kept(&desk).iter().filter(|name| name.ends_with(".tables")).count(), 1);
}

#[test]
fn of_two_lists_added_at_once_under_one_name_one_is_kept_with_its_own_tiles() {
    for _ in 0..5 {
        let desk = Desk::new();
        let adding = [("french", "oui\nnon"), ("german", "ja\nnein")].map(|(tiles, words)| {
            let file = desk.file(&format!("{}.txt", &tiles[..1]), words);
            let arguments =
                ["lexicon", "add", &file, "--name", "mine", "--tiles", tiles, "--fit", "0"];
            start(desk.program().args(arguments), "")
        });
        let kept = adding.map(|child| child.wait_with_output().unwrap().status.success());
        assert_ne!(kept[0], kept[1]);
        let replies = ask(&desk, "--lexicon mine", "words check oui\nposition startpos\nview");
        let has_french_words = replies.json("words")["words"][0] == "OUI";
        let has_french_tiles = !replies.last("info view").contains('Ä');
        assert_eq!([has_french_words, has_french_tiles], [kept[0]; 2]);
    }
}

#[test]
fn what_a_failed_attempt_left_is_not_taken_for_the_next_list() {
    let desk = Desk::new();
    desk.file("a.txt", "oui\nnon");
    fs::create_dir(desk.path("lists")).unwrap();
    succeed(&desk, "lexicon add a.txt --name mine --tiles french --fit 0 --data-path lists");
    fs::remove_file(desk.path("lists/mine.txt")).unwrap();
    assert!(!succeed(&desk, "lexicon add a.txt --name mine --data-path lists").contains("french"));
    assert!(!fs::exists(desk.path("lists/mine.lexicon")).unwrap());
}
