//! What a player knows of the bag and of the opponent's rack, beside what a move suggests.

use cazique::{Engine, Limits, Mode, Position};

use crate::client::{ask, field};

/// A game without lookahead that stops with seven tiles in the bag, as its mover sees it, with the
/// tiles of the bag and of the other rack.
fn seven_in_the_bag() -> (Position, String) {
    let mut engine = Engine::new();
    for seed in 0.. {
        engine.set(cazique::Setting::Seed(seed)).unwrap();
        let mut game = engine.deal(None).unwrap();
        while game.position().view().bag > 7 {
            let best = engine.analyse(game.position(), &Limits::mode(Mode::Gen)).unwrap().best;
            game.play(&best.unwrap()).unwrap();
        }
        let view = game.position().view();
        if view.bag == 7 {
            let unseen = view.unseen.iter().map(|(face, count)| face.label.repeat(*count));
            return (game.position().clone(), unseen.collect());
        }
    }
    unreachable!()
}

#[test]
fn a_whole_bag_that_was_thrown_back_gives_the_other_rack_away() {
    let (position, unseen) = seven_in_the_bag();
    let (thrown, (drawn, theirs)) = (position.rack(position.mover()), unseen.split_at(7));
    let start = format!("position cgp {position} moves ex.{thrown}");
    for reply in ["pass", "pass rack.DRAWN pass pass"] {
        let moves = format!("{start} {}\nrack {drawn}", reply.replace("DRAWN", drawn));
        let replies = ask(format!("{moves}\ngo infer\nview"));
        assert_eq!(replies.all("info infer leave"), [format!("{theirs} prob 1.000000")]);
        assert_eq!(replies.json("view")["in_bag"].as_array().unwrap().len(), 7);

        // A search then meets only that rack, just as if it had been told.
        let equity = |racks: &str| -> f64 {
            let go = "go sim searchmoves pass depth 1 iterations 200";
            let options = "setoption name Narrowing value false";
            field(ask(format!("{options}\n{moves}\nrack {racks}\n{go}")).last("info sim"), "eq")
        };
        assert_eq!(equity(drawn), equity(&format!("{drawn}/{theirs}")));
    }
}

#[test]
fn tiles_that_were_thrown_back_are_in_no_leave() {
    let moves = "position startpos moves ex.QZXJ.QZXJAEI 8G.CAT\nrack AEINRST";
    let replies = ask(format!("setoption name MultiPV value 0\n{moves}\ngo infer iterations 2000"));
    let leaves = replies.all("info infer leave");
    assert!(leaves.len() > 500 && leaves.iter().all(|line| !line.contains(['Q', 'Z', 'X', 'J'])));
}

#[test]
fn a_withdrawn_play_shows_its_tiles() {
    for moves in [
        "position startpos moves phony.8G.QIZ",
        "position startpos\ngame move 8G.QIZ\ngame withdraw",
    ] {
        let replies = ask(format!("{moves}\nrack AEINRST\ngo infer"));
        assert_eq!(replies.all("info infer leave"), ["IQZ prob 1.000000"], "{moves}");
    }
    let later =
        ask("position startpos moves phony.8G.QIZ pass 8G.QI\nrack AEINRST\nshow\nrack AZ\nshow");
    let racks = later.all("info position").into_iter().map(|text| text.split(' ').nth(1).unwrap());
    assert!(racks.eq(["AEINRST/Z", "AZ/"]), "{later:?}");
}
