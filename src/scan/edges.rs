//! Where a picture's colour changes, and the shapes that those edges make.

use std::ops::Range;

use super::picture::{Colour, Picture, Rect, distance};

/// Edges are found in a copy whose shorter side is at most this.
const MOST_SIDE: usize = 800;
/// A change of colour that ink makes, and that the noise of a JPEG does not.
pub const SHARP: u8 = 30;

pub struct Edges {
    pub width: usize,
    pub height: usize,
    /// The picture's pixels to one of these.
    pub scale: f32,
    /// How much each pixel differs from the next one across, and from the next one down.
    across: Vec<u8>,
    down: Vec<u8>,
}

/// Pixels that touch.
#[derive(Clone, Copy)]
pub struct Shape {
    pub bounds: Rect,
    pub area: f32,
}

impl Edges {
    pub fn of(picture: &Picture) -> Self {
        let factor = picture.width.min(picture.height).div_ceil(MOST_SIDE);
        let small = (factor > 1).then(|| picture.shrunk(factor));
        let small = small.as_ref().unwrap_or(picture);
        let (width, height) = (small.width, small.height);
        let (mut across, mut down) = (vec![0; width * height], vec![0; width * height]);
        let compare = |steps: &mut [u8], first: &[Colour], next: &[Colour]| {
            let pairs = first.iter().zip(next);
            steps.iter_mut().zip(pairs).for_each(|(step, (&a, &b))| *step = distance(a, b));
        };
        for y in 0..height {
            let row = small.row(y);
            compare(&mut across[y * width..], row, &row[1..]);
            compare(&mut down[y * width..], row, small.row((y + 1).min(height - 1)));
        }
        Self { width, height, scale: factor as f32, across, down }
    }

    /// The changes across and down, for some pixels of a row.
    pub fn row(&self, y: usize, columns: Range<usize>) -> impl Iterator<Item = (u8, u8)> {
        let at = y * self.width + columns.start..y * self.width + columns.end;
        self.across[at.clone()].iter().copied().zip(self.down[at].iter().copied())
    }

    /// The bounds of each outline, such as a letter's.
    pub fn outlines(&self) -> Vec<Rect> {
        // An edge is marked on the pixel before it, so an outline starts one pixel early.
        let trim = |Shape { bounds, .. }| Rect {
            left: bounds.left + self.scale,
            top: bounds.top + self.scale,
            ..bounds
        };
        self.shapes(|change| change >= SHARP, 1).into_iter().map(trim).collect()
    }

    /// The areas, such as a tile's face, within which no step is as large as `step`.
    pub fn faces(&self, step: u8) -> Vec<Shape> {
        let mut faces = self.shapes(|change| change < step, 0);
        for Shape { bounds, .. } in &mut faces {
            (bounds.right, bounds.bottom) = (bounds.right + self.scale, bounds.bottom + self.scale);
        }
        faces
    }

    /// Joins runs of wanted pixels with those in the row above. With a `reach` of 1, corners touch.
    fn shapes(&self, is_wanted: impl Fn(u8) -> bool, reach: usize) -> Vec<Shape> {
        let (mut shapes, mut parents) = (Vec::<Shape>::new(), Vec::<usize>::new());
        let mut above: Vec<(Range<usize>, usize)> = Vec::new();
        let mut wanted = Vec::new();
        for y in 0..self.height {
            wanted.clear();
            wanted.extend(self.row(y, 0..self.width).map(|(a, b)| is_wanted(a.max(b))));
            let (mut runs, mut end, mut passed) = (Vec::new(), 0, 0);
            for run in wanted.chunk_by(|a, b| a == b) {
                let start = end;
                end += run.len();
                if !run[0] {
                    continue;
                }
                let [left, top, right, bottom] =
                    [start, y, end, y + 1].map(|at| at as f32 * self.scale);
                let bounds = Rect { left, top, right, bottom };
                let mut shape = Shape { bounds, area: bounds.width() * bounds.height() };
                passed += above[passed..].iter().take_while(|it| it.0.end + reach <= start).count();
                let mut own = None;
                for (_, other) in above[passed..].iter().take_while(|it| it.0.start < end + reach) {
                    let other = root(&mut parents, *other);
                    if own != Some(other) {
                        shape.bounds = shape.bounds.union(&shapes[other].bounds);
                        shape.area += shapes[other].area;
                        parents[other] = *own.get_or_insert(other);
                    }
                }
                let own = own.unwrap_or_else(|| {
                    parents.push(shapes.len());
                    shapes.push(shape);
                    shapes.len() - 1
                });
                shapes[own] = shape;
                runs.push((start..end, own));
            }
            above = runs;
        }
        (0..shapes.len()).filter(|&at| parents[at] == at).map(|at| shapes[at]).collect()
    }
}

fn root(parents: &mut [usize], mut at: usize) -> usize {
    while parents[at] != at {
        parents[at] = parents[parents[at]];
        at = parents[at];
    }
    at
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    /// The bounds and the area of each shape, by a flood from each pixel in turn.
    fn flooded(edges: &Edges, reach: usize) -> Vec<[u32; 5]> {
        let mut is_left: Vec<_> = edges.across.iter().map(|&change| change > 0).collect();
        let place = |at: usize| (at % edges.width, at / edges.width);
        let mut shapes = Vec::new();
        for start in 0..is_left.len() {
            let (mut next, mut shape) = (vec![start], [usize::MAX, usize::MAX, 0, 0, 0]);
            while let Some(at) = next.pop() {
                if std::mem::take(&mut is_left[at]) {
                    let ((x, y), [left, top, right, bottom, area]) = (place(at), shape);
                    shape =
                        [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1), area + 1];
                    next.extend((0..is_left.len()).filter(|&other| {
                        let steps = [place(other).0.abs_diff(x), place(other).1.abs_diff(y)];
                        steps[0].max(steps[1]) == 1 && steps[0] + steps[1] <= 1 + reach
                    }));
                }
            }
            shapes.extend((shape[4] > 0).then_some(shape.map(|number| number as u32)));
        }
        shapes.sort();
        shapes
    }

    #[test]
    fn joining_runs_gives_the_shapes_that_a_flood_does() {
        for seed in 0..100 {
            let (mut rng, reach) = (crate::random::stream(seed, 0), seed as usize % 2);
            let (width, height) = (rng.random_range(1..16), rng.random_range(1..16));
            let across = (0..width * height).map(|_| rng.random_bool(0.5).into()).collect();
            let edges = Edges { width, height, scale: 1.0, across, down: vec![0; width * height] };
            let numbers = |Shape { bounds: it, area }| {
                [it.left, it.top, it.right, it.bottom, area].map(|number| number as u32)
            };
            let shapes = edges.shapes(|change| change > 0, reach);
            let mut shapes: Vec<_> = shapes.into_iter().map(numbers).collect();
            shapes.sort();
            assert_eq!(shapes, flooded(&edges, reach), "seed {seed}");
        }
    }
}
