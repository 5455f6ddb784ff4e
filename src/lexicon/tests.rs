//! Each index against the plain list of words.

use std::collections::BTreeSet;

use rand::RngExt;

use super::*;
use crate::random;

fn random_list(seed: u64, alphabet: &Alphabet) -> WordList {
    let mut rng = random::stream(seed, 0);
    let mut text = String::new();
    for _ in 0..400 {
        for _ in 0..rng.random_range(2..7) {
            text += alphabet.upper(Letter::new(rng.random_range(0..alphabet.len())));
        }
        text += "\n";
    }
    WordList::new("random".into(), text)
}

/// Small alphabets, where words overlap a lot, and the largest. Each list is checked as it is built,
/// and after each of two patches.
fn each_lexicon(check: impl Fn(&Lexicon, &BTreeSet<Vec<Letter>>, bool)) {
    let largest = ('A'..='Z').chain('А'..='Я').chain('Α'..='Ε').map(String::from);
    let alphabets =
        [Alphabet::of("A B C"), Alphabet::of("A B C D Ż"), Alphabet::new(largest).unwrap()];
    for (seed, alphabet) in (0..).zip(alphabets) {
        let words_of = |list: &WordList| -> BTreeSet<_> {
            list.words(&alphabet).unwrap().iter().map(Vec::from).collect()
        };
        let list = random_list(seed, &alphabet);
        let (mut lexicon, mut words) = (Lexicon::of(&list, &alphabet), words_of(&list));
        check(&lexicon, &words, false);
        for round in 1..=2 {
            let others = words_of(&random_list(seed + 10 * round, &alphabet));
            let picked = others.iter().step_by(9).chain(words.iter().step_by(7));
            let changes: Changes =
                picked.map(|word| (word[..].into(), !words.contains(word))).collect();
            words = &words ^ &changes.keys().map(|word| word.to_vec()).collect();
            lexicon =
                Lexicon::with(&list, &alphabet, lexicon.tables.patched(&changes), BTreeSet::new());
            assert_eq!(lexicon.len(), words.len());
            for gone in changes.keys().filter(|word| !words.contains(&word[..])) {
                assert_eq!(lexicon.hook_sets(gone), None);
            }
            check(&lexicon, &words, true);
        }
    }
}

fn collect(trie: Trie, prefix: Prefix, wanted: LetterSet, word: &[Letter]) -> Vec<Vec<Letter>> {
    let mut words = if prefix.is_word() { vec![word.to_vec()] } else { vec![] };
    for longer in trie.branches(prefix, wanted) {
        words.extend(collect(trie, longer, wanted, &[word, &[longer.letter()]].concat()));
    }
    words
}

#[test]
fn the_trie_holds_the_words_and_no_others() {
    each_lexicon(|lexicon, words, _| {
        let trie = lexicon.trie();
        for wanted in [LetterSet::ALL, LetterSet(0x5555_5555_5555_5555), LetterSet(!1)] {
            let mut found = collect(trie, trie.root(), wanted, &[]);
            found.sort();
            let expected = words.iter().filter(|word| word.iter().all(|&l| wanted.contains(l)));
            assert!(found.iter().eq(expected));
        }
        for word in words {
            assert!(trie.contains(word));
            assert_eq!(trie.contains(&word[1..]), words.contains(&word[1..]));
        }
    });
}

#[test]
fn suffixes_are_shared() {
    let list = WordList::new("list".into(), "bat\nbats\ncat\ncats\nsat\nsats".into());
    let lexicon = Lexicon::of(&list, &Alphabet::of("A B C S T"));
    assert_eq!(lexicon.tables.nodes.len(), 1 + "BCS".len() + "ATS".len());
}

#[test]
fn anagrams_and_filters_miss_nothing() {
    each_lexicon(|lexicon, words, _| {
        let sorted = |word: &[Letter]| {
            let mut letters = word.to_vec();
            letters.sort();
            letters
        };
        for word in words {
            let key = AnagramKey::of(word);
            let expected = words.iter().filter(|other| sorted(other) == sorted(word));
            assert!(lexicon.anagram_index().of(key, word.len()).eq(expected));
            assert!(lexicon.word_filter().may_spell(key));
            assert!(word.iter().all(|&l| lexicon.completions().of(key - l).contains(l)));
        }
    });
}

#[test]
fn hooks_match_a_search_of_the_list() {
    each_lexicon(|lexicon, words, is_patched| {
        let singles: Vec<_> = lexicon.letters().iter().map(|letter| vec![letter]).collect();
        for word in words.iter().chain(&singles) {
            let holders = |part: &[Letter]| -> Vec<usize> {
                let holds = |other: &&Vec<Letter>| other.windows(part.len()).any(|w| w == part);
                words.iter().filter(holds).map(Vec::len).collect()
            };
            let such_that = |test: &dyn Fn(&[Letter]) -> bool| {
                lexicon.letters().iter().filter(|&letter| test(&[letter])).collect()
            };
            let expected = Hooks {
                front: such_that(&|l| words.contains(&[l, word].concat())),
                back: such_that(&|l| words.contains(&[word, l].concat())),
                before: such_that(&|l| !holders(&[l, word].concat()).is_empty()),
                after: such_that(&|l| !holders(&[word, l].concat()).is_empty()),
                longest: holders(word).into_iter().max().unwrap_or(0) as u64,
            };
            let found = *lexicon.hook_sets(word).unwrap();
            let tightened = Hooks {
                before: found.before & expected.before,
                after: found.after & expected.after,
                longest: found.longest.min(expected.longest),
                ..found
            };
            assert_eq!(if is_patched { tightened } else { found }, expected);
            assert_eq!(lexicon.trie().between(&[], LetterSet::ALL, word), expected.front);
        }
    });
}

#[test]
fn a_ban_beats_an_allowance_and_may_not_empty_a_list() {
    let amend = |banned: &str, allowed: &str| {
        let [banned, allowed] =
            [banned, allowed].map(|words| words.split_whitespace().map(String::from).collect());
        let list = WordList::new("few".into(), "at\nhat\nto".into());
        Lexicon::new(&list, &Alphabet::plain(), &Amendments { banned, allowed }, &Cache::default())
    };
    let lexicon = amend("HAT cow", "oh cow 12").unwrap();
    assert_eq!(lexicon.pattern("*").unwrap(), ["AT", "OH", "TO"]);
    assert!(lexicon.remark().unwrap().ends_with("no tile, first \"12\" of Allow"));
    assert!(amend("at hat to", "").unwrap_err().to_string().contains("is banned"));
}
