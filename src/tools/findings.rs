//! What a search has found so far, in the same shape whatever its kind.

use serde::Serialize;

use crate::engine::Info;
use crate::search::Progress;

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    #[serde(rename = "move")]
    pub action: String,
    /// From 0 to 1, where the search has one.
    pub chance: Option<f64>,
    pub equity: f64,
    /// The best play after it.
    #[serde(skip)]
    pub line: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Findings {
    pub progress: Option<Progress>,
    /// Those of the last iteration, best first.
    pub moves: Vec<Finding>,
    pub is_proven: bool,
}

impl Findings {
    pub fn add(&mut self, info: Info) {
        let finding = |mut line: Vec<String>, chance, equity| Finding {
            action: line.remove(0),
            chance,
            equity,
            line,
        };
        match info {
            Info::Progress(progress) => (self.progress, self.moves) = (Some(progress), Vec::new()),
            Info::Listed { action, equity, .. } => {
                self.moves.push(finding(vec![action], None, equity))
            }
            Info::Simulated { action, winning_chance, equity, .. }
            | Info::PreEndgame { action, winning_chance, equity, .. } => {
                self.moves.push(finding(vec![action], Some(winning_chance), equity))
            }
            Info::Variation { equity, line, .. } => self.moves.push(finding(line, None, equity)),
            Info::Endgame { spread, line, .. } => {
                let place = self.moves.partition_point(|known| known.equity >= spread.into());
                self.moves.insert(
                    place,
                    finding(line, Some(0.5 + 0.5 * f64::from(spread.signum())), spread.into()),
                );
            }
            Info::Proven => self.is_proven = true,
            _ => {}
        }
    }
}
