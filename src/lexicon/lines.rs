//! Which parts of a word list's text are meant as words, and which as their definitions.
//!
//! The first word of each line is a word, unless a heading names another column. Whatever is left
//! out, or is in doubt, is told to the user with its line.

use std::borrow::Cow;

use super::line::{Entry, Line, fields, filled, has_case, has_digit, is_separator};
use crate::files::{self, DELIMITERS, Row};

/// How many lines are read to tell a list's layout.
const SAMPLE: usize = 1000;
/// The most lines that may stand above the words, as titles and a heading.
const MOST_TITLES: usize = 5;
const WORD_HEADINGS: &str = "word words wordlist lexicon dictionary entry term terms headword lemma mot wort woord palabra parola słowo";
const DEFINITION_HEADINGS: &str = "definition definitions meaning gloss description translation définition definición definizione bedeutung";
const NUMBER_HEADINGS: &str = "rank count frequency freq score points length id";

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// A word on each line. A line that goes on after a space may be a phrase.
    Bare,
    /// Most words have a definition after them.
    Defined,
    /// Many words on each line.
    Running,
    /// A column that no heading names is the next that holds text. `numbers` has a bit for each
    /// column that is named as one of numbers.
    Table { delimiter: u8, word: Option<usize>, definition: Option<usize>, numbers: u32 },
}

pub struct Lines<'t> {
    text: &'t str,
    layout: Layout,
    /// Whether a count or a rank stands in front of each word.
    is_numbered: bool,
    /// The lines above the first word.
    pub titles: Vec<Line<'t>>,
    /// The rows below the last word that sum up a spreadsheet.
    pub totals: Vec<Line<'t>>,
    /// The first line, if what is taken for definitions might be more words.
    pub doubtful: Option<Line<'t>>,
}

fn is_among(cell: &str, headings: &str) -> bool {
    headings.split(' ').any(|heading| heading == cell.to_lowercase())
}

/// The columns in which a row has letters.
fn texts(row: &Row) -> impl Iterator<Item = usize> {
    row.filled().filter(|&column| row.cell(column).contains(char::is_alphabetic))
}

fn is_capitalised(line: &Line) -> bool {
    has_case(line.first_field()) == [true; 2]
}

/// The table that a line is the heading of, if it names the column of words.
fn table_below(line: &Line, is_first: bool) -> Option<Layout> {
    let delimiter = DELIMITERS.into_iter().find(|&mark| line.raw.contains(char::from(mark)))?;
    let row = files::rows_of(line.raw, delimiter, true).next()?;
    let named = |headings| row.filled().find(|&column| is_among(row.cell(column), headings));
    let (word, definition) = (named(WORD_HEADINGS), named(DEFINITION_HEADINGS));
    let is_short =
        row.cells.iter().all(|cell| cell.split(' ').count() <= 2) && !has_digit(line.raw);
    let is_heading = definition.or(named(NUMBER_HEADINGS)).is_some()
        || is_short && row.filled().count() > 1 && (is_first || is_capitalised(line));
    let numbers = row.filled().filter(|&column| is_among(row.cell(column), NUMBER_HEADINGS));
    let numbers = numbers.map(|column| 1 << column).sum();
    (word.is_some() && is_heading).then_some(Layout::Table { delimiter, word, definition, numbers })
}

/// Whether a line at the top is no entry. One plain word is, unless it is a heading out of order.
fn is_title(line: &Line, below: &[Line]) -> bool {
    let [next, later @ ..] = below else { return false };
    let [first, second] = [line, next].map(|line| line.first_field().to_lowercase());
    if !line.text.contains(is_separator) {
        return is_among(&first, WORD_HEADINGS) && first > second;
    }
    let entries = &below[below.len().min(MOST_TITLES) / 2..];
    let is_set_off = next.number > line.number + 1
        && later.first().is_none_or(|third| third.number == next.number + 1);
    is_set_off && line.text.contains(' ')
        || is_capitalised(line) && !entries.iter().any(is_capitalised)
        || !has_digit(line.raw) && entries.iter().all(|entry| has_digit(entry.raw))
        || fields(line.text).all(|field| {
            [WORD_HEADINGS, DEFINITION_HEADINGS, NUMBER_HEADINGS]
                .iter()
                .any(|names| is_among(field, names))
        })
}

/// The text before any rows of totals, and those rows. TOTAL is also a word, so such a row must have
/// a figure beside it, or capitals of its own.
fn without_totals(text: &str) -> (&str, Vec<Line<'_>>) {
    let (mut text, mut totals) = (text, Vec::new());
    while let Some((above, last)) = text.trim_end_matches(is_separator).rsplit_once('\n')
        && let Some(line) = filled(last).next()
        && let Some(entry) =
            above.lines().rev().filter_map(|line| filled(line).next()).find(|line| !is_total(line))
        && is_total(&line)
        && totals.len() < files::MOST_TOTALS
        && (has_digit(line.raw) || has_case(line.first_field()) != has_case(entry.first_field()))
    {
        totals.insert(0, Line { number: above.matches('\n').count() + 2, ..line });
        text = above;
    }
    (text, totals)
}

fn is_total(line: &Line) -> bool {
    files::names_a_total(line.text.trim_end_matches(|c: char| !c.is_alphabetic()))
}

impl<'t> Lines<'t> {
    pub fn new(text: &'t str) -> Self {
        let (text, totals) = without_totals(text);
        let sample: Vec<_> =
            filled(text).filter(|line| line.after_error().is_none()).take(SAMPLE).collect();
        let is_numbered = sample.last().is_some_and(|line| line.is_numbered());
        let mut top = sample.iter().take(MOST_TITLES).enumerate();
        if let Some((at, layout)) =
            top.find_map(|(at, line)| Some((at, table_below(line, at == 0)?)))
        {
            return Self {
                text,
                layout,
                is_numbered,
                titles: sample[..=at].into(),
                totals,
                doubtful: None,
            };
        }
        let top = 0..sample.len().min(MOST_TITLES);
        let count = top.take_while(|&at| is_title(&sample[at], &sample[at + 1..])).count();
        let (titles, rest) = sample.split_at(count);

        let all = rest.iter().flat_map(|line| fields(line.text));
        let all: Vec<String> = all.take(SAMPLE).map(str::to_lowercase).collect();
        let is_all_words = |line: &Line| {
            has_case(line.text) != [true; 2]
                && fields(line.text).all(|field| field.chars().all(char::is_alphabetic))
        };
        let is_one_line = matches!(rest, [line] if is_all_words(line) && all.len() > 2);
        let longer: Vec<&Line> =
            rest.iter().filter(|line| line.text.contains(is_separator)).collect();
        let delimiter =
            longer.first().and_then(|line| line.text.matches(is_separator).next()?.bytes().next());
        let delimiter = delimiter.filter(|&mark| {
            DELIMITERS.contains(&mark)
                && longer.iter().all(|line| line.text.contains(char::from(mark)))
        });
        let layout = match delimiter {
            _ if is_one_line || all.len() > 2 * rest.len().min(100) + 2 && all.is_sorted() => {
                Layout::Running
            }
            _ if 2 * longer.len() <= rest.len() => Layout::Bare,
            Some(delimiter) => {
                Layout::Table { delimiter, word: None, definition: None, numbers: 0 }
            }
            None => Layout::Defined,
        };
        let has_columns = matches!(layout, Layout::Defined | Layout::Table { .. });
        let doubtful =
            rest.first().copied().filter(|_| has_columns && rest.iter().all(is_all_words));
        Self { text, layout, is_numbered, titles: titles.to_vec(), totals, doubtful }
    }

    pub fn entries(&self) -> Box<dyn Iterator<Item = Entry<'t>> + '_> {
        let last_title = self.last_title();
        let lines = filled(self.text).skip_while(move |line| line.number <= last_title);
        let word =
            |line, word: &'t str| Entry::Word { line, word: word.into(), definition: "".into() };
        match self.layout {
            Layout::Table { delimiter, word, definition, numbers } => {
                Box::new(self.rows(delimiter, word, definition, numbers))
            }
            Layout::Running => Box::new(lines.flat_map(move |line| {
                fields(line.text).map(move |field| word(line.number, field))
            })),
            _ => Box::new(lines.scan(None, |head, line| Some(self.entry(line, head)))),
        }
    }

    fn last_title(&self) -> usize {
        self.titles.last().map_or(0, |title| title.number)
    }

    fn rows(
        &self,
        delimiter: u8,
        word: Option<usize>,
        definition: Option<usize>,
        numbers: u32,
    ) -> impl Iterator<Item = Entry<'t>> {
        let last_title = self.last_title();
        let start = self.text.split_inclusive('\n').take(last_title).map(str::len).sum();
        // Between tabs or bars, a quotation mark is more often part of a definition.
        let is_quoted = word.is_some() || b",;".contains(&delimiter);
        let rows = || files::rows_of(&self.text[start..], delimiter, is_quoted);
        let is_error = |row: &Row, column| files::error_value(row.cell(column)).is_some();
        // An error may stand for a number or for the word, and the other rows tell which.
        let usual = rows().find_map(|row| texts(&row).next().filter(|&at| !is_error(&row, at)));
        rows().flat_map(move |row| {
            let first = || texts(&row).next();
            let word = word.or_else(|| usual.filter(|_| is_error(&row, first().unwrap_or(0))));
            let word = word.or_else(first);
            let may_define = |&column: &usize| Some(column) > word && numbers >> column & 1 == 0;
            let definition = definition.or_else(|| texts(&row).find(may_define));
            let definition = definition.filter(|&column| !is_error(&row, column));
            let cell = |column: Option<usize>| row.cells.get(column?).cloned();
            let (line, definition) = (last_title + row.line, cell(definition).unwrap_or_default());
            let word = match cell(word).unwrap_or(row.text.into()) {
                Cow::Borrowed(word) => word.trim_matches('"').into(),
                word => word,
            };
            let entry = match files::error_value(&word) {
                Some(_) => Entry::Error { line, text: row.text },
                None => Entry::Word { line, word, definition },
            };
            // The lines that a quoted cell takes in are reported, in case its quotation mark is a slip.
            let more = (line..)
                .zip(row.text.lines())
                .skip(1)
                .map(|(line, _)| Entry::More { line, text: "" });
            [entry].into_iter().chain(more)
        })
    }

    /// `head` is the line of the last word. A line that is indented below it goes on with its
    /// definition, and so does one in lowercase below a word in capitals whose line is left open.
    fn entry(&self, line: Line<'t>, head: &mut Option<Line<'t>>) -> Entry<'t> {
        if let Some(rest) = line.after_error() {
            // Where words are numbered, the error stands for a number.
            return match filled(rest).next().filter(|_| self.is_numbered) {
                Some(rest) if rest.after_error().is_none() => {
                    self.entry(Line { number: line.number, ..rest }, &mut None)
                }
                _ => Entry::Error { line: line.number, text: line.raw.trim() },
            };
        }
        let goes_on = |head: Line| {
            let is_prose =
                has_case(head.first_field()) == [true, false] && has_case(line.first_field())[1];
            // One space in front of a word may be a slip, and numbers are lined up by spaces.
            let is_indented =
                line.indent() > head.indent() + 1 && line.raw.trim_start().starts_with(line.text);
            let has_definition = head.text.contains(is_separator);
            is_indented && (has_definition || is_prose)
                || is_prose && has_definition && head.raw.trim_end().ends_with(',')
        };
        if head.is_some_and(goes_on) {
            return Entry::More { line: line.number, text: line.raw.trim() };
        }
        *head = Some(line);
        let (word, rest) =
            line.text.split_at(line.text.find(is_separator).unwrap_or(line.text.len()));
        let is_phrase = self.layout == Layout::Bare
            && rest.strip_prefix(' ').is_some_and(|rest| {
                rest.starts_with(char::is_alphabetic) && (has_case(word)[1] || !has_case(rest)[1])
            });
        // After a slash come a spelling checker's flags.
        let start = line
            .raw
            .find(rest)
            .filter(|_| !is_phrase && !rest.is_empty() && !rest.starts_with('/'));
        let definition =
            start.map_or("", |at| line.raw[at..].trim_start_matches(is_separator).trim_end());
        let word = if is_phrase { line.text } else { word };
        Entry::Word { line: line.number, word: word.into(), definition: definition.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entries(text: &str) -> String {
        let word = |entry| if let Entry::Word { word, .. } = entry { Some(word) } else { None };
        Lines::new(text).entries().filter_map(word).collect::<Vec<_>>().join("+").to_lowercase()
    }

    #[test]
    fn every_usual_layout_gives_the_same_words() {
        for text in [
            "at\n\n  cat \n# note\ndog\nto\nzoo",
            "AT in a place\nCAT a pet\nDOG\nTO\nZOO",
            "Club Words, 2024.\n\nAT in a place\nCAT a pet\nDOG a pet\nTO\nZOO a park",
            "Club words\nAT\nCAT\nDOG\nTO\nZOO",
            "word;meaning\n\"at\";near\ncat;pet\ndog;pet\nto;toward\nzoo;park",
            "at/S\ncat/SM\ndog/SM\nto\nzoo/S",
            "at cat dog to zoo",
            "at, cat, dog, to, zoo",
            "    120 at\n      7 cat\n     33 dog\n   1000 to\n      1 zoo",
            "My list\n1. at\n2. cat\n3. dog\n4) to\n5.zoo",
            "rank,word,count\n1,at,9\n2,cat,8\n3,dog,7\n4,to,6\n5,zoo,5",
            "rank,word\nn/a,at\n2,cat\n3,dog\n4,to\n5,zoo",
            "rank,word\n1,at\n#N/A,cat\n3,#REF!\n4,dog\n#DIV/0!,to\n5,zoo",
            "#N/A;at\n2;cat\n3;dog\n#VALUE!;to\n5;zoo",
            "1 at\n#N/A cat\n#N/A\n#REF! #REF!\n3 dog\n4 to\n5 zoo",
            "#N/A,pet\nat,near\ncat,#N/A\ndog,pet\nto,toward\nzoo,park",
            "#N/A\nat\ncat\n#NAME?\ndog\nto\nzoo",
            "#,Meaning,Word\n1,near,at\n2,pet,cat\n3,pet,dog\n4,toward,to\n5,park,zoo",
            "Rank Word Count\n1 at 9\n2 cat 8\n3 dog 7\n4 to 6\n5 zoo 5",
            "Pets and more\n\nMeaning\tTerm\nnear\tat\na pet\tcat\na pet\tdog\n\tto\na park\tzoo",
            "Term Definition\nat near\ncat a pet\ndog a pet\nto toward\nzoo a park",
            "Sana;Selitys\nat;near\ncat;a pet\ndog;a pet\nto;toward\nzoo;a park",
            "word,count\nat,1\ncat,2\ndog,3\nto,4\nzoo,5\nTotal,15\nAverage,3\n,\n",
            "AT;1\nCAT;2\nDOG;3\nTO;4\nZOO;5\nTOTAL;15",
            "at\ncat\ndog\nto\nzoo\n\nTotal",
            "item,n\nat,1\ncat,2\ndog,3\nto,4\nzoo,5",
            "at,near\ncat,\"a pet, or\nsth\"\ndog,a pet\nto,toward\nzoo,a park",
            "at\t\"near\ncat\ta pet\ndog\ta pet\nto\nzoo a park",
            "at near\ncat a pet,\n  esp for mice\n  or rats\ndog a pet\nto toward\nzoo a park",
            "AT near\nCAT a pet,\nesp for mice\n DOG a pet\nto toward\nZOO a park in the\n  USA or elsewhere",
            "AT\n  near\nCAT\n  a pet\nDOG\n  a pet\nTO\nZOO",
        ] {
            assert_eq!(entries(text), "at+cat+dog+to+zoo", "{text}");
        }
    }

    #[test]
    fn definitions_that_may_be_more_words_are_doubted() {
        assert_eq!(Lines::new("cat dog act\nat ta").doubtful.map(|line| line.number), Some(1));
        assert!(Lines::new("CAT a pet\nAT near").doubtful.is_none());
    }

    #[test]
    fn a_plain_word_at_the_top_is_never_a_title() {
        assert_eq!(entries("Zoo\n\nat\ncat"), "zoo+at+cat");
        assert_eq!(entries("SUM\nTOT\nTOTAL\n"), "sum+tot+total");
        assert_eq!(entries("entry\nterm\nword"), "entry+term+word");
        assert_eq!(entries("at,near\nentry,a way in\nzoo,a park"), "at+entry+zoo");
    }

    #[test]
    fn a_phrase_stays_whole() {
        assert_eq!(entries("at\nhot dog\nto"), "at+hot dog+to");
        assert_eq!(entries("at,near\nhot dog,a snack\nto,toward"), "at+hot dog+to");
    }
}
