//! Word lists as they are stored, and what is known of their language.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bundled::PACKED;
use super::error::ListError;
use super::{Bundled, ENGLISH, Graph, Language, Profile};
use crate::files::{self, Damaged, DataPath, FileError, Limit, TextError};

/// Formats that are known and not read, each with what it is and what to give instead.
const OTHER_FORMATS: [(&str, &str, &str); 7] = [
    ("kad", "a graph of anagrams for WordSmog", "the list as .kwg or as text"),
    ("kbwg", "a big word graph of wolges's", "the list as .kwg or as text"),
    ("wmp", "a word map of MAGPIE's", "the .kwg beside it"),
    ("gaddag", "a GADDAG of Quackle's", "the .dawg beside it"),
    ("dwg", "a word graph of Zyzzyva's", "the list as text"),
    ("klv", "a table of leaves", "it as Leaves"),
    ("klv2", "a table of leaves", "it as Leaves"),
];

/// A word list as it is stored. Which letters it holds depends on the game that reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordList {
    name: String,
    /// The name or the path that finds it again.
    pub source: String,
    /// `None` for a list that is in no file.
    pub path: Option<PathBuf>,
    pub profile: Profile,
    content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Content {
    Bundled(&'static Bundled),
    Text(Arc<String>),
    Kwg(Arc<Vec<u8>>),
    Dawg(Arc<Vec<u8>>),
}

impl From<&'static Bundled> for WordList {
    fn from(list: &'static Bundled) -> Self {
        Self::in_memory(list.name.into(), Content::Bundled(list))
    }
}

impl WordList {
    pub const EXTENSIONS: &[&str] = &["txt", "kwg", "dawg", "txt.gz"];

    fn in_memory(name: String, content: Content) -> Self {
        Self { source: name.clone(), name, path: None, profile: Profile::default(), content }
    }

    pub fn new(name: String, text: String) -> Self {
        Self::in_memory(name, Content::Text(text.into()))
    }

    #[cfg(any(test, fuzzing))]
    pub fn of_graph(name: String, bytes: Vec<u8>) -> Self {
        let is_dawg = Graph::of_dawg(&bytes).is_ok();
        Self::in_memory(
            name,
            if is_dawg { Content::Dawg(bytes.into()) } else { Content::Kwg(bytes.into()) },
        )
    }

    /// A bundled list, a file, or a name on the data path. A user's own `american` comes before ours.
    pub fn find(name: &str, data_path: &DataPath) -> Result<Self, FileError> {
        Self::find_encoded(name, data_path, None)
    }

    /// Like `find`, for a file of text in the encoding of this name.
    pub fn find_encoded(
        name: &str,
        data_path: &DataPath,
        encoding: Option<&str>,
    ) -> Result<Self, FileError> {
        let is_replaced = || data_path.clone().confined().find(name, Self::EXTENSIONS).is_ok();
        if let Some(list) = Bundled::find(name).filter(|&list| *list == ENGLISH || !is_replaced()) {
            return Ok(list.into());
        }
        let path = data_path.find(name, Self::EXTENSIONS)?;
        let list = Self {
            name: files::short_name(&path),
            source: files::source(name, &path),
            content: Content::read(&path, encoding)?,
            profile: Profile::of(&path)?,
            path: Some(path.clone()),
        };
        let fault = match list.text() {
            Some(text) => (!text.contains(char::is_alphabetic)).then_some(ListError::Empty),
            None => list.graph().and_then(Result::err).map(ListError::from),
        };
        fault.map_or(Ok(list), |fault| Err(FileError::of(path.display(), fault)))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_bundled(&self) -> bool {
        matches!(self.content, Content::Bundled(_))
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name) || self.source == name
    }

    /// The same list as it will be once it is saved at this path, and found by its name.
    pub fn kept_at(self, path: &Path) -> Self {
        let name = files::short_name(path);
        Self { source: name.clone(), name, path: Some(path.into()), ..self }
    }

    /// Its contents as a file, and that file's extension.
    pub fn as_file(&self) -> (&[u8], &'static str) {
        match &self.content {
            Content::Bundled(list) => (list.text().as_bytes(), "txt"),
            Content::Text(text) => (text.as_bytes(), "txt"),
            Content::Kwg(bytes) => (bytes, "kwg"),
            Content::Dawg(bytes) => (bytes, "dawg"),
        }
    }

    /// The same without unpacking a bundled list, to tell one list from another.
    pub(super) fn as_stored(&self) -> (&[u8], &'static str) {
        match &self.content {
            Content::Bundled(list) => (PACKED, list.name),
            _ => self.as_file(),
        }
    }

    pub(super) fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Bundled(list) => Some(list.text()),
            _ => self.own_text(),
        }
    }

    /// The text of a user's list. A bundled one has nothing in its text but words.
    pub(super) fn own_text(&self) -> Option<&str> {
        match &self.content {
            Content::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(super) fn doubtful(&self) -> impl Iterator<Item = &'static str> {
        match self.content {
            Content::Bundled(list) => list.doubtful.lines(),
            _ => "".lines(),
        }
    }

    pub(super) fn graph(&self) -> Option<Result<Graph<'_>, Damaged>> {
        match &self.content {
            Content::Kwg(bytes) => Some(Graph::of_kwg(bytes)),
            Content::Dawg(bytes) => Some(Graph::of_dawg(bytes)),
            _ => None,
        }
    }

    /// The letters that a graph's numbers stand for: by its own account, as they were kept with it,
    /// or by its name. There are none if that is unknown, and none for text.
    pub fn graph_letters(&self) -> Vec<String> {
        let Some(Ok(graph)) = self.graph() else { return Vec::new() };
        let by_name = Language::of_list(&self.name).into_iter().flat_map(Language::labels);
        let known =
            [graph.labels(), self.profile.letters.clone(), by_name.map(String::from).collect()];
        known.into_iter().find(|labels| !labels.is_empty()).unwrap_or_default()
    }

    /// Whether it is a graph whose numbers can only be taken for the letters of the game at hand.
    pub fn has_unknown_letters(&self) -> bool {
        self.graph().is_some() && self.graph_letters().is_empty()
    }

    /// The language that its name shows, or else the letters that a graph says it has.
    pub fn language(&self) -> Option<Language> {
        let by_name = Language::of_list(&self.name).or_else(|| Language::find(&self.name));
        by_name.or_else(|| Language::of_letters(&self.graph()?.ok()?.labels()))
    }
}

impl Content {
    fn read(path: &Path, encoding: Option<&str>) -> Result<Self, FileError> {
        let extension = files::extension(path);
        if let Some(&(_, what, instead)) = OTHER_FORMATS.iter().find(|format| format.0 == extension)
        {
            return Err(FileError::of(path.display(), ListError::OtherFormat { what, instead }));
        }
        let bytes = files::read(path, Limit::Table)?;
        let text = match (extension.as_str(), encoding) {
            ("kwg", _) => return Ok(Self::Kwg(bytes.into())),
            ("dawg", _) => return Ok(Self::Dawg(bytes.into())),
            (_, Some(encoding)) => files::decode_as(&bytes, encoding),
            (_, None) => files::decode(bytes),
        };
        text.map(|text| Self::Text(files::compose(text).into())).map_err(|fault| {
            let is_other_encoding = matches!(fault, TextError::Malformed { .. });
            let error = FileError::of(path.display(), fault);
            let advice = "or name its encoding, as in: cazique lexicon add FILE --encoding latin1";
            if is_other_encoding { error.and(advice) } else { error }
        })
    }
}
