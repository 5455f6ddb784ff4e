//! Learning words from the board of a game that is played in an app, where no phony can stand.

use std::collections::BTreeSet;

use super::open::{Open, Session};
use super::settings::Settings;
use crate::common::{Cell, Face};
use crate::engine::Record;
use crate::tools::wording::listed;

const APPS: [&str; 3] = ["crossplay", "wwf", "wordfeud"];

fn is_slur(word: &str) -> bool {
    let slurs = include_str!("../../dictionaries/slurs.txt");
    slurs.split_whitespace().any(|slur| slur.eq_ignore_ascii_case(word))
}

/// The words on a board, in capitals.
fn words_on(board: &[Vec<Cell>]) -> BTreeSet<String> {
    let rows = board.iter().map(|row| Vec::from_iter(row.iter()));
    let column = |at: usize| Vec::from_iter(board.iter().map(|row| &row[at]));
    let mut words = BTreeSet::new();
    for lane in rows.chain((0..board.first().map_or(0, Vec::len)).map(column)) {
        let runs = lane.split(|cell| cell.tile.is_none()).filter(|run| run.len() > 1);
        let letters = |run: &[&Cell]| -> String {
            let tiles = run.iter().filter_map(|cell| cell.tile.as_ref());
            tiles.map(Face::letters).map(|letters| letters.trim_start_matches('?')).collect()
        };
        words.extend(runs.map(|run| letters(run).to_uppercase()));
    }
    words
}

impl Session {
    /// The words at the end of the main line, if a person follows the open game from an app.
    pub(super) fn words_on_board(&self) -> BTreeSet<String> {
        let Some(Open::Record(Record::Game(game))) = &self.open else { return BTreeSet::new() };
        let is_followed = game.dealer().is_none() && APPS.contains(&game.header().game.as_str());
        if self.data_folder.is_none() || !is_followed {
            return BTreeSet::new();
        }
        words_on(&game.at_main_end().position().view().board)
    }

    /// Allows the words of a game that has just been brought in.
    pub(crate) fn learn_words(&mut self) {
        self.learn_words_since(&BTreeSet::new());
    }

    /// Allows the words that have come on to the board, and forgets those of a slip that is mended.
    pub(super) fn learn_words_since(&mut self, before: &BTreeSet<String>) {
        let now = self.words_on_board();
        if now == *before {
            return;
        }
        let (Ok(position), Ok(mut settings)) = (self.position().cloned(), self.settings()) else {
            return;
        };
        let (lexicon, unchanged) = (position.lexicon(), settings.clone());
        let list = lexicon.name();
        let is_new = |word: &&String| !lexicon.contains(word) || lexicon.is_doubtful(word);
        let come = || now.difference(before).filter(|word| !is_slur(word));
        let learn = |settings: &mut Settings| {
            before.difference(&now).for_each(|word| settings.unsee(list, word));
            come().for_each(|word| settings.see(list, word, is_new(&word)));
        };
        learn(&mut settings);
        if settings == unchanged {
            return;
        }
        let new: Vec<String> = come().filter(is_new).cloned().collect();
        match self.change_settings(learn) {
            Ok(()) if new.is_empty() => {}
            Ok(()) => self.engine.remark(format!(
                "the app took {}, so {list} has that too from now on",
                listed(&new, "and")
            )),
            Err(error) => {
                self.engine.remark(format!("the words on the board are not learnt: {error}"))
            }
        }
    }
}
