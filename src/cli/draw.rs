//! Tables and moves as text. Colour shows only on a terminal, and not with `NO_COLOR`.

use console::{Alignment, measure_text_width, pad_str, style};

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
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| measure_text_width(cell))
            .max()
            .unwrap_or(0)
    };
    let columns: Vec<_> = (0..)
        .zip(heading)
        .map(|(column, name)| {
            (width(column), if name.starts_with('>') { Alignment::Right } else { Alignment::Left })
        })
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&columns)
            .map(|(cell, &(width, alignment))| pad_str(cell, width, alignment, None));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// The same, without the columns that every row leaves empty.
pub fn sparse_table(heading: &[&str], rows: Vec<Vec<String>>) -> String {
    let is_used = |column: &usize| rows.iter().any(|row| !row[*column].is_empty());
    let columns: Vec<usize> = (0..heading.len()).filter(is_used).collect();
    let rows = rows.iter().map(|row| columns.iter().map(|&column| row[column].clone()).collect());
    table(&columns.iter().map(|&column| heading[column]).collect::<Vec<_>>(), rows)
}

/// Sentences that each start a line, and go on below it with an indent.
pub fn paragraphs(sentences: &[String], width: usize) -> String {
    let options = textwrap::Options::new(width).break_words(false).subsequent_indent("  ");
    let filled = sentences.iter().map(|sentence| textwrap::fill(&plain(sentence), &options));
    filled.collect::<Vec<_>>().join("\n")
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
        let sum = letters
            .iter()
            .map(|(tile, points)| format!("{tile}{points}"))
            .collect::<Vec<_>>()
            .join(" + ");
        vec![
            word.clone(),
            if *factor == 1 { sum } else { format!("({sum}) × {factor}") },
            score.to_string(),
        ]
    };
    let totals = [("bingo", *bonus), ("total", *score)]
        .into_iter()
        .filter(|&(name, points)| points != 0 || name == "total");
    table(
        &["Word", "Letters", ">Score"],
        words.iter().map(row).chain(
            totals.map(|(name, points)| vec![name.into(), String::new(), points.to_string()]),
        ),
    )
}
