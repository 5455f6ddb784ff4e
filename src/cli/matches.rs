//! `cazique match`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use super::flags::{Shared, finite_limits};
use super::output::{Failure, Status, prepared, print};
use super::progress;
use crate::crossword::game_of_list;
use crate::error::counted;
use crate::tools::matches::{Entrant, Loss, Match, Sprt, Standing, Tenth, Terms, Timing, Verdict};

#[derive(Args)]
pub struct Arguments {
    /// How many deals to play, each from both seats [default: 100, or 100000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    pairs: Option<u32>,
    /// What follows `go` [default: "movetime 100", or nothing with --clock]
    #[arg(long, value_name = "WORDS", value_parser = one_line)]
    go: Option<String>,
    /// The same for the opponent, if it differs
    #[arg(long, value_name = "WORDS", value_parser = one_line)]
    their_go: Option<String>,
    /// An option of the engine's; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option: Vec<(String, String)>,
    /// The same for the opponent
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    their_option: Vec<(String, String)>,
    /// A program that speaks the protocol, with its arguments [default: this one]
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
    /// The same for the opponent
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,
    /// Each player's milliseconds for a game, and what each move adds
    #[arg(long, value_name = "MS[+MS]", value_parser = clock)]
    clock: Option<(u64, u64)>,
    /// Stop once it is clear which of two win rates, in percent, is nearer the truth; pass only at the higher
    #[arg(long, value_name = "LOW,HIGH")]
    sprt: Option<Sprt>,
    /// Start each deal from a close position with this many tiles in the bag
    #[arg(long, value_name = "N")]
    bag: Option<u16>,
    /// Measure the luck of each draw against so many others; 0 measures none
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = value_parser!(u16).range(..=1000))]
    luck: u16,
    /// Show the engine's chances of winning beside what then happened
    #[arg(long)]
    chances: bool,
    /// Keep each game in this folder
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// Play no games: compare both sides' moves in --pairs close positions, and keep the opponent's in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["clock", "sprt", "journal", "save", "chances", "fresh"])]
    reference: Option<PathBuf>,
    /// With --reference, compare the turns of --pairs whole games, and give the loss over a game
    #[arg(long, requires = "reference", conflicts_with = "bag")]
    whole_games: bool,
    /// Keep the results in this file, and go on from those that it holds
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// Do not go on from an earlier match
    #[arg(long)]
    fresh: bool,
    /// How long an engine may take to answer
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = value_parser!(u32).range(1..))]
    patience: u32,
}

/// Why a flag's value is refused.
#[derive(Debug, thiserror::Error)]
enum BadValue {
    #[error("it must be one line")]
    Lines,
    #[error("give a name and a value, such as Eval=leaves")]
    NoEquals,
    #[error("both sides play one game; give it with --game")]
    Game,
    #[error("give milliseconds, such as 60000 or 10000+100")]
    Clock,
}

fn one_line(text: &str) -> Result<String, BadValue> {
    if text.contains(['\n', '\r']) { Err(BadValue::Lines) } else { Ok(text.into()) }
}

fn option(text: &str) -> Result<(String, String), BadValue> {
    let (name, value) = text.split_once('=').ok_or(BadValue::NoEquals)?;
    if name.trim().eq_ignore_ascii_case("Game") {
        return Err(BadValue::Game);
    }
    Ok((one_line(name.trim())?, one_line(value.trim())?))
}

fn clock(text: &str) -> Result<(u64, u64), BadValue> {
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    let clock = time.parse().ok().filter(|&time| time > 0).zip(increment.parse().ok());
    clock.ok_or(BadValue::Clock)
}

pub fn run(arguments: Arguments, shared: &Shared) -> Result<Status, Failure> {
    let Arguments {
        pairs,
        go,
        their_go,
        option,
        their_option,
        engine,
        against,
        clock,
        sprt,
        bag,
        luck,
        chances,
        save,
        reference,
        whole_games,
        journal,
        fresh,
        patience,
    } = arguments;
    let mut referee = prepared(shared.engine()?)?;
    let mut common = shared.data_options();
    // The players speak the protocol, in which a word list does not choose the game.
    let kept_game = referee
        .resources
        .options
        .words
        .as_deref()
        .and_then(game_of_list)
        .filter(|_| shared.game.is_none());
    common.extend(kept_game.map(|game| ("Game".into(), game)));
    common.push(("Threads".into(), "1".into()));
    let go =
        go.unwrap_or_else(|| if clock.is_some() { String::new() } else { "movetime 100".into() });
    let entrant = |command, options: Vec<_>, go| Entrant {
        command,
        options: [common.clone(), options].concat(),
        go,
    };
    let terms = Terms {
        opponent: entrant(against, their_option, their_go.unwrap_or(go.clone())),
        engine: entrant(engine, option, go),
        seed: referee.resources.options.seed,
        clock,
        bag: bag.map(Into::into),
    };
    // Another program may have limits of its own.
    for Entrant { command, go, .. } in [&terms.engine, &terms.opponent] {
        if command.is_none() {
            finite_limits(go)?;
        }
    }
    let pairs = pairs.unwrap_or(if sprt.is_some() { 100_000 } else { 100 });
    let patience = Duration::from_secs(patience.into())
        .max(Duration::from_millis(clock.map_or(0, |clock| clock.0)));
    let contest = Match {
        terms,
        pairs: pairs as usize,
        sprt,
        patience,
        journal,
        is_fresh: fresh,
        luck_samples: luck.into(),
        save,
    };
    if let Some(path) = reference {
        let bar = progress::of(pairs.into(), "deals");
        let losses = contest.compare(&mut referee, (&path, whole_games), || bar.inc(1))?;
        bar.finish_and_clear();
        let stages = losses.stages.iter().filter(|_| losses.stages.len() > 1);
        let unit = if whole_games { "game" } else { "move" };
        let lines: Vec<_> = stages.chain([&losses.all]).map(|one| loss(one, unit)).collect();
        return print(shared, &losses, &lines.join("\n")).map(|()| Status::Passed);
    }
    let bar = progress::of(pairs.into(), "pairs");
    let standing = contest.play(&mut referee, |standing| {
        bar.set_position(standing.score.games as u64 / 2);
        bar.set_message(result(standing));
        if standing.resumed > 0 && standing.resumed == standing.score.games {
            bar.reset_eta();
            bar.suspend(|| {
                _ = writeln!(
                    io::stderr(),
                    "note: going on after {} games; --fresh starts again",
                    standing.resumed
                )
            });
        }
    })?;
    bar.finish_and_clear();
    let times = format!("engine: {}; opponent: {}", time(standing.engine), time(standing.opponent));
    let mut lines: Vec<_> = standing.chances.iter().filter(|_| chances).map(tenth).collect();
    lines.push(times);
    lines.extend(standing.without_luck.map(|score| format!("without luck: {score}")));
    lines.push(result(&standing));
    print(shared, &standing, &lines.join("\n"))?;
    let is_passed = standing.verdict.is_none_or(|verdict| verdict == Verdict::Passed);
    Ok(if is_passed { Status::Passed } else { Status::Failed })
}

fn tenth(Tenth { moves, shown, won, interval }: &Tenth) -> String {
    format!("shown {shown:.1}%, won {won:.1} ± {interval:.1}% after {moves} moves")
}

fn loss(loss: &Loss, unit: &str) -> String {
    let Loss { bag: [least, most], positions, differing, chance, points, .. } = loss;
    let [chance_interval, points_interval] = [loss.chance_interval, loss.points_interval]
        .map(|interval| interval.map(|interval| format!(" ± {interval:.3}")).unwrap_or_default());
    format!(
        "bag {least} to {most}, {}, {differing} with other moves: a {unit} loses {chance:.3}{chance_interval}% and {points:.3}{points_interval} points",
        counted(*positions, "position")
    )
}

fn time(Timing { moves, seconds, losses_on_time }: Timing) -> String {
    let losses =
        if losses_on_time > 0 { format!(", lost {losses_on_time} on time") } else { String::new() };
    format!("{:.1} ms a move{losses}", 1000.0 * seconds / moves.max(1) as f64)
}

fn result(Standing { score, llr, verdict, .. }: &Standing) -> String {
    let test = llr.zip(*verdict).map(|(llr, verdict)| {
        format!(
            ", LLR {llr:+.2} of ±{:.2}: {}",
            Sprt::bound(),
            format!("{verdict:?}").to_lowercase()
        )
    });
    format!("{score}{}", test.unwrap_or_default())
}
