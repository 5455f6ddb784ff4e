//! Inference, and the last draws.

use crate::client::{EMPTY, Replies, ask, field};

/// The opponent opened with QI and kept five tiles.
const AFTER_QI: &str = "position startpos moves 8G.QI rack.ADEGLOW";

fn leaves(replies: &Replies) -> Vec<(&str, f64)> {
    let lines = replies.all("info infer leave").into_iter();
    lines.map(|line| (line.split(' ').next().unwrap(), field(line, "prob"))).collect()
}

#[test]
fn a_player_who_opens_with_qi_has_no_u() {
    let replies = ask(
        "setoption name MultiPV value 0\nposition startpos moves 8G.QI\ngo infer iterations 3000",
    );
    let leaves = leaves(&replies);
    let holding = |tile| {
        leaves.iter().filter(|leave| leave.0.contains(tile)).map(|leave| leave.1).sum::<f64>()
    };
    // By chance alone, one leave in five would hold a U.
    assert!(
        holding('U') < 0.08 && !leaves.iter().any(|leave| leave.0.len() != 5),
        "{}",
        holding('U')
    );
    assert!(leaves.is_sorted_by(|a, b| a.1 >= b.1) && replies.last("bestmove") == "none");
}

#[test]
fn a_leave_that_was_seen_is_certain_and_none_is_inferred_without_a_move() {
    for (position, leave) in [
        (format!("cgp {EMPTY} AEIQRST/ 0/0 0 moves 8G.QI"), "AERST"),
        ("startpos moves 8H.RETAINS".into(), "-"),
    ] {
        assert_eq!(leaves(&ask(format!("position {position}\ngo infer"))), [(leave, 1.0)]);
    }
    assert!(
        leaves(&ask("position startpos moves ex.4\ngo infer iterations 500"))
            .iter()
            .all(|leave| leave.0.len() == 3)
    );
    assert!(ask("position startpos\ngo infer").errors()[0].contains("last move"));
    assert!(
        ask("position startpos\nrack AEINRST\ngo sim useinference iterations 9")
            .has("info string ignored useinference")
    );
}

#[test]
fn auto_infers_unless_told_not_to_and_sim_only_when_asked() {
    let lines = |options: &str, go: &str| {
        ask(format!("{options}\n{AFTER_QI}\ngo {go} iterations 300")).results("info sim").join("\n")
    };
    let plain = lines("", "sim");
    let inferring = lines("", "sim useinference threads 1");
    assert_ne!(plain, inferring);
    assert_eq!(lines("", "auto threads 3"), inferring);
    assert_eq!(lines("setoption name Inference value false", "auto"), plain);
}

/// The unseen tiles are EELLLORS, and one of them is in the bag.
const ONE_IN_THE_BAG: &str = "position cgp 7T3VIEW/7R1KYE3/7AVIATIC1/7C1PESO2/7h7/6PETTIEsT1/7I2FEH2/3HOORD4AUA/2ZOBO9/1WAGONED1F1G3/2N3MAXIMAL2/2JO3YUG1DI2/2AN7IN2/2SEN6D3/3R2BRENTS3 AEIQRUU/ 383/382 0";

#[test]
fn each_draw_has_the_result_of_its_endgame() {
    let replies = ask(format!("{ONE_IN_THE_BAG}\ngo peg searchmoves 10J.FUG movetime 900000"));
    let line = replies.last("info peg");
    let mut spreads = 0;
    assert!(replies.has("info string proven"));
    for (drawn, copies) in [("E", 2), ("L", 3), ("O", 1), ("R", 1), ("S", 1)] {
        let theirs = "EELLLORS".replacen(drawn, "", 1);
        let endgame = ask(format!(
            "setoption name MultiPV value 1\n{ONE_IN_THE_BAG} moves 10J.FUG rack.{theirs}\ngo endgame"
        ));
        let spread = -field::<i32>(endgame.last("info endgame"), "spread");
        let list = line
            .split(' ')
            .find(|word| word.starts_with(["l:", "d:", "w:"][(spread.signum() + 1) as usize]));
        assert!(list.unwrap().contains(drawn), "{drawn} gives {spread} in {line}");
        spreads += copies * spread;
    }
    assert!((field::<f64>(line, "eq") + 1.0 - f64::from(spreads) / 8.0).abs() < 0.01);
}

#[test]
fn a_short_search_says_that_it_sampled() {
    let position = ONE_IN_THE_BAG.replace("7T3VIEW", "7T3V3");
    let replies = ask(format!("{position}\ngo iterations 100"));
    assert!(replies.has("info peg") && replies.last("info string sampled").contains(" racks "));
    assert!(
        ask(format!("setoption name PreEndgame value false\n{position}\ngo iterations 50"))
            .has("info sim")
    );
    assert!(ask(format!("{AFTER_QI}\ngo peg")).errors()[0].contains("this one holds 84"));
}
