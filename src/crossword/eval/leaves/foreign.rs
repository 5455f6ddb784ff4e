//! Other programs' tables of leaves: KLV files, and rows of a leave and its value.

use super::{Leaves, LeavesError};
use crate::crossword::{Rack, Rules, Tile};
use crate::files::{self, Damaged};
use crate::lexicon::Graph;

/// Some items of `size` bytes behind their count, and the bytes after them.
fn counted(bytes: &[u8], size: usize) -> Option<(&[u8], &[u8])> {
    let (count, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked((u32::from_le_bytes(*count) as usize).checked_mul(size)?)
}

/// A KLV file's graph of leaves, and their values in its order. The first version has 256ths.
pub fn split_klv(bytes: &[u8]) -> Result<(&[u8], Vec<f64>), LeavesError> {
    let (nodes, rest) = counted(bytes, 4).ok_or(Damaged)?;
    let values = match (counted(rest, 4), counted(rest, 2)) {
        (Some((values, [])), _) => {
            values.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value).into()).collect()
        }
        (_, Some((values, []))) => values
            .as_chunks()
            .0
            .iter()
            .map(|&value| f64::from(i16::from_le_bytes(value)) / 256.0)
            .collect(),
        _ => return Err(Damaged.into()),
    };
    Ok((nodes, values))
}

pub fn split_csv(text: &str) -> Result<files::Rows<(String, f64)>, LeavesError> {
    Ok(files::read_rows(text, "a leave and its value", |fields| match fields {
        [leave, value] => Some((
            leave.to_string(),
            value
                .replace(',', ".")
                .replace('\u{2212}', "-")
                .parse()
                .ok()
                .filter(|value: &f64| value.is_finite())?,
        )),
        _ => None,
    })?)
}

impl Leaves {
    pub fn from_klv(name: &str, bytes: &[u8], rules: &Rules) -> Result<Self, LeavesError> {
        let (nodes, values) = split_klv(bytes)?;
        let mut table = Vec::new();
        let tile = |&number: &u8| {
            if number == 0 {
                Some(Tile::BLANK)
            } else {
                rules.tiles.alphabet.numbered(number).map(Tile::of)
            }
        };
        Graph::new(nodes)?.each_word(&mut |numbers| {
            let tiles = numbers
                .iter()
                .map(tile)
                .collect::<Option<Vec<Tile>>>()
                .filter(|tiles| tiles.len() <= rules.rack);
            let tiles = tiles.ok_or(LeavesError::OtherAlphabet)?;
            table.push((
                Rack::from(&tiles[..]),
                *values.get(table.len()).filter(|value| value.is_finite()).ok_or(Damaged)?,
            ));
            Ok::<_, LeavesError>(())
        })?;
        Self::from_table(name, table, rules)
    }

    pub fn from_csv(name: &str, text: &str, rules: &Rules) -> Result<Self, LeavesError> {
        let read = |(line, (leave, value)): (usize, (String, f64))| {
            Ok((
                rules
                    .tiles
                    .read_rack(&leave, rules.rack)
                    .map_err(|problem| LeavesError::Leave { line, problem: problem.to_string() })?,
                value,
            ))
        };
        Self::from_table(
            name,
            split_csv(text)?.into_iter().map(read).collect::<Result<_, LeavesError>>()?,
            rules,
        )
    }
}
