//! What `tests/fuzz` feeds: each parser, and then the code that trusts what it has parsed.

use std::sync::{Arc, LazyLock};

use crate::common::{Family, Limits, Mode};
use crate::crossword;
use crate::engine::Engine;
use crate::engine::Go;
use crate::games::Position;
use crate::lexicon::{Profile, WordList};
use crate::protocol;
use crate::scan::{self, Scan};
use crate::search::Stop;
use crate::session::{Session, Settings};
use crate::tools::drill::{Schedule, Verdict};
use crate::tools::review::{Grades, ReviewOptions};
use crate::tools::suite;
use crate::{cache::Cache, files};

pub type Parser = fn(&[u8]);

pub const PARSERS: [(&str, Parser); 15] = [
    ("protocol", |bytes| with_text(bytes, protocol)),
    ("edits", |bytes| with_text(bytes, edits)),
    ("requests", |bytes| with_text(bytes, requests)),
    ("settings", |bytes| with_text(bytes, settings)),
    ("pictures", pictures),
    ("following", following),
    ("positions", |bytes| with_text(bytes, positions)),
    ("moves", |bytes| with_text(bytes, moves)),
    ("records", |bytes| with_text(bytes, |text| _ = (record(text), duplicate(text)))),
    ("study", |bytes| with_text(bytes, study)),
    ("suites", |bytes| with_text(bytes, suite)),
    ("grids", |bytes| with_text(bytes, grids)),
    ("words", |bytes| with_text(bytes, |text| words(WordList::new("list".into(), text.into())))),
    ("rules", |bytes| with_text(bytes, crossword::fuzzing::text_files)),
    ("binary", |bytes| {
        crossword::fuzzing::binary_files(bytes);
        words(WordList::of_graph("graph".into(), bytes.into()));
    }),
];

/// An engine for each family of game, with few words, and confined so that no input names a file.
static ENGINES: LazyLock<Vec<Engine>> = LazyLock::new(|| {
    let english = include_str!("../dictionaries/english.txt").lines().enumerate();
    let few = english.filter(|(at, word)| word.len() < 4 || at % 100 == 0).map(|(_, word)| word);
    let words = Arc::new(WordList::new("english".into(), few.collect::<Vec<_>>().join("\n")));
    let prepared = |game: &&str| {
        let mut engine = Engine::new();
        for (name, value) in [("Game", *game), ("Threads", "1"), ("EndgameHash", "1")] {
            engine.set_option(name, value).unwrap();
        }
        engine.resources.options.words = Some(words.clone());
        engine.resources.cache = Cache::default();
        engine.confine();
        engine.prepare().unwrap();
        engine
    };
    // Backwords takes seconds to learn, which only a long run repays.
    let games = ["scrabble", "letterpress", "backwords"];
    games[..if cfg!(fuzzing) { 3 } else { 2 }].iter().map(prepared).collect()
});

fn engines() -> impl Iterator<Item = Engine> {
    ENGINES.iter().map(Engine::sibling)
}

fn with_text(bytes: &[u8], parse: impl Fn(&str)) {
    // To name that game would be to learn it again.
    let is_quick = |text: &String| !text.to_lowercase().contains("backwords");
    if let Some(text) = files::decode_western(bytes.into()).ok().filter(is_quick) {
        parse(&text);
    }
}

fn brief() -> Limits {
    Limits { nodes: Some(8), ..Limits::movetime(std::time::Duration::from_millis(5)) }
}

fn protocol(text: &str) {
    let stop = Stop::default();
    stop.stop();
    let mut engine = ENGINES[text.len() % ENGINES.len()].sibling();
    engine.set_store(Arc::new(crate::record::MemoryStore::default()));
    let is_backwords = engine.loader.family() == Family::Backwords;
    let mut session = Session::new(engine);
    for line in text.lines().take(30) {
        let has = |word| line.to_lowercase().contains(word);
        if !(is_backwords && has("setoption")) {
            protocol::obey_line(&mut session, line, std::io::sink(), &stop);
        }
    }
}

/// Each line is an edit in JSON, or a snapshot to go on from. A refusal changes nothing.
fn edits(text: &str) {
    for engine in engines() {
        let mut session = Session::new(engine);
        session.open_position(None, Vec::new()).unwrap();
        for line in text.lines().take(30) {
            let before = session.snapshot().unwrap();
            let done = match serde_json::from_str(line) {
                Ok(edit) => session.edit(edit).map(drop),
                Err(_) => session.restore(line),
            };
            assert!(done.is_ok() || session.snapshot().unwrap() == before);
        }
        let last = session.snapshot().unwrap();
        session.restore(&last).unwrap();
    }
}

fn requests(_text: &str) {
    #[cfg(all(feature = "page", feature = "fs"))]
    crate::web::Desk::try_requests(ENGINES[0].sibling(), _text);
}

/// The small files of a data folder. Settings that open can be saved, and opened again.
fn settings(text: &str) {
    for name in ["settings.toml", "page/settings.json", "list.lexicon"] {
        let folder = tempfile::tempdir().unwrap();
        let (folder, list) = (folder.path(), folder.path().join("list.txt"));
        std::fs::create_dir(folder.join("page")).unwrap();
        std::fs::write(folder.join(name), text).unwrap();
        if Settings::update(folder, Settings::count_list_change).is_ok() {
            Settings::load(folder).unwrap();
        }
        let _ = Profile::of(&list).map(|profile| profile.to_toml());
    }
}

/// The file itself, and a real picture that the bytes have painted over.
fn pictures(bytes: &[u8]) {
    let files = [Some(bytes.into()), scan::fuzzing::painted(bytes)];
    for file in files.into_iter().flatten() {
        if let Ok(scan) = Scan::read(&file, &Default::default()) {
            follow(&scan, &scan);
        }
    }
}

fn following(bytes: &[u8]) {
    if let Some([earlier, later]) = scan::fuzzing::misread(bytes) {
        follow(&earlier, &later);
    }
}

fn follow(earlier: &Scan, later: &Scan) {
    let mut engine = ENGINES[0].sibling();
    later.view();
    let Ok(mut game) = engine.read_picture(earlier) else { return };
    let _ = game.follow(later);
    engine.read_game(&game.to_json()).unwrap().scene();
}

/// A position is written as it is read, and its best move is legal.
fn try_position(engine: &mut Engine, position: &Position) {
    if let Some(best) = engine.analyse(position, &brief()).ok().and_then(|found| found.best) {
        crate::engine::check_text(position, &best.to_string()).unwrap();
    }
    engine.read_position(&position.to_string()).unwrap().view();
}

fn positions(text: &str) {
    for mut engine in engines() {
        if let Ok(position) = engine.read_position(text) {
            try_position(&mut engine, &position);
        }
    }
}

fn moves(text: &str) {
    for mut engine in engines() {
        let (mut position, mut played) = (engine.start_position().unwrap(), Vec::new());
        for line in text.lines().take(40) {
            let meant = position.readings(line).unwrap_or_default().pop();
            meant.iter().for_each(|action| _ = position.leave(action));
            let listed = meant.map_or(line.into(), |action| action.to_string());
            let is_legal = crate::engine::check_text(&position, &listed).is_ok();
            let is_played = position.play_listed(&listed).is_ok();
            assert!(is_played || !is_legal);
            played.extend(is_played.then_some(listed));
        }
        if !played.is_empty() {
            let infer = Limits { mode: Mode::Infer, ..Limits::iterations(2) };
            let _ = engine.analyse(&position, &infer);
            try_position(&mut engine, &position);
            let mut session = Session::new(engine);
            session.open_position(None, played).unwrap();
            session.game().unwrap().scene();
        }
    }
}

/// A record that opens can be shown, saved, and opened again.
fn record(text: &str) {
    let engine = &mut ENGINES[0].sibling();
    let Ok(mut game) = engine.read_game(text) else { return };
    let _ = (game.scene(), game.to_html(), game.position().to_svg());
    assert_eq!(engine.read_game(&game.to_json()).unwrap().to_json(), game.to_json());
    if let Ok(gcg) = game.to_gcg()
        && !text.trim_start().starts_with('{')
    {
        assert_eq!(engine.read_game(&gcg).unwrap().turns(), game.turns());
    }
    let _ = engine.analyse(game.position(), &brief());
    let _ = (game.challenge(crate::games::ChallengeRule::Double), game.undo(), game.enter("pass"));
}

fn duplicate(text: &str) {
    let engine = &mut ENGINES[0].sibling();
    let Ok(mut game) = engine.read_duplicate(text) else { return };
    let _ = (game.view(), game.sheet());
    assert_eq!(engine.read_duplicate(&game.to_json()).unwrap().to_json(), game.to_json());
    let _ = (game.answer(0, "pass"), game.reveal(), game.undo(), game.correct(1, 0, "pass"));
}

/// What is kept of a person's study: drills, grades, and the backup of them all.
fn study(text: &str) {
    if let Ok(mut schedule) = Schedule::from_json(text) {
        for id in Vec::from_iter(schedule.due(u64::MAX).take(4).map(String::from)) {
            schedule.record(&id, Verdict::Best, 1_800_000_000);
        }
        Schedule::from_json(&schedule.to_json()).unwrap();
    }
    let mut engine = ENGINES[0].sibling();
    if let Ok(mut grades) = Grades::from_json(text) {
        let game = engine.read_game(include_str!("../tests/samples/club.gcg")).unwrap();
        let options = ReviewOptions { limits: brief(), ..ReviewOptions::default() };
        engine.review_with(&game, &options, &mut grades, &Stop::default(), |_| {});
    }
    #[cfg(all(feature = "page", feature = "fs"))]
    crate::web::Desk::try_backup(engine, text);
}

fn suite(text: &str) {
    for case in suite::read(text, "suite").iter().flatten().take(2) {
        // A listing has no limit, and many blanks make a long one.
        if text.matches(['?', '*']).count() < 3 {
            let _ = case.run(
                &mut ENGINES[0].sibling(),
                "scrabble",
                &Go { limits: brief(), ..Go::default() },
            );
        }
    }
}

fn grids(text: &str) {
    let config = ENGINES[0].sibling().crossword_config("").unwrap();
    let read =
        |with_racks| crossword::read_puzzles(text, with_racks, &config).map_while(Result::ok);
    for puzzle in read(true).take(2) {
        let (verdict, after) = puzzle.solve();
        if verdict.is_ok() {
            assert_eq!(puzzle.play_to(&after), verdict);
        }
        after.to_string();
    }
    if let [before, after] = &read(false).take(2).collect::<Vec<_>>()[..] {
        let _ = before.play_to(after);
    }
}

/// Every word that is read is in the trie.
fn words(list: WordList) {
    let labels = "A B C CH E H I İ L·L O S T Ż Σ".split(' ').map(String::from);
    let alphabet = crate::lexicon::Alphabet::new(labels).unwrap();
    let Ok(words) = list.words(&alphabet) else { return };
    let lexicon = crate::lexicon::Lexicon::of(&list, &alphabet);
    let _ = (lexicon.definition("AT"), list.entries());
    assert!(
        words.iter().all(|word| lexicon.trie().contains(word) && lexicon.hook_sets(word).is_some())
    );
}

#[test]
fn each_parser_takes_every_sample_and_seed() {
    let mut count = 0;
    for folder in ["tests/samples", "tests/fuzz/seeds"] {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        for entry in std::fs::read_dir(folder).into_iter().flatten() {
            let Ok(bytes) = std::fs::read(entry.unwrap().path()) else { continue };
            PARSERS.iter().for_each(|(_, parse)| parse(&bytes));
            count += 1;
        }
    }
    assert!(count > 0);
}
