//! Reading screenshots. `tests/pictures/draw.py` made them, in fonts that the model never saw.

use cazique::{Engine, Game, Hints, Move, Scan, Seat};
use serde_json::Value;

use crate::client::{Desk, ask, in_project, run, text};

fn path(name: &str) -> String {
    in_project("tests/pictures").join(name).display().to_string()
}

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap()
}

fn scan(name: &str) -> Scan {
    Scan::read(&bytes(name), &Hints::default()).unwrap()
}

fn refusal(file: &[u8]) -> String {
    Scan::read(file, &Hints::default()).unwrap_err().to_string()
}

fn png(width: u32, height: u32, mut level: impl FnMut(u32, u32) -> u8) -> Vec<u8> {
    let pixels: Vec<_> = (0..width * height).map(|at| level(at % width, at / width)).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_compression(png::Compression::Fastest);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

#[test]
fn each_drawn_picture_is_read_as_its_label_says() {
    for line in text(&bytes("labels.jsonl")).lines() {
        let label: Value = serde_json::from_str(line).unwrap();
        let name = label["file"].as_str().unwrap();
        let output = run(&["scan", "--json", &path(name)], "");
        if let Some(reason) = label["refuse"].as_str() {
            assert_eq!((output.status.code(), text(&output.stdout)), (Some(2), ""), "{name}");
            assert!(text(&output.stderr).contains(reason), "{}", text(&output.stderr));
            continue;
        }
        let read: Value = serde_json::from_slice(&output.stdout).unwrap();
        for field in ["game", "tiles", "board", "rack", "scores", "bag", "layout", "owners"] {
            assert_eq!(read[field], label[field], "the {field} of {name}");
        }
        let (game, position) = (read["game"].as_str().unwrap(), read["position"].as_str().unwrap());
        let replies =
            ask(format!("setoption name Game value {game}\nposition fen {position}\nshow"));
        assert_eq!(replies.last("info position").split(' ').next(), position.split(' ').next());
    }
}

#[test]
fn a_person_is_shown_the_position_and_the_board() {
    let output = run(&["scan", "-"], bytes("crossplay.png"));
    let shown = text(&output.stdout);
    let position = "15/15/15/15/15/8E6/8M6/5JUMBO5/8e6/8R6/15/15/15/15/15 AEGINT?/ 46/13 0";
    assert!(shown.starts_with(&format!("{position} game crossplay;\n")), "{shown}");
    assert!(shown.contains("J  U  M  B  O") && shown.contains("Your rack: AEGINT?"), "{shown}");
}

#[test]
fn tiles_that_are_only_laid_go_back_on_the_rack_and_are_pointed_out() {
    let laid = scan("wwf-laid.png");
    assert_eq!(laid.laid, "HAC");
    assert!(laid.doubtful.join(" ").starts_with("L1 L2 L3"), "{laid:?}");
    let position = |scan: &Scan| Engine::new().read_picture(scan).unwrap().position().to_string();
    assert_eq!(position(&laid), position(&scan("wwf.jpg")));
}

#[test]
fn a_game_or_tiles_that_are_named_are_taken() {
    let read = |game, tiles| Scan::read(&bytes("wordfeud.jpg"), &Hints { game, tiles });
    let german = read(Some("Wordfeud"), Some("wordfeud-german")).unwrap();
    // German has no Å, but a clear letter is never bent to fit.
    assert_eq!((&german.board, &german.position), (&scan("wordfeud.jpg").board, &None));
    assert!(german.doubtful.contains(&"I8".into()), "{german:?}");
    assert!(read(Some("letterpress"), None).unwrap_err().to_string().contains("no whole board"));
    assert!(read(Some("scrabble"), None).unwrap_err().to_string().contains("not of \"scrabble\""));
    assert!(read(None, Some("elvish")).unwrap_err().to_string().contains("\"elvish\""));
}

#[test]
fn a_huge_or_damaged_file_is_refused() {
    assert!(refusal(b"GIF89a").contains("neither a PNG nor a JPEG"));
    assert!(refusal(&png(10_001, 1, |_, _| 0)).contains("limit of 10000"));
    assert!(refusal(&png(99, 200, |_, _| 0)).contains("too few"));
    let mut huge = bytes("wwf.jpg");
    let frame = huge.windows(2).position(|mark| mark == [0xFF, 0xC0]).unwrap();
    huge[frame + 5..frame + 9].copy_from_slice(&[30, 0, 30, 0]);
    assert!(refusal(&huge).contains("limit of 25 million"));
    for whole in [bytes("crossplay.png"), bytes("wwf.jpg")] {
        for length in [4, 30, whole.len() / 2, whole.len() * 9 / 10] {
            assert!(refusal(&whole[..length]).contains("damaged"), "{length} of {}", whole.len());
        }
    }
    let file = Desk::new();
    let output = run(&["scan", &file.file("big.png", vec![0; 33 << 20])], "");
    assert!(text(&output.stderr).contains("limit of 32 MB"));
}

#[test]
fn a_pattern_is_no_board() {
    let patterns: [fn(u32, u32) -> u8; 4] = [
        |_, _| 200,
        |x, y| ((x * x + y * 104_729 + x * y) % 251) as u8,
        |x, y| if (x / 20 + y / 20) % 2 == 0 { 30 } else { 220 },
        // Squared paper has the lines of a board, and nothing else.
        |x, y| if x % 20 < 2 || y % 20 < 2 { 150 } else { 240 },
    ];
    for pattern in patterns {
        assert!(refusal(&png(302, 500, pattern)).contains("board"));
    }
}

fn followed() -> Game {
    Engine::new().read_picture(&scan("crossplay.png")).unwrap()
}

fn written(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_second_picture_adds_the_moves_made_since() {
    let (mut game, later) = (followed(), scan("crossplay-later.png"));
    assert_eq!(written(&game.follow(&later).unwrap()), "10I.RATING N5.FLYING");
    assert_eq!(game.take_remarks(), [""; 0]);
    assert_eq!(game.position().scores(), [57, 39]);
    assert_eq!(game.position().rack(Seat::FIRST).to_string(), "?CDELOV");
    assert_eq!(game.events().next().unwrap().rack().to_string(), "?AEGINT");

    assert_eq!((game.follow(&later).unwrap(), game.turns()), (vec![], 2));
    let mut game = followed();
    game.play("10I RATING").unwrap();
    game.go_to(1).unwrap();
    assert_eq!(written(&game.follow(&later).unwrap()), "N5.FLYING");
}

#[test]
fn the_scores_tell_who_played_and_who_did_not() {
    let mut later = scan("crossplay-later.png");
    later.scores = Some([46, 50]);
    later.rack = Some("AEGINT?".into());
    let mut game = followed();
    assert_eq!(written(&game.follow(&later).unwrap()), "10I.RATING pass N5.FLYING");
    assert!(game.take_remarks()[0].contains("a pass from an exchange"));
    // So the first picture was of the opponent's turn, and a saved game remembers that.
    let saved = Engine::new().read_game(&game.to_json()).unwrap();
    assert_eq!(saved.events().next().unwrap().seat(), Seat::SECOND);
    assert_eq!(saved.position().to_string(), game.position().to_string());
    assert_eq!(saved.position().scores(), [46, 50]);

    // The record's figures stand corrected where no moves explain the picture's.
    let (mut game, mut later) = (followed(), scan("crossplay-later.png"));
    later.scores = Some([157, 139]);
    assert_eq!(written(&game.follow(&later).unwrap()), "10I.RATING N5.FLYING");
    assert!(game.take_remarks()[0].contains("157 to 139, where the moves make 57 to 39"));
    assert_eq!(game.position().scores(), [157, 139]);
}

#[test]
fn a_picture_that_does_not_fit_changes_nothing() {
    let mut game = Engine::new().read_picture(&scan("crossplay-later.png")).unwrap();
    let mut other = scan("crossplay-later.png");
    other.board[7] = other.board[7].replace("JUMBO", "GUMBO");
    let before = game.to_json();
    for (picture, reason) in [
        (scan("crossplay.png"), "it has no F on N5"),
        (other, "it has G on F8, where the game has J"),
        (scan("wwf.jpg"), "it shows wwf, and this is crossplay"),
    ] {
        let error = game.follow(&picture).unwrap_err().to_string();
        assert_eq!(error, format!("the picture does not fit this game: {reason}"));
    }
    assert_eq!(game.to_json(), before);
}

#[test]
fn a_picture_stands_for_a_position_or_a_game() {
    let files = ["wwf.jpg", "letterpress.png", "covered.png"].map(path);
    let arguments = ["analyse", &files[0], &files[1], &files[2], "-", "--nodes", "200", "--json"];
    let output = run(&arguments, bytes("crossplay.png"));
    let answers: Vec<Value> =
        text(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let has_move: Vec<_> = answers.iter().map(|answer| answer["best"].is_string()).collect();
    assert_eq!(has_move, [true, true, false, true], "{answers:?}");
    assert!(answers[2]["error"].as_str().unwrap().contains("no whole board"));

    let (first, later) = (path("crossplay.png"), path("crossplay-later.png"));
    let replies = ask(format!("position gcg {first}\ngame scan {later}\nshow\ngame revert\nshow"));
    let shown = replies.all("info position");
    assert!(shown[0].contains("RATING") && shown[0].contains("57/39"), "{shown:?}");
    assert!(shown[1].contains("46/13"), "{shown:?}");
}

#[test]
fn a_game_is_never_saved_over_its_picture() {
    let (desk, mut engine) = (Desk::new(), Engine::new());
    let file = desk.file("shot", bytes("crossplay.png"));
    let mut game = engine.read_game_file(&file).unwrap();
    assert!(engine.write_game_file(&mut game, &file).is_err());
    assert_eq!(std::fs::read(file).unwrap(), bytes("crossplay.png"));
}
