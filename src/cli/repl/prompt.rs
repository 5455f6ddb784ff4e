//! The REPL's session, which is kept and drawn again after every change.

use std::io::{self, Write};
use std::path::PathBuf;

use console::style;

use super::editor::Editor;
use super::{board, duplicate, help};
use crate::cli::output::Failure;
use crate::cli::{draw, interrupt};
use crate::common::{Move, Seat};
use crate::error::Error;
use crate::games::Position;
use crate::record::{NameTaken, StaleCopy};
use crate::session::{Attempt, Clock, Edit, Session};

/// The name under which the last game played or entered is kept.
pub const LAST_GAME: &str = "repl";

pub type Outcome = Result<(), Failure>;

pub struct Repl {
    pub session: Session,
    pub editor: Editor,
    pub clock: Option<Clock>,
    /// The name under which the game is kept after each change.
    pub name: String,
}

pub fn say(text: impl std::fmt::Display) -> Outcome {
    Ok(writeln!(io::stdout(), "{text}")?)
}

pub fn usage(command: &str) -> Failure {
    let entry = help::ENTRIES.iter().find(|entry| entry.name() == command);
    let form = entry.map_or(command, |entry| entry.usage);
    refusal!(UnknownCommand, "the form is: {form}").into()
}

/// A path as it is typed, or as Tab completes it: in quotes, or with a backslash before each space
/// or bracket. On Windows a backslash escapes nothing.
pub fn path(typed: &str) -> PathBuf {
    let bare = typed.trim_matches(['"', '\'']);
    let is_literal =
        cfg!(windows) || typed.starts_with('\'') || std::path::Path::new(bare).exists();
    let escape = (!is_literal).then_some('\\');
    let text = rustyline::completion::unescape(bare, escape).into_owned();
    text.strip_prefix("~/")
        .and_then(|rest| Some(dirs::home_dir()?.join(rest)))
        .unwrap_or(text.into())
}

impl Repl {
    /// The session, with a new game if none is open.
    pub fn open(&mut self) -> Result<&mut Session, Error> {
        if !self.session.is_open() {
            self.session.open_position(None, Vec::new())?;
        }
        Ok(&mut self.session)
    }

    pub fn position(&mut self) -> Result<Position, Error> {
        self.open()?.position().cloned()
    }

    pub fn say_remarks(&mut self) -> Outcome {
        let say_one =
            |one: &String| say(format!("{} {}", style("note:").yellow(), draw::plain(one)));
        self.session.take_remarks().iter().try_for_each(say_one)
    }

    pub fn draw(&mut self) -> Outcome {
        if self.session.is_duplicate() {
            return say(duplicate::scene(self.session.duplicate()?));
        }
        say(board::scene(self.open()?.game()?))?;
        self.running_clock().map_or(Ok(()), |(seat, clock)| say(clock.show(seat)))
    }

    /// The clock and the seat whose time it counts, which it does until the game is over.
    pub fn running_clock(&mut self) -> Option<(Seat, &mut Clock)> {
        let clock = self.clock.as_mut()?;
        let last = self.session.game().ok()?.positions().last()?;
        (!last.is_over()).then(|| (last.mover(), clock))
    }

    /// Goes on with the game that has just been opened, which is kept under this name.
    pub fn take_up(&mut self, name: &str, clock: Option<Clock>) -> Outcome {
        (self.name, self.clock) = (name.into(), clock);
        if self.session.is_dealt() { self.answer_and_draw() } else { self.draw() }
    }

    pub fn edit(&mut self, edit: Edit) -> Outcome {
        let only_looks = edit.only_looks();
        self.open()?.record()?;
        self.session.edit(edit)?;
        if only_looks { self.draw() } else { self.answer_and_draw() }
    }

    /// Lets the computer move for as long as it is on turn, and keeps the game.
    pub fn answer_and_draw(&mut self) -> Outcome {
        loop {
            self.clock.iter_mut().try_for_each(|clock| self.session.enter_overtime(clock))?;
            if let Err(error) = self.keep() {
                self.session.engine.remark(format!("the game is not kept for `resume`: {error}"));
            }
            let Some(seat) = self.session.computer_on_turn() else { break };
            self.say_remarks()?;
            let Some(action) = self.session.computer_move(&interrupt::stop())? else { break };
            let score = self.position()?.check(&action).map_err(Error::from)?.score;
            self.session.edit(Edit::of_attempt(Attempt::Read(action.clone())))?;
            let game = self.session.game()?;
            let name = draw::plain(game.called(seat));
            let total = game.position().score(seat);
            say(match action.as_seen() {
                Move::HiddenExchange(count) => format!("{name} exchanges {count}."),
                Move::Pass => format!("{name} passes."),
                _ => {
                    format!("{name} plays {} for {score}, and has {total}.", draw::spoken(&action))
                }
            })?;
        }
        self.draw()
    }

    /// Saves the game for `resume`. One with no move yet pushes no other aside, unless it is dealt.
    fn keep(&mut self) -> Result<(), Error> {
        let session = &mut self.session;
        let is_begun = session.is_dealt() || session.game()?.turns() > 0;
        match session.save(&self.name) {
            Err(error) if error.reason::<NameTaken>().is_some() => match self.name == LAST_GAME {
                true if is_begun => session.save_in_place_of(LAST_GAME),
                true => Ok(()),
                false => {
                    self.name = LAST_GAME.into();
                    self.keep()
                }
            },
            // Another window has gone on with this game, or with another, under the same name.
            Err(error) if error.reason::<StaleCopy>().is_some() => {
                let (old, new) = (&self.name, session.save_beside(&self.name)?);
                let remark =
                    format!("{old} has changed elsewhere, so this game is now kept as {new}");
                session.engine.remark(remark);
                self.name = new;
                Ok(())
            }
            outcome => outcome,
        }
    }
}
