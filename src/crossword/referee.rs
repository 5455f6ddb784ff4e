//! Whether a move fits the board, whether its words are good, and how it scores.

use super::board::Board;
use super::config::GameConfig;
use super::moves::{Action, Play};
use super::position::{Act, Position};
use super::rack::Rack;
use super::rules::Rules;
use super::square::Lane;
use super::{notation, scoring};
use crate::common::{Direction, IllegalMove, Move, Ruling, Scoring, Square, Tile, WordScore};
use crate::lexicon::{Letter, Word};

/// What a move does on this board, if it is well placed. The rack is not looked at.
pub fn resolve(action: &Move, board: &Board, rules: &Rules) -> Result<Act, IllegalMove> {
    let own = |tiles| rules.tiles.own(tiles).ok_or(IllegalMove::OtherGame);
    Ok(match action {
        Move::Pass => Act::Known(Action::Pass),
        Move::HiddenExchange(count) => Act::Swapped(*count),
        Move::Exchange(tiles) if tiles.len() > rules.rack => {
            return Err(IllegalMove::ExchangeTooLarge(rules.rack));
        }
        Move::Exchange(tiles) => Act::Known(Action::Exchange(Rack::from(own(tiles)?))),
        Move::Play { start, direction, word } => {
            let play = lay(*start, *direction, own(word)?, board, rules)?;
            check_placement(&play, board, rules)?;
            Act::Known(Action::Play(play))
        }
        _ => return Err(IllegalMove::OtherGame),
    })
}

/// The tiles that must be added to the board to spell a whole word.
fn lay(
    start: Square,
    direction: Direction,
    word: &[Tile],
    board: &Board,
    rules: &Rules,
) -> Result<Play, IllegalMove> {
    if !rules.layout.contains(start) {
        return Err(IllegalMove::OffBoard);
    }
    let (lane, start) = Lane::through(start, direction);
    let (mut first, mut placed) = (None, Vec::new());
    for (place, &tile) in (start..).zip(word) {
        if place == board.length(lane) {
            return Err(IllegalMove::OffBoard);
        }
        match board.get(lane, place) {
            _ if tile == Tile::BLANK => return Err(IllegalMove::OtherGame),
            Some(held) if held.letter() == tile.letter() => {}
            Some(held) => {
                let [held, wanted] = [held, tile].map(|tile| rules.tiles.named(&[tile]));
                return Err(IllegalMove::Occupied { square: lane.square(place), held, wanted });
            }
            None => {
                first.get_or_insert(place);
                placed.push(tile);
            }
        }
    }
    let first = first.ok_or(IllegalMove::NothingPlaced)?;
    if placed.len() > rules.rack {
        return Err(IllegalMove::TooManyTiles { placed: placed.len(), rack: rules.rack });
    }
    // A single tile may be written alone, without the word that it joins.
    let ends = [start.checked_sub(1), Some(start + word.len())].into_iter().flatten();
    match ends.filter(|_| word.len() > 1).find(|&place| board.get(lane, place).is_some()) {
        Some(place) => Err(IllegalMove::WordGoesOn(lane.square(place))),
        None => Ok(notation::canonical(Play::new(lane, first, &placed), board)),
    }
}

fn check_placement(play: &Play, board: &Board, rules: &Rules) -> Result<(), IllegalMove> {
    let lane = play.lane;
    let places = board.places(play);
    if !board.is_empty() {
        let touching = board.crossed(lane) | board.filled(lane) << 1 | board.filled(lane) >> 1;
        return if places & touching == 0 { Err(IllegalMove::Detached) } else { Ok(()) };
    }
    let centre = rules.centre();
    let (middle, place) = Lane::through(centre, lane.direction());
    if lane != middle || places >> place & 1 == 0 {
        return Err(IllegalMove::MissesCentre(centre));
    }
    if play.tiles().len() < 2 { Err(IllegalMove::TooShort(2)) } else { Ok(()) }
}

/// The words of a play that pass a test.
fn words_that(
    play: &Play,
    board: &Board,
    rules: &Rules,
    test: impl Fn(&[Letter]) -> bool,
) -> Vec<String> {
    let words = scoring::words_formed(board, play, rules).into_iter().map(|word| word.tiles());
    let passes = |tiles: &Vec<Tile>| test(&Word::from_iter(tiles.iter().map(|tile| tile.letter())));
    words.filter(passes).map(|tiles| rules.tiles.write(&tiles)).collect()
}

/// The words of a play that are neither in the list nor doubtful.
pub fn unknown_words(play: &Play, position: &Position, config: &GameConfig) -> Vec<String> {
    let is_unknown =
        |word: &[Letter]| !config.lexicon.trie().contains(word) && !config.lexicon.doubts(word);
    words_that(play, &position.board, &config.rules, is_unknown)
}

/// The doubtful words of a play, in capitals.
pub fn doubtful_words(play: &Play, board: &Board, config: &GameConfig) -> Vec<String> {
    let words = words_that(play, board, &config.rules, |word| config.lexicon.doubts(word));
    words.iter().map(|word| word.to_uppercase()).collect()
}

/// What a move does, if it can be made here whatever its words.
fn possible(action: &Move, position: &Position, rules: &Rules) -> Result<Act, IllegalMove> {
    let act = resolve(action, &position.board, rules)?;
    position.clone().make(&act, rules).map(|()| act)
}

/// A move as the search has it. If it `trusts` the player, any word will do.
pub fn legal_move(
    action: &Move,
    position: &Position,
    config: &GameConfig,
    trusts: bool,
) -> Result<Action, IllegalMove> {
    let Act::Known(action) = possible(action, position, &config.rules)? else {
        return Err(IllegalMove::HiddenExchange);
    };
    let doubted = action.play().filter(|_| !trusts);
    let words = doubted.map(|play| unknown_words(play, position, config)).unwrap_or_default();
    IllegalMove::unless_known(words, &config.lexicon).map(|()| action)
}

pub fn judge(
    action: &Move,
    position: &Position,
    config: &GameConfig,
) -> Result<Ruling, IllegalMove> {
    let (board, rules) = (&position.board, &*config.rules);
    let act = possible(action, position, rules)?;
    let mut ruling = Ruling::plain(written(&act, board, rules));
    if let Act::Known(Action::Play(play)) = &act {
        ruling.scoring = breakdown(play, board, rules);
        ruling.scoring.doubtful_words = doubtful_words(play, board, config);
        ruling.unknown_words = unknown_words(play, position, config);
    }
    Ok(ruling)
}

/// A move as it is usually written.
pub fn written(act: &Act, board: &Board, rules: &Rules) -> Move {
    match act {
        Act::Known(action) => notation::written(action, board, rules),
        Act::Swapped(count) => Move::HiddenExchange(*count),
    }
}

fn breakdown(play: &Play, board: &Board, rules: &Rules) -> Scoring {
    let describe = |word: &scoring::Formed| {
        let labels = word.tiles().into_iter().map(|tile| rules.tiles.write(&[tile]));
        WordScore {
            word: rules.tiles.write(&word.tiles()),
            letters: labels.zip(word.letter_points(rules)).collect(),
            factor: word.factor(),
            score: word.score(rules),
        }
    };
    Scoring {
        words: scoring::words_formed(board, play, rules).iter().map(describe).collect(),
        doubtful_words: Vec::new(),
        bonus: scoring::bingo_bonus(play, rules),
        score: scoring::score(board, play, rules),
    }
}
