//! `explain` and `words`.

use serde_json::{Value, json};

use crate::client::{QUIZ, ask, suite};

fn explain(script: &str) -> Value {
    ask(script).json("explain")
}

fn reasons(explanation: &Value) -> String {
    let reasons = explanation["reasons"].as_array().unwrap().iter();
    reasons.map(|reason| reason.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[track_caller]
fn assert_adds_up(explanation: &Value) {
    let (gap, moves) = (&explanation["gap"], &explanation["moves"]);
    let sum: f64 = gap["parts"].as_object().unwrap().values().map(number).sum();
    let lead = number(&moves[0]["equity"]) - number(&moves[1]["equity"]);
    assert!((sum - lead).abs() < 1e-6 && (number(&gap["equity"]) - lead).abs() < 1e-6, "{gap}");
}

#[test]
fn a_move_that_opens_a_triple_is_told_from_one_that_does_not() {
    let found = explain(
        "position startpos moves 8D.WAFTED\nrack AEGLNOR\nexplain H8.ENLARGE 7F.OR iterations 1600",
    );
    assert_adds_up(&found);
    let [open, closed] = [0, 1].map(|at| &found["moves"][at]);
    assert_eq!([&open["move"], &open["legal"]], [&json!("H8.ENLARGE"), &json!(true)]);
    let replies = number(&closed["plies"][0]["score"]) - number(&open["plies"][0]["score"]);
    assert!((number(&found["gap"]["parts"]["opponent"]) - replies).abs() < 1e-6);
    // H15 is a triple, and H14 is covered already.
    let heat = |one: &Value, row: usize| number(&one["heat"][row][7]);
    assert!(heat(open, 14) > 0.3 && heat(closed, 14) < 0.1 && heat(open, 13) == 0.0);
    assert_eq!(open["hot_spot"]["opened"], true);
    assert!(reasons(&found).contains("H8 ENLARGE opens "), "{}", reasons(&found));
    let shares: Vec<f64> =
        open["replies"].as_array().unwrap().iter().map(|reply| number(&reply["share"])).collect();
    assert!(shares.len() == 5 && shares.is_sorted_by(|a, b| a >= b));
}

#[test]
fn a_gap_within_its_error_is_called_so() {
    let found =
        explain("position startpos\nrack AEINRST\nexplain 8D.RETINAS 8D.RETAINS iterations 60");
    assert_eq!(found["gap"]["clear"], false);
    assert!(reasons(&found).contains("too close to call"), "{}", reasons(&found));
}

#[test]
fn a_phony_is_valued_only_as_if_it_stood() {
    let found =
        explain("position startpos moves 8G.QUIZ\nrack AEINRSX\nexplain K4.XNREIAS iterations 200");
    let moves = &found["moves"];
    assert_eq!([&moves[0]["legal"], &moves[1]["legal"]], [false, true]);
    assert_eq!([&moves[0]["rank"], &moves[1]["rank"]], [&Value::Null, &json!(1)]);
    let said = reasons(&found);
    assert!(said.contains("XNREIAS") && said.contains("If it stood, K4 XNREIAS would"), "{said}");
}

#[test]
fn an_endgame_is_explained_by_its_lines() {
    let position = "ARbORIOS7/7HOM5/7OBI5/7TEN5/1LURDANE1I5/8EM5/2V5R6/ULEX3DUNGY2O/2G5C2O2A/\
        1KA2NERTZ1WAQF/JoNESES1A1GIP2/ARIA4T1EEL2/B1C4FE1T1I2/O6L1HAUTE1/T6Y3PEDS DIIINOV/W 436/448 0";
    let found = explain(&format!("position cgp {position}\nexplain 2H.HOMINOID pass depth 12"));
    assert_adds_up(&found);
    assert_eq!(
        found["moves"][0]["replies"],
        json!([{ "move": "F5.AW", "score": 13, "share": 1.0 }])
    );
    assert!(reasons(&found).contains("2H HOMINOID loses by 7, after F5 AW"), "{}", reasons(&found));
}

#[test]
fn every_game_and_stage_has_an_explanation() {
    let pre_endgame = format!("position cgp {}", suite("hard/pre-endgames.cgp")[0]);
    let others = ["letterpress", "backwords", "crossplay"].map(|game| {
        let rack = if game == "crossplay" { "\nrack ADEGLOW" } else { "" };
        format!("setoption name Game value {game}\nposition startpos{rack}")
    });
    for start in others.iter().chain([&pre_endgame]) {
        let best = ask(format!("{start}\ngo gen")).last("bestmove").to_owned();
        for limits in ["nodes 600", "movetime 0"] {
            let found = explain(&format!("{start}\nexplain {best} {limits}"));
            assert_eq!(found["moves"][0]["move"], best);
            assert_adds_up(&found);
            assert!(!reasons(&found).is_empty());
        }
    }
}

#[test]
fn what_cannot_be_explained_is_refused() {
    let asked = ["", "depth 2", "1A.AT", "pass pass", "pass infinite", "pass ex.A soon", "ex.3"];
    let script: String = asked.iter().map(|words| format!("\nexplain {words}")).collect();
    let replies = ask(format!("explain pass\n{QUIZ}{script}"));
    let codes = replies.errors().into_iter().map(|error| error.split(' ').next().unwrap());
    assert_eq!(
        codes.collect::<Vec<_>>().join(" "),
        "no-position bad-move bad-move bad-move bad-move bad-limit bad-limit bad-move"
    );
}

#[test]
fn words_are_looked_up_with_no_position() {
    let words = |question: &str| ask(format!("words {question}")).json("words")["words"].clone();
    assert_eq!(words("check quiz qz Za"), json!(["QUIZ", "ZA"]));
    assert_eq!(words("anagram zuiq"), json!(["QUIZ"]));
    assert_eq!(words("build zuiq"), json!(["QUIZ", "QI"]));
    assert_eq!(words("hooks quiz"), json!(["SQUIZ"]));
    assert_eq!(words("pattern [bc]a[^a-su-z]"), json!(["BAT", "CAT"]));
    let refused =
        ask("words\nwords anagram\nwords pattern a[\nwords pattern [z-a]\nwords build [ab");
    assert_eq!(refused.errors().len(), 5);
}
