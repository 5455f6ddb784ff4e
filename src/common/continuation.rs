//! What one search leaves for another to go on from.

use std::any::Any;
use std::sync::Arc;

use super::{Mode, Move};

/// What a search was asked for, and whatever its family of games keeps of its work.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Continuation {
    pub mode: Mode,
    pub use_inference: bool,
    pub search_moves: Vec<Move>,
    pub also_search_moves: Vec<Move>,
    pub work: Work,
}

/// It plays no part in comparisons: two analyses are equal if they say the same.
#[derive(Clone, Default, derive_more::Debug)]
#[debug("Work")]
pub struct Work(Option<Arc<dyn Any + Send + Sync>>);

impl Work {
    pub fn new(work: impl Any + Send + Sync) -> Self {
        Self(Some(Arc::new(work)))
    }

    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.as_deref()?.downcast_ref()
    }
}

impl PartialEq for Work {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Work {}
