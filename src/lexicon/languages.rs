//! The languages whose tiles ship, and the word lists that are known to be in them.

/// How the names of the tournament lists start, as in FRA20 or OSPS49.
const WELL_KNOWN: [(&str, &[&str]); 9] = [
    ("english", &["CSW", "NWL", "NSWL", "TWL", "OTCWL", "OSPD", "SOWPODS", "ECWL", "CEL", "WOW"]),
    ("french", &["FRA", "ODS"]),
    ("german", &["RD", "DEUTSCH", "CGL"]),
    ("catalan", &["DISC"]),
    ("spanish", &["FISE", "FILE"]),
    ("polish", &["OSPS"]),
    ("dutch", &["DSW"]),
    ("norwegian", &["NSF"]),
    ("slovene", &["SLV"]),
];

/// A set of tiles that ships, such as `swedish` or `wordfeud-swedish`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language {
    pub name: &'static str,
    tiles: &'static str,
}

impl Language {
    pub fn all() -> impl Iterator<Item = Self> {
        let lines = include_str!("languages.txt").lines().filter(|line| !line.starts_with('#'));
        lines.filter_map(|line| line.split_once(' ')).map(|(name, tiles)| Self { name, tiles })
    }

    pub fn find(name: &str) -> Option<Self> {
        Self::all().find(|language| language.name.eq_ignore_ascii_case(name))
    }

    /// The language of a tournament list. No letter may follow the start that is known, or a file
    /// of fragments would be taken for French.
    pub fn of_list(name: &str) -> Option<Self> {
        let starts = |start: &&str| {
            let letters = name.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            // Anyone might call a list file1.
            letters == *start || *start != "FILE" && letters.eq_ignore_ascii_case(start)
        };
        Self::find(WELL_KNOWN.iter().find(|(_, known)| known.iter().any(starts))?.0)
    }

    /// The one language that has just these letters, if only one has.
    pub fn of_letters(labels: &[String]) -> Option<Self> {
        let has_them = |language: &Self| {
            language.labels().count() == labels.len()
                && language.labels().all(|label| labels.iter().any(|other| other == label))
        };
        let mut found =
            Self::all().filter(|language| !language.name.contains('-')).filter(has_them);
        found.next().filter(|_| found.next().is_none())
    }

    /// Each tile's label, count and value. The blank is `?`.
    pub fn tiles(self) -> impl Iterator<Item = (&'static str, u32, u32)> {
        self.tiles.split(' ').filter_map(|tile| {
            let mut parts = tile.split(':');
            Some((parts.next()?, parts.next()?.parse().ok()?, parts.next()?.parse().ok()?))
        })
    }

    /// The letters, in the order in which other programs' files number them.
    pub fn labels(self) -> impl Iterator<Item = &'static str> {
        self.tiles().map(|(label, ..)| label).filter(|&label| label != "?")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tournament_lists_name_gives_its_language() {
        let language = |name| Language::of_list(name).map(|language| language.name);
        let known = ["FRA20", "ods5", "Deutsch", "FILE2017", "CSW24"].map(language);
        assert_eq!(known, ["french", "french", "german", "spanish", "english"].map(Some));
        assert_eq!(["fragments", "file1", "discarded", "words"].map(language), [None; 4]);
    }
}
