//! Fitting the evaluation to a game and a word list.

mod leaves;
mod net;
mod plot;
mod python;
mod run;

pub use leaves::{fit_list, train_leaves};
pub use net::{Course, Step, train_net, write_shard};
pub use run::{Recipe, Round};
