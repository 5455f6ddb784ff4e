//! Starting a game, or importing one. It always gets a name of its own, and replaces no other.

use serde::Deserialize;

use super::failure::Failure;
use super::games::now;
use super::setup::{self, without_opcodes};
use super::shelf::{Card, title_of};
use super::{Answer, Desk};
use crate::common::{Family, Seat, opcodes};
use crate::engine::Setting;
use crate::files::{self, Limit};
use crate::games::{ChallengeRule, GAMES, opcodes_of};
use crate::random;
use crate::record::{Game, Sheet, checked_size};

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
    Duplicate,
}

impl Desk {
    pub(super) fn start(&mut self, new: &NewGame) -> Answer {
        self.choose_words(&new.kind, &new.list)?;
        self.engine.set(Setting::Seed(random::fresh_seed()))?;
        let record = self.first_record(new);
        // Stored grades are found again only under the options that made them.
        self.engine.set(Setting::Seed(0))?;
        self.engine.set(Setting::Players(2))?;
        self.keep(record?, Vec::new(), (None, Some(new.me)))
    }

    fn first_record(&mut self, new: &NewGame) -> Result<String, Failure> {
        let engine = &mut self.engine;
        let names = new.players.iter().enumerate().filter(|(_, name)| !name.trim().is_empty());
        if new.way == Way::Duplicate {
            let mut game = engine.deal_duplicate(new.players.len())?;
            names.into_iter().try_for_each(|(player, name)| game.set_name(player, name))?;
            return Ok(game.to_json());
        }
        engine.set(Setting::Players(new.players.len().max(2)))?;
        let start = engine.start_position()?;
        let mut game = if new.way == Way::Follow {
            let grid = new.letters.as_deref().map(setup::fresh_grid).transpose()?;
            Game::new(grid.map_or(Ok(start), |grid| engine.read_position(&grid))?)
        } else {
            engine.set(Setting::Strength(new.strength))?;
            engine.set(Setting::ChallengeRule(new.challenge_rule))?;
            engine.deal(start.seats().filter(|&seat| seat != new.me))?
        };
        for (seat, name) in names.filter_map(|(index, name)| Some((Seat::new(index)?, name))) {
            game.set_name(seat, name)?;
        }
        Ok(game.to_json())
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
            let mut game = self.game_of_position(text, kind, list)?;
            let (me, seats) = (game.position().mover(), game.position().seats());
            for seat in seats.clone().filter(|&seat| seat == me || seats.clone().count() == 2) {
                game.set_name(seat, if seat == me { "You" } else { "Opponent" })?;
            }
            return self.keep(game.to_json(), Vec::new(), (None, Some(me)));
        }
        if Sheet::from_json(text).is_ok_and(|sheet| sheet.duplicate.is_some()) {
            return self.keep(text.into(), Vec::new(), (None, None));
        }
        self.choose_words(
            if Family::of(kind) == Family::Crossword { kind } else { GAMES[0] },
            list,
        )?;
        // What the file says of its words and its board counts for more than the page's menus.
        let options = &mut self.engine.resources.options;
        (options.words_are_chosen, options.game_is_chosen) = (false, false);
        let mut game = self.engine.read_game(text)?;
        let title =
            game.sheet().labels.iter().find_map(|label| title_of(label.strip_prefix("#title ")?));
        self.keep(game.to_json(), game.take_remarks(), (title, None))
    }

    fn game_of_position(&mut self, text: &str, kind: &str, list: &str) -> Result<Game, Failure> {
        let text = ["position ", "cgp ", "fen "]
            .iter()
            .fold(text, |text, word| text.strip_prefix(word).unwrap_or(text).trim_start());
        let all = opcodes_of(text).unwrap_or_default();
        let named = |name| opcodes::find(&all, name);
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

    /// Saves the record of a game that is new, with its title and the user's seat, and shows it.
    fn keep(
        &mut self,
        record: String,
        mut remarks: Vec<String>,
        (title, me): (Option<String>, Option<Seat>),
    ) -> Answer {
        let mut open = self.read("", checked_size(record)?)?;
        let card =
            Card { title, me, changed: now(), summary: Some(open.summary()), ..Card::default() };
        let kind = GAMES.iter().find(|&&kind| kind == open.game.origin().game).unwrap_or(&"game");
        let name = format!("{kind}-{:08x}", random::fresh_seed() as u32);
        open.name = self.games()?.add(&name, &open.record, &card)?.0;
        // The scene tells of a missing list for as long as it is missing.
        remarks
            .retain(|remark| open.missing_list.as_ref().is_none_or(|list| !remark.contains(list)));
        open.game.put_remarks_first(remarks);
        self.scene(open)
    }
}
