//! The word graphs of wolges, Macondo and MAGPIE, as KWG and KLV files hold them.
//!
//! A node is 32 bits: a tile's number, whether a word ends there, whether it is the last of its
//! siblings, and where its children start. The first node leads to the graph of whole words.

use super::MAX_WORD;

const ENDS_WORD: u32 = 1 << 23;
const IS_LAST: u32 = 1 << 22;
pub const DAMAGED: &str = "the file is cut short or damaged";

/// Visits each word in order, as its tiles' numbers. A refusal from `visit` ends the walk.
pub fn each_word(
    bytes: &[u8],
    visit: &mut dyn FnMut(&[u8]) -> Result<(), String>,
) -> Result<(), String> {
    match bytes.as_chunks() {
        (nodes @ [first, ..], []) => {
            walk(nodes, u32::from_le_bytes(*first), &mut Vec::new(), visit)
        }
        _ => Err(DAMAGED.into()),
    }
}

fn walk(
    nodes: &[[u8; 4]],
    parent: u32,
    word: &mut Vec<u8>,
    visit: &mut dyn FnMut(&[u8]) -> Result<(), String>,
) -> Result<(), String> {
    let first = (parent % IS_LAST) as usize;
    for at in (first..).take_while(|_| first != 0) {
        let node = u32::from_le_bytes(*nodes.get(at).ok_or(DAMAGED)?);
        // With no loop and no dead end, every step leads to a word, so the work has a limit.
        if word.len() > 2 * MAX_WORD || node & ENDS_WORD == 0 && node % IS_LAST == 0 {
            return Err(DAMAGED.into());
        }
        word.push((node >> 24) as u8);
        if node & ENDS_WORD != 0 {
            visit(word)?;
        }
        walk(nodes, node, word, visit)?;
        word.pop();
        if node & IS_LAST != 0 {
            break;
        }
    }
    Ok(())
}
