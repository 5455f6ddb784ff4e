//! Reads Letterpress, whose tiles have no lines between them: its letters make the grid.

use super::grid::neighbours;
use super::model::{LETTERS, Reading, likeliest};
use super::picture::{Colour, Picture, Rect, distance, median};
use super::{SURE, Scan, square_name};
use crate::error::Error;

pub const SIDE: usize = 5;
const SQUARES: usize = SIDE * SIDE;
/// No more outlines than this are tried as letters, the tallest first.
const MOST_OUTLINES: usize = 150;
/// With fewer letters in their places, it is no board at all.
const FEWEST_LETTERS: usize = 12;

/// The app's themes: the ground, the phone's owner, and the opponent.
const THEMES: [[Colour; 3]; 8] = [
    [[240, 239, 236], [0, 162, 255], [255, 67, 47]],
    [[49, 49, 49], [0, 186, 255], [255, 67, 47]],
    [[49, 49, 49], [126, 255, 0], [255, 0, 198]],
    [[49, 49, 49], [97, 255, 190], [234, 0, 105]],
    [[251, 236, 197], [140, 37, 255], [237, 97, 70]],
    [[255, 224, 237], [255, 0, 228], [87, 56, 47]],
    [[224, 230, 216], [255, 156, 0], [21, 99, 59]],
    [[255, 255, 255], [32, 255, 0], [0, 0, 0]],
];
/// A tile that is further than this from every colour of its theme is in doubt.
const MOST_TINT: u8 = 28;

/// Five rows of five places, and the letter that was found in each.
struct Lattice {
    frame: Rect,
    letters: Vec<Option<Rect>>,
}

impl Lattice {
    /// From the letter in some column of the top row.
    fn new(outlines: &[Rect], letter: &Rect, column: usize, pitch: f32) -> Self {
        let (x, y) = (letter.x() + (2.0 - column as f32) * pitch, letter.y() + 2.0 * pitch);
        let frame = Rect::around(x, y, SIDE as f32 * pitch, SIDE as f32 * pitch);
        let find = |square| {
            let middle = place(&frame, square).grown(0.3);
            outlines.iter().find(|it| middle.has_middle_of(it) && are_alike(it, letter)).copied()
        };
        Self { frame, letters: (0..SQUARES).map(find).collect() }
    }

    fn found(&self) -> usize {
        self.letters.iter().flatten().count()
    }

    fn find(picture: &Picture, outlines: &[Rect]) -> Option<Self> {
        let shorter = picture.width.min(picture.height) as f32;
        let is_like_letter = |it: &&Rect| {
            (0.02..0.14).contains(&(it.height() / shorter)) && it.width() < 1.7 * it.height()
        };
        let mut outlines: Vec<_> = outlines.iter().filter(is_like_letter).copied().collect();
        outlines.sort_by_key(|outline| u32::MAX - outline.height() as u32);
        outlines.truncate(MOST_OUTLINES);
        let mut best: Option<Self> = None;
        for top in &outlines {
            // The far end of a column gives the pitch most exactly.
            for bottom in outlines.iter().filter(|other| are_alike(top, other)) {
                let pitch = (bottom.y() - top.y()) / (SIDE - 1) as f32;
                let is_below = (bottom.x() - top.x()).abs() < 0.15 * pitch;
                if !is_below || !(1.7..3.6).contains(&(pitch / top.height())) {
                    continue;
                }
                for lattice in (0..SIDE).map(|column| Self::new(&outlines, top, column, pitch)) {
                    match lattice.found() {
                        SQUARES => return Some(lattice),
                        found if found > best.as_ref().map_or(0, Self::found) => {
                            best = Some(lattice)
                        }
                        _ => {}
                    }
                }
            }
        }
        best
    }
}

fn are_alike(a: &Rect, b: &Rect) -> bool {
    (0.75..1.33).contains(&(a.height() / b.height()))
}

fn place(frame: &Rect, square: usize) -> Rect {
    let pitch = frame.width() / SIDE as f32;
    let [column, row] = [square % SIDE, square / SIDE].map(|at| (at as f32 + 0.5) * pitch);
    Rect::around(frame.left + column, frame.top + row, pitch, pitch)
}

/// The numbers that a screen with the Display P3 gamut saves for an sRGB colour.
fn in_wide_gamut(colour: Colour) -> Colour {
    let [r, g, b] = colour.map(|level| (f32::from(level) / 255.0).powf(2.2));
    let mixed = [0.822 * r + 0.178 * g, 0.033 * r + 0.967 * g, 0.017 * r + 0.072 * g + 0.911 * b];
    mixed.map(|light| (light.powf(1.0 / 2.2) * 255.0).round() as u8)
}

/// What a tile's colour says.
#[derive(Clone, Copy)]
struct Paint {
    owner: char,
    is_defended: bool,
    /// How far the colour is from the theme's.
    tint: u8,
}

/// Each tile by the theme that fits best. A tile that is not defended is half its owner's colour.
fn paints(faces: &[Colour]) -> Vec<Paint> {
    let by_theme = |([ground, own, other], is_wide): ([Colour; 3], bool)| -> Vec<Paint> {
        let pale = |full: Colour| [0, 1, 2].map(|at| full[at].midpoint(ground[at]));
        let colours = [
            ('.', false, ground),
            ('1', false, pale(own)),
            ('1', true, own),
            ('2', false, pale(other)),
            ('2', true, other),
        ];
        let colours =
            colours.map(|it| (it.0, it.1, if is_wide { in_wide_gamut(it.2) } else { it.2 }));
        let nearest = |&face: &Colour| {
            let paints = colours.map(|(owner, is_defended, colour)| Paint {
                owner,
                is_defended,
                tint: distance(face, colour),
            });
            paints.into_iter().min_by_key(|paint| paint.tint)
        };
        faces.iter().filter_map(nearest).collect()
    };
    let themes = THEMES.into_iter().flat_map(|theme| [(theme, false), (theme, true)]);
    let misfit = |paints: &Vec<Paint>| paints.iter().map(|it| u32::from(it.tint)).sum::<u32>();
    themes.map(by_theme).min_by_key(misfit).unwrap_or_default()
}

/// `None` if the picture shows nothing like Letterpress.
pub fn read(picture: &Picture, outlines: &[Rect]) -> Option<Result<Scan, Error>> {
    let Lattice { frame, letters } = Lattice::find(picture, outlines)?;
    let read = |ink: &Rect| {
        let reading = Reading::of_letter(picture, ink);
        let letter = likeliest(&reading.letters[..26]);
        let is_letter = reading.lettered_tile() > 0.5 && reading.no_value > 0.1;
        is_letter.then_some((letter, reading.letters[letter]))
    };
    let letters: Vec<_> = letters.iter().flatten().filter_map(read).collect();
    match letters.len() {
        ..FEWEST_LETTERS => return None,
        SQUARES => {}
        found => {
            return Some(Err(refusal!(
                BadPosition,
                "the picture shows only {found} of Letterpress's {SQUARES} tiles; \
                take it while no word is being picked and nothing covers the board"
            )));
        }
    }
    let face = |square| median(picture.crop(&place(&frame, square).grown(0.8)));
    let paints = paints(&(0..SQUARES).map(face).collect::<Vec<_>>());
    let is_doubtful = |&square: &usize| {
        let Paint { owner, is_defended, tint } = paints[square];
        let is_ringed = neighbours(square, SIDE).all(|other| paints[other].owner == owner);
        letters[square].1 < SURE || tint > MOST_TINT || is_defended != (is_ringed && owner != '.')
    };
    let rows = |text: &str| (0..SIDE).map(|row| text[row * SIDE..][..SIDE].to_owned()).collect();
    let owners: String = paints.iter().map(|paint| paint.owner).collect();
    Some(Ok(Scan {
        board: rows(&letters.iter().map(|&(letter, _)| LETTERS[letter]).collect::<String>()),
        scores: Some(['1', '2'].map(|owner| owners.matches(owner).count() as i32)),
        owners: Some(owners),
        doubtful: (0..SQUARES).filter(is_doubtful).map(|at| square_name(at, SIDE)).collect(),
        remarks: vec!["the picture does not show which words have been played".into()],
        ..Scan::of("letterpress", &frame)
    }))
}
