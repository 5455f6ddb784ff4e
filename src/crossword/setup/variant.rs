//! A game's rules, as a user chooses them: by a name or by a file.

use std::path::Path;
use std::sync::Arc;

use super::builtin::{BUILTINS, Builtin};
use super::layout;
use super::tile_sets::LANGUAGES;
use crate::crossword::eval::{GUESSED, Leaves, WinTable};
use crate::crossword::layout::Layout;
use crate::crossword::rules::RulesError;
use crate::crossword::{Evaluation, Rules, TileSet};
use crate::files::{self, DataPath, FileError, Limit};
use crate::lexicon::{Language, WordList};

/// A set of rules with its name.
#[derive(Clone, Debug)]
pub struct Variant {
    pub name: String,
    /// The name or the path that finds it again.
    pub source: String,
    pub rules: Arc<Rules>,
    builtin: Option<&'static str>,
    is_shipped: bool,
}

impl Default for Variant {
    fn default() -> Self {
        Self::shipped(&BUILTINS[0])
    }
}

impl Variant {
    fn shipped(&Builtin { name, rules, .. }: &Builtin) -> Self {
        let rules = Rules::parse(rules).expect("the rules that ship are tested");
        Self {
            name: name.into(),
            source: name.into(),
            rules: rules.into(),
            builtin: Some(name),
            is_shipped: true,
        }
    }

    /// The game or the tiles that ship under a name, which every machine finds.
    pub fn shipped_as(name: &str) -> Option<Self> {
        match (name.to_ascii_lowercase().as_str(), Language::find(name)) {
            ("english", _) => Some(Self { source: "english".into(), ..Self::default() }),
            ("english_super", _) => Self::shipped_as("superscrabble"),
            (_, Some(language)) => Some(Self::of_language(language)),
            _ => Builtin::find(name).map(Self::shipped),
        }
    }

    /// Whether these very rules ship, so that their name is all that a saved game needs.
    pub fn is_shipped(&self) -> bool {
        self.is_shipped
    }

    fn of_file(
        name: &str,
        path: &Path,
        rules: Result<Rules, RulesError>,
    ) -> Result<Self, FileError> {
        let rules = rules.map_err(|fault| FileError::of(path.display(), fault))?.into();
        Ok(Self {
            name: files::short_name(path),
            source: files::source(name, path),
            rules,
            builtin: None,
            is_shipped: false,
        })
    }

    /// Scrabble as it is played in a language.
    pub(super) fn of_language(language: Language) -> Self {
        let rules = Self::default().rules.with_tiles(&TileSet::of_language(language));
        let rules = rules.expect("the tiles that ship are tested").played_in(language.name).into();
        Self {
            name: language.name.into(),
            source: language.name.into(),
            rules,
            builtin: None,
            is_shipped: true,
        }
    }

    /// This game's rules with the tiles of another. Scrabble takes a language's endings with them.
    pub fn with_tiles_of(&self, other: &Self) -> Result<Rules, RulesError> {
        let rules = self.rules.with_tiles(&other.rules.tiles)?;
        let is_scrabble = self.is_shipped && self.builtin == Some(BUILTINS[0].name);
        Ok(if is_scrabble { rules.played_in(&other.source) } else { rules })
    }

    /// The rules file that a record before version 3 meant by the names of a game and of its tiles,
    /// where the rules that ship under those names have since been corrected.
    pub fn former_rules(game: &str, tiles: Option<&str>) -> Option<String> {
        if !matches!((game, tiles), ("crossplay", _) | ("scrabble", Some("polish"))) {
            return None;
        }
        let now = Self::shipped_as(game)?
            .with_tiles_of(&Self::shipped_as(tiles.unwrap_or(game))?)
            .ok()?;
        let former = match game {
            "crossplay" => Rules { exchange_needs: 7, ..now.with_scoreless_limit(4) },
            _ => Rules { exchange_limit: None, exchange_is_scoreless: true, ..now },
        };
        Some(former.to_toml())
    }

    /// A game that ships, a rules file, a board of MAGPIE's, or a name on the data path.
    pub fn find(name: &str, data_path: &DataPath) -> Result<Self, FileError> {
        if let Some(builtin) = Builtin::find(name) {
            return Ok(Self::shipped(builtin));
        }
        let board = |error| data_path.only_below("layouts").find(name, &["txt"]).map_err(|_| error);
        let path = data_path.find(name, &["toml"]).or_else(board).map_err(|error: FileError| {
            let names: Vec<_> = BUILTINS.iter().map(|builtin| builtin.name).collect();
            error.if_missing(format!("the crossword games that ship are {}", names.join(", ")))
        })?;
        let text = files::read_text(&path, Limit::Settings)?;
        let Some(premiums) = layout::read(&text) else {
            return Self::of_file(name, &path, Rules::parse(&text));
        };
        let premiums = premiums.map_err(|fault| FileError::of(path.display(), fault))?;
        let rules = Self::default().rules;
        let larger = Self::find("superscrabble", data_path)?.rules;
        let rules = if premiums.len() >= larger.size.pow(2) { larger } else { rules };
        Self::of_file(name, &path, rules.with_layout(Layout::square(premiums)))
    }

    /// A game for its tiles: a language's, those of a table, or those of any game that `find` finds.
    pub fn find_tiles(name: &str, data_path: &DataPath) -> Result<Self, FileError> {
        if let Some(shipped) = Self::shipped_as(name) {
            return Ok(shipped);
        }
        let extensions = ["csv", "toml", "tiles", "quackle_alphabet"];
        let path = data_path.find_below(name, &extensions, &["letterdistributions", "alphabets"]);
        let path = path.map_err(|error| {
            let names: Vec<_> = Language::all().map(|language| language.name).collect();
            error.if_missing(format!("the tile sets are {}", names.join(", ")))
        })?;
        let text = files::read_text(&path, Limit::Settings)?;
        let tiles = match files::extension(&path).as_str() {
            "quackle_alphabet" => TileSet::from_quackle(&text),
            kind if kind == "toml" || text.contains("[tiles]") => {
                return Self::of_file(name, &path, Rules::parse(&text));
            }
            _ => TileSet::from_csv(&text),
        };
        let rules =
            tiles.map_err(Into::into).and_then(|tiles| Self::default().rules.with_tiles(&tiles));
        Self::of_file(name, &path, rules)
    }

    /// Whether leaves ship for the tiles of these rules.
    pub fn has_trained_leaves(&self, rules: &Rules) -> bool {
        self.evaluation(rules).leaves.is_some_and(|leaves| leaves.name != GUESSED)
    }

    /// Each game that ships, and then Scrabble with the tiles of each other language.
    pub fn all_shipped(data_path: &DataPath) -> impl Iterator<Item = (Self, Option<Self>)> {
        let languages = LANGUAGES[1..].iter().map(|name| Self::find_tiles(name, data_path).ok());
        let games = BUILTINS.iter().map(|builtin| (Self::shipped(builtin), None));
        games.chain(languages.map(|tiles| (Self::default(), tiles)))
    }

    /// Rules that came inside a saved game, under the name of their game or their tiles.
    pub fn of_record(source: &str, rules: Arc<Rules>) -> Self {
        let builtin = Builtin::find(source).map(|builtin| builtin.name);
        let is_shipped =
            Builtin::find(source).is_some_and(|found| Self::shipped(found).rules == rules);
        Self {
            name: files::short_name(source.as_ref()),
            source: source.into(),
            rules,
            builtin,
            is_shipped,
        }
    }

    /// What was trained for this game, or else for one with the same tiles, or else a guess.
    pub fn evaluation(&self, rules: &Rules) -> Evaluation {
        let mut names = self.builtin.into_iter().chain(BUILTINS.iter().map(|builtin| builtin.name));
        names.find_map(|name| Evaluation::shipped(name, rules)).unwrap_or_else(|| {
            let (leaves, winning) = (Leaves::guess(rules), WinTable::guess(rules));
            Evaluation { leaves: Some(leaves.into()), winning: winning.into(), net: None }
        })
    }

    /// The same, unless something was trained for this game with a list that ships.
    pub fn evaluation_with(&self, words: &WordList, rules: &Rules) -> Evaluation {
        let name = self
            .builtin
            .filter(|_| words.is_bundled())
            .map(|game| format!("{game}-{}", words.name()));
        name.and_then(|name| Evaluation::shipped(&name, rules))
            .unwrap_or_else(|| self.evaluation(rules))
    }
}
