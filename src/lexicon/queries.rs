//! What a player asks of a word list.

use super::{Letter, LetterSet, Lexicon, Prefix, Word};
use crate::error::{Error, ErrorKind, quoted};

/// Why a look-up cannot be answered.
#[derive(Debug, thiserror::Error)]
enum QueryError {
    #[error("{} does not start with a letter of this game", quoted(rest))]
    NoLetter { rest: String },
    #[error("{} is not in this game's letters", quoted(word))]
    NoWord { word: String },
    #[error("{} is not a class of letters, such as [AEIOU], [^U] or [A-M]", quoted(rest))]
    BadClass { rest: String },
}

impl From<QueryError> for Error {
    fn from(error: QueryError) -> Self {
        ErrorKind::BadMove.of(error)
    }
}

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
    OneOf(LetterSet),
    Any,
}

impl Lexicon {
    fn read_marks(&self, text: &str, has_classes: bool) -> Result<Vec<Mark>, QueryError> {
        let respelt = self.alphabet.respell(text);
        let (mut marks, mut text) = (Vec::new(), &*respelt);
        while !text.is_empty() {
            let wild = |signs: &[char], mark| text.strip_prefix(signs).map(|rest| (mark, rest));
            let letter =
                || self.alphabet.first_of_word(text).map(|(letter, rest)| (Mark::Is(letter), rest));
            let one = wild(&['?', '.', '_'], Mark::OneOf(LetterSet::ALL));
            let (mark, rest) = match one.or(wild(&['*'], Mark::Any)).or_else(letter) {
                Some(next) => next,
                None if has_classes && text.starts_with('[') => (self.read_class(&text[1..]))
                    .ok_or_else(|| QueryError::BadClass { rest: text.into() })?,
                None => return Err(QueryError::NoLetter { rest: text.into() }),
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
        Ok(self.alphabet.read_word(word).ok_or_else(|| QueryError::NoWord { word: word.into() })?)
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
            self.trie().branches(prefix, LetterSet::ALL, |longer| {
                let grown = || word.iter().copied().chain([longer.letter()]).collect();
                pending.extend(step(&state, longer.letter()).map(|next| (longer, grown(), next)));
            });
            found.extend(Some(word).filter(|_| prefix.is_word() && accepts(&state)));
        }
        found.sort();
        found
    }

    fn spell_all(&self, words: &[Word]) -> Vec<String> {
        words.iter().map(|word| self.spell(word)).collect()
    }

    pub(crate) fn words_of_length(&self, length: usize) -> Vec<Word> {
        self.walk(length, |left, _| left.checked_sub(1), |&left| left == 0)
    }

    /// The words that use all of some tiles, in alphabetical order. `?` is a blank.
    ///
    /// ```
    /// let lexicon = cazique::Lexicon::from_words("few", ["act", "at", "cat", "cot"])?;
    /// assert_eq!(lexicon.anagrams("tac")?, ["ACT", "CAT"]);
    /// assert_eq!(lexicon.anagrams("tc?")?, ["ACT", "CAT", "COT"]);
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
        let take = |left: &Vec<Mark>, letter| {
            let at = left.iter().position(|&mark| mark == Mark::Is(letter));
            let at = at.or_else(|| left.iter().position(|mark| !matches!(mark, Mark::Is(_))))?;
            Some([&left[..at], &left[at + 1..]].concat())
        };
        let marks = self.read_marks(tiles, false)?;
        Ok(self.spell_all(&self.walk(marks, take, |left| may_leave_some || left.is_empty())))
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
        let mut marks = self.read_marks(pattern, true)?;
        marks.dedup_by(|a, b| (*a, *b) == (Mark::Any, Mark::Any));
        if marks.len() > 63 {
            return Ok(Vec::new());
        }
        // A state has a bit for each number of marks that may have been passed.
        let places = |test: &dyn Fn(Mark) -> bool| {
            (0..)
                .zip(&marks)
                .filter(|&(_, &mark)| test(mark))
                .map(|(at, _)| 1u64 << at)
                .sum::<u64>()
        };
        let stars = places(&|mark| mark == Mark::Any);
        let close = |state: u64| state | (state & stars) << 1;
        let step = |&state: &u64, letter| {
            let fitting = places(&|mark| match mark {
                Mark::OneOf(class) => class.contains(letter),
                _ => mark == Mark::Is(letter),
            });
            Some(close((state & fitting) << 1 | state & stars)).filter(|&next| next != 0)
        };
        Ok(self.spell_all(&self.walk(close(1), step, |state| state >> marks.len() & 1 == 1)))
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
