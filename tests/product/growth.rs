//! Work and memory grow no faster than the job. Nothing here is timed.

use cazique::{Engine, Setting};

use crate::client::ask;
#[cfg(target_os = "linux")]
use crate::client::{Conversation, Desk, sample};

#[test]
fn a_look_up_of_very_many_blanks_is_refused() {
    for kind in ["build", "anagram"] {
        let replies = ask(format!("words {kind} {}", "?".repeat(10_000)));
        assert!(replies.errors()[0].contains("the limit of 100 tiles"));
    }
}

#[test]
fn iterations_end_the_explanation_of_a_long_endgame() {
    let position = "PIEZO2HENNIEST/1STANNUM4NE1/12GI1/11DON1/10PURE1/5QI3RIGS1/6ODORATE2/7OKAY2M1/\
                    7FAXeD1E1/5JA3R2W1/4VALIDEsT1L1/5YATE4E1/8VOGIER1/2FURIOUS6/15 ABEHIOT/ABCCLLW 291/651 0";
    let replies = ask(format!("position cgp {position}\nexplain pass iterations 2"));
    assert_eq!(replies.json("explain")["basis"], "unproven");
}

#[test]
fn a_grade_without_lookahead_plays_its_mistake_out_in_few_worlds() {
    let replies = ask("position startpos\nrack AEINRST\ngame move 8G.TEA\ngame grade 1 gen");
    let worlds = replies.json("grade")["grade"]["explanation"]["worlds"].as_u64().unwrap();
    assert!((1..100).contains(&worlds), "{worlds}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_steps_that_can_be_reverted_hold_no_old_word_list() {
    let mut engine = Conversation::start();
    engine.ask("position startpos\nisready", "readyok");
    let memory = ["AA", "AB", "AD", "AE", "AG", "AH", "AI", "AL"].map(|word| {
        let script = format!("setoption name Ban value {word}\ngame note {word}\nview");
        assert_eq!(engine.ask(&script, "info view").errors(), [""; 0]);
        engine.memory().unwrap()
    });
    assert!(memory[7] < memory[1] + 20_000, "{memory:?}");

    let script = "game revert\n".repeat(6) + "game export gcg";
    let gcg = engine.ask(&script, "info export").json("export");
    assert_eq!(gcg.as_str().unwrap().matches("#description A").count(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_variation_costs_the_same_memory_however_many_there_are() {
    let mut engine = Conversation::start();
    let script = "setoption name MultiPV value 0\nposition startpos\nrack AEINRS?\ngo gen";
    let listed = engine.ask(script, "bestmove");
    let plays = listed.all("info gen move 8");
    let plays = Vec::from_iter(plays.iter().filter_map(|line| line.split(' ').next()));
    engine.ask("position startpos\nisready", "readyok");
    let mut memory = vec![engine.memory().unwrap()];
    for plays in plays[..1500].chunks(500) {
        let script = plays.iter().map(|play| format!("game turn 1\ngame move 8{play}\n"));
        engine.ask(&(String::from_iter(script) + "isready"), "readyok");
        memory.push(engine.memory().unwrap());
    }
    assert!(memory[3] < memory[2] + 10_000, "{memory:?}");
    assert_eq!(engine.ask("view", "info view").json("view")["variations"][1498]["number"], 1499);
}

#[test]
#[cfg(target_os = "linux")]
fn a_review_of_ten_times_the_games_takes_no_more_memory() {
    let desk = Desk::new();
    let game = sample("club.gcg");
    let [_, few, many] = [20, 20, 200].map(|games| {
        let mut program = desk.program();
        program.args(["review", "--go", "gen", "--format", "html"]).args(vec![&game; games]);
        // It writes once every game is done, and then waits for room in the pipe.
        let mut review = Conversation::of(program);
        review.ask("", "<!doctype");
        review.peak_memory().unwrap()
    });
    assert!(many < few + 10_000, "{few} and {many}");
}

#[test]
fn siblings_share_a_list_that_one_of_them_loads_unless_their_bans_differ() {
    let parent = Engine::new();
    let mut engines = [(); 3].map(|()| parent.sibling());
    for (engine, word) in engines.iter_mut().zip(["QI", "QI", "ZA"]) {
        engine.set(Setting::Ban(&[word])).unwrap();
    }
    let [first, second, third] = engines.map(|mut engine| engine.start_position().unwrap());
    assert!(std::ptr::eq(first.lexicon(), second.lexicon()));
    assert!(third.lexicon().contains("QI") && !first.lexicon().contains("QI"));
}
