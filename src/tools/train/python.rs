//! Runs the scripts that use PyTorch and Dask. They ship inside the program, and only training needs Python.

use std::ffi::{OsStr, OsString};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;

use crate::files::{self, FileError};

macro_rules! scripts {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("python/", $name)))),*] };
}

const SCRIPTS: [(&str, &str); 5] =
    scripts!["cluster.py", "fit.py", "network.py", "saving.py", "shards.py"];

/// A line that a script prints.
#[derive(Deserialize)]
pub struct Progress {
    pub step: usize,
    pub loss: Option<f64>,
}

/// The last line of a script that gives up.
#[derive(Deserialize)]
struct Complaint {
    problem: String,
}

pub struct Python {
    program: OsString,
    scripts: PathBuf,
}

impl Python {
    /// Puts the scripts in a run's folder, and finds out before long work whether they can run.
    pub fn new(program: &OsStr, folder: &Path, packages: &[&str]) -> Result<Self, FileError> {
        let python = Self { program: program.into(), scripts: folder.join("scripts") };
        let check =
            format!("import importlib.util as u; exit(not all(map(u.find_spec, {packages:?})))");
        let found = Command::new(program).args(["-c", &check]).stdin(Stdio::null()).output();
        let advice = format!(
            "training needs Python with: pip install {}; --python names another",
            packages.join(" ")
        );
        match found.map(|output| output.status.success()) {
            Ok(true) => {}
            Ok(false) => {
                return Err(FileError::new(program.display(), "a package is missing").and(advice));
            }
            Err(error) => return Err(FileError::new(program.display(), error).and(advice)),
        }
        for (name, text) in SCRIPTS {
            files::save(&python.scripts.join(name), text)?;
        }
        Ok(python)
    }

    /// Returns the script's last loss. What it writes to standard error goes straight to ours.
    pub fn run(
        &self,
        script: &str,
        arguments: Vec<OsString>,
        mut watch: impl FnMut(usize),
    ) -> Result<Option<f64>, FileError> {
        let fail = |problem: &dyn std::fmt::Display| FileError::new(script, problem);
        let mut command = Command::new(&self.program);
        command
            .arg("-B")
            .arg(self.scripts.join(script))
            .args(arguments)
            .stdin(Stdio::null())
            .stdout(Stdio::piped());
        let mut process = command.spawn().map_err(|error| fail(&error))?;
        let (mut loss, mut complaint) = (None, None);
        for line in process
            .stdout
            .take()
            .into_iter()
            .flat_map(|output| BufReader::new(output).lines().map_while(Result::ok))
        {
            if let Ok(progress) = serde_json::from_str::<Progress>(&line) {
                watch(progress.step);
                loss = progress.loss;
            }
            complaint = serde_json::from_str::<Complaint>(&line).ok().or(complaint);
        }
        match process.wait().map_err(|error| fail(&error))? {
            status if status.success() => Ok(loss),
            status => {
                let problem =
                    complaint.map_or(format!("it failed with {status}"), |said| said.problem);
                Err(fail(&problem).and("the same command goes on from here"))
            }
        }
    }
}
