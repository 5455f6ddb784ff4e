//! What a player asks of a word list.

use itertools::{Itertools, iproduct};

use super::{Letter, LetterSet, Lexicon, MAX_LETTERS, Prefix, Word};
use crate::error::{Error, quoted};

/// The most tiles to spell from, and the most ways to read their digraphs.
const MOST_TILES: usize = 100;
const MOST_READINGS: usize = 64;

/// The letters that make a longer word of a word. See [`Lexicon::hooks`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordHooks {
    /// Those that can go in front of it.
    pub front: Vec<String>,
    /// Those that can go behind it.
    pub back: Vec<String>,
}

/// One place in a pattern.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Is(Letter),
    /// A digraph without brackets, which on a rack may as well be its letters apart.
    Joined(Letter),
    OneOf(LetterSet),
    Any,
}

/// The tiles that a word so far has not used.
#[derive(Clone)]
struct Unused {
    letters: [u8; MAX_LETTERS],
    blanks: usize,
    /// Each class, with any letter that it stands for so far.
    classes: Vec<(LetterSet, Option<Letter>)>,
    count: usize,
}

impl Unused {
    fn of(marks: &[Mark]) -> Self {
        let mut all =
            Self { letters: [0; MAX_LETTERS], blanks: 0, classes: Vec::new(), count: marks.len() };
        for &mark in marks {
            match mark {
                Mark::Is(letter) | Mark::Joined(letter) => all.letters[letter.index()] += 1,
                Mark::OneOf(LetterSet::ALL) | Mark::Any => all.blanks += 1,
                Mark::OneOf(class) => all.classes.push((class, None)),
            }
        }
        all
    }

    /// A letter's own tile is spent first and a blank last, which never loses a word.
    fn without(&self, letter: Letter) -> Option<Self> {
        let mut left = Self { count: self.count.checked_sub(1)?, ..self.clone() };
        if left.letters[letter.index()] > 0 {
            left.letters[letter.index()] -= 1;
        } else if !left.give_class(letter, &mut 0) {
            left.blanks = left.blanks.checked_sub(1)?;
        }
        Some(left)
    }

    /// Finds a class for a letter, if need be by moving others. `tried` has a bit for each class.
    fn give_class(&mut self, letter: Letter, tried: &mut u128) -> bool {
        (0..self.classes.len()).any(|at| {
            let (class, taken) = self.classes[at];
            let is_open = class.contains(letter) && *tried >> at & 1 == 0;
            *tried |= u128::from(is_open) << at;
            let is_free = is_open && taken.is_none_or(|other| self.give_class(other, tried));
            self.classes[at].1 = if is_free { Some(letter) } else { taken };
            is_free
        })
    }
}

impl Lexicon {
    fn read_marks(&self, text: &str) -> Result<Vec<Mark>, Error> {
        let respelt = self.alphabet.respell(text);
        let (mut marks, mut text) = (Vec::new(), &*respelt);
        while !text.is_empty() {
            let wild = |signs: &[char], mark| text.strip_prefix(signs).map(|rest| (mark, rest));
            let letter = || {
                let (letter, rest) = self.alphabet.first_of_word(text)?;
                let is_whole = self.alphabet.first_of_tiles(text) == Some((letter, rest));
                Some((if is_whole { Mark::Is(letter) } else { Mark::Joined(letter) }, rest))
            };
            let one = wild(&['?', '.', '_'], Mark::OneOf(LetterSet::ALL));
            let (mark, rest) = match one.or(wild(&['*'], Mark::Any)).or_else(letter) {
                Some(next) => next,
                None if text.starts_with('[') => self.read_class(&text[1..]).ok_or_else(|| {
                    let examples = "[AEIOU], [^U] or [A-M]";
                    refusal!(
                        BadMove,
                        "{} is not a class of letters, such as {examples}",
                        quoted(text)
                    )
                })?,
                None => {
                    bail!(BadMove, "{} does not start with a letter of this game", quoted(text))
                }
            };
            marks.push(mark);
            text = rest;
        }
        Ok(marks)
    }

    /// A class of letters, from after its opening bracket, and the text after its closing one.
    fn read_class<'t>(&self, text: &'t str) -> Option<(Mark, &'t str)> {
        let negated = text.strip_prefix(['^', '!']);
        let (mut named, mut text) = (LetterSet::NONE, negated.unwrap_or(text));
        while named.is_empty() || !text.starts_with(']') {
            let (first, rest) = self.alphabet.first_of_tiles(text)?;
            let range = rest.strip_prefix('-').map(|rest| self.alphabet.first_of_tiles(rest));
            let (last, rest) = range.unwrap_or(Some((first, rest)))?;
            if last.index() < first.index() {
                return None;
            }
            (first.index()..=last.index()).for_each(|index| named.insert(Letter::new(index)));
            text = rest;
        }
        let class = if negated.is_some() { LetterSet(!named.0) } else { named };
        Some((Mark::OneOf(class), &text[1..]))
    }

    pub(crate) fn spell(&self, word: &[Letter]) -> String {
        word.iter().map(|&letter| self.alphabet.upper(letter)).collect()
    }

    /// Whether the list has this word.
    ///
    /// ```
    /// let lexicon = cazique::Lexicon::from_words("pets", ["cat", "dog"])?;
    /// assert!(lexicon.contains("Cat") && !lexicon.contains("cow"));
    /// # Ok::<(), cazique::Error>(())
    /// ```
    pub fn contains(&self, word: &str) -> bool {
        self.alphabet.read_word(word).is_some_and(|word| self.trie().contains(&word))
    }

    /// What the list says after a word, if it has definitions. The bundled list has none.
    ///
    /// ```
    /// assert_eq!(cazique::Lexicon::english().definition("quiz"), None);
    /// ```
    pub fn definition(&self, word: &str) -> Option<&str> {
        let definitions = self.definitions.get_or_init(|| self.list.definitions(&self.alphabet));
        let word = self.alphabet.read_word(word).filter(|word| self.trie().contains(word))?;
        definitions.get(&word).map(String::as_str)
    }

    /// The letters that make a word in front of some letters, and behind them.
    ///
    /// ```
    /// let lexicon = cazique::Lexicon::from_words("few", ["at", "ate", "bat", "cat"])?;
    /// let hooks = lexicon.hooks("at")?;
    /// assert_eq!((hooks.front.concat(), hooks.back.concat()), ("BC".into(), "E".into()));
    /// # Ok::<(), cazique::Error>(())
    /// ```
    pub fn hooks(&self, word: &str) -> Result<WordHooks, Error> {
        let word = self.read_word(word)?;
        let labels = |set: LetterSet| set.iter().map(|letter| self.spell(&[letter])).collect();
        Ok(WordHooks {
            front: labels(self.trie().between(&[], self.letters, &word)),
            back: labels(self.trie().between(&word, self.letters, &[])),
        })
    }

    pub(crate) fn read_word(&self, word: &str) -> Result<Word, Error> {
        let unread = || refusal!(BadMove, "{} is not in this game's letters", quoted(word));
        self.alphabet.read_word(word).ok_or_else(unread)
    }

    /// The words that a walk accepts, in order. `step` gives its state after one more letter.
    fn walk<S>(
        &self,
        start: S,
        step: impl Fn(&S, Letter) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Vec<Word> {
        let mut pending: Vec<(Prefix, Word, S)> = vec![(self.trie().root(), Word::new(), start)];
        let mut found: Vec<Word> = Vec::new();
        while let Some((prefix, word, state)) = pending.pop() {
            for longer in self.trie().branches(prefix, LetterSet::ALL) {
                let grown = || word.iter().copied().chain([longer.letter()]).collect();
                pending.extend(step(&state, longer.letter()).map(|next| (longer, grown(), next)));
            }
            found.extend(Some(word).filter(|_| prefix.is_word() && accepts(&state)));
        }
        found.sort();
        found
    }

    pub(crate) fn words_of_length(&self, length: usize) -> Vec<Word> {
        self.walk(length, |left, _| left.checked_sub(1), |&left| left == 0)
    }

    /// The words that use all of some tiles, in alphabetical order. `?` is a blank, and `[EF]` is
    /// either letter. Where a game has the tile CH, `CH` is that or a C and an H, and `[CH]` only that.
    ///
    /// ```
    /// let lexicon = cazique::Lexicon::from_words("few", ["act", "at", "cat", "cot"])?;
    /// assert_eq!(lexicon.anagrams("tac")?, ["ACT", "CAT"]);
    /// assert_eq!(lexicon.anagrams("tc?")?, ["ACT", "CAT", "COT"]);
    /// assert_eq!(lexicon.anagrams("tc[eo]")?, ["COT"]);
    /// # Ok::<(), cazique::Error>(())
    /// ```
    pub fn anagrams(&self, tiles: &str) -> Result<Vec<String>, Error> {
        self.spelt_from(tiles, false)
    }

    /// The words that use some or all of the tiles, the longest first. `?` is a blank.
    ///
    /// ```
    /// let lexicon = cazique::Lexicon::from_words("few", ["act", "at", "cat", "cot"])?;
    /// assert_eq!(lexicon.build("tac")?, ["ACT", "CAT", "AT"]);
    /// # Ok::<(), cazique::Error>(())
    /// ```
    pub fn build(&self, tiles: &str) -> Result<Vec<String>, Error> {
        let mut words = self.spelt_from(tiles, true)?;
        words.sort_by_key(|word| std::cmp::Reverse(word.chars().count()));
        Ok(words)
    }

    fn spelt_from(&self, tiles: &str, may_leave_some: bool) -> Result<Vec<String>, Error> {
        let marks = self.read_marks(tiles)?;
        ensure!(marks.len() <= MOST_TILES, BadMove, "more than the limit of {MOST_TILES} tiles");
        let spell = |marks: Vec<Mark>| {
            self.walk(
                Unused::of(&marks),
                |left, letter| left.without(letter),
                |left| may_leave_some || left.count == 0,
            )
        };
        let words = self.readings(marks)?.into_iter().flat_map(spell);
        Ok(words.sorted().dedup().map(|word| self.spell(&word)).collect())
    }

    /// The tiles with each digraph that has no brackets both as one tile and as its letters.
    fn readings(&self, marks: Vec<Mark>) -> Result<Vec<Vec<Mark>>, Error> {
        let mut readings = vec![Vec::new()];
        for mark in marks {
            let mut ways = vec![vec![mark]];
            if let Mark::Joined(digraph) = mark {
                let apart = self
                    .alphabet
                    .upper(digraph)
                    .chars()
                    .map(|letter| self.read_marks(&letter.to_string()));
                ways.push(apart.collect::<Result<Vec<_>, _>>()?.concat());
            }
            readings = iproduct!(&readings, &ways)
                .map(|(start, way)| [&start[..], way].concat())
                .collect();
            if readings.len() > MOST_READINGS {
                let advice = "put each tile of several letters in brackets";
                bail!(BadMove, "the tiles can be read in too many ways; {advice}");
            }
        }
        Ok(readings)
    }

    /// The words that fit a pattern, in which `?` or `.` is one letter and `*` any number.
    ///
    /// `[AEI]` is one of those letters, `[^AEI]` any other, and `[A-M]` one of a range. Where a game
    /// has the tile CH, `[CH]` is that tile, and `[HC]` is a class.
    ///
    /// ```
    /// let lexicon = cazique::Lexicon::from_words("few", ["act", "at", "cat", "cot"])?;
    /// assert_eq!(lexicon.pattern("c?t")?, ["CAT", "COT"]);
    /// assert_eq!(lexicon.pattern("a*")?, ["ACT", "AT"]);
    /// assert_eq!(lexicon.pattern("[b-d][^a]*")?, ["COT"]);
    /// # Ok::<(), cazique::Error>(())
    /// ```
    pub fn pattern(&self, pattern: &str) -> Result<Vec<String>, Error> {
        let mut marks = self.read_marks(pattern)?;
        marks.dedup_by(|a, b| (*a, *b) == (Mark::Any, Mark::Any));
        if marks.len() > 63 {
            return Ok(Vec::new());
        }
        // A state has a bit for each number of marks that may have been passed.
        let places = |test: &dyn Fn(Mark) -> bool| {
            marks.iter().copied().positions(test).map(|at| 1u64 << at).sum::<u64>()
        };
        let stars = places(&|mark| mark == Mark::Any);
        let close = |state: u64| state | (state & stars) << 1;
        let step = |&state: &u64, letter| {
            let fitting = places(&|mark| match mark {
                Mark::OneOf(class) => class.contains(letter),
                _ => mark == Mark::Is(letter) || mark == Mark::Joined(letter),
            });
            Some(close((state & fitting) << 1 | state & stars)).filter(|&next| next != 0)
        };
        let words = self.walk(close(1), step, |state| state >> marks.len() & 1 == 1);
        Ok(words.iter().map(|word| self.spell(word)).collect())
    }

    /// How hard a word is to think of: its length, and more if its letters are rare or no longer
    /// word is built on it, as many are on an everyday word.
    pub(crate) fn difficulty(&self, word: &str) -> f64 {
        let word = self.alphabet.read_word(word).unwrap_or_default();
        let uses = &self.tables.uses;
        let all = self.tables.uses[..self.alphabet.len()].iter().sum::<u64>();
        let rare = word
            .iter()
            .filter(|letter| uses[letter.index()] * 4 * (self.alphabet.len() as u64) < all)
            .count();
        let offspring = self.hook_sets(&word).map_or(0, |hooks| hooks.after.iter().count());
        word.len() as f64 + rare as f64 + 2.0 / (1.0 + offspring as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lexicon::{Alphabet, WordList};

    #[test]
    fn a_digraph_without_brackets_is_read_both_ways() {
        let list = WordList::new("few".into(), "acha\nhaca\nah".into());
        let lexicon = Lexicon::of(&list, &Alphabet::of("A C CH H"));
        assert_eq!(lexicon.anagrams("AACH").unwrap(), ["ACHA", "HACA"]);
        assert_eq!(lexicon.anagrams("AA[CH]").unwrap(), ["ACHA"]);
        assert_eq!(lexicon.build("ACH").unwrap(), ["AH"]);
    }

    #[test]
    fn classes_are_shared_out_as_the_word_needs() {
        let lexicon =
            Lexicon::from_words("few", ["care", "race", "scar", "ab", "bc", "ac"]).unwrap();
        assert_eq!(lexicon.anagrams("CA[EF]R").unwrap(), ["CARE", "RACE"]);
        assert_eq!(lexicon.anagrams("[AB][AC]").unwrap(), ["AB", "AC", "BC"]);
        assert_eq!(lexicon.anagrams("?[B]").unwrap(), ["AB", "BC"]);
        assert!(lexicon.build(&"?".repeat(10_000)).unwrap_err().to_string().contains("100 tiles"));
    }
}
