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
    for (tiles, most) in [("french", 5), ("spanish", 11)] {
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

#[test]
fn only_four_passes_end_crossplay_and_an_exchange_needs_one_tile() {
    assert!(!ends("crossplay", "default", "8G.AS ex.1 ex.1 ex.1 ex.1 pass pass pass"));
    assert!(ends("crossplay", "default", "8G.AS ex.1 pass pass pass pass"));
    let rows =
        "AAAAAAAAABBCCDD/DDEEEEEEEEEEEEF/FGGGHHHIIIIIIII/JKLLLLMMNNNNNOO/OOOOOOPPQRRRRRR/SSSSSTTT7";
    let position = format!("{rows}{} TTTUUUV/ 9/9 0 game crossplay;", "/15".repeat(9));
    let replies = ask(format!("position cgp {position}\nview\ncheck ex.UUV\ncheck ex.UUUV"));
    assert_eq!(replies.json("view")["bag"], 3);
    let is_legal = |line: &&str| line.contains(" legal ");
    assert_eq!(replies.all("info check").iter().map(is_legal).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_polish_player_exchanges_three_times_and_no_exchange_ends_the_game() {
    let six = format!("8G.AS{}", " ex.1".repeat(6));
    assert!(!ends("scrabble", "polish", &six));
    let position = format!("{EMPTY} AAEIOUY/ 0/0 0 ld polish;");
    let replies = ask(format!(
        "position cgp {position} exchanges 2/3;\ncheck ex.A\n\
         position cgp {position} exchanges 3/2;\ncheck ex.A\ngo gen searchmoves pass\n\
         position cgp {position} moves{}",
        " ex.1".repeat(7)
    ));
    let checks = replies.all("info check");
    assert!(checks[0].contains(" legal ") && checks[1].contains("as often as the rules allow"));
    assert!(replies.errors().concat().contains("as often as the rules allow"));
}

#[test]
fn a_stored_game_keeps_the_ending_that_it_had() {
    for name in ["crossplay-v2.json", "polish-v2.json"] {
        let mut engine = cazique::Engine::new();
        let game = engine.read_game_file(sample(name)).unwrap();
        assert!(game.position().is_over(), "{name}");
        for text in [game.to_json(), game.to_gcg().unwrap()] {
            let again = engine.read_game(&text).unwrap();
            assert!(again.position().is_over(), "{text}");
            assert_eq!(again.position().scores(), game.position().scores());
        }
    }
}

#[test]
fn a_last_move_that_does_not_fit_is_remarked_on() {
    let board = "15/15/15/15/15/15/15/6QUIZ5/15/15/15/15/15/15/15 AEINRST/ 0/44 0";
    for (last, is_remarked) in [("8G.QUIZ", false), ("8G.QUIT", true), ("nonsense", true)] {
        let replies = ask(format!("position cgp {board} lm {last};\nisready"));
        assert_eq!(replies.has("info string lm "), is_remarked, "{last}");
    }
}

#[test]
fn the_arbiter_of_duplicate_chooses_among_equal_tops() {
    let mut engine = cazique::Engine::new();
    let mut game = engine.deal_duplicate(1).unwrap();
    game.set_rack("AELMPRU").unwrap();
    let tops = game.tops(1).unwrap();
    assert!(tops.len() > 2);
    assert!(game.choose_top("8G PLUM").unwrap_err().to_string().contains("and a top 26"));
    game.choose_top(&tops[1]).unwrap();
    let mut game = engine.read_duplicate(&game.to_json()).unwrap();
    game.answer(0, "8G PLUM").unwrap();
    assert_eq!(game.sheet().turns[0].top, tops[1].to_string());
    game.choose_top(&tops[2]).unwrap();
    let sheet = game.sheet();
    assert_eq!((&sheet.turns[0].top, sheet.players[0].total), (&tops[2].to_string(), 16));
}

#[test]
fn a_rules_file_of_version_3_has_a_limit_on_exchanges() {
    let game = sample("pocket-v3.toml");
    assert!(!ends(&game, "default", "pass ex.1 ex.1 pass"));
    let replies =
        ask(format!("setoption name Game value {game}\nposition startpos moves ex.1 pass ex.1"));
    assert!(replies.errors().concat().contains("as often as the rules allow"));
}

#[test]
fn a_stored_game_that_names_no_list_keeps_the_one_that_it_had() {
    let text = std::fs::read_to_string(sample("crossplay-v2.json")).unwrap();
    let game = cazique::Engine::new().read_game(&text.replace("\"lexicon\": \"english\",", ""));
    assert_eq!(game.unwrap().position().lexicon().name(), "english");
}
