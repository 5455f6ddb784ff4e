//! Fitting the evaluation to a game and a word list.

mod leaves;
mod mix;
mod net;
mod plot;
mod python;
mod run;

pub use leaves::{fit_list, train_leaves};
pub use mix::Ingredient;
pub use net::{Course, ShardOrder, Step, train_net, write_shard};
pub use run::{Recipe, Round, usual_batch};
