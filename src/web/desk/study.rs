//! What the engine knows beside its best moves: explanations, the opponent's tiles, and words.

use serde::Deserialize;
use serde_json::json;

use super::failure::Failure;
use super::games::Spot;
use super::{Answer, Desk, value};
use crate::common::{Limits, Mode};
use crate::tools::words::LookUp;

const LEAVES_SHOWN: usize = 8;

#[derive(Deserialize)]
#[serde(tag = "about", rename_all = "snake_case")]
pub enum Request {
    /// Compares a move with the best other one.
    Explain {
        spot: Spot,
        #[serde(rename = "move")]
        action: String,
    },
    /// What the last player to move probably kept.
    Infer {
        spot: Spot,
    },
    Words {
        spot: Spot,
        look_up: String,
        text: String,
    },
}

impl Desk {
    pub(super) fn study(&mut self, request: Request) -> Answer {
        match request {
            Request::Explain { spot, action } => self.explain(&spot, &action),
            Request::Infer { spot } => self.infer(&spot),
            Request::Words { spot, look_up, text } => {
                let look_up = LookUp::named(&look_up)
                    .ok_or_else(|| Failure::new("there is no such look-up"))?;
                value(look_up.answer(&text, self.visit(&spot)?.game.position().lexicon())?)
            }
        }
    }

    fn explain(&mut self, spot: &Spot, action: &str) -> Answer {
        let position = self.visit_exactly(spot)?.game.position().clone();
        let action = position.state().read_move(action)?;
        // The figures on the screen are those of the last analysis, and the two must agree.
        let shown = self.analysed.as_ref().filter(|(own, _)| own == spot);
        let shown = shown
            .map(|(_, analysis)| analysis)
            .filter(|analysis| analysis.candidate(&action).is_some());
        let mut explanation = self.engine.explain_with(
            &position,
            &action,
            None,
            shown,
            &Limits::default(),
            &self.request.1,
        )?;
        explanation.reasons.iter_mut().for_each(|reason| *reason = super::failure::plain(reason));
        value(explanation)
    }

    fn infer(&mut self, spot: &Spot) -> Answer {
        let position = self.visit_exactly(spot)?.game.position().clone();
        let limits = Limits {
            lines: Some(0),
            movetime: Some(super::search::time_of(1000)),
            ..Limits::mode(Mode::Infer)
        };
        let leaves =
            self.engine.analyse_with(&position, &limits, &self.request.1, |_| {})?.inferred;
        let odds = position.view().unseen.into_iter().map(|(face, _)| {
            let holding = leaves
                .iter()
                .filter(|kept| kept.leave.labels().any(|label| label == face.letters()));
            (face.label.clone(), holding.map(|kept| kept.chance).sum::<f64>())
        });
        let likeliest = leaves.iter().take(LEAVES_SHOWN).map(|kept| (&kept.leave, kept.chance));
        Ok(json!({ "odds": odds.collect::<Vec<_>>(), "leaves": likeliest.collect::<Vec<_>>() }))
    }
}
