//! Reviews of many games: folders, names, phonies, luck, and the stored grades.

use std::fs;

use serde_json::{Value, json};

use crate::client::{Desk, case, sample, start, text};

const OPENING: &str = "#player1 ann Ann Lee\n#player2 bob Bob\n>ann: AEINRST 8G TEA +6 6\n";

/// Runs the program with a cache of grades of its own, and returns its output and its remarks.
pub fn study(desk: &Desk, arguments: &str, input: &str) -> (String, String) {
    let mut command = desk.program();
    command.env("CAZIQUE_CACHE", desk.path("cache")).args(arguments.split(' '));
    let output = start(&mut command, input).wait_with_output().unwrap();
    (text(&output.stdout).into(), text(&output.stderr).into())
}

/// A desk with a short list of words, which needs no index in the cache.
pub fn desk() -> Desk {
    let desk = Desk::new();
    desk.file("few.txt", "tea\nteas\nat\nta\neat\nate\nretinas\nnastier\nrain\nstar");
    fs::create_dir_all(desk.path("games/later")).unwrap();
    desk.file("games/round-9.gcg", OPENING);
    desk
}

fn review(desk: &Desk, arguments: &str) -> Value {
    let (report, remarks) =
        study(desk, &format!("review --json --lexicon few.txt {arguments}"), "");
    serde_json::from_str(&report).unwrap_or_else(|_| panic!("{remarks}"))
}

fn stored_grades(desk: &Desk) -> Vec<std::path::PathBuf> {
    let files = fs::read_dir(desk.path("cache/grades")).unwrap();
    files.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_folder_is_its_games_in_order_and_a_player_may_have_several_names() {
    let desk = desk();
    desk.file("games/round-10.GCG", ">bob: AEINRST 8G TEA +6 6\n>alee: AEINRST 8G ...S +4 4");
    desk.file("games/later/final.gcg", ">cy: AEINRST 8G TEA +6 6\n>di: AEINRST 8G ...S +4 4");
    desk.file("games/notes.txt", "no game");
    desk.file("games/._round-9.gcg", "\0");
    let arguments = "games --go gen --player Ann_Lee --player ALEE";
    study(&desk, &format!("review {arguments} --out games/season.json"), "");
    let report = review(&desk, arguments);
    let rows = report["season"]["games"].as_array().unwrap().iter();
    let rows: Vec<_> =
        rows.map(|row| json!([row["name"], row["player"], row["missed_bingos"]])).collect();
    assert_eq!(rows, [json!(["games/round-9.gcg", 0, 1]), json!(["games/round-10.GCG", 1, 1])]);
    let worst = &report["season"]["worst"][0]["turn"];
    assert!(worst["position"].as_str().unwrap().contains(" AEINRST/ 0/0 "));
    assert!(worst["grade"]["explanation"]["reasons"][0].as_str().unwrap().contains("beats 8G TEA"));
    assert_eq!(review(&desk, "games --go gen")["games"].as_array().unwrap().len(), 3);

    fs::create_dir(desk.path("none")).unwrap();
    assert!(study(&desk, "review none", "").1.contains("none: the folder holds no game"));
}

#[test]
fn a_phony_that_stood_and_the_missed_challenge_are_flagged() {
    let desk = desk();
    let report = review(&desk, &format!("{} --depth 1", case("phony-stood.gcg")));
    let (game, turn) = (&report["games"][0], &report["games"][0]["turns"][0]);
    assert_eq!(
        [&turn["phonies"], &turn["grade"]["mistake"]],
        [&json!(["TRAINSE"]), &json!("phony")]
    );
    assert_eq!(["played", "best"].map(|which| &turn["grade"][which]["legal"]), [false, true]);
    assert_eq!(game["missed_challenges"][0]["player"], 1);
    for format in ["table", "gcg", "html"] {
        let arguments = format!(
            "review {} --lexicon few.txt --go gen --format {format}",
            case("phony-stood.gcg")
        );
        let said = study(&desk, &arguments, "").0;
        assert!(said.contains("phony") && said.contains("missed challenge by Bob"), "{said}");
    }

    // A word that was challenged and ruled good is in the players' list, if not in ours.
    let upheld = fs::read_to_string(case("phony-stood.gcg")).unwrap() + ">a: (challenge) +5 71\n";
    let report = review(&desk, &format!("{} --go gen", desk.file("upheld.gcg", upheld)));
    assert!(report["games"][0]["missed_challenges"].is_null());
    assert!(report["games"][0]["turns"][0]["grade"]["mistake"].is_null());
}

#[test]
fn a_stored_grade_is_used_again_only_under_the_same_setting() {
    let desk = desk();
    let grade = |flags: &str| {
        review(&desk, &format!("games --nodes 300{flags}"))["games"][0]["turns"][0]["grade"].take()
    };
    let first = grade("");
    assert_eq!(grade(""), first);

    // A figure that is changed in the store shows whether that was used.
    let [file] = &stored_grades(&desk)[..] else { panic!("one game has one file") };
    let mut stored: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    let search =
        stored["sets"][0]["searches"].as_object_mut().unwrap().values_mut().next().unwrap();
    search["moves"][0]["equity"] = json!(999.0);
    let is_used = |flags: &str| {
        fs::write(file, stored.to_string()).unwrap();
        grade(flags)["best"]["equity"] == 999.0
    };
    assert!(is_used("") && is_used(" --player ann") && is_used(" --threads 1"));
    for other in [" --depth 2", " --eval leaves", " --seed 1", " --win-table wwf", " --fresh"] {
        assert!(!is_used(other), "{other}");
    }
    fs::write(file, "{").unwrap();
    assert_eq!(grade(""), first);
    desk.file("few.txt", "tea\nretinas");
    assert!(!is_used(""));
}

#[test]
fn adding_a_game_or_a_turn_grades_only_that() {
    let mut engine = cazique::Engine::new();
    let (mut grades, mut options) = (cazique::Grades::default(), cazique::ReviewOptions::default());
    options.limits = cazique::Limits::iterations(50);
    let mut searched = |gcg: &str| {
        let game = engine.read_game(gcg).unwrap();
        grades = cazique::Grades::from_json(&grades.to_json()).unwrap();
        engine.review_with(&game, &options, &mut grades, &cazique::Stop::default(), |_| {}).searched
    };
    let longer = format!("{OPENING}>bob: AEINRST 8G ...S +4 4");
    assert_eq!([OPENING, OPENING, &longer, OPENING].map(&mut searched), [1, 0, 1, 0]);
}

#[test]
fn luck_and_play_add_up_and_a_hidden_rack_has_no_luck() {
    let desk = Desk::new();
    let run = |arguments: String| {
        let output =
            start(desk.program().args(arguments.split(' ')), "").wait_with_output().unwrap();
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["season"].take()
    };
    let season = run(format!("review {} --go gen --json --player ann", sample("club.gcg")));
    let row = &season["games"][0];
    let [luck, play, spread] = ["luck", "play", "spread"].map(|name| row[name].as_f64().unwrap());
    assert!(luck != 0.0 && (luck + play - spread).abs() < 1e-9 && row["luck_is_whole"] == true);

    let game = desk.file("one-sided.gcg", format!("{OPENING}>bob: S 8G ...S +4 4"));
    let rows = run(format!("review {game} --go gen --json"))["games"].take();
    assert!(rows[0]["luck"].as_f64() > Some(20.0) && rows[0]["luck_is_whole"] == false);
    assert!(rows[1]["luck"].is_null());
}

#[test]
fn grades_of_version_1() {
    let text = fs::read_to_string(sample("grades-v1.json")).unwrap();
    let again = cazique::Grades::from_json(&text).unwrap().to_json();
    assert_eq!(
        serde_json::from_str::<Value>(&again).unwrap(),
        serde_json::from_str::<Value>(&text).unwrap()
    );
}

#[test]
fn the_figures_of_a_season_add_up() {
    let desk = Desk::new();
    let club = fs::read_to_string(sample("club.gcg")).unwrap();
    let lines: Vec<&str> = club.lines().collect();
    let cut = |left_out: usize| {
        desk.file(&format!("{left_out}.gcg"), lines[..lines.len() - left_out].join("\n"))
    };
    let games = [0, 0, 4, 18, 8, 16, 12].map(cut).join(" ");
    let arguments = format!("review {games} --go gen --json --player ann");
    let output = start(desk.program().args(arguments.split(' ')), "").wait_with_output().unwrap();
    assert!(text(&output.stderr).contains("0.gcg repeats an earlier game"));
    let season = serde_json::from_slice::<Value>(&output.stdout).unwrap()["season"].take();
    let rows = season["games"].as_array().unwrap();
    let sum = |rows: &[Value], name: &str| {
        rows.iter().map(|row| row[name].as_f64().unwrap()).sum::<f64>()
    };
    for (half, rows) in [("earlier", &rows[..3]), ("later", &rows[3..])] {
        let rate = sum(rows, "equity_lost") / sum(rows, "graded");
        assert!(rows.len() == 3 && (season["trend"][half].as_f64().unwrap() - rate).abs() < 1e-9);
    }
    let spread = format!(
        "In the 1 finished game with enough racks, the mean spread is {:+.1}",
        sum(&rows[..1], "spread")
    );
    assert!(season["summary"][1].as_str().unwrap().starts_with(&spread), "{}", season["summary"]);
    assert_eq!(
        season["missed_bingos"].as_array().unwrap().len() as f64,
        sum(rows, "missed_bingos")
    );
}

#[test]
fn with_a_stand_in_list_a_word_that_stood_is_no_phony_and_every_format_says_so() {
    let desk = Desk::new();
    let game = desk
        .file("named.gcg", "#lexicon NWL2023\n>a: AEINRST 8D TRAINSE +66 66\n>b: AEINRST - +0 0");
    let review = |format: &str| {
        let arguments = ["review", &game, "--go", "gen", "--format", format];
        String::from(text(&desk.program().args(arguments).output().unwrap().stdout))
    };
    for format in ["table", "gcg", "html"] {
        let said = review(format);
        assert!(said.contains("american in place of NWL2023"), "{said}");
        assert!(!said.contains("phony") && !said.contains("missed challenge"), "{said}");
    }
    let game = serde_json::from_str::<Value>(&review("json")).unwrap()["games"][0].take();
    assert_eq!([&game["lexicon"], &game["asked_lexicon"]], ["american", "NWL2023"]);
    assert!(game["turns"][0]["phonies"].is_null() && game["missed_challenges"].is_null());
}

#[test]
fn a_reviewed_game_names_the_list_that_was_chosen_for_it() {
    let desk = desk();
    let said = study(&desk, "review games --lexicon few.txt --go gen --format gcg", "").0;
    assert!(said.contains("#lexicon few\n"), "{said}");
}
