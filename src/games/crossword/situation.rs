//! A crossword position as the engine handles it: by text, whatever the game.

use std::sync::Arc;

use super::cgp::{self, Cgp};
use super::notation::{self, Deed};
use super::{Kit, Kits, Move, Position, referee, search};
use crate::error::{Error, ErrorKind};
use crate::games::{Job, Library, Report, Scoring, Situation, Standing};

pub struct Crossword {
    kit: Arc<Kit>,
    position: Position,
    /// The opcodes that chose the kit, as they are written.
    opcodes: String,
}

impl Crossword {
    /// A new game, or the position of a CGP.
    pub fn open(text: Option<&str>, kits: &mut Kits, library: &mut Library) -> Result<Self, Error> {
        let Some(text) = text else {
            let kit = kits.by_options(library)?;
            return Ok(Self { position: Position::new(&kit.rules), kit, opcodes: String::new() });
        };
        let refuse = |problem| ErrorKind::BadPosition.because(problem);
        let cgp = Cgp::split(text).map_err(refuse)?;
        let (kit, opcodes) = kits.by_opcodes(&cgp, library)?;
        Ok(Self { position: cgp.position(&kit.rules).map_err(refuse)?, kit, opcodes })
    }
}

impl Situation for Crossword {
    fn text(&self) -> String {
        cgp::write(&self.position, &self.kit.rules) + &self.opcodes
    }

    fn standing(&self) -> Standing {
        let state = &self.position.state;
        Standing { mover: state.mover, scores: state.scores, is_over: state.over }
    }

    fn play(&mut self, text: &str) -> Result<Option<String>, String> {
        let Self { kit, position, .. } = self;
        if let Some(tiles) =
            text.get(..5).filter(|s| s.eq_ignore_ascii_case("rack.")).map(|_| &text[5..])
        {
            let theirs = position.state.racks[position.state.waiter()];
            let mine = kit.rules.tiles.read_rack(tiles, kit.rules.rack)?;
            return position.set_racks(mine, theirs, &kit.rules).map(|()| None);
        }
        let turn = notation::read(text, &position.board, &kit.rules)?;
        let next = position.after(&turn, &kit.rules)?;
        let unknown = match &turn.deed {
            Deed::Known(Move::Play(play)) => referee::unknown_words(play, position, kit),
            _ => Vec::new(),
        };
        *position = next;
        let note =
            || format!("{text} makes {}, not in {}", unknown.join(" and "), kit.lexicon.name());
        Ok((!unknown.is_empty()).then(note))
    }

    fn set_racks(&mut self, text: &str) -> Result<(), String> {
        let (mine, theirs) = cgp::read_racks(text, &self.kit.rules)?;
        self.position.set_racks(mine, theirs, &self.kit.rules)
    }

    fn check(&self, text: &str) -> Result<Scoring, String> {
        referee::check(text, &self.position, &self.kit)
    }

    fn go(&self, job: &Job, report: Report) -> Result<Option<String>, Error> {
        search::go(&self.kit, &self.position, job, report)
    }
}
