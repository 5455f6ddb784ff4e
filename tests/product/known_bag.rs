//! What a player knows of the bag and of the opponent's rack, beside what a move suggests.

use cazique::Engine;

use crate::client::{ask, field};
use crate::going_on::{game_with_bag, unseen};

#[test]
fn a_whole_bag_that_was_thrown_back_gives_the_other_rack_away() {
    let position = game_with_bag(&mut Engine::new(), 7).position().clone();
    let unseen = unseen(&position);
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
