//! Tiles in no order: a whole set, or those unseen.

use super::tile::KINDS;
use super::{Rack, Tile};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pool([u16; KINDS]);

impl Default for Pool {
    fn default() -> Self {
        Self([0; KINDS])
    }
}

impl Pool {
    pub fn count(&self, tile: Tile) -> usize {
        self.0[tile.kind()].into()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|&count| usize::from(count)).sum()
    }

    pub fn add(&mut self, tile: Tile, count: u16) {
        self.0[tile.kind()] += count;
    }

    /// Whether the tile was there to remove.
    pub fn remove(&mut self, tile: Tile) -> bool {
        let count = &mut self.0[tile.kind()];
        count.checked_sub(1).map(|fewer| *count = fewer).is_some()
    }

    /// What is left after taking those of these tiles that are here.
    pub fn without(&self, tiles: impl Iterator<Item = Tile>) -> Self {
        let mut rest = self.clone();
        tiles.for_each(|tile| _ = rest.remove(tile));
        rest
    }

    /// Every tile, in order.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        let copies = |(kind, &count)| std::iter::repeat_n(Tile::of_kind(kind), usize::from(count));
        self.0.iter().enumerate().flat_map(copies)
    }
}

/// In how many ways `k` things can be taken from `n`.
pub fn choose(n: usize, k: usize) -> f64 {
    (0..k).fold(1.0, |c, i| c * n.saturating_sub(i) as f64 / (i + 1) as f64)
}

/// How many different draws there are of `count` from sorted tiles.
pub fn count_draws(sorted: &[Tile], count: usize) -> f64 {
    let mut ways = vec![0.0; count + 1];
    ways[0] = 1.0;
    for copies in sorted.chunk_by(PartialEq::eq) {
        for size in (1..=count).rev() {
            ways[size] = ways[size.saturating_sub(copies.len())..=size].iter().sum();
        }
    }
    ways[count]
}

/// Each different draw of `count` from a few sorted tiles, with its chance.
pub fn every_draw(sorted: &[Tile], count: usize) -> Vec<(Rack, f64)> {
    invariant!(sorted.is_sorted());
    let mut draws = vec![(Rack::default(), choose(sorted.len(), count).recip())];
    let mut later = sorted.len();
    for copies in sorted.chunk_by(PartialEq::eq) {
        later -= copies.len();
        let grow = |(drawn, chance): (Rack, f64)| {
            let wanted = count - drawn.len();
            (wanted.saturating_sub(later)..=wanted.min(copies.len())).map(move |taken| {
                let mut drawn = drawn;
                drawn.extend(copies[..taken].iter().copied());
                (drawn, chance * choose(copies.len(), taken))
            })
        };
        draws = draws.into_iter().flat_map(grow).collect();
    }
    draws
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_tiles_make_a_draw_likelier() {
        let draws = every_draw(&[1, 1, 2, 3].map(Tile::of_kind), 2);
        let sixths = |(rack, chance): &(Rack, f64)| (rack[0].0, rack[1].0, (chance * 6.0).round());
        let found: Vec<_> = draws.iter().map(sixths).collect();
        assert_eq!(found, [(2, 3, 1.0), (1, 3, 2.0), (1, 2, 2.0), (1, 1, 1.0)]);
    }
}
