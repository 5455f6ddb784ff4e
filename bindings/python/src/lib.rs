//! `cazique._native`: the typed library as Python objects. The package beside it is the public face.

mod engine;
mod errors;
mod game;
mod learning;
mod lexicon;
mod position;
mod values;
mod view;
mod waiting;

use pyo3::prelude::*;

#[pymodule(name = "_native")]
mod native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        engine::Engine, game::Game, learning::self_play, lexicon::Lexicon, position::Position,
        values::Searched,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `cazique` program, which `launcher` can start again. Returns its exit status.
    #[pyfunction]
    fn main(py: Python, launcher: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| cazique::main_with(launcher, arguments))
    }
}
