//! From files to their reviews, by way of the stored grades.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use itertools::Itertools;

use crate::cli::output::{Status, complain, note, pass_on_notes};
use crate::cli::{input, progress};
use crate::common::Seat;
use crate::engine::Engine;
use crate::error::{Error, counted, quoted};
use crate::record::Game;
use crate::search::Stop;
use crate::tools::review::{Grades, Review, ReviewOptions, Turn};

/// The most names that a refusal lists.
const NAMES_LISTED: usize = 20;
/// Each game has this much of the progress bar, which its turns share.
const STEPS_PER_GAME: u64 = 10_000;

#[derive(clap::Args)]
pub struct Players {
    /// Grade only this player's turns. Give it again for each other name that they go by
    #[arg(long = "player", value_name = "NAME")]
    pub names: Vec<String>,
}

impl Players {
    /// The player's seat, by nickname or by name. One argument may hold several, with commas between.
    fn seat(&self, game: &Game) -> Option<Seat> {
        let simple =
            |name: &str| crate::files::compose(name.trim().to_lowercase().replace('_', " "));
        let names =
            self.names.iter().flat_map(|names| [&**names].into_iter().chain(names.split(',')));
        names.map(simple).filter(|name| !name.is_empty()).find_map(|name| {
            let is_called = |seat: &Seat| {
                let player = &game.players()[seat.index()];
                simple(&player.nickname) == name || simple(&player.name) == name
            };
            game.position().seats().find(is_called)
        })
    }
}

/// A game's name, its review, and the seat of the player who was asked for.
pub type Reviewed = (String, Review, Option<Seat>);

pub struct Reviewer<'a> {
    engine: &'a mut Engine,
    players: &'a Players,
    /// It is bad once a file could not be read.
    pub status: Status,
    /// Whether stored grades are to be left unused.
    pub is_fresh: bool,
    /// Those who play in the games that were skipped.
    strangers: BTreeSet<String>,
    /// Remarks on the stored grades, each of which is made once.
    remarks: BTreeSet<String>,
}

impl<'a> Reviewer<'a> {
    pub fn new(engine: &'a mut Engine, players: &'a Players) -> Self {
        let (strangers, remarks) = Default::default();
        Self { engine, players, status: Status::Passed, is_fresh: false, strangers, remarks }
    }

    /// Hands on each review as it is done. One bad file does not cost the work on the others.
    pub fn for_each<E: From<Error>>(
        &mut self,
        files: &[PathBuf],
        options: &ReviewOptions,
        mut take: impl FnMut(Reviewed) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut has_any = false;
        let bar = progress::of_steps(STEPS_PER_GAME * files.len() as u64);
        for (number, file) in (1..).zip(files) {
            bar.set_message(format!("game {number} of {}", files.len()));
            if let Some(review) = self.review_file(file, options, &bar) {
                has_any = true;
                bar.suspend(|| take(review))?;
            }
            bar.set_position(STEPS_PER_GAME * number);
        }
        bar.finish_and_clear();
        self.remarks.iter().for_each(|remark| note(remark));
        if let Some(name) = self.players.names.first().filter(|_| !has_any)
            && !self.strangers.is_empty()
        {
            let more = self.strangers.len().checked_sub(NAMES_LISTED).filter(|&more| more > 0);
            let names = self.strangers.iter().take(NAMES_LISTED).cloned();
            let names = names.chain(more.map(|more| counted(more, "other"))).join(", ");
            bail!(
                BadOption,
                "{} is in none of these games, whose players are {names}",
                quoted(name)
            );
        }
        Ok(())
    }

    fn open(&mut self, file: &Path) -> Option<(Game, Option<Seat>)> {
        let game = input::read_game(self.engine, file);
        pass_on_notes(self.engine);
        let mut game = game.map_err(|error| self.status = complain(&error)).ok()?;
        let (name, seat) = (input::name(file), self.players.seat(&game));
        if seat.is_none() && !self.players.names.is_empty() {
            let nicknames = game.players().iter().map(|player| player.nickname.clone());
            let has = nicknames.clone().join(" and ");
            note(&format!("{name} is skipped, as that player is not in it; it has {has}"));
            self.strangers.extend(nicknames);
            return None;
        }
        game.take_remarks().iter().for_each(|remark| note(&format!("{name}: {remark}")));
        Some((game, seat))
    }

    fn review_file(
        &mut self,
        file: &Path,
        options: &ReviewOptions,
        bar: &ProgressBar,
    ) -> Option<Reviewed> {
        let (game, seat) = bar.suspend(|| self.open(file))?;
        let options = ReviewOptions { seats: Vec::from_iter(seat), ..options.clone() };
        let (name, turns) = (input::name(file), options.count_turns(&game));
        let mut grades = if self.is_fresh { Grades::default() } else { Grades::load(&game) };
        let step = |_: &Turn| bar.inc(STEPS_PER_GAME / turns as u64);
        let review = self.engine.review_with(&game, &options, &mut grades, &Stop::default(), step);
        if grades.save(&game).is_err() {
            self.remarks.insert("the grades cannot be stored in the cache folder".into());
        }
        if let Some(limits) = &review.other_limits {
            let used = format!("stored grades are used that were made with: {limits}");
            self.remarks.insert(used + "; give a limit to grade afresh");
        }
        Some((name, review, seat))
    }
}
