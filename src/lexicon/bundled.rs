//! The word lists that ship. `dictionaries/README.md` says how they were made.

use std::sync::OnceLock;

/// The names of North American tournament lists start with these.
const AMERICAN_LISTS: [&str; 6] = ["NWL", "NSWL", "TWL", "OTCWL", "OSPD", "WOW"];

/// Both lists, in the form that `dictionaries/pack.rs` gives them.
pub(super) static PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/words"));
const DROPPED_LETTERS: u8 = 0x1F;

#[derive(derive_more::Debug)]
#[debug("{name}")]
pub struct Bundled {
    pub name: &'static str,
    /// The bit that marks its words among the packed ones.
    mark: u8,
    /// Words that are not in it, and may well be good.
    pub(super) doubtful: &'static str,
    text: OnceLock<String>,
}

pub static ENGLISH: Bundled =
    Bundled { name: "english", mark: 0x40, doubtful: "", text: OnceLock::new() };

pub static AMERICAN: Bundled = Bundled {
    name: "american",
    mark: 0x20,
    doubtful: include_str!("../../dictionaries/american-doubtful.txt"),
    text: OnceLock::new(),
};

impl Bundled {
    pub const ALL: [&Self; 2] = [&ENGLISH, &AMERICAN];

    pub fn find(name: &str) -> Option<&'static Self> {
        Self::ALL.into_iter().find(|list| list.name.eq_ignore_ascii_case(name))
    }

    /// The one that is nearest to the list of this name, where the name tells.
    pub fn like(name: &str) -> Option<&'static Self> {
        let name = name.to_ascii_uppercase();
        let is_american = AMERICAN_LISTS.iter().any(|start| name.starts_with(start));
        Self::find(&name).or(is_american.then_some(&AMERICAN))
    }

    /// A word on each line. It is unpacked only when an index has to be built.
    pub(super) fn text(&self) -> &str {
        self.text.get_or_init(|| {
            let (mut text, mut word) = (String::new(), String::new());
            for entry in PACKED.chunk_by(|_, next| next.is_ascii_lowercase()) {
                word.truncate(word.len() - usize::from(entry[0] & DROPPED_LETTERS));
                word.extend(entry[1..].iter().copied().map(char::from));
                if entry[0] & self.mark != 0 {
                    text.extend([&word, "\n"]);
                }
            }
            text
        })
    }
}

impl PartialEq for Bundled {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Bundled {}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_lists_unpack_to_their_files() {
        assert!(ENGLISH.text() == include_str!("../../dictionaries/english.txt"));
        assert!(AMERICAN.text() == include_str!("../../dictionaries/american.txt"));
    }

    #[test]
    fn ordinary_words_are_in_and_slurs_are_out() {
        let [english, american, doubtful] = [ENGLISH.text(), AMERICAN.text(), AMERICAN.doubtful]
            .map(|text| text.lines().collect::<BTreeSet<_>>());
        for word in ["pawn", "hell", "knob", "escort", "sexy", "ok", "retardant", "qis", "selfie"] {
            assert!(english.contains(word) && american.contains(word), "{word}");
        }
        for word in ["zo", "ch", "zos", "euoi"] {
            assert!(english.contains(word), "{word}");
            assert!(!american.contains(word) && !doubtful.contains(word), "{word}");
        }
        assert_eq!(american.iter().filter(|word| word.len() == 2).count(), 107);
        assert!(american.is_disjoint(&doubtful));
        for slur in include_str!("../../dictionaries/slurs.txt").split_whitespace() {
            assert!([&english, &american, &doubtful].iter().all(|list| !list.contains(slur)));
        }
    }
}
