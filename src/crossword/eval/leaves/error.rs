//! Why a file of leave values cannot be used.

use crate::error::Error;
use crate::files::{Damaged, Fault, FormatError, TableError};

#[derive(Debug, thiserror::Error)]
pub enum LeavesError {
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(transparent)]
    Damaged(#[from] Damaged),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("its values are for other tiles, or another size of rack")]
    OtherGame,
    #[error("its values are for other tiles; choose its LetterDistribution")]
    OtherAlphabet,
    #[error("line {line}: {problem}")]
    Leave { line: usize, problem: Error },
    #[error("the value {points} of {leave} is too far from those of its parts")]
    Outlier { leave: String, points: f64 },
}

impl Fault for LeavesError {
    fn line(&self) -> Option<usize> {
        match self {
            Self::Table(error) => error.line(),
            Self::Leave { line, .. } => Some(*line),
            _ => None,
        }
    }
}
