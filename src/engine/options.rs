//! Options by name: what each takes, and how it is set.

use std::sync::Arc;

use super::Engine;
use crate::crossword::{LeavesFile, Net, Variant, WinTable};
use crate::error::{Error, ErrorKind, quoted};
use crate::files::{DataPath, FileError};
use crate::games::{ChallengeRule, Eval, Game, Options};
use crate::lexicon::{Amendments, WordList};

pub struct OptionSpec {
    pub name: &'static str,
    pub kind: Kind,
    pub default: String,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Check,
    Spin(u64, u64),
    Combo(&'static [&'static str]),
    Text,
}

impl OptionSpec {
    pub fn all() -> Vec<Self> {
        let usual = Options::default();
        let spec =
            |name, kind, default: &dyn ToString| Self { name, kind, default: default.to_string() };
        vec![
            spec("Game", Kind::Text, &"scrabble"),
            spec("Lexicon", Kind::Text, &usual.words.name()),
            spec("Ban", Kind::Text, &"<empty>"),
            spec("Allow", Kind::Text, &"<empty>"),
            spec("LetterDistribution", Kind::Text, &"default"),
            spec("Leaves", Kind::Text, &"default"),
            spec("WinPctTable", Kind::Text, &"default"),
            spec("Net", Kind::Text, &"default"),
            spec("DataPath", Kind::Text, &"default"),
            spec("Variant", Kind::Combo(&["classic"]), &"classic"),
            spec("ChallengeRule", Kind::Combo(&ChallengeRule::NAMES), &"void"),
            spec("Strength", Kind::Spin(1, Options::FULL_STRENGTH.into()), &usual.strength),
            spec("Eval", Kind::Combo(&["auto", "net", "leaves", "score"]), &"auto"),
            spec("Threads", Kind::Spin(1, Options::MOST_THREADS as u64), &usual.threads),
            spec("EndgameHash", Kind::Spin(1, 65_536), &usual.search.hash_megabytes),
            spec("MultiPV", Kind::Spin(0, 1_000_000), &usual.search.multi_pv),
            spec("Candidates", Kind::Spin(0, 1000), &0),
            spec("Width", Kind::Spin(0, 1000), &0),
            spec("Narrowing", Kind::Check, &usual.search.narrowing),
            spec("Inference", Kind::Check, &usual.search.inference),
            spec("PreEndgame", Kind::Check, &usual.search.pre_endgame),
            spec("Seed", Kind::Spin(0, u64::MAX), &usual.seed),
        ]
    }

    /// The number that a value stands for: itself, its place among the choices, or 1 for true.
    fn read(&self, value: &str) -> Result<u64, Error> {
        let among = |words: &[&str]| {
            let place = words.iter().position(|word| word.eq_ignore_ascii_case(value));
            place.map(|place| place as u64).ok_or(words.join(" or "))
        };
        let number = match self.kind {
            Kind::Check => among(&["false", "true"]),
            Kind::Combo(words) => among(words),
            Kind::Spin(least, most) => (value.parse().ok())
                .filter(|number| (least..=most).contains(number))
                .ok_or(format!("a number from {least} to {most}")),
            Kind::Text => Ok(0),
        };
        let is_known = self.name == "Variant" && value.eq_ignore_ascii_case("wordsmog");
        number.map_err(|wanted| {
            if is_known {
                ErrorKind::Unsupported.because(format!("{} {value} is not supported", self.name))
            } else {
                ErrorKind::BadOption.because(format!(
                    "{} is {}, not {wanted}",
                    self.name,
                    quoted(value)
                ))
            }
        })
    }
}

impl Engine {
    /// Sets an option by its name in the protocol, in any case. A refusal changes nothing.
    ///
    /// ```
    /// let mut engine = cazique::Engine::new();
    /// engine.set_option("Game", "crossplay")?;
    /// assert!(engine.set_option("Threads", "0").is_err());
    /// # Ok::<(), cazique::Error>(())
    /// ```
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let spec = OptionSpec::all().into_iter().find(|spec| spec.name.eq_ignore_ascii_case(name));
        let unknown =
            || ErrorKind::BadOption.because(format!("there is no option {}", quoted(name)));
        let spec = spec.ok_or_else(unknown)?;
        let number = spec.read(value)?;
        let options = &mut self.resources.options;
        let count = number as usize;
        match spec.name {
            "Threads" => options.threads = Options::allow(spec.name, count, options.most_threads)?,
            "MultiPV" => options.search.multi_pv = count,
            "Candidates" => options.search.candidates = (count > 0).then_some(count),
            "Width" => options.search.width = (count > 0).then_some(count),
            "Narrowing" => options.search.narrowing = number == 1,
            "Inference" => options.search.inference = number == 1,
            "PreEndgame" => options.search.pre_endgame = number == 1,
            "Strength" => options.strength = number as u8,
            "ChallengeRule" => options.challenge_rule = ChallengeRule::ALL[count],
            "Variant" => {}
            "EndgameHash" => {
                options.search.hash_megabytes =
                    Options::allow(spec.name, count, options.most_hash_megabytes)?;
                self.table.take();
            }
            "Seed" => {
                options.seed = number;
                self.situation = None;
            }
            "Eval" => {
                options.eval = [Eval::Auto, Eval::Net, Eval::Leaves, Eval::Score][count];
                self.reload();
            }
            name => {
                self.choose_data(name, value).map_err(|error| error.within(name))?;
                self.reload();
            }
        }
        Ok(())
    }

    /// Takes a word list that has already been read.
    pub(crate) fn use_words(&mut self, words: WordList) {
        self.resources.options.words = words.into();
        self.reload();
    }

    fn choose_data(&mut self, name: &str, value: &str) -> Result<(), FileError> {
        let is_default =
            ["", "default", "<empty>"].iter().any(|word| word.eq_ignore_ascii_case(value));
        let value = (!is_default).then_some(value);
        let options = &mut self.resources.options;
        let path = &options.data_path;
        match name {
            "Game" => {
                self.game =
                    value.map_or_else(|| Ok(Game::default()), |name| Game::find(name, path))?;
                self.clear_position();
            }
            "Lexicon" => {
                options.words = match value {
                    Some(name)
                        if options.first_words.is_called(name) && path.allow(name).is_err() =>
                    {
                        options.first_words.clone()
                    }
                    Some(name) => WordList::find(name, path)?.into(),
                    None => options.first_words.clone(),
                };
                options.words_are_chosen = value.is_some();
            }
            "Ban" | "Allow" => {
                let words =
                    value.unwrap_or_default().split([',', ' ']).filter(|word| !word.is_empty());
                let Amendments { banned, allowed } = &mut options.amendments;
                *if name == "Ban" { banned } else { allowed } = words.map(String::from).collect();
                self.resources.clear_shelf();
            }
            "LetterDistribution" => {
                options.tiles = value.map(|v| Variant::find_tiles(v, path)).transpose()?
            }
            "Leaves" => {
                options.leaves = value.map(|v| LeavesFile::find(v, path)).transpose()?.map(Arc::new)
            }
            "Net" => options.net = value.map(|v| Net::find(v, path)).transpose()?.map(Arc::new),
            "WinPctTable" => {
                options.winning = value.map(|v| WinTable::find(v, path)).transpose()?.map(Arc::new)
            }
            _ => {
                path.allow(value.unwrap_or("default"))?;
                options.data_path = value.map(DataPath::parse).transpose()?.unwrap_or_default();
            }
        }
        Ok(())
    }

    /// Drops everything that was worked out under the old options.
    fn reload(&mut self) {
        self.game.forget();
        self.table.take();
        self.situation = None;
    }
}
