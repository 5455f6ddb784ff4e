//! Three and four players, duplicate, and a board for one game.

use std::sync::Arc;

use cazique::{
    Duplicate, Edit, Engine, Game, LeftoverCount, Limits, MemoryStore, Mode, NameTaken, Seat,
    Session, Setting, Square, StaleCopy,
};
use serde_json::json;

use crate::client::{Desk, EMPTY, ask, field, sample};

const GAMES: [&str; 5] = ["scrabble", "superscrabble", "crossplay", "wwf", "wordfeud"];

fn engine(game: &str, players: usize, seed: u64) -> Engine {
    let mut engine = Engine::new();
    engine.set_store(Arc::new(MemoryStore::default()));
    let settings =
        [Setting::Game(game), Setting::Players(players), Setting::Seed(seed), Setting::Threads(1)];
    settings.into_iter().try_for_each(|setting| engine.set(setting)).unwrap();
    engine
}

/// Plays a dealt game out. Each position must read back from its CGP, and hide another player's rack
/// unless that holds every unseen tile.
fn play_out(engine: &mut Engine, game: &mut Game, limits: &Limits) {
    while let Some(best) = engine.analyse(game.position(), limits).unwrap().best {
        let (position, view) = (game.position(), game.position().view());
        let mut others = position.seats().filter(|&seat| seat != position.mover());
        let unseen: usize = view.unseen.iter().map(|(_, count)| count).sum();
        let is_fair =
            |seat: Seat| position.rack(seat).is_empty() || view.held[seat.index()] == unseen;
        assert!(others.all(is_fair), "{position}");
        let again = engine.read_position(&position.to_string()).unwrap();
        let mut held = view.held.clone();
        held.rotate_left(position.mover().index());
        assert_eq!((again.to_string(), again.view().held), (position.to_string(), held));
        game.play(&best).unwrap();
    }
}

fn soak(seeds: std::ops::Range<u64>, limits: &Limits) {
    for (name, players) in GAMES.iter().flat_map(|name| [(name, 3), (name, 4)]) {
        let mut engine = engine(name, players, 0);
        for seed in seeds.clone() {
            engine.set(Setting::Seed(seed)).unwrap();
            let mut game = engine.deal(None).unwrap();
            play_out(&mut engine, &mut game, limits);
            for count in [LeftoverCount::Transferred, LeftoverCount::Doubled] {
                game.set_leftover_count(count).unwrap();
                for text in [game.to_json(), game.to_gcg().unwrap()] {
                    let mut again = engine.read_game(&text).unwrap();
                    assert_eq!(again.position().scores(), game.position().scores(), "{text}");
                    assert_eq!(
                        (again.take_remarks(), game.take_remarks()),
                        (vec![], vec![]),
                        "{text}"
                    );
                }
            }
        }
    }
}

#[test]
fn whole_games_for_three_and_four_come_back_from_their_files() {
    soak(0..1, &Limits::iterations(24));
}

#[test]
#[ignore = "takes minutes"]
fn soak_in_500_games_for_three_and_four() {
    soak(1..51, &Limits::iterations(48));
}

#[test]
fn a_cgp_has_its_own_number_of_players() {
    let replies = ask(format!(
        "setoption name Players value 4\nposition startpos\nshow\n\
         position cgp {EMPTY} AEINRST// 10/20/30 0 moves 8D.RETAINS\nview\ngo infer\ngo endgame\n\
         position cgp {EMPTY} A// 1/2 0\nposition cgp {EMPTY} //// 1/2/3/4/5 0\n\
         position cgp {EMPTY} // 0/0/0 0 held 7/7/6;\nposition cgp {EMPTY} / 0/0 0\nrack A/B/C"
    ));
    assert_eq!(replies.last("info position"), format!("{EMPTY} /// 0/0/0/0 0"));
    let view = replies.json("view");
    assert_eq!((&view["scores"], &view["held"]), (&json!([76, 20, 30]), &json!([7, 7, 7])));
    assert_eq!((&view["mover"], &view["bag"]), (&json!(1), &json!(72)));
    assert_eq!(
        replies.errors(),
        [
            "unsupported-mode go infer needs two players, and this game has 3",
            "unsupported-mode go endgame needs two players, and this game has 3",
            r#"bad-position the scores "1/2" are not three numbers, as in 120/95/88"#,
            r#"bad-position the racks "////" are for 5 players, and 4 is the most"#,
            r#"bad-position held is "7/7/6", not the size of each rack, which add up to 21"#,
            r#"bad-position "A/B/C" is 3 racks, but the game has 2 players"#
        ]
    );
}

#[test]
fn three_players_stall_after_three_rounds() {
    let over = |passes: usize| {
        let moves = "pass ".repeat(passes);
        ask(format!(
            "setoption name Players value 3\nposition startpos moves {moves}\nquery gameover"
        ))
    };
    assert_eq!((over(8).last("response"), over(9).last("response")), ("false", "true"));
}

/// A game whose twelve tiles spell QAT, TEA, ANT and SEE.
fn tiny_game(desk: &Desk) -> String {
    let rules = "version = 2\nrack = 3\nbingo = 0\nexchange_needs = 9\nscoreless_limit = 4\nending = 'out'\n\
        layout = ['7', '7', '7', '7', '7']\n[tiles]\nA = [3, 1]\nE = [3, 1]\nN = [1, 4]\nQ = [1, 10]\nS = [1, 1]\nT = [3, 2]";
    desk.file("tiny.toml", rules)
}

#[test]
fn the_two_counts_can_have_different_winners() {
    let desk = Desk::new();
    let mut engine = engine(&tiny_game(&desk), 3, 0);
    let mut game = Game::new(engine.read_position("7/7/2QAT2/7/7 AET// 0/26/0 0").unwrap());
    game.play("E3 TEAT").unwrap_err();
    game.play("E2 ETAT").unwrap();
    assert_eq!(game.position().scores(), [6 + 10, 26, 0]);
    assert!(game.take_remarks().concat().contains("not final"));
    game.set_rack("ANT").unwrap();
    assert_eq!(
        (game.position().scores(), game.position().winner()),
        (vec![16, 19, -3], Seat::new(1))
    );
    game.set_leftover_count(LeftoverCount::Doubled).unwrap();
    game.set_score(1, Some(7)).unwrap();
    assert_eq!(
        (game.position().scores(), game.position().winner()),
        (vec![27, 26, 0], Seat::new(0))
    );
}

#[test]
fn going_out_is_worth_the_other_racks_though_they_are_unknown() {
    let desk = Desk::new();
    let mut engine = engine(&tiny_game(&desk), 3, 0);
    let moves = engine.read_position("7/7/2QAT2/7/7 AET// 0/26/0 0").unwrap().moves().unwrap();
    assert_eq!((moves[0].leave.len(), moves[0].equity), (0, f64::from(moves[0].score + 2 * 10)));
}

#[test]
fn the_search_weighs_every_seat() {
    let chance = |scores: &str| {
        let replies = ask(format!("position cgp {EMPTY} AEINRTU// {scores} 0\ngo iterations 200"));
        field::<f64>(replies.results("info sim")[0], "wp")
    };
    assert!(chance("300/0/0") > 95.0);
    assert!(chance("0/300/0") < 10.0 && chance("0/0/300") < 10.0);
    assert!(chance("0/0/-300") > chance("0/0/0") + 5.0);
}

#[test]
fn a_gcg_for_three_with_one_line_for_the_other_racks_is_read() {
    let text = std::fs::read_to_string(sample("three.gcg")).unwrap();
    let mut game = Engine::new().read_game(&text).unwrap();
    assert_eq!((game.take_remarks(), game.leftover_count()), (vec![], LeftoverCount::Doubled));
    assert_eq!(
        (game.position().scores(), game.to_gcg().unwrap()),
        (vec![289, 272, 239], text.clone())
    );
    // Quackle's players may all have one nickname.
    let alike = ["ann", "bob", "cy"].iter().fold(text, |text, name| text.replace(name, "Quackle"));
    assert_eq!(
        Engine::new().read_game(&alike).unwrap().position().scores(),
        game.position().scores()
    );
}

#[test]
fn computers_keep_their_racks_and_undo_goes_back_to_a_person() {
    let mut engine = engine("scrabble", 4, 5);
    let computers = [1, 3].map(|seat| Seat::new(seat).unwrap());
    let mut game = engine.deal(computers).unwrap();
    let mut shown = Vec::new();
    for _ in 0..4 {
        shown.push(game.view().racks.iter().position(|rack| !rack.is_empty()).unwrap());
        game.play(
            &engine.analyse(game.position(), &Limits::mode(Mode::Gen)).unwrap().best.unwrap(),
        )
        .unwrap();
    }
    assert_eq!(shown, [0, 2, 2, 0]);
    let mut again = engine.read_game(&game.to_json()).unwrap();
    again.undo().unwrap();
    assert_eq!((again.computers(), again.turn()), (computers.to_vec(), 3));
}

#[test]
fn a_layout_travels_in_the_cgp_and_in_both_files() {
    let mut engine = engine("wordfeud", 2, 0);
    let mut game = Game::new(engine.start_position().unwrap());
    game.set_layout("5x9").unwrap();
    assert_eq!(game.play("3D QUIZ").unwrap(), 23);
    game.set_premium(Square { row: 2, column: 3 }, 5, 7).unwrap();
    assert_eq!(game.position().scores(), [441, 0]);
    assert!(game.play("G3 ZOOM").is_err() && game.set_layout("2x9").is_err());

    let mut other = Engine::new();
    for text in [game.to_json(), game.to_gcg().unwrap()] {
        let mut again = other.read_game(&text).unwrap();
        assert_eq!(
            (again.position().view(), again.take_remarks()),
            (game.position().view(), vec![])
        );
    }
    let cgp = game.position().to_string();
    assert_eq!(
        cgp,
        "9/9/3QUIZ2/9/9 / 0/441 0 layout ........./........./...[5L7W]...../........./.........;"
    );
    assert_eq!(engine.read_position(&cgp).unwrap().view().board, game.position().view().board);
}

#[test]
fn the_usual_layout_brings_the_network_back() {
    let provenance = |edits: &str| {
        let replies = ask(format!("position startpos\nrack QUIZ\n{edits}\nshow\ngo gen"));
        (
            replies.last("info string provenance").contains(".net"),
            replies.last("info position").contains("layout"),
        )
    };
    assert!(provenance("game premium 5W h8 a1").1);
    assert_eq!(provenance("game premium 5W h8\ngame premium 2w 8H"), (true, false));
    assert_eq!(provenance("game layout 9x9\ngame layout default"), (true, false));
}

/// Plays a game in which the first player finds every top, and any other passes.
fn play_duplicate(game: &mut Duplicate) {
    while let Some(player) = game.waiting() {
        let best =
            game.position().moves().unwrap().into_iter().max_by_key(|found| found.score).unwrap();
        game.answer(player, &if player == 0 { best.action } else { cazique::Move::Pass }).unwrap();
    }
}

#[test]
fn duplicate_racks_keep_to_the_rules_to_the_end() {
    let mut redrawn = 0;
    for (seed, name) in (0..8).zip(GAMES.iter().cycle()) {
        let mut engine = engine(name, 2, seed);
        let mut game = engine.deal_duplicate(2).unwrap();
        play_duplicate(&mut game);
        let (sheet, view) = (game.sheet(), game.view());
        let is_balanced = |tiles: &str, each: usize| {
            let (vowels, blanks) = (
                tiles.matches(['A', 'E', 'I', 'O', 'U']).count(),
                tiles.matches(['?', 'Y']).count(),
            );
            each.saturating_sub(vowels) + each.saturating_sub(tiles.len() - vowels - blanks)
                <= blanks
        };
        for (number, turn) in (1..).zip(&sheet.turns) {
            assert!(is_balanced(&turn.rack, if number <= 15 { 2 } else { 1 }), "{turn:?}");
            redrawn += usize::from(turn.redrawn);
        }
        let mut left = game.position().rack(Seat::FIRST).to_string();
        left.extend(view.unseen.iter().map(|(face, count)| face.label.repeat(*count)));
        assert!(!is_balanced(&left, 1) || game.position().moves().unwrap().len() == 1, "{left}");
        let percentages: Vec<_> = sheet.players.iter().map(|player| player.percentage).collect();
        assert_eq!((sheet.over, percentages), (true, vec![Some(100.0), Some(0.0)]));
        let again = engine.read_duplicate(&game.to_json()).unwrap();
        assert_eq!((again.sheet(), again.view()), (sheet, view));
    }
    assert!(redrawn > 0);
}

#[test]
fn a_duplicate_answer_is_hidden_marked_and_corrected() {
    let replies = ask(
        "duplicate deal 2\nrack ABEIQUZ\nduplicate move 8G.QUIZ\nduplicate view\nrack AEINRST\n\
         duplicate move 8G.QUIT\nduplicate move 8G.QUZ\nduplicate view\nduplicate correct 1 2 8H.BIZ\n\
         duplicate view\nduplicate undo\nduplicate view\ngame move pass",
    );
    let views: Vec<serde_json::Value> = replies
        .all("info duplicate")
        .iter()
        .map(|json| serde_json::from_str(json).unwrap())
        .collect();
    let totals =
        |at: usize| [0, 1].map(|player| views[at]["sheet"]["players"][player]["total"].clone());
    assert_eq!([0, 1, 2, 3].map(totals), [[0, 0], [44, 0], [44, 28], [0, 0]]);
    assert_eq!(views[1]["sheet"]["turns"][0]["answers"][1]["bad"], true);
    assert_eq!((&views[3]["position"], &views[3]["waiting"]), (&views[0]["position"], &json!(1)));
    assert_eq!(
        replies.errors(),
        [
            "bad-move somebody has answered this rack; undo that first",
            r#"bad-move "8G.QUIT": the rack ABEIQUZ lacks T"#,
            "unsupported-mode that is not for a duplicate game"
        ]
    );
}

#[test]
fn a_saved_duplicate_game_is_never_lost() {
    let mut engine = engine("scrabble", 2, 0);
    let game = engine
        .read_duplicate(&std::fs::read_to_string(sample("duplicate-v2.json")).unwrap())
        .unwrap();
    assert_eq!((game.turn(), game.waiting()), (3, Some(1)));
    let [mut first, mut second] = [(); 2].map(|()| Session::new(engine.sibling()));
    first.open(game);
    first.save("club").unwrap();
    assert!(engine.open_game("club").unwrap_err().to_string().contains("duplicate"));

    second.resume("club").unwrap();
    second.edit(Edit::Reveal).unwrap();
    second.save("club").unwrap();
    assert!(first.save("club").unwrap_err().reason::<StaleCopy>().is_some());

    let mut ordinary = engine.deal(None).unwrap();
    assert!(engine.save_game(&mut ordinary, "club").unwrap_err().reason::<NameTaken>().is_some());
    let saved = engine.saved_games().unwrap();
    let listed: Vec<_> =
        saved.iter().map(|game| (&*game.name, game.duplicate, game.turns)).collect();
    assert_eq!(listed, [("club", true, 3)]);
}

#[test]
fn a_duplicate_game_follows_the_word_list() {
    let replies = ask(
        "duplicate deal\nrack ABEIQUZ\nsetoption name Ban value QUIZ\nduplicate move 8G.QUIZ\nduplicate view",
    );
    assert_eq!(replies.json("duplicate")["sheet"]["turns"][0]["answers"][0]["bad"], true);
}
