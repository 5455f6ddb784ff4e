//! `cazique drill`.

use std::fs;

use serde_json::Value;

use crate::client::{Desk, sample, start, text};
use crate::season::{desk, study};

const DRILL: &str = "drill games --lexicon few.txt --player ann --progress progress.json";

#[test]
fn a_mistake_comes_back_until_it_is_solved() {
    let desk = desk();
    study(&desk, "review games --lexicon few.txt --nodes 500", "");
    let drill = |typed: &str| study(&desk, &format!("{DRILL} --nodes 500"), typed).0;
    let said = drill("1a tea\n8g tea");
    for part in
        ["Your rack: AEINRST", "must cover H8", "Wrong.", "beats 8G TEA", "next time", "0 of 1"]
    {
        assert!(said.contains(part), "no {part} in {said}");
    }
    assert!(drill("8d trainse").contains("Wrong."));
    assert!(!drill("skip").contains("right"));
    let (said, remarks) = study(&desk, DRILL, "?");
    assert!(remarks.contains("made with: nodes 500"), "{remarks}");

    let best = said.split_once("The best move is ").unwrap().1.split_once(" for").unwrap().0;
    let said = drill(best);
    assert!(said.contains("Right.") && said.contains(" day") && said.contains("1 of 1"), "{said}");
    assert!(drill("").contains("No puzzle is due. The next comes back in "));
}

#[test]
fn progress_that_cannot_be_read_is_left_as_it_is() {
    let desk = desk();
    for contents in ["{\"version\": 9}", "my notes"] {
        let path = desk.file("progress.json", contents);
        let (said, error) = study(&desk, &format!("{DRILL} --go gen"), "?");
        assert!(said.is_empty() && error.contains("progress.json: "), "{error}");
        assert_eq!(fs::read_to_string(path).unwrap(), contents);
    }
}

#[test]
fn anagrams_come_by_probability_and_failures_first() {
    let desk = desk();
    let drill = |typed: &str| study(&desk, "drill --anagrams 4 --lexicon few.txt", typed).0;
    let said = drill("Rain\nteas seat\n/quit");
    let at = |part: &str| said.find(part).unwrap_or_else(|| panic!("no {part} in {said}"));
    assert!(
        [at("AINR"), at("Right."), at("AEST"), at("Wrong: SEAT."), at("ARST"), at("1 of 2")]
            .is_sorted()
    );
    let said = drill("?");
    assert!(said.contains("Missed: TEAS.") && !said.contains("AINR"), "{said}");
}

#[test]
fn a_failed_puzzle_from_self_play_is_set_again() {
    let desk = Desk::new();
    let puzzle = |seed: &str| {
        let arguments =
            ["drill", "--selfplay", "--count", "1", "--json", "--nodes", "2000", "--seed", seed];
        let output = start(desk.program().args(arguments), "?").wait_with_output().unwrap();
        let lines: Vec<Value> =
            text(&output.stdout).lines().map(|line| line.parse().unwrap()).collect();
        let moves = &lines[1]["answer"]["explanation"]["moves"];
        assert!(moves[0]["score"].as_i64() < moves[1]["score"].as_i64(), "{moves}");
        lines[0]["puzzle"]["position"].clone()
    };
    assert_eq!(puzzle("1"), puzzle("2"));
}

#[test]
fn progress_of_version_1() {
    let text = fs::read_to_string(sample("drills-v1.json")).unwrap();
    let schedule = cazique::Schedule::from_json(&text).unwrap();
    assert_eq!(schedule.due(1_800_000_000).collect::<Vec<_>>(), ["anagram english AEINORT"]);
    assert_eq!(schedule.due_at("anagram english AEEINRT"), Some(1_800_259_200));
}

#[test]
fn anagrams_are_chosen_by_rank_by_stem_by_a_list_or_by_what_was_missed() {
    let desk = desk();
    desk.file("mine.csv", "word,note\nstar,bright\neta,Greek\nzzz,sleep");
    let asked = |choice: &str| {
        let arguments = format!("drill {choice} --lexicon few.txt --json --progress progress.json");
        let (said, remarks) = study(&desk, &arguments, &"/skip\n".repeat(9));
        let lines = said.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let tiles = lines.filter_map(|line| Some(line["anagrams"]["tiles"].as_str()?.to_owned()));
        (tiles.collect::<Vec<_>>().join(" "), remarks)
    };
    assert_eq!(asked("--anagrams 4 --ranks 3-9").0, "ARST");
    assert_eq!(asked("--stem tas").0, "AEST ARST");
    let (tiles, remarks) = asked("--words mine.csv");
    assert!(tiles == "AET ARST" && remarks.contains("first zzz"), "{tiles} {remarks}");
    assert_eq!(asked("games --missed-words --go gen").0, "AEINRST");
}

#[test]
fn anagrams_come_by_the_blank_with_their_hooks_and_a_leave_has_a_value() {
    let desk = desk();
    let said = study(&desk, "repl --lexicon few.txt", "anagram ta?\nleave ers?\nleave qq").0;
    assert!(said.contains("E: ATE, EAT, TEA s\n"), "{said}");
    let value = crate::client::ask("words leave ers?").json("words")["value"].as_f64().unwrap();
    assert!(value > 20.0 && said.contains(&format!("?ERS is worth {value:+.1}")), "{said}");
    assert!(crate::client::ask("words leave qq").errors()[0].contains("one too many"));
}
