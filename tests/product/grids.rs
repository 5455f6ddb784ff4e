//! `cazique solve` and `cazique score`.

use crate::client::{Desk, run, text};

const GRID: &str =
    "5\n3. .. .. .. 3.\n.. .2 .. .2 ..\n..  c  a  T ..\n.. .2 .. .2 ..\n3. .. .. .. 3.\n";

#[test]
fn solve_prints_the_best_play_and_the_board_after_it() {
    let desk = Desk::new();
    let words = desk.file("words.txt", "cat\ncats\ndoser\nzoo");
    let output = run(&["solve", "--lexicon", &words], format!("{GRID}deorst*\n\n{GRID}q"));
    insta::assert_snapshot!(text(&output.stdout));
    // DOSER on two triples is 6 × 9, and CATS with its blank T is 5.
    assert!(text(&output.stdout).starts_with("E1 DOSER scores 59\n"));
}

#[test]
fn score_gives_the_points_or_the_reason() {
    let verdict = |cells: &[(usize, usize, &str)]| {
        let mut rows: Vec<String> = GRID.lines().map(String::from).collect();
        cells.iter().for_each(|&(row, column, cell)| {
            rows[row].replace_range(3 * column..3 * column + 2, cell)
        });
        let output = run(&["score"], format!("{GRID}{}", rows.join("\n")));
        (output.status.code().unwrap(), text(&output.stdout).trim().to_owned())
    };
    assert_eq!(verdict(&[(3, 4, " s")]), (0, "legal: 3B CAtS scores 5".into()));
    assert_eq!(verdict(&[(2, 3, " s")]), (0, "legal: D2 St scores 2".into()));
    for (cells, reason) in [
        (&[][..], "no tile is placed"),
        (&[(3, 4, " z")], "CAtZ is not in english"),
        (&[(3, 1, " b")], "the tile on B3 has been changed"),
        (&[(3, 1, "..")], "the tile on B3 has been removed"),
        (&[(1, 1, "2.")], "the premium on B1 has changed"),
        (&[(3, 4, " s"), (2, 2, " a")], "the new tiles are not in one line"),
        (&[(3, 4, " s"), (1, 4, " a")], "there is a gap on E2"),
        (&[(1, 0, " a"), (1, 1, " t")], "it touches no tile"),
    ] {
        assert_eq!(verdict(cells), (1, format!("illegal: {reason}")));
    }
}

#[test]
fn a_bad_grid_is_refused_with_its_line() {
    for (input, cause) in [
        (GRID.replace(" c", "c!") + "a", "line 4: \"c!\" is neither"),
        (GRID.replace("5", "6") + "a", "line 2 has 5 squares"),
        (GRID.into(), "ends before its rack"),
        (GRID.to_owned() + "a1", "line 7: on the rack"),
    ] {
        let output = run(&["solve"], input);
        assert!(
            output.status.code() == Some(2) && text(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}
