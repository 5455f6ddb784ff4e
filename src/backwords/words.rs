//! The words on a rack.

use super::position::Word;
use super::tiles::{MAX_RACK, SHORTEST_WORD, Tiles};
use crate::lexicon::{AnagramKey, Lexicon};

/// Every word, by the trie.
pub fn all(lexicon: &Lexicon, rack: Tiles) -> Vec<Word> {
    let mut words = Vec::new();
    lexicon.trie().words_from(&rack.bytes(), |word| {
        words.extend((SHORTEST_WORD..=MAX_RACK).contains(&word.len()).then(|| Word::new(word)));
    });
    words
}

/// The highest-scoring word of each choice of tiles, by the indexes.
pub fn best_of_each(lexicon: &Lexicon, rack: Tiles) -> impl Iterator<Item = Word> {
    let mut choices = Vec::with_capacity(1 << MAX_RACK);
    choices.push((AnagramKey(0), 0));
    for (letter, count) in rack.counts() {
        // Each copy extends the choices that hold the copy before it.
        for at in 0..choices.len() * usize::from(count) {
            let (key, length) = choices[at];
            choices.push((key + letter, length + 1));
        }
    }
    let filter = lexicon.word_filter();
    let anagrams = lexicon.anagram_index();
    choices.retain(|&(key, length)| length >= SHORTEST_WORD && filter.may_spell(key));
    choices.into_iter().filter_map(move |(key, length)| {
        anagrams.of(key, length).map(Word::new).max_by_key(Word::score)
    })
}
