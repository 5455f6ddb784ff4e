//! Reads the numbers around a board, and picks out the scores.

use super::edges::{SHARP, Shape};
use super::model::{Reading, likeliest};
use super::picture::{Colour, Picture, Rect, distance, median};

/// No more marks than this are read, the tallest first.
const MOST_MARKS: usize = 400;
const MOST_DIGITS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: u32,
    pub bounds: Rect,
    ink: Colour,
}

/// The marks in an outline, which holds several where small type runs together.
fn marks(picture: &Picture, outline: &Rect) -> Vec<Shape> {
    let (left, top) = ((outline.left - 2.0) as usize, (outline.top - 2.0) as usize);
    let right = (outline.right as usize + 2).min(picture.width);
    let bottom = (outline.bottom as usize + 2).min(picture.height);
    let rows: Vec<_> = (top..bottom).map(|y| &picture.row(y)[left..right]).collect();
    let ground = median(rows[0].iter().chain(rows[rows.len() - 1]).copied());
    let strongest = rows.iter().copied().flatten().map(|&pixel| distance(pixel, ground)).max();
    let is_ink = |pixel: Colour| distance(pixel, ground) > strongest.unwrap_or(0) / 2;
    let column = |x: usize| {
        let inked = || (top..bottom).filter(|y| is_ink(rows[y - top][x - left]));
        let sides = [x, inked().next()?, x + 1, inked().next_back()? + 1];
        let [left, top, right, bottom] = sides.map(|at| at as f32);
        Some((Rect { left, top, right, bottom }, inked().count()))
    };
    let columns: Vec<_> = (left..right).map(column).collect();
    let mut marks = Vec::new();
    for run in columns.split(Option::is_none) {
        let run: Vec<_> = run.iter().flatten().copied().collect();
        let mut run = &run[..];
        let bounds = |run: &[(Rect, usize)]| run.iter().map(|it| it.0).reduce(|a, b| a.union(&b));
        while let Some(all) = bounds(run).filter(|all| all.height() > 0.5 * outline.height()) {
            // Digits that touch are parted where there is least ink.
            let height = all.height();
            let cuts = (0.42 * height).ceil() as usize..(all.width() - 0.33 * height) as usize;
            let cuts = cuts.take_while(|&at| at as f32 <= 0.9 * height);
            let cut = cuts.min_by_key(|&at| run[at].1).filter(|_| all.width() > 1.05 * height);
            let (mark, rest) = run.split_at(cut.unwrap_or(run.len()));
            let area = mark.iter().map(|column| column.1 as f32).sum();
            marks.extend(bounds(mark).map(|bounds| Shape { bounds, area }));
            run = rest;
        }
    }
    marks
}

/// Where the digits are, if an outline is a plain square with a number on it. They may all but
/// touch its edge.
fn inside_of_badge(picture: &Picture, outline: &Rect) -> Option<Rect> {
    let (width, height) = (outline.width(), outline.height());
    let inside = Rect::around(outline.x(), outline.y(), 0.88 * width - 4.0, 0.7 * height - 4.0);
    if !(0.85..1.3).contains(&(width / height)) || inside.height() < 6.0 {
        return None;
    }
    let line = |y: f32| &picture.row(y as usize)[inside.left as usize..inside.right as usize];
    let rim = || line(inside.top - 2.0).iter().chain(line(inside.bottom + 1.0)).copied();
    let ground = median(rim());
    let is_plain = |pixel| distance(pixel, ground) < 2 * SHARP;
    (rim().all(is_plain) && !line(inside.y()).iter().copied().all(is_plain)).then_some(inside)
}

/// Whether a mark follows another in a word.
fn follows(next: &Rect, mark: &Rect) -> bool {
    let height = mark.height().max(next.height());
    let shared = mark.bottom.min(next.bottom) - mark.top.max(next.top);
    // A 1 often has as much room as a wider digit.
    let spare = |mark: &Rect| (0.6 * height - mark.width()).max(0.0) / 2.0;
    let gap = next.left - mark.right;
    shared > 0.6 * height && gap > -0.1 * height && gap < 0.32 * height + spare(mark) + spare(next)
}

/// Every number that stands by itself. `pitch` is the size of the board's squares.
pub fn read(picture: &Picture, outlines: impl Iterator<Item = Rect>, pitch: f32) -> Vec<Number> {
    // A whole phone's screen has a clock and a battery at its top.
    let is_whole = picture.height * 10 > picture.width * 17;
    let status_bar = if is_whole { 0.04 * picture.height as f32 } else { 0.0 };
    let is_like_text = |outline: &Rect| {
        outline.top >= status_bar
            && (0.2..1.1).contains(&(outline.height() / pitch))
            && (1.0..4.0 * outline.height()).contains(&outline.width())
    };
    let mut outlines: Vec<_> = outlines.filter(is_like_text).collect();
    outlines.sort_by_key(|outline| u32::MAX - outline.height() as u32);
    outlines.truncate(MOST_MARKS);
    let badges: Vec<_> = outlines.iter().filter_map(|it| inside_of_badge(picture, it)).collect();
    outlines.retain(|outline| !badges.iter().any(|badge| badge.has_middle_of(outline)));
    let marks: Vec<_> = outlines.iter().chain(&badges).flat_map(|it| marks(picture, it)).collect();
    // The hole in a 0 or an O has an outline of its own, and so has a sliver of an avatar.
    let is_writing = |mark: &Rect| {
        let holds = |Shape { bounds, area }: &Shape| {
            (1.1..2.5).contains(&(bounds.height() / mark.height()))
                && bounds.contains(&Rect { left: mark.x(), right: mark.x(), ..*mark })
                && *area < 0.7 * bounds.width() * bounds.height()
        };
        mark.width() > 0.1 * mark.height() && !marks.iter().any(holds)
    };
    let mut marks: Vec<_> = marks.iter().map(|mark| mark.bounds).filter(is_writing).collect();
    marks.sort_by_key(|mark| mark.left as u32);
    let mut words: Vec<Vec<Rect>> = Vec::new();
    for mark in marks {
        match words.iter_mut().find(|word| follows(&mark, &word[word.len() - 1])) {
            Some(word) => word.push(mark),
            None => words.push(vec![mark]),
        }
    }
    words.iter().filter_map(|word| Number::read(picture, word)).collect()
}

impl Number {
    /// The digits that these marks start with, if a space or nothing follows them.
    fn read(picture: &Picture, marks: &[Rect]) -> Option<Self> {
        let mut number = Self { value: 0, bounds: marks[0], ink: Colour::default() };
        for (count, mark) in marks.iter().enumerate() {
            let Reading { digits, ink, .. } = Reading::of_digit(picture, mark);
            let (digit, bounds) = (likeliest(&digits[..10]), number.bounds.union(mark));
            let is_level = mark.height().min(number.bounds.height()) > 0.8 * bounds.height();
            let has_space = mark.left - number.bounds.right > 0.22 * bounds.height();
            // Right after a digit, a 0 is likelier than an O.
            let least = if count > 0 && !has_space { 0.3 } else { 0.6 };
            if digits[digit] < least || !is_level || count == MOST_DIGITS {
                return has_space.then_some(number);
            }
            number = Self { value: 10 * number.value + digit as u32, bounds, ink };
        }
        Some(number)
    }

    fn is_as_tall_as(&self, other: &Self) -> bool {
        (0.8..1.25).contains(&(self.bounds.height() / other.bounds.height()))
    }

    /// Whether they are on one line, with at most so many heights between them.
    fn is_beside(&self, other: &Self, heights: f32) -> bool {
        let both = self.bounds.union(&other.bounds);
        let gap = both.width() - self.bounds.width() - other.bounds.width();
        let height = self.bounds.height();
        both.height() < 1.5 * height && (0.0..heights * height).contains(&gap)
    }

    fn is_coloured(&self) -> bool {
        distance(self.ink, [self.ink[1]; 3]) > 70
    }
}

/// The two scores, the phone's owner's first. They face each other above the board, or else they
/// are the first rows of a table below it or beside it.
pub fn scores(numbers: &[Number], board: &Rect) -> Option<[Number; 2]> {
    // The hours and minutes of a clock stand close together.
    let is_alone = |number: &&Number| !numbers.iter().any(|other| number.is_beside(other, 0.8));
    let alone = || numbers.iter().filter(is_alone).copied();
    let pairs =
        || alone().flat_map(|a| alone().map(move |b| [a, b])).filter(|[a, b]| a.is_as_tall_as(b));
    let face_each_other = |[left, right]: &[Number; 2]| {
        let off_centre = (left.bounds.x() + right.bounds.x()) / 2.0 - board.x();
        left.bounds.bottom < board.top
            && left.bounds.x() < right.bounds.x()
            && left.is_beside(right, f32::INFINITY)
            && off_centre.abs() < 0.07 * board.width()
    };
    let are_stacked = |[upper, lower]: &[Number; 2]| {
        let (upper, lower) = (upper.bounds, lower.bounds);
        (1.1..3.0).contains(&((lower.top - upper.top) / upper.height()))
            && (lower.right - upper.right).abs() < 0.5 * upper.height()
    };
    let facing = pairs().filter(face_each_other).max_by_key(|pair| pair[0].bounds.bottom as u32);
    facing.or_else(|| {
        let [upper, lower] =
            pairs().filter(are_stacked).min_by_key(|it| it[0].bounds.top as u32)?;
        // Where the table is in the order of play, the player on turn is in colour.
        Some(if lower.is_coloured() && !upper.is_coloured() {
            [lower, upper]
        } else {
            [upper, lower]
        })
    })
}
