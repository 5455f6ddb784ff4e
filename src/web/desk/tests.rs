use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};

use super::Desk;
use super::failure::plain;
use crate::engine::{Engine, Setting};
use crate::search::Stop;

/// A desk whose data folder is this one, and the scene that it showed last.
struct Window(Desk, Value);

impl Window {
    fn new(folder: &Path) -> Self {
        let mut engine = Engine::new();
        engine.set(Setting::DataPath(&folder.to_string_lossy())).unwrap();
        Self(Desk { folder: Ok(folder.into()), ..Desk::new(engine, drop) }, Value::Null)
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
        self.ask(json!({ "ask": "import", "text": text, "kind": "scrabble", "list": "english" }))
    }

    fn spot(&self) -> Value {
        let scene = &self.1;
        json!({ "game": scene["name"], "revision": scene["revision"], "line": scene["line"], "turn": scene["turn"] })
    }

    fn edit(&mut self, edit: Value) -> Result<Value, Value> {
        self.ask(json!({ "ask": "edit", "spot": self.spot(), "edit": edit }))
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
fn an_edit_from_an_older_state_is_refused_and_an_edit_can_be_reverted() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Window::new(folder.path()));
    second.1 = first.import(QUIZ).unwrap();
    first.play("J8.ZOO").unwrap();
    assert_eq!(second.play("pass").unwrap_err()["kind"], "stale");
    assert_eq!(
        second.ask(json!({ "ask": "show", "spot": second.spot() })).unwrap()["scores"],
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
        let trial = window.ask(json!({ "ask": "try", "spot": window.spot(), "attempt": attempt, "is_correction": false }));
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

    window.ask(json!({ "ask": "show", "spot": { "game": "club" } })).unwrap();
    window.play("pass").unwrap();
    assert_eq!(window.restore(backup).unwrap()["games"], 0);
    assert_eq!(window.restore(&backup.replace("CAT", "ACT")).unwrap()["games"], 1);
    assert_eq!(
        window.ask(json!({ "ask": "show", "spot": { "game": "club" } })).unwrap()["turns"],
        2
    );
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
