//! Sets of tiles: those that ship, and the tables of spreadsheets and of other programs.

use crate::crossword::TileSet;
use crate::crossword::tile_table::TilesError;
use crate::files::{self, Row, Table, TableError};
use crate::lexicon::Language;

/// The tiles that a recorded game is tried with, if it names none.
pub const LANGUAGES: [&str; 7] =
    ["english", "catalan", "dutch", "french", "german", "polish", "spanish"];

const WANTED: &str = "a tile, its count and its value";
const HEADING: &str = "tile,count,value";
const BLANKS: [&str; 7] = ["?", "*", "_", "blank", "blanks", "joker", "wildcard"];
const TILE_HEADINGS: [&str; 8] =
    ["tile", "tiles", "letter", "letters", "label", "lettre", "buchstabe", "letra"];
const COUNT_HEADINGS: [&str; 14] = [
    "count",
    "counts",
    "quantity",
    "qty",
    "number",
    "amount",
    "frequency",
    "freq",
    "distribution",
    "tiles",
    "anzahl",
    "aantal",
    "nombre",
    "cantidad",
];
const VALUE_HEADINGS: [&str; 12] = [
    "value", "values", "point", "points", "pts", "score", "wert", "punkte", "punten", "valeur",
    "valor", "puntos",
];

/// The columns of a tile's label, its count and its value.
type Columns = [usize; 3];

/// The label in a cell, with `?` for the blank. A longer one is a title or a total.
fn label(cell: &str) -> Option<&str> {
    let bare = cell.trim_matches(['[', ']', '(', ')', '|']);
    if BLANKS.contains(&bare.to_lowercase().trim_end_matches(" tile")) {
        return Some("?");
    }
    Some(bare)
        .filter(|bare| (1..=3).contains(&bare.chars().count()) && !bare.eq_ignore_ascii_case("sum"))
}

fn first_text(row: &Row) -> Option<usize> {
    row.filled().find(|&column| row.number(column).is_none())
}

fn is_title(row: &Row) -> bool {
    let is_labelled = first_text(row).is_some_and(|column| label(row.cell(column)).is_some());
    match row.numeric().count() {
        0 => !is_labelled || row.filled().count() > 2,
        1 => !is_labelled,
        _ => row.filled().count() > row.numeric().count() + 2 && !is_labelled,
    }
}

/// The columns that a heading names, if it names a count and a value once each.
fn named_columns(heading: &Row, first: &Row) -> Option<Columns> {
    let only = |is_wanted: &dyn Fn(usize) -> bool| {
        let mut columns = first
            .numeric()
            .filter(|&column| !heading.names(column, &["total"]) && is_wanted(column));
        columns.next().filter(|_| columns.next().is_none())
    };
    let value = only(&|column| heading.names(column, &VALUE_HEADINGS))?;
    let count = only(&|column| column != value && heading.names(column, &COUNT_HEADINGS))?;
    let is_tile =
        |&column: &usize| heading.names(column, &TILE_HEADINGS) && first.number(column).is_none();
    Some([heading.filled().find(is_tile).or(first_text(first))?, count, value])
}

/// The columns in the order of Macondo, MAGPIE and wolges: the label, perhaps its lowercase, the
/// count and the value.
fn usual_columns(row: &Row) -> Option<Columns> {
    let tile = first_text(row)?;
    let count = (tile + 1..tile + 3).find(|&column| row.number(column).is_some())?;
    Some([tile, count, count + 1])
}

/// Whether the rows bear out the usual order. A blank shows it best, as it has a count and no value.
fn has_usual_order(table: &Table) -> bool {
    let placed =
        || table.rows().filter_map(|row| usual_columns(&row).map(|columns| (row, columns)));
    let blank = placed().find(|(row, [tile, ..])| label(row.cell(*tile)) == Some("?"));
    match blank.map(|(row, [_, count, value])| {
        [count, value].map(|column| row.number(column) == Some(0.0))
    }) {
        Some([false, true]) => true,
        Some([true, false]) => false,
        _ => {
            let is_heading = |top: &Row| {
                top.filled().count() > 2
                    && top.numeric().next().is_none()
                    && top.cells.len() <= table.first.cells.len()
            };
            // After the value may come a flag for vowels.
            let has_more = |(row, [.., value]): (Row, Columns)| {
                row.number(value + 1).is_some_and(|flag| flag > 1.0)
            };
            !table.heading.as_ref().is_some_and(is_heading) && !placed().any(has_more)
        }
    }
}

fn read_row(row: &Row, columns: Option<Columns>) -> Result<(String, (u32, u32)), TableError> {
    let whole = |column| {
        // 1,000 and 1.000 may be a thousand or one.
        let is_clear = !row.cell(column).ends_with(",000") && !row.cell(column).ends_with(".000");
        let number = row.number(column).filter(|number| is_clear && number.fract() == 0.0)?;
        u32::try_from(number as i64).ok()
    };
    let read = |[tile, count, value]: Columns| {
        let is_bare_blank = row.cell(tile).is_empty() && whole(value) == Some(0);
        let label = if is_bare_blank { "?" } else { label(row.cell(tile))? };
        Some((label.into(), (whole(count)?, whole(value)?)))
    };
    columns.and_then(read).ok_or_else(|| row.is_not(WANTED))
}

impl TileSet {
    pub fn of_language(language: Language) -> Self {
        let rows = language.tiles().map(|(label, count, value)| (label.into(), (count, value)));
        Self::from_rows(rows.collect()).expect("the tiles that ship are tested")
    }

    /// A table that is read by its heading, or else in the usual order.
    pub fn from_csv(text: &str) -> Result<Self, TilesError> {
        let table = Table::read(text, WANTED, is_title)?;
        let first = &table.first;
        let named = table.heading.as_ref().and_then(|heading| named_columns(heading, first));
        let rows = table.rows().map(|row| read_row(&row, named.or_else(|| usual_columns(&row))));
        let rows = rows.collect::<Result<_, _>>()?;
        if named.is_none() && !has_usual_order(&table) {
            let line = table.heading.as_ref().unwrap_or(first).line;
            return Err(TableError::Ambiguous { line, heading: HEADING }.into());
        }
        Self::from_rows(rows)
    }

    /// Quackle's table, which has the value before the count.
    pub fn from_quackle(text: &str) -> Result<Self, TilesError> {
        let spaced = text.replace('\t', " ");
        let read = |mut row: Row| {
            row.cells.retain(|cell| !cell.is_empty());
            read_row(&row, usual_columns(&row).map(|[tile, value, count]| [tile, count, value]))
        };
        Self::from_rows(files::rows_of(&spaced, b' ', false).map(read).collect::<Result<_, _>>()?)
    }

    /// The table that `from_csv` reads as these tiles.
    pub fn to_csv(&self) -> String {
        let rows: String = self
            .rows()
            .map(|(label, (count, value))| format!("{label},{count},{value}\n"))
            .collect();
        format!("{HEADING}\n{rows}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_set_that_ships_is_whole_and_reads_back_from_its_table() {
        for language in Language::all() {
            let tiles = TileSet::of_language(language);
            assert!([100, 102, 103, 104, 120].contains(&tiles.all.len()), "{}", language.name);
            assert_eq!(TileSet::from_csv(&tiles.to_csv()), Ok(tiles));
        }
    }

    #[test]
    fn the_english_sets_are_those_of_their_games() {
        for (language, game) in [("english", "scrabble"), ("wordfeud-english", "wordfeud")] {
            let game = crate::crossword::Variant::find(game, &files::DataPath::default()).unwrap();
            assert_eq!(TileSet::of_language(Language::find(language).unwrap()), game.rules.tiles);
        }
    }

    #[test]
    fn every_usual_table_gives_the_same_tiles() {
        let wanted = TileSet::from_csv("?,2,0\nA,9,1\nCH,1,5").unwrap();
        for table in [
            "Letter,Count,Points\nBlank,2,0\nA,9,1\nCH,1,5",
            "Blank,2,0\nA,9,1\nCH,1,5",
            "Club tiles, 2026\n\nPoints;Tile;Number of tiles\n0;_;2\n1;a;9\n5;ch;1",
            ",letter,value,count,total points\n0,,0,2,0\n1,A,1,9,9\n2,CH,5,1,5",
            "Kirjain\tKpl\tArvo\n?\t2\t0\nA\t9\t1\nCH\t1\t5",
            "? ? 2 0 0 0 0\nA a 9 1 1 0 0\n[CH] [ch] 1 5 0 1 1 0",
            "\"?,2,0\"\n\"A,9,1\"\n\"CH,1,5\"",
        ] {
            assert_eq!(TileSet::from_csv(table).as_ref(), Ok(&wanted), "{table}");
        }
        let quackle = "# An alphabet\nA\ta\t1\t9\t1\n|CH|  [CH]  5 1 0\nblank 0 2";
        assert_eq!(TileSet::from_quackle(quackle), Ok(wanted));
    }

    #[test]
    fn columns_in_doubt_are_not_guessed() {
        for table in
            ["A,1,9\n?,0,2", "Kirjain,Arvo,Kpl\nA,1,9\nB,3,2", "A,65,9,1\nB,66,2,3\nC,67,2,3"]
        {
            let doubt = TableError::Ambiguous { line: 1, heading: HEADING };
            assert_eq!(TileSet::from_csv(table), Err(doubt.into()), "{table}");
        }
    }
}
