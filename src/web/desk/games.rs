//! The user's games: listing, starting, importing and opening them.

use serde::{Deserialize, Serialize};
use serde_json::json;
use web_time::SystemTime;

use super::failure::Failure;
use super::setup::{self, without_opcodes};
use super::shelf::{Card, Shelf, Summary, revision_of, title_of};
use super::{Answer, Desk, value};
use crate::common::{Family, Seat};
use crate::engine::Setting;
use crate::files::{self, Limit};
use crate::games::{ChallengeRule, GAMES, opcodes_of};
use crate::lexicon::{Amendments, Language};
use crate::random;
use crate::record::{Game, Sheet, checked_size};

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
    /// The list that it names, if that is not installed.
    pub missing_list: Option<String>,
    /// The words and the bans that it was read with.
    words: (String, Amendments),
}

#[derive(Deserialize)]
pub struct NewGame {
    kind: String,
    list: String,
    way: Way,
    /// By seat.
    players: Vec<String>,
    me: Seat,
    strength: u8,
    challenge_rule: ChallengeRule,
    /// The grid of a game of Letterpress that is played elsewhere.
    letters: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Way {
    /// It is played elsewhere, and entered here.
    Follow,
    Computer,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Gcg,
    Json,
}

#[derive(Serialize)]
struct Listed {
    name: String,
    #[serde(flatten)]
    card: Card,
    /// Why it does not open.
    error: Option<String>,
}

impl Summary {
    pub fn of(game: &Game, record: &[u8]) -> Self {
        let mut game = game.clone();
        game.go_to_main_line();
        game.go_to_end();
        let end = game.position();
        Self {
            revision: revision_of(record),
            kind: end.view().game,
            players: game.players().iter().map(|player| player.called().into()).collect(),
            scores: end.scores(),
            mover: end.mover(),
            over: end.is_over(),
            winner: end.winner(),
            turns: game.turns(),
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
    fn list(&mut self, shelf: &Shelf) -> Result<Vec<Listed>, Failure> {
        let describe = |name: String| {
            let mut card = shelf.card(&name);
            let summary = shelf.read(&name).and_then(|record| {
                let revision = revision_of(&record);
                card.summary.take().filter(|old| old.revision == revision).map(Ok).unwrap_or_else(
                    || {
                        let summary = Summary::of(&self.read(&name, record.clone())?.game, &record);
                        // Without its card a game is only slower to list.
                        let _ =
                            shelf.change_card(&name, |card| card.summary = Some(summary.clone()));
                        Ok(summary)
                    },
                )
            });
            let error = summary.as_ref().err().map(|failure| failure.message.clone());
            Listed { name, card: Card { summary: summary.ok(), ..card }, error }
        };
        let mut listed: Vec<_> = shelf.names()?.into_iter().map(describe).collect();
        listed.sort_by(|a, b| (b.card.changed, &a.name).cmp(&(a.card.changed, &b.name)));
        Ok(listed)
    }

    /// Has the engine play a kind of game with a list and its bans. What it has loaded stays if it can.
    pub(super) fn choose_words(&mut self, kind: &str, list: &str) -> Result<(), Failure> {
        let engine = &mut self.engine;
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

        // Settings that cannot be read are told of on the home screen, and must not close every game.
        let settings = self.settings().unwrap_or_default();
        let options = &self.engine.resources.options;
        let [banned, allowed] = [
            (&self.usual_amendments.banned, &settings.banned),
            (&self.usual_amendments.allowed, &settings.allowed),
        ]
        .map(|(usual, own)| {
            let own = own.get(options.words.name()).into_iter().flatten();
            usual.iter().chain(own).map(String::as_str).collect::<Vec<_>>()
        });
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

    pub(super) fn read_sheet(
        &mut self,
        mut sheet: Sheet,
    ) -> Result<(Game, Option<String>), Failure> {
        let missing_list = self.choose_words_of(&mut sheet)?;
        let mut game = self.engine.read_game(&sheet.to_json())?;
        // The scene marks each slip on its row.
        game.take_remarks();
        Ok((game, missing_list))
    }

    fn read(&mut self, name: &str, record: Vec<u8>) -> Result<Open, Failure> {
        let text = files::decode_western(record.clone()).map_err(Failure::new)?;
        let mut sheet = Sheet::from_json(&text)?;
        let missing_list = self.choose_words_of(&mut sheet)?;
        let words = self.words_in_use();
        let is_same =
            |open: &&Open| open.name == name && open.record == record && open.words == words;
        if let Some(open) = self.open.as_ref().filter(is_same) {
            return Ok(open.clone());
        }
        let (game, _) = self.read_sheet(sheet)?;
        Ok(self.open.insert(Open { name: name.into(), record, game, missing_list, words }).clone())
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

    pub(super) fn start(&mut self, new: &NewGame) -> Answer {
        self.choose_words(&new.kind, &new.list)?;
        self.engine.set(Setting::Seed(random::fresh_seed()))?;
        let game = self.first_game(new);
        self.engine.set(Setting::Seed(0))?;
        let mut game = game?;
        let names = game.position().seats().zip(&new.players);
        for (seat, name) in names.filter(|(_, name)| !name.trim().is_empty()) {
            game.set_name(seat, name)?;
        }
        let me = game.position().seats().find(|&seat| seat == new.me).or(Some(Seat::FIRST));
        self.keep(game, Card::new(None, me))
    }

    fn first_game(&mut self, new: &NewGame) -> Result<Game, Failure> {
        let engine = &mut self.engine;
        let start = engine.start_position()?;
        if new.way == Way::Follow && start.family() != Family::Backwords {
            let grid = new.letters.as_deref().map(setup::fresh_grid).transpose()?;
            return Ok(Game::new(grid.map_or(Ok(start), |grid| engine.read_position(&grid))?));
        }
        engine.set(Setting::Strength(new.strength))?;
        engine.set(Setting::ChallengeRule(new.challenge_rule))?;
        let computer =
            start.seats().find(|&seat| seat != new.me).filter(|_| start.seats().count() > 1);
        Ok(engine.deal(computer)?)
    }

    /// Reads a GCG, a record or a position. `kind` and `list` serve one that does not name its own.
    pub(super) fn import(&mut self, text: Option<String>, kind: &str, list: &str) -> Answer {
        let bytes = text.map_or_else(|| std::mem::take(&mut self.upload), String::into_bytes);
        let bytes = files::read_all(&bytes[..], Limit::Record)?;
        let text = files::decode_western(bytes).map_err(Failure::new)?;
        let text = text.trim();
        if text.is_empty() {
            return Err(Failure::new("there is nothing to read"));
        }
        if !text.starts_with(['{', '#', '>']) && !text.contains("\n>") {
            let game = self.game_of_position(text, kind, list)?;
            let me = game.position().mover();
            return self.keep(game, Card::new(None, Some(me)));
        }
        self.choose_words(
            if Family::of(kind) == Family::Crossword { kind } else { GAMES[0] },
            list,
        )?;
        // What the file says of its words and its board counts for more than the page's menus.
        let options = &mut self.engine.resources.options;
        (options.words_are_chosen, options.game_is_chosen) = (false, false);
        let game = self.engine.read_game(text)?;
        let title =
            game.sheet().labels.iter().find_map(|label| title_of(label.strip_prefix("#title ")?));
        self.keep(game, Card::new(title, None))
    }

    fn game_of_position(&mut self, text: &str, kind: &str, list: &str) -> Result<Game, Failure> {
        let text = ["position ", "cgp ", "fen "]
            .iter()
            .fold(text, |text, word| text.strip_prefix(word).unwrap_or(text).trim_start());
        let opcodes = opcodes_of(text).unwrap_or_default();
        let named = |name| crate::common::opcodes::find(&opcodes, name);
        let own_kind = named("game").filter(|game| GAMES.contains(game));
        let (kind, wanted) = (own_kind.unwrap_or(kind), named("lex").unwrap_or(list));
        let is_missing = self.choose_words(kind, wanted).is_err();
        if is_missing {
            self.choose_words(kind, list)?;
        }
        let mut game = Game::new(self.engine.read_position(&without_opcodes(text, &["lex"]))?);
        if is_missing {
            game.set_lexicon_name(wanted.into());
        }
        Ok(game)
    }

    /// Saves a game that is new, and shows it.
    fn keep(&mut self, mut game: Game, mut card: Card) -> Answer {
        let (record, remarks) = (checked_size(game.to_json())?, game.take_remarks());
        card.summary = Some(Summary::of(&game, &record));
        let kind = GAMES.iter().find(|&&kind| kind == game.origin().game).unwrap_or(&"game");
        let name = format!("{kind}-{:08x}", random::fresh_seed() as u32);
        let (name, _) = self.games()?.add(&name, &record, &card)?;
        let mut open = self.read(&name, record)?;
        // The scene tells of a missing list for as long as it is missing.
        let is_of_list =
            |remark: &String| open.missing_list.as_ref().is_some_and(|list| remark.contains(list));
        let remarks: Vec<_> = remarks.into_iter().filter(|remark| !is_of_list(remark)).collect();
        open.game.put_remarks_first(remarks);
        self.scene(open)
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
    fn is_outdated_by(&self, open: &Open) -> bool {
        self.revision.as_ref().is_some_and(|seen| *seen != revision_of(&open.record))
    }
}

impl Card {
    fn new(title: Option<String>, me: Option<Seat>) -> Self {
        Self { title, me, changed: now(), ..Self::default() }
    }
}
