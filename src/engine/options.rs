//! The options by their names in the protocol, and their values as text.

use super::setting::{MOST_HASH_MEGABYTES, MOST_LINES, MOST_MOVES};
use super::{Engine, Setting};
use crate::common::{Eval, Seat};
use crate::error::{Error, quoted};
use crate::games::{ChallengeRule, Options};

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
            spec("Lexicon", Kind::Text, &usual.words_source()),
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
            spec(
                "EndgameHash",
                Kind::Spin(1, MOST_HASH_MEGABYTES as u64),
                &usual.search.hash_megabytes,
            ),
            spec("MultiPV", Kind::Spin(0, MOST_LINES as u64), &usual.search.multi_pv),
            spec("Candidates", Kind::Spin(0, MOST_MOVES as u64), &0),
            spec("Width", Kind::Spin(0, MOST_MOVES as u64), &0),
            spec("Narrowing", Kind::Check, &usual.search.narrowing),
            spec("Inference", Kind::Check, &usual.search.inference),
            spec("PreEndgame", Kind::Check, &usual.search.pre_endgame),
            spec("Players", Kind::Spin(2, Seat::MOST as u64), &usual.players),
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
                refusal!(Unsupported, "{} {value} is not supported", self.name)
            } else {
                refusal!(BadOption, "{} is {}, not {wanted}", self.name, quoted(value))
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
        let unknown = || refusal!(BadOption, "there is no option {}", quoted(name));
        let spec = spec.ok_or_else(unknown)?;
        let number = spec.read(value)?;
        let (count, is_on) = (number as usize, number == 1);
        let is_word = |word: &&str| !word.is_empty();
        let words: Vec<&str> = match value.to_ascii_lowercase().as_str() {
            "default" | "<empty>" => Vec::new(),
            _ => value.split([',', ' ']).filter(is_word).collect(),
        };
        self.set(match spec.name {
            "Game" => Setting::Game(value),
            "Lexicon" => Setting::Lexicon(value),
            "Ban" => Setting::Ban(&words),
            "Allow" => Setting::Allow(&words),
            "LetterDistribution" => Setting::LetterDistribution(value),
            "Leaves" => Setting::Leaves(value),
            "WinPctTable" => Setting::WinPctTable(value),
            "Net" => Setting::Net(value),
            "DataPath" => Setting::DataPath(value),
            "ChallengeRule" => Setting::ChallengeRule(ChallengeRule::ALL[count]),
            "Strength" => Setting::Strength(number as u8),
            "Eval" => Setting::Eval([Eval::Auto, Eval::Net, Eval::Leaves, Eval::Score][count]),
            "Threads" => Setting::Threads(count),
            "EndgameHash" => Setting::EndgameHash(count),
            "MultiPV" => Setting::MultiPv(count),
            "Candidates" => Setting::Candidates(count),
            "Width" => Setting::Width(count),
            "Narrowing" => Setting::Narrowing(is_on),
            "Inference" => Setting::Inference(is_on),
            "PreEndgame" => Setting::PreEndgame(is_on),
            "Players" => Setting::Players(count),
            "Seed" => Setting::Seed(number),
            // `Variant` has only the one value.
            _ => return Ok(()),
        })
    }
}
