//! Brings a game that is being followed up to a later picture of it.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::fmt::Display;
use std::rc::Rc;

use super::grid::SIDE;
use super::tiles::run;
use super::{Scan, square_name};
use crate::common::{Cell, Direction, Family, Move, Racks, Seat, Square, View};
use crate::error::Error;
use crate::games::Header;
use crate::record::Game;

/// No more partial stories than this are thought of.
const MOST_STORIES: usize = 20_000;
/// What is left of a story is reckoned at a play for so many tiles.
const TILES_A_PLAY: usize = 4;

/// What makes a story of the new tiles less likely. The cheapest story is taken.
mod cost {
    pub const PLAY: u32 = 1;
    pub const UNKNOWN_WORD: u32 = 3;
    pub const SCORELESS_TURN: u32 = 2;
    /// The phone's owner is not the player whose racks the record knows.
    pub const OTHER_OWNER: u32 = 2;
    /// The first picture was taken on the opponent's turn.
    pub const OPPONENT_FIRST: u32 = 1;
    pub const OPPONENT_ON_TURN: u32 = 1;
    /// The rack lacks tiles that the owner kept.
    pub const OTHER_RACK: u32 = 3;
    pub const OTHER_SCORES: u32 = 8;
}

fn misfit(reason: impl Display) -> Error {
    refusal!(BadPosition, "the picture does not fit this game: {reason}")
}

impl Game {
    /// Adds the moves that a later picture shows, and the new rack, at the end of the main line.
    /// It returns those moves, and [`Game::take_remarks`] says what had to be guessed.
    ///
    /// A picture of another game, or of an earlier turn, is refused. [`Engine::read_picture`] starts a
    /// new game from it.
    ///
    /// [`Engine::read_picture`]: crate::Engine::read_picture
    pub fn follow(&mut self, scan: &Scan) -> Result<Vec<Move>, Error> {
        let game = self.at_main_end();
        let view = game.position().view();
        if game.dealer().is_some() || game.players().len() != 2 {
            return Err(misfit("it is not one that two people play in an app"));
        }
        let new = new_tiles(&view, scan)?;
        if view.family != Family::Crossword {
            return Ok(Vec::new());
        }
        let mut story = Stories { scan, new: &new }.likeliest(game)?;
        story.conclude(scan, &new, view.board.iter().flatten().any(|cell| cell.tile.is_some()))?;
        *self = Rc::unwrap_or_clone(story.game);
        Ok(story.moves)
    }
}

/// The label of each tile that the picture has and the record lacks, if all else is the same.
fn new_tiles(record: &View, scan: &Scan) -> Result<Vec<Option<String>>, Error> {
    let shown = scan.view();
    let shape =
        |view: &View| (view.game.clone(), view.board.iter().map(Vec::len).collect::<Vec<_>>());
    if shape(record) != shape(&shown) {
        return Err(misfit(format!("it shows {}, and this is {}", scan.game, record.game)));
    }
    let label = |cell: &Cell| cell.tile.as_ref().map(|tile| tile.label.clone());
    let pairs = record.board.iter().flatten().zip(shown.board.iter().flatten());
    let mut new = Vec::new();
    for (square, (old, seen)) in pairs.enumerate() {
        let name = square_name(square, shown.board.len());
        let is_sure = !scan.doubtful.contains(&name);
        // A tile that a person has corrected may be misread again, and most often as to the blank.
        let letter = |cell| label(cell).map(|label| label.to_uppercase());
        match (letter(old), letter(seen)) {
            (Some(old), None) if is_sure => {
                return Err(misfit(format!("it has no {old} on {name}")));
            }
            (Some(old), Some(seen)) if is_sure && old != seen => {
                return Err(misfit(format!("it has {seen} on {name}, where the game has {old}")));
            }
            (None, None) if is_sure && old.premium != seen.premium => {
                return Err(misfit(format!("it has another premium on {name}")));
            }
            _ if old.owner != seen.owner => {
                return Err(misfit("it does not show which words were played since"));
            }
            _ => new.push(label(seen).filter(|_| old.tile.is_none())),
        }
    }
    Ok(new)
}

/// Some moves that may have been made since the last picture.
#[derive(Clone)]
struct Story {
    game: Rc<Game>,
    /// The score of the last move, while that is not yet in `game`. Most stories never get so far.
    unmade: Option<i32>,
    /// The seat of the phone's owner.
    owner: Seat,
    moves: Vec<Move>,
    /// The squares whose tiles are not yet played.
    left: Vec<usize>,
    cost: u32,
}

impl Story {
    /// The owner's score, and then the opponent's.
    fn scores(&self) -> [i32; 2] {
        let mut scores = self.game.position().scores();
        scores[self.game.position().mover().index()] += self.unmade.unwrap_or(0);
        [scores[self.owner.index()], scores[1 - self.owner.index()]]
    }

    /// Two scoreless turns in a row would leave no trace.
    fn may_be_scoreless(&self) -> bool {
        self.moves.last().is_none_or(|last| last.word().is_some())
    }

    /// The tiles that the owner is known to hold, and that the picture's rack lacks.
    fn missing_tiles(&self, scan: &Scan) -> String {
        let Ok(shown) = self.game.position().parse_rack(&scan.whole_rack()) else {
            return String::new();
        };
        let mut shown: Vec<_> = shown.labels().collect();
        let is_missing = |label: &&str| {
            let place = shown.iter().position(|other| other == label);
            scan.rack.is_some() && place.map(|place| shown.swap_remove(place)).is_none()
        };
        self.game.known_rack(self.owner).labels().filter(is_missing).collect()
    }

    /// The cost so far, with a guess at the rest.
    fn likely_cost(&self, scan: &Scan) -> u32 {
        let is_whole = self.left.is_empty() && self.unmade.is_none();
        let misses = |(now, shown): (i32, i32)| now > shown || is_whole && now < shown;
        let faults = [
            (
                scan.scores.is_some_and(|shown| self.scores().into_iter().zip(shown).any(misses)),
                cost::OTHER_SCORES,
            ),
            (is_whole && self.game.position().mover() != self.owner, cost::OPPONENT_ON_TURN),
            (is_whole && !self.missing_tiles(scan).is_empty(), cost::OTHER_RACK),
        ];
        let to_come = self.left.len().div_ceil(TILES_A_PLAY) as u32 * cost::PLAY;
        self.cost
            + to_come
            + faults.iter().filter(|fault| fault.0).map(|fault| fault.1).sum::<u32>()
    }

    /// Enters the picture's rack and totals, and says what a person should check.
    fn conclude(
        &mut self,
        scan: &Scan,
        new: &[Option<String>],
        had_tiles: bool,
    ) -> Result<(), Error> {
        let is_new = |name: &&String| {
            (0..new.len()).any(|at| new[at].is_some() && square_name(at, SIDE) == **name)
        };
        let doubtful = scan.doubtful.iter().filter(is_new).cloned().collect();
        let mut remarks: Vec<_> = Scan { doubtful, ..scan.clone() }.warnings().collect();
        let is_over = self.game.position().is_over();
        if let Some(shown) = scan.scores.filter(|&shown| shown != self.scores()) {
            let ([own, other], [own_sum, other_sum]) = (shown, self.scores());
            let difference =
                format!("it shows {own} to {other}, where the moves make {own_sum} to {other_sum}");
            // Nothing else ties the picture to a game that has not begun.
            if !had_tiles {
                return Err(misfit(difference));
            }
            remarks.push(format!("check the scores against the picture: {difference}"));
            for seat in self.game.position().seats().filter(|_| !is_over) {
                // A player who has not moved yet has no total to change.
                let _ = Rc::make_mut(&mut self.game)
                    .set_total(seat, shown[usize::from(seat != self.owner)]);
            }
        }
        if scan.rack.is_some() && !is_over {
            let rack =
                Rc::make_mut(&mut self.game).set_last_rack(self.owner, scan.whole_rack().as_str());
            remarks.extend(rack.err().map(|error| format!("the rack was not entered: {error}")));
        }
        if self.moves.iter().any(|action| action.word().is_none()) {
            remarks
                .push("a picture cannot tell a pass from an exchange, so check that turn".into());
        }
        if self.moves.iter().filter_map(Move::word).count() > 2 {
            remarks.push("a picture does not show the order of the plays, so check it".into());
        }
        Rc::make_mut(&mut self.game).put_remarks_first(remarks);
        Ok(())
    }
}

/// A game that has no move yet, with the second player on turn. A picture does not say whose turn it is.
fn with_opponent_first(game: &Game) -> Option<Game> {
    let mut start = game.position().clone();
    if game.turns() > 0 || start.mover() != Seat::FIRST || start.view().bag == 0 {
        return None;
    }
    let (rack, scores) = (start.rack(Seat::FIRST), start.scores());
    start.set_racks(&Racks::default()).ok()?;
    start.crossword_mut()?.seat_mover(Seat::SECOND);
    for (seat, score) in start.seats().zip(scores) {
        start.set_score(seat, score.into()).ok()?;
    }
    let Header { start: text, first, .. } = start.header();
    let mut turned = game.clone();
    turned.set_start(Header { start: text, first, ..game.header().clone() }, start).ok()?;
    turned.set_last_rack(Seat::FIRST, &rack).ok().map(|()| turned)
}

/// The ways in which the new tiles may have been played.
struct Stories<'a> {
    scan: &'a Scan,
    new: &'a [Option<String>],
}

impl Stories<'_> {
    /// Tries the cheapest unfinished story first, so the first that is whole is the best.
    fn likeliest(&self, game: Game) -> Result<Story, Error> {
        let known = |seat| {
            let racks = game.events().filter(|it| it.seat() == seat).map(|it| it.rack().len());
            racks.sum::<usize>() + game.known_rack(seat).len()
        };
        let most_known = game.position().seats().map(known).max();
        let start = |game: Game, owner, cost| Story {
            game: game.into(),
            unmade: None,
            owner,
            moves: Vec::new(),
            left: (0..self.new.len()).filter(|&square| self.new[square].is_some()).collect(),
            cost: cost + if Some(known(owner)) == most_known { 0 } else { cost::OTHER_OWNER },
        };
        let seats = game.position().seats();
        let mut next: Vec<_> = seats.map(|owner| start(game.clone(), owner, 0)).collect();
        let turned = with_opponent_first(&game);
        next.extend(turned.map(|game| start(game, Seat::FIRST, cost::OPPONENT_FIRST)));

        let (mut stories, mut queue, mut seen) = (Vec::new(), BinaryHeap::new(), BTreeSet::new());
        while stories.len() < MOST_STORIES {
            for story in next.drain(..) {
                queue.push(Reverse((
                    story.likely_cost(self.scan),
                    story.left.len(),
                    stories.len(),
                )));
                stories.push(story);
            }
            let Some(Reverse((.., index))) = queue.pop() else {
                return Err(misfit("no moves lead from the game's last position to it"));
            };
            let mut story = stories[index].clone();
            if let Some((_, action)) = story.unmade.take().zip(story.moves.last()) {
                let is_made = Rc::make_mut(&mut story.game).enter(action).is_ok();
                next.extend(is_made.then_some(story));
            } else if story.left.is_empty() {
                return Ok(story);
            } else {
                let seats = [story.owner, story.game.position().mover()].map(Seat::index);
                let state = (story.left.clone(), seats, story.scores(), story.may_be_scoreless());
                next = if seen.insert(state) { self.sequels(&story) } else { Vec::new() };
            }
        }
        Err(misfit("too many moves have been made since, to tell what they were"))
    }

    /// The story with each move that may have come next.
    fn sequels(&self, story: &Story) -> Vec<Story> {
        let position = story.game.position();
        let mut turns = self.plays(story);
        if story.may_be_scoreless() {
            let missing = story.missing_tiles(self.scan);
            if position.mover() == story.owner && !missing.is_empty() {
                turns.push((format!("ex.{missing}"), Vec::new()));
            }
            turns.push(("pass".into(), Vec::new()));
        }
        let make = |(text, squares): (String, Vec<usize>)| {
            let ruling = position.judge(&position.state().read_move(&text).ok()?).ok()?;
            let mut story = story.clone();
            story.unmade = Some(ruling.scoring.score);
            story.moves.push(ruling.action);
            story.left.retain(|square| !squares.contains(square));
            story.cost += if squares.is_empty() { cost::SCORELESS_TURN } else { cost::PLAY };
            story.cost += if ruling.unknown_words.is_empty() { 0 } else { cost::UNKNOWN_WORD };
            Some(story)
        };
        turns.into_iter().filter_map(make).collect()
    }

    /// The text of each word that some of the tiles left would complete, with their squares.
    fn plays(&self, story: &Story) -> Vec<(String, Vec<usize>)> {
        let view = story.game.position().view();
        let labels = view.board.into_iter().flatten().map(|cell| cell.tile.map(|tile| tile.label));
        let labels: Vec<_> = labels.zip(self.new).map(|(old, new)| old.or(new.clone())).collect();
        let is_left = |square: &usize| story.left.contains(square);
        let mut plays = Vec::new();
        for (step, direction) in [(1, Direction::Across), (SIDE, Direction::Down)] {
            let runs: BTreeSet<_> = story.left.iter().map(|&at| run(&labels, at, step)).collect();
            for run in &runs {
                // A word cannot stop short of a tile that is already down.
                let starts = (0..run.len()).filter(|&at| at == 0 || is_left(&run[at - 1]));
                let ends =
                    |start| (start + 2..=run.len()).filter(|&at| run.get(at).is_none_or(is_left));
                for word in starts.flat_map(|start| ends(start).map(move |end| &run[start..end])) {
                    let place =
                        Square { row: word[0] / SIDE, column: word[0] % SIDE }.start(direction);
                    let letters: String =
                        word.iter().filter_map(|&at| labels[at].clone()).collect();
                    let squares: Vec<_> = word.iter().copied().filter(is_left).collect();
                    plays.extend(
                        (!squares.is_empty()).then(|| (format!("{place}.{letters}"), squares)),
                    );
                }
            }
        }
        plays
    }
}
