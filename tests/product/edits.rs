//! Random edits give the same game through every front end, and none loses or invents a move.

use cazique::web::Desk;
use cazique::{Edit, Engine, Game, Limits, Mode, Session, Stop};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::client::{self, ask, sample, start};

/// An edit of the main line with a turn in view: as JSON, and as the REPL has it.
struct Step {
    turn: usize,
    json: Value,
    text: String,
}

fn edit(json: Value) -> Edit {
    serde_json::from_value(json).unwrap()
}

fn random_step(session: &mut Session, rng: &mut SmallRng) -> Step {
    session.edit(Edit::Variation { number: 0 }).unwrap();
    let turn = rng.random_range(1..=session.game().unwrap().turns() + 1);
    session.edit(Edit::GoTo { turn: Some(turn) }).unwrap();
    let (seat, points) = (rng.random_range(0..2), rng.random_range(0..40));
    let rack: String =
        (0..7).map(|_| char::from(b"AAEEIORSTNLD"[rng.random_range(0..12)])).collect();
    let position = session.position().unwrap().clone();
    let found = session.engine.analyse(&position, &Limits::mode(Mode::Gen));
    let moves = found.map(|analysis| analysis.candidates).unwrap_or_default();
    let action =
        moves.get(rng.random_range(0..10)).map_or("pass".into(), |it| it.action.to_string());
    let (attempt, player) = (json!({ "move": action }), seat + 1);
    #[rustfmt::skip]
    let choices = [
        (json!({ "do": "play", "attempt": attempt }), format!("move {action}")),
        (json!({ "do": "correct", "turn": turn, "attempt": attempt }), format!("correct {turn} {action}")),
        (json!({ "do": "insert", "turn": turn, "attempt": attempt }), format!("insert {turn} {action}")),
        (json!({ "do": "explore", "moves": [action] }), format!("explore {action}")),
        (json!({ "do": "remove", "turn": turn }), format!("remove {turn}")),
        (json!({ "do": "take_back" }), "undo".into()),
        (json!({ "do": "rack", "turn": turn, "rack": rack }), format!("rack {turn} {rack}")),
        (json!({ "do": "score", "turn": turn, "points": points }), format!("score {turn} {points}")),
        (json!({ "do": "total", "seat": seat, "points": points }), format!("total {player} {points}")),
        (json!({ "do": "penalty", "seat": seat, "points": points }), format!("penalty {player} {points}")),
        (json!({ "do": "withdraw" }), "withdraw".into()),
        (json!({ "do": "bonus", "points": points }), format!("bonus {points}")),
        (json!({ "do": "add_note", "text": rack }), format!("note {rack}")),
        (json!({ "do": "name", "seat": seat, "name": rack }), format!("name {player} {rack}")),
        (json!({ "do": "count", "count": "doubled" }), "count doubled".into()),
        (json!({ "do": "count", "count": "transferred" }), "count transferred".into()),
        (json!({ "do": "revert" }), "revert".into()),
    ];
    let (json, text) = choices[rng.random_range(0..choices.len())].clone();
    Step { turn, json, text }
}

/// How many moves all the lines of a game have.
fn moves_in(game: &Game) -> usize {
    let mut main = game.clone();
    main.go_to_main_line();
    main.turns() + game.variations().iter().map(|line| line.moves.len()).sum::<usize>()
}

/// Makes some edits in a session of the library, and returns them with the game that they lead to.
fn through_the_library(gcg: &str, seed: u64) -> (Vec<Step>, String) {
    let (mut session, rng) = (Session::new(Engine::new()), &mut SmallRng::seed_from_u64(seed));
    let game = session.engine.read_game(gcg).unwrap();
    session.open(game);
    let (mut steps, mut earlier) = (Vec::new(), Vec::new());
    for _ in 0..25 {
        let step = random_step(&mut session, rng);
        let before = session.game().unwrap().clone();
        let is_made = session.edit(edit(step.json.clone())).is_ok();
        let after = session.game().unwrap().clone();
        let (old, new, context) =
            (before.to_json(), after.to_json(), (seed, step.turn, &step.text));
        match step.text.split(' ').next().unwrap() {
            "revert" if is_made => assert_eq!(Some(&new), earlier.pop().as_ref(), "{context:?}"),
            _ if !is_made => assert_eq!(old, new, "{context:?}"),
            word => {
                assert!(moves_in(&after) >= moves_in(&before), "{context:?}");
                let may_add = ["move", "explore", "insert", "remove"].contains(&word);
                assert!(may_add || moves_in(&after) == moves_in(&before), "{context:?}");
                earlier.extend((old != new).then_some(old));
            }
        }
        assert_eq!(session.engine.read_game(&new).unwrap().to_json(), new, "{context:?}");
        steps.push(step);
    }
    (steps, session.game().unwrap().to_json())
}

fn script(steps: &[Step], prefix: &str) -> String {
    let lines = |Step { turn, text, .. }: &Step| {
        let main = json!({ "do": "variation", "number": 0 });
        format!("{prefix}edit {main}\n{prefix}turn {turn}\n{prefix}{text}\n")
    };
    steps.iter().map(lines).collect()
}

fn through_the_protocol(path: &str, steps: &[Step]) -> String {
    let replies = ask(format!("position gcg {path}\n{}game export json", script(steps, "game ")));
    replies.json("export").as_str().unwrap().into()
}

/// The REPL is started again half way.
fn through_the_repl(path: &str, steps: &[Step]) -> String {
    let (home, (first, later)) = (client::Desk::new(), steps.split_at(steps.len() / 2));
    let first = format!("load {path}\n{}game save kept", script(first, ""));
    for lines in [first, format!("resume kept\n{}save last.json", script(later, ""))] {
        assert!(
            start(home.program().arg("repl"), &lines).wait_with_output().unwrap().status.success()
        );
    }
    std::fs::read_to_string(home.path("last.json")).unwrap()
}

/// Each request goes to a new desk, as if the page had been loaded again.
fn through_the_desk(gcg: &str, steps: &[Step]) -> String {
    let (folder, mut engine) = (tempfile::tempdir().unwrap(), Engine::new());
    engine.prepare().unwrap();
    let ask = |request: Value| {
        let mut desk = Desk::with_folder(engine.sibling(), folder.path());
        let answer = desk.answer(&request.to_string(), &Stop::default());
        serde_json::from_str::<Value>(&answer).unwrap()["result"].take()
    };
    let import = json!({ "ask": "import", "text": gcg, "kind": "scrabble", "list": "default" });
    let name = ask(import)["name"].take();
    for Step { turn, json, .. } in steps {
        ask(json!({ "ask": "edit", "bookmark": { "game": name, "turn": turn }, "edit": json }));
    }
    ask(json!({ "ask": "export", "game": name, "format": "json" })).as_str().unwrap().into()
}

#[test]
fn random_edits_give_the_same_game_through_every_front_end() {
    let path = sample("club.gcg");
    let gcg = std::fs::read_to_string(&path).unwrap();
    for seed in 0..6 {
        let (steps, game) = through_the_library(&gcg, seed);
        assert_eq!(through_the_protocol(&path, &steps), game, "seed {seed}");
        assert_eq!(through_the_repl(&path, &steps), game, "seed {seed}");
        assert_eq!(through_the_desk(&gcg, &steps), game, "seed {seed}");
    }
}

#[test]
fn a_withdrawal_waits_alike_in_a_game_that_was_opened_again() {
    let mut engine = Engine::new();
    let mut game = Game::new(engine.start_position().unwrap());
    game.enter("8H BOWL").unwrap();
    game.set_rack("DEEEGIY").unwrap();
    game.enter("H8 BYE").unwrap();
    game.withdraw().unwrap();
    let reopened = engine.read_game(&game.to_json()).unwrap();
    let [game, reopened] = [game, reopened].map(|mut game| {
        game.correct(1, "H8 BOWL").unwrap();
        assert!(game.events().last().unwrap().waiting().is_some());
        game.to_json()
    });
    assert_eq!(game, reopened);
}
