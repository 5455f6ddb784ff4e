//! Adding and removing word lists, and the uploads that bring files to the desk.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::{Deserialize, Serialize};

use super::failure::{Failure, plain};
use super::{Answer, Desk};
use crate::engine::Setting;
use crate::files::{self, DataPath, Limit};
use crate::games::GAMES;
use crate::lexicon::{Language, Profile, WordList};
use crate::session::{Settings, Verdict};
use crate::tools::lexicons;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct NewList {
    /// What the uploaded file was called, which tells its format.
    file: String,
    name: String,
    /// A set that ships, or else those that the list itself implies.
    tiles: Option<String>,
    encoding: Option<String>,
    no_names: bool,
    /// Whether leaves are fitted to it, if none ship for its tiles.
    fits: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct InstalledList {
    pub name: String,
    /// The set of tiles that it is played with.
    pub tiles: String,
    may_remove: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AddedList {
    name: String,
    words: usize,
    tiles: Option<String>,
    remarks: Vec<String>,
}

pub fn is_plain_name(name: &str) -> bool {
    (1..=60).contains(&name.len()) && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
}

impl Desk {
    pub(super) fn take_piece(&mut self, piece: &str, is_first: bool) -> Result<(), Failure> {
        if is_first {
            self.upload = Vec::new();
        }
        BASE64_STANDARD.decode_vec(piece, &mut self.upload).map_err(Failure::new)?;
        let most = Limit::Table as usize;
        if self.upload.len() > most << 20 {
            self.upload = Vec::new();
            return Err(Failure::new(format!("the file is larger than the limit of {most} MB")));
        }
        Ok(())
    }

    /// Names each list and its tiles, without reading any.
    pub(super) fn lists(&self) -> Vec<InstalledList> {
        let data_path = &self.session.engine.resources.options.data_path;
        let describe = |name: String| {
            let path = data_path.find(&name, WordList::EXTENSIONS).ok();
            let kept = path.as_ref().and_then(|path| Profile::of(path).ok()?.tiles);
            let implied = Language::of_list(&name).or_else(|| Language::find(&name));
            let tiles = kept.or(implied.map(|language| language.name.into()));
            let may_remove =
                path.is_some_and(|path| data_path.first().ok().as_deref() == path.parent());
            InstalledList { name, tiles: tiles.unwrap_or("english".into()), may_remove }
        };
        lexicons::names(&self.session.engine).into_iter().map(describe).collect()
    }

    pub(super) fn add_list(&mut self, new: &NewList) -> Answer<AddedList> {
        let bytes = std::mem::take(&mut self.upload);
        if !is_plain_name(&new.name) {
            return Err(Failure::new("the name of a list has only letters, digits, - and _"));
        }
        let extension = Some(files::extension(new.file.as_ref())).filter(|own| is_plain_name(own));
        let stem = Some(files::short_name(new.file.as_ref())).filter(|own| is_plain_name(own));
        // Its own name may tell its language, so it is read under that.
        let file =
            format!("{}.{}", stem.as_ref().unwrap_or(&new.name), extension.unwrap_or("txt".into()));
        let path = self.path("page/incoming")?.join(&file);
        files::save(&path, bytes)?;
        let added = self.keep_list(&path.to_string_lossy(), new);
        files::remove(&path)?;
        self.session.change_settings(Settings::count_list_change)?;
        let hide_folder = |message: String| message.replace(&*path.to_string_lossy(), &file);
        added.map_err(|failure| Failure { message: hide_folder(failure.message), ..failure })
    }

    fn keep_list(&mut self, file: &str, new: &NewList) -> Answer<AddedList> {
        // The path is the desk's own, so it goes to an engine that may read one.
        let mut engine = self.session.engine.sibling();
        let options = &mut engine.resources.options;
        options.data_path = DataPath::parse(&options.data_path.to_string()).unwrap_or_default();
        options.amendments = Default::default();
        engine.amend_lists(Default::default());
        engine.resources.clear_shelf();
        engine.set(Setting::Game(GAMES[0]))?;
        if let Some(tiles) = &new.tiles {
            let known =
                Language::find(tiles).ok_or_else(|| Failure::new("there are no such tiles"))?;
            engine.set(Setting::LetterDistribution(known.name))?;
        }
        let (name, encoding) = (Some(new.name.as_str()), new.encoding.as_deref());
        let (no_names, fits) = (new.no_names, (!new.fits).then_some(false));
        let list = lexicons::NewList { file, name, encoding, no_names, fits };
        let added = lexicons::add(&mut engine, &list)?;
        let remarks: Vec<_> = engine.take_notes().iter().map(|note| plain(note)).collect();
        if added.fits {
            let (task, stop) = ("Learning what its tiles are worth", &self.request.1);
            lexicons::fit_list(&mut engine, &added.path, lexicons::FITTING_TIME, stop, task)?;
        }
        Ok(AddedList { name: added.name, words: added.words, tiles: added.tiles, remarks })
    }

    pub(super) fn remove_list(&mut self, list: &str) -> Answer<()> {
        let removed = lexicons::remove(&self.session.engine, list)?;
        Ok(self.session.change_settings(|settings| settings.forget_list(&removed[0]))?)
    }

    /// Bans a word from a list or allows it, or leaves it to the list again.
    pub(super) fn judge(&mut self, list: &str, word: &str, verdict: Verdict) -> Answer<()> {
        // The middle dot is part of a Catalan tile.
        let is_word = word.trim().chars().all(|c| c.is_alphabetic() || c == '·')
            && word.trim().chars().count() > 1;
        if !is_word && verdict != Verdict::Listed {
            return Err(Failure::new(format!(
                "“{word}” is no word: a word has two letters or more, and nothing else"
            )));
        }
        Ok(self.session.change_settings(|settings| settings.judge(list, word, verdict))?)
    }
}
