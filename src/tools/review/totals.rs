//! Mistakes, added up by their kind and by the stage of the game.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Grade, Kind, Stage, Turn};

#[derive(Clone, Copy, Default, Serialize)]
pub struct Losses {
    pub mistakes: usize,
    pub chance_lost: f64,
    pub equity_lost: f64,
}

/// One player's mistakes over any number of games.
#[derive(Default, Serialize)]
pub struct Totals {
    pub graded: usize,
    pub ungraded: usize,
    pub all: Losses,
    pub by_kind: BTreeMap<Kind, Losses>,
    pub by_stage: BTreeMap<Stage, Losses>,
}

impl Totals {
    pub fn of<'t>(turns: impl Iterator<Item = &'t Turn>) -> Self {
        let mut totals = Self::default();
        for turn in turns {
            *if turn.grade.is_some() { &mut totals.graded } else { &mut totals.ungraded } += 1;
            let Some(Grade { mistake: Some(kind), chance_lost, equity_lost, .. }) = turn.grade
            else {
                continue;
            };
            for losses in [
                &mut totals.all,
                totals.by_kind.entry(kind).or_default(),
                totals.by_stage.entry(turn.stage).or_default(),
            ] {
                losses.mistakes += 1;
                losses.chance_lost += chance_lost;
                losses.equity_lost += equity_lost;
            }
        }
        totals
    }
}
