//! Recorded games: GCG in and out, stepping through one, and playing one.

use serde_json::{Value, json};

use crate::client::{Conversation, Desk, EMPTY, Replies, ask, case, sample, suite, text};

const PLAYERS: &str = "#player1 a Ann\n#player2 b Bob\n";

fn club() -> String {
    std::fs::read_to_string(sample("club.gcg")).unwrap()
}

fn open(contents: impl AsRef<[u8]>, then: &str) -> Replies {
    let desk = Desk::new();
    ask(format!("position gcg {}\n{then}", desk.file("a game.gcg", contents)))
}

fn view(contents: impl AsRef<[u8]>) -> Value {
    open(contents, "view").json("view")
}

fn exported(contents: impl AsRef<[u8]>) -> String {
    open(contents, "game export gcg").json("export").as_str().unwrap().into()
}

#[test]
fn a_game_survives_a_round_trip_byte_for_byte() {
    assert_eq!(exported(club()), club());
}

#[test]
fn leftover_tiles_are_transferred_or_doubled_as_written() {
    let game = format!("{PLAYERS}>a: AELMPRU 8G PLUM +16 16\n");
    let transferred =
        format!("{game}>a: (DQ) +12 28\n>b: DQ (DQ) +-12 -12\n>b: DQ (time) -10 -22\n");
    let doubled = format!("{game}>a:  (challenge) +5 21\n#note so close\n>a: (DQ) +24 45\n");
    assert_eq!(view(exported(transferred))["scores"], json!([28, -22]));
    assert_eq!(view(exported(&doubled))["scores"], json!([45, 0]));
    assert!(exported(&doubled).contains("(challenge) +5 21\n#note so close\n"));
}

#[test]
fn every_way_of_writing_a_play_is_the_same_play() {
    let after = |line: &str| {
        view(format!("{PLAYERS}>a: AELMPRU 8G PLUM +16 16\n{line}"))["position"].clone()
    };
    for line in
        [">b: AEGINOT J8 MOAT +8 8", ">b:  AOT\tj8 .OAT  +8 8  OAT, AT\r\n", ">b: J8 (M)OAT 8 8"]
    {
        assert_eq!(after(line), after(">b: AEGINOT J8 .OAT +8 8"), "{line}");
    }
}

#[test]
fn a_withdrawn_phony_gives_back_its_tiles_and_its_score() {
    for withdrawal in ["-- -11 0", "-- +0 0"] {
        let game = format!(
            "{PLAYERS}>a: AELMPRU 8G PLUM +16 16\n>b: AEGINOT J8 .TGO +11 11\n>b: AEGINOT {withdrawal}\n>a: AEIRRVW - +0 16"
        );
        let seen = open(game, "game turn 3\nview").json("view");
        let unseen: u64 =
            seen["unseen"].as_array().unwrap().iter().map(|kind| kind[1].as_u64().unwrap()).sum();
        assert_eq!(
            seen["position"],
            format!(
                "{} AEIRRVW/GOT 16/0 1",
                EMPTY.replacen("15/15/15/15/15/15/15/15", "15/15/15/15/15/15/15/6PLUM5", 1)
            )
        );
        assert_eq!(4 + 7 + unseen, 100);
    }
}

#[test]
fn events_without_a_rack_load() {
    let game = format!(
        "{PLAYERS}>a: AELMPRU 8G PLUM +16 16\n>a:  (challenge) +5 21\n>b:  - +0 0\n>a: -3 +0 21"
    );
    assert_eq!(view(game)["scores"], json!([21, 0]));
}

#[test]
fn a_turn_shows_nothing_of_the_other_rack() {
    let position = ask(format!("position gcg {} turn 2\nshow", sample("club.gcg")));
    assert!(position.last("info position").split(' ').nth(1).unwrap().ends_with('/'));
}

#[test]
fn both_encodings_give_the_same_name() {
    for bytes in
        [b"#player1 r Ren\xE9\n#player2 b B".to_vec(), "#player1 r René\n#player2 b B".into()]
    {
        assert_eq!(view(bytes)["record"]["players"][0]["name"], "René");
    }
}

#[test]
fn tiles_of_other_languages_are_recognised_and_survive() {
    for (lines, tiles, score) in [
        ("#tile NY ny\n>a: AEIORSNY 8G ANY +22 22", "catalan", 22),
        (">a: AŻR 8G ŻAR +14 14", "polish", 14),
    ] {
        let seen = view(exported(format!("{PLAYERS}{lines}")));
        assert_eq!((&seen["record"]["tiles"], &seen["scores"][0]), (&json!(tiles), &json!(score)));
    }
}

#[test]
fn a_chosen_list_stays_and_a_missing_one_is_named() {
    let desk = Desk::new();
    desk.file("club.txt", "plum");
    let used = |choice: &str, pragma: &str| {
        let path = desk.path("");
        let game = desk.file("game.gcg", format!("{PLAYERS}{pragma}"));
        let replies = ask(format!(
            "setoption name DataPath value {path}\n{choice}\nposition gcg {game}\nview"
        ));
        (
            replies.json("view")["lexicon"].as_str().unwrap().to_owned(),
            replies.all("info string").concat(),
        )
    };
    assert_eq!(used("setoption name Lexicon value club", "").0, "club");
    assert_eq!(used("", "#lexicon CLUB").0, "club");
    assert_eq!(used("setoption name Lexicon value english", "#lexicon club").0, "english");
    assert!(
        used("", "#lexicon CSW24")
            .1
            .ends_with("so english is used; add it with: cazique lexicon add FILE --name CSW24")
    );
}

#[test]
fn a_faulty_file_is_refused_with_its_line() {
    let refusal = |line: &str| {
        let replies = open(format!("{PLAYERS}>a: AELMPRU 8G PLUM +16 16\n{line}"), "show");
        assert!(replies.errors()[1].starts_with("no-position"));
        format!("{line}\n  {}\n", replies.errors()[0].split_once("game.gcg: ").unwrap().1)
    };
    let lines = [
        ">b: AEGINOT .OAT +8 8",
        ">b: AEGINOT J8 .OAR +8 8",
        ">b: AEGINOT K8 .OAT +8 8",
        ">b: AEGINOT 8G ....AGEINO +8 8",
        ">b: AEGINZZ - +0 0",
        ">b: AEGINOT -AA +0 0",
        ">b: AEGINOT -- -6 -6",
        ">c: AEGINOT - +0 0",
        "#player3 c Cy",
        "stray text",
    ];
    insta::assert_snapshot!(lines.map(refusal).concat());
}

#[test]
fn six_passes_export_both_deductions() {
    let replies = ask(format!(
        "position cgp {EMPTY} CDDPRRV/BDFGHNQ 0/0 0\n{}game export gcg",
        "game move pass\n".repeat(6)
    ));
    let gcg = replies.json("export");
    assert!(
        gcg.as_str().unwrap().contains("(CDDPRRV) -16 -16\n")
            && gcg.as_str().unwrap().contains("(BDFGHNQ) -26 -26\n"),
        "{gcg}"
    );
    assert_eq!(view(gcg.as_str().unwrap())["scores"], json!([-16, -26]));
}

#[test]
fn another_line_leaves_the_game_whole() {
    let replies = open(club(), "game turn 2\ngame move pass\nview\ngame back\ngame export gcg");
    assert_eq!(
        (&replies.json("view")["is_other_line"], &replies.json("view")["turn"]),
        (&json!(true), &json!(2))
    );
    assert_eq!(replies.json("export"), club());
}

/// Plays a dealt game out, and returns its last view.
fn play_out(engine: &mut Conversation, options: [&str; 2]) -> Value {
    loop {
        let seen = engine.ask("view", "info view").json("view");
        if seen["over"] == true {
            return seen;
        }
        let replies = engine
            .ask(&format!("{}\ngo", options[seen["mover"].as_u64().unwrap() as usize]), "bestmove");
        assert!(
            engine
                .ask(&format!("game move {}\nisready", replies.last("bestmove")), "readyok")
                .errors()
                .is_empty()
        );
    }
}

#[test]
fn a_dealt_game_of_each_kind_ends_and_reloads() {
    for game in
        ["scrabble", "superscrabble", "crossplay", "wwf", "wordfeud", "letterpress", "backwords"]
    {
        let mut engine = Conversation::start();
        engine.ask(&format!("setoption name Game value {game}\ngame deal\nisready"), "readyok");
        let end = play_out(&mut engine, ["setoption name Strength value 9"; 2]);
        let saved = engine.ask("game export json", "info export").json("export");
        assert_eq!(
            ask(format!("setoption name Game value {game}\ngame load {saved}\nview")).json("view"),
            end,
            "{game}"
        );
        if end["family"] == "crossword" {
            let gcg = engine.ask("game export gcg", "info export").json("export");
            let again = view(gcg.as_str().unwrap());
            assert_eq!((&again["scores"], &again["game"]), (&end["scores"], &json!(game)));
        }
    }
}

#[test]
fn a_higher_strength_wins() {
    let mut engine = Conversation::start();
    for levels in [[3, 1], [6, 3], [9, 6]] {
        let options = levels.map(|level| format!("setoption name Strength value {level}"));
        let lead = |seed| {
            engine.ask(&format!("setoption name Seed value {seed}\ngame deal\nisready"), "readyok");
            let end = play_out(&mut engine, [&options[0], &options[1]]);
            end["scores"][0].as_i64().unwrap() - end["scores"][1].as_i64().unwrap()
        };
        assert!((0..5).map(lead).sum::<i64>() > 100, "{levels:?}");
    }
}

#[test]
fn a_challenge_follows_the_rule() {
    let after = |rule: &str, play: &str| {
        let script = format!(
            "setoption name ChallengeRule value {rule}\nposition startpos\nrack AELMPRU\ngame move {play}"
        );
        let seen = ask(script + "\ngame challenge\nview").json("view");
        json!([seen["scores"][0], seen["mover"], seen["winner"]])
    };
    assert_eq!(after("single", "8G.PLUM"), json!([16, 1, null]));
    assert_eq!(after("double", "8G.PLUM"), json!([16, 0, null]));
    assert_eq!(after("five_point", "8G.PLUM"), json!([21, 1, null]));
    assert_eq!(after("triple", "8G.PLUM"), json!([16, 1, 0]));
    assert_eq!(after("double", "8G.MULP"), json!([0, 1, null]));
}

#[test]
fn the_computer_s_rack_is_not_in_the_view_of_the_board() {
    let seen = ask("game deal computer 1\nview").json("view");
    assert_eq!([0, 1].map(|seat| seen["racks"][seat].as_array().unwrap().len()), [0, 7]);
}

#[test]
fn a_rack_given_after_an_endgame_s_board_is_the_whole_rack() {
    let position = suite("hard/endgames.cgp")[7].clone();
    let replies = ask(format!(
        "position cgp {}\nview\nrack EEINNR\nshow",
        position.replace("EEINNR/PUW", "/")
    ));
    assert!(replies.last("info position").contains(" EEINNR/PUW "));
}

#[cfg(target_os = "linux")]
#[test]
fn a_kept_game_that_cannot_be_opened_is_not_lost_to_the_next() {
    let desk = Desk::new();
    let folder = ".local/share/cazique/games";
    std::fs::create_dir_all(desk.path(folder)).unwrap();
    desk.file(&format!("{folder}/mine.json"), "{\"version\": 9}");
    let script =
        std::fs::File::open(desk.file("script", "game open mine\ngame deal\ngame save mine"))
            .unwrap();
    let output = desk.program().stdin(script).output().unwrap();
    let said = text(&output.stdout);
    assert!(said.contains("format version 9") && said.contains("would be lost"), "{said}");
    let files = std::fs::read_dir(desk.path(folder)).unwrap().map(|file| file.unwrap().path());
    let games = files.filter(|path| path.extension().is_some_and(|kind| kind == "json"));
    let games: Vec<_> = games.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    assert_eq!(games, ["{\"version\": 9}"]);
}

#[test]
fn a_game_that_stalls_on_an_exchange_counts_the_tiles_that_were_drawn() {
    let passes = "game move pass\n".repeat(5);
    let start = format!("setoption name Seed value 0\ngame deal\n{passes}");
    let rack = ask(format!("{start}view")).json("view")["record"]["racks"][1].clone();
    let view = ask(format!("{start}game move ex.{}\nview", rack.as_str().unwrap())).json("view");
    let counted = &view["record"]["events"][6];
    assert_eq!(counted["deed"]["leftover"], view["record"]["racks"][1]);
    assert!(counted["rack"].as_str().unwrap().len() == 7 && view["scores"][1].as_i64() < Some(-5));
}

#[test]
fn a_bingo_on_the_first_of_the_last_turns_leaves_the_other_player_theirs() {
    let start = format!("position gcg {}", case("crossplay-last-turn.json"));
    let best = ask(format!("{start}\ngo gen")).last("bestmove").to_owned();
    let replies = ask(format!("{start}\nquery gameover\ngame move {best}\nquery gameover"));
    assert_eq!((replies.errors(), replies.all("response")), (vec![], vec!["false", "true"]));
}
