//! What a user can choose for a crossword game, by a name or by a file.

use std::path::Path;
use std::sync::Arc;

use super::builtin::{BUILTINS, Builtin};
use super::eval::{Leaves, WinTable};
use super::{Evaluation, Rules};
use crate::files::{self, DataPath, FileError};

/// A set of rules with its name.
#[derive(Clone, Debug)]
pub struct Variant {
    pub name: String,
    pub(super) rules: Arc<Rules>,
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
        Self { name: name.into(), rules: rules.into(), builtin: Some(name) }
    }

    /// A game that ships, a rules file, or a name on the data path.
    pub fn find(name: &str, data_path: &DataPath) -> Result<Self, FileError> {
        if let Some(builtin) = Builtin::find(name) {
            return Ok(Self::shipped(builtin));
        }
        let path = data_path.find(name, "toml").map_err(|error| {
            let names: Vec<_> = BUILTINS.iter().map(|builtin| builtin.name).collect();
            error.and(format!("the crossword games that ship are {}", names.join(", ")))
        })?;
        let rules = Rules::parse(&files::read_text(&path)?);
        let rules = rules.map_err(|problem| FileError::new(path.display(), problem))?;
        Ok(Self { name: files::short_name(&path), rules: rules.into(), builtin: None })
    }

    /// The same, for its tiles. `english` is those of Scrabble.
    pub fn find_tiles(name: &str, data_path: &DataPath) -> Result<Self, FileError> {
        Self::find(if name.eq_ignore_ascii_case("english") { "scrabble" } else { name }, data_path)
    }

    /// What was trained for this game, or else for one with the same tiles, or else a guess.
    pub(super) fn evaluation(&self, rules: &Rules) -> Evaluation {
        let trained = |builtin: &Builtin| {
            let leaves = Leaves::read(builtin.name, builtin.leaves, rules).ok()?;
            Some((leaves, WinTable::read(builtin.name, builtin.winning).ok()?))
        };
        let found =
            self.builtin.and_then(Builtin::find).into_iter().chain(&BUILTINS).find_map(trained);
        let (leaves, winning) =
            found.unwrap_or_else(|| (Leaves::guess(rules), WinTable::guess(rules)));
        Evaluation { leaves: Some(leaves.into()), winning: winning.into() }
    }
}

/// A file of leaves. It can be read only once the tiles are known.
#[derive(Debug)]
pub struct LeavesFile {
    name: String,
    bytes: Vec<u8>,
}

impl LeavesFile {
    pub fn find(name: &str, data_path: &DataPath) -> Result<Self, FileError> {
        if let Some(builtin) = Builtin::find(name) {
            return Ok(Self { name: builtin.name.into(), bytes: builtin.leaves.into() });
        }
        let extension = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
        if extension == "klv" || extension == "klv2" {
            return Err(FileError::unsupported(name, "KLV files are not supported"));
        }
        let path = data_path.find(name, "leaves")?;
        let bytes = files::read(&path)?;
        Leaves::check(&bytes).map_err(|problem| FileError::new(path.display(), problem))?;
        Ok(Self { name: files::short_name(&path), bytes })
    }

    pub(super) fn read(&self, rules: &Rules) -> Result<Leaves, FileError> {
        let refuse = |problem| FileError::new(format!("Leaves {}", self.name), problem);
        Leaves::read(&self.name, &self.bytes, rules).map_err(refuse)
    }
}

impl WinTable {
    pub fn find(name: &str, data_path: &DataPath) -> Result<Self, FileError> {
        if let Some(Builtin { name, winning, .. }) = Builtin::find(name) {
            return Self::read(name, winning).map_err(|problem| FileError::new(name, problem));
        }
        let path = data_path.find(name, "winpct")?;
        let table = Self::read(&files::short_name(&path), &files::read_text(&path)?);
        table.map_err(|problem| FileError::new(path.display(), problem))
    }
}
