//! Which parts of a word list's text are meant as words.

/// How many lines are read to tell a list's layout.
const SAMPLE: usize = 1000;
const HEADINGS: [&str; 6] = ["word", "words", "wordlist", "lexicon", "dictionary", "entry"];

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | ':' | '|' | '/' | '"')
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|field| !field.is_empty())
}

fn has_case(text: &str) -> [bool; 2] {
    [text.contains(char::is_uppercase), text.contains(char::is_lowercase)]
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// A word on each line. A line that goes on after a space may be a phrase.
    Bare,
    /// Most words have a definition, or other columns, after them.
    Defined,
    /// Many words on each line.
    Running,
}

pub struct Lines<'t> {
    text: &'t str,
    layout: Layout,
    /// The lines above the first word.
    pub titles: Vec<(usize, &'t str)>,
    /// The first line, if what is taken for definitions might be more words.
    pub doubtful: Option<(usize, &'t str)>,
}

/// The lines that hold something, with their numbers.
fn filled(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines().map(|line| line.trim_matches(is_separator)));
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

impl<'t> Lines<'t> {
    pub fn new(text: &'t str) -> Self {
        let sample: Vec<_> = filled(text).take(SAMPLE).collect();
        let first = |at: usize| fields(sample[at].1).next().unwrap_or_default();
        // A title stands apart from the words below it, by a gap, its letter case or its name.
        let is_title = |&at: &usize| {
            let is_phrase = sample[at].1.contains(' ');
            let below = at + 1..sample.len();
            let is_set_off = sample[at + 1].0 > sample[at].0 + 1
                && below.clone().nth(1).is_none_or(|next| sample[next].0 == sample[next - 1].0 + 1);
            let is_capitalised = |at| has_case(first(at)) == [true; 2];
            let stands_out = is_capitalised(at)
                && !below.skip(2).any(is_capitalised)
                && first(at).to_lowercase()
                    > first(sample.len() - 1).to_lowercase().min(first(at + 1).to_lowercase());
            let is_heading = HEADINGS.contains(&first(at).to_lowercase().as_str())
                && first(at).to_lowercase() > first(at + 1).to_lowercase();
            is_heading || is_phrase && (is_set_off || stands_out)
        };
        let count = (0..sample.len().saturating_sub(1).min(4)).take_while(is_title).count();
        let (titles, rest) = sample.split_at(count);

        let all: Vec<String> = rest
            .iter()
            .flat_map(|line| fields(line.1))
            .take(SAMPLE)
            .map(str::to_lowercase)
            .collect();
        let is_all_words = |line: &str| {
            has_case(line) != [true; 2]
                && fields(line).all(|field| field.chars().all(char::is_alphabetic))
        };
        let is_one_line =
            matches!(rest, [(_, line)] if is_all_words(line) && fields(line).count() > 2);
        let layout = match rest.iter().filter(|line| line.1.contains(is_separator)).count() {
            _ if is_one_line || all.len() > 2 * rest.len().min(100) + 2 && all.is_sorted() => {
                Layout::Running
            }
            longer if 2 * longer > rest.len() => Layout::Defined,
            _ => Layout::Bare,
        };
        let doubtful = rest
            .first()
            .copied()
            .filter(|_| layout == Layout::Defined && rest.iter().all(|line| is_all_words(line.1)));
        Self { text, layout, titles: titles.to_vec(), doubtful }
    }

    /// What should be words, each with the number of its line.
    pub fn entries(&self) -> impl Iterator<Item = (usize, &'t str)> {
        filled(self.text).skip(self.titles.len()).flat_map(move |(number, line)| {
            let (word, rest) = line.split_at(line.find(is_separator).unwrap_or(line.len()));
            let is_phrase = self.layout == Layout::Bare
                && rest.strip_prefix(' ').is_some_and(|rest| {
                    rest.starts_with(char::is_alphabetic)
                        && (has_case(word)[1] || !has_case(rest)[1])
                });
            let others = fields(if self.layout == Layout::Running { rest } else { "" });
            [if is_phrase { line } else { word }]
                .into_iter()
                .chain(others)
                .map(move |word| (number, word))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entries(text: &str) -> String {
        Lines::new(text).entries().map(|entry| entry.1).collect::<Vec<_>>().join("+").to_lowercase()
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
        ] {
            assert_eq!(entries(text), "at+cat+dog+to+zoo", "{text}");
        }
    }

    #[test]
    fn definitions_that_may_be_more_words_are_doubted() {
        assert_eq!(Lines::new("cat dog act\nat ta").doubtful, Some((1, "cat dog act")));
        assert_eq!(Lines::new("CAT a pet\nAT near").doubtful, None);
    }

    #[test]
    fn a_phrase_among_bare_words_stays_whole() {
        assert_eq!(entries("at\nhot dog\nto"), "at+hot dog+to");
    }
}
