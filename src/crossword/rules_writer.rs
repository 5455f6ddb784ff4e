//! Rules as the text of a rules file, so that they can travel inside a saved game.

use std::fmt::Write;

use super::rules::{Ending, Rules};
use crate::common::Tile;

impl Rules {
    /// The text that [`Rules::parse`] reads as these rules, for two players.
    pub fn to_toml(&self) -> String {
        // Every field is named, so that a new rule cannot be left out by accident.
        let Self {
            seats: _,
            rack,
            bingo,
            exchange_needs,
            scoreless_limit,
            pass_limit,
            scoreless_at_zero,
            ending,
            size: _,
            layout,
            tiles,
        } = self;
        let ending = match ending {
            Ending::Out => "out",
            Ending::LastTurns => "last-turns",
        };
        let mut newer =
            pass_limit.map(|passes| format!("pass_limit = {passes}\n")).unwrap_or_default();
        newer += if *scoreless_at_zero { "" } else { "scoreless_at_zero = false\n" };
        let version = if newer.is_empty() && layout.is_of_first_version() { 1 } else { 2 };
        let mut text = format!(
            "version = {version}\nrack = {rack}\nbingo = {bingo}\nexchange_needs = {exchange_needs}\n\
             scoreless_limit = {scoreless_limit}\n{newer}ending = \"{ending}\"\nlayout = [\n"
        );
        for row in layout.rows() {
            let _ = writeln!(text, "\"{row}\",");
        }
        text += "]\n[tiles]\n";
        // Other programs' files number the letters in the order of this table.
        let letters = (1..=u8::MAX).map_while(|number| tiles.alphabet.numbered(number));
        for tile in [Tile::BLANK].into_iter().chain(letters.map(Tile::of)) {
            let label = if tile.is_blank() { "?" } else { tiles.alphabet.upper(tile.letter()) };
            let _ =
                writeln!(text, "\"{label}\" = [{}, {}]", tiles.all.count(tile), tiles.value(tile));
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crossword::setup::Variant;
    use crate::files::DataPath;

    #[test]
    fn all_rules_that_ship_read_back_as_they_were() {
        for (game, tiles) in Variant::all_shipped(&DataPath::default()) {
            let rules = tiles.unwrap_or(game).rules;
            assert_eq!(Rules::parse(&rules.to_toml()).unwrap(), *rules);
        }
    }
}
