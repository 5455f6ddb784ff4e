//! What a word list brings with it: its tiles, its game, and the leaves that lie beside it.

use std::path::{Path, PathBuf};

use super::{LeavesFile, Variant};
use crate::crossword::Rules;
use crate::crossword::eval::{Evaluation, GUESSED, WinTable};
use crate::files::{self, DataPath, FileError};
use crate::lexicon::{Language, WordList, beside};

/// The file beside a list that has this extension, if there is one.
fn file_beside(words: &WordList, extension: &str) -> Option<PathBuf> {
    Some(beside(words.path.as_ref()?, extension)).filter(|path| files::is_file(path))
}

/// What finds something that a list's profile names: a file beside the list, or else a name.
fn locate(words: &WordList, name: &str) -> String {
    let path = words
        .path
        .as_ref()
        .zip(Path::new(name).file_name())
        .map(|(list, file)| list.with_file_name(file));
    let is_found_by_path = words.source != words.name() && Path::new(&words.source).is_absolute();
    match path.filter(|path| is_found_by_path && name.contains('.') && path.is_file()) {
        Some(path) => path.display().to_string(),
        None => name.into(),
    }
}

/// The value of the option `Game` that was kept with a list.
pub fn game_of_list(words: &WordList) -> Option<String> {
    words.profile.game.as_ref().map(|game| locate(words, game))
}

impl Variant {
    /// The tiles that a list calls for in this game, where the user has chosen none. A rules file
    /// counts as a choice. A guess is told of in `notes`.
    pub fn tiles_of_list(
        &self,
        words: &WordList,
        data_path: &DataPath,
        notes: &mut Vec<String>,
    ) -> Result<Option<Self>, FileError> {
        let name = words.name();
        if !self.is_shipped() {
            return Ok(None);
        }
        if let Some(tiles) = &words.profile.tiles {
            // Each game that ships has English tiles of its own.
            if tiles == "english" {
                return Ok(None);
            }
            let found = Self::find_tiles(&locate(words, tiles), data_path);
            return found
                .map(Some)
                .map_err(|error| error.and(format!("they are the tiles of {name}")));
        }
        if words.has_unknown_letters() {
            notes.push(format!(
                "lexicon {name}: its alphabet is unknown, so its letters are taken to be A to Z; \
                 for another language, choose its tiles"
            ));
        }
        let Some(language) = words.language().filter(|language| language.name != "english") else {
            return Ok(None);
        };
        let language =
            Language::find(&format!("{}-{}", self.name, language.name)).unwrap_or(language);
        notes.push(format!(
            "lexicon {name}: played with {} tiles, unless others are chosen",
            language.name
        ));
        Ok(Some(Self::of_language(language)))
    }
}

impl Evaluation {
    /// Takes the leaves and winning chances beside a list, and returns whether it took leaves. Our
    /// own files say which tiles they are for. A KLV file does not, and only replaces a guess.
    pub fn take_from_list(
        &mut self,
        words: &WordList,
        rules: &Rules,
        notes: &mut Vec<String>,
    ) -> bool {
        let is_guessed = self.leaves.as_ref().is_some_and(|leaves| leaves.name == GUESSED);
        // A KLV file numbers its letters as the graph does.
        let letters = words.graph_letters();
        let has_its_letters = letters.is_empty() || rules.tiles.alphabet.labels().eq(&letters);
        let foreign = ["klv2", "klv"].into_iter().filter(|_| is_guessed && has_its_letters);
        let mut tell =
            |error: FileError| notes.push(format!("lexicon {}: not used: {error}", words.name()));
        for path in
            ["leaves"].into_iter().chain(foreign).filter_map(|kind| file_beside(words, kind))
        {
            // A file for other tiles is no fault: the list may be used in several games.
            let Ok(Ok(leaves)) =
                LeavesFile::open(&path).map_err(&mut tell).map(|file| file.read(rules))
            else {
                continue;
            };
            self.leaves = Some(leaves.into());
            let winning =
                file_beside(words, "winpct").map(|path| WinTable::open(&path).map_err(tell));
            if let Some(Ok(winning)) = winning {
                self.winning = winning.into();
            }
            return true;
        }
        false
    }
}
