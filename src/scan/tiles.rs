//! Settles what each tile is from its reading, the set of tiles, and the word list.

use super::SURE;
use super::grid::SIDE;
use super::model::{LETTERS, Reading, likeliest};

/// How often a printed value is misread, which keeps a value from overruling a clear letter.
const MISREAD_VALUE: f32 = 0.03;
/// The odds of a letter that the set lacks, and of a word that the list lacks.
const FOREIGN_LETTER: f32 = 0.01;
const UNKNOWN_WORD: f32 = 0.03;
/// A letter with less chance than this is not tried in words.
const UNLIKELY: f32 = 0.004;

/// A set of tiles, by the letters that the model knows.
#[derive(Clone, Debug)]
pub struct TileSet {
    /// None for a game's own tiles.
    pub name: Option<String>,
    /// The count and the value of each letter that the set has.
    pub letters: [Option<(usize, usize)>; LETTERS.len()],
    pub blanks: usize,
    pub total: usize,
}

/// One app prints 0 on a blank, and the others print nothing.
fn blank_value(reading: &Reading) -> f32 {
    reading.values[0] + reading.no_value
}

impl TileSet {
    /// The chance that the reading gives to the value that a letter should have.
    fn own_value(&self, reading: &Reading, letter: usize) -> f32 {
        let value = self.letters[letter].and_then(|(_, value)| reading.values.get(value));
        value.copied().unwrap_or(0.0)
    }

    /// How well each letter explains both the letter and the value that were read.
    fn weights(&self, reading: &Reading) -> [f32; LETTERS.len()] {
        let any = MISREAD_VALUE + 0.1 * blank_value(reading) + reading.hidden_value;
        std::array::from_fn(|letter| {
            let odds = if self.letters[letter].is_some() { 1.0 } else { FOREIGN_LETTER };
            reading.letters[letter] * odds * (any + self.own_value(reading, letter))
        })
    }

    /// The logarithm of how well the set explains these tiles.
    pub fn fit<'a>(&self, tiles: impl Iterator<Item = &'a Reading>) -> f32 {
        tiles.map(|tile| (self.weights(tile).iter().sum::<f32>() + 1e-9).ln()).sum()
    }
}

#[derive(Clone, Debug)]
pub struct Tile {
    pub reading: Reading,
    /// The chance of each letter.
    chances: [f32; LETTERS.len()],
    /// The chance that it is a blank.
    blank: f32,
    pub is_doubtful: bool,
}

fn shares(weights: [f32; LETTERS.len()]) -> [f32; LETTERS.len()] {
    let total = weights.iter().sum::<f32>() + f32::MIN_POSITIVE;
    weights.map(|weight| weight / total)
}

impl Tile {
    pub fn on_board(reading: &Reading, set: &TileSet) -> Self {
        let chances = shares(set.weights(reading));
        let own = set.own_value(reading, likeliest(&chances));
        let other = reading.values[1..].iter().sum::<f32>() - own;
        // Blanks are rare, and a value that is neither 0 nor the letter's own was misread.
        let blank = 0.3 * blank_value(reading) + 0.2 * reading.hidden_value;
        let blank = blank / (blank + own + 0.3 * other + reading.hidden_value);
        Self { reading: reading.clone(), chances, blank, is_doubtful: false }
    }

    pub fn on_rack(reading: &Reading, set: &TileSet) -> Self {
        Self { blank: reading.no_letter, ..Self::on_board(reading, set) }
    }

    fn letter(&self) -> usize {
        likeliest(&self.chances)
    }

    pub fn is_blank(&self) -> bool {
        self.blank > 0.5
    }

    fn has_sure_letter(&self) -> bool {
        self.chances[self.letter()] >= SURE
    }

    pub fn is_sure_on_board(&self) -> bool {
        !self.is_doubtful && self.has_sure_letter() && self.blank.max(1.0 - self.blank) >= SURE
    }

    pub fn is_sure_on_rack(&self) -> bool {
        self.blank >= SURE || self.is_sure_on_board()
    }

    pub fn board_text(&self) -> String {
        let letter = LETTERS[self.letter()];
        let text = if letter.chars().count() > 1 { format!("[{letter}]") } else { letter.into() };
        if self.is_blank() { text.to_lowercase() } else { text }
    }

    pub fn rack_text(&self) -> String {
        if self.is_blank() { "?".into() } else { self.board_text() }
    }
}

/// The squares of the unbroken line of tiles through one, across with a `step` of 1, or else down.
pub fn run<T>(board: &[Option<T>], square: usize, step: usize) -> Vec<usize> {
    let start = if step == 1 { square - square % SIDE } else { square % SIDE };
    let line: Vec<_> = (0..SIDE).map(|at| start + at * step).collect();
    let mut runs = line.split(|&at| board[at].is_none());
    runs.find(|run| run.contains(&square)).unwrap_or_default().into()
}

/// Where a tile may be one of several letters, favours those that make words.
pub fn weigh_words(board: &mut [Option<Tile>], is_word: &dyn Fn(&str) -> bool) {
    for square in 0..board.len() {
        let Some(tile) = &board[square] else { continue };
        if tile.chances.iter().filter(|&&chance| chance >= UNLIKELY).count() < 2 {
            continue;
        }
        let runs = [1, SIDE].map(|step| run(board, square, step));
        let weight = |letter: usize| {
            let spell = |&at: &usize| {
                board[at]
                    .as_ref()
                    .map(|it| LETTERS[if at == square { letter } else { it.letter() }])
            };
            let is_good = |run: &Vec<usize>| {
                run.len() < 2 || is_word(&run.iter().filter_map(spell).collect::<String>())
            };
            let chance = tile.chances[letter];
            if chance >= UNLIKELY && runs.iter().all(is_good) {
                chance
            } else {
                chance * UNKNOWN_WORD
            }
        };
        let (chances, letter) = (shares(std::array::from_fn(weight)), tile.letter());
        if let Some(tile) = &mut board[square] {
            tile.chances = chances;
            tile.is_doubtful |= tile.letter() != letter;
        }
    }
}

/// Holds the tiles in view to the set's counts.
pub fn weigh_counts(mut tiles: Vec<&mut Tile>, set: &TileSet) {
    tiles.sort_by_key(|tile| u32::MAX - (tile.blank * 1e6) as u32);
    let are_blanks_found = tiles.iter().take_while(|it| it.blank >= SURE).count() == set.blanks;
    for tile in tiles.iter_mut().skip(set.blanks) {
        tile.is_doubtful |= tile.is_blank() && !are_blanks_found;
        tile.blank = if are_blanks_found || tile.is_blank() { 0.0 } else { tile.blank };
    }
    for (letter, own) in set.letters.iter().enumerate() {
        let is_it = |tile: &&mut &mut Tile| !tile.is_blank() && tile.letter() == letter;
        let copies: Vec<_> = tiles.iter_mut().filter(is_it).collect();
        if copies.len() > own.map_or(0, |(count, _)| count) {
            copies.into_iter().for_each(|tile| tile.is_doubtful = true);
        }
    }
}
