//! Our own file of leave values.

use std::io::{self, Write};

use xxhash_rust::xxh3::xxh3_64;

use super::{Leaves, LeavesError, MOST_TILES, Multisets};
use crate::crossword::{Rules, Tile};
use crate::files::{self, Damaged};

const MAGIC: &[u8; 8] = b"CZLEAVES";
const VERSION: u32 = 1;

impl Leaves {
    /// The file is a header, the terms, and a checksum, all little-endian.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(VERSION.to_le_bytes());
        bytes.extend(self.fingerprint.to_le_bytes());
        bytes.extend([self.rack, self.sets.order as u8]);
        bytes.extend(self.terms.iter().flat_map(|term| term.to_le_bytes()));
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        out.write_all(&bytes)
    }

    pub fn is_start_of_file(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// Whether the bytes are a whole file, for whatever tiles.
    pub fn check(bytes: &[u8]) -> Result<(), LeavesError> {
        unwrap_file(bytes).map(drop)
    }

    pub fn read(name: &str, bytes: &[u8], rules: &Rules) -> Result<Self, LeavesError> {
        let (fingerprint, [rack, order], terms) = unwrap_file(bytes)?;
        if fingerprint != rules.tiles.fingerprint() {
            let tiles = rules.tiles.without_absent();
            if let Some(fewer) =
                rules.with_tiles(&tiles).ok().filter(|_| fingerprint == tiles.fingerprint())
            {
                return Ok(Self::read(name, bytes, &fewer)?.widened(&fewer, rules));
            }
        }
        if (fingerprint, usize::from(rack)) != (rules.tiles.fingerprint(), rules.rack) {
            return Err(LeavesError::OtherGame);
        }
        let sets = Multisets::new(rules.tiles.kinds().count(), usize::from(order).min(MOST_TILES));
        if terms.len() != 2 * sets.len() || terms[..2] != [0, 0] {
            return Err(Damaged.into());
        }
        let terms = terms.as_chunks().0.iter().map(|&term| i16::from_le_bytes(term)).collect();
        Ok(Self { name: name.into(), sets, terms, fingerprint, rack })
    }

    /// These values for tiles that differ only by having `more` letters.
    fn widened(self, own: &Rules, more: &Rules) -> Self {
        let labels = |rules: &Rules| {
            Vec::from_iter(rules.tiles.kinds().map(|tile| rules.tiles.write(&[tile])))
        };
        let (old, new) = (labels(own), labels(more));
        let same = |tile: &Tile| {
            Tile::of_kind(new.iter().position(|label| *label == old[tile.kind()]).unwrap_or(0))
        };
        let sets = Multisets::new(new.len(), self.sets.order);
        let mut terms = vec![0; sets.len()];
        for set in (1..=sets.order).flat_map(|size| self.sets.of_size(size, own)) {
            terms[sets.number(&Vec::from_iter(set.iter().map(same)))] =
                self.terms[self.sets.number(&set)];
        }
        Self { sets, terms, fingerprint: more.tiles.fingerprint(), ..self }
    }
}

/// The fingerprint, the size of rack and the order, and the terms.
fn unwrap_file(bytes: &[u8]) -> Result<(u64, [u8; 2], &[u8]), LeavesError> {
    let rest = files::after_header(bytes, "leaves", MAGIC, VERSION)?;
    let (fingerprint, rest) = rest.split_first_chunk().ok_or(Damaged)?;
    let (sizes, rest) = rest.split_first_chunk().ok_or(Damaged)?;
    let (terms, sum) = rest.split_last_chunk().ok_or(Damaged)?;
    if xxh3_64(&bytes[..bytes.len() - sum.len()]) != u64::from_le_bytes(*sum) {
        return Err(Damaged.into());
    }
    Ok((u64::from_le_bytes(*fingerprint), *sizes, terms))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crossword::Variant;

    #[test]
    fn leaves_from_before_a_set_had_its_letters_for_blanks_still_serve() {
        let rules = Variant::shipped_as("wordfeud-swedish").unwrap().rules;
        let former = rules.with_tiles(&rules.tiles.without_absent()).unwrap();
        let (old, mut bytes) = (Leaves::guess(&former), Vec::new());
        old.write(&mut bytes).unwrap();
        let new = Leaves::read("old", &bytes, &rules).unwrap();
        for leave in ["?RS", "UVXÖ", "AEPRÅ"] {
            let rack = |rules: &Rules| rules.tiles.read_rack(leave, 7).unwrap();
            assert!(old.of(&rack(&former)) != 0 && old.of(&rack(&former)) == new.of(&rack(&rules)));
        }
    }
}
