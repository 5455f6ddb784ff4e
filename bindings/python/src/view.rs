//! A view on its way to `cazique.data.View`.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use cazique::{Cell, Face, Seat, View};
use pyo3::prelude::*;

use crate::values::{Object, class, json};

/// Objects that never change, of which there are few kinds. To make one for each square would take
/// Python thirty times as long as the view takes the library.
struct Shared<T>(LazyLock<Mutex<HashMap<T, Py<PyAny>>>>);

static TILES: Shared<Face> = Shared(LazyLock::new(Mutex::default));
static CELLS: Shared<Cell> = Shared(LazyLock::new(Mutex::default));

impl<T: Clone + Eq + Hash> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, HashMap<T, Py<PyAny>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `make` runs Python's code, which may let another thread in, so the lock is not held over it.
    fn get<'py>(
        &self,
        py: Python<'py>,
        key: &T,
        make: impl FnOnce() -> Object<'py>,
    ) -> Object<'py> {
        if let Some(known) = self.lock().get(key) {
            return Ok(known.bind(py).clone());
        }
        make().inspect(|new| _ = self.lock().insert(key.clone(), new.clone().unbind()))
    }
}

fn of_tile<'py>(py: Python<'py>, face: &Face) -> Object<'py> {
    TILES.get(py, face, || class!(py, "Tile")?.call1((&face.label, face.value, face.blank)))
}

fn of_cell<'py>(py: Python<'py>, cell: &Cell) -> Object<'py> {
    CELLS.get(py, cell, || {
        let tile = cell.tile.as_ref().map(|face| of_tile(py, face)).transpose()?;
        let owner = cell.owner.map(Seat::index);
        class!(py, "Cell")?.call1((tile, cell.premium, owner, cell.defended, cell.fresh))
    })
}

fn of_rows<T, U>(rows: &[Vec<T>], make: impl Fn(&T) -> PyResult<U>) -> PyResult<Vec<Vec<U>>> {
    rows.iter().map(|row| row.iter().map(&make).collect()).collect()
}

pub fn of_view<'py>(py: Python<'py>, view: &View) -> Object<'py> {
    let plain = Cell::default();
    let of_plain = of_cell(py, &plain)?;
    let square =
        |cell: &Cell| if *cell == plain { Ok(of_plain.clone()) } else { of_cell(py, cell) };
    let unseen = view.unseen.iter().map(|(face, count)| Ok((of_tile(py, face)?, *count)));
    class!(py, "View")?.call1((
        json(&view.family)?.trim_matches('"'),
        &view.game,
        of_rows(&view.board, square)?,
        of_rows(&view.racks, |face| of_tile(py, face))?,
        &view.held,
        view.rack_size,
        view.bag,
        unseen.collect::<PyResult<Vec<_>>>()?,
        view.may_exchange,
        view.turns_left,
    ))
}
