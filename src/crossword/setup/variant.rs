//! A game's rules, as a user chooses them: by a name or by a file.

use std::sync::Arc;

use super::builtin::{BUILTINS, Builtin};
use super::tile_sets::LANGUAGES;
use crate::crossword::eval::{Leaves, WinTable};
use crate::crossword::tile_table::TilesError;
use crate::crossword::{Evaluation, Rules, TileSet};
use crate::files::{self, DataPath, FileError, Limit};

/// A set of rules with its name.
#[derive(Clone, Debug)]
pub struct Variant {
    pub name: String,
    /// The name or the path that finds it again.
    pub source: String,
    pub rules: Arc<Rules>,
    builtin: Option<&'static str>,
}

impl Default for Variant {
    fn default() -> Self {
        Self::shipped(&BUILTINS[0])
    }
}

impl Variant {
    fn shipped(&Builtin { name, rules, .. }: &Builtin) -> Self {
        let rules = Rules::parse(rules).expect("the rules that ship are tested");
        Self { name: name.into(), source: name.into(), rules: rules.into(), builtin: Some(name) }
    }

    /// A game that ships, a rules file, or a name on the data path.
    pub fn find(name: &str, data_path: &DataPath) -> Result<Self, FileError> {
        if let Some(builtin) = Builtin::find(name) {
            return Ok(Self::shipped(builtin));
        }
        let path = data_path.find(name, &["toml"]).map_err(|error| {
            let names: Vec<_> = BUILTINS.iter().map(|builtin| builtin.name).collect();
            error.if_missing(format!("the crossword games that ship are {}", names.join(", ")))
        })?;
        let rules = Rules::parse(&files::read_text(&path, Limit::Settings)?);
        let rules = rules.map_err(|fault| FileError::of(path.display(), fault))?;
        Ok(Self {
            name: files::short_name(&path),
            source: files::source(name, &path),
            rules: rules.into(),
            builtin: None,
        })
    }

    /// The same for its tiles, which may also be a language's or those of a table.
    pub fn find_tiles(name: &str, data_path: &DataPath) -> Result<Self, FileError> {
        let scrabble = |tiles: Result<TileSet, TilesError>, short: String, source: String| {
            let rules = tiles
                .map_err(Into::into)
                .and_then(|tiles| Self::default().rules.with_tiles(&tiles));
            Ok(Self {
                name: short,
                source,
                rules: rules.map_err(|fault| FileError::of(name, fault))?.into(),
                builtin: None,
            })
        };
        match (name.to_ascii_lowercase().as_str(), TileSet::of_language(name)) {
            (language, Some(tiles)) => {
                return scrabble(Ok(tiles), language.into(), language.into());
            }
            ("english", _) => return Ok(Self { source: "english".into(), ..Self::default() }),
            ("english_super", _) => return Self::find("superscrabble", data_path),
            _ => {}
        }
        match data_path.find(name, &["csv"]).ok().filter(|path| files::has_extension(path, "csv")) {
            Some(path) if Builtin::find(name).is_none() => scrabble(
                TileSet::from_csv(&files::read_text(&path, Limit::Settings)?),
                files::short_name(&path),
                files::source(name, &path),
            ),
            _ => Self::find(name, data_path).map_err(|error| {
                error.if_missing(format!("the tile sets are {}", LANGUAGES.join(", ")))
            }),
        }
    }

    /// What was trained for this game, or else for one with the same tiles, or else a guess.
    pub fn evaluation(&self, rules: &Rules) -> Evaluation {
        let trained = |builtin: &Builtin| {
            let leaves = Leaves::read(builtin.name, builtin.leaves, rules).ok()?;
            Some((leaves, WinTable::read(builtin.name, builtin.winning).ok()?))
        };
        let found =
            self.builtin.and_then(Builtin::find).into_iter().chain(&BUILTINS).find_map(trained);
        let (leaves, winning) =
            found.unwrap_or_else(|| (Leaves::guess(rules), WinTable::guess(rules)));
        Evaluation { leaves: Some(leaves.into()), winning: winning.into(), net: None }
    }
}
