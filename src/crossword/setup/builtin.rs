//! The games that ship, each with the leaves and the winning chances trained for it.

pub struct Builtin {
    pub name: &'static str,
    pub rules: &'static str,
    pub leaves: &'static [u8],
    pub winning: &'static str,
}

macro_rules! builtins {
    ($($name:literal),*) => {
        [$(Builtin {
            name: $name,
            rules: include_str!(concat!("../data/", $name, ".toml")),
            leaves: include_bytes!(concat!("../data/", $name, ".leaves")),
            winning: include_str!(concat!("../data/", $name, ".winpct")),
        }),*]
    };
}

pub static BUILTINS: [Builtin; 5] =
    builtins!["scrabble", "superscrabble", "crossplay", "wwf", "wordfeud"];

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
