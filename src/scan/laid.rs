//! Tells the tiles that are laid on the board but not yet played.

use super::grid::{CENTRE, SIDE, neighbours};
use super::picture::{distance, median};
use super::tiles::{Tile, run};

/// Tiles whose face or ink differs by this from the others' are meant to stand out.
const STRIKING: u32 = 14;

/// The tiles that nothing joins to the centre once those on the squares `lifted` are gone.
pub fn loose(board: &[Option<Tile>], lifted: &[usize]) -> Vec<usize> {
    let mut is_left: Vec<_> = board.iter().map(Option::is_some).collect();
    lifted.iter().for_each(|&square| is_left[square] = false);
    let mut next = vec![CENTRE];
    while let Some(square) = next.pop() {
        if std::mem::take(&mut is_left[square]) {
            next.extend(neighbours(square, SIDE));
        }
    }
    (0..board.len()).filter(|&square| is_left[square]).collect()
}

/// The squares of the `count` tiles that have left the rack: any that are loose, and then those in
/// one line that look least like the rest. Unless the count `is_certain`, they must stand out.
pub fn find(board: &[Option<Tile>], count: usize, is_certain: bool) -> Option<Vec<usize>> {
    let loose = loose(board, &[]);
    let wanted = count.checked_sub(loose.len())?;
    if wanted == 0 {
        return Some(loose);
    }
    let readings = || board.iter().flatten().map(|tile| &tile.reading);
    let (face, ink) = (median(readings().map(|it| it.face)), median(readings().map(|it| it.ink)));
    let oddness = |&square: &usize| {
        let unlike = |Tile { reading, .. }: &Tile| {
            distance(reading.face, face).max(distance(reading.ink, ink) / 3)
        };
        u32::from(board[square].as_ref().map_or(0, unlike))
    };

    let mut runs: Vec<_> =
        (0..board.len()).flat_map(|at| [1, SIDE].map(|step| run(board, at, step))).collect();
    runs.sort();
    runs.dedup();
    let mut choices: Vec<Vec<usize>> = Vec::new();
    for run in runs.iter().filter(|run| run.iter().all(|square| !loose.contains(square))) {
        for chosen in (0..1u32 << run.len()).filter(|bits| bits.count_ones() as usize == wanted) {
            choices.push(
                (0..run.len()).filter(|at| chosen >> at & 1 == 1).map(|at| run[at]).collect(),
            );
        }
    }
    choices.sort_by_cached_key(|choice| u32::MAX - choice.iter().map(oddness).sum::<u32>());
    let mut lifted = choices.into_iter().find(|it| self::loose(board, it).len() == loose.len())?;
    let is_all = count == readings().count();
    (is_certain || is_all || lifted.iter().all(|square| oddness(square) >= STRIKING)).then(|| {
        lifted.extend(loose);
        lifted.sort();
        lifted
    })
}
