//! A position in any of the games.

use std::sync::OnceLock;

use itertools::Itertools;

use super::referee::{EventKind, LeftoverCount, Strictness};
use crate::backwords::Backwords;
use crate::common::{
    Analysis, Candidate, Face, Family, GameState, IllegalMove, Job, Limits, Mode, Move, Observer,
    Racks, Ruling, Scoring, SearchOptions, Seat, Tiles, View,
};
use crate::crossword::{Crossword, Rules};
use crate::error::{Error, Place};
use crate::letterpress::Letterpress;
use crate::lexicon::Lexicon;
use crate::search::Stop;

/// A position in any of the games, with the rules and the words that it is played by.
///
/// It is a value: it is cheap to clone, and no later change to an [`Engine`](crate::Engine) affects
/// it. It displays in its game's notation, which is CGP for a crossword game. A method that refuses
/// changes nothing.
///
/// ```
/// let mut position = cazique::Engine::new().start_position()?;
/// position.play("8G QUIZ")?;
/// position.set_rack("AEINRS?")?;
///
/// let best = position.moves()?.into_iter().max_by_key(|candidate| candidate.score).unwrap();
/// assert_eq!(position.play(&best.action)?, 87);
/// assert_eq!(position.scores(), [44, 87]);
/// # Ok::<(), cazique::Error>(())
/// ```
#[derive(Clone, derive_more::Debug, derive_more::Display)]
#[debug("Position({self})")]
#[display("{}", self.state().text())]
pub struct Position {
    pub(super) state: State,
    /// Penalties and recorded slips, in a game whose scores otherwise follow from its board.
    pub(super) extra_points: [i32; Seat::MOST],
    /// The points that were entered for the last move, which a challenge may take back.
    pub(super) last_points: i32,
    pub(super) resigned: Option<Seat>,
    pub(crate) leftover_count: LeftoverCount,
}

#[derive(Clone)]
pub(super) enum State {
    Crossword(Box<Crossword>),
    Letterpress(Letterpress),
    Backwords(Backwords),
}

/// A [`Move`], or text that [`Position::parse_move`] reads as one.
pub trait ToMove {
    /// The move that this stands for in a position.
    fn to_move(&self, position: &Position) -> Result<Move, Error>;
}

impl ToMove for Move {
    fn to_move(&self, _: &Position) -> Result<Move, Error> {
        Ok(self.clone())
    }
}

impl<T: AsRef<str> + ?Sized> ToMove for T {
    fn to_move(&self, position: &Position) -> Result<Move, Error> {
        position.parse_move(self.as_ref())
    }
}

/// [`Tiles`], or text that [`Position::parse_rack`] reads as some.
pub trait ToTiles {
    /// The tiles that this stands for in a position's game.
    fn to_tiles(&self, position: &Position) -> Result<Tiles, Error>;
}

impl ToTiles for Tiles {
    fn to_tiles(&self, _: &Position) -> Result<Tiles, Error> {
        Ok(self.clone())
    }
}

impl<T: AsRef<str> + ?Sized> ToTiles for T {
    fn to_tiles(&self, position: &Position) -> Result<Tiles, Error> {
        position.parse_rack(self.as_ref())
    }
}

impl Position {
    pub(super) fn new(state: State) -> Self {
        Self {
            state,
            extra_points: [0; Seat::MOST],
            last_points: 0,
            resigned: None,
            leftover_count: LeftoverCount::default(),
        }
    }

    /// An empty crossword board for checking a record, which needs no word list.
    pub(crate) fn without_words(rules: Rules) -> Self {
        Self::new(State::Crossword(Crossword::without_words(rules).into()))
    }

    pub(crate) fn state(&self) -> &dyn GameState {
        match &self.state {
            State::Crossword(state) => &**state,
            State::Letterpress(state) => state,
            State::Backwords(state) => state,
        }
    }

    pub(super) fn state_mut(&mut self) -> &mut dyn GameState {
        match &mut self.state {
            State::Crossword(state) => &mut **state,
            State::Letterpress(state) => state,
            State::Backwords(state) => state,
        }
    }

    pub(crate) fn crossword(&self) -> Option<&Crossword> {
        if let State::Crossword(state) = &self.state { Some(state) } else { None }
    }

    pub(crate) fn crossword_mut(&mut self) -> Option<&mut Crossword> {
        if let State::Crossword(state) = &mut self.state { Some(state) } else { None }
    }

    /// The kind of game.
    pub fn family(&self) -> Family {
        match self.state {
            State::Crossword(_) => Family::Crossword,
            State::Letterpress(_) => Family::Letterpress,
            State::Backwords(_) => Family::Backwords,
        }
    }

    /// The board, the racks and the unseen tiles.
    pub fn view(&self) -> View {
        self.state().view()
    }

    /// The words that count.
    pub fn lexicon(&self) -> &Lexicon {
        self.state().lexicon()
    }

    /// The seats of the game, in the order of play. Backwords has one.
    pub fn seats(&self) -> impl DoubleEndedIterator<Item = Seat> + Clone + use<> {
        Seat::all(self.state().seats())
    }

    /// The player on turn.
    pub fn mover(&self) -> Seat {
        self.state().mover()
    }

    /// The seats in the order of play, from the mover on.
    pub(crate) fn round(&self) -> impl DoubleEndedIterator<Item = Seat> + Clone + use<> {
        self.mover().round(self.state().seats())
    }

    /// Each player's score, by seat.
    pub fn scores(&self) -> Vec<i32> {
        self.seats().map(|seat| self.score(seat)).collect()
    }

    pub(crate) fn score(&self, seat: Seat) -> i32 {
        self.state().score(seat) + self.extra_points[seat.index()]
    }

    /// Whether the game has ended, by its rules or by a resignation.
    pub fn is_over(&self) -> bool {
        self.resigned.is_some() || self.state().is_over()
    }

    /// Who has won. Nobody has in a tie, in a game for one, or while the game goes on.
    pub fn winner(&self) -> Option<Seat> {
        self.leader().filter(|_| self.seats().count() > 1)
    }

    /// The one player with the highest score at the end, among those who saw the game through.
    pub(crate) fn leader(&self) -> Option<Seat> {
        let rivals = self.seats().filter(|&seat| Some(seat) != self.resigned);
        let leaders = rivals.max_set_by_key(|&seat| self.score(seat));
        leaders.into_iter().exactly_one().ok().filter(|_| self.is_over())
    }

    /// The tiles that a player is known to hold, which may be only some of them.
    pub fn rack(&self, seat: Seat) -> Tiles {
        if self.seats().any(|own| own == seat) { self.state().rack(seat) } else { Tiles::default() }
    }

    pub(crate) fn faces(&self, tiles: &Tiles) -> Vec<Face> {
        self.state().faces(tiles)
    }

    /// What the mover knows of the racks.
    pub(crate) fn racks(&self) -> Racks {
        self.round().map(|seat| self.rack(seat)).collect()
    }

    /// Reads a rack in either case, with `?` or `*` for a blank.
    pub fn parse_rack(&self, text: &str) -> Result<Tiles, Error> {
        let Racks { mine, theirs } = self.state().read_racks(text)?;
        if !theirs.is_empty() {
            return Err(
                refusal!(BadPosition, "it is more than one rack").at(Place::Text(text.into()))
            );
        }
        Ok(mine)
    }

    /// Gives the mover a rack, and forgets any of an opponent's, apart from what a withdrawn play showed.
    pub fn set_rack(&mut self, rack: &(impl ToTiles + ?Sized)) -> Result<(), Error> {
        self.set_racks(&rack.to_tiles(self)?.into())
    }

    pub(crate) fn set_racks(&mut self, racks: &Racks) -> Result<(), Error> {
        self.state_mut().set_racks(racks)
    }

    /// Reads a move as the protocol or a person writes it: `8G.QUIZ`, `8g quiz`, `H8 (Q)UIZ`, `-ABC`.
    ///
    /// It is refused if it does not fit the board and the rack, or if it may mean several moves.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        // Lowercase letters are blanks in the protocol, and only the way that a person types otherwise.
        let exact = self.state().read_move(text).ok().and_then(|action| self.judge(&action).ok());
        if let Some(ruling) = exact {
            return Ok(ruling.action);
        }
        self.readings(text)?.into_iter().exactly_one().map_err(|mut all| {
            refusal!(BadMove, "it may mean {}", all.join(" or ")).at(Place::Text(text.into()))
        })
    }

    /// Each move that a person's text may mean. There are several where it does not say which
    /// letter is the blank, or which squares spell a word in Letterpress.
    pub fn readings(&self, text: &str) -> Result<Vec<Move>, Error> {
        self.state().readings(text).map_err(|error| error.at(Place::Text(text.into())))
    }

    /// What the rules say of a move, which is not refused for its words alone.
    pub(crate) fn judge(&self, action: &Move) -> Result<Ruling, IllegalMove> {
        if self.resigned.is_some() {
            Err(IllegalMove::GameOver)
        } else {
            self.state().judge(action)
        }
    }

    /// How a move would score, or why it is illegal.
    pub fn check(&self, action: &Move) -> Result<Scoring, IllegalMove> {
        self.approve(action).map(|ruling| ruling.scoring)
    }

    /// What the rules say of a move that is legal, words and all.
    pub(crate) fn approve(&self, action: &Move) -> Result<Ruling, IllegalMove> {
        let mut ruling = self.judge(action)?;
        IllegalMove::unless_known(std::mem::take(&mut ruling.unknown_words), self.lexicon())
            .map(|()| ruling)
    }

    /// The tiles that a move would keep, and what they are worth in points. Only a crossword game
    /// with a known rack has that.
    pub fn leave(&self, action: &Move) -> Option<(Tiles, f64)> {
        self.state().leave(action)
    }

    /// What some tiles are usually worth to keep in a crossword game, in points, whatever the board.
    pub fn leave_value(&self, tiles: &(impl ToTiles + ?Sized)) -> Result<f64, Error> {
        let refusal = || refusal!(Unsupported, "only a crossword game has leaves");
        self.crossword().ok_or_else(refusal)?.leave_value(&tiles.to_tiles(self)?)
    }

    /// Makes a legal move, and returns its score. In a crossword game the tiles that it draws are
    /// unknown, and if it ends the game, those left over are counted.
    pub fn play(&mut self, action: &(impl ToMove + ?Sized)) -> Result<i32, Error> {
        let action = action.to_move(self)?;
        let score = self.check(&action)?.score;
        let made =
            self.after(self.mover(), &EventKind::Move(action), None, Strictness::ByTheRules)?;
        *self = made.position.settled()?;
        Ok(score)
    }

    /// Every legal move, best first by its value without lookahead. Letterpress lists each word
    /// once, on its best squares. It needs the mover's rack.
    pub fn moves(&self) -> Result<Vec<Candidate>, Error> {
        let job = Job {
            limits: &Limits::mode(Mode::Gen),
            options: &SearchOptions { hash_megabytes: 1, ..SearchOptions::default() },
            seed: 0,
            lines: usize::MAX,
            threads: 1,
            stop: &Stop::default(),
            table: &OnceLock::new(),
        };
        Ok(self.search(&job, &mut |_| {})?.candidates)
    }

    /// The same for all positions whose values may share a hash table.
    pub(crate) fn fingerprint(&self) -> u64 {
        let rules = self.crossword().map_or(0, |crossword| crossword.config().rules_fingerprint);
        let leaves = xxhash_rust::xxh3::xxh3_64(self.state().provenance().leaves.as_bytes());
        crate::random::mix(self.lexicon().fingerprint ^ self.family() as u64) ^ rules ^ leaves
    }

    pub(crate) fn search(&self, job: &Job, observer: Observer) -> Result<Analysis, Error> {
        if self.resigned.is_none() {
            return self.state().search(job, observer);
        }
        let analysis = Analysis::new(job.limits.mode, self.state().provenance());
        observer(&analysis);
        Ok(analysis)
    }
}
