//! Looking up words, and choosing which ones count.

use super::{Outcome, Repl, path, say};
use crate::cli::draw;
use crate::error::counted;
use crate::lexicon::Lexicon;
use crate::tools::{Settings, lexicons};

/// The most words that are shown for one question.
const MOST_SHOWN: usize = 2000;
/// Up to this many words are shown with their definitions.
const MOST_DEFINED: usize = 30;

fn listing(words: Vec<String>, lexicon: &Lexicon) -> String {
    let count = words.len();
    let lines =
        if count <= MOST_DEFINED && words.iter().any(|word| lexicon.definition(word).is_some()) {
            words.iter().map(|word| with_definition(word.clone(), word, lexicon)).collect()
        } else {
            draw::wrapped(words.into_iter().take(MOST_SHOWN), 80)
        };
    let tally = match count {
        ..=MOST_SHOWN => counted(count, "word"),
        _ => format!("{count} words, of which these are the first {MOST_SHOWN}"),
    };
    [lines, vec![tally]].concat().join("\n")
}

fn with_definition(text: String, word: &str, lexicon: &Lexicon) -> String {
    lexicon.definition(word).map(|definition| format!("{text}: {definition}")).unwrap_or(text)
}

impl Repl<'_> {
    pub(super) fn look_up(&mut self, command: &str, text: &str) -> Outcome {
        let position = self.position()?;
        let lexicon = position.lexicon();
        let verdict = |word: &str| {
            let spelt =
                lexicon.read_word(word).map_or(word.to_uppercase(), |word| lexicon.spell(&word));
            let is = if lexicon.contains(word) { "is" } else { "is not" };
            with_definition(format!("{spelt} {is} in {}", lexicon.name()), word, lexicon)
        };
        let tiles = text.replace(' ', "");
        say(match command {
            "check" => text.split_whitespace().map(verdict).collect::<Vec<_>>().join("\n"),
            "anagram" => listing(lexicon.anagrams(&tiles)?, lexicon),
            "build" => listing(lexicon.build(&tiles)?, lexicon),
            "pattern" => listing(lexicon.pattern(&tiles)?, lexicon),
            _ => {
                let hooks = lexicon.hooks(text)?;
                let [front, back] = [hooks.front, hooks.back].map(|letters| {
                    if letters.is_empty() { "none".into() } else { letters.join(" ") }
                });
                format!("{}\nIn front: {front}\nBehind: {back}", verdict(text))
            }
        })
    }

    pub(super) fn choose_lexicon(&mut self, name: &str) -> Outcome {
        if !name.is_empty() {
            let old = self.engine.resources.options.words.source.clone();
            self.engine
                .set_option("Lexicon", &path(name).to_string_lossy())
                .and_then(|()| self.engine.prepare())
                .or_else(|error| self.engine.set_option("Lexicon", &old).and(Err(error)))?;
            Settings::update(|settings| {
                settings.lexicon = Some(self.engine.resources.options.words.source.clone())
            })?;
        }
        let installed = lexicons::names(self.engine).join(", ");
        let position = self.position()?;
        let lexicon = position.lexicon();
        say(format!(
            "Using {}, with {}. Installed: {installed}.",
            lexicon.name(),
            counted(lexicon.len(), "word")
        ))
    }

    pub(super) fn amend(&mut self, command: &str, text: &str) -> Outcome {
        let mut amendments = self.engine.resources.options.amendments.clone();
        for word in text.split([' ', ',']).filter(|word| !word.is_empty()).map(str::to_uppercase) {
            self.position()?.lexicon().read_word(&word)?;
            for (name, words) in
                [("ban", &mut amendments.banned), ("allow", &mut amendments.allowed)]
            {
                words.retain(|old| old.to_uppercase() != word);
                words.extend((name == command).then(|| word.clone()));
            }
        }
        let [banned, allowed] =
            [&amendments.banned, &amendments.allowed].map(|words| words.join(" "));
        if !text.is_empty() {
            self.engine.set_option("Ban", &banned)?;
            self.engine.set_option("Allow", &allowed)?;
            Settings::update(|settings| {
                (settings.banned, settings.allowed) = (amendments.banned, amendments.allowed)
            })?;
        }
        let [banned, allowed] =
            [banned, allowed].map(|words| if words.is_empty() { "none".into() } else { words });
        say(format!("Banned: {banned}\nAllowed: {allowed}"))
    }
}
