//! Anagrams, in the order in which they are likely to be drawn.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Verdict;
use crate::crossword::choose;
use crate::error::Error;
use crate::games::Position;
use crate::lexicon::{Letter, MAX_LETTERS, MAX_WORD, Word};
use crate::tools::words;

/// Some tiles, and the words that use all of them.
///
/// ```
/// use cazique::{AnagramQuiz, Engine, Verdict};
///
/// let position = Engine::new().start_position()?;
/// let likeliest = AnagramQuiz::all(&position, 2)?.remove(0);
/// assert_eq!(likeliest.tiles, "AE");
/// assert_eq!(likeliest.answer(&["ae", "ea"], &position).verdict, Verdict::Best);
/// # Ok::<(), cazique::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AnagramQuiz {
    /// What a [`Schedule`](crate::Schedule) knows it by.
    pub id: String,
    /// The tiles, in the order of the alphabet.
    pub tiles: String,
    /// Its place among the quizzes of its length, from 1 for the likeliest.
    pub rank: usize,
    /// The answers.
    pub words: Vec<String>,
    #[serde(skip)]
    letters: Word,
}

/// What is made of an answer to an [`AnagramQuiz`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AnagramAnswer {
    /// It is the best only with every word, and no other.
    pub verdict: Verdict,
    /// The words that were not given.
    pub missed: Vec<String>,
    /// What was given, and is no answer.
    pub wrong: Vec<String>,
}

/// In how many ways a full bag gives these letters, with a blank for any of them.
fn ways(sorted: &[Letter], counts: &[usize], blanks: usize) -> f64 {
    // By how many blanks have been used so far.
    let mut ways = vec![0.0; blanks.min(sorted.len()) + 1];
    ways[0] = 1.0;
    for copies in sorted.chunk_by(PartialEq::eq) {
        let natural = |blanks: usize| choose(counts[copies[0].index()], copies.len() - blanks);
        for used in (0..ways.len()).rev() {
            ways[used] =
                (0..=used.min(copies.len())).map(|new| ways[used - new] * natural(new)).sum();
        }
    }
    ways.iter().enumerate().map(|(used, ways)| ways * choose(blanks, used)).sum()
}

impl AnagramQuiz {
    /// Every set of so many tiles that spells a word, likeliest first, by the words of a position in
    /// a crossword game and the tiles that are unseen there. A new game has all of them.
    pub fn all(position: &Position, length: usize) -> Result<Vec<Self>, Error> {
        if position.crossword().is_none() {
            bail!(Unsupported, "anagrams need a crossword game's tiles");
        }
        let (lexicon, mut counts, mut blanks) = (position.lexicon(), [0; MAX_LETTERS], 0);
        for (face, count) in position.view().unseen {
            match lexicon.read_word(&face.label).as_deref() {
                Ok([letter]) => counts[letter.index()] = count,
                _ => blanks += count,
            }
        }
        let mut groups = BTreeMap::<Word, Vec<String>>::new();
        for word in lexicon.words_of_length(length) {
            let mut sorted = word.clone();
            sorted.sort();
            groups.entry(sorted).or_default().push(lexicon.spell(&word));
        }
        let weigh = |(tiles, words): (Word, _)| (ways(&tiles, &counts, blanks), tiles, words);
        let mut groups: Vec<_> = groups.into_iter().map(weigh).collect();
        groups.sort_by(|a, b| b.0.total_cmp(&a.0));
        let quiz = |(rank, (_, letters, words)): (usize, (f64, Word, _))| {
            let tiles = lexicon.spell(&letters);
            Self { id: format!("anagram {} {tiles}", lexicon.name()), tiles, rank, words, letters }
        };
        Ok((1..).zip(groups).map(quiz).collect())
    }

    /// Those that hold all the tiles of a stem, such as `SATIRE`. By default they have one tile more.
    pub fn with_stem(
        position: &Position,
        stem: &str,
        length: Option<usize>,
    ) -> Result<Vec<Self>, Error> {
        let stem = position.lexicon().read_word(stem)?;
        let mut quizzes = Self::all(position, length.unwrap_or(stem.len() + 1))?;
        quizzes.retain(|quiz| words::without(&quiz.letters, &stem).is_some());
        Ok(quizzes)
    }

    /// Those of some words, or of their tiles in any order, the shortest first. The second list has
    /// the entries that spell no word.
    pub fn of_words(
        position: &Position,
        entries: &[String],
    ) -> Result<(Vec<Self>, Vec<String>), Error> {
        let sorted =
            |entry: &String| words::without(&position.lexicon().read_word(entry).ok()?, &[]);
        let mut wanted: BTreeSet<Word> = entries.iter().filter_map(sorted).collect();
        let lengths: BTreeSet<usize> =
            wanted.iter().map(Word::len).filter(|&length| length <= MAX_WORD).collect();
        let mut quizzes = Vec::new();
        for length in lengths {
            let all = Self::all(position, length)?.into_iter();
            quizzes.extend(all.filter(|quiz| wanted.remove(&quiz.letters)));
        }
        let is_unused =
            |entry: &&String| sorted(entry).is_none_or(|letters| wanted.contains(&letters));
        Ok((quizzes, entries.iter().filter(is_unused).cloned().collect()))
    }

    /// Grades some words, which are spelt with the tiles of the position that the quiz was made for.
    pub fn answer(&self, given: &[&str], position: &Position) -> AnagramAnswer {
        let spelt = |word: &&str| words::spelt(word, position.lexicon());
        let given: Vec<String> = given.iter().map(spelt).collect();
        let lacking = |these: &[String], those: &[String]| -> Vec<String> {
            these.iter().filter(|word| !those.contains(word)).cloned().collect()
        };
        let (missed, wrong) = (lacking(&self.words, &given), lacking(&given, &self.words));
        let is_right = missed.is_empty() && wrong.is_empty();
        AnagramAnswer {
            verdict: if is_right { Verdict::Best } else { Verdict::Wrong },
            missed,
            wrong,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ways_are_those_of_counting_every_draw() {
        // Three As, two Bs, a C and two blanks.
        let bag = [0, 0, 0, 1, 1, 2, 9, 9];
        for word in [&[0, 0, 1][..], &[2, 2, 2], &[0, 1, 1, 1], &[2, 2, 2, 2]] {
            let spells = |draw: &u32| {
                let drawn = || (0..8).filter(|at| draw >> at & 1 == 1).map(|at| bag[at]);
                let copies = |letter| word.iter().filter(|&&own| own == letter).count();
                drawn().count() == word.len()
                    && (0..3).all(|letter| {
                        drawn().filter(|&own| own == letter).count() <= copies(letter)
                    })
            };
            let letters: Vec<Letter> = word.iter().copied().map(Letter::new).collect();
            assert_eq!(ways(&letters, &[3, 2, 1], 2), (0..256).filter(spells).count() as f64);
        }
    }
}
