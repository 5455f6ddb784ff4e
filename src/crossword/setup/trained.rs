//! Leaves, winning chances and networks, as a user chooses them: by a name or by a file.

use std::path::Path;

use super::builtin::{Fitted, GENERAL_NET, NETS};
use crate::crossword::eval::{Evaluation, Leaves, WinTable, foreign};
use crate::crossword::{Net, Rules};
use crate::files::{self, DataPath, FileError, Limit};

/// The networks that ship have seen only racks of this size, and no board much smaller than this.
const FAMILIAR_RACK: usize = 7;
const FAMILIAR_SIDE: usize = 11;

/// A file of leaves. It can be read only once the tiles are known.
#[derive(Debug)]
pub struct LeavesFile {
    name: String,
    contents: Contents,
}

#[derive(Debug)]
enum Contents {
    Own(Vec<u8>),
    Klv(Vec<u8>),
    Csv(String),
    Values(Vec<(String, i32)>),
}

impl LeavesFile {
    pub fn find(name: &str, data_path: &DataPath) -> Result<Self, FileError> {
        if let Some(fitted) = Fitted::find(name) {
            return Ok(Self {
                name: fitted.name.into(),
                contents: Contents::Own(fitted.leaves.into()),
            });
        }
        Self::open(&data_path.find(name, &["leaves", "klv2", "klv", "csv"])?)
    }

    pub fn of_values(values: &[(&str, i32)]) -> Self {
        let values = values.iter().map(|&(leave, worth)| (leave.into(), worth)).collect();
        Self { name: "own".into(), contents: Contents::Values(values) }
    }

    pub(super) fn open(path: &Path) -> Result<Self, FileError> {
        let is = |extensions: [&str; 2]| {
            extensions.iter().any(|extension| files::has_extension(path, extension))
        };
        let contents = if is(["klv2", "klv"]) {
            Contents::Klv(files::read(path, Limit::Table)?)
        } else if is(["csv", "tsv"]) || files::has_extension(path, "txt") {
            Contents::Csv(files::read_text(path, Limit::Table)?)
        } else {
            Contents::Own(files::read(path, Limit::Table)?)
        };
        let check = match &contents {
            Contents::Own(bytes) => Leaves::check(bytes),
            Contents::Klv(bytes) => foreign::split_klv(bytes).map(drop),
            Contents::Csv(text) => foreign::each_row(text, |_, _, _| Ok(())),
            Contents::Values(_) => Ok(()),
        };
        check.map_err(|fault| FileError::of(path.display(), fault))?;
        Ok(Self { name: files::short_name(path), contents })
    }

    pub fn read(&self, rules: &Rules) -> Result<Leaves, FileError> {
        let leaves = match &self.contents {
            Contents::Own(bytes) => Leaves::read(&self.name, bytes, rules),
            Contents::Klv(bytes) => Leaves::from_klv(&self.name, bytes, rules),
            Contents::Csv(text) => Leaves::from_csv(&self.name, text, rules),
            Contents::Values(values) => Leaves::from_values(&self.name, values, rules),
        };
        leaves.map_err(|fault| FileError::of(format!("Leaves {}", self.name), fault))
    }
}

impl WinTable {
    pub fn find(name: &str, data_path: &DataPath) -> Result<Self, FileError> {
        if let Some(Fitted { name, winning, .. }) = Fitted::find(name) {
            return Self::read(name, winning).map_err(|fault| FileError::of(name, fault));
        }
        Self::open(&data_path.find(name, &["winpct"])?)
    }

    pub(super) fn open(path: &Path) -> Result<Self, FileError> {
        let table = Self::read(&files::short_name(path), &files::read_text(path, Limit::Settings)?);
        table.map_err(|fault| FileError::of(path.display(), fault))
    }
}

impl Evaluation {
    /// The leaves and winning chances that ship under this name, if they are for these tiles.
    pub(super) fn shipped(name: &str, rules: &Rules) -> Option<Self> {
        let Fitted { name, leaves, winning } = Fitted::find(name)?;
        let leaves = Some(Leaves::read(name, leaves, rules).ok()?.into());
        Some(Self { leaves, winning: WinTable::read(name, winning).ok()?.into(), net: None })
    }
}

impl Net {
    pub fn find(name: &str, data_path: &DataPath) -> Result<Self, FileError> {
        if let Some((name, bytes)) = NETS.iter().find(|(game, _)| game.eq_ignore_ascii_case(name)) {
            return Self::read(name, bytes).map_err(|fault| FileError::of(name, fault));
        }
        let path = data_path.find(name, &["net"])?;
        let net = Self::read(&files::short_name(&path), &files::read(&path, Limit::Collection)?);
        net.map_err(|fault| FileError::of(path.display(), fault))
    }

    /// The one that ships for these rules, if any does.
    pub fn shipped(rules: &Rules) -> Option<Self> {
        Self::first_to_serve(&NETS, rules)
    }

    /// The one that learned over many leaves, and so suits those that were fitted to a list.
    pub fn general(rules: &Rules) -> Option<Self> {
        Self::first_to_serve(&[GENERAL_NET], rules)
    }

    fn first_to_serve(nets: &[(&str, &[u8])], rules: &Rules) -> Option<Self> {
        let (rows, columns) = rules.layout.shape();
        let is_familiar = rules.rack == FAMILIAR_RACK && rows.min(columns) >= FAMILIAR_SIDE;
        let nets = nets.iter().filter(|_| is_familiar);
        nets.filter_map(|(name, bytes)| Self::read(name, bytes).ok()).find(|net| net.serves(rules))
    }
}
