//! Looking up words, and choosing which ones count.

use super::prompt::{Outcome, Repl, path, say};
use crate::cli::draw;
use crate::error::counted;
use crate::session::Verdict;
use crate::tools::lexicons;
use crate::tools::wording::signed;
use crate::tools::words::{self, Found, LookUp};

/// The most words that are shown for one question.
const MOST_SHOWN: usize = 2000;

fn listing(found: Found) -> String {
    let Found { words, definitions, by_blank, hooks, .. } = &found;
    let count = words.len();
    let line =
        |word: &String| defined(&found.hooked(word), definitions.get(word).map(|text| &**text));
    let group = |(blanks, words): (&String, &Vec<String>)| {
        let lines: Vec<String> = words.iter().map(line).collect();
        format!("{blanks}: {}", lines.join(if definitions.is_empty() { ", " } else { "\n   " }))
    };
    let lines = match hooks.is_empty() && definitions.is_empty() {
        _ if !by_blank.is_empty() => by_blank.iter().map(group).collect(),
        true => draw::wrapped(words.iter().take(MOST_SHOWN).cloned(), 80),
        false => words.iter().map(line).collect(),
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

impl Repl {
    pub(super) fn look_up(&mut self, kind: LookUp, text: &str) -> Outcome {
        let position = self.position()?;
        let lexicon = position.lexicon();
        let verdict = |word: &str| {
            let is = match lexicon.contains(word) {
                true => "is",
                false if lexicon.is_doubtful(word) => "is doubtful",
                false => "is not",
            };
            let verdict = format!("{} {is} in {}", words::spelt(word, lexicon), lexicon.name());
            defined(&verdict, lexicon.definition(word))
        };
        let found = kind.answer(text, lexicon)?;
        say(match kind {
            LookUp::Check => words::words_in(text).map(verdict).collect::<Vec<_>>().join("\n"),
            LookUp::Hooks => {
                let [front, back] = [found.front, found.back].map(|letters| {
                    letters.filter(|all| !all.is_empty()).map_or("none".into(), |all| all.join(" "))
                });
                format!("{}\nIn front: {front}\nBehind: {back}", verdict(text))
            }
            _ => listing(found),
        })
    }

    pub(super) fn value_leave(&mut self, text: &str) -> Outcome {
        let position = self.position()?;
        let leave = position.parse_rack(text)?;
        say(format!("{leave} is worth {}", signed(position.leave_value(&leave)?)))
    }

    pub(super) fn choose_lexicon(&mut self, name: &str) -> Outcome {
        if !name.is_empty() {
            let session = &mut self.session;
            let old = session.engine.resources.options.words_source().to_owned();
            (session.set_option("Lexicon", &path(name).to_string_lossy()))
                .and_then(|()| session.engine.prepare())
                .or_else(|error| session.set_option("Lexicon", &old).and(Err(error)))?;
            let list =
                session.engine.resources.options.words.as_ref().map(|words| words.source.clone());
            session.change_settings(|settings| settings.lexicon = list)?;
        }
        let installed = lexicons::names(&self.session.engine).join(", ");
        let position = self.position()?;
        let lexicon = position.lexicon();
        let (name, words) = (lexicon.name(), counted(lexicon.len(), "word"));
        say(format!("Using {name}, with {words}. Installed: {installed}."))
    }

    /// `ban`, `allow` or `forget`, for the list in use.
    pub(super) fn judge(&mut self, command: &str, text: &str) -> Outcome {
        let verdict = match command {
            "ban" => Verdict::Banned,
            "allow" => Verdict::Allowed,
            _ => Verdict::Listed,
        };
        let position = self.position()?;
        let words: Vec<&str> = text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        words.iter().try_for_each(|word| position.lexicon().read_word(word).map(drop))?;
        let list = position.lexicon().name();
        if !words.is_empty() {
            self.session.change_settings(|settings| {
                words.iter().for_each(|word| settings.judge(list, word, verdict))
            })?;
        }
        let own = self.session.settings()?.amendments(list);
        let [banned, allowed] = [own.banned, own.allowed]
            .map(|words| if words.is_empty() { "none".into() } else { words.join(" ") });
        say(format!("Banned: {}\nAllowed: {}", draw::plain(&banned), draw::plain(&allowed)))
    }
}
