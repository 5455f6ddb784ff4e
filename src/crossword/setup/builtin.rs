//! The games that ship, each with the leaves and the winning chances trained for it.

use crate::lexicon::{AMERICAN, Bundled, ENGLISH};

pub struct Builtin {
    pub name: &'static str,
    pub rules: &'static str,
    /// Its default word list.
    words: &'static Bundled,
}

/// Leaves and winning chances. They are named after their game, and after their list unless that is `english`.
pub struct Fitted {
    pub name: &'static str,
    pub leaves: &'static [u8],
    pub winning: &'static str,
}

macro_rules! builtins {
    ($($name:literal: $words:ident),*) => {
        [$(Builtin { name: $name, rules: include_str!(concat!("../data/", $name, ".toml")), words: &$words }),*]
    };
}

macro_rules! fitted {
    ($($name:literal),*) => {
        [$(Fitted {
            name: $name,
            leaves: include_bytes!(concat!("../data/", $name, ".leaves")),
            winning: include_str!(concat!("../data/", $name, ".winpct")),
        }),*]
    };
}

pub static BUILTINS: [Builtin; 5] = builtins![
    "scrabble": ENGLISH, "superscrabble": ENGLISH, "crossplay": AMERICAN, "wwf": AMERICAN, "wordfeud": ENGLISH
];

pub static FITTED: [Fitted; 7] = fitted![
    "scrabble",
    "superscrabble",
    "crossplay",
    "wwf",
    "wordfeud",
    "crossplay-american",
    "wwf-american"
];

/// The network that ships for any rules.
pub static GENERAL_NET: (&str, &[u8]) = ("any", include_bytes!("../data/any.net"));

/// The networks that ship, each with the game that it was trained for, in the order they are tried.
pub static NETS: [(&str, &[u8]); 3] = [
    ("scrabble", include_bytes!("../data/scrabble.net")),
    ("crossplay", include_bytes!("../data/crossplay.net")),
    GENERAL_NET,
];

impl Builtin {
    pub fn find(name: &str) -> Option<&'static Self> {
        BUILTINS.iter().find(|builtin| builtin.name.eq_ignore_ascii_case(name))
    }
}

impl Fitted {
    pub fn find(name: &str) -> Option<&'static Self> {
        FITTED.iter().find(|fitted| fitted.name.eq_ignore_ascii_case(name))
    }
}

/// The list that a game of any family is played with, unless another is named.
pub fn usual_words(game: &str) -> &'static Bundled {
    Builtin::find(game).map_or(&ENGLISH, |builtin| builtin.words)
}
