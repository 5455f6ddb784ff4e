//! Moves as people write them: `8g quiz`, `H8 (Q)UIZ`, `H8 .UIZ`, `-ABC`.

use crate::bits;
use crate::crossword::notation::{self, Act};
use crate::crossword::{Action, Board, Lane, Position, Rules, Tile};

/// A play in the engine's notation, from one that may have dots or parentheses for the letters that
/// it plays through.
pub fn spell_out(at: &str, word: &str, board: &Board, rules: &Rules) -> Result<String, String> {
    let (lane, start) = notation::read_square(at, board)?;
    let bare = word.replace(['(', ')'], "");
    let mut tiles = Vec::new();
    let mut rest = bare.as_str();
    while !rest.is_empty() {
        let place = start + tiles.len();
        if place == board.size() {
            return Err("it runs off the board".into());
        }
        let held = || {
            board
                .get(lane, place)
                .ok_or(format!("it has a dot for {}, which is empty", lane.square(place)))
        };
        let (tile, later) = match rest.strip_prefix('.') {
            Some(later) => (held()?, later),
            None => rules.tiles.read_played(rest)?,
        };
        tiles.push(tile);
        rest = later;
    }
    Ok(format!("{}.{}", Lane::coordinates(lane, start), rules.tiles.write(&tiles)))
}

/// Each move that the text may mean. There are several where it is in doubt which letter is a blank.
pub fn readings(text: &str, position: &Position, rules: &Rules) -> Result<Vec<String>, String> {
    let (text, board) = (text.trim(), &position.board);
    let (first, rest) =
        text.split_once(|c: char| c.is_whitespace() || c == '.').unwrap_or((text, ""));
    let keyword = first.to_ascii_lowercase();
    let rest = rest.split_whitespace().collect::<String>();
    let written = match keyword.as_str() {
        "pass" | "-" if rest.is_empty() => "pass".into(),
        "ex" | "exch" | "exchange" | "swap" | "-" => format!("ex.{rest}"),
        _ if first.starts_with('-') => format!("ex.{}{rest}", &first[1..]),
        _ if rest.is_empty() => {
            return Err("a move is written like 8G QUIZ, G8 (Q)UIZ, -ABC or pass".into());
        }
        _ => spell_out(first, &rest, board, rules)?,
    };
    let turn = notation::read(&written, board, rules)?;
    let play = match turn.act {
        Act::Known(Action::Play(play)) => play,
        Act::Known(action) => {
            return position
                .after(&turn, rules)
                .map(|_| vec![notation::write(&action, board, rules)]);
        }
        _ => return position.after(&turn, rules).map(|_| vec![written]),
    };
    let with_blanks = |blanks: u32| {
        let mut play = play;
        play.tiles_mut().iter_mut().for_each(|tile| *tile = Tile::of(tile.letter()));
        bits::ones(blanks)
            .for_each(|at| play.tiles_mut()[at] = Tile::blank_as(play.tiles()[at].letter()));
        position
            .after_move(Action::Play(play), rules)
            .map(|_| notation::write(&Action::Play(play), board, rules))
    };
    // Only a word in both cases says which letters are blanks.
    let is_marked =
        rest.contains(char::is_uppercase) && play.tiles().iter().any(|tile| tile.is_blank());
    let marked = (0..).zip(play.tiles()).map(|(at, tile)| u32::from(tile.is_blank()) << at).sum();
    if let Some(meant) = with_blanks(marked).ok().filter(|_| is_marked) {
        return Ok(vec![meant]);
    }
    let count = play.tiles().len() as u32;
    let with_so_many = |blanks| {
        (0..1u32 << count)
            .filter(|set| set.count_ones() == blanks)
            .filter_map(|set| with_blanks(set).ok())
            .collect::<Vec<_>>()
    };
    (0..=count)
        .map(with_so_many)
        .find(|found| !found.is_empty())
        .map_or_else(|| with_blanks(0).map(|meant| vec![meant]), Ok)
}

/// The move with CH as the tile `[CH]`, as a word list reads it, if that makes a difference.
pub fn with_digraphs(text: &str, rules: &Rules) -> Option<String> {
    let (at, mut word) = text.trim().split_once([' ', '.'])?;
    let alphabet = &rules.tiles.alphabet;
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
