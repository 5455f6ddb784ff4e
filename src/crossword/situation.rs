//! A crossword position as the engine handles it: by text, whatever the game.

use std::sync::Arc;

use super::cgp::{self, Cgp};
use super::eval::Stage;
use super::movegen::Hand;
use super::notation::{self, Act};
use super::rules::Premium;
use super::search::ObservedMove;
use super::{
    Action, Configs, GameConfig, Lane, POINT, Position, Square, Tile, gcg, record, referee, search,
    shorthand,
};
use crate::common::{
    Analysis, Cell, Face, Job, Move, Observer, Provenance, Scoring, Standing, View,
};
use crate::error::{Error, ErrorKind};
use crate::games::{Event, Family, Record, Recorded, Replay, Resources, Shown, Situation};
use crate::lexicon::Lexicon;

#[derive(Clone)]
pub struct Crossword {
    config: Arc<GameConfig>,
    position: Position,
    /// The move that led to it.
    last_move: Option<Arc<ObservedMove>>,
    /// The opcodes that chose the config, as they are written.
    opcodes: String,
}

impl Crossword {
    /// A new game, or the position of a CGP.
    pub fn open(
        text: Option<&str>,
        configs: &mut Configs,
        resources: &mut Resources,
    ) -> Result<Self, Error> {
        let Some(text) = text else {
            let config = configs.by_options(resources)?;
            return Ok(Self {
                position: Position::new(&config.rules),
                last_move: None,
                config,
                opcodes: String::new(),
            });
        };
        let refuse = |problem| ErrorKind::BadPosition.because(problem);
        let cgp = Cgp::split(text).map_err(refuse)?;
        let (config, opcodes) = configs.by_opcodes(&cgp, resources)?;
        Ok(Self {
            position: cgp.position(&config.rules).map_err(refuse)?,
            last_move: None,
            config,
            opcodes,
        })
    }

    /// The start of a record, whose game, tiles and word list act as opcodes.
    pub fn open_record(
        record: &Record,
        configs: &mut Configs,
        resources: &mut Resources,
    ) -> Result<Self, Error> {
        let options = &resources.options;
        let refuse = |problem| ErrorKind::BadPosition.because(problem);
        let mut cgp = record
            .start
            .as_deref()
            .map_or(Ok(Cgp::of_opcodes(Vec::new())), Cgp::split)
            .map_err(refuse)?;
        let game = Some(&record.game).filter(|&game| *game != configs.variant.source);
        let tiles = record.tiles.as_ref().or(options.tiles.as_ref().map(|_| &record.game));
        let tiles = tiles
            .filter(|&tiles| options.tiles.as_ref().is_none_or(|usual| usual.source != *tiles));
        let named = [
            ("game", game.map(String::as_str)),
            ("ld", tiles.map(String::as_str)),
            ("lex", resources.other_words(record)),
        ];
        cgp.opcodes.splice(..0, named.into_iter().filter_map(|(name, value)| Some((name, value?))));
        let (config, opcodes) = configs.by_opcodes(&cgp, resources)?;
        let position = if record.start.is_some() {
            cgp.position(&config.rules).map_err(refuse)?
        } else {
            Position::new(&config.rules)
        };
        Ok(Self { position, last_move: None, config, opcodes })
    }

    fn face(&self, tile: Tile) -> Face {
        let tiles = &self.config.rules.tiles;
        Face { label: tiles.write(&[tile]), value: tiles.value(tile), blank: tile.is_blank() }
    }
}

impl Situation for Crossword {
    fn text(&self) -> String {
        cgp::write(&self.position, &self.config.rules) + &self.opcodes
    }

    fn standing(&self) -> Standing {
        let state = &self.position.state;
        Standing::new(state.mover, state.scores, state.over)
    }

    fn play(&mut self, text: &str) -> Result<Option<String>, String> {
        let Self { config, position, last_move, .. } = self;
        if let Some(tiles) =
            text.get(..5).filter(|s| s.eq_ignore_ascii_case("rack.")).map(|_| &text[5..])
        {
            let theirs = position.state.racks[position.state.waiter()];
            let mine = config.rules.tiles.read_rack(tiles, config.rules.rack)?;
            return position.set_racks(mine, theirs, &config.rules).map(|()| None);
        }
        let turn = notation::read(text, &position.board, &config.rules)?;
        let next = position.after(&turn, &config.rules)?;
        let unknown = match &turn.act {
            Act::Known(Action::Play(play)) => referee::unknown_words(play, position, config),
            _ => Vec::new(),
        };
        *last_move =
            ObservedMove::new(position, &turn.act).filter(|_| !turn.turn_lost).map(Arc::new);
        *position = next;
        let note =
            || format!("{text} makes {}, not in {}", unknown.join(" and "), config.lexicon.name());
        Ok((!unknown.is_empty()).then(note))
    }

    fn set_racks(&mut self, text: &str) -> Result<(), String> {
        let (mine, theirs) = cgp::read_racks(text, &self.config.rules)?;
        self.position.set_racks(mine, theirs, &self.config.rules)
    }

    fn check(&self, text: &str) -> Result<Scoring, String> {
        referee::check(text, &self.position, &self.config, false)
    }

    fn provenance(&self) -> Provenance {
        search::provenance(&self.config)
    }

    fn read_move(&self, text: &str) -> Result<Move, Error> {
        let action = referee::legal_move(text, &self.position, &self.config, true);
        let action = action.map_err(|why| ErrorKind::BadMove.because(why))?;
        Ok(notation::written(&action, &self.position.board, &self.config.rules))
    }

    fn go(&self, job: &Job, observer: Observer) -> Result<Analysis, Error> {
        search::go(&self.config, &self.position, self.last_move.as_deref(), job, observer)
    }
}

impl Shown for Crossword {
    fn view(&self) -> View {
        let Position { board, state } = &self.position;
        let rules = &self.config.rules;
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
            game: self.config.sources.name.clone(),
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
        &self.config.lexicon
    }

    fn readings(&self, text: &str) -> Result<Vec<String>, String> {
        let read = |text: &str| shorthand::readings(text, &self.position, &self.config.rules);
        let joined =
            shorthand::with_digraphs(text, &self.config.rules).and_then(|text| read(&text).ok());
        let is_legal = |moves: &Vec<String>| moves.iter().all(|action| self.check(action).is_ok());
        joined.filter(is_legal).map_or_else(|| read(text), Ok)
    }

    fn score(&self, text: &str) -> Result<Scoring, String> {
        referee::check(text, &self.position, &self.config, true)
    }

    fn leave(&self, text: &str) -> Option<(String, f64)> {
        let Self { config, position, .. } = self;
        let state = &self.position.state;
        let mut hand = Hand::default();
        let pick = state
            .rack()
            .pick(referee::legal_move(text, position, config, true).ok()?.tiles())
            .ok()
            .filter(|_| !state.rack().is_empty())?;
        hand.hold(state.rack(), Stage::of(state, &config.rules), config);
        Some((
            config.rules.tiles.write(&state.rack().leave(pick)),
            f64::from(hand.leave_value(pick)) / f64::from(POINT),
        ))
    }

    fn faces(&self, rack: &str) -> Vec<Face> {
        let rack =
            self.config.rules.tiles.read_rack(rack, self.config.rules.rack).unwrap_or_default();
        rack.iter().map(|&tile| self.face(tile)).collect()
    }
}

impl Recorded for Crossword {
    fn begin(&self, record: &mut Record) {
        let mut bare = self.position.clone();
        let rules = &self.config.rules;
        let sources = self.config.sources.clone();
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
        let positions = record::replay(&self.position, &self.config.rules, record)?;
        let last_move = |((at, event), pair): ((usize, &Event), &[Position])| {
            let turn = notation::read(event.action()?, &pair[0].board, &self.config.rules).ok()?;
            let is_answered = pair[1].state.mover != event.player && !record.is_withdrawn(at);
            ObservedMove::new(&pair[0], &turn.act).filter(|_| is_answered).map(Arc::new)
        };
        let clues: Vec<_> = record.moves().zip(positions.windows(2)).map(last_move).collect();
        let situation =
            |(position, last_move)| Box::new(Self { position, last_move, ..self.clone() }) as _;
        Ok(positions.into_iter().zip([None].into_iter().chain(clues)).map(situation).collect())
    }

    fn enter(&self, text: &str, record: &mut Record) -> Result<(), String> {
        record::enter(&self.position, text, &self.config.rules, record)
    }

    fn deal(&self, record: &mut Record) -> Result<(), String> {
        record::deal(&self.position, &[], &self.config.rules, record)
    }

    fn gcg(&self, record: &Record) -> Result<String, String> {
        gcg::write(record, &self.config.rules)
    }
}
