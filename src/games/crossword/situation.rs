//! A crossword position as the engine handles it: by text, whatever the game.

use std::sync::Arc;

use super::cgp::{self, Cgp};
use super::eval::Stage;
use super::movegen::Hand;
use super::notation::{self, Act};
use super::rules::Premium;
use super::search::Clue;
use super::{
    Kit, Kits, Lane, Move, POINT, Position, Square, Tile, gcg, record, referee, search, shorthand,
};
use crate::error::{Error, ErrorKind};
use crate::games::{
    Cell, Event, Face, Family, Info, Job, Library, Options, Record, Recorded, Replay, Report,
    Scoring, Shown, Situation, Standing, View,
};
use crate::lexicon::Lexicon;

#[derive(Clone)]
pub struct Crossword {
    kit: Arc<Kit>,
    position: Position,
    /// The move that led to it.
    clue: Option<Arc<Clue>>,
    /// The opcodes that chose the kit, as they are written.
    opcodes: String,
}

impl Crossword {
    /// A new game, or the position of a CGP.
    pub fn open(text: Option<&str>, kits: &mut Kits, library: &mut Library) -> Result<Self, Error> {
        let Some(text) = text else {
            let kit = kits.by_options(library)?;
            return Ok(Self {
                position: Position::new(&kit.rules),
                clue: None,
                kit,
                opcodes: String::new(),
            });
        };
        let refuse = |problem| ErrorKind::BadPosition.because(problem);
        let cgp = Cgp::split(text).map_err(refuse)?;
        let (kit, opcodes) = kits.by_opcodes(&cgp, library)?;
        Ok(Self { position: cgp.position(&kit.rules).map_err(refuse)?, clue: None, kit, opcodes })
    }

    /// The start of a record, whose game, tiles and word list act as opcodes.
    pub fn open_record(
        record: &Record,
        kits: &mut Kits,
        library: &mut Library,
    ) -> Result<Self, Error> {
        let options = &library.options;
        let refuse = |problem| ErrorKind::BadPosition.because(problem);
        let mut cgp = record
            .start
            .as_deref()
            .map_or(Ok(Cgp::of_opcodes(Vec::new())), Cgp::split)
            .map_err(refuse)?;
        let game = Some(&record.game).filter(|&game| *game != kits.variant.source);
        let tiles = record.tiles.as_ref().or(options.tiles.as_ref().map(|_| &record.game));
        let tiles = tiles
            .filter(|&tiles| options.tiles.as_ref().is_none_or(|usual| usual.source != *tiles));
        let named = [
            ("game", game.map(String::as_str)),
            ("ld", tiles.map(String::as_str)),
            ("lex", library.other_words(record)),
        ];
        cgp.opcodes.splice(..0, named.into_iter().filter_map(|(name, value)| Some((name, value?))));
        let (kit, opcodes) = kits.by_opcodes(&cgp, library)?;
        let position = if record.start.is_some() {
            cgp.position(&kit.rules).map_err(refuse)?
        } else {
            Position::new(&kit.rules)
        };
        Ok(Self { position, clue: None, kit, opcodes })
    }

    fn face(&self, tile: Tile) -> Face {
        let tiles = &self.kit.rules.tiles;
        Face { label: tiles.write(&[tile]), value: tiles.value(tile), blank: tile.is_blank() }
    }
}

impl Situation for Crossword {
    fn text(&self) -> String {
        cgp::write(&self.position, &self.kit.rules) + &self.opcodes
    }

    fn standing(&self) -> Standing {
        let state = &self.position.state;
        Standing::new(state.mover, state.scores, state.over)
    }

    fn play(&mut self, text: &str) -> Result<Option<String>, String> {
        let Self { kit, position, clue, .. } = self;
        if let Some(tiles) =
            text.get(..5).filter(|s| s.eq_ignore_ascii_case("rack.")).map(|_| &text[5..])
        {
            let theirs = position.state.racks[position.state.waiter()];
            let mine = kit.rules.tiles.read_rack(tiles, kit.rules.rack)?;
            return position.set_racks(mine, theirs, &kit.rules).map(|()| None);
        }
        let turn = notation::read(text, &position.board, &kit.rules)?;
        let next = position.after(&turn, &kit.rules)?;
        let unknown = match &turn.act {
            Act::Known(Move::Play(play)) => referee::unknown_words(play, position, kit),
            _ => Vec::new(),
        };
        *clue = Clue::new(position, &turn.act).filter(|_| !turn.turn_lost).map(Arc::new);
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
        referee::check(text, &self.position, &self.kit, false)
    }

    fn provenance(&self, _: &Options) -> Info {
        search::provenance(&self.kit)
    }

    fn go(&self, job: &Job, report: Report) -> Result<Option<String>, Error> {
        search::go(&self.kit, &self.position, self.clue.as_deref(), job, report)
    }
}

impl Shown for Crossword {
    fn view(&self) -> View {
        let Position { board, state } = &self.position;
        let rules = &self.kit.rules;
        let cell = |square: Square| Cell {
            tile: board.get(Lane::row(square.row), square.column).map(|tile| self.face(tile)),
            premium: Some(rules.premium(square))
                .filter(|&premium| premium != Premium::NONE)
                .map(|premium| (premium.letter, premium.word)),
            ..Cell::default()
        };
        let mut unseen = self.position.unseen(rules);
        state.racks[state.waiter()].iter().for_each(|&tile| unseen.add(tile, 1));
        View {
            family: Family::Crossword,
            game: self.kit.sources.name.clone(),
            board: (0..rules.size)
                .map(|row| (0..rules.size).map(|column| cell(Square { row, column })).collect())
                .collect(),
            racks: state.racks.map(|rack| rack.iter().map(|&tile| self.face(tile)).collect()),
            held: state.held,
            rack_size: rules.rack,
            bag: state.bag,
            unseen: rules.tiles.kinds().map(|tile| (self.face(tile), unseen.count(tile))).collect(),
            may_exchange: state.exchangeable(rules) > 0,
        }
    }

    fn lexicon(&self) -> &Lexicon {
        &self.kit.lexicon
    }

    fn readings(&self, text: &str) -> Result<Vec<String>, String> {
        let read = |text: &str| shorthand::readings(text, &self.position, &self.kit.rules);
        let joined =
            shorthand::with_digraphs(text, &self.kit.rules).and_then(|text| read(&text).ok());
        let is_legal = |moves: &Vec<String>| moves.iter().all(|action| self.check(action).is_ok());
        joined.filter(is_legal).map_or_else(|| read(text), Ok)
    }

    fn score(&self, text: &str) -> Result<Scoring, String> {
        referee::check(text, &self.position, &self.kit, true)
    }

    fn leave(&self, text: &str) -> Option<(String, f64)> {
        let Self { kit, position, .. } = self;
        let state = &self.position.state;
        let mut hand = Hand::default();
        let pick = state
            .rack()
            .pick(referee::legal_move(text, position, kit, true).ok()?.tiles())
            .ok()
            .filter(|_| !state.rack().is_empty())?;
        hand.hold(state.rack(), Stage::of(state, &kit.rules), kit);
        Some((
            kit.rules.tiles.write(&state.rack().leave(pick)),
            f64::from(hand.worth(pick)) / f64::from(POINT),
        ))
    }

    fn faces(&self, rack: &str) -> Vec<Face> {
        let rack = self.kit.rules.tiles.read_rack(rack, self.kit.rules.rack).unwrap_or_default();
        rack.iter().map(|&tile| self.face(tile)).collect()
    }
}

impl Recorded for Crossword {
    fn begin(&self, record: &mut Record) {
        let mut bare = self.position.clone();
        let rules = &self.kit.rules;
        let sources = self.kit.sources.clone();
        let [mine, theirs] =
            std::mem::take(&mut bare.state.racks).map(|rack| rules.tiles.write(&rack));
        let has_other_rules =
            ["bb", "etl", "mcnz"].iter().any(|name| self.opcodes.contains(&format!(" {name} ")));
        record.game = sources.game;
        record.tiles = sources.tiles;
        record.lexicon = Some(sources.lexicon);
        record.start = (bare != Position::new(rules) || has_other_rules).then(|| self.text());
        record.racks = [format!("{mine}/{theirs}").trim_end_matches('/').into(), theirs];
    }

    fn replay(&self, record: &mut Record) -> Replay {
        let positions = record::replay(&self.position, &self.kit.rules, record)?;
        let clue = |((at, event), pair): ((usize, &Event), &[Position])| {
            let turn = notation::read(event.action()?, &pair[0].board, &self.kit.rules).ok()?;
            let is_answered = pair[1].state.mover != event.player && !record.is_withdrawn(at);
            Clue::new(&pair[0], &turn.act).filter(|_| is_answered).map(Arc::new)
        };
        let clues: Vec<_> = record.moves().zip(positions.windows(2)).map(clue).collect();
        let situation = |(position, clue)| Box::new(Self { position, clue, ..self.clone() }) as _;
        Ok(positions.into_iter().zip([None].into_iter().chain(clues)).map(situation).collect())
    }

    fn enter(&self, text: &str, record: &mut Record) -> Result<(), String> {
        record::enter(&self.position, text, &self.kit.rules, record)
    }

    fn deal(&self, record: &mut Record) -> Result<(), String> {
        record::deal(&self.position, &[], &self.kit.rules, record)
    }

    fn gcg(&self, record: &Record) -> Result<String, String> {
        gcg::write(record, &self.kit.rules)
    }
}
