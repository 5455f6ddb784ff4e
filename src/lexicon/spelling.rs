//! Spelling with a game's tiles, as players do: été is ETE in French, and straße is STRASSE.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

use super::Alphabet;

/// The forms of one letter: those that end a word, and those of Arabic and of Persian keyboards.
const FORMS: [&str; 9] = ["σς", "כך", "מם", "נן", "פף", "צץ", "یيى", "کك", "هة"];

/// Letters that Unicode does not take apart, each with the plain letters that stand in for it.
const STAND_INS: [(char, &str); 10] = [
    ('æ', "ae"),
    ('œ', "oe"),
    ('ß', "ss"),
    ('þ', "th"),
    ('ð', "d"),
    ('đ', "d"),
    ('ħ', "h"),
    ('ı', "i"),
    ('ł', "l"),
    ('ø', "o"),
];

/// Whether a character only decorates a letter or joins two. The vowel signs of Indic scripts and
/// of Thai are not among these, since a word without them is another word.
fn is_decoration(c: char) -> bool {
    let is_accent = matches!(c, '\u{300}'..='\u{36F}');
    let is_hebrew_point =
        matches!(c, '\u{591}'..='\u{5BD}' | '\u{5BF}' | '\u{5C1}' | '\u{5C2}' | '\u{5C7}');
    let is_arabic_mark = matches!(c, '\u{640}' | '\u{64B}'..='\u{65F}' | '\u{670}');
    let is_invisible = matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}');
    is_accent || is_hebrew_point || is_arabic_mark || is_invisible
}

impl Alphabet {
    /// Rewrites each letter that is no tile, and keeps its case. All else stays as it is, so Ñ is
    /// kept in Spanish and becomes N in English, and the text may be a whole rack or a board row.
    pub fn respell<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if text.chars().all(|c| c.is_ascii() || self.has_char(c)) {
            return text.into();
        }
        let mut spelt = String::with_capacity(text.len());
        text.nfc().for_each(|c| self.push_spelling(c, &mut spelt));
        spelt.into()
    }

    fn push_spelling(&self, c: char, spelt: &mut String) {
        if c.is_ascii() || self.has_char(c) {
            return spelt.push(c);
        }
        let mut forms =
            FORMS.iter().filter(|forms| forms.contains(c)).flat_map(|forms| forms.chars());
        let stand_in = STAND_INS.iter().find(|(letter, _)| c.to_lowercase().eq([*letter]));
        if let Some(form) = forms.find(|&form| self.has_char(form)) {
            spelt.push(form);
        } else if let Some((_, letters)) = stand_in {
            // Few can type a capital ß, so among capitals a small one stands for two tiles, not two blanks.
            let is_capital = c.is_uppercase() || c == 'ß' && spelt.ends_with(char::is_uppercase);
            spelt.push_str(&if is_capital { letters.to_uppercase() } else { letters.to_string() });
        } else if !is_decoration(c) {
            self.push_parts(c, spelt);
        }
    }

    /// Takes apart an accented letter, a ligature or a syllable, and keeps the accents that a tile has.
    fn push_parts(&self, c: char, spelt: &mut String) {
        let mut parts = [c].into_iter().nfkd();
        let Some(mut base) = parts.next().filter(|&base| base != c && c.is_alphabetic()) else {
            return spelt.push(c);
        };
        for part in parts {
            match compose(base, part).filter(|&joined| self.has_char(joined)) {
                Some(joined) => base = joined,
                None if is_decoration(part) => {}
                None => self.push_spelling(std::mem::replace(&mut base, part), spelt),
            }
        }
        self.push_spelling(base, spelt);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_that_is_no_tile_is_spelt_with_the_tiles() {
        for (letters, text, spelt) in [
            ("C E O R T U", "Été cœur ﬁn", "Ete coeur fin"),
            ("A S Ü", "straße STRAßE u\u{308}ber", "strasse STRASSE über"),
            ("N Ñ O", "canción añO", "cancion añO"),
            ("A Â", "ấạ", "âa"),
            ("Ο Σ Δ", "οδός", "οδοσ"),
            ("ש ל ו מ", "שָׁלוֹם", "שלומ"),
            ("ک ی ا", "كيآ", "کیا"),
            ("\u{1100} \u{1161}", "가", "\u{1100}\u{1161}"),
            ("क", "कि…²", "कि…²"),
        ] {
            assert_eq!(Alphabet::of(letters).respell(text), spelt);
        }
    }
}
