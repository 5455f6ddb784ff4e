//! A game of duplicate: its turns, the players' answers, and their corrections.

use itertools::Itertools;

use super::duplicate_sheet::{
    DuplicateAnswer, DuplicateFile, DuplicatePlayer, DuplicateSheet, DuplicateTurn,
};
use super::event::Player;
use super::saving::Revisions;
use super::sheet::Sheet;
use crate::common::{Candidate, IllegalMove, Move, Seat, Tiles, View};
use crate::error::{Error, ErrorKind, Place, counted};
use crate::games::{Header, Position, ToMove, ToTiles};
use crate::random;

pub const MOST_PLAYERS: usize = 64;
/// The game ends if so many racks in a row have no play.
const MOST_RACKS: usize = 20;

/// A game of duplicate, alone or in company. All play one board with one rack, and each scores their
/// own word. The highest-scoring play, the *top*, then goes on the board.
///
/// Players count from 0 and turns from 1. A method that refuses changes nothing.
///
/// ```
/// let mut game = cazique::Engine::new().deal_duplicate(1)?;
/// let third_best = game.position().moves()?.swap_remove(2);
/// game.answer(0, &third_best.action)?;
///
/// let sheet = game.sheet();
/// assert_eq!(sheet.players[0].total, third_best.score);
/// assert!(sheet.turns[0].score >= third_best.score);
/// # Ok::<(), cazique::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Duplicate {
    header: Header,
    players: Vec<Player>,
    file: DuplicateFile,
    /// The position of each finished turn, with its rack, and then the present one.
    positions: Vec<Position>,
    pub(crate) revisions: Revisions,
}

/// The highest-scoring plays, with those that spend the fewest blanks first.
fn tops(position: &Position) -> Result<Vec<Candidate>, Error> {
    let plays = position.moves()?.into_iter().filter(|play| play.action.word().is_some());
    let mut plays = plays.max_set_by_key(|play| play.score);
    plays.sort_by_key(|play| std::cmp::Reverse(play.leave.blanks()));
    Ok(plays)
}

/// The top that a move is, or why it is none.
fn as_top(position: &Position, action: &(impl ToMove + ?Sized)) -> Result<Candidate, Error> {
    let (ruling, tops) = (position.approve(&action.to_move(position)?)?, tops(position)?);
    let most = tops.first().map_or(0, |top| top.score);
    let (action, score) = (ruling.action, ruling.scoring.score);
    let top = tops.into_iter().find(|top| top.action == action);
    top.ok_or_else(|| refusal!(BadMove, "{action} scores {score}, and a top {most}"))
}

fn mark(position: &Position, action: &(impl ToMove + ?Sized)) -> Result<DuplicateAnswer, Error> {
    let action = action.to_move(position)?;
    if matches!(action, Move::Exchange(_) | Move::HiddenExchange(_)) {
        bail!(BadMove, "duplicate has no exchanges");
    }
    let ruling = position.judge(&action)?;
    let bad = !ruling.unknown_words.is_empty();
    let score = if bad { 0 } else { ruling.scoring.score };
    Ok(DuplicateAnswer { action: ruling.action.to_string(), score, bad })
}

impl Duplicate {
    /// A game on the empty board of `start`, with no rack yet.
    fn new(start: &Position, players: usize, seed: u64) -> Result<Self, Error> {
        if !(1..=MOST_PLAYERS).contains(&players) {
            bail!(BadOption, "duplicate is for 1 to {MOST_PLAYERS} players, not {players}");
        }
        let player = |number| if players == 1 { Player::you() } else { Player::numbered(number) };
        Ok(Self {
            positions: vec![start.for_duplicate()?],
            header: Header { seats: None, ..start.header() },
            players: (1..=players).map(player).collect(),
            file: DuplicateFile { seed, answers: vec![None; players], ..DuplicateFile::default() },
            revisions: Revisions::default(),
        })
    }

    pub(crate) fn dealt(start: &Position, players: usize, seed: u64) -> Result<Self, Error> {
        let mut game = Self::new(start, players, seed)?;
        game.draw().map(|()| game)
    }

    /// The game of a file, whose every rack and top must be possible. Its figures stand.
    pub(crate) fn import(sheet: &Sheet, start: &Position) -> Result<Self, Error> {
        let file = sheet
            .duplicate
            .clone()
            .ok_or_else(|| refusal!(BadPosition, "it is no duplicate game"))?;
        ensure!(sheet.start.is_none(), BadPosition, "a duplicate game starts on an empty board");
        let mut game = Self::new(start, sheet.players.len(), file.seed)?;
        let open = (&file.rack, &file.answers, None);
        let turns = file.turns.iter().map(|turn| (&turn.rack, &turn.answers, Some(&turn.top)));
        for (number, (rack, answers, top)) in (1..).zip(turns.chain([open])) {
            let mut replay = || {
                if answers.len() != sheet.players.len() {
                    bail!(BadPosition, "it needs an answer, or null, for each player");
                }
                match top {
                    None if rack.is_empty() => game.position_mut().end_duplicate(),
                    _ => game.position_mut().hold_whole(rack)?,
                }
                top.map_or(Ok(()), |top| game.put_down(&game.position().state().read_move(top)?))
            };
            let place = Place::Part(format!("in turn {number}"));
            replay().map_err(|error| error.of_kind(ErrorKind::BadPosition).at(place))?;
        }
        let header = Header { layout: game.header.layout.clone(), ..sheet.header() };
        Ok(Self { header, players: sheet.players.clone(), file, ..game })
    }

    /// The board and the rack of the turn that is being played. It has one seat, whose score is
    /// the sum of the tops, and it ranks moves by their scores alone.
    pub fn position(&self) -> &Position {
        &self.positions[self.positions.len() - 1]
    }

    fn position_mut(&mut self) -> &mut Position {
        self.positions.last_mut().expect("there is always a present position")
    }

    /// The position of a turn, up to the one that is being played.
    pub fn position_of(&self, turn: usize) -> Option<&Position> {
        self.positions.get(turn.checked_sub(1)?)
    }

    /// The position, with the squares of the last top marked.
    pub fn view(&self) -> View {
        let mut view = self.position().view();
        if let Some(last) = self.position_of(self.turn() - 1) {
            view.mark_changes(&last.view());
        }
        view
    }

    /// The turn that is being played.
    pub fn turn(&self) -> usize {
        self.positions.len()
    }

    /// Whether the last leave went back in the bag, before the present rack was drawn.
    pub fn is_redrawn(&self) -> bool {
        self.file.redrawn
    }

    /// The players.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The first player who has yet to answer, unless the game is over.
    pub fn waiting(&self) -> Option<usize> {
        self.file.answers.iter().position(Option::is_none).filter(|_| !self.position().is_over())
    }

    /// The finished turns, and each player's total and percentage.
    pub fn sheet(&self) -> DuplicateSheet {
        let tops = self.file.turns.iter().fold(0, |sum: i32, turn| sum.saturating_add(turn.score));
        let result = |((player, total), answer): ((&Player, i32), &Option<_>)| DuplicatePlayer {
            name: player.called().into(),
            total,
            percentage: (tops > 0).then(|| 100.0 * f64::from(total) / f64::from(tops)),
            has_answered: answer.is_some(),
        };
        let totals = self.players.iter().zip(self.file.totals(self.players.len()));
        let players = totals.zip(&self.file.answers).map(result).collect();
        DuplicateSheet {
            turns: self.file.turns.clone(),
            tops,
            players,
            over: self.position().is_over(),
        }
    }

    /// The whole game in our own format, which [`Engine::read_duplicate`](crate::Engine::read_duplicate) reads.
    pub fn to_json(&self) -> String {
        self.record().to_json()
    }

    pub(crate) fn record(&self) -> Sheet {
        let (players, duplicate) = (self.players.clone(), Some(self.file.clone()));
        Sheet { players, duplicate, ..Sheet::of_header(self.header.clone()) }
    }

    fn check_player(&self, player: usize) -> Result<(), Error> {
        let count = self.players.len();
        ensure!(player < count, BadPosition, "the game has only {}", counted(count, "player"));
        Ok(())
    }

    /// Names a player.
    pub fn set_name(&mut self, player: usize, name: &str) -> Result<(), Error> {
        self.check_player(player)?;
        self.players[player] = Player::named(name)?;
        Ok(())
    }

    /// Does some work on the game, or else none of it.
    fn change(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        if self.position().is_over() {
            return Err(IllegalMove::GameOver.into());
        }
        let mut changed = self.clone();
        work(&mut changed).map(|()| *self = changed)
    }

    /// Takes a player's answer, in place of any earlier one. A play that does not fit the board and
    /// the rack is refused, and one with a bad word scores 0. The last answer finishes the turn.
    pub fn answer(&mut self, player: usize, action: &(impl ToMove + ?Sized)) -> Result<(), Error> {
        self.check_player(player)?;
        self.change(|game| {
            game.file.answers[player] = Some(mark(game.position(), action)?);
            if game.waiting().is_some() { Ok(()) } else { game.finish_turn() }
        })
    }

    /// Finishes the turn now. Whoever has not answered scores 0.
    pub fn reveal(&mut self) -> Result<(), Error> {
        self.change(Self::finish_turn)
    }

    /// The plays of a turn that score the most, up to the turn that is being played. The first is
    /// the top, unless the arbiter chooses another.
    pub fn tops(&self, turn: usize) -> Result<Vec<Move>, Error> {
        let missing = || refusal!(BadPosition, "there is no turn {turn}");
        let tops = tops(self.position_of(turn).ok_or_else(missing)?)?;
        Ok(tops.into_iter().map(|top| top.action).collect())
    }

    /// Chooses among equal tops, as the arbiter may. It is for the turn that has just been finished,
    /// if it is one of that turn's and nobody has answered the next; otherwise for the one being played.
    pub fn choose_top(&mut self, action: &(impl ToMove + ?Sized)) -> Result<(), Error> {
        let is_fresh = self.file.answers.iter().all(Option::is_none);
        let last = self.position_of(self.turn() - 1).filter(|_| is_fresh);
        let of_last = last.map(|position| as_top(position, action));
        let Some(Ok(top)) = of_last else {
            let top = as_top(self.position(), action);
            let is_about_last = last.is_some_and(|position| action.to_move(position).is_ok());
            let top = top.map_err(|error| {
                of_last.and_then(Result::err).filter(|_| is_about_last).unwrap_or(error)
            })?;
            self.file.top = Some(top.action.to_string());
            return Ok(());
        };
        let (mut game, rack) = (self.clone(), self.position().rack(Seat::FIRST));
        game.reopen_turn()?;
        game.file.top = Some(top.action.to_string());
        game.finish_turn()?;
        // The rack may have been drawn at a real table, and stands if the new leave is in it.
        if !self.file.redrawn && rack.contains(&game.last_leave()) {
            let _ = game.set_rack(&rack);
        }
        *self = game;
        Ok(())
    }

    /// Replaces a player's answer to a turn that is finished.
    pub fn correct(
        &mut self,
        turn: usize,
        player: usize,
        action: &(impl ToMove + ?Sized),
    ) -> Result<(), Error> {
        self.check_player(player)?;
        let missing = || refusal!(BadPosition, "turn {turn} is not a finished one");
        let position = self.position_of(turn).filter(|_| turn < self.turn()).ok_or_else(missing)?;
        self.file.turns[turn - 1].answers[player] = Some(mark(position, action)?);
        Ok(())
    }

    /// Replaces the rack with one that was drawn at a real table, until somebody has answered.
    pub fn set_rack(&mut self, rack: &(impl ToTiles + ?Sized)) -> Result<(), Error> {
        self.change(|game| {
            if game.file.answers.iter().any(Option::is_some) {
                bail!(BadMove, "somebody has answered this rack; undo that first");
            }
            game.position_mut().hold_whole(rack)?;
            tops(game.position())?
                .first()
                .ok_or_else(|| refusal!(BadMove, "that rack has no play"))?;
            let (rack, leave) = (game.position().rack(Seat::FIRST), game.last_leave());
            let is_redrawn = !rack.contains(&leave);
            game.file.top = None;
            (game.file.rack, game.file.redrawn) = (rack.to_string(), is_redrawn);
            Ok(())
        })
    }

    /// What the last top left on the rack.
    fn last_leave(&self) -> Tiles {
        let leave = |(turn, position): (&DuplicateTurn, &Position)| {
            let top = position.state().read_move(&turn.top).ok()?;
            Some(position.after_top(&top).ok()?.rack(Seat::FIRST))
        };
        self.file.turns.iter().zip(&self.positions).next_back().and_then(leave).unwrap_or_default()
    }

    /// Takes back the answer of the last player who has given one. If that finished a turn, its top
    /// comes off the board.
    pub fn undo(&mut self) -> Result<(), Error> {
        if self.file.answers.iter().all(Option::is_none) {
            self.reopen_turn()?;
            if self.file.answers.contains(&None) {
                return Ok(());
            }
        }
        self.file.answers.iter_mut().rfind(|answer| answer.is_some()).map(Option::take);
        Ok(())
    }

    /// Takes the last top off the board. Its turn keeps its answers, and that choice of top.
    fn reopen_turn(&mut self) -> Result<(), Error> {
        let file = &mut self.file;
        let last =
            file.turns.pop().ok_or_else(|| refusal!(BadMove, "there is no answer to take back"))?;
        (file.rack, file.redrawn, file.answers) = (last.rack, last.redrawn, last.answers);
        self.positions.pop();
        let usual = self.tops(self.turn()).ok().and_then(|tops| tops.first().map(Move::to_string));
        self.file.top = Some(last.top).filter(|top| Some(top) != usual.as_ref());
        Ok(())
    }

    fn finish_turn(&mut self) -> Result<(), Error> {
        let (chosen, tops) = (self.file.top.take(), tops(self.position())?);
        let top = tops.iter().find(|top| chosen == Some(top.action.to_string())).or(tops.first());
        let top =
            top.ok_or_else(|| refusal!(BadMove, "the rack has no play with this word list"))?;
        self.put_down(&top.action)?;
        let file = &mut self.file;
        file.turns.push(DuplicateTurn {
            rack: std::mem::take(&mut file.rack),
            redrawn: std::mem::take(&mut file.redrawn),
            top: top.action.to_string(),
            score: top.score,
            answers: std::mem::replace(&mut file.answers, vec![None; self.players.len()]),
        });
        self.draw()
    }

    fn put_down(&mut self, top: &Move) -> Result<(), Error> {
        top.word().ok_or_else(|| refusal!(BadMove, "a top is a play"))?;
        self.positions.push(self.position().after_top(top)?);
        Ok(())
    }

    /// Gives the turn the first rack that the rules allow and that has a play, or ends the game.
    fn draw(&mut self) -> Result<(), Error> {
        let (before, turn) = (self.position().clone(), self.turn());
        let rng = &mut random::stream(self.file.seed, turn as u64);
        let draws = before.crossword().map(|state| state.duplicate_draws(turn, rng));
        for draw in draws.into_iter().flatten().take(MOST_RACKS) {
            let mut position = before.clone();
            position.hold_whole(&draw.rack)?;
            if !tops(&position)?.is_empty() {
                (self.file.rack, self.file.redrawn) = (draw.rack.to_string(), draw.is_redrawn);
                *self.position_mut() = position;
                return Ok(());
            }
        }
        self.position_mut().end_duplicate();
        Ok(())
    }
}
