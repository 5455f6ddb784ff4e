//! Pictures for `tests/fuzz`. Changed bytes seldom get past a decoder, so here they change what is shown.

use std::sync::LazyLock;

use super::picture::Picture;
use super::{Hints, Scan};

const SAMPLES: [&[u8]; 5] = [
    include_bytes!("../../tests/pictures/crossplay.png"),
    include_bytes!("../../tests/pictures/crossplay-later.png"),
    include_bytes!("../../tests/pictures/letterpress.png"),
    include_bytes!("../../tests/pictures/wordfeud.jpg"),
    include_bytes!("../../tests/pictures/wwf-laid.png"),
];

/// The first byte, a digit, chooses the sample.
fn sample(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (first, rest) = bytes.split_first()?;
    Some((usize::from(first.checked_sub(b'0')?), rest)).filter(|&(at, _)| at < SAMPLES.len())
}

/// A PNG of a sample. Four bytes trim its edges, and each six after them copy a part to another place.
pub fn painted(bytes: &[u8]) -> Option<Vec<u8>> {
    let (at, rest) = sample(bytes)?;
    let (trims, copies) = rest.split_first_chunk::<4>()?;
    let picture = Picture::decode(SAMPLES[at]).unwrap();
    let (width, height) = (picture.width, picture.height);
    let share = |byte: u8, whole: usize| usize::from(byte) * whole / 256;
    let mut rows = Vec::from_iter((0..height).map(|y| picture.row(y).to_vec()));
    for &[from_x, from_y, to_x, to_y, across, down] in copies.as_chunks().0.iter().take(12) {
        let [from_x, to_x] = [from_x, to_x].map(|byte| share(byte, width));
        let [from_y, to_y] = [from_y, to_y].map(|byte| share(byte, height));
        let across = share(across, width - from_x.max(to_x));
        for y in 0..share(down, height - from_y.max(to_y)) {
            rows[to_y + y][to_x..][..across]
                .copy_from_slice(&picture.row(from_y + y)[from_x..][..across]);
        }
    }
    let [left, right, top, bottom] = trims.map(|byte| byte.saturating_sub(128));
    let columns = share(left, width)..width - share(right, width);
    let rows = &rows[share(top, height)..height - share(bottom, height)];
    let pixels = Vec::from_iter(rows.iter().map(|row| row[columns.clone()].as_flattened()));

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, columns.len() as u32, rows.len() as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fastest);
    encoder.write_header().unwrap().write_image_data(&pixels.concat()).unwrap();
    Some(file)
}

/// Two readings of one game. Each three bytes change a square, the rack, a score or the bag in one.
pub fn misread(bytes: &[u8]) -> Option<[Scan; 2]> {
    static SCANS: LazyLock<[Scan; 5]> =
        LazyLock::new(|| SAMPLES.map(|file| Scan::read(file, &Hints::default()).unwrap()));
    let (at, changes) = sample(bytes)?;
    let mut scans = [SCANS[at].clone(), SCANS[at.max(1)].clone()];
    for &[what, place, value] in changes.as_chunks().0.iter().take(40) {
        let scan = &mut scans[usize::from(what % 8 != 0)];
        let (side, place) = (scan.board.len(), usize::from(place));
        let letter = Some(char::from(value)).filter(char::is_ascii_alphabetic);
        match (what / 8 % 8, &mut scan.owners, &mut scan.rack) {
            (_, Some(owners), _) => {
                let owner = [".", "1", "2"][usize::from(value % 3)];
                owners.replace_range(place % 25..=place % 25, owner);
            }
            (0, _, Some(rack)) => {
                *rack = rack.chars().take(place % 8).collect();
                rack.push(letter.unwrap_or('?').to_ascii_uppercase());
            }
            (1, ..) => scan.scores.iter_mut().for_each(|all| all[place % 2] += i32::from(value)),
            (2, ..) => scan.bag = (place > 0).then_some(value.into()),
            _ => {
                let (row, column) = (&mut scan.board[place / side % side], place % side);
                let changed = |(at, old)| if at == column { letter.unwrap_or('.') } else { old };
                *row = row.chars().enumerate().map(changed).collect();
            }
        }
    }
    Some(scans)
}
