//! Starting a game, or importing one. It always gets a name of its own, and replaces no other.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;

use super::failure::Failure;
use super::scene::Scene;
use super::shelf::{Card, title_of};
use super::{Answer, Desk};
use crate::common::{Family, Seat};
use crate::engine::Record;
use crate::files::{self, Limit};
use crate::games::{ChallengeRule, GAMES};
use crate::random;
use crate::record::{Game, checked_size};
use crate::scan::is_picture;
use crate::session::{Clock, NewGame, PositionText, Way};
use crate::tools::drill::now;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Choices {
    kind: String,
    list: String,
    way: Way,
    /// By seat.
    players: Vec<String>,
    /// Where several people share the device, there is none.
    me: Option<Seat>,
    strength: u8,
    challenge_rule: ChallengeRule,
    /// The grid of a game of Letterpress that is played elsewhere.
    letters: Option<String>,
    /// On each person's clock, in a game that is dealt.
    minutes: Option<u8>,
}

/// Reads a picture, a GCG, a record or a position: `text`, or else what was uploaded.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Import {
    text: Option<String>,
    /// The game of a file that does not name its own.
    kind: String,
    /// It beats the file's own, unless it is `default` or the server's.
    list: String,
    /// By kind of game, the user's list for a file that names none.
    #[serde(default)]
    pub usual_lists: BTreeMap<String, String>,
    /// The game that is open, which a picture is tried on first.
    pub open: Option<String>,
}

impl Desk {
    pub(super) fn start(&mut self, new: Choices) -> Answer<Scene> {
        self.choose_words(&new.kind, &new.list)?;
        let players = new.players.len().max(if new.way == Way::Duplicate { 0 } else { 2 });
        let others =
            Seat::all(players.min(Seat::MOST)).filter(|&seat| new.me.is_some_and(|me| seat != me));
        let grid = new.letters.filter(|_| new.way == Way::Follow);
        self.session.start(NewGame {
            way: new.way,
            players: Some(players),
            names: new.players,
            start: grid.as_deref().map(PositionText::of_grid).transpose()?.map(|it| it.to_string()),
            computers: others.collect(),
            strength: Some(new.strength).filter(|_| new.way == Way::Deal),
            challenge_rule: Some(new.challenge_rule),
        })?;
        self.is_current = false;
        let record = self.session.record()?.clone();
        let minutes = new.minutes.filter(|_| new.way == Way::Deal);
        let clock = minutes.map(|minutes| Clock::new(Duration::from_mins(minutes.into())));
        self.keep(record, Card { me: new.me, clock, ..Card::default() })
    }

    pub(super) fn import(&mut self, mut import: Import) -> Answer<Scene> {
        let is_pasted = import.text.is_some();
        let bytes =
            import.text.take().map_or_else(|| std::mem::take(&mut self.upload), String::into_bytes);
        if is_picture(&bytes) {
            return self.read_picture(&bytes, &import);
        }
        let Import { kind, list, usual_lists, .. } = &import;
        let bytes = files::read_all(&bytes[..], Limit::Record)?;
        let text = files::decode_western(bytes.clone()).map_err(Failure::new)?;
        let text = text.trim();
        if text.is_empty() {
            return Err(Failure::new("there is nothing to read"));
        }
        let is_chosen = ![self.usual_list(), "default"].contains(&list.as_str());
        let list = usual_lists.get(kind).filter(|_| !is_chosen).unwrap_or(list);
        if !text.starts_with(['{', '#', '>']) && !text.contains("\n>") {
            let mut game = self.game_of_position(text, kind, list, is_chosen)?;
            let (me, seats) = (game.position().mover(), game.position().seats());
            for seat in seats.clone().filter(|&seat| seat == me || seats.clone().count() == 2) {
                game.set_name(seat, if seat == me { "You" } else { "Opponent" })?;
            }
            return self.keep(game.into(), Card { me: Some(me), ..Card::default() });
        }
        let kind = if Family::of(kind) == Family::Crossword { kind } else { GAMES[0] };
        self.choose_words(kind, list)?;
        let options = &mut self.session.engine.resources.options;
        (options.words_are_chosen, options.game_is_chosen) = (is_chosen, false);
        let source = options.words_source().to_owned();
        let engine = &mut self.session.engine;
        let mut record =
            if is_pasted { engine.read_record_text(text)? } else { engine.read_record(&bytes)? };
        if let (Record::Game(game), true) = (&mut record, is_chosen) {
            game.set_lexicon_name(source);
        }
        self.keep(record, Card::default())
    }

    fn game_of_position(
        &mut self,
        text: &str,
        kind: &str,
        list: &str,
        is_chosen: bool,
    ) -> Result<Game, Failure> {
        let text = ["position ", "cgp ", "fen "]
            .iter()
            .fold(text, |text, word| text.strip_prefix(word).unwrap_or(text).trim_start());
        let own_kind = PositionText::of(text).take("game").filter(|own| GAMES.contains(&&**own));
        let (kind, mut bare) = (own_kind.as_deref().unwrap_or(kind), PositionText::of(text));
        let named = bare.take("lex");
        let text = if named.is_some() { bare.to_string() } else { text.into() };
        let named = named.filter(|_| !is_chosen);
        let is_missing = self.choose_words(kind, named.as_deref().unwrap_or(list)).is_err();
        if is_missing {
            self.choose_words(kind, list)?;
        }
        let mut game = Game::new(self.session.engine.read_position(&text)?);
        named.filter(|_| is_missing).into_iter().for_each(|name| game.set_lexicon_name(name));
        Ok(game)
    }

    /// Saves a game that is new, with its card, and shows it.
    pub(super) fn keep(&mut self, mut record: Record, card: Card) -> Answer<Scene> {
        let sheet = record.sheet();
        let title = sheet.labels.iter().find_map(|label| title_of(label.strip_prefix("#title ")?));
        let kind = GAMES.iter().find(|&&kind| kind == sheet.game).unwrap_or(&"game");
        let name = format!("{kind}-{:08x}", random::fresh_seed() as u32);
        let bytes = checked_size(sheet.to_json())?;
        let summary = Some(self.read(&name, &bytes)?.summary()?);
        let card = Card { title, changed: now(), summary, ..card };
        let name = self.games()?.add(&name, &bytes, &card)?.0;
        self.read(&name, &bytes)?.session.learn_words();
        let mut remarks =
            if let Record::Game(game) = &mut record { game.take_remarks() } else { Vec::new() };
        // The scene tells of a missing list for as long as it is missing.
        let missing = self.open.missing_list.as_ref();
        remarks.retain(|remark| missing.is_none_or(|list| !remark.contains(list)));
        self.scene(remarks)
    }
}
