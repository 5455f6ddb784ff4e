//! Refusals as the exceptions of `cazique/errors.py`, and remarks as warnings.

use cazique::ErrorKind;
use pyo3::prelude::*;

/// A refusal of the library, or an exception of Python's own.
pub struct Raised(PyErr);

pub type Outcome<T> = Result<T, Raised>;

impl From<cazique::Error> for Raised {
    fn from(error: cazique::Error) -> Self {
        let class = match error.kind() {
            _ if error.reason::<cazique::StaleCopy>().is_some() => "StaleCopy",
            ErrorKind::BadMove => "IllegalMove",
            ErrorKind::BadPosition => "BadPosition",
            ErrorKind::NoPosition => "UnknownRack",
            ErrorKind::BadOption | ErrorKind::BadLimit => "BadOption",
            ErrorKind::Unsupported => "Unsupported",
            _ => "Error",
        };
        let words = match error.reason() {
            Some(cazique::IllegalMove::UnknownWords { words, .. }) => words.clone(),
            _ => Vec::new(),
        };
        raise(class, (error.to_string(), error.line(), words))
    }
}

fn raise(class: &str, fields: (String, Option<usize>, Vec<String>)) -> Raised {
    Raised(Python::attach(|py| {
        let made = py.import("cazique.errors").and_then(|all| all.call_method1(class, fields));
        made.map_or_else(|failure| failure, PyErr::from_value)
    }))
}

/// One of our exceptions, by the name of its class.
pub fn refusal(class: &str, cause: impl ToString) -> Raised {
    raise(class, (cause.to_string(), None, Vec::new()))
}

impl From<cazique::IllegalMove> for Raised {
    fn from(illegal: cazique::IllegalMove) -> Self {
        cazique::Error::from(illegal).into()
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(Raised(error): Raised) -> Self {
        error
    }
}

pub fn warn(py: Python, remarks: Vec<String>) -> PyResult<()> {
    for remark in remarks {
        py.import("cazique.errors")?.call_method1("remark", (remark,))?;
    }
    Ok(())
}
