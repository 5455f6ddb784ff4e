//! The bundled lists: which one a game gets, and its doubtful words.

use cazique::{Engine, Lexicon, Limits, Mode, Setting};

use crate::client::{Desk, EMPTY, ask, field, run, start, text};

/// The list that a search names after these commands.
fn list_after(script: &str) -> String {
    let replies = ask(format!("{script}\nrack AEINRST\ngo gen"));
    replies.last("info string provenance").split("lexicon=").nth(1).unwrap().into()
}

/// A doubtful word of seven letters that has no sure anagram.
fn doubtful_bingo() -> String {
    let american = Lexicon::american();
    let doubtful = include_str!("../../dictionaries/american-doubtful.txt").lines();
    let mut bingos =
        doubtful.filter(|word| word.len() == 7 && american.anagrams(word).unwrap().is_empty());
    let word = bingos.next().unwrap().to_uppercase();
    assert!(american.is_doubtful(&word) && !american.contains(&word));
    word
}

#[test]
fn each_game_has_its_own_list_unless_another_is_named() {
    let crossplay = "setoption name Game value crossplay";
    let choose = |list| format!("setoption name Lexicon value {list}");
    for (script, list) in [
        ("position startpos".into(), "english"),
        ("setoption name Game value wordfeud\nposition startpos".into(), "english"),
        ("setoption name Game value wwf\nposition startpos".into(), "american"),
        (format!("{crossplay}\nposition startpos"), "american"),
        (format!("position cgp {EMPTY} / 0/0 0 game crossplay;"), "american"),
        (format!("{crossplay}\nposition cgp {EMPTY} / 0/0 0 game scrabble;"), "english"),
        (format!("{crossplay}\nposition cgp {EMPTY} / 0/0 0 lex english;"), "english"),
        (format!("{}\n{crossplay}\nposition startpos", choose("english")), "english"),
        (
            format!("{}\n{crossplay}\n{}\nposition startpos", choose("english"), choose("default")),
            "american",
        ),
        (format!("{}\nposition startpos", choose("American")), "american"),
    ] {
        assert_eq!(list_after(&script), list, "{script}");
    }
}

#[test]
fn a_record_keeps_its_list_and_gets_the_nearest_stand_in() {
    let mut engine = Engine::new();
    engine.set(Setting::Game("crossplay")).unwrap();
    engine.set(Setting::Lexicon("english")).unwrap();
    let mut game = cazique::Game::new(engine.start_position().unwrap());
    game.play("8H ZO").unwrap();
    let list_of =
        |text: &str| Engine::new().read_game(text).unwrap().position().lexicon().name().to_owned();
    assert_eq!(list_of(&game.to_json()), "english");
    assert_eq!(list_of(&game.to_gcg().unwrap()), "english");
    for (asked, used) in [("NWL2023", "american"), ("CSW24", "english")] {
        let gcg =
            format!("#lexicon {asked}\n#player1 a A\n#player2 b B\n>a: AELMPRU 8G PLUM +16 16\n");
        assert_eq!(list_of(&gcg), used);
    }
}

#[test]
fn a_list_that_a_user_kept_as_american_is_still_theirs() {
    let desk = Desk::new();
    desk.file("american.txt", "zo\nqi");
    let script = format!(
        "setoption name DataPath value {}\nsetoption name Lexicon value american\nwords pattern *",
        desk.path("")
    );
    let output = start(&mut desk.program(), &script).wait_with_output().unwrap();
    assert!(text(&output.stdout).contains(r#"["QI","ZO"]"#), "{output:?}");
}

#[test]
fn a_doubtful_word_is_offered_and_never_advised_until_it_is_allowed() {
    let word = doubtful_bingo();
    let mut engine = Engine::new();
    engine.set(Setting::Game("crossplay")).unwrap();
    let advise = |engine: &mut Engine, limits: Limits| {
        let mut position = engine.start_position().unwrap();
        position.set_rack(&word).unwrap();
        (engine.analyse(&position, &limits).unwrap(), position)
    };
    for limits in [Limits::mode(Mode::Gen), Limits::iterations(100)] {
        let (analysis, position) = advise(&mut engine, limits);
        assert!(analysis.candidates.iter().all(|one| !one.action.to_string().contains(&word)));
        let offer = &analysis.worth_a_try[0];
        assert!(offer.words == [word.clone()] && offer.gain > 10.0, "{offer:?}");
        assert_eq!(position.check(&offer.action).unwrap().doubtful_words, offer.words);
    }

    engine.set(Setting::Allow(&[&word])).unwrap();
    let (analysis, position) = advise(&mut engine, Limits::mode(Mode::Gen));
    let bingo = analysis.best.unwrap();
    assert!(bingo.to_string().ends_with(&word) && analysis.worth_a_try.is_empty());
    assert!(position.check(&bingo).unwrap().doubtful_words.is_empty());

    engine.set(Setting::Allow(&[])).unwrap();
    engine.set(Setting::Ban(&[&word])).unwrap();
    let (analysis, position) = advise(&mut engine, Limits::mode(Mode::Gen));
    assert!(analysis.worth_a_try.iter().all(|offer| !offer.words.contains(&word)));
    assert!(position.check(&bingo).is_err());
}

#[test]
fn the_opponent_is_expected_to_play_a_doubtful_word() {
    let word = doubtful_bingo();
    let equity = |option: &str, word_set: &str| -> f64 {
        let replies = ask(format!(
            "setoption name Game value crossplay\nsetoption name {option} value {word_set}\n\
             position cgp {EMPTY} VVWWYYQ/{word} 0/0 0\ngo sim searchmoves pass depth 1 iterations 50"
        ));
        field(replies.last("info sim"), "eq")
    };
    let (doubted, allowed, banned) =
        (equity("Ban", "<empty>"), equity("Allow", &word), equity("Ban", &word));
    assert!(
        (doubted - allowed).abs() < 1.0 && doubted < banned - 10.0,
        "{doubted} {allowed} {banned}"
    );
}

#[test]
fn a_grid_is_solved_with_sure_words_and_offers_a_doubtful_one() {
    let word = doubtful_bingo();
    let grid = format!(
        "15\n{}{}\n",
        format!("{}\n", [".."; 15].join(" ")).repeat(15),
        word.to_lowercase()
    );
    let output = run(&["solve", "--lexicon", "american", "--json"], grid);
    let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(!answer["move"].as_str().unwrap().contains(&word));
    assert_eq!(answer["worth_a_try"][0]["words"][0], word.as_str());
}
