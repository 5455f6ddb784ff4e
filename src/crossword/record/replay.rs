//! Checking a record, event by event.

use crate::crossword::notation::{self, Act, Turn};
use crate::crossword::{Action, Position, Rack, Rules, cgp, scoring, shorthand};
use crate::games::record::{Deed, Event, Record, Replay};

struct Replayer {
    rules: Rules,
    position: Position,
    /// The tiles that each player showed in a play that was challenged off.
    shown: [Rack; 2],
    /// The last event, if it put tiles on the board: its player, its score, and how to take it back.
    last_play: Option<(usize, i32, Position, Turn)>,
}

/// Each position is as its mover saw it. The record's moves and scores are put in standard form.
pub fn replay(start: &Position, rules: &Rules, record: &mut Record) -> Replay<Position> {
    // Clubs and countries differ on exchanges, and the record shows what was allowed.
    let (mut rules, mut seen) = (rules.clone(), Vec::new());
    rules.exchange_needs = 1;
    let mut replayer =
        Replayer { rules, position: start.clone(), shown: Default::default(), last_play: None };
    for (at, event) in record.events.iter_mut().enumerate() {
        seen.extend(replayer.apply(event).map_err(|problem| (at, problem))?);
    }
    let mover = replayer.position.state.mover;
    replayer.hold(&record.racks[mover]).map_err(|problem| (record.events.len(), problem))?;
    seen.push(replayer.position);
    Ok(seen)
}

impl Replayer {
    /// Gives the mover a rack, and what could be seen of the other.
    fn hold(&mut self, racks: &str) -> Result<(), String> {
        let (mine, theirs) = cgp::read_racks(racks, &self.rules)?;
        let state = self.position.state;
        let mine = if mine.is_empty() { self.shown[state.mover] } else { mine };
        let shown = if theirs.is_empty() { self.shown[state.waiter()] } else { theirs };
        self.position
            .know_racks(mine, shown, &self.rules)
            .or_else(|_| self.position.know_racks(mine, theirs, &self.rules))
    }

    /// Returns the position before a move.
    fn apply(&mut self, event: &mut Event) -> Result<Option<Position>, String> {
        let mut scores = self.position.state.scores;
        let mut before = None;
        let own_play = self.last_play.take().filter(|last| last.0 == event.player);
        match (event.deed.clone(), own_play) {
            (Deed::Move(text), _) => before = Some(self.make(&text, event)?),
            (Deed::Withdrawn, Some((player, score, earlier, turn))) => {
                self.position = earlier.after(&turn, &self.rules)?;
                self.shown[player] = if let Act::Phony(play) = turn.act {
                    play.tiles().into()
                } else {
                    Rack::default()
                };
                event.score = -score;
            }
            (Deed::Withdrawn, None) => {
                return Err("there is no play of this player's to take back".into());
            }
            (Deed::Leftover(tiles), _) => {
                let value =
                    self.rules.tiles.total(&self.rules.tiles.read_rack(&tiles, self.rules.rack)?);
                if ![value, 2 * value, -value].contains(&event.score) {
                    return Err(format!(
                        "the tiles {tiles} are worth {value}, so {:+} is neither their value nor twice it",
                        event.score
                    ));
                }
                self.position.state.over = true;
            }
            (Deed::Bonus | Deed::Time, _) => {}
        }
        let old = scores[event.player];
        let score = event.score;
        if old.checked_add(score).filter(|total| total.abs() <= cgp::MAX_POINTS)
            != Some(event.total)
        {
            return Err(format!(
                "the total is {}, but {old} {score:+} is {}",
                event.total,
                i64::from(old) + i64::from(score)
            ));
        }
        scores[event.player] = event.total;
        self.position.state.scores = scores;
        Ok(before)
    }

    fn make(&mut self, text: &str, event: &mut Event) -> Result<Position, String> {
        let state = &mut self.position.state;
        state.mover = event.player;
        // A game may go on past the usual scoreless turns, and a pass may follow the last play.
        let is_done = state.is_played_out(&self.rules);
        state.scoreless = state.scoreless.min(self.rules.scoreless_limit - 1);
        state.over = is_done;
        self.hold(&event.rack)?;
        let (before, rules) = (self.position.clone(), &self.rules);
        let text = match text.split_once(' ') {
            Some((at, word)) => shorthand::spell_out(at, word, &before.board, rules)?,
            None => text.into(),
        };
        let turn = notation::read(&text, &before.board, rules)?;
        let (action, score) = standard(&turn, &before, rules)?;
        if !(is_done && action == "pass") {
            self.position = before.after(&turn, rules)?;
        }
        if score != event.score {
            return Err(format!("{action} scores {score}, not {}", event.score));
        }
        if let Act::Known(Action::Play(play)) = turn.act {
            self.last_play =
                Some((event.player, score, before.clone(), Turn { act: Act::Phony(play), ..turn }));
        }
        event.deed = Deed::Move(action);
        self.shown[event.player] = Rack::default();
        Ok(before)
    }
}

/// A move as a record writes it, and its score.
pub fn standard(turn: &Turn, position: &Position, rules: &Rules) -> Result<(String, i32), String> {
    match &turn.act {
        Act::Phony(_) => Err("a record has a play that was challenged off as two events".into()),
        _ if turn.rack.is_some() || turn.bonus > 0 || turn.turn_lost => {
            Err("a record has no rack or challenge inside a move".into())
        }
        Act::Swapped(count) => Ok((format!("ex.{count}"), 0)),
        Act::Known(action) => {
            let score =
                action.play().map_or(0, |play| scoring::score(&position.board, play, rules));
            Ok((notation::write(action, &position.board, rules), score))
        }
    }
}
