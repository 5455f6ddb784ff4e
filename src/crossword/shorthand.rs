//! Moves as people write them: `8g quiz`, `H8 (Q)UIZ`, `H8 .UIZ`, `-ABC`.

use super::board::Board;
use super::moves::{Action, Play};
use super::position::{Act, Position};
use super::rules::Rules;
use super::{notation, referee};
use crate::bits;
use crate::common::{IllegalMove, Move, Tile};
use crate::error::Error;

/// Reads a play that may have dots or parentheses for the letters that it plays through.
pub fn spell_out(at: &str, word: &str, board: &Board, rules: &Rules) -> Result<Move, Error> {
    let (lane, start) = notation::read_square(at, rules)?;
    let bare = rules.tiles.alphabet.respell(word).replace(['(', ')'], "");
    let mut tiles = Vec::new();
    let mut rest = bare.as_str();
    while !rest.is_empty() {
        let place = start + tiles.len();
        if place == board.length(lane) {
            return Err(IllegalMove::OffBoard.into());
        }
        let stray_dot = || {
            let square = lane.square(place);
            refusal!(BadMove, "it has a dot for {square}, which is empty")
        };
        let (tile, later) = match rest.strip_prefix('.') {
            Some(later) => (board.get(lane, place).ok_or_else(stray_dot)?, later),
            None => rules.tiles.read_played(rest)?,
        };
        tiles.push(tile);
        rest = later;
    }
    let word = rules.tiles.named(&tiles);
    Ok(Move::Play { start: lane.square(start), direction: lane.direction(), word })
}

/// Each move that the text may mean. There are several where it is in doubt which letter is a blank.
pub fn readings(text: &str, position: &Position, rules: &Rules) -> Result<Vec<Move>, Error> {
    let (text, board) = (text.trim(), &position.board);
    let (first, rest) =
        text.split_once(|c: char| c.is_whitespace() || c == '.').unwrap_or((text, ""));
    let rest = rest.split_whitespace().collect::<String>();
    let action = match first.to_ascii_lowercase().as_str() {
        "pass" | "-" if rest.is_empty() => Move::Pass,
        "ex" | "exch" | "exchange" | "swap" | "-" => notation::read_exchange(&rest, rules)?,
        _ if first.starts_with('-') => {
            notation::read_exchange(&format!("{}{rest}", &first[1..]), rules)?
        }
        _ if rest.is_empty() => {
            bail!(BadMove, "a move is written like 8G QUIZ, G8 (Q)UIZ, -ABC or pass");
        }
        _ => spell_out(first, &rest, board, rules)?,
    };
    Ok(match referee::resolve(&action, board, rules)? {
        Act::Known(Action::Play(play)) => {
            // Only a word in both cases, or with a `[?א]`, says which letters are blanks.
            let is_marked = rest.contains(char::is_uppercase) && rest.contains(char::is_lowercase)
                || rest.contains('?');
            with_fewest_blanks(play, is_marked, position, rules)?
        }
        act => position.clone().make(&act, rules).map(|()| vec![action])?,
    })
}

/// The ways to make a play's word with the fewest blanks, unless its own are meant and will do.
fn with_fewest_blanks(
    play: Play,
    is_marked: bool,
    position: &Position,
    rules: &Rules,
) -> Result<Vec<Move>, IllegalMove> {
    let made = |play: Play| {
        let action = Action::Play(play);
        let next = position.after_move(action, rules);
        next.map(|_| notation::written(&action, &position.board, rules))
    };
    if let Some(meant) = made(play).ok().filter(|_| is_marked) {
        return Ok(vec![meant]);
    }
    let with_blanks = |blanks: u32| {
        let mut play = play;
        play.tiles_mut().iter_mut().for_each(|tile| *tile = Tile::of(tile.letter()));
        bits::ones(blanks)
            .for_each(|at| play.tiles_mut()[at] = Tile::blank_as(play.tiles()[at].letter()));
        made(play)
    };
    let count = play.tiles().len() as u32;
    let with_so_many = |blanks| {
        let sets = (0..1u32 << count).filter(|set| set.count_ones() == blanks);
        sets.filter_map(|set| with_blanks(set).ok()).collect::<Vec<_>>()
    };
    let found = (0..=count).map(with_so_many).find(|found| !found.is_empty());
    found.map_or_else(|| with_blanks(0).map(|meant| vec![meant]), Ok)
}

/// The move with CH as the tile `[CH]`, as a word list reads it, if that makes a difference.
pub fn with_digraphs(text: &str, rules: &Rules) -> Option<String> {
    let alphabet = &rules.tiles.alphabet;
    let text = alphabet.respell(text);
    let (at, mut word) = text.trim().split_once([' ', '.'])?;
    let mut joined = format!("{at} ");
    let mut is_changed = false;
    while let Some(first) = word.chars().next() {
        let digraph =
            alphabet.first_of_word(word).filter(|&(letter, _)| alphabet.is_digraph(letter));
        let (tile, rest) =
            word.split_at(digraph.map_or(first.len_utf8(), |(_, rest)| word.len() - rest.len()));
        let is_bare = digraph.is_some() && first != '[';
        joined.extend(if is_bare { ["[", tile, "]"] } else { ["", tile, ""] });
        is_changed |= is_bare;
        word = rest;
    }
    is_changed.then_some(joined)
}
