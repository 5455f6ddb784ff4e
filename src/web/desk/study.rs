//! What the engine knows beside its best moves: explanations, the opponent's tiles, and words.

use serde_json::json;

use super::failure::{Failure, plain};
use super::games::Spot;
use super::moves::Drawn;
use super::search::time_of;
use super::{Answer, Desk, value};
use crate::common::{Limits, Mode};
use crate::tools::explain::{Explanation, Reply};
use crate::tools::odds::tile_odds;
use crate::tools::words::LookUp;

const INFERRING_MS: u32 = 1000;
/// Leaves are listed only while they are this likely, and few.
const LEAST_CHANCE: f64 = 0.02;
const MOST_LEAVES: usize = 8;

pub fn reasons_of(explanation: &Explanation) -> Vec<String> {
    explanation.reasons.iter().map(|reason| plain(reason)).collect()
}

impl Desk {
    /// Compares a move with the best other one.
    pub(super) fn explain(&mut self, spot: &Spot, action: &str) -> Answer {
        let position = self.position_at(spot)?;
        let action = position.state().read_move(action)?;
        let explanation = self.session.explain(&action, None, &self.request.1)?;
        let own = explanation.moves.first();
        let reply = |Reply { action, score, share, .. }: &Reply| json!({ "move": Drawn::new(action, &position), "score": score, "share": share });
        Ok(json!({
            "reasons": reasons_of(&explanation),
            "other": explanation.moves.get(1).map(|other| Drawn::new(&other.rated.action, &position)),
            "parts": explanation.gap.iter().flat_map(|gap| gap.parts.named()).collect::<Vec<_>>(),
            "heat": own.map(|own| &own.heat),
            "replies": own.iter().flat_map(|own| &own.replies).map(reply).collect::<Vec<_>>(),
        }))
    }

    /// What the last player to move probably holds.
    pub(super) fn infer(&mut self, spot: &Spot) -> Answer {
        let position = self.position_at(spot)?;
        let limits =
            Limits { mode: Mode::Infer, lines: Some(0), ..Limits::movetime(time_of(INFERRING_MS)) };
        let leaves = self.session.search(limits, &self.request.1, |_| {})?.inferred;
        let likely = leaves.iter().filter(|kept| kept.chance >= LEAST_CHANCE).take(MOST_LEAVES);
        let likely: Vec<_> = likely.map(|kept| (&kept.leave, kept.chance)).collect();
        Ok(json!({ "odds": tile_odds(&position, &leaves), "leaves": likely }))
    }

    pub(super) fn look_up(&mut self, spot: &Spot, look_up: &str, text: &str) -> Answer {
        let look_up =
            LookUp::named(look_up).ok_or_else(|| Failure::new("there is no such look-up"))?;
        self.visit(spot)?;
        value(look_up.answer(text, self.session.position()?.lexicon())?)
    }
}
