//! The options by their names in the protocol, and their values as text.

use super::setting::{MOST_HASH_MEGABYTES, MOST_LINES, MOST_MOVES, chosen};
use super::{Engine, Setting};
use crate::common::{Eval, Seat};
use crate::error::{Error, quoted};
use crate::games::{ChallengeRule, Options};

pub struct OptionSpec {
    pub name: &'static str,
    pub kind: Kind,
    pub default: String,
}

/// The values that an option takes, and how one of them becomes a setting.
#[derive(Clone, Copy)]
pub enum Kind {
    Check(fn(bool) -> Setting<'static>),
    Spin(u64, u64, fn(u64) -> Setting<'static>),
    /// By its place among the choices. An option that has only one needs no setting.
    Combo(&'static [&'static str], fn(usize) -> Option<Setting<'static>>),
    Text(fn(&str) -> Setting),
    Words(for<'w> fn(&'w [&'w str]) -> Setting<'w>),
}

impl OptionSpec {
    pub fn all() -> Vec<Self> {
        use Kind::{Check, Combo, Spin, Text};
        use Setting::{
            Allow, Ban, DataPath, Game, Leaves, LetterDistribution, Lexicon, Net, WinPctTable,
        };
        use Setting::{Candidates, EndgameHash, MultiPv, Players, Seed, Strength, Threads, Width};

        let usual = Options::default();
        let spec =
            |name, kind, default: &dyn ToString| Self { name, kind, default: default.to_string() };
        let (search, strongest) = (&usual.search, Options::FULL_STRENGTH.into());
        let [threads, hash, lines, moves, seats] =
            [Options::MOST_THREADS, MOST_HASH_MEGABYTES, MOST_LINES, MOST_MOVES, Seat::MOST]
                .map(|most| most as u64);
        let rule = |at: usize| Some(Setting::ChallengeRule(ChallengeRule::ALL[at]));
        let eval =
            |at: usize| Some(Setting::Eval([Eval::Auto, Eval::Net, Eval::Leaves, Eval::Score][at]));
        vec![
            spec("Game", Text(|name| Game(name)), &"scrabble"),
            spec("Lexicon", Text(|name| Lexicon(name)), &usual.words_source()),
            spec("Ban", Kind::Words(|words| Ban(words)), &"<empty>"),
            spec("Allow", Kind::Words(|words| Allow(words)), &"<empty>"),
            spec("LetterDistribution", Text(|name| LetterDistribution(name)), &"default"),
            spec("Leaves", Text(|name| Leaves(name)), &"default"),
            spec("WinPctTable", Text(|name| WinPctTable(name)), &"default"),
            spec("Net", Text(|name| Net(name)), &"default"),
            spec("DataPath", Text(|folders| DataPath(folders)), &"default"),
            spec("Variant", Combo(&["classic"], |_| None), &"classic"),
            spec("ChallengeRule", Combo(&ChallengeRule::NAMES, rule), &"void"),
            spec("Strength", Spin(1, strongest, |n| Strength(n as u8)), &usual.strength),
            spec("Eval", Combo(&["auto", "net", "leaves", "score"], eval), &"auto"),
            spec("Threads", Spin(1, threads, |n| Threads(n as usize)), &usual.threads),
            spec("EndgameHash", Spin(1, hash, |n| EndgameHash(n as usize)), &search.hash_megabytes),
            spec("MultiPV", Spin(0, lines, |n| MultiPv(n as usize)), &search.multi_pv),
            spec("Candidates", Spin(0, moves, |n| Candidates(n as usize)), &0),
            spec("Width", Spin(0, moves, |n| Width(n as usize)), &0),
            spec("Narrowing", Check(Setting::Narrowing), &search.narrowing),
            spec("Inference", Check(Setting::Inference), &search.inference),
            spec("PreEndgame", Check(Setting::PreEndgame), &search.pre_endgame),
            spec("Players", Spin(2, seats, |n| Players(n as usize)), &usual.players),
            spec("Seed", Spin(0, u64::MAX, Seed), &usual.seed),
        ]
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
        let Some(OptionSpec { name, kind, .. }) = spec else {
            bail!(BadOption, "there is no option {}", quoted(name));
        };
        let is_wordsmog = name == "Variant" && value.eq_ignore_ascii_case("wordsmog");
        ensure!(!is_wordsmog, Unsupported, "{name} {value} is not supported");
        let refuse =
            |wanted: String| refusal!(BadOption, "{name} is {}, not {wanted}", quoted(value));
        let among = |words: &[&str]| {
            let place = words.iter().position(|word| word.eq_ignore_ascii_case(value));
            place.ok_or_else(|| refuse(words.join(" or ")))
        };
        match kind {
            Kind::Check(setting) => self.set(setting(among(&["false", "true"])? == 1)),
            Kind::Combo(words, setting) => setting(among(words)?).map_or(Ok(()), |it| self.set(it)),
            Kind::Spin(least, most, setting) => match value.parse() {
                Ok(number) if (least..=most).contains(&number) => self.set(setting(number)),
                _ => Err(refuse(format!("a number from {least} to {most}"))),
            },
            Kind::Text(setting) => self.set(setting(value)),
            Kind::Words(setting) => {
                let words = chosen(value).unwrap_or_default().split([',', ' ']);
                self.set(setting(&Vec::from_iter(words.filter(|word| !word.is_empty()))))
            }
        }
    }
}
