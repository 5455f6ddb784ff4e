//! The opponent's last move, from the opcode `lm` of a CGP, with the position that it was made in.

use super::board::Board;
use super::config::GameConfig;
use super::moves::{Action, Play};
use super::position::{Act, Position};
use super::rack::Rack;
use super::{notation, referee, scoring, shorthand};
use crate::bits;
use crate::common::{Move, Square, Tile};

/// In a longer word, more tiles are not tried as both new and played through.
const MOST_IN_DOUBT: usize = 10;

/// `None` unless the move fits the position and can tell something of the opponent's rack.
pub fn read(text: &str, now: &Position, config: &GameConfig) -> Option<(Position, Act)> {
    let mut before = now.clone();
    let state = &mut before.state;
    state.mover = now.state.waiter();
    state.racks[state.mover] = Rack::default();
    (state.scoreless, state.passes) = (state.scoreless.saturating_sub(1), 0);
    if state.bag == 0 || state.over || state.seats != 2 {
        return None;
    }
    let (first, rest) = text.split_once(['.', ' ']).unwrap_or((text, ""));
    let exchanged = match first.to_ascii_lowercase().as_str() {
        "pass" | "-" => return Some((before, Act::Known(Action::Pass))),
        "ex" => Some(rest),
        _ => first.strip_prefix('-'),
    };
    if let Some(tiles) = exchanged {
        let count = match notation::read_exchange(tiles, &config.rules).ok()? {
            Move::Exchange(tiles) => tiles.len(),
            Move::HiddenExchange(count) => count,
            _ => return None,
        };
        state.exchanges[state.mover] = state.exchanges[state.mover].saturating_sub(1);
        let is_possible = (1..=state.exchangeable(&config.rules)).contains(&count);
        return is_possible.then_some((before, Act::Swapped(count)));
    }
    let (board, play) = take_back(first, rest, &now.board, config)?;
    state.scores[state.mover] -= scoring::score(&board, &play, &config.rules);
    state.bag += play.tiles().len();
    Some((Position { board, ..before }, Act::Known(Action::Play(play))))
}

/// Whether the move can have been the last, in a position where `read` makes no use of one.
pub fn is_idle(text: &str, now: &Position, config: &GameConfig) -> bool {
    let (first, rest) = text.split_once(['.', ' ']).unwrap_or((text, ""));
    let is_play = notation::read_square(first, &config.rules).is_ok();
    (now.state.bag == 0 || now.state.over || now.state.seats != 2)
        && (!is_play || take_back(first, rest, &now.board, config).is_some())
}

/// The board before a play, and that play. Unless dots stand for the letters that it went through,
/// it is taken to have placed as many of its word's tiles as it can have.
fn take_back(at: &str, word: &str, board: &Board, config: &GameConfig) -> Option<(Board, Play)> {
    let rules = &config.rules;
    let written = shorthand::spell_out(at, word, board, rules).ok()?;
    let (lane, start) = notation::read_square(at, rules).ok()?;
    let tiles = rules.tiles.own(written.word()?)?;
    let places = start..start + tiles.len();
    let letter_at = |place| board.get(lane, place).map(Tile::letter);
    if !places.clone().map(letter_at).eq(tiles.iter().map(|tile| Some(tile.letter()))) {
        return None;
    }
    let mut lettered = 0u32;
    let spelt = rules.tiles.alphabet.respell(word);
    let (mut rest, mut is_in_brackets) = (&*spelt, false);
    for place in places {
        rest = rest.trim_start_matches(|c| {
            is_in_brackets = c == '(' || is_in_brackets && c != ')';
            matches!(c, '(' | ')')
        });
        lettered |= u32::from(!is_in_brackets && !rest.starts_with('.')) << place;
        rest = rest.strip_prefix('.').or_else(|| Some(rules.tiles.read_played(rest).ok()?.1))?;
    }
    let in_doubt: Vec<usize> =
        bits::ones(lettered & board.crossed(lane)).take(MOST_IN_DOUBT).collect();
    let mut kept_sets: Vec<u32> = (0..1 << in_doubt.len()).collect();
    kept_sets.sort_by_key(|kept| kept.count_ones());
    kept_sets.into_iter().find_map(|kept| {
        let placed = bits::ones(kept).fold(lettered, |placed, at| placed & !(1 << in_doubt[at]));
        let mut before = board.clone();
        bits::ones(placed).for_each(|place| before.set(lane, place, None));
        let Ok(Act::Known(Action::Play(play))) = referee::resolve(&written, &before, rules) else {
            return None;
        };
        let leaves_words = |place| {
            let (across, at) = (lane.crossing(place), lane.number());
            let sides = [at.checked_sub(1), Some(at + 1)].into_iter().flatten();
            sides.filter(|&side| side < rules.size && before.get(across, side).is_some()).all(
                |side| {
                    let word = before.word(across, before.extent(across, side));
                    word.len() < 2 || config.lexicon.trie().contains(&word)
                },
            )
        };
        let is_sound =
            bits::ones(placed).all(leaves_words) && is_connected(&before, rules.centre());
        is_sound.then_some((before, play))
    })
}

/// Whether every tile is joined to the centre.
fn is_connected(board: &Board, centre: Square) -> bool {
    let mut apart: Vec<Square> = board.tiles().map(|(square, _)| square).collect();
    let mut joined: Vec<Square> = apart.extract_if(.., |square| *square == centre).collect();
    while let Some(Square { row, column }) = joined.pop() {
        let is_next =
            |other: &mut Square| other.row.abs_diff(row) + other.column.abs_diff(column) == 1;
        joined.extend(apart.extract_if(.., is_next));
    }
    apart.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crossword::testing;

    #[test]
    fn the_tiles_that_were_placed_are_told_from_those_played_through() {
        let config = testing::config("scrabble");
        let rules = &config.rules;
        for (moves, last) in [
            ("8D.WAFTED", "8D.WAFTED"),
            ("8D.WAFTED F6.OAFS", "F6.OAFS"),
            ("8G.QUIZ J8.ZAS", "J8.(Z)AS"),
            ("8E.WAFT 8E.WAFTED", "8E.....ED"),
            ("8E.CART I8.SO", "I8.SO"),
        ] {
            let mut position = Position::new(rules);
            let mut before = position.clone();
            let mut placed = Vec::new();
            for text in moves.split(' ') {
                let act = referee::resolve(
                    &notation::read_move(text, rules).unwrap(),
                    &position.board,
                    rules,
                )
                .unwrap();
                before = position.clone();
                position.make(&act, rules).unwrap();
                let Act::Known(action) = act else { panic!("{text} is a play") };
                placed = action.tiles().to_vec();
            }
            let Some((found, Act::Known(action))) = read(last, &position, &config) else {
                panic!("{last} fits")
            };
            assert_eq!((found, action.tiles()), (before, &placed[..]), "{last}");
            assert!(read("8D.WOFTED", &position, &config).is_none());
        }
    }
}
