//! The options as typed values, and what setting each one does.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Engine;
use crate::common::{Eval, Family, Seat};
use crate::crossword::{LeavesFile, Net, Variant, WinTable};
use crate::error::Error;
use crate::files::{DataPath, FileError};
use crate::games::{ChallengeRule, Loader, Options};
use crate::lexicon::{Amendments, WordList};

pub const MOST_HASH_MEGABYTES: usize = 65_536;
pub const MOST_LINES: usize = 1_000_000;
/// The most that `Candidates` and `Width` may be.
pub const MOST_MOVES: usize = 1000;

/// An option with its value. Each is the option of the same name in `protocol.md`.
///
/// Data is chosen by a name or by a path, and `"default"` goes back to what ships.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting<'a> {
    /// A game that ships, such as `"scrabble"` or `"letterpress"`, or a rules file.
    Game(&'a str),
    /// How many play a new crossword game, from 2 to 4. A CGP or a record has its own number.
    Players(usize),
    /// The word list. By default it is `"american"` in Crossplay and Words With Friends, and otherwise `"english"`.
    Lexicon(&'a str),
    /// A word list that is in no file, as its name and its words. The protocol has no such option.
    Words(&'a str, &'a [&'a str]),
    /// Words to take out of the list.
    Ban(&'a [&'a str]),
    /// Words to put in.
    Allow(&'a [&'a str]),
    /// The tiles: those of a language or of another game, or a table.
    LetterDistribution(&'a str),
    /// The values of the tiles that a move keeps.
    Leaves(&'a str),
    /// Leaves that are in no file, each with its worth in hundredths of a point. One that is not
    /// listed is worth the sum of its parts. The protocol has no such option.
    LeaveValues(&'a [(&'a str, i32)]),
    /// The table of winning chances.
    WinPctTable(&'a str),
    /// A trained network.
    Net(&'a str),
    /// The folders in which names are looked up, with `;` between them.
    DataPath(&'a str),
    /// What a challenge costs in a game that the engine deals.
    ChallengeRule(ChallengeRule),
    /// From 1 to 10. Below 10, a search for a move to play answers at once with a weaker one.
    Strength(u8),
    /// How moves are valued without lookahead.
    Eval(Eval),
    /// How many threads search, from 1 to 256.
    Threads(usize),
    /// Megabytes for the hash table.
    EndgameHash(usize),
    /// How many moves to report; 0 is all.
    MultiPv(usize),
    /// How many moves a sampled search starts with; 0 lets it choose.
    Candidates(usize),
    /// How many moves it tries below the root; 0 lets it choose.
    Width(usize),
    /// Whether candidates that are beaten drop out.
    Narrowing(bool),
    /// Whether the opponent's last move is used to guess their tiles.
    Inference(bool),
    /// Whether the last few draws are searched one by one.
    PreEndgame(bool),
    /// Seeds every random choice. Until it is set, each deal is a new one.
    Seed(u64),
}

fn within(name: &str, number: usize, least: usize, most: usize) -> Result<usize, Error> {
    if !(least..=most).contains(&number) {
        bail!(BadOption, "{name} is {number}, not a number from {least} to {most}");
    }
    Ok(number)
}

/// The name of some data, unless it asks for the default.
pub fn chosen(name: &str) -> Option<&str> {
    let is_default = ["", "default", "<empty>"].iter().any(|word| word.eq_ignore_ascii_case(name));
    (!is_default).then_some(name)
}

/// The data of that name, for the option `option`.
fn find<T>(
    option: &str,
    name: &str,
    find: impl FnOnce(&str) -> Result<T, FileError>,
) -> Result<Option<T>, Error> {
    Ok(chosen(name).map(find).transpose().map_err(|error| error.within(option))?)
}

impl Engine {
    /// Sets an option. A refusal changes nothing, and a [`Position`](crate::Position) or a
    /// [`Game`](crate::Game) that exists already keeps the rules and the words that it has.
    pub fn set(&mut self, setting: Setting) -> Result<(), Error> {
        let options = &mut self.resources.options;
        let search = &mut options.search;
        let unless_0 = |name, count| {
            Ok::<_, Error>(Some(within(name, count, 0, MOST_MOVES)?).filter(|&count| count > 0))
        };
        match setting {
            Setting::Players(count) => {
                options.players = within("Players", count, 2, Seat::MOST)?;
                self.revision += 1;
            }
            Setting::ChallengeRule(rule) => options.challenge_rule = rule,
            Setting::Strength(level) => {
                options.strength =
                    within("Strength", level.into(), 1, Options::FULL_STRENGTH.into())? as u8;
            }
            Setting::Threads(count) => {
                let count = within("Threads", count, 1, Options::MOST_THREADS)?;
                options.threads = Options::allow("Threads", count, options.most_threads)?;
            }
            Setting::EndgameHash(megabytes) => {
                let megabytes = within("EndgameHash", megabytes, 1, MOST_HASH_MEGABYTES)?;
                search.hash_megabytes =
                    Options::allow("EndgameHash", megabytes, options.most_hash_megabytes)?;
                self.table.take();
            }
            Setting::MultiPv(lines) => search.multi_pv = within("MultiPV", lines, 0, MOST_LINES)?,
            Setting::Candidates(count) => search.candidates = unless_0("Candidates", count)?,
            Setting::Width(count) => search.width = unless_0("Width", count)?,
            Setting::Narrowing(is_on) => search.narrowing = is_on,
            Setting::Inference(is_on) => search.inference = is_on,
            Setting::PreEndgame(is_on) => search.pre_endgame = is_on,
            Setting::Seed(seed) => {
                (options.seed, self.is_seeded) = (seed, true);
                self.revision += 1;
            }
            data => {
                self.choose_data(data)?;
                self.reload();
            }
        }
        Ok(())
    }

    /// Takes a word list that has already been read.
    pub(crate) fn use_words(&mut self, words: WordList) {
        self.resources.options.words = Some(words.into());
        self.reload();
    }

    /// Chooses a game that ships and a list. What is loaded stays if it can.
    pub(crate) fn choose(&mut self, game: &str, list: &str) -> Result<(), Error> {
        let has_game = match self.loader.configs("") {
            Ok(configs) => configs.variant.source == game,
            Err(_) => Family::of(game) == self.loader.family(),
        };
        if !has_game {
            self.set(Setting::Game(game))?;
        }
        let options = &self.resources.options;
        let has_list = match (chosen(list), &options.words) {
            (Some(list), Some(words)) => words.is_called(list),
            (Some(_), None) => false,
            (None, words) => *words == options.first_words,
        };
        if !has_list {
            let old = self.resources.words(None, game).ok();
            self.choose_data(Setting::Lexicon(list))?;
            // A game's own list may be asked for by its name, and then as the default.
            match (&mut self.loader, old == self.resources.words(None, game).ok()) {
                (Loader::Crossword(configs), true) => {
                    configs.forget_special();
                    self.revision += 1;
                }
                _ => self.reload(),
            }
        }
        self.resources.options.words_are_chosen = chosen(list).is_some();
        Ok(())
    }

    /// Takes a person's own bans and allowed words, by the name of their list.
    pub(crate) fn amend_lists(&mut self, own_words: BTreeMap<String, Amendments>) {
        if self.resources.options.own_words != own_words {
            self.resources.options.own_words = own_words;
            self.unload();
        }
    }

    /// Gives up the word lists until they are next needed.
    pub(crate) fn unload(&mut self) {
        self.resources.clear_shelf();
        self.reload();
    }

    /// Drops everything that was worked out under the old options.
    fn reload(&mut self) {
        self.loader.forget();
        self.table.take();
        self.revision += 1;
    }

    /// Sets an option on which the loaded data depends.
    fn choose_data(&mut self, setting: Setting) -> Result<(), Error> {
        let options = &mut self.resources.options;
        let path = &options.data_path;
        let owned = |words: &[&str]| words.iter().map(|&word| word.into()).collect();
        match setting {
            Setting::Game(name) => {
                let loader = find("Game", name, |name| Loader::find(name, path))?;
                (options.game_is_chosen, self.loader) =
                    (loader.is_some(), loader.unwrap_or_default());
            }
            Setting::Lexicon(name) => {
                // A web page can choose the list that the server was started with, though not by its path.
                let first = options
                    .first_words
                    .clone()
                    .filter(|first| first.is_called(name) && path.allow(name).is_err());
                let words = find("Lexicon", name, |name| {
                    first.map_or_else(|| WordList::find(name, path).map(Arc::new), Ok)
                })?;
                options.words_are_chosen = words.is_some();
                options.words = words.or(options.first_words.clone());
            }
            Setting::Words(name, words) => {
                options.words =
                    Some(WordList::new(name.into(), words.join("\n").to_uppercase()).into());
                options.words_are_chosen = true;
            }
            Setting::Ban(words) => {
                options.amendments.banned = owned(words);
                self.resources.clear_shelf();
            }
            Setting::Allow(words) => {
                options.amendments.allowed = owned(words);
                self.resources.clear_shelf();
            }
            Setting::LetterDistribution(name) => {
                options.tiles =
                    find("LetterDistribution", name, |name| Variant::find_tiles(name, path))?;
            }
            Setting::Leaves(name) => {
                options.leaves =
                    find("Leaves", name, |name| LeavesFile::find(name, path))?.map(Arc::new);
            }
            Setting::LeaveValues(values) => {
                options.leaves = Some(LeavesFile::of_values(values).into())
            }
            Setting::WinPctTable(name) => {
                options.winning =
                    find("WinPctTable", name, |name| WinTable::find(name, path))?.map(Arc::new);
            }
            Setting::Net(name) => {
                options.net = find("Net", name, |name| Net::find(name, path))?.map(Arc::new)
            }
            Setting::DataPath(folders) => {
                path.allow(chosen(folders).unwrap_or("default"))
                    .map_err(|error| error.within("DataPath"))?;
                options.data_path = find("DataPath", folders, DataPath::parse)?.unwrap_or_default();
            }
            Setting::Eval(eval) => options.eval = eval,
            _ => invariant!(false, "{setting:?} chooses no data"),
        }
        Ok(())
    }
}
