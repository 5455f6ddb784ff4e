use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};

use super::Desk;
use super::failure::plain;
use crate::common::{Contribution, Limits};
use crate::engine::{Engine, Setting};
use crate::search::Stop;

/// A desk whose data folder is this one, and the scene that it showed last.
struct Window(Desk, Value);

impl Window {
    fn new(folder: &Path) -> Self {
        let mut engine = Engine::new();
        engine.set(Setting::DataPath(&folder.to_string_lossy())).unwrap();
        Self(Desk::in_folder(engine, Ok(folder.into()), drop), Value::Null)
    }

    /// The result, or else the error.
    fn ask(&mut self, request: Value) -> Result<Value, Value> {
        let answer = self.0.answer(&request.to_string(), &Stop::default());
        let mut answer: Value = serde_json::from_str(&answer).unwrap();
        let result = answer.get_mut("result").map(Value::take).ok_or(answer["error"].take())?;
        if result.get("revision").is_some() {
            self.1 = result.clone();
        }
        Ok(result)
    }

    fn import(&mut self, text: &str) -> Result<Value, Value> {
        self.ask(json!({ "ask": "import", "text": text, "kind": "scrabble", "list": "default" }))
    }

    fn bookmark(&self) -> Value {
        let scene = &self.1;
        json!({ "game": scene["name"], "revision": scene["revision"], "line": scene["line"], "turn": scene["turn"] })
    }

    fn edit(&mut self, edit: Value) -> Result<Value, Value> {
        self.ask(json!({ "ask": "edit", "bookmark": self.bookmark(), "edit": edit }))
    }

    fn play(&mut self, action: &str) -> Result<Value, Value> {
        self.edit(json!({ "do": "play", "attempt": { "move": action } }))
    }

    fn restore(&mut self, backup: &str) -> Result<Value, Value> {
        self.ask(
            json!({ "ask": "upload", "piece": BASE64_STANDARD.encode(backup), "is_first": true }),
        )?;
        self.ask(json!({ "ask": "restore" }))
    }
}

const QUIZ: &str = "15/15/15/15/15/15/15/6QUIZ5/15/15/15/15/15/15/15 / 0/44 0";

#[test]
fn whoever_goes_out_is_not_shown_the_other_rack_as_their_own() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    let board = "ARbORIOS7/7HOM5/7OBI5/7TEN5/1LURDANE1I5/8EM5/2V5R6/ULEX3DUNGY2O/2G5C2O2A/\
        1KA2NERTZ1WAQF/JoNESES1A1GIP2/ARIA4T1EEL2/B1C4FE1T1I2/O6L1HAUTE1/T6Y3PEDS";
    window.import(&format!("{board} W/DIIINOV 448/436 0")).unwrap();
    let scene = window.play("F5.AW").unwrap();
    assert_eq!([&scene["over"], &scene["viewer"]], [&json!(true), &json!(0)]);
    assert_eq!(scene["racks"][0], json!([]));
}

#[test]
fn an_edit_from_an_older_state_is_refused_and_an_edit_can_be_reverted() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Window::new(folder.path()));
    second.1 = first.import(QUIZ).unwrap();
    first.play("J8.ZOO").unwrap();
    assert_eq!(second.play("pass").unwrap_err()["kind"], "stale");
    assert_eq!(
        second.ask(json!({ "ask": "show", "bookmark": second.bookmark() })).unwrap()["scores"],
        json!([14, 44])
    );
    assert_eq!(first.edit(json!({ "do": "revert" })).unwrap()["turns"], 0);
}

#[test]
fn tiles_make_the_whole_word_along_their_line() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    window.import(QUIZ).unwrap();
    let mut tried = |tiles: &[(usize, usize, &str)]| {
        let tiles = tiles
            .iter()
            .map(|(row, column, label)| json!({ "row": row, "column": column, "label": label }));
        let attempt = json!({ "tiles": tiles.collect::<Vec<_>>() });
        let trial = window.ask(json!({ "ask": "try", "bookmark": window.bookmark(), "attempt": attempt, "is_correction": false }));
        let trial = trial.unwrap();
        trial["move"]["text"].as_str().or(trial["problem"].as_str()).unwrap().to_owned()
    };
    assert_eq!(tried(&[(8, 9, "O")]), "J8.ZO");
    assert_eq!(tried(&[(7, 12, "S"), (7, 10, "Z"), (7, 11, "E")]), "8G.QUIZzES");
    assert_eq!(
        tried(&[(8, 9, "O"), (10, 9, "O")]),
        "The tiles must be in one line, with no gap between them."
    );
    assert_eq!(tried(&[(usize::MAX, 0, "A")]), "Put a tile on the board.");
}

#[test]
fn a_play_follows_a_corrected_first_position_unless_it_no_longer_fits() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    window.import(QUIZ).unwrap();
    window.play("J8.ZOO").unwrap();
    let mut put = |row: usize, label: &str, blank: bool| {
        let setup =
            json!({ "set": "tile", "row": row, "column": 9, "label": label, "blank": blank });
        window.edit(json!({ "do": "setup", "setup": setup }))
    };
    assert!(put(8, "X", false).unwrap_err()["message"].as_str().unwrap().contains("no longer fit"));
    assert_eq!(put(7, "T", false).unwrap()["scores"], json!([5, 44]));
    assert_eq!(put(7, "Z", true).unwrap()["scores"], json!([4, 44]));
}

#[test]
fn the_first_backup_restores_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    let backup = include_str!("../../../tests/samples/backup-v1.json");
    assert_eq!(window.restore(backup).unwrap(), json!({ "games": 1, "lists": 1, "remarks": [] }));
    let home = window.ask(json!({ "ask": "home" })).unwrap();
    assert_eq!(
        (&home["games"][0]["title"], &home["settings"]["banned"]),
        (&json!("Club"), &json!({ "pets": ["DOG"] }))
    );

    window.ask(json!({ "ask": "show", "bookmark": { "game": "club" } })).unwrap();
    window.play("pass").unwrap();
    assert_eq!(window.restore(backup).unwrap()["games"], 0);
    assert_eq!(window.restore(&backup.replace("CAT", "ACT")).unwrap()["games"], 1);
    assert_eq!(
        window.ask(json!({ "ask": "show", "bookmark": { "game": "club" } })).unwrap()["turns"],
        2
    );
}

#[test]
fn a_second_restore_adds_no_copy_and_finishes_one_that_was_cut_short() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    let backup = include_str!("../../../tests/samples/backup-v1.json");
    let backups = ["CAT", "ACT", "TAC"].map(|word| backup.replace("CAT", word));
    for added in [1, 0] {
        for backup in &backups {
            assert_eq!(window.restore(backup).unwrap()["games"], added);
        }
        let home = window.ask(json!({ "ask": "home" })).unwrap();
        let games = home["games"].as_array().unwrap();
        assert_eq!(games.len(), 3);
        assert!(games.iter().all(|game| game["title"] == "Club" && game["me"] == 0), "{home}");
        std::fs::remove_dir_all(folder.path().join("page/cards")).unwrap();
    }
}

#[test]
fn no_name_is_taken_for_a_path() {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("data");
    std::fs::create_dir(&folder).unwrap();
    let mut window = Window::new(&folder);
    let backup = include_str!("../../../tests/samples/backup-v1.json");
    for (old, new) in [
        ("\"pets\": {", "\"../pets\": {"),
        ("\"txt\"", "\"txt/../../x\""),
        ("\"club\"", "\"../../club\""),
    ] {
        assert!(window.restore(&backup.replace(old, new)).is_err(), "{new}");
    }
    for request in [
        json!({ "ask": "delete", "game": "../../club" }),
        json!({ "ask": "remove_list", "list": "../pets" }),
        json!({ "ask": "add_list", "file": "a.txt", "name": "../a", "no_names": false, "fits": false }),
        json!({ "ask": "import", "text": QUIZ, "kind": "scrabble", "list": "dictionaries/english.txt" }),
    ] {
        assert!(window.ask(request.clone()).is_err(), "{request}");
    }
    assert_eq!(std::fs::read_dir(outer.path()).unwrap().count(), 1);
}

#[test]
fn a_refusal_has_no_notation_and_no_advice_for_a_shell() {
    assert_eq!(
        plain("line 3: 8G.PLUM scores 16.5, not ex.AB"),
        "Line 3: 8G PLUM scores 16.5, not exchange AB."
    );
    assert_eq!(plain("the name is taken; choose another with --name"), "The name is taken.");
}

#[test]
fn an_edit_can_be_reverted_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    window.import(QUIZ).unwrap();
    window.play("J8.ZOO").unwrap();
    window.edit(json!({ "do": "count", "count": "doubled" })).unwrap();
    let mut later = Window(Window::new(folder.path()).0, window.1);
    assert_eq!(later.edit(json!({ "do": "revert" })).unwrap()["turns"], 1);
    let first = later.edit(json!({ "do": "revert" })).unwrap();
    assert_eq!((&first["turns"], &first["may_revert"]), (&json!(0), &json!(false)));
}

#[test]
fn an_import_takes_the_chosen_list_and_a_missing_one_keeps_its_name() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("club.txt"), "plum\nmoat").unwrap();
    let mut window = Window::new(folder.path());
    let plum = "#player1 a A\n#player2 b B\n>a: AELMPRU 8G PLUM +16 16\n";
    for text in [plum.into(), format!("#lexicon english\n{plum}"), format!("{QUIZ} lex english;")] {
        let request = json!({ "ask": "import", "text": text, "kind": "scrabble", "list": "club" });
        assert_eq!(window.ask(request).unwrap()["list"], "club", "{text}");
    }
    window.import(&format!("#lexicon CSW24\n{plum}")).unwrap();
    assert_eq!(window.play("pass").unwrap()["missing_list"], "CSW24");

    let setup = json!({ "do": "setup", "setup": { "set": "list", "list": "club" } });
    assert_eq!(window.edit(setup).unwrap()["list"], "club");
    assert_eq!(window.edit(json!({ "do": "revert" })).unwrap()["missing_list"], "CSW24");
}

#[test]
fn a_half_typed_rack_never_says_how_many_tiles_are_held() {
    let board = "ARbORIOS7/7HOM5/7OBI5/7TEN5/1LURDANE1I5/8EM5/2V5R6/ULEX3DUNGY2O/2G5C2O2A/\
                 1KA2NERTZ1WAQF/JoNESES1A1GIP2/ARIA4T1EEL2/B1C4FE1T1I2/O6L1HAUTE1/T6Y3PEDS";
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    assert_eq!(window.import(&format!("{board} / 436/448 0")).unwrap()["is_held_unknown"], true);
    let rack = |tiles: &str| json!({ "do": "rack", "turn": 1, "rack": tiles });
    assert!(window.edit(rack("D")).unwrap_err()["message"].as_str().unwrap().contains("how many"));

    window.edit(json!({ "do": "setup", "setup": { "set": "held", "held": [5, 3] } })).unwrap();
    for (tiles, theirs) in [("D", 0), ("DI", 0), ("DIINO", 3), ("DIIN", 0), ("", 0)] {
        let scene = window.edit(rack(tiles)).unwrap();
        assert_eq!((&scene["held"], &scene["is_held_unknown"]), (&json!([5, 3]), &json!(false)));
        assert_eq!(scene["racks"][1].as_array().unwrap().len(), theirs, "{tiles}");
    }
    let setup = json!({ "set": "score", "seat": 1, "points": 450 });
    assert_eq!(
        window.edit(json!({ "do": "setup", "setup": setup })).unwrap()["held"],
        json!([5, 3])
    );
}

#[test]
fn a_gcg_has_none_of_the_computers_tiles_until_the_game_is_over() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    let new = json!({ "ask": "new", "kind": "scrabble", "list": "english", "way": "computer",
        "players": ["Ann", ""], "me": 0, "strength": 1, "challenge_rule": "void" });
    let name = window.ask(new).unwrap()["name"].clone();
    window.play("pass").unwrap();
    let mut export =
        |format| window.ask(json!({ "ask": "export", "game": name, "format": format }));
    let record: Value = serde_json::from_str(export("json").unwrap().as_str().unwrap()).unwrap();
    let secret = record["racks"][1].as_str().unwrap();
    assert!(!export("gcg").unwrap().as_str().unwrap().contains(secret));

    window.play(&format!("ex.{secret}")).unwrap();
    let gcg = json!({ "ask": "export", "game": name, "format": "gcg" });
    let seen = window.ask(gcg.clone()).unwrap();
    assert!(seen.as_str().unwrap().contains(">Cazique:  -7 +0 0"), "{seen}");
    window.edit(json!({ "do": "resign", "seat": 0 })).unwrap();
    assert!(window.ask(gcg).unwrap().as_str().unwrap().contains(secret));
}

#[test]
fn the_settings_of_the_prompt_and_of_the_page_are_merged() {
    let (folder, samples) = (tempfile::tempdir().unwrap(), Path::new("tests/samples"));
    std::fs::create_dir(folder.path().join("page")).unwrap();
    for (sample, home) in
        [("settings-v1.toml", "settings.toml"), ("page-settings-v1.json", "page/settings.json")]
    {
        std::fs::copy(samples.join(sample), folder.path().join(home)).unwrap();
    }
    let mut window = Window::new(folder.path());
    window.import(QUIZ).unwrap();
    let check = json!({ "ask": "words", "bookmark": window.bookmark(), "look_up": "check", "text": "quiz zq zoo zzz cat" });
    assert_eq!(window.ask(check.clone()).unwrap()["words"], json!(["ZQ", "ZZZ", "CAT"]));

    window
        .ask(json!({ "ask": "judge", "list": "english", "word": "cat", "verdict": "banned" }))
        .unwrap();
    assert_eq!(window.ask(check).unwrap()["words"], json!(["ZQ", "ZZZ"]));
    let written = std::fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    assert_eq!(written, include_str!("../../../tests/samples/settings-v2.toml"));
    let home = Window::new(folder.path()).ask(json!({ "ask": "home" })).unwrap();
    assert_eq!(home["settings"]["preferences"]["is_muted"], true);
}

#[test]
fn a_game_is_neither_made_nor_deleted_if_its_card_cannot_be_written() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    let name = window.import(QUIZ).unwrap()["name"].clone();
    // Nothing can be written below a file.
    std::fs::create_dir(folder.path().join("page/deleted")).unwrap();
    std::fs::write(folder.path().join("page/deleted/cards"), "").unwrap();
    assert!(window.ask(json!({ "ask": "delete", "game": name })).is_err());
    std::fs::remove_dir_all(folder.path().join("page/cards")).unwrap();
    std::fs::write(folder.path().join("page/cards"), "").unwrap();
    assert!(window.import(QUIZ).is_err());

    let home = window.ask(json!({ "ask": "home" })).unwrap();
    let count = |shelf: &str| home[shelf].as_array().unwrap().len();
    assert_eq!((count("games"), count("deleted")), (1, 0));
}

#[test]
fn a_wrong_total_is_marked_and_the_doubled_count_can_be_chosen() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    let scene = window.import(">a: AEINRST 8G AT +4 4\n>b: EOQUVXZ 9G XU +25 52\n").unwrap();
    assert_eq!([0, 1].map(|at| scene["rows"][at]["sum"].clone()), [Value::Null, json!(25)]);
    assert_eq!(
        window.edit(json!({ "do": "count", "count": "doubled" })).unwrap()["count"],
        "doubled"
    );
    assert_eq!(
        window.edit(json!({ "do": "count", "count": "transferred" })).unwrap()["count"],
        "transferred"
    );
}

#[test]
fn a_clock_charges_the_person_on_turn_and_no_word_is_judged_before_a_challenge() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    let new = json!({ "ask": "new", "kind": "scrabble", "list": "default", "way": "deal", "players": ["Ann", "Bob"], "strength": 1, "challenge_rule": "double", "minutes": 1 });
    let scene = window.ask(new).unwrap();
    assert_eq!((&scene["is_shared"], &scene["me"]), (&json!(true), &Value::Null));
    let rack = scene["racks"][0].as_array().unwrap().iter().filter(|face| face["label"] != "?");
    let tiles = (7..9)
        .zip(rack)
        .map(|(column, face)| json!({ "row": 7, "column": column, "label": face["label"] }));
    let attempt = json!({ "tiles": tiles.collect::<Vec<_>>() });
    let request = json!({ "ask": "try", "bookmark": window.bookmark(), "attempt": attempt, "is_correction": false });
    let words = window.ask(request).unwrap()["words"].take();
    assert!(words[0]["word"].is_string() && words[0]["is_listed"].is_null());

    let edit = json!({ "do": "play", "attempt": attempt });
    let scene = window
        .ask(json!({ "ask": "edit", "bookmark": window.bookmark(), "edit": edit, "spent": 61_000 }))
        .unwrap();
    assert_eq!(scene["clock"], json!({ "left": [-1000, 60_000], "running": 1 }));
    assert_eq!((&scene["rows"][0]["tiles"], &scene["racks"][0]), (&json!(""), &json!([])));
    assert_eq!(scene["remarks"], json!([]));
    let scene = window.edit(json!({ "do": "resign", "seat": 1 })).unwrap();
    assert_eq!(
        (&scene["rows"][1]["kind"], &scene["rows"][1]["score"]),
        (&json!("overtime"), &json!(-10))
    );
}

#[test]
fn a_list_is_loaded_once_whether_it_is_named_or_the_default() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    let [first, second] = [(); 2].map(|()| {
        window.import("#lexicon english\n>a: AELMPRU 8G PLUM +16 16\n").unwrap();
        window.0.session.position().unwrap().clone()
    });
    assert!(std::ptr::eq(first.lexicon(), second.lexicon()));

    let text = ">a: AELMPRU 8G PLUM +16 16\n";
    for (list, used) in [("default", "american"), ("english", "english"), ("default", "american")] {
        let request = json!({ "ask": "import", "text": text, "kind": "crossplay", "list": list });
        assert_eq!(window.ask(request).unwrap()["list"], used);
    }
}

#[test]
fn a_season_that_has_been_seen_opens_no_game_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    let names = ["PLUM +16 16", "LUMP +16 16"].map(|play| {
        let name = window.import(&format!(">a: AELMPRU 8G {play}\n")).unwrap()["name"].clone();
        window.ask(json!({ "ask": "sit", "game": name, "seat": 0 })).unwrap();
        name
    });
    let season = window.ask(json!({ "ask": "season" })).unwrap();
    assert_eq!(season["due"].as_array().unwrap().len(), 2);
    for name in names {
        window.ask(json!({ "ask": "show", "bookmark": { "game": name } })).unwrap();
        assert_eq!(window.ask(json!({ "ask": "season" })).unwrap(), season);
        assert_eq!(window.0.open.name, name);
    }
}

#[test]
fn a_helper_meets_other_worlds_and_its_work_is_added() {
    let folder = tempfile::tempdir().unwrap();
    let (mut lead, mut helper) = (Window::new(folder.path()), Window::new(folder.path()));
    lead.import(&QUIZ.replace(" / ", " ADEGLOW/ ")).unwrap();
    let (bookmark, nothing) = (lead.bookmark(), json!({ "ask": "pool", "contributions": [] }));
    assert!(lead.ask(nothing).unwrap_err().to_string().contains("no search"));

    helper.ask(json!({ "ask": "show", "bookmark": bookmark })).unwrap();
    let (limits, stop) = (|| Limits::iterations(400), &Stop::default());
    let own = lead.0.session.analyse(limits(), stop, |_| {}).unwrap();
    let parts = [0, 1].map(|number| helper.0.session.help(number, limits(), stop).unwrap());
    let equity = |part: &Contribution| json!(part)["means"][0]["equity"].as_f64().unwrap();
    let equities = [&own.contribution(), &parts[0], &parts[1]].map(equity);
    assert!(equities[0] != equities[1] && equities[1] != equities[2]);

    let found = lead.ask(json!({ "ask": "pool", "contributions": parts })).unwrap();
    assert!(found["nodes"].as_u64().unwrap() > 2 * own.progress.unwrap().nodes);
    let pooled = lead.0.session.shown().unwrap().last_with_lookahead.clone().unwrap();
    let (best, alone) = (&pooled.candidates[0], &own.candidates[0]);
    assert!(best.worlds > alone.worlds && best.equity_error < alone.equity_error);
    assert!((best.equity - equities.iter().sum::<f64>() / 3.0).abs() < 2.0);
    assert_eq!(found["candidates"][0]["chance"], json!(best.chance));
}
