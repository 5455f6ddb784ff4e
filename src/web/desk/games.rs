//! The user's games: listing and opening them.

use serde::{Deserialize, Serialize};
use serde_json::json;
use web_time::SystemTime;

use super::duplicate;
use super::failure::Failure;
use super::settings::Words;
use super::setup::without_opcodes;
use super::shelf::{Card, Shelf, Summary, revision_of};
use super::{Answer, Desk, value};
use crate::common::{Family, Seat};
use crate::engine::Setting;
use crate::games::GAMES;
use crate::lexicon::{Amendments, Language};
use crate::record::{Duplicate, Game, Sheet};

/// A turn of a line of a saved game.
#[derive(Clone, PartialEq, Eq, Deserialize)]
pub struct Spot {
    pub game: String,
    /// The state of the game that the page has seen. Lines are numbered afresh in each.
    pub revision: Option<String>,
    /// 0 is the main line, and any other the variation of that number.
    #[serde(default)]
    pub line: usize,
    /// From 1, or else the end of the line.
    pub turn: Option<usize>,
}

/// A saved game that has been read.
#[derive(Clone)]
pub struct Open {
    pub name: String,
    pub record: Vec<u8>,
    pub game: Game,
    /// If there is one, `game` has only its present position.
    pub duplicate: Option<Duplicate>,
    /// The list that it names, if that is not installed.
    pub missing_list: Option<String>,
    /// The words and the bans that it was read with.
    words: (String, Amendments),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Gcg,
    Json,
}

#[derive(Serialize)]
pub struct Listed {
    pub name: String,
    #[serde(flatten)]
    pub card: Card,
    /// Why it does not open.
    error: Option<String>,
}

impl Open {
    pub fn summary(&self) -> Summary {
        if let Some(game) = &self.duplicate {
            return duplicate::summary(game, &self.record);
        }
        let mut game = self.game.clone();
        go_to(&mut game, 0, None);
        let end = game.position();
        Summary {
            revision: revision_of(&self.record),
            kind: end.view().game,
            players: game.players().iter().map(|player| player.called().into()).collect(),
            scores: end.scores(),
            mover: end.mover().index(),
            over: end.is_over(),
            winner: end.winner().map(Seat::index),
            person: end.seats().find(|&seat| game.dealer().is_some() && !game.is_computer(seat)),
            is_duplicate: false,
        }
    }
}

pub fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

/// Shows a line of a game, before a turn or else at its end.
pub fn go_to(game: &mut Game, line: usize, turn: Option<usize>) {
    if line == 0 || game.go_to_variation(line).is_err() {
        game.go_to_main_line();
    }
    if turn.is_none_or(|turn| game.go_to(turn).is_err()) {
        game.go_to_end();
    }
}

impl Desk {
    pub(super) fn games(&self) -> Result<Shelf, Failure> {
        Ok(Shelf::new(self.path("games")?, self.path("page/cards")?))
    }

    pub(super) fn deleted(&self) -> Result<Shelf, Failure> {
        Ok(Shelf::new(self.path("page/deleted")?, self.path("page/deleted/cards")?))
    }

    pub(super) fn home(&mut self) -> Answer {
        let settings = self.settings();
        Ok(json!({
            "games": self.list(&self.games()?)?,
            "deleted": self.list(&self.deleted()?)?,
            "kinds": GAMES,
            "lists": self.lists(),
            "usual_list": self.engine.resources.options.first_words.name(),
            "tile_sets": Language::all().map(|language| language.name).collect::<Vec<_>>(),
            "problem": settings.as_ref().err().map(|failure| &failure.message),
            "settings": settings.as_ref().ok().unwrap_or(&Default::default()),
        }))
    }

    /// The games on a shelf, the one that changed last first.
    pub(super) fn list(&mut self, shelf: &Shelf) -> Result<Vec<Listed>, Failure> {
        let describe = |name: String| {
            let mut card = shelf.card(&name);
            let summary = shelf.read(&name).and_then(|record| {
                let revision = revision_of(&record);
                card.summary.take().filter(|old| old.revision == revision).map(Ok).unwrap_or_else(
                    || {
                        let summary = self.read(&name, record)?.summary();
                        // Without its card a game is only slower to list.
                        let _ =
                            shelf.change_card(&name, |card| card.summary = Some(summary.clone()));
                        Ok(summary)
                    },
                )
            });
            let error = summary.as_ref().err().map(|failure| failure.message.clone());
            let me = card.me.or(summary.as_ref().ok().and_then(|summary| summary.person));
            Listed { name, card: Card { me, summary: summary.ok(), ..card }, error }
        };
        let mut listed: Vec<_> = shelf.names()?.into_iter().map(describe).collect();
        listed.sort_by(|a, b| (b.card.changed, &a.name).cmp(&(a.card.changed, &b.name)));
        Ok(listed)
    }

    /// Has the engine play a kind of game with a list and its bans. What it has loaded stays if it can.
    pub(super) fn choose_words(&mut self, kind: &str, list: &str) -> Result<(), Failure> {
        // Settings that cannot be read are told of on the home screen, and must not close every game.
        let settings = self.settings().unwrap_or_default();
        let engine = &mut self.engine;
        if std::mem::replace(&mut self.list_changes, settings.list_changes) != settings.list_changes
        {
            engine.set(Setting::Lexicon("default"))?;
            self.open = None;
        }
        let has_kind = match engine.loader.configs("") {
            Ok(configs) => configs.variant.source == kind,
            Err(_) => Family::of(kind) == engine.loader.family(),
        };
        if !has_kind {
            engine.set(Setting::Game(kind))?;
        }
        if !engine.resources.options.words.is_called(list) {
            engine.set(Setting::Lexicon(list))?;
        }
        engine.resources.options.words_are_chosen = true;

        let options = &self.engine.resources.options;
        let own = |words: &Words| words.get(options.words.name()).cloned().unwrap_or_default();
        let (own_banned, own_allowed) = (own(&settings.banned), own(&settings.allowed));
        let Amendments { banned, allowed } = &self.usual_amendments;
        let banned = banned.iter().filter(|word| !own_allowed.contains(&word.to_uppercase()));
        let banned: Vec<&str> = banned.chain(&own_banned).map(String::as_str).collect();
        let allowed: Vec<&str> = allowed.iter().chain(&own_allowed).map(String::as_str).collect();
        if options.amendments.banned != banned || options.amendments.allowed != allowed {
            self.engine.set(Setting::Ban(&banned))?;
            self.engine.set(Setting::Allow(&allowed))?;
        }
        Ok(())
    }

    fn words_in_use(&self) -> (String, Amendments) {
        let options = &self.engine.resources.options;
        (options.words.source.clone(), options.amendments.clone())
    }

    /// Chooses the words of a sheet, or the usual ones if those are missing. Returns any that are.
    fn choose_words_of(&mut self, sheet: &mut Sheet) -> Result<Option<String>, Failure> {
        let usual = self.engine.resources.options.first_words.name().to_owned();
        // A game with rules of its own has them in its record.
        let kind = if GAMES.contains(&sheet.game.as_str()) { &sheet.game } else { GAMES[0] };
        if self.choose_words(kind, sheet.lexicon.as_ref().unwrap_or(&usual)).is_ok() {
            return Ok(None);
        }
        self.choose_words(kind, &usual)?;
        sheet.start = sheet.start.as_deref().map(|start| without_opcodes(start, &["lex"]));
        Ok(sheet.lexicon.clone())
    }

    pub(super) fn read_sheet(&mut self, mut sheet: Sheet) -> Result<Game, Failure> {
        self.choose_words_of(&mut sheet)?;
        let mut game = self.engine.read_game(&sheet.to_json())?;
        // The scene marks each slip on its row.
        game.take_remarks();
        Ok(game)
    }

    pub(super) fn read(&mut self, name: &str, record: Vec<u8>) -> Result<Open, Failure> {
        let mut sheet = Sheet::from_bytes(&record)?;
        let missing_list = self.choose_words_of(&mut sheet)?;
        let words = self.words_in_use();
        let is_same =
            |open: &&Open| open.name == name && open.record == record && open.words == words;
        if let Some(open) = self.open.as_ref().filter(is_same) {
            return Ok(Open { missing_list, ..open.clone() });
        }
        let duplicate =
            sheet.duplicate.is_some().then(|| self.engine.read_duplicate(&sheet.to_json()));
        let duplicate = duplicate.transpose()?;
        let game = match &duplicate {
            Some(duplicate) => Game::new(duplicate.position().clone()),
            None => self.read_sheet(sheet)?,
        };
        let open = Open { name: name.into(), record, game, duplicate, missing_list, words };
        Ok(self.open.insert(open).clone())
    }

    /// The game with that spot in view; or with its end, if it has changed since the page saw it.
    pub(super) fn visit(&mut self, spot: &Spot) -> Result<Open, Failure> {
        let mut open = self.read(&spot.game, self.games()?.read(&spot.game)?)?;
        match spot.is_outdated_by(&open) {
            true => go_to(&mut open.game, 0, None),
            false => go_to(&mut open.game, spot.line, spot.turn),
        }
        Ok(open)
    }

    /// The same, but a game that has changed is refused.
    pub(super) fn visit_exactly(&mut self, spot: &Spot) -> Result<Open, Failure> {
        let open = self.visit(spot)?;
        if spot.is_outdated_by(&open) { Err(Failure::stale()) } else { Ok(open) }
    }

    pub(super) fn export(&mut self, name: &str, format: Format) -> Answer {
        let record = self.games()?.read(name)?;
        match format {
            Format::Json => value(String::from_utf8_lossy(&record)),
            Format::Gcg => value(self.read(name, record)?.game.to_gcg()?),
        }
    }
}

impl Spot {
    pub fn end_of(game: &str) -> Self {
        Self { game: game.into(), revision: None, line: 0, turn: None }
    }

    fn is_outdated_by(&self, open: &Open) -> bool {
        self.revision.as_ref().is_some_and(|seen| *seen != revision_of(&open.record))
    }
}
