//! Many searches in one process, ended in every way that a client can end one.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::client::{Conversation, suite};

const PRE_ENDGAME: &str = "7T3VIEW/7R1KYE3/7AVIATIC1/7C1PESO2/7h7/6PETTIEsT1/7I2FEH2/3HOORD4AUA/\
    2ZOBO9/1WAGONED1F1G3/2N3MAXIMAL2/2JO3YUG1DI2/2AN7IN2/2SEN6D3/3R2BRENTS3 AEIQRUU/ 383/382 0";

/// Returns the engine's memory after each tenth of the searches.
fn search(count: usize) -> Vec<u64> {
    let cgps = [suite("plays-scrabble.cgp"), suite("endgames.cgp"), vec![PRE_ENDGAME.into(); 10]];
    let mut positions: Vec<String> =
        cgps.concat().iter().map(|cgp| format!("position cgp {cgp}")).collect();
    positions.extend(vec!["position startpos moves 8G.QUIZ rack.ADEGLOW".into(); 10]);
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut engine = Conversation::start();
    let mut memory = Vec::new();
    engine.ask(
        "setoption name EndgameHash value 1\nsetoption name Threads value 2\nisready",
        "readyok",
    );
    for number in 1..=count {
        let position = positions.choose(rng).unwrap();
        let limit = ["infinite", "movetime 900000", "movetime 3", "nodes 40", "gen", "clock 200"]
            .choose(rng)
            .unwrap();
        let mut replies = engine.ask(&format!("{position}\ngo {limit}"), "info string provenance");
        std::thread::sleep(std::time::Duration::from_micros(rng.random_range(0..3000)));
        let ending = match *limit {
            "infinite" if rng.random() => positions.choose(rng).unwrap(),
            "infinite" | "movetime 900000" => "stop",
            _ => ["stop", "isready", "siunewgame", ""].choose(rng).unwrap(),
        };
        // A refusal waits its turn behind a search, so it marks the end of the replies.
        replies.0.extend(engine.ask(&format!("{ending}\nend"), "info string error").0);
        let counts = (replies.all("bestmove").len(), replies.errors().len());
        assert_eq!(counts, (1, 1), "{position}\ngo {limit}\n{ending}\n{replies:#?}");
        if number % (count / 10) == 0 {
            memory.extend(engine.memory());
        }
    }
    memory
}

#[test]
fn each_go_gets_one_bestmove() {
    search(150);
}

#[test]
#[ignore = "takes a minute"]
fn soak_in_10_000_searches() {
    let memory = search(10_000);
    println!("kilobytes after each thousand: {memory:?}");
    assert!(memory.iter().all(|&later| later < memory[0] + memory[0] / 4));
}
