//! Finds the rack: a row of large tiles below the board or beside it.

use super::edges::{Edges, SHARP, Shape};
use super::grid::Grid;
use super::model::Reading;
use super::picture::{Picture, Rect, distance, median};

pub const RACK: usize = 7;
/// The step between a pale tile and a pale ground.
const FAINT: u8 = 10;
/// A square of the board is this much larger than the face of a tile on it.
const MARGIN: f32 = 1.07;
/// No more rows of squares than this are tried.
const MOST_ROWS: usize = 6;

pub struct Rack {
    pub frame: Rect,
    pub tiles: Vec<Reading>,
}

impl Rack {
    pub fn find(picture: &Picture, edges: &Edges, grid: &Grid) -> Option<Self> {
        let mut best: Option<Self> = None;
        for step in [SHARP, FAINT] {
            for row in rows_of_squares(edges.faces(step), grid).iter().take(MOST_ROWS) {
                let rack = Self::read(picture, grid, row);
                if rack.tiles.len() == RACK {
                    return Some(rack);
                }
                let most = best.as_ref().map_or(0, |best| best.tiles.len());
                if (most + 1..RACK).contains(&rack.tiles.len()) {
                    best = Some(rack);
                }
            }
        }
        best
    }

    /// Reads the faces of a row, and any tiles in line with them whose faces were not found.
    fn read(picture: &Picture, grid: &Grid, faces: &[Rect]) -> Self {
        let first = faces[0];
        let side = first.width().max(first.height());
        let gaps = faces.windows(2).map(|pair| pair[1].x() - pair[0].x());
        let pitches = gaps.chain([grid.frame.width() / RACK as f32]);
        let mut pitches = pitches.filter(|pitch| (0.98..1.4).contains(&(pitch / side)));
        let pitch = pitches.next().unwrap_or(side * MARGIN);
        let mut slots = Vec::new();
        for step in 1 - RACK as i32..RACK as i32 {
            let guess = Rect::around(first.x() + step as f32 * pitch, first.y(), side, side);
            let found = faces.iter().find(|face| guess.has_middle_of(face));
            let place = Rect::around(found.unwrap_or(&guess).x(), first.y(), side, side);
            if picture.bounds().contains(&place.grown(0.7)) && !grid.frame.has_middle_of(&place) {
                slots.push((Reading::of_square(picture, &place.grown(MARGIN)), found.is_some()));
            }
        }
        // A blank may be bare, and then only its colour tells it from an empty slot.
        let is_valued = |tile: &&Reading| tile.lettered_tile() > 0.5 && tile.no_value < 0.5;
        let valued: Vec<_> = slots.iter().map(|slot| &slot.0).filter(is_valued).collect();
        let (colour, tolerance) = match valued.is_empty() {
            false => (median(valued.iter().map(|tile| tile.face)), 30),
            true => {
                let played = grid.squares.iter().flatten().filter(is_valued);
                (median(played.map(|tile| tile.face)), 45)
            }
        };
        let has_values = !valued.is_empty();
        let is_tile = |(reading, is_found): &(Reading, bool)| {
            let is_alike = distance(reading.face, colour) < tolerance;
            match reading.no_letter > 0.5 {
                true => is_alike && (*is_found || reading.no_square < 0.5),
                false => has_values && reading.tile > 0.5 && (is_alike || *is_found),
            }
        };
        let tiles = slots.into_iter().filter(is_tile).map(|slot| slot.0).collect();
        let frame = faces.iter().fold(first, |all, face| all.union(face));
        Self { frame, tiles }
    }
}

/// Squares of about a rack tile's size, in rows of equal ones. The longest row is first.
fn rows_of_squares(faces: Vec<Shape>, grid: &Grid) -> Vec<Vec<Rect>> {
    let is_like_tile = |Shape { bounds, area }: &Shape| {
        (0.85..3.6).contains(&(bounds.width() / grid.pitch()))
            && (0.8..1.25).contains(&(bounds.width() / bounds.height()))
            && *area > 0.4 * bounds.width() * bounds.height()
            && bounds.top > grid.frame.top
            && !grid.frame.has_middle_of(bounds)
    };
    let mut rows: Vec<Vec<Rect>> = Vec::new();
    for Shape { bounds, .. } in faces.into_iter().filter(is_like_tile) {
        let is_level = |other: &Rect| {
            (other.top - bounds.top).abs().max((other.bottom - bounds.bottom).abs())
                < 0.1 * bounds.height()
        };
        match rows.iter_mut().find(|row| is_level(&row[0])) {
            Some(row) => row.push(bounds),
            None => rows.push(vec![bounds]),
        }
    }
    rows.iter_mut().for_each(|row| row.sort_by_key(|face| face.left as u32));
    rows.sort_by_key(|row| usize::MAX - row.len());
    rows
}
