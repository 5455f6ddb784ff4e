//! Looking up words, and choosing which ones count.

use super::{Outcome, Repl, path, say};
use crate::cli::draw;
use crate::error::counted;
use crate::tools::words::{self, Found, LookUp};
use crate::tools::{Settings, lexicons};

/// The most words that are shown for one question.
const MOST_SHOWN: usize = 2000;

fn listing(Found { words, definitions, .. }: Found) -> String {
    let count = words.len();
    let lines = if definitions.is_empty() {
        draw::wrapped(words.into_iter().take(MOST_SHOWN), 80)
    } else {
        words.iter().map(|word| defined(word, definitions.get(word).map(|text| &**text))).collect()
    };
    let tally = match count {
        ..=MOST_SHOWN => counted(count, "word"),
        _ => format!("{count} words, of which these are the first {MOST_SHOWN}"),
    };
    [lines, vec![tally]].concat().join("\n")
}

fn defined(text: &str, definition: Option<&str>) -> String {
    draw::plain(&definition.map_or(text.into(), |definition| format!("{text}: {definition}")))
}

impl Repl<'_> {
    pub(super) fn look_up(&mut self, kind: LookUp, text: &str) -> Outcome {
        let position = self.position()?;
        let lexicon = position.lexicon();
        let verdict = |word: &str| {
            let is = if lexicon.contains(word) { "is" } else { "is not" };
            let verdict = format!("{} {is} in {}", words::spelt(word, lexicon), lexicon.name());
            defined(&verdict, lexicon.definition(word))
        };
        let found = kind.answer(text, lexicon)?;
        say(match kind {
            LookUp::Check => text.split_whitespace().map(verdict).collect::<Vec<_>>().join("\n"),
            LookUp::Hooks => {
                let [front, back] = [found.front, found.back].map(|letters| {
                    letters.filter(|all| !all.is_empty()).map_or("none".into(), |all| all.join(" "))
                });
                format!("{}\nIn front: {front}\nBehind: {back}", verdict(text))
            }
            _ => listing(found),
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
