//! Mistakes, added up by their kind and by the stage of the game.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Grade, Mistake, Stage, Turn};

/// What some mistakes cost.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Losses {
    /// How many there are.
    pub mistakes: usize,
    /// The chance of winning that they gave up.
    pub chance_lost: f64,
    /// The equity that they gave up.
    pub equity_lost: f64,
}

/// One player's mistakes over any number of games.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// How many turns have a grade.
    pub graded: usize,
    /// How many have none.
    pub ungraded: usize,
    /// All the mistakes.
    pub all: Losses,
    /// Those of each kind.
    pub by_kind: BTreeMap<Mistake, Losses>,
    /// Those in each stage of the game.
    pub by_stage: BTreeMap<Stage, Losses>,
}

impl Totals {
    pub(crate) fn add<'t>(&mut self, turns: impl Iterator<Item = &'t Turn>) {
        for turn in turns {
            *if turn.grade.is_some() { &mut self.graded } else { &mut self.ungraded } += 1;
            let Some(grade @ Grade { mistake: Some(kind), .. }) = &turn.grade else { continue };
            let (chance_lost, equity_lost) = grade.counted_losses();
            for losses in [
                &mut self.all,
                self.by_kind.entry(*kind).or_default(),
                self.by_stage.entry(turn.stage).or_default(),
            ] {
                losses.mistakes += 1;
                losses.chance_lost += chance_lost;
                losses.equity_lost += equity_lost;
            }
        }
    }
}
