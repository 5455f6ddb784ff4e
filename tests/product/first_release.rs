//! What was written against the first release still works: its library, and its manual's examples.

use std::time::Duration;

use cazique::{
    Certainty, Engine, Error, ErrorKind, Go, Info, Mode, Progress, Scoring, Standing, Stop,
    TimeLeft, WordScore,
};

use crate::client::suite;
use crate::manual::{examples, replay};

fn search(
    engine: &mut Engine,
    change: impl FnOnce(&mut Go),
) -> Result<(Option<String>, Vec<Info>), Error> {
    let (mut go, mut infos) = (Go::default(), Vec::new());
    change(&mut go);
    let best = engine.go(&go, &Stop::default(), |info| infos.push(info))?;
    Ok((best, infos))
}

fn engine_at(start: Option<&str>, moves: &[&str]) -> Engine {
    let mut engine = Engine::default();
    engine.set_option("MultiPV", "2").and_then(|()| engine.prepare()).unwrap();
    engine.set_position(start, moves).unwrap();
    engine
}

#[test]
fn positions_and_moves_are_text() {
    let mut engine = engine_at(None, &["8G.QUIX"]);
    assert_eq!(engine.take_notes(), ["8G.QUIX makes QUIX, not in english"]);
    engine.set_position(None, &["8G.QUIZ"]).and_then(|()| engine.set_racks("AEINRS?")).unwrap();
    assert!(engine.position().unwrap().ends_with(" ?AEINRS/ 0/44 0"));
    let Standing { mover, scores, is_over, winner, .. } = engine.standing().unwrap();
    assert_eq!((mover, scores, is_over, winner), (1, [44, 0], false, None));

    let Scoring { score, words, bonus, .. } = engine.check("J8.ZAS").unwrap().unwrap();
    let WordScore { word, letters, factor, score: of_word, .. } = &words[0];
    assert_eq!((score, bonus, word.as_str(), *factor, *of_word), (14, 0, "ZAS", 1, 14));
    assert_eq!(letters[0], ("Z".to_owned(), 10));
    assert_eq!(engine.check("J8.ZN"), Ok(Err("ZN is not in english".to_owned())));
    engine.new_game();
    assert_eq!(engine.position().unwrap_err().kind(), ErrorKind::NoPosition);
}

#[test]
fn each_refusal_has_its_kind() {
    let mut engine = engine_at(None, &["rack.ADEGLOW"]);
    let kinds = [
        engine.set_option("Threads", "0").unwrap_err(),
        search(&mut engine, |go| go.depth = Some(0)).unwrap_err(),
        search(&mut engine, |go| go.mode = Mode::Endgame).unwrap_err(),
        engine.set_racks("ZZ").unwrap_err(),
        engine.set_position(None, &["1A.AT"]).unwrap_err(),
    ]
    .map(|error| error.clone().kind());
    use ErrorKind::*;
    assert_eq!(kinds, [BadOption, BadLimit, Unsupported, BadPosition, BadMove]);
    assert_eq!(UnknownCommand.to_string(), "unknown-command");
}

#[test]
fn every_limit_is_taken_and_a_sampled_search_is_reported() {
    let mut engine = engine_at(None, &["8G.QUIZ", "rack.ADEGLOW"]);
    let mut clock = TimeLeft::default();
    (clock.time, clock.increment) = (Some(Duration::from_secs(600)), Some(Duration::ZERO));
    let (best, infos) = search(&mut engine, |go| {
        (go.mode, go.search_moves, go.also_search_moves) =
            (Mode::Sim, vec!["9I.DOW".into()], vec!["pass".into()]);
        (go.depth, go.iterations, go.nodes) = (Some(2), Some(100), Some(1 << 30));
        (go.movetime, go.clock, go.clocks) = (Some(Duration::from_secs(60)), clock, [clock; 2]);
        (go.certainty, go.first_win, go.use_inference) = (Some(Certainty::P99), true, true);
        (go.threads, go.infinite) = (Some(1), false);
    })
    .unwrap();
    assert_eq!(best.as_deref(), Some("9I.DOW"));
    assert!(matches!(&infos[0], Info::Provenance { leaves, win_table, lexicon, .. }
        if leaves.starts_with("scrabble") && win_table == "scrabble" && lexicon == "english"));
    assert_eq!(infos[1], Info::Ignored("firstwin"));
    assert!(
        matches!(infos[2], Info::Progress(Progress { depth: 2, width, time, nodes, cutoffs, .. })
        if width > 0 && time > Duration::ZERO && nodes > cutoffs)
    );
    assert!(matches!(&infos[3], Info::Simulated {
        action, rank: 1, depth: 2, winning_chance, winning_chance_error, equity, equity_error, worlds, ..
    } if action == "9I.DOW" && winning_chance > winning_chance_error && equity.is_finite() && *equity_error > 0.0 && *worlds > 0));
    assert_ne!(Certainty::P95, Certainty::P98);
}

#[test]
fn every_other_kind_of_search_is_reported() {
    let last = |engine: &mut Engine, mode, count: usize| {
        let (_, infos) =
            search(engine, |go| (go.mode, go.depth) = (mode, (mode == Mode::Peg).then_some(2)))
                .unwrap();
        infos[infos.len() - count..].to_vec()
    };
    let mut engine = engine_at(None, &["8G.QUIZ", "rack.AEINRS?"]);
    assert!(
        matches!(&last(&mut engine, Mode::Gen, 2)[0], Info::Listed { action, score, equity, leave, .. }
        if action.len() > 8 && *equity > 80.0 && *score > 80 && leave.is_empty())
    );
    assert!(matches!(&last(&mut engine, Mode::Infer, 1)[0], Info::Inferred { leave, chance, .. }
        if leave.len() == 3 && *chance > 0.0));
    engine.set_option("Strength", "3").unwrap();
    assert!(last(&mut engine, Mode::Auto, 2).contains(&Info::Note("chosen at Strength 3".into())));

    let mut engine = engine_at(Some(&suite("endgames.cgp")[0]), &[]);
    assert!(
        matches!(&last(&mut engine, Mode::Endgame, 2)[..], [Info::Endgame { depth, spread, line, .. }, Info::Proven]
        if *depth > 0 && spread.abs() < 1000 && !line.is_empty())
    );
    let mut engine = engine_at(Some(&suite("hard/pre-endgames.cgp")[0]), &[]);
    assert!(last(&mut engine, Mode::Peg, 3).iter().any(|info| matches!(info, Info::PreEndgame {
        action, rank: 1, wins, ties, losses, winning_chance, spread, equity, ..
    } if !action.is_empty() && wins.len() + ties.len() + losses.len() > 0 && *winning_chance <= 1.0 && (spread + equity).is_finite())));

    engine.set_option("Game", "letterpress").and_then(|()| engine.set_position(None, &[])).unwrap();
    assert!(
        matches!(&last(&mut engine, Mode::Gen, 2)[0], Info::Variation { depth: 1, rank: 1, equity, line, .. }
        if *equity > 0.0 && line.len() == 1)
    );
}

#[test]
fn a_stop_ends_a_search_and_the_protocol_is_served_on_any_streams() {
    let (mut engine, stop, mut go) =
        (engine_at(None, &["rack.ADEGLOW"]), Stop::default(), Go::default());
    go.infinite = true;
    stop.clone().stop();
    assert!(engine.go(&go, &stop, drop).unwrap().is_some());

    let (mut replies, output) = std::io::pipe().unwrap();
    Engine::new().serve(&b"isready\n"[..], output).unwrap();
    assert_eq!(std::io::read_to_string(&mut replies).unwrap(), "readyok\n");
}

/// A line without the figures that a faster or stronger search may change.
fn shape(line: &str) -> String {
    let is_estimate = ["info depth", "info sim", "info infer", "info peg"]
        .iter()
        .any(|start| line.starts_with(start));
    let words: Vec<&str> = line.split(' ').collect();
    let shown = |(at, word): (usize, &&str)| {
        let is_figure = word.parse::<f64>().is_ok()
            && (is_estimate || words[at - 1] == "eq" || line.contains("Threads type"));
        match word.split_once(':') {
            _ if is_figure => "…".to_owned(),
            // Which draws win is an estimate too, until it is proven.
            Some((result, _)) if is_estimate => result.to_owned(),
            _ => word.to_string(),
        }
    };
    words.iter().enumerate().map(shown).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_examples_of_its_manual_still_hold() {
    let manual =
        &include_str!("../samples/protocol-v1.txt").replace("0.1.0", env!("CARGO_PKG_VERSION"));
    assert_eq!(examples(manual).count(), 11);
    for example in examples(manual) {
        // A client skips the lines that it does not know, so there may be more.
        let transcript = replay(example);
        let mut said = transcript.lines().map(shape);
        // The same work may take another number of rounds, so only the last is looked for.
        let lines = Vec::from_iter(example.lines());
        let is_round = |line: &&str| line.starts_with("info depth");
        let first = lines.iter().position(is_round).unwrap_or(0);
        let last = lines.iter().rposition(is_round).unwrap_or(0);
        for line in lines[..first].iter().chain(&lines[last..]).map(|line| shape(line)) {
            assert!(said.any(|other| other == line), "no {line:?} in\n{transcript}");
        }
    }
}
