//! Fuzzes the parser that `PARSER` names.

#![no_main]

use std::sync::LazyLock;

use cazique::fuzzing::{PARSERS, Parser};

static PARSER: LazyLock<Parser> = LazyLock::new(|| {
    let wanted = std::env::var("PARSER").unwrap_or_default();
    let found = PARSERS.iter().find(|(name, _)| *name == wanted);
    found.unwrap_or_else(|| panic!("PARSER is one of {:?}", PARSERS.map(|(name, _)| name))).1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSER(bytes));
