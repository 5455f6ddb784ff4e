//! A crossword position together with its rules, as the layers above this folder handle it.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use super::config::GameConfig;
use super::eval::{Evaluation, Stage, WinTable};
use super::known_bag::{BagMemory, KnownBag};
use super::layout::Premium;
use super::movegen::Hand;
use super::moves::POINT;
use super::notation::{self, cgp};
use super::position::{Act, Position};
use super::rack::Rack;
use super::rules::Rules;
use super::search::{self, ObservedMove};
use super::square::Lane;
use super::state::BySeat;
use super::{last_move, referee, shorthand};
use crate::common::{
    Analysis, Cell, Face, Family, GameState, IllegalMove, Job, Mode, Move, Observer, Provenance,
    Racks, Ruling, Seat, Square, Tile, Tiles, View,
};
use crate::error::{Error, ErrorKind, quoted};
use crate::lexicon::Lexicon;

#[derive(Clone)]
pub struct Crossword {
    pub(super) config: Arc<GameConfig>,
    /// The config with the game's own layout, if this position has another.
    pub(super) usual_config: Option<Arc<GameConfig>>,
    pub(super) position: Position,
    /// The last move with the position before it, for a challenge and for inference.
    pub(super) last_move: Option<Arc<(Position, Act)>>,
    /// The two before it, the later first, unless the game was changed in between.
    pub(super) earlier_moves: [Option<Arc<(Position, Act)>>; 2],
    pub(super) bag_memory: BagMemory,
    /// The tiles of withdrawn plays, which everybody knows to be on those racks.
    pub(super) shown: BySeat<Rack>,
    /// The opcodes that chose the config, as they follow a CGP.
    pub(super) opcodes: Arc<str>,
}

impl Crossword {
    /// The position of a CGP, with any layout that it has, or else an empty board.
    pub fn new(
        config: Arc<GameConfig>,
        cgp: Option<&cgp::Cgp>,
        opcodes: &str,
    ) -> Result<Self, Error> {
        let mut game = Self { opcodes: opcodes.into(), ..Self::empty(config) };
        if let Some(cgp) = cgp {
            cgp.opcode("layout").map_or(Ok(()), |layout| game.set_layout(layout))?;
            game.position = cgp.position(&game.config.rules)?;
            let read = |text| last_move::read(text, &game.position, &game.config);
            game.last_move = cgp.opcode("lm").and_then(read).map(Arc::new);
        }
        Ok(game)
    }

    /// What to say of the opcode `lm` of the CGP that this was read from, if it does not fit.
    pub fn remark_on_last_move(&self, cgp: &cgp::Cgp) -> Option<String> {
        let text = cgp.opcode("lm").filter(|_| self.last_move.is_none())?;
        (!last_move::is_idle(text, &self.position, &self.config))
            .then(|| format!("lm {} does not fit this position, and is not used", quoted(text)))
    }

    pub(super) fn empty(config: Arc<GameConfig>) -> Self {
        let position = Position::new(&config.rules);
        let (last_move, earlier_moves, bag_memory, shown) = Default::default();
        Self {
            config,
            usual_config: None,
            position,
            last_move,
            earlier_moves,
            bag_memory,
            shown,
            opcodes: "".into(),
        }
    }

    /// An empty board for checking a record's placements and scores, which needs no word list.
    pub fn without_words(rules: Rules) -> Self {
        static NONE: LazyLock<Arc<Lexicon>> = LazyLock::new(|| {
            Lexicon::from_words("none", ["AA"]).expect("AA is a word of A to Z").into()
        });
        let evaluation =
            Evaluation { leaves: None, winning: WinTable::guess(&rules).into(), net: None };
        Self::empty(GameConfig::new(rules.into(), NONE.clone(), evaluation).into())
    }

    /// What some tiles are worth to keep, in points, while there are plenty to draw.
    pub fn leave_value(&self, tiles: &Tiles) -> Result<f64, Error> {
        let rules = &self.config.rules;
        let leave = self.as_rack(tiles)?;
        Position::new(rules).know_racks(&[leave], rules)?;
        if leave.len() == rules.rack {
            return Err(ErrorKind::BadMove.because("a leave is less than a full rack"));
        }
        let value = self.config.evaluation.leaves.as_ref().map_or(0, |leaves| leaves.of(&leave));
        Ok(f64::from(value) / f64::from(POINT))
    }

    pub fn config(&self) -> &GameConfig {
        &self.config
    }

    /// What the mover knows of the bag.
    pub(super) fn known_bag(&self) -> KnownBag {
        self.bag_memory.recall(&self.position, &self.config.rules)
    }

    fn face(&self, tile: Tile) -> Face {
        let tiles = &self.config.rules.tiles;
        Face { label: tiles.write(&[tile]), value: tiles.value(tile), blank: tile.is_blank() }
    }

    /// Tiles as a rack of this game.
    pub(super) fn as_rack(&self, tiles: &Tiles) -> Result<Rack, Error> {
        let rules = &self.config.rules;
        let own = rules.tiles.own(tiles).filter(|own| own.len() <= rules.rack);
        let refusal = || ErrorKind::BadPosition.because(format!("{tiles} is no rack of this game"));
        own.map(Rack::from).ok_or_else(refusal)
    }

    /// The racks of the seats from the mover's on.
    pub(super) fn as_racks(&self, racks: &Racks) -> Result<Vec<Rack>, Error> {
        racks.iter().map(|tiles| self.as_rack(tiles)).collect()
    }

    /// Makes a move by these rules, which may be laxer than the game's own.
    pub(super) fn make_by(&mut self, action: &Move, rules: &Rules) -> Result<(), IllegalMove> {
        let act = referee::resolve(action, &self.position.board, rules)?;
        let mut next = self.position.clone();
        next.make(&act, rules)?;
        self.bag_memory.note(&self.position, &act, rules);
        let (state, shown) = (&self.position.state, &mut self.shown[self.position.state.mover]);
        *shown = match &act {
            Act::Known(action) => {
                shown.without(&shown.without(&state.rack())).without(action.tiles())
            }
            Act::Swapped(_) => Rack::default(),
        };
        let made = Arc::new((std::mem::replace(&mut self.position, next), act));
        let earlier = self.last_move.replace(made);
        let earliest = self.earlier_moves[0].take().filter(|_| earlier.is_some());
        self.earlier_moves = [earlier, earliest];
        Ok(())
    }
}

impl GameState for Crossword {
    fn text(&self) -> String {
        let layout =
            self.usual_config.as_ref().map(|_| format!(" layout {};", self.config.rules.layout));
        cgp::write(&self.position, &self.config.rules) + &self.opcodes + &layout.unwrap_or_default()
    }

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
        state
            .others()
            .for_each(|seat| state.racks[seat].iter().for_each(|&tile| unseen.add(tile, 1)));
        let (rows, columns) = board.shape();
        View {
            family: Family::Crossword,
            game: self.config.sources.name.clone(),
            board: (0..rows)
                .map(|row| (0..columns).map(|column| cell(Square { row, column })).collect())
                .collect(),
            racks: (state.racks[..state.seats()].iter())
                .map(|rack| rack.iter().map(|&tile| self.face(tile)).collect())
                .collect(),
            held: (0..state.seats()).map(|seat| state.held(seat)).collect(),
            rack_size: rules.rack,
            bag: state.bag,
            unseen: rules.tiles.kinds().map(|tile| (self.face(tile), unseen.count(tile))).collect(),
            in_bag: self.known_bag().certain().iter().map(|&tile| self.face(tile)).collect(),
            turns_left: state.turns_left.map(usize::from),
            may_exchange: state.exchangeable(rules) > 0,
        }
    }

    fn lexicon(&self) -> &Lexicon {
        &self.config.lexicon
    }

    fn seats(&self) -> usize {
        self.position.state.seats()
    }

    fn mover(&self) -> Seat {
        Seat::of(self.position.state.mover)
    }

    fn score(&self, seat: Seat) -> i32 {
        self.position.state.scores[seat.index()]
    }

    fn is_over(&self) -> bool {
        self.position.state.over
    }

    fn read_move(&self, text: &str) -> Result<Move, Error> {
        notation::read_move(text, &self.config.rules)
    }

    fn readings(&self, text: &str) -> Result<Vec<Move>, Error> {
        let Self { position, config, .. } = self;
        let read = |text: &str| shorthand::readings(text, position, &config.rules);
        let joined =
            shorthand::with_digraphs(text, &config.rules).and_then(|text| read(&text).ok());
        let is_good = |action| referee::legal_move(action, position, config, false).is_ok();
        match joined {
            Some(ref moves) if moves.iter().all(is_good) => Ok(moves.clone()),
            _ => read(text),
        }
    }

    fn judge(&self, action: &Move) -> Result<Ruling, IllegalMove> {
        referee::judge(action, &self.position, &self.config)
    }

    fn make(&mut self, action: &Move) -> Result<(), IllegalMove> {
        self.make_by(action, &self.config.rules.clone())
    }

    fn read_racks(&self, text: &str) -> Result<Racks, Error> {
        let rules = &self.config.rules;
        Ok(cgp::read_racks(text, rules)?.iter().map(|rack| rules.tiles.named(rack)).collect())
    }

    fn set_racks(&mut self, racks: &Racks) -> Result<(), Error> {
        let (given, rules) = (self.as_racks(racks)?, &self.config.rules);
        let or_shown = |(place, seat): (usize, usize)| match given.get(place) {
            Some(&rack) if place == 0 || !rack.is_empty() => rack,
            _ => self.shown[seat],
        };
        let mut position = self.position.clone();
        position.set_racks(&given, rules)?;
        if self.shown != BySeat::default() && position.state.bag > 0 {
            // A rack that needs those very tiles is the user's last word.
            let all: Vec<_> = position.state.round().enumerate().map(or_shown).collect();
            let _ = position.know_racks(&all, rules);
        }
        self.position = position;
        Ok(())
    }

    fn rack(&self, seat: Seat) -> Tiles {
        self.config.rules.tiles.named(&self.position.state.racks[seat.index()])
    }

    fn faces(&self, tiles: &Tiles) -> Vec<Face> {
        let own = self.config.rules.tiles.own(tiles).unwrap_or_default();
        own.iter().map(|&tile| self.face(tile)).collect()
    }

    fn leave(&self, action: &Move) -> Option<(Tiles, f64)> {
        let Self { config, position, .. } = self;
        let rack = Some(position.state.rack()).filter(|rack| !rack.is_empty())?;
        let action = referee::legal_move(action, position, config, true).ok()?;
        let pick = rack.pick(action.tiles()).ok()?;
        let mut hand = Hand::default();
        hand.hold(
            rack,
            Stage::of(&position.for_static_values(&config.rules).state, &config.rules),
            config,
        );
        let points = f64::from(hand.leave_value(pick)) / f64::from(POINT);
        Some((config.rules.tiles.named(&rack.leave(pick)), points))
    }

    fn provenance(&self) -> Provenance {
        search::provenance(&self.config)
    }

    fn search(&self, job: &Job, observer: Observer) -> Result<Analysis, Error> {
        if self.seats() == 1 {
            return self.list_for_duplicate(job, observer);
        }
        // The search gets only what could be seen of those moves, and nothing of their racks.
        let observe = |made: &Arc<(Position, Act)>| ObservedMove::new(&made.0, &made.1);
        let earlier = self.earlier_moves[1].as_ref().map(observe);
        let observed = self.last_move.as_ref().map(|last| observe(last).following(earlier));
        let position = match job.limits.mode {
            Mode::Gen => self.position.for_static_values(&self.config.rules),
            _ => Cow::Borrowed(&self.position),
        };
        search::go(&self.config, &position, observed.as_ref(), self.known_bag(), job, observer)
    }
}
