//! Trains a network in rounds: self-play, fitting, and a match against the leaves.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::python::Python;
use super::run::{Recipe, Round, Run};
use crate::crossword::{self, Batch, GameConfig, Net, Opponent, Shard};
use crate::engine::Engine;
use crate::error::{Error, ErrorKind};
use crate::files::{self, DataPath, FileError, Limit};
use crate::games::Options;
use crate::tools::matches::Score;

/// A match with the greedy player is so one-sided that this many pairs settle it.
const PAIRS_AGAINST_GREEDY: usize = 200;

pub struct Course {
    pub recipe: Recipe,
    pub rounds: usize,
    /// The pairs of each match.
    pub pairs: usize,
    pub folder: PathBuf,
    pub python: OsString,
    /// The address of a Dask scheduler whose workers play the shards.
    pub scheduler: Option<String>,
}

/// What a run is doing.
pub enum Step<'a> {
    Began {
        plot: &'a Path,
        rounds_done: usize,
    },
    /// So many of a task's parts are done.
    Working {
        task: &'static str,
        done: usize,
        of: usize,
    },
    Ended(&'a Round),
}

#[derive(Serialize)]
pub struct Trained {
    pub net: PathBuf,
    pub plot: PathBuf,
    pub rounds: Vec<Round>,
}

/// The config that the options call for, which must have leaves for a network to correct.
fn config_of(engine: &mut Engine, work: &str) -> Result<Arc<GameConfig>, Error> {
    let config = engine.crossword_config(work)?;
    let refusal =
        || ErrorKind::BadOption.because(format!("{work} needs leaves, and Eval is score"));
    config.evaluation.leaves.is_some().then_some(config).ok_or_else(refusal)
}

/// Plays one shard, with a network only if the option `Net` names it.
pub fn write_shard(
    engine: &mut Engine,
    number: usize,
    games: usize,
    opponent: Opponent,
    path: &Path,
) -> Result<(), Error> {
    let Options { seed, threads, .. } = engine.resources.options;
    let config = config_of(engine, "train shard")?.with_net(engine.resources.options.net.clone());
    files::check_replaceable(path, "a shard", Shard::is_start_of_file)?;
    files::check_writable(files::folder_of(path))?;
    let batch = Batch { deals: games, seed, threads };
    let shard = engine.pool.run(threads, || Shard::play(&config, opponent, number as u64, batch));
    Ok(files::write_atomically(path, |out| shard.write(out))?)
}

pub fn train_net(
    engine: &mut Engine,
    course: &Course,
    mut watch: impl FnMut(Step) + Send,
) -> Result<Trained, Error> {
    let config = config_of(engine, "train net")?.with_net(None);
    let name = config.sources.name.clone();
    let threads = engine.resources.options.threads;
    let mut run = Run::open(&course.folder, &course.recipe)?;
    let packages =
        [&["torch", "numpy"][..], if course.scheduler.is_some() { &["distributed"] } else { &[] }]
            .concat();
    let python = Python::new(&course.python, &course.folder, &packages)?;
    run.save(None, course.rounds)?;
    watch(Step::Began { plot: &run.plot(), rounds_done: run.rounds().len() });

    let mut trainer = Trainer { course, run, python, config, threads, watch: &mut watch };
    engine.pool.run(threads, || {
        (trainer.run.rounds().len() + 1..=course.rounds).try_for_each(|round| trainer.play(round))
    })?;
    let run = trainer.run;
    let net = course.folder.join(format!("{name}.net"));
    let bytes = files::read(&run.net(run.rounds().len()), Limit::Collection)?;
    files::save(&net, &bytes)?;
    Ok(Trained { net, plot: run.plot(), rounds: run.rounds().into() })
}

struct Trainer<'a> {
    course: &'a Course,
    run: Run,
    python: Python,
    /// It has no network.
    config: GameConfig,
    threads: usize,
    watch: &'a mut (dyn FnMut(Step) + Send),
}

fn flag(name: &str, value: impl Into<OsString>) -> OsString {
    OsString::from_iter([format!("--{name}=").into(), value.into()])
}

impl Trainer<'_> {
    fn play(&mut self, round: usize) -> Result<(), FileError> {
        let opponent = self.run.opponent();
        self.play_shards(round, opponent)?;
        let loss = self.fit(round)?;
        let learner = self.after(round)?;
        (self.watch)(Step::Working { task: "match", done: 0, of: 1 });
        // The deals of a match are none of those that were learned from.
        let against = |baseline: &GameConfig, pairs: usize| {
            let seed = crate::random::mix(!self.course.recipe.seed) ^ round as u64;
            Score::of(&crossword::duel(
                [&learner, baseline],
                Batch { deals: pairs, seed, threads: self.threads },
            ))
        };
        let against_greedy = (opponent == Opponent::Greedy)
            .then(|| against(&self.config.greedy(), PAIRS_AGAINST_GREEDY));
        let round = Round {
            round,
            opponent,
            loss,
            against_greedy,
            against_leaves: against(&self.config, self.course.pairs),
        };
        self.run.save(Some(round.clone()), self.course.rounds)?;
        (self.watch)(Step::Ended(&round));
        Ok(())
    }

    /// The config with the network of a round. Before the first there is none.
    fn after(&self, round: usize) -> Result<GameConfig, FileError> {
        let read = || Net::find(&self.run.net(round).to_string_lossy(), &DataPath::default());
        Ok(self.config.with_net((round > 0).then(read).transpose()?.map(Arc::new)))
    }

    fn play_shards(&mut self, round: usize, opponent: Opponent) -> Result<(), FileError> {
        let Recipe { ref options, seed, shards, games, .. } = self.course.recipe;
        let missing: Vec<usize> = ((round - 1) * shards..round * shards)
            .filter(|&number| !self.run.shard(number).exists())
            .collect();
        let config = self.after(round - 1)?;
        let mut watch = |done| {
            (self.watch)(Step::Working {
                task: "self-play",
                done: shards - missing.len() + done,
                of: shards,
            })
        };
        watch(0);
        let Some(scheduler) = &self.course.scheduler else {
            for (done, &number) in (1..).zip(&missing) {
                let shard = Shard::play(
                    &config,
                    opponent,
                    number as u64,
                    Batch { deals: games, seed, threads: self.threads },
                );
                files::write_atomically(&self.run.shard(number), |out| shard.write(out))?;
                watch(done);
            }
            return Ok(());
        };
        let program = std::env::current_exe().unwrap_or("cazique".into());
        let mut arguments = vec![
            flag("scheduler", scheduler),
            flag("program", program),
            flag("folder", self.run.folder.join("shards")),
        ];
        arguments.extend((round > 1).then(|| flag("net", self.run.net(round - 1))));
        arguments.extend(missing.iter().map(|number| flag("number", number.to_string())));
        arguments.extend([
            "--".into(),
            flag("games", games.to_string()),
            flag("seed", seed.to_string()),
        ]);
        arguments.extend((opponent == Opponent::Greedy).then(|| "--against-greedy".into()));
        arguments.extend(options.iter().map(|(name, value)| flag(name, value)));
        self.python.run("cluster.py", arguments, watch).map(drop)
    }

    /// Returns the mean loss.
    fn fit(&mut self, round: usize) -> Result<f64, FileError> {
        let Recipe { seed, shards, buffer, steps, .. } = self.course.recipe;
        let mut arguments = vec![
            flag("checkpoint", self.run.folder.join("checkpoint.pt")),
            flag("network", self.run.net(round)),
            flag("seed", seed.to_string()),
        ];
        let first = (round - 1) * steps;
        for (name, number) in [
            ("first-step", first),
            ("end-step", first + steps),
            ("last-step", self.course.rounds * steps),
            ("threads", self.threads),
        ] {
            arguments.push(flag(name, number.to_string()));
        }
        arguments.push("--".into());
        arguments.extend(
            ((round * shards).saturating_sub(buffer)..round * shards)
                .map(|number| self.run.shard(number).into()),
        );
        let watch = |step: usize| {
            (self.watch)(Step::Working {
                task: "fitting",
                done: step.saturating_sub(first),
                of: steps,
            })
        };
        self.python
            .run("fit.py", arguments, watch)?
            .ok_or_else(|| FileError::new("fit.py", "its loss is not a number"))
    }
}
