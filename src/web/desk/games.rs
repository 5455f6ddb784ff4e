//! The user's games: listing and opening them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::duplicate;
use super::failure::Failure;
use super::lists::InstalledList;
use super::shelf::{Card, Shelf, Standing, Summary};
use super::{Answer, Desk};
use crate::common::Seat;
use crate::crossword::usual_words;
use crate::engine::{Record, Setting};
use crate::files::fingerprint;
use crate::games::GAMES;
use crate::lexicon::Language;
use crate::record::{Game, Sheet};
use crate::session::Settings;

/// A turn of a line of a saved game.
#[derive(Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Bookmark {
    pub game: String,
    /// The state of the game that the page has seen. Lines are numbered afresh in each.
    pub revision: Option<String>,
    /// 0 is the main line, and any other the variation of that number.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<usize>"))]
    pub line: usize,
    /// From 1, or else the end of the line.
    pub turn: Option<usize>,
}

/// A saved game that has been read.
#[derive(Default, PartialEq)]
pub struct Open {
    pub name: String,
    pub revision: String,
    kind: String,
    list: Option<String>,
    /// The list that it names, if that is not installed.
    pub missing_list: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Gcg,
    Html,
    Json,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listed {
    pub name: String,
    title: Option<String>,
    pub me: Option<Seat>,
    /// When the page first had it and when it last changed it, in seconds since 1970.
    pub started: u64,
    changed: u64,
    pub summary: Option<Summary>,
    /// Why it does not open.
    error: Option<String>,
}

/// All that the first screen shows.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Home {
    games: Vec<Listed>,
    deleted: Vec<Listed>,
    kinds: Vec<&'static str>,
    lists: Vec<InstalledList>,
    /// By kind of game, the list that it has unless another is chosen.
    usual_lists: BTreeMap<&'static str, String>,
    tile_sets: Vec<&'static str>,
    /// Why the settings cannot be read.
    problem: Option<String>,
    settings: Settings,
}

/// The seats of a dealt game that are not the computer's. A game that is followed has none.
pub fn people(game: &Game) -> Vec<Seat> {
    let seats = game.position().seats();
    seats.filter(|&seat| game.dealer().is_some() && !game.is_computer(seat)).collect()
}

pub fn only_person(game: &Game) -> Option<Seat> {
    if let [person] = people(game)[..] { Some(person) } else { None }
}

impl Desk {
    pub(super) fn games(&self) -> Result<Shelf, Failure> {
        Ok(Shelf::new(self.path("games")?, self.path("page/cards")?))
    }

    pub(super) fn deleted(&self) -> Result<Shelf, Failure> {
        Ok(Shelf::new(self.path("page/deleted")?, self.path("page/deleted/cards")?))
    }

    /// The list that the server was started with, or else `default`, which gives each game its own.
    pub(super) fn usual_list(&self) -> &str {
        let words = &self.session.engine.resources.options.first_words;
        words.as_ref().map_or("default", |words| words.name())
    }

    pub(super) fn home(&mut self) -> Answer<Home> {
        let settings = self.session.settings().map_err(Failure::from);
        let usual = |game| match self.usual_list() {
            "default" => (game, usual_words(game).name.into()),
            list => (game, list.into()),
        };
        Ok(Home {
            usual_lists: GAMES.map(usual).into(),
            games: self.list(&self.games()?)?,
            deleted: self.list(&self.deleted()?)?,
            kinds: GAMES.into(),
            lists: self.lists(),
            tile_sets: Language::all().map(|language| language.name).collect(),
            problem: settings.as_ref().err().map(|failure| failure.message.clone()),
            settings: settings.unwrap_or_default(),
        })
    }

    /// The games on a shelf, the one that changed last first.
    pub(super) fn list(&mut self, shelf: &Shelf) -> Result<Vec<Listed>, Failure> {
        let describe = |name: String| {
            let mut card = shelf.card(&name);
            let summary = self.summary_on(shelf, &name, card.summary.take());
            let error = summary.as_ref().err().map(|failure| failure.message.clone());
            let me = card.me.or(summary.as_ref().ok().and_then(|summary| summary.person));
            let Card { title, changed, started, .. } = card;
            let started = started.unwrap_or(changed);
            Listed { name, title, me, started, changed, summary: summary.ok(), error }
        };
        let mut listed: Vec<_> = shelf.names()?.into_iter().map(describe).collect();
        listed.sort_by(|a, b| (b.changed, &a.name).cmp(&(a.changed, &b.name)));
        Ok(listed)
    }

    /// The summary on a game's card, or a new one if the game has changed since.
    fn summary_on(&mut self, shelf: &Shelf, name: &str, old: Option<Summary>) -> Answer<Summary> {
        let record = shelf.read(name)?;
        if let Some(old) = old.filter(|old| old.revision == fingerprint(&record)) {
            return Ok(old);
        }
        let summary = self.read(name, &record)?.summary()?;
        // Without its card a game is only slower to list.
        let _ = shelf.change_card(name, |card| card.summary = Some(summary.clone()));
        Ok(summary)
    }

    /// How the open game stands at the end of its main line.
    pub(super) fn summary(&mut self) -> Answer<Summary> {
        let (kind, standing, person) = match self.session.record()? {
            Record::Game(game) => {
                let game = game.at_main_end();
                (game.view().game, Standing::of(&game), only_person(&game))
            }
            Record::Duplicate(game) => {
                (game.view().game, duplicate::standing(game), Some(Seat::FIRST))
            }
        };
        let (revision, is_duplicate) = (self.open.revision.clone(), self.session.is_duplicate());
        Ok(Summary { revision, kind, standing, person, is_duplicate })
    }

    /// Takes in any change that another window has made to the bans or the lists.
    pub(super) fn follow_settings(&mut self) -> Result<(), Failure> {
        // Settings that cannot be read are told of on the home screen, and must not close every game.
        let (settings, engine) =
            (self.session.settings().unwrap_or_default(), &mut self.session.engine);
        if settings.list_changes != self.settings.list_changes {
            engine.set(Setting::Lexicon("default"))?;
            self.is_current = false;
        }
        if settings != self.settings {
            self.reviews.clear();
        }
        settings.amend_lists(engine);
        self.settings = settings;
        Ok(())
    }

    /// Has the engine play a kind of game with a list and its bans.
    pub(super) fn choose_words(&mut self, kind: &str, list: &str) -> Result<(), Failure> {
        self.follow_settings()?;
        Ok(self.session.engine.choose(kind, list)?)
    }

    /// Has the session open a saved game with its own words, or the usual ones if those are missing.
    pub(super) fn read(&mut self, name: &str, record: &[u8]) -> Answer<&mut Self> {
        let revision = fingerprint(record);
        let (game, lexicon) = match &self.open {
            open if open.revision == revision => (open.kind.clone(), open.list.clone()),
            _ => Sheet::from_bytes(record).map(|sheet| (sheet.game, sheet.lexicon))?,
        };
        let usual = self.usual_list().to_owned();
        // A game with rules of its own has them in its record.
        let kind = if GAMES.contains(&game.as_str()) { &game } else { GAMES[0] };
        let is_missing = self.choose_words(kind, lexicon.as_ref().unwrap_or(&usual)).is_err();
        if is_missing {
            self.choose_words(kind, &usual)?;
        }
        let missing_list = lexicon.clone().filter(|_| is_missing);
        let open = Open { name: name.into(), revision, kind: game, list: lexicon, missing_list };
        if !std::mem::take(&mut self.is_current) || self.open != open {
            self.session.resume_from(name, record)?;
            // The scene marks each slip on its row.
            self.session.take_remarks();
        }
        (self.open, self.is_current) = (open, true);
        Ok(self)
    }

    /// Opens the game at that bookmark; or with its end, if it has changed since the page saw it.
    pub(super) fn visit(&mut self, bookmark: &Bookmark) -> Answer<&mut Self> {
        self.read(&bookmark.game, &self.games()?.read(&bookmark.game)?)?;
        let is_outdated = bookmark.is_outdated_by(&self.open);
        let (line, turn) = if is_outdated { (0, None) } else { (bookmark.line, bookmark.turn) };
        self.session.record()?.show(line, turn);
        Ok(self)
    }

    /// The same, but a game that has changed is refused.
    pub(super) fn at(&mut self, bookmark: &Bookmark) -> Answer<&mut Self> {
        self.visit(bookmark)?;
        if bookmark.is_outdated_by(&self.open) { Err(Failure::stale()) } else { Ok(self) }
    }

    pub(super) fn export(&mut self, name: &str, format: Format) -> Answer<String> {
        let record = self.games()?.read(name)?;
        if let Format::Json = format {
            return Ok(String::from_utf8_lossy(&record).into());
        }
        let game = self.read(name, &record)?.session.game()?.in_sight()?;
        Ok(if let Format::Html = format { game.to_html() } else { game.to_gcg()? })
    }
}

impl Bookmark {
    pub fn end_of(game: &str) -> Self {
        Self { game: game.into(), revision: None, line: 0, turn: None }
    }

    fn is_outdated_by(&self, open: &Open) -> bool {
        self.revision.as_ref().is_some_and(|seen| *seen != open.revision)
    }
}
