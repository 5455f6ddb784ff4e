//! Tables and moves as text. Colour shows only on a terminal, and not with `NO_COLOR`.

use console::{Alignment, measure_text_width, pad_str, style};
use itertools::{Itertools, izip};

use crate::common::{Scoring, WordScore};
pub use crate::tools::wording::{percent, spoken};

/// Text from a file, without anything that a terminal would act on.
pub fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Rows under a heading, in which a name that starts with `>` aligns its column right.
pub fn table(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let names = heading.iter().map(|name| style(name.trim_start_matches('>')).bold().to_string());
    let rows: Vec<Vec<String>> = [names.collect()].into_iter().chain(rows).collect();
    let widths = (0..heading.len()).map(|column| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| measure_text_width(cell)).max().unwrap_or(0)
    });
    let widths: Vec<usize> = widths.collect();
    let line = |row: &Vec<String>| {
        let mut cells = izip!(row, &widths, heading).map(|(cell, &width, name)| {
            let side = if name.starts_with('>') { Alignment::Right } else { Alignment::Left };
            pad_str(cell, width, side, None)
        });
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).join("\n")
}

/// Those of so many columns in which some row has a cell that is not empty.
pub fn used_columns<'r>(
    columns: usize,
    rows: impl Iterator<Item = &'r Vec<String>> + Clone,
) -> Vec<usize> {
    (0..columns).filter(|&column| rows.clone().any(|row| !row[column].is_empty())).collect()
}

/// A table without the columns that every row leaves empty.
pub fn sparse_table(heading: &[&str], rows: Vec<Vec<String>>) -> String {
    let columns = used_columns(heading.len(), rows.iter());
    let rows = rows.iter().map(|row| columns.iter().map(|&column| row[column].clone()).collect());
    table(&columns.iter().map(|&column| heading[column]).collect::<Vec<_>>(), rows)
}

/// Sentences that each start a line, and go on below it with an indent.
pub fn paragraphs(sentences: &[String], width: usize) -> String {
    let options = textwrap::Options::new(width).break_words(false).subsequent_indent("  ");
    sentences.iter().map(|sentence| textwrap::fill(&plain(sentence), &options)).join("\n")
}

/// Words in lines of at most this width.
pub fn wrapped(words: impl Iterator<Item = String>, width: usize) -> Vec<String> {
    let text = words.collect::<Vec<_>>().join(" ");
    let lines = textwrap::wrap(&text, textwrap::Options::new(width).break_words(false));
    lines.into_iter().filter(|line| !line.is_empty()).map(String::from).collect()
}

/// A score, word by word and letter by letter.
pub fn breakdown(Scoring { score, words, bonus, .. }: &Scoring) -> String {
    let row = |WordScore { word, letters, factor, score }: &WordScore| {
        let sum = letters.iter().map(|(tile, points)| format!("{tile}{points}")).join(" + ");
        let sum = if *factor == 1 { sum } else { format!("({sum}) × {factor}") };
        vec![word.clone(), sum, score.to_string()]
    };
    let total = |name: &str, points: i32| vec![name.into(), String::new(), points.to_string()];
    let totals = (*bonus != 0).then(|| total("bingo", *bonus)).into_iter();
    let rows = words.iter().map(row).chain(totals).chain([total("total", *score)]);
    table(&["Word", "Letters", ">Score"], rows)
}
