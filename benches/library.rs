//! What each job of `benches/interfaces.py` needs in the library. That script runs this, and times it.
//!
//! The arguments are the job, a file with a line of fields for each piece of its work, and options.

use std::error::Error;
use std::hint::black_box;

use cazique::{
    AnagramQuiz, Edit, Engine, Game, Grades, Limits, Mode, Position, Review, ReviewOptions,
    Schedule, Season, Seat, Session, Setting, Stop,
};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [job, file, options @ ..] = &arguments[..] else {
        eprintln!("benches/interfaces.py runs this benchmark");
        return Ok(());
    };
    let mut engine = Engine::new();
    for (name, value) in options.iter().filter_map(|option| option.split_once('=')) {
        engine.set_option(name, value)?;
    }
    let game = Game::new(engine.start_position()?);
    let mut work =
        Work { session: Session::new(engine), game, banned: Vec::new(), reviews: Vec::new() };
    for line in std::fs::read_to_string(file)?.lines() {
        work.step(job, &Vec::from_iter(line.split('\t')))?;
    }
    let games = work.reviews.iter().map(|review| ("", review, Seat::FIRST));
    black_box(Season::of(&Vec::from_iter(games)));
    Ok(())
}

struct Work {
    session: Session,
    game: Game,
    banned: Vec<String>,
    reviews: Vec<Review>,
}

impl Work {
    fn step(&mut self, job: &str, fields: &[&str]) -> Outcome {
        let Self { session: Session { engine, .. }, game, banned, reviews } = self;
        match (job, fields) {
            ("search", [position, go, ..]) => {
                let position = engine.read_position(position)?;
                black_box(engine.analyse(&position, &limits(go)?)?);
            }
            ("explain", [position, action, go]) => {
                let position = engine.read_position(position)?;
                let (action, limits) = (position.parse_move(action)?, limits(go)?);
                let stop = &Stop::default();
                black_box(engine.explain_with(&position, &action, None, None, &limits, stop)?);
            }
            ("check", [position, action, ..]) => {
                let position = engine.read_position(position)?;
                black_box(position.check(&position.parse_move(action)?)?);
            }
            ("anagram", [tiles]) => anagrams(game.position(), tiles)?,
            ("follow", [_, turn, action]) => {
                if *turn == "1" {
                    *game = Game::new(engine.start_position()?);
                }
                game.enter(*action)?;
                black_box(game.view());
            }
            // What is saved can be reverted later, which takes a session.
            ("keep", [name, turn, action]) => {
                if *turn == "1" {
                    let start = engine.start_position()?;
                    self.session.open(Game::new(start));
                }
                self.session.edit(Edit::play(action))?;
                black_box(self.session.game()?.view());
                self.session.save(name)?;
            }
            ("vary", [action]) => {
                game.go_to(1)?;
                game.enter(*action)?;
            }
            ("convert", [file]) => _ = black_box(engine.read_game_file(file)?.to_gcg()?),
            ("import", [file, name]) => {
                let mut game = engine.read_game_file(file)?;
                engine.save_game(&mut game, name)?;
            }
            ("list", _) => _ = black_box(engine.saved_games()?),
            ("review", [file, go, ..]) => {
                let game = engine.read_game_file(file)?;
                black_box(engine.review(&game, &limits(go)?));
            }
            ("recall", [file, go]) => {
                black_box(stored_review(engine, file, go)?.game.to_html());
            }
            ("season", [file]) => reviews.push(stored_review(engine, file, "")?),
            ("drill", [count]) => drill(game.position(), count.parse()?)?,
            ("ban", [word]) => {
                banned.push(word.to_string());
                engine.set(Setting::Ban(&Vec::from_iter(banned.iter().map(String::as_str))))?;
                black_box(engine.start_position()?.view());
            }
            ("scan", [file]) => {
                let scan = engine.scan_file(file, None)?;
                black_box(engine.read_picture(&scan)?);
            }
            ("selfplay", [games]) => {
                black_box(engine.self_play(games.parse()?, &Stop::default())?);
            }
            ("match", _) => {
                *game = engine.deal(None)?;
                while let Some(best) = engine.analyse(game.position(), &limits("gen")?)?.best {
                    game.play(&best)?;
                }
            }
            // Its list is an option, and so has been indexed at the start.
            ("index", _) => {}
            _ => return Err(format!("{job} cannot be done with {fields:?}").into()),
        }
        Ok(())
    }
}

/// Reads the few forms of the protocol's `go` that the jobs have.
fn limits(go: &str) -> Outcome<Limits> {
    let mut limits = Limits::default();
    match go.split_once(' ') {
        Some(("iterations", count)) => limits.iterations = Some(count.parse()?),
        Some(("depth", plies)) => limits.depth = Some(plies.parse()?),
        _ if go == "gen" => limits.mode = Mode::Gen,
        _ => {}
    }
    Ok(limits)
}

fn anagrams(position: &Position, tiles: &str) -> Outcome {
    for word in position.lexicon().anagrams(tiles)? {
        black_box(position.lexicon().hooks(&word)?);
    }
    Ok(())
}

fn drill(position: &Position, count: usize) -> Outcome {
    for quiz in AnagramQuiz::all(position, 7)?.iter().take(count) {
        let verdict = quiz.answer(&[], position).verdict;
        Schedule::update(None, |schedule| schedule.record(&quiz.id, verdict, 0))?;
    }
    Ok(())
}

fn stored_review(engine: &mut Engine, file: &str, go: &str) -> Outcome<Review> {
    let (game, mut options) = (engine.read_game_file(file)?, ReviewOptions::default());
    (options.limits, options.is_stored_only) = (limits(go)?, true);
    Ok(engine.review_with(&game, &options, &mut Grades::load(&game), &Stop::default(), |_| {}))
}
