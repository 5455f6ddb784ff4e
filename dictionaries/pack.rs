//! The build script, which packs the bundled word lists for `src/lexicon/bundled.rs`.
//!
//! Each word of either list is a byte, and then the letters that it does not share with the word
//! before. From the top, that byte has a 1, a bit for each list that has the word, and the number
//! of letters to drop from the word before, which repeats from stem to stem and so compresses well.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // Cargo.toml turns debug assertions off for their cost, so `invariant!` needs a switch of its own.
    println!("cargo::rustc-check-cfg=cfg(debug_build)");
    if env::var("PROFILE").is_ok_and(|profile| profile == "debug") {
        println!("cargo::rustc-cfg=debug_build");
    }

    let mut words = BTreeMap::new();
    for (name, bit) in [("english", 0x40), ("american", 0x20)] {
        let path = format!("dictionaries/{name}.txt");
        println!("cargo::rerun-if-changed={path}");
        for word in fs::read_to_string(path)?.lines() {
            *words.entry(word.to_owned()).or_insert(0x80) |= bit;
        }
    }
    let (mut packed, mut last) = (Vec::new(), "");
    for (word, bits) in &words {
        let shared = word.bytes().zip(last.bytes()).take_while(|(a, b)| a == b).count();
        packed.push(bits | (last.len() - shared) as u8);
        packed.extend(&word.as_bytes()[shared..]);
        last = word;
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join("words"), packed)
}
