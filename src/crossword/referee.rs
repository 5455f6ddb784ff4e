//! Whether a move is legal, words and all, and how it scores.

use super::notation::{self, Act};
use super::{Action, GameConfig, Play, Position, scoring};
use crate::common::{Scoring, WordScore};
use crate::lexicon::Letter;

/// The words of a play that are not in the list.
pub fn unknown_words(play: &Play, position: &Position, config: &GameConfig) -> Vec<String> {
    let words = scoring::words_formed(&position.board, play, &config.rules).into_iter();
    let is_unknown = |tiles: &Vec<super::Tile>| {
        let letters: Vec<Letter> = tiles.iter().map(|tile| tile.letter()).collect();
        !config.lexicon.trie().contains(&letters)
    };
    let words = words.map(|word| word.tiles()).filter(is_unknown);
    words.map(|tiles| config.rules.tiles.write(&tiles)).collect()
}

/// Reads a turn that may be made here. If it `trusts` the player, any word will do.
fn legal_act(
    text: &str,
    position: &Position,
    config: &GameConfig,
    trusts: bool,
) -> Result<Act, String> {
    let turn = notation::read(text, &position.board, &config.rules)?;
    position.after(&turn, &config.rules)?;
    match &turn.act {
        Act::Phony(_) => Err("a play that was challenged off is no move".into()),
        Act::Known(Action::Play(play)) if !trusts => {
            match &unknown_words(play, position, config)[..] {
                [] => Ok(turn.act),
                [word] => Err(format!("{word} is not in {}", config.lexicon.name())),
                words => {
                    Err(format!("{} are not in {}", words.join(" and "), config.lexicon.name()))
                }
            }
        }
        _ => Ok(turn.act),
    }
}

pub fn legal_move(
    text: &str,
    position: &Position,
    config: &GameConfig,
    trusts: bool,
) -> Result<Action, String> {
    match legal_act(text, position, config, trusts)? {
        Act::Known(action) => Ok(action),
        _ => Err("the tiles that it exchanges are not named".into()),
    }
}

pub fn check(
    text: &str,
    position: &Position,
    config: &GameConfig,
    trusts: bool,
) -> Result<Scoring, String> {
    let Act::Known(Action::Play(play)) = legal_act(text, position, config, trusts)? else {
        return Ok(Scoring::default());
    };
    let rules = &config.rules;
    let describe = |word: &scoring::Formed| {
        let labels = word.tiles().into_iter().map(|tile| rules.tiles.write(&[tile]));
        WordScore {
            word: rules.tiles.write(&word.tiles()),
            letters: labels.zip(word.letter_points(rules)).collect(),
            factor: word.factor(),
            score: word.score(rules),
        }
    };
    Ok(Scoring {
        words: scoring::words_formed(&position.board, &play, rules).iter().map(describe).collect(),
        bonus: scoring::bingo_bonus(&play, rules),
        score: scoring::score(&position.board, &play, rules),
    })
}
