//! `cazique drill`.

use std::io::{self, IsTerminal, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{ArgGroup, value_parser};
use console::style;
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;

use super::flags::{Limits, Shared};
use super::output::{Failure, Status, note, prepared, print};
use super::review::{Players, Reviewer};
use super::{board, draw, explanation, input};
use crate::common::{self, Move};
use crate::engine::Engine;
use crate::error::{Error, counted};
use crate::games::Position;
use crate::lexicon::WordList;
use crate::random;
use crate::search::Stop;
use crate::tools::drill::{AnagramQuiz, Answer, Puzzle, Schedule, Verdict, now};
use crate::tools::review::ReviewOptions;
use crate::tools::wording::listed;

const DAY: u64 = 24 * 60 * 60;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("questions").required(true).multiple(true))]
pub struct Arguments {
    /// GCG files, saved games, or folders of them, whose mistakes are set again
    #[arg(value_name = "GAMES", group = "questions", conflicts_with_all = ["selfplay", "anagrams", "stem", "words"])]
    files: Vec<PathBuf>,
    /// Set positions from self-play, in which the highest score is a mistake
    #[arg(long, group = "questions", conflicts_with_all = ["anagrams", "stem", "words", "ranks"])]
    selfplay: bool,
    /// Ask for the anagrams of so many tiles, the likeliest first
    #[arg(long, value_name = "LENGTH", group = "questions", value_parser = value_parser!(u8).range(2..=31))]
    anagrams: Option<u8>,
    /// Ask for the anagrams that hold these tiles and one more, or as many as --anagrams says
    #[arg(long, value_name = "TILES", group = "questions")]
    stem: Option<String>,
    /// Ask for the anagrams of the words in a list of your own
    #[arg(long, value_name = "FILE", group = "questions", conflicts_with_all = ["anagrams", "stem"])]
    words: Option<String>,
    /// Ask for the anagrams of the words that were missed in the GAMES
    #[arg(long, requires = "files")]
    missed_words: bool,
    /// Only the anagrams in this range by probability, such as 101-200
    #[arg(long, value_name = "FROM-TO", value_parser = read_ranks, conflicts_with = "files")]
    ranks: Option<RangeInclusive<usize>>,
    #[command(flatten)]
    players: Players,
    /// The most questions to ask
    #[arg(long, default_value_t = 20, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// Where progress is kept [default: drills.json in your data folder]
    #[arg(long, value_name = "FILE")]
    progress: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

fn read_ranks(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let ranks =
        text.split_once('-').and_then(|(from, to)| Some(from.parse().ok()?..=to.parse().ok()?));
    ranks.filter(|ranks| !ranks.is_empty()).ok_or("give two numbers in order, such as 101-200")
}

/// What is typed in answer to a question.
enum Typed {
    Text(String),
    GiveUp,
    Skip,
    Quit,
}

struct Session<'a> {
    arguments: &'a Arguments,
    shared: &'a Shared,
    engine: Engine,
    limits: common::Limits,
    verdicts: Vec<Verdict>,
    asked: usize,
    has_quit: bool,
}

fn in_days(due: u64) -> String {
    match (due.saturating_sub(now()) + DAY / 2) / DAY {
        0 if due <= now() => "next time".into(),
        0 => "within a day".into(),
        days => format!("in {}", counted(days as usize, "day")),
    }
}

fn judgement(answer: &Answer, is_given: bool) -> String {
    let points = (answer.best.score > 0).then(|| format!(" for {}", answer.best.score));
    let best = draw::spoken(&answer.best.action) + &points.unwrap_or_default();
    match answer.verdict {
        Verdict::Best => format!("{} The best move is {best}.", style("Right.").green().bold()),
        Verdict::Good => {
            format!("{} The engine's choice is {best}.", style("Good.").green().bold())
        }
        _ if is_given => format!("{} The best move is {best}.", style("Wrong.").red().bold()),
        _ => format!("The best move is {best}."),
    }
}

impl Session<'_> {
    fn tell(&self, kind: &str, data: &impl Serialize, text: &str) -> Result<(), Failure> {
        print(self.shared, &json!({ kind: data }), text)
    }

    fn is_over(&self) -> bool {
        self.has_quit || self.asked >= self.arguments.count as usize
    }

    fn read(&mut self, prompt: &str) -> Result<Typed, Failure> {
        loop {
            if !self.shared.json {
                write!(io::stdout(), "{prompt}> ").and_then(|()| io::stdout().flush())?;
            }
            let mut line = Vec::new();
            let limited = &mut io::Read::take(io::stdin().lock(), crate::protocol::MAX_LINE as u64);
            let has_ended = io::BufRead::read_until(limited, b'\n', &mut line)? == 0;
            if !self.shared.json && (has_ended || !io::stdin().is_terminal()) {
                writeln!(io::stdout())?;
            }
            let line = String::from_utf8_lossy(&line).trim().to_owned();
            // A bare word could be an anagram, as QUIT is.
            let is_command = line.starts_with('/') || prompt == "move";
            let typed = match line.trim_start_matches('/').to_lowercase().as_str() {
                _ if has_ended => Typed::Quit,
                "" => continue,
                "?" => Typed::GiveUp,
                "skip" if is_command => Typed::Skip,
                "quit" | "exit" if is_command => Typed::Quit,
                _ => Typed::Text(line),
            };
            self.has_quit = matches!(typed, Typed::Quit);
            return Ok(typed);
        }
    }

    /// Keeps a verdict at once, so that Ctrl-C loses none, and returns when its question is due again.
    fn record(&mut self, id: &str, verdict: Verdict) -> Result<u64, Error> {
        self.verdicts.push(verdict);
        let path = self.arguments.progress.as_deref();
        Schedule::update(path, |schedule| schedule.record(id, verdict, now()))
    }

    /// The move that is typed, `Some(None)` if the player gives up, or else `None`.
    fn read_move(&mut self, position: &Position) -> Result<Option<Option<Move>>, Failure> {
        loop {
            let text = match self.read("move")? {
                Typed::Text(text) => text,
                Typed::GiveUp => return Ok(Some(None)),
                Typed::Skip | Typed::Quit => return Ok(None),
            };
            let problem = match position.parse_move(&text) {
                Ok(Move::HiddenExchange(_)) => "name the tiles to exchange".into(),
                Ok(action) => return Ok(Some(Some(action))),
                Err(error) => error.to_string(),
            };
            self.tell("error", &problem, &format!("error: {}", draw::plain(&problem)))?;
        }
    }

    fn ask_puzzle(&mut self, puzzle: &Puzzle) -> Result<(), Failure> {
        self.asked += 1;
        let title = style(format!("Puzzle {}: {}", self.asked, draw::plain(&puzzle.source))).bold();
        self.tell("puzzle", puzzle, &format!("\n{title}\n{}", board::problem(&puzzle.position)))?;
        let Some(action) = self.read_move(&puzzle.position)? else { return Ok(()) };
        let answer =
            self.engine.answer_puzzle(puzzle, action.as_ref(), &self.limits, &Stop::default())?;
        let due = self.record(&puzzle.id, answer.verdict)?;
        let played =
            puzzle.played.iter().map(|played| format!("The game had {}. ", draw::spoken(played)));
        let text = format!(
            "{}\n{}\n{}It comes back {}.",
            judgement(&answer, action.is_some()),
            explanation::reasons(&answer.explanation),
            played.collect::<String>(),
            in_days(due)
        );
        self.tell("answer", &answer, &text)
    }

    fn ask_anagrams(&mut self, quiz: &AnagramQuiz, position: &Position) -> Result<(), Failure> {
        self.asked += 1;
        let AnagramQuiz { tiles, rank, words, .. } = quiz;
        let question = json!({ "id": quiz.id, "tiles": tiles, "rank": rank, "count": words.len() });
        let (shown, count) = (style(tiles).bold(), counted(words.len(), "word"));
        let text = format!("\n{shown}  ({count}; number {rank} by probability)");
        self.tell("anagrams", &question, &text)?;
        let text = match self.read("words")? {
            Typed::Text(text) => text,
            Typed::GiveUp => String::new(),
            Typed::Skip | Typed::Quit => return Ok(()),
        };
        let given: Vec<&str> =
            text.split([' ', ',', '\t']).filter(|word| !word.is_empty()).collect();
        let answer = quiz.answer(&given, position);
        let due = self.record(&quiz.id, answer.verdict)?;
        let is_right = answer.verdict == Verdict::Best;
        let mut lines =
            Vec::from_iter(is_right.then(|| style("Right.").green().bold().to_string()));
        for (label, words) in [("Missed", &answer.missed), ("Wrong", &answer.wrong)] {
            let (label, words) = (style(label).red().bold(), draw::plain(&listed(words, "and")));
            lines.extend((!words.is_empty()).then(|| format!("{label}: {words}.")));
        }
        let defined =
            |word: &String| Some(format!("{word}: {}", position.lexicon().definition(word)?));
        lines.extend(words.iter().filter_map(defined).map(|line| draw::plain(&line)));
        lines.push(format!("It comes back {}.", in_days(due)));
        self.tell("answer", &answer, &lines.join("\n"))
    }

    fn introduce(&self, how: &str) -> Result<(), Failure> {
        if self.shared.json { Ok(()) } else { Ok(writeln!(io::stdout(), "{how}")?) }
    }

    fn drill_mistakes(&mut self, schedule: &Schedule) -> Result<Status, Failure> {
        let takes_any_limits = self.limits == common::Limits::default();
        let options =
            ReviewOptions { limits: self.limits.clone(), takes_any_limits, ..Default::default() };
        let mut reviewer = Reviewer::new(&mut self.engine, &self.arguments.players);
        let (mut puzzles, mut missed) = (Vec::new(), Vec::new());
        let games = input::games(&self.arguments.files)?;
        reviewer.for_each(&games, &options, |(name, review, _)| {
            puzzles.extend(Puzzle::of_review(&name, &review));
            missed.extend(review.missed_words());
            Ok::<_, Error>(())
        })?;
        let status = reviewer.status;
        if self.arguments.missed_words {
            return self.drill_anagrams(Some(missed), schedule).map(|()| status);
        }
        puzzles.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        let puzzles = Vec::from_iter(puzzles.into_iter().unique_by(|puzzle| puzzle.id.clone()));
        let next = puzzles.iter().filter_map(|puzzle| schedule.due_at(&puzzle.id)).min();
        let puzzles = schedule.to_ask(puzzles, |puzzle| &puzzle.id, now());
        self.introduce(&match (puzzles.len(), next) {
            (0, Some(next)) => format!("No puzzle is due. The next comes back {}.", in_days(next)),
            (0, None) => {
                "No clear mistake was found. Only a turn with a known rack is graded.".into()
            }
            (count, _) => format!("{} to solve. {HOW_TO_MOVE}", counted(count, "puzzle")),
        })?;
        for puzzle in &puzzles {
            if !self.is_over() {
                self.ask_puzzle(puzzle)?;
            }
        }
        Ok(status)
    }

    fn drill_selfplay(&mut self, schedule: &Schedule) -> Result<(), Failure> {
        let (limits, stop) = (self.limits.clone(), Stop::default());
        let mut due = self.engine.due_from_selfplay(schedule, now())?.into_iter();
        let first = self.engine.seed_of_a_deal();
        self.introduce(HOW_TO_MOVE)?;
        while !self.is_over() {
            let seed = random::mix(first).wrapping_add(self.asked as u64);
            let again =
                due.find_map(|id| self.engine.selfplay_puzzle_again(&id, &limits, &stop).ok()?);
            let puzzle = match again {
                None => self.engine.selfplay_puzzle(seed, &limits, &stop)?,
                again => again,
            };
            let Some(puzzle) = puzzle else {
                bail!(Unsupported, "self-play gives no puzzle under these options");
            };
            self.ask_puzzle(&puzzle)?;
        }
        Ok(())
    }

    /// Asks for the anagrams of some words, or else for those that the arguments choose.
    fn drill_anagrams(
        &mut self,
        words: Option<Vec<String>>,
        schedule: &Schedule,
    ) -> Result<(), Failure> {
        let position = self.engine.start_position()?;
        let Arguments { anagrams, stem, ranks, .. } = self.arguments;
        let length = anagrams.map(usize::from);
        let mut quizzes = match (words, stem) {
            (Some(words), _) => {
                let (quizzes, unused) = AnagramQuiz::of_words(&position, &words)?;
                if let Some(first) = unused.first() {
                    let (count, name) = (unused.len(), position.lexicon().name());
                    note(&format!("skipped {count} with no anagram in {name}, first {first}"));
                }
                quizzes
            }
            (None, Some(stem)) => AnagramQuiz::with_stem(&position, stem, length)?,
            (None, None) => AnagramQuiz::all(&position, length.unwrap_or_default())?,
        };
        quizzes.retain(|quiz| ranks.as_ref().is_none_or(|ranks| ranks.contains(&quiz.rank)));
        let quizzes = schedule.to_ask(quizzes, |quiz| &quiz.id, now());
        self.introduce(match quizzes.len() {
            0 => "No such anagram is due.",
            _ => "Type all the words on one line. ? shows them, /skip goes on, and /quit ends.",
        })?;
        for quiz in &quizzes {
            if !self.is_over() {
                self.ask_anagrams(quiz, &position)?;
            }
        }
        Ok(())
    }
}

const HOW_TO_MOVE: &str =
    "Type a move, such as 8g quiz. ? shows the answer, skip goes on, and quit ends.";

pub fn run(arguments: &Arguments, shared: &Shared) -> Result<Status, Failure> {
    let schedule = Schedule::load(arguments.progress.as_deref())?;
    if arguments.files.iter().any(|file| file.as_os_str() == "-") {
        note("the game takes up standard input, so no answer can be typed");
    }
    let mut session = Session {
        arguments,
        shared,
        engine: prepared(shared.personal_engine()?)?,
        limits: arguments.limits.go()?.limits,
        verdicts: Vec::new(),
        asked: 0,
        has_quit: false,
    };
    let mut status = Status::Passed;
    if let Some(file) = &arguments.words {
        let list = WordList::find(file, &session.engine.resources.options.data_path)
            .map_err(Error::from)?;
        session.drill_anagrams(Some(list.entries()), &schedule)?;
    } else if arguments.selfplay {
        session.drill_selfplay(&schedule)?;
    } else if arguments.files.is_empty() {
        session.drill_anagrams(None, &schedule)?;
    } else {
        status = session.drill_mistakes(&schedule)?;
    }
    let answered = session.verdicts.len();
    let right = session.verdicts.iter().filter(|&&verdict| verdict != Verdict::Wrong).count();
    if answered > 0 || shared.json {
        let tally = json!({ "answered": answered, "right": right });
        session.tell("result", &tally, &format!("\n{right} of {answered} right."))?;
    }
    Ok(status)
}
