//! Trains a network in rounds: self-play, fitting, and a match against the leaves.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;

use super::mix::{Ingredient, Mix};
use super::python::Python;
use super::run::{Recipe, Round, Run};
use crate::crossword::{self, Batch, GameConfig, Net, Opponent, Shard};
use crate::engine::Engine;
use crate::error::Error;
use crate::files::{self, DataPath, FileError, Limit};
use crate::games::Options;
use crate::search::share;
use crate::tools::launcher;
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
    /// The file of the network that the recipe starts from.
    pub start: Option<Vec<u8>>,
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

/// Which shard to play, beside the options and the seed.
pub struct ShardOrder {
    pub number: usize,
    pub games: usize,
    pub opponent: Opponent,
    pub mix: Vec<Ingredient>,
}

/// Plays one shard, with a network only if the option `Net` names it.
pub fn write_shard(engine: &mut Engine, order: &ShardOrder, path: &Path) -> Result<(), Error> {
    let &ShardOrder { number, games, opponent, ref mix } = order;
    let Options { seed, threads, .. } = engine.resources.options;
    let config = Mix::load(engine, mix, "train shard")?.of_shard(number, seed);
    let config = config.with_net(engine.resources.options.net.clone());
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
    let mix = Mix::load(engine, &course.recipe.mix, "train net")?;
    let is_mixed = !course.recipe.mix.is_empty();
    let name = if is_mixed { "any".into() } else { mix.first().sources.name.clone() };
    let threads = engine.resources.options.threads;
    let mut run = Run::open(&course.folder, &course.recipe, course.rounds)?;
    let packages =
        [&["torch", "numpy"][..], if course.scheduler.is_some() { &["distributed"] } else { &[] }]
            .concat();
    let python = Python::new(&course.python, &course.folder, &packages)?;
    course.start.iter().try_for_each(|bytes| files::save(&run.net(0), bytes))?;
    run.save(None, course.rounds)?;
    watch(Step::Began { plot: &run.plot(), rounds_done: run.rounds().len() });

    let mut trainer = Trainer { course, run, python, mix, threads, watch: Mutex::new(&mut watch) };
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
    mix: Mix,
    threads: usize,
    watch: Mutex<&'a mut (dyn FnMut(Step) + Send)>,
}

fn flag(name: &str, value: impl Into<OsString>) -> OsString {
    OsString::from_iter([format!("--{name}=").into(), value.into()])
}

impl Trainer<'_> {
    fn watch(&self, step: Step) {
        self.watch.lock().unwrap_or_else(PoisonError::into_inner)(step);
    }

    fn play(&mut self, round: usize) -> Result<(), FileError> {
        let opponent = self.run.opponent(round);
        self.play_shards(round)?;
        let loss = if self.course.recipe.overlap && round < self.course.rounds {
            std::thread::scope(|scope| {
                let fitting = scope.spawn(|| self.fit(round, |_| {}));
                let played = self.play_shards(round + 1);
                let loss = fitting.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                played.and(loss)
            })?
        } else {
            self.fit(round, |step| self.watch(step))?
        };
        let by_leaves = self.mix.first();
        let learner = by_leaves.with_net(self.net(round)?);
        self.watch(Step::Working { task: "match", done: 0, of: 1 });
        // The deals of a match are none of those that were learned from.
        let against = |baseline: &GameConfig, pairs: usize| {
            let seed = crate::random::mix(!self.course.recipe.seed) ^ round as u64;
            Score::of(&crossword::duel(
                [&learner, baseline],
                Batch { deals: pairs, seed, threads: self.threads },
            ))
        };
        let against_greedy = (opponent == Opponent::Greedy)
            .then(|| against(&by_leaves.greedy(), PAIRS_AGAINST_GREEDY));
        let round = Round {
            round,
            opponent,
            loss,
            against_greedy,
            against_leaves: against(by_leaves, self.course.pairs),
        };
        self.run.save(Some(round.clone()), self.course.rounds)?;
        self.watch(Step::Ended(&round));
        Ok(())
    }

    /// The network as it was after a round.
    fn net(&self, round: usize) -> Result<Option<Arc<Net>>, FileError> {
        let read = |path: PathBuf| Net::find(&path.to_string_lossy(), &DataPath::default());
        Ok(self.run.net_if_any(round).map(read).transpose()?.map(Arc::new))
    }

    fn play_shards(&self, round: usize) -> Result<(), FileError> {
        let Recipe { ref options, ref mix, seed, shards, games, .. } = self.course.recipe;
        let (opponent, teacher) = (self.run.opponent(round), self.run.teacher(round));
        let missing: Vec<usize> = ((round - 1) * shards..round * shards)
            .filter(|&number| !self.run.shard(number).exists())
            .collect();
        if missing.is_empty() {
            return Ok(());
        }
        let watch = |done| {
            let done = shards - missing.len() + done;
            self.watch(Step::Working { task: "self-play", done, of: shards });
        };
        watch(0);
        let Some(scheduler) = &self.course.scheduler else {
            let (net, batch) =
                (self.net(teacher)?, Batch { deals: games, seed, threads: self.threads });
            let play = |(): &mut (), index: usize| {
                let number = missing[index];
                let config = self.mix.of_shard(number, seed).with_net(net.clone());
                let shard = Shard::play(&config, opponent, number as u64, batch);
                files::write_atomically(&self.run.shard(number), |out| shard.write(out))?;
                watch(index + 1);
                Ok(())
            };
            // Many threads would idle while a shard is written, so they have several under way.
            let under_way = &mut vec![(); self.threads.div_ceil(4)];
            return share(under_way, 0..missing.len(), play).into_iter().collect();
        };
        let program = match launcher::command() {
            Ok((program, [])) => program,
            _ => "cazique".into(),
        };
        let mut arguments = vec![
            flag("scheduler", scheduler),
            flag("program", program),
            flag("folder", self.run.folder.join("shards")),
        ];
        arguments.extend(self.run.net_if_any(teacher).map(|net| flag("net", net)));
        arguments.extend(missing.iter().map(|number| flag("number", number.to_string())));
        arguments.extend([
            "--".into(),
            flag("games", games.to_string()),
            flag("seed", seed.to_string()),
        ]);
        arguments.extend(mix.iter().map(|ingredient| flag("mix", ingredient.to_string())));
        arguments.extend((opponent == Opponent::Greedy).then(|| "--against-greedy".into()));
        arguments.extend(options.iter().map(|(name, value)| flag(name, value)));
        self.python.run("cluster.py", arguments, watch).map(drop)
    }

    /// Returns the mean loss.
    fn fit(&self, round: usize, watch: impl Fn(Step)) -> Result<f64, FileError> {
        let Recipe { seed, shards, buffer, steps, batch, ref mix, .. } = self.course.recipe;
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
            ("batch", batch),
            ("threads", self.threads),
        ] {
            arguments.push(flag(name, number.to_string()));
        }
        arguments.extend(self.run.net_if_any(0).map(|net| flag("start", net)));
        arguments.extend((!mix.is_empty()).then(|| "--any-rules".into()));
        arguments.push("--".into());
        arguments.extend(
            ((round * shards).saturating_sub(buffer)..round * shards)
                .map(|number| self.run.shard(number).into()),
        );
        let watch = |step: usize| {
            watch(Step::Working { task: "fitting", done: step.saturating_sub(first), of: steps })
        };
        self.python
            .run("fit.py", arguments, watch)?
            .ok_or_else(|| FileError::new("fit.py", "its loss is not a number"))
    }
}
