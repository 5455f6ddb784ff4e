//! One file with all of a user's data. Restoring it only ever adds to what is there.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::{Deserialize, Serialize};

use super::failure::Failure;
use super::lists::is_plain_name;
use super::shelf::{Card, Shelf};
use super::{Answer, Desk};
use crate::files::{self, Limit};
use crate::lexicon::WordList;
use crate::record::Sheet;
use crate::session::Settings;
use crate::tools::drill::Schedule;

const VERSION: u32 = 1;
const DRILLS: &str = "drills.json";
/// The extensions of a word list's own files.
const OF_A_LIST: [&str; 11] = [
    "txt", "kwg", "dawg", "txt.gz", "lexicon", "tiles", "rules", "leaves", "winpct", "klv2", "klv",
];

#[derive(Serialize, Deserialize)]
struct Backup {
    version: u32,
    games: Vec<KeptGame>,
    deleted: Vec<KeptGame>,
    /// By the name of each list, and then by extension, its files in base64.
    lists: BTreeMap<String, BTreeMap<String, String>>,
    settings: Settings,
    drills: Schedule,
}

#[derive(Serialize, Deserialize)]
struct KeptGame {
    name: String,
    card: Card,
    record: String,
}

fn games_on(shelf: &Shelf) -> Result<Vec<KeptGame>, Failure> {
    let keep = |name: String| {
        let record = String::from_utf8_lossy(&shelf.read(&name)?).into();
        Ok(KeptGame { card: shelf.card(&name), record, name })
    };
    shelf.names()?.into_iter().map(keep).collect()
}

/// Adds the games that a shelf lacks, and counts them. One that has only gone on since is not lacking.
fn put_back(games: &[KeptGame], shelf: &Shelf) -> Result<usize, Failure> {
    // An earlier restore may have kept a game under another name, since its own was taken.
    let named = |name: String| Some((files::fingerprint(&shelf.read(&name).ok()?), name));
    let copies: BTreeMap<String, String> = shelf.names()?.into_iter().filter_map(named).collect();
    let mut count = 0;
    for KeptGame { name, card, record } in games {
        let own = shelf.read(name).ok();
        let copy = copies.get(&files::fingerprint(record.as_bytes())).filter(|_| own.is_some());
        let own = own.and_then(|own| Sheet::from_json(str::from_utf8(&own).ok()?).ok());
        let has_gone_on =
            own.zip(Sheet::from_json(record).ok()).is_some_and(|(own, old)| old.is_within(&own));
        match has_gone_on.then_some(name).or(copy) {
            // A restore that was cut short may have written the game but not its card.
            Some(name) => shelf.change_card(name, |own| {
                own.title = own.title.take().or(card.title.clone());
                own.me = own.me.or(card.me);
            })?,
            None => count += usize::from(shelf.add(name, record.as_bytes(), card)?.1),
        }
    }
    Ok(count)
}

/// How many games and lists of a backup were new here.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Restored {
    games: usize,
    lists: usize,
    remarks: Vec<String>,
}

impl Desk {
    pub(super) fn backup(&mut self) -> Answer<String> {
        let mut lists: BTreeMap<String, BTreeMap<String, String>> = BTreeMap::new();
        for path in files::list(&self.session.engine.resources.options.data_path.first()?)? {
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            let parts = file
                .split_once('.')
                .filter(|(name, kind)| is_plain_name(name) && OF_A_LIST.contains(kind));
            if let Some((name, kind)) = parts {
                let bytes = BASE64_STANDARD.encode(files::read(&path, Limit::Table)?);
                lists
                    .entry(name.into())
                    .or_default()
                    .insert(kind.trim_end_matches(".gz").into(), bytes);
            }
        }
        let backup = Backup {
            version: VERSION,
            games: games_on(&self.games()?)?,
            deleted: games_on(&self.deleted()?)?,
            lists,
            settings: self.session.settings()?,
            drills: Schedule::load(Some(&self.path(DRILLS)?))?,
        };
        let text = serde_json::to_string(&backup).map_err(Failure::new)?;
        if text.len() > (Limit::Table as usize) << 20 {
            return Err(Failure::new(
                "the backup would be too large to restore; remove a word list first",
            ));
        }
        Ok(text)
    }

    pub(super) fn restore(&mut self) -> Answer<Restored> {
        let bytes = files::read_all(&std::mem::take(&mut self.upload)[..], Limit::Table)?;
        let backup = files::decode(bytes).map_err(|fault| fault.to_string()).and_then(|text| {
            files::parse_json::<Backup>(&text, VERSION).map_err(|fault| fault.to_string())
        });
        let backup = backup.map_err(|fault| {
            Failure::new(format!("that file is no backup of Cazique's: {fault}"))
        })?;

        let (mut lists, mut remarks) = (0, Vec::new());
        for (name, parts) in &backup.lists {
            match self.put_back_list(name, parts)? {
                Some(is_new) => lists += usize::from(is_new),
                None => remarks
                    .push(format!("You have another list called {name}, which stays as it is.")),
            }
        }
        let games = put_back(&backup.games, &self.games()?)?;
        put_back(&backup.deleted, &self.deleted()?)?;
        self.session.change_settings(|settings| settings.take_from(backup.settings))?;
        Schedule::update(Some(&self.path(DRILLS)?), |own| own.merge(backup.drills))?;
        Ok(Restored { games, lists, remarks })
    }

    /// Returns whether the list is new, or nothing if its name is that of another.
    fn put_back_list(
        &self,
        name: &str,
        parts: &BTreeMap<String, String>,
    ) -> Result<Option<bool>, Failure> {
        if !is_plain_name(name) || parts.keys().any(|kind| !OF_A_LIST.contains(&kind.as_str())) {
            return Err(Failure::new("the backup has a file that is no part of a word list"));
        }
        let folder = self.session.engine.resources.options.data_path.first()?;
        let mut missing = Vec::new();
        for (kind, text) in parts {
            let bytes = BASE64_STANDARD
                .decode(text)
                .map_err(|_| Failure::new(format!("the list {name} in the backup is damaged")))?;
            let (path, is_list) = (
                folder.join(format!("{name}.{kind}")),
                WordList::EXTENSIONS.contains(&kind.as_str()),
            );
            match files::is_file(&path) {
                true if is_list && files::read(&path, Limit::Table)? != bytes => return Ok(None),
                true => {}
                false => missing.push((is_list, path, bytes)),
            }
        }
        // The list comes last, so that it is never found without its tiles.
        missing.sort();
        missing.iter().try_for_each(|(_, path, bytes)| files::save(path, bytes))?;
        Ok(Some(missing.iter().any(|file| file.0)))
    }
}
