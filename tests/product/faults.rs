//! Kinds of fault that similar programs have had, each with its right result.

use crate::client::{Desk, EMPTY, ask, field, run, suite};

const ALL: &str = "setoption name MultiPV value 0";

fn scores(position: &str) -> &str {
    position.split(' ').nth(2).unwrap()
}

/// The board and the racks of an endgame, and its scores.
fn endgame(number: usize) -> String {
    suite("endgames.cgp")[number].split(' ').take(3).collect::<Vec<_>>().join(" ")
}

#[test]
fn six_passes_cost_both_players_their_racks_every_time() {
    let game =
        format!("position cgp {EMPTY} CDDPRRV/BDFGHNQ 0/0 0 moves{}\nshow\n", " pass".repeat(6));
    let replies = ask(game.repeat(2) + "go\nquery result");
    assert_eq!(
        replies.all("info position").into_iter().map(scores).collect::<Vec<_>>(),
        ["-16/-26"; 2]
    );
    assert_eq!((replies.last("bestmove"), replies.last("response")), ("none", "p1win"));
}

#[test]
fn equal_racks_after_a_last_pass_are_a_draw() {
    let replies =
        ask(format!("position cgp {EMPTY} AEINRST/AEILNOU 0/0 5 moves pass\nshow\nquery result"));
    assert_eq!(
        (scores(replies.last("info position")), replies.last("response")),
        ("-7/-7", "draw")
    );
}

#[test]
fn a_pass_ends_an_endgame_only_at_the_limit() {
    let after = |count| format!("position cgp {} {count} moves pass\nquery gameover\n", endgame(0));
    assert_eq!(ask(after(1) + &after(5)).all("response"), ["false", "true"]);
    let line = |count| {
        let replies =
            ask(format!("position cgp {} {count}\ngo endgame searchmoves pass", endgame(0)));
        replies.last("info endgame").split_once(" pv ").unwrap().1.to_owned()
    };
    assert!(line(1).starts_with("pass "));
    assert_eq!(line(5), "pass");
}

#[test]
fn an_endgame_has_one_value_however_it_is_reached() {
    let solve = |position: &str| {
        let replies = ask(format!("setoption name MultiPV value 1\n{position}\nshow\ngo endgame"));
        assert_eq!(replies.all("info string proven").len(), 1);
        let answer = replies.last("info endgame");
        let line: Vec<String> =
            answer.split_once(" pv ").unwrap().1.split(' ').map(String::from).collect();
        (field::<i32>(answer, "spread"), line, replies.last("info position").to_owned())
    };
    let start = |number| format!("position cgp {} 0", endgame(number));
    let (start, (spread, line, _)) = (0..)
        .map(|number| (start(number), solve(&start(number))))
        .find(|found| found.1.1.len() > 2)
        .unwrap();
    let after = |plies: usize| format!("{start} moves {}", line[..plies].join(" "));

    let (jumped, _, text) = solve(&after(2));
    let stepped = solve(&format!("position cgp {} moves {}", solve(&after(1)).2, line[1])).0;
    assert_eq!([jumped, stepped, solve(&format!("position cgp {text}")).0], [spread; 3]);

    let ends = ask(format!(
        "{}\nquery gameover\n{}\nquery gameover\nshow",
        after(line.len() - 1),
        after(line.len())
    ));
    assert_eq!(ends.all("response"), ["false", "true"]);
    let (mover, other) = scores(ends.last("info position")).split_once('/').unwrap();
    let lead = mover.parse::<i32>().unwrap() - other.parse::<i32>().unwrap();
    assert_eq!(if line.len() % 2 == 0 { lead } else { -lead }, spread);
}

#[test]
fn an_endgame_stopped_short_is_in_order_and_not_proven() {
    let replies =
        ask(format!("position cgp {}\ngo endgame depth 2", suite("hard/endgames.cgp")[0]));
    let spreads: Vec<i32> =
        replies.results("info endgame").iter().map(|line| field(line, "spread")).collect();
    assert_eq!(spreads.len(), 10);
    assert!(spreads.is_sorted_by(|a, b| a >= b), "{spreads:?}");
    assert!(replies.all("info string proven").is_empty());
}

#[test]
fn nine_unseen_tiles_are_a_rack_and_a_bag_of_two() {
    let desk = Desk::new();
    let game = desk.game("A = [9, 1]; T = [9, 1]", "AT TA");
    let board = EMPTY.replacen("15/15/15/15/15/15/15/15", "15/15/15/15/15/15/15/7AT6", 1);
    let replies = ask(format!(
        "{game}\n{ALL}\nposition cgp {board} AAAATTT/ 0/2 0\nshow\ncheck ex.A\ngo gen"
    ));
    assert_eq!(replies.last("info position"), format!("{board} AAAATTT/ 0/2 0"));
    assert!(
        replies
            .last("info check")
            .ends_with("illegal this exchange needs 7 in the bag, which holds 2")
    );
    assert!(replies.all("info gen move ex.").is_empty() && replies.all("info gen").len() > 1);
}

#[test]
fn a_second_z_is_named() {
    let replies = ask(format!("position cgp {EMPTY} AEINRSZ/Z 0/0 0"));
    assert_eq!(
        replies.errors(),
        ["bad-position the Z on the opponent's rack is one too many: the game has 1"]
    );
}

#[test]
fn a_decided_game_is_still_played_well() {
    for scores in ["0/900", "900/0"] {
        let replies = ask(format!("position cgp {EMPTY} AEINRST/ {scores} 0\ngo iterations 600"));
        assert_eq!(replies.last("bestmove").split_once('.').unwrap().1.len(), 7, "{scores}");
    }
}

#[test]
fn an_exchange_ranks_above_the_pass() {
    for eval in ["leaves", "score"] {
        let script =
            format!("setoption name Eval value {eval}\nposition cgp {EMPTY} FFGKMVW/ 0/0 0");
        let replies = ask(script + "\ngo gen\ngo iterations 300");
        assert_eq!(replies.all("bestmove ex.").len(), 2, "{replies:?}");
    }
}

#[test]
fn a_tile_that_makes_two_words_is_listed_once() {
    let desk = Desk::new();
    let words = desk.file("words.txt", "AT\nTO");
    let board = "15/15/15/15/15/15/15/7AT6/7T7/15/15/15/15/15/15";
    let replies = ask(format!(
        "setoption name Lexicon value {words}\n{ALL}\nposition cgp {board} O/ 0/0 0\ngo gen"
    ));
    let on_i9 = [replies.all("info gen move 9H.TO"), replies.all("info gen move I8.TO")].concat();
    assert_eq!(on_i9.iter().map(|line| field(line, "score")).collect::<Vec<i32>>(), [6]);
}

#[test]
fn each_place_for_a_blank_has_its_own_score() {
    let desk = Desk::new();
    let words = desk.file("words.txt", "POPPY");
    let replies = ask(format!(
        "setoption name Lexicon value {words}\n{ALL}\nposition cgp {EMPTY} ?OPPY/ 0/0 0\ngo gen"
    ));
    let score =
        |word: &str| field::<i32>(replies.last(&format!("info gen move 8D.{word}")), "score");
    assert_eq!(["pOPPY", "POpPY", "POPpY"].map(score), [22, 28, 28]);
    assert_eq!(replies.all("info gen move 8D.").len(), 3);
}

#[test]
fn a_c_and_an_h_are_no_ch() {
    let desk = Desk::new();
    let game = desk.game("C = [9, 3]; CH = [2, 5]; H = [9, 4]; O = [9, 1]", "CHOCHO");
    let ask_with = |rack: &str| {
        ask(format!("{game}\n{ALL}\nposition cgp {EMPTY} {rack}/ 0/0 0\ngo gen\ncheck 8H.[CH]OCHO"))
    };
    assert!(ask_with("[CH]CHOO").all("info gen move 8").is_empty());
    assert!(ask_with("[CH]CHOO").last("info check").contains("illegal"));
    assert_eq!(ask_with("[CH][CH]OO").all("info gen move 8H.[CH]O[CH]O").len(), 1);
}

#[test]
fn a_catalan_digraph_is_one_tile() {
    let desk = Desk::new();
    let game = desk.game("A = [12, 1]; N = [6, 1]; NY = [1, 10]", "any");
    let replies = ask(format!(
        "{game}\nposition startpos\ncheck 8G.A[NY]\nposition startpos moves 8G.ANY\nshow"
    ));
    assert_eq!(field::<i32>(replies.last("info check"), "score"), 22);
    let position = replies.last("info position");
    assert!(position.contains("/6A[NY]7/") && position.ends_with("0/22 0"), "{position}");
    assert_eq!(
        ask(format!("{game}\nposition cgp {position}\nshow")).last("info position"),
        position
    );
}

#[test]
fn a_polish_word_scores_its_accented_tile() {
    let desk = Desk::new();
    let game = desk.game("A = [9, 1]; R = [4, 1]; Z = [5, 1]; \"Ż\" = [1, 5]", "żar");
    let replies = ask(format!("{game}\nposition startpos\ncheck 8G.ŻAR"));
    assert_eq!(replies.last("info check"), "move 8G.ŻAR legal score 14 words ŻAR:14");
}

#[test]
fn self_play_finishes_with_45_es() {
    let desk = Desk::new();
    let rules = desk.tiles("E = [45, 1]; N = [10, 1]; R = [10, 1]; S = [10, 1]; T = [10, 1]");
    let output = run(&["selfplay", "--games", "20", "--game", &rules], "");
    assert!(String::from_utf8(output.stdout).unwrap().starts_with("20 games"));
}

#[test]
fn ten_blanks_are_not_hoarded() {
    let desk = Desk::new();
    let scrabble = include_str!("../../src/crossword/data/scrabble.toml");
    let rules = desk.file("blanks.toml", scrabble.replace("\"?\" = [2, 0]", "\"?\" = [10, 0]"));
    let replies =
        ask(format!("setoption name Game value {rules}\nposition startpos\nrack ???AERS\ngo gen"));
    assert!(replies.last("info string provenance").contains("leaves=guessed"));
    assert!(replies.all("info gen")[0].ends_with("leave -"));
}

#[test]
fn a_utf16_word_list_loads_whole() {
    let desk = Desk::new();
    let bytes: Vec<u8> = "\u{FEFF}at\r\nto".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let words = desk.file("words.txt", bytes);
    let replies = ask(format!(
        "setoption name Lexicon value {words}\nposition startpos\ncheck 8G.AT\ncheck 8G.TO"
    ));
    assert!(replies.0.iter().all(|line| line.contains(" legal ")) && replies.0.len() == 2);
}
