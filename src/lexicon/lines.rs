//! Which parts of a word list's text are meant as words, and which as their definitions.

use super::columns::{Columns, WORD_HEADINGS, is_spaced_heading};
use super::line::{Entry, Line, after_numbers, fields, filled, has_case, is_separator};

/// How many lines are read to tell a list's layout.
const SAMPLE: usize = 1000;
/// A line this long may have been broken in the middle of its definition.
const FULL_LINE: usize = 60;

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// A word on each line. A line that goes on after a space may be a phrase.
    Bare,
    /// Most words have a definition after them.
    Defined,
    /// Many words on each line.
    Running,
    Table(Columns),
}

pub struct Lines<'t> {
    text: &'t str,
    layout: Layout,
    /// Whether most lines start with a count or a rank.
    is_numbered: bool,
    /// The lines above the first word.
    pub titles: Vec<Line<'t>>,
    /// The first line, if what is taken for definitions might be more words.
    pub doubtful: Option<Line<'t>>,
}

/// Whether a line stands apart from the words below it: by a gap, its letter case or its name.
fn is_title(sample: &[Line], at: usize) -> bool {
    let first = |at: usize| sample[at].first_field();
    let lowercase = |at| first(at).to_lowercase();
    let is_phrase = sample[at].text.contains(' ');
    let below = at + 1..sample.len();
    let is_set_off = sample[at + 1].number > sample[at].number + 1
        && below
            .clone()
            .nth(1)
            .is_none_or(|next| sample[next].number == sample[next - 1].number + 1);
    let is_capitalised = |at| has_case(first(at)) == [true; 2];
    let stands_out = is_capitalised(at)
        && !below.skip(2).any(is_capitalised)
        && lowercase(at) > lowercase(sample.len() - 1).min(lowercase(at + 1));
    let is_heading =
        WORD_HEADINGS.contains(&lowercase(at).as_str()) && lowercase(at) > lowercase(at + 1);
    is_heading || is_phrase && (is_set_off || stands_out) || is_spaced_heading(sample[at].text)
}

impl<'t> Lines<'t> {
    pub fn new(text: &'t str) -> Self {
        let mut sample: Vec<_> = filled(text).take(SAMPLE).collect();
        if let Some((columns, titles)) = Columns::with_heading(&sample) {
            let titles = sample[..titles].into();
            return Self {
                text,
                layout: Layout::Table(columns),
                is_numbered: false,
                titles,
                doubtful: None,
            };
        }
        let has_number = |line: &Line| after_numbers(line.text).len() < line.text.len();
        let is_numbered = 2 * sample.iter().filter(|line| has_number(line)).count() > sample.len();
        let may_be_titles = 0..sample.len().saturating_sub(1).min(4);
        let is_above = |&at: &usize| {
            if is_numbered { !has_number(&sample[at]) } else { is_title(&sample, at) }
        };
        let count = may_be_titles.take_while(is_above).count();
        if is_numbered {
            sample.iter_mut().for_each(|line| line.text = after_numbers(line.text));
        }
        let (titles, rest) = sample.split_at(count);

        let all = rest.iter().flat_map(|line| fields(line.text));
        let all: Vec<String> = all.take(SAMPLE).map(str::to_lowercase).collect();
        let is_all_words = |line: &Line| {
            has_case(line.text) != [true; 2]
                && fields(line.text).all(|field| field.chars().all(char::is_alphabetic))
        };
        let is_one_line =
            matches!(rest, [line] if is_all_words(line) && fields(line.text).count() > 2);
        let layout = match rest.iter().filter(|line| line.text.contains(is_separator)).count() {
            _ if is_one_line || all.len() > 2 * rest.len().min(100) + 2 && all.is_sorted() => {
                Layout::Running
            }
            longer if 2 * longer > rest.len() => {
                Columns::without_heading(rest).map_or(Layout::Defined, Layout::Table)
            }
            _ => Layout::Bare,
        };
        let has_columns = matches!(layout, Layout::Defined | Layout::Table(_));
        let doubtful =
            rest.first().copied().filter(|_| has_columns && rest.iter().all(is_all_words));
        Self { text, layout, is_numbered, titles: titles.to_vec(), doubtful }
    }

    pub fn entries(&self) -> Box<dyn Iterator<Item = Entry<'t>> + '_> {
        let lines = filled(self.text).skip(self.titles.len()).map(|line| Line {
            text: if self.is_numbered { after_numbers(line.text) } else { line.text },
            ..line
        });
        let word =
            |line, word: &'t str| Entry::Word { line, word: word.into(), definition: "".into() };
        match self.layout {
            Layout::Table(columns) => Box::new(
                columns.entries(self.text, self.titles.last().map_or(0, |title| title.number)),
            ),
            Layout::Running => Box::new(lines.flat_map(move |line| {
                fields(line.text).map(move |field| word(line.number, field))
            })),
            _ => Box::new(lines.scan(None, |above, line| Some(self.entry(line, above)))),
        }
    }

    /// `above` is the line of the last word, and the line just read.
    fn entry(&self, line: Line<'t>, above: &mut Option<[Line<'t>; 2]>) -> Entry<'t> {
        if let Some([head, last]) = above
            && !self.is_numbered
            && self.goes_on(*head, *last, line)
        {
            *last = line;
            return Entry::More { line: line.number, text: line.raw.trim() };
        }
        *above = Some([line; 2]);
        let (word, rest) =
            line.text.split_at(line.text.find(is_separator).unwrap_or(line.text.len()));
        let is_phrase = self.layout == Layout::Bare
            && rest.strip_prefix(' ').is_some_and(|rest| {
                rest.starts_with(char::is_alphabetic) && (has_case(word)[1] || !has_case(rest)[1])
            });
        // After a slash come a spelling checker's flags.
        let definition =
            match line.raw.find(rest).filter(|_| !rest.is_empty() && !rest.starts_with('/')) {
                Some(at) if !is_phrase => {
                    line.raw[at..].trim_start_matches(is_separator).trim_end()
                }
                _ => "",
            };
        let word = if is_phrase { line.text } else { word };
        Entry::Word { line: line.number, word: word.into(), definition: definition.into() }
    }

    /// Whether `line` is more of the definition of the word on `head`, which has reached `last`.
    fn goes_on(&self, head: Line, last: Line, line: Line) -> bool {
        let has_definition = head.text.contains(is_separator) || last.number > head.number;
        let is_indented =
            line.raw.starts_with(char::is_whitespace) && line.indent() > head.indent();
        if !has_definition && !is_indented {
            return false;
        }
        let [head_case, case] = [head, line].map(|line| has_case(line.first_field()));
        let is_prose = head_case == [true, false] && case != [true, false];
        if !is_indented {
            let is_broken = last.raw.len() >= FULL_LINE || last.raw.trim_end().ends_with(',');
            return is_prose && is_broken && self.layout == Layout::Defined;
        }
        // One space in front of a word may be a slip.
        is_prose || has_definition && line.indent() > head.indent() + 1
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
            "Rank Word Count\n1 at 9\n2 cat 8\n3 dog 7\n4 to 6\n5 zoo 5",
            "Pets and more\n\nMeaning\tTerm\nnear\tat\na pet\tcat\na pet\tdog\n\tto\na park\tzoo",
            "Term Definition\nat near\ncat a pet\ndog a pet\nto toward\nzoo a park",
            "Sana;Selitys\nat;near\ncat;a pet\ndog;a pet\nto;toward\nzoo;a park",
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
    fn a_phrase_stays_whole() {
        assert_eq!(entries("at\nhot dog\nto"), "at+hot dog+to");
        assert_eq!(entries("at,near\nhot dog,a snack\nto,toward"), "at+hot dog+to");
    }
}
